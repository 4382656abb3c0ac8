"""Answers other than the reference, as `checks/<id>/mistakes.py` and `variants.py` list them."""

import textwrap
from dataclasses import KW_ONLY, dataclass, field

from boostlab.errors import BoostlabError


@dataclass(frozen=True)
class Variant:
    """A right answer, written differently: the reference with `swap` applied, or all-new `code`."""

    exercise: str
    name: str
    _: KW_ONLY
    swap: dict[str, str] = field(default_factory=dict)
    code: str = ""

    def source(self, reference: str) -> str:
        source = textwrap.dedent(self.code).strip() or reference
        for old, new in self.swap.items():
            if (count := source.count(old)) != 1:
                raise BoostlabError(
                    f"'{self.name}' swaps {old!r}, which occurs {count} times in the answer to "
                    f"{self.exercise}. It must occur once."
                )
            source = source.replace(old, new)
        return source


@dataclass(frozen=True, kw_only=True)
class Mistake(Variant):
    """A wrong answer and the hint that it earns. Several forms of one mistake share a name and a hint."""

    hint: str


@dataclass(frozen=True)
class Equivalent:
    """A mutation of the reference that no check can catch, because the answer is still right."""

    exercise: str
    mutation: str  # as `boostlab verify --mutants` prints it
    reason: str
