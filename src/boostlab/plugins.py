"""Preprocessors through which nbgrader's commands and Formgrader use boostlab. The config names them."""

import html
from pathlib import Path
from typing import Any, ClassVar

from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode, from_dict
from nbgrader.preprocessors import NbGraderPreprocessor

from boostlab.assignment import Assignment
from boostlab.build import build
from boostlab.course import Course
from boostlab.errors import BoostlabError, Ungradable
from boostlab.feedback import refresh_page
from boostlab.formgrader import arranged_for_marking
from boostlab.gradebook import Gradebook
from boostlab.grading import store
from boostlab.marking import Marker, edition
from boostlab.release import released_notebook
from boostlab.settings import CONFIG_FILE

Step = tuple[NotebookNode, dict[str, Any]]


def opened(resources: dict[str, Any]) -> tuple[Course, Assignment]:
    course = Course(Path.cwd())  # nbgrader's converters work from the course's root
    return course, course.assignment(resources["nbgrader"]["assignment"])


class Release(NbGraderPreprocessor):
    """`nbgrader generate_assignment` does what `boostlab build` does."""

    def preprocess(self, nb: NotebookNode, resources: dict[str, Any]) -> Step:
        course, assignment = opened(resources)
        if resources["nbgrader"]["notebook"] != assignment.name:
            raise BoostlabError(
                f"source/{assignment.name} must hold no notebook but {assignment.master.name}."
            )
        build(course, assignment)
        return from_dict(released_notebook(assignment)), resources


class Mark(NbGraderPreprocessor):
    """`nbgrader autograde` marks a submission as `boostlab grade` does.

    It runs as the first of nbgrader's two passes, so that the raw upload never lands in `autograded/`.
    """

    # nbgrader makes a preprocessor for each notebook. The warm process outlives them.
    marker: ClassVar[Marker | None] = None

    def preprocess(self, nb: NotebookNode, resources: dict[str, Any]) -> Step:
        course, assignment = opened(resources)
        student = resources["nbgrader"]["student"]
        with course.locked(), Gradebook(course, assignment) as gradebook:
            marked = self.marker_for(course, assignment).mark(student)
            standing = store(course, gradebook, student, marked)
        if marked.notebook is None:
            raise Ungradable(f"{student} was not graded: {marked.record.problem}.")
        for reason in standing.attention():
            self.log.warning("%s: %s", student, reason)
        return from_dict(marked.notebook), resources

    @staticmethod
    def marker_for(course: Course, assignment: Assignment) -> Marker:
        if warm := Mark.marker:
            is_current = (warm.course.config, warm.edition) == (course.config, edition(course, assignment))
            if is_current and warm.course.root == course.root and warm.sandbox.process.poll() is None:
                return warm
            warm.close()
        Mark.marker = Marker(course, assignment)
        return Mark.marker


class Settle(NbGraderPreprocessor):
    """Before `nbgrader generate_feedback` reads the late penalty, bring it up to date."""

    def preprocess(self, nb: NotebookNode, resources: dict[str, Any]) -> Step:
        with Gradebook(*opened(resources)) as gradebook:
            gradebook.standings(resources["nbgrader"]["student"])
        return nb, resources


class ShowRubrics(Preprocessor):
    """In Formgrader alone, show each model answer and rubric beside the student's answer."""

    def preprocess(self, nb: NotebookNode, resources: dict[str, Any]) -> Step:
        if "submission_id" not in resources:  # only Formgrader's marking page sets it
            return nb, resources
        marked = Path(resources["metadata"]["path"])
        root = next(folder for folder in marked.parents if (folder / CONFIG_FILE).exists())
        nb.cells = arranged_for_marking(Course(root).assignment(resources["assignment_id"]), nb.cells)
        # Formgrader puts these into its page as they are, and students choose their own names.
        for key in "student", "first_name", "last_name", "notebook_path":
            resources[key] = html.escape(resources[key] or "")
        return nb, resources


def restore_feedback(notebooks: list[str], **_: Any) -> None:
    """After `nbgrader generate_feedback`, put the page of `boostlab grade` in place of nbgrader's."""
    course = Course(Path.cwd())
    folder = Path(notebooks[0]).parent  # autograded/<student>/<id>; nbgrader passes the two ids as patterns
    with Gradebook(course, course.assignment(folder.name)) as gradebook:
        for standing in gradebook.standings(folder.parent.name).values():
            refresh_page(course, gradebook.assignment, standing)
