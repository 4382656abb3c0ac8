"""What the self-check and the grader try on each answer."""

import functools
import inspect
from unittest import mock

import numpy as np
import pandas as pd
from scipy.special import logit
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from sklearn.tree import DecisionTreeRegressor

from selfcheck import probe, unchanged

# Wide enough for a guard of 1e-6 in a denominator, or for single precision.
LOOSE = {"rtol": 1e-3, "atol": 1e-4}


def warm_up():
    X = np.arange(4.0)[:, None]
    stump = DecisionTreeRegressor(max_depth=1, random_state=0).fit(X, X[:, 0])
    stump.predict(X)
    stump.apply(X)
    pd.DataFrame([(0.1, 1)], columns=["a", "b"])["a"].tolist()


class LibraryBooster(Exception):
    """An answer left its loop to scikit-learn."""


def own_loop(function):
    """Run a probe with scikit-learn's boosters switched off."""

    def refuse(*args, **kwargs):
        raise LibraryBooster

    @functools.wraps(function)
    def guarded(answer, rng):
        with (
            mock.patch.object(GradientBoostingRegressor, "fit", refuse),
            mock.patch.object(GradientBoostingClassifier, "fit", refuse),
        ):
            try:
                return function(answer, rng)
            except LibraryBooster:
                return "fits a library booster"

    return guarded


# residuals


@probe("residuals", weight=5)
def residuals_values(residuals, rng):
    """Gives the residual of each row, above or below its prediction.

    Return one signed number per row, positive where the prediction is too low.
    """
    y = rng.normal(10, 3, 8)
    return residuals(y, y + np.tile([1, -1], 4) * rng.uniform(0.2, 4, 8))


@probe("residuals", weight=2)
def residuals_of_integers(residuals, rng):
    """Takes targets that are integers, of either sign.

    The residuals keep their fractions, even if `y` holds integers.
    """
    return residuals(rng.permutation(12)[:8] - 6, rng.permutation(8) - 4 + rng.uniform(0.2, 0.8, 8))


@probe("residuals", minor=True)
def residuals_arguments(residuals, rng):
    """Leaves its arguments unchanged."""
    return unchanged(residuals, rng.normal(size=4), rng.normal(size=4))


# boost_step


@probe("boost_step", minor=True, expect=8.2)
def step_worked_example(boost_step, rng):
    """Gives 8.2 for a prediction of 8, a tree output of 2 and a rate of 0.1.

    Follow the last row of the table of deliveries.
    """
    return boost_step(8, 2, 0.1)


@probe("boost_step", weight=3)
def step_numbers(boost_step, rng):
    """Steps up and down from a single number, at any rate.

    Compare with the formula in section 1. Numbers in, one number out.
    """
    sizes = rng.uniform(1, 4, 3) * [1, -1, 1]
    rates = [rng.uniform(0.2, 0.4), rng.uniform(0.6, 0.9), 1.0]
    return [boost_step(rng.uniform(-9, -5), h, rate) for h, rate in zip(sizes.tolist(), rates, strict=True)]


@probe("boost_step", weight=3)
def step_arrays(boost_step, rng):
    """Steps each row of an array by its own tree output.

    Arrays in, an array of the same shape out.
    """
    return boost_step(rng.normal(5, 3, 6), rng.normal(0, 2, 6), rng.uniform(0.2, 0.4))


def ignores_integers(call, whole_numbers):
    """Whether `call` gives the same numbers for an array of integers as for the same values in floats."""
    for_floats = call(whole_numbers.astype(float))
    try:
        return bool(np.allclose(call(whole_numbers), for_floats, atol=1e-4, equal_nan=True))
    except TypeError:
        # NumPy's refusal to store floats in integers. Any other cause would have struck the first call.
        if for_floats is None:
            raise
        return False


@probe("boost_step", minor=True)
def step_integers(boost_step, rng):
    """Treats an array of integers like the same numbers in floats."""
    return ignores_integers(lambda start: boost_step(start, np.array([1, -2]), 0.3), rng.integers(5, 9, 2))


@probe("boost_step", minor=True)
def step_arguments(boost_step, rng):
    """Leaves its arguments unchanged."""
    return unchanged(boost_step, rng.normal(size=4), rng.normal(size=4), 0.3)


# problem_2


@probe("problem_2", secret=True)
def problem_2_value(problem_2, rng):
    """Is the prediction after one more tree.

    Give one number. Find the residual first, then follow step 3 of section 1.
    """
    return problem_2


# gradient_boost_fit
# Trees are compared on their training rows only: there, equally good splits give equal predictions.


def regression_rows(rng, n_rows=24):
    """Three features and a skewed target, whose mean is far from its median and from 0."""
    X = rng.normal(size=(n_rows, 3))
    return X, 20 + 3 * X[:, 1] + 2 * np.sin(2 * X[:, 2]) + rng.exponential(2, n_rows)


def tree_outputs(fit, X, y, **settings):
    _, fitted = fit(X.copy(), y.copy(), **settings)
    return [each.predict(X) for each in fitted]


@probe("gradient_boost_fit", weight=2)
@own_loop
def fit_start(fit, rng):
    """Returns the mean of y as `init`.

    The first item of the pair is one float: the prediction before any tree.
    """
    start, _ = fit(*regression_rows(rng), n_estimators=2, learning_rate=0.5, max_depth=1)
    return start


@probe("gradient_boost_fit", minor=True)
@own_loop
def fit_trees(fit, rng):
    """Returns `n_estimators` separate regression trees of depth `max_depth`.

    Make a new `DecisionTreeRegressor` in each round, with the depth asked for, and keep each one.
    The default is 100 trees.
    """
    _, fitted = fit(*regression_rows(rng), n_estimators=3, learning_rate=0.3, max_depth=2)
    # Read, not run: 100 trees would cost more than all the other checks of this exercise.
    default = getattr(inspect.signature(fit).parameters.get("n_estimators"), "default", None)
    return {
        "default": default if isinstance(default, int) else 100,
        "separate": len({id(each) for each in fitted}),
        "regression trees": [isinstance(each, DecisionTreeRegressor) for each in fitted],
        "depths": [each.get_depth() for each in fitted],
    }


@probe("gradient_boost_fit", weight=3, **LOOSE)
@own_loop
def fit_first_tree(fit, rng):
    """Fits the first tree to the residuals of the mean, unscaled.

    On the deliveries, the first stump should predict −2 and +2, whatever the rate.
    """
    return tree_outputs(fit, *regression_rows(rng), n_estimators=1, learning_rate=0.3, max_depth=2)


@probe("gradient_boost_fit", weight=6, **LOOSE)
@own_loop
def fit_later_trees(fit, rng):
    """Fits each later tree to what all the earlier ones, scaled by the rate, have left.

    Keep a running prediction for the training rows, move it once per round, and take new residuals from it.
    """
    X, y = regression_rows(rng)
    # With a mean of 0, a wrong start does not cost this check too.
    return tree_outputs(fit, X, y - y.mean(), n_estimators=4, learning_rate=rng.uniform(0.25, 0.4))


@probe("gradient_boost_fit", weight=3, **LOOSE)
@own_loop
def fit_whole_model(fit, rng):
    """Gets every tree right at the default rate, on a target that is far from 0.

    The running prediction includes the mean in every round. Leave the trees' other settings alone.
    """
    X, y = regression_rows(rng)
    # Small units, so that an answer that stops once the residuals look small is found out.
    return 1000 * np.array(tree_outputs(fit, X, y / 1000, n_estimators=5, max_depth=4))


@probe("gradient_boost_fit", weight=2, minor=True)
@own_loop
def fit_integers(fit, rng):
    """Fits the same trees whether y holds integers or floats."""
    X = np.arange(5.0)[:, None]
    y = rng.integers(10) + np.array([0, 3, 11, 12, 16])
    call = functools.partial(tree_outputs, fit, X, n_estimators=2, learning_rate=0.3, max_depth=1)
    return ignores_integers(call, y) if call(y.astype(float)) else "no trees"


@probe("gradient_boost_fit", minor=True)
@own_loop
def fit_arguments(fit, rng):
    """Leaves its arguments unchanged."""
    return unchanged(fit, *regression_rows(rng), 2, 0.5, 1)


# gradient_boost_predict and staged_predictions


def made_up_model(rng, n_trees, n_rows=6):
    """A start, trees fitted to unrelated random numbers, and new rows to predict."""
    X = rng.normal(0, 3, (12, 2))
    targets = rng.normal(1, 3, (n_trees, 12))
    fitted = [DecisionTreeRegressor(max_depth=2, random_state=0).fit(X, target) for target in targets]
    return rng.integers(5, 15) + rng.uniform(0.2, 0.8), fitted, rng.normal(0, 3, (n_rows, 2))


def model_unchanged(function, rng):
    start, fitted, X = made_up_model(rng, 2)
    held = list(fitted)
    before = [each.predict(X).tolist() for each in held]
    intact = unchanged(function, start, fitted, X, 0.3)
    return intact and fitted == held and before == [each.predict(X).tolist() for each in held]


@probe("gradient_boost_predict", weight=6)
def predict_values(predict, rng):
    """Combines the start and every tree, at the rate given.

    Compare with the formula above the exercise. The result has one number per row of `X`.
    """
    return predict(*made_up_model(rng, 4), rng.uniform(0.3, 0.45))


@probe("gradient_boost_predict", weight=2)
def predict_one_row(predict, rng):
    """Predicts a single row of integers, at the default rate.

    The result has shape (1,), and keeps its fractions whatever the type of `X`.
    """
    start, fitted, X = made_up_model(rng, 2, n_rows=1)
    return predict(-start, fitted, X.astype(int))


@probe("gradient_boost_predict", minor=True)
def predict_no_trees(predict, rng):
    """Gives one value per row when there are no trees.

    With an empty list of trees, every row of `X` gets the starting prediction.
    """
    return predict(*made_up_model(rng, 0), 0.3)


@probe("gradient_boost_predict", minor=True)
def predict_arguments(predict, rng):
    """Leaves its arguments unchanged, the trees included."""
    return model_unchanged(predict, rng)


def by_row(stages):
    """A table would be read by column."""
    return stages.to_numpy() if isinstance(stages, pd.DataFrame) else stages


@probe("staged_predictions", weight=5)
def staged_values(staged, rng):
    """Gives the prediction after 1, 2, 3, … trees.

    Row m is what the model predicts with its first m + 1 trees, at the rate given.
    """
    return by_row(staged(*made_up_model(rng, 4), rng.uniform(0.3, 0.45)))


@probe("staged_predictions", weight=2)
def staged_last_row(staged, rng):
    """Ends with the whole model's prediction, at the default rate.

    The last row should equal what `gradient_boost_predict` gives, also when `X` holds integers.
    """
    start, fitted, X = made_up_model(rng, 3)
    return list(by_row(staged(-start, fitted, X.astype(int))))[-1]


@probe("staged_predictions", minor=True)
def staged_shape(staged, rng):
    """Has a row for each tree and a column for each row of X, even with one tree.

    The shape is (len(trees), n).
    """
    return np.shape(staged(*made_up_model(rng, 1), 0.3))


@probe("staged_predictions", minor=True)
def staged_arguments(staged, rng):
    """Leaves its arguments unchanged, the trees included."""
    return model_unchanged(staged, rng)


# rate_table


def drifting_rows(rng):
    """Training rows, and validation rows with a weaker signal, so that the loss turns within a few rounds.

    With one feature, the trees do not depend on their seed.
    """
    x, x_new = np.linspace(0, 6, 20) + rng.normal(0, 0.02, 20), np.linspace(0.1, 5.9, 15)
    y, y_new = 5 * np.sin(x) + rng.normal(0, 0.2, 20), 3 * np.sin(x_new) + rng.normal(0, 0.2, 15)
    return x[:, None], y, x_new[:, None], y_new


def column(table, name):
    table = pd.DataFrame(table)
    return list(table.index if name not in table and table.index.name == name else table[name])


@probe("rate_table", weight=4)
def table_best_trees(rate_table, rng):
    """Counts the trees at the lowest validation loss, even if the loss rises before it gets there.

    Look at every round. `best_trees` is a number of trees, so it is at least 1.
    """
    # Stumps take turns at the two features, and only the first one helps on the validation rows.
    X = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
    y, y_new = (X - 0.5) @ [rng.uniform(3.9, 4.1), 3], (X - 0.5) @ [4, 0] + rng.normal(0, 0.01, 4)
    bumpy = rate_table(X.copy(), y, X.copy(), y_new, [0.5], n_estimators=4, max_depth=1)
    smooth = rate_table(*drifting_rows(rng), [rng.uniform(0.18, 0.4), 0.02], n_estimators=6, max_depth=2)
    # Sorted, since the order of the rows has a check of its own.
    return [column(bumpy, "best_trees"), sorted(column(smooth, "best_trees"))]


@probe("rate_table", weight=4, **LOOSE)
def table_losses(rate_table, rng):
    """Reports each rate's lowest mean squared error on the validation rows.

    Fit on the training rows with the depth given, and use the same rate for fitting and for predicting.
    """
    rates = [rng.uniform(0.5, 0.6), rng.uniform(0.25, 0.35)]
    X, y, X_new, y_new = drifting_rows(rng)
    # Large units, since rounding has a check of its own.
    table = rate_table(X, 100 * y, X_new, 100 * y_new, rates, n_estimators=4, max_depth=2)
    return sorted(zip(column(table, "rate"), column(table, "val_mse"), strict=True))


@probe("rate_table", weight=0.5, minor=True)
def table_ties(rate_table, rng):
    """Takes the fewest trees when several rounds tie.

    Only a strictly lower loss replaces the best so far.
    """
    # The first stump leaves residuals of exactly 0, so no later one changes the loss.
    X, y = np.array([[0.0], [1]]), np.array([-1.0, 1])
    table = rate_table(X, y, X.copy(), y / 2, [1.0], n_estimators=3, max_depth=1)
    # A count that is always one too low has a check of its own.
    return [max(count, 1) for count in column(table, "best_trees")]


@probe("rate_table", weight=0.5, minor=True)
def table_precision(rate_table, rng):
    """Does not round `val_mse`.

    Round when you print the table, not when you make it.
    """
    X, y, X_new, y_new = drifting_rows(rng)
    table = rate_table(X, y / 1e4, X_new, y_new / 1e4, [0.5], n_estimators=1, max_depth=1)
    return [loss > 0 for loss in column(table, "val_mse")]


@probe("rate_table", minor=True)
def table_layout(rate_table, rng):
    """Is a DataFrame with the three columns, and a row per rate in the order given.

    The columns are `rate`, `best_trees` and `val_mse`. Do not sort the rows.
    """
    table = rate_table(*drifting_rows(rng), [0.2, 0.5, 0.1], n_estimators=1, max_depth=1)
    if not isinstance(table, pd.DataFrame):
        return type(table).__name__
    return [name for name in ("rate", "best_trees", "val_mse") if name not in table] or list(table["rate"])


@probe("rate_table", minor=True)
def table_arguments(rate_table, rng):
    """Leaves its arguments unchanged."""
    return unchanged(rate_table, *drifting_rows(rng), [0.5, 0.2], 1, 1)


# trees_to_keep


def kept_for(trees_to_keep, rng, endings):
    """The answers for curves that fall to a low point, and then go on as `endings(patience)` says.

    An ending lists each further loss as its height above that low point.
    """
    answers = []
    for patience, unit in [(1, 1.0), (2, 1e-6), (3, 1e6), (5, 1.0)]:
        fall = np.cumsum(rng.uniform(0.5, 1, rng.integers(2, 12)))[::-1]
        for ending in endings(patience):
            losses = unit * (10 + np.concatenate([fall, [0], ending]))
            answers.append(trees_to_keep(losses, patience))
    return answers


def rising(length):
    return [0.1 * (k + 1) for k in range(length)]


@probe("trees_to_keep", minor=True, expect=[2, 4, 7])
def keep_worked_example(trees_to_keep, rng):
    """Keeps 2, 4 and 7 trees in the worked example, with a patience of 1, 2 and 3.

    Trace your code against the table above the exercise.
    """
    return [trees_to_keep(np.array([9.0, 7, 8, 5, 6, 5, 3]), patience) for patience in (1, 2, 3)]


@probe("trees_to_keep", weight=2)
def keep_best_round(trees_to_keep, rng):
    """Returns the number of trees at the best round, when the loss falls and then rises.

    Remember the best round as you read. `val_losses[0]` is the loss with one tree, and it may be the best.
    The losses may be tiny or huge.
    """
    first_is_best = [trees_to_keep(np.array(rising(length)), 2) for length in (1, 5)]
    return [*kept_for(trees_to_keep, rng, lambda patience: [rising(patience + 3)]), *first_is_best]


@probe("trees_to_keep", weight=2)
def keep_when_losses_run_out(trees_to_keep, rng):
    """Returns the best round when the losses run out before the patience does.

    The last round may be the best one, or it may not.
    """
    return kept_for(trees_to_keep, rng, lambda patience: [[], rising(patience - 1)])


@probe("trees_to_keep", weight=4)
def keep_patience(trees_to_keep, rng):
    """Stops after exactly `patience` rounds in a row that do not beat the best so far.

    Compare each loss with the best so far, and start the count again at every new best.
    """

    def endings(patience):
        wait = rising(patience - 1)
        too_late = [*rising(patience), -1, -2]
        recovering = [*rising(patience)[::-1], -1]
        just_in_time = [*wait, -1, *wait, -1.0001, *wait, -2]
        return [ending + rising(patience + 2) for ending in ([], too_late, recovering, just_in_time)]

    # Measured from the answer for a plain rise, so that a count that is always off by one costs only once.
    kept = np.array(kept_for(trees_to_keep, rng, endings), dtype=float).reshape(-1, 4)
    return kept[:, 1:] - kept[:, :1]


@probe("trees_to_keep")
def keep_ties(trees_to_keep, rng):
    """Counts a loss that only equals the best as a bad round.

    Only a strictly lower loss is an improvement. Of equal losses, the earliest is the best.
    """
    return kept_for(trees_to_keep, rng, lambda patience: [[0] * patience + [-1], [0, 1]])


@probe("trees_to_keep", minor=True)
def keep_arguments(trees_to_keep, rng):
    """Leaves its arguments unchanged."""
    return unchanged(trees_to_keep, np.array([3.0, 1, 2, 4, 5]), 2)


# newton_leaf_value


@probe("newton_leaf_value", minor=True, expect=1.458333, **LOOSE)
def newton_worked_example(newton, rng):
    """Gives 1.458 for the right leaf of the worked example.

    Print your numerator and your denominator: they should be 1.4 and 0.96.
    """
    return newton(np.array([1, 1, 0, 1]), np.full(4, 0.4))


@probe("newton_leaf_value", weight=4, **LOOSE)
def newton_mixed_leaves(newton, rng):
    """Gives the step of a leaf whose rows have different probabilities.

    Sum over the rows above and below the line, then divide once. The result is one number.
    """
    leaves = [([1, 0, 1, 1, 0, 1], 0.05, 0.55), ([0, 0, 1, 0, 0], 0.4, 0.95)]
    return [newton(np.array(labels), rng.uniform(low, high, len(labels))) for labels, low, high in leaves]


@probe("newton_leaf_value", weight=2, **LOOSE)
def newton_small_leaves(newton, rng):
    """Gives the step of a leaf with one row, or one class.

    Such a step can be large: do not cap it. A guard in the denominator must be 1e-6 at most.
    """
    leaves = [([1], 0.01, 0.02), ([0, 0], 0.9, 0.97), ([1, 1, 1], 0.95, 0.99)]
    return [newton(np.array(labels), rng.uniform(low, high, len(labels))) for labels, low, high in leaves]


@probe("newton_leaf_value", minor=True)
def newton_arguments(newton, rng):
    """Leaves its arguments unchanged."""
    return unchanged(newton, np.array([1, 0, 1]), rng.uniform(0.2, 0.8, 3))


# LogLossBoosting
# In round 1 the gradients take two values, so on random rows two splits are often equally good and the seed
# decides. On this grid, with these counts of rows and of ones in each cell, no two splits tie.
CELLS = np.array([[a, b] for a in range(3) for b in range(3)], dtype=float)
ROWS = [11, 9, 7, 10, 8, 7, 9, 7, 8]
ONES = [1, 1, 2, 2, 3, 4, 4, 6, 7]


def grid_rows(rng):
    X = np.repeat(CELLS, ROWS, axis=0)
    y = np.concatenate([np.arange(rows) < ones for rows, ones in zip(ROWS, ONES, strict=True)]).astype(int)
    order = rng.permutation(len(y))
    return X[order], y[order]


def new_rows(rng):
    return rng.permutation(CELLS) + rng.uniform(-0.3, 0.3, CELLS.shape)


def fitted_on_grid(booster, rng, **settings):
    classifier = booster(**settings)
    classifier.fit(*grid_rows(rng))
    return classifier


@probe("LogLossBoosting", weight=2, **LOOSE)
@own_loop
def classifier_prior(booster, rng):
    """Sets `init_` to the prior log-odds.

    It is one number: the natural logarithm of the odds of class 1 among the training labels.
    """
    priors = []
    for ones in (rng.integers(5, 18), rng.integers(23, 36)):
        classifier = booster(n_estimators=1, max_depth=1)
        classifier.fit(rng.normal(size=(40, 1)), (rng.permutation(40) < ones).astype(int))
        priors.append(classifier.init_)
    return priors


@probe("LogLossBoosting", weight=3, **LOOSE)
@own_loop
def classifier_first_round(booster, rng):
    """Scores rows after one stump: the prior, plus the scaled Newton step of the row's leaf.

    Try the ten rows of the worked example, and compare `decision_function` with the scores given there.
    """
    classifier = fitted_on_grid(
        booster, rng, n_estimators=1, learning_rate=rng.uniform(0.3, 0.7), max_depth=1
    )
    return classifier.decision_function(new_rows(rng))


@probe("LogLossBoosting", weight=5, **LOOSE)
@own_loop
def classifier_later_rounds(booster, rng):
    """Scores rows after several stumps.

    In each round, the tree and its Newton steps use the probabilities that all the earlier rounds have left.
    """
    classifier = fitted_on_grid(
        booster, rng, n_estimators=5, learning_rate=rng.uniform(0.6, 0.8), max_depth=1
    )
    on_grid = classifier.decision_function(new_rows(rng))
    # Here the second stump cuts elsewhere if the curvature has a say in the split.
    x, y = np.repeat([0.0, 0, 1, 1, 2, 3], [4, 2, 3, 3, 15, 7]), np.repeat([0, 1, 0, 1, 0], [4, 2, 3, 3, 22])
    classifier = booster(n_estimators=2, learning_rate=rng.uniform(0.8, 0.9), max_depth=1)
    classifier.fit(x[:, None], y)
    return [on_grid, classifier.decision_function(np.arange(4.0)[:, None])]


@probe("LogLossBoosting", weight=2, **LOOSE)
@own_loop
def classifier_deeper_trees(booster, rng):
    """Scores rows with deeper trees, also when some leaves get none of them.

    Pass `max_depth` on, and look up each leaf's value by the number that `apply` gives it.
    """
    classifier = fitted_on_grid(
        booster, rng, n_estimators=4, learning_rate=rng.uniform(0.6, 0.8), max_depth=2
    )
    X = new_rows(rng)
    return [classifier.decision_function(X.copy()), classifier.decision_function(X[:1])]


@probe("LogLossBoosting", **LOOSE)
@own_loop
def classifier_lone_row(booster, rng):
    """Gives a leaf with a single row its whole Newton step.

    Such a step can be large: do not cap it, and leave the trees' other settings alone.
    """
    X = np.arange(rng.integers(25, 40), dtype=float)[:, None]
    classifier = booster(n_estimators=1, learning_rate=rng.uniform(0.3, 0.5), max_depth=1)
    classifier.fit(X.copy(), (X[:, 0] == 0).astype(int))
    return classifier.decision_function(X[:3])


# The next two hold a model to its own scores, so that a mistake in `fit` does not cost them too.


@probe("LogLossBoosting", weight=2, minor=True, **LOOSE)
@own_loop
def classifier_probabilities(booster, rng):
    """Turns its scores into two columns of probabilities.

    Column 1 is the probability of class 1 that the score stands for, and each row sums to 1.
    """
    classifier = fitted_on_grid(booster, rng, n_estimators=2, learning_rate=0.3, max_depth=1)
    X = new_rows(rng)
    scores, chances = classifier.decision_function(X.copy()), np.asarray(classifier.predict_proba(X.copy()))
    if chances.shape != (len(X), 2):
        return {"shape": chances.shape}
    return {"sums": chances.sum(axis=1), "log-odds minus score": logit(chances[:, 1]) - np.ravel(scores)}


@probe("LogLossBoosting", weight=2, minor=True, **LOOSE)
@own_loop
def classifier_labels(booster, rng):
    """Predicts the more probable label, 0 or 1.

    Return one label per row. Which score stands for a probability of one half?
    """
    classifier = fitted_on_grid(booster, rng, n_estimators=2, learning_rate=0.8, max_depth=2)
    X = new_rows(rng)
    scores, labels = (
        np.ravel(classifier.decision_function(X.copy())),
        np.asarray(classifier.predict(X.copy())),
    )
    if labels.shape != (len(X),):
        return {"shape": labels.shape}
    pairs = zip(np.sign(scores), labels, scores, strict=True)
    return {"wrong": [[score, label] for side, label, score in pairs if side and 2 * label - 1 != side]}


@probe("LogLossBoosting", minor=True)
@own_loop
def classifier_refit(booster, rng):
    """Starts afresh at a second `fit`, and shares nothing with another model.

    Make a new list of trees in `fit`, and keep it on `self`.
    """
    X, y = grid_rows(rng)
    first, second = (booster(n_estimators=1, learning_rate=0.5, max_depth=1) for _ in range(2))
    scores = []
    for learner, labels, scorer in [(first, y, first), (second, 1 - y, first), (second, y, second)]:
        learner.fit(X.copy(), labels.copy())
        scores.append(np.array(scorer.decision_function(CELLS.copy())))
    return [np.allclose(scores[0], later, equal_nan=True) for later in scores[1:]]


@probe("LogLossBoosting", weight=0.5, minor=True)
@own_loop
def classifier_returns_self(booster, rng):
    """Returns self from `fit`."""
    classifier = booster(n_estimators=1, max_depth=1)
    return classifier.fit(*grid_rows(rng)) is classifier


@probe("LogLossBoosting", weight=0.5, minor=True)
@own_loop
def classifier_arguments(booster, rng):
    """Leaves its arguments unchanged."""
    classifier = booster(n_estimators=1, max_depth=1)
    methods = [classifier.decision_function, classifier.predict_proba, classifier.predict]
    return unchanged(classifier.fit, *grid_rows(rng)) and all(unchanged(m, new_rows(rng)) for m in methods)
