import math


def spread_scales(got, expected):
    return got[0] > 0 and math.isclose(got[1], 9 * got[0])
