"""How good a policy is: on the worst course that there is, and on random ones."""

import numpy as np
from typing_extensions import Unpack

from . import _native
from ._brain import rules_of
from ._policy import Examiner, Policy, ask, changed_its_mind
from ._progress import progress_bar
from ._rules import Settings
from ._verdict import Verdict


def prove(
    policy: Policy,
    *,
    max_states: int = _native.MOST_STATES,
    progress: bool = True,
    **settings: Unpack[Settings],
) -> Verdict:
    """Search every course, of any length, for one that kills `policy`.

    The search is exact: it flies every gap from every state in which the bird can leave a pipe. It
    assumes that the policy's action depends on the observation alone, and it speaks only of the
    world and the period in `settings`. A `Brain` brings its own.

    The policy is asked about at most 65,536 observations at a time. The search is undecided after
    `max_states`, which by default take under 300 MB. Ctrl-C stops it.

    Raises PolicyError if the policy raises, gives anything but actions, or changes its mind about
    any of a sample of observations or about a fatal course.
    """
    if not 1 <= max_states <= _native.MOST_STATES:
        raise ValueError(f"max_states must be from 1 to {_native.MOST_STATES}, not {max_states}")
    rules = rules_of(policy, settings)
    examiner = Examiner(policy)
    with progress_bar("Searching", "states", progress) as advance:
        verdict = Verdict(*_native.search(rules, examiner, max_states, advance))
    examiner.ask_again()
    if verdict.course is not None and not _kills(verdict.course, policy, rules):
        raise changed_its_mind(f"the course {verdict.course} killed it once, but not twice")
    return verdict


def evaluate(
    policy: Policy,
    *,
    lives: int = 100,
    pipes: int = 300,
    seed: int = 0,
    **settings: Unpack[Settings],
) -> float:
    """Return the pipes that `policy` passes for each death, on random courses.

    It flies `lives` birds, and calls any off that passes `pipes`. If none dies, the result is all
    the pipes that they passed. A `Brain` brings its own settings.
    """
    if pipes < 1:
        raise ValueError(f"pipes must be at least 1, not {pipes}")
    flock = _native.Flock(rules_of(policy, settings), seed, lives, None)
    observations = flock.reset(None, None)
    flying = np.ones(lives, np.bool_)
    passed = deaths = 0
    while flying.any():
        actions = ask(policy, observations).astype(np.float64)
        observations, _, died, _, scores = flock.step(actions)
        ended = flying & (died | (scores >= pipes))
        passed += int(scores[ended].sum())
        deaths += int(died[ended].sum())
        flying &= ~ended
    return passed / max(deaths, 1)


def _kills(course: list[int], policy: Policy, rules: _native.Rules) -> bool:
    bird = _native.Bird(rules, 0)
    observation = bird.reset(None, course)
    died = cleared = False
    while not (died or cleared):
        observation, _, died, cleared, _ = bird.step(ask(policy, observation[None])[0], None)
    return died
