"""Where one student stands on one assignment, as the gradebook has it."""

import datetime as dt
from dataclasses import dataclass, field

from boostlab.record import Record


@dataclass
class Mark:
    points: float
    auto: float | None = None  # None on a written answer that was attempted
    manual: float | None = None
    extra: float | None = None
    comment: str = ""
    needs_look: bool = False  # nbgrader's needs_manual_grade

    @property
    def score(self) -> float | None:
        """None until it is marked. A person's mark outranks the grader's."""
        base = self.auto if self.manual is None else self.manual
        return None if base is None else base + (self.extra or 0)


@dataclass
class Standing:
    student: str
    record: Record = field(default_factory=Record)
    marks: dict[str, Mark] = field(default_factory=dict)  # by exercise, in the notebook's order
    timestamp: dt.datetime | None = None
    seconds_late: float = 0.0
    penalty: float = 0.0

    @property
    def is_graded(self) -> bool:
        return any(mark.score is not None for mark in self.marks.values())

    @property
    def unmarked(self) -> list[str]:
        return [name for name, mark in self.marks.items() if mark.score is None]

    @property
    def earned(self) -> float:
        """The points so far, before the late penalty."""
        return round(sum(mark.score or 0 for mark in self.marks.values()), 4)

    @property
    def so_far(self) -> float | None:
        """The points so far, after the late penalty. None if nothing could be graded, which is not a 0."""
        return round(self.earned - self.penalty, 4) if self.is_graded else None

    @property
    def grade(self) -> float | None:
        """The final grade. None until every answer has a mark."""
        return None if self.unmarked else self.so_far

    def attention(self) -> list[str]:
        """Why a person should look at this submission, apart from marking its written answers."""
        reasons = list(self.record.notes)
        if self.record.problem:
            kept = " The earlier attempt's marks are kept." if self.is_graded else ""
            reasons.insert(0, f"not graded: {self.record.problem}.{kept}")
        changed = [name for name, mark in self.marks.items() if mark.needs_look and mark.manual is not None]
        if changed:
            reasons.append(f"changed since it was marked by hand, and the mark is kept: {', '.join(changed)}")
        return reasons
