import numpy as np

from boostlab.kit import probe, unchanged


@probe("centre", weight=2)
def centre_values(centre, rng):
    """Gives the mean of drawn values.

    Every value counts once.
    """
    return centre(rng.uniform(1, 9, size=7))


@probe("centre", minor=True)
def centre_arguments(centre, rng):
    """Leaves its argument unchanged."""
    return unchanged(centre, np.array([3.0, 1.0, 2.0]))


@probe("spread")
def spread_values(spread, rng):
    """Gives the spread of drawn values."""
    return spread(rng.uniform(1, 9, size=7))


@probe("root", secret=True, rtol=0, atol=1e-3)
def root_value(root, rng):
    """Is right to three decimals."""
    return root
