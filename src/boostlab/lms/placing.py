"""Put one attempt into `submitted/`, in one step, and keep the one that it replaces."""

import errno
import itertools
import shutil
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path

from boostlab.files import write_whole
from boostlab.lms import MOODLE
from boostlab.lms.download import DAMAGED
from boostlab.lms.latest import Latest, Unplaceable
from boostlab.lms.receipt import Receipt, read_receipt
from boostlab.settings import MB

BAD_NAME = (errno.ENAMETOOLONG, errno.ENOTDIR, errno.EISDIR, errno.EEXIST, errno.EINVAL, errno.EILSEQ)


class Outcome(Enum):
    NEW = auto()
    REPLACED = auto()
    UNCHANGED = auto()
    OLDER = auto()


def replaced_folder(folder: Path) -> Path:
    """Hidden, or nbgrader would take it for an assignment."""
    return folder.parent / ".replaced" / folder.name


def place(latest: Latest, folder: Path, force: bool) -> Outcome:
    if folder.is_symlink() or folder.parent.is_symlink():
        raise Unplaceable("this student's folder in submitted/ is a link, and was not followed")
    new, old = latest.receipt, read_receipt(folder)
    if old and old.digest == new.digest:
        if new.zone != old.zone:
            write_whole(folder / "timestamp.txt", latest.timestamp)
        # A name, or Canvas's LATE, may change while the work does not.
        if (current := replace(new, order=max(new.order, old.order))) != old:
            current.write(folder)
        return Outcome.UNCHANGED
    if old and not force and (new.is_older_than(old) or was_replaced(new, old, folder)):
        return Outcome.OLDER

    draft = folder.with_name(f".{folder.name}.draft")
    shutil.rmtree(draft, ignore_errors=True)  # a killed run may have left it
    try:
        unpack(latest, draft)
        outcome = Outcome.REPLACED if folder.exists() else Outcome.NEW
        if outcome is Outcome.REPLACED:
            set_aside(folder)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return outcome


def was_replaced(new: Receipt, old: Receipt, folder: Path) -> bool:
    """Where the LMS does not number its attempts, one that was here before is an earlier one."""
    if new.lms != MOODLE and new.order and old.order:
        return False
    earlier = map(read_receipt, replaced_folder(folder).glob("*"))
    return any(each and each.digest == new.digest for each in earlier)


def unpack(latest: Latest, folder: Path) -> None:
    for name, member in latest.files.items():
        try:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with member.open() as source, (folder / name).open("xb") as target:
                shutil.copyfileobj(source, target, MB)
        except DAMAGED as error:
            raise Unplaceable(f"{name} is damaged or encrypted in the zip; download it again") from error
        except OSError as error:
            if error.errno not in BAD_NAME:
                raise
            raise Unplaceable(f"no file here can be named {name} ({error.strerror})") from error
    if latest.excess:
        # With a folder, the student is flagged in every later step, and not taken for absent.
        write_whole(folder / "too-large-to-collect.txt", latest.excess)
    if latest.timestamp:
        write_whole(folder / "timestamp.txt", latest.timestamp)
    latest.receipt.write(folder)


def set_aside(folder: Path) -> None:
    kept = replaced_folder(folder)
    kept.mkdir(parents=True, exist_ok=True)
    folder.rename(next(path for number in itertools.count(1) if not (path := kept / str(number)).exists()))
