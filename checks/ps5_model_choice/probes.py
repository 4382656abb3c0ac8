"""Public probes for ps5_model_choice."""

import contextlib
import pickle

import joblib
import numpy as np
import pandas as pd
from churn_data import CATEGORICAL, CITIES, NUMERIC, PLANS, SPELLINGS
from scipy import sparse, special
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.compose import ColumnTransformer
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.model_selection import RepeatedStratifiedKFold, StratifiedKFold, cross_validate
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC

from boostlab.kit import probe, unchanged

ROUNDING = 6e-4  # a score may be rounded to three decimals
FORM = 0.001  # the weight of a well-formed answer: too little to move a mark
KEY = "last_login_days"  # differs from row to row, so it identifies a row in any order and under any index


def table_of(columns, rng):
    """A table with a shuffled index. Text is stored as objects, which pandas 2 and 3 treat alike."""
    index = pd.Index(rng.permutation(len(next(iter(columns.values())))) + 3)
    return pd.DataFrame(
        {
            name: pd.Series(list(values), index, dtype=object) if is_text(values) else np.asarray(values)
            for name, values in columns.items()
        },
        index=index,
    )


def is_text(values):
    return any(isinstance(value, str) for value in values)


def draw(rng, words, n):
    return [words[i] for i in rng.permutation(n) % len(words)]


# clean_churn


def export_columns(rng, n):
    """Valid rows in the export's format, so that a probe can add one kind of dirt."""
    return {
        "age": rng.integers(20, 80, n).astype(float),
        "tenure_months": rng.integers(3, 60, n),
        "monthly_charges": rng.uniform(20, 120, n).round(2),
        "total_charges": [f"{x:.2f}" for x in rng.uniform(600, 4000, n)],
        "support_tickets": rng.integers(0, 6, n),
        KEY: np.arange(n) * 5 + rng.integers(0, 5, n),
        "satisfaction_score": rng.integers(2, 9, n).astype(float),
        "gender": draw(rng, list(SPELLINGS), n),
        "city": draw(rng, CITIES, n),
        "plan": draw(rng, PLANS, n),
        "churned": rng.permutation(n) % 2,
    }


def pandas_3_rules():
    """Make chained assignment fail on pandas 2 too, so that a verdict does not depend on the version."""
    if pd.__version__.startswith("2."):
        return pd.option_context("mode.copy_on_write", True)
    return contextlib.nullcontext()


def cleaned(clean_churn, rng, columns, *names):
    """The named columns of the result, in KEY's order, with None for every kind of missing value."""
    with pandas_3_rules():
        result = clean_churn(table_of(columns, rng))
    if result is None:
        return None
    order = np.argsort(result[KEY].to_numpy(float, na_value=np.nan), kind="stable")
    return {
        name: [None if pd.isna(value) else value for value in result[name].to_numpy(object)[order]]
        for name in names
    }


def with_values(clean_churn, rng, name, values):
    columns = export_columns(rng, len(values) + 3)
    columns[name][: len(values)] = values
    return cleaned(clean_churn, rng, columns, name)


@probe("clean_churn", weight=2.5)
def clean_duplicates(clean_churn, rng):
    """Keeps one copy of a repeated row, and every row that differs.

    Two rows are copies only if they agree in every column. Copies need not be neighbours.
    """
    columns = export_columns(rng, 14)
    rows = [*range(14), *range(11), 11, 12, 12]
    columns = {name: [values[row] for row in rows] for name, values in columns.items()}
    # Row 14 + i is row i with column i changed.
    for row, values in enumerate(columns.values()):
        values[14 + row] = next(value for value in values if value != values[row])
    return cleaned(clean_churn, rng, columns, KEY)


@probe("clean_churn", weight=4)
def clean_totals(clean_churn, rng):
    """Turns `total_charges` into numbers, with the right value for each blank.

    A blank is "" or " ". What it becomes depends on `tenure_months`. An amount that is there stays.
    """
    columns = export_columns(rng, 12)
    columns["tenure_months"][:10] = [0, 0, 1, 1, 2, 2, 30, 0, 1, 2]
    columns["total_charges"][:7] = ["", " ", "", " ", "", " ", " "]
    return cleaned(clean_churn, rng, columns, "total_charges")


@probe("clean_churn", weight=2.5)
def clean_gender(clean_churn, rng):
    """Spells every gender "female" or "male".

    The export has capitals, single letters and spaces around the word. Try `value_counts()` on your result.
    """
    columns = export_columns(rng, 12)
    columns["gender"] = draw(rng, SPELLINGS["female"] + SPELLINGS["male"], 12)
    return cleaned(clean_churn, rng, columns, "gender")


@probe("clean_churn")
def clean_age(clean_churn, rng):
    """Makes an impossible `age` missing.

    Look at both limits. The row stays, and only that value goes.
    """
    return with_values(clean_churn, rng, "age", [-1, 15, 101, 999])


@probe("clean_churn")
def clean_satisfaction(clean_churn, rng):
    """Makes an impossible `satisfaction_score` missing.

    Look at both limits. The row stays, and only that value goes.
    """
    return with_values(clean_churn, rng, "satisfaction_score", [-1, 0, 11, 99])


@probe("clean_churn")
def clean_monthly(clean_churn, rng):
    """Makes an impossible `monthly_charges` missing.

    Look at both limits. The row stays, and only that value goes.
    """
    return with_values(clean_churn, rng, "monthly_charges", [-49.5, -0.01, 500.01, 4950])


@probe("clean_churn", weight=0.5, minor=True)
def clean_limits(clean_churn, rng):
    """Keeps values that lie exactly on a limit.

    The limits themselves, such as an age of 16 or 100, are valid.
    """
    columns = export_columns(rng, 3)
    columns["age"][:2] = 16, 100
    columns["satisfaction_score"][:2] = 1, 10
    columns["monthly_charges"][:2] = 0, 500
    return cleaned(clean_churn, rng, columns, "age", "satisfaction_score", "monthly_charges")


@probe("clean_churn", weight=0.5, minor=True)
def clean_together(clean_churn, rng):
    """Repairs each fault of a row that has several.

    Each repair applies to every row, whatever else is wrong with that row.
    """
    faults = {"age": 999, "satisfaction_score": 99, "monthly_charges": -5, "gender": "F"}
    faults["total_charges"] = ""
    columns = export_columns(rng, 6)
    # Row 0 has every fault and each later row has one. Comparing them charges a wrong repair only once.
    for row, (name, value) in enumerate(faults.items(), 1):
        columns[name][0] = columns[name][row] = value
    values = cleaned(clean_churn, rng, columns, KEY, *faults)
    if values is None:
        return None
    if values[KEY] != list(columns[KEY]):
        return []  # lost rows are another check's business
    return [name for row, name in enumerate(faults, 1) if values[name][0] != values[name][row]]


@probe("clean_churn", weight=0.5, minor=True)
def clean_the_rest(clean_churn, rng):
    """Leaves all else as it is: the same columns, the other values and the gaps.

    Add no column and drop none. Gaps stay gaps until the pipeline fills them.
    """
    columns = export_columns(rng, 6)
    for row, name in enumerate(["age", "satisfaction_score", "monthly_charges", "city"]):
        columns[name][row] = np.nan
    names = set()

    def noting_columns(raw):
        result = clean_churn(raw)
        names.update(getattr(result, "columns", []))
        return result

    values = cleaned(noting_columns, rng, columns, *(columns.keys() - {"total_charges", "gender"}))
    return values and {"columns": names, **dict(sorted(values.items()))}


@probe("clean_churn", weight=0.5, minor=True)
def clean_arguments(clean_churn, rng):
    """Leaves `raw` unchanged.

    Work on a copy.
    """
    columns = export_columns(rng, 4)
    columns["age"][0], columns["gender"][1], columns["total_charges"][2] = 999, "F", " "
    columns = {name: [*values, values[-1]] for name, values in columns.items()}
    with pandas_3_rules():
        return unchanged(clean_churn, table_of(columns, rng))


# with_preprocessing


class Log:
    """What a spy was shown. All clones of the spy write to the same one."""

    def __init__(self):
        self.fitted, self.asked, self.was_sparse, self.lost_names = [], [], False, False

    def __deepcopy__(self, memo):
        return self


class Spy(ClassifierMixin, BaseEstimator):
    """Records the matrices that reach it."""

    def __init__(self, log=None):
        self.log = log

    def fit(self, X, y):
        self.classes_ = np.array([0, 1])
        self.log.fitted.append(self.read(X))
        return self

    def predict(self, X):
        self.log.asked.append(self.read(X))
        return np.zeros(X.shape[0], int)

    def read(self, X):
        self.log.was_sparse |= sparse.issparse(X)
        return np.array(X.toarray() if sparse.issparse(X) else X, float)


def customer_columns(rng, n):
    numbers = {name: 20 + rng.exponential(30, n) for name in NUMERIC}
    # Each column has one clear mode, which is not the first value in the alphabet.
    words = {"gender": ["female", "male"], "city": CITIES[:3], "plan": PLANS}
    return numbers | {name: draw(rng, [*v, *[v[1]] * (n - len(v))], n) for name, v in words.items()}


def spied(with_preprocessing, rng, columns, numeric=NUMERIC, categorical=CATEGORICAL):
    """Fit the answer's pipeline around a spy. Return the pipeline and the spy's log."""
    log, table = Log(), table_of(columns, rng)
    pipeline = with_preprocessing(Spy(log), list(numeric), list(categorical))
    pipeline.fit(table, np.arange(len(table)) % 2)
    if not log.fitted:
        raise LookupError("the pipeline did not fit `model`")
    return pipeline, log


def kinds(matrix):
    """The positions of the numeric and of the categorical columns, each in an order set by their values."""
    order = sorted(range(matrix.shape[1]), key=lambda j: np.nan_to_num(matrix[:, j]).round(4).tolist())
    many = {j for j in order if len(np.unique(matrix[:, j])) > 4}
    return [j for j in order if j in many], [j for j in order if j not in many]


@probe("with_preprocessing", weight=3)
def prepare_numbers(with_preprocessing, rng):
    """Fills numeric gaps with the median of the rows it is fitted on, then scales.

    The order matters: the mean and standard deviation are those of the filled column.
    """
    columns = customer_columns(rng, 8)
    columns["age"][2] = columns["total_charges"][5] = np.nan
    columns["age"][3] = 400
    _, log = spied(with_preprocessing, rng, columns)
    numeric, _ = kinds(log.fitted[-1])
    return log.fitted[-1].T[numeric]


@probe("with_preprocessing", weight=3)
def prepare_categories(with_preprocessing, rng):
    """Fills categorical gaps with the mode, then gives each category a column of 0s and 1s.

    A gap is not a category of its own, and no category goes without a column.
    """
    columns = customer_columns(rng, 8)
    for name, mode in ("city", CITIES[1]), ("plan", PLANS[1]):
        columns[name][columns[name].index(mode)] = np.nan
    _, log = spied(with_preprocessing, rng, columns)
    _, categorical = kinds(log.fitted[-1])
    return log.fitted[-1].T[categorical]


@probe("with_preprocessing", weight=3)
def prepare_new_rows(with_preprocessing, rng):
    """Prepares new rows with what it learned in `fit`, and learns nothing from them.

    Medians, modes, means and standard deviations must come from the rows given to `fit`, and from no others.
    """
    columns, new = customer_columns(rng, 8), customer_columns(rng, 5)
    for name in NUMERIC:
        # Mean and median agree, so that a mix-up of the two costs only the check on numbers.
        columns[name][4:] = 200 - columns[name][:4]
    new["age"][0] = new["total_charges"][1] = np.nan
    # The first row has the same gap in both tables, whose modes differ.
    columns["plan"] = [np.nan, *PLANS, *[PLANS[1]] * 4]
    new["plan"] = [np.nan, *PLANS, PLANS[2]]
    for name in "gender", "city":
        columns[name] = [*new[name], *new[name][:3]]
    pipeline, log = spied(with_preprocessing, rng, columns)
    pipeline.predict(table_of(new, rng))
    fitted, asked = log.fitted[-1], log.asked[-1]
    numeric, categorical = kinds(fitted)
    # In the training matrix's own units, so that any scaler passes.
    scaled = (asked[:, numeric] - fitted[:, numeric].mean(axis=0)) / fitted[:, numeric].std(axis=0)
    same_fill = np.allclose(asked[0, categorical], fitted[0, categorical], equal_nan=True)
    return {"numbers": np.sort(scaled, axis=1), "same mode": bool(same_fill)}


@probe("with_preprocessing", weight=1.5, minor=True)
def prepare_new_category(with_preprocessing, rng):
    """Gives all 0s for a category that `fit` never saw.

    A new row must reach the model with the same columns as the training rows did.
    """
    columns = customer_columns(rng, 8)
    pipeline, log = spied(with_preprocessing, rng, columns)
    new = {name: values[:1] for name, values in columns.items()} | {name: ["new"] for name in CATEGORICAL}
    try:
        pipeline.predict(table_of(new, rng))
    except ValueError as error:
        if "unknown categories" in str(error):
            return "refused"
        raise
    fitted, asked = log.fitted[-1], log.asked[-1]
    if fitted.shape[1] != asked.shape[1]:
        return "other columns"
    _, categorical = kinds(fitted)
    return bool(np.allclose(asked[0, categorical], fitted[:, categorical].min(axis=0)))


@probe("with_preprocessing", minor=True)
def prepare_listed_columns(with_preprocessing, rng):
    """Hands the model a dense array, made from the listed columns only.

    Use the arguments `numeric` and `categorical`. The array must be dense even with many categories.
    """
    columns = customer_columns(rng, 16)
    columns["city"] = [f"town {i}" for i in range(16)]
    columns["churned"] = rng.normal(size=16)
    columns["gender"] = columns["plan"] = np.arange(16) % 2  # numbers, so that the spy can take them in
    _, log = spied(with_preprocessing, rng, columns, ["age", "tenure_months"], ["city"])
    matrix = log.fitted[-1]
    numeric, categorical = kinds(matrix)
    # A town marks one row. Only a column made from `gender` or `plan` marks every other row.
    unlisted = any(len(set(matrix[::2, j])) == 1 and len(set(matrix[1::2, j])) == 1 for j in categorical)
    return {"sparse": log.was_sparse, "numeric columns": len(numeric), "unlisted categories": unlisted}


@probe("with_preprocessing", weight=0.5, minor=True)
def prepare_arguments(with_preprocessing, rng):
    """Fits nothing yet, and leaves its arguments unchanged.

    Only build the pipeline. Whoever uses it decides which rows it is fitted on.
    """
    log = Log()
    lists = unchanged(lambda *lists: with_preprocessing(Spy(log), *lists), list(NUMERIC), list(CATEGORICAL))
    return {"lists": lists, "fitted": bool(log.fitted)}


# scoreboard and head_to_head


class Reader(ClassifierMixin, BaseEstimator):
    """A spy that takes its score from one column, but recalls the label of any row that it was fitted on."""

    def __init__(self, column=1, log=None):
        self.column = column
        self.log = log

    def fit(self, X, y):
        self.classes_ = np.array([0, 1])
        if self.log is not None:
            self.log.lost_names |= not hasattr(X, "columns")
        self.seen_ = dict(zip(np.asarray(X)[:, 0].tolist(), np.asarray(y).tolist(), strict=True))
        return self

    def predict_proba(self, X):
        X = np.asarray(X)
        rows = X[:, 0].tolist()
        if self.log is not None:
            self.log.asked.append((tuple(sorted(self.seen_)), tuple(sorted(rows))))
        guesses = special.expit(X[:, self.column])
        risk = np.array([self.seen_.get(row, guess) for row, guess in zip(rows, guesses, strict=True)])
        return np.column_stack([1 - risk, risk])

    def predict(self, X):
        return self.predict_proba(X).argmax(axis=1)


def contest(rng, n, *strengths):
    """X, y and a splitter. Column 0 numbers the rows; column j tracks y with `strengths[j - 1][fold]`."""
    y = rng.permutation(n) % 2
    cv = StratifiedKFold(len(strengths[0]), shuffle=True, random_state=int(rng.integers(10**6)))
    fold = np.zeros(n, int)
    for number, (_, held_out) in enumerate(cv.split(y, y)):
        fold[held_out] = number
    # The folds' scores are shifted apart, so that one AUC over all rows is not the mean of the folds' AUCs.
    scores = [np.take(by_fold, fold) * (y - 0.5) + rng.normal(size=n) + fold / 2 for by_fold in strengths]
    return *as_tables(np.column_stack([np.arange(n), *scores]), y, rng), cv


def as_tables(X, y, rng):
    index = rng.permutation(len(y))
    return pd.DataFrame(X, index, ["row", *"abcdef"][: X.shape[1]]), pd.Series(y, index)


def in_this_process(function, *arguments):
    """Call `function` so that `n_jobs` starts no workers, whose spies could not report back."""
    with joblib.parallel_backend("sequential"):
        return function(*arguments)


def table_or_arrays(scoreboard, models, X, y, cv):
    """Call the answer. One that takes rows as `X[train]` gets arrays, and fails only `board_names`."""
    try:
        return scoreboard(models, X, y, cv)
    except KeyError as error:
        if "are in the [columns]" not in str(error):
            raise
    return scoreboard(models, X.to_numpy(), y.to_numpy(), cv)


def board_column(scoreboard, name, *arguments):
    try:
        board = in_this_process(table_or_arrays, scoreboard, *arguments)
    except ValueError as error:
        # scikit-learn's wording depends on its version.
        if any(f"not {what} of the dataframe" in str(error) for what in ("a column", "columns")):
            return "needs other columns"
        raise
    except AttributeError as error:
        for method in "predict_proba", "decision_function":
            if f"no attribute '{method}'" in str(error):
                return f"needs {method}"
        raise
    if board is None:
        return None
    if not {"model", name} <= set(board.columns):
        return "a column is missing"
    return dict(zip(board["model"], board[name], strict=True))


def leaves_alone(function, models, X, y, *arguments):
    """Whether the models and the tables are as they were after `function(X, y, *arguments)`."""
    before = pickle.dumps(models)
    tables = in_this_process(unchanged, lambda X, y: function(X, y, *arguments), X, y)
    return {"models": pickle.dumps(models) == before, "tables": tables}


@probe("scoreboard", weight=4, atol=ROUNDING)
def board_auc(scoreboard, rng):
    """Gives each model the mean of its folds' AUCs.

    Score the held-out rows of each fold, by the probability of class 1. Keep each name with its own score.
    """
    X, y, cv = contest(rng, 90, [-2.5, -1.5, 1], [3, 0.3, 2.5])
    return board_column(scoreboard, "cv_auc", {"weak": Reader(1), "strong": Reader(2)}, X, y, cv)


@probe("scoreboard", weight=3, atol=ROUNDING)
def board_se(scoreboard, rng):
    """Gives the standard error of that mean.

    It is the sample standard deviation of the folds' AUCs, over the square root of the number of folds.
    """
    X, y, cv = contest(rng, 120, [2, -1.5, 0.5, 1], [4, 4, 2, 4])
    return board_column(scoreboard, "cv_se", {"uneven": Reader(1), "steady": Reader(2)}, X, y, cv)


@probe("scoreboard", weight=2.5, atol=ROUNDING)
def board_svm(scoreboard, rng):
    """Scores an SVM, which has no `predict_proba`.

    Its `decision_function` ranks the rows. It may sit at the end of a pipeline.
    """
    X, y, cv = contest(rng, 160, [1.2, 1.2], [0.5, 0.5])
    svm = Pipeline([("svm", SVC())])
    return board_column(scoreboard, "cv_auc", {"SVM": svm}, X.drop(columns="row"), y, cv)


@probe("scoreboard", weight=2.5, minor=True)
def board_folds(scoreboard, rng):
    """Fits on each fold's training rows, as they are, and scores on the rows held out.

    Take the folds from `cv`. Fit nothing before the folds are cut, not even a scaler.
    """
    log = Log()
    board_column(scoreboard, "cv_auc", {"spy": Reader(1, log)}, *contest(rng, 20, [1, 1]))
    # Looking at a training score as well does no harm.
    honest = {(fitted, asked) for fitted, asked in log.asked if not set(asked) <= set(fitted)}
    return sorted(honest or set(log.asked))


@probe("scoreboard", weight=1.5, minor=True)
def board_order(scoreboard, rng):
    """Puts the highest `cv_auc` first.

    Sort the finished table, and return the sorted one.
    """
    rows = np.arange(12)
    right = 2.0 * (rows % 2) - 1
    uneven, mostly = np.where(rows < 6, right, -right), np.where(rows % 6 < 2, -right, right)
    # Accuracy, the error and the lower end of the error bar each put these in another order than AUC does.
    scores = [uneven, right, -right, right + 2, mostly, -mostly]
    models = {name: Reader(column) for column, name in enumerate("abcdef", 1)}
    X, y = as_tables(np.column_stack([rows, *scores]), rows % 2, rng)
    aucs = board_column(scoreboard, "cv_auc", models, X, y, StratifiedKFold(2))
    return np.diff(list(aucs.values())) > 1e-9 if isinstance(aucs, dict) else aucs


# A scoreboard for arrays is a right answer and keeps its points, but the notebook's pipelines need names.
@probe("scoreboard", weight=0, minor=True)
def board_names(scoreboard, rng):
    """Passes rows on as a DataFrame. This carries no points, but the next cell needs it.

    The notebook's pipelines pick columns by name, and an array has none. Keep `X` a DataFrame, and take
    its rows with `.iloc`.
    """
    log = Log()
    board_column(scoreboard, "cv_auc", {"spy": Reader(1, log)}, *contest(rng, 12, [1, 1]))
    return not log.lost_names


@probe("scoreboard", weight=0.5, minor=True)
def board_arguments(scoreboard, rng):
    """Leaves its arguments unchanged, and the models unfitted.

    Fit a `clone` of each model.
    """
    models = {"spy": Reader()}
    X, y, cv = contest(rng, 12, [1, 1])
    return leaves_alone(lambda *rest: table_or_arrays(scoreboard, models, *rest), models, X, y, cv)


# corrected_paired_test


def fold_scores(rng, k, t):
    """Two models' scores on k folds of unequal difficulty, whose plain paired t statistic is `t`."""
    spread = rng.exponential(size=k) + np.eye(k)[0] * 4
    spread = (spread - spread.mean()) / spread.std(ddof=1)
    b = rng.permutation(np.linspace(0.55, 0.8, k))
    return b + rng.uniform(0.02, 0.03) * (spread + t / np.sqrt(k)), b


@probe("corrected_paired_test", minor=True, atol=ROUNDING, expect=[0.03, 0.089])
def paired_worked(corrected_paired_test, rng):
    """Gives 0.03 and p = 0.089 for the worked example.

    Print each step, and compare it with the table above the exercise.
    """
    b = np.array([0.70, 0.80, 0.75, 0.72, 0.78])
    return corrected_paired_test(b + [0.01, 0.01, 0.03, 0.05, 0.05], b, 600, 150)


@probe("corrected_paired_test", weight=1.5, atol=ROUNDING)
def paired_mean(corrected_paired_test, rng):
    """Returns the mean of a - b first.

    It is negative when `b` is the better model.
    """
    return [corrected_paired_test(*fold_scores(rng, 5, t), 600, 150)[0] for t in (3, -3)]


@probe("corrected_paired_test", weight=5, atol=ROUNDING)
def paired_p(corrected_paired_test, rng):
    """Gives the corrected two-sided p-value, for any number and size of folds.

    Check the variance's two terms, the sample variance of the differences, and the degrees of freedom.
    """
    cases = [(3, 200, 100), (5, 600, 150), (10, 900, 100), (12, 90, 30)]
    return [corrected_paired_test(*fold_scores(rng, k, rng.uniform(2, 3.5)), *n)[1] for k, *n in cases]


@probe("corrected_paired_test", weight=2, minor=True, atol=ROUNDING)
def paired_either_way(corrected_paired_test, rng):
    """Gives the same p-value when the two models change places.

    A two-sided test looks only at the size of t.
    """
    a, b = fold_scores(rng, 5, rng.uniform(2, 3.5))
    there = corrected_paired_test(a.copy(), b.copy(), 600, 150)[1]
    return there - corrected_paired_test(b, a, 600, 150)[1]


@probe("corrected_paired_test", weight=0.5, minor=True)
def paired_arguments(corrected_paired_test, rng):
    """Leaves its arguments unchanged.

    `a -= b` writes into the caller's array.
    """
    return unchanged(corrected_paired_test, *fold_scores(rng, 5, 2), 600, 150)


# auc_by_trees


def ensemble_case(rng, model):
    """The model, fitted, and held-out rows."""
    X = rng.normal(size=(360, 4))
    y = (X @ [1, 0.8, 0.6, 0.4] + rng.normal(0, 1.5, 360) > 0).astype(int)
    # With random weights no two leaves are equal, so rounding cannot make or break a tie between rows.
    model.set_params(max_depth=2, min_samples_leaf=25, max_features=1, random_state=int(rng.integers(10**6)))
    return model.fit(X[:160], y[:160], sample_weight=rng.uniform(1, 2, 160)), X[160:], y[160:]


def curves(auc_by_trees, rng, model):
    """The AUCs short of the last tree, where a count that is one too high still has a value, and up to it."""
    case = ensemble_case(rng, model)
    short = auc_by_trees(*case, [1, 2, 3, 5])
    try:
        return [short, auc_by_trees(*case, [4, 7])]
    except IndexError:
        return [short, "IndexError at the last tree"]


@probe("auc_by_trees", weight=3, atol=ROUNDING)
def trees_booster(auc_by_trees, rng):
    """Gives a booster's AUC after each number of trees in `counts`.

    The first stage is the model with one tree. Score the probability of class 1.
    """
    return curves(auc_by_trees, rng, GradientBoostingClassifier(n_estimators=7, learning_rate=0.5))


@probe("auc_by_trees", weight=3.5, atol=ROUNDING)
def trees_forest(auc_by_trees, rng):
    """Gives a forest's AUC after each number of trees in `counts`.

    Average the first m trees' probabilities of class 1, row by row, and take one AUC of that.
    """
    return curves(auc_by_trees, rng, RandomForestClassifier(7, bootstrap=False))


@probe("auc_by_trees", weight=0.5, minor=True)
def trees_arguments(auc_by_trees, rng):
    """Leaves its arguments unchanged, and the model with all its trees.

    Read the trees; do not remove or refit any.
    """
    kept = []
    for model in GradientBoostingClassifier(n_estimators=2), RandomForestClassifier(2, bootstrap=False):
        model, X, y = ensemble_case(rng, model)
        trees = list(np.ravel(model.estimators_))
        arrays = unchanged(lambda *rest, model=model: auc_by_trees(model, *rest), X[:30], y[:30], [1])
        kept.append(arrays and model.n_estimators == 2 and list(np.ravel(model.estimators_)) == trees)
    return all(kept)


# head_to_head


@probe("head_to_head", weight=2.5, atol=ROUNDING)
def duel_means(head_to_head, rng):
    """Returns each model's mean score, in the order given.

    Use the folds of `cv` and the score that `scoring` names.
    """
    X, y, cv = contest(rng, 90, [-1, 0, 1.5], [3, 0.5, 2.5])
    results = [
        in_this_process(head_to_head, Reader(first), Reader(second), X, y, cv, scoring)
        for first, second, scoring in [(1, 2, "roc_auc"), (2, 1, "accuracy")]
    ]
    return [None if result is None else result[:2] for result in results]


@probe("head_to_head", weight=4, atol=ROUNDING)
def duel_p(head_to_head, rng):
    """Gives the corrected p-value, also for repeated folds.

    `n_train` and `n_test` are the rows that one fold trains on and holds out. Pass `scoring` on.
    """
    y = rng.permutation(60) % 2
    cv = RepeatedStratifiedKFold(n_splits=3, n_repeats=2, random_state=int(rng.integers(10**6)))
    held_out = np.array([rows for _, rows in cv.split(y, y)])
    while True:  # until the lead is neither certain nor nil, where every formula gives much the same p
        scores = np.outer(y - 0.5, [1.6, 0.8]) + rng.normal(size=(60, 2))
        leads = (((scores > 0) == y[:, None]) @ [1, -1])[held_out].sum(axis=1)
        if 1.1 * leads.std() < leads.mean() < 2 * leads.std():
            break
    X, y = as_tables(np.column_stack([np.arange(60), scores]), y, rng)
    result = in_this_process(head_to_head, Reader(2), Reader(1), X, y, cv, "accuracy")
    return None if result is None else result[2]


@probe("head_to_head", weight=0.5, minor=True)
def duel_arguments(head_to_head, rng):
    """Leaves its arguments unchanged, and the models unfitted.

    Fit a `clone` of each model.
    """
    models = Reader(1), Reader(2)
    X, y, cv = contest(rng, 24, [20, 20], [20, -20])
    return leaves_alone(lambda *rest: head_to_head(*models, *rest), models, X, y, cv, "accuracy")


# first_choice and diagnosis

FAMILIES = {"boost": "boosting", "forest": "forest", "linear": "linear", "logistic": "linear"}


def meaning(choice):
    """A choice in small letters. A longer name of one family, such as "random forest", is that family."""
    text = str(choice).strip().lower()
    named = {family for word, family in FAMILIES.items() if word in text}
    return named.pop() if len(named) == 1 else text


def choices(answer):
    """An answer's choices by item number."""
    items = answer.items() if hasattr(answer, "items") else enumerate(answer, 1)
    return {str(number).strip(): meaning(choice) for number, choice in items}


def well_formed(answer, items, options):
    given = choices(answer)
    return given.keys() == {str(i + 1) for i in range(items)} and set(given.values()) <= set(options)


@probe("first_choice", weight=FORM, minor=True)
def first_choice_form(first_choice, rng):
    """Names one family for each of the eight cases.

    Give a dict from each number, 1 to 8, to "boosting", "forest" or "linear".
    """
    return well_formed(first_choice, 8, ["boosting", "forest", "linear"])


@probe("diagnosis", weight=FORM, minor=True)
def diagnosis_form(diagnosis, rng):
    """Names one cause for each of the seven incidents.

    Give a dict from each number, 1 to 7, to one letter from "A" to "J".
    """
    return well_formed(diagnosis, 7, "abcdefghij")


def warm_up():
    rng = np.random.default_rng(0)
    X, y, cv = contest(rng, 12, [1, 1])
    for step in SimpleImputer(), StandardScaler(), OneHotEncoder():
        ColumnTransformer([("step", step, ["row"])]).fit(X).transform(X)
    cross_validate(Pipeline([("svm", SVC())]), X, y, cv=cv, scoring=["roc_auc", "accuracy"])
    for model in GradientBoostingClassifier(n_estimators=1), RandomForestClassifier(1):
        ensemble_case(rng, model)
    table_of(export_columns(rng, 4), rng).drop_duplicates()
