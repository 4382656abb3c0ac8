"""Judge an answer's outcomes against a key, and name the mistake."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from .plain import digest, layout, leaves, same
from .probing import Outcome

CORRECT = "correct"
PARTLY = "partly right"
WRONG = "wrong"
NOT_ATTEMPTED = "not attempted"

# A check as `probe` declares it, with the reference's value under "expected".
Check = dict[str, Any]
# A known mistake: {"name", "hint", "outcomes": its outcome on each check that it fails}.
Fingerprint = dict[str, Any]
Judge = Callable[[Any, Any], bool]


@dataclass
class Finding:
    check: str
    label: str
    passed: bool
    note: str = ""


@dataclass
class Verdict:
    status: str
    share: float  # of the exercise's points
    findings: list[Finding] = field(default_factory=list)
    hints: dict[str, str] = field(default_factory=dict)  # by the mistake's name
    note: str = ""

    @property
    def failed(self) -> list[Finding]:
        return [finding for finding in self.findings if not finding.passed]

    def advice(self) -> list[str]:
        """What to tell the student, each sentence once."""
        sentences = [self.note, *self.hints.values(), *(finding.note for finding in self.failed)]
        return [sentence for sentence in dict.fromkeys(sentences) if sentence]


def judge(
    checks: list[Check],
    outcomes: Mapping[str, Outcome],
    fingerprints: Callable[[], list[Fingerprint]],
    judges: Mapping[str, Judge],
) -> Verdict:
    """Give the verdict on one exercise. `fingerprints` is called only when a hint may be needed."""
    if all(is_blank(outcomes[check["name"]]) for check in checks):
        return Verdict(NOT_ATTEMPTED, 0.0)
    results = {check["name"]: passes(check, outcomes[check["name"]], judges) for check in checks}
    known = [] if all(results.values()) else fingerprints()
    mistakes = matching_mistakes(checks, outcomes, results, known, judges)
    explained = {name for mistake in mistakes for name in mistake["outcomes"]}

    findings = []
    for check in checks:
        name = check["name"]
        passed = name not in explained and results[name] is not False
        note = "" if passed or name in explained else why_it_failed(check, outcomes[name])
        findings.append(Finding(name, check["label"], passed, note))
    if all(finding.passed for finding in findings):
        return Verdict(CORRECT, 1.0, findings)

    earned = [check for check, finding in zip(checks, findings, strict=True) if finding.passed]
    share = 0.0
    if any(check["weight"] and not check["minor"] for check in earned):
        share = sum(check["weight"] for check in earned) / sum(check["weight"] for check in checks)
    hints = {mistake["name"]: mistake["hint"] for mistake in mistakes}
    return Verdict(CORRECT if share == 1 else PARTLY if share else WRONG, share, findings, hints)


def is_blank(outcome: Outcome) -> bool:
    return "missing" in outcome or outcome.get("error") == "NotImplementedError"


def passes(check: Check, outcome: Outcome, judges: Mapping[str, Judge]) -> bool | None:
    """Whether an outcome is right, or None if the key withholds the right value."""
    if "value" not in outcome:
        return False
    if "expected" not in check:
        return None
    got, expected = outcome["value"], check["expected"]
    if check["name"] not in judges:
        return same(got, expected, check["rtol"], check["atol"])
    try:
        return bool(judges[check["name"]](got, expected))
    except Exception:
        # On well-formed data the fault is the judge's, and must not become the student's.
        if layout(got) == layout(expected):
            raise
        return False


def matching_mistakes(
    checks: list[Check],
    outcomes: Mapping[str, Outcome],
    results: Mapping[str, bool | None],
    known: list[Fingerprint],
    judges: Mapping[str, Judge],
) -> list[Fingerprint]:
    """The known mistakes that this answer repeats: those that explain most first, none redundant."""
    by_name = {check["name"]: check for check in checks}
    candidates = []
    for mistake in known:
        shown = mistake["outcomes"]
        if not shown or any(results[name] for name in shown):
            continue
        alike = {name for name in shown if same_outcome(by_name[name], outcomes[name], shown[name])}
        # A judged value depends on choices that the contract leaves free, so it need not repeat.
        if alike and alike >= shown.keys() - judges.keys():
            candidates.append((len(alike), len(shown), mistake))

    mistakes: list[Fingerprint] = []
    explained: set[str] = set()
    for _, _, mistake in sorted(candidates, key=lambda candidate: candidate[:2], reverse=True):
        if not explained & mistake["outcomes"].keys():
            mistakes.append(mistake)
            explained.update(mistake["outcomes"])
    return mistakes


def same_outcome(check: Check, outcome: Outcome, known: Outcome) -> bool:
    if "error" in known:
        return bool(outcome.get("error") == known["error"])
    if "value" not in outcome:
        return False
    if "digest" in known:
        return bool(digest(outcome["value"]) == known["digest"])
    return same(outcome["value"], known["value"], check["rtol"], check["atol"])


def why_it_failed(check: Check, outcome: Outcome) -> str:
    """A sentence for a failure that no known mistake explains."""
    if "stopped" in outcome:
        return f"Your code was stopped: {outcome['stopped']}."
    if is_blank(outcome):
        return "Part of the answer is still blank, or a `raise NotImplementedError()` line is in the way."
    if "error" in outcome:
        error = outcome["error"] + (f" ({outcome['message']})" if outcome.get("message") else "")
        if outcome.get("code"):
            return f"Your code raised {error} at line {outcome['line']}: `{outcome['code']}`"
        return (
            f"Calling your answer or reading its result raised {error}. Compare its parameters, "
            "attributes and what it returns with the description; a missing `return` does this too."
        )
    if set(leaves(outcome["value"])) == {None}:
        return "The result is None. Is a `return` missing?"
    return str(check["advice"])
