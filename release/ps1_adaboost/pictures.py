"""The pictures of the AdaBoost assignment. They only draw: the numbers come from your code."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from adaboost_data import TOY_NAMES, TOY_ROUNDS, TOY_X, TOY_Y, WorkedRound, skyline, square_grid
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter
from plotstyle import BLACK, BLUE, GREEN, GREY, ORANGE, PURPLE, RED

CLASSES = LinearSegmentedColormap.from_list("classes", [ORANGE, "white", BLUE])


def _shade(ax: Axes, values: np.ndarray, low: float, high: float, alpha: float = 0.25) -> Any:
    """Colour a square by `values` on its grid, from orange at 0 to blue at 1."""
    side = math.isqrt(len(values))
    ax.set(xlabel="$x_1$", ylabel="$x_2$")
    image = np.asarray(values, dtype=float).reshape(side, side)
    return ax.imshow(image, CLASSES, vmin=0, vmax=1, alpha=alpha, origin="lower", extent=(low, high) * 2)


def _points(ax: Axes, X: np.ndarray, y: np.ndarray, sizes: np.ndarray, negative: str) -> None:
    for rows, colour, marker, label in ((y > 0, BLUE, "o", "1"), (y <= 0, ORANGE, "s", negative)):
        ax.scatter(*X[rows].T, s=sizes[rows], c=colour, marker=marker, ec="white", lw=0.5, label=label)


def _toy(ax: Axes, weights: np.ndarray, vote: Callable[[np.ndarray], np.ndarray], title: str) -> None:
    _shade(ax, vote(square_grid(110, 0, 11)) > 0, 0, 11)
    _points(ax, TOY_X, TOY_Y, 1700 * weights, "−1")
    wrong = vote(TOY_X) != TOY_Y
    ax.scatter(*TOY_X[wrong].T, s=3600 * weights[wrong] + 120, fc="none", ec=BLACK, lw=1.3)
    for name, point, label in zip(TOY_NAMES, TOY_X, TOY_Y, strict=True):
        ax.text(*point, name, ha="center", va="center_baseline", size=7, c="white" if label > 0 else BLACK)
    ax.set_title(title)


def _rule(worked: WorkedRound) -> str:
    return f"+1 if $x_{worked.feature + 1}$ {'>' if worked.above > 0 else '<'} {worked.threshold}"


def first_stump() -> None:
    """The ten toy rows and the first stump."""
    _, ax = plt.subplots(figsize=(4.2, 4))
    first = TOY_ROUNDS[0]
    _toy(ax, first.weights, first.votes, f"The first stump: {_rule(first)}")
    plt.show()


def three_rounds(vote: Callable[[np.ndarray], np.ndarray] | None = None) -> None:
    """The three stumps of the worked example or, given `vote`, the ensemble that they make."""
    if vote is not None:
        _, ax = plt.subplots(figsize=(4.2, 4))
        _toy(ax, TOY_ROUNDS[0].weights, vote, "Your three stumps, voting")
    else:
        _, axes = plt.subplots(1, 3, figsize=(10.5, 3.9))
        for number, (ax, worked) in enumerate(zip(axes, TOY_ROUNDS, strict=True), start=1):
            _toy(ax, worked.weights, worked.votes, f"Round {number}: {_rule(worked)}\nα = {worked.alpha}")
    plt.show()


def alpha_curve(alpha_of: Callable[[float], float]) -> None:
    """A stump's say against its error."""
    _, ax = plt.subplots()
    errors = np.linspace(0.01, 0.99, 99)
    ax.axhline(0, c=GREY, lw=0.8)
    ax.plot(errors, [alpha_of(float(error)) for error in errors])
    for error in (0.01, 0.2, 0.4, 0.5, 0.6, 0.8):
        value = alpha_of(error)
        ax.plot(error, value, "o", c=BLUE)
        ax.annotate(
            f"{value:z.3f}",
            (error, value),
            xytext=(4, 6) if error <= 0.5 else (-34, -14),
            textcoords="offset points",
        )
    ax.set(title="The smaller the error, the larger the say", xlabel="weighted error ε", ylabel="say α")
    plt.show()


def before_and_after(before: np.ndarray, after: np.ndarray) -> None:
    """The toy rows' weights on either side of one update."""
    _, ax = plt.subplots(figsize=(7, 3.2))
    places = np.arange(len(before))
    ax.bar(places - 0.2, before, 0.4, color=GREY, label="before")
    ax.bar_label(
        ax.bar(places + 0.2, after, 0.4, color=BLUE, label="after"), fmt="%.4g", rotation=90, padding=3
    )
    ax.set_xticks(places, list(TOY_NAMES))
    ax.set(title="One update of the weights", xlabel="row", ylabel="weight", ymargin=0.2)
    ax.legend(loc="upper left")
    plt.show()


def boundary(model: Any, X: np.ndarray, y: np.ndarray) -> Figure:
    """A fitted model's predictions and scores on the disc data."""
    figure, (left, right) = plt.subplots(1, 2, figsize=(9, 4))
    grid = square_grid(120)
    _shade(left, model.predict(grid), -1, 1)
    _points(left, X, y, np.full(len(y), 18), "0")
    wrong = np.sum(model.predict(X) != y)
    left.set_title(f"Prediction after round {len(model.learners_)}: {wrong} of {len(y)} rows wrong")
    scores = np.asarray(model.decision_function(grid))
    image = _shade(right, scores, -1, 1, alpha=1)
    image.set_clim(-abs(scores).max(), abs(scores).max())
    figure.colorbar(image, label="score F(x)")
    right.set_title("The score behind it")
    return figure


def weight_paths(trace: np.ndarray, X: np.ndarray, y: np.ndarray) -> None:
    """Every row's weight round by round, and where the heavy rows lie at the end."""
    _, (left, right) = plt.subplots(1, 2, figsize=(10, 4), width_ratios=(3, 2))
    trace = np.asarray(trace)
    order = np.argsort(trace[-1])
    left.plot(trace, c=GREY, lw=0.4, alpha=0.15)
    for row, colour, style, label in (
        (order[-1], RED, "-", "heaviest"),
        (order[0], GREEN, "--", "lightest"),
    ):
        left.plot(trace[:, row], style, c=colour, lw=1.5, label=f"{label} row at the end")
    left.axhline(trace[0, 0], c=BLACK, ls=":", label="starting weight")
    left.set(title="Hard rows rise, easy rows fade", xlabel="rounds done", ylabel="weight (log scale)")
    left.set_yscale("log")
    left.legend(loc="lower left")
    _points(right, X, y, 5000 * trace[-1] + 5, "0")
    right.add_patch(plt.Circle((0, 0), 0.8, fill=False, ec=GREY, ls="--"))
    right.set(title="Final weights, as marker area", xlabel="$x_1$", ylabel="$x_2$", aspect=1)
    plt.show()


def bound_and_errors(bound: Sequence[float], train: Sequence[float], test: Sequence[float]) -> None:
    """The bound, the training error and the test error after each round."""
    _, ax = plt.subplots()
    rounds = np.arange(1, len(bound) + 1)
    ax.plot(rounds, bound, "--", c=BLACK, label="your bound")
    ax.plot(rounds, train, c=BLUE, label="training error")
    ax.plot(rounds, test, c=ORANGE, label="test error")
    ax.set(
        title="The bound is a ceiling on the training error", xlabel="rounds", ylabel="share of rows wrong"
    )
    ax.set_ylim(bottom=-0.01)
    ax.legend()
    plt.show()


def round_sweep(errors: Sequence[float], results: Sequence[Any], before: np.ndarray) -> None:
    """What `one_round` returned for stumps with these errors."""
    _, axes = plt.subplots(1, 3, figsize=(10.5, 3.2))
    alphas, weights, after = zip(*results, strict=True)
    moved = np.abs(np.array(weights) - before).sum(axis=1) / 2
    panels = (
        (alphas, "The stump's say", "α"),
        (moved, "Weight that the update moves", "share of all weight"),
        (np.round(after, 4), "The same stump, scored again", "error under the new weights"),
    )
    for ax, (values, title, name) in zip(axes, panels, strict=True):
        ax.plot(errors, values, "o-")
        ax.set(title=title, xlabel="error ε before the update", ylabel=name)
        ax.grid(alpha=0.3)
    axes[2].set_ylim(0, 1)
    plt.show()


def losses() -> None:
    """Exponential loss beside log loss, and how hard each pulls on a row."""
    _, (left, right) = plt.subplots(1, 2, figsize=(9.5, 3.6))
    margin = np.linspace(-3, 3, 200)
    left.plot(margin, np.exp(-margin), c=RED, label="exponential loss")
    left.plot(margin, np.logaddexp(0, -margin), "--", c=BLUE, label="log loss")
    left.set(title="What a row costs", ylabel="loss")
    right.plot(margin, np.exp(-margin), c=RED, label="exponential loss")
    right.plot(margin, 1 / (1 + np.exp(margin)), "--", c=BLUE, label="log loss")
    right.set(title="How hard it pulls on the next stump", ylabel="steepness of the loss (log scale)")
    right.set_yscale("log")
    for ax in (left, right):
        ax.axvline(0, c=GREY, lw=0.8)
        ax.set_xlabel("margin y·F(x) (negative: the row is wrong)")
        ax.legend()
    plt.show()


def fair_shares(flipped: Sequence[float], others: Sequence[float]) -> None:
    """The weight of the flipped rows and of the others, as multiples of their fair share."""
    _, ax = plt.subplots()
    ax.plot(flipped, c=RED, label="flipped rows")
    ax.plot(others, "--", c=BLUE, label="all other rows")
    ax.axhline(1, c=GREY, lw=0.8)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.set(title="Where the weight goes", xlabel="rounds done", ylabel="times their fair share")
    ax.legend()
    plt.show()


def noise_curves(shares: Sequence[float], accuracies: Mapping[str, Sequence[float]]) -> None:
    """Each model's test accuracy against the share of training labels flipped."""
    _, ax = plt.subplots()
    for (name, values), style in zip(accuracies.items(), ("o-", "s--"), strict=True):
        ax.plot(shares, values, style, label=name)
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.set(
        title="Wrong labels hurt both", xlabel="training labels flipped", ylabel="accuracy on the test rows"
    )
    ax.legend()
    plt.show()


def suspects(weights: np.ndarray, flipped: np.ndarray, count: int = 40) -> None:
    """The heaviest rows, with those that were flipped picked out."""
    _, ax = plt.subplots()
    top = np.argsort(-weights)[:count]
    ranks, bad = np.arange(1, count + 1), flipped[top]
    ax.bar(ranks[bad], weights[top][bad], color=RED, hatch="//", ec="white", label="label flipped by us")
    ax.bar(ranks[~bad], weights[top][~bad], color=GREY, label="label untouched")
    ax.set(title=f"The {count} heaviest of {len(weights)} rows", xlabel="rank", ylabel="mean weight")
    ax.legend()
    plt.show()


def bias_variance_maps(
    predictions: Mapping[str, np.ndarray], measures: Mapping[str, tuple[float, float]]
) -> None:
    """For six models, the mean prediction over training sets, with its squared bias and variance."""
    figure, axes = plt.subplots(2, 3, figsize=(10, 6.8))
    across = np.linspace(-1, 1, 100)
    for ax, (name, values) in zip(axes.flat, predictions.items(), strict=True):
        image = _shade(ax, values.mean(axis=0), -1, 1, alpha=1)
        ax.plot(across, skyline(across), "--", c=BLACK, lw=1)
        ax.set(xticks=(-1, 0, 1), yticks=(-1, 0, 1))
        ax.set_title("{}\nbias² {:.3f}, variance {:.3f}".format(name, *measures[name]))
    figure.colorbar(image, ax=axes, shrink=0.6, label="share of the fits that predict 1")
    plt.show()


def accuracy_table(table: Mapping[str, Mapping[str, float]]) -> None:
    """Accuracy by kind of tree (the outer keys) and by way of combining trees (the inner keys)."""
    _, ax = plt.subplots(figsize=(8, 3.8))
    places = np.arange(len(table))
    methods = list(next(iter(table.values())))
    for shift, method, colour in zip((-0.28, 0, 0.28), methods, (GREY, PURPLE, BLUE), strict=True):
        bars = ax.bar(places + shift, [row[method] for row in table.values()], 0.27, color=colour)
        ax.bar_label(bars, fmt="%.4f", size=9)
        ax.bar_label(bars, [method] * len(table), label_type="center", rotation=90, color="white")
    ax.set_xticks(places, list(table))
    ax.set(title="Which trees gain from which method", xlabel="member", ylabel="cross-validated accuracy")
    ax.set_ylim(0.5, 0.9)
    plt.show()
