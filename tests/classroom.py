"""A course on disk, as the tests use it: hand in, grade, mark."""

import json
import subprocess
import sys
from pathlib import Path

from nbgrader import api

from boostlab.course import Course
from boostlab.files import write_whole
from boostlab.gradebook import Gradebook
from boostlab.grading import grade
from boostlab.simulate import handed_in

REPOSITORY = Path(__file__).parent.parent


class Classroom:
    def __init__(self, root, name="stats"):
        self.root, self.name = root, name

    @property
    def course(self):
        return Course(self.root)

    @property
    def assignment(self):
        return self.course.assignment(self.name)

    def configure(self, *lines):
        with (self.root / "nbgrader_config.py").open("a") as config:
            config.write("\n".join(["", *lines, ""]))

    def blank(self, **answers):
        """The released notebook, as a dict, with these cells filled in."""
        notebook = json.loads(handed_in(self.assignment, answers))
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"])
        return notebook

    def solved(self, **answers):
        """The same, with the reference in the other code answers. Written answers stay untouched."""
        return self.blank(**{name: cell.solved for name, cell in self.assignment.answers.items()} | answers)

    def hand_in(self, student, content, file=None):
        path = self.root / "submitted" / student / self.name / (file or f"{self.name}.ipynb")
        write_whole(path, json.dumps(content) if isinstance(content, dict) else content)
        return path

    def grade(self, **options):
        return grade(self.course, self.assignment, **options)

    def standings(self):
        with Gradebook(self.course, self.assignment) as gradebook:
            return gradebook.standings()

    def mark(self, student, cell, score, comment=None):
        """What Formgrader stores when a person marks a cell, such as `why` or `test_centre`."""
        with api.Gradebook(self.course.nbgrader.db_url) as gradebook:
            found = gradebook.find_grade(cell, self.name, self.name, student)
            found.manual_score, found.needs_manual_grade = score, False
            if comment:
                gradebook.find_comment(
                    cell.removeprefix("test_"), self.name, self.name, student
                ).manual_comment = comment
            gradebook.db.commit()

    def feedback(self, student):
        return (self.root / "feedback" / student / self.name / f"{self.name}.html").read_text()

    def run(self, *arguments, program="boostlab", succeeds=True):
        """Run a command in the course, as an instructor would. Return all that it printed."""
        done = subprocess.run(
            [sys.executable, "-m", program, *map(str, arguments)],
            cwd=self.root,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert (done.returncode == 0) == succeeds, done.stdout
        assert program != "boostlab" or "Traceback" not in done.stdout, done.stdout
        return done.stdout
