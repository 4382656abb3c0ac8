"""Small synthetic data sets, each made to show one idea."""

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification
from sklearn.model_selection import train_test_split


def hill(side: int = 32) -> tuple[np.ndarray, np.ndarray]:
    """Points on a square grid, and their heights: a gentle slope, with a hill in one corner."""
    ticks = (np.arange(side) + 0.5) / side
    x1, x2 = (axis.ravel() for axis in np.meshgrid(ticks, ticks))
    height = 0.3 * x1 + 0.2 * x2 + 4 * np.exp(-((x1 - 0.84) ** 2 / 0.05 + (x2 - 0.77) ** 2 / 0.06))
    return np.column_stack([x1, x2]), height


def twenty_columns() -> list[np.ndarray]:
    """4,000 rows of twenty numbers, split 70/30: `X_train, X_test, y_train, y_test`."""
    X, y = make_classification(4000, 20, n_informative=10, class_sep=0.8, random_state=42)
    return train_test_split(X, y, test_size=0.3, stratify=y, random_state=42)


def sixty_towns(seed: int = 42) -> list[pd.DataFrame | pd.Series]:
    """2,500 rows of five numbers and a `town` of 60 levels, split 70/30 like `twenty_columns`.

    The label depends on the town, the first number and noise.
    """
    rng = np.random.default_rng(seed)
    town, effect = rng.integers(0, 60, 2500), rng.normal(0, 1.2, 60)
    X = pd.DataFrame(rng.normal(size=(2500, 5)), columns=["x1", "x2", "x3", "x4", "x5"])
    y = (effect[town] + X["x1"] + rng.normal(0, 0.8, 2500) > 0).astype(int)
    X["town"] = pd.Categorical([f"town_{number}" for number in town])
    return train_test_split(X, y, test_size=0.3, stratify=y, random_state=42)
