"""The command line, and a few policies."""

import csv
import json
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from typing_extensions import Unpack

import fledgling

REPOSITORY = Path(__file__).parents[3]
Observations = NDArray[np.float32]

WORLDS: list[fledgling.World] = [
    {},
    {"world": "moon"},
    {"world": "crowded"},
    {"world": "heavy", "gap": 38},
    {"gravity": 0.25, "flap": 3, "gap": 50, "spacing": 87},
]


def run(command: str, code: int = 0, **world: Unpack[fledgling.World]) -> str:
    """Run `fledgling`, and return what it prints."""
    options = [f"--{name}={value}" for name, value in world.items()]
    program = [str(REPOSITORY / "target/debug/fledgling"), *command.split(), *options]
    result = subprocess.run(program, capture_output=True, text=True, check=False)
    assert result.returncode == code, result.stderr
    return result.stdout


def report(command: str, code: int = 0, **world: Unpack[fledgling.World]) -> Any:
    return json.loads(run(f"{command} --json", code, **world))


def rows(table: str) -> list[dict[str, str]]:
    return list(csv.DictReader(table.splitlines()))


def write_numbers(name: str, numbers: Sequence[int]) -> None:
    Path(name).write_text(" ".join(map(str, numbers)))


def rule(observations: Observations) -> NDArray[np.bool_]:
    """Flap when about to be too low. It is mortal in classic, but passes some pipes."""
    _, clearance, speed, _ = observations.T
    return np.asarray(clearance - 5 * speed < 3)


def fly(
    policy: fledgling.Policy, course: list[int] | None, **settings: Unpack[fledgling.Settings]
) -> tuple[bool, int]:
    """Fly a course in the environment. Return whether the bird died, and its score."""
    assert course is not None
    env = gymnasium.make("Fledgling-v0", **settings)
    observation, info = env.reset(options={"course": course})
    died = cleared = False
    while not (died or cleared):
        action = np.asarray(policy(observation[None]))[0]
        observation, _, died, cleared, info = env.step(action)
    return died, info["score"]
