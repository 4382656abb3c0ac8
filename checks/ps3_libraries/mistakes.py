"""Wrong answers to ps3_libraries, and the hint that each earns."""

from boostlab.answers import Mistake


def forms(exercise, name, hint, *changes):
    """One mistake in each of its forms: a swap, or a whole answer."""
    return [
        Mistake(exercise, name, hint=hint, **{"code" if isinstance(change, str) else "swap": change})
        for change in changes
    ]


WEIGHT = "-np.sum(g) / (np.sum(h) + reg_lambda)"
LEAF_WEIGHT = [
    *forms(
        "leaf_weight",
        "sign flipped",
        "Your weight has the wrong sign. The gradient points uphill, and the leaf must step the other way.",
        {"-np.sum(g)": "np.sum(g)"},
    ),
    *forms(
        "leaf_weight",
        "λ missing",
        "Your weight is the same for every λ, as if λ were 0. Where does the penalty enter the formula?",
        {" + reg_lambda)": ")"},
    ),
    *forms(
        "leaf_weight",
        "λ fixed at 1",
        "Your weight is right only for λ = 1. Use the argument `reg_lambda`.",
        {"+ reg_lambda)": "+ 1)"},
    ),
    *forms(
        "leaf_weight",
        "λ per row",
        "λ counts once for every row here. "
        "Sum g and h over the leaf (no means), and add λ once, after summing.",
        {"(np.sum(h) + reg_lambda)": "np.sum(h + reg_lambda)"},
    ),
    *forms(
        "leaf_weight",
        "λ outside the denominator",
        "λ is added after the division. Check your brackets.",
        {"(np.sum(h) + reg_lambda)": "np.sum(h) + reg_lambda"},
    ),
    *forms(
        "leaf_weight",
        "row count for H",
        "You divide by the number of rows. That equals H only for squared error: use the hessians.",
        {"np.sum(h)": "len(h)"},
    ),
    *forms(
        "leaf_weight",
        "divides row by row",
        "You divide row by row. A leaf has one G and one H: sum first, then divide.",
        {WEIGHT: "-g / (h + reg_lambda)"},
        {WEIGHT: "np.sum(-g / (h + reg_lambda))"},
        {WEIGHT: "np.mean(-g / (h + reg_lambda))"},
    ),
    *forms(
        "leaf_weight",
        "clipped",
        "A large weight is cut short. Only λ limits it here.",
        {WEIGHT: f"np.clip({WEIGHT}, -4, 4)"},
    ),
    *forms(
        "leaf_weight",
        "fixed hessian",
        "You take every hessian to be 0.25. That holds only at p = 0.5: use `h`.",
        {"np.sum(h)": "0.25 * len(h)"},
    ),
    *forms(
        "leaf_weight",
        "halved",
        "This is half the right weight. The ½ of the objective cancels when you take its slope.",
        {"-np.sum(g)": "-0.5 * np.sum(g)"},
    ),
]

GAIN = "0.5 * (earned(left) + earned(~left) - parent) - gamma"
CHILD_LAMBDA, PARENT_LAMBDA = "(np.sum(h[rows]) + reg_lambda)", "(np.sum(h) + reg_lambda)"
SPLIT_GAIN = [
    *forms(
        "split_gain",
        "λ missing",
        "Your gain is the same for every λ, as if λ were 0. It belongs in all three denominators.",
        {CHILD_LAMBDA: "np.sum(h[rows])", PARENT_LAMBDA: "np.sum(h)"},
    ),
    *forms(
        "split_gain",
        "λ fixed at 1",
        "Your gain is right only for λ = 1. Use the argument `reg_lambda`.",
        {CHILD_LAMBDA: "(np.sum(h[rows]) + 1)", PARENT_LAMBDA: "(np.sum(h) + 1)"},
    ),
    *forms(
        "split_gain",
        "λ wrong in the parent",
        "The children's terms are right, but the parent's is not: it is one leaf, so it has λ exactly once.",
        {PARENT_LAMBDA: "np.sum(h)"},
        {PARENT_LAMBDA: "(np.sum(h) + 2 * reg_lambda)"},
    ),
    *forms(
        "split_gain",
        "λ per row",
        "λ counts once for every row here. Add it once per leaf, after summing h.",
        {CHILD_LAMBDA: "np.sum(h[rows] + reg_lambda)", PARENT_LAMBDA: "np.sum(h + reg_lambda)"},
    ),
    *forms(
        "split_gain",
        "λ outside the denominator",
        "λ is added after the division. Check your brackets.",
        {CHILD_LAMBDA: "np.sum(h[rows]) + reg_lambda", PARENT_LAMBDA: "np.sum(h) + reg_lambda"},
    ),
    *forms(
        "split_gain",
        "not squared",
        "Your three terms have G where the formula has G².",
        {"np.sum(g[rows]) ** 2": "np.sum(g[rows])", "np.sum(g) ** 2": "np.sum(g)"},
    ),
    *forms(
        "split_gain",
        "parent missing",
        "This is what the two children earn. The gain is what they earn beyond the parent that they replace.",
        {" - parent)": ")"},
    ),
    *forms(
        "split_gain",
        "parent not halved",
        "The parent's term counts double. The ½ applies to all three terms: check your brackets.",
        {" - parent)": ") - parent"},
    ),
    *forms(
        "split_gain",
        "parent added",
        "The parent's term has the wrong sign: the split gives up what the parent earned.",
        {" - parent)": " + parent)"},
    ),
    *forms(
        "split_gain",
        "no half",
        "Your bracket is not halved. XGBoost reports it that way, but the formula here has a factor ½.",
        {"0.5 * (": "("},
    ),
    *forms(
        "split_gain",
        "γ missing",
        "Your gain is the same for every γ. The extra leaf has a fee.",
        {" - gamma": ""},
    ),
    *forms(
        "split_gain",
        "γ halved",
        "Only half of γ is charged. It stands outside the bracket.",
        {"parent) - gamma": "parent - gamma)"},
    ),
    *forms(
        "split_gain",
        "γ added",
        "A larger γ raises your gain, but it is a fee.",
        {" - gamma": " + gamma"},
    ),
    *forms(
        "split_gain",
        "clipped at 0",
        "A negative gain comes back as 0. Return it as it is: the caller decides whether to split.",
        {GAIN: f"max(0.0, {GAIN})"},
        {"0.5 * (": "0.5 * max(0.0, "},
    ),
    *forms(
        "split_gain",
        "squares before summing",
        "You square each row's g and then sum. G² is the square of the sum, so opposite gradients cancel.",
        {"np.sum(g[rows]) ** 2": "np.sum(g[rows] ** 2)", "np.sum(g) ** 2": "np.sum(g**2)"},
    ),
    *forms(
        "split_gain",
        "mask as row numbers",
        "`1 - left` is an array of the row numbers 0 and 1, not a mask. `~` turns a mask round.",
        {"~left": "1 - left"},
    ),
]

COUNT, WATCH = "stopped.best_iteration + 1", "eval_set=[(B, y_val)]"
EARLY_STOPPING = [
    *forms(
        "early_stopped_trees",
        "index, not count",
        "You return one tree too few. The best round is counted from 0: how many trees has round 0?",
        {COUNT: "stopped.best_iteration"},
    ),
    *forms(
        "early_stopped_trees",
        "all the trees",
        "You return how many trees were trained or allowed. Those after the best round are not kept.",
        {COUNT: "stopped.get_booster().num_boosted_rounds()"},
        {COUNT: "stopped.n_estimators"},
    ),
    *forms(
        "early_stopped_trees",
        "ignores patience",
        "You take the best of all 1000 rounds. "
        "Early stopping never sees the rounds after its patience runs out.",
        {
            ", early_stopping_rounds=30": "",
            COUNT: 'int(np.argmin(stopped.evals_result()["validation_0"]["logloss"])) + 1',
        },
    ),
    *forms(
        "early_stopped_trees",
        "stops on the training rows",
        "Stopping watches A, where the loss hardly ever rises. It watches the last pair in `eval_set`.",
        {WATCH: "eval_set=[(B, y_val), (A, y_train)]"},
    ),
    *forms(
        "early_stopped_trees",
        "another patience",
        "Training does not end 30 rounds after the best one. Check `early_stopping_rounds`.",
        {"rounds=30": "rounds=10"},
        {"rounds=30": "rounds=29"},
        {"rounds=30": "rounds=50"},
    ),
    *forms(
        "early_stopped_trees",
        "another metric",
        "Stopping watches a metric other than the log loss. Check `eval_metric`.",
        {'"logloss"': '"auc"'},
    ),
    *forms(
        "early_stopped_trees",
        "not a count",
        "You return something other than a whole number, such as the model or its loss.",
        {COUNT: "stopped"},
    ),
    *forms(
        "early_stopped_trees",
        "patience subtracted",
        "You take 30 off the trees trained. If the cap ends training, fewer than 30 follow the best round.",
        {COUNT: "stopped.get_booster().num_boosted_rounds() - 30"},
    ),
    *forms(
        "early_stopped_trees",
        "rate ignored",
        "Your model does not train at the rate that is passed in. Hand `learning_rate` on to it.",
        {"learning_rate=learning_rate": "learning_rate=0.1"},
    ),
    *forms(
        "early_stopped_trees",
        "another cap",
        "Your model's cap is not 1000 trees. XGBoost's default of 100 would cut a slow rate short.",
        {"n_estimators=1000, ": ""},
    ),
    *forms(
        "early_stopped_trees",
        "another depth",
        "Your trees do not have depth 4. XGBoost's default is 6.",
        {"max_depth=4, ": ""},
    ),
]

WINNER = "np.argmax([offer[0] for offer in offers])"
GROWTH = [
    *forms(
        "grow_leaf_wise",
        "depth-first",
        "You keep going down one branch. "
        "In every round, compare the gains of all the leaves, the older ones too.",
        {WINNER: "max(range(len(leaves))[-2:], key=lambda k: offers[k][0])"},
        {WINNER: "max(range(len(leaves)), key=lambda k: (offers[k][0] > 0, k))"},
        {
            WINNER: "max(range(len(leaves)), key=lambda k: (offers[k][0] > 0, k))",
            "+= [left_rows, right_rows]": "+= [right_rows, left_rows]",
        },
    ),
    *forms(
        "grow_leaf_wise",
        "level-wise",
        "You split the leaves in the order that they were made, which is level-wise. Let the gains choose.",
        {WINNER: "np.argmax([offer[0] > 0 for offer in offers])"},
        {WINNER: "0"},
    ),
    *forms(
        "grow_leaf_wise",
        "largest leaf first",
        "You split the leaf with the most rows, or the most error. Choose by what its best split would gain.",
        {WINNER: "np.argmax([len(r) * (o[0] > 0) for r, o in zip(leaves, offers)])"},
        {WINNER: "np.argmax([len(r) * np.var(y[r]) * (o[0] > 0) for r, o in zip(leaves, offers)])"},
    ),
    *forms(
        "grow_leaf_wise",
        "smallest gain first",
        "You pick the leaf with the smallest gain. "
        "If you use `heapq`, remember that it pops the smallest item.",
        {WINNER: "np.argmin([offer[0] or np.inf for offer in offers])"},
        {"np.argmax": "np.argmin"},
    ),
    *forms(
        "grow_leaf_wise",
        "gain per row",
        "You compare the gains per row, which favours small leaves. Compare the gains as they are.",
        {WINNER: "np.argmax([o[0] / len(r) for r, o in zip(leaves, offers)])"},
    ),
    *forms(
        "grow_leaf_wise",
        "stops at any finished leaf",
        "You stop as soon as one leaf has no gain. Stop only when none of them has any.",
        {"gain <= 0": "min(offer[0] for offer in offers) <= 0"},
    ),
    *forms(
        "grow_leaf_wise",
        "wrong leaf removed",
        "You remove the last leaf of the list, which need not be the one that you split.",
        {"del leaves[winner]": "leaves.pop()"},
    ),
    *forms(
        "grow_leaf_wise",
        "splits on no gain",
        "You go on splitting when the best gain is 0. Stop there, even with fewer than `num_leaves` leaves.",
        {"gain <= 0": "gain < 0"},
    ),
    *forms(
        "grow_leaf_wise",
        "one leaf too many",
        "Your tree has one leaf too many. It starts with one leaf, and each split adds one.",
        {"< num_leaves": "<= num_leaves"},
    ),
    *forms(
        "grow_leaf_wise",
        "one leaf too few",
        "Your tree has one leaf too few. Check when your loop ends.",
        {"< num_leaves": "< num_leaves - 1"},
    ),
    *forms(
        "grow_leaf_wise",
        "parent stays",
        "A leaf that you have split stays in the list, and wins again. Replace it by its two halves.",
        {"del leaves[winner]": "pass"},
    ),
    *forms(
        "grow_leaf_wise",
        "integer means",
        "With integers in y, your means lose their fractions: an array made like y holds integers too.",
        {"np.zeros(len(y))": "np.zeros_like(y)"},
    ),
    *forms(
        "grow_leaf_wise",
        "library tree",
        "scikit-learn grows this tree, not your code. Write the loop yourself, around `best_split`.",
        """
        def grow_leaf_wise(X, y, num_leaves):
            if num_leaves == 1:
                return np.full(len(y), y.mean())
            return DecisionTreeRegressor(max_leaf_nodes=num_leaves).fit(X, y).predict(X)
        """,
    ),
    *forms(
        "grow_leaf_wise",
        "leaf order",
        "Your values come leaf by leaf. Put each one at its own row's position.",
        {"return fitted": "return fitted[np.concatenate(leaves)]"},
    ),
    *forms(
        "grow_leaf_wise",
        "arguments changed",
        "The caller's X or y is changed. Write the fitted values into a new array.",
        {"np.zeros(len(y))": "np.asarray(y, dtype=float)"},
    ),
]

SWEEP = [
    *forms(
        "sweep_num_leaves",
        "count not used",
        "Every model has the default of 31 leaves. Pass each count as `num_leaves`.",
        {"num_leaves=leaf_count, ": ""},
    ),
    *forms(
        "sweep_num_leaves",
        "count as depth",
        "You pass the count as `max_depth`. The setting to sweep is `num_leaves`.",
        {"num_leaves=leaf_count": "max_depth=leaf_count"},
    ),
    *forms(
        "sweep_num_leaves",
        "loss of labels",
        "Your log loss is computed from 0/1 predictions, so each error costs a huge amount. "
        "It needs probabilities.",
        {"predict_proba(A)": "predict(A)", "predict_proba(B)": "predict(B)"},
    ),
    *forms(
        "sweep_num_leaves",
        "column 0",
        "Your log loss uses the probability of class 0. Pass both columns, or the one for class 1.",
        {"predict_proba(A)": "predict_proba(A)[:, 0]", "predict_proba(B)": "predict_proba(B)[:, 0]"},
    ),
    *forms(
        "sweep_num_leaves",
        "rows mixed up",
        "A loss is measured on the wrong rows: `train_loss` is for A, and `val_loss` for B.",
        {'"val_loss": loss_on_b': '"val_loss": loss_on_a'},
        {'loss_on_a, "val_loss": loss_on_b': 'loss_on_b, "val_loss": loss_on_a'},
    ),
    *forms(
        "sweep_num_leaves",
        "too few decimals",
        "Your losses are rounded too far to tell the models apart. Keep three decimals or more.",
        {"pd.DataFrame(swept)": "pd.DataFrame(swept).round(2)"},
    ),
    *forms(
        "sweep_num_leaves",
        "sorted",
        "Your rows are sorted by count. Keep them in the order of `leaf_counts`.",
        {"for leaf_count in leaf_counts": "for leaf_count in sorted(leaf_counts)"},
    ),
]

GAPS = "slot_of_row[np.isnan(x)] = len(edges) + 1"
BINCOUNT = "return np.bincount(slot_of_row, weights=values, minlength=len(edges) + 2)"
BIN_SUMS = [
    *forms(
        "bin_sums",
        "counts",
        "You count the rows in each bin. Add up their `values` instead.",
        {"weights=values, ": ""},
    ),
    *forms(
        "bin_sums",
        "edge goes up",
        "An x that equals an edge lands in the upper bin. It belongs to the lower one.",
        {"np.searchsorted(edges, x)": "np.digitize(x, edges)"},
    ),
    *forms(
        "bin_sums",
        "gaps in an ordinary bin",
        "Rows with NaN land in an ordinary bin. No comparison with NaN is true, not even `==`: "
        "use `np.isnan`.",
        {"np.isnan(x)": "x == np.nan"},
        {GAPS: "slot_of_row[np.isnan(x)] = 0"},
        {GAPS: "slot_of_row[np.isnan(x)] = np.searchsorted(edges, 0)"},
    ),
    *forms(
        "bin_sums",
        "gaps dropped",
        "The values of the rows with NaN are lost. They belong in the last slot.",
        {GAPS: "values = np.where(np.isnan(x), 0, values)"},
    ),
    *forms(
        "bin_sums",
        "empty slots cut off",
        "Your array ends at the last slot that has rows. `np.bincount` has an option for the length.",
        {", minlength=len(edges) + 2": ""},
    ),
    *forms(
        "bin_sums",
        "no slot for the gaps",
        "Your array is one slot short. Three edges make four bins, and NaN needs a fifth slot.",
        {GAPS: "pass", "len(edges) + 2)": "len(edges) + 1)"},
    ),
    *forms(
        "bin_sums",
        "three edges only",
        "Your array has five slots, whatever the edges. Its length depends on `len(edges)`.",
        {"= len(edges) + 1": "= 4", "minlength=len(edges) + 2": "minlength=5"},
    ),
    *forms(
        "bin_sums",
        "last row wins",
        "Each slot holds only its last row's value. "
        "`sums[slots] += values` adds once per slot, not once per row.",
        {BINCOUNT: "sums = np.zeros(len(edges) + 2)\n    sums[slot_of_row] += values\n    return sums"},
    ),
    *forms(
        "bin_sums",
        "integer sums",
        "Your sums lose their fractions, because the array that collects them holds integers.",
        {
            BINCOUNT: "sums = np.array([0] * (len(edges) + 2))\n"
            "    for slot, value in zip(slot_of_row, values):\n        sums[slot] += value\n    return sums"
        },
    ),
]

STATISTIC = "(label_sum + prior) / (n_earlier + 1)"
OF_LEVEL = "y[levels == level]"
ORDERED = [
    *forms(
        "ordered_target_stats",
        "own label included",
        "A row's own label is part of its value: that is the leak. "
        "Compute the value first, then update the sums.",
        {STATISTIC: "(label_sum + label + prior) / (n_earlier + 2)"},
        {STATISTIC: "(label_sum + label + prior) / (n_earlier + 1)"},
    ),
    *forms(
        "ordered_target_stats",
        "later rows included",
        "Your values use the labels of later rows too. A row may see only the rows before it.",
        {STATISTIC: f"{OF_LEVEL}.mean()"},
        {STATISTIC: f"({OF_LEVEL}.sum() + prior) / (len({OF_LEVEL}) + 1)"},
        {STATISTIC: f"({OF_LEVEL}.sum() - label + prior) / len({OF_LEVEL})"},
    ),
    *forms(
        "ordered_target_stats",
        "levels mixed",
        "All the levels share one running sum. Each level needs its own sum and count.",
        {"get(level,": "get(0,", "seen_so_far[level]": "seen_so_far[0]"},
    ),
    *forms(
        "ordered_target_stats",
        "counts all earlier rows",
        "You divide by the earlier rows of every level. Count only those of the row's own level.",
        {"(n_earlier + 1))": "(len(statistics) + 1))"},
    ),
    *forms(
        "ordered_target_stats",
        "prior in the denominator",
        "You add the prior to the count. The imaginary row has the prior as its label, but counts as 1.",
        {"(n_earlier + 1))": "(n_earlier + prior))"},
    ),
    *forms(
        "ordered_target_stats",
        "last label only",
        "You remember only the latest label of each level. Keep the sum of them all.",
        {"(label_sum + label,": "(label,"},
    ),
    *forms(
        "ordered_target_stats",
        "prior only at first",
        "You use the prior only for a level's first row. It counts as one row in every value.",
        {STATISTIC: "label_sum / n_earlier if n_earlier else prior"},
    ),
    *forms(
        "ordered_target_stats",
        "prior not used",
        "Your values do not depend on the argument `prior`. It belongs in the numerator.",
        {"+ prior)": "+ 0.5)"},
        {"+ prior)": "+ y.mean())"},
        {"(label_sum + prior)": "label_sum"},
    ),
    *forms(
        "ordered_target_stats",
        "integer values",
        "Your values are cut down to integers: an array made like y holds integers too.",
        {"np.array(statistics)": "np.array(statistics).astype(y.dtype)"},
    ),
]

CHANCE = "contender.predict_proba(B)[:, 1]"
SORT = '.sort_values("val_accuracy", ascending=False, ignore_index=True)'
START, STOP = "        fit_began = time.perf_counter()\n", "time.perf_counter() - fit_began"
FIT = "        contender.fit(A, y_train)\n"
BENCHMARK = [
    *forms(
        "boosting_benchmark",
        "AUC from labels",
        "Your AUC comes from the 0/1 output of `predict`, which throws the ranking away. "
        "It needs probabilities.",
        {CHANCE: "contender.predict(B)"},
    ),
    *forms(
        "boosting_benchmark",
        "column 0",
        "Your AUC is 1 minus the right one. Column 0 of `predict_proba` is the probability of class 0.",
        {"[:, 1]": "[:, 0]"},
    ),
    *forms(
        "boosting_benchmark",
        "training accuracy",
        "Your accuracy is measured on A, the rows that the model was fitted to. Score it on B.",
        {"y_val, contender.predict(B)": "y_train, contender.predict(A)"},
    ),
    *forms(
        "boosting_benchmark",
        "training AUC",
        "Your AUC is measured on A, the rows that the model was fitted to. Score it on B.",
        {"y_val, contender.predict_proba(B)": "y_train, contender.predict_proba(A)"},
    ),
    *forms(
        "boosting_benchmark",
        "percent",
        "Your accuracy is a percentage. Report a share, from 0 to 1.",
        {'"val_accuracy": accuracy': '"val_accuracy": 100 * accuracy'},
    ),
    *forms(
        "boosting_benchmark",
        "too few decimals",
        "Your scores are rounded too far to tell the models apart. Keep three decimals or more.",
        {SORT: f"{SORT}.round(2)"},
    ),
    *forms(
        "boosting_benchmark",
        "one timer",
        "A model's time includes other models' fits. Start a fresh timer for each model, inside the loop.",
        {START: "", "finishers = []": "finishers, fit_began = [], time.perf_counter()"},
    ),
    *forms(
        "boosting_benchmark",
        "timer misses the fit",
        "Your time is shorter than the fit took. Read the clock before `fit` is called, and again after it.",
        {START + FIT: FIT + START},
    ),
    *forms(
        "boosting_benchmark",
        "milliseconds",
        "Your times are in milliseconds. `time_s` is in seconds.",
        {STOP: f"1000 * ({STOP})"},
    ),
    *forms(
        "boosting_benchmark",
        "not sorted by accuracy",
        "The rows do not run from the highest `val_accuracy` down. `sort_values` returns a new table, "
        "and puts the lowest first unless you tell it otherwise.",
        {SORT: ""},
        {'sort_values("val_accuracy"': 'sort_values("val_auc"'},
    ),
    *forms(
        "boosting_benchmark",
        "fitted on B",
        "Your models are not fitted on A alone. A model that has seen B gets a flattering score on it.",
        {"fit(A, y_train)": "fit(np.vstack([A, B]), np.concatenate([y_train, y_val]))"},
    ),
    *forms(
        "boosting_benchmark",
        "AdaBoost's rate changed",
        "You changed AdaBoost's learning rate. The rate of 0.1 is for XGBoost and LightGBM.",
        {"AdaBoostClassifier(": "AdaBoostClassifier(learning_rate=0.1, "},
    ),
    *forms(
        "boosting_benchmark",
        "XGBoost's rate",
        "XGBoost does not train at rate 0.1. Its default is 0.3.",
        {"max_depth=4, learning_rate=0.1": "max_depth=4"},
    ),
]

BARS = 'chart.barh(results["model"], results["time_s"])'
CHART = [
    *forms(
        "plot_training_time",
        "nothing returned",
        "Your function returns None. End it by returning the Axes; `plt.show()` returns nothing.",
        {"return chart": "return plt.show()"},
    ),
    *forms(
        "plot_training_time",
        "not the Axes",
        "You return something other than the Axes, such as the Figure or the bars.",
        {"return chart": "return chart.figure"},
    ),
    *forms(
        "plot_training_time",
        "no bars",
        "The Axes that you return holds no bars. Draw with `bar` or `barh`, on that same Axes.",
        {"chart.barh(": "chart.plot("},
    ),
    *forms(
        "plot_training_time",
        "scores, not times",
        "Your bars show a score. They should show `time_s`.",
        {'results["time_s"]': 'results["val_accuracy"]'},
        {'results["time_s"]': 'results["val_auc"]'},
    ),
    *forms(
        "plot_training_time",
        "bars not named",
        "Your bars do not carry the models' names. Take them from the column `model`.",
        {BARS: 'results["time_s"].plot.barh(ax=chart)'},
    ),
    *forms(
        "plot_training_time",
        "times sorted alone",
        "The times are sorted but the names are not, so bars get the wrong names. Sort the whole table.",
        {'results["time_s"]': 'sorted(results["time_s"])'},
        {'results["time_s"]': 'sorted(results["time_s"], reverse=True)'},
    ),
    *forms(
        "plot_training_time",
        "time axis not labelled",
        "The axis along which the bars grow has no label. That is y for `bar`, and x for `barh`.",
        {'chart.set_xlabel("training time (seconds)")': "pass"},
        {"chart.barh(": "chart.bar(", ', ylabel="model"': ""},
    ),
    *forms(
        "plot_training_time",
        "axis labels swapped",
        "The axis along which the bars grow is labelled as the models. Swap your two labels.",
        {'"training time (seconds)"': '"Model"', 'ylabel="model"': 'ylabel="seconds"'},
    ),
    *forms(
        "plot_training_time",
        "table changed",
        "The caller's table is changed. Avoid `inplace=True`, and add no columns to it.",
        {BARS: f'results.sort_values("time_s", inplace=True)\n    {BARS}'},
    ),
]

PENALTY, FIRST_DRAW = "10 ** rng.uniform(-3, 1)", '    drawn = {"num_leaves"'
CANDIDATE = [
    *forms(
        "draw_candidate",
        "upper end missed",
        "The top of an integer range is never drawn. `rng.integers` stops one short of its second argument.",
        {"(8, 64)": "(8, 63)", "(5, 60)": "(5, 59)"},
        {"(8, 64)": "(8, 63)"},
        {"(5, 60)": "(5, 59)"},
    ),
    *forms(
        "draw_candidate",
        "not integers",
        "`num_leaves` and `min_child_samples` must each be one integer: LightGBM refuses a float.",
        {"int(rng.integers(8, 64))": "rng.uniform(8, 63)", "int(rng.integers(5, 60))": "rng.uniform(5, 59)"},
    ),
    *forms(
        "draw_candidate",
        "λ uniform",
        "Your λ is uniform, so it is hardly ever small. Draw its exponent uniformly instead.",
        {PENALTY: "rng.uniform(0.001, 10)"},
    ),
    *forms(
        "draw_candidate",
        "bases mixed",
        "Your λ runs from 0.05 to 2.7: the exponents are for base 10, but the base is e.",
        {PENALTY: "np.exp(rng.uniform(-3, 1))"},
    ),
    *forms(
        "draw_candidate",
        "exponent returned",
        "You return the exponent itself, which can be negative. Turn it back into λ.",
        {PENALTY: "rng.uniform(-3, 1)"},
    ),
    *forms(
        "draw_candidate",
        "ends as exponents",
        "You use 0.001 and 10 as exponents, so λ gets huge. Which exponents give those two values?",
        {PENALTY: "10 ** rng.uniform(0.001, 10)"},
        {PENALTY: "np.exp(rng.uniform(0.001, 10))"},
    ),
    *forms(
        "draw_candidate",
        "whole exponents",
        "Your λ takes only a few values, like a grid. The exponent need not be a whole number.",
        {PENALTY: "10.0 ** rng.integers(-3, 2)"},
    ),
    *forms(
        "draw_candidate",
        "seeded afresh",
        "Every call gives the same candidate. Draw from the `rng` that is passed in, and set no seed.",
        {FIRST_DRAW: "    rng = np.random.default_rng(0)\n" + FIRST_DRAW},
    ),
    *forms(
        "draw_candidate",
        "sampling off",
        "With `subsample_freq` at 0, LightGBM ignores `subsample`, and the search tunes a dead setting.",
        {'"subsample_freq": 1': '"subsample_freq": 0'},
    ),
    *forms(
        "draw_candidate",
        "one draw for two",
        "Two settings share one draw, so the search never tries one high and the other low.",
        {'["colsample_bytree"] = rng.uniform(0.6, 1)': '["colsample_bytree"] = drawn["subsample"]'},
    ),
    *forms(
        "draw_candidate",
        "another generator",
        "The same `rng` gives different candidates, so a search cannot be repeated. Draw only from `rng`.",
        {FIRST_DRAW: "    rng = np.random.default_rng(np.random.randint(2**31))\n" + FIRST_DRAW},
    ),
]


def wrong_choices(case, right, **hints):
    hints["misspelt"] = "this key is missing, or its option is not one of the three in the table."
    return [
        Mistake(
            "library_quiz", f"{case}: {option}", swap={f'"{right}"': f'"{option}"'}, hint=f"`{case}`: {hint}"
        )
        for option, hint in hints.items()
    ]


QUIZ = [
    *wrong_choices(
        "mirror",
        "catboost",
        xgboost="level-wise growth fills a level, but each node still picks its own question.",
        lightgbm="leaf-wise growth picks a question for one leaf at a time.",
    ),
    *wrong_choices(
        "lopsided",
        "lightgbm",
        xgboost="level-wise growth ends at `max_depth`, which is 6 by default.",
        catboost="all the leaves of a symmetric tree are at one depth.",
    ),
    *wrong_choices(
        "gaps",
        "keep",
        median="filled blanks look like ordinary incomes, which hides what the blank says.",
        drop="that discards the riskiest customers, and blanks will still arrive when you predict.",
    ),
    *wrong_choices(
        "shorter",
        "stopping",
        bins="bins limit the thresholds in a column, not the number of trees.",
        memory="the model never shortens itself to save memory. What changes above 10,000 rows?",
    ),
    *wrong_choices(
        "zeros",
        "reg_alpha",
        reg_lambda="λ enlarges the denominator, so a weight shrinks but never reaches 0.",
        learning_rate="the rate scales every leaf alike, whatever its evidence.",
    ),
    *wrong_choices(
        "postcode",
        "ordered",
        trees="more trees lean harder on a column that holds each row's own label.",
        scaling="trees ignore the scale of a column, and the row's own label is still in it.",
    ),
    *wrong_choices(
        "search",
        "random",
        grid="the grid spends its 27 fits on only three values of the setting that matters.",
        same="count the different values of the one setting that each search tries.",
    ),
    *wrong_choices(
        "ceiling",
        "features",
        library="the libraries differed by a few thousandths, and you need sixty.",
        tuning="after early stopping, tuning typically adds 0.01 or less.",
    ),
]

MISTAKES = [
    *LEAF_WEIGHT,
    *SPLIT_GAIN,
    *EARLY_STOPPING,
    *GROWTH,
    Mistake(
        "grow_leaf_wise",
        "capped leaves",
        swap={"len(leaves) < num_leaves": "len(leaves) < min(num_leaves, 31)"},
        hint="Your tree stops growing at 31 leaves. Only `num_leaves`, or a lack of gain, may stop it.",
    ),
    *SWEEP,
    *BIN_SUMS,
    *ORDERED,
    *BENCHMARK,
    *CHART,
    *CANDIDATE,
    Mistake(
        "draw_candidate",
        "rounded float",
        swap={"int(rng.integers(8, 64))": "round(rng.uniform(8, 63))"},
        hint="`num_leaves` is not uniform. Rounding a float gives each end half its share: draw an integer.",
    ),
    *QUIZ,
]
