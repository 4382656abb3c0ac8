"""The numbers in the class report: how scores are spread, and how each exercise went."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from boostlab.standing import Standing

BANDS = 10
FEWEST_TO_CORRELATE = 10  # in a smaller class, one student decides the figure
FULL, PART, ZERO, BLANK, UNMARKED = "full marks", "some points", "no points", "not attempted", "to mark"
OUTCOMES = FULL, PART, ZERO, BLANK, UNMARKED


@dataclass
class ExerciseResult:
    name: str
    points: float
    outcomes: Counter[str]  # students, by each of OUTCOMES
    correlation: float | None  # of its score with the score on the other exercises
    separation: str  # the same in words, or why there is no figure

    @property
    def pass_rate(self) -> float | None:
        """The share of students with full marks. None while answers wait for a mark."""
        return None if self.outcomes[UNMARKED] else self.outcomes[FULL] / self.outcomes.total()


def histogram(scores: Sequence[float], most: float) -> list[int]:
    """How many scores lie in each tenth of `most`. Full marks and extra credit count in the last."""
    # Rounding keeps a score that lies on a boundary out of the band below.
    bands = Counter(min(max(int(round(BANDS * score / (most or 1), 6)), 0), BANDS - 1) for score in scores)
    return [bands[band] for band in range(BANDS)]


def exercise_results(graded: Sequence[Standing]) -> list[ExerciseResult]:
    """One result for each exercise, in the notebook's order."""
    if not graded:
        return []
    # Blank notebooks would make every exercise seem to separate well.
    workers = [standing for standing in graded if standing.record.answers or standing.earned]
    unfinished = {name for standing in graded for name in standing.unmarked}
    scores = {
        name: [standing.marks[name].score or 0.0 for standing in workers]
        for name in graded[0].marks
        if name not in unfinished
    }
    totals = [sum(row) for row in zip(*scores.values(), strict=True)]
    return [
        ExerciseResult(
            name,
            mark.points,
            Counter(outcome(standing, name) for standing in graded),
            *(separation(scores[name], totals) if name in scores else (None, "not all marked")),
        )
        for name, mark in graded[0].marks.items()
    ]


def outcome(standing: Standing, exercise: str) -> str:
    mark = standing.marks[exercise]
    if mark.score is None:
        return UNMARKED
    if mark.score > 0:
        return FULL if mark.score >= round(mark.points, 2) else PART
    return ZERO if exercise in standing.record.answers else BLANK


def separation(scores: Sequence[float], totals: Sequence[float]) -> tuple[float | None, str]:
    """The item–rest correlation of one exercise, and what it means."""
    own = [round(score, 4) for score in scores]
    rest = [round(total - score, 4) for score, total in zip(scores, totals, strict=True)]
    if len(own) < FEWEST_TO_CORRELATE:
        return None, "too few students"
    if len(set(own)) == 1:
        return None, "all scored the same"
    if len(set(rest)) == 1:
        return None, "no differences elsewhere"
    found = round(statistics.correlation(own, rest), 2) + 0.0  # adding 0.0 turns -0.0 into 0.0
    if found <= -0.2:
        return found, "backwards"
    return found, "well" if found >= 0.4 else "somewhat" if found >= 0.2 else "hardly"
