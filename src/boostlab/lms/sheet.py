"""The grade sheet that an LMS exported: read it, choose its column, and write numbers as it does."""

import re
from functools import cached_property
from pathlib import Path

from bs4 import UnicodeDammit

from boostlab.errors import BoostlabError
from boostlab.lms.layouts import LAYOUTS, NUMBER, Column, Layout
from boostlab.lms.table import SEPARATORS, Table

MOST_BYTES = 50 << 20
LINES_ABOVE_HEADER = 20
WORKBOOK_STARTS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


class Sheet:
    def __init__(self, path: Path) -> None:
        self.path = path
        if not path.is_file():
            raise BoostlabError(f"There is no file {path}.")
        if path.stat().st_size > MOST_BYTES:
            raise self.fault(f"it is larger than {MOST_BYTES >> 20} MB, so it is not a grade sheet")
        content = path.read_bytes()
        if not content:
            raise self.fault("it is empty. Export the sheet again")
        if content.startswith(WORKBOOK_STARTS):
            raise self.fault("it is a workbook or a zip. Use the CSV file that the LMS exports")
        guess = UnicodeDammit(content, user_encodings=["utf-8", "cp1252", "latin-1"])
        self.encoding = guess.original_encoding or "utf-8"
        try:
            text = content.decode(self.encoding)
        except UnicodeDecodeError as error:
            raise self.fault("it is cut short, or is not text. Export the sheet again") from error
        self.table, self.layout = self._recognise(text)
        if not self.layout.rows:
            raise self.fault("it lists no students")
        for row in self.layout.rows:
            if len(row.line.raw) > len(self.layout.header.raw):
                raise self.fault(
                    f"line {row.line.number} has more cells than the header, so its columns may have "
                    "shifted. Export the sheet again"
                )

    def fault(self, problem: str) -> BoostlabError:
        return BoostlabError(f"{self.path}: {problem}.")

    def _recognise(self, text: str) -> tuple[Table, Layout]:
        for separator in SEPARATORS:
            table = Table(text, separator)
            lines = [line for line in table.lines if any(map(str.strip, line.raw))]
            for number, header in enumerate(lines[: LINES_ABOVE_HEADER + 1]):
                for read in LAYOUTS:
                    if layout := read(header, lines[number + 1 :]):
                        return table, layout
        raise self.fault(
            "it is not a Canvas or Brightspace grade export, a Moodle grading worksheet or a Blackboard "
            "Grade Center download. docs/lms.md says where to get each"
        )

    def column(self, assignment: str, others: list[str], asked: str | None) -> Column:
        """The column that was asked for, or else the only one that can be this assignment's."""
        columns = self.layout.columns
        if not columns:
            raise self.fault(f"it has no column for points. Make one in {self.layout.lms}, and export again")
        if asked:
            fitting = [column for column in columns if column.title.casefold() == asked.strip().casefold()]
            fitting = fitting or [column for column in columns if mentions(column.title, asked)]
        else:
            fitting = [column for column in columns if mentions(column.title, assignment)]
            fitting = fitting or [column for column in columns if mentions(column.title, short(assignment))]
            if len(columns) == 1 and not any(mentions(columns[0].title, short(other)) for other in others):
                fitting = columns
        if len(fitting) != 1:
            titles = "; ".join(repr(column.title) for column in fitting or columns)
            raise self.fault(
                f"{'more than one' if fitting else 'no'} column is named like {asked or assignment!r}. "
                f"Choose with --column, by any part of the title: {titles}"
            )
        if not fitting[0].takes_points:
            raise self.fault(f"{fitting[0].title!r} does not take points. Change that in {self.layout.lms}")
        return fitting[0]

    def maximum(self, column: Column, expected: float) -> float | None:
        if not column.maximum:
            return None
        maximum = as_number(column.maximum)
        if not maximum or (maximum != expected and THOUSANDS_OR_DECIMALS.fullmatch(column.maximum)):
            raise self.fault(
                f"the maximum of {column.title!r} is {column.maximum!r}. "
                f"Make it a plain number above 0, such as {expected:g}"
            )
        return maximum

    @cached_property
    def decimal_mark(self) -> str | None:
        """As the sheet's own grades and maxima have it. None if none of them has decimals."""
        columns = self.layout.columns
        numbers = [column.maximum for column in columns]
        numbers += [row.line[column.index] for column in columns for row in self.layout.rows]
        marks = (mark for text in numbers if NUMBER.fullmatch(text) for mark in ",." if mark in text)
        return next(marks, None)

    def written(self, points: float) -> str:
        mark = self.decimal_mark or ("," if self.table.separator == ";" else ".")
        return as_text(points).replace(".", mark)

    def content(self) -> bytes:
        return self.table.text().encode(self.encoding)


def mentions(title: str, name: str) -> bool:
    """Whether "PS 1: AdaBoost (77)" names ps1_adaboost. "PS 10" does not name ps1."""
    words = map(re.escape, re.findall(r"\d+|[^\W\d_]+", name.casefold()))
    return re.search(r"(?<!\d)" + r"[\W_]*".join(words) + r"(?!\d)", title.casefold()) is not None


def short(assignment: str) -> str:
    """ps1, for ps1_adaboost."""
    return assignment.partition("_")[0]


def as_number(text: str) -> float | None:
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text) else None


def as_text(points: float | None) -> str:
    return "" if points is None else f"{points:.2f}".rstrip("0").rstrip(".")
