"""A throwaway copy of a course, and a simulated class's LMS download for it."""

import shutil
from pathlib import Path

from boostlab.assignment import Assignment
from boostlab.course import Course
from boostlab.errors import BoostlabError
from boostlab.layout import lay_out
from boostlab.lms.simulated import canvas_download, canvas_sheet
from boostlab.settings import CONFIG_FILE
from boostlab.simulate import Simulated, handed_in, simulate

MARKER = "THROWAWAY.txt"
FIRST_ID = 101
# The original's config may name a real gradebook or exchange.
OWN_FOLDERS = """
# The demo keeps all that it writes in its own folder.
c.pop("CourseDirectory", None)
c.CourseDirectory.course_id = "demo"
c.Exchange.root = "exchange"
"""


def throwaway_course(original: Path, folder: Path) -> Course:
    """Copy a course into `folder`, replacing an earlier demo and nothing else."""
    if (folder / MARKER).exists():
        for path in set(folder.iterdir()) - {folder / MARKER}:
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()
    elif folder.exists() and any(folder.iterdir()):
        raise BoostlabError(f"{folder} holds files that the demo did not make. Move it, and try again.")
    folder.mkdir(exist_ok=True)
    (folder / MARKER).write_text("The next `boostlab demo` empties this folder.\n", encoding="utf-8")
    lay_out(original, folder, new_seed=False)
    with (folder / CONFIG_FILE).open("a", encoding="utf-8") as config:
        config.write(OWN_FOLDERS)
    return Course(folder)


def simulated_class(assignment: Assignment, size: int, download: Path, sheet: Path) -> dict[str, Simulated]:
    """Write what Canvas would give for a simulated class. Return the students by id."""
    students = {FIRST_ID + number: simulate(assignment, number) for number in range(size)}
    roster = [(id_, f"Simulated {id_}") for id_ in students]
    uploads = ((id_, name, handed_in(assignment, students[id_].answers, name)) for id_, name in roster)
    download.parent.mkdir(exist_ok=True)
    canvas_download(assignment.name, uploads, download)
    canvas_sheet(assignment.name, roster, sheet, assignment.points)
    return {str(id_): student for id_, student in students.items()}
