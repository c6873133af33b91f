"""Pipes a life against decisions in classic: Stable-Baselines3's PPO and DQN, and our learner.

    pip install ./sim/python stable-baselines3
    python sim/python/benches/learners.py --decisions 100000 --seeds 1 2 3

The networks keep the library's defaults, and run on one thread. Ours only plays. Each final agent
is then proved or killed, against the processor's clock.
"""

import argparse
import statistics
import time

import gymnasium
import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from stable_baselines3 import DQN, PPO

import fledgling

CHECKPOINTS = [10_000, 30_000, 100_000, 300_000, 1_000_000]
# As in sim/examples/ppo.py.
SCALE = np.array([80, 50, 5, 105], np.float32)


def network(name: str, seed: int, checkpoints: list[int]) -> tuple[list[float], fledgling.Policy]:
    """Train PPO or DQN. Return its pipes a life at each checkpoint, and its final policy."""
    space = gymnasium.spaces.Box(-np.inf, np.inf, SCALE.shape)
    env = gymnasium.make("Fledgling-v0")
    env = gymnasium.wrappers.TransformObservation(env, lambda seen: seen / SCALE, space)
    model = (PPO if name == "PPO" else DQN)("MlpPolicy", env, seed=seed, device="cpu")
    scores = []

    def policy(observations: NDArray[np.float32]) -> ArrayLike:
        return np.asarray(model.predict(observations / SCALE, deterministic=True)[0])

    def after_each_decision(*_: object) -> bool:
        if model.num_timesteps in checkpoints:
            scores.append(fledgling.evaluate(policy))
        return len(scores) < len(checkpoints)

    model.learn(checkpoints[-1], callback=after_each_decision)
    return scores, policy


def ours(seed: int, checkpoints: list[int]) -> tuple[list[float], fledgling.Policy]:
    """Return the same for our learner."""
    brains = [fledgling.train(seed=seed, decisions=n, search=False) for n in checkpoints]
    return [fledgling.evaluate(brain) for brain in brains], brains[-1]


def main() -> None:
    """Print a line for each run, and the medians of each learner."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    learners = ["fledgling", "PPO", "DQN"]
    parser.add_argument("--learners", nargs="+", choices=learners, default=learners)
    parser.add_argument("--decisions", type=int, choices=CHECKPOINTS, default=100_000)
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3])
    arguments = parser.parse_args()
    checkpoints = [n for n in CHECKPOINTS if n <= arguments.decisions]
    torch.set_num_threads(1)

    print(f"{'decisions':20}", *(f"{n:9,}" for n in checkpoints))
    for name in arguments.learners:
        runs = []
        for seed in arguments.seeds:
            is_ours = name == "fledgling"
            scores, policy = (
                ours(seed, checkpoints) if is_ours else network(name, seed, checkpoints)
            )
            runs.append(scores)
            start = time.process_time()
            verdict = fledgling.prove(policy, progress=False)
            proof = f"in {time.process_time() - start:.2f} s, {verdict}"
            print(f"{f'{name}, seed {seed}':20}", *(f"{s:9.1f}" for s in scores), proof, flush=True)
        medians = map(statistics.median, zip(*runs, strict=True))
        print(f"{f'{name}, median':20}", *(f"{s:9.1f}" for s in medians))


if __name__ == "__main__":
    main()
