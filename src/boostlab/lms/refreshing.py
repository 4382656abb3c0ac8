"""Bring a class's feedback pages up to date, on all cores: after marking, every page is drawn again."""

import functools
import multiprocessing
import signal
import sys
from collections.abc import Callable, Iterator

from boostlab.assignment import Assignment
from boostlab.course import Course
from boostlab.feedback import refresh_page
from boostlab.sandbox.client import usable_cores
from boostlab.standing import Standing

PAGES_PER_TASK = 25

refresh_in_this_fork: Callable[[Standing], None]


def refreshed(course: Course, assignment: Assignment, standings: list[Standing]) -> Iterator[None]:
    """Yield once for each standing, in order, when its page is on the disk."""
    refresh = functools.partial(refresh_page, course, assignment)
    forks = min(usable_cores(), len(standings) // PAGES_PER_TASK)
    if forks < 2 or sys.platform != "linux":
        yield from map(refresh, standings)
    else:
        with multiprocessing.get_context("fork").Pool(forks, start_fork, [refresh]) as pool:
            yield from pool.imap(refresh_one, standings, PAGES_PER_TASK)


def start_fork(refresh: Callable[[Standing], None]) -> None:
    global refresh_in_this_fork  # inherited, because a course's config may not pickle
    refresh_in_this_fork = refresh
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent


def refresh_one(standing: Standing) -> None:
    refresh_in_this_fork(standing)
