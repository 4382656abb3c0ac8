"""How each LMS names the files in its download, and so whose each file is."""

import os
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace

from bs4 import UnicodeDammit

from boostlab.lms import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE
from boostlab.lms.download import Member

FOLDERS = r"(?:[^/]*/)*?"  # a download that was unpacked and zipped again lies in a folder
CANVAS_FILE = re.compile(
    FOLDERS + r"(?P<prefix>(?:(?P<late_anon>LATE_)?(?P<anon>anon_[0-9A-Za-z]{5})"
    r"|(?P<name>[^/]*?)(?P<late>_LATE|_late)?_(?P<id>[0-9]+))"
    r"_(?:(?P<attachment>[0-9]{1,20})_|(?=(?:text|link)\.html$)))(?P<file>[^/]+)"
)
MOODLE_FILE = re.compile(
    FOLDERS + r"(?P<prefix>(?P<name>[^/]*?)_(?P<id>[0-9]+)_assignsubmission_[a-z]+(?:_?/|_))(?P<file>.+)"
)
BLACKBOARD_FILE = re.compile(
    FOLDERS
    + r"(?P<attempt>(?P<title_and_id>[^/]+?)_attempt_(?P<day>\d{4}-\d\d-\d\d)-(?P<time>\d\d-\d\d-\d\d))"
    r"(?:\.txt|_(?P<file>.+))"
)
BRIGHTSPACE_FILE = re.compile(
    FOLDERS + r"(?P<prefix>(?P<id>[0-9]+)-(?P<second>[0-9]+) - (?P<name>[^/]*?) - "
    r"(?P<when>(?:(?! - )[^/])*\d{4}(?:(?! - )[^/])*)(?:/| - ))(?P<file>.+)"
)
BRIGHTSPACE_CLOCK = re.compile(r"(?<=\s)(\d\d?)_?(\d\d)(?=(?:\s?[AP]M)?$)", re.I)  # 926 PM
BLACKBOARD_NOTE = "blackboard.txt"  # what Blackboard writes about each attempt is stored under this name
BLACKBOARD_NAME = re.compile(r"[^:\r\n]*: *(?P<name>[^\r\n]*?) *\((?P<id>[^()\r\n]+)\) *(?:[\r\n]|$)")


@dataclass(frozen=True)
class Piece:
    """One file of one student's attempt."""

    member: Member
    student: str
    name: str
    file: str  # as the student named it
    prefix: str  # what the LMS put before that
    when: str = ""  # by the LMS's clock
    attachment: int = 0  # Canvas numbers uploads in their order
    late: bool = False


def recognise(members: list[Member]) -> tuple[str, list[Piece]]:
    """The LMS that explains the most files, and those files."""
    readings = [(lms, read(members)) for lms, read in READERS.items()]
    return max(readings, key=lambda reading: len(reading[1]))


def matches(pattern: re.Pattern[str], members: list[Member]) -> list[tuple[Member, re.Match[str]]]:
    return [(member, found) for member in members if (found := pattern.fullmatch(member.path))]


def canvas(members: list[Member]) -> list[Piece]:
    return [
        Piece(
            member,
            found["anon"] or found["id"],
            found["name"] or "",
            found["file"],
            found["prefix"],
            attachment=int(found["attachment"] or 0),
            late=bool(found["late"] or found["late_anon"]),
        )
        for member, found in matches(CANVAS_FILE, members)
    ]


def moodle(members: list[Member]) -> list[Piece]:
    return [
        Piece(member, found["id"], found["name"], found["file"], found["prefix"])
        for member, found in matches(MOODLE_FILE, members)
    ]


def blackboard(members: list[Member]) -> list[Piece]:
    files = matches(BLACKBOARD_FILE, members)
    # Both the title and the username may hold underscores. The note says where one ends.
    owners = {
        found["title_and_id"]: (owner["id"], owner["name"])
        for member, found in files
        if not found["file"] and member.size and (owner := BLACKBOARD_NAME.match(start_of(member)))
    }
    shared = os.path.commonprefix([found["title_and_id"] for _, found in files])
    title = shared[: shared.rfind("_") + 1]
    pieces = []
    for member, found in files:
        student, name = owners.get(found["title_and_id"], (found["title_and_id"].removeprefix(title), ""))
        when = f"{found['day']} {found['time'].replace('-', ':')}"
        pieces.append(
            Piece(member, student, name, found["file"] or BLACKBOARD_NOTE, f"{found['attempt']}_", when)
        )
    return pieces


def start_of(member: Member) -> str:
    with member.open() as file:
        return UnicodeDammit(file.read(10_000), user_encodings=["utf-8", "cp1252"]).unicode_markup or ""


def brightspace(members: list[Member]) -> list[Piece]:
    files = matches(BRIGHTSPACE_FILE, members)
    names = defaultdict(set)
    for _, found in files:
        names[found["id"]].add(found["name"])
    pieces = []
    for member, found in files:
        when = BRIGHTSPACE_CLOCK.sub(r"\1:\2", " ".join(found["when"].split()))
        piece = Piece(member, found["id"], found["name"], found["file"], found["prefix"], when)
        # The first number should be the user's. Where it is not, two people must not become one.
        is_shared = len(names[piece.student]) > 1
        pieces.append(replace(piece, student=f"{piece.student}-{found['second']}") if is_shared else piece)
    return pieces


# Of equals the first wins, so Canvas, whose names say the least, comes last.
READERS: dict[str, Callable[[list[Member]], list[Piece]]] = {
    MOODLE: moodle,
    BLACKBOARD: blackboard,
    BRIGHTSPACE: brightspace,
    CANVAS: canvas,
}
