"""Writing files so that a crash leaves the old one or the new one, never half of either."""

import json
import os
from pathlib import Path
from typing import Any


def write_whole(path: Path, content: str | bytes, *, durable: bool = False) -> None:
    """Replace `path` in one step. With `durable`, the content is on the disk when this returns."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    try:
        with draft.open("wb") as file:
            file.write(content.encode(errors="replace") if isinstance(content, str) else content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def files_under(folder: Path) -> dict[str, bytes]:
    """A trusted folder's files by relative path, without caches and hidden files."""
    found = {}
    for path in sorted(folder.rglob("*")):
        relative = path.relative_to(folder)
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in relative.parts):
            found[relative.as_posix()] = path.read_bytes()
    return found


def notebook_text(notebook: dict[str, Any]) -> str:
    """A notebook as Jupyter saves it: one line of source to a line of the file, so that diffs read well."""
    cells = [cell | {"source": cell["source"].splitlines(keepends=True)} for cell in notebook["cells"]]
    return json.dumps(notebook | {"cells": cells}, indent=1, sort_keys=True, ensure_ascii=False) + "\n"
