"""Commands that grade a class and say where it stands."""

import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

from boostlab.commands.common import AssignmentId, OptionalId, count, open_course, say, shown
from boostlab.errors import BoostlabError
from boostlab.settings import suggestion

if TYPE_CHECKING:
    from boostlab.assignment import Assignment
    from boostlab.course import Course
    from boostlab.grading import Run

Unconfined = Annotated[
    bool,
    typer.Option(
        "--unconfined", help="Run students' code with your own rights, where it cannot be confined."
    ),
]
FORMGRADER = "start `jupyter lab` here, then Nbgrader > Formgrader > Manual Grading"


def grade(
    name: AssignmentId,
    force: Annotated[bool, typer.Option("--force", help="Grade unchanged submissions again too.")] = False,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Submissions at a time. Default: one per core.")
    ] = None,
    student: Annotated[list[str] | None, typer.Option(help="Only this student. May be repeated.")] = None,
    unconfined: Unconfined = False,
) -> None:
    """Grade what is new or changed in submitted/, and write the feedback.

    \b
    Examples:
      boostlab grade ps1_adaboost
      boostlab grade ps1_adaboost --student 4711 --force
    """
    course, (assignment,) = open_course(name)
    known = course.students(assignment.name)
    if not known:
        raise BoostlabError(
            f"Nothing is in {shown(course.folder('submitted', assignment.name, '<student>'))}. "
            f"First: boostlab collect {assignment.name} DOWNLOAD.zip"
        )
    for typed in set(student or []) - set(known):
        raise BoostlabError(f"{typed!r} has not handed in {assignment.name}.{suggestion(typed, known)}")
    chosen = sorted(set(student or known))
    run = grade_with_progress(
        course, assignment, students=chosen, force=force, jobs=jobs, unconfined=unconfined
    )

    failed = sum(bool(run.standings[each].record.problem) for each in run.graded)
    say(
        f"{assignment.name}: {len(run.graded) - failed} graded, {run.unchanged} unchanged"
        + (f", {failed} could not be graded." if failed else ".")
    )
    say(f"Feedback: {shown(course.folder('feedback', assignment.name, '<student>'))}/{assignment.name}.html")
    if run.changed_scores:
        say("Autograded scores that changed:")
        for each, (old, new) in sorted(run.changed_scores.items()):
            say(f"  {each}: {old:g} -> {new:g}")
    if reasons := [
        f"  {each}: {why}" for each, standing in run.standings.items() for why in standing.attention()
    ]:
        say("\n".join(["These need a person:", *reasons]))
    unmarked = sum(len(standing.unmarked) for standing in run.standings.values() if standing.is_graded)
    say(f"Next: {next_after_grading(assignment.name, unmarked)}")


def grade_with_progress(course: "Course", assignment: "Assignment", **options: Any) -> "Run":
    from rich import progress
    from rich.console import Console

    from boostlab import grading

    columns = [
        progress.TextColumn(assignment.name),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("left"),
    ]
    hidden = not sys.stderr.isatty()
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, disable=hidden) as bar:
        task = bar.add_task("", total=None)
        try:
            return grading.grade(
                course,
                assignment,
                on_progress=lambda done, total: bar.update(task, completed=done, total=total),
                **options,
            )
        except KeyboardInterrupt:
            say("Stopped. What was graded is kept; run the command again to finish.")
            raise


def next_after_grading(name: str, unmarked: int) -> str:
    export = f"boostlab report {name}, and boostlab export {name} -o grades.csv"
    return f"mark {count(unmarked, 'written answer')} ({FORMGRADER}). Then {export}" if unmarked else export


def status(name: OptionalId = None) -> None:
    """Show where each assignment stands, and what to do next.

    Example: boostlab status
    """
    from boostlab.gradebook import Gradebook
    from boostlab.grading import out_of_date

    course, assignments = open_course(name)
    for assignment in assignments:
        with Gradebook(course, assignment) as gradebook:
            standings = gradebook.standings()
        students = course.students(assignment.name)
        waiting = out_of_date(course, assignment, students, standings)
        graded = [standing for standing in standings.values() if standing.is_graded]
        unmarked = sum(len(standing.unmarked) for standing in graded)
        flagged = sum(bool(standing.attention()) for standing in standings.values())

        due = gradebook.policy.due_date(gradebook.due)
        say(assignment.name + (f" (due {due:%Y-%m-%d %H:%M} UTC)" if due else ""))
        if students or standings:
            say(
                f"  {len(students)} handed in, {len(graded)} graded, {len(waiting)} to grade, "
                f"{count(unmarked, 'answer')} to mark, {flagged} for a person to look at"
            )
            after = next_after_grading(assignment.name, unmarked)
            say(f"  Next: boostlab grade {assignment.name}" if waiting else f"  Next: {after}")
        elif (archive := course.handout(f"{assignment.name}.zip")).exists():
            say("  Built; nothing handed in")
            say(f"  Next: hand out {shown(archive)}, then boostlab collect {assignment.name} DOWNLOAD.zip")
        else:
            say(f"  Not built. Next: boostlab build {assignment.name}")


def explain(
    name: AssignmentId,
    student: Annotated[str, typer.Argument(metavar="STUDENT")],
    exercise: Annotated[
        str | None, typer.Argument(metavar="[EXERCISE]", help="Without it, all that failed.")
    ] = None,
    unconfined: Unconfined = False,
) -> None:
    """For an appeal: show the hidden cases that one student failed, with both values.

    Example: boostlab explain ps1_adaboost 4711 compute_alpha
    """
    from boostlab.appeal import failed_cases

    course, (assignment,) = open_course(name)
    if student not in (known := course.students(assignment.name)):
        raise BoostlabError(f"{student!r} has not handed in {assignment.name}.{suggestion(student, known)}")
    if exercise and exercise not in assignment.answers:
        raise BoostlabError(
            f"There is no autograded exercise {exercise!r}.{suggestion(exercise, list(assignment.answers))}"
        )
    lines = list(failed_cases(course, assignment, student, exercise, unconfined))
    say(
        "\n".join(lines)
        if lines
        else f"{student} fails no hidden case{f' of {exercise}' if exercise else ''}."
    )
    if lines:
        say(f"These cases are hidden: do not pass them on. To override a score, {FORMGRADER}.")
