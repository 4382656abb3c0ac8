"""Right answers to ps5_model_choice, written in other ways."""

from boostlab.answers import Equivalent, Variant

CLEANING = [
    Variant("clean_churn", "a new index", swap={"return tidy": "return tidy.reset_index(drop=True)"}),
    Variant("clean_churn", "the last copy kept", swap={"drop_duplicates()": 'drop_duplicates(keep="last")'}),
    Variant(
        "clean_churn", "rows and columns reordered", swap={"return tidy": "return tidy.iloc[::-1, ::-1]"}
    ),
    Variant("clean_churn", "nullable types", swap={"return tidy": "return tidy.convert_dtypes()"}),
    Variant("clean_churn", "no explicit copy", swap={".copy()": ""}),
    Variant(
        "clean_churn",
        "gender as a category",
        swap={"return tidy": 'return tidy.astype({"gender": "category"})'},
    ),
    Variant(
        "clean_churn",
        "loc, with duplicates dropped last",
        code="""
        def clean_churn(raw):
            df = raw.copy()
            blank = df["total_charges"].str.strip() == ""
            df.loc[blank, "total_charges"] = np.nan
            df.loc[blank & (df["tenure_months"] < 2), "total_charges"] = 0
            df["total_charges"] = df["total_charges"].astype(float)
            words = df["gender"].astype(str).str.strip().str.lower()
            df["gender"] = words.replace({"m": "male", "f": "female"})
            df.loc[(df.age < 16) | (df.age > 100), "age"] = np.nan
            df.loc[~df.satisfaction_score.between(1, 10), "satisfaction_score"] = None
            df.loc[~df.monthly_charges.between(0, 500), "monthly_charges"] = pd.NA
            df.drop_duplicates(inplace=True)
            return df
        """,
    ),
    Variant(
        "clean_churn",
        "row by row",
        code="""
        def clean_churn(raw):
            rows = raw[~raw.duplicated()].to_dict("records")
            ranges = ("age", 16, 100), ("satisfaction_score", 1, 10), ("monthly_charges", 0, 500)
            for row in rows:
                if row["total_charges"].strip():
                    row["total_charges"] = float(row["total_charges"])
                else:
                    row["total_charges"] = 0 if row["tenure_months"] <= 1 else None
                row["gender"] = "female" if "f" in row["gender"].lower() else "male"
                for name, low, high in ranges:
                    if not low <= row[name] <= high:
                        row[name] = math.nan
            return pd.DataFrame(rows)
        """,
    ),
    Variant(
        "clean_churn",
        "a chain, with a pattern and a dict of spellings",
        code="""
        def clean_churn(raw, verbose=True):
            words = {s: word for word, spellings in churn_data.SPELLINGS.items() for s in spellings}
            df = raw.drop_duplicates(ignore_index=True).assign(
                gender=lambda t: t.gender.map(words),
                total_charges=lambda t: t.total_charges.replace("^ *$", np.nan, regex=True).astype(float),
                age=lambda t: np.where(t.age.isin(range(16, 101)), t.age, np.nan),
                satisfaction_score=lambda t: t.satisfaction_score.apply(lambda s: s if 0 < s < 11 else None),
                monthly_charges=lambda t: t.monthly_charges.mask(t.eval("~(0 <= monthly_charges <= 500)")),
            )
            new = df.query("tenure_months <= 1").index
            df.loc[new, "total_charges"] = df.loc[new, "total_charges"].fillna(0)
            if verbose:
                print(df.isna().sum())
            return df
        """,
    ),
]

PREPROCESSING = [
    Variant("with_preprocessing", "a clone", swap={"(prepare, model)": "(prepare, clone(model))"}),
    Variant(
        "with_preprocessing",
        "tables between the steps",
        swap={"(prepare, model)": '(prepare.set_output(transform="pandas"), model)'},
    ),
    Variant("with_preprocessing", "infrequent if any", swap={'"ignore"': '"infrequent_if_exist"'}),
    Variant("with_preprocessing", "whole numbers", swap={"OneHotEncoder(": "OneHotEncoder(dtype=int, "}),
    Variant(
        "with_preprocessing",
        "named steps, categories first, dense by threshold",
        code="""
        def with_preprocessing(model, numeric, categorical):
            hot = OneHotEncoder(handle_unknown="ignore")
            words = Pipeline([("fill", SimpleImputer(strategy="most_frequent")), ("hot", hot)])
            numbers = Pipeline([("fill", SimpleImputer(strategy="median")), ("scale", StandardScaler())])
            branches = [("cat", words, categorical), ("num", numbers, numeric)]
            both = ColumnTransformer(branches, sparse_threshold=0)
            return Pipeline([("prep", both), ("model", model)])
        """,
    ),
    Variant(
        "with_preprocessing",
        "a transformer of one's own",
        code="""
        class Prepare(BaseEstimator):
            def __init__(self, numeric, categorical):
                self.numeric, self.categorical = numeric, categorical

            def fit(self, X, y=None):
                self.fill_ = {**X[self.numeric].median(), **X[self.categorical].mode().iloc[0]}
                X = X.fillna(self.fill_)
                self.mean_, self.std_ = X[self.numeric].mean(), X[self.numeric].std(ddof=0)
                self.levels_ = [(name, level) for name in self.categorical for level in X[name].unique()]
                return self

            def transform(self, X):
                X = X.fillna(self.fill_)
                flags = [X[name] == level for name, level in self.levels_]
                return np.column_stack([(X[self.numeric] - self.mean_) / self.std_, *flags])

        def with_preprocessing(model, numeric, categorical):
            return make_pipeline(Prepare(numeric, categorical), model)
        """,
    ),
    Variant(
        "with_preprocessing",
        "filled, then encoded, then made dense",
        code="""
        from sklearn.preprocessing import FunctionTransformer

        def with_preprocessing(model, numeric, categorical, scale=True):
            fill = make_column_transformer(
                (SimpleImputer(strategy="median"), numeric),
                (SimpleImputer(strategy="most_frequent"), categorical),
                verbose_feature_names_out=False,
            ).set_output(transform="pandas")
            encode = make_column_transformer(
                (StandardScaler() if scale else "passthrough", numeric),
                (OneHotEncoder(handle_unknown="ignore"), categorical),
            )
            dense = FunctionTransformer(lambda X: X.toarray() if hasattr(X, "toarray") else X)
            return make_pipeline(fill, encode, dense, clone(model))
        """,
    ),
]

SCOREBOARD = [
    Variant("scoreboard", "the old index", swap={", ignore_index=True": ""}),
    Variant("scoreboard", "rounded", swap={"ignore_index=True)": "ignore_index=True).round(3)"}),
    Variant("scoreboard", "an extra column", swap={'"cv_se": error': '"cv_se": error, "worst": aucs.min()'}),
    Variant("scoreboard", "SciPy's error", swap={"aucs.std(ddof=1) / np.sqrt(len(aucs))": "stats.sem(aucs)"}),
    Variant("scoreboard", "in parallel", swap={"cv=cv": "cv=cv, n_jobs=-1"}),
    Variant("scoreboard", "the splitter's count", swap={"len(aucs)": "cv.n_splits"}),
    Variant("scoreboard", "arrays", swap={"(model, X, y,": "(model, X.to_numpy(), y.to_numpy(),"}),
    Variant(
        "scoreboard",
        "a loop for arrays only",
        swap={
            'cross_val_score(model, X, y, cv=cv, scoring="roc_auc")': (
                'np.array([get_scorer("roc_auc")(clone(model).fit(X[a], y[a]), X[b], y[b]) '
                "for a, b in cv.split(X, y)])"
            )
        },
    ),
    Variant(
        "scoreboard",
        "training scores too",
        swap={
            "cross_val_score(": "cross_validate(",
            'scoring="roc_auc")': 'scoring="roc_auc", return_train_score=True)["test_score"]',
        },
    ),
    Variant(
        "scoreboard",
        "a loop, folds outermost",
        code="""
        def scoreboard(models, X, y, cv):
            scores = {name: [] for name in models}
            for train, test in cv.split(X, y):
                for name in models:
                    fitted = copy.deepcopy(models[name]).fit(X.iloc[train], y.iloc[train])
                    try:
                        ranks = fitted.decision_function(X.iloc[test])
                    except AttributeError:
                        ranks = fitted.predict_proba(X.iloc[test])[:, 1]
                    scores[name].append(roc_auc_score(y.iloc[test], ranks))
            folds = pd.DataFrame(scores)
            board = pd.DataFrame({"model": folds.columns, "cv_auc": folds.mean(), "cv_se": folds.sem()})
            return board.sort_values("cv_auc").iloc[::-1]
        """,
    ),
    Variant(
        "scoreboard",
        "several scores, a timer and a default splitter",
        code="""
        def scoreboard(models, X, y, cv=None, digits=4):
            rows = {}
            for name, model in models.items():
                began = time.time()
                got = cross_validate(
                    clone(model), X, y, cv=cv or five_folds, scoring=["roc_auc", "f1"], error_score="raise"
                )
                aucs = got["test_roc_auc"]
                error = aucs.std() / math.sqrt(cv.get_n_splits() - 1)
                rows[name] = aucs.mean(), error, got["test_f1"].mean(), time.time() - began
            board = pd.DataFrame.from_dict(rows, orient="index", columns=["cv_auc", "cv_se", "f1", "time"])
            return board.rename_axis("model").reset_index().nlargest(len(rows), "cv_auc").round(digits)
        """,
    ),
]

PAIRED_TEST = [
    Variant(
        "corrected_paired_test",
        "by cdf",
        swap={"stats.t.sf(abs(t), k - 1)": "(1 - stats.t.cdf(abs(t), k - 1))"},
    ),
    Variant(
        "corrected_paired_test", "a Series", swap={"np.subtract(a, b)": "pd.Series(a - b)", "ddof=1": ""}
    ),
    Variant(
        "corrected_paired_test",
        "the plain t, rescaled and rounded",
        code="""
        def corrected_paired_test(a, b, n_train, n_test):
            t = stats.ttest_rel(a, b).statistic / math.sqrt(1 + len(a) * n_test / n_train)
            return [round(a.mean() - b.mean(), 4), round(stats.f.sf(t * t, 1, len(a) - 1), 4)]
        """,
    ),
    Variant(
        "corrected_paired_test",
        "plain Python",
        code="""
        def corrected_paired_test(a, b, n_train, n_test):
            d = [x - y for x, y in zip(a, b)]
            mean = sum(d) / len(d)
            s2 = sum((x - mean) ** 2 for x in d) / (len(d) - 1)
            se = math.sqrt(s2 / len(d) + s2 * n_test / n_train + 1e-12)
            return mean, 2 * stats.t(len(d) - 1).cdf(-abs(mean) / se)
        """,
    ),
    Variant(
        "corrected_paired_test",
        "guards, defaults and a named tuple",
        code="""
        from collections import namedtuple

        def corrected_paired_test(a, b, n_train=600, n_test=150, alpha=0.05):
            d = np.asarray(a, float) - np.asarray(b, float)
            if d.ndim != 1 or len(d) < 2 or not 0 < n_test:
                raise ValueError("needs two folds")
            if np.allclose(d, d[0]):
                return float(d[0]), 1.0
            t = d.mean() / (np.sqrt(np.cov(d) * (1 / d.size + n_test / n_train)) + 1e-8)
            p = 2 * min(stats.t.cdf(t, d.size - 1), stats.t.sf(t, d.size - 1))
            return namedtuple("Result", "gap p")(round(d.mean(), 3), round(float(p), 3))
        """,
    ),
]

TREES = [
    Variant(
        "auc_by_trees",
        "log-odds",
        swap={"stage[:, 1]": "stage.ravel()", "model.staged_predict_proba": "model.staged_decision_function"},
    ),
    Variant(
        "auc_by_trees",
        "means and an array",
        code="""
        def auc_by_trees(model, X, y, counts):
            if isinstance(model, RandomForestClassifier):
                trees = model.estimators_
                scores = [np.mean([t.predict_proba(X) for t in trees[:m]], axis=0) for m in counts]
            else:
                scores = [p for m, p in enumerate(model.staged_predict_proba(X), 1) if m in counts]
            return np.array([roc_auc_score(y, p[:, 1]) for p in scores])
        """,
    ),
    Variant(
        "auc_by_trees",
        "a shortened copy",
        code="""
        def auc_by_trees(model, X, y, counts):
            aucs = []
            for m in counts:
                short = copy.copy(model)
                short.estimators_, short.n_estimators = model.estimators_[:m], m
                aucs.append(roc_auc_score(y, short.predict_proba(X)[:, 1]))
            return aucs
        """,
    ),
    Variant(
        "auc_by_trees",
        "a running total and a Series",
        code="""
        def auc_by_trees(model, X, y, counts):
            total, aucs = np.zeros(len(X)), {}
            for m, tree in enumerate(np.ravel(model.estimators_), start=1):
                total += tree.predict_proba(X)[:, -1] if hasattr(tree, "predict_proba") else tree.predict(X)
                if m in counts:
                    aucs[m] = round(roc_auc_score(y, total / m), 3)
            return pd.Series(aucs)
        """,
    ),
]

HEAD_TO_HEAD = [
    Variant(
        "head_to_head",
        "mean sizes",
        swap={"len(fitted_on), len(scored_on)": "*np.mean([list(map(len, s)) for s in cv.split(X, y)], 0)"},
    ),
    Variant("head_to_head", "in parallel", swap={"(first, X, y,": "(first, X, y, n_jobs=2,"}),
    Variant("head_to_head", "the test reversed", swap={"test(a, b,": "test(b, a,"}),
    Variant(
        "head_to_head",
        "a loop and a list",
        code="""
        def head_to_head(first, second, X, y, cv, scoring):
            scorer, rows = get_scorer(scoring), []
            for train, test in cv.split(X, y):
                fitted = [clone(model).fit(X.iloc[train], y.iloc[train]) for model in (first, second)]
                rows.append([scorer(model, X.iloc[test], y.iloc[test]) for model in fitted])
            a, b = np.transpose(rows)
            result = corrected_paired_test(a, b, n_train=len(train), n_test=len(test))
            return [a.mean(), b.mean(), result[1]]
        """,
    ),
    Variant(
        "head_to_head",
        "folds listed once, and the test written out",
        code="""
        def head_to_head(first, second, X, y, cv, scoring="accuracy"):
            X, y = np.asarray(X), np.asarray(y)
            folds = list(cv.split(X, y))
            a, b = (cross_validate(m, X, y, cv=folds, scoring=scoring)["test_score"] for m in (first, second))
            ratio = len(folds[-1][1]) / len(folds[-1][0])
            t = stats.ttest_rel(a, b).statistic / np.sqrt(1 + len(folds) * ratio)
            return np.array([a.mean(), b.mean(), 2 * stats.t.sf(abs(t), len(folds) - 1)])
        """,
    ),
]

SCENARIOS = [
    Variant(
        "first_choice",
        "capitals and spaces",
        swap={'1: "boosting"': '1: " Boosting "', '2: "linear"': '2: "LINEAR"'},
    ),
    Variant(
        "first_choice",
        "the families' longer names",
        swap={
            '1: "boosting"': '1: "gradient boosting"',
            '2: "linear"': '2: "logistic regression"',
            '3: "forest"': '3: "Random Forest"',
            '4: "linear"': '4: "A linear model"',
        },
    ),
    Variant("first_choice", "a number as text", swap={"3:": '"3":'}),
    Variant("diagnosis", "small letters and spaces", swap={'"B"': '"b"', '"D"': '" d "'}),
    Variant("diagnosis", "a list", code='diagnosis = list("BDHCFJG")'),
]

VARIANTS = [*CLEANING, *PREPROCESSING, *SCOREBOARD, *PAIRED_TEST, *TREES, *HEAD_TO_HEAD, *SCENARIOS]

SORTED = "return pd.DataFrame(entries).sort_values('cv_auc', ascending=False, ignore_index={})"

EQUIVALENT = [
    Equivalent("scoreboard", f"{SORTED.format(True)} => {SORTED.format(False)}", "Any index will do."),
]
