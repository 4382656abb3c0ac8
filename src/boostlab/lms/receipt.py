"""What the LMS said about an attempt, kept in a hidden file beside the attempt's own."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from boostlab.files import write_whole

RECEIPT_FILE = ".lms.json"


@dataclass(frozen=True)
class Receipt:
    lms: str
    name: str
    digest: str  # of the attempt as it was downloaded, so that an instructor's repairs survive a rerun
    order: str  # sorts one student's attempts; "" if the download does not say
    prefix: str  # with `file`, the path in the download, by which the LMS hands feedback back
    file: str
    late: bool = False  # Canvas's mark, which comes without a time
    zone: str = ""  # the time zone in which the LMS's clock was read

    def write(self, folder: Path) -> None:
        write_whole(folder / RECEIPT_FILE, json.dumps(asdict(self), indent=1))

    def is_older_than(self, other: "Receipt") -> bool:
        return self.lms == other.lms and "" < self.order < other.order


def read_receipt(folder: Path) -> Receipt | None:
    """None for work that came another way, such as through nbgrader's exchange."""
    try:
        return Receipt(**json.loads((folder / RECEIPT_FILE).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None
