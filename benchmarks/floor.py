"""Print the seconds per notebook that the students' code and the probes take, with no grader around them."""

import contextlib
import io
import json
import runpy
import sys
import time
from pathlib import Path

from boostlab.kit.probing import probes_in, run_probe


def work_through(cells: list[str]) -> None:
    namespace = {"__name__": "notebook"}
    for source in cells:
        with contextlib.suppress(Exception), contextlib.redirect_stdout(io.StringIO()):
            exec(source, namespace)
    for exercise in request["exercises"]:
        for item in probes_in(probes, exercise):
            run_probe(item, namespace, "floor")
    sys.modules["matplotlib.pyplot"].close("all")


request = json.load(sys.stdin)
sys.path += [".", request["checks"]]
hidden = Path(request["checks"], "hidden.py")
probes = vars(__import__("probes")) | (runpy.run_path(str(hidden)) if hidden.exists() else {})
work_through(request["notebooks"][0])  # imports and first calls are not counted
start = time.perf_counter()
for notebook in request["notebooks"]:
    work_through(notebook)
print((time.perf_counter() - start) / len(request["notebooks"]))
