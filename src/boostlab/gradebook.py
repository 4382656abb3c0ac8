"""One assignment in nbgrader's gradebook: write a submission in one transaction, read a class at once."""

import dataclasses
import datetime as dt
from typing import Any, Self

import sqlalchemy as sql
from nbgrader.api import new_uuid

from boostlab import tables as t
from boostlab.assignment import Assignment
from boostlab.course import Course
from boostlab.deadlines import LatePolicy
from boostlab.marked_notebook import score
from boostlab.record import Record
from boostlab.registration import register
from boostlab.standing import Mark, Standing

BUSY_SECONDS = 60  # Formgrader may be writing


class Gradebook:
    """Opening it registers the assignment as the master now has it."""

    def __init__(self, course: Course, assignment: Assignment) -> None:
        self.assignment = assignment
        self.policy = LatePolicy(course, assignment.name)
        url = course.nbgrader.db_url
        self.engine = sql.create_engine(
            url, connect_args={"timeout": BUSY_SECONDS} if url.startswith("sqlite") else {}
        )
        with self.engine.begin() as db:
            t.create_tables(db)
            self.ids = register(db, assignment, course.nbgrader.course_id or "default_course")
            if self.policy.due:
                t.put(db, t.ASSIGNMENT, {"id": self.ids.assignment_id}, duedate=self.policy.due)
            self.due = db.scalar(sql.select(t.ASSIGNMENT.c.duedate).filter_by(id=self.ids.assignment_id))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.engine.dispose()

    def save(self, student: str, record: Record, timestamp: dt.datetime | None) -> None:
        """Store the grader's results. What a person entered is left alone."""
        key = {"assignment": self.assignment.name, "student": student}
        with self.engine.begin() as db:
            t.put(db, t.STUDENT, {"id": student})
            stored = db.scalar(sql.select(t.RECORD.c.record).filter_by(**key))
            earlier = Record.from_json(stored) if stored else None
            if record.problem:
                record = dataclasses.replace(
                    earlier or record, fingerprint=record.fingerprint, problem=record.problem
                )
            else:
                whose = {"assignment_id": self.ids.assignment_id, "student_id": student}
                submission_id = t.put(db, t.SUBMISSION, whose, timestamp=timestamp)
                which = {"assignment_id": submission_id, "notebook_id": self.ids.notebook_id}
                self._save_marks(db, t.put(db, t.SUBMITTED_NOTEBOOK, which), record, earlier or record)
            t.put(db, t.RECORD, key, record=record.to_json())

    def _save_marks(self, db: sql.Connection, notebook_id: str, record: Record, earlier: Record) -> None:
        grades = rows_by_cell(db, t.GRADE, notebook_id, self.ids.grade_cells)
        wanted = {}
        for name, cell_id in self.ids.grade_cells.items():
            auto = None if name in record.answers else 0.0
            if name in record.verdicts:
                auto = score(record.verdicts[name], self.assignment.tests[name].points)
            needs_look = auto is None
            if (row := grades.get(cell_id)) and row.manual_score is not None:
                changed = record.answers.get(name) != earlier.answers.get(name)
                needs_look = row.needs_manual_grade or changed
            wanted[cell_id] = {"auto_score": auto, "needs_manual_grade": needs_look}
        put_all(db, t.GRADE, notebook_id, grades, wanted)

        comments = {
            cell_id: {"auto_comment": None if name in record.answers else "No response."}
            for name, cell_id in self.ids.solution_cells.items()
        }
        put_all(
            db,
            t.COMMENT,
            notebook_id,
            rows_by_cell(db, t.COMMENT, notebook_id, self.ids.solution_cells),
            comments,
        )

    def standings(self, student: str | None = None) -> dict[str, Standing]:
        """Everyone with a record or a submission, or one student. Late penalties are brought up to date."""
        notebooks = (
            sql.select(
                *t.SUBMITTED_NOTEBOOK.c["id", "late_submission_penalty"],
                *t.SUBMISSION.c["student_id", "timestamp", "extension"],
            )
            .join_from(t.SUBMISSION, t.SUBMITTED_NOTEBOOK)
            .where(t.SUBMISSION.c.assignment_id == self.ids.assignment_id)
            .where(t.SUBMITTED_NOTEBOOK.c.notebook_id == self.ids.notebook_id)
        )
        records = t.RECORD.select().filter_by(assignment=self.assignment.name)
        if student is not None:
            notebooks = notebooks.where(t.SUBMISSION.c.student_id == student)
            records = records.filter_by(student=student)
        with self.engine.begin() as db:
            found = {
                row.student: Standing(row.student, Record.from_json(row.record))
                for row in db.execute(records)
            }
            submitted = db.execute(notebooks).all()
            marks = self._marks(db, [row.id for row in submitted], everyone=student is None)
            for row in submitted:
                standing = found.setdefault(row.student_id, Standing(row.student_id))
                standing.marks, standing.timestamp = marks[row.id], row.timestamp
                standing.seconds_late = self.policy.seconds_late(
                    row.student_id, row.timestamp, self.due, row.extension
                )
                standing.penalty = self.policy.penalty(row.student_id, standing.earned, standing.seconds_late)
                if standing.penalty != (row.late_submission_penalty or 0):
                    t.put(db, t.SUBMITTED_NOTEBOOK, {"id": row.id}, late_submission_penalty=standing.penalty)
        return dict(sorted(found.items()))

    def _marks(
        self, db: sql.Connection, notebook_ids: list[str], everyone: bool
    ) -> dict[str, dict[str, Mark]]:
        cells = self.assignment.tests | self.assignment.written
        marks = {
            id_: {name: Mark(cells[name].points) for name in self.ids.grade_cells} for id_ in notebook_ids
        }

        def rows(table: sql.Table, cell_ids: dict[str, str], *conditions: Any) -> list[tuple[Mark, Any]]:
            names = {cell_id: name for name, cell_id in cell_ids.items()}
            query = table.select().where(table.c.cell_id.in_(names), *conditions)
            if not everyone:
                query = query.where(table.c.notebook_id.in_(notebook_ids))
            return [
                (marks[r.notebook_id][names[r.cell_id]], r)
                for r in db.execute(query)
                if r.notebook_id in marks
            ]

        for mark, row in rows(t.GRADE, self.ids.grade_cells):
            mark.auto, mark.manual, mark.extra = row.auto_score, row.manual_score, row.extra_credit
            mark.needs_look = row.needs_manual_grade
        for mark, row in rows(t.COMMENT, self.ids.solution_cells, t.COMMENT.c.manual_comment.is_not(None)):
            mark.comment = row.manual_comment
        return marks


def rows_by_cell(
    db: sql.Connection, table: sql.Table, notebook_id: str, cells: dict[str, str]
) -> dict[str, Any]:
    # Naming the cells lets the database use nbgrader's only index on this table.
    query = table.select().filter_by(notebook_id=notebook_id).where(table.c.cell_id.in_(cells.values()))
    return {row.cell_id: row for row in db.execute(query)}


def put_all(
    db: sql.Connection,
    table: sql.Table,
    notebook_id: str,
    existing: dict[str, Any],
    wanted: dict[str, dict[str, Any]],
) -> None:
    new = [
        values | {"id": new_uuid(), "cell_id": cell_id, "notebook_id": notebook_id}
        for cell_id, values in wanted.items()
        if cell_id not in existing
    ]
    old = [
        values | {"row": existing[cell_id].id} for cell_id, values in wanted.items() if cell_id in existing
    ]
    if new:
        db.execute(table.insert(), new)
    if old:
        db.execute(table.update().where(table.c.id == sql.bindparam("row")), old)
