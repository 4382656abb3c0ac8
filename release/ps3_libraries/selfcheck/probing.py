"""Declare probes and run them on an answer."""

import contextlib
import copy
import hashlib
import inspect
import io
import linecache
import random
import traceback
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from .plain import plain, same

PUBLIC_SEED = "public"

# What came of one probe: {"value": plain data}, {"error": type name, ...}, {"missing": True}
# or, from the grader, {"stopped": reason}.
Outcome = dict[str, Any]
ProbeFunction = Callable[[Any, Any], Any]


@dataclass(frozen=True)
class Probe:
    exercise: str
    function: ProbeFunction
    check: dict[str, Any]  # all that the judge needs to know, as plain data


def probe(
    exercise: str,
    *,
    weight: float = 1,
    minor: bool = False,
    secret: bool = False,
    expect: Any = None,
    rtol: float = 1e-4,
    atol: float = 1e-6,
) -> Callable[[ProbeFunction], Probe]:
    """Declare `function(answer, rng)` as a check of `exercise`.

    The docstring's first paragraph names the property; the rest says where to look when it fails.
    `minor`: earns nothing unless a check that is not minor passes too.
    `secret`: the self-check knows the common wrong values, but not the right one.
    `expect`: a worked number, which the reference must give too.
    """

    def declare(function: ProbeFunction) -> Probe:
        label, _, advice = (inspect.getdoc(function) or function.__name__).partition("\n\n")
        check = {
            "name": function.__name__,
            "label": " ".join(label.split()),
            "advice": " ".join(advice.split()),
            "weight": weight,
            "minor": minor,
            "secret": secret,
            "expect": plain(expect),
            "rtol": rtol,
            "atol": atol,
        }
        return Probe(exercise, function, check)

    return declare


def probes_in(names: Mapping[str, Any], exercise: str) -> list[Probe]:
    """The probes of one exercise among a module's names, in the order written."""
    return [item for item in names.values() if isinstance(item, Probe) and item.exercise == exercise]


def unchanged(function: Callable[..., Any], *arguments: Any) -> bool:
    """Call `function`; say whether it left its arrays, tables, lists and dicts as they were."""
    before = copy.deepcopy(plain(arguments))
    function(*arguments)
    return same(plain(arguments), before, rtol=0, atol=0)


def run_probe(item: Probe, namespace: dict[str, Any], seed: str) -> Outcome:
    """Probe the answer that `namespace` holds, quietly, on inputs drawn from `seed`."""
    import numpy as np

    answer = namespace.get(item.exercise)
    if answer is None or answer is Ellipsis:
        return {"missing": True}
    number = int.from_bytes(hashlib.sha256(f"{seed}/{item.check['name']}".encode()).digest()[:8])
    # An answer that takes no seed still gets one verdict, and the student's own stream goes on after.
    states = random.getstate(), np.random.get_state()
    random.seed(0)
    np.random.seed(0)
    try:
        with (
            contextlib.redirect_stdout(io.StringIO()),
            contextlib.redirect_stderr(io.StringIO()),
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
        ):
            return {"value": plain(item.function(answer, np.random.default_rng(number)))}
    except (Exception, SystemExit) as error:
        return describe_error(error, namespace)
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])


def describe_error(error: BaseException, namespace: dict[str, Any]) -> Outcome:
    """The error's built-in type, its message and the last line of the notebook that it passed through."""
    kind = next(base for base in type(error).__mro__ if base.__module__ == "builtins")
    outcome: Outcome = {"error": kind.__name__, "message": str(error)[:300]}
    for frame, line in traceback.walk_tb(error.__traceback__):
        if frame.f_globals is namespace:
            file = frame.f_code.co_filename
            outcome |= {"file": file, "line": line, "code": linecache.getline(file, line).strip()}
    return outcome
