"""The reference for ps3_libraries. `boostlab build` generates it from the master notebook."""

import time
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from lightgbm import LGBMClassifier
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingClassifier
from sklearn.metrics import accuracy_score, log_loss, roc_auc_score
from xgboost import XGBClassifier
from splits import best_split


def leaf_weight(g, h, reg_lambda):
    """Return the best weight of one leaf, a float.

    g and h are arrays with the gradient and the hessian of each row in the leaf. reg_lambda is λ ≥ 0.
    H + λ is positive. The arguments stay unchanged.
    """
    return -np.sum(g) / (np.sum(h) + reg_lambda)


def split_gain(g, h, left, reg_lambda, gamma):
    """Return the gain of one split by the formula above, a float. It may be negative.

    g and h are arrays with one value per row of the parent. left is a boolean array like them: True for
    the rows that go left. Neither side is empty. The arguments stay unchanged.
    """
    def earned(rows):
        return np.sum(g[rows]) ** 2 / (np.sum(h[rows]) + reg_lambda)

    parent = np.sum(g) ** 2 / (np.sum(h) + reg_lambda)
    return 0.5 * (earned(left) + earned(~left) - parent) - gamma


def early_stopped_trees(A, y_train, B, y_val, learning_rate):
    """Return the number of trees that XGBoost keeps, an int: those up to and including the best round.

    Train on A at the given learning rate: at most 1000 trees of depth 4, seed 0. Stop on the log loss
    on B, with a patience of 30. Leave the other settings at their defaults.
    A and B are arrays, and the labels are 0 or 1. The arguments stay unchanged.
    """
    stopped = XGBClassifier(
        n_estimators=1000, max_depth=4, learning_rate=learning_rate, random_state=0, n_jobs=1
    )
    stopped.set_params(eval_metric="logloss", early_stopping_rounds=30)
    stopped.fit(A, y_train, eval_set=[(B, y_val)], verbose=False)
    return stopped.best_iteration + 1


def grow_leaf_wise(X, y, num_leaves):
    """Grow one tree leaf-wise. Return each row's fitted value, the mean of y in its leaf: floats, shape (n,).

    Start with all rows in one leaf, and keep splitting the leaf whose best split has the largest gain.
    Stop at num_leaves (≥ 1) leaves, or sooner if no leaf has a gain above 0. If leaves tie, take any of them.
    X has shape (n, d), and y has shape (n,) and may hold integers. The arguments stay unchanged.
    """
    leaves = [np.arange(len(y))]
    while len(leaves) < num_leaves:
        offers = [best_split(X, y, rows) for rows in leaves]
        winner = np.argmax([offer[0] for offer in offers])
        gain, left_rows, right_rows = offers[winner]
        if gain <= 0:
            break
        del leaves[winner]
        leaves += [left_rows, right_rows]
    fitted = np.zeros(len(y))
    for rows in leaves:
        fitted[rows] = np.mean(y[rows])
    return fitted


def sweep_num_leaves(A, y_train, B, y_val, leaf_counts):
    """Fit one LGBMClassifier on A for each num_leaves in the list leaf_counts.

    Leave the other settings at their defaults (100 trees, rate 0.1). Return a DataFrame with one row per
    count, in the order given, and the columns num_leaves, train_loss (log loss on A) and val_loss (on B).
    If you round, keep three decimals. A and B are arrays, and the labels are 0 or 1.
    The arguments stay unchanged.
    """
    swept = []
    for leaf_count in leaf_counts:
        leafy = LGBMClassifier(num_leaves=leaf_count, n_jobs=1, verbose=-1).fit(A, y_train)
        loss_on_a = log_loss(y_train, leafy.predict_proba(A))
        loss_on_b = log_loss(y_val, leafy.predict_proba(B))
        swept.append({"num_leaves": leaf_count, "train_loss": loss_on_a, "val_loss": loss_on_b})
    return pd.DataFrame(swept)


def bin_sums(x, values, edges):
    """Add up `values` by the bin of x. Return an array of len(edges) + 2 floats, laid out as in the table.

    x and values are float arrays with one entry per row, and only x can hold NaN. edges is an increasing
    array. An x equal to an edge belongs to the lower bin. The last slot is for the rows whose x is NaN.
    An empty slot holds 0. The arguments stay unchanged.
    """
    slot_of_row = np.searchsorted(edges, x)
    slot_of_row[np.isnan(x)] = len(edges) + 1
    return np.bincount(slot_of_row, weights=values, minlength=len(edges) + 2)


def ordered_target_stats(levels, y, prior):
    """Return each row's ordered target statistic: floats, shape (n,).

    levels is an array of n strings or integers, y an array of n labels (0 or 1), and prior a float.
    The rows are already shuffled: take them in the order given. The arguments stay unchanged.
    """
    seen_so_far, statistics = {}, []
    for level, label in zip(levels, y, strict=True):
        label_sum, n_earlier = seen_so_far.get(level, (0, 0))
        statistics.append((label_sum + prior) / (n_earlier + 1))
        seen_so_far[level] = (label_sum + label, n_earlier + 1)
    return np.array(statistics)


def boosting_benchmark(A, y_train, B, y_val):
    """Fit four boosters on A, and score them on B.

    Each has 200 trees and random_state=0. Settings that are not listed stay at their defaults.

        model               class                        settings
        "AdaBoost"          AdaBoostClassifier
        "GradientBoosting"  GradientBoostingClassifier
        "XGBoost"           XGBClassifier                depth 4, rate 0.1, one thread
        "LightGBM"          LGBMClassifier               15 leaves, rate 0.1, one thread (verbose=-1 is fine)

    Return a DataFrame with one row per model, best accuracy first (ties in any order), and the columns
    model, val_accuracy, val_auc and time_s: the seconds that this model's fit took. If you round, keep
    three decimals. A and B are arrays, and the labels are 0 or 1. The arguments stay unchanged.
    """
    alike = {"n_estimators": 200, "random_state": 0}
    contenders = {
        "AdaBoost": AdaBoostClassifier(**alike),
        "GradientBoosting": GradientBoostingClassifier(**alike),
        "XGBoost": XGBClassifier(max_depth=4, learning_rate=0.1, n_jobs=1, **alike),
        "LightGBM": LGBMClassifier(num_leaves=15, learning_rate=0.1, n_jobs=1, verbose=-1, **alike),
    }
    finishers = []
    for name, contender in contenders.items():
        fit_began = time.perf_counter()
        contender.fit(A, y_train)
        fit_seconds = time.perf_counter() - fit_began
        accuracy = accuracy_score(y_val, contender.predict(B))
        auc = roc_auc_score(y_val, contender.predict_proba(B)[:, 1])
        finishers.append({"model": name, "val_accuracy": accuracy, "val_auc": auc, "time_s": fit_seconds})
    return pd.DataFrame(finishers).sort_values("val_accuracy", ascending=False, ignore_index=True)


def plot_training_time(results):
    """Draw a bar chart of the training times, and return its Axes.

    results is a table like the one from boosting_benchmark, with any models and any index. Draw one bar per
    model, of length time_s and labelled with the model's name, and label the time axis. Bars may run either
    way, in any order. The table stays unchanged.
    """
    _, chart = plt.subplots()
    chart.barh(results["model"], results["time_s"])
    chart.set_xlabel("training time (seconds)")
    chart.set(title="Time to train each booster", ylabel="model")
    return chart


def draw_candidate(rng):
    """Return one random candidate for LightGBM: a dict with exactly these six keys.

        num_leaves          an integer, uniform from 8 to 63, both included
        min_child_samples   the fewest rows per leaf: an integer, uniform from 5 to 59, both included
        subsample           the share of rows per tree: uniform from 0.6 to 1
        colsample_bytree    the share of columns per tree: uniform from 0.6 to 1
        reg_lambda          log-uniform from 0.001 to 10
        subsample_freq      not drawn: the integer that gives every tree a fresh sample of rows

    Make each draw separately, and take all randomness from rng, a NumPy Generator.
    """
    drawn = {"num_leaves": int(rng.integers(8, 64)), "min_child_samples": int(rng.integers(5, 60))}
    drawn["subsample"] = rng.uniform(0.6, 1)
    drawn["colsample_bytree"] = rng.uniform(0.6, 1)
    drawn["reg_lambda"] = 10 ** rng.uniform(-3, 1)
    return drawn | {"subsample_freq": 1}


# A dict from each of the eight keys to your option: {"mirror": "...", "lopsided": "...", ...}
library_quiz = {
    "mirror": "catboost",
    "lopsided": "lightgbm",
    "gaps": "keep",
    "shorter": "stopping",
    "zeros": "reg_alpha",
    "postcode": "ordered",
    "search": "random",
    "ceiling": "features",
}
