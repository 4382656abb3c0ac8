"""The checks of ps1_adaboost that only the grader runs."""

import numpy as np
from probes import choice, fitted, from_scratch, table

from boostlab.kit import probe


def votes(model, X):
    """Each stump's votes as ±1, whichever coding it was fitted on."""
    return [np.where(tree.predict(X) > 0, 1, -1) for tree in model.learners_]


# These three are replayed from the answer's own stumps, so that one faulty part leaves credit for the others.
@probe("AdaBoostFromScratch", minor=True)
@from_scratch
def boost_own_rounds(AdaBoost, rng):
    """Each error and say is right for the stump that was kept.

    Score each stump under the weights that the earlier rounds left, then update them by its own votes.
    """
    X, y, _ = table(rng)
    model = fitted(AdaBoost, 8, X, y)
    return {"y": y, "votes": votes(model, X), "errors": model.errors_, "alphas": model.alphas_}


@probe("AdaBoostFromScratch", weight=2, minor=True)
@from_scratch
def boost_own_scores(AdaBoost, rng):
    """`decision_function` is the weighted vote of the stumps that were kept.

    Every stump votes −1 or +1, and counts as much as its say.
    """
    X, y, new = table(rng)
    model = fitted(AdaBoost, 3, X, y)
    return {"votes": votes(model, new), "alphas": model.alphas_, "scores": model.decision_function(new)}


@probe("AdaBoostFromScratch", minor=True)
@from_scratch
def boost_own_labels(AdaBoost, rng):
    """`predict` follows the sign of `decision_function`.

    A positive score means label 1, and a negative score label 0.
    """
    X, y, new = table(rng)
    model = fitted(AdaBoost, 5, X, y)
    return {"scores": model.decision_function(new.copy()), "labels": model.predict(new)}


@probe("noise_answers")
def noise_q1(answers, rng):
    """q1: how a row's weight depends on its margin.

    See the formula for a row's weight in section 5.
    """
    return choice(answers, "q1")


@probe("noise_answers")
def noise_q2(answers, rng):
    """q2: the most that mislabelled rows can hold.

    What is the largest share of the weight that any group could hold?
    """
    return choice(answers, "q2")


@probe("noise_answers")
def noise_q3(answers, rng):
    """q3: boosting on unreliable labels.

    See the two panels at the start of section 6.
    """
    return choice(answers, "q3")


@probe("noise_answers")
def noise_q4(answers, rng):
    """q4: what a heavy row means.

    See which rows grew heavy on the disc, and which in the tumour data.
    """
    return choice(answers, "q4")


@probe("ensemble_answers")
def ensemble_q1(answers, rng):
    """q1: a model that is poor even on its training rows.

    Decide whether its fault is bias or variance, then see the six maps.
    """
    return choice(answers, "q1")


@probe("ensemble_answers")
def ensemble_q2(answers, rng):
    """q2: what bagging lowers.

    Compare the two numbers above the deep tree, alone and bagged.
    """
    return choice(answers, "q2")


@probe("ensemble_answers")
def ensemble_q3(answers, rng):
    """q3: the boosted deep tree.

    How many training rows does a deep tree get wrong?
    """
    return choice(answers, "q3")


@probe("ensemble_answers")
def ensemble_q4(answers, rng):
    """q4: fitting members at the same time.

    For each method, ask what must be known before a member can be fitted.
    """
    return choice(answers, "q4")


@probe("ensemble_answers")
def ensemble_q5(answers, rng):
    """q5: many more bagged stumps.

    Ask which fault the bagged stumps have left, and whether more averaging touches it.
    """
    return choice(answers, "q5")
