"""Steps a second of processor time, beside flappy-bird-gymnasium.

    pip install ./sim/python -r sim/examples/requirements.txt
    python sim/python/benches/speed.py

Each environment is made as a user would, flaps at random, and is reset when its bird dies.
"""

import statistics
import time
import warnings
from collections.abc import Callable
from typing import Any

import flappy_bird_gymnasium  # noqa: F401
import gymnasium
import numpy as np

import fledgling  # noqa: F401

ROUNDS = 5
BIRDS = 256


def single(steps: int, flaps: float, name: str, **options: Any) -> Callable[[], int]:
    """Return a function that steps one environment, and says how many steps it took."""
    env = gymnasium.make(name, **options)
    env.reset(seed=1)
    actions = (np.random.default_rng(1).random(steps) < flaps).astype(int).tolist()

    def run() -> int:
        for action in actions:
            if env.step(action)[2]:
                env.reset()
        return steps

    return run


def vector(steps: int, flaps: float) -> Callable[[], int]:
    """Return the same for the vector environment."""
    envs = gymnasium.make_vec("Fledgling-v0", num_envs=BIRDS)
    envs.reset(seed=1)
    batches = (np.random.default_rng(1).random((steps, BIRDS)) < flaps).astype(int)

    def run() -> int:
        for actions in batches:
            envs.step(actions)
        return batches.size

    return run


# flappy-bird-gymnasium's observations stray outside its own space.
warnings.filterwarnings("ignore", module="gymnasium.utils.passive_env_checker")
runs = {
    "flappy-bird-gymnasium, use_lidar=False": single(
        20_000, 0.05, "FlappyBird-v0", use_lidar=False
    ),
    "flappy-bird-gymnasium, as it comes": single(300, 0.05, "FlappyBird-v0"),
    "Fledgling-v0": single(200_000, 0.25, "Fledgling-v0"),
    f"Fledgling-v0, {BIRDS} at once": vector(10_000, 0.25),
}
rates: dict[str, list[float]] = {name: [] for name in runs}
for _ in range(ROUNDS):
    for name, run in runs.items():
        start = time.process_time()
        rates[name].append(run() / (time.process_time() - start))
medians = {name: statistics.median(rates[name]) for name in runs}
peer = next(iter(medians.values()))
for name, rate in medians.items():
    print(f"{name:40} {rate:12,.0f} steps a second {rate / peer:8.2f} times the first")
