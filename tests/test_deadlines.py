"""Due dates, timestamps, extensions and the late policy."""

import datetime as dt
import shutil

import pytest
from classroom import Classroom
from nbgrader import api

from boostlab.deadlines import LatePolicy, read_timestamp
from boostlab.errors import BoostlabError

NEW_YORK = "c.Deadlines.timezone = 'America/New_York'"


@pytest.mark.parametrize(
    "content",
    [
        b"2027-02-02 04:30:00.000000 UTC",
        b"2027-02-02 04:30",
        b"2027-02-01 23:30:00 -0500",
        b"2027-02-01T23:30:00-05:00",
        b"2027-02-02T04:30:00Z",
        b"2027-02-01 23:30 EST",
        b"2027-02-01 23:30 America/New_York",
        b"2027-02-02 06:30 UTC+2",
        b"2027-02-02 06:30 GMT +02:00",
        b"Feb 1, 2027 11:30 PM -0500",
        b"Monday, 1 February 2027, 11:30 PM America/New_York",
        b"\xef\xbb\xbf2027-02-01 23:30 -0500\r\n",
        "2027-02-01 23:30 -0500\r\n".encode("utf-16"),
        "2027-02-01\u00a023:30 \u22120500".encode(),
    ],
)
def test_a_timestamp_is_read_however_it_is_written(content):
    assert read_timestamp(content) == dt.datetime(2027, 2, 2, 4, 30)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (b"yesterday", "is not a date"),
        (b"\xff\x00\x81", "is not a date"),
        (b"2027-02-01 23:30 CST", "is not a date"),
        (b"9999-12-31 23:30 -0500", "is not a date"),
        (b"01/02/2027 23:30", "ambiguous"),
        (b"Feb 1 23:30", "ambiguous"),
        (b"2027-02-01", "no time of day"),
        (b"2027-02-01 23:30 Europe/Gotham", "not a time zone"),
    ],
)
def test_a_timestamp_is_not_guessed(content, words):
    with pytest.raises(ValueError, match=words):
        read_timestamp(content)


def days_off(room, handed_in, due, *lines):
    room.configure(f"c.Deadlines.due = {{'stats': {due!r}}}", "c.Deadlines.points_per_day = 1", *lines)
    policy = LatePolicy(room.course, "stats")
    return policy.penalty(
        "one", 10, policy.seconds_late("one", read_timestamp(handed_in.encode()), None, None)
    )


@pytest.mark.parametrize(
    ("due", "line", "handed_in", "penalty"),
    [
        ("2027-02-01 23:59", NEW_YORK, "2027-02-01 23:59:59.9 -0500", 0),
        ("2027-02-01 23:59", NEW_YORK, "2027-02-02 00:00:00 -0500", 1),
        ("2027-02-01 23:59", NEW_YORK, "2027-02-02 23:59:30 -0500", 1),
        ("2027-02-01 23:59", NEW_YORK, "2027-02-03 00:00:00 -0500", 2),
        ("2027-07-01 23:59", NEW_YORK, "2027-07-02 04:00 UTC", 1),
        ("2027-02-01 23:59 +0100", NEW_YORK, "2027-02-01 23:00 UTC", 1),
        ("2027-02-01 23:59", "c.Deadlines.timezone = 'Asia/Kolkata'", "2027-02-01 23:59:30 +0530", 0),
        ("2027-02-01", "", "2027-02-01 23:59:59.5", 0),
        ("2027-02-01", "", "2027-02-02 00:00", 1),
        ("Feb 1 2027 12am", "", "2027-02-01 00:01", 1),
        ("2027-02-01 12:00", "", "2027-02-01 12:00:00", 0),
        ("2027-02-01 12:00", "c.Deadlines.grace_minutes = 15", "2027-02-01 12:15:00", 0),
        ("2027-02-01 12:00", "c.Deadlines.grace_minutes = 15", "2027-02-01 12:15:01", 1),
        ("2027-02-01 12:00", "", "2027-06-01 12:00", 10),
        ("2027-02-01 12:00", "c.LateSubmissionPlugin.penalty_method = 'zero'", "2027-02-01 12:01", 10),
        (None, "", "2027-06-01 12:00", 0),
    ],
)
def test_each_day_begun_costs_its_points(room, due, line, handed_in, penalty):
    assert days_off(room, handed_in, due, line) == penalty


@pytest.mark.parametrize(
    ("extension", "penalty"),
    [
        ("2", 0),
        ("1.5", 1),
        ("timedelta(days=2)", 0),
        ("'2027-11-08'", 0),
        ("'2027-11-08 12:00'", 1),
        ("'2027-01-01'", 3),
    ],
)
def test_an_extension_keeps_to_the_local_clock_when_summer_time_ends(room, extension, penalty):
    lines = (
        NEW_YORK,
        "from datetime import timedelta",
        f"c.Deadlines.extensions = {{'stats': {{'one': {extension}}}}}",
    )
    assert days_off(room, "2027-11-08 23:30 -0500", "2027-11-06 23:59", *lines) == penalty


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("c.Deadlines.timezone = 'New York'", "not a time zone"),
        ("c.Deadlines.timezone = ''", "not a time zone"),
        ("c.Deadlines.due = {'stat': '2027-02-01'}", "Did you mean stats"),
        ("c.Deadlines.due = {'stats': '01/02/2027'}", "ambiguous"),
        ("c.Deadlines.extensions = {'stats': {'one': 2027-2-8}}", "A date needs quotes"),
        ("c.Deadlines.extensions = {'stats': {'one': -1}}", "not a number of days"),
        ("c.Deadlines.extensions = {'stats': {'one': '2 days'}}", "not a date"),
        ("c.AssignLatePenalties.plugin_class = 'no_such.Plugin'", "plugin"),
    ],
)
def test_a_wrong_setting_is_named(room, line, words):
    room.configure(line)
    with pytest.raises(BoostlabError, match=words):
        LatePolicy(room.course, "stats")


@pytest.fixture(scope="module")
def graded_once(shared_room):
    room = shared_room
    room.configure(
        "c.Deadlines.due = {'stats': '2027-02-01 23:59'}",
        "c.Deadlines.points_per_day = 3",
        "c.Deadlines.extensions = {'stats': {'excused': 3}}",
    )
    for student, timestamp in {
        "offset": "2027-02-01 20:00:00 -0500",
        "excused": "2027-02-04 12:00:00 UTC",
        "tardy": "2027-02-04 12:00:00 UTC",
        "garbled": "last night",
    }.items():
        room.hand_in(student, room.solved(why="They cancel."))
        room.hand_in(student, timestamp, "timestamp.txt")
    room.grade()
    return room


@pytest.fixture
def graded(graded_once, tmp_path):
    return Classroom(shutil.copytree(graded_once.root, tmp_path / "copy"))


def penalties(room):
    """Those above 0, which nbgrader's own tables must have too."""
    ours = {student: standing.penalty for student, standing in room.standings().items()}
    with api.Gradebook(room.course.nbgrader.db_url) as gradebook:
        submissions = gradebook.assignment_submissions("stats")
        assert {each.student_id: each.late_submission_penalty for each in submissions} == ours
    return {student: penalty for student, penalty in ours.items() if penalty}


def test_an_offset_counts_and_an_unreadable_timestamp_is_graded_and_flagged(graded):
    assert penalties(graded) == {"offset": 3, "tardy": 8}
    garbled = graded.standings()["garbled"]
    assert garbled.so_far == 8
    assert "timestamp.txt cannot be read" in garbled.attention()[0]


def test_the_penalty_follows_a_mark_added_later(graded):
    graded.mark("tardy", "why", 2)
    assert penalties(graded) == {"offset": 3, "tardy": 9}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("c.Deadlines.due = {'stats': '2027-02-03 23:59'}", {"tardy": 3}),
        ("c.Deadlines.due = {'stats': None}", {}),
        ("c.Deadlines.extensions = {'stats': {'tardy': '2027-02-05'}}", {"offset": 3, "excused": 8}),
    ],
)
def test_the_penalty_and_the_feedback_follow_the_config_without_a_regrade(graded, line, expected):
    assert "less 8 for being 2.5 days late" in graded.feedback("tardy")
    graded.configure(line)
    assert graded.grade().graded == []
    assert penalties(graded) == expected
    assert "less 8" not in graded.feedback("tardy")


def test_a_date_and_an_extension_from_formgrader_count_where_the_config_has_none(graded):
    graded.configure("c.Deadlines.due = {}")
    with api.Gradebook(graded.course.nbgrader.db_url) as gradebook:
        gradebook.update_or_create_assignment("stats", duedate="2027-02-01 00:00:00 UTC")
        gradebook.grant_extension("stats", "tardy", days=3)
    assert penalties(graded) == {"offset": 6, "excused": 3, "tardy": 3}
