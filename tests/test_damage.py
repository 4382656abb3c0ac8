"""Property: however a notebook is damaged, its surviving answers earn their points, or it is flagged."""

import contextlib
import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boostlab.marked_notebook import score
from boostlab.marking import Marker

pytestmark = pytest.mark.xdist_group("damage")

POINTS = {"def centre": 3, "def spread": 4, "root = ": 1}
place = st.integers(0, 99)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["nbgrader", "grade_id", "id", "data", "image/png"]), inner)
    ),
    max_leaves=5,
)
damages = st.lists(
    st.tuples(st.sampled_from(["drop", "double", "move", "strip", "strip all", "retype"]), place, place)
    | st.tuples(st.sampled_from(["metadata", "outputs", "id", "cell_type"]), place, json_values),
    max_size=8,
)


def damage(cells, kind, where, other):
    cell = cells[where % len(cells)]
    if kind == "drop":
        cells.remove(cell)
    elif kind == "double":
        cells.insert(other % len(cells), copy.deepcopy(cell))
    elif kind == "move":
        cells.insert(other % len(cells), cells.pop(where % len(cells)))
    elif kind == "retype":
        cell["cell_type"] = ["raw", "markdown", "code"][other % 3]
    elif kind.startswith("strip"):
        for each in cells if kind == "strip all" else [cell]:
            each.update(metadata={}, id=None)
    else:
        cell[kind] = other


@pytest.fixture(scope="module")
def marker(shared_room):
    with contextlib.closing(Marker(shared_room.course, shared_room.assignment)) as marker:
        yield marker


@settings(max_examples=300)
@given(damages=damages, length=st.integers(0, 40_000).map(lambda short: 40_000 - short))
def test_damage_never_silently_costs_points(shared_room, marker, damages, length):
    notebook = shared_room.solved(why="They would cancel.")
    for step in damages:
        damage(notebook["cells"], *step)
    text = json.dumps(notebook)
    shared_room.hand_in("one", text[:length])

    record = marker.mark("one").record

    if not (record.problem or record.notes):
        sources = [cell["source"] for cell in notebook["cells"]]
        surviving = sum(
            points for start, points in POINTS.items() if any(start in source for source in sources)
        )
        tests = shared_room.assignment.tests
        assert (
            sum(score(verdict, tests[name].points) for name, verdict in record.verdicts.items()) == surviving
        )
        assert "They would cancel." not in sources or "why" in record.answers


@settings(max_examples=100)
@given(start=st.integers(0, 4000), length=st.integers(1, 300))
def test_bytes_cut_from_the_middle_never_crash_the_grader(shared_room, marker, start, length):
    text = json.dumps(shared_room.solved())
    shared_room.hand_in("one", text[:start] + text[start + length :])
    marked = marker.mark("one")
    assert bool(marked.record.problem) == (marked.notebook is None)
    assert marked.record.fingerprint
