"""`boostlab collect`: unpack an LMS's download into `submitted/`."""

import contextlib
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from boostlab.assignment import Assignment
from boostlab.course import Course
from boostlab.deadlines import course_zone
from boostlab.errors import BoostlabError, Ungradable
from boostlab.gradebook import Gradebook
from boostlab.lms import BRIGHTSPACE
from boostlab.lms.download import DAMAGED, Member, opened
from boostlab.lms.file_names import Piece, recognise
from boostlab.lms.latest import Unplaceable, latest_attempt
from boostlab.lms.placing import Outcome, place
from boostlab.lms.roster import add_names
from boostlab.settings import MB
from boostlab.submitted import read_cells
from boostlab.upload import inner_name

FOLDER_NAME = re.compile(r"\w[\w@.+' -]{0,127}")
NOTEBOOKS_SAMPLED = 10


@dataclass
class Collected:
    lms: str
    outcomes: dict[str, Outcome] = field(default_factory=dict)  # by student
    names: dict[str, str] = field(default_factory=dict)
    unplaced: list[tuple[str, str]] = field(default_factory=list)  # a path in the download, and why
    notes: list[tuple[str, str]] = field(default_factory=list)  # a student, and what a person should know
    late_without_time: list[str] = field(default_factory=list)

    def students(self, outcome: Outcome) -> list[str]:
        return [student for student, each in self.outcomes.items() if each is outcome]


def collect(course: Course, assignment: Assignment, download: Path, *, force: bool = False) -> Collected:
    """With `force`, the download's attempts replace those that seem to be later."""
    zone = course_zone(course).key
    with opened(download) as members, course.locked(), Gradebook(course, assignment) as gradebook:
        lms, pieces = recognised(download, members)
        refuse_another_assignment(course, assignment, pieces)
        collected = Collected(lms)
        for student, own in sorted(by_student(members, pieces, collected).items()):
            folder = course.folder("submitted", assignment.name, student)
            try:
                latest = latest_attempt(lms, own, zone, course.limits)
                collected.outcomes[student] = outcome = place(latest, folder, force)
            except Unplaceable as error:
                collected.unplaced += [(piece.member.path, str(error)) for piece in own]
                continue
            collected.names[student] = latest.receipt.name
            if outcome is not Outcome.OLDER:
                collected.notes += [(student, note) for note in latest.notes]
                if latest.excess:
                    collected.unplaced += [(piece.member.path, latest.excess) for piece in own]
                if latest.receipt.late and not (folder / "timestamp.txt").exists():
                    collected.late_without_time.append(student)
        add_names(gradebook, collected.names)
    return collected


def recognised(download: Path, members: list[Member]) -> tuple[str, list[Piece]]:
    try:
        lms, pieces = recognise([member for member in members if member.is_plain])
    except DAMAGED as error:
        raise BoostlabError(f"{download} is damaged or encrypted ({error}). Download it again.") from error
    if not pieces:
        held = ", ".join(member.path for member in members[:3]) or "no files"
        raise BoostlabError(
            f"{download} is not a download from Canvas, Moodle, Blackboard or Brightspace: it holds {held}"
            f"{', …' if members[3:] else '.'} Use it as the LMS named it; docs/lms.md lists the forms."
        )
    return lms, pieces


def by_student(members: list[Member], pieces: list[Piece], collected: Collected) -> dict[str, list[Piece]]:
    """The files that have an owner. The others are added to `collected`, each with the reason."""
    piece_of = {piece.member: piece for piece in pieces}
    owned = defaultdict(list)
    for member in members:
        piece, why = piece_of.get(member), ""
        if not member.is_plain:
            why = "it is a link or a special file"
        elif piece is None:
            is_index = collected.lms == BRIGHTSPACE and member.path.rpartition("/")[2] == "index.html"
            why = "" if is_index else f"{collected.lms} does not name a student's file like this"
        elif not FOLDER_NAME.fullmatch(piece.student):
            why = f"{piece.student!r} cannot be a folder's name"
        elif not inner_name(piece.file):
            why = "it is a hidden file"
        else:
            owned[piece.student].append(piece)
        if why:
            collected.unplaced.append((member.path, why))
    return owned


def refuse_another_assignment(course: Course, assignment: Assignment, pieces: list[Piece]) -> None:
    """Every Canvas download is called submissions.zip, and the wrong one would replace a class's work."""
    notebooks = [
        piece.member
        for piece in pieces
        if piece.file.endswith(".ipynb") and piece.member.size <= course.limits.upload_mb * MB
    ]
    sources = []
    for member in notebooks[:NOTEBOOKS_SAMPLED]:
        with contextlib.suppress(Ungradable, *DAMAGED), member.open() as file:
            cells = read_cells(member.path, file.read(), course.limits)
            sources.append("\n".join(cell.source for cell in cells if cell.is_code))
    if not sources or any(answers_most_of(assignment, source) for source in sources):
        return
    for name in course.assignment_names():
        other = course.assignment(name)
        if any(answers_most_of(other, source) for source in sources):
            raise BoostlabError(
                f"The notebooks in this download belong to {name}, not to {assignment.name}. "
                "Nothing was collected."
            )


def answers_most_of(assignment: Assignment, source: str) -> bool:
    return 2 * sum(cell.is_defined_in(source) for cell in assignment.answers.values()) > len(
        assignment.answers
    )
