from boostlab.answers import Variant

VARIANTS = [
    Variant("centre", "numpy", swap={"sum(values) / len(values)": "np.mean(values)"}),
    Variant("spread", "numpy", code="def spread(values):\n    return values.var()"),
    Variant("root", "typed", code="root = 2.646"),
]
