"""What a hidden test cell calls when boostlab's grader is absent: in the master, or under plain nbgrader."""

import functools
import runpy
import sys
import types
from pathlib import Path
from typing import Any

from boostlab.assignment import Assignment
from boostlab.errors import BoostlabError
from boostlab.kit.probing import probes_in, run_probe
from boostlab.kit.verdict import CORRECT, judge
from boostlab.reference import reference_module
from boostlab.settings import Boostlab, load_config


def judge_here(name: str, exercise: str, namespace: dict[str, Any]) -> None:
    """Compare an answer with the reference on the hidden cases, all or nothing. Raise unless it is right."""
    assignment, seed, probes, reference = load(name)
    checks, outcomes = [], {}
    for item in probes_in(probes, exercise):
        expected = run_probe(item, reference, seed)
        if "value" not in expected:
            raise BoostlabError(f"The reference fails {item.check['name']}. Run `boostlab verify {name}`.")
        checks.append(item.check | {"expected": expected["value"]})
    if not checks:
        raise BoostlabError(f"checks/{name}/ has no probe for {exercise}.")
    for item in probes_in(probes, exercise):
        outcomes[item.check["name"]] = run_probe(item, namespace, seed)
    verdict = judge(checks, outcomes, list, assignment.judges)
    if verdict.status != CORRECT:
        raise AssertionError(" ".join([f"{exercise}: {verdict.status}.", *(f.label for f in verdict.failed)]))


@functools.cache
def load(name: str) -> tuple[Assignment, str, dict[str, Any], dict[str, Any]]:
    here = Path.cwd()
    root = next((folder for folder in [here, *here.parents] if (folder / "checks" / name).is_dir()), None)
    if root is None:
        raise BoostlabError(f"No folder above this notebook holds checks/{name}, so nothing can be judged.")
    assignment = Assignment(root / "source" / name, root / "checks" / name)
    public = sys.modules["probes"] = types.ModuleType("probes")
    exec(compile(assignment.check_source("probes.py"), "probes.py", "exec"), vars(public))
    hidden = assignment.checks / "hidden.py"
    probes = vars(public) | (runpy.run_path(str(hidden)) if hidden.exists() else {})
    reference = {"__name__": "reference"}
    exec(reference_module(assignment), reference)
    return assignment, str(Boostlab(config=load_config(root)).seed), probes, reference
