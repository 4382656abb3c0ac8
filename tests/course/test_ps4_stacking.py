"""The stacking reference reproduces the course's figures, and what the notebook says about them holds."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import ps4_stacking as ps4
import pytest
from sklearn.base import clone
from sklearn.datasets import load_breast_cancer, load_digits, make_classification
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import (
    HistGradientBoostingClassifier,
    RandomForestClassifier,
    StackingClassifier,
    VotingClassifier,
)
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, roc_auc_score
from sklearn.model_selection import (
    KFold,
    PredefinedSplit,
    StratifiedKFold,
    cross_val_predict,
    cross_val_score,
    train_test_split,
)
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

X_ALL, Y_ALL = make_classification(4000, 20, n_informative=10, class_sep=0.8, random_state=42)
X, X_VAL, Y, Y_VAL = train_test_split(X_ALL, Y_ALL, test_size=0.3, stratify=Y_ALL, random_state=42)
CV = StratifiedKFold(5, shuffle=True, random_state=42)

LOGISTIC = make_pipeline(StandardScaler(), LogisticRegression())
FOREST = RandomForestClassifier(100, random_state=42)
KNN = make_pipeline(StandardScaler(), KNeighborsClassifier(25))
BOOSTER = HistGradientBoostingClassifier(max_iter=80, random_state=42)
TREE = DecisionTreeClassifier(random_state=42)
META = LogisticRegression()
PAIR = [("tree", TREE), ("logistic", LOGISTIC)]


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    with threadpool_limits(1):
        yield


@pytest.fixture(scope="module")
def pair_stack():
    return ps4.fit_stack([TREE, LOGISTIC], META, X, Y, StratifiedKFold(5))


def outer_aucs(models, rows, labels):
    """A row for each outer fold, with the AUC of each base, of the vote and of the stack."""
    aucs = []
    for inside, outside in CV.split(rows, labels):
        bases, meta = ps4.fit_stack(models, META, rows[inside], labels[inside], StratifiedKFold(3))
        table = ps4.probability_table(bases, rows[outside])
        entrants = [*table.T, ps4.soft_vote(table), ps4.predict_stack(bases, meta, rows[outside])]
        aucs.append([roc_auc_score(labels[outside], p) for p in entrants])
    return np.array(aucs)


def test_worked_examples():
    row = np.array([[0.9, 0.8, 0.4]])
    assert ps4.soft_vote(row) == pytest.approx([0.7])
    assert ps4.soft_vote(row, np.array([1, 1, 2])) == pytest.approx([0.625])
    six = np.zeros((6, 1)), np.array([1, 1, 0, 1, 0, 0])
    shares = ps4.out_of_fold_predictions(DummyClassifier(), *six, PredefinedSplit([0, 1, 2] * 2))
    assert shares == pytest.approx([0.25, 0.5, 0.75] * 2)


def test_the_self_check_explains_a_malformed_choice():
    script = """
import selfcheck
read_the_weights, diagnoses = ["c", "d", "a"], dict.fromkeys(range(1, 6), "leakage")
selfcheck.check("read_the_weights")
selfcheck.check("diagnoses")
"""
    release = Path(__file__).parents[2] / "release/ps4_stacking"
    printed = subprocess.check_output([sys.executable, "-B", "-X", "utf8", "-c", script], cwd=release)
    assert b"The keys are 1, 2 and 3" in printed and b"The keys are 1 to 5" in printed


def test_stack_by_hand_is_what_a_logistic_regression_says():
    meta = LogisticRegression().fit(np.eye(3), [0, 1, 1])
    meta.coef_, meta.intercept_ = np.array([[-1.0, 2, 4]]), np.array([-2.5])
    assert ps4.stack_by_hand == pytest.approx(meta.predict_proba([[0.8, 0.6, 0.9]])[0, 1])


def test_costs_are_those_of_the_reference():
    sizes = []

    class Counted(DummyClassifier):
        def fit(self, X, y):
            sizes.append(len(y))
            return super().fit(X, y)

    arguments = [Counted()] * 3, Counted(), np.zeros((6000, 1)), np.arange(6000) % 2
    costs = ps4.costs
    ps4.fit_stack(*arguments, KFold(10))
    assert len(sizes) - 1 == costs["stack_fits"]
    assert sizes[:31] == [costs["fold_rows"]] * 30 + [costs["stack_meta_rows"]]
    sizes.clear()
    ps4.fit_blend(*arguments, np.arange(6000) < 1500)
    assert sizes == [costs["blend_base_rows"]] * costs["blend_fits"] + [costs["blend_meta_rows"]]


@pytest.mark.parametrize("cv", [KFold(4), StratifiedKFold(3), CV])
def test_out_of_fold_predictions_equal_cross_val_predict(cv):
    library = cross_val_predict(LOGISTIC, X, Y, cv=cv, method="predict_proba")
    np.testing.assert_allclose(ps4.out_of_fold_predictions(LOGISTIC, X, Y, cv), library[:, 1])


def test_vote_equals_voting_classifier():
    library = VotingClassifier(PAIR, voting="soft", weights=[1, 3]).fit(X, Y)
    vote = ps4.soft_vote(ps4.probability_table(library.estimators_, X_VAL), np.array([1, 3]))
    np.testing.assert_allclose(vote, library.predict_proba(X_VAL)[:, 1])


def test_stack_equals_stacking_classifier(pair_stack):
    library = StackingClassifier(PAIR, META, cv=5).fit(X, Y)
    np.testing.assert_allclose(ps4.predict_stack(*pair_stack, X_VAL), library.predict_proba(X_VAL)[:, 1])


def test_blend_equals_stacking_classifier_on_prefitted_bases():
    holdout = np.arange(len(Y)) % 4 == 0
    fitted = [(name, clone(model).fit(X[~holdout], Y[~holdout])) for name, model in PAIR]
    library = StackingClassifier(fitted, META, cv="prefit").fit(X[holdout], Y[holdout])
    blend = ps4.fit_blend([TREE, LOGISTIC], META, X, Y, holdout)
    np.testing.assert_allclose(ps4.predict_stack(*blend, X_VAL), library.predict_proba(X_VAL)[:, 1])


def test_the_leak_trusts_the_tree_and_shows_in_log_loss_but_not_in_auc(pair_stack):
    bases, honest = pair_stack
    in_sample = ps4.probability_table(bases, X)
    leaky = clone(META).fit(in_sample, Y)
    assert leaky.coef_[0] == pytest.approx([9.610, 1.442], abs=5e-4)
    assert honest.coef_[0] == pytest.approx([2.609, 3.672], abs=5e-4)

    both = [ps4.predict_stack(bases, meta, X_VAL) for meta in (leaky, honest)]
    assert [roc_auc_score(Y_VAL, p) for p in both] == pytest.approx([0.897, 0.897], abs=5e-4)
    assert [log_loss(Y_VAL, p) for p in both] == pytest.approx([0.84, 0.41], abs=5e-3)
    assert cross_val_score(META, in_sample, Y, cv=CV, scoring="roc_auc").min() == 1


def test_copied_rows_leak_through_the_folds():
    rows = np.r_[np.flatnonzero(Y == 0)[:500], np.repeat(np.flatnonzero(Y == 1)[:50], 10)]
    _, meta = ps4.fit_stack([TREE, LOGISTIC], META, X[rows], Y[rows], CV)
    assert meta.coef_[0, 0] > 2 * meta.coef_[0, 1]


def test_the_stack_beats_its_four_bases_and_their_vote():
    aucs = outer_aucs([LOGISTIC, FOREST, KNN, BOOSTER], X, Y)
    *bases, vote, stack = aucs.mean(axis=0)
    assert [*bases, stack] == pytest.approx([0.8296, 0.9704, 0.9650, 0.9794, 0.9828], abs=5e-5)
    assert vote < max(bases)


def test_weights_are_no_ranking():
    # The forest is left out: it is slow, and the lesson does not need it.
    models = [LOGISTIC, KNN, BOOSTER]
    table = np.column_stack([ps4.out_of_fold_predictions(m, X, Y, StratifiedKFold(3)) for m in models])

    def weights(*columns):
        return clone(META).fit(table[:, columns], Y).coef_[0]

    together = weights(0, 1, 2)
    own = [roc_auc_score(Y, column) for column in table.T]
    assert together[0] < 0 < weights(0)[0]
    assert together.argmax() == 1 and np.argmax(own) == 2
    assert table.std(axis=0)[1:] == pytest.approx([0.29, 0.44], abs=5e-3)
    assert weights(0, 1, 2, 2)[2] == pytest.approx(together[2] / 2, rel=0.15)


def test_a_blend_trails_a_stack_on_the_same_few_rows():
    shared = [LOGISTIC, KNN], META, X[:200], Y[:200]
    stack = ps4.fit_stack(*shared, StratifiedKFold(3))
    blend = ps4.fit_blend(*shared, np.arange(200) % 4 == 0)
    stacked, blended = (log_loss(Y_VAL, ps4.predict_stack(*each, X_VAL)) for each in (stack, blend))
    assert stacked < blended - 0.03


@pytest.mark.parametrize(("load", "threshold", "best"), [(load_breast_cancer, 1, 0), (load_digits, 5, 1)])
def test_on_real_data_the_stack_only_ties_with_its_best_base(load, threshold, best):
    rows, target = load(return_X_y=True)
    aucs = outer_aucs([LOGISTIC, KNN, TREE, GaussianNB()], rows, (target >= threshold).astype(int))
    *bases, vote, stack = aucs.mean(axis=0)
    assert np.argmax(bases) == best
    gains = aucs[:, -1] - aucs[:, best]
    assert gains.min() < 0 < gains.max() and abs(gains.mean()) < 0.001
    assert vote < stack
