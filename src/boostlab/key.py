"""The answer key: what the probes return for the reference, and for each known mistake."""

import json
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from boostlab.assignment import Assignment, Kind
from boostlab.errors import BoostlabError
from boostlab.files import write_whole
from boostlab.kit.plain import same
from boostlab.kit.probing import PUBLIC_SEED, Outcome
from boostlab.kit.verdict import Check, Fingerprint, Judge, Verdict, judge, passes
from boostlab.sandbox.client import Sandbox
from boostlab.sandbox.session import Budget, Session
from boostlab.sandbox.steps import Code, Role

REFERENCE_SECONDS = 600


class Key:
    """The key for one seed. Each part is worked out when first needed, and kept in `store`, if given."""

    def __init__(
        self, assignment: Assignment, sandbox: Sandbox, seed: str, store: Path | None = None
    ) -> None:
        self.assignment, self.sandbox, self.seed, self.store = assignment, sandbox, seed, store
        public = seed == PUBLIC_SEED
        self.hidden = "" if public else assignment.check_source("hidden.py")
        self.judges: dict[str, Judge] = {} if public else assignment.judges
        self._parts: dict[str, Any] = {}
        self._locks = {name: threading.RLock() for name in ["reference", *assignment.answers]}

    def checks(self, exercise: str) -> list[Check]:
        return list(self._part("reference", self._probe_reference)["checks"][exercise])

    def uses(self, exercise: str) -> list[str]:
        return list(self._part("reference", self._probe_reference)["uses"][exercise])

    def seconds(self, exercise: str) -> float:
        """How long this machine takes to probe the reference."""
        return float(self._part("reference", self._probe_reference)["seconds"][exercise])

    def slowest_seconds(self) -> float:
        return max(map(self.seconds, self.assignment.answers), default=0.0)

    def fingerprints(self, exercise: str) -> list[Fingerprint]:
        return list(self._part(exercise, lambda: self._probe_mistakes(exercise)))

    def judge(self, exercise: str, outcomes: dict[str, Outcome], *, hints: bool = True) -> Verdict:
        return judge(
            self.checks(exercise), outcomes, lambda: self.fingerprints(exercise) if hints else [], self.judges
        )

    def session(self, step_seconds: float = REFERENCE_SECONDS) -> Session:
        """The solved notebook, ready to have other answers tried in it."""
        roles = {Kind.GIVEN: Role.GIVEN, Kind.ANSWER: Role.ANSWER}
        cells = [Code(c.name, roles[c.kind], c.solved) for c in self.assignment.cells if c.kind in roles]
        return Session(self.sandbox, cells, list(self.assignment.answers), Budget(step_seconds), self.hidden)

    def probe(self, session: Session, exercise: str, source: str | None = None) -> dict[str, Outcome]:
        return session.probe(exercise, [check["name"] for check in self.checks(exercise)], self.seed, source)

    def _part(self, name: str, work_out: Callable[[], Any]) -> Any:
        with self._locks[name]:
            if name not in self._parts:
                path = self.store / f"{name}.json" if self.store else None
                if path and path.exists():
                    self._parts[name] = json.loads(path.read_bytes())
                else:
                    self._parts[name] = work_out()
                    if path:
                        write_whole(path, json.dumps(self._parts[name]), durable=True)
            return self._parts[name]

    def _probe_reference(self) -> dict[str, Any]:
        checks, seconds = {}, {}
        with self.session() as session:
            session.fork()
            for cell, items in session.outputs.items():
                for error in (content for kind, content in items if kind == "error"):
                    raise self.assignment.fault(f"cell {cell} fails: {error}")
            for exercise in self.assignment.answers:
                declared = session.checks(exercise)
                if not declared:
                    raise BoostlabError(
                        f"checks/{self.assignment.name}/probes.py has no probe for {exercise}."
                    )
                start = session.fork().update_seconds()
                outcomes = session.probe(exercise, [check["name"] for check in declared], self.seed)
                checks[exercise] = [self._with_expected(check, outcomes[check["name"]]) for check in declared]
                seconds[exercise] = session.fork().update_seconds() - start
            uses = {name: self.assignment.earlier(name, session.uses[name]) for name in checks}
        return {"checks": checks, "uses": uses, "seconds": seconds}

    def _with_expected(self, check: Check, outcome: Outcome) -> Check:
        complete = check | {"expected": outcome.get("value")}
        if "value" not in outcome:
            problem = f"gives {outcome}"
        elif check["expect"] is not None and not same(
            outcome["value"], check["expect"], check["rtol"], check["atol"]
        ):
            problem = f"gives {outcome['value']}, not the worked number {check['expect']}"
        elif not passes(complete, outcome, self.judges):
            problem = "is rejected by its judge"
        else:
            return complete
        raise BoostlabError(f"checks/{self.assignment.name}: on {check['name']}, the reference {problem}.")

    def _probe_mistakes(self, exercise: str) -> list[Fingerprint]:
        mistakes = [mistake for mistake in self.assignment.mistakes if mistake.exercise == exercise]
        fingerprints = []
        with self.session() as session:
            for mistake in mistakes:
                outcomes = self.probe(session, exercise, self.assignment.source_of(mistake))
                shown = {
                    check["name"]: {
                        k: v for k, v in outcomes[check["name"]].items() if k in ("value", "error")
                    }
                    for check in self.checks(exercise)
                    if not passes(check, outcomes[check["name"]], self.judges)
                }
                if shown and all(shown.values()):
                    fingerprints.append({"name": mistake.name, "hint": mistake.hint, "outcomes": shown})
        return fingerprints
