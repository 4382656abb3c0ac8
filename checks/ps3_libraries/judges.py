"""Plain comparisons with the reference's library results.

They are judges so that a hint rests on the public checks alone: any wrong depth gets the hint about
depth, whatever numbers it leads to.
"""

import numpy as np


def _close(got, expected):
    return np.shape(got) == np.shape(expected) and np.allclose(got, expected, rtol=0, atol=0.00051)


def stopping_matches(got, expected):
    return got == expected


def stopping_at_the_cap(got, expected):
    return got == expected


def sweep_matches(got, expected):
    return _close(got, expected)


def benchmark_matches(got, expected):
    return got.keys() == expected.keys() and all(_close(got[name], expected[name]) for name in expected)
