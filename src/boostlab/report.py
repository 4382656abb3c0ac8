"""The class report: what to teach again, and who needs a person. No student code runs here."""

import re
import statistics
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from boostlab.assignment import Assignment, Cell
from boostlab.course import Course
from boostlab.feedback import read_marked_notebook, shown_of
from boostlab.files import write_whole
from boostlab.gradebook import Gradebook
from boostlab.grading import out_of_date
from boostlab.lms.roster import read_roster
from boostlab.pages import TEMPLATES
from boostlab.score_statistics import OUTCOMES, exercise_results, histogram
from boostlab.standing import Standing

MOST_BEHAVIOURS = 30  # shown with an example; in a large class, the rest are hundreds of single answers
LONGEST_EXAMPLE = 5000
DOCSTRING = re.compile(r'^[ \t]+""".*?"""\n', re.M | re.S)


@dataclass
class Misconception:
    exercise: str
    name: str
    hint: str
    students: list[str] = field(default_factory=list)


@dataclass
class Behaviour:
    """Wrong answers that match no known mistake, and gave the same results on the checks that they failed."""

    exercise: str
    failed: list[str]
    students: list[str] = field(default_factory=list)


@dataclass
class Report:
    path: Path
    standings: dict[str, Standing]
    to_grade: list[str]  # uploads that are new or changed since the last grading


def commonest_mistakes(standings: Mapping[str, Standing]) -> list[Misconception]:
    """The known mistakes that students made, those of most students first."""
    found: dict[tuple[str, str], Misconception] = {}
    for student, standing in standings.items():
        for exercise, verdict in standing.record.verdicts.items():
            for name, hint in verdict.hints.items():
                if exercise in standing.marks:  # or it was dropped after grading
                    mistake = found.setdefault((exercise, name), Misconception(exercise, name, hint))
                    mistake.students.append(student)
    return sorted(found.values(), key=lambda each: (-len(each.students), each.exercise, each.name))


def unexplained_behaviours(standings: Mapping[str, Standing]) -> list[Behaviour]:
    found: dict[tuple[str, ...], Behaviour] = {}
    for student, standing in standings.items():
        for exercise, token in standing.record.behaviours.items():
            if exercise in standing.marks:
                failed = [finding.label for finding in standing.record.verdicts[exercise].failed]
                behaviour = found.setdefault((exercise, token, *failed), Behaviour(exercise, failed))
                behaviour.students.append(student)
    return sorted(found.values(), key=lambda each: (-len(each.students), each.exercise))


def write_report(course: Course, assignment: Assignment) -> Report:
    with Gradebook(course, assignment) as gradebook:
        standings = gradebook.standings()
        names = {student: person.name for student, person in read_roster(gradebook).items()}
    to_grade = out_of_date(course, assignment, course.students(assignment.name), standings)
    graded = [standing for standing in standings.values() if standing.is_graded]
    scores = [standing.earned for standing in graded]
    behaviours = unexplained_behaviours(standings)

    def example(group: Misconception | Behaviour) -> tuple[Standing, str]:
        """The group's best answer to the exercise, as it has the least else wrong with it."""
        members = (standings[student] for student in group.students)
        best = max(members, key=lambda standing: standing.record.verdicts[group.exercise].share)
        return best, answer_of(course, assignment, best.student, assignment.answers[group.exercise])

    page = TEMPLATES.get_template("report.html").render(
        assignment=assignment,
        names=names,
        graded=len(graded),
        scores=scores,
        median=statistics.median(scores or [0]),
        mean=statistics.fmean(scores or [0]),
        bands=histogram(scores, assignment.points),
        exercises=exercise_results(graded),
        outcomes=OUTCOMES,
        mistakes=commonest_mistakes(standings),
        behaviours=behaviours[:MOST_BEHAVIOURS],
        rare_behaviours=behaviours[MOST_BEHAVIOURS:],
        example=example,
        to_grade=to_grade,
        to_mark={
            name: students
            for name in assignment.written
            if (students := [standing.student for standing in graded if name in standing.unmarked])
        },
        attention={student: why for student, standing in standings.items() if (why := standing.attention())},
    )
    path = course.root / "reports" / f"{assignment.name}.html"
    write_whole(path, page)
    return Report(path, standings, to_grade)


def answer_of(course: Course, assignment: Assignment, student: str, master: Cell) -> str:
    """The student's last cell that defines an answer, without the docstrings that came with the release."""
    own = [shown_of(cell) for cell in read_marked_notebook(course, assignment, student)["cells"]]
    written = [cell for cell in own if cell["code"] != master.released]
    defining = [cell for cell in written if master.is_defined_in(cell["code"])]
    candidates = defining or [cell for cell in written if cell["exercise"] == master.name]
    code: str = candidates[-1]["code"] if candidates else ""
    for docstring in DOCSTRING.findall(master.released):
        code = code.replace(docstring, "")
    return code if len(code) <= LONGEST_EXAMPLE else f"{code[:LONGEST_EXAMPLE]}\n…"
