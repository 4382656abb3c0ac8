"""Plain data: what a probe returns, and how two such values are compared."""

import hashlib
import json
import math
import numbers
from collections.abc import Iterator
from typing import Any


def plain(value: Any) -> Any:
    """Reduce a value to None, numbers, text, lists and dicts. Any other object becomes its type's name."""
    if value is None or type(value) in (bool, int, float, str):
        return value
    if hasattr(value, "columns") and hasattr(value, "items"):
        return {str(name): plain(column) for name, column in value.items()}
    if hasattr(value, "tolist"):
        numeric = getattr(getattr(value, "dtype", None), "char", "O") in "?bhilqBHILQefd"
        return value.tolist() if numeric else plain(value.tolist())
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [plain(item) for item in value]
    if isinstance(value, set | frozenset):
        return sorted((plain(item) for item in value), key=repr)
    if isinstance(value, numbers.Real):
        return float(value)
    return f"<{type(value).__name__}>"


def same(got: Any, expected: Any, rtol: float, atol: float) -> bool:
    """Whether two plain values have one shape, the same text and close numbers. NaN equals NaN."""
    if isinstance(expected, list):
        return (
            isinstance(got, list)
            and len(got) == len(expected)
            and (got == expected or all(same(a, b, rtol, atol) for a, b in zip(got, expected, strict=True)))
        )
    if isinstance(expected, dict):
        return (
            isinstance(got, dict)
            and got.keys() == expected.keys()
            and all(same(got[key], expected[key], rtol, atol) for key in expected)
        )
    if isinstance(expected, int | float) and isinstance(got, int | float):
        try:
            return math.isclose(got, expected, rel_tol=rtol, abs_tol=atol) or (
                math.isnan(got) and math.isnan(expected)
            )
        except OverflowError:
            return False
    return bool(got == expected)


def layout(value: Any) -> Any:
    """A plain value with each number and text replaced by its kind."""
    if isinstance(value, list):
        return [layout(item) for item in value]
    if isinstance(value, dict):
        return {key: layout(item) for key, item in value.items()}
    return "number" if isinstance(value, int | float) else type(value).__name__


def leaves(value: Any) -> Iterator[Any]:
    """Every number, text and None inside a plain value."""
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    else:
        yield value


def rounded(value: Any, decimals: int) -> Any:
    """A plain value with every float rounded, and whole floats as integers, so that 2.0 and 2 read alike."""
    if isinstance(value, list):
        return [rounded(item, decimals) for item in value]
    if isinstance(value, dict):
        return {key: rounded(item, decimals) for key, item in value.items()}
    if isinstance(value, float):
        value = round(value, decimals)
        return int(value) if value.is_integer() else value
    return value


def digest(value: Any, decimals: int = 2) -> str:
    """A short token that recognises a value without showing it."""
    text = json.dumps(rounded(value, decimals), sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]
