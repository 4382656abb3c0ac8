"""The gradient boosting reference reproduces the course's figures, and the notebook's claims hold."""

import runpy
from pathlib import Path

import numpy as np
import ps2_gradient_boosting as ps2
import pytest
from scipy.optimize import minimize_scalar
from scipy.special import expit, logit
from sklearn.datasets import load_breast_cancer, load_diabetes, make_classification
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from sklearn.linear_model import LinearRegression
from sklearn.metrics import log_loss, roc_auc_score
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeRegressor

ROOT = Path(__file__).parents[2]
wave_data = runpy.run_path(str(ROOT / "source/ps2_gradient_boosting/wave_data.py"))
X_train, X_test, y_train, y_test = wave_data["train_and_test"]()
X_val, y_val = wave_data["sample"](1000, seed=1)


def test_worked_numbers():
    assert ps2.boost_step(8, ps2.residuals(10, 8), 0.1) == pytest.approx(8.2)
    assert ps2.problem_2 == ps2.boost_step(15, ps2.residuals(20, 15), 0.2) == 16


def test_the_deliveries():
    km, minutes = np.arange(1, 5)[:, None], np.array([5, 7, 10, 10])
    init, trees = ps2.gradient_boost_fit(km, minutes, n_estimators=2, max_depth=1)
    stages = ps2.staged_predictions(init, trees, km)
    np.testing.assert_allclose(stages, [[7.8, 7.8, 8.2, 8.2], [7.62, 7.62, 8.38, 8.38]])
    assert [ps2.mse(minutes, init), ps2.mse(minutes, stages[0])] == pytest.approx([4.5, 3.74])


def test_the_regressor_equals_scikit_learn_at_every_stage():
    model = ps2.gradient_boost_fit(X_train, y_train)
    library = GradientBoostingRegressor(random_state=42).fit(X_train, y_train)
    np.testing.assert_allclose(ps2.staged_predictions(*model, X_test), list(library.staged_predict(X_test)))
    assert ps2.mse(y_test, ps2.gradient_boost_predict(*model, X_test)) == pytest.approx(0.224373, abs=5e-7)


def test_one_tree_on_the_wave():
    tree = DecisionTreeRegressor(max_depth=3, random_state=42).fit(X_train, y_train)
    assert ps2.mse(y_test, tree.predict(X_test)) == pytest.approx(0.5012, abs=5e-5)


def test_rate_one_memorises_the_wave():
    model = ps2.gradient_boost_fit(X_train, y_train, 500, 1.0)
    training = ps2.mse(y_train, ps2.staged_predictions(*model, X_train, 1.0))
    validation = ps2.mse(y_val, ps2.staged_predictions(*model, X_val, 1.0))
    assert np.diff(training).max() < 1e-12
    assert training[-1] < 1e-9
    assert validation[[6, -1]] == pytest.approx([0.297, 0.340], abs=5e-4)


def test_half_the_rate_needs_about_twice_the_trees():
    table = ps2.rate_table(X_train, y_train, X_val, y_val, [1.0, 0.2, 0.1, 0.05, 0.025])
    counts, losses = table["best_trees"].to_numpy(), table["val_mse"].to_numpy()
    np.testing.assert_allclose(counts[2:] / counts[1:-1], 2, atol=0.25)
    assert np.ptp(losses[1:]) < 0.01
    assert losses[0] > 1.2 * losses[1]


def test_the_model_answer_about_a_rate_of_0_0125():
    table = ps2.rate_table(X_train, y_train, X_val, y_val, [0.0125], n_estimators=500)
    assert 350 <= table["best_trees"][0] <= 400


def test_rows_that_choose_the_round_flatter_it():
    X_pool, y_pool = wave_data["sample"](12000, seed=2)
    stages = ps2.staged_predictions(*ps2.gradient_boost_fit(X_train, y_train, 200), X_pool)
    gaps = []
    for chooser, other in np.random.default_rng(0).permutation(12000).reshape(300, 2, 20):
        losses = ps2.mse(y_pool[chooser], stages[:, chooser])
        gaps.append(ps2.mse(y_pool[other], stages[losses.argmin(), other]) - losses.min())
    assert np.mean(gaps) > 3 * np.std(gaps, ddof=1) / np.sqrt(len(gaps))


def test_early_stopping_on_diabetes_beats_all_the_trees_and_ties_a_line():
    D_rest, D_test, d_rest, d_test = train_test_split(*load_diabetes(return_X_y=True), random_state=42)
    D_train, D_val, d_train, d_val = train_test_split(D_rest, d_rest, random_state=42)
    model = ps2.gradient_boost_fit(D_train, d_train, n_estimators=500)
    kept = ps2.trees_to_keep(ps2.mse(d_val, ps2.staged_predictions(*model, D_val)), patience=20)
    on_test = ps2.mse(d_test, ps2.staged_predictions(*model, D_test))
    line = ps2.mse(d_test, LinearRegression().fit(D_train, d_train).predict(D_test))
    assert 15 <= kept <= 25
    assert on_test[kept - 1] < 0.9 * on_test[-1]
    assert on_test[kept - 1] == pytest.approx(line, rel=0.05)


def test_the_ten_rows():
    X, y = np.arange(1, 11)[:, None], np.array([0, 0, 1, 0, 0, 0, 1, 1, 0, 1])
    model = ps2.LogLossBoosting(1, 0.1, 1).fit(X, y)
    assert model.init_ == pytest.approx(-0.405, abs=5e-4)
    np.testing.assert_allclose(model.decision_function(X), [-0.503] * 6 + [-0.260] * 4, atol=5e-4)
    assert model.predict_proba(X)[-1, 1] == pytest.approx(0.435, abs=5e-4)

    best = minimize_scalar(lambda v: log_loss(y[6:], np.full(4, expit(logit(0.4) + v))), (0, 2)).x
    assert ps2.newton_leaf_value(y[6:], np.full(4, 0.4)) == pytest.approx(best, rel=0.05)
    assert np.mean(y[6:] - 0.4) < best / 4


def tumours(seed):
    X, benign = load_breast_cancer(return_X_y=True)
    return train_test_split(X, 1 - benign, test_size=0.3, stratify=benign, random_state=seed)


def two_best_stumps(X, y, n_rounds):
    """For each round: the residuals, and the gains and left leaves of the two best stumps."""
    model, n = ps2.LogLossBoosting(n_rounds, max_depth=1).fit(X, y), len(y)
    order, sizes = X.argsort(axis=0), np.arange(1, n)[:, None]
    can_cut = np.diff(np.sort(X, axis=0), axis=0) > 0
    scores = np.full(n, model.init_)
    for tree, steps in model.rounds_:
        left_over = y - expit(scores)
        sums = (left_over - left_over.mean())[order].cumsum(axis=0)[:-1]
        gains = can_cut * sums**2 / (sizes * (n - sizes))
        cuts, features = np.unravel_index(gains.argsort(axis=None)[-2:], gains.shape)
        leaves = [order[: cut + 1, feature] for cut, feature in zip(cuts, features, strict=True)]
        yield left_over, gains[cuts, features], leaves
        scores += model.learning_rate * steps[tree.apply(X)]


def test_every_round_on_the_tumours_has_a_single_best_stump():
    A, _, a, _ = tumours(0)
    assert max(second / best for _, (second, best), _ in two_best_stumps(A, a, 100)) < 1 - 1e-4


def test_another_split_of_the_tumours_ties_in_round_15_by_swapping_like_rows():
    A, _, a, _ = tumours(42)
    *earlier, (left_over, gains, (one, other)) = two_best_stumps(A, a, 15)
    assert all(second / best < 1 - 1e-9 for _, (second, best), _ in earlier)
    assert gains[0] == pytest.approx(gains[1], rel=1e-12)
    assert set(one) != set(other)
    assert sorted(left_over[one]) == sorted(left_over[other])


def test_the_classifier_equals_scikit_learn_on_the_tumours():
    A, B, a, _ = tumours(0)
    mine = ps2.LogLossBoosting(max_depth=1).fit(A, a)
    library = GradientBoostingClassifier(max_depth=1, random_state=42).fit(A, a)
    np.testing.assert_allclose(mine.predict_proba(B), library.predict_proba(B), atol=1e-9)


def test_the_classifier_stays_finite_when_probabilities_round_to_one():
    X, y = np.arange(6.0)[:, None], np.array([0, 0, 0, 0, 1, 1])
    assert np.isfinite(ps2.LogLossBoosting(60, 1.0, 1).fit(X, y).decision_function(X)).all()


@pytest.mark.parametrize("depth", [1, 2])
def test_no_seed_changes_the_classifier_on_the_grid_of_the_probes(depth):
    probes = runpy.run_path(str(ROOT / "checks/ps2_gradient_boosting/probes.py"))
    for seed in range(20):
        rng = np.random.default_rng(seed)
        (X, y), new, rate = probes["grid_rows"](rng), probes["new_rows"](rng), rng.uniform(0.3, 0.8)
        mine = ps2.LogLossBoosting(5, rate, depth).fit(X, y)
        library = GradientBoostingClassifier(n_estimators=5, learning_rate=rate, max_depth=depth)
        library.set_params(random_state=seed).fit(X, y)
        np.testing.assert_allclose(mine.decision_function(new), library.decision_function(new), atol=1e-9)


@pytest.fixture(scope="module")
def synthetic():
    X, y = make_classification(1500, 15, n_informative=8, class_sep=0.8, random_state=42)
    return train_test_split(X, y, test_size=0.3, stratify=y, random_state=42)


@pytest.fixture(scope="module")
def held_out(synthetic):
    """scikit-learn's probabilities after each tree, by rate."""
    A, B, a, _ = synthetic
    stages = {}
    for rate, size in [(1.0, 400), (0.3, 50), (0.1, 200), (0.03, 400)]:
        model = GradientBoostingClassifier(n_estimators=size, learning_rate=rate, random_state=42).fit(A, a)
        stages[rate] = [both[:, 1] for both in model.staged_predict_proba(B)]
    return stages


def test_the_table_of_rate_against_trees(synthetic, held_out):
    figures = {
        (1.0, 50): 0.9045,
        (0.3, 50): 0.9077,
        (0.1, 50): 0.9007,
        (0.1, 200): 0.9180,
        (0.03, 400): 0.9117,
    }
    measured = {(rate, size): roc_auc_score(synthetic[3], held_out[rate][size - 1]) for rate, size in figures}
    assert measured == pytest.approx(figures, abs=2e-4)


@pytest.mark.parametrize(
    ("rate", "size", "auc"),
    [(1.0, 50, 0.9045), (0.3, 50, 0.9077), (0.1, 50, 0.9007), (0.1, 200, 0.9180), (0.03, 400, 0.9117)],
)
def test_the_reference_gives_that_table_up_to_tied_splits(synthetic, rate, size, auc):
    A, B, a, b = synthetic
    scores = ps2.LogLossBoosting(size, rate).fit(A, a).decision_function(B)
    assert roc_auc_score(b, scores) == pytest.approx(auc, abs=0.002)


def test_log_loss_shows_the_overfitting_and_auc_does_not(synthetic, held_out):
    labels, stages = synthetic[3], held_out[1.0]
    losses = [log_loss(labels, stage) for stage in stages]
    assert np.argmin(losses) + 1 == 16
    assert losses[-1] > 2 * min(losses) > np.log(2)
    assert roc_auc_score(labels, stages[-1]) > roc_auc_score(labels, stages[49])
