"""The worked solutions: the solved notebook, run, as one page without hidden tests or rubrics."""

import re
import subprocess
import tempfile
from pathlib import Path

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbconvert import HTMLExporter
from nbformat import from_dict

from boostlab.assignment import Assignment, Cell, Kind
from boostlab.course import Course
from boostlab.files import files_under, write_whole

RUBRIC = re.compile(r"^[\W_]*(?:Rubric|BEGIN MARK SCHEME)\b.*|\*\*Rubric\b.*", re.M | re.S | re.I)


def write_handout(course: Course, assignment: Assignment) -> Path:
    cells = [cell.with_source(worked(cell)) for cell in assignment.cells if cell.kind is not Kind.TEST]
    notebook = from_dict(assignment.notebook(cells))
    # This Python's own kernel, whichever others are installed.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files_under(course.folder("release", assignment.name)).items():
            write_whole(Path(folder, name), content)
        try:
            client = NotebookClient(notebook, km=kernel, timeout=None)
            client.execute(cwd=folder, cleanup_kc=True, stderr=subprocess.DEVNULL)
        except CellExecutionError as error:
            raise assignment.fault(
                f"a cell fails when the solved notebook is run: {error.ename}: {error.evalue}"
            ) from error
    for cell in notebook.cells:
        if cell.cell_type == "code":  # a slider needs a kernel; its still picture stays
            cell.outputs = [
                o for o in cell.outputs if not any("widget" in kind for kind in o.get("data", {}))
            ]
    notebook.metadata.pop("widgets", None)
    page, _ = HTMLExporter().from_notebook_node(
        notebook, {"metadata": {"name": f"{assignment.name}: solutions"}}
    )
    path = course.handout(f"{assignment.name}-solutions.html")
    write_whole(path, page)
    return path


def worked(cell: Cell) -> str:
    return RUBRIC.sub("", cell.source).strip() if cell.kind is Kind.WRITTEN else cell.solved
