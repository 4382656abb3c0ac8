"""The command that reports on a class."""

from typing import TYPE_CHECKING

from boostlab.commands.common import AssignmentId, count, open_course, say, shown
from boostlab.commands.grading import FORMGRADER

if TYPE_CHECKING:
    from boostlab.standing import Standing

MISTAKES_PRINTED = 5


def report(name: AssignmentId) -> None:
    """Write a page on how the class did, and what to teach again.

    Example: boostlab report ps1_adaboost
    """
    from boostlab.report import write_report

    course, (assignment,) = open_course(name)
    written = write_report(course, assignment)
    graded = [standing for standing in written.standings.values() if standing.is_graded]

    say(f"{assignment.name}: {count(len(graded), 'graded submission')}.")
    say_commonest_mistakes(written.standings, MISTAKES_PRINTED)
    say(f"Report: {shown(written.path)}")

    export = f"boostlab export {assignment.name} -o grades.csv"
    if written.to_grade:
        say(f"Next: boostlab grade {assignment.name} ({len(written.to_grade)} to grade). Then {export}")
    elif not written.standings:
        say(f"Next: boostlab collect {assignment.name} DOWNLOAD.zip")
    elif unmarked := sum(len(standing.unmarked) for standing in graded):
        say(f"Next: mark {count(unmarked, 'written answer')} ({FORMGRADER}). Then {export}")
    else:
        say(f"Next: {export}")


def say_commonest_mistakes(standings: dict[str, "Standing"], most: int) -> None:
    from boostlab.report import commonest_mistakes

    if mistakes := commonest_mistakes(standings):
        say("Commonest mistakes")
        for mistake in mistakes[:most]:
            say(f"  {count(len(mistake.students), 'student')}, {mistake.exercise}: {mistake.name}")
            say(f"    {mistake.hint}")
