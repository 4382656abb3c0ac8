"""Commands that take work from an LMS, and give it the grades."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from boostlab.commands.common import AssignmentId, count, open_course, say, shown
from boostlab.errors import BoostlabError
from boostlab.lms import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE

if TYPE_CHECKING:
    from boostlab.lms.export import Exported

UPLOAD_STEPS = {
    CANVAS: "in Canvas, import {sheet} (Grades > Import) and {feedback} (Re-Upload Submissions)",
    MOODLE: "in Moodle, upload {sheet} as the grading worksheet, and {feedback} as multiple feedback files",
    BLACKBOARD: "in Blackboard, upload {sheet} (Work Offline > Upload), and attach the pages in {feedback}",
    BRIGHTSPACE: "in Brightspace, import {sheet} (Grades > Import) and {feedback} (Add Feedback Files)",
    None: "open {sheet}. To fill in the LMS's own sheet, export again with --into ITS-SHEET.csv",
}


def collect(
    name: AssignmentId,
    download: Annotated[
        Path, typer.Argument(metavar="ZIP", help="All submissions, as the LMS gave them: a zip or a folder.")
    ],
    force: Annotated[
        bool, typer.Option("--force", help="Take this download's attempts even where they seem older.")
    ] = False,
) -> None:
    """Unpack a Canvas, Moodle, Blackboard or Brightspace download into submitted/.

    Run it again on a later download: each student's latest attempt counts, and nothing is deleted.

    Example: boostlab collect ps1_adaboost ~/Downloads/submissions.zip
    """
    from boostlab.lms import collect as collecting
    from boostlab.lms.placing import Outcome, replaced_folder
    from boostlab.lms.roster import label

    course, (assignment,) = open_course(name)
    collected = collecting.collect(course, assignment, download, force=force)
    folder = course.folder("submitted", assignment.name, "<student>")
    new, replaced, unchanged, older = map(collected.students, Outcome)

    def named(students: list[str]) -> list[str]:
        return [label(student, collected.names[student]) for student in students]

    say(
        f"{assignment.name}: {count(len(collected.outcomes), 'student')} from {collected.lms}: "
        f"{len(new)} new, {len(replaced)} replaced, {len(unchanged) + len(older)} unchanged."
    )
    say_list(f"Replaced. The earlier work is kept in {shown(replaced_folder(folder))}:", named(replaced))
    say_list("A later attempt is already here, and stays. To go back to this one, add --force:", named(older))
    say_list(
        f"Canvas marks these LATE and gives no time. For a penalty here, write the time, such as "
        f"'2027-02-02 09:30 -0500', in {shown(folder)}/timestamp.txt:",
        named(collected.late_without_time),
    )
    say_list("These need a person:", [f"{named([student])[0]}: {why}" for student, why in collected.notes])
    say_list("These files could not be placed:", [f"{path}: {why}" for path, why in collected.unplaced])
    if not collected.outcomes:
        raise BoostlabError("Nothing was collected.")
    say(f"Next: boostlab grade {assignment.name}")


def export(
    name: AssignmentId,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="OUT.csv", help="The file to write.")],
    into: Annotated[
        Path | None, typer.Option(metavar="LMS.csv", help="The LMS's own sheet: write a filled-in copy.")
    ] = None,
    partial: Annotated[
        bool, typer.Option("--partial", help="Give the points so far where marking is not finished.")
    ] = False,
    column: Annotated[
        str | None, typer.Option(metavar="TITLE", help="The sheet's column to fill: any part of its title.")
    ] = None,
    scale: Annotated[bool, typer.Option("--scale", help="Convert grades to the sheet's maximum.")] = False,
) -> None:
    """Write the grades as CSV, and the feedback as one zip to hand back.

    \b
    Examples:
      boostlab export ps1_adaboost -o grades.csv
      boostlab export ps1_adaboost -o upload.csv --into canvas.csv
      boostlab export ps1_adaboost -o upload.csv --into canvas.csv --column "Homework 1" --scale
    """
    from boostlab.lms import export as exporting

    if (column or scale) and not into:
        raise BoostlabError("--column and --scale are about the LMS's sheet. Name it with --into.")
    course, (assignment,) = open_course(name)
    exported = exporting.export(
        course, assignment, output, into=into, partial=partial, column=column, scale=scale
    )
    results, filled = exported.results, exported.filled
    grades = filled.grades if filled else sum(result.grade is not None for result in results)
    where = f", in {filled.lms}'s column {filled.column!r}" if filled else ""
    say(f"{assignment.name}: {count(grades, 'grade')} for {len(results)} who handed in.")
    say(f"Grades: {shown(output)}{where}")
    say(f"Feedback: {shown(exported.feedback)}, {count(exported.pages, 'page')}")
    for note in [*exported.notes, *(filled.notes if filled else [])]:
        say(note)
    say_who_needs_a_look(exported)
    say(f"Next: {next_after_export(assignment.name, shown(output), exported)}")


def say_who_needs_a_look(exported: "Exported") -> None:
    from boostlab.lms.roster import label

    noted = [
        (each.grade, f"{each.label}: {'; '.join(each.notes)}") for each in exported.results if each.notes
    ]
    say_list("No grade yet:", [line for grade, line in noted if grade is None])
    say_list("Graded, with a note:", [line for grade, line in noted if grade is not None])
    if exported.filled:
        pairing = exported.filled.pairing
        say_list(
            "Handed in, but matched to no row. Link each with "
            "`nbgrader db student add STUDENT --lms-user-id=ID_IN_THE_SHEET`:",
            [
                f"{each.label}: {why}"
                for each in exported.results
                if (why := pairing.unmatched.get(each.student))
            ],
        )
        say_list(
            "In the sheet, but matched to no submission. Their rows are as they were:",
            [label(row.id, row.name) for row in pairing.spare_rows],
        )


def next_after_export(name: str, output: str, exported: "Exported") -> str:
    if any(result.is_stale for result in exported.results):
        return f"boostlab grade {name}, then export again"
    if any(
        each.grade is None and each.standing.is_graded and each.standing.unmarked for each in exported.results
    ):
        return "finish marking in Formgrader, then export again. For the points so far, add --partial"
    step = UPLOAD_STEPS[exported.filled.lms if exported.filled else None]
    return step.format(sheet=output, feedback=shown(exported.feedback))


def say_list(heading: str, lines: list[str]) -> None:
    if lines:
        say("\n  ".join([heading, *(line.replace("\n", " ") for line in lines)]))
