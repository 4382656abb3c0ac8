"""Read a student's notebook file, trusting nothing about its structure."""

import base64
import json
import re
from dataclasses import dataclass
from typing import Any

from boostlab.errors import Ungradable
from boostlab.settings import Limits

PNG_START = "iVBORw0KGgo"
PASTED_PICTURE = re.compile(r"data:image/[\w+.-]{1,20};base64,[\w+/=]+")  # as Colab stores it
MOST_OUTPUTS = 30  # kept of one cell


@dataclass(frozen=True, eq=False)
class SubmittedCell:
    is_code: bool
    source: str
    labels: tuple[str, ...]  # its grade_id and its cell ids, as far as they survive
    shown: tuple[tuple[str, str], ...]  # its saved outputs, each ("png" or "text", content)


def looks_like_notebook(name: str, content: bytes) -> bool:
    return named_like_notebook(name) or (b"{" in content[:8] and b'"cell_type"' in content)


def named_like_notebook(path: str) -> bool:
    """Colab calls a printout "ps1.ipynb - Colab.pdf"."""
    name = path.lower().rpartition("/")[2]
    return ".ipynb" in name and not name.endswith((".pdf", ".html"))


def read_cells(name: str, content: bytes, limits: Limits) -> list[SubmittedCell]:
    try:
        notebook = json.loads(content, strict=False)
    except (ValueError, RecursionError) as error:
        raise Ungradable(f"{name} {why_unreadable(content, error)}") from error
    cells = at(notebook, "cells")
    if not isinstance(cells, list):
        raise Ungradable(f"{name} is JSON, but not a notebook: it has no list of cells")
    if len(cells) > limits.cells:
        raise Ungradable(f"{name} has more than {limits.cells} cells (c.Limits.cells)")
    if not all(isinstance(at(cell, "source"), str | list) for cell in cells):
        raise Ungradable(f"{name} is damaged: one of its cells has no source")
    read = [read_cell(cell) for cell in cells]
    if sum(len(cell.source) for cell in read) > limits.source_kb * 1000:
        raise Ungradable(f"{name} has more than {limits.source_kb} kB of code and text (c.Limits.source_kb)")
    return read


def why_unreadable(content: bytes, error: Exception) -> str:
    start = content[:2000].removeprefix(b"\xef\xbb\xbf").strip()
    if not start:
        return "is empty"
    if start.startswith(b"<"):
        return "is a web page (HTML), not a notebook"
    if start.startswith(b"%PDF"):
        return "is a PDF, not a notebook"
    if isinstance(error, UnicodeDecodeError):
        return "is not UTF-8 text: it was cut short, or saved by another program"
    if isinstance(error, RecursionError):
        return "is nested too deeply to be a notebook"
    return f"is cut short or damaged ({error})" if start.startswith(b"{") else "is not a notebook"


def read_cell(cell: dict[str, Any]) -> SubmittedCell:
    source = joined(cell["source"]).replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    labels = at(cell, "metadata", "nbgrader", "grade_id"), cell.get("id"), at(cell, "metadata", "id")
    outputs = cell["outputs"] if isinstance(cell.get("outputs"), list) else []
    is_code = cell.get("cell_type") not in ("markdown", "raw")
    if not is_code:
        source = PASTED_PICTURE.sub("a picture: see the uploaded notebook", source)
    return SubmittedCell(
        is_code=is_code,
        source=source.encode(errors="replace").decode(),
        labels=tuple(label for label in labels if isinstance(label, str)),
        shown=tuple(filter(None, map(read_output, outputs[:MOST_OUTPUTS]))),
    )


def read_output(output: Any) -> tuple[str, str] | None:
    if picture := as_png(joined(at(output, "data", "image/png"))):
        return "png", picture
    text = joined(at(output, "text") or at(output, "data", "text/plain"))
    return ("text", text) if text else None


def as_png(text: str) -> str:
    """`text` if it is a PNG picture in base 64, and so safe to put in a page. Otherwise ""."""
    text = text.replace("\n", "").replace("\r", "")
    try:
        base64.b64decode(text, validate=True)
    except ValueError:
        return ""
    return text if text.startswith(PNG_START) else ""


def joined(text: Any) -> str:
    return "".join(part for part in (text if isinstance(text, list) else [text]) if isinstance(part, str))


def at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
