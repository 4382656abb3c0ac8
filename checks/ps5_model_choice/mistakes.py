"""Known wrong answers to ps5_model_choice, each with its hint."""

from boostlab.answers import Mistake


def forms(exercise, name, hint, *swaps):
    """One mistake, in each of the ways that it is written."""
    return [Mistake(exercise, name, swap=swap, hint=hint) for swap in swaps]


DEDUPE = "raw.drop_duplicates().copy()"
AMOUNT = "amount.mask(not_billed, 0)"
GENDER = 'initial.map({"f": "female", "m": "male"})'
RANGE = "tidy[column] = tidy[column].where(tidy[column].between(low, high))"

CLEANING = [
    *forms(
        "clean_churn",
        "duplicates kept",
        "The repeated rows are still there. `drop_duplicates` returns a new table: keep its result.",
        {DEDUPE: "raw.copy()"},
    ),
    *forms(
        "clean_churn",
        "every copy dropped",
        "A customer whose row is repeated disappears altogether. One copy must stay.",
        {DEDUPE: "raw.drop_duplicates(keep=False).copy()"},
    ),
    *forms(
        "clean_churn",
        "duplicates judged on some columns",
        "Rows that differ in one column are dropped as copies. Compare every column, the label included.",
        {DEDUPE: "raw.drop_duplicates(subset=NUMERIC + CATEGORICAL).copy()"},
        {DEDUPE: "raw.drop_duplicates(subset=NUMERIC).copy()"},
    ),
    *forms(
        "clean_churn",
        "every blank is 0",
        "Every blank total becomes 0. A customer of long standing has been billed: that amount is unknown.",
        {AMOUNT: "amount.fillna(0)"},
    ),
    *forms(
        "clean_churn",
        "no blank is 0",
        "Every blank total stays missing, a new customer's too. If you do set those, check that the test "
        "comes after the conversion to numbers, and that you assign in one step.",
        {AMOUNT: "amount"},
        {AMOUNT: 'amount\n    tidy["total_charges"][not_billed] = 0'},
    ),
    *forms(
        "clean_churn",
        "tenure of 1 left out",
        'A blank total at a tenure of exactly 1 stays missing. "At most 1" includes 1.',
        {"<= 1": "< 1"},
    ),
    *forms(
        "clean_churn",
        "real amounts zeroed",
        "New customers who do have a total lose it. Only a blank becomes 0.",
        {'amount.isna() & (tidy["tenure_months"] <= 1)': 'tidy["tenure_months"] <= 1'},
    ),
    *forms(
        "clean_churn",
        "one kind of blank",
        "Only one kind of blank becomes 0. The export has both an empty string and a space.",
        {"amount.isna()": '(tidy["total_charges"] == "")'},
        {"amount.isna()": '(tidy["total_charges"] == " ")'},
    ),
    *forms(
        "clean_churn",
        "totals left as text",
        "`total_charges` is still text. Convert it, and assign the result back to the column.",
        {AMOUNT: 'tidy["total_charges"]'},
    ),
    *forms(
        "clean_churn",
        "spaces in gender",
        "Genders with spaces around them are missed. Strip the spaces before you compare.",
        {".str.strip()": ""},
        {GENDER: 'tidy["gender"].str.lower().replace({"f": "female", "m": "male"})'},
    ),
    *forms(
        "clean_churn",
        "capitals in gender",
        "Genders in capitals are missed. Bring them to one letter case before you compare.",
        {".str.lower()": ""},
    ),
    *forms(
        "clean_churn",
        "initials not spelled out",
        "The one-letter genders do not become words. They are two more spellings to translate.",
        {GENDER: 'tidy["gender"].str.strip().str.lower()'},
        {GENDER: "initial"},
        {GENDER: 'tidy["gender"].str.strip().str.lower().map({"female": "female", "male": "male"})'},
    ),
    *forms(
        "clean_churn",
        "full words lost",
        "Genders that were whole words become missing: `map` gives NaN for any value that its dict lacks.",
        {".str[0]": ""},
    ),
    *forms(
        "clean_churn",
        "female contains male",
        'Women are recorded as men. The word "female" contains both "m" and "male".',
        {GENDER: 'np.where(tidy["gender"].str.lower().str.contains("m"), "male", "female")'},
    ),
    *forms(
        "clean_churn",
        "letters replaced inside words",
        "Some genders come out garbled. `.str.replace` works inside words; `replace` and `map` work on whole "
        "values.",
        {
            GENDER: (
                'tidy["gender"].str.strip().str.lower().str.replace("f", "female").str.replace("m", "male")'
            )
        },
    ),
    *forms(
        "clean_churn",
        "gender capitalised",
        'The genders start with a capital. The contract asks for "female" and "male".',
        {GENDER: 'initial.map({"f": "Female", "m": "Male"})'},
    ),
    *forms(
        "clean_churn",
        "values clipped",
        "Impossible values are moved to the nearest limit. That invents a value: make it missing.",
        {RANGE: "tidy[column] = tidy[column].clip(low, high)"},
    ),
    *forms(
        "clean_churn",
        "rows dropped",
        "Rows with an impossible or missing value are lost. Their other columns are good: keep them.",
        {RANGE: "tidy = tidy[tidy[column].between(low, high)]"},
        {RANGE: "tidy = tidy[~((tidy[column] < low) | (tidy[column] > high))]"},
        {"return tidy": "return tidy.dropna()"},
    ),
    *forms(
        "clean_churn",
        "whole row blanked",
        "One impossible value wipes out its whole row. Give `.loc` the column as well as the rows.",
        {RANGE: "tidy.loc[(tidy[column] < low) | (tidy[column] > high)] = np.nan"},
    ),
    *forms(
        "clean_churn",
        "impossible values kept",
        "The impossible values are all still there. Look for a two-step assignment such as `df[a][rows] = "
        "...`, a result that is not assigned, or an `&` that should be `|`.",
        {RANGE: "tidy[column][~tidy[column].between(low, high)] = np.nan"},
        {RANGE: "tidy[column].where(tidy[column].between(low, high), inplace=True)"},
        {RANGE: "tidy.loc[(tidy[column] < low) & (tidy[column] > high), column] = np.nan"},
    ),
    *forms(
        "clean_churn",
        "one limit only",
        "Values are caught on one side of their range only. Each column has a lower and an upper limit.",
        {".between(low, high)": " <= high"},
        {".between(low, high)": " >= low"},
    ),
    *forms(
        "clean_churn",
        "limits excluded",
        "Values exactly on a limit become missing. An age of 16 or of 100 is valid.",
        {"between(low, high)": 'between(low, high, inclusive="neither")'},
        {"between(low, high)": 'between(low, high, inclusive="left")'},
        {"between(low, high)": 'between(low, high, inclusive="right")'},
    ),
    *forms(
        "clean_churn",
        "one repair per row",
        "A row with several faults keeps some of them. The repairs are independent: look for an `elif` or a "
        "`break`.",
        {
            "    limits =": "    done = np.zeros(len(tidy), bool)\n    limits =",
            RANGE: (
                "bad = ~done & ((tidy[column] < low) | (tidy[column] > high))\n"
                "        tidy[column], done = tidy[column].mask(bad), done | bad"
            ),
        },
    ),
    *forms(
        "clean_churn",
        "gaps filled while cleaning",
        "Gaps are filled from the whole table, which lets held-out rows shape the training rows. Leave them "
        "to the pipeline.",
        {"return tidy": "return tidy.fillna(tidy[list(limits)].median())"},
        {"return tidy": "return tidy.fillna(tidy.median(numeric_only=True))"},
        {"return tidy": "return tidy.fillna(tidy.mean(numeric_only=True))"},
    ),
    *forms(
        "clean_churn",
        "index became a column",
        "The result has an extra column, `index`. `reset_index` adds it unless you pass `drop=True`.",
        {"return tidy": "return tidy.reset_index()"},
    ),
    *forms(
        "clean_churn",
        "raw table changed",
        "The caller's table is changed. Make a copy first, and clean that.",
        {DEDUPE: "raw\n    tidy.drop_duplicates(inplace=True)"},
        {DEDUPE: "raw", "return tidy": "return tidy.drop_duplicates()"},
    ),
]

MEDIAN = 'SimpleImputer(strategy="median")'
MODE = 'SimpleImputer(strategy="most_frequent")'
NUMBERS = f"make_pipeline({MEDIAN}, StandardScaler())"
STATELESS = "from sklearn.preprocessing import FunctionTransformer\n    for_numbers ="

PREPROCESSING = [
    *forms(
        "with_preprocessing",
        "mean, not median",
        "Numeric gaps get the mean, which one extreme value can drag far. Set the imputer's `strategy`.",
        {MEDIAN: "SimpleImputer()"},
    ),
    *forms(
        "with_preprocessing",
        "gaps filled with 0",
        "Numeric gaps get 0, which the model reads as a real and extreme value. Use the median.",
        {MEDIAN: 'SimpleImputer(strategy="constant")'},
    ),
    *forms(
        "with_preprocessing",
        "numbers not filled",
        "Numeric gaps reach the model. A scaler passes NaN through: put an imputer before it.",
        {NUMBERS: "StandardScaler()"},
    ),
    *forms(
        "with_preprocessing",
        "not scaled",
        "The numbers reach the model in their own units. Scale them after filling the gaps.",
        {NUMBERS: MEDIAN},
    ),
    *forms(
        "with_preprocessing",
        "another scaler",
        "The numbers are scaled, but not to mean 0 and standard deviation 1. Use the scaler in the table.",
        *(
            {"for_numbers =": "from sklearn import preprocessing\n    for_numbers =", "StandardScaler": name}
            for name in ["preprocessing.MinMaxScaler", "preprocessing.RobustScaler"]
        ),
    ),
    *forms(
        "with_preprocessing",
        "scaled before filling",
        "Columns with gaps do not end up with mean 0 and standard deviation 1. Fill first, then scale.",
        {NUMBERS: f"make_pipeline(StandardScaler(), {MEDIAN})"},
    ),
    *forms(
        "with_preprocessing",
        "steps side by side",
        "Each numeric column arrives twice, once filled and once scaled. A column transformer runs its "
        "entries side by side: chain the two steps in a pipeline.",
        {"(for_numbers, numeric)": f"({MEDIAN}, numeric), (StandardScaler(), numeric)"},
    ),
    *forms(
        "with_preprocessing",
        "statistics from the new rows",
        "New rows are filled or scaled with their own statistics, so a prediction depends on the rest of its "
        "batch. Use steps that learn in `fit` and only apply afterwards.",
        {"for_numbers =": STATELESS, MEDIAN: "FunctionTransformer(lambda t: t.fillna(t.median()))"},
        {"for_numbers =": STATELESS, "StandardScaler()": "FunctionTransformer(lambda t: stats.zscore(t))"},
    ),
    *forms(
        "with_preprocessing",
        "medians from the whole table",
        "The gaps get the medians of the notebook's table, held-out rows included: a leak. They must come "
        "from the rows given to `fit`.",
        *(
            {
                "for_numbers =": STATELESS,
                MEDIAN: f"FunctionTransformer(lambda t: t.fillna({table}[numeric].median()))",
            }
            for table in ["X_train", "churn"]
        ),
    ),
    *forms(
        "with_preprocessing",
        "gap as a category",
        "A gap in a categorical column becomes a category of its own. Fill it with the mode before encoding.",
        {f"make_pipeline({MODE}, encoder)": "encoder"},
        {MODE: 'SimpleImputer(strategy="constant")'},
    ),
    *forms(
        "with_preprocessing",
        "a category dropped",
        "A category has no column, so it looks just like an unknown one. Leave the encoder's `drop` alone.",
        {"OneHotEncoder(": 'OneHotEncoder(drop="first", '},
        {"OneHotEncoder(": 'OneHotEncoder(drop="if_binary", '},
    ),
    *forms(
        "with_preprocessing",
        "categories numbered",
        "The categories become 0, 1, 2 in one column, which invents an order. Give each a column of its own.",
        {
            'encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)': (
                "from sklearn.preprocessing import OrdinalEncoder\n"
                '    encoder = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)'
            )
        },
    ),
    *forms(
        "with_preprocessing",
        "indicators scaled",
        "The columns of 0s and 1s are scaled too. The scaler belongs to the numeric columns only.",
        {"(prepare, model)": "(prepare, StandardScaler(), model)"},
    ),
    *forms(
        "with_preprocessing",
        "new category refused",
        "A category that `fit` never saw raises an error. Look at the encoder's `handle_unknown`.",
        {'handle_unknown="ignore", ': ""},
    ),
    *forms(
        "with_preprocessing",
        "dummies made per batch",
        "New rows get different columns from the training rows. `pd.get_dummies` remembers nothing: use an "
        "encoder that is fitted.",
        {
            "for_numbers =": STATELESS,
            'OneHotEncoder(handle_unknown="ignore", sparse_output=False)': (
                "FunctionTransformer(lambda t: pd.get_dummies(pd.DataFrame(t)).to_numpy(float))"
            ),
        },
    ),
    *forms(
        "with_preprocessing",
        "sparse output",
        "With many categories the model receives a sparse matrix. Look at the encoder's `sparse_output`.",
        {", sparse_output=False": ""},
    ),
    *forms(
        "with_preprocessing",
        "mode from the new rows",
        "A categorical gap in a new row gets the mode of its own batch. Use a step that learns the mode in "
        "`fit`.",
        {"for_numbers =": STATELESS, MODE: "FunctionTransformer(lambda t: t.fillna(t.mode().iloc[0]))"},
    ),
    *forms(
        "with_preprocessing",
        "other columns passed through",
        "Columns that are in neither list reach the model, and one of them could be the label. Leave them "
        "out.",
        {"(for_words, categorical)": '(for_words, categorical), remainder="passthrough"'},
    ),
    *forms(
        "with_preprocessing",
        "model left out",
        "The pipeline never fits the model that it was given. Make the argument `model` its last step.",
        {"(prepare, model)": "(prepare)"},
        {"(prepare, model)": "(prepare, LogisticRegression())"},
    ),
    *forms(
        "with_preprocessing",
        "fitted in advance",
        "The pipeline comes back already fitted. Return it unfitted: each fold fits it on its own rows.",
        {"(prepare, model)": "(prepare, model).fit(X_train, y_train)"},
    ),
    *forms(
        "with_preprocessing",
        "column lists ignored",
        "The model gets the notebook's `NUMERIC` or `CATEGORICAL` columns, whichever were asked for. Use "
        "the arguments.",
        {"(for_words, categorical)": "(for_words, CATEGORICAL)"},
        {"(for_numbers, numeric)": "(for_numbers, NUMERIC)"},
        {"numeric), (for_words, categorical)": "NUMERIC), (for_words, CATEGORICAL)"},
    ),
]

CROSS_VALIDATE = 'aucs = cross_val_score(model, X, y, cv=cv, scoring="roc_auc")'
ERROR = "aucs.std(ddof=1) / np.sqrt(len(aucs))"
SCORER = 'get_scorer("roc_auc")'
SORT = '.sort_values("cv_auc", ascending=False, ignore_index=True)'


def fold_loop(
    fit="clone(model).fit(X.iloc[train], y.iloc[train])",
    score=f"{SCORER}(fitted, X.iloc[test], y.iloc[test])",
):
    """A swap that writes the scoreboard's cross-validation as a loop."""
    loop = f"""aucs = np.zeros(0)
        for train, test in cv.split(X, y):
            fitted = {fit}
            aucs = np.append(aucs, {score})"""
    return {CROSS_VALIDATE: loop}


def auc_of(scores):
    return f"roc_auc_score(y.iloc[test], {scores})"


PROBA, MARGIN = "fitted.predict_proba(X.iloc[test])", "fitted.decision_function(X.iloc[test])"
LABELS, HAS_PROBA = "fitted.predict(X.iloc[test])", 'hasattr(fitted, "predict_proba")'

SCOREBOARD = [
    *forms(
        "scoreboard",
        "accuracy, not AUC",
        "These scores come from predicted labels: they are accuracies, or AUCs of 0s and 1s. AUC needs "
        "scores that rank the rows. Check `scoring`, or what you pass to `roc_auc_score`.",
        {', scoring="roc_auc"': ""},
        fold_loop(score=auc_of(LABELS)),
    ),
    *forms(
        "scoreboard",
        "probability of class 0",
        "Your AUCs are 1 minus the right ones. Column 0 of `predict_proba` is the chance of staying.",
        fold_loop(score=auc_of(f"{PROBA}[:, 0] if {HAS_PROBA} else {MARGIN}")),
        fold_loop(score=auc_of(f"{PROBA}[:, 0] if {HAS_PROBA} else -{MARGIN}")),
    ),
    *forms(
        "scoreboard",
        "predict_proba assumed",
        "You ask the SVM for `predict_proba`, which it lacks. Which of its methods also ranks the rows?",
        fold_loop(score=auc_of(f"{PROBA}[:, 1]")),
        fold_loop(score=auc_of(f"{MARGIN} if isinstance(fitted, SVC) else {PROBA}[:, 1]")),
    ),
    *forms(
        "scoreboard",
        "decision_function assumed",
        "You ask every model for `decision_function`. Trees and many others have only `predict_proba`.",
        fold_loop(score=auc_of(MARGIN)),
    ),
    *forms(
        "scoreboard",
        "positions used as labels",
        "`cv.split` gives row positions, and you look them up in the index. Use `.iloc`, for `y` as well.",
        fold_loop("clone(model).fit(X.iloc[train], y[train])", f"{SCORER}(fitted, X.iloc[test], y[test])"),
        fold_loop("clone(model).fit(X.loc[train], y[train])", f"{SCORER}(fitted, X.loc[test], y[test])"),
    ),
    *forms(
        "scoreboard",
        "preprocessing added",
        "You wrap the models in the churn table's preprocessing. They bring their own, and `X` may be any "
        "table.",
        {"score(model,": "score(with_preprocessing(model, NUMERIC, CATEGORICAL),"},
    ),
    *forms(
        "scoreboard",
        "models missing",
        "Some models are not on the board. Look for a `return` or an `append` at the wrong indentation, or "
        "a `head()`.",
        {SORT: SORT + ".head()"},
        {"    return pd": "        return pd"},
        {"        entries.append": "    entries.append"},
    ),
    *forms(
        "scoreboard",
        "low AUC turned round",
        "An AUC below 0.5 is reported as 1 minus itself. A model that ranks backwards must show as one.",
        {"aucs.mean()": "max(aucs.mean(), 1 - aucs.mean())"},
    ),
    *forms(
        "scoreboard",
        "another model's error",
        "A model is given another model's `cv_se`. Keep each name, mean and error together in one row.",
        {SORT: SORT + ".assign(cv_se=error)"},
        {SORT: SORT + '.assign(cv_se=[entry["cv_se"] for entry in entries])'},
    ),
    *forms(
        "scoreboard",
        "SVM scored on labels",
        "The SVM is scored on its predicted labels, which is unfair to it. Use its `decision_function`.",
        fold_loop(score=auc_of(f"{PROBA}[:, 1] if {HAS_PROBA} else {LABELS}")),
    ),
    *forms(
        "scoreboard",
        "SVM left out",
        "A model without `predict_proba` is left off the board. Score it by its `decision_function`.",
        {
            "in models.items():": (
                'in models.items():\n        if not hasattr(model, "predict_proba"): continue'
            ),
            "DataFrame(entries)": 'DataFrame(entries, columns=["model", "cv_auc", "cv_se"])',
        },
    ),
    *forms(
        "scoreboard",
        "fitted on all rows",
        "The model is fitted on all rows, so it has seen the ones that it is scored on: a leak. Fit inside "
        "each fold, on its training rows.",
        fold_loop(fit="clone(model).fit(X, y)"),
    ),
    *forms(
        "scoreboard",
        "scored on training rows",
        "Each model is scored on the rows that it was fitted on. Score the rows that were held out.",
        fold_loop(score=f"{SCORER}(fitted, X.iloc[train], y.iloc[train])"),
    ),
    *forms(
        "scoreboard",
        "scaled before the folds",
        "`X` is scaled before the folds are cut, so held-out rows shape the training rows: a leak. The "
        "models do their own preprocessing.",
        {"entries = []": "entries = []\n    X = StandardScaler().fit_transform(X)"},
    ),
    *forms(
        "scoreboard",
        "splitter ignored",
        "The folds are not those of `cv`. Use the splitter that you were given.",
        {"cv=cv": "cv=5"},
        {"cv=cv": "cv=five_folds"},
        {"cv=cv": "cv=cv.get_n_splits()"},
    ),
    *forms(
        "scoreboard",
        "one AUC over all folds",
        "`cv_auc` is one AUC over the pooled predictions. Take an AUC in each fold, then their mean.",
        {
            "entries = []": "from sklearn.model_selection import cross_val_predict\n    entries = []",
            "aucs.mean()": (
                'roc_auc_score(y, cross_val_predict(model, X, y, cv=cv, method="predict_proba")[:, 1] '
                'if hasattr(model, "predict_proba") '
                'else cross_val_predict(model, X, y, cv=cv, method="decision_function"))'
            ),
        },
    ),
    *forms(
        "scoreboard",
        "best fold reported",
        "`cv_auc` is the best fold's score. Report the mean of the folds.",
        {"aucs.mean()": "aucs.max()"},
    ),
    *forms(
        "scoreboard",
        "population standard deviation",
        "`cv_se` is a little too small: it uses the population standard deviation. See `ddof`.",
        {"ddof=1": ""},
    ),
    *forms(
        "scoreboard",
        "standard deviation, not error",
        "`cv_se` is the spread of single folds. The mean of k folds varies less than one fold does.",
        {ERROR: "aucs.std(ddof=1)"},
        {ERROR: "aucs.std()"},
    ),
    *forms(
        "scoreboard",
        "wrong divisor",
        "`cv_se` has the wrong divisor. It is the square root of the number of folds in `cv`, which is not "
        "always five.",
        {"np.sqrt(len(aucs))": "len(aucs)"},
        {"len(aucs)": "len(y)"},
        {"len(aucs)": "5"},
    ),
    *forms(
        "scoreboard",
        "column missing",
        "The table needs columns named exactly `model`, `cv_auc` and `cv_se`. An index is not a column.",
        {SORT: SORT + '.set_index("model")'},
        {'"cv_se"': '"se"'},
    ),
    *forms(
        "scoreboard",
        "not best first",
        "The best model is not first. Sort by `cv_auc`, from high to low, and return the sorted table.",
        {SORT: ""},
        {"ascending=False": "ascending=True"},
        {'sort_values("cv_auc"': 'sort_values("model"'},
        {'.sort_values("cv_auc"': '.eval("low = cv_auc - cv_se").sort_values("low"'},
        {
            '"cv_se": error': '"cv_se": error, "accuracy": cross_val_score(model, X, y, cv=cv).mean()',
            'sort_values("cv_auc"': 'sort_values("accuracy"',
        },
    ),
    *forms(
        "scoreboard",
        "caller's models fitted",
        "The caller's models are changed. Fit a `clone`, so that each fold starts afresh.",
        fold_loop(fit="model.fit(X.iloc[train], y.iloc[train])"),
    ),
]

CORRECTION = "(1 / k + n_test / n_train)"
P_VALUE = "2 * stats.t.sf(abs(t), k - 1)"

PAIRED_TEST = [
    *forms(
        "corrected_paired_test",
        "no correction",
        "This is the plain paired t-test, which is too sure of itself. The variance needs the term for the "
        "rows that folds share.",
        {CORRECTION: "(1 / k)"},
        {"n_test / n_train": "n_test // n_train"},
    ),
    *forms(
        "corrected_paired_test",
        "unpaired",
        "The spread comes from each model's own scores, which mostly reflects easy and hard folds. Take the "
        "variance of the differences.",
        {"lead.var(ddof=1)": "(np.var(a, ddof=1) + np.var(b, ddof=1))"},
        {P_VALUE: "stats.ttest_ind(a, b).pvalue"},
    ),
    *forms(
        "corrected_paired_test",
        "population variance",
        "Your p is a little too small: s² is the sample variance, which divides by k − 1. See `ddof`.",
        {"ddof=1": ""},
    ),
    *forms(
        "corrected_paired_test",
        "one-sided",
        "Your p is half the right value. Either model could have been ahead, so count both tails.",
        {"2 * stats": "stats"},
        {P_VALUE: "stats.t.sf(t, k - 1)"},
    ),
    *forms(
        "corrected_paired_test",
        "sign of t kept",
        "When `b` is ahead, your p is 1 or more. Measure the tail from the size of t.",
        {"abs(t)": "t"},
        {P_VALUE: "min(1, 2 * stats.t.sf(t, k - 1))"},
    ),
    *forms(
        "corrected_paired_test",
        "wrong tail",
        "Your p is above 1: `cdf` is the area below a value, and you need the area beyond it.",
        {"t.sf": "t.cdf"},
    ),
    *forms(
        "corrected_paired_test",
        "sizes swapped",
        "The correction is upside down. It should shrink as the training part grows.",
        {"n_test / n_train": "n_train / n_test"},
    ),
    *forms(
        "corrected_paired_test",
        "share of all rows",
        "The correction divides by all the rows. It compares the held-out rows with the training rows alone.",
        {"n_test / n_train": "n_test / (n_train + n_test)"},
    ),
    *forms(
        "corrected_paired_test",
        "sizes ignored",
        "The correction is right for five folds only. Compute it from `n_train` and `n_test`.",
        {"n_test / n_train": "0.25"},
        {"n_test / n_train": "1 / (k - 1)"},
    ),
    *forms(
        "corrected_paired_test",
        "divided by k twice",
        "The variance is divided by k twice. The 1/k inside the bracket already does that.",
        {"np.sqrt(variance)": "np.sqrt(variance / k)"},
    ),
    *forms(
        "corrected_paired_test",
        "variance and deviation mixed up",
        "A variance and a standard deviation are mixed up. The bracket multiplies s², and t divides by the "
        "square root of that whole product.",
        {"lead.var(": "lead.std("},
        {"np.sqrt(variance)": "variance"},
        {"np.sqrt(variance)": f"({CORRECTION} * lead.std(ddof=1))"},
    ),
    *forms(
        "corrected_paired_test",
        "degrees of freedom",
        "The tail comes from the wrong distribution. Use Student's t, with one degree of freedom fewer than "
        "there are folds.",
        {"abs(t), k - 1": "abs(t), k"},
        {"stats.t.sf(abs(t), k - 1)": "stats.norm.sf(abs(t))"},
    ),
    *forms(
        "corrected_paired_test",
        "sign of the mean",
        "The mean has lost its sign or has the wrong one. It is positive when `a` is ahead, negative when "
        "`b` is.",
        {"np.subtract(a, b)": "np.subtract(b, a)"},
        {"return lead.mean()": "return abs(lead.mean())"},
    ),
    *forms(
        "corrected_paired_test",
        "t returned",
        "The first result is the t statistic. Return the mean difference there.",
        {"return lead.mean()": "return t"},
    ),
    *forms(
        "corrected_paired_test",
        "results swapped",
        "The two results are in the wrong order: the mean difference comes first.",
        {f"lead.mean(), {P_VALUE}": f"{P_VALUE}, lead.mean()"},
    ),
    *forms(
        "corrected_paired_test",
        "scores overwritten",
        "The caller's scores are overwritten. Put the differences in a new array.",
        {"lead = np.subtract(a, b)": "a -= b\n    lead = a"},
    ),
]

RUNNING = "np.cumsum(each, axis=0)"
STAGES = "[stage[:, 1] for stage in model.staged_predict_proba(X)]"
MEMBER = "member.predict_proba(X)[:, 1]"

TREES = [
    *forms(
        "auc_by_trees",
        "one tree too many",
        "Each AUC belongs to one tree more than was asked for. Position 0 holds the model with one tree.",
        {"m - 1": "m"},
        {STAGES: STAGES + "[1:]"},
        {RUNNING: RUNNING + "[1:]"},
        {RUNNING: "[np.mean(each[: m + 1], axis=0) for m in range(1, len(each) + 1)]"},
        {
            f"risks = {STAGES}": (
                f"return [roc_auc_score(y, p) for m, p in enumerate({STAGES}) if m in counts]"
            )
        },
    ),
    *forms(
        "auc_by_trees",
        "counts ignored",
        "The AUCs are not those of the tree counts in `counts`. Return one for each of those, and no others.",
        {"for m in counts": "for m in range(1, len(risks) + 1)"},
        {"for m in counts": "for m in range(1, len(counts) + 1)"},
        {"risks[m - 1]": "risks[-1]"},
    ),
    *forms(
        "auc_by_trees",
        "last tree unreachable",
        "A count that equals the number of trees gets no AUC. Check where your loop or slice ends.",
        {"for m in counts": "for m in range(1, len(risks)) if m in counts"},
        {"in model.estimators_]": "in model.estimators_[:-1]]"},
    ),
    *forms(
        "auc_by_trees",
        "refitted",
        "You fit new models on the very rows that you score. Use the trees that `model` already has.",
        {"risks[m - 1]": "clone(model).set_params(n_estimators=m).fit(X, y).predict_proba(X)[:, 1]"},
    ),
    *forms(
        "auc_by_trees",
        "one tree alone",
        "For a forest you score tree m alone. Combine it with all the trees before it.",
        {RUNNING: "each"},
    ),
    *forms(
        "auc_by_trees",
        "AUCs averaged",
        "You average the trees' AUCs. A forest averages their probabilities, and is better than its average "
        "tree.",
        {f"risks = {RUNNING}": "return [np.mean([roc_auc_score(y, p) for p in each[:m]]) for m in counts]"},
    ),
    *forms(
        "auc_by_trees",
        "votes, not probabilities",
        "The forest's trees cast votes of 0 or 1. Average their probabilities.",
        {MEMBER: "member.predict(X)"},
    ),
    *forms(
        "auc_by_trees",
        "AUC of labels",
        "The AUC is taken of predicted labels, which throws the ranking away. Use probabilities.",
        {STAGES: "list(model.staged_predict(X))"},
        {
            STAGES: "list(model.staged_predict(X))",
            RUNNING: f"[s / m > 0.5 for m, s in enumerate({RUNNING}, 1)]",
        },
    ),
    *forms(
        "auc_by_trees",
        "probability of class 0",
        "Your AUCs are 1 minus the right ones. Column 0 holds the probability of class 0.",
        {"stage[:, 1]": "stage[:, 0]", "(X)[:, 1]": "(X)[:, 0]"},
        {"stage[:, 1]": "stage[:, 0]"},
        {"(X)[:, 1]": "(X)[:, 0]"},
    ),
    *forms(
        "auc_by_trees",
        "stages added again",
        "The booster's stages are summed or averaged. Each stage already includes all the trees before it.",
        {STAGES: f"np.cumsum({STAGES}, axis=0)"},
    ),
    *forms(
        "auc_by_trees",
        "model changed",
        "The call changes the model or the data. Read the trees without cutting the model's own list.",
        {"    return [": "    model.estimators_ = model.estimators_[: counts[-1]]\n    return ["},
    ),
]

SIZES = "len(fitted_on), len(scored_on)"
FIRST, SECOND = "first, X, y, cv=cv, scoring=scoring", "second, X, y, cv=cv, scoring=scoring"


def on_both(old, new):
    return {call: call.replace(old, new) for call in (FIRST, SECOND)}


HEAD_TO_HEAD = [
    *forms(
        "head_to_head",
        "plain t-test",
        "This p is from the plain paired t-test. Use your corrected one.",
        {"b.mean(), p": "b.mean(), stats.ttest_rel(a, b).pvalue"},
    ),
    *forms(
        "head_to_head",
        "sizes swapped",
        "The training and held-out sizes have changed places. `cv.split` yields the training rows first.",
        {SIZES: "len(scored_on), len(fitted_on)"},
    ),
    *forms(
        "head_to_head",
        "all rows as n_train",
        "`n_train` is the size of the whole table. A fold trains on fewer rows than that.",
        {"len(fitted_on)": "len(y)"},
    ),
    *forms(
        "head_to_head",
        "sizes fixed",
        "The sizes are those of five folds, whatever `cv` is. Read them from one of its splits.",
        {SIZES: "600, 150"},
        {SIZES: "len(y) * 0.8, len(y) * 0.2"},
    ),
    *forms(
        "head_to_head",
        "repeats counted as folds",
        "The fold size is the table's size over the number of scores. Repeats add scores without making a "
        "fold smaller: read the sizes from a split.",
        {SIZES: "len(y) - len(y) / len(a), len(y) / len(a)"},
    ),
    *forms(
        "head_to_head",
        "scoring ignored",
        "The same score is used whatever `scoring` says. Pass it on, for both models.",
        on_both(", scoring=scoring", ""),
        on_both("=scoring", '="roc_auc"'),
        {"a.mean(), b.mean()": '*(scoreboard({"": m}, X, y, cv)["cv_auc"].item() for m in (first, second))'},
    ),
    *forms(
        "head_to_head",
        "splitter ignored",
        "The folds are not those of `cv`. Use the splitter that you were given, for both models.",
        on_both("cv=cv", "cv=5"),
        on_both("cv=cv", "cv=five_folds"),
    ),
    *forms(
        "head_to_head",
        "means swapped",
        "The two means are in the wrong order. The first model's comes first.",
        {"a.mean(), b.mean()": "b.mean(), a.mean()"},
    ),
    *forms(
        "head_to_head",
        "sign of t kept",
        "When the second model is ahead, your p is above 1. Call your `corrected_paired_test`.",
        {"b.mean(), p": "b.mean(), p if a.mean() > b.mean() else 2 - p"},
    ),
    *forms(
        "head_to_head",
        "difference for p",
        "The third result is the mean difference. The p-value is the second thing that the test returns.",
        {"_, p =": "p, _ ="},
    ),
    *forms(
        "head_to_head",
        "caller's models fitted",
        "The caller's models are changed. Fit only clones of them.",
        {"    return": "    first.fit(X, y)\n    return"},
    ),
]


def tempted(exercise, item, right, hints):
    """The mistakes of choosing each of `hints`' options for one scenario."""
    return [
        Mistake(
            exercise,
            f"{option} for {item}",
            swap={f'{item}: "{right}"': f'{item}: "{option}"'},
            hint=f"Item {item}: {hint}",
        )
        for option, hint in hints.items()
    ]


CASES = {
    (1, "boosting"): {
        "forest": (
            "a forest is the safe default, but this team has the rows and the time to tune for the last "
            "0.001."
        ),
        "linear": "a weighted sum misses interactions, and 4 million rows are plenty to learn them from.",
    },
    (2, "linear"): {
        "boosting": "55 rows cannot both train a booster and tell it when to stop.",
        "forest": (
            "trees would cut 55 rows into tiny leaves, to imitate effects that are believed to be steady."
        ),
    },
    (3, "forest"): {
        "boosting": (
            "a booster keeps returning to the rows that it gets wrong, and here many of those are "
            "mislabelled."
        ),
        "linear": (
            "it would withstand the noise, but it cannot follow a pattern that is far from a straight line."
        ),
    },
    (4, "linear"): {
        "boosting": (
            "in a booster's trees, what one answer is worth depends on the others. No fixed table holds that."
        ),
        "forest": (
            "a forest's importances describe the whole model. They do not add up to one applicant's score."
        ),
    },
    (5, "boosting"): {
        "forest": (
            "the labels are good and the table is large. Which libraries split on 3,000 categories directly?"
        ),
        "linear": (
            "it would need 3,000 extra columns and every gap filled. Another family takes both as they are."
        ),
    },
    (6, "linear"): {
        "boosting": "a booster is made of trees, and its forecast goes flat beyond the last split.",
        "forest": "a forest averages values that it has seen, so it cannot forecast a higher one.",
    },
    (7, "forest"): {
        "boosting": (
            "each boosted tree needs the errors of all those before it, so the machines would have to talk."
        ),
        "linear": "a weighted sum misses the interactions.",
    },
    (8, "forest"): {
        "boosting": (
            "a booster's number of trees needs tuning, and you have no validation set and only one fit."
        ),
        "linear": "it is quick, but it misses thresholds and interactions.",
    },
}

INCIDENTS = {
    (1, "B"): {
        "G": "the predictions still arrive on time. It is their quality that fell.",
        "J": "the data is the same, so its labels are too. Only the length of the fit changed.",
        "F": "the software is the same. Only the length of the fit changed.",
    },
    (2, "D"): {
        "A": "the preprocessing saw only training rows. What else did `X_b` help to choose?",
        "B": "early stopping is in use, so the count was tuned. Which rows tuned it?",
        "I": "no row is repeated. What else did `X_b` help to choose?",
    },
    (3, "H"): {
        "A": (
            "a preprocessing leak would flatter all three models. Why is the one that memorises trusted most?"
        ),
        "I": (
            "copies would flatter the tree's CV score too, and that is the worst. Which rows set the weights?"
        ),
        "B": "there is no booster here. Which predictions were the weights learned from?",
    },
    (4, "C"): {
        "A": (
            "that leak flatters a CV score. It cannot make a live prediction depend on the rest of its batch."
        ),
        "F": "both requests go to the same running server, with the same libraries.",
        "E": "the customer's values are the same both times. Only the other rows differ.",
    },
    (5, "F"): {
        "B": "nobody asked for more trees: the script is the same. What else does a rebuild replace?",
        "C": "the model already differs after training, before anything is served.",
    },
    (6, "J"): {
        "E": "the columns' ranges have not changed. What did change is who records the outcome.",
        "B": "the model's settings are as they were. What changed in spring is who records the outcome.",
        "C": "the trouble shows in the training rows' own losses, before anything is served.",
    },
    (7, "G"): {
        "B": "early stopping chose the count, and the answers are good. The complaint is about time.",
        "D": "the model does well on fresh data. The complaint is about time.",
    },
}

ONE_ANSWER = "Every item has the same answer, which earns nothing. Decide each one by itself."

SCENARIOS = [
    *(mistake for key, hints in CASES.items() for mistake in tempted("first_choice", *key, hints)),
    *(mistake for key, hints in INCIDENTS.items() for mistake in tempted("diagnosis", *key, hints)),
    Mistake(
        "first_choice",
        "one answer for all",
        code='first_choice = dict.fromkeys(range(1, 9), "boosting")',
        hint=ONE_ANSWER,
    ),
    Mistake(
        "diagnosis", "one answer for all", code='diagnosis = dict.fromkeys(range(1, 8), "A")', hint=ONE_ANSWER
    ),
]

MISTAKES = [*CLEANING, *PREPROCESSING, *SCOREBOARD, *PAIRED_TEST, *TREES, *HEAD_TO_HEAD, *SCENARIOS]
