"""Running a course: resubmissions, changed checks, two graders, and being killed."""

import errno
import json
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import time

import pytest
from classroom import Classroom
from nbgrader import api
from notebooks import WRONG_CENTRE, delete

from boostlab import files, grading
from boostlab.errors import BoostlabError
from boostlab.simulate import handed_in, simulate


def enrol(room, size):
    for number in range(size):
        room.hand_in(f"s{number:03}", handed_in(room.assignment, simulate(room.assignment, number).answers))


def results(room):
    """All that grading leaves behind."""
    pages = {
        path.relative_to(room.root): path.read_text()
        for folder in ("feedback", "autograded")
        for path in (room.root / folder).rglob("*")
        if path.is_file()
    }
    return room.standings(), pages


def start_grader(room):
    command = [sys.executable, "-m", "boostlab", "grade", "stats"]
    return subprocess.Popen(
        command, cwd=room.root, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


def wait_for_notebooks(room, grader, count):
    while len(list(room.root.glob("autograded/*"))) < count and grader.poll() is None:
        time.sleep(0.001)


def rewrite(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_only_changed_uploads_are_graded_again(room):
    for student in "same", "fixed":
        room.hand_in(student, room.solved(centre=WRONG_CENTRE))
    room.grade()
    room.hand_in("same", room.solved(centre=WRONG_CENTRE))
    room.hand_in("fixed", room.solved())
    run = room.grade()
    assert (run.graded, run.changed_scores) == (["fixed"], {"fixed": (5, 8)})
    assert room.grade().graded == []
    assert room.grade(force=True, students=["same"]).graded == ["same"]


def test_a_broken_resubmission_keeps_the_earlier_marks(room):
    room.hand_in("one", room.solved())
    room.grade()
    room.hand_in("one", "")
    standing = room.grade().standings["one"]
    assert standing.grade == 8
    assert "earlier attempt" in standing.attention()[0]
    assert "earlier upload" in room.feedback("one")


def test_marks_survive_a_fixed_check_and_reach_the_feedback(room):
    room.hand_in("one", room.solved(root="root = 2.65", why="They would cancel."))
    room.grade()
    room.mark("one", "why", 1.5, "Say what cancels.")
    room.mark("one", "test_centre", 1)
    assert room.grade().graded == []
    assert "Say what cancels." in room.feedback("one")

    rewrite(room.root / "checks/stats/probes.py", "atol=1e-3", "atol=1e-2")
    run = room.grade()
    assert run.changed_scores == {"one": (7, 8)}
    assert run.standings["one"].attention() == []
    assert "Say what cancels." in room.feedback("one")
    with api.Gradebook(room.course.nbgrader.db_url) as gradebook:
        submission = gradebook.find_submission("stats", "one")
        assert (submission.score, submission.needs_manual_grade) == (7.5, False)


def test_a_changed_written_answer_keeps_its_mark_and_asks_for_a_look(room):
    room.hand_in("one", room.solved(why="No idea."))
    room.grade()
    room.mark("one", "why", 0.5)
    room.hand_in("one", room.solved(why="They would cancel."))
    standing = room.grade().standings["one"]
    assert standing.grade == 8.5
    assert "changed since it was marked" in standing.attention()[0]


def test_exercises_can_be_dropped_and_added_after_grading(room):
    room.hand_in("one", room.solved(why="They would cancel."))
    room.grade()
    room.mark("one", "why", 2, "Good.")
    master = room.assignment.master
    whole = master.read_text()

    master.write_text(json.dumps(delete(json.loads(whole), "root", "test_root", "why")))
    room.run("build")
    assert room.grade().changed_scores == {"one": (8, 7)}
    with api.Gradebook(room.course.nbgrader.db_url) as gradebook:
        assert gradebook.find_submission("stats", "one").max_score == 7

    master.write_text(whole)
    standing = room.grade().standings["one"]
    assert (standing.grade, standing.marks["why"].comment) == (10, "Good.")


def test_a_new_seed_draws_new_cases(room):
    room.hand_in("one", room.solved(centre=WRONG_CENTRE))
    first = room.run("explain", "stats", "one", "centre")
    room.configure("c.Boostlab.seed = 5")
    assert "called: centre(values=" in first
    assert room.run("explain", "stats", "one", "centre") != first


@pytest.mark.parametrize("fault", ["1 / got[0] > 0", "got[0] or next(iter([]))"])
def test_a_fault_in_a_check_costs_no_student_points(room, fault):
    room.hand_in("one", room.solved(spread="def spread(values): return 0.0"))
    rewrite(room.root / "checks/stats/judges.py", "got[0] > 0", fault)
    standing = room.grade().standings["one"]
    assert standing.so_far is None
    assert "judges.py failed" in standing.attention()[0]
    assert "judges.py failed" in room.run("explain", "stats", "one", succeeds=False)

    rewrite(room.root / "checks/stats/probes.py", "return root", "return rot")
    with pytest.raises(BoostlabError, match="on root_value, the reference"):
        room.grade()


def test_scores_do_not_depend_on_jobs_or_order(room, tmp_path):
    enrol(room, 20)
    twin = Classroom(shutil.copytree(room.root, tmp_path / "twin"))
    room.grade(jobs=1)
    twin.grade(jobs=7, students=twin.course.students("stats")[::-1])
    assert results(room) == results(twin)


def test_waiting_for_a_core_is_not_charged_to_the_student(room):
    work = "import time\nwhile time.process_time() < 0.25: pass\nroot = 2.646"
    room.configure("c.Limits.step_seconds = 0.8")
    for number in range(12):
        room.hand_in(f"s{number}", room.solved(root=work))
    assert {standing.so_far for standing in room.grade(jobs=12).standings.values()} == {8}


def test_killed_twenty_times_it_finishes_with_the_same_gradebook(room, tmp_path):
    enrol(room, 120)
    calm = Classroom(shutil.copytree(room.root, tmp_path / "calm"))
    calm.grade()
    rng = random.Random(0)
    for moment in [0, *sorted(rng.sample(range(1, 100), 19))]:
        with start_grader(room) as grader:
            wait_for_notebooks(room, grader, moment)
            time.sleep(rng.uniform(0, 0.01) if moment else 0.9)
            grader.send_signal(
                rng.choice([signal.SIGKILL] * 3 + [signal.SIGINT]) if moment else signal.SIGKILL
            )
            assert "Traceback" not in grader.communicate()[0]
        assert all(
            s.marks[name].auto is not None
            for s in room.standings().values()
            for name in room.assignment.tests
        )
    room.run("grade", "stats")
    assert results(room) == results(calm)


def test_a_second_grader_waits_for_the_first(room):
    enrol(room, 3)
    with room.course.locked():
        second = start_grader(room)
        assert "Waiting" in second.stdout.readline()
        room.grade()
    with second:
        assert "0 graded, 3 unchanged" in second.communicate()[0]


@pytest.mark.parametrize("full_at", [".ipynb", ".html"])
def test_a_full_disk_loses_nothing(room, monkeypatch, full_at):
    room.hand_in("one", room.solved(centre=WRONG_CENTRE, why="They would cancel."))
    room.grade()
    room.mark("one", "why", 2)
    room.hand_in("one", room.solved(why="They would cancel."))
    replace = files.Path.replace

    def fail(draft, path):
        if path.suffix == full_at:
            raise OSError(errno.ENOSPC, "No space left on device")
        return replace(draft, path)

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(files.Path, "replace", fail)
        room.grade()
    assert room.standings()["one"].grade == (7 if full_at == ".ipynb" else 10)
    assert room.grade().standings["one"].grade == 10
    assert "10 / 10" in room.feedback("one")


def test_a_failed_write_to_the_gradebook_leaves_no_half_graded_student(room):
    room.hand_in("one", room.solved())
    room.standings()
    with sqlite3.connect(room.root / "gradebook.db") as db:
        db.execute(
            "create trigger t before insert on boostlab_record begin select raise(abort, 'no room'); end"
        )
    assert "no room" in room.run("grade", "stats", succeeds=False)
    assert room.standings() == {}


def test_lost_output_is_made_again(room):
    room.hand_in("one", room.solved())
    room.grade()
    before = results(room)
    for folder in "feedback", "autograded":
        shutil.rmtree(room.root / folder)
        room.grade()
        assert results(room) == before
    assert grading.out_of_date(room.course, room.assignment, ["one"], room.standings()) == []


def test_an_upgrade_leaves_grades_valid_and_a_new_seed_does_not(room, monkeypatch, tmp_path):
    def stale():
        return grading.out_of_date(room.course, room.assignment, ["one"], room.standings())

    room.hand_in("one", room.solved())
    room.grade()
    (tmp_path / "packages/upgraded-2.0.dist-info").mkdir(parents=True)
    monkeypatch.setattr("site.getusersitepackages", lambda: str(tmp_path / "packages"))
    assert stale() == []
    assert room.grade().graded == ["one"]
    room.configure("c.Boostlab.seed = 1")
    assert stale() == ["one"]
