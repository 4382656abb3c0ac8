"""What students do to notebooks. Each function changes a notebook dict and returns it."""

import copy

WRONG_CENTRE = "def centre(values):\n    return sum(values)"
RIGHT_CENTRE = "def centre(values):\n    return sum(values) / len(values)"


def index(notebook, name):
    return next(number for number, cell in enumerate(notebook["cells"]) if cell.get("id") == name)


def cell(notebook, name):
    return notebook["cells"][index(notebook, name)]


def add(notebook, source, after, kind="code"):
    new = {"cell_type": kind, "id": f"new{len(notebook['cells'])}", "metadata": {}, "source": source}
    if kind == "code":
        new |= {"outputs": [], "execution_count": None}
    notebook["cells"].insert(index(notebook, after) + 1, new)
    return notebook


def edit(notebook, name, **changes):
    cell(notebook, name).update(changes)
    return notebook


def append(notebook, name, text):
    return edit(notebook, name, source=f"{cell(notebook, name)['source']}\n{text}")


def duplicate(notebook, name, source):
    twin = copy.deepcopy(cell(notebook, name)) | {"id": f"copy{len(notebook['cells'])}", "source": source}
    notebook["cells"].insert(index(notebook, name) + 1, twin)
    return notebook


def delete(notebook, *names):
    for name in names:
        del notebook["cells"][index(notebook, name)]
    return notebook


def move(notebook, name, position):
    notebook["cells"].insert(position, notebook["cells"].pop(index(notebook, name)))
    return notebook


def without_metadata(notebook, keep_ids=False):
    for number, each in enumerate(notebook["cells"]):
        each["metadata"] = {} if keep_ids else {"id": f"colab{number}"}
        if not keep_ids:
            del each["id"]
    return notebook | {"metadata": {"colab": {"provenance": []}}}
