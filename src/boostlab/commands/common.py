"""What the commands share."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from boostlab.assignment import Assignment
    from boostlab.course import Course

AssignmentId = Annotated[str, typer.Argument(metavar="ID", help="The assignment, such as ps1_adaboost.")]
OptionalId = Annotated[str | None, typer.Argument(metavar="[ID]", help="The assignment. Without it, all.")]
NOT_PRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def open_course(name: str | None) -> tuple["Course", list["Assignment"]]:
    """The course in the current folder, with the named assignment or else with all."""
    from boostlab.course import Course

    course = Course(Path.cwd())
    return course, [course.assignment(each) for each in ([name] if name else course.assignment_names())]


def say(text: str = "") -> None:
    print(printable(text))


def printable(text: str) -> str:
    """A student's file name must not steer the terminal."""
    return NOT_PRINTABLE.sub("?", text)


def count(number: float, noun: str) -> str:
    return f"{number:g} {noun}{'' if number == 1 else 's'}"


def shown(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
