"""A lab: write Q-learning, plot it against Fledgling's, find what kills it, and put it on a board.

    pip install ./sim/python matplotlib
    python sim/examples/q_learning.py

It writes curves.png, q.brain and q.uf2. Then change the numbers below, or what `cell` sees.
"""

import gymnasium
import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

import fledgling

WORLD = "classic"
SEED = 1
STEP_SIZE = 0.2
DISCOUNT = 0.95
EPSILON = 0.0001
CHECKPOINTS = [1_000, 3_000, 10_000, 30_000, 100_000, 300_000]

# The agent sees time to the pipe, height above its lip and speed, each in steps of this size.
LEAST = np.array([0, -60, -2])
SIZE = np.array([10, 5, 1.5])
COUNT = np.array([9, 32, 7])
# Every value starts as that of living for ever, so the agent tries whatever it has not yet tried.
q = np.full((*COUNT, 2), 0.1 / (1 - DISCOUNT))


def cell(observations: NDArray[np.float32]) -> tuple[NDArray[np.int_], ...]:
    """Return where one observation is in the table, or where each of many is."""
    steps = (observations[..., :3] - LEAST) // SIZE
    return tuple(steps.clip(0, COUNT - 1).astype(int).T)


def policy(observations: NDArray[np.float32]) -> NDArray[np.int_]:
    """Take the action with the higher value: 0 to glide, or 1 to flap."""
    return np.asarray(q[cell(observations)].argmax(axis=-1))


def learn() -> list[float]:
    """Fill in the table by playing. Return the pipes a life at each checkpoint."""
    env = gymnasium.make("Fledgling-v0", world=WORLD)
    rng = np.random.default_rng(SEED)
    state = cell(env.reset(seed=SEED)[0])
    scores = []
    for decision in range(1, CHECKPOINTS[-1] + 1):
        action = rng.integers(2) if rng.random() < EPSILON else q[state].argmax()
        observation, reward, died, _, _ = env.step(action)
        next_state = cell(observation)
        target = float(reward) + (0 if died else DISCOUNT * q[next_state].max())
        q[state][action] += STEP_SIZE * (target - q[state][action])
        state = cell(env.reset()[0]) if died else next_state
        if decision in CHECKPOINTS:
            scores.append(fledgling.evaluate(policy, world=WORLD))
            print(f"{decision:>7} decisions: {scores[-1]:.1f} pipes a life")
    return scores


def watch(course: list[int]) -> None:
    """Show the policy flying a course that kills it."""
    with gymnasium.make("Fledgling-v0", world=WORLD, render_mode="human") as window:
        observation, _ = window.reset(options={"course": course})
        died = False
        while not died:
            observation, _, died, _, _ = window.step(policy(observation))


# 1. Learn.
yours = learn()

# 2. Plot it against our learner, which here only plays, as yours did.
ours = [
    fledgling.evaluate(fledgling.train(world=WORLD, seed=SEED, decisions=n, search=False))
    for n in CHECKPOINTS
]
plt.plot(CHECKPOINTS, yours, "o-", label="Your Q-learning")
plt.plot(CHECKPOINTS, ours, "s-", label="Fledgling, by play alone")
plt.xscale("log")
plt.yscale("symlog", linthresh=1)
plt.ylim(0, 2 * max(yours + ours))
plt.xlabel("Decisions")
plt.ylabel("Pipes a life")
plt.legend()
plt.savefig("curves.png")

# 3. Find the shortest course that kills it, and watch that.
verdict = fledgling.prove(policy, world=WORLD)
print(f"Your agent is {verdict}")
if verdict.course:
    watch(verdict.course)

# 4. Copy it onto our grid. Hold BOOTSEL as you plug a Pico in, and drop q.uf2 on its drive.
brain = fledgling.Brain.from_policy(policy, world=WORLD)
print(f"The copy agrees with it in {brain.agreement:.1%} of decisions, and is {brain.verdict}")
brain.save("q.brain")
brain.save_uf2("q.uf2")
