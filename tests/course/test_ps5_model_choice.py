"""The reference for ps5_model_choice gives the syllabus's figures, and the notebook's lessons hold."""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import ps5_model_choice as ps5
import pytest
from scipy import stats
from sklearn.base import clone
from sklearn.datasets import load_breast_cancer, make_classification
from sklearn.ensemble import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import RepeatedStratifiedKFold, StratifiedKFold, train_test_split
from threadpoolctl import threadpool_limits

SOURCE = Path(__file__).parents[2] / "source" / "ps5_model_choice"
sys.path.append(str(SOURCE))

import churn_data  # noqa: E402

pytestmark = pytest.mark.filterwarnings("ignore:X does not have valid feature names")

FIVE_FOLDS = StratifiedKFold(5, shuffle=True, random_state=42)
RECIPE = {"n_samples": 1500, "n_features": 20, "n_informative": 10, "class_sep": 0.8, "random_state": 42}


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    with threadpool_limits(1):
        yield


@pytest.fixture(scope="module")
def contestants():
    """The notebook's own nine models, so that the tests cannot drift from it."""
    notebook = json.loads((SOURCE / "ps5_model_choice.ipynb").read_text(encoding="utf-8"))
    cells = {cell["id"]: "".join(cell["source"]) for cell in notebook["cells"]}
    names = {}
    exec(cells["imports"].partition("import churn_data")[0] + cells["contestants"], names)
    return names["contestants"]


def prepared(model):
    return ps5.with_preprocessing(clone(model), churn_data.NUMERIC, churn_data.CATEGORICAL)


def training_rows(seed=churn_data.SEED):
    X = ps5.clean_churn(churn_data.raw_export(seed=seed))
    y = X.pop("churned")
    X_train, _, y_train, _ = train_test_split(X, y, test_size=0.25, stratify=y, random_state=42)
    return X_train, y_train


def board_of(models, seed=churn_data.SEED):
    pipelines = {name: prepared(model) for name, model in models.items()}
    return ps5.scoreboard(pipelines, *training_rows(seed), FIVE_FOLDS).set_index("model")


@pytest.mark.parametrize("seed", [churn_data.SEED, 1, 2])
def test_cleaning_the_export_gives_the_generators_table(seed):
    raw = churn_data.raw_export(seed=seed)
    assert len(raw) == 1025 and raw["gender"].nunique() == 12
    pd.testing.assert_frame_equal(ps5.clean_churn(raw), churn_data.customers(seed=seed), check_dtype=False)


def test_preprocessing_gives_the_worked_example():
    four = pd.DataFrame({"age": [20, 30, np.nan, 60], "plan": ["basic", "basic", "premium", np.nan]})
    steps = ps5.with_preprocessing(None, ["age"], ["plan"])[:-1]
    expected = [[-1, 1, 0], [-1 / 3, 1, 0], [-1 / 3, 0, 1], [5 / 3, 1, 0]]
    np.testing.assert_allclose(steps.fit_transform(four), expected)
    new = pd.DataFrame({"age": [np.nan], "plan": ["gold"]})
    np.testing.assert_allclose(steps.transform(new), [[-1 / 3, 0, 0]])


def test_the_notebooks_table_shows_the_lesson(contestants):
    X, y = training_rows()
    assert (len(y), y.sum()) == (750, 106)
    auc = board_of(contestants)["cv_auc"]
    assert list(auc.index[:2]) == ["logistic", "forest"]
    assert auc[["logistic", "forest", "HistGradientBoosting", "LightGBM", "dummy"]].tolist() == pytest.approx(
        [0.77, 0.77, 0.70, 0.70, 0.5], abs=0.015
    )
    assert auc["tree"] > auc[["HistGradientBoosting", "LightGBM"]].max()
    ceiling = roc_auc_score(y, churn_data.true_risk()[y.index])
    assert auc.max() < ceiling == pytest.approx(0.80, abs=0.01)


def test_only_the_lead_over_boosting_survives_the_correction(contestants):
    ten_folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=2, random_state=42)
    logistic, rows = prepared(contestants["logistic"]), training_rows()
    forest = clone(contestants["forest"]).set_params(n_estimators=30)  # fewer trees, for speed
    assert ps5.head_to_head(logistic, prepared(forest), *rows, ten_folds, "roc_auc")[2] > 0.2
    assert (
        ps5.head_to_head(logistic, prepared(contestants["LightGBM"]), *rows, ten_folds, "roc_auc")[2] < 0.05
    )


def test_the_lesson_holds_on_other_seeds(contestants):
    models = {name: contestants[name] for name in ["logistic", "LightGBM"]}
    models["forest"] = clone(contestants["forest"]).set_params(n_estimators=60)
    auc = pd.DataFrame([board_of(models, seed)["cv_auc"] for seed in range(4)])
    assert (abs(auc["logistic"] - auc["forest"]) < 0.025).all()
    assert (auc["LightGBM"] < auc[["logistic", "forest"]].min(axis=1) - 0.01).all()
    assert (auc["logistic"] - auc["LightGBM"]).mean() > 0.04
    assert churn_data.customers(20_000)["churned"].mean() == pytest.approx(0.14, abs=0.01)


@pytest.mark.parametrize(("plain", "corrected"), [(0.0001, 0.006), (0.12, 0.38)])
def test_the_correction_weakens_the_plain_p(plain, corrected):
    lead = stats.zscore(np.arange(10), ddof=1) + stats.t.isf(plain / 2, 9) / np.sqrt(10)
    assert stats.ttest_rel(lead, np.zeros(10)).pvalue == pytest.approx(plain)
    assert ps5.corrected_paired_test(lead, np.zeros(10), 600, 150)[1] == pytest.approx(corrected, rel=0.1)


def test_the_paired_test_gives_the_worked_example():
    lead, zeros = np.array([0.01, 0.01, 0.03, 0.05, 0.05]), np.zeros(5)
    assert ps5.corrected_paired_test(lead, zeros, 600, 150) == pytest.approx((0.03, 0.089), abs=5e-4)
    plain = stats.ttest_rel(lead, zeros).pvalue
    assert ps5.corrected_paired_test(lead, zeros, 600, 0)[1] == pytest.approx(plain)
    assert plain == pytest.approx(0.028, abs=5e-4)


def test_too_many_trees_hurt_only_the_booster_and_early_stopping_repairs_it(contestants):
    X, y = training_rows()
    new = churn_data.customers(2000, seed=100)
    y_new = new.pop("churned").to_numpy()

    def curve(model, counts):
        fitted = prepared(model).fit(X, y)
        aucs = ps5.auc_by_trees(fitted[-1], fitted[:-1].transform(new), y_new, counts)
        assert aucs[-1] == pytest.approx(roc_auc_score(y_new, fitted.predict_proba(new)[:, 1]))
        return aucs

    booster = GradientBoostingClassifier(n_estimators=600, learning_rate=0.2, random_state=42)
    few, many = curve(booster, [25, 600])
    assert many < few - 0.05
    forest = curve(clone(contestants["forest"]).set_params(n_estimators=150), [25, 150])
    assert forest[1] > forest[0] - 0.005
    stopped = prepared(booster.set_params(validation_fraction=0.2, n_iter_no_change=10)).fit(X, y)
    assert roc_auc_score(y_new, stopped.predict_proba(new)[:, 1]) > few - 0.01


@pytest.mark.parametrize(
    ("table", "figures"),
    [
        (load_breast_cancer(return_X_y=True), (0.9561, 0.9666)),
        (make_classification(**RECIPE), (0.8700, 0.8733)),
        (make_classification(**RECIPE, flip_y=0.20), (0.7920, 0.7820)),
    ],
    ids=["breast cancer", "synthetic", "noisy"],
)
def test_forest_against_boosting(table, figures):
    rivals = RandomForestClassifier(100, random_state=42), HistGradientBoostingClassifier(random_state=42)
    *means, p = ps5.head_to_head(*rivals, *table, FIVE_FOLDS, "accuracy")
    assert means == pytest.approx(figures, abs=5e-5)
    assert p > 0.05


def test_flip_y_makes_half_as_many_labels_wrong():
    _, clean = make_classification(20_000, flip_y=0, shuffle=False, random_state=0)
    _, noisy = make_classification(20_000, flip_y=0.2, shuffle=False, random_state=0)
    assert np.mean(clean != noisy) == pytest.approx(0.1, abs=0.01)


@pytest.mark.parametrize("family", [RandomForestRegressor, GradientBoostingRegressor])
def test_trees_cannot_extrapolate(family):
    month = np.arange(1.0, 37)[:, None]
    last, future = family(n_estimators=10).fit(month, month.ravel()).predict([[36], [60]])
    assert last == future
