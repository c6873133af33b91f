"""From keywords to a world, and to the moments at which a bird decides in it."""

from functools import lru_cache
from typing import TypedDict

from typing_extensions import Unpack

from . import _native
from ._progress import progress_bar


class World(TypedDict, total=False):
    """The keywords that give a world, as on the command line.

    world: One of `WORLDS`, which the others then change. The default is "classic".
    gravity: Pixels a frame, each frame, from 0.03125 to 0.5. Rounded to 256ths.
    flap: The upward speed that a flap sets, from 1 to 4 pixels a frame. Rounded likewise.
    gap: The height of an opening, from 16 to 68 pixels.
    spacing: Frames from one pipe to the next, from 50 to 200.
    """

    world: str
    gravity: float
    flap: float
    gap: int
    spacing: int


class Settings(World, total=False):
    """The keywords of a `World`, and one more.

    period: Frames from one decision to the next. By default a bird decides at the moments when
        that of `train(seed=1)` does, which are farther apart on the way to the first pipe.
    """

    period: int | None


def physics_of(**world: Unpack[World]) -> _native.Physics:
    """Return the physics that these keywords give."""
    known = World.__annotations__
    for name in world:
        if name not in known:
            raise TypeError(f"unexpected keyword {name!r}: a world has {', '.join(known)}")
    return _native.Physics(**world)


def rules_for(period: int | None = None, **world: Unpack[World]) -> _native.Rules:
    """Return the rules that these `Settings` give."""
    physics = physics_of(**world)
    return _our_rules(physics) if period is None else _native.Rules(physics, period)


@lru_cache
def _our_rules(physics: _native.Physics) -> _native.Rules:
    # Only training can tell how often a bird has to decide. In most worlds it takes a moment.
    with progress_bar("Finding this world's period", "decisions") as progress:
        ours, _ = _native.train(physics, "fledgling", 1, None, True, progress)
    return ours.rules()
