"""The game as Gymnasium expects it: one bird, or many at once."""

import secrets
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Unpack

from . import _native
from ._policy import Observations, as_numbers
from ._rules import Settings, rules_for
from ._window import Window, as_rgb

Info = dict[str, Any]

# The same in every world, so that an agent can move between them. There is no ceiling: these allow
# for a bird that flaps all the way to the first pipe, or dives from as high as it can.
LEAST = np.array([0, -200, -4, 1], np.float32)
MOST = np.array([284, 1100, 40, 105], np.float32)
SEEDS = 2**64


class FledglingEnv(gymnasium.Env[Observations, Any]):
    """Flappy Bird, as the board plays it. Make one with `gymnasium.make("Fledgling-v0")`.

    It takes the keywords of `Settings`, and a `render_mode` of "rgb_array" or "human".

    A step is one decision: 0 to glide or 1 to flap. Its reward is 0.1, or -1 for a death. There is
    no time limit, and `info["score"]` counts pipes. An observation is four numbers:

    left: Frames until the bird has cleared its next pipe, which can kill in the last 36.
    clearance: Pixels above the lowest safe point of that pipe's opening.
    speed: Pixels a frame, positive downward.
    gap: Where the opening is, from 1 for the lowest to 105.
    """

    metadata = {"render_modes": ["human", "rgb_array"], "render_fps": _native.FRAME_RATE}

    def __init__(self, render_mode: str | None = None, **settings: Unpack[Settings]) -> None:
        rules = rules_for(**settings)
        self.metadata = _metadata(self.metadata, render_mode, rules)
        self.render_mode = render_mode
        self.observation_space = Box(LEAST, MOST)
        self.action_space = Discrete(2)
        self.period = rules.period
        self._bird = _native.Bird(rules, secrets.randbelow(SEEDS))
        self._window = Window() if render_mode == "human" else None
        self._show = self._window.show if self._window else None

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observations, Info]:
        """Start a life, on random pipes or on `options["course"]`.

        A course is a list of gaps. The life is truncated when the bird clears the last of them.
        """
        super().reset(seed=seed)
        observation = self._bird.reset(seed and seed % SEEDS, _course(options))
        if self._show:
            self._show(self._bird.screen())
        return observation, {"score": 0}

    def step(self, action: Any) -> tuple[Observations, float, bool, bool, Info]:
        """Glide or flap, and fly on to the next decision."""
        return self._bird.step(action, self._show)

    def render(self) -> Any:
        """Return the board's screen as an array of 384 x 768 x 3, in "rgb_array" mode."""
        return as_rgb(self._bird.screen()) if self.render_mode == "rgb_array" else None

    def close(self) -> None:
        """Close any window."""
        if self._window:
            self._window.close()


class FledglingVectorEnv(VectorEnv[Observations, ArrayLike, NDArray[Any]]):
    """Many of `FledglingEnv`, stepped in Rust. Make one with `gymnasium.make_vec`.

    With a seed of s, bird i meets the pipes of a single environment whose seed is s + i. The step
    after the end of a life starts the next, on random pipes.
    """

    metadata = {"render_modes": ["rgb_array"], "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        **settings: Unpack[Settings],
    ) -> None:
        rules = rules_for(**settings)
        self.metadata = _metadata(self.metadata, render_mode, rules)
        self._flock = _native.Flock(rules, secrets.randbelow(SEEDS), num_envs, max_episode_steps)
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.single_observation_space = Box(LEAST, MOST)
        self.single_action_space = Discrete(2)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.period = rules.period
        self._all = np.ones(num_envs, np.bool_)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observations, Info]:
        """Start a life for every bird, on random pipes or on `options["course"]`."""
        super().reset(seed=seed)
        observations = self._flock.reset(seed and seed % SEEDS, _course(options))
        return observations, self._info(np.zeros(self.num_envs, np.int64))

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observations, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        """Make one decision for every bird."""
        numbers = as_numbers(actions, self.num_envs)
        observations, rewards, terminated, truncated, scores = self._flock.step(numbers)
        return observations, rewards, terminated, truncated, self._info(scores)

    def render(self) -> Any:
        """Return a picture for each bird, in "rgb_array" mode."""
        return tuple(map(as_rgb, self._flock.screens())) if self.render_mode else None

    def _info(self, scores: NDArray[np.int64]) -> Info:
        return {"score": scores, "_score": self._all.copy()}


def _metadata(metadata: Info, render_mode: str | None, rules: _native.Rules) -> Info:
    modes = metadata["render_modes"]
    if render_mode is not None and render_mode not in modes:
        raise ValueError(f"render_mode must be None or one of {modes}, not {render_mode!r}")
    return {**metadata, "render_fps": _native.FRAME_RATE / rules.period}


def _course(options: Info | None) -> Any:
    for name in options or ():
        if name != "course":
            raise ValueError(f"the only option is 'course', not {name!r}")
    return options.get("course") if options else None
