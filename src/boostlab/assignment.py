"""An assignment as its author wrote it: the master notebook, its support files and its checks."""

import copy
import json
import re
import runpy
from collections.abc import Container
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from pathlib import Path
from typing import Any

from boostlab.answers import Equivalent, Mistake, Variant
from boostlab.errors import BoostlabError
from boostlab.files import files_under
from boostlab.kit.verdict import Judge

SOLUTION = re.compile(r"^([ \t]*)#+ *BEGIN SOLUTION *\n(.*?)^[ \t]*#+ *END SOLUTION *$", re.M | re.S)
HIDDEN_TESTS = re.compile(
    r"\n?^[ \t]*#+ *BEGIN HIDDEN TESTS *\n(.*?)^[ \t]*#+ *END HIDDEN TESTS *$", re.M | re.S
)
MARKER = re.compile(r"(BEGIN|END) +(SOLUTION|HIDDEN TESTS|MARK SCHEME)", re.I)
WRITTEN_STUB = "YOUR ANSWER HERE"


class Kind(Enum):
    PROSE = auto()
    GIVEN = auto()
    ILLUSTRATION = auto()
    ANSWER = auto()
    TEST = auto()
    WRITTEN = auto()


@dataclass(frozen=True, eq=False)
class Cell:
    name: str  # nbgrader's grade_id, or else the notebook's cell id
    kind: Kind
    source: str
    raw: dict[str, Any]

    @property
    def points(self) -> float:
        return float(self.raw["metadata"].get("nbgrader", {}).get("points", 0))

    @cached_property
    def released(self) -> str:
        """The source that students get."""
        if self.kind is Kind.WRITTEN:
            return WRITTEN_STUB
        if self.kind is Kind.TEST:
            return HIDDEN_TESTS.sub("", self.source)
        if self.kind is Kind.ANSWER:
            return SOLUTION.sub(self._stub, self.source)
        return self.source

    @cached_property
    def solved(self) -> str:
        """The source without the lines that mark the solution."""
        return SOLUTION.sub(lambda region: region[2].rstrip("\n"), self.source)

    def is_defined_in(self, source: str) -> bool:
        """Whether `source` defines this answer, and not just a variable that shares its name."""
        return self._definition.search(source) is not None

    @cached_property
    def _definition(self) -> re.Pattern[str]:
        name = re.escape(self.name)
        function = re.compile(rf"^(?:(?:def|class)[ \t]+{name}\b|{name}[ \t]*=[ \t]*lambda\b)", re.M)
        return function if function.search(self.source) else re.compile(rf"^{name}[ \t]*[:=](?!=)", re.M)

    def _stub(self, region: re.Match[str]) -> str:
        # Raising at the top level would stop "Run All".
        indent = region[1]
        if indent:
            return f"{indent}# YOUR CODE HERE\n{indent}raise NotImplementedError()"
        return f"{self.name} = None  # YOUR ANSWER HERE"

    def with_source(self, source: str) -> dict[str, Any]:
        """A copy of the notebook cell that holds `source` and no outputs."""
        kept = {key: value for key, value in self.raw["metadata"].items() if key in ("nbgrader", "tags")}
        cell = self.raw | {"source": source, "metadata": copy.deepcopy(kept)}
        return cell | {"outputs": [], "execution_count": None} if cell["cell_type"] == "code" else cell


class Assignment:
    def __init__(self, source: Path, checks: Path) -> None:
        self.name = source.name
        self.source, self.checks = source, checks
        self.master = source / f"{self.name}.ipynb"
        try:
            notebook = json.loads(self.master.read_bytes())
        except ValueError as error:
            raise self.fault(f"it is not valid JSON ({error})") from error
        self.kernelspec = notebook["metadata"].get("kernelspec", {})
        self.cells = [self._read_cell(number, raw) for number, raw in enumerate(notebook["cells"], 1)]
        self.answers = {cell.name: cell for cell in self.cells if cell.kind is Kind.ANSWER}
        self.written = {cell.name: cell for cell in self.cells if cell.kind is Kind.WRITTEN}
        self.tests = {cell.name.removeprefix("test_"): cell for cell in self.cells if cell.kind is Kind.TEST}
        self._validate()

    @property
    def points(self) -> float:
        return sum(cell.points for cell in [*self.tests.values(), *self.written.values()])

    def earlier(self, exercise: str, among: Container[str]) -> list[str]:
        """Those of `among` that come before an exercise, in order."""
        names = list(self.answers)
        return [name for name in names[: names.index(exercise)] if name in among]

    def notebook(self, cells: list[dict[str, Any]]) -> dict[str, Any]:
        metadata = {"kernelspec": self.kernelspec, "language_info": {"name": "python"}}
        return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}

    @cached_property
    def shared_files(self) -> dict[str, bytes]:
        """The files directly in `source/`, which every assignment gets."""
        paths = sorted(self.source.parent.glob("[!.]*"))
        return {path.name: path.read_bytes() for path in paths if path.is_file() and path.suffix != ".ipynb"}

    @cached_property
    def support_files(self) -> dict[str, bytes]:
        """What is handed out beside the notebook, apart from what `build` generates."""
        return {
            name: content
            for name, content in files_under(self.source).items()
            if not name.endswith(".ipynb") and not name.startswith("selfcheck/") and name != "README.md"
        } | self.shared_files

    def check_source(self, file: str) -> str:
        path = self.checks / file
        return path.read_text(encoding="utf-8") if path.exists() else ""

    @cached_property
    def mistakes(self) -> list[Mistake]:
        return self._listed("mistakes.py", "MISTAKES")

    @cached_property
    def variants(self) -> list[Variant]:
        return self._listed("variants.py", "VARIANTS")

    @cached_property
    def equivalents(self) -> list[Equivalent]:
        return self._listed("variants.py", "EQUIVALENT")

    @cached_property
    def judges(self) -> dict[str, Judge]:
        return {name: item for name, item in self._run_checks_file("judges.py").items() if callable(item)}

    def source_of(self, answer: Variant) -> str:
        return answer.source(self.answers[answer.exercise].solved)

    def fault(self, problem: str) -> BoostlabError:
        return BoostlabError(f"source/{self.name}/{self.master.name}: {problem}.")

    def _run_checks_file(self, file: str) -> dict[str, Any]:
        path = self.checks / file
        try:
            return runpy.run_path(str(path)) if path.exists() else {}
        except Exception as error:
            raise BoostlabError(f"checks/{self.name}/{file}: {type(error).__name__}: {error}") from error

    def _listed(self, file: str, name: str) -> list[Any]:
        # An exercise may be dropped from the master while its checks stay.
        return [item for item in self._run_checks_file(file).get(name, []) if item.exercise in self.answers]

    def _read_cell(self, number: int, raw: dict[str, Any]) -> Cell:
        raw = {"id": f"cell-{number}"} | raw
        marks = raw["metadata"].get("nbgrader", {})
        solution, grade, code = marks.get("solution"), marks.get("grade"), raw["cell_type"] == "code"
        name = marks.get("grade_id") or raw["id"]
        if marks.get("task") or (code and solution and grade) or (not code and bool(solution) != bool(grade)):
            raise self.fault(f"cell {name} is marked by hand, so it must be a Markdown answer cell")
        if not code:
            kind = Kind.WRITTEN if solution else Kind.PROSE
        elif solution or grade:
            kind = Kind.ANSWER if solution else Kind.TEST
        else:
            kind = Kind.ILLUSTRATION if "illustration" in raw["metadata"].get("tags", []) else Kind.GIVEN
        return Cell(name, kind, "".join(raw["source"]), raw)

    def _validate(self) -> None:
        seen = set()
        for cell in self.cells:
            if cell.name in seen:
                raise self.fault(f"two cells have the id {cell.name}")
            seen.add(cell.name)
            if MARKER.search(cell.released):
                raise self.fault(
                    f"cell {cell.name} has an unpaired BEGIN or END line, or is of the wrong type"
                )
            if cell.kind is Kind.ANSWER and not SOLUTION.search(cell.source):
                raise self.fault(f"answer cell {cell.name} has no ### BEGIN SOLUTION … ### END SOLUTION")
        for name in self.answers.keys() ^ self.tests.keys():
            raise self.fault(f"it needs both an answer cell {name} and a test cell test_{name}")
