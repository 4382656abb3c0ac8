"""The class report."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbgrader import api
from notebooks import WRONG_CENTRE, add

from boostlab import report
from boostlab.gradebook import Gradebook
from boostlab.kit.verdict import WRONG, Finding, Verdict
from boostlab.record import Record
from boostlab.score_statistics import BLANK, FULL, PART, UNMARKED, ZERO, exercise_results, histogram
from boostlab.standing import Mark, Standing

pytestmark = pytest.mark.xdist_group("report")


def page_of(room):
    return report.write_report(room.course, room.assignment).path.read_text()


def words(html):
    spaced = re.sub(r"</(div|p|summary|td|strong)>", " ", html)
    return " ".join(re.sub(r"<[^>]*>", "", spaced).split())


def section(page, name):
    return words(re.search(rf'<section id="{name}">(.*?)</section>', page, re.S)[1])


def standing(*scores):
    """A student who attempted one exercise of 3 points for each score."""
    marks = {f"q{number}": Mark(3, score) for number, score in enumerate(scores)}
    return Standing("student", Record(answers=dict.fromkeys(marks, "digest")), marks)


@pytest.fixture(scope="module")
def graded(shared_room):
    room = shared_room
    given_docstring = room.assignment.answers["centre"].released.partition("    # YOUR CODE")[0]
    uploads = {
        "right": room.solved(why="They cancel."),
        "total1": room.solved(centre=f"{given_docstring}    return sum(values)  # mine"),
        "total2": room.solved(centre=WRONG_CENTRE),
        "halved": add(room.solved(root="root = None"), "root = 7 / 2", "root"),
        "one1": room.solved(spread="def spread(values):\n    return 1.0"),
        "one2": room.solved(spread="def spread(values):\n    return 3 / 3"),
        "two": room.solved(spread="def spread(values):\n    return 2.0"),
        "blank": room.blank(),
        "cut": '{"cells": [',
    }
    for student, upload in uploads.items():
        room.hand_in(student, upload)
    room.grade()
    room.hand_in("latecomer", room.solved())
    with api.Gradebook(room.course.nbgrader.db_url, "boostlab") as gradebook:
        gradebook.update_or_create_student("total2", first_name="Zoë", last_name="<b>O'Neil")
    return room


def test_mistakes_are_ranked_with_hint_example_and_who(graded):
    ranked = report.commonest_mistakes(graded.standings())
    assert [(each.exercise, each.name, each.students) for each in ranked] == [
        ("centre", "not divided", ["total1", "total2"]),
        ("root", "halved", ["halved"]),
    ]
    shown = section(page_of(graded), "mistakes")
    assert "Share it out. def centre(values): return sum(values) # mine" in shown
    assert "root = 7 / 2" in shown, "the example is the definition that was graded"
    assert "Zoë &lt;b&gt;O&#39;Neil (total2)" in shown


def test_other_wrong_answers_are_grouped_by_what_they_return(graded):
    groups = report.unexplained_behaviours(graded.standings())
    assert [group.students for group in groups] == [["one1", "one2"], ["two"]]
    shown = section(page_of(graded), "behaviours")
    assert re.search(r"✗ Gives the spread of drawn values.*return 1\.0.*one1, one2.*return 2\.0", shown)


def test_the_page_says_who_needs_a_person(graded):
    shown = words(page_of(graded))
    assert re.search(r"not graded yet[^:]*: run boostlab grade stats[^.]*?latecomer", shown)
    assert "1 to mark in Formgrader: why right" in shown
    assert "cut not graded: stats.ipynb is cut short" in shown
    assert "8 graded" in shown


def test_the_command_prints_the_top_mistakes_the_page_and_the_next_step(graded):
    printed = graded.run("report", "stats")
    assert "Commonest mistakes\n  2 students, centre: not divided\n    This is the total." in printed
    assert "Report: reports/stats.html" in printed
    assert re.search("Next: boostlab grade stats .* boostlab export stats", printed)
    assert not re.search("<script|<link|https?:", (graded.root / "reports/stats.html").read_text())


def test_a_class_of_none_and_of_one(room):
    assert "Next: boostlab collect stats" in room.run("report", "stats")
    assert "No submission has been graded yet" in page_of(room)

    room.hand_in("only", room.solved(centre=WRONG_CENTRE))
    room.grade()
    room.mark("only", "test_centre", 3)
    assert "centre 3 100% – too few students" in section(page_of(room), "exercises")
    (room.root / "autograded/only/stats/stats.ipynb").unlink()
    assert "Share it out. Who only" in section(page_of(room), "mistakes")


def test_a_large_class_is_all_listed_but_few_notebooks_are_read(room, monkeypatch):
    wrong = Verdict(WRONG, 0.0, [Finding("spread_values", "Gives the spread.", False)])
    students = [f"student{number:03}" for number in range(report.MOST_BEHAVIOURS + 20)]
    with Gradebook(room.course, room.assignment) as gradebook:
        for student in students:
            gradebook.save(student, Record(verdicts={"spread": wrong}, behaviours={"spread": student}), None)
    read = []
    monkeypatch.setattr(report, "read_marked_notebook", lambda *which: read.append(which) or {"cells": []})
    assert re.findall(r"student\d+", section(page_of(room), "behaviours")) == students
    assert len(read) == report.MOST_BEHAVIOURS


def test_mistakes_in_a_dropped_exercise_are_left_out():
    record = Record(verdicts={"gone": Verdict(WRONG, 0.0, hints={"slip": "Hint."})}, behaviours={"gone": "x"})
    standings = {"one": Standing("one", record, {"kept": Mark(1, 1)})}
    assert report.commonest_mistakes(standings) == report.unexplained_behaviours(standings) == []


def test_each_student_has_one_outcome_and_no_pass_rate_is_given_before_marking():
    blank = Standing("blank", marks={"q0": Mark(3, 0), "q1": Mark(3, 0)})
    first, second = exercise_results([standing(3, None), standing(1, 3), standing(0, 3), blank])
    assert (first.outcomes, first.pass_rate) == ({FULL: 1, PART: 1, ZERO: 1, BLANK: 1}, 0.25)
    assert (second.outcomes[UNMARKED], second.pass_rate, second.separation) == (1, None, "not all marked")


@pytest.mark.parametrize(
    ("rows", "correlation", "in_words"),
    [
        ([(3, 3), (0, 1)], 1, "well"),
        ([(3, 0), (0, 3)], -1, "backwards"),
        ([(3, 3), (3, 1), (0, 3), (0, 1)], 0, "hardly"),
        ([(3, 3), (3, 1)], None, "all scored the same"),
        ([(0.1, 0.2), (0.7, 0.2)], None, "no differences elsewhere"),
        ([(3, 3)], None, "too few students"),
    ],
)
def test_how_well_an_exercise_separates_students(rows, correlation, in_words):
    blanks = [Standing("blank", marks={"q0": Mark(3, 0), "q1": Mark(3, 0)})] * 10
    result = exercise_results([standing(*row) for row in rows * 5] + blanks)[0]
    assert (result.correlation, result.separation) == (correlation, in_words)


@given(st.lists(st.tuples(*[st.sampled_from([0, 0.1, 1.33, 2.5, 3])] * 3), min_size=10, max_size=30))
def test_the_statistics_agree_with_numpy(rows):
    table = np.array(rows)
    for column, result in enumerate(exercise_results([standing(*row) for row in rows])):
        own, rest = table[:, column], np.delete(table, column, axis=1).sum(axis=1)
        assert result.outcomes.total() == len(rows)
        assert result.pass_rate == pytest.approx(np.mean(own == 3))
        if min(own.std(), rest.std()) < 1e-9:
            assert result.correlation is None
        else:
            assert result.correlation == pytest.approx(np.corrcoef(own, rest)[0, 1], abs=0.0051)


@given(st.lists(st.integers(0, 90)), st.integers(1, 7))
def test_every_score_is_in_its_tenth(tenths_of_points, most):
    expected = np.bincount([min(tenths // most, 9) for tenths in tenths_of_points], minlength=10)
    assert histogram([tenths / 10 for tenths in tenths_of_points], most) == list(expected)
