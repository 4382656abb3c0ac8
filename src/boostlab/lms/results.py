"""The grade that each student may be given now, or why there is none."""

from dataclasses import dataclass, field

from boostlab.course import Course
from boostlab.gradebook import Gradebook
from boostlab.grading import out_of_date
from boostlab.lms.receipt import Receipt, read_receipt
from boostlab.lms.roster import Person, label, read_roster
from boostlab.standing import Standing


@dataclass
class Result:
    standing: Standing
    person: Person
    receipt: Receipt | None
    is_stale: bool  # the marks and the feedback page describe something other than what is here now
    grade: float | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def student(self) -> str:
        return self.standing.student

    @property
    def label(self) -> str:
        return label(self.student, self.person.name)


def class_results(course: Course, gradebook: Gradebook, partial: bool) -> list[Result]:
    """Everyone who handed in. With `partial`, the points so far count as a grade."""
    assignment = gradebook.assignment
    standings, roster = gradebook.standings(), read_roster(gradebook)
    students = course.students(assignment.name)
    stale = set(out_of_date(course, assignment, students, standings))
    has_deadline = gradebook.policy.due_date(gradebook.due) is not None
    results = []
    for student in sorted({*students, *standings}):
        folder = course.folder("submitted", assignment.name, student)
        standing, receipt = standings.get(student, Standing(student)), read_receipt(folder)
        person = roster.get(student, Person())
        if receipt and not person.name:  # `nbgrader db student add` clears a name that it is not given
            person = Person(receipt.name, person.lms_id)
        result = Result(standing, person, receipt, student in stale)
        if result.is_stale:
            why = "it or the course changed since it was graded" if student in standings else "not graded yet"
            result.notes.append(f"{why}: run boostlab grade {assignment.name}")
            if standing.record.problem:
                result.notes.append(f"at the last try, {standing.record.problem}")
        elif receipt and has_deadline and receipt.zone not in ("", course.deadlines.timezone):
            result.is_stale = True
            result.notes.append(
                f"its time was read as {receipt.zone}, and c.Deadlines.timezone has changed since: "
                "collect the download again, then grade"
            )
        else:
            settle(result, partial)
            if not folder.exists():
                result.notes.append("its upload is no longer in submitted/")
        results.append(result)
    return results


def settle(result: Result, partial: bool) -> None:
    standing = result.standing
    result.notes += standing.attention()
    if standing.is_graded and standing.unmarked:
        result.notes.append(f"not marked yet: {', '.join(standing.unmarked)}")
    result.grade = standing.so_far if partial else standing.grade
    if result.receipt and result.receipt.late and standing.timestamp is None:
        result.notes.append("Canvas marks it LATE and gives no time, so no penalty was taken here")
