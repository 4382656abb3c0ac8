"""The pictures of the stacking assignment. They draw results that the notebook passes in."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from plotstyle import BLACK, BLUE, GREEN, GREY, ORANGE, PURPLE, RED, SKY

CLASSES = [(0, BLUE, "o"), (1, ORANGE, "^")]
ENSEMBLES = ("vote", "blend", "stack")
PALE = "#E6E6E6"


def _scatter_classes(ax: Axes, across: np.ndarray, up: np.ndarray, y: np.ndarray) -> None:
    for label, colour, marker in CLASSES:
        rows = y == label
        ax.scatter(across[rows], up[rows], s=12, c=colour, marker=marker, alpha=0.5, label=f"class {label}")


def _legend_below(figure: Figure, ax: Axes) -> None:
    handles, labels = ax.get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=len(labels))


def opinions(table: pd.DataFrame, y: np.ndarray) -> None:
    """A small table of probabilities, with those on the wrong side of 0.5 marked."""
    wrong = (table.to_numpy() > 0.5) != y[:, None]
    _, ax = plt.subplots(figsize=(6.5, 3.2))
    ax.pcolormesh(wrong, cmap=ListedColormap([PALE, ORANGE]), edgecolors="white", linewidth=3)
    for (row, column), value in np.ndenumerate(table.to_numpy()):
        text = f"{value:.2f}" + (" (wrong)" if wrong[row, column] else "")
        ax.text(column + 0.5, row + 0.5, text, ha="center", va="center")
    ax.set_xticks(np.arange(table.shape[1]) + 0.5, table.columns)
    ax.set_yticks(np.arange(len(y)) + 0.5, [f"{row} (class {label})" for row, label in enumerate(y)])
    ax.invert_yaxis()
    ax.set(title="Each model is wrong once; their mean never is", xlabel="P(class 1) from", ylabel="Row")
    plt.show()


def two_voters(table: pd.DataFrame, y: np.ndarray, aucs: Mapping[float, float], share: float) -> Figure:
    """Two columns against each other, the boundary of their vote, and its AUC by the first one's share."""
    first, second = table.columns
    figure, (left, right) = plt.subplots(1, 2, figsize=(9.5, 4.2))
    _scatter_classes(left, table[first].to_numpy(), table[second].to_numpy(), y)
    left.axline((0.5, 0.5), (1.5 - share, 0.5 - share), color=BLACK, label="the vote is 0.5")
    left.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), title="Validation rows, as two models see them")
    left.set(xlabel=f"P(class 1) from {first}", ylabel=f"P(class 1) from {second}")
    right.plot(list(aucs), list(aucs.values()), color=GREEN, marker=".")
    right.plot(share, aucs[share], "o", color=BLACK, markersize=9)
    right.set(title=f"AUC of the vote: {aucs[share]:.4f}", ylabel="Validation AUC")
    right.set(xlabel=f"Share of the weight on {first}")
    _legend_below(figure, left)
    return figure


def meta_surface(combine: Callable[[np.ndarray, np.ndarray], np.ndarray], row: tuple[float, float]) -> None:
    """A meta-learner's output over all pairs of base probabilities, with one row marked."""
    a, b = np.meshgrid(np.linspace(0, 1, 60), np.linspace(0, 1, 60))
    output = combine(a, b)
    figure, ax = plt.subplots(figsize=(6, 4.4))
    filled = ax.contourf(a, b, output, levels=np.linspace(0, 1, 11))
    figure.colorbar(filled, label="The stack's P(class 1)")
    ax.contour(a, b, output, levels=[0.5], colors=BLACK)
    ax.plot([], [], color=BLACK, label="stack: 0.5")
    ax.plot([0, 1], [1, 0], "--", color=SKY, label="equal vote: 0.5")
    ax.plot(*row, "o", color=RED, markeredgecolor="white", markersize=10, label="our row")
    ax.set(title="The meta-learner tilts the boundary", xlabel="P(class 1) from model A")
    ax.set(ylabel="P(class 1) from model B")
    _legend_below(figure, ax)
    plt.show()


def meta_views(views: Mapping[str, tuple[np.ndarray, np.ndarray]]) -> None:
    """One panel for each (table, labels), whose columns are a tree's and a logistic regression's."""
    figure, axes = plt.subplots(1, len(views), figsize=(3.4 * len(views) + 1, 3.9), sharey=True)
    rng = np.random.default_rng(0)
    for ax, (title, (table, y)) in zip(axes, views.items(), strict=True):
        # The tree says only 0 or 1, so without a sideways shake the points would hide each other.
        shaken = table[:500, 0] + rng.uniform(-0.2, 0.2, 500)
        _scatter_classes(ax, shaken, table[:500, 1], y[:500])
        right = np.mean((table[:, 0] > 0.5) == y)
        ax.set(title=f"{title}\ntree right on {right:.0%}", xticks=[0, 1])
        ax.set(xlabel="P(class 1) from the tree (spread out)")
    axes[0].set(ylabel="P(class 1) from logistic")
    _legend_below(figure, axes[0])
    plt.show()


def folds(splits: Mapping[str, Iterable[tuple[np.ndarray, np.ndarray]]]) -> None:
    """For each splitter's folds, the rows that a clone is fitted on and those that it predicts."""
    figure, axes = plt.subplots(len(splits), 1, figsize=(8, 2.1 * len(splits) + 0.4))
    for ax, (title, pairs) in zip(axes, splits.items(), strict=True):
        grid = np.array([np.isin(np.arange(len(a) + len(b)), b) for a, b in pairs])
        count, rows = grid.shape
        edges = np.arange(rows + 1) - 0.5, np.arange(count + 1) + 0.5
        ax.pcolormesh(*edges, grid, cmap=ListedColormap([PALE, GREEN]), edgecolors="white", linewidth=2)
        ax.set(title=title, xlabel="Row", ylabel="Clone", xticks=range(rows), yticks=range(1, count + 1))
        ax.invert_yaxis()
    keys = [Patch(color=PALE, label="fitted on this row"), Patch(color=GREEN, label="predicts this row")]
    figure.legend(handles=keys, loc="outside lower center", ncols=2)
    plt.show()


def weights_by_depth(depths: Sequence[int], weights: Mapping[str, Sequence[np.ndarray]]) -> None:
    """One panel for each list of (tree, logistic) meta weights, against the tree's depth."""
    figure, axes = plt.subplots(1, len(weights), figsize=(9, 3.7), sharey=True)
    for ax, (title, pairs) in zip(axes, weights.items(), strict=True):
        tree, logistic = np.transpose(pairs)
        ax.plot(depths, tree, "o-", color=RED, label="tree")
        ax.plot(depths, logistic, "s--", color=BLUE, label="logistic")
        ax.set(title=title, xlabel="Depth limit of the tree", xticks=depths)
    axes[0].set(ylabel="Weight in the meta-learner")
    _legend_below(figure, axes[0])
    plt.show()


def confidence(predictions: Mapping[str, np.ndarray], y: np.ndarray) -> None:
    """One histogram of predicted probabilities for each stack, by true class."""
    figure, axes = plt.subplots(1, len(predictions), figsize=(9, 3.6), sharey=True)
    for ax, (title, p) in zip(axes, predictions.items(), strict=True):
        groups, bins = [p[y == 0], p[y == 1]], np.linspace(0, 1, 11)
        ax.hist(groups, bins, color=[BLUE, ORANGE], label=["class 0", "class 1"])
        ax.set(title=title, xlabel="The stack's P(class 1)")
    axes[0].set(ylabel="Validation rows")
    _legend_below(figure, axes[0])
    plt.show()


def blend_rows(holdout: np.ndarray) -> None:
    """The rows that the final bases and the meta-learner are fitted on, in a stack and in a blend."""
    every = np.ones_like(holdout)
    figure, axes = plt.subplots(2, 1, figsize=(8, 3.8))
    for ax, title, grid in zip(axes, ["Stack", "Blend"], [[every, every], [~holdout, holdout]], strict=True):
        edges = np.arange(len(holdout) + 1) - 0.5, np.arange(3) - 0.5
        colours = ListedColormap([PALE, BLUE])
        ax.pcolormesh(*edges, grid, cmap=colours, vmin=0, vmax=1, edgecolors="white", linewidth=2)
        ax.set_yticks([0, 1], ["final bases", "meta-learner"])
        ax.set(title=title, xlabel="Row", ylabel="Level", xticks=range(len(holdout)))
        ax.invert_yaxis()
    keys = [Patch(color=BLUE, label="learns from this row"), Patch(color=PALE, label="does not")]
    figure.legend(handles=keys, loc="outside lower center", ncols=2)
    plt.show()


def learning_curves(trials: pd.DataFrame) -> None:
    """Each trial's `loss` against its number of `rows`, with a line through the means of each `method`."""
    _, ax = plt.subplots()
    methods = trials.groupby("method", sort=False)
    for (name, runs), colour, marker in zip(methods, [GREEN, PURPLE], "os", strict=True):
        ax.scatter(runs["rows"], runs["loss"], s=18, color=colour, marker=marker, alpha=0.6, label=name)
        ax.plot(runs.groupby("rows")["loss"].mean(), color=colour)
    ax.set(title="The same rows, stacked and blended", xscale="log")
    ax.set(xlabel="Training rows (log scale)", ylabel="Validation log loss (lower is better)")
    sizes = trials["rows"].unique()
    ax.set_xticks(sizes, sizes)
    ax.minorticks_off()
    ax.legend()
    plt.show()


def skill_and_weight(names: Sequence[str], aucs: Sequence[float], weights: np.ndarray) -> None:
    """Each base model's own AUC, beside its weight in the meta-learner."""
    _, (left, right) = plt.subplots(1, 2, figsize=(9, 3), sharey=True)
    left.bar_label(left.barh(names, aucs, color=BLUE), fmt="%.3f", padding=3)
    left.set(title="How good it is alone", xlabel="Validation AUC (0.5 is chance)", ylabel="Base model")
    left.set(xlim=(0.5, 1.05))
    left.invert_yaxis()
    right.bar_label(right.barh(names, weights, color=GREEN), fmt="%.2f", padding=3)
    right.axvline(0, color=BLACK, linewidth=0.8)
    right.margins(x=0.15)
    right.set(title="Its weight in the stack", xlabel="Weight in the meta-learner")
    plt.show()


def fold_scores(scores: Mapping[str, pd.DataFrame]) -> None:
    """One panel for each table of AUCs, which has a row for each fold and a column for each model."""
    figure, axes = plt.subplots(1, len(scores), figsize=(3.5 * len(scores) + 4, 3.8), squeeze=False)
    for ax, (title, table) in zip(axes[0], scores.items(), strict=True):
        for place, (name, column) in enumerate(table.items()):
            colour = GREEN if name in ENSEMBLES else GREY
            label = "one fold" if place == 0 else None
            ax.plot(column, [place] * len(column), "o", color=colour, alpha=0.6, label=label)
        places = range(table.shape[1])
        ax.plot(table.mean(), places, "|", color=BLACK, markersize=18, markeredgewidth=2, label="mean")
        ax.set_yticks(places, [f"{name}  {mean:.4f}" for name, mean in table.mean().items()])
        ax.set(title=title, xlabel="AUC on the outer fold", ylabel="Model and mean AUC")
        ax.invert_yaxis()
    _legend_below(figure, axes[0, 0])
    plt.show()
