"""Make the gradebook's list of an assignment's cells match the master, also once it has submissions."""

import json
from dataclasses import dataclass

import sqlalchemy as sql
from nbformat import from_dict
from nbgrader.utils import compute_checksum, is_locked

from boostlab import tables as t
from boostlab.assignment import Assignment, Cell, Kind

# nbgrader's type of cell -> its table, the table of its rows per student, and the columns filled by hand.
CELL_TYPES = {
    "GradeCell": (t.GRADE_CELL, t.GRADE, ("manual_score", "extra_credit")),
    "SolutionCell": (t.SOLUTION_CELL, t.COMMENT, ("manual_comment",)),
}


@dataclass
class Registered:
    """The gradebook's ids. Cells are listed by exercise."""

    assignment_id: str
    notebook_id: str
    grade_cells: dict[str, str]
    solution_cells: dict[str, str]


def register(db: sql.Connection, assignment: Assignment, course_id: str) -> Registered:
    t.put(db, t.COURSE, {"id": course_id})
    assignment_id = t.put(db, t.ASSIGNMENT, {"name": assignment.name}, course_id=course_id)
    notebook_key = {"name": assignment.name, "assignment_id": assignment_id}
    notebook_id = t.put(db, t.NOTEBOOK, notebook_key, kernelspec=json.dumps(assignment.kernelspec))

    graded = [cell for cell in assignment.cells if cell.kind in (Kind.TEST, Kind.WRITTEN)]
    answered = [cell for cell in assignment.cells if cell.kind in (Kind.ANSWER, Kind.WRITTEN)]
    grade_ids = sync_cells(db, notebook_id, "GradeCell", graded)
    solution_ids = sync_cells(db, notebook_id, "SolutionCell", answered)
    sync_sources(db, notebook_id, assignment)
    exercise_of = {cell.name: name for name, cell in (assignment.tests | assignment.written).items()}
    return Registered(
        assignment_id, notebook_id, {exercise_of[name]: id_ for name, id_ in grade_ids.items()}, solution_ids
    )


def sync_cells(db: sql.Connection, notebook_id: str, cell_type: str, cells: list[Cell]) -> dict[str, str]:
    table = CELL_TYPES[cell_type][0]
    where = {"notebook_id": notebook_id, "type": cell_type}
    existing = {row.name: row.id for row in db.execute(t.CELL.select().filter_by(**where))}
    for name in existing.keys() - {cell.name for cell in cells}:
        drop_cell(db, cell_type, name, existing[name])
    ids = {}
    for cell in cells:
        ids[cell.name] = cell_id = existing.get(cell.name) or t.put(db, t.CELL, where | {"name": cell.name})
        values = (
            {"max_score": cell.points, "cell_type": cell.raw["cell_type"]} if table is t.GRADE_CELL else {}
        )
        t.put(db, table, {"id": cell_id}, **values)
        if cell.name not in existing:
            add_to_submissions(db, notebook_id, cell_type, cell.name, cell_id)
    return ids


def drop_cell(db: sql.Connection, cell_type: str, name: str, cell_id: str) -> None:
    table, per_student, by_hand = CELL_TYPES[cell_type]
    for row in db.execute(per_student.select().filter_by(cell_id=cell_id)).mappings().all():
        if marks := {column: row[column] for column in by_hand if row[column] is not None}:
            t.put(
                db, t.SHELF, {"notebook_id": row["notebook_id"], "cell": name, "type": cell_type}, marks=marks
            )
    db.execute(per_student.delete().filter_by(cell_id=cell_id))
    db.execute(table.delete().filter_by(id=cell_id))
    db.execute(t.CELL.delete().filter_by(id=cell_id))


def add_to_submissions(db: sql.Connection, notebook_id: str, cell_type: str, name: str, cell_id: str) -> None:
    for submitted in db.execute(t.SUBMITTED_NOTEBOOK.select().filter_by(notebook_id=notebook_id)).all():
        place = {"notebook_id": submitted.id, "cell": name, "type": cell_type}
        marks = db.scalar(sql.select(t.SHELF.c.marks).filter_by(**place)) or {}
        if "manual_score" in marks:
            marks["needs_manual_grade"] = False
        t.put(db, CELL_TYPES[cell_type][1], {"cell_id": cell_id, "notebook_id": submitted.id}, **marks)
        db.execute(t.SHELF.delete().filter_by(**place))


def sync_sources(db: sql.Connection, notebook_id: str, assignment: Assignment) -> None:
    """What nbgrader's stock executor restores cells from: the release, with the hidden tests left in."""
    names = []
    for master in assignment.cells:
        cell = from_dict(master.with_source(master.source if master.kind is Kind.TEST else master.released))
        if is_locked(cell) or master.kind in (Kind.ANSWER, Kind.WRITTEN):
            names.append(master.name)
            t.put(
                db,
                t.SOURCE_CELL,
                {"notebook_id": notebook_id, "name": master.name},
                cell_type=cell.cell_type,
                locked=is_locked(cell),
                source=cell.source,
                checksum=compute_checksum(cell),
            )
    db.execute(
        t.SOURCE_CELL.delete().filter_by(notebook_id=notebook_id).where(t.SOURCE_CELL.c.name.not_in(names))
    )
