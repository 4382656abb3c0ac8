"""Find each written answer, wherever the student typed it."""

import re

from rapidfuzz import fuzz, process

from boostlab.assignment import WRITTEN_STUB, Assignment, Cell, Kind
from boostlab.matching import ALIKE, essence, is_python
from boostlab.submitted import SubmittedCell

ELSEWHERE = "(Nothing is in this answer's place. It may be in one of the added cells.)"
WORDS_OF_AN_ANSWER = 30  # a shorter note, far from the question, is something else
QUOTED = re.compile(r"""(?:print\()?\s*[fr]?(["']).*\1\s*\)?""", re.S)
CODE_LINE = re.compile(r"^[ \t]*(?:[%!]|(?:def|class|import|from|return)\b)", re.M)


def written_answers(
    cells: list[SubmittedCell],
    matches: dict[SubmittedCell, Cell],
    chosen: dict[Cell, SubmittedCell],
    assignment: Assignment,
) -> tuple[dict[str, str], set[SubmittedCell]]:
    """The text of each attempted written answer, and the added cells that went into one.

    An answer is what stands in its cell, in new cells of prose beside it, or typed under the question.
    """
    position = {master: index for index, master in enumerate(assignment.cells)}
    places = [position[matches[cell]] if cell in matches else None for cell in cells]
    before, after = nearest(places, -1), nearest(places[::-1], len(position))[::-1]
    loose = {
        cell: (start, end)
        for cell, start, end in zip(cells, before, after, strict=True)
        if cell not in matches and cell.source.strip() and is_prose(cell)
    }
    texts, used_up = {}, set()
    for name, master in assignment.written.items():
        slot, question = position[master], assignment.cells[position[master] - 1]
        beside = {
            cell
            for cell, (start, end) in loose.items()
            if cell not in used_up
            and (start in (slot - 1, slot) or (start < slot < end and master not in chosen))
        }
        parts = [cell.source for cell in cells if cell in beside or cell is chosen.get(master)]
        text = "\n\n".join(parts).replace(WRITTEN_STUB, "").strip()
        if not text and question.kind is Kind.PROSE and question in chosen:
            text = typed_into(question, chosen[question])
        fewest_words = WORDS_OF_AN_ANSWER if master in chosen or beside else 1
        if not text and any(len(cell.source.split()) >= fewest_words for cell in loose):
            text = ELSEWHERE
        if text:
            texts[name] = text
        # A code cell also stays where it is, in case a part of it does run.
        used_up |= {cell for cell in beside if not (cell.is_code and essence(cell.source))}
    return texts, used_up


def is_prose(cell: SubmittedCell) -> bool:
    """Jupyter's new cells are code cells, so prose lands there too: bare, quoted or as comments."""
    if not cell.is_code or not essence(cell.source):
        return True
    if len(cell.source.split()) < 3 or CODE_LINE.search(cell.source):
        return False
    return bool(QUOTED.fullmatch(cell.source.strip())) or not is_python(cell.source)


def typed_into(question: Cell, cell: SubmittedCell) -> str:
    """The lines that are not the question's, which may have been reworded since the release."""
    asked = question.source.split("\n")
    lines = cell.source.split("\n")
    return "\n".join(
        line for line in lines if not process.extractOne(line, asked, scorer=fuzz.ratio, score_cutoff=ALIKE)
    ).strip()


def nearest(places: list[int | None], otherwise: int) -> list[int]:
    """For each cell, the place in the master of the last recognised cell up to it."""
    found = []
    for place in places:
        otherwise = otherwise if place is None else place
        found.append(otherwise)
    return found
