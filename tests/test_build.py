"""Releasing: what students get, what they must not get, and the author's mistakes."""

import json
import re
import zipfile

import pytest
from classroom import REPOSITORY, Classroom
from notebooks import WRONG_CENTRE, add, append, cell, delete, edit
from running import run_notebook, shown_by

from boostlab.build import build, stale_files
from boostlab.errors import BoostlabError
from boostlab.files import files_under
from boostlab.handout import write_handout
from boostlab.layout import lay_out


def change_master(room, change):
    master = room.root / "source" / room.name / f"{room.name}.ipynb"
    notebook = json.loads(master.read_text())
    for each in notebook["cells"]:
        each["source"] = "".join(each["source"])
    master.write_text(json.dumps(change(notebook)))


def test_the_zip_is_the_release_and_holds_no_answer(room):
    archive = zipfile.ZipFile(build(room.course, room.assignment))
    release = files_under(room.root / "release")
    assert {name: archive.read(name) for name in archive.namelist()} == release
    everything = b"".join(release.values()).decode()
    for secret in (
        "len(values)",
        "2.64",
        "3.5,",
        "spread_scales",
        "judge_here",
        "Rubric",
        "cancel",
        "import boostlab",
    ):
        assert secret not in everything


def test_any_difference_makes_the_release_stale_and_build_mends_it(room):
    build(room.course, room.assignment)
    assert stale_files(room.course, room.assignment) == []
    (room.root / "release/stats/stray.txt").write_text("x")
    change_master(room, lambda nb: append(nb, "centre", "# a remark"))
    stale = {path.relative_to(room.root).as_posix() for path in stale_files(room.course, room.assignment)}
    assert stale == {"release/stats/stray.txt", "release/stats/stats.ipynb", "solutions/stats.py"}
    assert "stale" in room.run("build", "--check", succeeds=False)
    build(room.course, room.assignment)
    assert stale_files(room.course, room.assignment) == []


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda nb: append(nb, "intro", "Try `return sum(values)/len(values)`."), "the solution of centre"),
        (lambda nb: append(nb, "intro", "It is about 2.646."), "the answer to root"),
        (lambda nb: append(nb, "ending", cell(nb, "why")["source"].split("\n")[-1]), "rubric of why"),
        (lambda nb: add(nb, "### BEGIN SOLUTION\nx = 1\n### END SOLUTION", "setup"), "wrong type"),
        (lambda nb: edit(nb, "root", source="### BEGIN SOLUTION\nroot = 2"), "unpaired"),
        (lambda nb: edit(nb, "root", source="root = 2"), "has no ### BEGIN SOLUTION"),
        (lambda nb: delete(nb, "test_root"), "test cell test_root"),
        (lambda nb: append(nb, "setup", "1 / 0"), "cell setup fails: ZeroDivisionError"),
    ],
)
def test_a_faulty_master_is_refused_and_nothing_is_released(room, change, words):
    change_master(room, change)
    with pytest.raises(BoostlabError, match=words):
        build(room.course, room.assignment)
    assert not (room.root / "release").exists()


def test_the_self_check_gives_hints_without_boostlab(room, tmp_path):
    build(room.course, room.assignment)
    notebook = room.solved(centre=WRONG_CENTRE, root="root = 3.5")
    notebook = add(
        add(notebook, "root = 7 ** 0.5\nselfcheck.check('root')", "test_root"), "del root", "ending"
    )
    shown = shown_by(run_notebook(notebook, room.root / "release/stats", without_boostlab=True))
    assert "This is the total" in shown["test_centre"]
    assert "runs once the self-check passes for `centre`" in shown["trial"]
    assert "It uses `centre`" in shown["test_spread"]
    assert "Halving" in shown["test_root"]
    assert any("`root`: no known mistake" in text for text in shown.values())
    assert "0 of 3" in shown["summary"]


def test_the_handout_shows_the_solutions_and_no_hidden_case(room):
    build(room.course, room.assignment)
    text = re.sub(r"<[^>]+>", "", write_handout(room.course, room.assignment).read_text())
    for wanted in "sum(values) / len(values)", "centre is 3.0", "cancel exactly":
        assert wanted in text
    for hidden in "judge_here", "Rubric", "BEGIN SOLUTION":
        assert hidden not in text


def test_an_exercise_added_by_following_the_guide_is_graded(tmp_path):
    lay_out(REPOSITORY, tmp_path)
    room = Classroom(tmp_path, "ps1_adaboost")
    guide = (REPOSITORY / "docs/exercises.md").read_text()
    answer, test, probes, mistake, variant = re.findall(r"```python\n(.*?)\n```", guide, re.S)

    def add_cells(notebook):
        for name, source, marks in [
            ("margin", answer, {"solution": True}),
            ("test_margin", test, {"grade": True, "locked": True, "points": 4}),
        ]:
            marks = {
                "grade": False,
                "solution": False,
                "locked": False,
                "schema_version": 3,
                "grade_id": name,
            } | marks
            add(notebook, source, notebook["cells"][-1]["id"])["cells"][-1]["metadata"] = {"nbgrader": marks}
        return notebook

    change_master(room, add_cells)
    for file, text in [
        ("probes", probes),
        ("mistakes", f"MISTAKES += [{mistake}]"),
        ("variants", f"VARIANTS += [{variant}]"),
    ]:
        with (tmp_path / f"checks/ps1_adaboost/{file}.py").open("a") as checks:
            checks.write(f"\n{text}\n")
    room.run("build", "ps1_adaboost")
    room.hand_in("right", room.blank(margin=room.assignment.source_of(room.assignment.variants[-1])))
    room.hand_in("wrong", room.blank(margin=room.assignment.source_of(room.assignment.mistakes[-1])))
    assert [standing.so_far for standing in room.grade().standings.values()] == [4, 0]
    assert "never negative" in room.feedback("wrong")


def test_an_export_of_the_master_is_not_handed_out(room):
    (room.root / "source/stats/stats.pdf").write_bytes(b"%PDF, compressed")
    with pytest.raises(BoostlabError, match="stats.pdf is named like an export"):
        build(room.course, room.assignment)
