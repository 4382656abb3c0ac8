"""Wrong answers that students give, each with its hint."""

from boostlab.answers import Mistake


def mistake(exercise, name, hint, *forms):
    """One mistake in each of its forms: a dict of swaps in the reference, or a whole answer."""
    return [
        Mistake(exercise, name, hint=hint, **{"swap" if isinstance(form, dict) else "code": form})
        for form in forms
    ]


def rewrites(old, *news):
    """A form for each replacement of the same text."""
    return [{old: new} for new in news]


# Pieces of the reference that several answers replace.
RESIDUAL = "np.subtract(y, prediction)"
STEP = "prediction + learning_rate * tree_output"
START = "np.full(len(y), init)"
NEW_TREE = "tree = DecisionTreeRegressor(max_depth=max_depth, random_state=0)"
TARGET = "residuals(y, running)"
UPDATE = "running = boost_step(running, tree.predict(X), learning_rate)"
TOTAL = "np.full(len(X), float(init))"
ADD = "total = boost_step(total, correction.predict(X), learning_rate)"
STAGES = "init + learning_rate * np.cumsum(outputs, axis=0)"
CURVE = "mse(y_val, staged_predictions(init, trees, X_val, step_size))"
OUT_OF_PATIENCE = "n_read - keep >= patience"
CURVATURE = "np.sum(p * (1 - p))"
NEWTON = "float(np.sum(y - p) / max(curvature, 1e-12))"
PRIOR = "math.log(share_of_ones / (1 - share_of_ones))"
LEAF = "newton_leaf_value(y[leaf_of == leaf], p[leaf_of == leaf])"
UNGUARDED_LEAF = "np.sum((y - p)[leaf_of == leaf]) / np.sum((p * (1 - p))[leaf_of == leaf])"
MOVE = "log_odds = log_odds + self.learning_rate * steps[leaf_of]"
SCORE = "self.init_ + self.learning_rate * climb"
COLUMNS = "np.column_stack([1 - p_one, p_one])"
LABELS = "np.argmax(self.predict_proba(X), axis=1)"

RESIDUALS = [
    *mistake(
        "residuals",
        "sign flipped",
        "Your signs are the wrong way round: that is the gradient, and trees fit the negative gradient. "
        "A prediction that is too low needs a positive correction.",
        {RESIDUAL: "prediction - y"},
    ),
    *mistake(
        "residuals",
        "direction lost",
        "Your residuals are never negative. A tree must know which way to move each prediction, "
        "so take no absolute value.",
        {RESIDUAL: "np.abs(y - prediction)"},
    ),
    *mistake(
        "residuals",
        "loss instead of gradient",
        "You return the squared error. The residual is its negative slope, which has a sign and no square.",
        *rewrites(
            RESIDUAL, "(y - prediction) ** 2", "0.5 * (y - prediction) ** 2", "np.mean((y - prediction) ** 2)"
        ),
    ),
    *mistake(
        "residuals",
        "extra factor",
        "Your residuals are off by a constant factor. The ½ in the loss cancels the 2 from the square, "
        "and nothing is divided by the number of rows.",
        *rewrites(RESIDUAL, "2 * (y - prediction)", "0.5 * (y - prediction)", "(y - prediction) / len(y)"),
    ),
    *mistake(
        "residuals",
        "one number",
        "You collapse the residuals into one number. The tree needs a target for every row.",
        *rewrites(RESIDUAL, "np.mean(y - prediction)", "np.sum(y - prediction)"),
    ),
    *mistake(
        "residuals",
        "measured from a mean",
        "You measure every row from one mean. That suits round 1 only: use each row's own prediction.",
        *rewrites(RESIDUAL, "y - np.mean(y)", "y - np.mean(prediction)"),
    ),
    *mistake(
        "residuals",
        "integers cannot hold the residual",
        "Your residuals lose their fractions when `y` holds integers. An array made from `y`, by "
        "`np.zeros_like` for example, is an integer array too.",
        {f"return {RESIDUAL}": "out = np.zeros_like(y)\n    out[:] = y - prediction\n    return out"},
    ),
    *mistake(
        "residuals",
        "size lost",
        "You keep only the sign, which is the negative gradient of the absolute error. "
        "For squared error, the size counts too.",
        {RESIDUAL: "np.sign(y - prediction)"},
    ),
    *mistake(
        "residuals",
        "changes its arguments",
        "Your function writes into an array that it was given, as `-=` does. Return a new array.",
        {f"return {RESIDUAL}": "y = np.asarray(y, dtype=float)\n    y -= prediction\n    return y"},
        {f"return {RESIDUAL}": "y -= prediction\n    return y"},
    ),
]

BOOST_STEP = [
    *mistake(
        "boost_step",
        "rate ignored",
        "You add the tree's whole output. Where does the learning rate come in?",
        {STEP: "prediction + tree_output"},
    ),
    *mistake(
        "boost_step",
        "steps uphill",
        "You step away from the target. The tree already predicts the negative gradient, "
        "so its output points the right way.",
        {STEP: "prediction - learning_rate * tree_output"},
    ),
    *mistake(
        "boost_step",
        "only the step",
        "You return the size of the step. Return where the prediction ends up.",
        {STEP: "learning_rate * tree_output"},
    ),
    *mistake(
        "boost_step",
        "prediction shrunk",
        "You scale the old prediction by the rate, or take a share of it away. The tree's output is a "
        "residual already, and shrinkage applies to it alone: earlier rounds stay as they are.",
        *rewrites(
            STEP,
            "learning_rate * (prediction + tree_output)",
            "learning_rate * prediction + tree_output",
            "(1 - learning_rate) * prediction + learning_rate * tree_output",
        ),
    ),
    *mistake(
        "boost_step",
        "worked example only",
        "You return the number from the deliveries. Work the result out from the arguments.",
        {STEP: "8.2"},
    ),
    *mistake(
        "boost_step",
        "rate fixed",
        "Your step is right at a rate of 0.1 only. Use the `learning_rate` argument.",
        {STEP: "prediction + 0.1 * tree_output"},
    ),
    *mistake(
        "boost_step",
        "changes its arguments",
        "Your function writes into an array that it was given, as `+=` and `*=` do. Return a new value.",
        {f"return {STEP}": "prediction += learning_rate * tree_output\n    return prediction"},
        {f"return {STEP}": "tree_output *= learning_rate\n    return prediction + tree_output"},
        {
            f"return {STEP}": "out = np.asarray(prediction, dtype=float)\n"
            "    out += learning_rate * tree_output\n    return out"
        },
    ),
    *mistake(
        "boost_step",
        "integers cannot hold the step",
        "Your function treats integers differently from floats. An integer array, or a copy of one, "
        "cannot hold a fraction: let the arithmetic make a new array.",
        {
            f"return {STEP}": "out = np.copy(prediction)\n"
            "    out += learning_rate * tree_output\n    return out"
        },
    ),
]

PROBLEM_2 = [
    *mistake(
        "problem_2",
        "rate ignored",
        "That is where the whole tree would take the prediction. Only a fraction of its output is added.",
        "problem_2 = 20",
    ),
    *mistake(
        "problem_2",
        "only the step",
        "That is the size of the step. The question asks for the prediction after it.",
        "problem_2 = 1",
    ),
    *mistake(
        "problem_2",
        "only the residual",
        "That is what the tree predicts. What does the whole model predict once the tree has joined it?",
        "problem_2 = 5",
    ),
    *mistake(
        "problem_2",
        "steps uphill",
        "Your prediction has moved away from the true value. Check the sign of the residual.",
        "problem_2 = 14",
    ),
    *mistake(
        "problem_2",
        "tree predicts the target",
        "You have the tree predict the true value. It predicts the residual.",
        "problem_2 = 19",
    ),
    *mistake(
        "problem_2",
        "numbers from the example",
        "You have carried over a number from the deliveries. This question has its own rate and residual.",
        "problem_2 = 15.5",
        "problem_2 = 15.4",
        "problem_2 = 8.2",
    ),
    *mistake(
        "problem_2",
        "rate on the wrong term",
        "The rate should scale the tree's output. It looks as if you scaled the old prediction, "
        "or added the rate itself.",
        "problem_2 = 18",
        "problem_2 = 8",
        "problem_2 = 15.2",
    ),
    *mistake(
        "problem_2",
        "new residual",
        "That is the residual left after the step, or the old prediction and the tree both scaled by the "
        "rate. The question asks for the new prediction, and only the tree is scaled.",
        "problem_2 = 4",
    ),
]

FITTING = [
    *mistake(
        "gradient_boost_fit",
        "residuals never updated",
        "All your trees are the same, because each is fitted to the residuals of the mean. "
        "Move the running prediction after each tree, and take new residuals inside the loop.",
        {UPDATE: "pass"},
    ),
    *mistake(
        "gradient_boost_fit",
        "starts from 0",
        "Your running prediction starts at 0, so the first trees are spent on reaching the mean. "
        "Start every row at the mean of `y`, and return that as `init`.",
        {"float(np.mean(y))": "0.0"},
        {START: "np.zeros(len(y))"},
    ),
    *mistake(
        "gradient_boost_fit",
        "starts from the median",
        "You start from the median, which is the best constant for absolute error. "
        "Which constant is best for squared error?",
        {"np.mean(y)": "np.median(y)"},
    ),
    *mistake(
        "gradient_boost_fit",
        "init is an array",
        "Your `init` has a value for each training row, so it cannot serve for new rows. Return one float.",
        *rewrites("return init, trees", f"return {START}, trees", "return running, trees"),
    ),
    *mistake(
        "gradient_boost_fit",
        "y overwritten",
        "Your function changes an array that it was given. Naming `y` something else does not copy it, "
        "so `-=` then overwrites the caller's targets.",
        """
        def gradient_boost_fit(X, y, n_estimators=100, learning_rate=0.1, max_depth=3):
            init, left, trees = y.mean(), np.asarray(y, dtype=float), []
            left -= init
            for _ in range(n_estimators):
                trees.append(DecisionTreeRegressor(max_depth=max_depth).fit(X, left))
                left -= learning_rate * trees[-1].predict(X)
            return init, trees
        """,
    ),
    *mistake(
        "gradient_boost_fit",
        "integer y truncates",
        "Your function goes wrong when `y` holds integers. An array made from `y`, by `np.full_like` or "
        "`y.copy()` for example, is an integer array too and cannot hold fractions.",
        {START: "np.full_like(y, init)"},
        {START: "np.full_like(y, init)", UPDATE: "running += learning_rate * tree.predict(X)"},
    ),
    *mistake(
        "gradient_boost_fit",
        "rate not applied",
        "Your running prediction takes each tree in full. Scale the tree's output by the learning rate "
        "while fitting too, or the later trees correct a model that you will never use.",
        {UPDATE: "running = running + tree.predict(X)"},
    ),
    *mistake(
        "gradient_boost_fit",
        "rate applied twice",
        "The learning rate is applied twice in each round. `boost_step` already scales the tree's output.",
        {"tree.predict(X), learning_rate": "learning_rate * tree.predict(X), learning_rate"},
    ),
    *mistake(
        "gradient_boost_fit",
        "trees scaled",
        "Your trees predict residuals that are already multiplied by the rate. Keep the trees unscaled: "
        "the rate is applied to their output, once.",
        {TARGET: f"learning_rate * {TARGET}"},
        {TARGET: f"learning_rate * {TARGET}", UPDATE: "running = running + tree.predict(X)"},
    ),
    *mistake(
        "gradient_boost_fit",
        "rate fixed",
        "Your loop always uses a rate of 0.1. Use the `learning_rate` argument.",
        {"tree.predict(X), learning_rate": "tree.predict(X), 0.1"},
    ),
    *mistake(
        "gradient_boost_fit",
        "init dropped",
        "After the first round, your running prediction has lost the mean. "
        "It is the start plus all the steps.",
        {UPDATE: "running = learning_rate * sum(t.predict(X) for t in [*trees, tree])"},
    ),
    *mistake(
        "gradient_boost_fit",
        "earlier trees forgotten",
        "Your residuals take account of the latest tree only. Each step starts where the last one ended.",
        *rewrites("boost_step(running,", "boost_step(init,", "boost_step(0,"),
    ),
    *mistake(
        "gradient_boost_fit",
        "shared tree",
        "Your list holds one tree many times, and each `fit` overwrites it. Make a new tree inside the loop.",
        {NEW_TREE: "pass", "trees = []": f"trees = []\n    {NEW_TREE}"},
    ),
    *mistake(
        "gradient_boost_fit",
        "trees fitted to y",
        "Your trees are fitted to `y` itself, so each repeats the first. Fit them to what is still missing.",
        {TARGET: "y"},
    ),
    *mistake(
        "gradient_boost_fit",
        "sign flipped",
        "Your trees predict the residuals with the sign reversed. Check the order of the subtraction, "
        "or of the arguments to `residuals`.",
        {TARGET: "running - y"},
        {TARGET: "running - y", UPDATE: "running = running - learning_rate * tree.predict(X)"},
    ),
    *mistake(
        "gradient_boost_fit",
        "steps uphill",
        "Your residuals grow from round to round. A tree's scaled output should raise the prediction, "
        "and so lower the residual.",
        {UPDATE: "running = running - learning_rate * tree.predict(X)"},
    ),
    *mistake(
        "gradient_boost_fit",
        "steps by the residual",
        "You move the prediction by the true residuals. The model can only add what the tree predicts, "
        "so use the tree's output.",
        {"tree.predict(X)": TARGET},
    ),
    *mistake(
        "gradient_boost_fit",
        "depth ignored",
        "Your trees do not have the depth asked for. Pass the `max_depth` argument to each one.",
        *rewrites("max_depth=max_depth", "max_depth=3", "max_depth=1", "max_depth=None"),
    ),
    *mistake(
        "gradient_boost_fit",
        "default changed",
        "Your default number of trees is not 100. The later cells rely on the signature as it was given.",
        {"n_estimators=100": "n_estimators=50"},
    ),
    *mistake(
        "gradient_boost_fit",
        "other tree settings",
        "Your trees split differently from plain ones. Set `max_depth`, and a seed if you like, but nothing"
        " else.",
        *rewrites("random_state=0", "min_samples_leaf=2", "min_samples_leaf=5", "min_samples_split=10"),
    ),
    *mistake(
        "gradient_boost_fit",
        "wrong number of trees",
        "You return one tree too few or too many. The mean does not count as a tree.",
        *rewrites("range(n_estimators)", "range(1, n_estimators)", "range(n_estimators + 1)"),
    ),
    *mistake(
        "gradient_boost_fit",
        "library booster",
        "Your answer fits one of scikit-learn's boosters. Write the loop yourself, from single trees.",
        """
        def gradient_boost_fit(X, y, n_estimators=100, learning_rate=0.1, max_depth=3):
            settings = dict(n_estimators=n_estimators, learning_rate=learning_rate, max_depth=max_depth)
            return y.mean(), list(GradientBoostingRegressor(**settings).fit(X, y).estimators_[:, 0])
        """,
    ),
]

PREDICTING = [
    *mistake(
        "gradient_boost_predict",
        "init dropped",
        "Your predictions lack `init`. The trees predict only corrections to it.",
        {TOTAL: "np.zeros(len(X))"},
    ),
    *mistake(
        "gradient_boost_predict",
        "rate not applied",
        "You add each tree in full. The trees are unscaled, so the learning rate is needed here too.",
        {ADD: "total = total + correction.predict(X)"},
    ),
    *mistake(
        "gradient_boost_predict",
        "rate applied twice",
        "The learning rate is applied twice to each tree. `boost_step` already scales the tree's output.",
        {"correction.predict(X)": "learning_rate * correction.predict(X)"},
    ),
    *mistake(
        "gradient_boost_predict",
        "rate fixed",
        "You always use a rate of 0.1. Use the `learning_rate` argument.",
        {"(X), learning_rate)": "(X), 0.1)"},
    ),
    *mistake(
        "gradient_boost_predict",
        "init scaled",
        "You scale `init` by the learning rate. Only the trees are shrunk.",
        {"float(init)": "learning_rate * init"},
    ),
    *mistake(
        "gradient_boost_predict",
        "trees averaged",
        "You average the trees, as a forest does. Boosted trees are corrections, and they add up.",
        {"correction.predict(X)": "correction.predict(X) / len(trees)"},
        {ADD: "total = total + correction.predict(X) / len(trees)"},
    ),
    *mistake(
        "gradient_boost_predict",
        "last tree only",
        "Only the last tree reaches your result. Each step starts where the one before ended.",
        {"boost_step(total,": "boost_step(init,"},
    ),
    *mistake(
        "gradient_boost_predict",
        "first tree only",
        "Only the first tree reaches your result. Is the `return` inside the loop?",
        {"    return total": "        return total"},
        {"in trees:": "in trees[:1]:"},
    ),
    *mistake(
        "gradient_boost_predict",
        "one tree skipped",
        "You leave out the first tree or the last. `init` is not in the list: every item of `trees` counts.",
        *rewrites("in trees:", "in trees[1:]:", "in trees[:-1]:"),
    ),
    *mistake(
        "gradient_boost_predict",
        "negative predictions cut off",
        "You raise negative predictions to 0. A target may have either sign.",
        {"return total": "return np.maximum(total, 0)"},
    ),
    *mistake(
        "gradient_boost_predict",
        "steps uphill",
        "You subtract the trees. They predict the residuals, which already point towards the target.",
        {"correction.predict(X)": "-correction.predict(X)"},
    ),
    *mistake(
        "gradient_boost_predict",
        "one number without trees",
        "With no trees you return a single number. Start from an array with one entry per row of `X`.",
        {TOTAL: "init"},
    ),
    *mistake(
        "gradient_boost_predict",
        "start truncated",
        "Your starting array takes its type from `X`, so `init` loses its fraction when `X` holds integers.",
        {TOTAL: "np.full_like(X[:, 0], init)"},
    ),
    *mistake(
        "gradient_boost_predict",
        "changes its arguments",
        "Your function changes `X`, the list of trees or a tree in it. The model must work a second time.",
        {"return total": "trees.clear()\n    return total"},
    ),
]

STAGING = [
    *mistake(
        "staged_predictions",
        "one array in every row",
        "Every row of your result is the final prediction. If you update one array with `+=` and store it "
        "each time, you store the same array: store a copy.",
        """
        def staged_predictions(init, trees, X, learning_rate=0.1):
            now, rows = np.full(len(X), init), []
            for tree in trees:
                now += learning_rate * tree.predict(X)
                rows.append(now)
            return np.array(rows)
        """,
    ),
    *mistake(
        "staged_predictions",
        "not cumulative",
        "Each of your rows uses one tree alone. Row m also includes all the trees before it.",
        {"np.cumsum(outputs, axis=0)": "outputs"},
        {STAGES: "learning_rate * outputs"},
        {STAGES: "outputs"},
    ),
    *mistake(
        "staged_predictions",
        "row for no trees",
        "Your result has an extra first row, for the start alone. Row 0 already includes the first tree.",
        {f"return {STAGES}": f"return np.vstack([np.full(len(X), init), {STAGES}])"},
    ),
    *mistake(
        "staged_predictions",
        "one tree behind",
        "Your rows are one tree behind: the first has no tree, and the last tree is never used. "
        "Row m uses m + 1 trees.",
        {"np.cumsum(outputs, axis=0)": "(np.cumsum(outputs, axis=0) - outputs)"},
    ),
    *mistake(
        "staged_predictions",
        "transposed",
        "Your rows and columns are swapped. Each row of the result is one stage.",
        {STAGES: f"({STAGES}).T"},
    ),
    *mistake(
        "staged_predictions",
        "wrong axis",
        "Your running sum goes across the rows of `X`. It should go across the trees: check `axis`.",
        *rewrites(", axis=0", ", axis=1", ""),
    ),
    *mistake(
        "staged_predictions",
        "init dropped",
        "Your stages lack `init`. The trees predict only corrections to it.",
        {"init + learning_rate": "learning_rate"},
    ),
    *mistake(
        "staged_predictions",
        "init added every round",
        "You add `init` again with every tree. It belongs in each stage once.",
        {STAGES: "np.cumsum(init + learning_rate * outputs, axis=0)"},
    ),
    *mistake(
        "staged_predictions",
        "rate not applied",
        "You add each tree in full. The trees are unscaled, so the learning rate is needed here too.",
        {"learning_rate * np": "np"},
    ),
    *mistake(
        "staged_predictions",
        "rate applied twice",
        "The learning rate is applied twice to each tree. Scale each tree's output once.",
        {"learning_rate * np": "learning_rate**2 * np"},
    ),
    *mistake(
        "staged_predictions",
        "rate fixed",
        "You always use a rate of 0.1. If you call `gradient_boost_predict`, pass `learning_rate` on.",
        {"learning_rate * np": "0.1 * np"},
    ),
    *mistake(
        "staged_predictions",
        "a generator",
        "Your function yields its stages one by one. Collect them, and return one array.",
        {f"return {STAGES}": f"yield from {STAGES}"},
    ),
]

TABLES = [
    *mistake(
        "rate_table",
        "index, not count",
        "Your `best_trees` is one too low. Row 0 of the staged predictions already uses one tree.",
        {"np.argmin(curve) + 1": "np.argmin(curve)"},
    ),
    *mistake(
        "rate_table",
        "last loss",
        "Your `val_mse` is the loss with all the trees. Report the loss at the best round.",
        {"np.min(curve)": "curve[-1]"},
    ),
    *mistake(
        "rate_table",
        "last round",
        "You report the model with all its trees. The validation loss may be lower at an earlier round.",
        {"np.min(curve)": "curve[-1]", "np.argmin(curve) + 1": "n_estimators"},
    ),
    *mistake(
        "rate_table",
        "training loss",
        "You measure the loss on the training rows, where more trees always win. Use the validation rows.",
        {CURVE: "mse(y_train, staged_predictions(init, trees, X_train, step_size))"},
    ),
    *mistake(
        "rate_table",
        "fitted to the validation rows",
        "Your trees are fitted to validation rows. Those rows may only score the model.",
        *rewrites(
            "(X_train, y_train, n_estimators",
            "(X_val, y_val, n_estimators",
            "(np.vstack([X_train, X_val]), np.append(y_train, y_val), n_estimators",
        ),
    ),
    *mistake(
        "rate_table",
        "default rate when predicting",
        "You fit at each rate but predict at the default of 0.1. Pass the rate to `staged_predictions` too.",
        {"X_val, step_size)": "X_val)"},
    ),
    *mistake(
        "rate_table",
        "one fit for all rates",
        "Your trees are fitted at the default rate, or at one rate for the whole table. The rate changes "
        "the residuals that later trees see, so each rate needs a fit of its own.",
        *rewrites("step_size, max_depth)", "0.1, max_depth)", "rates[0], max_depth)"),
    ),
    *mistake(
        "rate_table",
        "depth ignored",
        "Your trees always have the default depth. Pass `max_depth` on.",
        {"step_size, max_depth)": "step_size)"},
    ),
    *mistake(
        "rate_table",
        "another loss",
        "Your `val_mse` is a root, a sum or a half of the squared error. Report its plain mean.",
        *rewrites("np.min(curve)", "np.min(curve) ** 0.5", "np.min(curve) * len(y_val)", "np.min(curve) / 2"),
    ),
    *mistake(
        "rate_table",
        "highest loss",
        "You pick the round with the highest loss. For a loss, lower is better.",
        {"np.argmin": "np.argmax", "np.min(": "np.max("},
        {"np.argmin": "np.argmax"},
    ),
    *mistake(
        "rate_table",
        "first dip",
        "You stop at the first rise in the loss. The curve is bumpy: look for the lowest point of all.",
        {"np.argmin(curve) + 1": "np.argmax(np.diff(curve, append=np.inf) > 0) + 1"},
    ),
    *mistake(
        "rate_table",
        "number of trees ignored",
        "Your models always have the default number of trees. Pass `n_estimators` on.",
        {"y_train, n_estimators,": "y_train, 100,"},
    ),
    *mistake(
        "rate_table",
        "last of the tied rounds",
        "When several rounds tie, you take the last. The extra trees gain nothing: take the first.",
        {"np.argmin(curve) + 1": "len(curve) - np.argmin(curve[::-1])"},
    ),
    *mistake(
        "rate_table",
        "loss rounded",
        "You round `val_mse`, so a small loss becomes 0. Round only when you print the table.",
        *rewrites("np.min(curve)", "round(np.min(curve), 3)", "round(np.min(curve), 6)"),
    ),
    *mistake(
        "rate_table",
        "rate is the index",
        "The rates are the index of your table. Keep `rate` as a column.",
        {'"val_mse"])': '"val_mse"]).set_index("rate")'},
    ),
    *mistake(
        "rate_table",
        "rows sorted",
        "Your rows are sorted. Keep them in the order of `rates`.",
        *rewrites("in rates:", "in sorted(rates):", "in sorted(rates, reverse=True):"),
    ),
]

STOPPING = [
    *mistake(
        "trees_to_keep",
        "index, not count",
        "You return the position of the best loss, which is one less than its number of trees.",
        {"return keep": "return keep - 1"},
    ),
    *mistake(
        "trees_to_keep",
        "where it stopped",
        "You return the round at which you stopped reading. The last few trees made nothing better: "
        "go back to the best round.",
        *rewrites("return keep", "return n_read", "return n_read - 1"),
        {"break": "return n_read"},
    ),
    *mistake(
        "trees_to_keep",
        "rolls back only if patience fires",
        "When the losses run out first, you keep every tree. Go back to the best round in that case too.",
        {"return keep": "return len(val_losses)", "break": "return keep"},
    ),
    *mistake(
        "trees_to_keep",
        "nothing returned at the end",
        "When the losses run out before the patience does, your function returns nothing. "
        "It needs a `return` after the loop.",
        {"return keep": "return None", "break": "return keep"},
    ),
    *mistake(
        "trees_to_keep",
        "patience ignored",
        "You find the lowest loss of all. Early stopping never sees the rounds after it gives up: "
        "stop reading after `patience` bad rounds in a row.",
        {"break": "continue"},
    ),
    *mistake(
        "trees_to_keep",
        "waits one round too long",
        "You read one round too many. "
        "With a patience of 2, the second bad round in a row is the last one read.",
        {">= patience": "> patience"},
    ),
    *mistake(
        "trees_to_keep",
        "gives up too soon",
        "You give up before `patience` bad rounds in a row have passed. "
        "With a patience of 2, one bad round must not stop you.",
        *rewrites(">= patience", ">= patience - 1", ">= 1"),
    ),
    *mistake(
        "trees_to_keep",
        "count never reset",
        "You count all the bad rounds so far. They must come in a row: a new best starts the count again.",
        {
            "for n_read,": "bad = 0\n    for n_read,",
            OUT_OF_PATIENCE: "(bad := bad + 1) >= patience",
        },
    ),
    *mistake(
        "trees_to_keep",
        "tie counts as better",
        "You treat a loss that equals the best as an improvement. It has to be strictly lower.",
        {"val_loss < lowest_loss": "val_loss <= lowest_loss"},
    ),
    *mistake(
        "trees_to_keep",
        "compares with the round before",
        "You compare each loss with the one before it. A loss can fall and still be worse than the best "
        "so far, and that is a bad round.",
        {"val_loss < lowest_loss": "n_read == 1 or val_loss < val_losses[n_read - 2]"},
        """
        def trees_to_keep(val_losses, patience):
            bad, m = 0, 0
            for m in range(1, len(val_losses)):
                bad = 0 if val_losses[m] < val_losses[m - 1] else bad + 1
                if bad >= patience:
                    break
            return np.argmin(val_losses[: m + 1]) + 1
        """,
    ),
    *mistake(
        "trees_to_keep",
        "best starts too low",
        "Your best loss starts at a fixed number, and real losses can all be higher than that. Start from "
        "infinity, or from the first loss.",
        *rewrites("math.inf, None", "1e6, 0", "1e6, 1", "0, 0", "0, 1"),
    ),
    *mistake(
        "trees_to_keep",
        "small gains ignored",
        "You count a loss as better only if it wins by some margin. Any strictly lower loss is an "
        "improvement.",
        *rewrites("val_loss < lowest_loss", "val_loss < lowest_loss - 1e-4", "val_loss < lowest_loss - 1e-3"),
    ),
    *mistake(
        "trees_to_keep",
        "returns the loss",
        "You return the best loss. The question is how many trees gave it.",
        {"return keep": "return lowest_loss"},
    ),
]

LEAVES = [
    *mistake(
        "newton_leaf_value",
        "mean residual",
        "This is the mean residual, which suits squared error. Under log loss, divide by the leaf's "
        "curvature instead of its number of rows.",
        {CURVATURE: "len(y)"},
    ),
    *mistake(
        "newton_leaf_value",
        "no denominator",
        "You return the sum of the residuals. The Newton step also takes account of the curvature.",
        {CURVATURE: "1"},
    ),
    *mistake(
        "newton_leaf_value",
        "sign flipped",
        "Your step has the wrong sign. A leaf with more ones than the model expects should raise the score.",
        {"y - p": "p - y"},
    ),
    *mistake(
        "newton_leaf_value",
        "divides row by row",
        "You divide row by row. The leaf takes one step for all its rows: sum first, then divide once.",
        *rewrites(
            NEWTON,
            "np.mean((y - p) / (p * (1 - p)))",
            "np.sum((y - p) / (p * (1 - p)))",
            "(y - p) / (p * (1 - p))",
        ),
    ),
    *mistake(
        "newton_leaf_value",
        "mean over sum",
        "One side of your fraction is a mean and the other a sum, so the step is off by the number of rows.",
        {"np.sum(y - p)": "np.mean(y - p)"},
        {CURVATURE: "np.mean(p * (1 - p))"},
    ),
    *mistake(
        "newton_leaf_value",
        "wrong curvature",
        "Your numerator is right and your denominator is not. Work out each row's own curvature from its "
        "probability, then sum: check the brackets.",
        *rewrites(
            CURVATURE,
            "np.sum(p)",
            "np.sum(1 - p)",
            "np.sum(p) * np.sum(1 - p)",
            "len(p) * np.mean(p) * (1 - np.mean(p))",
            "np.sum((y - p) ** 2)",
        ),
    ),
    *mistake(
        "newton_leaf_value",
        "guard too large",
        "What you add to the denominator is large enough to shrink the step. A guard must be 1e-6 at most.",
        *rewrites("max(curvature, 1e-12)", "(curvature + 1)", "(curvature + 0.01)", "(curvature + 0.001)"),
    ),
    *mistake(
        "newton_leaf_value",
        "step capped",
        "You cap the step. A leaf that is confidently wrong needs a large one; the learning rate tames it "
        "later.",
        *rewrites(NEWTON, f"np.clip({NEWTON}, -4, 4)", f"np.clip({NEWTON}, -10, 10)"),
    ),
    *mistake(
        "newton_leaf_value",
        "p taken for a score",
        "You put `p` through the sigmoid. It is a probability already.",
        {"curvature = ": "p = sigmoid(p)\n    curvature = "},
    ),
]

CLASSIFIER = [
    *mistake(
        "LogLossBoosting",
        "mean leaves",
        "Your leaves hold the mean residual, which is what `tree.predict` returns. "
        "Replace each with its Newton step, both in `fit` and for new rows.",
        {LEAF: "np.mean((y - p)[leaf_of == leaf])"},
    ),
    *mistake(
        "LogLossBoosting",
        "mean leaves for new rows",
        "`fit` uses the Newton steps, but `decision_function` uses `tree.predict`, which still gives "
        "the mean residuals. Look up the values that you stored.",
        {"steps[tree.apply(X)]": "tree.predict(X)"},
    ),
    *mistake(
        "LogLossBoosting",
        "mean leaves while fitting",
        "You store the Newton steps, but move the training scores by `tree.predict`. "
        "The training rows must take the same steps as new rows will.",
        {"steps[leaf_of]": "tree.predict(X)"},
    ),
    *mistake(
        "LogLossBoosting",
        "prior dropped at predict",
        "Your scores lack `init_`. New rows start from the prior too; only with balanced classes is it 0.",
        {SCORE: "self.learning_rate * climb"},
    ),
    *mistake(
        "LogLossBoosting",
        "starts from 0",
        "Your training scores start at 0, which means even odds. Start them at the prior log-odds.",
        {PRIOR: "0.0"},
        {"np.full(len(y), self.init_)": "np.zeros(len(y))"},
    ),
    *mistake(
        "LogLossBoosting",
        "prior is not a log-odds",
        "Your `init_` is not the log-odds of class 1. Turn the share of ones into odds, ones over zeros, "
        "and take the natural logarithm, with no further factor.",
        *rewrites(
            PRIOR,
            "share_of_ones",
            "math.log(share_of_ones)",
            "share_of_ones / (1 - share_of_ones)",
            f"-{PRIOR}",
            f"0.5 * {PRIOR}",
            PRIOR.replace("log", "log10"),
            PRIOR.replace("log", "log2"),
        ),
    ),
    *mistake(
        "LogLossBoosting",
        "no sigmoid while fitting",
        "Your residuals are labels minus scores. Turn the scores into probabilities first, in every round.",
        {"p = sigmoid(log_odds)": "p = log_odds"},
        {"p = sigmoid(log_odds)": "p = log_odds", LEAF: UNGUARDED_LEAF},
    ),
    *mistake(
        "LogLossBoosting",
        "probabilities never updated",
        "Every round repeats the first. Move the training scores after each tree, and work out new "
        "probabilities inside the loop.",
        {MOVE: "pass"},
    ),
    *mistake(
        "LogLossBoosting",
        "trees fitted to the wrong target",
        "Your later trees split as if they were fitted to the labels, or to labels minus scores. "
        "Their target is the label minus the current probability.",
        *rewrites("tree.fit(X, y - p)", "tree.fit(X, y)", "tree.fit(X, y - log_odds)"),
    ),
    *mistake(
        "LogLossBoosting",
        "one step for all leaves",
        "Your Newton step is worked out over all the rows, so every leaf gets the same one. "
        "Use only the rows in the leaf.",
        {LEAF: "newton_leaf_value(y, p)"},
    ),
    *mistake(
        "LogLossBoosting",
        "rate missing while fitting",
        "In `fit`, your training scores take each Newton step in full. "
        "Scale it by the learning rate there too.",
        {"self.learning_rate * steps": "steps"},
    ),
    *mistake(
        "LogLossBoosting",
        "rate missing for new rows",
        "`decision_function` adds each leaf's Newton step in full. Scale it by the learning rate, "
        "there and in `fit`.",
        {SCORE: "self.init_ + climb"},
        {SCORE: "self.init_ + climb", "self.learning_rate * steps": "steps"},
    ),
    *mistake(
        "LogLossBoosting",
        "rate applied twice",
        "The learning rate is applied twice. If the stored leaf values include it, do not scale them again.",
        {LEAF: f"self.learning_rate * {LEAF}"},
        {LEAF: f"self.learning_rate * {LEAF}", "self.learning_rate * steps": "steps"},
    ),
    *mistake(
        "LogLossBoosting",
        "shared tree",
        "Every round refits one and the same tree object, so the earlier splits are lost. "
        "Make a new tree inside the loop.",
        {
            "tree = DecisionTreeRegressor(max_depth=self.max_depth, random_state=0)": "pass",
            "self.rounds_ = []": "self.rounds_, tree = [], DecisionTreeRegressor(max_depth=self.max_depth)",
        },
    ),
    *mistake(
        "LogLossBoosting",
        "shared leaf values",
        "All your trees use the last tree's leaf values. Leaf numbers repeat from tree to tree, "
        "so each tree needs a table of its own.",
        {"steps[tree.apply(X)]": "self.rounds_[-1][1][tree.apply(X)]"},
    ),
    *mistake(
        "LogLossBoosting",
        "depth ignored",
        "Your trees do not have the depth asked for. Pass `self.max_depth` to each one.",
        *rewrites("max_depth=self.max_depth", "max_depth=3", "max_depth=1", "max_depth=None"),
    ),
    *mistake(
        "LogLossBoosting",
        "step capped",
        "You cap the leaves' values. Use each Newton step as it is: the learning rate does the shrinking.",
        *rewrites(LEAF, f"np.clip({LEAF}, -4, 4)", f"np.clip({LEAF}, -10, 10)"),
    ),
    *mistake(
        "LogLossBoosting",
        "other tree settings",
        "Your trees refuse to make small leaves. Set `max_depth`, and a seed if you like, but nothing else.",
        *rewrites("random_state=0", "min_samples_leaf=2", "min_samples_leaf=5"),
    ),
    *mistake(
        "LogLossBoosting",
        "rate fixed",
        "You always use a rate of 0.1. Use `self.learning_rate`, in `fit` and for new rows.",
        {"self.learning_rate = learning_rate": "self.learning_rate = 0.1"},
    ),
    *mistake(
        "LogLossBoosting",
        "trees fitted to Newton steps",
        "Your trees are fitted to residuals divided by the curvature. Fit them to the plain residuals: the "
        "curvature enters only the values of the leaves.",
        {"fit(X, y - p)": "fit(X, (y - p) / (p * (1 - p)))"},
        {"fit(X, y - p)": "fit(X, (y - p) / (p * (1 - p)), sample_weight=p * (1 - p))"},
    ),
    *mistake(
        "LogLossBoosting",
        "no sigmoid",
        "`predict_proba` returns scores, which can be any number. Turn them into probabilities.",
        {"sigmoid(self.decision_function(X))": "self.decision_function(X)"},
    ),
    *mistake(
        "LogLossBoosting",
        "columns swapped",
        "The columns of `predict_proba` are swapped. Class 0 comes first.",
        {"[1 - p_one, p_one]": "[p_one, 1 - p_one]"},
        {"[1 - p_one, p_one]": "[p_one, 1 - p_one]", LABELS: "(self.decision_function(X) > 0).astype(int)"},
    ),
    *mistake(
        "LogLossBoosting",
        "probabilities in the wrong shape",
        "`predict_proba` should have one row per row of `X` and two columns, one for each class.",
        {COLUMNS: "p_one", LABELS: "(self.predict_proba(X) > 0.5).astype(int)"},
        {COLUMNS: "np.array([1 - p_one, p_one])", "axis=1": "axis=0"},
    ),
    *mistake(
        "LogLossBoosting",
        "score cut at one half",
        "`predict` says 0 for rows whose score is a little above 0. One half is the threshold for a "
        "probability: which score does it correspond to?",
        {LABELS: "(self.decision_function(X) > 0.5).astype(int)"},
    ),
    *mistake(
        "LogLossBoosting",
        "labels are signs",
        "`predict` returns −1 for class 0. The labels here are 0 and 1.",
        {LABELS: "np.sign(self.decision_function(X))"},
    ),
    *mistake(
        "LogLossBoosting",
        "second fit appends",
        "A second `fit` keeps something from the first. Empty the list of trees in `fit`, not in `__init__`.",
        {"self.rounds_ = []": 'self.rounds_ = getattr(self, "rounds_", [])'},
    ),
    *mistake(
        "LogLossBoosting",
        "models share their trees",
        "Fitting one model changes another. A list made in the body of the class belongs to all its models:"
        " make a new one in `fit`.",
        {
            "self.rounds_ = []": "self.rounds_.clear()",
            "    def __init__": "    rounds_ = []\n\n    def __init__",
        },
    ),
    *mistake(
        "LogLossBoosting",
        "fit does not return self",
        "`fit` should end by returning the model itself, so that calls can be chained.",
        {"return self\n": "return None\n"},
    ),
    *mistake(
        "LogLossBoosting",
        "library booster",
        "Your answer fits one of scikit-learn's boosters. Write the loop yourself, from single trees.",
        """
        class LogLossBoosting(GradientBoostingClassifier):
            def __init__(self, n_estimators=100, learning_rate=0.1, max_depth=3):
                super().__init__(n_estimators=n_estimators, learning_rate=learning_rate, max_depth=max_depth)
        """,
    ),
]

MISTAKES = [
    *RESIDUALS,
    *BOOST_STEP,
    *PROBLEM_2,
    *FITTING,
    *PREDICTING,
    *STAGING,
    *TABLES,
    *STOPPING,
    *LEAVES,
    *CLASSIFIER,
]
