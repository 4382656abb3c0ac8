"""Probing, comparing and judging."""

import json
import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boostlab.kit import probe, unchanged
from boostlab.kit.environment import find_problems
from boostlab.kit.plain import digest, plain, same
from boostlab.kit.probing import run_probe
from boostlab.kit.verdict import CORRECT, NOT_ATTEMPTED, PARTLY, WRONG, judge
from boostlab.mutants import mutants
from boostlab.names import names_in, reachable
from boostlab.sandbox.statements import prepare

values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=2), inner, max_size=3),
    max_leaves=12,
)


def check(name, expected, **options):
    return probe("f", **options)(lambda answer, rng: None).check | {
        "name": name,
        "label": name,
        "expected": expected,
    }


def verdict(checks, mistakes=(), **got):
    return judge(checks, {name: {"value": value} for name, value in got.items()}, lambda: list(mistakes), {})


def mistake(name, **shown):
    return {"name": name, "hint": name, "outcomes": {key: {"value": value} for key, value in shown.items()}}


@given(values)
def test_a_value_is_the_same_after_crossing_between_processes(value):
    assert same(json.loads(json.dumps(plain(value))), value, rtol=0, atol=0)


@given(values, values)
def test_comparing_is_symmetric(one, other):
    assert same(one, other, 1e-4, 1e-6) == same(other, one, 1e-4, 1e-6)


@given(st.lists(st.floats(-1e6, 1e6), min_size=1), st.data())
def test_one_wrong_number_is_noticed(numbers, data):
    changed = list(numbers)
    position = data.draw(st.integers(0, len(numbers) - 1))
    changed[position] = data.draw(
        st.sampled_from([math.nan, math.inf, None, numbers[position] + 1 + abs(numbers[position])])
    )
    assert not same(changed, numbers, 1e-4, 1e-6)


def test_containers_are_compared_by_shape_and_value():
    assert plain(np.array([1, 2])) == plain((1, 2)) == plain(pd.Series([1, 2], index=[7, 3])) == [1, 2]
    assert plain(pd.DataFrame({"a": ["x"], "b": [np.float32(0.5)]})) == {"a": ["x"], "b": [0.5]}
    assert plain([object(), np.array([1j])]) == ["<object>", ["<complex>"]]
    assert not same([[1], [2]], [1, 2], 0, 0)
    assert digest(2) == digest(2.001) != digest(2.02)


def test_unchanged_sees_an_array_changed_in_place():
    assert unchanged(np.sort, np.array([2, 1]))
    assert not unchanged(np.ndarray.sort, np.array([2, 1]))


def test_a_probe_repeats_itself_and_leaves_the_students_random_stream_alone():
    item = probe("f")(lambda answer, rng: [answer(), rng.random()])
    np.random.seed(1)
    first, again, other = (run_probe(item, {"f": np.random.rand}, seed) for seed in "aab")
    assert first == again != other
    assert np.random.rand() == np.random.RandomState(1).rand()


def test_minor_checks_earn_nothing_alone():
    checks = [check("main", 1, weight=3), check("tidy", True, minor=True)]
    results = [verdict(checks, main=main, tidy=tidy) for main, tidy in [(1, True), (1, False), (0, True)]]
    assert [(each.status, each.share) for each in results] == [(CORRECT, 1), (PARTLY, 0.75), (WRONG, 0)]
    assert judge(checks, dict.fromkeys(["main", "tidy"], {"missing": True}), list, {}).status == NOT_ATTEMPTED


def test_a_hint_goes_only_to_those_who_repeat_the_mistake():
    checks = [check("a", 1), check("b", 1), check("c", 1)]
    known = [mistake("narrow", a=2), mistake("wide", a=2, b=2), mistake("apart", c=5)]
    assert list(verdict(checks, known, a=2, b=1, c=1).hints) == ["narrow"]
    assert list(verdict(checks, known, a=2, b=2, c=5).hints) == ["wide", "apart"]
    assert verdict(checks, known, a=3, b=2, c=1).hints == {}


def test_the_environment_check_names_each_fix(tmp_path, monkeypatch):
    (tmp_path / "boosting_library.py").write_text("raise OSError('Library not loaded: libomp.dylib')")
    monkeypatch.syspath_prepend(tmp_path)
    requirements = tmp_path / "requirements.txt"
    requirements.write_text(
        "numpy>=1\n\npandas>=99\nabsent\nother; sys_platform == 'none'\nboosting_library # x"
    )
    old, absent, broken = find_problems(requirements)
    assert "must be >=99" in old
    assert "pip install -r requirements.txt" in absent
    assert "brew install libomp" in broken


def test_names_are_followed_through_helpers():
    pieces = [
        names_in(source)
        for source in ["def f(x):\n    y = g(x)\n    return y", "g = lambda v: h(v)", "y = k"]
    ]
    assert reachable(["f"], pieces) == {"f", "g", "h"}


def test_mutants_change_only_the_solution():
    source = "def f(a, b=1):\n    ### BEGIN SOLUTION\n    return a + 2 < b\n    ### END SOLUTION"
    assert {name.partition(" => ")[2] for name in mutants(source)} == {
        "pass",
        "return a - 2 < b",
        "return a + 3 < b",
        "return a + 2 <= b",
        "return a + 2 > b",
    }


@pytest.mark.parametrize("broken", ["print(f(1)", "x = 'open", "if x\n    y = 1", "1 +* 2", ")"])
def test_a_syntax_error_costs_only_its_own_block(broken):
    whole = '@decorated\ndef f():\n    """Text\nat the margin."""\n'
    prepared = prepare(f"{whole}{broken}\n{whole}")
    assert [statement.node.lineno for statement in prepared.statements] == [2, 7 + broken.count("\n")]


@given(st.text(alphabet="ab =()'\"\n\t#%!?:\\0", max_size=30))
def test_any_cell_can_be_prepared(source):
    prepared = prepare(source)
    assert all(statement.node.lineno >= 1 for statement in prepared.statements)


def test_checks_without_weight_can_fail():
    found = verdict([check("form", 1, weight=0), check("size", 2, weight=0)], form=0, size=2)
    assert (found.status, found.share) == (WRONG, 0)
    found = verdict([check("form", 1, weight=0), check("size", 2)], form=0, size=2)
    assert (found.status, found.share, len(found.failed)) == (CORRECT, 1, 1)
