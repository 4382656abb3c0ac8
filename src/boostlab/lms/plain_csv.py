"""Grades as a CSV file of boostlab's own, for a spreadsheet."""

import csv
import io
from pathlib import Path

from boostlab.assignment import Assignment
from boostlab.lms.results import Result
from boostlab.lms.sheet import as_text

FIRST_COLUMNS = ["student", "name", "assignment", "grade", "maximum", "penalty"]
ENCODING = "utf-8-sig"  # without the mark, Excel garbles accents


def plain_csv(classes: dict[Assignment, list[Result]]) -> bytes:
    cells = [cell for assignment in classes for cell in assignment.cells]
    known = {name for assignment in classes for name in [*assignment.tests, *assignment.written]}
    exercises = list(dict.fromkeys(cell.name for cell in cells if cell.name in known))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*FIRST_COLUMNS, *exercises, "note"])
    for assignment, results in classes.items():
        for result in results:
            marks = {} if result.is_stale else result.standing.marks
            writer.writerow(
                [
                    *map(inert, [result.student, result.person.name, assignment.name]),
                    *map(as_text, [result.grade, assignment.points]),
                    as_text(result.standing.penalty if marks else None),
                    *(as_text(marks[name].score if name in marks else None) for name in exercises),
                    inert("; ".join(result.notes)),
                ]
            )
    return text.getvalue().encode(ENCODING, errors="replace")


def inert(text: str) -> str:
    """A spreadsheet would run these as formulas, quoted or not."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def is_plain_csv(path: Path) -> bool:
    with path.open("rb") as file:
        return ",".join(FIRST_COLUMNS).encode() in file.read(100)
