"""The public checks of ps3_libraries.

The libraries' numbers move between versions. So these checks watch the models that an answer fits,
and ask whether it reports the truth about those.
"""

import contextlib
import copy
import functools
import re
import time
from dataclasses import dataclass
from json import loads
from numbers import Real
from unittest import mock

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import xgboost
from lightgbm import LGBMClassifier
from matplotlib.container import BarContainer
from matplotlib.patches import Rectangle
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingClassifier
from sklearn.tree import DecisionTreeRegressor
from xgboost import XGBClassifier

from boostlab.kit import probe, unchanged

CLOCKS = [time.perf_counter, time.time, time.monotonic, time.process_time, time.thread_time]
ROUNDING = 0.00051  # three decimals are enough
BOOSTERS = {
    "AdaBoost": AdaBoostClassifier,
    "GradientBoosting": GradientBoostingClassifier,
    "XGBoost": XGBClassifier,
    "LightGBM": LGBMClassifier,
}


def warm_up():
    A, y, B, y_val = noisy_split(np.random.default_rng(0), 60, 20)
    for booster in BOOSTERS.values():
        options = {"n_jobs": 1} if booster in (XGBClassifier, LGBMClassifier) else {}
        options |= {"verbose": -1} if booster is LGBMClassifier else {}
        booster(n_estimators=2, **options).fit(A, y).predict_proba(B)
    XGBClassifier(n_estimators=2, n_jobs=1).fit(A, y, eval_set=[(B, y_val)], verbose=False)
    figure, ax = plt.subplots()
    ax.barh(pd.Series(["a"]), [1])
    ax.get_yticklabels()
    plt.close(figure)


def noisy_split(rng, n_train, n_val):
    """A, y_train, B, y_val."""
    parts = []
    for n in n_train, n_val:
        X = rng.normal(size=(n, 3))
        parts += [X, (X[:, 0] + X[:, 1] * X[:, 2] + rng.normal(0, 0.7, n) > 0).astype(int)]
    return parts


class SharedCall:
    """One slow call of an answer, for several probes. The first of them calls `afresh`."""

    def __init__(self, observe):
        self.observe, self.answer, self.seen, self.error = observe, None, None, None

    def afresh(self, answer, rng):
        self.answer = None
        return self(answer, rng)

    def __call__(self, answer, rng):
        if answer is not self.answer:
            try:
                self.seen, self.error = self.observe(answer, rng), None
            except Exception as error:
                self.error = error
            self.answer = answer
        if self.error is not None:
            raise self.error
        return self.seen


@contextlib.contextmanager
def watching(*targets):
    """For each (owner, name, see): after every call, run `see(arguments, keywords, the clocks before it)`."""

    def watched(function, see):
        @functools.wraps(function)
        def wrapper(*arguments, **keywords):
            began = read_clocks()
            result = function(*arguments, **keywords)
            see(arguments, keywords, began)
            return result

        return wrapper

    with contextlib.ExitStack() as stack:
        for owner, name, see in targets:
            stack.enter_context(mock.patch.object(owner, name, watched(getattr(owner, name), see)))
        yield


def read_clocks():
    return np.array([clock() for clock in CLOCKS])


@dataclass
class Fit:
    model: object
    rows: int
    began: np.ndarray
    ended: np.ndarray


class Run:
    """A call of `answer(A, y_train, B, y_val, *more)`, with the fits that it made."""

    def __init__(self, answer, data, *more):
        self.A, self.y_train, self.B, self.y_val = data
        self.more, self.fits = more, []

        def see(arguments, keywords, began):
            ended, X = read_clocks(), arguments[1] if len(arguments) > 1 else keywords["X"]
            self.fits.append(Fit(copy.copy(arguments[0]), len(X), began, ended))  # it may be refitted

        def call(*arguments):
            self.began = read_clocks()
            self.result = answer(*arguments)
            self.ended = read_clocks()

        with watching(*[(booster, "fit", see) for booster in BOOSTERS.values()]):
            self.left_unchanged = unchanged(call, *copy.deepcopy([*data, *more]))

    def table(self):
        """The result as a table, as far as it can be read as one."""
        table = pd.DataFrame(self.result)
        return table.reset_index(drop=table.index.name is None or table.index.name in table)

    def has_columns(self, *names):
        return isinstance(self.result, pd.DataFrame) and set(names) <= set(self.result.columns)


def differing(settings, **wanted):
    """The names of the settings that are not as wanted."""
    return [
        name
        for name, value in wanted.items()
        if settings[name] is None or not np.isclose(float(settings[name]), value)
    ]


def xgboost_settings(booster):
    return loads(booster.save_config())["learner"]["gradient_booster"]["tree_train_param"]


def lightgbm_settings(model):
    return dict(re.findall(r"^\[(\w+): (.*)\]$", model.booster_.model_to_string(num_iteration=1), re.M))


XGBOOST_DEFAULTS = {"lambda": 1, "alpha": 0, "gamma": 0, "min_child_weight": 1}
XGBOOST_DEFAULTS |= {"subsample": 1, "colsample_bytree": 1}
LIGHTGBM_DEFAULTS = {"learning_rate": 0.1, "max_depth": -1, "min_data_in_leaf": 20}
LIGHTGBM_DEFAULTS |= {"lambda_l1": 0, "lambda_l2": 0, "feature_fraction": 1}


def cross_entropy(y, p):
    p = np.clip(np.asarray(p, dtype=float), 1e-15, 1 - 1e-15)
    return -np.log(np.where(y == 1, p, 1 - p)).mean()


def area_under_roc(y, score):
    return (np.sign(score[y == 1, None] - score[y == 0]).mean() + 1) / 2


def what_they_are(reported, **meanings):
    """The first meaning, a function that gives numbers, that fits the reported numbers."""
    reported = np.asarray(reported, dtype=float)
    for meaning, numbers in meanings.items():
        if np.allclose(reported, numbers(), rtol=0, atol=ROUNDING):
            return meaning
    return "too few decimals" if np.array_equal(reported, reported.round(2)) else "something else"


# leaf_weight and split_gain


def derivatives(rng, n):
    """g and h of log loss, with G far from 0."""
    p = rng.uniform(0.15, 0.55, n)
    return p - (np.arange(n) % 4 > 0), p * (1 - p)


def six_rows():
    return np.repeat([0.5, -0.5], [2, 4]), np.full(6, 0.25)


@probe("leaf_weight", minor=True, expect=0.4)
def weight_by_hand(leaf_weight, rng):
    """Gives 0.4 for the six rows with λ = 1.

    Follow the worked example: G is -1 and H is 1.5.
    """
    return leaf_weight(*six_rows(), 1.0)


@probe("leaf_weight")
def weight_without_penalty(leaf_weight, rng):
    """Gives the Newton step when λ is 0.

    G and H are sums over the leaf's rows, and the result is one number.
    """
    p = rng.uniform(0.01, 0.03, 20)  # confidently wrong rows, whose weight is large
    return [leaf_weight(g, h, 0.0) for g, h in [derivatives(rng, 9), derivatives(rng, 1), (p - 1, p - p**2)]]


@probe("leaf_weight", weight=3)
def weight_with_penalty(leaf_weight, rng):
    """Shrinks the weight by λ, for leaves of either sign.

    Check where λ enters the formula, and that it enters once for the whole leaf.
    """
    g, h = derivatives(rng, 12)
    return [leaf_weight(sign * g, h.copy(), rng.uniform(2, 5)) for sign in (1, -1)]


@probe("leaf_weight", minor=True)
def weight_arguments(leaf_weight, rng):
    """Leaves its arguments unchanged.

    Operators such as `*=` write into the caller's array.
    """
    return unchanged(leaf_weight, *derivatives(rng, 5), 2.0)


def good_split(rng):
    g, h = derivatives(rng, 16)
    left = g > 0
    left[rng.choice(np.flatnonzero(~left), 2, replace=False)] = True
    return g, h, left


@probe("split_gain", minor=True, expect=17 / 15)
def gain_by_hand(split_gain, rng):
    """Gives 1.133 for the worked split.

    Print your three terms, and compare them with the worked example.
    """
    return split_gain(*six_rows(), np.arange(6) < 2, 1.0, 0.0)


@probe("split_gain", weight=2)
def gain_without_penalties(split_gain, rng):
    """Is right when λ and γ are 0.

    Sum first, then square. `left` is a mask, and its rows need not be neighbours.
    """
    return split_gain(*good_split(rng), 0.0, 0.0)


@probe("split_gain", weight=3)
def gain_with_lambda(split_gain, rng):
    """Uses λ in all three terms.

    Each of the three denominators has its own H and the same λ.
    """
    return split_gain(*good_split(rng), rng.uniform(2, 5), 0.0)


@probe("split_gain", weight=3)
def gain_with_gamma(split_gain, rng):
    """Charges γ, and lets the gain be negative.

    γ stands outside the bracket, and a negative gain is returned as it is.
    """
    g, h, left = good_split(rng)
    gains = [split_gain(*good_split(rng), 1.0, rng.uniform(low, 2 * low)) for low in (0.1, 20)]
    return [*gains, split_gain(np.full_like(g, -0.6), np.full_like(h, 0.24), left, 1.0, 0.1)]  # bracket < 0


@probe("split_gain", minor=True)
def gain_arguments(split_gain, rng):
    """Leaves its arguments unchanged.

    Assigning to `g[...]`, or an operator such as `*=`, writes into the caller's array.
    """
    return unchanged(split_gain, *good_split(rng), 1.0, 0.5)


# early_stopped_trees


@SharedCall
def stopping_run(answer, rng):
    boosters, caps, watched, metrics = {}, [], [], []

    def see_round(arguments, keywords, began):
        booster = arguments[0]
        if id(booster) not in boosters:
            rows = (arguments[1] if len(arguments) > 1 else keywords["dtrain"]).num_row()
            boosters[id(booster)] = booster, xgboost_settings(booster) | {"rows": rows}
            metrics.extend(loads(booster.save_config())["learner"]["metrics"])

    def see_training(arguments, keywords, began):
        caps.append(arguments[2] if len(arguments) > 2 else keywords.get("num_boost_round", 10))

    def see_scoring(arguments, keywords, began):
        sets = arguments[1] if len(arguments) > 1 else keywords["evals"]
        watched[:] = [sets[-1][0].num_row()] if sets else []

    # On these rows the loss has a second, lower minimum, more than 30 rounds after the first.
    data = noisy_split(np.random.default_rng(2), 200, 30)
    with watching(
        (xgboost.Booster, "update", see_round),
        (xgboost.Booster, "eval_set", see_scoring),
        (xgboost.sklearn, "train", see_training),
        (xgboost, "train", see_training),
    ):
        run = Run(answer, data, 0.4)
    longest = max(boosters.values(), key=lambda pair: pair[0].num_boosted_rounds(), default=(None, None))
    run.booster, run.settings = longest
    run.cap = caps[0] if len(caps) == 1 else 1000
    run.watched_A = watched == [len(run.A)]
    run.other_metric = bool(metrics) and "logloss" not in str(metrics[-1])
    return run


@probe("early_stopped_trees", weight=2)
def stopping_settings(early_stopped_trees, rng):
    """Trains XGBoost on A with the stated settings.

    Compare the most trees, the depth and the rate with the docstring, and leave the rest at its default.
    """
    run = stopping_run.afresh(early_stopped_trees, rng)
    if run.booster is None:
        return "no XGBoost model was trained"
    wanted = {"rows": len(run.A), "cap": 1000, "max_depth": 4, "eta": run.more[0]}
    return differing(run.settings | {"cap": run.cap}, **wanted, **XGBOOST_DEFAULTS)


@probe("early_stopped_trees", minor=True)
def stopping_patience(early_stopped_trees, rng):
    """Has a patience of 30.

    Training should end 30 rounds after the best one.
    """
    booster = stopping_run(early_stopped_trees, rng).booster
    if booster is None:
        return "no XGBoost model was trained"
    # An answer may also train every round, and then apply the patience itself.
    if booster.attr("best_iteration") is None or booster.num_boosted_rounds() >= 1000:
        return True
    waited = booster.num_boosted_rounds() - 1 - int(booster.attr("best_iteration"))
    return waited == 30 or "another patience"


@probe("early_stopped_trees", weight=3)
def stopping_count(early_stopped_trees, rng):
    """Counts the trees up to the lowest log loss on B.

    Watch the log loss, on B, and return one whole number.
    """
    run = stopping_run(early_stopped_trees, rng)
    if run.booster is None or run.result is None:
        return None if run.result is None else "no XGBoost model was trained"
    if not isinstance(run.result, Real) or run.result % 1:
        return "not a count"
    count, trained, B = run.result, run.booster.num_boosted_rounds(), xgboost.DMatrix(run.B, nthread=1)
    chances = (
        run.booster.predict(B, iteration_range=(0, trees + 1), validate_features=False)
        for trees in range(min(trained, 150))
    )
    curve = np.array([cross_entropy(run.y_val, p) for p in chances])
    records = np.flatnonzero(curve == np.minimum.accumulate(curve)) + 1

    def is_last_record(trees):
        return trees in records and not np.any((records > trees) & (records <= trees + 30))

    if is_last_record(count) and np.all(np.diff(records[records <= count]) <= 30):
        return "the best round"
    if run.watched_A:
        return "watches A"
    if run.other_metric:
        return "another metric"
    if is_last_record(count + 1):
        return "one too few"
    if count in (trained, run.cap):
        return "all the trees"
    if trained >= 1000 and (count in records or count > len(curve)):
        return "beyond the patience"
    return "something else"


@probe("early_stopped_trees", minor=True, weight=0.5)
def stopping_arguments(early_stopped_trees, rng):
    """Leaves its arguments unchanged."""
    return stopping_run(early_stopped_trees, rng).left_unchanged


# grow_leaf_wise


def lopsided(rng):
    """Rows whose best splits lie deep in one branch, then in another."""
    X = rng.uniform(size=(60, 2))
    return X, np.exp(5 * X[:, 0]) + 25 * X[:, 1] + rng.normal(size=60)


def own_growth(grow_leaf_wise, X, y, num_leaves):
    """The answer's result, unless it leaves the growing to scikit-learn. Its stumps are fine."""
    limits = []
    with watching((DecisionTreeRegressor, "fit", lambda args, *_: limits.append(args[0].max_leaf_nodes))):
        fitted = grow_leaf_wise(X, y, num_leaves)
    return "grown by scikit-learn" if num_leaves in limits else fitted


@probe("grow_leaf_wise", minor=True, expect=[1, 1, 20, 20, 30, 40])
def growth_by_hand(grow_leaf_wise, rng):
    """Gives the worked example's four leaves.

    Print your leaves after each split, and compare them with the table.
    """
    return grow_leaf_wise(np.arange(6.0).reshape(6, 1), np.array([0.0, 2, 20, 20, 30, 40]), 4)


@probe("grow_leaf_wise", weight=2)
def growth_first_split(grow_leaf_wise, rng):
    """Is right for one leaf and for two.

    One leaf means no split at all. Each row gets the mean of its leaf, in the rows' own order.
    """
    X, y = lopsided(rng)
    return [grow_leaf_wise(X[:12].copy(), y[:12].copy(), count) for count in (1, 2)]


@probe("grow_leaf_wise", weight=6)
def growth_best_first(grow_leaf_wise, rng):
    """Always splits the leaf with the largest gain.

    Every current leaf competes in every round, the old ones too, and a leaf that is split leaves the list.
    """
    X, y = lopsided(rng)
    # The zigzag is the larger leaf and has more error, but the step beside it has more to gain.
    zigzag_and_step = np.append(np.tile([-1, 1], 7), np.repeat([20, 21], 5)) * rng.uniform(1, 2)
    cases = [(X.copy(), y, 5), (-X, y / 1000, 13), (np.arange(24.0).reshape(24, 1), zigzag_and_step, 3)]
    # Each split takes off one row, by the last column, so the tree is a chain.
    cases.append((np.outer(np.arange(11.0), [0, 0, 1]), 3.0 ** np.arange(11), 9))
    # More leaves than LightGBM's default of 31.
    cases.append((np.arange(34.0).reshape(34, 1), np.cumsum(rng.uniform(1, 2, 34)), 33))
    return [own_growth(grow_leaf_wise, *case) for case in cases]


@probe("grow_leaf_wise", weight=2)
def growth_stops(grow_leaf_wise, rng):
    """Stops when no leaf has a gain above 0.

    The tree may have to end with fewer than `num_leaves` leaves.
    """
    # In the first four rows, a chessboard, no single split helps. The other leaves end as single rows.
    X = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1], [5, 0], [6, 0], [7, 0]])
    y = np.array([0.0, 1, 1, 0, 20, 24, 25]) * rng.integers(2, 9) + rng.integers(1, 99)
    return own_growth(grow_leaf_wise, X, y, 10)


@probe("grow_leaf_wise")
def growth_integer_targets(grow_leaf_wise, rng):
    """Returns exact means when y holds integers.

    An array made like y is an array of integers, and cuts the means short.
    """
    y = np.array([0, 0, 1, 60, 61, 61]) + rng.integers(1, 99)
    return grow_leaf_wise(np.arange(6.0).reshape(6, 1), y, 2)


@probe("grow_leaf_wise", minor=True)
def growth_arguments(grow_leaf_wise, rng):
    """Leaves its arguments unchanged.

    Write the fitted values into a new array.
    """
    return unchanged(grow_leaf_wise, *lopsided(rng), 3)


# sweep_num_leaves


@SharedCall
def sweep_run(answer, rng):
    return Run(answer, noisy_split(rng, 150, 60), [int(rng.integers(4, 7)), 2, 3])


@probe("sweep_num_leaves", weight=2)
def sweep_models(sweep_num_leaves, rng):
    """Fits an LGBMClassifier on A for each count.

    Pass each count as `num_leaves`, and leave the other settings at their defaults.
    """
    run = sweep_run.afresh(sweep_num_leaves, rng)
    models = [lightgbm_settings(fit.model) | {"rows": fit.rows} for fit in run.fits]
    wanted = {"rows": len(run.A), "num_iterations": 100, **LIGHTGBM_DEFAULTS}
    return {
        "num_leaves": {int(settings["num_leaves"]) for settings in models},
        "not as stated": {name for settings in models for name in differing(settings, **wanted)},
    }


@probe("sweep_num_leaves", minor=True)
def sweep_table(sweep_num_leaves, rng):
    """Returns the three columns, with the counts in the order given.

    Return a DataFrame, and compare its column names with the docstring.
    """
    run = sweep_run(sweep_num_leaves, rng)
    if not run.has_columns("num_leaves", "train_loss", "val_loss"):
        return None if run.result is None else "not that table"
    return run.result["num_leaves"].tolist() == run.more[0] or run.result["num_leaves"]


@probe("sweep_num_leaves", weight=3)
def sweep_losses(sweep_num_leaves, rng):
    """Reports each model's log loss on A and on B.

    `train_loss` is for A and `val_loss` for B, both from the probabilities of that row's model.
    """
    run = sweep_run(sweep_num_leaves, rng)
    table = run.table()
    if not run.fits or not {"train_loss", "val_loss"} <= set(table):
        return None if run.result is None else "no models or no losses"
    by_count = {int(lightgbm_settings(fit.model)["num_leaves"]): fit.model for fit in run.fits}
    models = [by_count.get(count, run.fits[-1].model) for count in table.get("num_leaves", run.more[0])]
    on_A, on_B = ([model.booster_.predict(X) for model in models] for X in (run.A, run.B))
    return [
        what_they_are(
            table[column],
            loss_on_A=lambda: [cross_entropy(run.y_train, p) for p in on_A],
            loss_on_B=lambda: [cross_entropy(run.y_val, p) for p in on_B],
            column_0=lambda y=y, chances=chances: [cross_entropy(y, 1 - p) for p in chances],
            # scikit-learn charges a wrong 0 or 1 the log of the smallest step between floats.
            labels=lambda y=y, chances=chances: [52 * np.log(2) * np.mean((p > 0.5) != y) for p in chances],
        )
        for column, y, chances in [("train_loss", run.y_train, on_A), ("val_loss", run.y_val, on_B)]
    ]


@probe("sweep_num_leaves", minor=True, weight=0.5)
def sweep_arguments(sweep_num_leaves, rng):
    """Leaves its arguments unchanged."""
    return sweep_run(sweep_num_leaves, rng).left_unchanged


# bin_sums


def four_bins(rng):
    """x with five rows in each of four bins, their values, and the edges."""
    edges = np.cumsum(rng.uniform(1, 3, 3)) - 4
    x = np.repeat([edges[0] - 1, *edges], 5) + rng.uniform(0.1, 0.9, 20)
    return rng.permutation(x), rng.normal(size=20), edges


@probe("bin_sums", weight=2)
def sums_by_bin(bin_sums, rng):
    """Adds up the values of each bin.

    Three edges make four bins: below the first edge, between edges, and above the last.
    """
    return bin_sums(*four_bins(rng))[:4]


@probe("bin_sums")
def sums_on_an_edge(bin_sums, rng):
    """Puts an x that equals an edge in the lower bin.

    A bin includes its upper edge, but not its lower one.
    """
    _, values, edges = four_bins(rng)
    return bin_sums(np.append(edges, edges + 1e-6), values[:6], edges)[:4]


@probe("bin_sums", weight=2)
def sums_of_gaps(bin_sums, rng):
    """Keeps the rows with NaN in a last slot of their own.

    NaN is not equal to anything, not even to NaN: find it with `np.isnan`.
    """
    x, values, edges = four_bins(rng)
    return bin_sums(np.append([np.nan] * 3, x), np.append(rng.uniform(1, 2, 3), values), edges)


@probe("bin_sums")
def sums_of_empty_slots(bin_sums, rng):
    """Returns every slot for any number of edges, with 0 in the empty ones.

    The length is `len(edges) + 2`, whichever bins the rows fall in.
    """
    return [
        bin_sums(np.array([0.5, count - 2.5]), rng.normal(size=2), np.arange(float(count)))
        for count in (1, 9)
    ]


@probe("bin_sums", minor=True, weight=0.5)
def sums_arguments(bin_sums, rng):
    """Leaves its arguments unchanged.

    Do not fill the gaps in the caller's x, or sort it in place.
    """
    x, values, edges = four_bins(rng)
    return unchanged(bin_sums, np.append(np.nan, x[1:]), values, edges)


# ordered_target_stats


@probe("ordered_target_stats", minor=True, expect=[0.5, 0.5, 0.75, 2.5 / 3, 0.25])
def statistics_by_hand(ordered_target_stats, rng):
    """Gives the worked example's five values.

    Compare your values with the table, row by row.
    """
    return ordered_target_stats(np.array(list("abaab")), np.array([1, 0, 1, 0, 1]), 0.5)


@probe("ordered_target_stats", weight=2)
def statistics_of_one_level(ordered_target_stats, rng):
    """Averages the earlier labels and the prior.

    A row's own label is not part of its value, and the prior counts as one row.
    """
    return [
        ordered_target_stats(np.full(12, "a"), rng.permutation(np.arange(12) % 2), prior)
        for prior in (rng.uniform(0.1, 0.4), 0.0)
    ]


@probe("ordered_target_stats", weight=3)
def statistics_of_many_levels(ordered_target_stats, rng):
    """Keeps the levels apart, and the rows in order.

    Each level needs its own sum and count. Levels may be strings or any integers.
    """
    return [
        ordered_target_stats(rng.choice(names, 30), rng.integers(0, 2, 30), rng.uniform(0.6, 0.9))
        for names in (["york", "bath", "bathgate", "ely"], [700, 0, 7])
    ]


@probe("ordered_target_stats", minor=True)
def statistics_arguments(ordered_target_stats, rng):
    """Leaves its arguments unchanged.

    Write the values into a new array, and do not shuffle.
    """
    return unchanged(ordered_target_stats, rng.integers(0, 3, 20), np.arange(20.0) % 2, 0.3)


# boosting_benchmark


@SharedCall
def benchmark_run(answer, rng):
    # Fixed rows, on which the orders by accuracy, by AUC and in the docstring all differ.
    # Leaving ten out changes the scores, but is too few to change that.
    A, y_train, B, y_val = noisy_split(np.random.default_rng(3), 100, 300)
    keep = rng.permutation(300)[10:]
    run = Run(answer, [A, y_train, B[keep], y_val[keep]])
    run.fit_of = {name: fit for fit in run.fits for name in BOOSTERS if type(fit.model) is BOOSTERS[name]}
    run.on_B = functools.cache(lambda name: run.fit_of[name].model.predict_proba(run.B)[:, 1])
    run.on_A = functools.cache(lambda name: run.fit_of[name].model.predict_proba(run.A)[:, 1])
    return run


def reported(run, column):
    """Model -> its entry in the column, for the models that were fitted. A name's first letter will do."""
    table, names = run.table(), {name[0]: name for name in run.fit_of}
    if column not in table:
        return {}
    initials = [str(label)[:1].upper() for label in table.get("model", table.iloc[:, 0])]
    return {names[i]: float(value) for i, value in zip(initials, table[column], strict=True) if i in names}


def settings_not_as_stated(run, name, settings_of, **wanted):
    if name not in run.fit_of:
        return "not fitted"
    return differing(settings_of(run.fit_of[name].model), **wanted)


@probe("boosting_benchmark", minor=True)
def benchmark_table(boosting_benchmark, rng):
    """Returns a DataFrame with the four columns and the four models.

    Compare your column names and model names with the docstring, letter by letter. Scores are numbers.
    """
    run = benchmark_run.afresh(boosting_benchmark, rng)
    numbers = ["val_accuracy", "val_auc", "time_s"]
    if not run.has_columns("model", *numbers):
        return None if run.result is None else "not that table"
    if any(isinstance(value, str) for value in run.result[numbers].to_numpy().ravel()):
        return "text for numbers"
    return sorted(map(str, run.result["model"])) == sorted(BOOSTERS) or "other names"


@probe("boosting_benchmark", minor=True, weight=0.5)
def benchmark_rows(boosting_benchmark, rng):
    """Fits on A alone.

    B is for scoring only.
    """
    run = benchmark_run(boosting_benchmark, rng)
    return {fit.rows == len(run.A) for fit in run.fit_of.values()}


@probe("boosting_benchmark", minor=True, weight=0.5)
def benchmark_adaboost(boosting_benchmark, rng):
    """Sets up AdaBoost as stated.

    `AdaBoostClassifier` needs 200 trees and seed 0, and keeps its default rate and stumps.
    """
    return settings_not_as_stated(
        benchmark_run(boosting_benchmark, rng),
        "AdaBoost",
        lambda model: vars(model) | {"depth": model.estimator_.max_depth},
        **{"n_estimators": 200, "random_state": 0, "learning_rate": 1, "depth": 1},
    )


@probe("boosting_benchmark", minor=True, weight=0.5)
def benchmark_gradient_boosting(boosting_benchmark, rng):
    """Sets up GradientBoosting as stated.

    `GradientBoostingClassifier` needs 200 trees and seed 0, and keeps its default depth and rate.
    """
    wanted = {"n_estimators": 200, "random_state": 0, "learning_rate": 0.1, "max_depth": 3, "subsample": 1}
    return settings_not_as_stated(benchmark_run(boosting_benchmark, rng), "GradientBoosting", vars, **wanted)


@probe("boosting_benchmark", minor=True, weight=0.5)
def benchmark_xgboost(boosting_benchmark, rng):
    """Sets up XGBoost as stated.

    `XGBClassifier` needs 200 trees, depth 4 and rate 0.1, and keeps its other defaults.
    """
    return settings_not_as_stated(
        benchmark_run(boosting_benchmark, rng),
        "XGBoost",
        lambda model: xgboost_settings(model.get_booster()) | {"trees": model.n_estimators},
        **{"trees": 200, "max_depth": 4, "eta": 0.1, **XGBOOST_DEFAULTS},
    )


@probe("boosting_benchmark", minor=True, weight=0.5)
def benchmark_lightgbm(boosting_benchmark, rng):
    """Sets up LightGBM as stated.

    `LGBMClassifier` needs 200 trees, 15 leaves and rate 0.1, and keeps its other defaults.
    """
    run, wanted = benchmark_run(boosting_benchmark, rng), {"num_iterations": 200, "num_leaves": 15}
    return settings_not_as_stated(run, "LightGBM", lightgbm_settings, **wanted, **LIGHTGBM_DEFAULTS)


@probe("boosting_benchmark", weight=2)
def benchmark_accuracy(boosting_benchmark, rng):
    """Reports each model's accuracy on B.

    `val_accuracy` is the share of B's rows that the model labels correctly, from 0 to 1.
    """
    run = benchmark_run(boosting_benchmark, rng)
    if not (scores := reported(run, "val_accuracy")):
        return None if run.result is None else "no scores of fitted models"
    return what_they_are(
        list(scores.values()),
        on_B=lambda: [np.mean((run.on_B(name) > 0.5) == run.y_val) for name in scores],
        on_A=lambda: [np.mean((run.on_A(name) > 0.5) == run.y_train) for name in scores],
        percent=lambda: [100 * np.mean((run.on_B(name) > 0.5) == run.y_val) for name in scores],
    )


@probe("boosting_benchmark", weight=2)
def benchmark_auc(boosting_benchmark, rng):
    """Reports each model's AUC on B.

    `val_auc` compares B's labels with the model's probabilities of class 1.
    """
    run = benchmark_run(boosting_benchmark, rng)
    if not (scores := reported(run, "val_auc")):
        return None if run.result is None else "no scores of fitted models"
    return what_they_are(
        list(scores.values()),
        on_B=lambda: [area_under_roc(run.y_val, run.on_B(name)) for name in scores],
        labels=lambda: [area_under_roc(run.y_val, run.on_B(name).round()) for name in scores],
        column_0=lambda: [area_under_roc(run.y_val, -run.on_B(name)) for name in scores],
        on_A=lambda: [area_under_roc(run.y_train, run.on_A(name)) for name in scores],
    )


@probe("boosting_benchmark", weight=2)
def benchmark_times(boosting_benchmark, rng):
    """Reports the seconds of each model's own fit.

    Read a clock just before and just after each fit, and subtract the first reading from the second.
    """
    run = benchmark_run(boosting_benchmark, rng)
    if not (times := reported(run, "time_s")):
        return None if run.result is None else "no times of fitted models"
    # A right time covers the fit, and no other model's. That holds however busy the machine is.
    ends, starts = [run.began, *(fit.ended for fit in run.fits)], [*(f.began for f in run.fits), run.ended]
    shortest, longest = [], []
    for name in times:
        own = [k for k, fit in enumerate(run.fits) if type(fit.model) is BOOSTERS[name]]
        shortest.append(np.min([ends[k + 1] - starts[k] for k in own], axis=0))
        longest.append(np.max([starts[k + 1] - ends[k] for k in own], axis=0))
    seconds = np.array(list(times.values()))[:, None]
    decimals = next((count for count in (1, 2) if np.array_equal(seconds, seconds.round(count))), 3)
    slack = ROUNDING * 10 ** (3 - decimals)

    def on_some_clock(values, low, high):
        return ((values >= np.array(low) - slack) & (values <= np.array(high) + slack)).all(axis=0).any()

    if len(seconds) > 1 and np.ptp(seconds) == 0:
        return "one timer" if 0.01 < seconds[0] <= (run.ended - run.began).max() else "something else"
    if on_some_clock(seconds, shortest, longest):
        return "its own fit"
    if on_some_clock(seconds / 1000, shortest, longest):
        return "milliseconds"
    if on_some_clock(seconds, shortest, run.ended - run.began):
        return "one timer"
    if on_some_clock(seconds, 0, longest):
        return "shorter than the fit"
    return "something else"


@probe("boosting_benchmark", minor=True, weight=1.5)
def benchmark_order(boosting_benchmark, rng):
    """Puts the best accuracy first.

    Sort the rows by `val_accuracy`.
    """
    run = benchmark_run(boosting_benchmark, rng)
    if "val_accuracy" not in run.table():
        return None if run.result is None else "no accuracies"
    return run.table()["val_accuracy"].astype(float).is_monotonic_decreasing


@probe("boosting_benchmark", minor=True, weight=0.5)
def benchmark_arguments(boosting_benchmark, rng):
    """Leaves its arguments unchanged."""
    return benchmark_run(boosting_benchmark, rng).left_unchanged


# plot_training_time


@SharedCall
def chart_run(answer, rng):
    results = pd.DataFrame(
        {
            "model": ["XGBoost", "CatBoost", "AdaBoost", "LightGBM", "GradientBoosting"],
            "val_accuracy": np.linspace(0.9, 0.8, 5),
            "val_auc": np.linspace(0.97, 0.93, 5),
            "time_s": (np.array([3, 5, 4, 2, 6]) + rng.uniform(0, 0.9, 5)).round(2),
        },
        index=[3, 0, 4, 1, 2],
    )
    given, drawn, open_before = results.copy(), [], plt.get_fignums()
    try:
        if open_before:
            plt.figure()  # so that `plt.bar` does not draw on one of the student's figures
        with mock.patch.object(plt, "show", return_value=None):
            left_unchanged = unchanged(lambda table: drawn.append(answer(table)), given)
        return read_chart(drawn[0], set(results["model"])) | {"left unchanged": left_unchanged}
    finally:
        for number in set(plt.get_fignums()) - set(open_before):
            plt.close(number)


def read_chart(ax, models):
    if not isinstance(ax, plt.Axes):
        return dict.fromkeys(["lengths", "bars", "axis labelled"], None if ax is None else "not an Axes")
    shapes = [
        bar for group in ax.containers if isinstance(group, BarContainer) for bar in group
    ] or ax.patches
    bars = [bar for bar in shapes if isinstance(bar, Rectangle) and bar.get_width() and bar.get_height()]
    if not bars:
        return dict.fromkeys(["lengths", "bars", "axis labelled"], "no bars")
    upright = not any(getattr(group, "orientation", "") == "horizontal" for group in ax.containers)
    names_axis, time_axis = (ax.xaxis, ax.yaxis) if upright else (ax.yaxis, ax.xaxis)
    along = 0 if upright else 1

    def model_in(text):
        return next((model for model in models if model.lower() in "".join(text.lower().split())), None)

    # A name may be a tick, a text on the bar or an entry of the legend.
    ticks = zip(names_axis.get_ticklocs(), names_axis.get_ticklabels(), strict=False)
    marks = [(place, tick.get_text()) for place, tick in ticks]
    marks += [
        (getattr(text, "xy", text.get_unitless_position())[along], text.get_text()) for text in ax.texts
    ]
    marks = [(float(names_axis.convert_units(p)), model_in(text)) for p, text in marks if model_in(text)]
    legend = ax.get_legend()
    entries = zip(legend.legend_handles, legend.get_texts(), strict=True) if legend else []
    colours = {
        key.get_facecolor(): model_in(text.get_text()) for key, text in entries if type(key) is Rectangle
    }

    named, lengths = {}, []
    for bar in bars:
        size = bar.get_width(), bar.get_height()
        lengths.append(size[1 - along])
        beside = [model for p, model in marks if abs(p - bar.get_center()[along]) <= 0.51 * abs(size[along])]
        if name := beside[0] if beside else colours.get(bar.get_facecolor()):
            named[name] = lengths[-1]
    label = time_axis.get_label_text() or (ax.figure.get_supylabel if upright else ax.figure.get_supxlabel)()
    names_the_models = re.fullmatch(r"(model|booster|algorithm)s?( names?)?", label.strip().lower())
    labelled = "as the models" if names_the_models else bool(label.strip())
    return {"lengths": sorted(lengths), "bars": named, "axis labelled": labelled}


@probe("plot_training_time", weight=1.5)
def chart_lengths(plot_training_time, rng):
    """Draws one bar per model, as long as its time.

    Take the lengths from `time_s` of the table that is passed in, and return the Axes that holds the bars.
    """
    return chart_run.afresh(plot_training_time, rng)["lengths"]


@probe("plot_training_time", weight=2)
def chart_names(plot_training_time, rng):
    """Labels each bar with its own model.

    Take the names from the table, in the same order as the times.
    """
    return chart_run(plot_training_time, rng)["bars"]


@probe("plot_training_time", minor=True)
def chart_axis(plot_training_time, rng):
    """Labels the time axis."""
    return chart_run(plot_training_time, rng)["axis labelled"]


@probe("plot_training_time", minor=True, weight=0.5)
def chart_arguments(plot_training_time, rng):
    """Leaves the table unchanged.

    Avoid `inplace=True`, and do not add columns to the caller's table.
    """
    return chart_run(plot_training_time, rng)["left unchanged"]


# draw_candidate

DRAWN = ["num_leaves", "min_child_samples", "subsample", "colsample_bytree", "reg_lambda"]


@SharedCall
def candidates(answer, rng):
    # With so many draws, chance fails a right answer less than once in ten million checks.
    return pd.DataFrame([answer(rng) for _ in range(1200)])


def is_uniform(values, low, high):
    shares = np.sort((np.asarray(values, dtype=float) - low) / (high - low))
    fills_the_range = -1e-9 <= shares[0] < 0.02 and 0.98 < shares[-1] <= 1 + 1e-9
    return bool(fills_the_range and np.abs(shares - np.linspace(0, 1, len(shares))).max() < 0.1)


def ends_get_their_share(answer, rng, column):
    """Rounding a float gives each end half its share. Draw until the odds are e^16 to 1, either way."""
    ends, values = (column.min(), column.max()), column.tolist()
    share = 2 / (ends[1] - ends[0] + 1)
    while len(values) < 20_000:
        log_odds = sum(map(values.count, ends)) * np.log(2) - len(values) * share / 2
        if abs(log_odds) > 16:
            return bool(log_odds > 0)
        values += [answer(rng)[column.name] for _ in range(400)]
    return True


@probe("draw_candidate", minor=True, weight=0.5)
def candidate_keys(draw_candidate, rng):
    """Returns a dict with the six keys.

    Compare your keys with the docstring, letter by letter.
    """
    drawn = candidates.afresh(draw_candidate, rng)
    return None if drawn.isna().all(axis=None) else sorted(map(str, drawn.columns))


@probe("draw_candidate", weight=1.5)
def candidate_integers(draw_candidate, rng):
    """Draws the two integers uniformly from their whole ranges.

    Each must be one integer, not a float or an array, and both ends of its range must be possible.
    """

    def spread(column):
        if not pd.api.types.is_integer_dtype(column):
            return "not integers"
        low, high = column.min(), column.max()
        if low == high:
            return "one value"
        is_even = is_uniform(column, low, high) and ends_get_their_share(draw_candidate, rng, column)
        return [low, high, column.nunique(), is_even]

    return [spread(candidates(draw_candidate, rng).get(name)) for name in DRAWN[:2]]


@probe("draw_candidate")
def candidate_shares(draw_candidate, rng):
    """Draws the two shares uniformly from 0.6 to 1.

    `rng.uniform` takes the two ends of the range.
    """
    drawn = candidates(draw_candidate, rng)
    return [name in drawn and is_uniform(drawn[name], 0.6, 1) for name in DRAWN[2:4]]


@probe("draw_candidate", weight=1.5)
def candidate_penalty(draw_candidate, rng):
    """Draws λ log-uniformly from 0.001 to 10.

    Which powers of ten are the two ends?
    """
    values = np.asarray(candidates(draw_candidate, rng).get("reg_lambda", [np.nan]), dtype=float)
    scales = {"log-uniform": np.log10(values), "base e": np.log(values), "exponent": values}
    matches = [name for name, exponents in scales.items() if is_uniform(exponents, -3, 1)]
    if any(is_uniform(scales[name], 0, 10) for name in ("log-uniform", "base e")):
        return "the ends as exponents"
    if 1 < len(set(values)) <= 5:
        return "a few values"
    return matches or ("uniform" if is_uniform(values, 0, 10) else "something else")


@probe("draw_candidate", minor=True, weight=0.5)
def candidate_sampling_is_on(draw_candidate, rng):
    """Switches row sampling on for every tree.

    `subsample_freq` is the number of trees from one sample of rows to the next.
    """
    column = candidates(draw_candidate, rng).get("subsample_freq")
    return column.unique()[:3] if pd.api.types.is_integer_dtype(column) else "not an integer"


@probe("draw_candidate", minor=True)
def candidate_randomness(draw_candidate, rng):
    """Makes separate draws, all from `rng`.

    Call `rng` once for each setting, and make no generator of your own.
    """
    drawn = candidates(draw_candidate, rng).filter(DRAWN).astype(float)
    if (drawn.nunique() == 1).all():
        return "always the same"
    seed = rng.integers(2**32)
    first, again = (draw_candidate(np.random.default_rng(seed)) for _ in range(2))
    if first != again:
        return "not from rng"
    linked = np.abs(np.triu(drawn.rank().corr().fillna(0), 1)).max() > 0.25
    return "a shared draw" if linked else True


# library_quiz

OPTIONS = {
    "mirror": ["xgboost", "lightgbm", "catboost"],
    "lopsided": ["xgboost", "lightgbm", "catboost"],
    "gaps": ["median", "drop", "keep"],
    "shorter": ["bins", "stopping", "memory"],
    "zeros": ["reg_alpha", "reg_lambda", "learning_rate"],
    "postcode": ["trees", "scaling", "ordered"],
    "search": ["grid", "random", "same"],
    "ceiling": ["library", "tuning", "features"],
}


def choice(quiz, case):
    chosen = {str(key).strip().lower(): str(option).strip().lower() for key, option in quiz.items()}.get(case)
    return chosen if chosen in OPTIONS[case] else "no option"


@probe("library_quiz", minor=True)
def quiz_form(library_quiz, rng):
    """Gives one of the listed options for each of the eight keys.

    Write a dict, and compare its keys and options with the table, letter by letter.
    """
    if not isinstance(library_quiz, dict):
        return "not a dict"
    return [case for case in OPTIONS if choice(library_quiz, case) == "no option"]
