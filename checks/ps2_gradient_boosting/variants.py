"""Right answers that differ from the reference, and mutations of it that are still right."""

from boostlab.answers import Equivalent, Variant

RESIDUAL = "np.subtract(y, prediction)"
STEP = "prediction + learning_rate * tree_output"
GUARD = "max(curvature, 1e-12)"
LABELS = "np.argmax(self.predict_proba(X), axis=1)"
LEAF = "newton_leaf_value(y[leaf_of == leaf], p[leaf_of == leaf])"

VARIANTS = [
    Variant("residuals", "an operator", swap={RESIDUAL: "y - prediction"}),
    Variant("residuals", "the gradient negated", swap={RESIDUAL: "-(prediction - np.asarray(y, float))"}),
    Variant(
        "residuals",
        "a list",
        swap={RESIDUAL: "[a - b for a, b in zip(y, prediction)]"},
    ),
    Variant("residuals", "a Series", swap={RESIDUAL: "pd.Series(y) - pd.Series(prediction)"}),
    Variant(
        "boost_step",
        "a list for arrays",
        code="""
        def boost_step(prediction, tree_output, learning_rate=0.1):
            if np.isscalar(prediction):
                return prediction + tree_output * learning_rate
            return [boost_step(f, h, learning_rate) for f, h in zip(prediction, tree_output)]
        """,
    ),
    Variant(
        "boost_step", "as arrays", swap={STEP: "np.asarray(prediction) + np.dot(learning_rate, tree_output)"}
    ),
    Variant(
        "boost_step",
        "in place on a copy",
        swap={
            f"return {STEP}": "out = np.array(prediction, dtype=float)\n"
            "    out += learning_rate * tree_output\n    return out"
        },
    ),
    Variant("problem_2", "an integer", code="problem_2 = 16"),
    Variant("problem_2", "worked out", code="problem_2 = 15 + 0.2 * (20 - 15)"),
    Variant("problem_2", "by boost_step", code="problem_2 = boost_step(15, residuals(20, 15), 0.2)"),
    Variant("gradient_boost_fit", "no seed", swap={", random_state=0": ""}),
    Variant("gradient_boost_fit", "another seed", swap={"random_state=0": "random_state=42"}),
    Variant("gradient_boost_fit", "a seed per round", swap={"random_state=0": "random_state=len(trees)"}),
    Variant("gradient_boost_fit", "one number to start", swap={"np.full(len(y), init)": "init"}),
    Variant(
        "gradient_boost_fit", "other containers", swap={"return init, trees": "return [init, tuple(trees)]"}
    ),
    Variant(
        "gradient_boost_fit",
        "a running residual",
        code="""
        def gradient_boost_fit(X, y, n_estimators=100, learning_rate=0.1, max_depth=3):
            left, trees = y - y.mean(), []
            while len(trees) < n_estimators:
                trees.append(DecisionTreeRegressor(max_depth=max_depth).fit(X, left))
                left -= learning_rate * trees[-1].predict(X)
            return y.mean(), trees
        """,
    ),
    Variant(
        "gradient_boost_fit",
        "predicts afresh, with clones and a helper",
        code="""
        def _so_far(init, trees, X, rate):
            return init + rate * sum(tree.predict(X) for tree in trees)


        def gradient_boost_fit(X, y, n_estimators=100, learning_rate=0.1, max_depth=3):
            from sklearn.base import clone

            init, trees, template = sum(y) / len(y), [], DecisionTreeRegressor(max_depth=max_depth)
            for m in range(n_estimators):
                print("round", m)
                trees.append(clone(template).fit(X, y - _so_far(init, trees, X, learning_rate)))
            return init, trees
        """,
    ),
    Variant(
        "gradient_boost_fit",
        "in place, with extra options and a named pair",
        code="""
        from collections import namedtuple

        Boosted = namedtuple("Boosted", "init trees")


        def gradient_boost_fit(X, y, n_estimators=100, learning_rate=0.1, max_depth=3, seed=42, log=None):
            X, y = pd.DataFrame(X).to_numpy(np.float32), np.asarray(y, dtype=float).ravel()
            pred, trees = np.ones_like(y) * y.mean(), np.empty(n_estimators, dtype=object)
            for m in range(n_estimators):
                trees[m] = DecisionTreeRegressor(max_depth=max_depth, random_state=seed).fit(X, y - pred)
                pred += learning_rate * trees[m].predict(X)
                if log is not None:
                    log.append(mean_squared_error(y, pred))
            return Boosted(y.mean(), trees)
        """,
    ),
    Variant(
        "gradient_boost_predict",
        "a matrix product, as a Series",
        code="""
        def gradient_boost_predict(init, trees, X, learning_rate=0.1, n_trees=None):
            if not trees:
                return np.repeat(init, len(X))
            outputs = np.column_stack([tree.predict(X) for tree in trees[:n_trees]])
            return pd.Series(init + outputs @ np.full(outputs.shape[1], learning_rate))
        """,
    ),
    Variant(
        "gradient_boost_predict",
        "one sum",
        code="""
        def gradient_boost_predict(init, trees, X, learning_rate=0.1):
            return init + learning_rate * sum((tree.predict(X) for tree in trees), np.zeros(X.shape[0]))
        """,
    ),
    Variant(
        "gradient_boost_predict",
        "row by row",
        code="""
        def gradient_boost_predict(init, trees, X, learning_rate=0.1):
            return [init + sum(learning_rate * tree.predict([row])[0] for tree in trees) for row in X]
        """,
    ),
    Variant(
        "gradient_boost_predict",
        "in place",
        swap={
            "float(init)": "init",
            "total = boost_step(total, correction.predict(X), learning_rate)": (
                "total += learning_rate * correction.predict(X)"
            ),
        },
    ),
    Variant(
        "staged_predictions",
        "by slices of the list",
        code="""
        def staged_predictions(init, trees, X, learning_rate=0.1):
            return [gradient_boost_predict(init, trees[: m + 1], X, learning_rate) for m in range(len(trees))]
        """,
    ),
    Variant(
        "staged_predictions",
        "fills an array",
        code="""
        def staged_predictions(init, trees, X, learning_rate=0.1):
            out, now = np.empty((len(trees), len(X))), np.full(len(X), init)
            for m, tree in enumerate(trees):
                now += learning_rate * tree.predict(X)
                out[m] = now
            return out
        """,
    ),
    Variant(
        "staged_predictions",
        "a table",
        code="""
        def staged_predictions(init, trees, X, learning_rate=0.1):
            return pd.DataFrame([tree.predict(X) for tree in trees]).cumsum() * learning_rate + init
        """,
    ),
    Variant(
        "staged_predictions",
        "accumulated",
        code="""
        def staged_predictions(init, trees, X, learning_rate=0.1):
            from itertools import accumulate

            steps = (learning_rate * tree.predict(X) for tree in trees)
            return np.stack(list(accumulate(steps, initial=init))[1:])
        """,
    ),
    Variant(
        "rate_table",
        "a fit for every size",
        code="""
        def rate_table(X_train, y_train, X_val, y_val, rates, n_estimators=300, max_depth=3):
            def scored(rate, size):
                model = gradient_boost_fit(X_train, y_train, size, rate, max_depth)
                return np.mean((y_val - gradient_boost_predict(*model, X_val, rate)) ** 2), size

            best = [min(scored(rate, size + 1) for size in range(n_estimators)) for rate in rates]
            losses, sizes = zip(*best)
            return pd.DataFrame({"rate": rates, "best_trees": sizes, "val_mse": losses})
        """,
    ),
    Variant(
        "rate_table", "by early stopping", swap={"np.argmin(curve) + 1": "trees_to_keep(curve, len(curve))"}
    ),
    Variant(
        "rate_table",
        "another index and an extra column",
        swap={'"val_mse"])': '"val_mse"], index=rates).assign(depth=max_depth)'},
    ),
    Variant(
        "rate_table",
        "scikit-learn's booster, row by row",
        code="""
        def rate_table(X_train, y_train, X_val, y_val, rates, n_estimators=300, max_depth=3):
            table = pd.DataFrame(columns=["val_mse", "best_trees", "rate"])
            for rate in rates:
                model = GradientBoostingRegressor(
                    n_estimators=n_estimators, learning_rate=rate, max_depth=max_depth
                ).fit(X_train, y_train)
                losses = [mean_squared_error(y_val, stage) for stage in model.staged_predict(X_val)]
                table.loc[len(table)] = [min(losses), losses.index(min(losses)) + 1, rate]
            return table
        """,
    ),
    Variant(
        "trees_to_keep",
        "a counter",
        code="""
        def trees_to_keep(val_losses, patience):
            best, bad = 0, 0
            for m in range(1, len(val_losses)):
                if val_losses[m] < val_losses[best]:
                    best, bad = m, 0
                else:
                    bad += 1
                    if bad == patience:
                        return best + 1
            return best + 1
        """,
    ),
    Variant(
        "trees_to_keep",
        "argmin of what was read",
        code="""
        def trees_to_keep(val_losses, patience):
            for m in range(len(val_losses)):
                best = np.argmin(val_losses[: m + 1])
                if m - best >= patience:
                    break
            return best + 1
        """,
    ),
    Variant(
        "trees_to_keep",
        "looks ahead, with an optional margin",
        code="""
        def trees_to_keep(val_losses, patience=10, min_delta=0.0):
            best = 0
            while True:
                ahead = val_losses[best + 1 : best + 1 + patience]
                better = np.flatnonzero(ahead < val_losses[best] - min_delta)
                if not better.size:
                    return best + 1
                best += better[0] + 1
        """,
    ),
    Variant(
        "newton_leaf_value",
        "0 without curvature",
        code="""
        def newton_leaf_value(y, p, eps=1e-6):
            hessian = p @ (1 - p)
            return 0.0 if hessian < eps else (y.sum() - p.sum()) / hessian
        """,
    ),
    Variant("newton_leaf_value", "no guard", swap={GUARD: "curvature"}),
    Variant("newton_leaf_value", "the largest guard", swap={GUARD: "(curvature + 1e-6)"}),
    Variant(
        "newton_leaf_value",
        "p clipped",
        swap={"curvature = ": "p = p.clip(1e-6, 1 - 1e-6)\n    curvature = "},
    ),
    Variant(
        "newton_leaf_value",
        "means and loops",
        code="""
        def newton_leaf_value(y, p):
            return np.mean([a - b for a, b in zip(y, p)]) / np.mean([b - b * b for b in p])
        """,
    ),
    Variant("LogLossBoosting", "no seed", swap={", random_state=0": ""}),
    Variant(
        "LogLossBoosting", "a seed per round", swap={"random_state=0": "random_state=len(self.rounds_) + 7"}
    ),
    Variant("LogLossBoosting", "trees fitted to the gradient", swap={"fit(X, y - p)": "fit(X, p - y)"}),
    Variant("LogLossBoosting", "labels from scores", swap={LABELS: "(self.decision_function(X) >= 0) * 1.0"}),
    Variant(
        "LogLossBoosting",
        "labels in a list",
        swap={LABELS: "[int(q > 0.5) for _, q in self.predict_proba(X)]"},
    ),
    Variant(
        "LogLossBoosting",
        "guards of its own",
        swap={
            LEAF: "(y - p)[leaf_of == leaf].sum() / ((p * (1 - p))[leaf_of == leaf].sum() + 1e-6)",
            "(1 - share_of_ones)": "(1 - share_of_ones + 1e-6)",
        },
    ),
    Variant(
        "LogLossBoosting",
        "scaled leaf values in a dict",
        code="""
        class LogLossBoosting:
            def __init__(self, n_estimators=100, learning_rate=0.1, max_depth=3):
                self.rounds, self.rate, self.depth = n_estimators, learning_rate, max_depth

            def fit(self, X, y):
                self.init_, self.trees, self.values = np.log(y.sum() / (y == 0).sum()), [], []
                for _ in range(self.rounds):
                    p = self.predict_proba(X)[:, 1]
                    tree = DecisionTreeRegressor(max_depth=self.depth).fit(X, y - p)
                    ids = tree.apply(X)
                    self.trees.append(tree)
                    self.values.append(
                        {i: self.rate * newton_leaf_value(y[ids == i], p[ids == i]) for i in set(ids)}
                    )
                return self

            def decision_function(self, X):
                score = np.full(len(X), self.init_)
                for tree, values in zip(self.trees, self.values):
                    score += [values[i] for i in tree.apply(X)]
                return score

            def predict_proba(self, X):
                p = 1 / (1 + np.exp(-self.decision_function(X)))
                return np.c_[1 - p, p]

            def predict(self, X):
                return np.where(self.decision_function(X) > 0, 1, 0)
        """,
    ),
    Variant(
        "LogLossBoosting",
        "a scikit-learn estimator, with leaves by groupby",
        code="""
        from sklearn.base import BaseEstimator, ClassifierMixin


        class LogLossBoosting(ClassifierMixin, BaseEstimator):
            def __init__(self, n_estimators=100, learning_rate=0.1, max_depth=3, random_state=None):
                self.n_estimators, self.learning_rate = n_estimators, learning_rate
                self.max_depth, self.random_state = max_depth, random_state

            def fit(self, X, y):
                self.classes_, share = np.unique(y), np.clip(y.mean(), 1e-6, 1 - 1e-6)
                self.init_, self.stages_ = np.log(share) - np.log1p(-share), []
                F = np.repeat(self.init_, len(y))
                for _ in range(self.n_estimators):
                    p = np.clip(sigmoid(F), 1e-6, 1 - 1e-6)
                    tree = DecisionTreeRegressor(max_depth=self.max_depth, random_state=self.random_state)
                    ids = tree.fit(X, y - p).apply(X)
                    sums = pd.DataFrame({"g": y - p, "h": p * (1 - p)}).groupby(ids).sum()
                    self.stages_.append((tree, self.learning_rate * sums.g / sums.h))
                    F += self.stages_[-1][1].loc[ids].to_numpy()
                return self

            def decision_function(self, X):
                return self.init_ + sum(pd.Series(tree.apply(X)).map(v) for tree, v in self.stages_)

            def predict_proba(self, X):
                F = self.decision_function(X)
                return pd.DataFrame({0: sigmoid(-F), 1: sigmoid(F)})

            def predict(self, X):
                return self.predict_proba(X)[1] > 0.5
        """,
    ),
    Variant(
        "LogLossBoosting",
        "leaf values written into the tree",
        swap={
            "self.rounds_.append((tree, steps))": (
                "tree.tree_.value[:, 0, 0] = steps\n            self.rounds_.append(tree)"
            ),
            "climb = sum(steps[tree.apply(X)] for tree, steps in self.rounds_)": "",
            "self.init_ + self.learning_rate * climb": (
                "gradient_boost_predict(self.init_, self.rounds_, X, self.learning_rate)"
            ),
        },
    ),
]


def reseeded(exercise, depth):
    line = f"tree = DecisionTreeRegressor(max_depth={depth}, random_state="
    return Equivalent(exercise, f"{line}0) => {line}1)", "The contract allows any seed.")


EQUIVALENT = [
    reseeded("gradient_boost_fit", "max_depth"),
    reseeded("LogLossBoosting", "self.max_depth"),
    Equivalent(
        "newton_leaf_value",
        f"return float(np.sum(y - p) / {GUARD}) => return float(np.sum(y - p) / max(curvature, 2e-12))",
        "The contract allows any guard up to 1e-6.",
    ),
]
