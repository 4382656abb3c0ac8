"""What `build` generates for one assignment: the release with its self-check, and the reference module."""

import json
import re
from importlib import resources
from pathlib import Path
from typing import Any

from nbformat import from_dict
from nbgrader.preprocessors import CheckCellMetadata, ComputeChecksums, LockCells

from boostlab import kit
from boostlab.assignment import Assignment, Kind
from boostlab.errors import BoostlabError
from boostlab.files import files_under, notebook_text
from boostlab.key import Key
from boostlab.kit.plain import digest, rounded
from boostlab.kit.verdict import Check, Fingerprint
from boostlab.leaks import find_leaks, secret_lines, secret_numbers
from boostlab.reference import reference_module

KEY_FILE = "selfcheck/key.json"
STORED_DECIMALS = 10


def release_files(
    assignment: Assignment, public: Key, course_assignments: list[Assignment]
) -> dict[str, bytes]:
    """Every file of `release/<id>/`. Raises rather than return one that leaks."""
    setup_page = (resources.files("boostlab") / "templates/setup.md").read_text(encoding="utf-8")
    probes = re.sub(r"\bboostlab\.kit\b", "selfcheck", assignment.check_source("probes.py"))
    files = {
        assignment.master.name: notebook_text(released_notebook(assignment)).encode(),
        "README.md": setup_page.format(name=assignment.name).encode(),
        **assignment.support_files,
        **{f"selfcheck/{name}": code for name, code in files_under(Path(kit.__file__).parent).items()},
        "selfcheck/probes.py": probes.encode(),
        KEY_FILE: json.dumps(stored_key(assignment, public), ensure_ascii=False).encode() + b"\n",
    }
    secrets = [line for other in course_assignments for line in secret_lines(other)]
    numbers = [
        number
        for name in assignment.answers
        for check in public.checks(name)
        if check["secret"]
        for number in secret_numbers(
            f"the answer to {name}", check["expected"], range(3, STORED_DECIMALS + 1)
        )
    ]
    leaks = find_leaks(files, secrets, numbers)
    # No scan can read inside a PDF or a zip.
    leaks += [
        f"{name} is named like an export of a master. Move or rename it"
        for name in assignment.support_files
        if Path(name).name.startswith(tuple(f"{other.name}." for other in course_assignments))
    ]
    if leaks:
        raise BoostlabError(
            "\n  ".join([f"{assignment.name} was not released, because it would leak:", *leaks])
        )
    return files


def released_notebook(assignment: Assignment) -> dict[str, Any]:
    cells = [cell.with_source(cell.released) for cell in assignment.cells]
    for master, cell in zip(assignment.cells, cells, strict=True):
        if master.kind is Kind.WRITTEN:
            cell.pop("attachments", None)
    notebook = from_dict(assignment.notebook(cells))
    for step in LockCells, ComputeChecksums, CheckCellMetadata:
        notebook, _ = step().preprocess(notebook, {})
    return dict(notebook)


def stored_key(assignment: Assignment, public: Key) -> dict[str, Any]:
    """The key that the self-check carries: public values only, and no one-number answer."""
    exercises = {}
    for name in assignment.answers:
        checks = public.checks(name)
        mistakes = [veiled(mistake, checks) for mistake in public.fingerprints(name)]
        exercises[name] = {
            "points": assignment.tests[name].points,
            "uses": public.uses(name),
            "checks": [
                {k: v for k, v in check.items() if not (check["secret"] and k in ("expect", "expected"))}
                | ({} if check["secret"] else {"expected": rounded(check["expected"], STORED_DECIMALS)})
                for check in checks
            ],
            "mistakes": [rounded(mistake, STORED_DECIMALS) for mistake in mistakes if mistake["outcomes"]],
        }
    return {
        "exercises": exercises,
        "written": {name: cell.points for name, cell in assignment.written.items()},
    }


def veiled(mistake: Fingerprint, checks: list[Check]) -> Fingerprint:
    """A fingerprint from which the right value of a secret check cannot be read."""
    outcomes = dict(mistake["outcomes"])
    for check in checks:
        if check["secret"] and "value" in outcomes.get(check["name"], {}):
            token = digest(outcomes.pop(check["name"])["value"])
            if token != digest(check["expected"]):
                outcomes[check["name"]] = {"digest": token}
    return mistake | {"outcomes": outcomes}


def solution_files(assignment: Assignment) -> dict[str, bytes]:
    """The reference module, and the support modules that it imports."""
    files = {f"{assignment.name}.py": reference_module(assignment).encode()}
    pending = list(files.values())
    while pending:
        for module in re.findall(rb"^(?:from|import) (\w+)", pending.pop(), re.M):
            name = f"{module.decode()}.py"
            if name in assignment.support_files and name not in files:
                files[name] = assignment.support_files[name]
                pending.append(files[name])
    return files
