"""The gradebook's tables: nbgrader's own, and two that boostlab adds beside them."""

from typing import Any

import sqlalchemy as sql
from nbgrader import api, dbutil

# Plain tables, not nbgrader's objects, which commit after every change.
COURSE: sql.Table = api.Course.__table__
STUDENT: sql.Table = api.Student.__table__
ASSIGNMENT: sql.Table = api.Assignment.__table__
NOTEBOOK: sql.Table = api.Notebook.__table__
CELL: sql.Table = api.BaseCell.__table__
GRADE_CELL: sql.Table = api.GradeCell.__table__
SOLUTION_CELL: sql.Table = api.SolutionCell.__table__
SOURCE_CELL: sql.Table = api.SourceCell.__table__
SUBMISSION: sql.Table = api.SubmittedAssignment.__table__
SUBMITTED_NOTEBOOK: sql.Table = api.SubmittedNotebook.__table__
GRADE: sql.Table = api.Grade.__table__
COMMENT: sql.Table = api.Comment.__table__

OURS = sql.MetaData()
RECORD = sql.Table(
    "boostlab_record",
    OURS,
    sql.Column("assignment", sql.String(128), primary_key=True),
    sql.Column("student", sql.String(128), primary_key=True),
    sql.Column("record", sql.Text, nullable=False),
)
# A person's marks and comments on cells that the master no longer has. They return if the cell does.
SHELF = sql.Table(
    "boostlab_shelf",
    OURS,
    sql.Column("notebook_id", sql.String(32), primary_key=True),
    sql.Column("cell", sql.String(128), primary_key=True),
    sql.Column("type", sql.String(50), primary_key=True),
    sql.Column("marks", sql.JSON, nullable=False),
)


def create_tables(db: sql.Connection) -> None:
    existing = set(sql.inspect(db).get_table_names())
    if existing <= {"alembic_version"}:
        # nbgrader would call the `alembic` program for this, which is slow and need not be on the PATH.
        from alembic.migration import MigrationContext
        from alembic.script import ScriptDirectory

        MigrationContext.configure(db).stamp(ScriptDirectory(dbutil.ALEMBIC_DIR), "head")
    for schema in api.Base.metadata, OURS:
        if not existing >= schema.tables.keys():
            schema.create_all(db)


def put(db: sql.Connection, table: sql.Table, key: dict[str, Any], **values: Any) -> Any:
    """Make sure that a row with `key` exists and holds `values`. Return its id, if the table has one."""
    row = db.execute(table.select().filter_by(**key)).mappings().first()
    if row is None:
        new_id = {"id": api.new_uuid()} if "id" in table.c and "id" not in key else {}
        db.execute(table.insert(), new_id | key | values)
        return (new_id | key).get("id")
    if any(row[name] != value for name, value in values.items()):
        db.execute(table.update().filter_by(**key).values(values))
    return row.get("id")
