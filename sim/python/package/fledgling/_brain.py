"""A table of values on our grid: learned by our learner, copied from a policy, or loaded."""

import warnings
from functools import cached_property
from os import PathLike
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Unpack

from . import _native
from ._policy import Examiner, Policy
from ._progress import progress_bar
from ._rules import Settings, World, physics_of, rules_for
from ._verdict import Verdict

AGREEMENT_DECISIONS = 50_000


class Brain:
    """What the command line, the page and the board fly. Call it as a policy.

    Get one from `train`, `Brain.from_policy` or `Brain.load`.

    agreement: After `from_policy`, the share of this bird's decisions, in flight over random pipes,
        that the policy would have made too. Otherwise None.
    """

    def __init__(self, native: _native.Brain, agreement: float | None = None) -> None:
        self._native = native
        self.agreement = agreement

    @classmethod
    def from_policy(
        cls, policy: Policy, *, progress: bool = True, **settings: Unpack[Settings]
    ) -> "Brain":
        """Copy `policy`, by asking it about the middle of each cell of our grid.

        That is an approximation, so see `agreement`, and `verdict`, which may not be the policy's.
        Unless you give a `period`, a grid that is too large for a board is made coarser, which can
        lengthen the brain's `period`. A `Brain` keeps its own world and grid.

        Raises PolicyError as `prove` does.
        """
        rules = rules_of(policy, settings)
        if settings.get("period") is None and not isinstance(policy, Brain):
            rules = rules.for_a_board()
        examiner = Examiner(policy)
        with progress_bar("Copying", "cells", progress) as advance:
            native = _native.Brain.from_policy(rules, examiner, advance)
        observations = native.flight(AGREEMENT_DECISIONS)
        agreement = float(np.mean(examiner(observations) == native.act(observations)))
        examiner.ask_again()
        return cls(native, agreement)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Brain":
        """Read a brain for the classic game: a save, a UF2, or a dump of a board's flash."""
        return cls(_native.Brain.load(path))

    def save(self, path: str | PathLike[str], *, force: bool = False) -> None:
        """Write a file that every command and the page take.

        Without `force`, it raises FileExistsError rather than lose a proof, a best score or a dump.
        """
        self._native.save(path, force)

    def save_uf2(
        self,
        path: str | PathLike[str],
        board: Literal["pico", "pico2"] = "pico",
        *,
        force: bool = False,
    ) -> None:
        """Write the file to drop on a board. `force` is as for `save`.

        Raises ValueError if the board cannot take this brain. Warns if the board will be unable to
        prove a world that it learns.
        """
        with progress_bar("Trying it in the board's memory", "decisions") as progress:
            shortfalls = self._native.save_uf2(path, board, force, progress)
        for shortfall in shortfalls:
            warnings.warn(shortfall, stacklevel=2)

    def __call__(self, observations: ArrayLike) -> Any:
        """Return an action for each observation. Between its own decisions a brain glides."""
        array = np.asarray(observations, np.float32)
        return self._native.act(_rows(array)).astype(np.int64).reshape(array.shape[:-1])[()]

    def cell(self, observations: ArrayLike) -> Any:
        """Return the row of `values` for each observation, or -1 between decisions."""
        array = np.asarray(observations, np.float32)
        return self._native.cells(_rows(array)).reshape(array.shape[:-1])[()]

    @cached_property
    def verdict(self) -> Verdict:
        """Whether any course kills this bird, by a search made now. No file's claim is believed."""
        with progress_bar("Searching", "states") as progress:
            return Verdict(*self._native.prove(progress))

    @property
    def immortal(self) -> bool | None:
        """The same as `verdict.immortal`."""
        return self.verdict.immortal

    @property
    def world(self) -> World:
        """Its world, as keywords: `gymnasium.make("Fledgling-v0", **brain.world)`."""
        gravity, flap, gap, spacing = self._native.rules().physics.settings()
        return {"gravity": gravity, "flap": flap, "gap": int(gap), "spacing": int(spacing)}

    @property
    def period(self) -> int:
        """Frames from one of its decisions to the next."""
        return self._native.rules().period

    @property
    def learner(self) -> str:
        """What made it: a learner of `train`, or "policy"."""
        return self._native.learner

    @property
    def decisions(self) -> int:
        """How many decisions it has learned from, in play and in the search."""
        return self._native.decisions

    @property
    def checksum(self) -> int:
        """Its table's checksum, as the command line and a board report it."""
        return self._native.checksum

    @cached_property
    def values(self) -> NDArray[np.float64]:
        """The table, of shape (cells, 2): the values of gliding and of flapping."""
        return _read_only(self._native.values())

    @cached_property
    def actions(self) -> NDArray[np.int64]:
        """What the bird does in each cell. Where two values tie, that is its habit's choice."""
        return _read_only(self._native.actions())

    @cached_property
    def bounds(self) -> dict[str, NDArray[np.float64]]:
        """For each quantity of `export --csv`, each cell's least and most, of shape (cells, 2)."""
        return {axis: _read_only(spans) for axis, spans in self._native.bounds()}

    def __repr__(self) -> str:
        origin = f"by {self.learner} in {self.decisions} decisions"
        if self.learner == "policy":
            origin = "from a policy"
        if self.agreement is not None:
            origin += f" that it agrees with in {self.agreement:.1%} of its decisions"
        return f"<Brain for {self._native.rules().physics}, {origin}>"


def train(
    *,
    seed: int = 1,
    learner: Literal["fledgling", "paper", "q", "sarsa", "random"] = "fledgling",
    decisions: int | None = None,
    search: bool = True,
    progress: bool = True,
    **world: Unpack[World],
) -> Brain:
    """Train a blank brain. Its table is that of `fledgling train` with the same options.

    Our learner plays, and then a search mends it until it is proved. It stops sooner at
    `decisions`. With `search=False` it only plays, which is the fair comparison for your own agent.
    It warns if it has to give up. Ctrl-C stops it.
    """
    physics = physics_of(**world)
    with progress_bar("Training", "decisions", progress) as advance:
        native, setback = _native.train(physics, learner, seed, decisions, search, advance)
    if setback is not None:
        warnings.warn(setback, stacklevel=2)
    return Brain(native)


def rules_of(policy: Policy, settings: Settings) -> _native.Rules:
    """Return the rules by which `policy` flies. A `Brain` brings its own."""
    if not callable(policy):
        raise TypeError(f"a policy is a function of observations, not a {type(policy).__name__}")
    if isinstance(policy, Brain):
        world = settings.copy()
        period = world.pop("period", None)
        own = policy._native.rules()
        physics = physics_of(**world) if world else own.physics  # type: ignore[misc]
        if physics == own.physics:
            return own if period is None else _native.Rules(physics, period)
    return rules_for(**settings)


def _rows(observations: NDArray[np.float32]) -> NDArray[np.float32]:
    if observations.shape[-1:] != (4,):
        raise ValueError(f"observations must be of shape (n, 4), not {observations.shape}")
    return np.ascontiguousarray(observations.reshape(-1, 4))


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array
