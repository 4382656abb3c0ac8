"""Wrong answers to ps1_adaboost, each with the hint that it earns."""

from boostlab.answers import Mistake


def forms(exercise, name, hint, *swaps):
    """One mistake, in each of the forms that `swaps` give it."""
    return [Mistake(exercise, name, swap=swap, hint=hint) for swap in swaps]


def rewrites(exercise, old):
    """Like `forms`, for mistakes that all replace the same piece of the reference."""
    return lambda name, hint, *texts: forms(exercise, name, hint, *({old: text} for text in texts))


IN_PLACE = (
    "Your function changes an array that was passed in. `*=`, `/=` and `a[...] =` do that: work on a copy."
)
NO_HALF = "This is twice the right value: α has a factor ½."
WRONG_BASE = "Your logarithm has the wrong base. ln is the natural logarithm, to base e."
INVERTED = "The sign is reversed: a good stump must get a positive say. Which way up is your fraction?"
BRACKETS = "Check your brackets: the logarithm takes the whole fraction, and all of 1 − ε is divided by ε."
NO_LOG = "The logarithm is missing: the say comes from the log of the odds, not from the odds."
ROUNDED = "You round the result. Return it in full, since later steps build on it."

error = rewrites("weighted_error", "float(np.average(pred != y, weights=w))")
WEIGHTED_ERROR = [
    *error(
        "unweighted",
        "You count the wrong rows and ignore `w`. That is right only while all weights are equal.",
        "np.mean(pred != y)",
    ),
    *error(
        "a count",
        "You return the number of wrong rows. The error is their share of the weight.",
        "np.sum(pred != y)",
    ),
    *error(
        "not a share",
        "You return the weight on wrong rows, which is a share only if the weights sum to 1. They need not.",
        "w[pred != y].sum()",
    ),
    *error(
        "divided by the rows",
        "You divide by a number of rows. A share of the weight is measured against the total weight.",
        "np.mean(w * (pred != y))",
        "w[pred != y].mean()",
    ),
    *error(
        "accuracy",
        "This is the weight on the rows that are right. The error is about the others.",
        "w[pred == y].sum() / w.sum()",
        "w[pred == y].sum()",
    ),
    *error(
        "difference of labels",
        "Subtracting ±1 labels gives ±2 on a wrong row, not 1. Test whether the two differ.",
        "np.average(np.abs(y - pred), weights=w)",
        "np.average((y - pred) ** 2, weights=w)",
        "np.average(y - pred, weights=w)",
    ),
    *error(
        "one kind of mistake",
        "You count the mistakes on one class only. A row can be wrong in either direction.",
        "np.average(pred < y, weights=w)",
        "np.average(pred > y, weights=w)",
    ),
    *error(
        "odds",
        "You divide by the weight of the right rows. A share is measured against all the weight.",
        "w[pred != y].sum() / w[pred == y].sum()",
    ),
    *error(
        "per cent",
        "You return a percentage. The error is a share between 0 and 1.",
        "100 * np.average(pred != y, weights=w)",
    ),
    *error(
        "folded at a half",
        "Your error never passes 0.5. A stump can be wrong on most of the weight: report that as it is.",
        "min(np.average(pred != y, weights=w), np.average(pred == y, weights=w))",
        "min(np.average(pred != y, weights=w), 0.5)",
    ),
    *error("rounded", ROUNDED, *(f"round(np.average(pred != y, weights=w), {n})" for n in (2, 3))),
    *forms(
        "weighted_error", "argument changed", IN_PLACE, {"return float(": "w /= w.sum()\n    return float("}
    ),
]

GUARD = "max(error, 1e-10)"
FORMULA = "0.5 * math.log((1 - error) / error)"
alpha, guard = rewrites("compute_alpha", FORMULA), rewrites("compute_alpha", GUARD)
COMPUTE_ALPHA = [
    *alpha("no half", NO_HALF, "math.log((1 - error) / error)"),
    *alpha(
        "wrong base",
        WRONG_BASE,
        "0.5 * math.log10((1 - error) / error)",
        "0.5 * math.log2((1 - error) / error)",
        "math.log10((1 - error) / error)",
    ),
    *forms(
        "compute_alpha",
        "ratio inverted",
        INVERTED,
        {FORMULA: "0.5 * math.log(error / (1 - error))"},
        {FORMULA: "0.5 * np.log(error / (1 - error))", GUARD: "error"},
    ),
    *alpha(
        "misplaced brackets",
        BRACKETS,
        "0.5 * math.log(1 - error) / error",
        "0.5 * np.log(1 - error / error)",
        "math.log(0.5 * (1 - error) / error)",
    ),
    *forms(
        "compute_alpha",
        "misplaced brackets",
        BRACKETS,
        {FORMULA: "0.5 * np.log(1 - error) / error", GUARD: "error"},
        {FORMULA: "0.5 * np.log(1 - error / (error + 1e-10))", GUARD: "error"},
    ),
    *alpha(
        "half in the denominator",
        "You divide by the logarithm. It should be multiplied by ½.",
        "1 / (2 * np.log((1 - error) / error))",
    ),
    *alpha("no logarithm", NO_LOG, "0.5 * (1 - error) / error"),
    *alpha(
        "never negative",
        "Above 0.5 your α is not negative. Leave the formula alone there: a negative say reverses the stump.",
        f"abs({FORMULA})",
        f"max(0.0, {FORMULA})",
    ),
    *alpha("rounded", ROUNDED, f"round({FORMULA}, 2)"),
    *guard(
        "infinite at zero",
        "At an error of 0 your function fails or gives no finite number. Guard the division first.",
        "error",
    ),
    *forms(
        "compute_alpha",
        "no say at zero",
        "At an error of 0 your α is not positive. A perfect stump deserves a large say.",
        {f"error = {GUARD}": "if error == 0:\n        return 0.0"},
    ),
    *guard(
        "guard too large",
        "Your guard is so large that it changes α for real errors. Make it far smaller.",
        "max(error, 1e-3)",
        "max(error, 1e-2)",
        "np.clip(error, 1e-3, 1 - 1e-3)",
        "np.clip(error, 0.01, 0.99)",
        "np.clip(error, 1e-10, 0.99)",
    ),
    *guard(
        "guard the wrong way round",
        "You get the same huge α for every error. "
        "Your guard should replace only the errors that are too small.",
        "min(error, 1e-10)",
    ),
]

number = rewrites("problem_1", "1.0986")
PROBLEM_1 = [
    *number("no half", NO_HALF, "2.1972"),
    *number("wrong base", WRONG_BASE, "0.4771", "0.9542", "1.58496"),
    *number("ratio inverted", INVERTED, "-1.0986"),
    *number("misplaced brackets", BRACKETS, "-0.5268", "1.5041"),
    *number("no logarithm", NO_LOG, "4.5", "9.0"),
    *number("the worked example", "That is the say for ε = 0.2. This stump's error is 0.1.", "0.6931"),
    *number("numerator forgotten", "The top of the fraction is 1 − ε, not 1.", "1.1513"),
]

MULTIPLIED = "w * np.exp(-alpha * y * pred)"
FLIPPED = "Your wrong rows lose weight and your right rows gain it. Check the sign in the exponent."
HALF_UPDATE = (
    "Only one of the two groups of rows is multiplied, so the weights move half as far as they should."
)
FORGOTTEN = "The new weights ignore the old ones. Each update multiplies the weights that the last one left."
update = rewrites("update_weights", MULTIPLIED)
UPDATE_WEIGHTS = [
    *update("sign flipped", FLIPPED, "w * np.exp(alpha * y * pred)"),
    *update("half the update", HALF_UPDATE, "w * np.exp(alpha * (y != pred))"),
    *update(
        "half the update, sign flipped",
        "Your wrong rows lose weight, and only one group of rows is multiplied. Each group has a multiplier.",
        "w * np.exp(-alpha * (y != pred))",
    ),
    *update(
        "twice the update",
        "The weights move twice as far as they should. Each exponent is α or −α, with no factor 2.",
        "w * np.exp(-2 * alpha * y * pred)",
    ),
    *update("previous weights forgotten", FORGOTTEN, "np.exp(-alpha * y * pred)"),
    *update(
        "added",
        "You add the multiplier to the weight. It should multiply it.",
        "w + np.exp(-alpha * y * pred)",
    ),
    *update(
        "label or vote alone",
        "Your multiplier follows the label alone or the vote alone. It depends on whether the two agree.",
        "w * np.exp(-alpha * y)",
        "w * np.exp(-alpha * pred)",
    ),
    *update(
        "always doubled",
        "You always double and halve. Those are the multipliers for α = 0.693 only: use the `alpha` given.",
        "w * np.where(y == pred, 0.5, 2.0)",
    ),
    *update(
        "sign of alpha dropped",
        "You treat a negative α as a positive one. Use it as given.",
        "w * np.exp(-abs(alpha) * y * pred)",
    ),
    *update(
        "alpha recomputed",
        "You work out a say of your own. Use the `alpha` that is passed in.",
        "w * np.exp(-compute_alpha(weighted_error(w, y, pred)) * y * pred)",
    ),
    *update(
        "no exponential",
        "You multiply and divide by α itself. The multipliers are powers of e.",
        "np.where(y == pred, w / alpha, w * alpha)",
    ),
    *update(
        "nothing moves",
        "The weights keep their proportions. Wrong rows and right rows need different multipliers.",
        "w * np.exp(alpha)",
    ),
    *rewrites("update_weights", "scaled / scaled.sum()")(
        "not normalised",
        "Your new weights do not sum to 1. Scale them last, by their own total after the multiplying.",
        "scaled",
        "scaled / w.sum()",
        "scaled / len(w)",
        "scaled / scaled.sum() if alpha else w.copy()",
    ),
    *forms(
        "update_weights", "rounded", ROUNDED, {"scaled / scaled.sum()": "np.round(scaled / scaled.sum(), 4)"}
    ),
    *forms(
        "update_weights",
        "argument changed",
        IN_PLACE,
        {f"scaled = {MULTIPLIED}": "scaled = w\n    scaled *= np.exp(-alpha * y * pred)"},
    ),
]

BOOST = "AdaBoostFromScratch"
SIGNS = "np.where(y == 1, 1, -1)"
STUMP = "DecisionTreeClassifier(max_depth=1, random_state=self.random_state)"
LOOP = "for _ in range(self.n_estimators):"
LISTS = "self.learners_, self.errors_, self.alphas_ = [], [], []"
FIT = "stump.fit(X, signs, sample_weight=w)"
ERROR = "weighted_error(w, signs, pred)"
UPDATE = "update_weights(w, signs, pred, alpha)"
VOTES = "[stump.predict(X) for stump in self.learners_]"
SCORE = "np.dot(self.alphas_, votes)"
LABELS = "(self.decision_function(X) > 0).astype(int)"
KEEP = "self.alphas_.append(alpha)"
IN_LOOP = "\n            "
NOT_PASSED = (
    "Every round fits the same stump, because the stump never sees the weights. Pass them to its `fit`."
)
CODING = (
    "Labels or votes of 0 and 1 reach arithmetic that needs −1 and +1. "
    "Convert them, and remember that a stump predicts in the coding it was fitted on."
)
UNWEIGHTED = "Your error counts wrong rows and ignores the weights. That is right in round 1 only."
DEEP = "Your trees have more than one split. A stump has depth 1."
LABELS_CHANGED = "Your code changes the caller's `X` or `y`. Put the ±1 labels in a new array."

ADABOOST = [
    *forms(
        BOOST,
        "one stump object",
        "`learners_` holds the same tree again and again, so each round overwrites the last. "
        "Make a new tree inside the loop.",
        {f"stump = {STUMP}": "stump = shared", LOOP: f"shared = {STUMP}\n        {LOOP}"},
    ),
    *forms(BOOST, "weights never passed", NOT_PASSED, {FIT: "stump.fit(X, signs)"}),
    *forms(
        BOOST,
        "weights never updated",
        "Every round has the error of round 1: the weights never change. Assign the updated weights back.",
        {f"w = {UPDATE}": UPDATE},
    ),
    *forms(
        BOOST,
        "previous weights forgotten",
        FORGOTTEN,
        {UPDATE: "update_weights(np.ones(len(y)), signs, pred, alpha)"},
    ),
    *forms(
        BOOST,
        "0 and 1 in fit",
        CODING,
        {FIT: "stump.fit(X, y, sample_weight=w)", VOTES: "[2 * s.predict(X) - 1 for s in self.learners_]"},
        {FIT: "stump.fit(X, y, sample_weight=w)"},
        {SIGNS: "y", VOTES: "[2 * s.predict(X) - 1 for s in self.learners_]"},
        {SIGNS: "y"},
        {UPDATE: "update_weights(w, y, pred, alpha)"},
        {ERROR: "weighted_error(w, y, pred)"},
        {ERROR: "weighted_error(w, y, pred)", UPDATE: "update_weights(w, y, pred, alpha)"},
    ),
    *forms(
        BOOST,
        "0 and 1 in the vote",
        "In `decision_function` your stumps vote 0 or 1, so no score is negative. They must vote −1 or +1.",
        {VOTES: "[stump.predict(X) > 0 for stump in self.learners_]"},
        {VOTES: "[stump.predict(X) > 0 for stump in self.learners_]", "(X) > 0).astype": "(X) >= 0).astype"},
    ),
    *forms(
        BOOST,
        "votes converted twice",
        "Your stumps already vote −1 or +1, and `decision_function` converts them again, to −3 or +1.",
        {SCORE: "np.dot(self.alphas_, 2 * votes - 1)"},
    ),
    *forms(
        BOOST,
        "ensemble drives the update",
        "You use the whole ensemble's prediction inside a round. "
        "The error and the update use the newest stump's.",
        {
            LISTS: f"{LISTS}\n        total = 0",
            f"w = {UPDATE}": f"total = total + alpha * pred{IN_LOOP}"
            "w = update_weights(w, signs, np.sign(total), alpha)",
        },
    ),
    *forms(BOOST, "unweighted error", UNWEIGHTED, {ERROR: "np.mean(pred != signs)"}),
    *forms(
        BOOST,
        "weights not normalised",
        "Your weights do not sum to 1, but your error is computed as if they did.",
        {ERROR: "w[pred != signs].sum()", UPDATE: "w * np.exp(-alpha * signs * pred)"},
    ),
    *forms(BOOST, "sign flipped", FLIPPED, {UPDATE: "update_weights(w, signs, pred, -alpha)"}),
    *forms(BOOST, "half the update", HALF_UPDATE, {UPDATE: "update_weights(w, signs, pred, alpha / 2)"}),
    *forms(
        BOOST,
        "error passed as the say",
        "You update the weights with the stump's error where its say belongs.",
        {UPDATE: "update_weights(w, signs, pred, error)"},
    ),
    *forms(
        BOOST,
        "no half",
        "Your says are twice the right size. scikit-learn leaves out the factor ½, but this class keeps it.",
        {"alphas_.append(alpha)": "alphas_.append(2 * alpha)"},
        {"compute_alpha(error)": "2 * compute_alpha(error)"},
    ),
    *forms(
        BOOST,
        "error taken after the update",
        "Every entry of `errors_` is 0.5: you score the stump after the update. "
        "Keep the error from before it.",
        {"errors_.append(error)": f"errors_.append({ERROR})"},
    ),
    *forms(
        BOOST,
        "votes ignore alpha",
        "Every stump counts the same in your vote. Each should count as much as its say.",
        {SCORE: "votes.sum(axis=0)"},
        {SCORE: "votes.mean(axis=0)"},
        {LABELS: f"(np.sum({VOTES}, axis=0) > 0).astype(int)"},
    ),
    *forms(
        BOOST,
        "votes weighted by the error",
        "You weight each vote by the stump's error. It should be weighted by its say.",
        {SCORE: "np.dot(self.errors_, votes)"},
    ),
    *forms(
        BOOST,
        "one stump votes",
        "Your score comes from one stump. "
        "Check that it adds up over all of them, and returns after the loop.",
        {SCORE: "self.alphas_[-1] * votes[-1]"},
        {SCORE: "self.alphas_[0] * votes[0]"},
    ),
    *forms(
        BOOST,
        "score rescaled",
        "Your scores have the right signs, but you divide them by something. The score is the plain sum.",
        {SCORE: f"{SCORE} / np.sum(self.alphas_)"},
        {SCORE: f"{SCORE} / len(votes)"},
    ),
    *forms(
        BOOST,
        "sign for a score",
        "`decision_function` returns only the sign. "
        "Return the score itself, and leave the sign to `predict`.",
        {SCORE: f"np.sign({SCORE})"},
    ),
    *forms(
        BOOST,
        "predicts -1",
        "`predict` returns −1 and +1. It must return the labels that `fit` was given, 0 and 1.",
        {LABELS: "np.sign(self.decision_function(X))"},
    ),
    *forms(
        BOOST,
        "threshold at a half",
        "`predict` cuts the score at 0.5. A score is no probability: it changes sides at 0.",
        {"(X) > 0)": "(X) > 0.5)"},
    ),
    *forms(
        BOOST,
        "classes swapped",
        "Your scores have the wrong sign. Label 1 must become +1, and label 0 must become −1.",
        {SIGNS: "np.where(y == 1, -1, 1)"},
    ),
    *forms(BOOST, "not stumps", DEEP, {"max_depth=1, ": ""}, {"max_depth=1, ": "max_depth=2, "}),
    *forms(
        BOOST,
        "one round only",
        "`fit` keeps a single round. Check the indentation: what belongs inside the loop, and what after it?",
        {"        return self\n": "            return self\n"},
    ),
    *forms(
        BOOST,
        "a round short",
        "`fit` runs one round fewer than `n_estimators`. Check the range of your loop.",
        {LOOP: "for _ in range(1, self.n_estimators):"},
    ),
    *forms(
        BOOST,
        "stops once the vote is right",
        "`fit` stops once the ensemble is right on every training row. "
        "Later rounds still change the scores, so run them all.",
        {KEEP: f"{KEEP}{IN_LOOP}if np.all(self.predict(X) == y):{IN_LOOP}    break"},
    ),
    *forms(
        BOOST,
        "a round too many",
        "`fit` runs one round more than `n_estimators`. Check the range of your loop.",
        {LOOP: "for _ in range(self.n_estimators + 1):"},
    ),
    *forms(
        BOOST,
        "stops on a useful stump",
        "`fit` stops at a stump whose error is small, or near 0.5. Between 0 and 0.5, boosting goes on.",
        {KEEP: f"{KEEP}{IN_LOOP}if error > 0.45:{IN_LOOP}    break"},
        {KEEP: f"{KEEP}{IN_LOOP}if error < 0.02:{IN_LOOP}    break"},
    ),
    *forms(
        BOOST,
        "say capped",
        "You cap the say of a very good stump. Use what `compute_alpha` gives.",
        {"compute_alpha(error)": "min(compute_alpha(error), 2)"},
    ),
    *forms(
        BOOST,
        "probabilities vote",
        "Your stumps vote with `predict_proba`. Each casts a whole vote, −1 or +1.",
        {VOTES: "[2 * stump.predict_proba(X)[:, 1] - 1 for stump in self.learners_]"},
    ),
    *forms(
        BOOST,
        "classes rebalanced",
        "Your stumps do not start from equal weights: `class_weight` changes them. Leave it at its default.",
        {"max_depth=1, ": "max_depth=1, class_weight='balanced', "},
    ),
    *forms(
        BOOST,
        "second fit appends",
        "A second `fit` adds to the rounds of the first. Start with empty lists in `fit`, not in `__init__`.",
        {LISTS: "", "self.random_state = random_state": f"self.random_state = random_state\n        {LISTS}"},
    ),
    *forms(
        BOOST,
        "second fit keeps the weights",
        "A second `fit` gives other errors than a new model does. "
        "Is anything, such as the weights, left over?",
        {
            "w = np.full(len(y), 1 / len(y))": "w = getattr(self, 'w', np.full(len(y), 1 / len(y)))",
            f"w = {UPDATE}": f"w = self.w = {UPDATE}",
        },
    ),
    *forms(
        BOOST,
        "perfect stump dropped",
        "When a stump is perfect you stop before keeping it, which leaves an empty model. "
        "Keep it, then stop.",
        {
            "alpha = compute_alpha(error)": f"if error == 0:{IN_LOOP}    break{IN_LOOP}alpha "
            "= compute_alpha(error)"
        },
    ),
    *forms(
        BOOST,
        "no guard",
        "With a perfect stump, `fit` fails or stores no finite, positive say. "
        "`compute_alpha` has a guard: use it.",
        {"compute_alpha(error)": "0.5 * np.log((1 - error) / error)"},
    ),
    *forms(
        BOOST,
        "self not returned",
        "`fit` must end by returning the model, so that `model.fit(X, y).predict(X)` works.",
        {"        return self\n": ""},
    ),
    *forms(
        BOOST,
        "argument changed",
        LABELS_CHANGED,
        {f"signs = {SIGNS}": "signs = y\n        signs[y == 0] = -1"},
    ),
    *forms(
        BOOST,
        "library used",
        "Your class fits scikit-learn's `AdaBoostClassifier`. Write the rounds yourself, on single trees.",
        {LOOP: f"AdaBoostClassifier(n_estimators=self.n_estimators).fit(X, y)\n        {LOOP}"},
    ),
]

TRACE = "trace_weights"
HISTORY = "np.array(history)"
trace = rewrites(TRACE, HISTORY)
TRACE_WEIGHTS = [
    *trace(
        "start missing",
        "The starting weights are missing. Row 0 holds the weights before any round.",
        "np.array(history[1:])",
    ),
    *forms(
        TRACE,
        "start missing",
        "The starting weights are missing. Row 0 holds the weights before any round.",
        {HISTORY: "np.array(history[1:])", "range(n_rounds)": "range(n_rounds + 1)"},
    ),
    *forms(
        TRACE,
        "a round too many",
        "You have one row too many. The start takes one row, and each round one more.",
        {"range(n_rounds)": "range(n_rounds + 1)"},
    ),
    *trace(
        "weights never updated",
        "Every row holds the starting weights. Keep what the update returns, and record that.",
        "np.array([history[0]] * len(history))",
    ),
    *forms(TRACE, "sign flipped", FLIPPED, {UPDATE: "update_weights(w, signs, pred, -alpha)"}),
    *forms(TRACE, "half the update", HALF_UPDATE, {UPDATE: "update_weights(w, signs, pred, alpha / 2)"}),
    *trace(
        "last round missing",
        "You are one row short: the weights after the last round are missing.",
        "np.array(history[:-1])",
    ),
    *trace(
        "recorded before the update",
        "Your first two rows are the same. Inside the loop, record the weights after the update, not before.",
        "np.array(history[:1] + history[:-1])",
    ),
    *trace(
        "transposed",
        "Your array is transposed. Rounds run down it, and training rows across.",
        f"{HISTORY}.T",
    ),
    *trace(
        "one array recorded",
        "Your rows repeat the final weights: you record one array and keep changing it. Record copies.",
        "np.array([history[-1]] * len(history))",
        "np.array(history[:1] + [history[-1]] * n_rounds)",
    ),
    *forms(
        TRACE,
        "stuck after round 1",
        "Your weights stop changing after round 1. Does each stump get the latest weights in its `fit`, "
        "and does each round start from them?",
        {FIT: "stump.fit(X, signs)"},
        {"history[-1]": "history[0]"},
    ),
    *forms(
        TRACE,
        "previous weights forgotten",
        FORGOTTEN,
        {UPDATE: "update_weights(history[0], signs, pred, alpha)"},
    ),
    *forms(
        TRACE,
        "0 and 1",
        CODING,
        {SIGNS: "y"},
        {FIT: "stump.fit(X, y, sample_weight=w)"},
        {UPDATE: "update_weights(w, y, pred, alpha)"},
    ),
    *forms(TRACE, "unweighted error", UNWEIGHTED, {ERROR: "np.mean(pred != signs)"}),
    *forms(TRACE, "not stumps", DEEP, {"max_depth=1, ": ""}),
    *forms(
        TRACE,
        "not normalised",
        "Some row of your result does not sum to 1. Check the starting weights, and those after each update.",
        {"np.full(len(y), 1 / len(y))": "np.ones(len(y))"},
        {UPDATE: "w * np.exp(-alpha * signs * pred)"},
    ),
    *forms(
        TRACE, "argument changed", LABELS_CHANGED, {f"signs = {SIGNS}": "signs = y\n    signs[y == 0] = -1"}
    ),
]

FACTORS = "2 * np.sqrt(errors * (1 - errors))"
bound = rewrites("training_error_bound", f"float(np.prod({FACTORS}))")
BOUND = [
    *bound(
        "factors added",
        "You add or average the rounds' factors. ∏ means that they are multiplied.",
        f"np.sum({FACTORS})",
        f"np.mean({FACTORS})",
    ),
    *bound("no 2", "Each round's factor is half of what it should be.", f"np.prod({FACTORS} / 2)"),
    *bound(
        "2 taken once",
        "You multiply by 2 once. It belongs to every round's factor, inside the product.",
        f"2 * np.prod({FACTORS} / 2)",
    ),
    *bound(
        "no root",
        "The square root is missing from each round's factor.",
        "np.prod(2 * errors * (1 - errors))",
        "np.prod(4 * errors * (1 - errors))",
    ),
    *bound(
        "misplaced brackets",
        "Check what is under your root: both ε and 1 − ε belong there, and the 2 does not.",
        "np.prod(np.sqrt(2 * errors * (1 - errors)))",
        "np.prod(2 * np.sqrt(errors) * (1 - errors))",
    ),
    *bound(
        "an array",
        "You return a value for every round. Return one float: the bound after all the rounds given.",
        f"np.cumprod({FACTORS})",
        FACTORS,
    ),
    *bound(
        "one round only",
        "Only one round's factor reaches your result. "
        "Check that the product builds up, and returns after the loop.",
        f"({FACTORS})[-1]",
        f"({FACTORS})[0]",
    ),
    *bound(
        "errors averaged",
        "You average the errors first. Each round has its own factor, from its own error.",
        "(2 * np.sqrt(errors.mean() * (1 - errors.mean()))) ** len(errors)",
    ),
    *bound(
        "the looser bound",
        "This is the looser bound exp(−2 Σ (½ − ε)²). The exercise asks for the product in the text.",
        "np.exp(-2 * np.sum((0.5 - errors) ** 2))",
    ),
    *bound("argument changed", IN_PLACE, "np.prod(2 * np.sqrt(np.multiply(errors, 1 - errors, out=errors)))"),
]

RESULT = "alpha, new_w, weighted_error(new_w, y, pred)"
result = rewrites("one_round", RESULT)
ONE_ROUND = [
    *result(
        "old error",
        "Your third item is the error before the update. Score the votes again, under the new weights.",
        "alpha, new_w, weighted_error(w, y, pred)",
    ),
    *result(
        "unweighted error afterwards",
        "Your third item counts wrong rows. It should weigh them, with the new weights.",
        "alpha, new_w, np.mean(y != pred)",
    ),
    *result(
        "old weights",
        "Your second item is the weights that came in. Return the updated ones.",
        "alpha, w, weighted_error(new_w, y, pred)",
    ),
    *result(
        "wrong order",
        "Your items are in the wrong order. The docstring gives it.",
        "new_w, alpha, weighted_error(new_w, y, pred)",
        "alpha, weighted_error(new_w, y, pred), new_w",
    ),
    *rewrites("one_round", "compute_alpha(weighted_error(w, y, pred))")(
        "error used as the say",
        "You use the stump's error as its say. One of the three steps is missing.",
        "weighted_error(w, y, pred)",
    ),
    *rewrites("one_round", "weighted_error(w, y, pred)")(
        "unweighted error",
        "Your say comes from the share of wrong rows. It should come from their share of the weight.",
        "np.mean(y != pred)",
    ),
    *forms(
        "one_round", "argument changed", IN_PLACE, {f"return {RESULT}": f"w[:] = new_w\n    return {RESULT}"}
    ),
]

share = rewrites("times_fair_share", "float(held / group.mean())")
FAIR_SHARE = [
    *share(
        "share only",
        "This is the group's share of the weight. Compare it with the group's share of the rows.",
        "held",
        "w[group].sum()",
    ),
    *share(
        "against the other rows",
        "You compare the group with the other rows. "
        "Its fair share is measured against all rows, itself included.",
        "w[group].mean() / w[~group].mean()",
    ),
    *share(
        "divided by a count",
        "You divide by the number of rows in the group. Its fair share is a fraction of all the rows.",
        "held / group.sum()",
        "w[group].mean()",
    ),
    *share(
        "ratio inverted",
        "Your ratio is upside down: a heavy group must get more than 1.",
        "group.mean() / held",
    ),
    *share(
        "difference",
        "You subtract the fair share. The question is how many times as much the group holds.",
        "held - group.mean()",
    ),
    *share(
        "total assumed",
        "Your result is right only if the weights sum to 1. They need not.",
        "w[group].sum() / group.mean()",
    ),
    *forms("times_fair_share", "argument changed", IN_PLACE, {"held = ": "w /= w.sum()\n    held = "}),
]

BIAS, VARIANCE = "np.mean((centre - truth) ** 2)", "np.mean((predictions - centre) ** 2)"
bias, variance = rewrites("bias_variance", BIAS), rewrites("bias_variance", VARIANCE)
BIAS_VARIANCE = [
    *bias(
        "total error for bias",
        "Your first item is the whole squared error. "
        "Average the fits at each point before you compare with the truth.",
        "np.mean((predictions - truth) ** 2)",
    ),
    *bias(
        "bias not squared",
        "Your first item is not squared. Square the miss at each point, then average.",
        "np.mean(centre - truth)",
        "np.mean(np.abs(centre - truth))",
        f"np.sqrt({BIAS})",
    ),
    *bias(
        "squared too late",
        "You average over the points before you square, so misses in opposite directions cancel.",
        "np.mean(centre - truth) ** 2",
    ),
    *variance(
        "variance across points",
        "Your variance mixes different points. Take it over the fits, one point at a time: check the `axis`.",
        "predictions.var(axis=1).mean()",
        "predictions.var()",
        "centre.var()",
    ),
    *variance(
        "variance around the truth",
        "Your second item measures distance from the truth. Variance is distance from the fits' own mean.",
        "np.mean((predictions - truth) ** 2)",
    ),
    *variance(
        "sample variance",
        "Your variance divides by one less than the number of fits. Here it divides by their number.",
        "predictions.var(axis=0, ddof=1).mean()",
    ),
    *variance(
        "only for 0 and 1",
        "p(1 − p) is the variance only of predictions that are 0 or 1. These can be any numbers.",
        "np.mean(centre * (1 - centre))",
    ),
    *variance(
        "standard deviation",
        "Your second item is a standard deviation. The variance takes no root.",
        "predictions.std(axis=0).mean()",
    ),
    *forms(
        "bias_variance",
        "not averaged",
        "Each item should be the mean over the points: one float, and not their sum.",
        {BIAS: f"{BIAS} * len(truth)", VARIANCE: f"{VARIANCE} * len(truth)"},
        {f"float({BIAS})": "(centre - truth) ** 2", f"float({VARIANCE})": "predictions.var(axis=0)"},
    ),
    *forms(
        "bias_variance",
        "wrong order",
        "Your two items are swapped. The squared bias comes first.",
        {f"float({BIAS}), float({VARIANCE})": f"{VARIANCE}, {BIAS}"},
    ),
    *forms(
        "bias_variance",
        "argument changed",
        IN_PLACE,
        {VARIANCE: "np.mean(np.subtract(predictions, centre, out=predictions) ** 2)"},
    ),
]


def options(exercise, question, right, **hints):
    """A mistake for each wrong option of one question."""
    return [
        Mistake(
            exercise, f"{question}: {wrong}", swap={f'"{right}"': f'"{wrong}"'}, hint=f"{question}: {hint}"
        )
        for wrong, hint in hints.items()
    ]


CHOICES = [
    *options(
        "noise_answers",
        "q1",
        "twenty",
        equal="Weight depends on how wrong a row is, not only on whether it is. See section 5.",
        four="That is the ratio of the margins. A row's weight is exponential in its margin.",
        **{"fifty-five": "That compares P with a row of margin 0, not with Q."},
    ),
    *options(
        "noise_answers",
        "q2",
        "ten",
        nothing="The loss has no ceiling, but the weights are scaled after every round.",
        two="Doubling belongs to one round with α = 0.693. A row can gain again in later rounds.",
        five="One half is what the last stump's wrong rows hold. Another group can hold more.",
    ),
    *options(
        "noise_answers",
        "q3",
        "loss",
        rounds="More rounds give the false labels more chances to pull. Ask what sets the size of the pull.",
        depth="Deeper trees learn the false labels sooner. Ask what sets the size of a row's pull.",
        start="A larger starting weight multiplies a row's pull in every round.",
    ),
    *options(
        "noise_answers",
        "q4",
        "inspect",
        delete="The heavy rows on the disc all had true labels. Deleting them would remove the boundary.",
        trust="A row grows heavy when its margin is small or negative, so the model is least sure of it.",
        bug="Uneven weights are how AdaBoost works. See your trace on the disc.",
    ),
    *options(
        "ensemble_answers",
        "q1",
        "boost",
        bag="This model barely changes between samples, so averaging has little to remove.",
        prune="It does badly even on its training rows, so it is too simple already.",
    ),
    *options(
        "ensemble_answers",
        "q2",
        "variance",
        bias="A deep tree has the right shape already. In the maps, see which number bagging cuts by more.",
        noise="No model changes the labels. Averaging changes how far the fit follows their accidents.",
    ),
    *options(
        "ensemble_answers",
        "q3",
        "perfect",
        overfit="There never were 60 trees. See how many the ensemble holds, and ask why it stopped.",
        chance="The error is measured on the training rows. How many of those does a deep tree get wrong?",
        few="It did not use the rounds that it had. See how many trees the ensemble holds.",
    ),
    *options(
        "ensemble_answers",
        "q4",
        "bagging",
        boosting="A boosted member needs the weights that the one before it leaves.",
        both="In one of the methods, a member needs the weights that the one before it leaves.",
        neither="In one of the methods, no member needs anything from another.",
    ),
    *options(
        "ensemble_answers",
        "q5",
        "same",
        better="More members only steady the average. No bagged stump corrects another, so the bias stays.",
        worse="More members only steady the average. They do not fit the training rows more closely.",
    ),
]

MISTAKES = [
    *WEIGHTED_ERROR,
    *COMPUTE_ALPHA,
    *PROBLEM_1,
    *UPDATE_WEIGHTS,
    *ADABOOST,
    *TRACE_WEIGHTS,
    *BOUND,
    *ONE_ROUND,
    *FAIR_SHARE,
    *BIAS_VARIANCE,
    *CHOICES,
]
