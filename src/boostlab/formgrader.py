"""Formgrader's marking page: each written answer comes first, beside its rubric and the student's plots."""

from itertools import takewhile

from nbformat import NotebookNode, v4

from boostlab.assignment import Assignment, Cell, Kind
from boostlab.pages import TEMPLATES

MOST_PLOTS = 4  # under one answer; all of them stay in the notebook below


def arranged_for_marking(assignment: Assignment, cells: list[NotebookNode]) -> list[NotebookNode]:
    """The cells to show. Formgrader finds a score box by its id, so the order is free."""
    top = [text(TEMPLATES.get_template("formgrader.html").render())]
    moved: set[int] = set()
    for position, cell in enumerate(cells):
        if master := assignment.written.get(cell.metadata.get("nbgrader", {}).get("grade_id")):
            # An answer may go on in cells that the student added around it.
            before = list(takewhile(is_added, reversed(cells[:position])))
            answer = [*reversed(before), cell, *takewhile(is_added, cells[position + 1 :])]
            answer = [each for each in answer if id(each) not in moved]
            moved.update(map(id, answer))
            top += [
                text(f'<div class="question"></div>\n\n{question_of(assignment, master)}'),
                text(f'<h4 class="rubric">For markers only</h4>\n\n{master.source}'),
                *answer,
                *latest_plots(cells[:position]),
            ]
    if moved:
        top.append(text('<h2 class="rest">The rest of the notebook</h2>'))
    return top + [cell for cell in cells if id(cell) not in moved]


def question_of(assignment: Assignment, answer: Cell) -> str:
    earlier = assignment.cells[: assignment.cells.index(answer)]
    return next((cell.source for cell in reversed(earlier) if cell.kind is Kind.PROSE), "")


def latest_plots(cells: list[NotebookNode]) -> list[NotebookNode]:
    """The last plots in `cells`, last first, without the code that drew them."""
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    plots = [output for output in reversed(outputs) if "image/png" in output.get("data", {})]
    if not plots:
        return [text("<h4 class='plots'>The student's notebook has no plots above this answer</h4>")]
    return [
        text("<h4 class='plots'>The student's plots, nearest first</h4>"),
        v4.new_code_cell(outputs=plots[:MOST_PLOTS], metadata={"transient": {"remove_source": True}}),
    ]


def is_added(cell: NotebookNode) -> bool:
    return "added" in cell.metadata.get("tags", [])


def text(markdown: str) -> NotebookNode:
    cell: NotebookNode = v4.new_markdown_cell(markdown)
    return cell
