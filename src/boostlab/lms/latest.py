"""Of all that one student has in a download, the attempt that counts."""

import hashlib
import re
from dataclasses import dataclass

from boostlab.deadlines import parse_time
from boostlab.lms import CANVAS, MOODLE
from boostlab.lms.download import Member
from boostlab.lms.file_names import BLACKBOARD_NOTE, Piece
from boostlab.lms.receipt import Receipt
from boostlab.settings import MB, Limits
from boostlab.submitted import named_like_notebook
from boostlab.upload import EXCHANGE_FILES, inner_name

CANVAS_COUNTER = re.compile(r"-\d\d?(?=\.|$)")


class Unplaceable(Exception):
    """One student's files cannot be collected. The rest of the class is not affected."""


@dataclass
class Latest:
    files: dict[str, Member]
    receipt: Receipt
    timestamp: str  # the text of timestamp.txt; "" if the LMS gives no time
    excess: str  # how it exceeds the limits, in which case it has no files
    notes: list[str]


def latest_attempt(lms: str, pieces: list[Piece], zone: str, limits: Limits) -> Latest:
    moments = {piece.when: sortable(piece.when) for piece in pieces}
    if len(moments) > 1 and not all(moments.values()):
        raise Unplaceable("the dates of this student's attempts cannot be read, so the latest is not known")
    when = max(moments, key=moments.__getitem__)
    chosen = [piece for piece in pieces if piece.when == when]
    notes = []
    if not any(map(is_notebook, chosen)) and any(map(is_notebook, pieces)):
        notes.append("the latest attempt has no notebook, though an earlier one in the download has")

    files = by_file_name(lms, chosen, notes)
    excess = over_limits(files, limits)
    main = max(chosen, key=lambda piece: (is_notebook(piece), piece.attachment))
    order = moments[when] or (f"{newest:020}" if (newest := max(p.attachment for p in chosen)) else "")
    # Blackboard's note holds the current grade, so it changes while the attempt does not.
    contents = [(name, m.size, m.crc()) for name, m in sorted(files.items()) if name != BLACKBOARD_NOTE]
    digest = hashlib.sha256(ascii((order, contents, excess)).encode()).hexdigest()[:20]
    if lms == MOODLE:
        order = max(member.packed for member in files.values())
    receipt = Receipt(
        lms, main.name, digest, order, main.prefix, main.file, main.late, zone if moments[when] else ""
    )

    timestamp = f"{parse_time(when, zone)} UTC" if moments[when] else ""
    if when and not timestamp:
        timestamp = f"unknown ({when})"  # the grader flags it
        notes.append(f"the time {when!r} cannot be read, so no late penalty applies")
    return Latest({} if excess else files, receipt, timestamp, excess, notes)


def sortable(when: str) -> str:
    try:
        return str(parse_time(when, "UTC")) if when else ""
    except ValueError:
        return ""


def is_notebook(piece: Piece) -> bool:
    return named_like_notebook(piece.file) or piece.file.lower().endswith(".zip")


def by_file_name(lms: str, pieces: list[Piece], notes: list[str]) -> dict[str, Member]:
    files: dict[str, Member] = {}
    taken = set()  # in lower case, as macOS and Windows compare them
    for piece in sorted(pieces, key=lambda piece: -piece.attachment):
        name = inner_name(piece.file)
        # Canvas calls a second helpers.py helpers-1.py, which no notebook can import.
        if lms == CANVAS and re.search(r"\.(ipynb|py)\b", name):
            name = CANVAS_COUNTER.sub("", name, count=1)
            if name in files:
                notes.append(f"{piece.member.path} was left out for a later upload of the same name")
                continue
        # A student's own timestamp.txt must not say when it was handed in.
        while name.lower() in taken or name.lower().partition("/")[0] in EXCHANGE_FILES:
            name = f"other-{name}"
        taken.add(name.lower())
        files[name] = piece.member
    return files


def over_limits(files: dict[str, Member], limits: Limits) -> str:
    if len(files) > limits.files:
        return f"the upload has more than {limits.files} files (c.Limits.files)"
    if sum(member.size for member in files.values()) > limits.upload_mb * MB:
        return f"the upload is larger than {limits.upload_mb:g} MB (c.Limits.upload_mb)"
    return ""
