"""The reference for ps5_model_choice. `boostlab build` generates it from the master notebook."""

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def clean_churn(raw):
    """Return a cleaned copy of `raw`, a DataFrame with the columns of the export. `raw` stays unchanged.

    1. Of rows that are equal in every column, one is kept. No other row is dropped.
    2. `total_charges` holds numbers. A blank ("" or " ") becomes 0 if `tenure_months` is at most 1,
       and missing otherwise.
    3. `gender` is "female" or "male". It comes in the twelve spellings above, and is never missing.
    4. An `age` outside 16 to 100, a `satisfaction_score` outside 1 to 10 and a `monthly_charges`
       outside 0 to 500 become missing. The limits themselves are valid.

    All else stays as it is: the same columns, and no gap filled. The index of `raw` need not be
    0, 1, 2, ... The result may have any row order and any index.
    """
    tidy = raw.drop_duplicates().copy()

    amount = pd.to_numeric(tidy["total_charges"], errors="coerce")
    not_billed = amount.isna() & (tidy["tenure_months"] <= 1)
    tidy["total_charges"] = amount.mask(not_billed, 0)

    initial = tidy["gender"].str.strip().str.lower().str[0]
    tidy["gender"] = initial.map({"f": "female", "m": "male"})

    limits = {"age": (16, 100), "satisfaction_score": (1, 10), "monthly_charges": (0, 500)}
    for column, (low, high) in limits.items():
        tidy[column] = tidy[column].where(tidy[column].between(low, high))
    return tidy


def with_preprocessing(model, numeric, categorical):
    """Return an unfitted Pipeline that prepares a DataFrame and ends in `model` (or a clone of it).

    `numeric` and `categorical` are non-empty lists of column names. Other columns are left out.
    Numeric columns: gaps (NaN) get the median, then the column is scaled to mean 0 and standard deviation 1.
    Categorical columns: gaps (NaN) get the mode, then each category gets a column of 0s and 1s, not scaled.
    A category that `fit` never saw gives all 0s.

    All of this is learned in the pipeline's `fit`, from the rows given to it. The model receives a dense
    array (naive Bayes refuses a sparse one), with its columns in any order. The arguments stay unchanged.
    """
    for_numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    for_words = make_pipeline(SimpleImputer(strategy="most_frequent"), encoder)
    prepare = make_column_transformer((for_numbers, numeric), (for_words, categorical))
    return make_pipeline(prepare, model)


def scoreboard(models, X, y, cv):
    """Cross-validate each model. Return a DataFrame with one row per model, highest `cv_auc` first.

    `models` maps a name to an unfitted classifier, which does its own preprocessing. It has `predict_proba`
    or `decision_function`, but perhaps not both. `X` is a DataFrame and `y` a Series of 0s and 1s; their
    index need not be 0, 1, 2, ... `cv` is a splitter, such as `five_folds`, that gives the same folds
    each time. In each fold, a clone is fitted on the training rows and scored on the held-out rows.

    Columns: `model` (the name), `cv_auc` (the mean of the folds' AUCs) and `cv_se` (its standard error).
    Any index, and any order of ties, will do. The arguments stay unchanged: the models stay unfitted.
    """
    entries = []
    for name, model in models.items():
        aucs = cross_val_score(model, X, y, cv=cv, scoring="roc_auc")
        error = aucs.std(ddof=1) / np.sqrt(len(aucs))
        entries.append({"model": name, "cv_auc": aucs.mean(), "cv_se": error})
    return pd.DataFrame(entries).sort_values("cv_auc", ascending=False, ignore_index=True)


def corrected_paired_test(a, b, n_train, n_test):
    """Return `(mean of a - b, two-sided p-value)` by Nadeau and Bengio's corrected test.

    `a` and `b` are arrays of two models' scores on the same k folds (k >= 2). Their differences are not
    all equal. One fold trains on `n_train` rows and holds out `n_test`. The arguments stay unchanged.
    """
    lead = np.subtract(a, b)
    k = len(lead)
    variance = (1 / k + n_test / n_train) * lead.var(ddof=1)
    t = lead.mean() / np.sqrt(variance)
    return lead.mean(), 2 * stats.t.sf(abs(t), k - 1)


def auc_by_trees(model, X, y, counts):
    """Return one AUC on (X, y) for each m in `counts`: that of the model's first m trees.

    `model` is a fitted GradientBoostingClassifier or RandomForestClassifier. Do not refit it. A forest's
    score is the mean of its trees' probabilities of class 1. `X` and `y` are arrays, with labels 0 and 1.
    `counts` is a rising list, of numbers from 1 to the number of trees. Return a list or an array.
    The arguments stay unchanged: the model keeps all its trees.
    """
    if hasattr(model, "staged_predict_proba"):
        risks = [stage[:, 1] for stage in model.staged_predict_proba(X)]
    else:
        each = [member.predict_proba(X)[:, 1] for member in model.estimators_]
        risks = np.cumsum(each, axis=0)  # the sum ranks rows as the mean does
    return [roc_auc_score(y, risks[m - 1]) for m in counts]


def head_to_head(first, second, X, y, cv, scoring):
    """Cross-validate two models on the same folds. Return `(first's mean, second's mean, corrected p)`.

    The models, `X`, `y` and `cv` are as in `scoreboard`; `cv` may have repeats. `scoring` is "accuracy"
    or "roc_auc". If folds differ in size, use any one fold's sizes, or the means. The models' differences
    are not the same on all folds. The arguments stay unchanged: the models stay unfitted.
    """
    a = cross_val_score(first, X, y, cv=cv, scoring=scoring)
    b = cross_val_score(second, X, y, cv=cv, scoring=scoring)
    fitted_on, scored_on = next(cv.split(X, y))
    _, p = corrected_paired_test(a, b, len(fitted_on), len(scored_on))
    return a.mean(), b.mean(), p


# A dict from each number, 1 to 8, to "boosting", "forest" or "linear". The form: {1: "...", 2: "...", ...}
first_choice = {
    1: "boosting",
    2: "linear",
    3: "forest",
    4: "linear",
    5: "boosting",
    6: "linear",
    7: "forest",
    8: "forest",
}


# A dict from each number, 1 to 7, to one letter from "A" to "J". The form: {1: "...", 2: "...", ...}
diagnosis = {1: "B", 2: "D", 3: "H", 4: "C", 5: "F", 6: "J", 7: "G"}
