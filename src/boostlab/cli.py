"""The `boostlab` command."""

import gc
import io
import sys

import typer

from boostlab.commands import authoring, demo, grading, lms, report
from boostlab.commands.common import printable
from boostlab.errors import BoostlabError

app = typer.Typer(
    help="Release and grade a course on nbgrader. Run the commands in the course's folder.",
    epilog="New here? `boostlab demo` grades a simulated class. `boostlab COMMAND --help` has examples.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    demo.demo,
    authoring.init,
    authoring.build,
    lms.collect,
    grading.grade,
    report.report,
    lms.export,
    grading.status,
    grading.explain,
    authoring.verify,
):
    # Left to itself, the list of commands cuts each summary short.
    app.command(short_help=(command.__doc__ or "").partition("\n")[0])(command)


def main() -> None:
    # nbgrader imports jsonschema, which spends a second on this optional parser that notebooks never need.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    gc.set_threshold(50_000)  # importing nbgrader makes many objects and no garbage
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal can show every student's name
    try:
        app()
    except Exception as error:
        if (message := user_message(error)) is None:
            raise
        sys.exit(f"Error: {printable(message)}")
    finally:
        gc.freeze()  # or Python spends a fifth of a second taking nbgrader apart


def user_message(error: Exception) -> str | None:
    """The words for an error that a person can mend. None for a fault in boostlab."""
    from sqlalchemy.exc import DatabaseError

    if isinstance(error, BoostlabError):
        return str(error)
    if isinstance(error, OSError):
        where = f": {error.filename}" if error.filename else ""
        return f"{error.strerror or error}{where}. Stored marks are safe."
    if isinstance(error, DatabaseError):
        return f"The gradebook cannot be used: {error.orig}."
    return None
