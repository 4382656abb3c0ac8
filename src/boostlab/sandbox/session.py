"""Run a notebook and probe it, in as many forks as its crashes and hangs make necessary."""

import builtins
import contextlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

from boostlab.errors import Ungradable
from boostlab.kit.probing import Outcome
from boostlab.sandbox.client import Sandbox
from boostlab.sandbox.fork import Crashed, Fork, Stopped
from boostlab.sandbox.steps import Code, Step
from boostlab.settings import MB

MOST_STOPS = 40
MOST_MESSAGES = 200_000
DEEPEST_VALUE = 20
MALFORMED = (LookupError, TypeError, ValueError, OverflowError, AttributeError)  # reading a forged message
T = TypeVar("T")


@dataclass
class Budget:
    """What all runs of one submission share."""

    step_seconds: float
    seconds_left: float = float("inf")
    skipped: dict[Step, str] = field(default_factory=dict)  # step -> what to tell the student


class Session:
    def __init__(
        self,
        sandbox: Sandbox,
        cells: list[Code],
        exercises: list[str],
        budget: Budget,
        hidden: str,
        files: dict[str, bytes] | None = None,
    ) -> None:
        self.sandbox, self.cells, self.exercises, self.budget = sandbox, cells, exercises, budget
        self.hidden, self.files = hidden, files or {}
        self.outputs: dict[str, list[tuple[str, str]]] = {}
        self.uses: dict[str, set[str]] = {}
        self._fork: Fork | None = None
        self._open = contextlib.ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def fork(self) -> Fork:
        """A fork in which the notebook has run. A statement that stops it is left out of the next try."""
        crashed: set[Step] = set()
        while self._fork is None:
            if len(self.budget.skipped) > MOST_STOPS or self.budget.seconds_left < 0:
                raise Ungradable("its code is too slow, or hangs or crashes in too many places")
            self._fork = self._open.enter_context(self.sandbox.fork(self.budget.step_seconds))
            self._step: Step = ("", 0)
            try:
                self._run_notebook(self._fork)
            except Stopped as stop:
                self.close()
                if isinstance(stop, Crashed) and self._step not in crashed:
                    crashed.add(self._step)  # once may be the machine's doing
                elif self._step in self.budget.skipped:
                    raise Ungradable(f"its code stops every run: {stop}") from stop
                else:
                    line = f"Line {self._step[1]}" if self._step[1] > 0 else "Part of this cell"
                    self.budget.skipped[self._step] = f"{line} was left out: {stop}."
        return self._fork

    def checks(self, exercise: str) -> list[dict[str, Any]]:
        return list(self._ask("describe", lambda reply: reply["checks"], exercise=exercise))

    def calls(self, exercise: str, check: str, seed: str) -> list[str]:
        """The calls that one probe makes to the answer, with their arguments."""
        return list(
            self._ask("trace", lambda reply: reply["calls"], exercise=exercise, check=check, seed=seed)
        )

    def probe(
        self, exercise: str, names: list[str], seed: str, source: str | None = None
    ) -> dict[str, Outcome]:
        """The outcome of each named check. An exercise that hangs or crashes loses them all."""

        def read(reply: dict[str, Any]) -> dict[str, Outcome]:
            return {name: checked(reply["outcomes"][name]) for name in names}

        try:
            outcomes = self._ask("probe", read, exercise=exercise, seed=seed, source=source)
        except Stopped as stop:
            return {name: {"stopped": str(stop)} for name in names}
        if any(outcome.get("error") == "MemoryError" for outcome in outcomes.values()):
            self.close()  # the next exercise gets a fork with its memory free
        return outcomes

    def _ask(
        self, action: str, read: Callable[[dict[str, Any]], T], *, again: bool = True, **arguments: Any
    ) -> T:
        fork = self.fork()
        try:
            fork.ask(action, **arguments)
            try:
                return read(fork.receive())
            except MALFORMED as error:
                raise Crashed from error
        except Stopped as stop:
            self.close()
            if again and isinstance(stop, Crashed):
                return self._ask(action, read, again=False, **arguments)
            raise

    def _run_notebook(self, fork: Fork) -> None:
        fork.ask(
            "run", files=self.files, cells=self.cells, exercises=self.exercises, skipped=self.budget.skipped
        )
        outputs: dict[str, list[tuple[str, str]]] = {}
        limits = self.sandbox.limits
        room = limits.pictures_mb * MB + limits.cells * 1000
        try:
            for _ in range(MOST_MESSAGES):
                message = fork.receive()
                if "step" in message:
                    self._step = (str(message["step"][0]), int(message["step"][1]))
                elif "out_of_memory" in message:
                    raise Stopped("it ran out of memory")
                elif "outputs" in message:
                    key, items = message["outputs"]
                    for kind, content in items:
                        room -= len(content) + 100
                        if room > 0:
                            outputs.setdefault(key, []).append((str(kind), str(content)))
                else:
                    uses = {name: set(map(str, message["uses"][name])) for name in self.exercises}
                    break
                if fork.seconds > self.budget.seconds_left:
                    raise Ungradable("its code is too slow (c.Limits.total_seconds)")
            else:
                raise Ungradable(f"it runs more than {MOST_MESSAGES} statements")
        except MALFORMED as error:
            raise Crashed from error
        # The outputs are frozen. Only now may the fork see hidden probes.
        self.outputs, self.uses = outputs, uses
        if self.hidden:
            fork.ask("load_hidden", source=self.hidden)
            if error_text := fork.receive().get("error"):
                raise Ungradable(f"the hidden probes do not load: {error_text!s:.200}")

    def close(self) -> None:
        if self._fork:
            self.budget.seconds_left -= self._fork.seconds
        self._fork = None
        self._open.close()


def checked(outcome: dict[str, Any]) -> Outcome:
    """An outcome in one of its known forms, whatever the fork sent."""
    if "value" in outcome:
        return {"value": outcome["value"] if is_shallow(outcome["value"], DEEPEST_VALUE) else "<nested>"}
    if "missing" in outcome:
        return {"missing": True}
    kind = getattr(builtins, outcome["error"], None)
    return {
        "error": kind.__name__ if isinstance(kind, type) and issubclass(kind, BaseException) else "Exception",
        "message": str(outcome["message"]),
        "file": str(outcome.get("file", "")),
        "line": int(outcome.get("line", 0)),
    }


def is_shallow(value: Any, depth: int) -> bool:
    if not isinstance(value, list | dict):
        return True
    items = value.values() if isinstance(value, dict) else value
    return depth > 0 and all(is_shallow(item, depth - 1) for item in items if isinstance(item, list | dict))
