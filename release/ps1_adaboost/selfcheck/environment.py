"""Check that the libraries in the release's requirements.txt work, and name the fix."""

import importlib
import sys
from pathlib import Path

from .notebook import FAILING, LOOKS, being_graded, show
from .verdict import CORRECT

IMPORT_NAMES = {"scikit-learn": "sklearn", "xgboost-cpu": "xgboost"}
# The notebook may run in another editor, and draws still pictures where there are no widgets.
OPTIONAL = {"jupyterlab", "ipywidgets"}
INSTALL = "Run `%pip install -r requirements.txt` in a new cell, then restart the kernel."


def environment() -> None:
    """Say whether this Python can run the assignment and, if not, what to do."""
    if being_graded():
        return
    problems = find_problems(Path(__file__).parent.with_name("requirements.txt"))
    if problems:
        show("✗ This environment needs a fix", [*problems, "README.md has the full set-up."], FAILING[1])
    else:
        show("✓ This environment has all that the assignment needs", [], LOOKS[CORRECT][1])


def find_problems(requirements: Path) -> list[str]:
    from packaging.requirements import Requirement  # comes with every Jupyter kernel

    if sys.version_info[:2] < (3, 11):  # noqa: UP036
        return ["This kernel's Python is older than 3.11. Install a newer one and start JupyterLab with it."]
    problems = []
    for line in requirements.read_text(encoding="utf-8").splitlines():
        if not (text := line.partition("#")[0].strip()):
            continue
        wanted = Requirement(text)
        if wanted.name in OPTIONAL or (wanted.marker and not wanted.marker.evaluate()):
            continue
        try:
            version = importlib.import_module(IMPORT_NAMES.get(wanted.name, wanted.name)).__version__
        except ModuleNotFoundError:
            problems.append(f"`{wanted.name}` is not installed. {INSTALL}")
        except Exception as error:
            problems.append(f"`{wanted.name}` does not load. {fix_for(str(error))}")
        else:
            if not wanted.specifier.contains(version, prereleases=True):
                problems.append(f"`{wanted.name}` is {version}, but must be {wanted.specifier}. {INSTALL}")
    return problems


def fix_for(message: str) -> str:
    if "libomp" in message:
        return "It needs OpenMP: run `brew install libomp` in a terminal, then restart the kernel."
    if "libgomp" in message:
        return "It needs OpenMP: run `sudo apt install libgomp1` in a terminal, then restart the kernel."
    return f"It says: {message[:200]}. {INSTALL}"
