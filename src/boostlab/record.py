"""What grading found out about one submission, as the gradebook stores it beside the scores."""

import json
from dataclasses import asdict, dataclass, field

from boostlab.errors import BoostlabError
from boostlab.kit.verdict import Finding, Verdict

FORMAT = 1


@dataclass
class Record:
    fingerprint: str = ""  # of the upload and of all that its scores depend on
    problem: str = ""  # why the latest upload could not be graded; the rest then describes an earlier one
    notes: list[str] = field(default_factory=list)  # graded, but a person should look
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    points: float = 0.0  # what the verdicts were worth when they were given
    behaviours: dict[str, str] = field(default_factory=dict)  # equal for wrong answers that act alike
    answers: dict[str, str] = field(default_factory=dict)  # a digest of each attempted answer

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT} | asdict(self))

    @classmethod
    def from_json(cls, text: str) -> "Record":
        stored = json.loads(text)
        if stored.pop("format") > FORMAT:
            raise BoostlabError("This gradebook was written by a newer boostlab. Upgrade, and try again.")
        verdicts = {
            name: Verdict(**verdict | {"findings": [Finding(**finding) for finding in verdict["findings"]]})
            for name, verdict in stored["verdicts"].items()
        }
        return cls(**stored | {"verdicts": verdicts})
