"""Make the pictures in docs/pictures/ from a simulated class.

Run it in a checkout, with Chromium on the PATH: .venv/bin/python tests/screenshots.py
The pictures are public, so they show mistaken answers only, and the rubric is blanked out.
"""

import io
import shutil
import tempfile
from pathlib import Path

import nbformat
from browser import driving
from classroom import REPOSITORY, Classroom
from nbclient import NotebookClient
from nbgrader import api
from PIL import Image
from playwright.sync_api import expect

from boostlab.layout import lay_out
from boostlab.report import write_report
from boostlab.simulate import handed_in, simulate

DOCS = REPOSITORY / "docs"
NAME, EXERCISE, WRITTEN = "ps1_adaboost", "weighted_error", "problem_3"
CLASS_SIZE, STUDENT = 40, "simulated-40"
SCALE = 1.5
ANSWER = (
    "A stump with error 0.5 is no better than tossing a coin, so it adds nothing to the vote. "
    "My first panel shows this. I would run more rounds until a better stump turns up."
)
COMMENT = "A good start. What happens to the weights, and so to the next round?"
BLANKED_OUT = """
div.cell:has(.rubric) :is(p, li, code, strong) { color: transparent; background: none; }
div.cell:has(.rubric) :is(p, li) { text-decoration: line-through .7em #eadfb8; }
.help { display: none; }
"""


def first_mistake(assignment, exercise):
    return assignment.source_of(next(each for each in assignment.mistakes if each.exercise == exercise))


def grade_a_class(room):
    assignment = room.assignment
    for number in range(CLASS_SIZE - 1):
        answers = simulate(assignment, number).answers
        room.hand_in(f"simulated-{number + 1:02}", handed_in(assignment, answers))

    # One student has run the notebook, so that it holds plots, and then made two mistakes.
    notebook = nbformat.from_dict(room.solved(**{WRITTEN: ANSWER}))
    cells = {cell.metadata.get("nbgrader", {}).get("grade_id"): cell for cell in notebook.cells}
    so_far = notebook | {"cells": notebook.cells[: notebook.cells.index(cells[WRITTEN])]}
    run = NotebookClient(nbformat.from_dict(so_far)).execute(cwd=room.root / "release" / NAME)
    for cell, done in zip(notebook.cells, run.cells, strict=False):
        cell.update(done)
    for exercise in EXERCISE, "update_weights":
        cells[exercise].source = first_mistake(assignment, exercise)
    room.hand_in(STUDENT, notebook)
    room.grade()


def save(page, name, first, last, margin=16):
    """Picture the page from the top of one element to the bottom of another."""
    top, bottom = first.bounding_box(), last.bounding_box()
    clip = {
        "x": top["x"] - margin,
        "y": top["y"] - margin,
        "width": top["width"] + 2 * margin,
        "height": bottom["y"] + bottom["height"] - top["y"] + 2 * margin,
    }
    picture = Image.open(io.BytesIO(page.screenshot(clip=clip))).convert("RGB")
    (DOCS / "pictures").mkdir(exist_ok=True)
    picture.quantize(255, Image.Quantize.MAXCOVERAGE).save(DOCS / f"pictures/{name}.png", optimize=True)


def self_check(browser, room, scratch):
    laptop = shutil.copytree(room.root / "release" / NAME, scratch / "laptop")
    with (
        driving.JupyterLab(laptop, scratch / "student") as lab,
        driving.tab(browser, lab, scale=SCALE) as page,
    ):
        page.goto(f"{lab.url}lab/tree/{NAME}.ipynb")
        driving.wait_for_kernel(page)
        answer = driving.code_cell(page, f"def {EXERCISE}(")
        check = driving.code_cell(page, f'selfcheck.check("{EXERCISE}")')
        driving.select(answer)
        driving.menu(page, "Run", "Run All Above Selected Cell")
        driving.run_cell(page, answer, first_mistake(room.assignment, EXERCISE))
        driving.run_cell(page, check)
        expect(check.locator(".jp-OutputArea")).to_contain_text("✗")
        answer.evaluate("cell => cell.scrollIntoView({block: 'center'})")
        save(page, "self-check", answer, check, margin=2)


def formgrader(browser, room, scratch):
    with api.Gradebook(room.course.nbgrader.db_url, "boostlab") as gradebook:
        submission = gradebook.find_submission_notebook(NAME, NAME, STUDENT).id
    with (
        driving.JupyterLab(room.root, scratch / "instructor") as lab,
        driving.tab(browser, lab, width=1150, height=2000, scale=SCALE) as page,
    ):
        page.goto(f"{lab.url}formgrader/submissions/{submission}/")
        driving.wait_for_marks(page)
        page.add_style_tag(content=BLANKED_OUT)
        driving.enter(page, WRITTEN, "3")
        driving.enter(page, f"{WRITTEN}-comment", COMMENT)
        save(page, "formgrader", page.locator(".navbar"), page.locator("#notebook img").first, margin=0)


def feedback_and_report(browser, room):
    room.grade()  # brings the mark into the feedback
    with driving.tab(browser, height=2000, scale=SCALE) as page:
        page.goto((room.root / "feedback" / STUDENT / NAME / f"{NAME}.html").as_uri())
        save(page, "feedback", page.locator("h1"), page.locator(f"#{EXERCISE} ~ pre").first)
        page.goto(write_report(room.course, room.assignment).path.as_uri())
        save(page, "report", page.locator("h1"), page.locator(".group").first)


def main():
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        room = Classroom(scratch / "course", NAME)
        lay_out(REPOSITORY, room.root, new_seed=False)
        room.configure(f"c.Exchange.root = {str(scratch / 'no_exchange')!r}")
        room.run("build", NAME)
        grade_a_class(room)
        with driving.chromium() as browser:
            self_check(browser, room, scratch)
            formgrader(browser, room, scratch)
            feedback_and_report(browser, room)


if __name__ == "__main__":
    main()
