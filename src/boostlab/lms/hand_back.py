"""The class's feedback as one zip, named so that the LMS gives each page to its student."""

import io
import json
import zipfile
from pathlib import Path

from boostlab.assignment import Assignment
from boostlab.course import Course
from boostlab.feedback import page_path
from boostlab.lms import CANVAS
from boostlab.lms.refreshing import refreshed
from boostlab.lms.results import Result


def write_feedback_zip(course: Course, assignment: Assignment, results: list[Result], path: Path) -> int:
    """Bring the pages up to date, and pack them. Return how many there are."""
    current = [result for result in results if not result.is_stale]
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    try:
        # Not compressed: pages are mostly pictures, so that would take long and save a quarter.
        with zipfile.ZipFile(draft, "w") as archive:
            pages = refreshed(course, assignment, [result.standing for result in current])
            for result, _ in zip(current, pages, strict=True):
                page = page_path(course, assignment, result.student).read_bytes()
                archive.writestr(*handed_back(result, f"{assignment.name}-feedback.html", page))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return len(current)


def handed_back(result: Result, name: str, page: bytes) -> tuple[str, bytes]:
    """A page's path in the zip, and its content."""
    receipt = result.receipt
    if receipt is None:
        return f"{result.student}/{name}", page
    # Canvas gives the file back under the upload's name, so it has to be a file of that kind.
    if receipt.lms == CANVAS and receipt.file.lower().endswith(".ipynb"):
        return receipt.prefix + receipt.file, as_notebook(page)
    if receipt.lms == CANVAS and receipt.file.lower().endswith(".zip"):
        return receipt.prefix + receipt.file, as_zip(name, page)
    return receipt.prefix + name, page


def as_notebook(page: bytes) -> bytes:
    output = {"output_type": "display_data", "metadata": {}, "data": {"text/html": page.decode()}}
    cell: dict[str, object] = {
        "cell_type": "code",
        "metadata": {},
        "execution_count": None,
        "source": "# Your feedback is below. Running this cell would clear it.",
        "outputs": [output],
    }
    return json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}).encode()


def as_zip(name: str, page: bytes) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(name, page)
    return packed.getvalue()
