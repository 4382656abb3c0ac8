"""Time boostlab beside plain nbgrader, through their command lines, on simulated classes.

Usage: python benchmarks/bench.py [ratio] [scale] [self-check] [--students N] [--only ID]
"""

import argparse
import base64
import contextlib
import json
import os
import platform
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from importlib import metadata
from pathlib import Path

import psutil

from boostlab.assignment import Assignment, Kind
from boostlab.course import Course
from boostlab.files import write_whole
from boostlab.layout import lay_out
from boostlab.lms.simulated import canvas_download, canvas_sheet
from boostlab.sandbox.client import ENVIRONMENT, usable_cores
from boostlab.simulate import handed_in, simulate

REPOSITORY = Path(__file__).parent.parent
PROGRAMS = Path(sys.executable).parent
SEED = 1  # not the demo's class
PICTURE_KB = 40


def run(root: Path, *command: str) -> tuple[float, float]:
    """Seconds, and the command's own peak memory in MB."""
    environment = os.environ | {"PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"}
    with tempfile.TemporaryFile() as log:
        start, peak = time.perf_counter(), 0
        process = psutil.Popen(
            [PROGRAMS / command[0], *command[1:]], cwd=root, env=environment, stdout=log, stderr=log
        )
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
        if process.returncode:
            log.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{log.read().decode()[-3000:]}")
    return time.perf_counter() - start, peak / 2**20


def new_course(root: Path, name: str, size: int) -> None:
    """A built course with a simulated class. Nothing in it has been graded."""
    lay_out(REPOSITORY, root, new_seed=False)
    assignment = Course(root).assignment(name)
    # Neither grader runs the illustrations: nbgrader gets notebooks without them.
    master = json.loads(assignment.master.read_bytes())
    master["cells"] = [cell.raw for cell in assignment.cells if cell.kind is not Kind.ILLUSTRATION]
    assignment.master.write_text(json.dumps(master))
    assignment = Course(root).assignment(name)
    run(root, "boostlab", "build", name)
    for number in range(size):
        notebook = handed_in(assignment, simulate(assignment, number, SEED).answers, f"Simulated {number}")
        write_whole(root / f"submitted/s{number:04}/{name}/{name}.ipynb", notebook)


def full_marks(root: Path) -> set[tuple[str, str]]:
    query = """select student_id, base_cell.name from grade
        join grade_cells on grade_cells.id = cell_id
        join base_cell on base_cell.id = cell_id
        join submitted_notebook n on n.id = grade.notebook_id
        join submitted_assignment a on a.id = n.assignment_id
        where auto_score = max_score"""
    with contextlib.closing(sqlite3.connect(root / "gradebook.db")) as db:
        return set(db.execute(query))


def in_fresh_process(script: str, request: object, folder: Path, **environment: str) -> str:
    """The last line that a script beside this one prints."""
    command = [sys.executable, "-B", Path(__file__).with_name(script)]
    options = {"cwd": folder, "env": os.environ | environment, "text": True}
    return subprocess.check_output(command, input=json.dumps(request), **options).splitlines()[-1]


def floor(assignment: Assignment, size: int) -> float:
    """Seconds of one core per submission for the students' code and its probes alone."""
    cells = [cell for cell in assignment.cells if cell.kind in (Kind.GIVEN, Kind.ANSWER)]
    answers = [simulate(assignment, number, SEED).answers for number in range(size)]
    request = {
        "notebooks": [[typed.get(cell.name, cell.released) for cell in cells] for typed in answers],
        "exercises": list(assignment.answers),
        "checks": str(assignment.checks),
    }
    return float(in_fresh_process("floor.py", request, assignment.source, **ENVIRONMENT))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def table(title: str, *columns: str) -> None:
    print(f"\n{title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")


def plain_nbgrader(root: Path, *arguments: str) -> float:
    return sum(run(root, "nbgrader", step, *arguments)[0] for step in ("autograde", "generate_feedback"))


def ratio(work: Path, names: list[str], size: int) -> None:
    columns = "nbgrader", "boostlab", "Ratio", "One job", "Ratio", "Floor", "boostlab / floor"
    table(f"Seconds per submission, with feedback, in a class of {size}", "Assignment", *columns)
    regrades = {}
    for name in names:
        ours, single, plain = (work / f"{name}-{which}" for which in ("ours", "single", "plain"))
        new_course(ours, name, size)
        for copy in single, plain:
            shutil.copytree(ours, copy)
        (plain / "nbgrader_config.json").unlink()
        (plain / "nbgrader_config.py").write_text(
            f"c.CourseDirectory.course_id = 'boostlab'\nc.Boostlab.seed = {Course(ours).settings.seed}\n"
        )
        stock = plain_nbgrader(plain, name) / size
        fast = run(ours, "boostlab", "grade", name)[0] / size
        one = run(single, "boostlab", "grade", name, "--jobs", "1")[0] / size
        # In the spare copy: an answer may write files there, which would count as a change to the course.
        least = floor(Course(single).assignment(name), size) / usable_cores()
        # Both must have done the work. boostlab may pass more: there, one mistake costs once.
        assert set() < full_marks(plain) <= full_marks(ours) == full_marks(single)
        both_jobs = f"{fast:.3f}", f"**{stock / fast:.1f}×**", f"{one:.3f}", f"{stock / one:.1f}×"
        row(name, f"{stock:.2f}", *both_jobs, f"{least:.3f}", f"{fast / least:.1f}")

        again = name, "--student", "s0002", "--force"
        regrades[name] = [
            plain_nbgrader(plain, *again),
            run(ours, "boostlab", "grade", *again)[0],
            run(ours, "boostlab", "grade", name)[0],
        ]
    columns = "One student, nbgrader", "One student, boostlab", "Nothing changed"
    table("Seconds to grade again", "Assignment", *columns)
    for name, seconds in regrades.items():
        row(name, *(f"{each:.1f}" for each in seconds))


def with_saved_pictures(notebook_text: str, assignment: Assignment, number: int) -> str:
    """A real upload is mostly pictures. These hold noise, which compresses as badly."""
    notebook, rng = json.loads(notebook_text), random.Random(number)
    for master, cell in zip(assignment.cells, notebook["cells"], strict=True):
        if master.kind is Kind.ILLUSTRATION:
            picture = base64.b64encode(b"\x89PNG\r\n\x1a\n\0" + rng.randbytes(PICTURE_KB * 750)).decode()
            cell["outputs"] = [
                {"output_type": "display_data", "metadata": {}, "data": {"image/png": picture}}
            ]
    return json.dumps(notebook)


def mark_written_answers(root: Path) -> None:
    """As Formgrader would. Export must then draw those students' pages again."""
    with contextlib.closing(sqlite3.connect(root / "gradebook.db")) as db, db:
        db.execute("update grade set manual_score = 5, needs_manual_grade = 0 where auto_score is null")


def scale(work: Path, names: list[str], size: int) -> None:
    name = names[0]
    steps = {
        "collect": ["collect", name, "download.zip"],
        "grade": ["grade", name],
        "grade, nothing changed": ["grade", name],
        "report": ["report", name],
        "export, after marking": ["export", name, "-o", "grades.csv", "--into", "sheet.csv"],
    }
    table(f"Seconds (and the command's peak MB) for {name}, from a Canvas download", "Students", *steps)
    for students in size, 10 * size:
        root = work / f"scale-{students}"
        lay_out(REPOSITORY, root, new_seed=False)
        run(root, "boostlab", "build", name)
        assignment = Course(root).assignment(name)
        roster = [(1000 + number, f"Simulated {number}") for number in range(students)]
        notebooks = (
            with_saved_pictures(handed_in(assignment, simulate(assignment, n, SEED).answers), assignment, n)
            for n in range(students)
        )
        uploads = ((*student, notebook) for student, notebook in zip(roster, notebooks, strict=True))
        canvas_download(name, uploads, root / "download.zip")
        canvas_sheet(name, roster, root / "sheet.csv")
        measured = []
        for step in steps.values():
            if step[0] == "export":
                mark_written_answers(root)
            measured.append("{:.1f} ({:.0f})".format(*run(root, "boostlab", *step)))
        row(students, *measured)
        shutil.rmtree(root)


def self_check(work: Path, names: list[str], size: int) -> None:
    table("Seconds for one self-check of the solved notebook", "Assignment", "Slowest", "Next slowest")
    course = Course(REPOSITORY)
    for name in names:
        cells = [
            [cell.name, cell.solved if cell.kind is Kind.ANSWER else cell.released]
            for cell in course.assignment(name).cells
            if cell.kind in (Kind.GIVEN, Kind.ANSWER, Kind.TEST)
        ]
        row(name, in_fresh_process("self_check.py", cells, course.folder("release", name), MPLBACKEND="agg"))


def main() -> None:
    parts = {"ratio": ratio, "scale": scale, "self-check": self_check}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; without one, all")
    parser.add_argument("--students", type=int, default=100)
    parser.add_argument("--only", action="append", metavar="ID", help="an assignment; may be repeated")
    options = parser.parse_args()
    if not set(options.parts) <= parts.keys() or options.students < 3:
        parser.error(f"the parts are {', '.join(parts)}, and a class has at least 3 students")
    names = options.only or Course(REPOSITORY).assignment_names()
    versions = f"Python {platform.python_version()}, nbgrader {metadata.version('nbgrader')}"
    print(f"{usable_cores()} cores, {platform.machine()}, {versions}")
    with tempfile.TemporaryDirectory() as work:
        for part in options.parts or parts:
            parts[part](Path(work), names, options.students)


if __name__ == "__main__":
    main()
