"""`boostlab explain`: the hidden cases that one student failed. For the instructor's eyes only."""

import contextlib
import json
import textwrap
from collections.abc import Iterator
from typing import Any

from boostlab.assignment import Assignment
from boostlab.course import Course
from boostlab.errors import BoostlabError, Ungradable
from boostlab.kit.plain import rounded, same
from boostlab.kit.probing import Outcome
from boostlab.kit.verdict import WRONG, Check
from boostlab.marking import Marker

LONGEST_VALUE = 600


def failed_cases(
    course: Course, assignment: Assignment, student: str, only: str | None, unconfined: bool
) -> Iterator[str]:
    """Lines to print. The submission is run again, and nothing is stored."""
    with course.locked(), contextlib.closing(Marker(course, assignment, unconfined)) as marker:
        try:
            attempt = marker.attempt(student)
            verdicts = attempt.verdicts()
        except Ungradable as problem:
            raise BoostlabError(f"{student} cannot be graded: {problem}.") from problem
        with marker.key.session() as reference:
            for name, verdict in verdicts.items():
                if only not in (None, name) or not (verdict.failed or verdict.status == WRONG):
                    continue
                yield f"{name}: {verdict.status}. {' '.join(verdict.advice())}"
                checks = {check["name"]: check for check in marker.key.checks(name)}
                for finding in verdict.failed:
                    yield f"\n  ✗ {finding.label} (probe {finding.check})"
                    for call in reference.calls(name, finding.check, marker.key.seed):
                        yield textwrap.indent(f"called: {call}", "    ")
                    is_judged = finding.check in marker.key.judges
                    yield from compared(
                        checks[finding.check], attempt.outcomes[name][finding.check], is_judged
                    )
                yield ""


def compared(check: Check, outcome: Outcome, is_judged: bool) -> Iterator[str]:
    if "value" not in outcome:
        error = (
            f"{outcome['error']}: {outcome['message']}"
            if "error" in outcome
            else outcome.get("stopped", "no answer")
        )
        yield f"    student:   {error}"
        yield f"    reference: {brief(check['expected'])}"
        return
    yield f"    student:   {brief(outcome['value'])}"
    yield f"    reference: {brief(check['expected'])}"
    if is_judged:
        yield "    The two may differ: this result is judged by its function in judges.py."
    elif (found := first_difference(outcome["value"], check["expected"], check))[0]:
        yield f"    first difference, at {found[0]}: {brief(found[1])} against {brief(found[2])}"


def first_difference(got: Any, expected: Any, check: Check, path: str = "") -> tuple[str, Any, Any]:
    if type(got) is type(expected) and isinstance(got, list | dict) and len(got) == len(expected):
        for key in range(len(got)) if isinstance(got, list) else [key for key in expected if key in got]:
            if not same(got[key], expected[key], check["rtol"], check["atol"]):
                return first_difference(got[key], expected[key], check, f"{path}[{key!r}]")
    return path, got, expected


def brief(value: Any) -> str:
    text = json.dumps(rounded(value, 6), ensure_ascii=False)
    return text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]}…"
