"""The split search for squared error, and the two ways to grow a tree that you do not write yourself."""

import numpy as np
from sklearn.tree import DecisionTreeRegressor


def best_split(X: np.ndarray, y: np.ndarray, rows: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
    """Search every column and threshold for the best split of one leaf.

    X and y are the whole training set; `rows` holds the row numbers of the leaf.
    Returns `(gain, left_rows, right_rows)`. The gain is the fall in the sum of squared errors, and is
    exactly 0.0 if no split helps. The other two are arrays of row numbers.
    """
    rows = np.arange(len(y))[np.asarray(rows)]
    values, target = np.asarray(X)[rows], np.asarray(y, dtype=float)[rows]
    if len(rows) < 2 or (values == values[0]).all():
        return 0.0, rows, rows[:0]
    order = np.argsort(values, axis=0, kind="stable")
    n, n_left = len(rows), np.arange(1, len(rows))[:, None]
    excess = np.cumsum((target - target.mean())[order], axis=0)[:-1]
    falls = excess**2 * n / (n_left * (n - n_left))
    falls[np.diff(np.take_along_axis(values, order, axis=0), axis=0) == 0] = -1  # no cut between equals
    cut, column = np.unravel_index(falls.argmax(), falls.shape)
    fall = float(falls[cut, column])
    if fall <= 1e-20 * np.sum(target**2):  # rounding error
        fall = 0.0
    return fall, np.sort(rows[order[: cut + 1, column]]), np.sort(rows[order[cut + 1 :, column]])


def grow_level_wise(X: np.ndarray, y: np.ndarray, depth: int) -> np.ndarray:
    """Each row's fitted value when every node, down to `depth`, takes its own best split."""
    return DecisionTreeRegressor(max_depth=depth, random_state=0).fit(X, y).predict(X)


def grow_symmetric(X: np.ndarray, y: np.ndarray, depth: int) -> np.ndarray:
    """Each row's fitted value when all the nodes of a level must share one split."""

    def means(leaf: np.ndarray) -> np.ndarray:
        return np.bincount(leaf, y)[leaf] / np.bincount(leaf)[leaf]

    questions = [column > value for column in X.T for value in np.unique(column)[:-1]]
    leaf = np.zeros(len(y), dtype=int)
    for _ in range(depth):
        leaf = min((2 * leaf + answer for answer in questions), key=lambda new: np.var(y - means(new)))
    return means(leaf)
