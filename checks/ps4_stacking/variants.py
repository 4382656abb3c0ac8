"""Right answers that differ from the reference. Each must earn full marks."""

from boostlab.answers import Equivalent, Variant

VOTE = "np.average(table, axis=1, weights=weights)"
COLUMN = "out_of_fold_predictions(model, X, y, cv)"

VARIANTS = [
    Variant("probability_table", "transposed", swap={"np.column_stack": "np.array", "bases])": "bases]).T"}),
    Variant("probability_table", "last column", swap={"[:, 1]": "[:, -1]"}),
    Variant("probability_table", "slices", swap={"np.column_stack": "np.hstack", "[:, 1]": "[:, 1:]"}),
    Variant("probability_table", "by classes_", swap={"[:, 1]": "[:, list(base.classes_).index(1)]"}),
    Variant(
        "probability_table",
        "filled in, single precision",
        code="""
        def probability_table(bases, X):
            table = np.empty((X.shape[0], len(bases)), dtype=np.float32)
            for j in range(len(bases)):
                table[:, j] = 1 - bases[j].predict_proba(X)[:, 0]
            return table
        """,
    ),
    Variant(
        "probability_table",
        "lists, row by row",
        code="""
        def probability_table(bases, X):
            return [[base.predict_proba([row])[0][1] for base in bases] for row in X]
        """,
    ),
    Variant(
        "probability_table",
        "a data frame, with input checks",
        code="""
        def probability_table(bases, X, positive=1):
            assert all(base.n_features_in_ == X.shape[1] for base in bases)
            return pd.DataFrame({j: base.predict_proba(X)[:, positive] for j, base in enumerate(bases)})
        """,
    ),
    Variant(
        "soft_vote",
        "a series",
        code="""
        def soft_vote(table, weights=None):
            frame = pd.DataFrame(table)
            return frame.mean(axis=1) if weights is None else frame.dot(weights / np.sum(weights))
        """,
    ),
    Variant("soft_vote", "a list", swap={VOTE: f"list({VOTE})"}),
    Variant(
        "soft_vote",
        "product",
        swap={VOTE: "table.mean(1) if weights is None else table @ weights / sum(weights)"},
    ),
    Variant(
        "soft_vote",
        "a copy normalised in place",
        code="""
        def soft_vote(table, weights=None):
            w = np.ones(table.shape[1]) if weights is None else np.array(weights, dtype=float)
            w /= w.sum() + 1e-9
            return (table * w).sum(axis=1)
        """,
    ),
    Variant(
        "soft_vote",
        "loops and input checks",
        code="""
        def soft_vote(table, weights=None):
            if weights is None:
                weights = [1] * len(table[0])
            if len(weights) != len(table[0]) or min(weights) < 0:
                raise ValueError("one weight for each model, none negative")
            return np.array([sum(w * p for w, p in zip(weights, row)) / sum(weights) for row in table])
        """,
    ),
    Variant("stack_by_hand", "rounded", code="stack_by_hand = 0.818"),
    Variant("stack_by_hand", "two decimals", code="stack_by_hand = 0.82"),
    Variant("stack_by_hand", "cut short", code="stack_by_hand = 0.817"),
    Variant(
        "stack_by_hand", "expit", code="stack_by_hand = expit(np.dot([-1, 2, 4], [0.8, 0.6, 0.9]) - 2.5)"
    ),
    Variant("stack_by_hand", "an array of one", code="stack_by_hand = expit(np.array([1.5]))"),
    Variant(
        "predict_stack",
        "own table",
        swap={"probability_table(bases, X)": "np.stack([b.predict_proba(X)[:, 1] for b in bases], axis=1)"},
    ),
    Variant(
        "predict_stack",
        "a data frame in, a list out",
        swap={
            "probability_table(bases, X))[:, 1]": "pd.DataFrame(probability_table(bases, X)))[:, -1].tolist()"
        },
    ),
    Variant(
        "predict_stack",
        "input checks",
        code="""
        def predict_stack(bases, meta, X):
            from sklearn.utils.validation import check_is_fitted

            check_is_fitted(meta)
            if meta.n_features_in_ != len(bases):
                raise ValueError("one feature for each base")
            return pd.Series(meta.predict_proba(probability_table(bases, X)).T[1])
        """,
    ),
    Variant(
        "out_of_fold_predictions",
        "one clone, refitted on every fold",
        swap={"clone(model)": "shared", "for seen,": "shared = clone(model)\n    for seen,"},
    ),
    Variant(
        "out_of_fold_predictions",
        "one deep copy, and each fold's scores printed",
        code="""
        def out_of_fold_predictions(model, X, y, cv=None, verbose=True):
            from sklearn.model_selection import check_cv

            model, cv = copy.deepcopy(model), check_cv(cv, y, classifier=True)
            oof = np.zeros((len(y), 2))
            for fold, (train, test) in enumerate(cv.split(X, y)):
                model.fit(X[train, :], y[train])
                oof[test] += model.predict_proba(X[test, :])
                if verbose:
                    print(fold, cv.n_splits, log_loss(y[test], oof[test, 1]), model.score(X[test], y[test]))
            return pd.Series(oof[:, 1], name="oof")
        """,
    ),
    Variant("out_of_fold_predictions", "deep copies", swap={"clone(model)": "copy.deepcopy(model)"}),
    Variant("out_of_fold_predictions", "NaN first", swap={"np.zeros(len(X))": "np.full(y.shape, np.nan)"}),
    Variant("out_of_fold_predictions", "keywords", swap={"cv.split(X, y)": "list(cv.split(X=X, y=y))[::-1]"}),
    Variant(
        "out_of_fold_predictions", "split on labels", swap={"cv.split(X, y)": "cv.split(np.zeros(len(y)), y)"}
    ),
    Variant(
        "out_of_fold_predictions",
        "all rows predicted, the held-out ones kept",
        swap={"predict_proba(X[unseen])[:, 1]": "predict_proba(X)[unseen, 1]"},
    ),
    Variant(
        "out_of_fold_predictions",
        "concatenated, then sorted",
        code="""
        def out_of_fold_predictions(model, X, y, cv):
            values, order = [], []
            for train, test in cv.split(X, y):
                m = clone(model)
                m.fit(X[train], y[train])
                values.extend(m.predict_proba(X[test])[:, 1])
                order.extend(test)
            return np.array(values)[np.argsort(order)]
        """,
    ),
    Variant(
        "out_of_fold_predictions",
        "masks, a helper and a dict",
        code="""
        def _fitted(model, X, y, test):
            keep = np.ones(len(y), dtype=bool)
            keep[test] = False
            return clone(model).fit(X[keep], y[keep])

        def out_of_fold_predictions(model, X, y, cv):
            found = {}
            for _, test in cv.split(X, y):
                m = _fitted(model, X, y, test)
                for i in test:
                    found[i] = m.predict_proba(X[i].reshape(1, -1))[0, 1]
            return [found[i] for i in range(len(y))]
        """,
    ),
    Variant(
        "out_of_fold_predictions",
        "pandas",
        code="""
        def out_of_fold_predictions(model, X, y, cv):
            X, y = pd.DataFrame(X), pd.Series(y)
            clones = [clone(model) for _ in range(cv.get_n_splits(X, y))]
            pieces = [
                pd.Series(m.fit(X.iloc[a], y.iloc[a]).predict_proba(X.iloc[b])[:, 1], index=b)
                for m, (a, b) in zip(clones, cv.split(X, y))
            ]
            return pd.concat(pieces).sort_index().to_numpy()
        """,
    ),
    Variant(
        "out_of_fold_predictions",
        "compared with the library",
        swap={
            "return oof_column": 'library = cross_val_predict(model, X, y, cv=cv, method="predict_proba")\n'
            "    assert np.allclose(oof_column, library[:, 1])\n"
            "    return oof_column"
        },
    ),
    Variant(
        "fit_stack",
        "cross_val_predict",
        swap={COLUMN: 'cross_val_predict(model, X, y, cv=cv, method="predict_proba")[:, 1]'},
    ),
    Variant(
        "fit_stack",
        "deep copies",
        swap={"clone(meta)": "copy.deepcopy(meta)", "clone(model)": "copy.deepcopy(model)"},
    ),
    Variant(
        "fit_stack",
        "a list of a tuple",
        swap={"final_bases, fitted_meta": "[tuple(final_bases), fitted_meta]"},
    ),
    Variant("fit_stack", "a data frame", swap={"fit(honest_table,": "fit(pd.DataFrame(honest_table),"}),
    Variant(
        "fit_stack",
        "StackingClassifier",
        code="""
        def fit_stack(models, meta, X, y, cv):
            named = [(f"m{j}", model) for j, model in enumerate(models)]
            stack = StackingClassifier(named, meta, cv=cv).fit(X, y)
            return stack.estimators_, stack.final_estimator_
        """,
    ),
    Variant(
        "fit_stack",
        "folds and their labels concatenated together",
        code="""
        def fit_stack(models, meta, X, y, cv):
            bases = [m.fit(X, y) for m in clone(models)]
            tables, labels = [], []
            for train, test in cv.split(X, y):
                fold = [clone(m).fit(X[train], y[train]) for m in models]
                tables.append(probability_table(fold, X[test]))
                labels.append(y[test])
            return bases, clone(meta).fit(np.vstack(tables), np.concatenate(labels))
        """,
    ),
    Variant(
        "fit_stack",
        "one loop",
        code="""
        def fit_stack(models, meta, X, y, cv):
            table, bases = np.zeros((len(y), len(models))), []
            for j, model in enumerate(models):
                model = clone(model)
                table[:, j] = out_of_fold_predictions(model, X, y, cv)
                model.fit(X, y)
                bases.append(model)
            meta = clone(meta)
            meta.fit(table, y)
            return bases, meta
        """,
    ),
    Variant(
        "fit_stack",
        "one clone of each model, for the folds and the final fit",
        code="""
        def fit_stack(models, meta, X, y, cv):
            bases, table = [clone(model) for model in models], np.empty((len(y), len(models)))
            for train, test in cv.split(X, y):
                for j, base in enumerate(bases):
                    table[test, j] = base.fit(X[train], y[train]).predict_proba(X[test])[:, 1]
                assert len(set(y[test])) == 2
            return [base.fit(X, y) for base in bases], clone(meta).fit(X=table, y=y)
        """,
    ),
    Variant(
        "fit_blend",
        "pandas, with input checks",
        code="""
        def fit_blend(models, meta, X, y, holdout):
            X, y = pd.DataFrame(X), pd.Series(y)
            if y[holdout].nunique() < 2 or y[~holdout].nunique() < 2:
                raise ValueError("each part needs both classes")
            bases = [m.fit(X.loc[~holdout], y.loc[~holdout]) for m in map(clone, models)]
            table = np.transpose([base.predict_proba(X.loc[holdout])[:, 1] for base in bases])
            return bases, clone(meta).fit(table, y.loc[holdout])
        """,
    ),
    Variant(
        "fit_blend",
        "deep copies",
        swap={"clone(meta)": "copy.deepcopy(meta)", "clone(model)": "copy.deepcopy(model)"},
    ),
    Variant(
        "fit_blend",
        "all rows predicted, the holdout kept",
        swap={"probability_table(blend_bases, X[holdout])": "probability_table(blend_bases, X)[holdout]"},
    ),
    Variant(
        "fit_blend",
        "row numbers, in another order",
        code="""
        def fit_blend(models, meta, X, y, holdout):
            held, rest = np.flatnonzero(holdout)[::-1], np.where(holdout == 0)[0][::-1]
            bases, columns = [], []
            for model in models:
                bases.append(clone(model).fit(X[rest], y[rest]))
                columns.append(bases[-1].predict_proba(X[held])[:, 1])
            return bases, clone(meta).fit(np.array(columns).T, y[held])
        """,
    ),
    Variant(
        "fit_blend",
        "StackingClassifier on fitted bases",
        code="""
        def fit_blend(models, meta, X, y, holdout):
            bases = [clone(model).fit(X[~holdout], y[~holdout]) for model in models]
            named = [(f"m{j}", base) for j, base in enumerate(bases)]
            stack = StackingClassifier(named, meta, cv="prefit").fit(X[holdout], y[holdout])
            return bases, stack.final_estimator_
        """,
    ),
    Variant(
        "costs", "worked out", swap={"33": "3 * (10 + 1)", "5400": "6000 * 0.9", "1500": "np.int64(1500)"}
    ),
    Variant("costs", "capitals", swap={'"fold_rows": 5400': '"Fold_rows ": 5400'}),
    Variant("read_the_weights", "capitals", code='read_the_weights = {3: "A", 1: " C", 2: "d "}'),
    Variant("read_the_weights", "keys as text", code='read_the_weights = {"1": "c", "2": "d", "3": "a"}'),
    Variant("diagnoses", "capitals", swap={'"sound"': '" Sound "', '"misaligned"': '"MISALIGNED"'}),
]

EQUIVALENT: list[Equivalent] = []
