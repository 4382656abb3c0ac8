"""matplotlib's backend in a fork: it draws to memory, and `plt.show()` ends a figure as in Jupyter."""

import sys
from typing import Any

from matplotlib.backends.backend_agg import FigureCanvasAgg as FigureCanvas

from boostlab.sandbox.outputs import Outputs

__all__ = ["FigureCanvas", "show"]


def show(*_: Any, **__: Any) -> None:
    if isinstance(sys.stdout, Outputs):  # not during a probe, whose figures nobody may see
        sys.stdout.show_figures()
