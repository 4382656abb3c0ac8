"""Which row of a grade sheet is whose. Where two could be meant, neither is."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from boostlab.lms import BRIGHTSPACE
from boostlab.lms.layouts import Layout, Row
from boostlab.lms.results import Result


@dataclass
class Pairing:
    rows: dict[str, Row] = field(default_factory=dict)  # by student
    unmatched: dict[str, str] = field(default_factory=dict)  # a student, and why
    spare_rows: list[Row] = field(default_factory=list)


def pair(results: list[Result], layout: Layout) -> Pairing:
    finder = RowFinder(layout)
    candidates = {result.student: finder.rows_for(result) for result in results}
    claims = Counter(rows[0] for rows in candidates.values() if len(rows) == 1)
    pairing = Pairing()
    for student, rows in candidates.items():
        if not rows:
            pairing.unmatched[student] = "not in the sheet"
        elif len(rows) > 1:
            lines = " or ".join(f"line {row.line.number} ({row.id})" for row in rows[:5])
            pairing.unmatched[student] = f"could be {lines}"
        elif claims[rows[0]] > 1:
            pairing.unmatched[student] = f"line {rows[0].line.number} ({rows[0].id}) fits another student too"
        else:
            pairing.rows[student] = rows[0]
    taken = set(pairing.rows.values())
    pairing.spare_rows = [row for row in layout.rows if row not in taken]
    return pairing


class RowFinder:
    def __init__(self, layout: Layout) -> None:
        self.lms = layout.lms
        self.by_id = index(layout.rows, lambda row: id_keys([row.id]))
        self.by_any_id = index(layout.rows, lambda row: id_keys([row.id, *row.other_ids]))
        self.by_name = index(layout.rows, lambda row: {name_key(row.name)})

    def rows_for(self, result: Result) -> list[Row]:
        receipt = result.receipt
        if result.person.lms_id or receipt is None:
            return with_id(self.by_any_id, result.person.lms_id or result.student)
        if receipt.lms != self.lms:
            return []
        if self.lms != BRIGHTSPACE:
            return with_id(self.by_id, result.student)
        # Brightspace's download has an internal number, which may by chance be someone else's id.
        namesakes = self.by_name.get(name_key(receipt.name), [])
        return [row for row in with_id(self.by_any_id, result.student) if row in namesakes] or namesakes


def index(rows: list[Row], keys: Callable[[Row], set[str]]) -> dict[str, list[Row]]:
    found = defaultdict(list)
    for row in rows:
        for key in keys(row) - {""}:
            found[key].append(row)
    return found


def with_id(rows: dict[str, list[Row]], id_: str) -> list[Row]:
    return rows.get(id_key(id_)) or rows.get(number_key(id_), [])


def id_keys(ids: Iterable[str]) -> set[str]:
    return {key(id_) for id_ in ids for key in (id_key, number_key)}


def number_key(id_: str) -> str:
    """The same for 007, 7 and 7.0, into which spreadsheets turn one id. "" if it is not a number."""
    found = re.fullmatch(r"0*([0-9]+)(?:[.,]0+)?", id_key(id_))
    return f"#{found[1]}" if found else ""


def id_key(id_: str) -> str:
    """Without the marks by which Brightspace and spreadsheets keep an id as text."""
    return unicodedata.normalize("NFC", id_).strip("#'=\" ").casefold()


def name_key(name: str) -> str:
    """The same for "Doe, Jane" and "Jane Doe"."""
    words = re.sub(r"['’.\"]", "", unicodedata.normalize("NFKC", name).casefold()).replace(",", " ").split()
    return " ".join(sorted(words))
