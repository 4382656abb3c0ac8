"""Rebuild a submission: the student's answers and added cells, among the master's own cells."""

from dataclasses import dataclass, field

from boostlab.assignment import WRITTEN_STUB, Assignment, Cell, Kind
from boostlab.errors import Ungradable
from boostlab.matching import belongs_to, choose_copies, essence, is_edited, is_python, match_cells
from boostlab.sandbox.steps import Role
from boostlab.settings import Limits
from boostlab.submitted import SubmittedCell, looks_like_notebook, read_cells
from boostlab.upload import Upload

GIVEN_ROLES = {Kind.GIVEN: Role.GIVEN, Kind.ILLUSTRATION: Role.ON_DEMAND}
LOST_ANSWER = "(This answer's cell is missing. It may be in one of the added cells.)"


@dataclass(frozen=True)
class Placed:
    key: str
    source: str
    role: Role | None  # None: it is not run
    master: Cell | None = None  # None: the student added it
    shown: tuple[tuple[str, str], ...] = ()  # outputs, as saved in the student's notebook


@dataclass
class Work:
    cells: list[Placed] = field(default_factory=list)
    answers: dict[str, str] = field(default_factory=dict)  # the attempted ones, written answers too
    folder: str = ""  # within the upload
    notes: list[str] = field(default_factory=list)  # for the instructor

    @property
    def own_text(self) -> list[str]:
        """What tells two notebooks apart."""
        added = [essence(cell.source) for cell in self.cells if cell.role is Role.ADDED]
        return ["".join(answer.split()) for _, answer in sorted(self.answers.items())] + list(
            filter(None, added)
        )


def find_work(upload: Upload, assignment: Assignment, limits: Limits) -> Work:
    """The one notebook in an upload that holds the work, whatever its name."""
    found: dict[str, Work] = {}
    unreadable, foreign = list(upload.unreadable), []
    for name, content in upload.files.items():
        if looks_like_notebook(name, content):
            try:
                work = rebuild(read_cells(name, content, limits), assignment)
            except Ungradable as error:
                unreadable.append(str(error))
                continue
            if work is None:
                foreign.append(f"{name} is not a notebook of {assignment.name}")
            else:
                work.folder = name.rpartition("/")[0]
                found[name] = work

    worked = {tuple(work.own_text): name for name, work in found.items() if work.answers}
    if len(worked) > 1:
        raise Ungradable(
            f"it has notebooks with different answers: {', '.join(worked.values())}. Remove all but one"
        )
    if worked:
        (name,) = worked.values()
        found[name].notes += [f"{name} was graded, but {problem}" for problem in unreadable]
        return found[name]
    if unreadable or foreign or not found:
        files = ", ".join(sorted(upload.files.keys() - {"timestamp.txt"})[:5]) or "no files"
        raise Ungradable("; ".join(unreadable + foreign) or f"it has no notebook (found: {files})")
    return next(iter(found.values()))


def rebuild(cells: list[SubmittedCell], assignment: Assignment) -> Work | None:
    """The notebook to grade, or None if these cells belong to something else."""
    matches = match_cells(cells, assignment)
    chosen = choose_copies(matches)
    if not belongs_to(assignment, cells, chosen):
        return None
    texts, used_up = written_answers(cells, matches, chosen, assignment)
    work = Work(answers=dict(texts))
    waiting = list(assignment.cells)

    def place(master: Cell) -> None:
        waiting.remove(master)
        cell = chosen.get(master)
        if master.kind is Kind.WRITTEN:
            work.cells.append(Placed(master.name, texts.get(master.name, WRITTEN_STUB), None, master))
        elif master.kind is not Kind.ANSWER:
            shown = cell.shown if cell and master.kind is Kind.ILLUSTRATION else ()
            work.cells.append(
                Placed(master.name, master.released, GIVEN_ROLES.get(master.kind), master, shown)
            )
        elif cell and is_edited(cell, master):
            work.cells.append(Placed(master.name, cell.source, Role.ANSWER, master))
        else:
            work.cells.append(Placed(master.name, master.released, Role.STUB, master))

    def catch_up(target: Cell) -> None:
        """Place the master's cells up to `target`. The student's answers keep the student's order."""
        for master in waiting[: waiting.index(target) + 1] if target in waiting else []:
            if master is target or master.kind is not Kind.ANSWER or master not in chosen:
                place(master)
            elif target.kind is not Kind.ANSWER:
                return

    for number, cell in enumerate(cells, 1):
        master = matches.get(cell)
        counts = master is not None and chosen[master] is cell
        is_new = bool(cell.source.strip()) and cell not in used_up and (not master or is_edited(cell, master))
        if is_new and not (counts and master and master.kind in (Kind.ANSWER, Kind.WRITTEN, Kind.PROSE)):
            holds_answer = any(answer.is_defined_in(cell.source) for answer in assignment.answers.values())
            role = Role.ON_DEMAND if counts and not holds_answer else Role.ADDED
            work.cells.append(Placed(f"added-{number}", cell.source, role if cell.is_code else None))
        if counts and master:
            catch_up(master)
    for master in list(waiting):
        place(master)

    for placed in work.cells:
        if placed.role in (Role.ANSWER, Role.ADDED):
            for name, answer in assignment.answers.items():
                if placed.master is answer or answer.is_defined_in(placed.source):
                    work.answers[name] = placed.source
    return work


def written_answers(
    cells: list[SubmittedCell],
    matches: dict[SubmittedCell, Cell],
    chosen: dict[Cell, SubmittedCell],
    assignment: Assignment,
) -> tuple[dict[str, str], set[SubmittedCell]]:
    """The text of each attempted written answer, and the added cells that went into one.

    An answer is what stands in its cell, in new text cells beside it, or typed under the question.
    """
    position = {master: index for index, master in enumerate(assignment.cells)}
    places = [position[matches[cell]] if cell in matches else None for cell in cells]
    before, after = nearest(places, -1), nearest(places[::-1], len(position))[::-1]
    loose = {
        cell: (start, end)
        for cell, start, end in zip(cells, before, after, strict=True)
        if cell not in matches and cell.source.strip() and not (cell.is_code and essence(cell.source))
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
            asked = set(question.source.split("\n"))
            text = "\n".join(
                line for line in chosen[question].source.split("\n") if line not in asked
            ).strip()
        if not text and master not in chosen and not beside:
            strays = (cell for cell in cells if cell not in matches and cell.source.strip())
            text = LOST_ANSWER if any(not (c.is_code and is_python(c.source)) for c in strays) else ""
        if text:
            texts[name] = text
        used_up |= beside
    return texts, used_up


def nearest(places: list[int | None], otherwise: int) -> list[int]:
    """For each cell, the place in the master of the last recognised cell up to it."""
    found = []
    for place in places:
        otherwise = otherwise if place is None else place
        found.append(otherwise)
    return found
