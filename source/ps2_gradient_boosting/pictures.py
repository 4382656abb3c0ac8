"""The pictures of the gradient boosting notebook. Each one draws results that it is given."""

from collections.abc import Callable, Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from plotstyle import BLACK, BLUE, GREEN, GREY, ORANGE, PURPLE, RED
from wave_data import NOISE, true_curve

GRID = np.linspace(0, 10, 2000)[:, None]  # where the wave's models are drawn
LINE_STYLES = ["-", "--", "-.", ":"]


def one_round(x: np.ndarray, y: np.ndarray, before: float, stump: list[float], after: list[float]) -> None:
    """The first round on the four deliveries."""
    _, (start, middle, end) = plt.subplots(1, 3, figsize=(10.5, 3.4))
    edges = np.append(x - 0.5, x[-1] + 0.5)
    for ax, level, title in [
        (start, [before] * len(x), "1. Start from the mean"),
        (end, after, "3. Add a tenth of the stump"),
    ]:
        ax.vlines(x, level, y, color=RED, linestyle=":", label="residual")
        ax.stairs(level, edges, baseline=None, color=BLUE, linewidth=2, label="prediction")
        ax.scatter(x, y, color=BLACK, zorder=3, label="true time")
        ax.set(title=title, ylabel="minutes", ylim=(4.5, 10.5))
    start.legend(loc="lower right", frameon=True)  # or its dot passes for a delivery
    end.axhline(before, color=GREY, linewidth=0.6)
    end.text(edges[0], after[0] - 0.4, f"{after[0]:g}", color=BLUE)
    end.text(edges[-1], after[-1] + 0.15, f"{after[-1]:g}", color=BLUE, ha="right")
    middle.axhline(0, color=GREY, linewidth=0.6)
    middle.scatter(x, y - before, color=RED, zorder=3, label="residual")
    middle.stairs(stump, edges, baseline=None, color=GREEN, linewidth=2, label="stump")
    middle.set(title="2. Fit a stump to the residuals", ylabel="residual (minutes)", ylim=(-3.5, 2.5))
    middle.legend(loc="lower right", frameon=True)
    for ax in (start, middle, end):
        ax.set(xlabel="distance (km)", xticks=x)
    plt.show()


def slopes(loss: Callable[[np.ndarray], np.ndarray], arrows: Mapping[float, float]) -> None:
    """One row's loss, with an arrow of the given length at each prediction."""
    _, ax = plt.subplots()
    scores = np.linspace(6.5, 13.5, 200)
    ax.plot(scores, loss(scores), color=BLUE)
    for score, length in arrows.items():
        height = float(loss(np.array(score)))
        ax.scatter(score, height, color=BLACK, zorder=3)
        ax.annotate("", (score + length, height), (score, height), arrowprops={"color": RED, "width": 1})
        ax.text(score + length / 2, height + 0.2, f"residual {length:+g}", color=RED, ha="center")
    ax.set(title="The residual points downhill (true value 10)", xlabel="prediction F", ylabel="½ (y − F)²")
    plt.show()


def _wave(ax: Axes, X: np.ndarray, y: np.ndarray) -> None:
    ax.scatter(X[:, 0], y, s=9, color=GREY, alpha=0.6, label="training rows")
    ax.set(xlabel="x", ylabel="y")


def wave_fits(X: np.ndarray, y: np.ndarray, curves: Mapping[str, np.ndarray]) -> None:
    """A panel for each named model, given its predictions on GRID."""
    _, axes = plt.subplots(1, len(curves), figsize=(2 + 4.2 * len(curves), 3.6), sharey=True, squeeze=False)
    for ax, (title, curve) in zip(axes[0], curves.items(), strict=True):
        _wave(ax, X, y)
        ax.plot(GRID, true_curve(GRID), color=BLACK, linestyle="--", linewidth=1, label="true curve")
        ax.plot(GRID, curve, color=BLUE, label="model")
        ax.set_title(title)
    axes[0, 0].legend(loc="lower right")
    plt.show()


def stages(X: np.ndarray, y: np.ndarray, columns: Mapping[int, Sequence[np.ndarray]]) -> None:
    """For each number of trees: the model on GRID, its training residuals, and the next tree on GRID."""
    _, axes = plt.subplots(2, len(columns), figsize=(12, 5.6), sharex=True, sharey="row")
    for (top, bottom), (count, (curve, left_over, next_tree)) in zip(axes.T, columns.items(), strict=True):
        _wave(top, X, y)
        top.plot(GRID, curve, color=BLUE, label="model")
        top.set_title(f"After {count} tree{'s' * (count > 1)}")
        bottom.scatter(X[:, 0], left_over, s=9, color=ORANGE, alpha=0.7, label="residuals")
        bottom.plot(GRID, next_tree, color=BLACK, linewidth=1.2, label="next tree")
        bottom.set(title=f"What tree {count + 1} is fitted to", xlabel="x", ylabel="residual")
    for ax in axes.flat:
        ax.label_outer()
    axes[0, 0].legend(loc="upper left")
    axes[1, -1].legend(loc="upper left")
    plt.show()


def snapshot(X: np.ndarray, y: np.ndarray, curve: np.ndarray, title: str) -> Figure:
    """One model of the wave, for the sliders."""
    figure, ax = plt.subplots()
    _wave(ax, X, y)
    ax.plot(GRID, true_curve(GRID), color=BLACK, linestyle="--", linewidth=1, label="true curve")
    ax.plot(GRID, curve, color=BLUE, label="model")
    ax.set(title=title, ylim=(-3, 7))
    ax.legend(loc="upper left")
    return figure


def _count_trees(ax: Axes) -> None:
    ax.set(xscale="log", xlabel="number of trees (log scale)")
    ax.xaxis.set_major_formatter("{x:g}")


def _by_rate(ax: Axes, curves: Mapping[float, Mapping[int, float]], mark_lowest: bool) -> None:
    colours = [RED, PURPLE, BLUE, GREEN]
    for (rate, curve), colour, style in zip(curves.items(), colours, LINE_STYLES, strict=False):
        ax.plot(list(curve), list(curve.values()), color=colour, linestyle=style, label=f"rate {rate:g}")
        if mark_lowest:
            lowest, count = min(zip(curve.values(), curve, strict=True))
            ax.scatter(count, lowest, color=colour, edgecolor=BLACK, zorder=3)
    _count_trees(ax)


def losses_by_rate(train: Mapping[float, np.ndarray], validation: Mapping[float, np.ndarray]) -> None:
    """The wave's training and validation loss, round by round, for up to four rates."""
    _, (left, right) = plt.subplots(1, 2, figsize=(10.5, 3.8), sharey=True)
    _by_rate(left, {rate: dict(enumerate(curve, 1)) for rate, curve in train.items()}, mark_lowest=False)
    _by_rate(right, {rate: dict(enumerate(curve, 1)) for rate, curve in validation.items()}, mark_lowest=True)
    for ax, title in [(left, "Training rows"), (right, "Validation rows (dot: lowest point)")]:
        ax.axhline(NOISE**2, color=GREY, linewidth=1, label="variance of the noise")
        ax.set(title=title, ylabel="mean squared error", ylim=(0, 0.7))
    right.legend(loc="upper left", bbox_to_anchor=(1, 1))
    plt.show()


def stopping(train: np.ndarray, validation: np.ndarray, kept: int, title: str) -> None:
    """Training and validation loss, with the number of trees kept."""
    _, ax = plt.subplots()
    counts = np.arange(1, len(train) + 1)
    ax.plot(counts, train, color=BLUE, linestyle="--", label="training")
    ax.plot(counts, validation, color=ORANGE, label="validation")
    ax.axvline(kept, color=BLACK, linewidth=1, label=f"{kept} trees kept")
    ax.set(title=title, ylabel="mean squared error", ylim=(0, None))
    _count_trees(ax)
    ax.legend(loc="lower left")
    plt.show()


def log_loss_of_a_row(sigmoid: Callable[[np.ndarray], np.ndarray]) -> None:
    """From score to probability, and from score to loss."""
    _, (left, right) = plt.subplots(1, 2, figsize=(10, 3.4))
    scores = np.linspace(-5, 5, 200)
    left.plot(scores, sigmoid(scores), color=BLUE)
    left.plot([-5, 0, 0], [0.5, 0.5, 0], color=GREY, linestyle=":")
    left.set(title="The sigmoid", xlabel="score F (log-odds)", ylabel="probability of class 1")
    right.plot(scores, np.logaddexp(0, -scores), color=BLUE, label="label 1")
    right.plot(scores, np.logaddexp(0, scores), color=ORANGE, linestyle="--", label="label 0")
    right.set(title="Log loss of one row", xlabel="score F (log-odds)", ylabel="loss")
    right.legend(loc="upper center")
    plt.show()


def leaf_loss(labels: np.ndarray, score: float, steps: Mapping[str, float]) -> None:
    """The log loss of a leaf whose rows share one score, against the value added to it."""

    def loss(value: float) -> float:
        return float(np.logaddexp(0, np.where(labels == 1, -1, 1) * (score + value)).sum())

    _, ax = plt.subplots()
    values, near_zero = np.linspace(-0.5, 3, 200), [-1e-3, 0, 1e-3]
    parabola = np.polyfit(near_zero, [loss(value) for value in near_zero], 2)
    ax.plot(values, [loss(value) for value in values], color=BLUE, label="log loss of the leaf")
    ax.plot(values, np.polyval(parabola, values), color=GREY, linestyle="--", label="parabola matched at 0")
    for (name, value), colour, marker in zip(steps.items(), [ORANGE, GREEN], "so", strict=True):
        ax.axvline(value, color=colour, linewidth=0.8)
        ax.scatter(value, loss(value), color=colour, marker=marker, zorder=3, label=f"{name}: {value:.3f}")
    ax.set(title="How far should the leaf move?", xlabel="value v added to the score", ylabel="summed loss")
    ax.legend(loc="upper right")
    plt.show()


def probabilities(labels: np.ndarray, by_model: Mapping[str, np.ndarray]) -> None:
    """Each model's predicted probabilities on the tumours, by true class."""
    _, axes = plt.subplots(1, len(by_model), figsize=(11, 3.3), sharey=True)
    bins = np.linspace(0, 1, 21)
    for ax, (title, chances) in zip(axes, by_model.items(), strict=True):
        ax.hist(chances[labels == 0], bins, color=BLUE, alpha=0.7, label="benign")
        ax.hist(chances[labels == 1], bins, histtype="step", hatch="////", color=ORANGE, label="malignant")
        ax.set(title=title, xlabel="predicted probability of malignant")
    axes[0].set_ylabel("test tumours")
    axes[0].legend()
    plt.show()


def two_metrics(auc: Mapping[float, Mapping[int, float]], loss: Mapping[float, Mapping[int, float]]) -> None:
    """Held-out AUC and log loss, by rate (up to four) and number of trees."""
    _, (left, right) = plt.subplots(1, 2, figsize=(10.5, 3.8))
    _by_rate(left, auc, mark_lowest=False)
    _by_rate(right, loss, mark_lowest=True)
    left.set(title="Held-out AUC: higher is better", ylabel="AUC")
    right.set(title="Held-out log loss: lower is better (dot: lowest point)", ylabel="log loss")
    left.legend(loc="lower right")
    plt.show()
