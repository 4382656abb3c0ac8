"""The command that shows a whole term on a simulated class."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from boostlab.commands.common import OptionalId, count, say, shown
from boostlab.commands.grading import grade_with_progress
from boostlab.commands.report import say_commonest_mistakes
from boostlab.errors import CannotConfine
from boostlab.settings import CONFIG_FILE

if TYPE_CHECKING:
    from boostlab.assignment import Assignment
    from boostlab.course import Course

MISTAKES_PRINTED = 3


def demo(
    name: OptionalId = None,
    students: Annotated[int, typer.Option(min=1, max=5000, help="The size of the simulated class.")] = 20,
) -> None:
    """Build, collect, grade, report and export, for a simulated class in demo/.

    \b
    Examples:
      boostlab demo
      boostlab demo ps1_adaboost --students 100
    """
    from boostlab.build import build_all
    from boostlab.course import Course
    from boostlab.demo import throwaway_course
    from boostlab.layout import packaged_course

    original = Course(Path.cwd() if Path(CONFIG_FILE).exists() else packaged_course())
    names = [original.assignment(name).name] if name else original.assignment_names()
    course = throwaway_course(original.root, Path.cwd() / "demo")
    assignments = [course.assignment(each) for each in names]
    say(f"Building {count(len(names), 'assignment')} in {shown(course.root)}/, a throwaway course.")
    build_all(course, assignments)
    for assignment in assignments:
        play_term(course, assignment, students)
    say("\nNext: open a feedback page or a report in a browser. To teach the course: boostlab build")


def play_term(course: "Course", assignment: "Assignment", size: int) -> None:
    from boostlab.demo import simulated_class
    from boostlab.feedback import page_path
    from boostlab.lms.collect import collect
    from boostlab.lms.export import export
    from boostlab.report import write_report

    download, sheet, grades = (
        course.root / "canvas" / f"{assignment.name}-{part}"
        for part in ("submissions.zip", "gradebook.csv", "upload.csv")
    )
    students = simulated_class(assignment, size, download, sheet)
    collect(course, assignment, download)
    start, how = time.perf_counter(), "confined"
    try:
        standings = grade_with_progress(course, assignment).standings
    except CannotConfine:  # these students' code is the course's own
        start, how = time.perf_counter(), "unconfined, as this system cannot confine"
        standings = grade_with_progress(course, assignment, unconfined=True).standings
    seconds = time.perf_counter() - start
    report = write_report(course, assignment)
    export(course, assignment, grades, into=sheet, partial=True)

    say(f"\n{assignment.name}: {count(size, 'simulated student')} graded in {seconds:.1f} s, {how}")
    say(f"Autograded points, of {sum(cell.points for cell in assignment.tests.values()):g}")
    for kind in dict.fromkeys(student.kind for student in students.values()):
        scores = sorted(standings[id_].earned for id_, student in students.items() if student.kind == kind)
        say(f"  {kind:<20}" + " ".join(f"{round(score, 1):g}" for score in reversed(scores)))
    say_commonest_mistakes(standings, MISTAKES_PRINTED)
    example = max(
        standings.values(), key=lambda each: sum(bool(v.hints) for v in each.record.verdicts.values())
    )
    say(f"Feedback: {shown(page_path(course, assignment, example.student))}, and one for each other student")
    say(f"Report:   {shown(report.path)}")
    say(f"Grades:   {shown(grades)}")
