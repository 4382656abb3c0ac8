"""The reference for ps1_adaboost. `boostlab build` generates it from the master notebook."""

import math
import numpy as np
from sklearn.tree import DecisionTreeClassifier


def weighted_error(w, y, pred):
    """Return the share of the total weight that lies on wrong rows, as one float.

    w:    array (n,) of float weights, none negative. They need not sum to 1.
    y:    array (n,) of true labels, -1 or +1.
    pred: array (n,) of predicted labels, -1 or +1.
    Do not round the result. The arguments stay unchanged.
    """
    return float(np.average(pred != y, weights=w))


def compute_alpha(error):
    """Return the say of a stump with this weighted error, as one float, not rounded.

    error: one float, with 0 <= error < 1.
    At 0 the result is finite and positive. From 0.0001 up it follows the formula, above 0.5 too.
    """
    error = max(error, 1e-10)
    return 0.5 * math.log((1 - error) / error)


# One number, with at least three decimals.
problem_1 = 1.0986


def update_weights(w, y, pred, alpha):
    """Return the weights for the next round: a new array (n,) that sums to 1, not rounded.

    w:       array (n,) of positive float weights. They need not sum to 1.
    y, pred: arrays (n,) of true and predicted labels, -1 or +1.
    alpha:   the stump's say, one float of either sign. Use it as given.
    The arguments stay unchanged.
    """
    scaled = w * np.exp(-alpha * y * pred)
    return scaled / scaled.sum()


class AdaBoostFromScratch:
    """AdaBoost on stumps, for labels 0 and 1. No method changes its arguments.

    After `fit`, three lists (or arrays) hold one entry per round, in order:
    learners_: the fitted DecisionTreeClassifier(max_depth=1), other settings at their defaults.
               Pass it `random_state`, which only breaks ties between splits.
    errors_:   its weighted error, under the weights that it was fitted with.
    alphas_:   its say.
    """

    def __init__(self, n_estimators=50, random_state=0):
        self.n_estimators = n_estimators
        self.random_state = random_state

    def fit(self, X, y):
        """Run n_estimators rounds on the arrays X (n, d) and y (n,), and return self.

        Each call starts afresh. After a perfect stump you may stop early, but keep that stump.
        """
        signs = np.where(y == 1, 1, -1)
        w = np.full(len(y), 1 / len(y))
        self.learners_, self.errors_, self.alphas_ = [], [], []
        for _ in range(self.n_estimators):
            stump = DecisionTreeClassifier(max_depth=1, random_state=self.random_state)
            pred = stump.fit(X, signs, sample_weight=w).predict(X)
            error = weighted_error(w, signs, pred)
            alpha = compute_alpha(error)
            w = update_weights(w, signs, pred, alpha)
            self.learners_.append(stump)
            self.errors_.append(error)
            self.alphas_.append(alpha)
        return self

    def decision_function(self, X):
        """Return the score F(x) of each row of X, an array (len(X),). Each stump votes -1 or +1."""
        votes = np.array([stump.predict(X) for stump in self.learners_])
        return np.dot(self.alphas_, votes)

    def predict(self, X):
        """Return an array (len(X),): 1 where the score is above 0, 0 where below, either at exactly 0."""
        return (self.decision_function(X) > 0).astype(int)


def trace_weights(X, y, n_rounds):
    """Return the weights during AdaBoost, as an array of shape (n_rounds + 1, n).

    X: array (n, d). y: array (n,) of labels 0 and 1. n_rounds: at least 1.
    Row 0 holds the equal starting weights, and row m the weights after m rounds. Every row sums to 1.
    The rounds are those of AdaBoostFromScratch; you may assume that no stump is perfect.
    Do not round. The arguments stay unchanged.
    """
    signs = np.where(y == 1, 1, -1)
    history = [np.full(len(y), 1 / len(y))]
    for _ in range(n_rounds):
        w = history[-1]
        stump = DecisionTreeClassifier(max_depth=1, random_state=0)
        pred = stump.fit(X, signs, sample_weight=w).predict(X)
        alpha = compute_alpha(weighted_error(w, signs, pred))
        history.append(update_weights(w, signs, pred, alpha))
    return np.array(history)


def training_error_bound(errors):
    """Return the bound on the training error after all the given rounds, as one float, not rounded.

    errors: array (M,) with each round's weighted error, M >= 1. Each lies strictly between 0 and 1.
    The argument stays unchanged.
    """
    errors = np.asarray(errors)
    return float(np.prod(2 * np.sqrt(errors * (1 - errors))))


def one_round(w, y, pred):
    """Return the tuple (alpha, new_w, new_error) for a stump that votes `pred`.

    w:       array (n,) of positive float weights that sum to 1.
    y, pred: arrays (n,) of true and predicted labels, -1 or +1. Some rows are right and some wrong.
    alpha is the stump's say, new_w the array (n,) of weights after its update, and new_error
    the weighted error of the same votes under new_w. The arguments stay unchanged.
    """
    alpha = compute_alpha(weighted_error(w, y, pred))
    new_w = update_weights(w, y, pred, alpha)
    return alpha, new_w, weighted_error(new_w, y, pred)


def times_fair_share(w, group):
    """Return how many times its fair share of the weight a group of rows holds, as one float.

    w:     array (n,) of positive float weights. They need not sum to 1.
    group: boolean array (n,), True for the rows in the group. At least one is True.
    Do not round the result. The arguments stay unchanged.
    """
    held = w[group].sum() / w.sum()
    return float(held / group.mean())


# A dict of four strings: {"q1": "...", "q2": "...", "q3": "...", "q4": "..."}
noise_answers = {"q1": "twenty", "q2": "ten", "q3": "loss", "q4": "inspect"}


def bias_variance(predictions, truth):
    """Return the tuple (squared bias, variance): two floats, each averaged over the points.

    predictions: float array (n_fits, n_points). Row k is what the fit to training set k predicts:
                 any real numbers, not only 0 and 1.
    truth:       float array (n_points,) of right answers.
    The variance at a point divides by n_fits. Do not round. The arguments stay unchanged.
    """
    centre = predictions.mean(axis=0)
    return float(np.mean((centre - truth) ** 2)), float(np.mean((predictions - centre) ** 2))


# A dict of five strings: {"q1": "...", "q2": "...", "q3": "...", "q4": "...", "q5": "..."}
ensemble_answers = {"q1": "boost", "q2": "variance", "q3": "perfect", "q4": "bagging", "q5": "same"}
