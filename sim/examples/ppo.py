"""Train a network with Stable-Baselines3, find what kills it, and put it on a board.

    pip install ./sim/python stable-baselines3
    python sim/examples/ppo.py

It takes a few minutes, and writes ppo.brain and ppo.uf2.
"""

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray
from stable_baselines3 import PPO

import fledgling

WORLD = "classic"
SEED = 1
DECISIONS = 100_000
# A network learns best from numbers near 1. These are typical of left, clearance, speed and gap.
SCALE = np.array([80, 50, 5, 105], np.float32)

env = gymnasium.make("Fledgling-v0", world=WORLD)
space = gymnasium.spaces.Box(-np.inf, np.inf, SCALE.shape)
env = gymnasium.wrappers.TransformObservation(env, lambda seen: seen / SCALE, space)
model = PPO("MlpPolicy", env, seed=SEED, device="cpu", verbose=1).learn(DECISIONS)


def policy(observations: NDArray[np.float32]) -> ArrayLike:
    """Take the likelier action. A policy that samples its actions cannot be proved."""
    actions, _ = model.predict(observations / SCALE, deterministic=True)
    return np.asarray(actions)


def watch(course: list[int]) -> None:
    """Show the policy flying a course that kills it."""
    with gymnasium.make("Fledgling-v0", world=WORLD, render_mode="human") as window:
        observation, _ = window.reset(options={"course": course})
        died = False
        while not died:
            observation, _, died, _, _ = window.step(policy(observation))


print(f"It flies {fledgling.evaluate(policy, world=WORLD):.1f} pipes a life")

# Find the shortest course that kills it, and watch that.
verdict = fledgling.prove(policy, world=WORLD)
print(f"It is {verdict}")
if verdict.course:
    watch(verdict.course)

# Copy it onto our grid. Hold BOOTSEL as you plug a Pico in, and drop ppo.uf2 on its drive.
brain = fledgling.Brain.from_policy(policy, world=WORLD)
print(f"The copy agrees with it in {brain.agreement:.1%} of decisions, and is {brain.verdict}")
brain.save("ppo.brain")
brain.save_uf2("ppo.uf2")
