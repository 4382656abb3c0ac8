"""Run a notebook's cells statement by statement, going on after an error."""

import builtins
import concurrent.futures
import multiprocessing.pool
import random
import sys
import threading
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from boostlab.kit.probing import describe_error
from boostlab.names import Names, reachable
from boostlab.sandbox.outputs import Outputs
from boostlab.sandbox.statements import Statement, prepare
from boostlab.sandbox.steps import Code, Role, Step

IDLE_MAGICS = ("pip", "conda", "matplotlib", "timeit", "load_ext", "autoreload", "reset", "cd")
CONSTANTS = (int, float, str, bool, type(None))  # a student may well reuse the name of one
BUILT_IN = {name: value for name, value in vars(builtins).items() if callable(value)}


class Runner:
    def __init__(self, folder: Path, limits: dict[str, Any]) -> None:
        self.outputs = Outputs(limits["output_kb"] * 1000)
        config = Config({"HistoryManager": {"enabled": False}})
        shell = cast(Any, InteractiveShell.instance(config=config, ipython_dir=str(folder)))
        shell.display_pub.publish = self.outputs.publish
        shell.system = shell.getoutput = idle
        for name in IDLE_MAGICS:
            shell.register_magic_function(idle, "line", name)
        self.namespace: dict[str, Any] = shell.user_ns
        self.namespace.update(exit=sys.exit, quit=sys.exit)
        self.protected = dict(BUILT_IN)
        self.pinned: dict[str, Any] = {}
        # No process can be started here. Threads give an answer that uses a pool the same results.
        vars(multiprocessing)["Pool"] = multiprocessing.pool.ThreadPool
        vars(multiprocessing.get_context())["Lock"] = threading.Lock  # its own kind lives in /dev/shm
        vars(concurrent.futures)["ProcessPoolExecutor"] = concurrent.futures.ThreadPoolExecutor

    def run(
        self, send: Callable[[Any], None], cells: list[Code], exercises: list[str], skipped: dict[Step, str]
    ) -> dict[str, list[str]]:
        """Run the cells, reporting each step and each cell's outputs. Return the exercises that each uses."""
        self.send, self.exercises, self.skipped = send, exercises, skipped
        random.seed(0)
        np.random.seed(0)
        cells = [cell._replace(source="") if (cell.key, 0) in skipped else cell for cell in cells]
        names = []
        for cell in cells:
            if cell.role is not Role.GIVEN:
                send({"step": [cell.key, 0]})
            names.append(prepare(cell.source).names)
        names = names_that_count(cells, names)
        needed = reachable(exercises, names)

        too_early = []
        for cell, found in zip(cells, names, strict=True):
            too_early += self.run_cell(
                cell, whole=cell.role is not Role.ON_DEMAND or bool(found.binds & needed)
            )
        # Cells may have been run in another order than they were saved in.
        self.put_back()
        for cell, statement in too_early:
            if any(self.namespace.get(name) is None for name in statement.binds & needed):
                self.run_statement(cell, statement)
        self.put_back()
        self.outputs.discard_figures()
        return {name: sorted(reachable([name], names).intersection(exercises) - {name}) for name in exercises}

    def run_cell(self, cell: Code, whole: bool) -> list[tuple[Code, Statement]]:
        """Run one cell. Return its statements that may succeed once later cells have run."""
        prepared = prepare(cell.source)
        if cell.role is not Role.ADDED:
            self.put_back()
        written_elsewhere = self.namespace.get(cell.exercise) if cell.role is Role.STUB else None
        for problem in filter(None, [self.skipped.get((cell.key, 0)), *prepared.errors]):
            self.outputs.error(problem)
        too_early = []
        for statement in prepared.statements:
            if (whole or statement.is_import) and self.run_statement(cell, statement) == "NameError":
                too_early.append((cell, statement))

        if written_elsewhere is not None:
            self.namespace[cell.exercise] = self.protected[cell.exercise] = written_elsewhere
        if cell.role is Role.REFERENCE:
            self.pinned[cell.exercise] = self.namespace.get(cell.exercise)
        if cell.role is Role.GIVEN:
            self.protected |= {
                name: self.namespace[name] for name in prepared.names.binds & self.namespace.keys()
            }
        if whole:
            self.attempt((cell.key, -1), self.outputs.show_figures)
        if items := self.outputs.take():
            self.send({"outputs": [cell.key, items]})
        return too_early

    def run_statement(self, cell: Code, statement: Statement) -> str | None:
        def execute() -> None:
            value = eval(statement.compiled(cell.key), self.namespace)
            if value is not None and not cell.source.rstrip().endswith(";"):
                self.outputs.write(f"{value!r}\n")

        error = self.attempt((cell.key, statement.node.lineno), execute)
        self.namespace.update(self.pinned)
        self.protected |= {
            name: self.namespace[name] for name in self.exercises if callable(self.namespace.get(name))
        }
        return error

    def attempt(self, step: Step, action: Callable[[], None]) -> str | None:
        """Take one step, unless it has stopped an earlier run. Return the type of its error, if any."""
        if step in self.skipped:
            self.outputs.error(self.skipped[step])
            return None
        self.send({"step": step})
        sys.stdout = sys.stderr = self.outputs
        try:
            action()
        except BaseException as error:
            if isinstance(error, MemoryError):  # what the step has hoarded would starve the rest
                self.send({"out_of_memory": True})
            found = describe_error(error, self.namespace)
            where = f" (line {step[1]})" if step[1] > 0 else ""
            self.outputs.error(f"{type(error).__name__}: {found['message']}{where}")
            return str(found["error"])
        return None

    def put_back(self) -> None:
        """Undo accidents such as `sum = 0`, `np = 5` or `residuals = residuals(y, p)`.

        A name that now holds the same kind of thing was replaced on purpose, and stays.
        """
        for name, original in self.protected.items():
            if name not in self.namespace:
                if name not in BUILT_IN:
                    self.namespace[name] = original
            elif kind_of(original) not in (kind_of(self.namespace[name]), *CONSTANTS):
                self.namespace[name] = original


def idle(*_: Any, **__: Any) -> None:
    """Installing, timing and shell commands have no part in grading."""


def kind_of(value: Any) -> type:
    return types.FunctionType if callable(value) or isinstance(value, types.ModuleType) else type(value)


def names_that_count(cells: list[Code], names: list[Names]) -> list[Names]:
    """Leave to each on-demand cell only the names that no import, given cell or answer provides."""
    provided: set[str] = set()
    for cell, found in zip(cells, names, strict=True):
        if cell.role in (Role.GIVEN, Role.ANSWER, Role.REFERENCE):
            provided |= found.binds
        elif cell.role is Role.ON_DEMAND:
            provided |= prepare(cell.source).imported
    return [
        found._replace(binds=found.binds - provided) if cell.role is Role.ON_DEMAND else found
        for cell, found in zip(cells, names, strict=True)
    ]
