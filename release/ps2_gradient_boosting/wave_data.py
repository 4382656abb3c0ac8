"""A synthetic regression problem with one feature, so that a model can be drawn as a curve."""

import numpy as np
from sklearn.model_selection import train_test_split

NOISE = 0.4  # standard deviation


def true_curve(x: np.ndarray) -> np.ndarray:
    """The target without its noise."""
    return 3 * np.sin(x) + 0.3 * x


def sample(n_rows: int, seed: int | np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Draw X, of shape (n_rows, 1) and sorted, and y."""
    rng = np.random.default_rng(seed)
    x = np.sort(rng.uniform(0, 10, n_rows))
    return x[:, None], true_curve(x) + rng.normal(0, NOISE, n_rows)


def train_and_test() -> list[np.ndarray]:
    """X_train, X_test, y_train, y_test: 210 and 90 rows."""
    rng = np.random.default_rng(42)
    # The figures that the course quotes come from this point in the stream.
    rng.choice(840, 84, replace=False)
    return train_test_split(*sample(300, rng), test_size=0.3, random_state=42)
