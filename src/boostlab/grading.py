"""`boostlab grade`: mark what has changed, on all cores, and store each result as it arrives."""

import contextlib
import itertools
import shutil
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from dataclasses import dataclass, field

from boostlab.assignment import Assignment
from boostlab.course import Course
from boostlab.feedback import notebook_path, refresh_page
from boostlab.files import notebook_text, write_whole
from boostlab.gradebook import Gradebook
from boostlab.marking import Marked, Marker, edition, fingerprint, without_set_up
from boostlab.sandbox.client import usable_cores
from boostlab.standing import Standing


@dataclass
class Run:
    standings: dict[str, Standing]
    graded: list[str] = field(default_factory=list)
    unchanged: int = 0
    changed_scores: dict[str, tuple[float, float]] = field(default_factory=dict)  # autograded points


def grade(
    course: Course,
    assignment: Assignment,
    *,
    students: list[str] | None = None,
    force: bool = False,
    jobs: int | None = None,
    unconfined: bool = False,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Run:
    with course.locked(), Gradebook(course, assignment) as gradebook:
        students = students or course.students(assignment.name)
        before = gradebook.standings()
        due = students if force else out_of_date(course, assignment, students, before, strict=True)
        run = Run(dict(before), due, len(students) - len(due))
        if due:
            on_progress(0, len(due))
            with contextlib.closing(
                marked_in_parallel(Marker(course, assignment, unconfined), due, jobs)
            ) as results:
                for done, (student, marked) in enumerate(results, 1):
                    run.standings[student] = after = store(course, gradebook, student, marked)
                    old = before.get(student, after).record
                    if old.verdicts and old.points != after.record.points:
                        run.changed_scores[student] = old.points, after.record.points
                    on_progress(done, len(due))
        # Marks, comments and deadlines change without any upload changing.
        for student in before.keys() - set(due):
            refresh_page(course, assignment, before[student])
        run.standings = dict(sorted(run.standings.items()))
        return run


def out_of_date(
    course: Course,
    assignment: Assignment,
    students: list[str],
    standings: dict[str, Standing],
    *,
    strict: bool = False,
) -> list[str]:
    """Those whose upload, or what is asked of it, has changed since they were graded.

    An upgrade, a new limit or new prose leaves a grade valid. With `strict`, it counts as a change too.
    """
    current = edition(course, assignment)

    def is_stale(student: str) -> bool:
        standing = standings.get(student)
        if standing is None:
            return True
        then, now = standing.record.fingerprint, fingerprint(course, assignment, student, current)
        if then != now and (strict or without_set_up(then) != without_set_up(now)):
            return True
        is_whole = bool(standing.marks) and all(
            standing.marks[name].auto is not None for name in assignment.tests
        )
        return not standing.record.problem and not (
            is_whole and notebook_path(course, assignment, student).exists()
        )

    return list(filter(is_stale, students))


def marked_in_parallel(
    marker: Marker, students: list[str], jobs: int | None
) -> Generator[tuple[str, Marked], None, None]:
    """Each student's result as it is ready. Threads suffice: they wait for forks, which do the work."""
    jobs = jobs or usable_cores()
    waiting = iter(students)
    pool = ThreadPoolExecutor(jobs)
    try:
        # Only a few are started ahead, so that memory does not grow with the class.
        running = {
            pool.submit(marker.mark, student): student for student in itertools.islice(waiting, 2 * jobs)
        }
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                running |= {
                    pool.submit(marker.mark, student): student for student in itertools.islice(waiting, 1)
                }
                yield running.pop(future), future.result()
    finally:
        marker.close()
        pool.shutdown(cancel_futures=True)


def store(course: Course, gradebook: Gradebook, student: str, marked: Marked) -> Standing:
    """Notebook first, then scores, then page. Stopped anywhere in between, the next run does the rest."""
    assignment = gradebook.assignment
    if marked.notebook:
        path = notebook_path(course, assignment, student)
        write_whole(path, notebook_text(marked.notebook), durable=True)
        for name, content in marked.exchange_files.items():
            write_whole(path.with_name(name), content)
        # nbgrader copies whatever else lies here into the student's feedback.
        for other in path.parent.iterdir():
            if other.is_dir() and not other.is_symlink():
                shutil.rmtree(other)
            elif other != path and other.name not in marked.exchange_files:
                other.unlink()
    gradebook.save(student, marked.record, marked.timestamp)
    standing = gradebook.standings(student)[student]
    refresh_page(course, assignment, standing, marked.notebook)
    return standing
