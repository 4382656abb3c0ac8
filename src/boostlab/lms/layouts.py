"""Where each LMS's grade sheet keeps its students, its grades and its maximum."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from boostlab.lms import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE
from boostlab.lms.table import Line

NUMBER = re.compile(r"-?[0-9]+(?:[.,][0-9]+)?")
CANVAS_COLUMN = re.compile(r".+\(\d+\)", re.S)
BLACKBOARD_COLUMN = re.compile(r".*\[[^\[:]+:\s*(?P<maximum>\d[\d.,]*)\s*(?P<kind>[^\[]*)\]\s*\|\d+", re.S)
BRIGHTSPACE_COLUMN = re.compile(r".*<Numeric MaxPoints:(?P<maximum>[\d.,]+).*>", re.I | re.S)
PARTICIPANT = re.compile(r"\D+(\d+)")  # "Participant 123", in any language


@dataclass(frozen=True, eq=False)
class Row:
    line: Line
    name: str
    id: str  # the one that the LMS's download uses
    other_ids: tuple[str, ...] = ()


@dataclass(frozen=True)
class Column:
    index: int
    title: str
    maximum: str  # as written; "" if the sheet does not say
    takes_points: bool = True


@dataclass
class Layout:
    lms: str
    header: Line
    rows: list[Row]
    columns: list[Column]  # those that could take this assignment's grades


def positions(header: Line) -> dict[str, int]:
    """Columns by title, whatever its case and spacing."""
    return {re.sub(r"[\W_]", "", title).lower(): index for index, title in enumerate(header.cells)}


def full_name(line: Line, at: dict[str, int]) -> str:
    return f"{line[at.get('firstname')]} {line[at.get('lastname')]}".strip()


def canvas(header: Line, lines: list[Line]) -> Layout | None:
    at = positions(header)
    if "id" not in at or not at.keys() & {"student", "lastname"}:
        return None
    others = [at.get(title) for title in ("sisuserid", "sisloginid")]
    rows = [
        Row(line, line[at.get("student")] or full_name(line, at), id_, tuple(line[each] for each in others))
        for line in lines
        if (id_ := line[at["id"]])
    ]
    possible = [line for line in lines if "pointspossible" in positions(line) and not line[at["id"]]]
    # In another language, it is known by having numbers and no id.
    possible += [line for line in lines[:3] if not line[at["id"]] and any(map(NUMBER.fullmatch, line.cells))]
    columns = [
        Column(index, title, possible[0][index] if possible else "")
        for index, title in enumerate(header.cells)
        if CANVAS_COLUMN.fullmatch(title)
    ]
    return Layout(CANVAS, header, rows, columns)


def blackboard(header: Line, lines: list[Line]) -> Layout | None:
    columns = [
        Column(index, title, found["maximum"], is_in_points(found["kind"], found["maximum"]))
        for index, title in enumerate(header.cells)
        if (found := BLACKBOARD_COLUMN.fullmatch(title))
    ]
    at = positions(header)
    if not columns or ("username" not in at and columns[0].index < 3):
        return None
    # In another language, the first columns are still these.
    at = at if "username" in at else {"lastname": 0, "firstname": 1, "username": 2, "studentid": 3}
    rows = [
        Row(line, full_name(line, at), id_, (line[at.get("studentid")],))
        for line in lines
        if (id_ := line[at["username"]])
    ]
    return Layout(BLACKBOARD, header, rows, columns)


def is_in_points(kind: str, maximum: str) -> bool:
    if kind.lower() == "percentage":
        return re.fullmatch(r"100([.,]0*)?", maximum) is not None
    return kind.lower() not in ("letter", "text", "complete/incomplete")


def brightspace(header: Line, lines: list[Line]) -> Layout | None:
    at = positions(header)
    has_marks = "endoflineindicator" in at or any(map(BRIGHTSPACE_COLUMN.fullmatch, header.cells))
    if not has_marks or not at.keys() & {"username", "orgdefinedid"}:
        return None
    rows = []
    for line in lines:
        if ids := [id_ for title in ("username", "orgdefinedid") if (id_ := line[at.get(title)].lstrip("#"))]:
            rows.append(Row(line, full_name(line, at), ids[0], tuple(ids[1:])))
    columns = [
        Column(index, title, found["maximum"] if found else "")
        for index, title in enumerate(header.cells)
        if (found := BRIGHTSPACE_COLUMN.fullmatch(title)) or title.lower().endswith("points grade")
    ]
    return Layout(BRIGHTSPACE, header, rows, columns)


def moodle(header: Line, lines: list[Line]) -> Layout | None:
    at = positions(header)
    # In every language, two titles are like "Last modified (grade)".
    if "identifier" not in at and sum(title.endswith((")", "）")) for title in header.cells) < 2:
        return None
    others = [at.get(title) for title in ("idnumber", "emailaddress", "username")]
    name = at.get("fullname", None if "identifier" in at else 1)
    rows = [
        Row(line, line[name], found[1], tuple(line[each] for each in others))
        for line in lines
        if (found := PARTICIPANT.fullmatch(line[at.get("identifier", 0)]))
    ]
    if not rows:
        return None
    maximum = at.get("maximumgrade") if "grade" in at else last_constant_number(header, rows)
    grade = at.get("grade", maximum - 1 if maximum else None)
    if grade is None:
        return Layout(MOODLE, header, rows, [])
    most = next(filter(None, (row.line[maximum] for row in rows)), "")
    return Layout(MOODLE, header, rows, [Column(grade, header[grade], most, "scale" not in at)])


def last_constant_number(header: Line, rows: list[Row]) -> int | None:
    """Moodle's maximum in any language: one number all the way down, to the right of the grades."""
    for index in reversed(range(2, len(header.raw))):
        values, before = ({row.line[column] for row in rows} for column in (index, index - 1))
        if len(values) == 1 and all(map(NUMBER.fullmatch, values | (before - {""}))):
            return index
    return None


LAYOUTS: list[Callable[[Line, list[Line]], Layout | None]] = [blackboard, brightspace, canvas, moodle]
