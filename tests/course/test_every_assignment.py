"""What must hold of each assignment in `source/`. A new exercise or assignment is covered as it is."""

import contextlib
import json
import shutil
from fractions import Fraction

import pytest
from classroom import REPOSITORY, Classroom
from notebooks import without_metadata
from running import run_notebook, shown_by

from boostlab.assignment import Kind
from boostlab.build import build, stale_files
from boostlab.course import Course
from boostlab.files import files_under
from boostlab.key import Key
from boostlab.kit.plain import leaves
from boostlab.kit.probing import PUBLIC_SEED
from boostlab.kit.verdict import NOT_ATTEMPTED
from boostlab.layout import lay_out
from boostlab.leaks import find_leaks, secret_lines, secret_numbers
from boostlab.names import names_in
from boostlab.rebuild import rebuild
from boostlab.release import STORED_DECIMALS
from boostlab.sandbox.client import Sandbox
from boostlab.simulate import KINDS, simulate
from boostlab.submitted import read_cells
from boostlab.verify import mistake_problems, try_mutants, variant_problems

COURSE = Course(REPOSITORY)
SEEDS = 20

pytestmark = pytest.mark.parametrize("name", COURSE.assignment_names())


@pytest.fixture
def assignment(name):
    return COURSE.assignment(name)


@pytest.fixture
def key_for(assignment):
    with contextlib.closing(Sandbox(assignment, COURSE.limits)) as sandbox:
        yield lambda seed=COURSE.settings.seed: Key(assignment, sandbox, str(seed))


@pytest.fixture
def room(tmp_path, name):
    lay_out(REPOSITORY, tmp_path, new_seed=False)
    return Classroom(tmp_path, name)


def test_every_variant_passes_on_twenty_seeds_and_in_the_self_check(key_for):
    seeds = [PUBLIC_SEED, *range(COURSE.settings.seed, COURSE.settings.seed + SEEDS)]
    assert [problem for seed in seeds for problem in variant_problems(key_for(seed))] == []


def test_every_mutant_is_killed_or_equivalent(assignment, key_for):
    key = key_for()
    assert [
        problem for exercise in assignment.answers for problem in try_mutants(key, exercise).problems
    ] == []


def test_every_mistake_loses_points_and_gets_its_own_hint(assignment, key_for):
    assert [*mistake_problems(key_for()), *mistake_problems(key_for(PUBLIC_SEED))] == []
    assert {mistake.exercise for mistake in assignment.mistakes} == assignment.answers.keys()


def test_the_master_runs_cleanly_with_its_hidden_tests(room):
    build(room.course, room.assignment)
    ran = run_notebook(json.loads(room.assignment.master.read_bytes()), room.assignment.source)
    assert [o.text for cell in ran.cells for o in cell.get("outputs", []) if o.get("name") == "stderr"] == []
    total = len(room.assignment.answers)
    assert f"{total} of {total} self-checks pass" in "".join(shown_by(ran).values())


def test_the_untouched_release_runs_alone_to_its_last_cell(name, tmp_path):
    folder = shutil.copytree(COURSE.folder("release", name), tmp_path / name)
    ran = run_notebook(json.loads((folder / f"{name}.ipynb").read_bytes()), folder, without_boostlab=True)
    shown = list(shown_by(ran).values())
    assert "has all that the assignment needs" in shown[1]
    assert shown[-1].startswith("0 of ")


def test_the_grader_gives_the_solutions_all_and_the_release_nothing(room):
    room.hand_in("solved", room.solved())
    room.hand_in("untouched", (COURSE.folder("release", room.name) / f"{room.name}.ipynb").read_bytes())
    mixed = [number for number in range(20) if KINDS[number % len(KINDS)] == "differently right"]
    for number in mixed:
        room.hand_in(f"variants-{number}", room.blank(**simulate(room.assignment, number).answers))
    solved, untouched, *others = room.grade().standings.values()
    assert solved.grade == sum(cell.points for cell in room.assignment.tests.values())
    assert [other.earned for other in others] == [solved.grade] * len(mixed)
    assert untouched.grade == 0
    assert {verdict.status for verdict in untouched.record.verdicts.values()} == {NOT_ATTEMPTED}


@pytest.mark.parametrize("strip", [dict, without_metadata])
def test_its_notebook_passes_for_no_other_assignment(name, strip):
    content = json.dumps(strip(Classroom(REPOSITORY, name).solved())).encode()
    cells = read_cells("work.ipynb", content, COURSE.limits)
    assert [other for other in COURSE.assignment_names() if rebuild(cells, COURSE.assignment(other))] == [
        name
    ]


def test_the_release_and_the_solutions_are_not_stale(assignment):
    assert stale_files(COURSE, assignment) == [], "run `boostlab build`"


def test_nothing_hidden_is_in_the_release(name, assignment, key_for):
    hidden, public = key_for(), key_for(PUBLIC_SEED)

    def numbers(key, *more):
        expected = [check["expected"] for exercise in assignment.answers for check in key.checks(exercise)]
        return set(secret_numbers("a hidden value", list(leaves([expected, *more])), [STORED_DECIMALS]))

    # A value that another seed gives too, such as 1/3, says nothing about the hidden cases.
    mistaken = [public.fingerprints(exercise) for exercise in assignment.answers]
    drawn = numbers(hidden) - numbers(public, mistaken) - numbers(key_for(COURSE.settings.seed + 1))
    drawn = {(what, text) for what, text in drawn if not is_simple_fraction(float(text))}
    assert len(drawn) > 10
    release = files_under(COURSE.folder("release", name))
    assert find_leaks(release, secret_lines(assignment), drawn) == []
    assert not any(str(COURSE.settings.seed).encode() in content for content in release.values())


def is_simple_fraction(number):
    return abs(Fraction(number).limit_denominator(20_000) - number) < 1e-10


def test_it_is_worth_100_points_and_80_are_autograded(assignment):
    assert assignment.points == 100
    assert sum(cell.points for cell in assignment.tests.values()) >= 80
    assert all(
        "Model answer" in cell.source and "Rubric" in cell.source for cell in assignment.written.values()
    )


def test_the_master_is_stored_without_outputs(assignment):
    assert [cell.name for cell in assignment.cells if cell.raw.get("outputs")] == []


def test_skipping_the_illustrations_changes_no_name_that_the_grader_has(assignment):
    def bound_by(*kinds):
        return {
            name for cell in assignment.cells if cell.kind in kinds for name in names_in(cell.solved).binds
        }

    assert bound_by(Kind.ILLUSTRATION) & bound_by(Kind.GIVEN, Kind.ANSWER) == set()
