"""Simulated students, made from the reference, the valid variants and the known mistakes."""

import random
from dataclasses import dataclass, field

from boostlab.answers import Variant
from boostlab.assignment import Assignment
from boostlab.files import notebook_text

# In a class of ten. A mistaken student errs in about one exercise in four, and may leave the last ones out.
KINDS = (
    ["right", "differently right", "mistaken", "blank", "mistaken"]
    + ["differently right"] * 2
    + ["mistaken"] * 3
)
MISTAKE_RATE = 0.17  # beside the one mistake that each surely makes


@dataclass
class Simulated:
    kind: str
    answers: dict[str, str] = field(default_factory=dict)  # by cell; the other cells stay as released


def simulate(assignment: Assignment, number: int, seed: int = 0) -> Simulated:
    """Student `number` of a class. No two hand in the same file."""
    rng = random.Random(f"{seed}/{assignment.name}/{number}")
    student = Simulated(KINDS[number % len(KINDS)])
    if student.kind == "blank":
        return student
    names = list(assignment.answers)
    if student.kind == "mistaken":
        names = names[: len(names) - rng.choice([0, 0, 0, 1, 2])]
    surely_wrong = rng.choice(names or [""])
    for name in names:
        pool: list[Variant] = []
        if student.kind == "mistaken" and (name == surely_wrong or rng.random() < MISTAKE_RATE):
            pool = [mistake for mistake in assignment.mistakes if mistake.exercise == name]
        elif student.kind != "right":
            pool = [variant for variant in assignment.variants if variant.exercise == name]
        # Authors list the commonest first.
        weights = [1 / rank for rank in range(1, len(pool) + 1)]
        source = (
            assignment.source_of(rng.choices(pool, weights)[0]) if pool else assignment.answers[name].solved
        )
        student.answers[name] = source
    student.answers |= dict.fromkeys(assignment.written, f"The answer of simulated student {number}.")
    return student


def handed_in(assignment: Assignment, answers: dict[str, str], signature: str = "") -> str:
    """The released notebook with `answers` typed in, as a file's text."""
    cells = [cell.with_source(answers.get(cell.name, cell.released)) for cell in assignment.cells]
    notebook = assignment.notebook(cells)
    notebook["metadata"]["authors"] = [{"name": signature}]
    return notebook_text(notebook)
