"""Run one student's notebook and give a verdict on each exercise."""

from boostlab.errors import BoostlabError
from boostlab.key import Key
from boostlab.kit.notebook import listed
from boostlab.kit.plain import digest
from boostlab.kit.probing import Outcome
from boostlab.kit.verdict import CORRECT, NOT_ATTEMPTED, WRONG, Verdict
from boostlab.rebuild import Work
from boostlab.sandbox.session import Budget, Session
from boostlab.sandbox.steps import Code, Role
from boostlab.submitted import looks_like_notebook
from boostlab.upload import EXCHANGE_FILES, Upload

SLOWER_THAN_REFERENCE = 20  # a step may take this many times the reference's slowest, on any machine
NOT_ON_THIS_MACHINE = ("ModuleNotFoundError", "SyntaxError: f-string")  # Python 3.12 allows more in f-strings
MISFITS = ("TypeError", "AttributeError", "ValueError", "KeyError", "IndexError")


class JudgeFault(BoostlabError):
    """A judge raised on a well-formed result. That must not cost the student points."""


class Attempt:
    """The runs of one student's notebook."""

    def __init__(self, key: Key, upload: Upload, work: Work) -> None:
        self.key, self.assignment, self.upload, self.work = key, key.assignment, upload, work
        limits = key.sandbox.limits
        slowness = max(1.0, SLOWER_THAN_REFERENCE * key.slowest_seconds() / limits.step_seconds)
        self.budget = Budget(limits.step_seconds * slowness, limits.total_seconds * slowness)
        self.outputs: dict[str, list[tuple[str, str]]] = {}
        self.outcomes: dict[str, dict[str, Outcome]] = {}  # from the run whose verdict was kept
        self.reruns: dict[frozenset[str], Session] = {}  # the latest, by the answers replaced in it

    def verdicts(self) -> dict[str, Verdict]:
        with self.session(frozenset()) as session:
            for name in self.assignment.answers:
                self.outcomes[name] = self.key.probe(session, name)
            self.outputs, uses = session.outputs, session.uses
        verdicts = {name: self.judge(name, outcomes) for name, outcomes in self.outcomes.items()}

        failed = [name for name, verdict in verdicts.items() if verdict.status != CORRECT]
        self.forget_stops_in(failed)
        try:
            for name in failed:
                used = self.assignment.earlier(name, uses[name])
                # One mistake costs once: try again, with the reference for the failed answers that it uses.
                if to_blame := [other for other in used if verdicts[other].share < 1]:
                    replaced = frozenset(to_blame).union(*map(self.key.uses, to_blame)).intersection(failed)
                    second, outcomes = self.try_again(name, replaced, "a working", to_blame)
                    if second.share >= verdicts[name].share:
                        verdicts[name], self.outcomes[name] = second, outcomes
                # Right answers may not fit each other: one returns a list, and the next needs an array.
                if used != to_blame and name in self.work.answers and may_misfit(self.outcomes[name]):
                    replaced = frozenset(used).union(*map(self.key.uses, used))
                    second, outcomes = self.try_again(name, replaced, "the course's", used)
                    if second.share > verdicts[name].share:
                        verdicts[name], self.outcomes[name] = second, outcomes
        finally:
            for rerun in self.reruns.values():
                rerun.close()
        return verdicts

    def try_again(
        self, name: str, replaced: frozenset[str], which: str, named: list[str]
    ) -> tuple[Verdict, dict[str, Outcome]]:
        """Probe one answer in a run where the reference stands in for others."""
        if replaced not in self.reruns:
            for earlier_run in self.reruns.values():
                earlier_run.close()
            self.reruns = {replaced: self.session(replaced)}
        outcomes = self.key.probe(self.reruns[replaced], name)
        verdict = self.judge(name, outcomes)
        verdict.note = f"{verdict.note} Marked with {which} {listed(named)} in place of yours.".strip()
        return verdict, outcomes

    def session(self, replaced: frozenset[str]) -> Session:
        cells = []
        for cell in self.work.cells:
            exercise = cell.key if cell.key in self.assignment.answers else ""
            if cell.role:
                cells.append(Code(cell.key, cell.role, cell.source, exercise))
            if exercise in replaced:
                cells.append(
                    Code(
                        f"reference {exercise}",
                        Role.REFERENCE,
                        self.assignment.answers[exercise].solved,
                        exercise,
                    )
                )
        prefix = f"{self.work.folder}/".lstrip("/")
        files = {
            name.removeprefix(prefix): content
            for name, content in self.upload.files.items()
            if name.startswith(prefix)
            and name not in EXCHANGE_FILES
            and not looks_like_notebook(name, content)
        }
        return Session(
            self.key.sandbox, cells, list(self.assignment.answers), self.budget, self.key.hidden, files
        )

    def forget_stops_in(self, exercises: list[str]) -> None:
        """A line such as `x = earlier(0.1)` may have hung only because `earlier` does."""
        sources = {self.work.answers.get(name) for name in exercises}
        keys = {cell.key for cell in self.work.cells if cell.source in sources}
        self.budget.skipped = {step: why for step, why in self.budget.skipped.items() if step[0] not in keys}

    def judge(self, name: str, outcomes: dict[str, Outcome]) -> Verdict:
        shown = {check: self.without_hidden_inputs(outcome) for check, outcome in outcomes.items()}
        try:
            verdict = self.key.judge(name, shown)
        except (BoostlabError, OSError):  # of the key or the disk, and so of the whole run
            raise
        except Exception as error:
            raise JudgeFault(f"a judge of {name} in judges.py failed ({type(error).__name__})") from error
        if verdict.status == NOT_ATTEMPTED and name in self.work.answers:
            keys = [cell.key for cell in self.work.cells if cell.source == self.work.answers[name]]
            errors = [text for key in keys for kind, text in self.outputs.get(key, []) if kind == "error"]
            if any("missing" not in outcome for outcome in outcomes.values()):
                verdict.note = "Your code reaches a `raise NotImplementedError()` line."
            elif errors:
                verdict = Verdict(WRONG, 0.0, note=f"`{name}` was not defined. {errors[0]}")
            else:
                verdict.note = f"After your notebook has run, `{name}` is undefined or None."
        return verdict

    def without_hidden_inputs(self, outcome: Outcome) -> Outcome:
        """Keep an error's type and the student's own line. Its message could hold a hidden input."""
        if "error" not in outcome:
            return outcome
        own = (
            cell for cell in self.work.cells if cell.key == outcome["file"] and cell.role is not Role.GIVEN
        )
        lines = next((cell.source.split("\n") for cell in own), [])
        code = lines[outcome["line"] - 1].strip()[:200] if 0 < outcome["line"] <= len(lines) else ""
        return {"error": outcome["error"], "line": outcome["line"], "code": code}

    def doubts(self, verdicts: dict[str, Verdict]) -> list[str]:
        """Failures that may come from this machine's Python, and not from the student's answer."""
        errors = [text for items in self.outputs.values() for kind, text in items if kind == "error"]
        causes = [text for text in errors if text.startswith(NOT_ON_THIS_MACHINE) and "'google" not in text]
        doubts = []
        for name in self.work.answers:
            if name in verdicts and verdicts[name].share < 1:
                failures = {each.get("error") or next(iter(each)) for each in self.outcomes[name].values()}
                if "ModuleNotFoundError" in failures:
                    doubts.append(f"{name} imports a library that is not installed here")
                elif causes and failures & {"NameError", "missing"}:
                    doubts.append(f"{name} may need a library or a newer Python: {causes[0][:120]}")
        return doubts

    def behaviours(self, verdicts: dict[str, Verdict]) -> dict[str, str]:
        """For each wrong answer that no known mistake explains, a token shared by answers that act alike."""
        return {
            name: digest(
                [
                    {
                        k: v
                        for k, v in self.outcomes[name][f.check].items()
                        if k in ("value", "error", "stopped")
                    }
                    for f in verdict.failed
                ],
                decimals=4,
            )
            for name, verdict in verdicts.items()
            if verdict.status not in (CORRECT, NOT_ATTEMPTED) and not verdict.hints
        }


def may_misfit(outcomes: dict[str, Outcome]) -> bool:
    return any("missing" in outcome or outcome.get("error") in MISFITS for outcome in outcomes.values())
