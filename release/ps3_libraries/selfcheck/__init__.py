"""Probe an answer and judge what it returned.

The grader uses this package, and every release carries a copy of it named `selfcheck`.
So it imports nothing from boostlab, and nothing outside the standard library until it is called.
"""

from .environment import environment
from .notebook import check, ready, summary
from .probing import probe, unchanged

__all__ = ["check", "environment", "probe", "ready", "summary", "unchanged"]
