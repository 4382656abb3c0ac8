"""Students' names and LMS ids, in nbgrader's own table, where Formgrader shows and edits them."""

from dataclasses import dataclass

import sqlalchemy as sql

from boostlab import tables as t
from boostlab.gradebook import Gradebook


@dataclass(frozen=True)
class Person:
    name: str = ""
    lms_id: str = ""  # set by the instructor, where a folder's name is not the sheet's id


def read_roster(gradebook: Gradebook) -> dict[str, Person]:
    with gradebook.engine.connect() as db:
        return {
            row.id: Person(f"{row.first_name or ''} {row.last_name or ''}".strip(), row.lms_user_id or "")
            for row in db.execute(t.STUDENT.select())
        }


def add_names(gradebook: Gradebook, names: dict[str, str]) -> None:
    """A name that is already there stays: a person may have corrected it."""
    roster = read_roster(gradebook)
    new, nameless = [], []
    for student, name in names.items():
        first, _, last = name.rpartition(" ")
        if name and student not in roster:
            new.append({"id": student, "first_name": first, "last_name": last})
        elif name and not roster[student].name:
            nameless.append({"student": student, "first_name": first, "last_name": last})
    with gradebook.engine.begin() as db:
        if new:
            db.execute(t.STUDENT.insert(), new)
        if nameless:
            db.execute(t.STUDENT.update().where(t.STUDENT.c.id == sql.bindparam("student")), nameless)


def label(student: str, name: str) -> str:
    return f"{student} ({name})" if name else student
