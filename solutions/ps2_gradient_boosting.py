"""The reference for ps2_gradient_boosting. `boostlab build` generates it from the master notebook."""

import math
import numpy as np
import pandas as pd
from scipy.special import expit as sigmoid
from sklearn.tree import DecisionTreeRegressor


def residuals(y, prediction):
    """Return each row's residual: how much must be added to the prediction to reach y.

    y and prediction are arrays of shape (n,), and so is the result. y may hold integers.
    The arguments stay unchanged.
    """
    return np.subtract(y, prediction)


def boost_step(prediction, tree_output, learning_rate):
    """Return the prediction after one more tree.

    prediction and tree_output are both numbers, or both arrays of one shape; the result is of that kind too.
    They may hold integers. learning_rate is a number. The arguments stay unchanged.
    """
    return prediction + learning_rate * tree_output


# The new prediction, as a number.
problem_2 = 16.0


def mse(y, prediction):
    """Mean squared error. Given several rows of predictions, it returns one MSE for each."""
    return np.square(np.asarray(prediction) - y).mean(axis=-1)


def gradient_boost_fit(X, y, n_estimators=100, learning_rate=0.1, max_depth=3):
    """Fit gradient boosting for squared error, and return the pair (init, trees).

    X is an array of shape (n, d). y has shape (n,), and may hold integers. n_estimators is at least 1.
    init is the mean of y, as a float.
    trees is a list of n_estimators fitted DecisionTreeRegressor objects, in the order of fitting. Each has
    this max_depth, any random_state, and default settings otherwise. The trees are unscaled: each predicts
    its round's residuals, and the learning rate is applied to its output.
    The arguments stay unchanged.
    """
    init = float(np.mean(y))
    running = np.full(len(y), init)
    trees = []
    for _ in range(n_estimators):
        tree = DecisionTreeRegressor(max_depth=max_depth, random_state=0)
        tree.fit(X, residuals(y, running))
        running = boost_step(running, tree.predict(X), learning_rate)
        trees.append(tree)
    return init, trees


def gradient_boost_predict(init, trees, X, learning_rate=0.1):
    """Return the boosted model's prediction for each row of X, as an array of shape (n,).

    init is a float and trees a list of fitted trees, as from gradient_boost_fit. X has shape (n, d).
    trees may be empty: the result still has one value per row. The arguments stay unchanged.
    """
    total = np.full(len(X), float(init))
    for correction in trees:
        total = boost_step(total, correction.predict(X), learning_rate)
    return total


def staged_predictions(init, trees, X, learning_rate=0.1):
    """Return the predictions after each tree, as an array of shape (len(trees), n).

    The arguments are as for gradient_boost_predict, with at least one tree. Row m uses the first m + 1 trees:
    row 0 includes the first tree, and the last row is the whole model. The arguments stay unchanged.
    """
    outputs = np.array([member.predict(X) for member in trees])
    return init + learning_rate * np.cumsum(outputs, axis=0)


def rate_table(X_train, y_train, X_val, y_val, rates, n_estimators=300, max_depth=3):
    """For each learning rate, boost on the training rows and find the best round on the validation rows.

    The data are arrays, and rates is a list of floats. Each model has n_estimators trees of this max_depth.
    Returns a DataFrame with one row per rate, in the order given, and these columns:
        rate        the learning rate
        best_trees  the number of trees, 1 to n_estimators, with the lowest validation MSE (fewest if tied)
        val_mse     the validation MSE with that many trees, not rounded
    The arguments stay unchanged.
    """
    findings = []
    for step_size in rates:
        init, trees = gradient_boost_fit(X_train, y_train, n_estimators, step_size, max_depth)
        curve = mse(y_val, staged_predictions(init, trees, X_val, step_size))
        findings.append((step_size, np.argmin(curve) + 1, np.min(curve)))
    return pd.DataFrame(findings, columns=["rate", "best_trees", "val_mse"])


def trees_to_keep(val_losses, patience):
    """Return the number of trees that early stopping keeps, as an integer.

    val_losses is a non-empty array: val_losses[m] is the validation loss, of any size, with m + 1 trees.
    Read it in order. Stop after `patience` (at least 1) rounds in a row without a loss strictly lower than
    the best so far, or when the losses run out. Either way, return the number of trees at the best round
    read (the earliest, if tied). The arguments stay unchanged.
    """
    lowest_loss, keep = math.inf, None
    for n_read, val_loss in enumerate(val_losses, start=1):
        if val_loss < lowest_loss:
            lowest_loss, keep = val_loss, n_read
        elif n_read - keep >= patience:
            break
    return keep


def newton_leaf_value(y, p):
    """Return the Newton step for one leaf under log loss, as one float.

    y holds the labels (0 or 1) of the leaf's rows, and p their current probabilities of class 1, strictly
    between 0 and 1. Both are non-empty arrays of shape (k,). The arguments stay unchanged.
    You may guard the denominator with a tiny number (1e-6 at most), for long runs in which p rounds to 1.
    """
    curvature = np.sum(p * (1 - p))
    return float(np.sum(y - p) / max(curvature, 1e-12))


class LogLossBoosting:
    """Gradient boosting for two classes: log loss, with a Newton step in each leaf.

    X is always an array of shape (n, d). No method changes its arguments.
    """

    def __init__(self, n_estimators=100, learning_rate=0.1, max_depth=3):
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.max_depth = max_depth

    def fit(self, X, y):
        """Fit n_estimators (at least 1) trees, starting afresh at each call, and return self.

        y has shape (n,) and holds the integers 0 and 1; both occur. Sets init_, the prior log-odds.
        Each tree is a DecisionTreeRegressor with this max_depth, any random_state, and default settings
        otherwise. How you store the trees and their leaf values is up to you.
        """
        share_of_ones = np.mean(y)
        self.init_ = math.log(share_of_ones / (1 - share_of_ones))
        self.rounds_ = []
        log_odds = np.full(len(y), self.init_)
        for _ in range(self.n_estimators):
            p = sigmoid(log_odds)
            tree = DecisionTreeRegressor(max_depth=self.max_depth, random_state=0)
            leaf_of = tree.fit(X, y - p).apply(X)
            steps = np.zeros(tree.tree_.node_count)
            for leaf in np.unique(leaf_of):
                steps[leaf] = newton_leaf_value(y[leaf_of == leaf], p[leaf_of == leaf])
            log_odds = log_odds + self.learning_rate * steps[leaf_of]
            self.rounds_.append((tree, steps))
        return self

    def decision_function(self, X):
        """Return each row's score F, the log-odds of class 1, as an array of shape (n,)."""
        climb = sum(steps[tree.apply(X)] for tree, steps in self.rounds_)
        return self.init_ + self.learning_rate * climb

    def predict_proba(self, X):
        """Return an array of shape (n, 2): each row's probability of class 0, then of class 1."""
        p_one = sigmoid(self.decision_function(X))
        return np.column_stack([1 - p_one, p_one])

    def predict(self, X):
        """Return each row's more probable label, 0 or 1, in shape (n,). An exact tie may go either way."""
        return np.argmax(self.predict_proba(X), axis=1)
