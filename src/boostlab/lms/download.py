"""The files of an LMS's bulk download, be it a zip or the folder that a browser unpacked it into."""

import contextlib
import functools
import io
import os
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from bs4 import UnicodeDammit

from boostlab.errors import BoostlabError
from boostlab.settings import MB
from boostlab.upload import is_junk

MOST_FILES = 200_000
HAS_UTF8_NAME = 0x800  # a zip entry's flag, which many programs that write UTF-8 leave unset
# What reading a zip entry raises if it is damaged, encrypted or packed by an unknown method.
DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)


@dataclass(frozen=True, eq=False)
class Member:
    path: str
    size: int
    is_plain: bool  # not a link or a device
    open: Callable[[], IO[bytes]]
    stored_crc: int | None = None
    packed: str = ""  # the zip entry's date, as text that sorts

    def crc(self) -> int:
        if self.stored_crc is not None:
            return self.stored_crc
        crc = 0
        with self.open() as file:
            while chunk := file.read(MB):
                crc = zlib.crc32(chunk, crc)
        return crc


@contextlib.contextmanager
def opened(download: Path) -> Iterator[list[Member]]:
    """The download's files in a fixed order, without what operating systems and Jupyter leave behind."""
    with contextlib.ExitStack() as stack:
        found = in_folder(download) if download.is_dir() else in_zip(stack.enter_context(as_zip(download)))
        members = []
        for number, member in enumerate(found):
            if number == MOST_FILES:
                raise BoostlabError(f"{download} has more than {MOST_FILES} files. Nothing was collected.")
            if not any(map(is_litter, member.path.split("/"))):
                members.append(member)
        yield sorted(members, key=lambda member: member.path)


def is_litter(name: str) -> bool:
    # A student who has one name is often enrolled with a full stop for the other.
    return is_junk(name) and name not in (".", "..") and not name.startswith(". ")


def as_zip(download: Path) -> zipfile.ZipFile:
    if not download.exists():
        raise BoostlabError(f"There is no file or folder {download}.")
    try:
        return zipfile.ZipFile(download)
    except (*DAMAGED, ValueError) as error:
        raise BoostlabError(
            f"{download} is not a zip file, or is cut short. Download all submissions from the LMS again."
        ) from error


def in_zip(archive: zipfile.ZipFile) -> Iterator[Member]:
    for entry in archive.infolist():
        # From Python 3.12 on, `filename` may come from the entry's field for a Unicode path.
        is_unicode = entry.flag_bits & HAS_UTF8_NAME or entry.filename != entry.orig_filename
        path = readable(entry.filename.encode("utf-8" if is_unicode else "cp437"))
        if not path.endswith("/"):
            is_plain = not stat.S_ISLNK(entry.external_attr >> 16)
            packed = "{}-{:02}-{:02} {:02}:{:02}:{:02}".format(*entry.date_time)
            yield Member(
                path, entry.file_size, is_plain, functools.partial(archive.open, entry), entry.CRC, packed
            )


def in_folder(folder: Path, prefix: str = "") -> Iterator[Member]:
    for path in folder.iterdir():
        name, status = prefix + readable(os.fsencode(path.name)), path.lstat()
        if not stat.S_ISDIR(status.st_mode):
            yield Member(
                name, status.st_size, stat.S_ISREG(status.st_mode), functools.partial(io.FileIO, path)
            )
        elif not is_litter(path.name):
            yield from in_folder(path, f"{name}/")


def readable(name: bytes) -> str:
    """A path that is the same from Windows, macOS and Linux."""
    text = UnicodeDammit(name, ["utf-8", "cp437"]).unicode_markup or ""
    return unicodedata.normalize("NFC", text).replace("\\", "/")
