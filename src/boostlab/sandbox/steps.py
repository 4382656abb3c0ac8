"""What the grader asks a fork to run."""

from enum import Enum, auto
from typing import NamedTuple


class Role(Enum):
    GIVEN = auto()
    ANSWER = auto()
    STUB = auto()  # an untouched answer cell: it never replaces an answer written elsewhere
    ADDED = auto()
    ON_DEMAND = auto()  # only its imports run, unless an answer needs a name that it alone defines
    REFERENCE = auto()  # stands in for a failed answer, whatever later cells define


class Code(NamedTuple):
    key: str  # names the cell in outputs, errors and skipped statements
    role: Role
    source: str
    exercise: str = ""


# A cell's key and the line on which one of its statements starts. Line 0 is the whole cell.
Step = tuple[str, int]
