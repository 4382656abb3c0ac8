"""The command line, and what it stores."""

import pytest
from classroom import REPOSITORY, Classroom
from notebooks import WRONG_CENTRE

from boostlab.errors import BoostlabError
from boostlab.kit.verdict import PARTLY
from boostlab.record import Record
from boostlab.settings import load_config

FORMAT_1 = """{"format": 1, "fingerprint": "a-b", "problem": "", "notes": ["look"], "points": 2.0,
"verdicts": {"centre": {"status": "partly right", "share": 0.5, "hints": {"sorts": "It sorts."}, "note": "",
"findings": [{"check": "centre_arguments", "label": "Unchanged.", "passed": false, "note": ""}]}},
"behaviours": {}, "answers": {"centre": "0f"}}"""


def test_each_step_names_the_next(room):
    assert "Next: boostlab build stats" in room.run("status")
    assert "boostlab collect stats" in room.run("build", "stats")
    assert "boostlab collect stats" in room.run("grade", "stats", succeeds=False)
    room.hand_in("one", room.solved(centre=WRONG_CENTRE, why="They cancel."))
    room.hand_in("two", "", "\x1b[2Jstats.ipynb")
    assert "Next: boostlab grade stats" in room.run("status", "stats")
    printed = room.run("grade", "source/stats/")
    assert "1 graded, 0 unchanged, 1 could not be graded" in printed
    assert "two: not graded: ?[2Jstats.ipynb is empty" in printed
    assert "mark 1 written answer " in printed
    room.mark("one", "why", 2)
    assert "Next: boostlab report stats" in room.run("status")


def test_a_mistyped_name_gets_the_nearest(room):
    assert "Did you mean stats?" in room.run("grade", "Stast", succeeds=False)


def test_outside_a_course_it_says_what_to_do(tmp_path):
    assert "boostlab init" in Classroom(tmp_path).run("status", succeeds=False)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("c.Limits.memory = 5", "Did you mean memory_mb"),
        ("c.Limit.files = 5", "Did you mean c.Limits"),
        ("c.BoostLab.seed = 5", "Did you mean c.Boostlab"),
        ("c.Boostlab.seed = 'spring'", "expected an int"),
        ("c.Limits.step_seconds = -1", "should not be less than"),
    ],
)
def test_a_wrong_setting_is_named(room, line, words):
    room.configure(line)
    with pytest.raises(BoostlabError, match=words):
        load_config(room.root)


def test_init_lays_out_the_course_with_its_own_seed_and_never_overwrites(tmp_path):
    Classroom(tmp_path).run("init", "new")
    fresh, packaged = Classroom(tmp_path / "new").course, Classroom(REPOSITORY).course
    assert fresh.assignment_names() == packaged.assignment_names()
    assert fresh.settings.seed != packaged.settings.seed
    edited = tmp_path / "new/checks/ps1_adaboost/probes.py"
    edited.write_text("mine")
    assert "Nothing was changed" in Classroom(tmp_path).run("init", "new", succeeds=False)
    assert edited.read_text() == "mine"


def test_verify_fails_on_a_weak_check(room):
    probes = room.root / "checks/stats/probes.py"
    probes.write_text(probes.read_text().replace("atol=1e-3", "atol=1"))
    printed = room.run("verify", "--mutants", succeeds=False)
    assert "'halved' earns full marks" in printed
    assert "a mutant survives" in printed


def test_a_record_of_format_1_opens_whole():
    record = Record.from_json(FORMAT_1)
    assert (record.verdicts["centre"].status, record.verdicts["centre"].advice()) == (PARTLY, ["It sorts."])
    assert Record.from_json(record.to_json()) == record
    with pytest.raises(BoostlabError, match="newer boostlab"):
        Record.from_json(FORMAT_1.replace('"format": 1', '"format": 2'))
