"""The reference of ps1_adaboost gives the course's figures, and the notebook's claims hold."""

import sys
from pathlib import Path

import numpy as np
import ps1_adaboost as ps1
import pytest
from pytest import approx
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier, RandomForestClassifier
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.tree import DecisionTreeClassifier

sys.path.append(str(Path(__file__).parents[2] / "source" / "ps1_adaboost"))
import adaboost_data as data

X, y = data.twelve_features()
X_train, X_test, y_train, y_test = data.split(X, y)


def printed(value, decimals=4):
    return approx(value, abs=0.51 * 10**-decimals)


def accuracy(model):
    return np.mean(model.predict(X_test) == y_test)


def ensemble(depth, way):
    tree = DecisionTreeClassifier(max_depth=depth, random_state=42)
    kinds = {"bagged": BaggingClassifier, "boosted": AdaBoostClassifier}
    return tree if way == "alone" else kinds[way](tree, n_estimators=60, random_state=42)


def cv_accuracy(model):
    return cross_val_score(model, X, y, cv=StratifiedKFold(5, shuffle=True, random_state=42)).mean()


@pytest.fixture(scope="module")
def boosted():
    return ps1.AdaBoostFromScratch(200).fit(X_train, y_train)


def test_alpha_figures():
    alphas = [ps1.compute_alpha(error) for error in (0.01, 0.2, 0.4, 0.5, 0.6, 0.8)]
    assert alphas == printed([2.2976, 0.6931, 0.2027, 0, -0.2027, -0.6931])
    assert ps1.problem_1 == printed(ps1.compute_alpha(0.1))


def test_the_rounds_worked_by_hand_are_those_of_the_reference():
    labels = (data.TOY_Y > 0).astype(int)
    model = ps1.AdaBoostFromScratch(3).fit(data.TOY_X, labels)
    trace = ps1.trace_weights(data.TOY_X, labels, 2)
    grid = data.square_grid(22, 0, 11)
    for worked, stump, alpha, weights in zip(
        data.TOY_ROUNDS, model.learners_, model.alphas_, trace, strict=True
    ):
        assert np.array_equal(worked.votes(grid), stump.predict(grid))
        assert alpha == printed(worked.alpha, 3)
        assert weights == approx(worked.weights)
    assert model.errors_ == printed([0.2, 0.1875, 0.1538])
    assert model.decision_function(data.TOY_X)[9] == printed(-0.892, 3)
    assert np.array_equal(model.predict(data.TOY_X), labels)
    assert ps1.training_error_bound(model.errors_) == printed(0.451, 3)


def test_the_small_examples_in_the_prose():
    assert ps1.weighted_error(np.array([1.0, 1, 6]), np.ones(3), np.array([1, 1, -1])) == 0.75
    weights = data.TOY_ROUNDS[1].weights
    assert ps1.times_fair_share(weights, weights > 0.1) == approx(2.5)
    assert ps1.bias_variance(np.array([[1.0], [0], [1], [1]]), np.ones(1)) == (0.0625, 0.1875)


def test_figures_on_the_split(boosted):
    assert accuracy(ps1.AdaBoostFromScratch(1).fit(X_train, y_train)) == printed(0.6861)
    assert accuracy(boosted) == printed(0.8000)
    assert boosted.alphas_[:5] == printed([0.3654, 0.2534, 0.1446, 0.2842, 0.2283])
    start, after = ps1.trace_weights(X_train, y_train, 1)
    wrong = (boosted.learners_[0].predict(X_train) > 0) != y_train
    assert after / start == printed(np.where(wrong, 1.54, 0.74), 2)


def test_agrees_with_scikit_learn(boosted):
    library = AdaBoostClassifier(n_estimators=200, random_state=42).fit(X_train, y_train)
    assert np.array_equal(boosted.predict(X_test), library.predict(X_test))
    assert library.estimator_weights_ == approx(2 * np.array(boosted.alphas_))
    assert library.estimator_errors_ == approx(boosted.errors_)


def test_stumps_draw_a_disc_and_the_heavy_rows_lie_on_its_edge():
    points, labels = data.disc(300, seed=0)
    assert np.mean(ps1.AdaBoostFromScratch(100).fit(points, labels).predict(points) == labels) > 0.98
    weights, radius = ps1.trace_weights(points, labels, 60)[-1], np.hypot(*points.T)
    assert radius[np.argsort(weights)[-10:]] == approx(0.8, abs=0.15)
    assert np.sort(weights)[-30:].sum() == approx(1 / 3, abs=0.02)
    assert 300 * weights[(radius < 0.4) | (radius > 1.1)].mean() == approx(0.25, abs=0.05)


def test_the_bound_is_the_exponential_loss(boosted):
    margins = (2 * y_train - 1) * boosted.decision_function(X_train)
    assert ps1.training_error_bound(boosted.errors_) == approx(np.exp(-margins).mean())
    assert ps1.trace_weights(X_train, y_train, 200)[-1] == approx(np.exp(-margins) / np.exp(-margins).sum())


def test_the_bound_covers_the_training_error_and_not_the_test_error():
    A, B, a, b = data.split(*data.tumours())
    errors = ps1.AdaBoostFromScratch(100).fit(A, a).errors_
    bound = np.array([ps1.training_error_bound(errors[:m]) for m in range(1, 101)])
    library = AdaBoostClassifier(n_estimators=100, random_state=0).fit(A, a)
    train = 1 - np.array(list(library.staged_score(A, a)))
    assert np.all(train <= bound) and np.all(np.diff(bound) < 0)
    assert np.any(np.diff(train) > 0) and train[:22].min() == 0 and bound[55] > 1 / len(a) > bound[65]
    assert 1 - library.score(B, b) > bound[-1]


@pytest.mark.parametrize("wrong", range(1, 11))
def test_an_update_leaves_its_stump_at_chance(wrong):
    w, labels = np.full(20, 0.05), np.ones(20)
    alpha, new_w, new_error = ps1.one_round(w, labels, np.where(np.arange(20) < wrong, -1, 1))
    assert new_error == approx(0.5)
    assert (alpha == approx(0)) == (new_w == approx(w)) == (wrong == 10)


def test_flipped_rows_gain_weight_and_level_off():
    noisy, flipped = data.flip_labels(y_train, 84)
    trace = ps1.trace_weights(X_train, noisy, 200)
    assert trace[40, flipped].sum() == printed(0.166, 3)
    assert [ps1.times_fair_share(row, flipped) for row in trace[40:]] == approx([1.7] * 161, abs=0.07)
    assert np.median(ps1.AdaBoostFromScratch(200).fit(X_train, noisy).errors_[40:]) == printed(0.49, 2)


def test_noise_hurts_both_and_the_gap_does_not_grow_steadily():
    ours, forest = [], []
    for count in (0, 42, 84, 252):
        noisy, _ = data.flip_labels(y_train, count)
        ours.append(accuracy(ps1.AdaBoostFromScratch(200).fit(X_train, noisy)))
        forest.append(accuracy(RandomForestClassifier(200, random_state=42).fit(X_train, noisy)))
    assert [ours[0], ours[2], forest[0], forest[2]] == printed([0.8000, 0.7806, 0.8667, 0.8444])
    lead = np.subtract(forest, ours)
    assert np.all(lead > 0) and np.any(np.diff(lead) < 0)
    assert ours[-1] < ours[0] - 0.05 and forest[-1] < forest[0] - 0.05


def test_most_but_not_all_heavy_tumour_rows_are_the_flipped_ones():
    A, _, a, _ = data.split(*data.tumours())
    noisy, flipped = data.flip_labels(a, 20)
    heaviest = np.argsort(ps1.trace_weights(A, noisy, 40).mean(axis=0))[-20:]
    assert 10 < flipped[heaviest].sum() < 20


def test_boosting_lowers_bias_and_bagging_lowers_variance():
    grid = data.square_grid(30)
    samples = [data.hill(300, seed) for seed in range(6)]  # half of the notebook's, for speed

    def measured(depth, way):
        fits = np.array([ensemble(depth, way).fit(*sample).predict(grid) for sample in samples])
        return np.array(ps1.bias_variance(fits, data.hill_labels(grid)))

    stump, deep, boosted_stumps = measured(1, "alone"), measured(None, "alone"), measured(1, "boosted")
    assert stump[0] > 2 * deep[0] and deep[1] > 2 * stump[1]
    assert measured(1, "bagged")[0] > 0.9 * stump[0]
    assert boosted_stumps[0] < stump[0] / 2 and boosted_stumps[1] > stump[1]
    bias_saved, variance_saved = deep - measured(None, "bagged")
    assert variance_saved > 2 * abs(bias_saved)


@pytest.mark.parametrize(
    ("depth", "figures"), [(1, [0.6767, 0.6700, 0.7542]), (None, [0.7850, 0.8525, 0.7733])]
)
def test_bagging_against_boosting(depth, figures):
    assert [cv_accuracy(ensemble(depth, way)) for way in ("alone", "bagged", "boosted")] == printed(figures)


def test_the_boosted_deep_tree_is_one_tree():
    model = ensemble(None, "boosted").fit(X, y)
    assert len(model.estimators_) == 1 and model.estimator_errors_[0] == 0


@pytest.mark.parametrize("depth", [3, 8])
def test_deeper_members_beat_boosted_stumps(depth):
    assert cv_accuracy(ensemble(depth, "boosted")) > 0.7542 + 0.05
