"""The environments."""

import copy
from typing import Any

import gymnasium
import numpy as np
import pygame
import pytest
from common import WORLDS, Observations, fly, rows, rule, run, write_numbers
from gymnasium.utils.env_checker import check_env, data_equivalence

import fledgling

COURSE = [53, 1, 105, 30, 80, 2]


@pytest.mark.parametrize("settings", [*WORLDS, {"period": 1}, {"render_mode": "rgb_array"}])
def test_gymnasiums_own_check_passes_with_no_warning(settings: dict[str, Any]) -> None:
    check_env(gymnasium.make("Fledgling-v0", **settings).unwrapped)


def height(observation: Observations) -> float:
    _, clearance, _, gap = observation
    return float(174 - gap - clearance)


@pytest.mark.parametrize("world", WORLDS)
@pytest.mark.parametrize("slip", [None, 400])
def test_it_matches_replay_frame_for_frame(world: fledgling.World, slip: int | None) -> None:
    """Our bird flies the whole course, or stops flapping at a frame and crashes."""
    brain = fledgling.train(**world)
    env = gymnasium.make("Fledgling-v0", period=1, **world)
    observation, _ = env.reset(options={"course": COURSE})
    actions: list[int] = []
    frames = []
    died = cleared = False
    while not (died or cleared):
        actions.append(0 if slip and len(actions) >= slip else int(brain(observation)))
        observation, _, died, cleared, info = env.step(actions[-1])
        frames.append((height(observation), info["score"], died))
    assert died == (slip is not None)

    write_numbers("course", COURSE)
    write_numbers("actions", [*actions, 0, 0])
    replay = rows(run("replay --course course --actions actions", **world))
    assert frames == [(float(row["y"]), int(row["score"]), row["done"] == "1") for row in replay]


@pytest.mark.parametrize("world", WORLDS)
def test_a_step_runs_from_one_of_our_birds_decisions_to_the_next(world: fledgling.World) -> None:
    brain = fledgling.train(**world)

    def decisions(period: int | None) -> list[list[float]]:
        env = gymnasium.make("Fledgling-v0", period=period, **world)
        seen = [env.reset(seed=1)[0]]
        while len(seen) < 700:
            seen.append(env.step(brain(seen[-1]))[0])
        return [it.tolist() for it in seen if period is None or brain.cell(it) >= 0]

    frame_by_frame = decisions(1)
    assert len(frame_by_frame) > 40
    assert decisions(None)[: len(frame_by_frame)] == frame_by_frame


def test_a_period_holds_from_the_start_and_rewards_are_per_decision() -> None:
    env = gymnasium.make("Fledgling-v0", period=4)
    assert env.reset(options={"course": [50]})[0].tolist() == [284, -4, -2.5, 50]
    steps = [env.step(0)]
    while not steps[-1][2]:
        steps.append(env.step(0))
    assert [step[0][0] for step in steps[:3]] == [280, 276, 272]
    assert [step[1] for step in steps] == [0.1] * (len(steps) - 1) + [-1]
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_a_course_may_be_an_array_and_ends_with_its_last_pipe() -> None:
    course: Any = np.array(COURSE)
    assert fly(fledgling.train(), course) == (False, len(COURSE))


@pytest.mark.parametrize("gap", [1, 105])
@pytest.mark.parametrize("gravity", [0.03125, 0.5])
def test_the_highest_climb_and_the_fastest_dive_stay_in_the_space(gravity: float, gap: int) -> None:
    envs = gymnasium.make_vec("Fledgling-v0", num_envs=285, gravity=gravity, flap=4, period=1)
    envs.reset(options={"course": [gap]})
    for frame in range(284):
        assert envs.step(frame < np.arange(285))[0] in envs.observation_space


def test_a_seed_settles_the_pipes_and_no_seed_does_not() -> None:
    def gaps(seed: int | None) -> list[float]:
        env = gymnasium.make("Fledgling-v0")
        return [env.reset(seed=None if life else seed)[0][3] for life in range(10)]

    assert gaps(0) == gaps(0) != gaps(1)
    assert gaps(2**70 + 5) == gaps(2**70 + 5)
    assert gaps(None) != gaps(None)


@pytest.mark.parametrize("options", [None, {"course": [53, 60]}])
def test_the_vector_environment_is_many_single_ones(options: dict[str, Any] | None) -> None:
    settings: dict[str, Any] = {"num_envs": 7, "world": "heavy", "max_episode_steps": 60}
    ours = gymnasium.make_vec("Fledgling-v0", **settings)
    plain = gymnasium.make_vec("Fledgling-v0", vectorization_mode="sync", **settings)
    assert isinstance(ours, fledgling.FledglingVectorEnv)
    observations, info = ours.reset(seed=3, options=options)
    assert data_equivalence((observations, info), plain.reset(seed=3, options=options), exact=True)
    deaths = truncations = 0
    for _ in range(300):
        actions = rule(observations).astype(int) * (np.arange(7) > 0)
        step = ours.step(actions)
        assert data_equivalence(step, plain.step(actions), exact=True)
        observations = step[0]
        deaths += step[2].sum()
        truncations += step[3].sum()
    assert deaths > 0 < truncations


def test_a_copy_flies_on_by_itself() -> None:
    env = gymnasium.make("Fledgling-v0")
    env.reset(seed=1)
    env.step(1)
    twin = copy.deepcopy(env)
    assert data_equivalence(twin.step(0), env.step(0), exact=True)


def test_pictures_follow_the_game_and_are_the_same_in_every_mode() -> None:
    env: Any = gymnasium.make("Fledgling-v0", render_mode="rgb_array")
    envs: Any = gymnasium.make_vec("Fledgling-v0", render_mode="rgb_array")
    window = gymnasium.make("Fledgling-v0", render_mode="human")
    for each in [env, envs, window]:
        each.reset(seed=1)
    before = env.render()
    env.step(1)
    envs.step([1])
    window.step(1)
    after = env.render()
    assert after.shape == (384, 768, 3)
    assert not np.array_equal(before, after)
    assert np.array_equal(envs.render()[0], after)
    surface = pygame.display.get_surface()
    assert surface is not None
    assert np.array_equal(pygame.surfarray.array3d(surface).swapaxes(0, 1), after)

    pygame.event.post(pygame.event.Event(pygame.QUIT))
    window.step(0)
    window.step(0)
    assert pygame.display.get_surface() is None


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"world": "mars"}, 'no world "mars": choose from classic, floaty'),
        ({"gravity": 9.8}, "gravity must be from 0.03125 to 0.5"),
        ({"flap": float("nan")}, "flap must be from 1 to 4"),
        ({"gap": 40.5}, "gap: it must be a whole number"),
        ({"spacing": -80}, "spacing must be from 50 to 200"),
        ({"period": 0}, "period must be from 1 to 12"),
        ({"period": 261}, "period must be from 1 to 12"),
        ({"render_mode": "ansi"}, "render_mode must be None or one of"),
        ({"gravty": 0.2}, "gravty"),
    ],
)
def test_a_bad_setting_is_named(settings: dict[str, Any], message: str) -> None:
    for make in [fledgling.FledglingEnv, fledgling.FledglingVectorEnv]:
        with pytest.raises((TypeError, ValueError), match=message):
            make(**settings)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"course": []}, "a course is a list of from 1 to"),
        ({"course": range(10**12)}, "a course is a list of from 1 to"),
        ({"course": [1, 106]}, "from 1 to 105, not 106"),
        ({"course": [1.5]}, "from 1 to 105, not 1.5"),
        ({"course": "53"}, "from 1 to 105, not '5'"),
        ({"gaps": [53]}, "the only option is 'course'"),
    ],
)
def test_a_bad_course_is_refused(options: dict[str, Any], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        fledgling.FledglingEnv().reset(options=options)


@pytest.mark.parametrize("action", [2, -1, 0.5, None, "1"])
def test_a_bad_action_is_refused(action: Any) -> None:
    with pytest.raises(ValueError, match="0 to glide or 1 to flap"):
        fledgling.FledglingEnv().step(action)
    with pytest.raises(ValueError, match="action"):
        fledgling.FledglingVectorEnv(2).step([0, action])
