"""Read what a student handed in. Links are never followed, and archives are only read in memory."""

import hashlib
import io
import os
import stat
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from boostlab.errors import Ungradable
from boostlab.settings import MB, Limits

DEEPEST_ARCHIVE = 3
DEEPEST_FOLDER = 20
JUNK = {"__MACOSX", "__pycache__", "selfcheck", "site-packages", "venv", "Thumbs.db", "desktop.ini"}
EXCHANGE_FILES = ("timestamp.txt", "submission_secret.txt")  # nbgrader's, not the student's
TAR_ENDINGS = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")


class Upload:
    """The files of one submission, by their path within it."""

    def __init__(self, folder: Path, limits: Limits) -> None:
        self.limits = limits
        self.files: dict[str, bytes] = {}
        self.unreadable: list[str] = []  # a sentence for each file that might have held the work
        self._bytes_left, self._files_left = int(limits.upload_mb * MB), limits.files
        for name, entry in entries(folder):
            if entry.is_file(follow_symlinks=False):
                self._add(name, Path(entry.path).open, depth=0)
            else:
                self._count()
                self.unreadable.append(f"{name} is a link or a special file, and was not followed")

    def _count(self) -> None:
        self._files_left -= 1
        if self._files_left < 0:
            raise Ungradable(f"the upload has more than {self.limits.files} files (c.Limits.files)")

    def _spend(self, size: int) -> None:
        self._bytes_left -= size
        if self._bytes_left < 0:
            raise Ungradable(f"the upload is larger than {self.limits.upload_mb:g} MB (c.Limits.upload_mb)")

    def _add(self, name: str, open_file: Callable[[str], IO[bytes]], depth: int) -> None:
        self._count()
        with open_file("rb") as file:
            content = b"".join(self._chunks(file))
        is_zip = content.startswith(b"PK\3\4") and name.lower().endswith((".zip", ".ipynb"))
        if not is_zip and not name.lower().endswith(TAR_ENDINGS):
            self.files[name] = content
        elif depth == DEEPEST_ARCHIVE:
            self.unreadable.append(f"{name} lies more than {DEEPEST_ARCHIVE} archives deep")
        else:
            try:
                (self._add_zip if is_zip else self._add_tar)(name, io.BytesIO(content), depth + 1)
            except Ungradable:
                raise
            except Exception as error:  # each compression method has error types of its own
                self.unreadable.append(f"{name} is a damaged or encrypted archive ({error})")

    def _chunks(self, file: IO[bytes]) -> Iterator[bytes]:
        while chunk := file.read(MB):
            self._spend(len(chunk))
            yield chunk

    def _add_zip(self, name: str, content: IO[bytes], depth: int) -> None:
        with zipfile.ZipFile(content) as archive:
            for member in archive.infolist():
                is_link = stat.S_ISLNK(member.external_attr >> 16)
                if (inner := inner_name(member.filename)) and not member.is_dir() and not is_link:
                    self._add(f"{name}/{inner}", lambda _, member=member: archive.open(member), depth)  # type: ignore[misc]

    def _add_tar(self, name: str, content: IO[bytes], depth: int) -> None:
        with tarfile.open(fileobj=content) as archive:
            for member in archive:
                file = archive.extractfile(member) if member.isfile() else None
                if file and (inner := inner_name(member.name)):
                    self._add(f"{name}/{inner}", lambda _, file=file: file, depth)  # type: ignore[misc]
                else:
                    self._spend(member.size + tarfile.BLOCKSIZE)  # skipping it means unpacking it


def is_junk(name: str) -> bool:
    return name.startswith(".") or name in JUNK


def inner_name(path: str) -> str:
    """An archive member's path with no way out of it, or "" for junk."""
    parts = [part for part in PurePosixPath(path.replace("\\", "/")).parts if part.strip("/.")]
    return "" if any(map(is_junk, parts)) else "/".join(parts)


def entries(folder: Path, prefix: str = "") -> Iterator[tuple[str, os.DirEntry[str]]]:
    """All but folders and junk, in a fixed order."""
    if folder.is_symlink() or (not prefix and folder.parent.is_symlink()):
        raise Ungradable("its folder is a link, and was not followed")
    if prefix.count("/") > DEEPEST_FOLDER:
        raise Ungradable(f"its folders are nested more than {DEEPEST_FOLDER} deep")
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if is_junk(entry.name):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from entries(Path(entry.path), f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name, entry


def content_digest(folder: Path, limits: Limits) -> str:
    """Changes whenever the upload does, whatever the files' dates say."""
    digest = hashlib.sha256()
    try:
        for name, entry in entries(folder):
            size = entry.stat(follow_symlinks=False).st_size
            digest.update(os.fsencode(f"{name}\0{size}\0"))
            if entry.is_file(follow_symlinks=False) and size <= limits.upload_mb * MB:
                digest.update(Path(entry.path).read_bytes())
    except (Ungradable, PermissionError) as error:
        digest.update(str(error).encode(errors="replace"))
    return digest.hexdigest()
