"""A student's feedback page, drawn from the marked notebook and the gradebook. No student code runs here."""

import hashlib
import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from markupsafe import Markup

from boostlab.assignment import Assignment
from boostlab.course import Course
from boostlab.files import write_whole
from boostlab.kit.verdict import CORRECT, NOT_ATTEMPTED, Verdict
from boostlab.pages import TEMPLATES
from boostlab.standing import Mark, Standing
from boostlab.upload import EXCHANGE_FILES

INERT_START = '<div class="tex2jax_ignore'


@dataclass
class Row:
    name: str
    mark: Mark
    verdict: Verdict | None
    status: str
    tone: str = "quiet"
    headline: str = ""


def notebook_path(course: Course, assignment: Assignment, student: str) -> Path:
    return course.folder("autograded", assignment.name, student) / f"{assignment.name}.ipynb"


def page_path(course: Course, assignment: Assignment, student: str) -> Path:
    return course.folder("feedback", assignment.name, student) / f"{assignment.name}.html"


def read_marked_notebook(course: Course, assignment: Assignment, student: str) -> dict[str, Any]:
    """The student's notebook in `autograded/`; one without cells if it is gone or unreadable."""
    try:
        return dict(json.loads(notebook_path(course, assignment, student).read_bytes()))
    except (FileNotFoundError, ValueError):
        return {"cells": []}


def refresh_page(
    course: Course, assignment: Assignment, standing: Standing, notebook: dict[str, Any] | None = None
) -> None:
    """Write the page, unless the one on disk already shows this standing."""
    path = page_path(course, assignment, standing.student)
    shown = (
        standing.record.fingerprint,
        standing.record.problem,
        standing.marks,
        standing.penalty,
        standing.seconds_late,
    )
    stamp = hashlib.sha256(ascii(shown).encode()).hexdigest()
    if notebook is None:
        if path.exists():
            with path.open("rb") as page:
                if stamp.encode() in page.read(200):
                    return
        notebook = read_marked_notebook(course, assignment, standing.student)
    # nbgrader's exchange needs these beside the page to hand it back.
    for name in EXCHANGE_FILES:
        if (kept := notebook_path(course, assignment, standing.student).with_name(name)).exists():
            write_whole(path.with_name(name), kept.read_bytes())
    write_whole(path, render(assignment, standing, notebook, stamp))


def render(assignment: Assignment, standing: Standing, notebook: dict[str, Any], stamp: str) -> str:
    return TEMPLATES.get_template("feedback.html").render(
        stamp=stamp,
        assignment=assignment.name,
        standing=standing,
        most=assignment.points,
        waiting=sum(standing.marks[name].points for name in standing.unmarked),
        lateness=in_words(standing.seconds_late),
        rows={name: row_for(name, standing) for name in standing.marks},
        cells=[shown_of(cell) for cell in notebook["cells"]],
    )


def row_for(name: str, standing: Standing) -> Row:
    mark, verdict = standing.marks[name], standing.record.verdicts.get(name)
    if verdict is None:
        status = (
            "Not marked yet" if mark.score is None else "Not attempted" if mark.manual is None else "Marked"
        )
        return Row(name, mark, None, status, headline="See the comment." if mark.comment else "")
    row = Row(name, mark, verdict, verdict.status.capitalize())
    if verdict.status == CORRECT:
        row.tone = "good"
    elif verdict.status != NOT_ATTEMPTED:
        row.tone = "bad"
        row.headline = next(
            iter([*verdict.hints.values(), *(f"✗ {f.label}" for f in verdict.failed), verdict.note])
        )
    return row


def shown_of(cell: dict[str, Any]) -> dict[str, Any]:
    """A student's own cell whole; of the master's cells, only the pictures."""
    marks = cell["metadata"].get("nbgrader", {})
    is_own = marks.get("solution") or "added" in cell["metadata"].get("tags", [])
    source = "".join(cell["source"]) if is_own else ""
    outputs = [o for o in cell.get("outputs", []) if is_own or "image/png" in o.get("data", {})]
    shown = {
        "exercise": marks.get("grade_id") if is_own else None,
        "code": "",
        "text": "",
        "outputs": outputs,
    }
    if cell["cell_type"] == "code":
        return shown | {"code": source}
    # Only text that the grader rendered is markup. Another executor may have written this notebook.
    return shown | {"text": Markup(source) if source.startswith(INERT_START) else source}


def in_words(seconds: float) -> str:
    unit, size = (
        ("day", 86400) if seconds > 2 * 86400 else ("hour", 3600) if seconds > 7200 else ("minute", 60)
    )
    count = math.ceil(seconds / size) if unit == "minute" else round(seconds / size, 1)
    return f"{count:g} {unit}{'' if count == 1 else 's'}"
