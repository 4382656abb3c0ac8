"""Through these, `nbgrader export` and `nbgrader release_feedback` use boostlab. The config names them."""

from pathlib import Path

from nbgrader import api
from nbgrader.exchange.default import ExchangeReleaseFeedback
from nbgrader.plugins import ExportPlugin

from boostlab.course import Course
from boostlab.errors import BoostlabError
from boostlab.feedback import page_path, refresh_page
from boostlab.files import write_whole
from boostlab.gradebook import Gradebook
from boostlab.lms.plain_csv import plain_csv
from boostlab.lms.results import Result, class_results
from boostlab.upload import EXCHANGE_FILES


class PlainCsv(ExportPlugin):
    """nbgrader's own exporter gives 0 for what is not marked, and does not quote names."""

    def export(self, gradebook: api.Gradebook) -> None:
        students, classes = set(map(str, self.student)), {}
        try:
            course = Course(Path(self.parent.coursedir.root))
            for name in self.assignment or course.assignment_names():
                assignment = course.assignment(str(name))
                with course.locked(), Gradebook(course, assignment) as opened:
                    results = class_results(course, opened, partial=False)
                if chosen := [result for result in results if not students or result.student in students]:
                    classes[assignment] = chosen
        except BoostlabError as error:
            raise SystemExit(f"Nothing was exported. {error}") from error
        path = Path(self.to or "grades.csv")
        write_whole(path, plain_csv(classes))
        self.log.info("Exported grades to %s. Its last column says why a grade is empty.", path)


class ReleaseFeedback(ExchangeReleaseFeedback):
    """Release pages that show the marks as they are now, and let no student's folder stop the rest."""

    def copy_files(self) -> None:
        try:
            course = Course(Path(self.coursedir.root))
            assignment = course.assignment(self.coursedir.assignment_id)
            with course.locked(), Gradebook(course, assignment) as gradebook:
                skipped = []
                for result in class_results(course, gradebook, partial=True):
                    if why := prepare(course, gradebook, result):
                        self.log.warning("No feedback is released to %s: %s.", result.student, why)
                        skipped.append(result.student)
                self.release_without(skipped)
        except BoostlabError as error:
            self.fail(str(error))

    def release_without(self, students: list[str]) -> None:
        excluded = self.coursedir.student_id_exclude  # Formgrader goes on using this object
        self.coursedir.student_id_exclude = ",".join([excluded, *students])
        try:
            super().copy_files()
        finally:
            self.coursedir.student_id_exclude = excluded


def prepare(course: Course, gradebook: Gradebook, result: Result) -> str:
    """Make one student's feedback folder ready for the exchange, or say why it cannot be."""
    assignment = gradebook.assignment
    if result.is_stale:
        return result.notes[0]
    files = [course.folder("submitted", assignment.name, result.student) / name for name in EXCHANGE_FILES]
    if not all(path.is_file() and not path.is_symlink() for path in files):
        return "the work did not come through the exchange"
    refresh_page(course, assignment, result.standing)
    # They address the page to the latest upload, which may be one that could not be graded.
    for path in files:
        write_whole(page_path(course, assignment, result.student).with_name(path.name), path.read_bytes())
    return ""
