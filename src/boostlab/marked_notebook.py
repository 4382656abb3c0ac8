"""The notebook in `autograded/`, which Formgrader and the feedback page show.

It holds no hidden test and no rubric. Of the student's it holds only code, plain text, PNG pictures and
text rendered without raw HTML, so it is inert in any viewer.
"""

from typing import Any

from markdown_it import MarkdownIt

from boostlab.assignment import Assignment, Kind
from boostlab.kit.verdict import Verdict
from boostlab.rebuild import Placed, Work
from boostlab.sandbox.outputs import CUT
from boostlab.sandbox.steps import Role
from boostlab.settings import MB, Limits
from boostlab.submitted import as_png

MARKDOWN = MarkdownIt("js-default").disable(["link", "image", "autolink", "reference"])
LONGEST_TEXT = 50_000


def marked_notebook(
    assignment: Assignment,
    work: Work,
    outputs: dict[str, list[tuple[str, str]]],
    verdicts: dict[str, Verdict],
    limits: Limits,
) -> dict[str, Any]:
    cells = []
    room = limits.pictures_mb * MB
    for placed in work.cells:
        cell = empty_cell(placed)
        if placed.master and placed.master.kind is Kind.TEST:
            cell["outputs"] = verdict_outputs(
                verdicts[placed.key.removeprefix("test_")], placed.master.points
            )
        elif cell["cell_type"] == "code":
            for kind, content in outputs.get(placed.key) or placed.shown:
                if kind != "png":
                    cell["outputs"].append(text_output(kind, content, limits.output_kb * 1000 + len(CUT)))
                elif (room := room - len(content)) >= 0 and (picture := as_png(content)):
                    cell["outputs"].append(
                        {"output_type": "display_data", "metadata": {}, "data": {"image/png": picture}}
                    )
        cells.append(cell)
    return assignment.notebook(cells)


def score(verdict: Verdict, points: float) -> float:
    return round(points * verdict.share, 2)


def empty_cell(placed: Placed) -> dict[str, Any]:
    if placed.master:
        return placed.master.with_source(
            inert(placed.source) if placed.master.kind is Kind.WRITTEN else placed.source
        )
    cell: dict[str, Any] = {
        "id": placed.key,
        "metadata": {"tags": ["edited" if placed.role is Role.ON_DEMAND else "added"]},
    }
    if placed.role is None:
        return cell | {"cell_type": "markdown", "source": inert(placed.source)}
    return cell | {"cell_type": "code", "source": placed.source, "outputs": [], "execution_count": None}


def inert(markdown: str) -> str:
    """Markdown as one line of HTML, which neither a Markdown parser nor MathJax reads a second time."""
    if len(markdown) > LONGEST_TEXT:
        markdown = markdown[:LONGEST_TEXT] + CUT
    page = MARKDOWN.render(markdown).strip()
    page = page.translate({ord(sign): f"&#{ord(sign)};" for sign in "\n\r\x0b\x0c\x85\u2028\u2029$\\"})
    return f'<div class="tex2jax_ignore mathjax_ignore">{page}</div>'


def text_output(kind: str, text: str, longest: int) -> dict[str, Any]:
    # Terminal escapes would be turned into markup by some viewers.
    text = text[:longest].replace("\x1b", "").encode(errors="replace").decode()
    if kind == "error":
        return {"output_type": "error", "ename": "Error", "evalue": text, "traceback": [text]}
    return {"output_type": "stream", "name": "stdout", "text": text}


def verdict_outputs(verdict: Verdict, points: float) -> list[dict[str, Any]]:
    lines = [
        f"{verdict.status.capitalize()}: {score(verdict, points):g} of {points:g} points",
        *verdict.advice(),
    ]
    lines += [f"✗ {finding.label}" for finding in verdict.failed]
    result = {
        "text/plain": repr(score(verdict, points))
    }  # nbgrader reads a test cell's last value as its points
    return [
        text_output("text", "\n".join(lines) + "\n", LONGEST_TEXT),
        {"output_type": "execute_result", "execution_count": None, "metadata": {}, "data": result},
    ]
