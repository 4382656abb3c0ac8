"""Public checks. Leaks are caught by spies: tiny classifiers that record which rows they were fitted on."""

import numbers
import sys
import traceback

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, StratifiedKFold
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from selfcheck import probe, unchanged

COST_KEYS = ("stack_fits", "blend_fits", "fold_rows", "stack_meta_rows", "blend_base_rows", "blend_meta_rows")
DIAGNOSES = ("sound", "leak", "misaligned", "optimistic")


class Recorder(ClassifierMixin, BaseEstimator):
    """Keeps whatever it is fitted on. As a meta-learner, it shows the table that it was given."""

    def __init__(self, feature=0):
        self.feature = feature

    def fit(self, X, y):
        self.X_, self.y_ = np.array(X, dtype=float), np.array(y, dtype=float).ravel()
        self.classes_, self.n_features_in_ = np.array([0, 1]), self.X_.shape[-1]
        return self

    def class_one(self, X):
        return X.mean(axis=1)

    def predict_proba(self, X):
        if not hasattr(self, "X_"):
            raise NotFittedError("This model is not fitted yet.")
        p = self.class_one(np.asarray(X, dtype=float))
        return np.array([1 - p, p]).T

    def predict(self, X):
        return self.predict_proba(X).argmax(axis=1)


class Spy(Recorder):
    """Its predictions depend on its setting and on every row and label that it was fitted on."""

    def class_one(self, X):
        lesson = np.mean(self.X_[:, self.feature] * (3 * self.y_ - 1))
        return 1 / (1 + np.exp(2 - 4 * X[:, self.feature] - lesson))


class Witness(Recorder):
    """Says 0.5 for a row that it was fitted on, and repeats one feature for any other."""

    def class_one(self, X):
        return np.where(np.isin(X[:, 0], self.X_[:, 0]), 0.5, X[:, self.feature])


def logged_spy():
    """A spy, and a list in which it and all its copies note, for each fit, whether scikit-learn ran it."""
    fits = []

    # A class of its own, because cloning and copying would duplicate a list held as a setting.
    class Logged(Spy):
        def fit(self, X, y):
            callers = {frame.f_globals.get("__name__") for frame, _ in traceback.walk_stack(sys._getframe())}
            fits.append("sklearn.model_selection._validation" in callers)
            return super().fit(X, y)

    return Logged(feature=1), fits


class Stratified(StratifiedKFold):
    """Notes a call that leaves out the labels, which would otherwise be a TypeError like any other."""

    labels_missing = False

    def split(self, X, y=None, groups=None):
        if y is None:
            self.labels_missing = True
            return KFold(self.n_splits).split(X)
        return super().split(X, y, groups)


def draw_rows(rng, n):
    """Rows with four features between 0 and 1, and labels that are a little over half zeros."""
    return rng.uniform(0.02, 0.98, (n, 4)), rng.permutation((np.arange(n) < 0.45 * n).astype(int))


def draw_folded(rng, n, cv):
    """X, y and cv. Every fold holds both classes, so an answer may score its folds."""
    while True:
        X, y = draw_rows(rng, n)
        if all(0 < y[held].mean() < 1 for _, held in cv.split(X, y)):
            return X, y, cv


def draw_held_out(rng, n):
    """X, y and a scattered holdout, with both classes in it and outside it."""
    X, y = draw_rows(rng, n)
    while True:
        holdout = rng.permutation(n) < n // 3
        if 0 < y[holdout].mean() < 1:
            return X, y, holdout


def shuffled_folds(rng, kind=KFold, count=3):
    return kind(count, shuffle=True, random_state=int(rng.integers(10**6)))


def spies(count):
    return [Spy(feature) for feature in (2, 1, 3, 0)[:count]]


def fitted_spies(rng, count):
    rows = draw_rows(rng, 12)
    return [spy.fit(*rows) for spy in spies(count)]


def real_model():
    return make_pipeline(StandardScaler(), GaussianNB(var_smoothing=0.1))


def cells_of(table):
    """A data frame counts as the array that it holds."""
    return table.to_numpy() if hasattr(table, "columns") else table


def testimony(values):
    """What witnesses said, whatever the order and whichever class it was said of."""
    return np.sort(np.abs(np.asarray(values, dtype=float).ravel() - 0.5))


def is_fitted(model):
    parts = [step for _, step in getattr(model, "steps", [])] or [model]
    return any(name.endswith("_") for part in parts for name in vars(part))


def parts_of(result):
    """The bases and the meta-learner that were returned."""
    first, second = result
    if hasattr(first, "fit") and isinstance(second, list | tuple):
        return "in the wrong order", "in the wrong order"
    return first, second


def meta_training(result, summarise=None):
    """What the meta-learner was fitted on. The order of its rows is free, so they are sorted."""
    _, spy = parts_of(result)
    if not isinstance(spy, Recorder):
        return spy if isinstance(spy, str) else f"a {type(spy).__name__}"
    if not is_fitted(spy):
        return "not fitted"
    if summarise:
        return summarise(spy.X_)
    if spy.X_.ndim != 2 or len(spy.X_) != len(spy.y_):
        return {"table": spy.X_.shape, "labels": len(spy.y_)}
    rows = np.c_[spy.X_, spy.y_]
    return {"setting": spy.feature, "rows": rows[np.lexsort(rows.round(5).T[::-1])]}


def base_training(result):
    """Each base's setting, and the rows and labels that it was fitted on."""
    returned, _ = parts_of(result)
    if isinstance(returned, str):
        return returned
    return [
        [spy.feature, np.sort(spy.X_[:, 0] + spy.y_)] if is_fitted(spy) else "not fitted" for spy in returned
    ]


def damage_by(fit, X, y, last):
    """The arguments that `fit(models, meta, X, y, last)` changes."""
    given = [Spy(1), make_pipeline(Spy(2))]
    handed, combiner = list(given), Recorder()
    arrays_kept = unchanged(lambda *arrays: fit(handed, combiner, *arrays), X, y, last)
    changes = {
        "models": handed != given or any(map(is_fitted, given)),
        "meta": is_fitted(combiner),
        "arrays": not arrays_kept,
    }
    return [name for name, changed in changes.items() if changed]


def warm_up():
    rng = np.random.default_rng(0)
    X, y = draw_rows(rng, 12)
    for estimator in real_model(), LogisticRegression(solver="newton-cholesky"):
        estimator.fit(X, y).predict_proba(X)
    list(shuffled_folds(rng, StratifiedKFold).split(X, y))


@probe("probability_table", weight=3)
def table_values(probability_table, rng):
    """Has a row for each row of X, and a column of P(class 1) for each base, in order.

    Compare the shape of your result with the docstring, and check which column of `predict_proba` you keep.
    """
    return cells_of(probability_table(fitted_spies(rng, 3), draw_rows(rng, 7)[0]))


@probe("probability_table", weight=2)
def table_sizes(probability_table, rng):
    """Works for any number of bases and rows, even one.

    The result is 2-D even with a single base or a single row.
    """
    cases = [(fitted_spies(rng, k), draw_rows(rng, n)[0]) for k, n in [(1, 5), (4, 1)]]
    return [cells_of(probability_table(*case)) for case in cases]


@probe("probability_table", minor=True)
def table_arguments(probability_table, rng):
    """Leaves its arguments unchanged.

    Do not write into X or into the list of bases.
    """
    return unchanged(probability_table, fitted_spies(rng, 2), draw_rows(rng, 5)[0])


@probe("soft_vote", weight=3)
def vote_equal(soft_vote, rng):
    """Without weights, gives the mean of each row.

    The result has one probability for each row of the table, for any number of models.
    """
    tables = [rng.uniform(size=shape) for shape in [(9, 3), (4, 4), (1, 2), (3, 1)]]
    tables[0][:2] = [[0], [1]]  # as deep trees say
    return [soft_vote(table) for table in tables]


@probe("soft_vote", weight=3)
def vote_weighted(soft_vote, rng):
    """With weights, gives the weighted mean of each row.

    Try the worked example. The weights come as an array, may hold zeros, and need not sum to 1.
    """
    large, with_a_zero, small = rng.uniform(1.5, 4, 3), rng.permutation(4) * 3.0, rng.uniform(0.1, 0.4, 2)
    return [soft_vote(rng.uniform(size=(4, len(w))), w) for w in (large, with_a_zero, small)]


@probe("soft_vote", minor=True)
def vote_arguments(soft_vote, rng):
    """Leaves its arguments unchanged, and accepts whole-number weights.

    Operators such as `*=` and `/=` change the caller's array, and `/=` fails on an array of integers.
    """
    cases = [(), (rng.uniform(1, 4, 3),), (np.array([1, 1, 2]),)]
    return all(unchanged(soft_vote, rng.uniform(size=(3, 3)), *weights) for weights in cases)


@probe("stack_by_hand", secret=True, rtol=0, atol=0.003)
def by_hand_value(stack_by_hand, rng):
    """Is the stack's probability of class 1.

    Follow the worked example: first z, then the probability. Give three decimals.
    """
    return np.squeeze(stack_by_hand)


@probe("stack_by_hand", weight=0, minor=True)
def by_hand_form(stack_by_hand, rng):
    """Is one number between 0 and 1.

    Give a probability as a number, without quotes, and not as a percentage.
    """
    value = np.squeeze(stack_by_hand).tolist()
    return isinstance(value, numbers.Real) and 0 <= value <= 1


@probe("predict_stack", weight=3)
def stack_output(predict_stack, rng):
    """Gives the meta-learner's P(class 1) for each row.

    The meta-learner's input is the table of the bases' P(class 1), and the result is 1-D.
    """
    # Newton's method reaches the same weights on every version of scikit-learn.
    combiner = LogisticRegression(C=10, solver="newton-cholesky", tol=1e-9)
    X, y = draw_rows(rng, 20)
    return predict_stack(fitted_spies(rng, 4), combiner.fit(X, y), draw_rows(rng, 12)[0])


@probe("predict_stack")
def stack_any_meta(predict_stack, rng):
    """Works with any meta-learner, and for a single row.

    Ask the meta-learner for its probabilities: it may have no coefficients. The result is always 1-D.
    """
    X, y = draw_rows(rng, 12)
    combiner = Spy(1).fit(X[:, :2], y)
    try:
        return [predict_stack(fitted_spies(rng, 2), combiner, draw_rows(rng, n)[0]) for n in (1, 5)]
    except AttributeError as error:
        if error.name in ("coef_", "intercept_", "decision_function"):
            return "needs a linear meta-learner"
        raise


@probe("predict_stack", minor=True)
def stack_output_arguments(predict_stack, rng):
    """Leaves its arguments unchanged.

    Do not write into X or into the list of bases.
    """
    X, y = draw_rows(rng, 8)
    combiner = LogisticRegression(solver="newton-cholesky").fit(X, y)
    return unchanged(predict_stack, fitted_spies(rng, 4), combiner, X)


@probe("out_of_fold_predictions", weight=3)
def oof_plain_folds(out_of_fold_predictions, rng):
    """Gives each fold's P(class 1) with plain `KFold`.

    Try the worked example. Use the folds of the `cv` passed in, and return one probability for each row.
    """
    return out_of_fold_predictions(real_model(), *draw_folded(rng, 26, KFold(3)))


@probe("out_of_fold_predictions", weight=6)
def oof_row_order(out_of_fold_predictions, rng):
    """Keeps the order of the rows with a shuffled, stratified splitter.

    Value i of the result belongs to row i of X, whichever fold of `cv` holds that row out.
    """
    folds = shuffled_folds(rng, Stratified, 4)
    values = out_of_fold_predictions(Spy(2), *draw_rows(rng, 23), folds)
    return "split without the labels" if folds.labels_missing else values


@probe("out_of_fold_predictions")
def oof_unseeded(out_of_fold_predictions, rng):
    """Works with a splitter that shuffles differently at each call.

    Take each fold's training rows, its held-out rows and their places from one call of `split`.
    """
    folds = Stratified(3, shuffle=True, random_state=np.random.RandomState(rng.integers(10**6)))
    # A witness says the same of an unseen row whichever the folds are.
    return out_of_fold_predictions(Witness(1), *draw_rows(rng, 15), folds)


@probe("out_of_fold_predictions", weight=3)
def oof_unseen(out_of_fold_predictions, rng):
    """Gives every row a probability from a model that never saw it.

    Check which rows each clone is fitted on, and which rows it then predicts.
    """
    return testimony(out_of_fold_predictions(Witness(1), *draw_folded(rng, 17, shuffled_folds(rng))))


@probe("out_of_fold_predictions", weight=3, minor=True)
def oof_clones(out_of_fold_predictions, rng):
    """Leaves its arguments unchanged, and the model unfitted.

    Fit a clone of the model, and do not write into X or y.
    """
    wrapped = make_pipeline(Spy(1))
    arrays_kept = unchanged(out_of_fold_predictions, wrapped, *draw_folded(rng, 12, shuffled_folds(rng)))
    return "model fitted" if is_fitted(wrapped) else arrays_kept


@probe("out_of_fold_predictions", weight=4, minor=True)
def oof_own_loop(out_of_fold_predictions, rng):
    """Fits the folds in a loop of your own.

    Loop over the folds of `cv`, and fit a clone of the model passed in for each.
    """
    spy, fits = logged_spy()
    out_of_fold_predictions(spy, *draw_folded(rng, 12, KFold(3)))
    own = fits.count(False)
    return "left to scikit-learn" if fits and not own else own > 1


@probe("fit_stack", weight=6)
def stack_table(fit_stack, rng):
    """Fits a clone of `meta` on the out-of-fold columns and their labels.

    The table has one column for each model, in order, made on the folds of the `cv` passed in.
    """
    folds = shuffled_folds(rng, StratifiedKFold, 4)
    return meta_training(fit_stack(spies(3), Recorder(7), *draw_rows(rng, 22), folds))


@probe("fit_stack", weight=4)
def stack_unseen(fit_stack, rng):
    """Shows the meta-learner only probabilities from models that never saw the row.

    Every row of X gives the meta-learner one out-of-fold probability from each model, and nothing else.
    """
    witnesses = [Witness(1), Witness(2)]
    return meta_training(fit_stack(witnesses, Recorder(), *draw_folded(rng, 13, KFold(3))), testimony)


@probe("fit_stack", weight=4)
def stack_bases(fit_stack, rng):
    """Returns the bases in order, each fitted on all the rows.

    The first item of the pair is a list with one fitted clone for each model.
    """
    return base_training(fit_stack(spies(4), Recorder(), *draw_folded(rng, 24, KFold(2))))


@probe("fit_stack", weight=2, minor=True)
def stack_arguments(fit_stack, rng):
    """Leaves its arguments unchanged, and the models unfitted.

    Fit clones, collect them in a new list, and do not write into X or y.
    """
    return damage_by(fit_stack, *draw_folded(rng, 12, KFold(2)))


@probe("fit_blend", weight=4)
def blend_table(fit_blend, rng):
    """Fits a clone of `meta` on the bases' P(class 1) for the holdout, and its labels.

    The table has a row for each row where `holdout` is True, and a column for each base, in order.
    """
    return meta_training(fit_blend(spies(3), Recorder(7), *draw_held_out(rng, 24)))


@probe("fit_blend", weight=2)
def blend_unseen(fit_blend, rng):
    """Shows the meta-learner only holdout rows, which the bases never saw.

    No row may serve both the bases and the meta-learner.
    """
    witnesses = [Witness(1), Witness(2)]
    result = fit_blend(witnesses, Recorder(), *draw_held_out(rng, 19))
    return meta_training(result, testimony)


@probe("fit_blend", weight=4)
def blend_base_rows(fit_blend, rng):
    """Returns the bases in order, each fitted on the rows outside the holdout.

    The first item of the pair is a list with one clone for each model, fitted where `holdout` is False.
    """
    return base_training(fit_blend(spies(4), Recorder(), *draw_held_out(rng, 30)))


@probe("fit_blend", weight=2, minor=True)
def blend_arguments(fit_blend, rng):
    """Leaves its arguments unchanged, and the models unfitted.

    Fit clones, collect them in a new list, and do not write into the arrays.
    """
    return damage_by(fit_blend, *draw_held_out(rng, 18))


def tidy(answers):
    """A dict of answers, with letter case and stray spaces removed. Its keys become text."""
    return {
        str(key).strip().lower(): value.strip().lower() if isinstance(value, str) else value
        for key, value in answers.items()
    }


def choice(answers, key):
    """One item's answer. The same answer to every item is a guess, and counts as none."""
    given = tidy(answers)
    values = list(given.values())
    if len(values) > 2 and values.count(values[0]) == len(values):
        return "the same throughout"
    return given.get(str(key), "no answer")


def chooses(answers, count, options):
    """Whether a dict gives one of the options for each of the questions 1 to `count`."""
    return isinstance(answers, dict) and all(tidy(answers).get(str(n + 1)) in options for n in range(count))


@probe("costs", weight=0, minor=True)
def costs_form(costs, rng):
    """Is a dict with a number for each of the six keys.

    Copy the keys from the comment, and write the numbers without quotes.
    """
    return isinstance(costs, dict) and all(isinstance(tidy(costs).get(k), numbers.Real) for k in COST_KEYS)


@probe("costs", secret=True)
def costs_stack_fits(costs, rng):
    """`stack_fits` counts the stack's fits of base models.

    Follow one base through the three steps of part 5.
    """
    return choice(costs, "stack_fits")


@probe("costs", secret=True)
def costs_blend_fits(costs, rng):
    """`blend_fits` counts the blend's fits of base models.

    Count how often `fit_blend` fits each base.
    """
    return choice(costs, "blend_fits")


@probe("costs", secret=True)
def costs_fold_rows(costs, rng):
    """`fold_rows` counts the rows that a fold clone is fitted on.

    Look at one clone's grey cells in the picture of the folds.
    """
    return choice(costs, "fold_rows")


@probe("costs", secret=True)
def costs_stack_meta_rows(costs, rng):
    """`stack_meta_rows` counts the rows of the out-of-fold table.

    Which rows get an out-of-fold prediction?
    """
    return choice(costs, "stack_meta_rows")


@probe("costs", secret=True)
def costs_blend_base_rows(costs, rng):
    """`blend_base_rows` counts the rows that a base of the blend is fitted on.

    Look at the picture at the start of part 6.
    """
    return choice(costs, "blend_base_rows")


@probe("costs", secret=True)
def costs_blend_meta_rows(costs, rng):
    """`blend_meta_rows` counts the rows that the blend's meta-learner is fitted on.

    Look at the picture at the start of part 6.
    """
    return choice(costs, "blend_meta_rows")


@probe("read_the_weights", weight=0, minor=True)
def weights_form(read_the_weights, rng):
    """Is a dict with a letter for each of the three questions.

    The keys are 1, 2 and 3, and each value is one of "a", "b", "c" and "d".
    """
    return chooses(read_the_weights, 3, tuple("abcd"))


@probe("diagnoses", weight=0, minor=True)
def diagnoses_form(diagnoses, rng):
    """Is a dict with a diagnosis for each of the five teams.

    The keys are 1 to 5, and each value is one of the four words in the table.
    """
    return chooses(diagnoses, 5, DIAGNOSES)
