"""Run a notebook in a real kernel, as "Run All" does."""

import copy

import nbformat
from nbclient import NotebookClient


def run_notebook(notebook, folder, without_boostlab=False):
    """Raises at the first traceback."""
    notebook = nbformat.from_dict(copy.deepcopy(notebook))
    for cell in notebook.cells:
        cell.source = "".join(cell.source)
    if without_boostlab:
        notebook.cells.insert(0, nbformat.v4.new_code_cell("import sys; sys.modules['boostlab'] = None"))
    return NotebookClient(notebook, timeout=None, startup_timeout=300).execute(cwd=str(folder))


def shown_by(notebook):
    """The text of each code cell's outputs, by the cell's id."""
    return {
        cell.id: "\n".join(output.get("text") or output.data.get("text/plain", "") for output in cell.outputs)
        for cell in notebook.cells
        if cell.cell_type == "code"
    }
