"""Rebuild a submission: the student's answers and added cells, among the master's own cells."""

import re
from dataclasses import dataclass, field

from boostlab.assignment import WRITTEN_STUB, Assignment, Cell, Kind
from boostlab.errors import Ungradable
from boostlab.matching import belongs_to, choose_copies, essence, is_edited, match_cells
from boostlab.sandbox.steps import Role
from boostlab.settings import Limits
from boostlab.submitted import SubmittedCell, looks_like_notebook, read_cells
from boostlab.upload import Upload
from boostlab.written import written_answers

GIVEN_ROLES = {Kind.GIVEN: Role.GIVEN, Kind.ILLUSTRATION: Role.ON_DEMAND}
FROM_IMPORT = re.compile(r"^from [\w.]+ import [\w, ]+", re.M)
DOCUMENT_ENDINGS = (".pdf", ".doc", ".docx", ".odt")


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
    def own_answers(self) -> frozenset[tuple[str, str]]:
        return frozenset((name, shape(answer)) for name, answer in self.answers.items())

    @property
    def added_code(self) -> set[str]:
        return {shape(cell.source) for cell in self.cells if cell.role is Role.ADDED and essence(cell.source)}

    def includes(self, other: "Work") -> bool:
        return self.own_answers == other.own_answers and self.added_code >= other.added_code


def shape(source: str) -> str:
    """Text without the white space that means nothing. Indentation stays."""
    return "\n".join(re.sub(r"(?<=\S)\s+", "", line) for line in source.split("\n") if line.strip())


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

    if worked := {name: work for name, work in found.items() if work.answers}:
        name, fullest = max(worked.items(), key=lambda item: len(item[1].added_code))
        if not all(map(fullest.includes, worked.values())):
            raise Ungradable(
                f"it has notebooks with different answers: {', '.join(worked)}. Remove all but one"
            )
        fullest.notes += [f"{name} was graded, but {problem}" for problem in unreadable]
        documents = [file for file in upload.files if file.lower().endswith(DOCUMENT_ENDINGS)]
        for blank in assignment.written.keys() - fullest.answers.keys() if documents else []:
            fullest.notes.append(f"{blank} is blank and scores 0, but the answer may be in {documents[0]}")
        return fullest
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
            # The master's `import time` must not undo the student's `from time import time`.
            imports = [line for line in FROM_IMPORT.findall(cell.source) if line not in master.source]
            if imports and master.kind in GIVEN_ROLES:
                work.cells.append(Placed(f"imports-{number}", "\n".join(imports), Role.ON_DEMAND))
    for master in list(waiting):
        place(master)

    for placed in work.cells:
        if placed.role in (Role.ANSWER, Role.ADDED):
            for name, answer in assignment.answers.items():
                if placed.master is answer or answer.is_defined_in(placed.source):
                    work.answers[name] = placed.source
    return work
