"""What Canvas would give for a simulated class."""

import csv
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

FIRST_ATTACHMENT = 500_001


def canvas_download(assignment_name: str, students: Iterable[tuple[int, str, str]], path: Path) -> None:
    """Write the zip of all submissions. A student is an id, a name and a notebook's text."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for attachment, (id_, name, notebook) in enumerate(students, FIRST_ATTACHMENT):
            squeezed = re.sub(r"[\W_]", "", sortable(name)).lower()
            archive.writestr(f"{squeezed}_{id_}_{attachment}_{assignment_name}.ipynb", notebook)


def canvas_sheet(
    assignment_name: str, students: Iterable[tuple[int, str]], path: Path, points: float = 100
) -> None:
    """Write the gradebook's export, with one assignment and no grades yet."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", f"{assignment_name} (7001)"]
        )
        writer.writerow(["    Points Possible", "", "", "", "", f"{points:.2f}"])
        for id_, name in students:
            writer.writerow([sortable(name), id_, f"S{id_:07}", f"user{id_}", "Simulated class", ""])


def sortable(name: str) -> str:
    first, _, last = name.rpartition(" ")
    return f"{last}, {first}" if first and "," not in name else name
