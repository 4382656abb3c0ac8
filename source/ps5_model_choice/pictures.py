"""The pictures of this assignment. Each function draws the results that it is given."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from plotstyle import BLACK, BLUE, GREEN, GREY, ORANGE, RED, SKY

# One colour for each family, in every picture.
COLOURS = {
    "logistic": BLUE,
    "forest": GREEN,
    "boosting": ORANGE,
    "HistGradientBoosting": ORANGE,
    "LightGBM": ORANGE,
}
MARKERS = {BLUE: "o", GREEN: "s", ORANGE: "^", GREY: "o"}


def _look(name: str) -> dict[str, Any]:
    colour = COLOURS.get(name, GREY)
    return {"color": colour, "marker": MARKERS[colour]}


def before_and_after(raw: pd.DataFrame, clean: pd.DataFrame, column: str) -> None:
    figure, axes = plt.subplots(1, 2, figsize=(8, 3))
    for ax, table, title in zip(axes, [raw, clean], ["As exported", "Cleaned"], strict=True):
        known = table[column].dropna().astype(float)
        ax.hist(known, bins=np.arange(known.min() - 2.5, known.max() + 5, 5), color=BLUE)
        ax.plot(known, np.zeros(len(known)), "|", color=RED, markersize=10, clip_on=False)
        ax.set(title=f"{title}: standard deviation {known.std():.0f}", xlabel=column, ylabel="customers")
    plt.show()


def leak(scores: Mapping[str, ArrayLike]) -> None:
    figure, ax = plt.subplots(figsize=(7, 2.6))
    for (name, folds), colour in zip(scores.items(), [RED, BLUE], strict=True):
        ax.plot(folds, [name] * np.size(folds), "o", color=colour, alpha=0.7)
    ax.axvline(0.5, color=BLACK, linestyle="--", label="guessing")
    ax.set(title="Predicting coin flips from noise", xlabel="AUC of each fold", ylabel="columns chosen")
    ax.set(ylim=(1.6, -0.6), xlim=(0.2, 1.02))
    ax.legend(loc="upper left")
    plt.show()


def ranking(board: pd.DataFrame, ceiling: float) -> None:
    figure, ax = plt.subplots()
    for name, auc, error in zip(board["model"], board["cv_auc"], board["cv_se"], strict=True):
        ax.errorbar([auc], [name], xerr=error, capsize=3, **_look(name))
    ax.axvline(ceiling, color=BLACK, linestyle="--", label="ceiling: the true risks")
    ax.invert_yaxis()
    ax.set(title="Nine models on the same five folds", xlabel="CV AUC ± one standard error", ylabel="model")
    ax.legend(loc="upper left")
    plt.show()


def paired_folds(scores: Mapping[str, ArrayLike]) -> None:
    figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3.5))
    leader = next(iter(scores))
    folds = np.arange(np.size(scores[leader])) + 1
    for name, values in scores.items():
        left.plot(folds, values, label=name, **_look(name))
        if name != leader:
            right.plot(folds, np.subtract(scores[leader], values), linestyle="", **_look(name))
    right.axhline(0, color=BLACK, linewidth=1)
    left.set(title="Scores rise and fall together", xlabel="fold", ylabel="AUC", xticks=folds)
    right.set(
        title=f"The lead of {leader} over each", xlabel="fold", ylabel="difference in AUC", xticks=folds
    )
    figure.legend(loc="outside lower center", ncols=3)
    plt.show()


def winners(best_scores: np.ndarray, truth: float, candidates: int) -> Figure:
    figure, ax = plt.subplots(figsize=(7, 3))
    ax.hist(best_scores, bins=np.linspace(truth - 0.06, truth + 0.07, 66), color=SKY)
    ax.axvline(truth, color=BLACK, linestyle="--", label="every model's true AUC")
    ax.axvline(best_scores.mean(), color=RED, label=f"average winner: {best_scores.mean():.3f}")
    ax.set(
        title=f"The best of {candidates} equally good models", xlabel="the winner's CV AUC", ylabel="contests"
    )
    ax.legend(loc="upper left")
    return figure


def curves(x: Sequence[int], aucs: Mapping[str, ArrayLike], title: str, xlabel: str) -> None:
    """AUC against a count, on a log axis."""
    figure, ax = plt.subplots()
    for name, values in aucs.items():
        ax.plot(x, values, label=name, **_look(name))
    ax.set(title=title, xlabel=f"{xlabel} (log scale)", ylabel="AUC on 5,000 new customers", xscale="log")
    ax.set_xticks(x, [f"{count:,}" for count in x])
    ax.minorticks_off()
    ax.legend()
    plt.show()


def forecasts(x: np.ndarray, y: np.ndarray, grid: np.ndarray, lines: Mapping[str, ArrayLike]) -> None:
    figure, ax = plt.subplots()
    ax.plot(x, y, ".", color=GREY, label="training data")
    for (name, values), style in zip(lines.items(), ["-", "-", "--"], strict=True):
        ax.plot(grid, values, style, color=COLOURS.get(name, BLUE), label=name)
    ax.axvspan(x.max(), grid.max(), color=GREY, alpha=0.1)
    ax.set(title="Three forecasts of a synthetic trend", xlabel="month", ylabel="subscribers (thousands)")
    ax.legend()
    plt.show()


def what_if(fitted: Mapping[str, Any], customer: pd.DataFrame, known: pd.Series) -> Figure:
    """Each model's risk for one customer, as the column `known` runs through the values that it holds."""
    grid = np.unique(known.dropna())
    copies = pd.concat([customer] * len(grid), ignore_index=True)
    copies[known.name] = grid
    figure, ax = plt.subplots()
    for (name, model), style in zip(fitted.items(), ["-", "--", "-"], strict=True):
        ax.plot(grid, model.predict_proba(copies).T[1], style, color=COLOURS[name], label=name)
    ax.set(title="One customer, with one column changed", xlabel=known.name, ylabel="predicted risk of churn")
    ax.set_ylim(bottom=0)
    ax.legend()
    return figure


def reasons(pushes: Mapping[str, float]) -> None:
    ranked = pd.Series(pushes).sort_values()
    figure, ax = plt.subplots()
    ax.barh(ranked.index, ranked, color=BLUE)
    ax.axvline(0, color=BLACK, linewidth=1)
    ax.set(
        title="Why logistic regression ranks this customer first",
        xlabel="change in the log-odds of churn, from the typical customer",
        ylabel="this customer's values",
    )
    plt.show()
