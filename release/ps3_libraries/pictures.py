"""The notebook's pictures. Each function draws what it is given."""

from collections.abc import Callable, Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from plotstyle import BLACK, BLUE, GREEN, GREY, ORANGE
from sklearn.tree import DecisionTreeRegressor


def leaf_objective(g: np.ndarray, h: np.ndarray, reg_lambda: float, weight: float) -> Figure:
    """The objective of one leaf against its weight, with a dot at `weight`."""

    def objective(w: np.ndarray | float, penalty: float) -> np.ndarray:
        return np.polyval([(h.sum() + penalty) / 2, g.sum(), 0], w)

    figure, ax = plt.subplots()
    w = np.linspace(-0.4, 1.5, 200)
    ax.axhline(0, color=GREY, lw=0.6)
    ax.plot(w, objective(w, 0), "--", color=GREY, label="no penalty")
    ax.plot(w, objective(w, reg_lambda), color=BLUE, label=f"λ = {reg_lambda:g}")
    ax.plot(weight, objective(weight, reg_lambda), "o", color=ORANGE, ms=9, label=f"your w = {weight:.2f}")
    ax.set(title="The best weight is the bottom of a parabola", ylim=(-0.4, 0.6))
    ax.set(xlabel="leaf weight w (log-odds)", ylabel="change in the objective")
    ax.legend(loc="lower left")
    return figure


def gains_by_cut(gains: Sequence[float], gamma: float) -> Figure:
    """One bar for each place where the six rows can be cut."""
    figure, ax = plt.subplots()
    cuts = [f"{row} | {row + 1}" for row in range(1, len(gains) + 1)]
    ax.bar_label(ax.bar(cuts, gains, color=[BLUE if gain > 0 else GREY for gain in gains]), fmt="%.2f")
    ax.axhline(0, color=BLACK, lw=0.8)
    ax.set(title=f"The gain of each cut, with λ = 1 and γ = {gamma:g}", ylim=(-1.8, 1.4))
    ax.set(xlabel="cut between rows", ylabel="gain")
    return figure


def learning_curves(train: Sequence[float], validation: Sequence[float], kept: int) -> None:
    """Both losses by round, and the number of trees kept."""
    _, ax = plt.subplots()
    trees = np.arange(1, len(train) + 1)
    ax.plot(trees, train, "--", color=BLUE, label="training")
    ax.plot(trees, validation, color=ORANGE, label="validation")
    ax.axvline(kept, color=BLACK, lw=1, label=f"you keep {kept} trees")
    ax.set(title="XGBoost at rate 0.1, left to run on", xlabel="trees", ylabel="log loss")
    ax.legend()
    plt.show()


def three_trees(
    X: np.ndarray, y: np.ndarray, level_wise: np.ndarray, leaf_wise: np.ndarray, symmetric: np.ndarray
) -> Figure:
    """Above, the shapes of three trees. Below, their fitted values on the square grid X."""
    figure, axes = plt.subplots(2, 3, figsize=(10, 5.6), height_ratios=[2, 3])
    leaves, side = len(np.unique(leaf_wise)), round(len(y) ** 0.5)
    full = {"max_depth": round(np.log2(leaves))}
    panels = [
        ("Level-wise (XGBoost)", level_wise, full),
        ("Leaf-wise (LightGBM, and yours)", leaf_wise, {"max_leaf_nodes": leaves}),
        ("Symmetric (CatBoost)", symmetric, full),
    ]
    for (name, fitted, limit), above, below in zip(panels, *axes, strict=True):
        depth = _tree_shape(above, DecisionTreeRegressor(random_state=0, **limit).fit(X, y))
        above.set_title(f"{name}\n{leaves} leaves, depth {depth}")
        grid = np.reshape(fitted, (side, side))
        image = below.imshow(grid, origin="lower", extent=(0, 1, 0, 1), vmin=y.min(), vmax=y.max())
        _leaf_borders(below, grid)
        below.set(title=f"mean squared error {np.mean((y - fitted) ** 2):.3f}", xlabel="x1", ylabel="x2")
    for level in range(full["max_depth"]):
        axes[0, 2].axhspan(-level - 0.3, -level + 0.3, color=ORANGE, alpha=0.3, lw=0, zorder=0)
    axes[0, 2].text(0.5, 0.25, "each band shares one question", ha="center", transform=axes[0, 2].transAxes)
    figure.colorbar(image, ax=axes[1], label="fitted height")
    return figure


def _tree_shape(ax: Axes, model: DecisionTreeRegressor) -> int:
    """Draw a tree's nodes and branches, and return its depth."""
    slots = iter(range(model.get_n_leaves()))

    def draw(node: int, depth: int) -> float:
        children = model.tree_.children_left[node], model.tree_.children_right[node]
        if children[0] < 0:
            x = next(slots)
            ax.plot(x, -depth, "s", color=GREEN)
            return x
        left, right = (draw(child, depth + 1) for child in children)
        ax.plot([left, (left + right) / 2, right], [-depth - 1, -depth, -depth - 1], color=GREY, zorder=1)
        ax.plot((left + right) / 2, -depth, "o", color=BLUE)
        return (left + right) / 2

    draw(0, 0)
    ax.set_ylim(-max(7, model.get_depth()) - 0.4, 0.4)
    ax.axis("off")
    return model.get_depth()


def _leaf_borders(ax: Axes, grid: np.ndarray) -> None:
    step = 1 / len(grid)
    row, column = np.nonzero(np.diff(grid, axis=1))
    ax.vlines((column + 1) * step, row * step, (row + 1) * step, color="white", lw=1)
    row, column = np.nonzero(np.diff(grid, axis=0))
    ax.hlines((row + 1) * step, column * step, (column + 1) * step, color="white", lw=1)


def leaves_sweep(sweep: pd.DataFrame) -> None:
    """Both losses against `num_leaves`."""
    _, ax = plt.subplots()
    ax.plot(sweep["num_leaves"], sweep["train_loss"], "o--", color=BLUE, label="training")
    ax.plot(sweep["num_leaves"], sweep["val_loss"], "s-", color=ORANGE, label="validation")
    ax.set_xscale("log", base=2)
    ax.set_xticks(sweep["num_leaves"], [f"{count:g}" for count in sweep["num_leaves"]])
    ax.set(title="LightGBM on the placement data, 100 trees", xlabel="num_leaves", ylabel="log loss")
    ax.legend()
    plt.show()


def histogram_search(histogram: Callable[[np.ndarray], tuple], column: np.ndarray, bins: int) -> Figure:
    """A column's histogram, and the gain at each of its edges beside that of the exact search.

    `histogram(edges)` gives the sums of g by slot, and the gain as a function of the slots that go left.
    """
    figure, (sums, gains) = plt.subplots(1, 2, figsize=(10, 4))
    known = column[~np.isnan(column)]
    binned = np.unique(np.quantile(known, np.arange(1, bins) / bins))
    for name, edges, gaps_left, style in [
        ("exact, gaps left", np.unique(known)[:-1], True, {"color": GREY, "lw": 1}),
        (f"{bins} bins, gaps left", binned, True, {"color": BLUE, "marker": "o", "ms": 4}),
        (f"{bins} bins, gaps right", binned, False, {"color": GREEN, "marker": "s", "ms": 3, "ls": "--"}),
    ]:
        G, gain = histogram(edges)
        slots = np.arange(len(G))
        values = [gain((slots <= last) | (gaps_left & (slots == slots[-1]))) for last in range(len(edges))]
        gains.plot(edges, values, label=f"{name}: best {max(values):.0f}", **style)
    gains.set(title="The gain at each edge", xlabel="threshold on interview_score", ylabel="gain")
    gains.set_ylim(0, 1.35 * gains.get_ylim()[1])
    gains.legend(loc="upper right")

    sums.bar(slots[:-1], G[:-1], color=BLUE, label="bins")
    sums.bar(1.05 * len(G), G[-1], width=max(0.8, len(G) / 40), color=ORANGE, hatch="//", label="gaps")
    sums.set(title="The histogram", xlabel="bin of interview_score", ylabel="sum of g")
    sums.set_xticks(slots[: -1 : max(1, bins // 8)])
    sums.legend(loc="upper center")
    return figure


def encodings_by_label(encodings: Mapping[str, np.ndarray], y: np.ndarray) -> None:
    """For each encoding of a column, how its values are spread in the two classes."""
    _, axes = plt.subplots(1, len(encodings), figsize=(10, 3.4), sharey=True)
    for ax, (name, values) in zip(axes, encodings.items(), strict=True):
        by_label = [np.asarray(values)[y == label] for label in (0, 1)]
        ax.hist(by_label, np.linspace(-0.05, 1.05, 12), color=[BLUE, ORANGE], label=["label 0", "label 1"])
        ax.set(title=name, xlabel="encoded value", ylabel="training rows")
        ax.legend()
    plt.show()


def grid_against_random() -> None:
    """Nine trials of two settings, of which only one matters."""
    _, axes = plt.subplots(1, 2, figsize=(9, 3.6), sharey=True)
    steps, across = np.array([0.1, 0.5, 0.9]), np.linspace(0, 1, 200)
    trials = {
        "A 3 × 3 grid": (np.repeat(steps, 3), np.tile(steps, 3)),
        "Nine random draws": np.random.default_rng(15).random((2, 9)),
    }
    score = np.exp(-(((across - 0.68) / 0.12) ** 2))
    for ax, (name, (matters, idle)) in zip(axes, trials.items(), strict=True):
        ax.imshow([score], extent=(0, 1, 0, 1), aspect="auto", cmap="Blues", vmax=1.6)
        ax.plot(matters, idle, "o", color=ORANGE, mec=BLACK, ms=8, clip_on=False)
        ax.set(title=f"{name} (darker scores better)")
        ax.set(xlabel="a setting that matters", ylabel="a setting that does not")
    plt.show()
