"""The self-check as a student calls it: `check`, `ready` and `summary`."""

import functools
import html
import importlib
import json
import os
import re
import sys
from pathlib import Path
from typing import Any

from .probing import PUBLIC_SEED, probes_in, run_probe
from .verdict import CORRECT, NOT_ATTEMPTED, Verdict, judge

WAITING = "waiting"
PLAUSIBLE = "no known mistake"
# Status -> sign, colour. The sign carries the meaning; the colour only repeats it.
LOOKS = {
    CORRECT: ("✓", "#009E73"),
    PLAUSIBLE: ("?", "#0072B2"),
    NOT_ATTEMPTED: ("○", "#888888"),
    WAITING: ("…", "#888888"),
}
FAILING = ("✗", "#D55E00")

# Exercise -> the answers that it was last checked with, and its verdict.
_checked: dict[str, tuple[list[Any], Verdict]] = {}


def check(exercise: str) -> None:
    """Try your answer on the public cases, and say what is wrong with it."""
    if being_graded():
        return
    _checked.pop(exercise, None)
    verdict = verdict_on(exercise, sys._getframe(1).f_globals)
    lines = verdict.advice()
    if verdict.failed:
        checks = stored_key()["exercises"][exercise]["checks"]
        for declared, finding in zip(checks, verdict.findings, strict=True):
            mark = "✗" if not finding.passed else "?" if declared["secret"] else "✓"
            lines.append(f"{mark} {finding.label}")
    sign, colour = LOOKS.get(verdict.status, FAILING)
    show(f"{sign} `{exercise}`: {verdict.status}", lines, colour)
    # nbgrader's Validate button takes a cell that does not raise for a pass.
    if verdict.share < 1 and os.environ.get("NBGRADER_EXECUTION") == "validate":
        raise AssertionError(" ".join([f"{exercise}: {verdict.status}.", *verdict.advice()]))


def ready(*exercises: str) -> bool:
    """Whether these answers pass their self-checks. If not, say which ones the cell is waiting for."""
    if being_graded():
        return True
    namespace = sys._getframe(1).f_globals
    verdicts = {name: verdict_on(name, namespace) for name in exercises}
    # A check may carry no points and still guard a later cell.
    waiting = [name for name, verdict in verdicts.items() if verdict.share < 1 or verdict.failed]
    if waiting:
        show(f"… This cell runs once the self-check passes for {listed(waiting)}.", [], LOOKS[WAITING][1])
    return not waiting


def summary() -> None:
    """Check every exercise afresh, and list what is left to do."""
    if being_graded():
        return
    _checked.clear()
    lines, passed = [], 0
    for name, entry in stored_key()["exercises"].items():
        verdict = verdict_on(name, sys._getframe(1).f_globals)
        passed += verdict.share == 1
        sign, _ = LOOKS.get(verdict.status, FAILING)
        lines.append(f"{sign} `{name}` ({in_points(entry['points'])}): {verdict.status}")
    total = len(lines)
    unjudged = any(line.startswith(LOOKS[PLAUSIBLE][0]) for line in lines)
    lines += [
        f"✎ `{name}` ({in_points(points)}): a person marks this. Have you written it?"
        for name, points in stored_key()["written"].items()
    ]
    if unjudged:
        lines.append("An answer marked ? may still be wrong: only the grader knows it.")
    lines.append("The grader tries other inputs too. Save the notebook before you hand it in.")
    _, colour = LOOKS[CORRECT if passed == total else WAITING]
    show(f"{passed} of {total} self-checks pass", lines, colour)


def being_graded() -> bool:
    return os.environ.get("NBGRADER_EXECUTION") == "autograde"


@functools.cache
def stored_key() -> dict[str, Any]:
    key: dict[str, Any] = json.loads(Path(__file__).with_name("key.json").read_text(encoding="utf-8"))
    return key


def verdict_on(exercise: str, namespace: dict[str, Any]) -> Verdict:
    exercises = stored_key()["exercises"]
    if exercise not in exercises:
        raise ValueError(f"There is no exercise {exercise!r}. The exercises are: {', '.join(exercises)}.")
    answers = [namespace.get(name) for name in [exercise, *exercises[exercise]["uses"]]]
    earlier = _checked.get(exercise)
    if earlier is None or any(old is not new for old, new in zip(earlier[0], answers, strict=True)):
        _checked[exercise] = answers, fresh_verdict(exercise, namespace)
    return _checked[exercise][1]


def fresh_verdict(exercise: str, namespace: dict[str, Any]) -> Verdict:
    entry = stored_key()["exercises"][exercise]
    probes = probes_in(vars(importlib.import_module(".probes", __package__)), exercise)
    outcomes = {item.check["name"]: run_probe(item, namespace, PUBLIC_SEED) for item in probes}
    verdict = judge(entry["checks"], outcomes, lambda: entry["mistakes"], {})
    if verdict.status == CORRECT:
        if all(check["minor"] or check["secret"] for check in entry["checks"]):
            note = "The self-check does not hold this answer: it is judged when you hand in."
            return Verdict(PLAUSIBLE, 1.0, note=note)
        return verdict

    unfinished = [
        name
        for name in entry["uses"]
        if name in names_used_by(namespace.get(exercise), namespace) and verdict_on(name, namespace).share < 1
    ]
    if unfinished:
        return Verdict(WAITING, 0.0, note=f"It uses {listed(unfinished)}: get that right first.")
    if verdict.status == NOT_ATTEMPTED:
        verdict.note = "Replace the placeholder with your answer, run that cell, then run this one again."
    return verdict


def names_used_by(answer: Any, namespace: dict[str, Any]) -> set[str]:
    """The names that a function or class mentions, itself or through others defined in the notebook."""
    names: set[str] = set()
    pending = [answer]
    while pending:
        item = pending.pop()
        if isinstance(item, type) and item.__module__ == namespace.get("__name__"):
            pending += [member for member in vars(item).values() if not isinstance(member, type)]
        elif getattr(item, "__globals__", None) is namespace:
            pending.append(item.__code__)
        elif hasattr(item, "co_names"):
            pending += [*item.co_consts, *(namespace.get(name) for name in set(item.co_names) - names)]
            names.update(item.co_names)
    return names


def in_points(points: float) -> str:
    return f"{points:g} point{'' if points == 1 else 's'}"


def listed(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def as_html(text: str) -> str:
    """Escape text, and set what stands in backticks as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text))


def show(title: str, lines: list[str], colour: str) -> None:
    from IPython.display import display

    body = "".join(f"<div>{as_html(line)}</div>" for line in lines)
    page = (
        f'<div style="border-left: 4px solid {colour}; padding: 4px 12px; line-height: 1.6">'
        f"<strong>{as_html(title)}</strong>{body}</div>"
    )
    display({"text/plain": "\n  ".join([title, *lines]), "text/html": page}, raw=True)
