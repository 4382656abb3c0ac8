"""The reference answers of ps3_libraries agree with the real libraries, and the notebook's lessons hold."""

import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import ps3_libraries as reference
import pytest
from catboost import CatBoostClassifier
from lightgbm import LGBMClassifier
from pytest import approx
from scipy.stats import loguniform, randint, uniform
from sklearn.datasets import load_breast_cancer, load_diabetes
from sklearn.ensemble import GradientBoostingClassifier, HistGradientBoostingClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import RandomizedSearchCV, cross_val_score
from sklearn.tree import DecisionTreeRegressor
from threadpoolctl import threadpool_limits
from xgboost import XGBClassifier

sys.path.append(str(Path(__file__).parents[2] / "source" / "ps3_libraries"))
import placement_predict
import splits
import synthetic

LIGHTGBM = {"n_jobs": 1, "verbose": -1}
CATBOOST = {"thread_count": 1, "verbose": 0, "allow_writing_files": False}


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    with threadpool_limits(1):
        yield


@pytest.fixture(scope="module")
def tables():
    return placement_predict.train_val_test(placement_predict.load_data())


@pytest.fixture(scope="module")
def placement(tables):
    """A, y_train, B, y_val."""
    X_train, X_val, _, y_train, y_val, _ = tables
    prepare = placement_predict.preprocessor(scale=False)
    return prepare.fit_transform(X_train), y_train, prepare.transform(X_val), y_val


def held_out_auc(model, X_train, X_test, y_train, y_test):
    return roc_auc_score(y_test, model.fit(X_train, y_train).predict_proba(X_test)[:, 1])


def test_the_placement_table_and_its_split(tables):
    students = placement_predict.load_data()
    assert students.shape == (5000, 12 + 5 + 1)
    assert students.equals(placement_predict.load_data())
    assert students.isna().any().sum() == 4
    assert [len(part) for part in tables] == [3500, 750, 750] * 2
    assert pd.concat(tables[:3]).index.is_unique
    assert [y.mean() for y in tables[3:]] == approx([students["placed"].mean()] * 3, abs=0.001)


def test_the_preprocessor_fills_gaps_and_scales_on_request(tables, placement):
    scaled = placement_predict.preprocessor(scale=True).fit_transform(tables[0])
    assert np.isfinite(placement[0]).all()
    assert scaled[:, :12].std(axis=0) == approx(1)
    assert placement[0][:, 0] == approx(tables[0]["grade_average"].to_numpy())


@pytest.mark.parametrize("reg_lambda", [0, 1, 25])
def test_leaves_and_gain_equal_a_real_xgboost_stump(reg_lambda):
    X, y = load_breast_cancer(return_X_y=True)
    stump = XGBClassifier(n_estimators=1, max_depth=1, learning_rate=1, base_score=0.5, n_jobs=1)
    stump.set_params(reg_lambda=reg_lambda, tree_method="exact").fit(X, y)
    nodes = stump.get_booster().trees_to_dataframe()
    left = X[:, int(nodes["Feature"][0][1:])] < nodes["Split"][0]
    g, h = 0.5 - y, np.full(len(y), 0.25)
    weights = [reference.leaf_weight(g[side], h[side], reg_lambda) for side in (left, ~left)]
    gain = reference.split_gain(g, h, left, reg_lambda, 0)
    assert nodes["Gain"].tolist() == approx([2 * gain, *weights], rel=1e-5)

    # XGBoost's gamma is compared with the doubled gain too.
    for gamma, size in (1.99 * gain, 3), (2.01 * gain, 1):
        assert len(stump.set_params(gamma=gamma).fit(X, y).get_booster().trees_to_dataframe()) == size


def test_a_lower_rate_keeps_more_trees(placement):
    fast, medium, slow = (reference.early_stopped_trees(*placement, rate) for rate in (0.5, 0.1, 0.01))
    assert 2 * fast < medium < slow / 4
    assert 800 < slow <= 1000


@pytest.mark.parametrize("num_leaves", [2, 5, 12, 30])
def test_leaf_wise_growth_equals_scikit_learn(num_leaves):
    X, y = load_diabetes(return_X_y=True)
    tree = DecisionTreeRegressor(max_leaf_nodes=num_leaves, random_state=0).fit(X, y)
    assert reference.grow_leaf_wise(X, y, num_leaves) == approx(tree.predict(X))


def test_leaf_wise_fits_the_hill_best_and_symmetric_worst():
    X, y = synthetic.hill()
    fits = reference.grow_leaf_wise(X, y, 8), splits.grow_level_wise(X, y, 3), splits.grow_symmetric(X, y, 3)
    assert [len(np.unique(fitted)) for fitted in fits] == [8, 8, 6]
    assert np.all(np.diff([np.mean((y - fitted) ** 2) for fitted in fits]) > 0)


def test_too_many_leaves_overfit(placement):
    sweep = reference.sweep_num_leaves(*placement, [2, 8, 32, 128]).set_index("num_leaves")
    assert sweep["train_loss"].is_monotonic_decreasing
    assert sweep["val_loss"].idxmin() == 8
    assert sweep["val_loss"][[8, 128]].tolist() == approx([0.46, 0.58], abs=0.01)


def test_bins_lose_little_gain_and_the_gaps_go_left(tables):
    x, g = tables[0]["interview_score"].to_numpy(), 0.5 - tables[3].to_numpy()

    def best_gain(edges, gaps_left=True):
        G, H = (reference.bin_sums(x, values, edges) for values in (g, np.full(len(x), 0.25)))
        masks = (np.append(np.arange(len(edges) + 1) <= last, gaps_left) for last in range(len(edges)))
        return max(reference.split_gain(G, H, mask, 1, 0) for mask in masks)

    exact = best_gain(np.unique(x[~np.isnan(x)])[:-1])
    coarse, fine = (np.unique(np.nanquantile(x, np.arange(1, bins) / bins)) for bins in (16, 255))
    assert best_gain(coarse) / exact == approx(0.96, abs=0.005)
    assert 0.99 < best_gain(fine) / exact <= 1
    assert best_gain(coarse, gaps_left=False) < best_gain(coarse)


def test_only_the_histogram_booster_takes_gaps_and_stops_by_itself():
    students = placement_predict.load_data(10_001)
    X, y = students[placement_predict.NUMERIC], students["placed"]
    with pytest.raises(ValueError, match="NaN"):
        GradientBoostingClassifier().fit(X, y)
    model = HistGradientBoostingClassifier(max_iter=2)
    assert [model.fit(X[:n], y[:n]).do_early_stopping_ for n in (10_000, 10_001)] == [False, True]


def test_mean_labels_leak_and_ordered_statistics_do_not(tables):
    y, locker = tables[3], np.random.default_rng(0).integers(0, 1500, 3500)
    assert roc_auc_score(y, y.groupby(locker).transform("mean")) > 0.8
    assert roc_auc_score(y, reference.ordered_target_stats(locker, y.to_numpy(), 0.5)) == approx(
        0.5, abs=0.03
    )


def test_native_categories_gain_little():
    native = synthetic.sixty_towns()
    one_hot = [*map(pd.get_dummies, native[:2]), *native[2:]]
    shared = {"n_estimators": 150, "learning_rate": 0.1, "random_state": 0}
    for model in (
        lambda columns: XGBClassifier(enable_categorical=bool(columns), max_depth=4, n_jobs=1, **shared),
        lambda columns: LGBMClassifier(num_leaves=15, **LIGHTGBM, **shared),
        lambda columns: CatBoostClassifier(cat_features=columns, depth=4, **CATBOOST, **shared),
    ):
        before, after = held_out_auc(model([]), *one_hot), held_out_auc(model(["town"]), *native)
        assert 0.895 < before < after < 0.925


@pytest.mark.parametrize(
    ("model", "auc", "tolerance"),
    [
        (HistGradientBoostingClassifier(max_iter=150, random_state=42), 0.9807, 5e-5),
        (LGBMClassifier(n_estimators=150, random_state=42, **LIGHTGBM), 0.9790, 5e-5),
        (CatBoostClassifier(n_estimators=150, random_state=42, **CATBOOST), 0.9808, 5e-5),
        (XGBClassifier(n_estimators=150, random_state=42, n_jobs=1), 0.980, 2e-3),  # moves between versions
    ],
    ids=["HistGradientBoosting", "LightGBM", "CatBoost", "XGBoost"],
)
def test_the_libraries_barely_differ(model, auc, tolerance):
    assert held_out_auc(model, *synthetic.twenty_columns()) == approx(auc, abs=tolerance)


def test_the_benchmark_and_its_chart(placement):
    results = reference.boosting_benchmark(*placement)
    assert results["val_accuracy"].is_monotonic_decreasing
    assert np.ptp(results["val_accuracy"]) < 0.025
    assert results.set_index("model")["val_auc"].idxmin() == "AdaBoost"
    ax = reference.plot_training_time(results)
    assert [bar.get_width() for bar in ax.patches] == approx(results["time_s"].tolist())
    plt.close(ax.figure)


def test_twelve_candidates_gain_little():
    X, _, y, _ = synthetic.twenty_columns()
    model = LGBMClassifier(n_estimators=150, learning_rate=0.05, random_state=42, **LIGHTGBM)
    ranges = {
        "num_leaves": randint(8, 64),
        "min_child_samples": randint(5, 60),
        "subsample": uniform(0.6, 0.4),
        "colsample_bytree": uniform(0.6, 0.4),
        "reg_lambda": loguniform(0.001, 10),
    }
    search = RandomizedSearchCV(
        model, ranges, n_iter=12, cv=3, scoring="roc_auc", refit=False, random_state=42
    )
    assert cross_val_score(model, X, y, cv=3, scoring="roc_auc").mean() == approx(0.9755, abs=5e-5)
    assert search.fit(X, y).best_score_ == approx(0.9768, abs=5e-5)


def test_subsample_needs_subsample_freq(placement):
    A, y_train, B, _ = placement
    candidate = reference.draw_candidate(np.random.default_rng(0))

    def chances(**changes):
        return (
            LGBMClassifier(n_estimators=5, **LIGHTGBM, **candidate | changes).fit(A, y_train).predict_proba(B)
        )

    assert chances(subsample_freq=0) == approx(chances(subsample=1.0))
    assert chances() != approx(chances(subsample=1.0))
