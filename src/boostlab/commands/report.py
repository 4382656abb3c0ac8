"""The command that reports on a class."""

from boostlab.commands.common import AssignmentId, count, open_course, say, shown
from boostlab.commands.grading import FORMGRADER

MISTAKES_PRINTED = 5


def report(name: AssignmentId) -> None:
    """Write a page on how the class did, and what to teach again.

    Example: boostlab report ps1_adaboost
    """
    from boostlab.report import commonest_mistakes, write_report

    course, (assignment,) = open_course(name)
    written = write_report(course, assignment)
    graded = [standing for standing in written.standings.values() if standing.is_graded]

    say(f"{assignment.name}: {count(len(graded), 'graded submission')}.")
    if mistakes := commonest_mistakes(written.standings):
        say("Commonest mistakes")
        for mistake in mistakes[:MISTAKES_PRINTED]:
            say(f"  {count(len(mistake.students), 'student')}, {mistake.exercise}: {mistake.name}")
            say(f"    {mistake.hint}")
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
