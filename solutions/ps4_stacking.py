"""The reference for ps4_stacking. `boostlab build` generates it from the master notebook."""

import math
import numpy as np
from sklearn.base import clone


def probability_table(bases, X):
    """Return an array of shape (len(X), len(bases)): column j is P(class 1) according to bases[j].

    bases: a list of one or more classifiers, already fitted on labels 0 and 1.
    X: a 2-D array. Nothing is fitted here, and the arguments stay unchanged.
    """
    return np.column_stack([base.predict_proba(X)[:, 1] for base in bases])


def soft_vote(table, weights=None):
    """Return each row's weighted mean probability, shape (n,).

    table: an array of shape (n, k), with P(class 1) from each of k models.
    weights: None for an equal vote, or an array of k numbers, none negative and not all 0.
    They need not sum to 1. The arguments stay unchanged.
    """
    return np.average(table, axis=1, weights=weights)


# One number between 0 and 1, to three decimals or more.
stack_by_hand = 1 / (1 + math.exp(-1.5))


def predict_stack(bases, meta, X):
    """Return the stack's P(class 1) for each row of X, shape (len(X),).

    bases: a list of fitted classifiers.
    meta: any fitted classifier with predict_proba, not always a logistic regression. Its features
    are the bases' P(class 1), in the order of the list.
    X: a 2-D array. Nothing is fitted here, and the arguments stay unchanged.
    """
    return meta.predict_proba(probability_table(bases, X))[:, 1]


def out_of_fold_predictions(model, X, y, cv):
    """Return P(class 1) for each row of X, shape (len(X),), in the order of the rows.

    Each value comes from a clone of model, fitted on the training rows of the fold that
    holds this row out. Write the loop over the folds yourself, without cross_val_predict.

    model: an unfitted classifier with predict_proba. Each fit forgets the one before.
    X: a 2-D array. y: an integer array of labels 0 and 1.
    cv: a scikit-learn splitter that holds out each row exactly once. It may stratify, and
    it may shuffle: without a seed, differently at each call of split.
    The arguments stay unchanged: in particular, model is still unfitted afterwards.
    """
    oof_column = np.zeros(len(X))
    for seen, unseen in cv.split(X, y):
        fold_model = clone(model).fit(X[seen], y[seen])
        oof_column[unseen] = fold_model.predict_proba(X[unseen])[:, 1]
    return oof_column


def fit_stack(models, meta, X, y, cv):
    """Fit a stack. Return the pair (bases, fitted_meta), ready for predict_stack.

    bases: a list with a clone of each model, in order, fitted on all the rows.
    fitted_meta: a clone of meta, fitted on y and a table whose column j is the out-of-fold
    P(class 1) of models[j], on the folds of cv.

    models: a list of unfitted classifiers. meta: an unfitted classifier.
    X, y, cv: as for out_of_fold_predictions.
    The arguments stay unchanged: the models and meta are still unfitted afterwards.
    """
    honest_table = np.column_stack([out_of_fold_predictions(model, X, y, cv) for model in models])
    fitted_meta = clone(meta).fit(honest_table, y)
    final_bases = [clone(model).fit(X, y) for model in models]
    return final_bases, fitted_meta


def fit_blend(models, meta, X, y, holdout):
    """Fit a blend. Return the pair (bases, fitted_meta), ready for predict_stack.

    bases: a list with a clone of each model, in order, fitted on the rows outside the holdout
    and not refitted afterwards.
    fitted_meta: a clone of meta, fitted on the holdout rows alone: their labels, and a table
    whose column j is their P(class 1) according to bases[j].

    models, meta, X, y: as for fit_stack.
    holdout: a Boolean array of shape (len(X),), True for the rows in the holdout.
    The arguments stay unchanged: the models and meta are still unfitted afterwards.
    """
    blend_bases = [clone(model).fit(X[~holdout], y[~holdout]) for model in models]
    holdout_table = probability_table(blend_bases, X[holdout])
    return blend_bases, clone(meta).fit(holdout_table, y[holdout])


# A dict of this form, with a number in place of each ...:
# {"stack_fits": ..., "blend_fits": ..., "fold_rows": ...,
#  "stack_meta_rows": ..., "blend_base_rows": ..., "blend_meta_rows": ...}
costs = {
    "stack_fits": 33,
    "blend_fits": 3,
    "fold_rows": 5400,
    "stack_meta_rows": 6000,
    "blend_base_rows": 4500,
    "blend_meta_rows": 1500,
}


# A dict from each question's number to a letter in quotes: {1: "…", 2: "…", 3: "…"}
read_the_weights = {1: "c", 2: "d", 3: "a"}


# A dict from each team's number to a diagnosis in quotes: {1: "…", 2: "…", 3: "…", 4: "…", 5: "…"}
diagnoses = {1: "leak", 2: "optimistic", 3: "sound", 4: "misaligned", 5: "leak"}
