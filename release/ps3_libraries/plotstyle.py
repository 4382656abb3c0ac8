"""One look for every picture in the course, and sliders that leave a still picture behind."""

import io
from collections.abc import Callable, Sequence
from typing import Any

import matplotlib.pyplot as plt
from IPython.display import Image, display
from matplotlib.figure import Figure

# Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
BLUE, ORANGE, GREEN, RED, PURPLE, SKY = "#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9"
GREY, BLACK = "#777777", "#000000"


def use() -> None:
    """Apply the course's style to all later plots."""
    plt.close(plt.figure())  # or matplotlib 3.8 shows a notebook's first figure as text
    plt.rcParams.update(
        {
            "axes.prop_cycle": plt.cycler(color=[BLUE, ORANGE, GREEN, RED, PURPLE, SKY, BLACK]),
            "axes.spines.right": False,
            "axes.spines.top": False,
            "axes.titlesize": 11,
            "figure.constrained_layout.use": True,
            "figure.figsize": (7, 3.8),
            "image.cmap": "cividis",
            "legend.frameon": False,
        }
    )


def explore(draw: Callable[..., Figure], **sliders: tuple[Sequence[Any], Any]) -> None:
    """Show `draw(**values)`, with a slider for each `name=(choices, first choice)` where widgets work."""
    values = {name: first for name, (_, first) in sliders.items()}

    def picture() -> Image:
        figure, file = draw(**values), io.BytesIO()
        figure.savefig(file, format="png")
        plt.close(figure)
        return Image(file.getvalue())

    # An ordinary output, not one inside a widget, so that it is saved and shows in any viewer.
    shown = display(picture(), display_id=True)
    try:
        import ipywidgets
    except ImportError:
        return

    def redraw(change: Any) -> None:
        values[change.owner.description] = change.new
        shown.update(picture())

    for name, (choices, first) in sliders.items():
        slider = ipywidgets.SelectionSlider(
            options=list(choices),
            value=first,
            description=name,
            continuous_update=False,
            style={"description_width": "initial"},
        )
        slider.observe(redraw, names="value")
        display(slider)
