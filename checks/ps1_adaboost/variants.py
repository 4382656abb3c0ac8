"""Right answers to ps1_adaboost that differ from the reference."""

from boostlab.answers import Equivalent, Variant


def rewrites(exercise, old, **texts):
    """Variants that all replace the same piece of the reference."""
    return [Variant(exercise, name.replace("_", " "), swap={old: text}) for name, text in texts.items()]


BOOST = "AdaBoostFromScratch"
GUARD = "max(error, 1e-10)"
FORMULA = "0.5 * math.log((1 - error) / error)"
UPDATE = "update_weights(w, signs, pred, alpha)"
KEEP = "self.alphas_.append(alpha)"
IN_LOOP = "\n            "

VARIANTS = [
    *rewrites(
        "weighted_error",
        "float(np.average(pred != y, weights=w))",
        a_mask="w[y != pred].sum() / w.sum()",
        a_loop="sum(a for a, b, c in zip(w, y, pred) if b != c) / sum(w)",
        one_minus_accuracy="1 - np.dot(w, y == pred) / np.sum(w)",
        signs_multiplied="(1 - np.dot(w, y * pred) / np.sum(w)) / 2",
        clipped="np.clip(np.sum(w[y * pred < 0]) / np.sum(w), 1e-10, 1 - 1e-10)",
        guarded_total="np.sum(w * (y != pred)) / (np.sum(w) + 1e-12)",
    ),
    *rewrites(
        "compute_alpha",
        GUARD,
        tiny_clip="np.clip(error, 1e-18, 1 - 1e-18)",
        wide_clip="np.clip(error, 1e-7, 1 - 1e-7)",
        machine_epsilon="error + np.finfo(float).eps",
        guard_added="error + 1e-6",
        widest_guard_added="error + 1e-5 * (1 - 2 * error)",
        widest_clip="min(max(error, 1e-4), 1 - 1e-4)",
        guard_at_zero_only="error or 1e-12",
    ),
    *rewrites(
        "compute_alpha",
        FORMULA,
        difference_of_logs="(np.log1p(-error) - np.log(error)) / 2",
        log_of_the_root="np.log(np.sqrt(1 / error - 1))",
        inverse_tanh="math.atanh(1 - 2 * error)",
    ),
    Variant(
        "compute_alpha",
        "guard in the fraction",
        swap={GUARD: "error", FORMULA: "0.5 * np.log((1 - error + 1e-7) / (error + 1e-7))"},
    ),
    Variant(
        "compute_alpha", "fixed say at zero", swap={f"error = {GUARD}": "if error == 0:\n        return 1"}
    ),
    *rewrites(
        "problem_1",
        "1.0986",
        rounded="1.099",
        truncated="1.098",
        an_expression="np.log(9) / 2",
        own_function="compute_alpha(0.1)",
    ),
    *rewrites(
        "update_weights",
        "w * np.exp(-alpha * y * pred)",
        two_cases="np.where(y == pred, w / math.exp(alpha), w * math.exp(alpha))",
        wrong_rows_only="w * np.exp(2 * alpha * (y != pred))",
        a_copy="w.copy()\n    scaled[y == pred] *= np.exp(-2 * alpha)",
        in_logs="np.exp(np.log(w) - alpha * y * pred)",
    ),
    Variant(
        "update_weights",
        "a loop and a list",
        code="""
        def update_weights(w, y, pred, alpha):
            new = [a * math.exp(-alpha if b == c else alpha) for a, b, c in zip(w, y, pred)]
            return [a / sum(new) for a in new]
        """,
    ),
    *rewrites(BOOST, "random_state=self.random_state", no_seed="", a_seed_per_round="random_state=17 + _"),
    *rewrites(
        BOOST, "(X) > 0).astype(int)", ties_to_one="(X) >= 0).astype(int)", float_labels="(X) > 0) * 1.0"
    ),
    *rewrites(
        BOOST,
        KEEP,
        stops_when_perfect=f"{KEEP}{IN_LOOP}if error == 0:{IN_LOOP}    break",
        stops_at_chance=f"{KEEP}{IN_LOOP}if error < 1e-10 or error >= 0.5:{IN_LOOP}    break",
    ),
    *rewrites(
        BOOST,
        UPDATE,
        unnormalised_weights="w * np.exp(-alpha * signs * pred)",
        wrong_rows_only="w * np.exp(2 * alpha * (signs != pred))",
    ),
    *rewrites(
        BOOST,
        "compute_alpha(error)",
        own_guard="0.5 * np.log((1 - error) / (error + 1e-5))",
    ),
    Variant(
        BOOST,
        "stumps on 0 and 1, arrays, private helpers",
        code="""
        class AdaBoostFromScratch:
            def __init__(self, n_estimators=50, random_state=0):
                self.rounds, self.seed = n_estimators, random_state

            @staticmethod
            def _vote(tree, X):
                return 2 * tree.predict(X) - 1

            def fit(self, X, y):
                self.learners_ = np.empty(self.rounds, dtype=object)
                self.alphas_, self.errors_ = np.zeros(self.rounds), np.zeros(self.rounds)
                w = np.ones(X.shape[0])
                for m in range(self.rounds):
                    tree = DecisionTreeClassifier(max_depth=1, random_state=self.seed)
                    self.learners_[m] = tree.fit(X, y, sample_weight=w)
                    self.errors_[m] = 1 - tree.score(X, y, sample_weight=w)
                    self.alphas_[m] = compute_alpha(self.errors_[m])
                    w = update_weights(w, 2 * y - 1, self._vote(tree, X), self.alphas_[m])
                return self

            def decision_function(self, X):
                return sum(a * self._vote(tree, X) for a, tree in zip(self.alphas_, self.learners_))

            def predict(self, X):
                return [int(score > 0) for score in self.decision_function(X)]
        """,
    ),
    Variant(
        BOOST,
        "weights from the margins, stumps on booleans",
        code="""
        class AdaBoostFromScratch:
            def __init__(self, n_estimators=50, random_state=0):
                self.n_estimators = n_estimators

            def fit(self, X, y):
                rounds, margin = [], np.zeros(len(y))
                while len(rounds) < self.n_estimators:
                    w = np.exp(margin.min() - margin)
                    tree = DecisionTreeClassifier(max_depth=1).fit(X, y == 1, sample_weight=w)
                    right = tree.predict(X) == y
                    error = w[~right].sum() / w.sum()
                    say = 10.0 if error == 0 else math.log((1 - error) / error) / 2
                    margin += np.where(right, say, -say)
                    rounds.append((tree, error, say))
                self.learners_, self.errors_, self.alphas_ = zip(*rounds)
                return self

            def decision_function(self, X):
                return np.array(self.alphas_) @ [np.where(t.predict(X), 1, -1) for t in self.learners_]

            def predict(self, X):
                return self.decision_function(X) > 0
        """,
    ),
    Variant(
        BOOST,
        "an estimator with extra parameters, cloned stumps",
        code="""
        from sklearn.base import BaseEstimator, ClassifierMixin, clone

        class AdaBoostFromScratch(ClassifierMixin, BaseEstimator):
            def __init__(self, n_estimators=50, random_state=0, learning_rate=1.0):
                self.n_estimators, self.random_state = n_estimators, random_state
                self.learning_rate = learning_rate

            def fit(self, X, y):
                self.classes_, codes = np.unique(y, return_inverse=True)
                seeds = np.random.default_rng(self.random_state).integers(1000, size=self.n_estimators)
                base, w = DecisionTreeClassifier(max_leaf_nodes=2), np.ones(len(y))
                self.learners_, self.alphas_, self.errors_ = [], [], []
                for seed in seeds:
                    tree = clone(base).set_params(random_state=seed).fit(X, codes, w)
                    miss = tree.predict(X) != codes
                    error = np.clip(w @ miss / w.sum(), 1e-7, 1 - 1e-7)
                    if error >= 0.5:
                        break
                    print("error", error)
                    self.learners_ += [tree]
                    self.errors_ += [error]
                    self.alphas_ += [self.learning_rate * np.log(1 / error - 1) / 2]
                    w[miss] *= np.exp(2 * self.alphas_[-1])
                return self

            def decision_function(self, X):
                return (2 * np.column_stack([t.predict(X) for t in self.learners_]) - 1) @ self.alphas_

            def predict(self, X):
                return self.classes_[(self.decision_function(X) >= 0).astype(int)]
        """,
    ),
    Variant(
        BOOST,
        "regression stumps, lists emptied in place",
        code="""
        from sklearn.tree import DecisionTreeRegressor

        class AdaBoostFromScratch:
            def __init__(self, n_estimators=50, random_state=0):
                self.n_estimators, self.learners_, self.errors_, self.alphas_ = n_estimators, [], [], []

            def fit(self, X, y):
                for kept in (self.learners_, self.errors_, self.alphas_):
                    kept.clear()
                signs, w = 2.0 * y - 1, np.ones(len(y)) / len(y)
                for _ in range(self.n_estimators):
                    self.learners_.append(DecisionTreeRegressor(max_depth=1).fit(X, signs, sample_weight=w))
                    votes = np.where(self.learners_[-1].predict(X) > 0, 1, -1)
                    self.errors_.append(weighted_error(w, signs, votes))
                    self.alphas_.append(compute_alpha(self.errors_[-1]))
                    w = update_weights(w, signs, votes, self.alphas_[-1])
                return self

            def decision_function(self, X):
                return np.dot(self.alphas_, [np.sign(tree.predict(X)) for tree in self.learners_])

            def predict(self, X):
                return (np.sign(self.decision_function(X)) + 1) // 2
        """,
    ),
    *rewrites(
        "trace_weights",
        "compute_alpha(weighted_error(w, signs, pred))",
        own_guard="0.5 * np.log(w[pred == signs].sum() / (w[pred != signs].sum() + 1e-5))",
    ),
    *rewrites("trace_weights", "random_state=0", no_seed="", another_seed="random_state=42"),
    *rewrites("trace_weights", "np.array(history)", nested_lists="[list(row) for row in history]"),
    Variant(
        "trace_weights",
        "replays the class",
        code="""
        def trace_weights(X, y, n_rounds):
            model = AdaBoostFromScratch(n_rounds).fit(X, y)
            out = np.full((n_rounds + 1, len(y)), 1 / len(y))
            for m, (tree, say) in enumerate(zip(model.learners_, model.alphas_)):
                out[m + 1] = update_weights(out[m], 2 * y - 1, np.where(tree.predict(X) > 0, 1, -1), say)
            return out
        """,
    ),
    Variant(
        "trace_weights",
        "stumps on 0 and 1, no alpha",
        code="""
        def trace_weights(X, y, n_rounds):
            w = np.ones(len(y)) / len(y)
            rows = [w.copy()]
            tree = DecisionTreeClassifier(max_depth=1)
            for _ in range(n_rounds):
                wrong = tree.fit(X, y, sample_weight=w).predict(X) != y
                w[wrong] /= 2 * w[wrong].sum()
                w[~wrong] /= 2 * w[~wrong].sum()
                rows.append(w.copy())
            return np.vstack(rows)
        """,
    ),
    *rewrites(
        "training_error_bound",
        "float(np.prod(2 * np.sqrt(errors * (1 - errors))))",
        plain_python="math.prod(2 * math.sqrt(e - e * e) for e in errors)",
        in_logs="np.exp(np.sum(np.log(4 * errors * (1 - errors))) / 2)",
        clipped="np.prod([2 * (e * (1 - e)) ** 0.5 for e in np.clip(errors, 1e-7, 1 - 1e-7)])",
        from_the_edges="np.cumprod(np.sqrt(1 - 4 * (0.5 - errors) ** 2))[-1]",
    ),
    *rewrites(
        "one_round",
        "alpha, new_w, weighted_error(new_w, y, pred)",
        lists="[alpha, list(new_w), new_w[y != pred].sum()]",
    ),
    *rewrites(
        "one_round",
        "compute_alpha(weighted_error(w, y, pred))",
        own_formula="0.5 * np.log(w[y == pred].sum() / (w[y != pred].sum() + 1e-5))",
    ),
    *rewrites(
        "times_fair_share",
        "float(held / group.mean())",
        ratio_of_means="w[group].mean() / w.mean()",
        counts="np.dot(w, group) * len(w) / (sum(w) * np.count_nonzero(group))",
    ),
    *rewrites(
        "bias_variance",
        "float(np.mean((predictions - centre) ** 2))",
        numpy_variance="np.var(predictions, axis=0).mean()",
        the_remainder="np.mean((predictions - truth) ** 2) - np.mean((centre - truth) ** 2)",
    ),
    Variant(
        "bias_variance",
        "point by point, as an array",
        code="""
        def bias_variance(predictions, truth):
            return np.mean([[(p.mean() - t) ** 2, p.var()] for p, t in zip(predictions.T, truth)], axis=0)
        """,
    ),
    Variant("noise_answers", "capitals and spaces", swap={'"q1": "twenty"': '"Q1": " Twenty "'}),
    Variant(
        "ensemble_answers",
        "another order",
        code='ensemble_answers = dict(q5="SAME", q4="bagging", q3="perfect", q2="variance", q1="boost")',
    ),
]

MULTIPLY = "scaled = w * np.exp(-alpha * y * pred)"
START = "w = np.full(len(y), 1 / len(y))"
BY_SIGN = "Dividing by ±1 is the same as multiplying by it."
ANY_SCALE = "Only the weights' proportions matter, to the stump, to the error and to the update."

EQUIVALENT = [
    Equivalent("compute_alpha", f"error = {GUARD} => error = max(error, 2e-10)", "Any tiny guard will do."),
    Equivalent("update_weights", f"{MULTIPLY} => scaled = w * np.exp(-alpha * y / pred)", BY_SIGN),
    Equivalent("update_weights", f"{MULTIPLY} => scaled = w * np.exp(-alpha / y * pred)", BY_SIGN),
    Equivalent(BOOST, f"{START} => w = np.full(len(y), 1 * len(y))", ANY_SCALE),
    Equivalent(BOOST, f"{START} => w = np.full(len(y), 2 / len(y))", ANY_SCALE),
    Equivalent(
        BOOST,
        "return (self.decision_function(X) > 0).astype(int) => "
        "return (self.decision_function(X) >= 0).astype(int)",
        "A tied vote may go either way.",
    ),
    Equivalent(
        "trace_weights",
        "signs = np.where(y == 1, 1, -1) => signs = np.where(y != 1, 1, -1)",
        "Swapping the classes leaves the same rows wrong.",
    ),
    Equivalent(
        "trace_weights",
        "stump = DecisionTreeClassifier(max_depth=1, random_state=0) => "
        "stump = DecisionTreeClassifier(max_depth=1, random_state=1)",
        "The seed only breaks ties.",
    ),
    Equivalent("training_error_bound", "errors = np.asarray(errors) => pass", "The errors come as an array."),
]
