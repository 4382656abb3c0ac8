"""Due dates, extensions and the late policy. All times are kept as UTC without a zone, as nbgrader does."""

import datetime as dt
import math
import re
import warnings
import zoneinfo
from typing import Any

from bs4 import UnicodeDammit
from dateutil import parser
from nbgrader.plugins import LateSubmissionPlugin
from traitlets import TraitError
from traitlets.utils.importstring import import_item

from boostlab.course import Course
from boostlab.errors import BoostlabError
from boostlab.settings import CONFIG_FILE, suggestion

DAY = dt.timedelta(days=1)
LONGEST_EXTENSION_DAYS = 366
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


def zone_named(name: str) -> zoneinfo.ZoneInfo:
    try:
        return zoneinfo.ZoneInfo(name)
    except (zoneinfo.ZoneInfoNotFoundError, OSError, ValueError) as error:
        raise ValueError(f"{name[:60]!r} is not a time zone; write one like 'Europe/London'") from error


def course_zone(course: Course) -> zoneinfo.ZoneInfo:
    try:
        return zone_named(course.deadlines.timezone)
    except ValueError as error:
        raise BoostlabError(f"c.Deadlines.timezone in {CONFIG_FILE}: {error}.") from error


def as_utc(moment: dt.datetime) -> dt.datetime:
    return moment.astimezone(dt.UTC).replace(tzinfo=None)


def parse_time(text: str, zone: str, time_of_day: dt.time | None = None) -> dt.datetime:
    """Read a date as people write it. Raise ValueError, with the reason, rather than guess.

    A date alone gets `time_of_day`, and is refused without one.
    """
    text = " ".join(text.split()).replace("\N{MINUS SIGN}", "-")
    if named := ZONE_NAME.search(text):
        text, zone = text[: named.start()], named[1]
    local_zone = zone_named(zone)
    # dateutil reads "UTC+2" as POSIX does, with the sign reversed.
    text = re.sub(r"\b(?:UTC|GMT) ?(?=[+-]\d)", "", text)
    year_first = re.match(r"\d{4}", text) is not None
    zones = {name: hours * 3600 for name, hours in HOURS_EAST.items()}
    try:
        with warnings.catch_warnings(action="error"):
            # Whatever the text leaves open makes the two readings differ.
            first, second = (
                parser.parse(text, default=default, dayfirst=dayfirst, tzinfos=zones)
                for default, dayfirst in [
                    (dt.datetime(2000, 1, 1), False),
                    (dt.datetime(2004, 3, 3, hour=3), not year_first),
                ]
            )
        has_time = first.hour == second.hour
        read = first if has_time else dt.datetime.combine(first, time_of_day or dt.time(), first.tzinfo)
        moment = as_utc(read if read.tzinfo else read.replace(tzinfo=local_zone))
    except (ValueError, OverflowError, Warning) as error:
        raise ValueError(f"{text[:60]!r} is not a date like '2027-02-01 23:59 -0500'") from error
    if first.date() != second.date():
        raise ValueError(f"{text[:60]!r} is ambiguous; write it like '2027-02-01 23:59'")
    if not has_time and time_of_day is None:
        raise ValueError(f"{text[:60]!r} has no time of day; write it like '2027-02-01 23:59'")
    return moment


def read_timestamp(content: bytes | None) -> dt.datetime | None:
    if content is None:
        return None
    if not content:
        raise ValueError("timestamp.txt is empty")
    try:
        return parse_time(UnicodeDammit(content[:200], user_encodings=["utf-8"]).unicode_markup or "", "UTC")
    except ValueError as error:
        raise ValueError(f"timestamp.txt cannot be read: {error}") from error


class LatePolicy:
    """One assignment's deadline, as the config gives it now."""

    def __init__(self, course: Course, assignment: str) -> None:
        self.settings = settings = course.deadlines
        self.zone = course_zone(course)
        names = course.assignment_names()
        for name in {*settings.due, *settings.extensions} - set(names):
            raise BoostlabError(
                f"c.Deadlines in {CONFIG_FILE} names no assignment: {name!r}.{suggestion(str(name), names)}"
            )
        self.is_configured = assignment in settings.due
        self.due = None if settings.due.get(assignment) is None else self._moment(settings.due[assignment])
        self.extensions = {
            str(student): self._extension(value)
            for student, value in settings.extensions.get(assignment, {}).items()
        }
        plugin = course.config.AssignLatePenalties.get("plugin_class", LateSubmissionPlugin)
        try:
            self.plugin = (import_item(plugin) if isinstance(plugin, str) else plugin)(config=course.config)
        except (ImportError, TraitError) as error:
            raise BoostlabError(
                f"The late-penalty plugin in {CONFIG_FILE} cannot be used: {error}"
            ) from error

    def _moment(self, value: Any) -> dt.datetime:
        try:
            return parse_time(str(value), self.zone.key, time_of_day=dt.time(23, 59, 59))
        except ValueError as error:
            raise BoostlabError(f"c.Deadlines in {CONFIG_FILE}: {error}.") from error

    def _extension(self, value: Any) -> dt.timedelta | dt.datetime:
        days = value / DAY if isinstance(value, dt.timedelta) else value
        if not isinstance(days, int | float):
            return self._moment(value)
        if not 0 <= days <= LONGEST_EXTENSION_DAYS:
            raise BoostlabError(
                f"c.Deadlines.extensions in {CONFIG_FILE}: {days:g} is not a number of days from 0 to "
                f"{LONGEST_EXTENSION_DAYS}. A date needs quotes, like '2027-02-08'."
            )
        return days * DAY

    def due_date(self, stored: dt.datetime | None) -> dt.datetime | None:
        """The config's date, which may be None for no deadline. Without one, the gradebook's."""
        return self.due if self.is_configured else stored

    def seconds_late(
        self,
        student: str,
        handed_in: dt.datetime | None,
        due: dt.datetime | None,
        extension: dt.timedelta | None,
    ) -> float:
        """`due` and `extension` are the gradebook's. The config's take their place where it has them."""
        due = self.due_date(due)
        if due is None or handed_in is None:
            return 0.0
        granted = self.extensions.get(student, extension or dt.timedelta())
        if isinstance(granted, dt.datetime):
            due = max(granted, due)
        elif granted:
            # By the local clock, so that 23:59 stays 23:59 when summer time ends.
            due = as_utc(due.replace(tzinfo=dt.UTC).astimezone(self.zone) + granted)
        # "Due at 23:59" includes that whole minute. Every zone is whole quarter hours from UTC.
        if due.minute % 15 == 14:
            due = due.replace(second=59)
        late = (handed_in.replace(microsecond=0) - due).total_seconds()
        return late if late > 60 * self.settings.grace_minutes else 0.0

    def penalty(self, student: str, score: float, seconds_late: float) -> float:
        if not seconds_late:
            return 0.0
        points = self.plugin.late_submission_penalty(student, score, seconds_late)
        if points is None:
            points = self.settings.points_per_day * math.ceil(seconds_late / DAY.total_seconds())
        return float(max(0, min(points, score)))
