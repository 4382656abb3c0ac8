"""`boostlab verify`: prove that an assignment's checks pass what is right and catch what is wrong."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from boostlab.key import Key
from boostlab.kit.probing import PUBLIC_SEED
from boostlab.kit.verdict import CORRECT, NOT_ATTEMPTED, Verdict
from boostlab.mutants import mutants


def variant_problems(key: Key) -> Iterator[str]:
    """The reference, probed afresh, and every variant must be right. The untouched cells must be blank."""
    assignment = key.assignment
    right = [(name, "the reference", cell.solved) for name, cell in assignment.answers.items()]
    right += [
        (item.exercise, f"variant '{item.name}'", assignment.source_of(item)) for item in assignment.variants
    ]
    with key.session() as session:
        for exercise, what, source in right:
            verdict = key.judge(exercise, key.probe(session, exercise, source), hints=False)
            if verdict.status != CORRECT:
                yield f"{exercise}, seed {key.seed}: {what} fails {described(verdict)}"
        for exercise, cell in assignment.answers.items():
            verdict = key.judge(exercise, key.probe(session, exercise, cell.released), hints=False)
            if verdict.status != NOT_ATTEMPTED:
                yield f"{exercise}, seed {key.seed}: the untouched cell is {verdict.status}"


def mistake_problems(key: Key) -> Iterator[str]:
    """Every mistake must lose points and get its own hint. The self-check may miss one, not misname it."""
    with key.session() as session:
        for mistake in key.assignment.mistakes:
            outcomes = key.probe(session, mistake.exercise, key.assignment.source_of(mistake))
            verdict = key.judge(mistake.exercise, outcomes)
            where = f"{mistake.exercise}, seed {key.seed}: mistake '{mistake.name}'"
            if verdict.share == 1 and key.seed != PUBLIC_SEED:
                yield f"{where} earns full marks"
            elif verdict.status != CORRECT and list(verdict.hints) != [mistake.name]:
                yield f"{where} gets the hints {list(verdict.hints)}; it fails {described(verdict)}"


@dataclass
class MutantCounts:
    killed: int = 0
    equivalent: int = 0
    problems: list[str] = field(default_factory=list)


def try_mutants(key: Key, exercise: str) -> MutantCounts:
    counts = MutantCounts()
    excused = {item.mutation for item in key.assignment.equivalents if item.exercise == exercise}
    # A mutant may loop for ever, so the time allowed is short.
    with key.session(step_seconds=1 + 5 * key.slowest_seconds()) as session:
        for mutation, source in mutants(key.assignment.answers[exercise].source).items():
            if key.judge(exercise, key.probe(session, exercise, source), hints=False).share < 1:
                counts.killed += 1
            elif mutation in excused:
                counts.equivalent += 1
                excused.remove(mutation)
            else:
                counts.problems.append(f"{exercise}: a mutant survives: {mutation!r}")
    counts.problems += [
        f"{exercise}: listed as equivalent, but it fails or is no mutation: {m!r}" for m in excused
    ]
    return counts


def described(verdict: Verdict) -> str:
    return "; ".join(
        f"{finding.check} ({finding.note})" if finding.note else finding.check for finding in verdict.failed
    )
