"""`boostlab export`: the grades as a sheet, and the feedback as a zip. No student code runs here."""

from dataclasses import dataclass
from pathlib import Path

from boostlab.assignment import Assignment
from boostlab.course import Course
from boostlab.errors import BoostlabError
from boostlab.files import write_whole
from boostlab.gradebook import Gradebook
from boostlab.lms.filling import Filled, fill
from boostlab.lms.hand_back import write_feedback_zip
from boostlab.lms.plain_csv import is_plain_csv, plain_csv
from boostlab.lms.results import Result, class_results
from boostlab.lms.sheet import Sheet

SHEET_ENDINGS = (".csv", ".tsv", ".txt", ".xls")  # Blackboard calls its tab-separated text .xls


@dataclass
class Exported:
    results: list[Result]
    filled: Filled | None  # None for a plain CSV
    feedback: Path
    pages: int
    notes: list[str]  # about the class as a whole


def export(
    course: Course,
    assignment: Assignment,
    output: Path,
    *,
    into: Path | None = None,
    partial: bool = False,
    column: str | None = None,
    scale: bool = False,
) -> Exported:
    sheet = Sheet(into) if into else None
    refuse_to_overwrite(output, into)
    with course.locked(), Gradebook(course, assignment) as gradebook:
        results = class_results(course, gradebook, partial)
        if not results:
            raise BoostlabError(
                f"Nobody has handed in. First: boostlab collect {assignment.name} DOWNLOAD.zip"
            )
        if all(result.is_stale for result in results):
            raise BoostlabError(f"No grade is up to date. For one, {results[0].label}: {results[0].notes[0]}")
        filled = None
        if sheet:
            others = [name for name in course.assignment_names() if name != assignment.name]
            filled = fill(sheet, sheet.column(assignment.name, others, column), assignment, results, scale)
        feedback = output.with_name(f"{output.stem}-feedback.zip")
        pages = write_feedback_zip(course, assignment, results, feedback)
        write_whole(output, sheet.content() if sheet else plain_csv({assignment: results}))
        return Exported(results, filled, feedback, pages, deadline_notes(gradebook, results))


def refuse_to_overwrite(output: Path, into: Path | None) -> None:
    if output.is_dir() or output.suffix.lower() not in SHEET_ENDINGS:
        raise BoostlabError(f"-o names the file to write, such as grades.csv, and not {output}.")
    if not output.exists():
        return
    if into and output.samefile(into):
        raise BoostlabError(f"-o would overwrite {into}, the LMS's own sheet. Give it another name.")
    if not into and output.stat().st_size and not is_plain_csv(output):
        raise BoostlabError(
            f"{output} is not an earlier plain export, and was left alone. Give -o another name. "
            f"To fill it in, add --into {output}."
        )


def deadline_notes(gradebook: Gradebook, results: list[Result]) -> list[str]:
    """Where the late policy does less than the config seems to say."""
    notes = []
    untimed = sum(result.standing.is_graded and result.standing.timestamp is None for result in results)
    if untimed and gradebook.policy.due_date(gradebook.due):
        notes.append(
            f"There is a due date, but {untimed} of {len(results)} submissions have no time, "
            "and so no penalty. See docs/deadlines.md."
        )
    if unknown := gradebook.policy.extensions.keys() - {result.student for result in results}:
        notes.append(
            f"c.Deadlines.extensions names ids that have not handed in: {', '.join(sorted(unknown))}."
        )
    return notes
