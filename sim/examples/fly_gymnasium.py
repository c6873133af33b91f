"""Fly a Fledgling table in the real flappy-bird-gymnasium package.

fledgling train --game gym --out gym.brain
fledgling export gym.brain --csv gym.csv
python fly_gymnasium.py gym.csv

Exits with 1 if the bird dies, and with 2 if the table cannot be read.
"""

import argparse
import csv
import sys
from collections.abc import Sequence
from pathlib import Path

import flappy_bird_gymnasium

CLEARED_X = 6  # A pipe left of here can no longer kill.
SCROLL = 4  # Pixels that the pipes move in a frame.


class Pilot:
    """The greedy policy of a table from `fledgling export --csv`."""

    def __init__(self, table: Path) -> None:
        self.actions: dict[tuple[int, int, int], int] = {}
        with table.open(newline="", encoding="utf-8-sig") as file:
            for row in csv.DictReader(file):
                # The top and bottom rows are open-ended, so each has just one bound.
                dy = int(row["dy_min"] or row["dy_max"])
                cell = (int(row["left_min"]), int(row["speed_min"]), dy)
                self.actions[cell] = int(row["action"])
        self.least_dy = min(dy for _, _, dy in self.actions)
        self.most_dy = max(dy for _, _, dy in self.actions)

    def act(self, observation: Sequence[float]) -> int:
        """Return 1 to flap. Between decisions there is no cell, and the bird glides."""
        x, top, _, next_x, next_top, *_, y, speed, _ = observation
        if x < CLEARED_X + SCROLL:
            x, top = next_x, next_top
        left = (int(x) - CLEARED_X) // SCROLL
        dy = min(max(int(y - top), self.least_dy), self.most_dy)
        return self.actions.get((left, int(speed), dy), 0)


def fly(pilot: Pilot, pipes: int, seed: int) -> tuple[int, bool]:
    """Play one life of up to `pipes` pipes. Return the score, and whether the bird died."""
    game = flappy_bird_gymnasium.FlappyBirdEnv(
        use_lidar=False, normalize_obs=False, score_limit=pipes
    )
    observation, _ = game.reset(seed=seed)
    while True:
        observation, _, died, finished, info = game.step(pilot.act(observation))
        if died or finished:
            return info["score"], died


def main() -> int:
    """Fly the table named on the command line, and return the exit code."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("table", type=Path, help="the CSV of a brain for the gym game")
    parser.add_argument("--pipes", type=int, default=10_000, help="pipes to clear")
    parser.add_argument("--seed", type=int, default=1, help="the package's seed")
    arguments = parser.parse_args()
    try:
        pilot = Pilot(arguments.table)
    except OSError as error:
        parser.error(str(error))
    except (csv.Error, KeyError, TypeError, ValueError):
        parser.error(f"{arguments.table} is not what `fledgling export --csv` makes of a gym brain")
    score, died = fly(pilot, arguments.pipes, arguments.seed)
    print(f"died after {score} pipes" if died else f"cleared {score} pipes without a death")
    return int(died)


if __name__ == "__main__":
    sys.exit(main())
