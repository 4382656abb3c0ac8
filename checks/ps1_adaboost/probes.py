"""The public checks of ps1_adaboost."""

import functools
import itertools
import math
import numbers
from unittest import mock

import numpy as np
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

from boostlab.kit import probe, unchanged

# For results built on α: wide enough for any guard that `compute_alpha` may use. Real faults are 0.009 off.
GUARD_RTOL = 1e-3
QUESTIONS = {
    "noise_answers": {
        "q1": ("equal", "four", "twenty", "fifty-five"),
        "q2": ("nothing", "two", "five", "ten"),
        "q3": ("rounds", "depth", "loss", "start"),
        "q4": ("delete", "inspect", "trust", "bug"),
    },
    "ensemble_answers": {
        "q1": ("bag", "boost", "prune"),
        "q2": ("bias", "variance", "noise"),
        "q3": ("overfit", "chance", "perfect", "few"),
        "q4": ("bagging", "boosting", "both", "neither"),
        "q5": ("same", "better", "worse"),
    },
}


def warm_up():
    DecisionTreeClassifier(max_depth=1).fit([[0], [1]], [0, 1], sample_weight=[0.5, 0.5]).predict([[0]])


def stump_case(rng, wrong=4, total=1.0):
    """Weights, labels and votes for 14 rows. `wrong` rows of both classes are wrong, and the lightest."""
    w = np.sort(rng.uniform(0.5, 3, 14))
    y = np.tile([1, -1], 7)
    y[-1] = 1
    pred = np.concatenate([-y[:wrong], y[wrong:]])
    order = rng.permutation(14)
    return total * w[order] / w.sum(), y[order], pred[order]


def worked_case():
    """The ten rows of the notebook's first round."""
    y = np.array([-1, -1, -1, 1, 1, -1, 1, 1, 1, -1])
    return np.full(10, 0.1), y, np.array([-1] * 3 + [1] * 7)


def table(rng):
    """Training rows, their 0/1 labels, and new rows of every kind.

    Right answers part ways where two splits tie, which happens in freely drawn data. This base table
    has no near tie in five rounds. The seed drops a few of its rows, and shuffles and rescales the rest.
    """
    fixed = np.random.RandomState(32)
    X = fixed.randint(3, size=(300, 4))
    y = (X @ [1.2, -1, 0.6, 0.5] + fixed.normal(0, 0.7, 300) > 1.6).astype(int)
    kept, columns = rng.permutation(300)[rng.integers(2, 7) :], rng.permutation(4)
    new = rng.permutation(list(itertools.product(range(3), repeat=4)))
    scale, shift = rng.uniform(0.2, 3, 4), rng.normal(size=4)
    return X[kept][:, columns] * scale + shift, y[kept], new[:, columns] * scale + shift


def one_clue(rng):
    """Rows whose second feature gives the label, except on a drawn number of them."""
    n = rng.integers(100, 200)
    y = rng.permutation(np.arange(n) % 5 < 2).astype(int)
    clue = y ^ (np.arange(n) < rng.integers(8, 18))
    return np.column_stack([rng.normal(size=n), clue + 0.5]), y


def two_clues(first, second):
    """100 rows of each class, and two features that give the label except in these ranges of each class."""
    y, place = np.repeat([0, 1], 100), np.tile(np.arange(100), 2)
    return np.column_stack([y ^ np.isin(place, wrong) for wrong in (first, second)]) + 0.5, y


def proportions(values):
    """Weights up to their scale, so that a wrong total costs one check and not all."""
    return np.asarray(values) / np.sum(values)


@probe("weighted_error", weight=3)
def error_of_shares(weighted_error, rng):
    """Adds up the weight on wrong rows, when the weights sum to 1.

    Pick out the rows where label and prediction differ, in either direction, and use their weights.
    """
    return [weighted_error(*stump_case(rng, wrong)) for wrong in (3, 6, 12)]


@probe("weighted_error", weight=2)
def error_of_any_total(weighted_error, rng):
    """Gives a share when the weights do not sum to 1.

    Multiplying every weight by the same number must not change the result.
    """
    return [weighted_error(*stump_case(rng, 5, total)) for total in (40.0, 0.3)]


@probe("weighted_error", minor=True, expect=[0.2, 0, 1])
def error_worked(weighted_error, rng):
    """Gives 0.2 on the worked example, 0 with no wrong row and 1 with no right row.

    Try your function on `toy_w`, `toy_y` and `toy_pred`, then with `toy_y` and `-toy_y` as the votes.
    """
    cases = worked_case(), stump_case(rng, 0), stump_case(rng, 14)
    return [weighted_error(*case) for case in cases]


@probe("weighted_error", minor=True)
def error_arguments(weighted_error, rng):
    """Leaves its arguments unchanged."""
    return unchanged(weighted_error, *stump_case(rng, total=3.0))


@probe("compute_alpha", weight=2, atol=1e-4)
def alpha_of_good_stumps(compute_alpha, rng):
    """Follows the formula for errors below 0.5.

    Compare your expression with the formula piece by piece: the factor, the logarithm and the fraction.
    """
    return [compute_alpha(rng.uniform(low, low + 0.05)) for low in (0.08, 0.25, 0.42)]


@probe("compute_alpha", weight=2, atol=1e-4)
def alpha_of_bad_stumps(compute_alpha, rng):
    """Follows the formula from 0.5 up.

    An error of 0.5 or more needs no special case.
    """
    return [compute_alpha(error) for error in (0.5, rng.uniform(0.55, 0.7), rng.uniform(0.85, 0.9))]


@probe("compute_alpha", rtol=5e-3)
def alpha_of_extreme_errors(compute_alpha, rng):
    """Follows the formula for errors within 0.001 of 0 or of 1.

    A guard must be so small that it makes no difference here.
    """
    error = rng.uniform(3e-4, 6e-4)
    return [compute_alpha(error), compute_alpha(1 - error)]


@probe("compute_alpha", minor=True, expect=0.693, atol=5e-4)
def alpha_worked(compute_alpha, rng):
    """Gives 0.693 for an error of 0.2.

    Follow step 2 of the worked example with your code.
    """
    return compute_alpha(0.2)


@probe("compute_alpha", minor=True, expect="finite and positive")
def alpha_of_a_perfect_stump(compute_alpha, rng):
    """Is finite and positive for an error of 0.

    Try `compute_alpha(0.0)`: a perfect stump deserves a large say, but not an infinite one.
    """
    compute_alpha(0.3)  # an answer that fails here too has some other fault
    try:
        value = compute_alpha(0.0)
    except (ZeroDivisionError, ValueError):
        return "not finite"
    if not math.isfinite(value):
        return "not finite"
    return "finite and positive" if value > 0 else "not positive"


# The tolerance admits the third decimal rounded or cut off, and not two decimals.
@probe("problem_1", secret=True, atol=7e-4)
def problem_1_value(problem_1, rng):
    """Is the say of a stump with error 0.1.

    Follow step 2 of the worked example, and do not round on the way.
    """
    return problem_1


@probe("problem_1", minor=True)
def problem_1_form(problem_1, rng):
    """Is one number, with at least three decimals.

    Assign a plain number with at least three decimals: no quotes, brackets or commas.
    """
    value = problem_1.tolist() if hasattr(problem_1, "tolist") else problem_1
    return isinstance(value, numbers.Real) and round(value, 2) != value


@probe("update_weights", weight=2)
def update_from_equal(update_weights, rng):
    """Shifts equal weights towards the wrong rows by the right factor.

    Wrong rows and right rows each have a multiplier of their own, made from the `alpha` that is passed in.
    """
    _, y, pred = stump_case(rng)
    return proportions(update_weights(np.full(14, 1 / 14), y, pred, rng.uniform(0.55, 0.9)))


@probe("update_weights", weight=2)
def update_from_unequal(update_weights, rng):
    """Builds on unequal weights.

    Each row's new weight starts from its own old one.
    """
    says = rng.uniform(1.1, 1.5), rng.uniform(3, 4)
    return [proportions(update_weights(*stump_case(rng, 5, total=7.0), say)) for say in says]


@probe("update_weights")
def update_with_negative_say(update_weights, rng):
    """Handles a negative α.

    The same multipliers apply, whatever the sign of α.
    """
    return proportions(update_weights(*stump_case(rng, 11), -rng.uniform(0.3, 0.8)))


@probe("update_weights", minor=True, expect=4, rtol=1e-3)
def update_worked(update_weights, rng):
    """Leaves row F four times as heavy as row A in the worked example.

    Follow step 3 of the worked example with your code.
    """
    after = np.asarray(update_weights(*worked_case(), 0.693))
    return after[5] / after[0]


@probe("update_weights", weight=2, minor=True)
def update_total(update_weights, rng):
    """Returns weights that sum to 1."""
    cases = (1.0, 0.3), (5.0, 0.3), (5.0, 0.0)
    totals = [np.sum(update_weights(*stump_case(rng, total=total), say)) for total, say in cases]
    return np.allclose(totals, 1, rtol=0, atol=1e-4)


@probe("update_weights", minor=True)
def update_arguments(update_weights, rng):
    """Leaves its arguments unchanged."""
    return unchanged(update_weights, *stump_case(rng, total=3.0), 0.4)


class LibraryFitted(Exception):
    """The answer handed its work to scikit-learn's AdaBoost."""


def from_scratch(function):
    """Make a probe report an answer that fits `AdaBoostClassifier`."""

    @functools.wraps(function)
    def watched(answer, rng):
        def refuse(*args, **kwargs):
            raise LibraryFitted

        try:
            with mock.patch.object(AdaBoostClassifier, "fit", refuse):
                return function(answer, rng)
        except LibraryFitted:
            return "fits AdaBoostClassifier"

    return watched


def fitted(AdaBoost, rounds, X, y):
    """A fitted model, whatever its `fit` returns or does to its arguments."""
    model = AdaBoost(n_estimators=rounds)
    model.fit(X.copy(), y.copy())
    return model


@probe("AdaBoostFromScratch")
@from_scratch
def boost_first_stump(AdaBoost, rng):
    """Round 1 fits a stump with equal weights.

    The first entry of `learners_` is a tree of depth 1, fitted to all the rows.
    """
    X, y = one_clue(rng)
    first = fitted(AdaBoost, 2, X, y).learners_[0]
    # Class 1 is the minority on both sides of the only split, unless the classes are rebalanced.
    side, rare = np.repeat([[0.0], [1.0]], [65, 35], axis=0), np.repeat([0, 1, 0], [60, 20, 20])
    lopsided = fitted(AdaBoost, 1, side, rare).learners_[0]
    return first.get_depth(), first.predict(X[:40]) > 0, lopsided.predict(side[[0, -1]]) > 0


@probe("AdaBoostFromScratch", atol=1e-5)
@from_scratch
def boost_first_round(AdaBoost, rng):
    """Round 1 records its stump's error.

    With one round, `errors_` has one entry. Are the labels and the votes that you compare in the same coding?
    """
    return fitted(AdaBoost, 1, *one_clue(rng)).errors_


@probe("AdaBoostFromScratch", weight=2, rtol=GUARD_RTOL)
@from_scratch
def boost_errors(AdaBoost, rng):
    """Later rounds have the right `errors_`.

    Fit three rounds to the toy rows and compare with the worked table: the first round that differs
    tells you where to look.
    """
    X, y, _ = table(rng)
    return fitted(AdaBoost, 4, X, y).errors_


@probe("AdaBoostFromScratch", weight=2, rtol=GUARD_RTOL)
@from_scratch
def boost_alphas(AdaBoost, rng):
    """Every round has the right entry in `alphas_`.

    Each say comes from the error of the same round, and is kept as it is.
    """
    X, y, _ = table(rng)
    return fitted(AdaBoost, 4, X, y).alphas_


@probe("AdaBoostFromScratch", weight=2)
@from_scratch
def boost_learners(AdaBoost, rng):
    """`learners_` holds each round's fitted stump.

    Keep a separate tree of depth 1 for every round, fitted to all the rows with that round's weights.
    """
    X, y, _ = table(rng)
    return [[tree.get_depth(), np.sum(tree.predict(X) > 0)] for tree in fitted(AdaBoost, 4, X, y).learners_]


@probe("AdaBoostFromScratch", weight=2, atol=GUARD_RTOL)
@from_scratch
def boost_scores(AdaBoost, rng):
    """`decision_function` gives the right scores on new rows.

    If the rounds are right, follow row J of the worked example through `decision_function`.
    """
    X, y, new = table(rng)
    scores = fitted(AdaBoost, 5, X, y).decision_function(new[:25])
    # Round 1's say takes few values, so in full it can turn up on two seeds and look like a leak.
    return None if scores is None else np.round(np.asarray(scores, dtype=float), 5)


@probe("AdaBoostFromScratch", weight=2)
@from_scratch
def boost_labels(AdaBoost, rng):
    """`predict` gives the right labels on new rows.

    If the scores are right, check that `predict` turns their signs into 0 and 1.
    """
    X, y, new = table(rng)
    return fitted(AdaBoost, 5, X, y).predict(new)


@probe("AdaBoostFromScratch", rtol=GUARD_RTOL, atol=1e-4)
@from_scratch
def boost_extreme_stumps(AdaBoost, rng):
    """Treats a nearly perfect stump, and one that barely beats chance, like any other.

    Between errors of 0 and 0.5 there is no special case: do not stop, and do not cap a say or a weight.
    """
    strong = two_clues(range(1), range(1, rng.integers(20, 30)))
    weak = two_clues(range(48), range(start := rng.integers(25, 28), start + 49))
    return [fitted(AdaBoost, 2, *rows).alphas_ for rows in (strong, weak)]


@probe("AdaBoostFromScratch", minor=True)
@from_scratch
def boost_every_round(AdaBoost, rng):
    """Runs all `n_estimators` rounds, even once the vote is right on every row.

    Each round adds one entry to each of the three lists, and the lists belong to this model alone.
    """
    X = np.column_stack([np.arange(1.0, 11.0), [7, 9, 2, 3, 10, 6, 1, 4, 8, 5]])
    model = fitted(AdaBoost, 12, X, (worked_case()[1] > 0).astype(int))
    return [len(model.learners_), len(model.errors_), len(model.alphas_)]


def usability(model):
    if len(model.learners_) == 0:
        return "no stump kept"
    return "usable" if np.isfinite(model.alphas_).all() and model.alphas_[0] > 0 else "no usable say"


@probe("AdaBoostFromScratch", minor=True)
@from_scratch
def boost_perfect_stump(AdaBoost, rng):
    """Copes with data that one stump separates.

    A stump with error 0 must be kept, with a finite and positive say.
    """
    y = rng.permutation(np.arange(12) % 2)
    X = (y + rng.uniform(0, 0.5, 12)).reshape(-1, 1)
    try:
        state = usability(fitted(AdaBoost, 2, X, y))
    except (ZeroDivisionError, ValueError):
        state = "no usable say"
    if state != "usable" and usability(fitted(AdaBoost, 2, *one_clue(rng))) != "usable":
        return "fails on other data too"
    return state


@probe("AdaBoostFromScratch", minor=True)
@from_scratch
def boost_second_fit(AdaBoost, rng):
    """A second `fit` starts afresh."""
    X, y, _ = table(rng)
    used, fresh = fitted(AdaBoost, 2, X[::-1], 1 - y[::-1]), fitted(AdaBoost, 2, X, y)
    used.fit(X.copy(), y.copy())
    if any(
        len(getattr(used, name)) != len(getattr(fresh, name)) for name in ("learners_", "errors_", "alphas_")
    ):
        return "old rounds kept"
    return "afresh" if np.allclose(used.errors_, fresh.errors_, equal_nan=True) else "old state kept"


@probe("AdaBoostFromScratch", minor=True)
@from_scratch
def boost_returns_self(AdaBoost, rng):
    """`fit` returns the model itself."""
    model = AdaBoost(n_estimators=1, random_state=3)
    return model.fit(*one_clue(rng)) is model


@probe("AdaBoostFromScratch", minor=True)
@from_scratch
def boost_arguments(AdaBoost, rng):
    """Leaves its arguments unchanged."""
    model = AdaBoost(n_estimators=1)
    X, y = one_clue(rng)
    return unchanged(model.fit, X, y) and unchanged(model.predict, X)


def is_even(row):
    return np.allclose(row, np.mean(row))


def updates(trace_weights, X, y, rounds):
    """The weights from the first update on, so that a slip in the layout costs one check and not all."""
    trace = np.asarray(trace_weights(X, y, rounds))
    rows = itertools.dropwhile(is_even, trace.T if len(trace) == len(y) else trace)
    return [proportions(row)[:30] for row in rows]


@probe("trace_weights", weight=2, rtol=GUARD_RTOL)
def trace_first_round(trace_weights, rng):
    """The first update gives the right weights.

    Print your result for the toy rows, with labels 0 and 1. Row 1 should repeat the worked example.
    """
    return updates(trace_weights, *one_clue(rng), 2)[:1]


@probe("trace_weights", weight=3, rtol=GUARD_RTOL)
def trace_later_rounds(trace_weights, rng):
    """The later updates follow AdaBoost's rounds.

    Each round fits a new stump with the latest weights, and updates those same weights.
    """
    X, y, _ = table(rng)
    rows = updates(trace_weights, X, y, 4)
    if len(rows) < 4:  # a row short is the layout check's business
        rows = updates(trace_weights, X, y, 5)
    return rows[1:4]


@probe("trace_weights", weight=2, minor=True)
def trace_layout(trace_weights, rng):
    """Has shape (n_rounds + 1, n), with equal weights in row 0 alone.

    There is one row before any round and one after each, with a column for every training row.
    """
    X, y, _ = table(rng)
    traces = [np.asarray(trace_weights(X, y, rounds)) for rounds in (1, 2)]
    return [{"shape": trace.shape, "equal": [is_even(row) for row in trace[:3]]} for trace in traces]


@probe("trace_weights", minor=True)
def trace_totals(trace_weights, rng):
    """Every row sums to 1."""
    X, y = one_clue(rng)
    trace = np.asarray(trace_weights(X, y, 1))
    # A transposed trace is the layout check's business.
    return np.allclose(trace.sum(axis=0 if len(trace) == len(y) else 1), 1, rtol=0, atol=1e-4)


@probe("trace_weights", minor=True)
def trace_arguments(trace_weights, rng):
    """Leaves its arguments unchanged."""
    return unchanged(trace_weights, *one_clue(rng), 1)


@probe("training_error_bound", weight=2)
def bound_of_one_round(training_error_bound, rng):
    """Gives the factor of a single round.

    Compare your factor with the formula: what is under the root, and what is outside it? Return one float.
    """
    return [training_error_bound(rng.uniform(low, low + 0.1, 1)) for low in (0.05, 0.3)]


@probe("training_error_bound", weight=3, atol=1e-9)
def bound_of_many_rounds(training_error_bound, rng):
    """Combines the factors of many rounds.

    Every round that is given contributes one whole factor. Return one float.
    """
    cases = rng.uniform(0.1, 0.45, 5), rng.uniform(0.15, 0.4, 30), np.array([0.3, 0.5, 0.7, 0.2, 0.2])
    return [training_error_bound(errors) for errors in cases]


@probe("training_error_bound", minor=True)
def bound_arguments(training_error_bound, rng):
    """Leaves its argument unchanged."""
    return unchanged(training_error_bound, rng.uniform(0.1, 0.4, 4))


@probe("one_round", rtol=GUARD_RTOL)
def round_say(one_round, rng):
    """The first item is the stump's say.

    It comes from the stump's error under the weights that are passed in.
    """
    return [one_round(*stump_case(rng, wrong))[0] for wrong in (5, 12)]


@probe("one_round", weight=2, rtol=GUARD_RTOL)
def round_weights(one_round, rng):
    """The second item holds the updated weights.

    Update the weights that are passed in with the stump's say, and make them sum to 1.
    """
    return [one_round(*stump_case(rng, wrong))[1] for wrong in (5, 12)]


@probe("one_round", minor=True, rtol=GUARD_RTOL)
def round_error(one_round, rng):
    """The third item is the error under the new weights.

    Score the same votes again, with the weights that you return.
    """
    return [one_round(*stump_case(rng, wrong))[2] for wrong in (5, 12)]


@probe("one_round", minor=True, atol=1e-4)
def round_of_a_coin_toss(one_round, rng):
    """Handles a stump whose error is 0.5.

    This needs no special case: take the same three steps, and return the same three items.
    """
    w = np.tile(proportions(rng.uniform(1, 3, 4)) / 2, 2)
    y = np.tile([1, -1], 4)
    return one_round(w, y, y * np.repeat([1, -1], 4))


@probe("one_round", minor=True)
def round_arguments(one_round, rng):
    """Leaves its arguments unchanged."""
    return unchanged(one_round, *stump_case(rng))


def group_case(rng, size, total):
    """Weights for 17 rows, and a mask of `size` rows that are heavier than the rest."""
    group = rng.permutation(np.arange(17) < size)
    return total * proportions(rng.uniform(1, 2, 17) + 2 * group), group


@probe("times_fair_share", weight=3)
def share_of_unit_total(times_fair_share, rng):
    """Compares the group's share of the weight with its share of the rows.

    Try the example in the text. A group of average rows gets 1, and a light group less.
    """
    w, group = group_case(rng, 6, 1.0)
    return [times_fair_share(*group_case(rng, 3, 1.0)), times_fair_share(w, ~group)]


@probe("times_fair_share", weight=2)
def share_of_any_total(times_fair_share, rng):
    """Works when the weights do not sum to 1.

    Multiplying every weight by the same number must not change the result.
    """
    return [times_fair_share(*group_case(rng, size, total)) for size, total in ((1, 30.0), (17, 0.4))]


@probe("times_fair_share", minor=True)
def share_arguments(times_fair_share, rng):
    """Leaves its arguments unchanged."""
    return unchanged(times_fair_share, *group_case(rng, 4, 3.0))


def fits_case(rng):
    """Five fits' predictions at eight points, off by a different amount at each, and the truth."""
    truth = rng.normal(size=8)
    return truth + np.linspace(-1, 2, 8) + rng.normal(0, 0.7, (5, 8)), truth


@probe("bias_variance", weight=2)
def squared_bias(bias_variance, rng):
    """The first item is the squared bias.

    At each point, average over the fits first. Then compare with the truth, square, and average over points.
    """
    first, _ = bias_variance(*fits_case(rng))
    return first


@probe("bias_variance", weight=2)
def variance(bias_variance, rng):
    """The second item is the variance.

    At each point, measure how the fits scatter around their own mean. Then average over points.
    """
    _, second = bias_variance(*fits_case(rng))
    return second


@probe("bias_variance", minor=True)
def bias_variance_arguments(bias_variance, rng):
    """Leaves its arguments unchanged."""
    return unchanged(bias_variance, *fits_case(rng))


def choice(answers, question):
    """The option picked for a question, whatever its letter case and the spaces around it."""
    tidy = {str(key).strip().lower(): str(value).strip().lower() for key, value in answers.items()}
    return tidy.get(question)


def without_an_option(answers, exercise):
    options = QUESTIONS[exercise]
    if not isinstance(answers, dict):
        return list(options)
    return [question for question in options if choice(answers, question) not in options[question]]


@probe("noise_answers", weight=0, minor=True)
def noise_form(answers, rng):
    """Picks one of the listed options for each of q1 to q4.

    Give a dict with the keys "q1" to "q4". Each value is one of that question's quoted words.
    """
    return without_an_option(answers, "noise_answers")


@probe("ensemble_answers", weight=0, minor=True)
def ensemble_form(answers, rng):
    """Picks one of the listed options for each of q1 to q5.

    Give a dict with the keys "q1" to "q5". Each value is one of that question's quoted words.
    """
    return without_an_option(answers, "ensemble_answers")
