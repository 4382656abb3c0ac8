"""`boostlab demo`, on the tiny course."""

import csv
import re

import pytest

from boostlab.commands.demo import demo
from boostlab.errors import CannotConfine
from boostlab.files import files_under
from boostlab.sandbox.client import Sandbox


def scores_of(kind, printed):
    return [float(score) for score in re.search(rf"^  {kind}  +(.*)", printed, re.M)[1].split()]


def test_it_grades_each_kind_of_student_and_says_where_the_results_are(room):
    printed = room.run("demo", "--students", 30)
    assert set(scores_of("right", printed) + scores_of("differently right", printed)) == {8}
    assert set(scores_of("blank", printed)) == {0}
    assert min(scores_of("mistaken", printed)) < 8
    assert "Commonest mistakes" in printed
    feedback, report, grades = (room.root / path for path in re.findall(r"demo/\S+\.(?:html|csv)", printed))
    assert feedback.exists() and report.exists()
    _, _, *rows = csv.reader(grades.read_text().splitlines())
    assert len(rows) == 30 and float(rows[0][-1]) == 8


def test_it_can_run_again_and_never_touches_the_real_course(room, tmp_path):
    room.configure(f"c.CourseDirectory.db_url = 'sqlite:///{tmp_path}/real.db'")
    before = files_under(tmp_path)
    room.run("demo", "--students", 3)
    room.run("demo", "--students", 2)
    assert len(list(room.root.glob("demo/feedback/*"))) == 2
    assert {name: file for name, file in files_under(tmp_path).items() if "/demo/" not in name} == before


def test_a_folder_that_it_did_not_make_is_left_alone(room):
    (room.root / "demo").mkdir()
    (room.root / "demo/slides.txt").write_text("mine")
    assert "did not make" in room.run("demo", succeeds=False)
    assert files_under(room.root / "demo") == {"slides.txt": b"mine"}


def test_it_still_runs_where_the_system_cannot_confine(room, monkeypatch, capsys):
    def refusing(assignment, limits, confined):
        if confined:
            raise CannotConfine("no Landlock")
        return Sandbox(assignment, limits, confined)

    monkeypatch.setattr("boostlab.marking.Sandbox", refusing)
    monkeypatch.chdir(room.root)
    demo(students=1)
    printed = capsys.readouterr().out
    assert "unconfined" in printed and scores_of("right", printed) == pytest.approx([8])
