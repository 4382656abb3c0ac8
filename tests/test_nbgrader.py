"""It stays an nbgrader course."""

import json
import shutil

import pytest
from classroom import Classroom
from nbgrader import api
from notebooks import RIGHT_CENTRE, WRONG_CENTRE, add, duplicate, without_metadata

from boostlab.files import files_under


def nbgrader(room, *arguments, **options):
    return room.run(*arguments, program="nbgrader", **options)


def scores(room):
    with api.Gradebook(room.course.nbgrader.db_url) as gradebook:
        return {each.student_id: each.score for each in gradebook.assignment_submissions("stats")}


def test_autograde_gives_the_same_scores_confined_and_its_feedback_leaks_nothing(room, tmp_path):
    master = room.root / "source/stats/stats.ipynb"
    room.run("build")
    room.hand_in("right", room.solved(why="They cancel."))
    room.hand_in("wrong", room.solved(centre=WRONG_CENTRE))
    room.hand_in("copied", duplicate(room.solved(centre=WRONG_CENTRE), "centre", RIGHT_CENTRE))
    room.hand_in("colab", without_metadata(room.solved()) | {"nbformat_minor": 0})
    room.hand_in("curious", "", "note.txt").with_name("link.txt").symlink_to(room.root / "solutions/stats.py")
    room.hand_in("curious", add(room.blank(root="root = 1"), f"print(open({str(master)!r}).read())", "setup"))
    twin = Classroom(shutil.copytree(room.root, tmp_path / "twin", symlinks=True))

    nbgrader(room, "autograde", "stats")
    twin.grade()
    assert scores(room) == scores(twin) == {"right": 8, "wrong": 5, "copied": 8, "colab": 8, "curious": 0}
    assert room.grade().graded == []

    nbgrader(room, "generate_feedback", "stats", "--force")
    assert "Share it out" in room.feedback("wrong")
    assert "PermissionError" in room.feedback("curious")
    for name, content in files_under(room.root / "feedback").items():
        assert not any(
            secret in content for secret in [b"judge_here", b"HIDDEN", b"Rubric", b"cancel exactly"]
        ), name
    assert list(files_under(room.root / "feedback/curious")) == ["stats/stats.html"]


def test_generate_assignment_makes_the_same_release(room):
    room.run("build")
    built = files_under(room.root / "release")
    nbgrader(room, "generate_assignment", "stats", "--force")
    assert files_under(room.root / "release") == built


@pytest.mark.parametrize(
    "fault", ["import no_such_module", "c.Limits.memory_mb = (", "c.Limits.memry_mb = 500"]
)
def test_a_broken_config_stops_grading(room, tmp_path, fault):
    room.run("build")
    room.hand_in("one", add(room.solved(), f"open({str(tmp_path / 'ran')!r}, 'w')", "setup"))
    room.configure(fault)
    assert "nbgrader_config.py" in room.run("grade", "stats", succeeds=False)
    assert "Nothing was graded" in nbgrader(room, "autograde", "stats", succeeds=False)
    assert not (tmp_path / "ran").exists()


def test_under_a_plain_config_the_hidden_cells_judge_on_the_spot(room):
    room.run("build")
    room.hand_in("one", room.solved(spread="def spread(values): return 1.0"))
    room.hand_in("untouched", room.blank())
    (room.root / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'boostlab'")
    nbgrader(room, "autograde", "stats")
    assert scores(room) == {"one": 4, "untouched": 0}
    assert "judge_here" in json.dumps(
        json.loads((room.root / "autograded/one/stats/stats.ipynb").read_text())
    )


def test_a_students_validate_button_reports_a_wrong_answer(room):
    room.run("build")
    work = room.root / "release/stats/stats.ipynb"
    work.write_text(json.dumps(room.solved(centre=WRONG_CENTRE)))
    assert "Share it out" in nbgrader(room, "validate", work)
