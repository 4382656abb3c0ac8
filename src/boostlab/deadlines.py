"""Due dates, extensions and the late policy. All times are kept as UTC without a zone, as nbgrader does."""

import datetime as dt
import math
import re
import warnings
import zoneinfo
from typing import Any

from dateutil import parser
from nbgrader.plugins import LateSubmissionPlugin
from traitlets.utils.importstring import import_item

from boostlab.course import Course
from boostlab.errors import BoostlabError
from boostlab.settings import CONFIG_FILE, suggestion

DAY = dt.timedelta(days=1)
ZONE_NAME = re.compile(r"\s+([A-Za-z_]+(?:/[\w+-]+)+)$")
# Summer and winter abbreviations that name one offset each. CST, BST and IST name several.
HOURS_EAST = {
    "EST": -5,
    "EDT": -4,
    "CDT": -5,
    "MST": -7,
    "MDT": -6,
    "PST": -8,
    "PDT": -7,
    "CET": 1,
    "CEST": 2,
}


def parse_time(text: str, zone: str, time_of_day: dt.time = dt.time()) -> dt.datetime:
    """Read a date as people write it. Raise ValueError, with the reason, rather than guess."""
    text = text.strip()
    if named := ZONE_NAME.search(text):
        text, zone = text[: named.start()], named[1]
    # dateutil reads "UTC+2" as POSIX does, with the sign reversed.
    text = re.sub(r"\b(?:UTC|GMT)(?=[+-]\d)", "", text)
    year_first = re.match(r"\d{4}", text) is not None
    zones = {name: hours * 3600 for name, hours in HOURS_EAST.items()}
    try:
        with warnings.catch_warnings(action="error"):
            # Whatever the text leaves open makes the two readings differ.
            first, second = (
                parser.parse(text, default=default, dayfirst=dayfirst, tzinfos=zones)
                for default, dayfirst in [
                    (dt.datetime(2000, 1, 1), False),
                    (dt.datetime(2004, 3, 3), not year_first),
                ]
            )
        if ":" not in text and first.time() == dt.time():
            first, second = (dt.datetime.combine(day, time_of_day, day.tzinfo) for day in (first, second))
        local = first if first.tzinfo else first.replace(tzinfo=zoneinfo.ZoneInfo(zone))
        moment = local.astimezone(dt.UTC).replace(tzinfo=None)
    except (zoneinfo.ZoneInfoNotFoundError, IsADirectoryError) as error:
        raise ValueError(f"{zone!r} is not a time zone; write one like 'Europe/London'") from error
    except (ValueError, OverflowError, Warning) as error:
        raise ValueError(f"{text[:60]!r} is not a date like '2027-02-01 23:59 -0500'") from error
    if first != second:
        raise ValueError(f"{text[:60]!r} is ambiguous; write it like '2027-02-01 23:59'")
    return moment


def read_timestamp(content: bytes | None) -> dt.datetime | None:
    if content is None:
        return None
    try:
        return parse_time(content[:200].decode("utf-8-sig", errors="replace"), "UTC")
    except ValueError as error:
        raise ValueError(f"timestamp.txt cannot be read: {error}") from error


class LatePolicy:
    """One assignment's deadline, as the config gives it now."""

    def __init__(self, course: Course, assignment: str) -> None:
        self.settings = settings = course.deadlines
        names = course.assignment_names()
        for name in {*settings.due, *settings.extensions} - set(names):
            raise BoostlabError(
                f"c.Deadlines in {CONFIG_FILE} names no assignment: {name!r}.{suggestion(name, names)}"
            )
        self.due = self._moment(settings.due[assignment]) if assignment in settings.due else None
        self.extensions: dict[str, dt.timedelta | dt.datetime] = {
            str(student): value * DAY if isinstance(value, int | float) else self._moment(value)
            for student, value in settings.extensions.get(assignment, {}).items()
        }
        plugin = course.config.AssignLatePenalties.get("plugin_class", LateSubmissionPlugin)
        self.plugin = (import_item(plugin) if isinstance(plugin, str) else plugin)(config=course.config)

    def _moment(self, value: Any) -> dt.datetime:
        try:
            return parse_time(str(value), self.settings.timezone, time_of_day=dt.time(23, 59, 59))
        except ValueError as error:
            raise BoostlabError(f"c.Deadlines in {CONFIG_FILE}: {error}.") from error

    def seconds_late(
        self,
        student: str,
        handed_in: dt.datetime | None,
        due: dt.datetime | None,
        extension: dt.timedelta | None,
    ) -> float:
        """`due` and `extension` are the gradebook's. The config's take their place where it has them."""
        due = self.due or due
        granted = self.extensions.get(student, extension or dt.timedelta())
        if isinstance(granted, dt.datetime):
            due = max(granted, due or granted)
        elif due:
            due += granted
        if due is None or handed_in is None:
            return 0.0
        # "Due at 23:59" includes that whole minute.
        late = (handed_in - due).total_seconds()
        allowed = 60 * self.settings.grace_minutes + (60 if (due.minute, due.second) == (59, 0) else 0)
        return late if late >= allowed and late > 0 else 0.0

    def penalty(self, student: str, score: float, seconds_late: float) -> float:
        if not seconds_late:
            return 0.0
        points = self.plugin.late_submission_penalty(student, score, seconds_late)
        if points is None:
            points = self.settings.points_per_day * math.ceil(seconds_late / DAY.total_seconds())
        return float(max(0, min(points, score)))
