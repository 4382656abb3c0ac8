"""The data of the AdaBoost assignment. All of it is synthetic, except `tumours`."""

from typing import NamedTuple

import numpy as np
from sklearn.datasets import load_breast_cancer, make_classification
from sklearn.model_selection import train_test_split

TOY_NAMES = "ABCDEFGHIJ"
TOY_X = np.column_stack([np.arange(1.0, 11.0), [7, 9, 2, 3, 10, 6, 1, 4, 8, 5]])
TOY_Y = np.array([-1, -1, -1, 1, 1, -1, 1, 1, 1, -1])


class WorkedRound(NamedTuple):
    """One round on the ten toy rows, as the notebook works it by hand."""

    weights: np.ndarray  # what the stump was fitted with
    feature: int
    threshold: float
    above: int  # the stump's vote above the threshold
    alpha: float

    def votes(self, X: np.ndarray) -> np.ndarray:
        return self.above * np.sign(X[:, self.feature] - self.threshold).astype(int)


TOY_ROUNDS = (
    WorkedRound(np.full(10, 0.1), 0, 3.5, 1, 0.693),
    WorkedRound(np.array([1, 1, 1, 1, 1, 4, 1, 1, 1, 4]) / 16, 1, 4.5, -1, 0.733),
    WorkedRound(np.array([3, 3, 13, 3, 13, 12, 3, 3, 13, 12]) / 78, 1, 7.5, 1, 0.852),
)


def twelve_features() -> tuple[np.ndarray, np.ndarray]:
    """1,200 rows with labels 0 and 1. The classes overlap, and no one feature separates them."""
    return make_classification(
        n_samples=1200, n_features=12, n_informative=7, class_sep=0.75, random_state=42
    )


def tumours() -> tuple[np.ndarray, np.ndarray]:
    """The Breast Cancer Wisconsin (Diagnostic) data: 569 rows, 0 for malignant and 1 for benign."""
    return load_breast_cancer(return_X_y=True)


def split(X: np.ndarray, y: np.ndarray) -> list[np.ndarray]:
    """A stratified 70/30 split: training X, test X, training y, test y."""
    return train_test_split(X, y, test_size=0.3, stratify=y, random_state=42)


def flip_labels(y: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """A copy of the 0/1 labels with `count` of them flipped at random, and a mask of those rows."""
    flipped = np.zeros(len(y), dtype=bool)
    flipped[np.random.default_rng(42).choice(len(y), count, replace=False)] = True
    return np.where(flipped, 1 - y, y), flipped


def disc(n_rows: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Rows from the square [-1, 1]², labelled 1 within 0.8 of the origin and 0 outside."""
    X = np.random.default_rng(seed).uniform(-1, 1, size=(n_rows, 2))
    return X, (np.hypot(X[:, 0], X[:, 1]) < 0.8).astype(int)


def skyline(x1: np.ndarray) -> np.ndarray:
    """The true boundary of the hill data: level ground with one hill."""
    return 1.1 * np.exp(-((x1 / 0.3) ** 2)) - 0.3


def hill_labels(X: np.ndarray) -> np.ndarray:
    """1 below the skyline, 0 above it."""
    return (X[:, 1] < skyline(X[:, 0])).astype(int)


def hill(n_rows: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Rows from the square [-1, 1]², labelled by `hill_labels`. Each label flips with chance 0.1."""
    rng = np.random.default_rng(seed)
    X = rng.uniform(-1, 1, size=(n_rows, 2))
    return X, hill_labels(X) ^ (rng.random(n_rows) < 0.1)


def square_grid(side: int, low: float = -1, high: float = 1) -> np.ndarray:
    """side² evenly spaced points that cover a square, row by row from the bottom."""
    steps = low + (np.arange(side) + 0.5) * (high - low) / side
    return np.column_stack([axis.ravel() for axis in np.meshgrid(steps, steps)])
