"""Mark one submission. `boostlab grade` and `nbgrader autograde` both come here."""

import datetime
import hashlib
import shutil
import site
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import boostlab
from boostlab.assignment import Assignment, Kind
from boostlab.attempt import Attempt, JudgeFault
from boostlab.course import Course
from boostlab.deadlines import read_timestamp
from boostlab.errors import Ungradable
from boostlab.files import files_under
from boostlab.key import Key
from boostlab.kit.plain import digest
from boostlab.marked_notebook import marked_notebook, score
from boostlab.rebuild import find_work
from boostlab.record import Record
from boostlab.sandbox.client import Sandbox
from boostlab.upload import EXCHANGE_FILES, Upload, content_digest


@dataclass
class Marked:
    record: Record
    notebook: dict[str, Any] | None = None  # None: it could not be graded
    timestamp: datetime.datetime | None = None
    exchange_files: dict[str, bytes] = field(default_factory=dict)


def edition(course: Course, assignment: Assignment) -> str:
    """Two digests of all but the upload that a result depends on: of the set-up, and of what is asked."""
    folders = [*site.getsitepackages(), site.getusersitepackages()]
    set_up = [
        sorted(course.limits.trait_values(config=True).items()),
        [cell.source for cell in assignment.cells if cell.kind is Kind.PROSE],
        files_under(Path(boostlab.__file__).parent),
        sorted(path.name for folder in folders for path in Path(folder).glob("*.dist-info")),
    ]
    asked = [
        course.settings.seed,
        [(c.name, c.kind.name, c.points, c.source) for c in assignment.cells if c.kind is not Kind.PROSE],
        assignment.support_files,
        files_under(assignment.checks),
    ]
    return "-".join(hashlib.sha256(ascii(parts).encode()).hexdigest()[:16] for parts in (set_up, asked))


def fingerprint(course: Course, assignment: Assignment, student: str, current_edition: str) -> str:
    folder = course.folder("submitted", assignment.name, student)
    return f"{current_edition}-{content_digest(folder, course.limits)[:20]}"


def without_set_up(fingerprint: str) -> str:
    return fingerprint.partition("-")[2]


class Marker:
    """Marks submissions of one assignment, from any number of threads."""

    def __init__(self, course: Course, assignment: Assignment, unconfined: bool = False) -> None:
        self.course, self.assignment = course, assignment
        self.sandbox = Sandbox(
            assignment, course.limits, confined=not (unconfined or course.settings.unconfined)
        )
        self.edition = edition(course, assignment)
        store = course.cache / "keys" / assignment.name / self.edition
        for outdated in set(store.parent.glob("*")) - {store}:
            shutil.rmtree(outdated)
        self.key = Key(assignment, self.sandbox, str(course.settings.seed), store)

    def close(self) -> None:
        self.sandbox.close()

    def mark(self, student: str) -> Marked:
        record = Record(fingerprint(self.course, self.assignment, student, self.edition))
        self.key.slowest_seconds()  # a fault in the key stops the run; it is no student's problem
        try:
            attempt = self.attempt(student)
            record.verdicts = attempt.verdicts()
        except (Ungradable, PermissionError) as problem:
            return Marked(Record(record.fingerprint, problem=str(problem)))
        except JudgeFault as fault:
            return Marked(Record(problem=str(fault)))  # no fingerprint: the next run tries again

        work, upload = attempt.work, attempt.upload
        record.notes = work.notes + attempt.doubts(record.verdicts)
        tests = self.assignment.tests
        record.points = round(sum(score(record.verdicts[name], tests[name].points) for name in tests), 2)
        record.answers = {name: digest(answer.split()) for name, answer in work.answers.items()}
        record.behaviours = attempt.behaviours(record.verdicts)
        marked = Marked(
            record,
            marked_notebook(self.assignment, work, attempt.outputs, record.verdicts, self.course.limits),
        )
        marked.exchange_files = {name: upload.files[name] for name in EXCHANGE_FILES if name in upload.files}
        try:
            marked.timestamp = read_timestamp(upload.files.get("timestamp.txt"))
        except ValueError as error:
            record.notes.append(f"{error}, so no late penalty applies")
        return marked

    def attempt(self, student: str) -> Attempt:
        upload = Upload(self.course.folder("submitted", self.assignment.name, student), self.course.limits)
        return Attempt(self.key, upload, find_work(upload, self.assignment, self.course.limits))
