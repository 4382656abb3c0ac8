"""Right answers to ps3_libraries, written differently."""

from boostlab.answers import Equivalent, Variant

BARS = 'chart.barh(results["model"], results["time_s"])'

VARIANTS = [
    Variant("leaf_weight", "built-in sum", swap={"-np.sum(g) / (np.sum(h)": "float(sum(-g)) / (sum(h)"}),
    Variant("leaf_weight", "a guard", swap={"+ reg_lambda)": "+ reg_lambda + 1e-6)"}),
    Variant(
        "leaf_weight",
        "other names, and an optional L1 penalty",
        code="""
        def leaf_weight(grad, hess, lam=1.0, alpha=0.0):
            G, H = math.fsum(grad), math.fsum(hess)
            return -np.sign(G) * max(abs(G) - alpha, 0) / max(H + lam, 1e-12)
        """,
    ),
    Variant(
        "split_gain",
        "right side by subtraction",
        code="""
        def split_gain(g, h, left, reg_lambda, gamma):
            G, H, GL, HL = g.sum(), h.sum(), g @ left, h @ left
            terms = GL**2 / (HL + reg_lambda) + (G - GL) ** 2 / (H - HL + reg_lambda)
            return float((terms - G**2 / (H + reg_lambda)) / 2 - gamma)
        """,
    ),
    Variant(
        "split_gain",
        "through leaf_weight",
        code="""
        def split_gain(g, h, left, reg_lambda, gamma):
            def objective(rows):
                return 0.5 * g[rows].sum() * leaf_weight(g[rows], h[rows], reg_lambda)

            return objective(slice(None)) - objective(left) - objective(left == False) - gamma
        """,
    ),
    Variant(
        "early_stopped_trees",
        "both sets watched and printed, default metric, all threads",
        swap={
            "eval_set=[(B, y_val)], verbose=False": "eval_set=[(A, y_train), (B, y_val)]",
            'eval_metric="logloss", ': "",
            "random_state=0, n_jobs=1": "n_jobs=-1",
        },
    ),
    Variant(
        "early_stopped_trees",
        "a callback that drops the later trees",
        swap={
            "early_stopping_rounds=30": "callbacks=[xgb.callback.EarlyStopping(30, save_best=True)]",
            "stopped.best_iteration + 1": "stopped.get_booster().num_boosted_rounds()",
        },
    ),
    Variant(
        "early_stopped_trees",
        "native interface",
        code="""
        def early_stopped_trees(A, y_train, B, y_val, learning_rate):
            settings = {"objective": "binary:logistic", "max_depth": 4, "eta": learning_rate, "seed": 0}
            train, val = xgb.DMatrix(A, y_train), xgb.DMatrix(B, y_val)
            booster = xgb.train(settings, train, 1000, evals=[(val, "val")], early_stopping_rounds=30)
            return np.int64(booster.best_iteration + 1)
        """,
    ),
    Variant(
        "early_stopped_trees",
        "patience by hand",
        swap={
            ", early_stopping_rounds=30": "",
            "return stopped.best_iteration + 1": """best = 0
    losses = stopped.evals_result()["validation_0"]["logloss"]
    for m, loss in enumerate(losses):
        if loss < losses[best]:
            best = m
        elif m - best >= 30:
            break
    return best + 1""",
        },
    ),
    Variant(
        "grow_leaf_wise",
        "a heap",
        code="""
        def grow_leaf_wise(X, y, num_leaves):
            heap, fitted = [], np.empty(len(y))

            def add(rows):
                fitted[rows] = y[rows].mean()
                gain, left, right = best_split(X, y, rows)
                heapq.heappush(heap, (-gain, rows[0], left, right))

            add(np.arange(len(y)))
            while len(heap) < num_leaves and heap[0][0] < 0:
                for rows in heapq.heappop(heap)[2:]:
                    add(rows)
            return fitted
        """,
    ),
    Variant(
        "grow_leaf_wise",
        "leaf numbers, masks and a list",
        code="""
        def grow_leaf_wise(X, y, num_leaves):
            leaf = np.zeros(len(y), int)
            for new in range(1, num_leaves):
                gain, _, right = max((best_split(X, y, leaf == k) for k in range(new)), key=lambda s: s[0])
                if gain > 1e-12:
                    leaf[right] = new
                else:
                    break
            return [y[leaf == k].mean() for k in leaf]
        """,
    ),
    Variant(
        "grow_leaf_wise",
        "scikit-learn's stumps as the search, and a Series",
        code="""
        def grow_leaf_wise(X, y, num_leaves):
            def offer(rows):
                stump = DecisionTreeRegressor(max_depth=1).fit(X[rows], y[rows])
                fall = np.sum((stump.predict(X[rows]) - y[rows].mean()) ** 2)
                return fall, rows, stump.apply(X[rows]) == 1

            offers = [offer(np.arange(len(y)))]
            while len(offers) < num_leaves and offers[-1][0] > 1e-12:
                _, rows, left = offers.pop()
                offers = sorted([*offers, offer(rows[left]), offer(rows[~left])], key=lambda o: o[0])
            return pd.concat(pd.Series(y[rows].mean(), rows) for _, rows, _ in offers).sort_index()
        """,
    ),
    Variant("grow_leaf_wise", "a wider guard", swap={"gain <= 0": "gain < 1e-7"}),
    Variant(
        "sweep_num_leaves",
        "one model refitted, rounded, with an extra column",
        code="""
        def sweep_num_leaves(A, y_train, B, y_val, leaf_counts):
            model, table = LGBMClassifier(n_estimators=100, random_state=42, n_jobs=-1), pd.DataFrame()
            for k in leaf_counts:
                model.set_params(num_leaves=k).fit(X=A, y=y_train)
                table.loc[k, "num_leaves"] = k
                table.loc[k, "val_loss"] = log_loss(y_val, model.predict_proba(B)[:, 1])
                table.loc[k, "train_loss"] = log_loss(y_train, model.predict_proba(A)[:, 1])
            return table.assign(gap=table.val_loss - table.train_loss).round(3)
        """,
    ),
    Variant(
        "bin_sums",
        "a loop and a list",
        code="""
        def bin_sums(x, values, edges):
            sums = [0.0] * (len(edges) + 2)
            for position, value in zip(x, values):
                sums[-1 if math.isnan(position) else sum(position > edges)] += value
            return sums
        """,
    ),
    Variant(
        "bin_sums",
        "masks",
        code="""
        def bin_sums(x, values, edges):
            bounds = [-np.inf, *edges, np.inf]
            masks = [(low < x) & (x <= high) for low, high in zip(bounds, bounds[1:])]
            return np.array([values[mask].sum() for mask in [*masks, x != x]])
        """,
    ),
    Variant(
        "bin_sums",
        "pandas",
        code="""
        def bin_sums(x, values, edges):
            sums = pd.Series(values).groupby(pd.cut(x, [-np.inf, *edges, np.inf]), observed=False).sum()
            return np.append(sums, values[np.isnan(x)].sum())
        """,
    ),
    Variant("bin_sums", "digitize", swap={"np.searchsorted(edges, x)": "np.digitize(x, edges, right=True)"}),
    Variant(
        "ordered_target_stats",
        "pandas",
        code="""
        def ordered_target_stats(levels, y, prior):
            groups = pd.Series(y).groupby(levels)
            return (groups.cumsum() - y + prior) / (groups.cumcount() + 1)
        """,
    ),
    Variant(
        "ordered_target_stats",
        "looks back from each row",
        code="""
        def ordered_target_stats(levels, y, prior):
            return [np.mean([prior, *y[:i][levels[:i] == levels[i]]]) for i in range(len(y))]
        """,
    ),
    Variant(
        "boosting_benchmark",
        "time.time over fit and scoring, rounded, with the old index, an extra column and a look at CatBoost",
        swap={
            "finishers = []": "finishers = []\n    CatBoostClassifier(iterations=2).fit(A, y_train)",
            "fit_began = time.perf_counter()": "fit_began = time.time()",
            '"time_s": fit_seconds': '"time_s": time.time() - fit_began, "trees": 200',
            ", ignore_index=True)": ").round(3)",
        },
    ),
    Variant(
        "boosting_benchmark",
        "CPU time, clones, other spellings of the settings, and scoring after all the fits",
        code="""
        from sklearn.base import clone

        MODELS = {
            "LightGBM": LGBMClassifier(n_estimators=200, num_leaves=15, seed=0),
            "XGBoost": XGBClassifier(n_estimators=200, max_depth=4, eta=0.1, eval_metric="logloss"),
            "GradientBoosting": GradientBoostingClassifier(n_estimators=200, max_depth=3, random_state=0),
            "AdaBoost": AdaBoostClassifier(n_estimators=200, random_state=0),
        }

        def boosting_benchmark(A, y_train, B, y_val):
            A, B = pd.DataFrame(A).add_prefix("x"), pd.DataFrame(B).add_prefix("x")
            table, fitted = pd.DataFrame({"model": list(MODELS)}, index=list(MODELS)), []
            for name, model in MODELS.items():
                start = time.process_time()
                fitted.append(clone(model).fit(A, y_train))
                table.loc[name, "time_s"] = time.process_time() - start
            table["val_auc"] = [roc_auc_score(y_val, m.predict_proba(B)[:, 1]) for m in fitted]
            table["val_accuracy"] = [m.score(B, y_val) for m in fitted]
            return table.sort_values(["val_accuracy", "val_auc"]).iloc[::-1]
        """,
    ),
    Variant(
        "plot_training_time",
        "pyplot, upright, on a log scale",
        code="""
        def plot_training_time(results):
            ordered = results.sort_values("time_s")
            plt.bar(range(len(ordered)), ordered.time_s, log=True)
            plt.xticks(range(len(ordered)), ordered.model, rotation=30)
            plt.ylabel("s")
            ax = plt.gca()
            plt.show()
            return ax
        """,
    ),
    Variant(
        "plot_training_time",
        "pandas",
        code="""
        def plot_training_time(results):
            return results.plot.bar(x="model", y="time_s", ylabel="Seconds")
        """,
    ),
    Variant(
        "plot_training_time",
        "values on the bars",
        swap={BARS: f"chart.bar_label({BARS})\n    chart.invert_yaxis()"},
    ),
    Variant(
        "plot_training_time",
        "a shaded band, and the label on the figure",
        swap={BARS: f"{BARS}\n    chart.axvspan(0, 1, alpha=0.1)", "set_xlabel": "figure.supxlabel"},
    ),
    Variant(
        "plot_training_time",
        "names on the bars",
        swap={BARS: 'chart.bar_label(chart.barh(range(len(results)), results["time_s"]), results["model"])'},
    ),
    Variant(
        "plot_training_time",
        "names in a legend",
        swap={
            BARS: "for k, row in enumerate(results.itertuples()):\n"
            "        chart.barh(k, row.time_s, label=row.model)\n    chart.legend()"
        },
    ),
    Variant(
        "draw_candidate",
        "another order, natural logs, NumPy integers",
        code="""
        def draw_candidate(rng):
            rows, columns = 0.6 + 0.4 * rng.random(2)
            return dict(
                reg_lambda=math.exp(rng.uniform(math.log(1e-3), math.log(10))),
                subsample_freq=1,
                subsample=round(rows, 2),
                colsample_bytree=columns,
                min_child_samples=rng.choice(np.arange(5, 60)),
                num_leaves=rng.integers(8, 63, endpoint=True),
            )
        """,
    ),
    Variant("library_quiz", "capitals and spaces", swap={'"catboost"': '" CatBoost "', '"gaps"': '"Gaps"'}),
]


def harmless(exercise, line, *changes):
    """The mutations of one line, each given as (old text, new text, reason)."""
    return [Equivalent(exercise, f"{line} => {line.replace(old, new)}", why) for old, new, why in changes]


THREADS, PRINTING = "The thread count changes no result.", "It changes only what is printed."
QUIETNESS = [("verbose=-1", "verbose=1", PRINTING), ("verbose=-1", "verbose=-2", PRINTING)]

EQUIVALENT = [
    *harmless(
        "early_stopped_trees",
        "stopped = XGBClassifier(n_estimators=1000, max_depth=4, learning_rate=learning_rate, "
        "random_state=0, n_jobs=1)",
        ("random_state=0", "random_state=1", "Without sampling, XGBoost draws no random numbers."),
        ("n_jobs=1", "n_jobs=2", THREADS),
    ),
    *harmless(
        "early_stopped_trees",
        "stopped.fit(A, y_train, eval_set=[(B, y_val)], verbose=False)",
        ("False", "True", PRINTING),
    ),
    *harmless(
        "sweep_num_leaves",
        "leafy = LGBMClassifier(num_leaves=leaf_count, n_jobs=1, verbose=-1).fit(A, y_train)",
        ("n_jobs=1", "n_jobs=2", THREADS),
        *QUIETNESS,
    ),
    *harmless(
        "ordered_target_stats",
        "for level, label in zip(levels, y, strict=True):",
        ("True", "False", "The two arrays have one length."),
    ),
    *harmless(
        "boosting_benchmark",
        "return pd.DataFrame(finishers).sort_values('val_accuracy', ascending=False, ignore_index=True)",
        ("ignore_index=True", "ignore_index=False", "Any index is allowed."),
    ),
    *harmless(
        "boosting_benchmark",
        "contenders = {'AdaBoost': AdaBoostClassifier(**alike), "
        "'GradientBoosting': GradientBoostingClassifier(**alike), "
        "'XGBoost': XGBClassifier(max_depth=4, learning_rate=0.1, n_jobs=1, **alike), "
        "'LightGBM': LGBMClassifier(num_leaves=15, learning_rate=0.1, n_jobs=1, verbose=-1, **alike)}",
        ("n_jobs=1, **", "n_jobs=2, **", THREADS),
        ("n_jobs=1, verbose", "n_jobs=2, verbose", THREADS),
        *QUIETNESS,
    ),
    Equivalent(
        "plot_training_time",
        "chart.set(title='Time to train each booster', ylabel='model') => pass",
        "Only the time axis must be labelled.",
    ),
]
