"""Brains: trained, copied from a policy, and in files."""

import pickle
import runpy
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from common import REPOSITORY, WORLDS, Observations, fly, report, rows, rule, run

import fledgling
from fledgling import Brain

SAMPLES = REPOSITORY / "tests/samples"


@pytest.mark.parametrize(
    ("options", "keywords"),
    [
        ("--world heavy --seed 3", {"world": "heavy", "seed": 3}),
        ("--no-search --decisions 20000", {"search": False, "decisions": 20_000}),
        ("--learner q --decisions 20000", {"learner": "q", "decisions": 20_000}),
    ],
)
def test_train_and_its_arrays_are_the_command_lines(options: str, keywords: dict[str, Any]) -> None:
    brain = fledgling.train(**keywords)
    trained = report(f"train {options} --out b")
    assert (brain.checksum, brain.decisions) == (trained["table_checksum"], trained["decisions"])
    assert (brain.learner, brain.period) == (trained["learner"], trained["period"])
    assert brain.world == {name: trained[name] for name in ["gravity", "flap", "gap", "spacing"]}
    assert brain.immortal is report("info b")["immortal"]

    table = rows(run("export b --csv -"))
    assert brain.actions.tolist() == [int(row["action"]) for row in table]
    values = [[float(row["q_glide"]), float(row["q_flap"])] for row in table]
    np.testing.assert_allclose(brain.values, values, atol=1e-4)
    for axis in ["left", "clearance", "speed", "gap"]:
        spans = [
            [float(r[f"{axis}_min"] or "-inf"), float(r[f"{axis}_max"] or "inf")] for r in table
        ]
        assert brain.bounds[axis].tolist() == spans


def test_a_world_that_cannot_be_proved_gets_a_warning() -> None:
    with pytest.warns(UserWarning, match="sees only its next pipe"):
        brain = fledgling.train(gravity=0.5, flap=4, gap=16, spacing=50)
    assert brain.immortal is False
    with pytest.warns(UserWarning) as warnings:
        brain.save_uf2("b.uf2")
    assert any("will not be able to prove" in str(warning.message) for warning in warnings)


@pytest.mark.parametrize("world", WORLDS)
def test_a_policy_is_asked_about_a_bird_in_each_cell(world: fledgling.World) -> None:
    ours = fledgling.train(**world)
    copy = Brain.from_policy(ours)
    assert np.array_equal(copy.actions, ours.actions)
    assert (copy.agreement, copy.immortal, copy.learner) == (1, True, "policy")


def test_a_copy_says_how_often_it_agrees_and_is_proved_afresh() -> None:
    brain = Brain.from_policy(rule)
    env = fledgling.FledglingEnv()
    seen = [env.reset(seed=1)[0]]
    while len(seen) < 20_000:
        observation, _, died, _, _ = env.step(brain(seen[-1]))
        seen.append(env.reset()[0] if died else observation)
    agreement = np.mean(brain(seen) == rule(np.array(seen)))
    assert 0.5 < agreement < 1
    assert brain.agreement == pytest.approx(agreement, abs=0.02)
    assert f"{brain.agreement:.1%}" in repr(brain)
    assert brain.immortal is False
    assert fly(brain, brain.verdict.course)[0]


def test_the_command_line_takes_a_copy_and_can_mend_it() -> None:
    brain = Brain.from_policy(rule)
    brain.save("mine.brain")
    info = report("info mine.brain")
    assert (info["learner"], info["immortal"]) == ("policy", False)
    assert report("prove mine.brain", 1)["course"] == brain.verdict.course
    assert report("eval mine.brain --pipes 100")["deaths"] > 0
    run("train --from mine.brain --out mended.brain")
    assert Brain.load("mended.brain").immortal


def test_the_board_tests_sample_is_what_the_package_makes() -> None:
    assert Brain.load(SAMPLES / "v3-policy.brain").checksum == Brain.from_policy(rule).checksum


@pytest.mark.parametrize("board", ["pico", "pico2"])
def test_a_uf2_is_the_command_lines(board: Any) -> None:
    brain = Brain.from_policy(rule)
    brain.save("b")
    brain.save_uf2(Path("ours.uf2"), board)
    run(f"export b --uf2 theirs.uf2 --board {board}")
    assert Path("ours.uf2").read_bytes() == Path("theirs.uf2").read_bytes()
    assert Brain.load("ours.uf2").checksum == brain.checksum


def test_a_policy_too_large_for_the_board_leaves_no_uf2() -> None:
    with pytest.raises(ValueError, match="bytes"):
        Brain.from_policy(rule, period=3).save_uf2("b.uf2")
    assert not Path("b.uf2").exists()


@pytest.mark.parametrize("save", [Brain.save, Brain.save_uf2])
def test_a_policy_replaces_a_policy_but_a_proof_only_by_force(save: Any) -> None:
    mine = Brain.from_policy(rule)
    ours = fledgling.train()
    save(ours, "b")
    with pytest.raises(FileExistsError, match="force=True"):
        save(mine, "b")
    assert Brain.load("b").checksum == ours.checksum
    save(mine, "b", force=True)

    def never(observations: Observations) -> Any:
        return np.zeros(len(observations))

    save(Brain.from_policy(never), "b")
    assert not Brain.load("b").actions.any()


def test_a_bad_file_gets_the_error_that_python_would_expect() -> None:
    with pytest.raises(FileNotFoundError, match="nowhere"):
        Brain.load("nowhere")
    with pytest.raises(FileNotFoundError, match="nowhere"):
        fledgling.train().save("nowhere/b")
    Path("notes").write_text("hello")
    with pytest.raises(ValueError, match="not a Fledgling brain"):
        Brain.load("notes")
    run("train --game text --decisions 0 --out text")
    with pytest.raises(ValueError, match="is for text"):
        Brain.load("text")


@pytest.mark.parametrize("name", ["v1-proved.brain", "v2-proved.brain"])
def test_old_saves_open_and_can_be_pickled(name: str) -> None:
    brain = pickle.loads(pickle.dumps(Brain.load(SAMPLES / name)))
    assert fledgling.evaluate(brain, lives=10, pipes=50) == 500


def test_a_brain_answers_for_any_observation_or_says_why_not() -> None:
    brain = fledgling.train()
    extremes = np.array([[0, 5, 1, 50], [40, 1e30, -1e30, 1], [280, -1e30, 1e30, 105]])
    assert brain(extremes).shape == (3,)
    assert brain(np.empty((0, 4))).shape == (0,)
    assert brain(np.zeros((2, 3, 4)) + [40, 0, 0, 50]).shape == (2, 3)
    for bad in [[[1, 2, 3]], [[0.5, 0.1, 0.2, 0.3]], [[40, np.nan, 0, 50]], [[-1, 0, 0, 50]]]:
        with pytest.raises(ValueError, match="observation"):
            brain(np.array(bad))


def test_the_first_lab_learns_is_killed_and_is_exported(capsys: pytest.CaptureFixture[str]) -> None:
    lab = runpy.run_path(str(REPOSITORY / "sim/examples/q_learning.py"))
    assert lab["yours"][0] < 1
    assert 5 < lab["yours"][-1] < lab["ours"][-1]
    assert "this course kills the bird" in capsys.readouterr().out
    assert Path("curves.png").read_bytes().startswith(b"\x89PNG")
    assert report("info q.uf2")["table_checksum"] == Brain.load("q.brain").checksum


@pytest.mark.parametrize("world", [{"gap": 38}, {"gap": 32}, {"gravity": 0.12}])
def test_a_policy_fits_a_board_in_a_world_where_our_table_would_not(world: fledgling.World) -> None:
    with pytest.raises(ValueError, match="longer period"):
        Brain.from_policy(fledgling.train(**world)).save_uf2("b.uf2")
    brain = Brain.from_policy(rule, **world)
    brain.save_uf2("b.uf2")
    assert report("info b.uf2")["table_checksum"] == brain.checksum
    assert brain.agreement is not None
    assert brain.agreement > 0.8


def test_slips_of_the_pen_are_named() -> None:
    with pytest.raises(TypeError, match="'step_size': a world has world, gravity"):
        fledgling.train(step_size=0.5)  # type: ignore[call-arg]
    with pytest.raises(ValueError, match="a board cannot take"):
        Brain.from_policy(rule).save("b.uf2")
    assert not Path("b.uf2").exists()
