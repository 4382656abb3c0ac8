"""Fill a class's grades into one column of the LMS's sheet."""

from dataclasses import dataclass, field

from boostlab.assignment import Assignment
from boostlab.lms import BRIGHTSPACE, MOODLE
from boostlab.lms.layouts import Column, Row
from boostlab.lms.pairing import Pairing, id_key, number_key, pair
from boostlab.lms.results import Result
from boostlab.lms.sheet import Sheet, as_number

EXCUSED = ("ex", "excused", "exempt", "exempted")


@dataclass
class Filled:
    lms: str
    column: str
    pairing: Pairing
    grades: int = 0
    notes: list[str] = field(default_factory=list)  # about the sheet as a whole


def fill(sheet: Sheet, column: Column, assignment: Assignment, results: list[Result], scale: bool) -> Filled:
    """What happens to a value that was already in a cell is added to that student's notes."""
    layout = sheet.layout
    filled = Filled(layout.lms, column.title, pair(results, layout))
    if not filled.pairing.rows:
        raise sheet.fault(why_nobody_matches(sheet, results, filled.pairing))
    factor = scale_factor(sheet, column, assignment, scale, filled.notes)
    if layout.lms == BRIGHTSPACE:
        filled.notes.append("Brightspace's download has none of its sheet's ids, so names were matched.")

    is_mark_assumed = False
    for result in results:
        if (row := filled.pairing.rows.get(result.student)) is None:
            continue
        old = row.line[column.index]
        if is_respelled(result.student, row):
            result.notes.append(f"the sheet has this id as {row.id}; check that {layout.lms} takes it")
        if result.grade is None or old.lower() in EXCUSED:
            if old:
                result.notes.append(f"the sheet's {old!r} is left as it was")
            continue
        new = sheet.written(result.grade * factor)
        filled.grades += 1
        if as_number(old) != as_number(new):
            sheet.table.put(row.line, column.index, new)
            is_mark_assumed |= "," in new and not sheet.decimal_mark
            if old and not old.lower().startswith("needs grading"):
                result.notes.append(f"{new} takes the place of the sheet's {old!r}")
    if is_mark_assumed:
        filled.notes.append("The sheet has semicolons and no decimals to go by, so it got decimal commas.")
    return filled


def scale_factor(
    sheet: Sheet, column: Column, assignment: Assignment, scale: bool, notes: list[str]
) -> float:
    ours, theirs = assignment.points, sheet.maximum(column, assignment.points)
    if theirs is None:
        if scale:
            raise sheet.fault(f"it gives no maximum for {column.title!r}, so there is nothing to --scale to")
        notes.append(f"The sheet gives no maximum. The grades are out of {ours:g}.")
        return 1
    if abs(theirs - ours) < 0.005:
        return 1
    if not scale:
        raise sheet.fault(
            f"{column.title!r} is out of {theirs:g}, and {assignment.name} is out of {ours:g}. "
            f"Add --scale to convert the grades, or change the maximum in {sheet.layout.lms}"
        )
    notes.append(f"The grades were scaled from a maximum of {ours:g} to the sheet's {theirs:g}.")
    return theirs / ours


def is_respelled(student: str, row: Row) -> bool:
    return id_key(student) != id_key(row.id) and number_key(student) == number_key(row.id) != ""


def why_nobody_matches(sheet: Sheet, results: list[Result], pairing: Pairing) -> str:
    layout, first = sheet.layout, results[0]
    if first.receipt and first.receipt.lms != layout.lms:
        return f"it is from {layout.lms}, and the work was collected from {first.receipt.lms}"
    if layout.lms == BRIGHTSPACE and not any(row.name for row in layout.rows):
        return "Brightspace's download can be matched by name only. Export with Last Name and First Name"
    advice = (
        "Moodle numbers participants anew for each assignment, so use this assignment's own worksheet"
        if layout.lms == MOODLE
        else "docs/lms.md says how to link a student to a row"
    )
    return (
        f"no row can be matched to anyone who handed in. For one, {first.label}: "
        f"{pairing.unmatched[first.student]}. {advice}"
    )
