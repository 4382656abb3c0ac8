"""Fresh environments: the wheel, the git URL, and a student's oldest allowed libraries."""

import json
import os
import subprocess
import sys

import pytest
from classroom import REPOSITORY, Classroom
from notebooks import add

from boostlab.assignment import Kind
from boostlab.course import Course

pytestmark = pytest.mark.installs

COURSE = Course(REPOSITORY)
BASE_PYTHON = sys._base_executable


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def new_environment(folder, *packages):
    run("uv", "venv", "--python", BASE_PYTHON, folder)
    run("uv", "pip", "install", "--python", folder, "--compile-bytecode", *packages)
    return folder / "bin"


@pytest.mark.parametrize("origin", ["wheel", "git URL"])
def test_an_installed_copy_runs_the_demo_and_hides_its_solutions(tmp_path, origin):
    package = f"git+{REPOSITORY.as_uri()}"
    if origin == "wheel":
        run("uv", "build", "--wheel", "--out-dir", tmp_path, REPOSITORY)
        (package,) = tmp_path.glob("*.whl")
    programs = new_environment(tmp_path / "env", package, "--constraint", REPOSITORY / "constraints.txt")
    outside = {"env": os.environ | {"PATH": os.defpath}, "cwd": tmp_path / "course"}

    run(programs / "boostlab", "init", tmp_path / "course", cwd=tmp_path)
    printed = run(programs / "boostlab", "demo", *(["ps1_adaboost"] if origin == "wheel" else []), **outside)
    assert "Commonest mistakes" in printed
    assert list((tmp_path / "course/demo").glob("feedback/*/ps1_adaboost/*.html"))

    installed = tmp_path / "env/share/boostlab/solutions/ps1_adaboost.py"
    assert installed.exists()
    assert list((tmp_path / "env/lib").rglob("ps1_adaboost*")) == []
    room = Classroom(tmp_path / "course", "ps1_adaboost")
    notebook = room.blank()
    room.hand_in(
        "curious", add(notebook, f"exec(open({str(installed)!r}).read())", notebook["cells"][-1]["id"])
    )
    run(programs / "boostlab", "grade", "ps1_adaboost", **outside)
    assert room.standings()["curious"].grade == 0
    assert "PermissionError" in room.feedback("curious")


@pytest.mark.parametrize("name", COURSE.assignment_names())
def test_the_self_check_agrees_on_the_oldest_libraries_allowed(tmp_path, name):
    assignment, release = COURSE.assignment(name), COURSE.folder("release", name)
    oldest = new_environment(
        tmp_path / "env", "--resolution", "lowest-direct", "-r", release / "requirements.txt"
    )
    answers = [(exercise, cell.solved) for exercise, cell in assignment.answers.items()]
    answers += [
        (item.exercise, assignment.source_of(item)) for item in assignment.variants + assignment.mistakes
    ]
    cells = [cell.solved for cell in assignment.cells if cell.kind in (Kind.GIVEN, Kind.ANSWER)]

    def verdicts(python):
        request = json.dumps({"cells": cells, "answers": answers})
        script, environment = REPOSITORY / "tests/self_check_verdicts.py", os.environ | {"MPLBACKEND": "agg"}
        printed = run(python, "-B", script, input=request, cwd=release, env=environment)
        return list(zip(answers, json.loads(printed.splitlines()[-1]), strict=True))

    assert verdicts(oldest / "python") == verdicts(sys.executable)
