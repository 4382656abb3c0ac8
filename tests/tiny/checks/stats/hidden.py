from boostlab.kit import probe


@probe("spread")
def spread_scales(spread, rng):
    """Grows with the square of the scale."""
    values = rng.uniform(1, 9, size=5)
    return [spread(values), spread(3 * values)]
