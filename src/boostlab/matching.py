"""Decide which of a student's cells stands for which cell of the master: by id, then by content."""

import ast
import re

from rapidfuzz import fuzz, process

from boostlab.assignment import WRITTEN_STUB, Assignment, Cell, Kind
from boostlab.submitted import SubmittedCell

ALIKE = 75  # per cent; an edited given cell is at least this like the original
DOCSTRING = re.compile(r'^ +""".*?"""', re.M | re.S)
SELF_CHECK = re.compile(r"""selfcheck\.check\(["'](\w+)""")


def match_cells(cells: list[SubmittedCell], assignment: Assignment) -> dict[SubmittedCell, Cell]:
    """Each recognised cell, in the student's order, with its master cell. Copies share one."""
    by_label = {label: cell for cell in assignment.cells for label in (cell.raw["id"], cell.name)}
    by_content = {essence(c.released): c for c in assignment.cells if c.kind is not Kind.WRITTEN}
    by_content.pop("", None)
    found = {cell: next((by_label[x] for x in cell.labels if x in by_label), None) for cell in cells}
    # Code cells first. An answer whose cell was turned into text counts only where none of them holds it.
    for is_code in True, False:
        claimed = {master for cell, master in found.items() if cell.is_code or not is_code}
        unclaimed = [answer for answer in assignment.answers.values() if answer not in claimed]
        for cell in cells:
            if not found[cell] and cell.is_code == is_code:
                defined = next((answer for answer in unclaimed if answer.is_defined_in(cell.source)), None)
                is_answer = defined and (is_code or is_python(cell.source))
                found[cell] = by_content.get(essence(cell.source)) or (defined if is_answer else None)

    missing = (
        set(assignment.cells)
        - set(found.values())
        - {*assignment.answers.values(), *assignment.written.values()}
    )
    for cell in cells:
        if not found[cell]:
            choices = {
                c: c.released
                for c in assignment.cells
                if c in missing and (c.kind is not Kind.PROSE) == cell.is_code
            }
            if best := process.extractOne(cell.source, choices, scorer=fuzz.ratio, score_cutoff=ALIKE):
                found[cell] = best[2]
                missing.remove(best[2])
    return {cell: master for cell, master in found.items() if master}


def belongs_to(assignment: Assignment, cells: list[SubmittedCell], chosen: dict[Cell, SubmittedCell]) -> bool:
    """Assignments share many cells and some names, so count the exercises that speak for and against."""
    checked = {name for cell in cells for name in SELF_CHECK.findall(cell.source)}
    ours = {name for name, answer in assignment.answers.items() if answer in chosen or name in checked}
    return bool(ours) and len(ours) >= len(checked - ours)


def choose_copies(matches: dict[SubmittedCell, Cell]) -> dict[Cell, SubmittedCell]:
    """Of the copies of an answer, the last attempted one counts. Of a given cell, the first unedited one."""
    chosen: dict[Cell, SubmittedCell] = {}
    for cell, master in matches.items():
        rival = chosen.get(master)
        if master.kind in (Kind.ANSWER, Kind.WRITTEN):
            if not rival or merit(cell, master) >= merit(rival, master):
                chosen[master] = cell
        elif not rival or (is_edited(rival, master) and not is_edited(cell, master)):
            chosen[master] = cell
    return chosen


def merit(cell: SubmittedCell, master: Cell) -> tuple[bool, ...]:
    if master.kind is Kind.WRITTEN:
        return (is_edited(cell, master),)
    attempted = is_edited(cell, master)
    return attempted and master.is_defined_in(cell.source), attempted, cell.is_code


def is_edited(cell: SubmittedCell, master: Cell) -> bool:
    if master.kind is Kind.WRITTEN:
        return bool(cell.source.replace(WRITTEN_STUB, "").strip())
    if master.kind is Kind.PROSE:
        return cell.source.split() != master.released.split()
    if master.kind is Kind.ANSWER:  # its docstring may have been reworded since the release
        return essence(DOCSTRING.sub("", cell.source)) not in (
            "",
            essence(DOCSTRING.sub("", master.released)),
        )
    return essence(cell.source) not in ("", essence(master.released))


def is_python(source: str) -> bool:
    try:
        ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def essence(source: str) -> str:
    """Text without its white space and its lines of comment."""
    return "".join("".join(line.split()) for line in source.split("\n") if not line.lstrip().startswith("#"))
