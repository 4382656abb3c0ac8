"""`boostlab build`: write the generated files, or say which of them are stale."""

import contextlib
import io
import json
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from boostlab.assignment import Assignment
from boostlab.course import Course
from boostlab.files import files_under, write_whole
from boostlab.gradebook import Gradebook
from boostlab.key import Key
from boostlab.kit.plain import same
from boostlab.kit.probing import PUBLIC_SEED
from boostlab.release import KEY_FILE, release_files, solution_files
from boostlab.sandbox.client import Sandbox, usable_cores

WRITING = threading.Lock()  # so that our own threads do not report each other as another run


def build_all(course: Course, assignments: list[Assignment]) -> list[Path]:
    with ThreadPoolExecutor(usable_cores()) as pool:
        return list(pool.map(lambda assignment: build(course, assignment), assignments))


def build(course: Course, assignment: Assignment) -> Path:
    """Regenerate the release and the reference. Return the zip to hand out."""
    release = current_release(course, assignment)
    with WRITING, course.locked(), Gradebook(course, assignment):  # opening it registers the assignment
        for path, content in out_of_date(course, assignment, release).items():
            if content is None:
                path.unlink()
            else:
                write_whole(path, content)
    # The master imports these too, and nbgrader copies support files from beside it.
    for name, content in release.items():
        if name.startswith("selfcheck/") or name in assignment.shared_files or name == "README.md":
            write_whole(assignment.source / name, content)

    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in release.items():
            packed.writestr(f"{assignment.name}/{name}", content)
    path = course.handout(f"{assignment.name}.zip")
    write_whole(path, archive.getvalue())
    return path


def stale_files(course: Course, assignment: Assignment) -> list[Path]:
    return list(out_of_date(course, assignment, current_release(course, assignment)))


def current_release(course: Course, assignment: Assignment) -> dict[str, bytes]:
    others = [course.assignment(name) for name in course.assignment_names()]
    # Only the author's own code runs here, so any system may build.
    with contextlib.closing(Sandbox(assignment, course.limits, confined=False)) as sandbox:
        release = release_files(assignment, Key(assignment, sandbox, PUBLIC_SEED), others)
    # The last digits differ between processors. That must not make the release stale.
    stored = course.folder("release", assignment.name) / KEY_FILE
    with contextlib.suppress(FileNotFoundError, ValueError):
        if same(json.loads(stored.read_bytes()), json.loads(release[KEY_FILE]), rtol=1e-8, atol=2e-10):
            release[KEY_FILE] = stored.read_bytes()
    return release


def out_of_date(
    course: Course, assignment: Assignment, release: dict[str, bytes]
) -> dict[Path, bytes | None]:
    """Each generated file that is not as it should be, with its right content, or None if it should go."""
    folder = course.folder("release", assignment.name)
    wanted: dict[Path, bytes | None] = {folder / name: None for name in files_under(folder)}
    wanted |= {folder / name: content for name, content in release.items()}
    wanted |= {course.root / "solutions" / name: code for name, code in solution_files(assignment).items()}
    return {
        path: content for path, content in wanted.items() if not path.exists() or path.read_bytes() != content
    }
