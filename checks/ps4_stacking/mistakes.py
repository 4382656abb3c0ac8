"""Wrong answers, and the hint that each one earns."""

from boostlab.answers import Mistake

TABLE = "base.predict_proba(X)[:, 1]"
VOTE = "np.average(table, axis=1, weights=weights)"
OUTPUT = "meta.predict_proba(probability_table(bases, X))[:, 1]"
FOLD_LOOP = "for seen, unseen in cv.split(X, y):"
FOLD_FIT = "clone(model).fit(X[seen], y[seen])"
FOLD_PREDICTION = "fold_model.predict_proba(X[unseen])[:, 1]"
COLUMN = "out_of_fold_predictions(model, X, y, cv)"
STACK_META = "clone(meta).fit(honest_table, y)"
STACK_BASES = "[clone(model).fit(X, y) for model in models]"
BLEND_FIT = "clone(model).fit(X[~holdout], y[~holdout])"
BLEND_TABLE = "probability_table(blend_bases, X[holdout])"
BLEND_META = "clone(meta).fit(holdout_table, y[holdout])"

CLASS_0 = "That is the probability of class 0. Which column of `predict_proba` belongs to class 1?"
LABELS = "`predict` gives labels, 0 or 1, and loses how sure the model was. Ask for probabilities."
BOTH = "You kept both columns of `predict_proba`. Keep only the one for class 1."
OWN_META = "You made a logistic regression of your own. The caller chooses the meta-learner: clone `meta`."
META_FITTED = "You fitted the caller's `meta` itself. Fit a clone of it, and return that."
LIST_CHANGED = "The caller's list or the models in it have changed. Fit clones, and put them in a new list."
SWAPPED_PAIR = "The pair is the wrong way round: the list of bases comes first, then the meta-learner."
NOT_KEPT = "The meta-learner that you return is not fitted. Return the very clone that you called `fit` on."
FEATURES = "The meta-learner gets the original features too. Here it sees only the bases' probabilities."
NOT_FLAT = "The values are right, but they form a column of shape (n, 1). Return a 1-D array."
OWN_FOLDS = "You cut folds of your own. Use those of the `cv` that is passed in."

# The splitters that an answer which ignores `cv` is likely to make.
SPLITTERS = [
    "KFold(5)",
    "StratifiedKFold(5)",
    "KFold(5, shuffle=True, random_state=42)",
    "StratifiedKFold(5, shuffle=True, random_state=42)",
    "StratifiedKFold(5, shuffle=True, random_state=0)",
    "KFold(cv.get_n_splits())",
    "StratifiedKFold(cv.get_n_splits())",
]


def forms(exercise, name, hint, *answers):
    """One mistake in several forms, each a swap or a whole answer."""
    return [
        Mistake(exercise, name, hint=hint, **{"code" if isinstance(answer, str) else "swap": answer})
        for answer in answers
    ]


def by_hand(name, hint, *values):
    return forms("stack_by_hand", name, hint, *(f"stack_by_hand = {value}" for value in values))


def cost(key, right, name, hint, *values):
    return forms("costs", name, hint, *({f'"{key}": {right},': f'"{key}": {value},'} for value in values))


def option(exercise, number, right, wrong, name, hint):
    return Mistake(exercise, name, swap={f'{number}: "{right}"': f'{number}: "{wrong}"'}, hint=hint)


MISTAKES = [
    *forms("probability_table", "class 0", CLASS_0, {"[:, 1]": "[:, 0]"}),
    *forms("probability_table", "hard labels", LABELS, {TABLE: "base.predict(X)"}),
    *forms("probability_table", "both columns", BOTH, {"[:, 1]": ""}),
    *forms(
        "probability_table",
        "transposed",
        "Your table has a row for each model. It needs a row for each row of X, and a column for each model.",
        {"np.column_stack": "np.array"},
    ),
    *forms(
        "probability_table",
        "one long array",
        "You joined the models' predictions end to end. Set them side by side, as columns.",
        {"np.column_stack": "np.hstack"},
    ),
    *forms(
        "probability_table",
        "reshaped",
        "The shape is right, but the values are scrambled: `reshape` does not turn rows into columns.",
        {"np.column_stack": "np.array", "in bases])": "in bases]).reshape(len(X), -1)"},
    ),
    *forms(
        "probability_table",
        "squeezed",
        "With one base or one row your table loses a dimension. It must stay 2-D.",
        {"in bases])": "in bases]).squeeze()"},
    ),
    *forms("soft_vote", "a column", NOT_FLAT, {"axis=1": "axis=1, keepdims=True"}),
    *forms(
        "soft_vote",
        "small weights not divided",
        "Weights that sum to less than 1 need dividing by their total too.",
        {VOTE: "table.mean(axis=1) if weights is None else table @ weights / max(weights.sum(), 1)"},
    ),
    *forms(
        "soft_vote",
        "wrong axis",
        "You averaged down each model's column. The vote averages across the models, once for each row.",
        {"axis=1": "axis=0"},
    ),
    *forms(
        "soft_vote",
        "one mean for all",
        "You averaged the whole table into one number. Each row needs its own mean.",
        {VOTE: "table.mean() if weights is None else " + VOTE},
    ),
    *forms(
        "soft_vote",
        "weights ignored",
        "The weights have no effect on your result. A model with twice the weight should count twice.",
        {", weights=weights": ""},
    ),
    *forms(
        "soft_vote",
        "not divided",
        "You return a sum, not a mean. Divide by the total weight, which need not be 1.",
        {VOTE: "table.mean(axis=1) if weights is None else table @ weights"},
        {VOTE: "table.sum(axis=1) if weights is None else table @ weights"},
    ),
    *forms(
        "soft_vote",
        "divided by the count",
        "You divide the weighted sum by the number of models. Look at the denominator in the worked example.",
        {VOTE: "(table if weights is None else table * weights).mean(axis=1)"},
    ),
    *forms(
        "soft_vote",
        "hard vote",
        "You turned the probabilities into labels before averaging. A soft vote averages them as they are.",
        {"np.average(table,": "np.average(table > 0.5,"},
    ),
    *forms(
        "soft_vote",
        "labels returned",
        "You return labels. Return the mean probability itself, without comparing it with 0.5.",
        {VOTE: f"({VOTE} > 0.5).astype(int)"},
    ),
    *forms(
        "soft_vote",
        "arguments changed",
        "Your function changes the caller's table or weights, as `*=` and `/=` do. Make new arrays.",
        """
        def soft_vote(table, weights=None):
            if weights is None:
                return table.mean(axis=1)
            table *= weights
            return table.sum(axis=1) / weights.sum()
        """,
        """
        def soft_vote(table, weights=None):
            if weights is None:
                return table.mean(axis=1)
            weights /= weights.sum()
            return table @ weights
        """,
    ),
    *by_hand("z", "That is z. One more step turns it into a probability.", 1.5),
    *by_hand("no intercept", "You left the intercept out of z.", 0.982),
    *by_hand(
        "nearly 1", "Give the probability, not the label, and check the sign of the intercept.", 0.9985, 1
    ),
    *by_hand("class 0", "That is the probability of class 0. Check the sign in the exponent.", 0.1824),
    *by_hand("weight's sign", "The first weight is negative: that base's term lowers z.", 0.9569),
    *by_hand("hard labels", "The meta-learner takes the bases' probabilities, not their labels.", 0.9241),
    *by_hand(
        "a vote", "That is a vote. A logistic meta-learner forms z, and then a probability.", 0.767, 0.8
    ),
    *forms(
        "predict_stack",
        "class 0",
        "The result is the meta-learner's probability of class 0. Which column belongs to class 1?",
        {"[:, 1]": "[:, 0]"},
    ),
    *forms("predict_stack", "a column", NOT_FLAT, {"[:, 1]": "[:, 1:]"}),
    *forms(
        "predict_stack",
        "logistic assumed",
        "You work the probability out from z, which only a linear meta-learner has. Ask `meta` for it.",
        {OUTPUT: "expit(probability_table(bases, X) @ meta.coef_[0] + meta.intercept_)"},
        {OUTPUT: "expit(meta.decision_function(probability_table(bases, X)))"},
    ),
    *forms("predict_stack", "both columns", BOTH, {"[:, 1]": ""}),
    *forms("predict_stack", "labels returned", LABELS, {OUTPUT: "meta.predict(probability_table(bases, X))"}),
    *forms(
        "predict_stack",
        "labels from the bases",
        "You give the meta-learner the bases' labels. It was fitted on their probabilities.",
        {"probability_table(bases, X)": "np.column_stack([base.predict(X) for base in bases])"},
    ),
    *forms(
        "predict_stack",
        "class 0 from the bases",
        "You give the meta-learner the bases' probabilities of class 0. It was fitted on those of class 1.",
        {"probability_table(bases, X)": "1 - probability_table(bases, X)"},
    ),
    *forms(
        "predict_stack",
        "bases skipped",
        "You give X straight to the meta-learner. Its features are what the bases say about X.",
        {"probability_table(bases, X)": "X"},
    ),
    *forms(
        "predict_stack",
        "a vote",
        "That is the bases' equal vote. In a stack, `meta` combines them.",
        {OUTPUT: "probability_table(bases, X).mean(axis=1)"},
    ),
    *forms(
        "predict_stack",
        "z",
        "You return z, the log-odds. Ask the meta-learner for a probability.",
        {OUTPUT: "meta.decision_function(probability_table(bases, X))"},
    ),
    *forms(
        "out_of_fold_predictions",
        "folds concatenated",
        "Your predictions are in the order of the folds, which is the order of the rows only for plain "
        "`KFold`. Put each fold's predictions at that fold's row numbers.",
        """
        def out_of_fold_predictions(model, X, y, cv):
            pieces = []
            for train, test in cv.split(X, y):
                pieces.append(clone(model).fit(X[train], y[train]).predict_proba(X[test])[:, 1])
            return np.concatenate(pieces)
        """,
    ),
    *forms(
        "out_of_fold_predictions",
        "order undone backwards",
        "You joined the folds and then indexed by their row numbers, which shuffles them a second time. "
        "The row numbers say where each prediction must go, not where it comes from.",
        """
        def out_of_fold_predictions(model, X, y, cv):
            pieces, order = [], []
            for train, test in cv.split(X, y):
                pieces.extend(clone(model).fit(X[train], y[train]).predict_proba(X[test])[:, 1])
                order.extend(test)
            return np.array(pieces)[order]
        """,
    ),
    *forms(
        "out_of_fold_predictions",
        "fitted on all rows",
        "Your model is fitted on all the rows, so it has seen those that it predicts: this is the leak. "
        "Fit inside the loop, on that fold's training rows alone.",
        {FOLD_FIT: "clone(model).fit(X, y)"},
        {FOLD_FIT: "whole", FOLD_LOOP: "whole = clone(model).fit(X, y)\n    " + FOLD_LOOP},
        {FOLD_FIT: "whole", FOLD_LOOP: "whole = model.fit(X, y)\n    " + FOLD_LOOP},
    ),
    *forms(
        "out_of_fold_predictions",
        "fitted on the held-out rows",
        "Each clone is fitted on the very rows that it predicts. Fit it on the fold's other rows.",
        {FOLD_FIT: "clone(model).fit(X[unseen], y[unseen])"},
    ),
    *forms(
        "out_of_fold_predictions",
        "training rows predicted",
        "Each clone predicts its own training rows. It should predict the rows that its fold holds out.",
        {f"[unseen] = {FOLD_PREDICTION}": "[seen] = fold_model.predict_proba(X[seen])[:, 1]"},
    ),
    *forms(
        "out_of_fold_predictions",
        "folds swapped",
        "You fit on the small part of each split and predict the large one. `split` yields the rows to fit "
        "on first.",
        {"for seen, unseen": "for unseen, seen"},
    ),
    *forms(
        "out_of_fold_predictions",
        "clones averaged",
        "You average all the clones' predictions, but all except one of them saw the row. Each row takes "
        "its value from one clone only.",
        {f"[unseen] = {FOLD_PREDICTION}": " += fold_model.predict_proba(X)[:, 1] / cv.get_n_splits()"},
    ),
    *forms(
        "out_of_fold_predictions",
        "one fold only",
        "Only one fold's rows get a prediction. Check the indentation: storing belongs inside the loop, "
        "and `return` after it.",
        {"    return oof_column": "        return oof_column"},
        {"        oof_column[unseen]": "    oof_column[unseen]"},
    ),
    *forms(
        "out_of_fold_predictions",
        "all zeros",
        "Every value is 0. Does the loop write into the array that you return, and can that array hold "
        "fractions? One made like `y` holds integers.",
        {"np.zeros(len(X))": "np.zeros_like(y)"},
    ),
    *forms(
        "out_of_fold_predictions",
        "caller's model fitted",
        "You fit the caller's `model` itself, or a shallow copy that shares its parts. Fit a clone.",
        {"clone(model)": "model"},
        {"clone(model)": "copy.copy(model)"},
    ),
    *forms(
        "out_of_fold_predictions",
        "last fit predicts all",
        "The last fold's fit predicts every row, though it saw most of them. Predict each fold before you "
        "fit again: a list of one refitted model holds only its last fit.",
        """
        def out_of_fold_predictions(model, X, y, cv):
            m, values = clone(model), np.zeros(len(y))
            fitted = [(m.fit(X[train], y[train]), test) for train, test in cv.split(X, y)]
            for each, test in fitted:
                values[test] = each.predict_proba(X[test])[:, 1]
            return values
        """,
    ),
    *forms(
        "out_of_fold_predictions",
        "split called twice",
        "You take the predictions from one call of `split` and their row numbers from another. A splitter "
        "without a seed shuffles anew at each call.",
        """
        def out_of_fold_predictions(model, X, y, cv):
            pieces = [clone(model).fit(X[a], y[a]).predict_proba(X[b])[:, 1] for a, b in cv.split(X, y)]
            order = np.concatenate([b for _, b in cv.split(X, y)])
            return np.concatenate(pieces)[np.argsort(order)]
        """,
    ),
    *forms(
        "out_of_fold_predictions",
        "divided by the folds",
        "You divide by the number of folds, but each row is predicted only once: there is no mean to take.",
        {"return oof_column": "return oof_column / cv.get_n_splits()"},
    ),
    *forms(
        "out_of_fold_predictions", "a column", NOT_FLAT, {"return oof_column": "return oof_column[:, None]"}
    ),
    *forms(
        "out_of_fold_predictions",
        "labels not passed to split",
        "You call `split` without the labels. A stratified splitter needs them to balance its folds.",
        {"cv.split(X, y)": "cv.split(X)"},
    ),
    *forms(
        "out_of_fold_predictions",
        "cv ignored",
        OWN_FOLDS,
        *({"cv.split": f"{splitter}.split"} for splitter in SPLITTERS),
    ),
    *forms("out_of_fold_predictions", "class 0", CLASS_0, {"[:, 1]": "[:, 0]"}),
    *forms(
        "out_of_fold_predictions", "hard labels", LABELS, {FOLD_PREDICTION: "fold_model.predict(X[unseen])"}
    ),
    *forms(
        "out_of_fold_predictions",
        "both columns",
        BOTH,
        {"[:, 1]": "", "np.zeros(len(X))": "np.zeros((len(X), 2))"},
    ),
    *forms(
        "out_of_fold_predictions",
        "no loop",
        "You left the folds to `cross_val_predict`. This exercise asks you to write that loop yourself.",
        """
        def out_of_fold_predictions(model, X, y, cv):
            return cross_val_predict(model, X, y, cv=cv, method="predict_proba")[:, 1]
        """,
    ),
    *forms(
        "fit_stack",
        "in-sample columns",
        "Your meta-learner trains on predictions from bases that saw those rows: this is the leak. The "
        "bases that are fitted on all the rows serve new rows only.",
        {COLUMN: "clone(model).fit(X, y).predict_proba(X)[:, 1]"},
    ),
    *forms(
        "fit_stack",
        "folds concatenated",
        "Your columns are in the order of the folds, but `y` is in the order of the rows, so predictions "
        "meet the wrong labels.",
        {COLUMN: COLUMN + "[np.concatenate([test for _, test in cv.split(X, y)])]"},
    ),
    *forms(
        "fit_stack",
        "hard labels",
        "The meta-learner's table holds labels, not probabilities. `cross_val_predict` gives labels unless "
        "told otherwise, and so does `predict`.",
        {COLUMN: "cross_val_predict(model, X, y, cv=cv)"},
    ),
    *forms(
        "fit_stack",
        "columns averaged",
        "You averaged the columns, which is a vote. The meta-learner needs a column for each model.",
        {"fit(honest_table,": "fit(honest_table.mean(axis=1, keepdims=True),"},
    ),
    *forms("fit_stack", "class 0", CLASS_0, {COLUMN: "1 - " + COLUMN}),
    *forms(
        "fit_stack",
        "both columns",
        BOTH,
        {COLUMN: 'cross_val_predict(model, X, y, cv=cv, method="predict_proba")'},
    ),
    *forms(
        "fit_stack",
        "transposed",
        "The meta-learner's table has a row for each model. It needs a column for each model.",
        {"np.column_stack": "np.array"},
    ),
    *forms(
        "fit_stack",
        "reshaped",
        "The shape is right, but the table is scrambled: `reshape` does not turn rows into columns.",
        {"np.column_stack": "np.array", "fit(honest_table,": "fit(honest_table.reshape(len(X), -1),"},
    ),
    *forms("fit_stack", "features passed on", FEATURES, {"fit(honest_table,": "fit(np.c_[honest_table, X],"}),
    *forms("fit_stack", "features passed on", FEATURES, {"fit(honest_table,": "fit(np.c_[X, honest_table],"}),
    *forms(
        "fit_stack",
        "cv ignored",
        OWN_FOLDS,
        *({COLUMN: f"out_of_fold_predictions(model, X, y, {splitter})"} for splitter in SPLITTERS),
    ),
    *forms(
        "fit_stack",
        "bases not fitted",
        "The bases that you return are not fitted: the out-of-fold step fits only clones. See step 3.",
        {STACK_BASES: "models"},
        {STACK_BASES: "[clone(model) for model in models]"},
    ),
    *forms(
        "fit_stack",
        "fold clones kept",
        "The bases that you return saw only one fold's training rows. Fit each once more, on all the rows.",
        *(
            {
                f"final_bases = {STACK_BASES}": f"rows, _ = list(cv.split(X, y))[{fold}]\n"
                "    final_bases = [clone(model).fit(X[rows], y[rows]) for model in models]"
            }
            for fold in (0, -1)
        ),
    ),
    *forms(
        "fit_stack",
        "caller's models changed",
        LIST_CHANGED,
        {"clone(model)": "model"},
        {"final_bases = ": "final_bases = models[:] = "},
    ),
    *forms("fit_stack", "caller's meta fitted", META_FITTED, {"clone(meta)": "meta"}),
    *forms(
        "fit_stack",
        "nothing cloned",
        "You fitted the caller's models and `meta` themselves. Fit clones, and return those.",
        {"clone(meta)": "meta", "clone(model)": "model"},
    ),
    *forms("fit_stack", "meta ignored", OWN_META, {"clone(meta)": "LogisticRegression()"}),
    *forms("fit_stack", "meta not fitted", NOT_KEPT, {"final_bases, fitted_meta": "final_bases, meta"}),
    *forms(
        "fit_stack", "pair swapped", SWAPPED_PAIR, {"final_bases, fitted_meta": "fitted_meta, final_bases"}
    ),
    *forms(
        "fit_blend",
        "bases saw the holdout",
        "Your bases are fitted on the holdout too, so the meta-learner trains on in-sample predictions: "
        "this is the leak. Fit them only where `holdout` is False.",
        {BLEND_FIT: "clone(model).fit(X, y)"},
    ),
    *forms(
        "fit_blend",
        "mask taken for row numbers",
        "`holdout` is a mask of True and False, not a list of row numbers. Read as numbers it names only "
        "rows 0 and 1, so your bases see the holdout.",
        {
            "X[~holdout], y[~holdout]": "X[rest], y[rest]",
            "blend_bases = ": "rest = np.setdiff1d(np.arange(len(X)), holdout)\n    blend_bases = ",
        },
    ),
    *forms(
        "fit_blend",
        "holdout ignored",
        "You chose a holdout of your own. Use the rows that the mask marks, wherever they lie.",
        *(
            {"blend_bases = ": f"holdout = np.isin(np.arange(len(X)), {rows})\n    blend_bases = "}
            for rows in [
                "np.arange(len(X))[-holdout.sum() :]",
                "np.arange(0, len(X), 4)",
                "train_test_split(np.arange(len(X)), test_size=0.25, random_state=42)[1]",
            ]
        ),
    ),
    *forms(
        "fit_blend",
        "parts swapped",
        "The two parts are swapped. The rows where `holdout` is True are for the meta-learner.",
        {"blend_bases = ": "holdout = ~holdout\n    blend_bases = "},
    ),
    *forms(
        "fit_blend",
        "bases fitted on the holdout",
        "Both levels are fitted on the holdout, which is the leak. The bases get the other rows.",
        {"X[~holdout], y[~holdout]": "X[holdout], y[holdout]"},
    ),
    *forms(
        "fit_blend",
        "meta saw the bases' rows",
        "Your meta-learner trains on rows that the bases were fitted on: this is the leak. Give it the "
        "holdout rows alone.",
        {"X[holdout]": "X", "y[holdout]": "y"},
        {"X[holdout]": "X[~holdout]", "y[holdout]": "y[~holdout]"},
    ),
    *forms(
        "fit_blend",
        "bases refitted",
        "The bases that you return were fitted again on all the rows. This blend keeps them as they were.",
        {"return blend_bases,": "return [clone(model).fit(X, y) for model in models],"},
    ),
    *forms(
        "fit_blend",
        "bases not fitted",
        "The bases that you return are not fitted. Return the clones that you fitted, not `models`.",
        {"return blend_bases,": "return models,"},
    ),
    *forms(
        "fit_blend",
        "hard labels",
        LABELS,
        {BLEND_TABLE: "np.column_stack([base.predict(X[holdout]) for base in blend_bases])"},
    ),
    *forms("fit_blend", "class 0", CLASS_0, {BLEND_TABLE: "1 - " + BLEND_TABLE}),
    *forms(
        "fit_blend",
        "both columns",
        BOTH,
        {BLEND_TABLE: "np.hstack([base.predict_proba(X[holdout]) for base in blend_bases])"},
    ),
    *forms("fit_blend", "caller's models changed", LIST_CHANGED, {"clone(model)": "model"}),
    *forms("fit_blend", "caller's meta fitted", META_FITTED, {"clone(meta)": "meta"}),
    *forms(
        "fit_blend",
        "nothing cloned",
        "You fitted the caller's models and `meta` themselves. Fit clones, and return those.",
        {"clone(meta)": "meta", "clone(model)": "model"},
    ),
    *forms("fit_blend", "meta ignored", OWN_META, {"clone(meta)": "LogisticRegression()"}),
    *forms("fit_blend", "meta not fitted", NOT_KEPT, {BLEND_META: "meta"}),
    *forms(
        "fit_blend",
        "pair swapped",
        SWAPPED_PAIR,
        {f"blend_bases, {BLEND_META}": f"{BLEND_META}, blend_bases"},
    ),
    *cost("stack_fits", 33, "refit forgotten", "`stack_fits` counts only the fold clones. See step 3.", 30),
    *cost("stack_fits", 33, "meta counted", "`stack_fits` is for base models: leave `meta` out.", 34),
    *cost("stack_fits", 33, "one refit", "In `stack_fits`, every base has a final fit of its own.", 31),
    *cost("stack_fits", 33, "one base", "`stack_fits` counts the fits of all the bases, not of one.", 10, 11),
    *cost("blend_fits", 3, "blend refitted", "In `blend_fits`, remember that our blend refits nothing.", 6),
    *cost("blend_fits", 3, "blend's meta counted", "`blend_fits` is for base models: leave `meta` out.", 4),
    *cost("fold_rows", 5400, "one fold", "Your `fold_rows` is what a clone predicts, not what it sees.", 600),
    *cost("fold_rows", 5400, "nothing held out", "In `fold_rows`, a clone must not see its own fold.", 6000),
    *cost(
        "stack_meta_rows",
        6000,
        "some folds only",
        "In `stack_meta_rows`, remember that every fold takes its turn at being predicted.",
        600,
        5400,
    ),
    *cost(
        "stack_meta_rows",
        6000,
        "cells counted",
        "In `stack_meta_rows`, more bases add columns, not rows, and a row is predicted in one fold only.",
        18000,
        60000,
    ),
    *cost(
        "blend_base_rows",
        4500,
        "bases given the holdout",
        "In `blend_base_rows`, the bases never see the holdout.",
        1500,
        6000,
    ),
    *cost(
        "blend_meta_rows",
        1500,
        "meta given the bases' rows",
        "In `blend_meta_rows`, the meta-learner may not use rows that the bases were fitted on.",
        4500,
        6000,
    ),
    *(
        option("read_the_weights", *item)
        for item in [
            (
                1,
                "c",
                "a",
                "weights as a ranking",
                "Question 1: a weight depends on the other columns, so it ranks nothing.",
            ),
            (
                1,
                "c",
                "b",
                "shared weight overlooked",
                "Question 1: similar bases split one weight. Add up the five.",
            ),
            (
                1,
                "c",
                "d",
                "large weight as a leak",
                "Question 1: out of fold, memorising earns a base no weight.",
            ),
            (
                2,
                "d",
                "a",
                "negative as flipped",
                "Question 2: a column of P(class 0) would have an AUC below 0.5.",
            ),
            (
                2,
                "d",
                "b",
                "negative as harmful",
                "Question 2: in part 7, did the stack gain by losing logistic regression?",
            ),
            (
                2,
                "d",
                "c",
                "negative as bad",
                "Question 2: guessing has an AUC of 0.5, and this base has 0.85.",
            ),
            (
                3,
                "a",
                "b",
                "smallest weight",
                "Question 3: a base with a large weight may be easy to replace.",
            ),
            (
                3,
                "a",
                "c",
                "weakest alone",
                "Question 3: in part 7 the weakest base was missed more than the forest.",
            ),
            (
                3,
                "a",
                "d",
                "no refit",
                "Question 3: the other weights must get the chance to cover for the lost base.",
            ),
        ]
    ),
    *(
        option("diagnoses", *item)
        for item in [
            (
                1,
                "leak",
                "sound",
                "late holdout",
                "Team 1: a holdout must be set aside before the bases are fitted.",
            ),
            (
                1,
                "leak",
                "optimistic",
                "late holdout",
                "Team 1: a holdout must be set aside before the bases are fitted.",
            ),
            (1, "leak", "misaligned", "quarter as misaligned", "Team 1: each row kept its own label."),
            (2, "optimistic", "misaligned", "choice as misaligned", "Team 2: `fit_stack` keeps row order."),
            (3, "sound", "misaligned", "refit as misaligned", "Team 3: a refit moves no row or label."),
            (4, "misaligned", "optimistic", "order as luck", "Team 4: weights near zero are a broken stack."),
            (5, "leak", "misaligned", "copies as misaligned", "Team 5: misaligned columns get tiny weights."),
            (2, "optimistic", "sound", "best of many", "Team 2: the best of 40 scores is partly luck."),
            (
                2,
                "optimistic",
                "leak",
                "choice as a leak",
                "Team 2: `fit_stack` trains each meta-learner out of fold. The fault comes later.",
            ),
            (
                3,
                "sound",
                "leak",
                "refit as a leak",
                "Team 3: the meta-learner never trains on what the refitted bases say.",
            ),
            (
                3,
                "sound",
                "optimistic",
                "one test doubted",
                "Team 3: the test set played no part in fitting or choosing.",
            ),
            (
                4,
                "misaligned",
                "leak",
                "order as a leak",
                "Team 4: a leak inflates weights. What makes good columns look like noise?",
            ),
            (
                4,
                "misaligned",
                "sound",
                "order overlooked",
                "Team 4: shuffled folds, joined end to end, are not in the order of `y`.",
            ),
            (
                5,
                "leak",
                "sound",
                "copies overlooked",
                "Team 5: a clone that saw a row's copy has in effect seen the row.",
            ),
            (
                5,
                "leak",
                "optimistic",
                "copies overlooked",
                "Team 5: a clone that saw a row's copy has in effect seen the row.",
            ),
        ]
    ),
]
