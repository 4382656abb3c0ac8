"""A course folder: its settings, its assignments and where nbgrader keeps things."""

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout
from nbgrader.coursedir import CourseDirectory
from traitlets import TraitError

from boostlab.assignment import Assignment
from boostlab.errors import BoostlabError
from boostlab.settings import CONFIG_FILE, Boostlab, Deadlines, Limits, load_config, suggestion


class Course:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.config = load_config(self.root)
        self.settings = Boostlab(config=self.config)
        self.limits = Limits(config=self.config)
        self.deadlines = Deadlines(config=self.config)
        try:
            self.nbgrader = CourseDirectory(config=self.config, root=str(self.root))
        except TraitError as error:
            raise BoostlabError(f"{CONFIG_FILE} has a wrong value: {error}") from error
        self.cache = self.root / ".boostlab"

    def folder(self, step: str, assignment: str, student: str = ".") -> Path:
        """Where a step (source, release, submitted, autograded or feedback) keeps its files."""
        return Path(
            self.nbgrader.format_path(getattr(self.nbgrader, f"{step}_directory"), student, assignment)
        )

    def handout(self, name: str) -> Path:
        return self.root / "handouts" / name

    def assignment_names(self) -> list[str]:
        masters = self.folder("source", ".").glob("*/*.ipynb")
        return sorted(path.stem for path in masters if path.stem == path.parent.name)

    def assignment(self, name: str) -> Assignment:
        names = self.assignment_names()
        name = Path(name).name  # the shell completes it to "source/ps1_adaboost/"
        if name not in names:
            advice = suggestion(name, names) or f" The assignments are: {', '.join(names)}."
            raise BoostlabError(f"There is no assignment {name!r}.{advice}")
        return Assignment(self.folder("source", name), self.root / "checks" / name)

    def students(self, assignment: str) -> list[str]:
        """The ids of those who have a folder for this assignment under `submitted/`."""
        before, after = str(self.folder("submitted", assignment, "\0")).split("\0")
        excluded = self.nbgrader.student_id_exclude.split(",")
        return sorted(
            path.name
            for path in Path(before).glob("[!.]*")
            if Path(f"{path}{after}").is_dir() and path.name not in excluded
        )

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Be the only process that changes this course. The system frees the lock if the holder dies."""
        self.cache.mkdir(exist_ok=True)
        lock = FileLock(self.cache / "lock", is_singleton=True)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            print(
                "Another boostlab or nbgrader run is working on this course. Waiting for it…", file=sys.stderr
            )
            lock.acquire()
        try:
            yield
        finally:
            lock.release()
