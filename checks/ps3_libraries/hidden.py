"""Checks for the grader alone: library results beside the reference's, and the quiz."""

import numpy as np
from probes import benchmark_run, choice, noisy_split

from boostlab.kit import probe


@probe("early_stopped_trees", weight=3)
def stopping_matches(early_stopped_trees, rng):
    """Keeps as many trees as the reference, on other data and at other rates.

    Compare every setting with the docstring, and pass `learning_rate` on.
    """
    return [
        early_stopped_trees(*noisy_split(rng, 200, 200), rng.uniform(low, 1.2 * low)) for low in (0.1, 0.6)
    ]


@probe("early_stopped_trees", weight=0.5, minor=True)
def stopping_at_the_cap(early_stopped_trees, rng):
    """Keeps all 1000 trees when the loss falls in every round.

    Training can end at the cap too, before the patience runs out.
    """
    A, y = np.repeat([[0.0], [1.0]], 20, axis=0), np.repeat([0, 1], 20)
    return early_stopped_trees(A, y, A[10:30].copy(), y[10:30].copy(), 0.001)


@probe("sweep_num_leaves", weight=1.5)
def sweep_matches(sweep_num_leaves, rng):
    """Gives the reference's losses, on other data and counts.

    Use every count in the list, and set nothing but `num_leaves`.
    """
    table = sweep_num_leaves(*noisy_split(rng, 200, 60), [3, int(rng.integers(7, 40))])
    return None if table is None else [table["train_loss"], table["val_loss"]]


@probe("boosting_benchmark", weight=0.5, minor=True)
def benchmark_matches(boosting_benchmark, rng):
    """Fits models that predict like the reference's.

    Fit on A as it is, and change no setting that the docstring does not list.
    """
    # The public checks tie the table to these models.
    run = benchmark_run(boosting_benchmark, rng)
    return {name: run.on_B(name)[:20] for name in run.fit_of}


@probe("library_quiz")
def quiz_mirror(library_quiz, rng):
    """Case `mirror`: one question per level.

    See the three ways to grow a tree, in section 3.
    """
    return choice(library_quiz, "mirror")


@probe("library_quiz")
def quiz_lopsided(library_quiz, rng):
    """Case `lopsided`: leaves at very different depths.

    See the three ways to grow a tree, in section 3.
    """
    return choice(library_quiz, "lopsided")


@probe("library_quiz")
def quiz_gaps(library_quiz, rng):
    """Case `gaps`: blanks that carry information.

    See the interview scores in section 4.
    """
    return choice(library_quiz, "gaps")


@probe("library_quiz")
def quiz_shorter(library_quiz, rng):
    """Case `shorter`: fewer trees on more rows.

    See the last cell of section 4.
    """
    return choice(library_quiz, "shorter")


@probe("library_quiz")
def quiz_zeros(library_quiz, rng):
    """Case `zeros`: leaves that add nothing.

    See the two penalties in section 1.
    """
    return choice(library_quiz, "zeros")


@probe("library_quiz")
def quiz_postcode(library_quiz, rng):
    """Case `postcode`: a column of mean labels.

    See the locker numbers in section 5.
    """
    return choice(library_quiz, "postcode")


@probe("library_quiz")
def quiz_search(library_quiz, rng):
    """Case `search`: 27 fits for three settings.

    See the picture in section 7.
    """
    return choice(library_quiz, "search")


@probe("library_quiz")
def quiz_ceiling(library_quiz, rng):
    """Case `ceiling`: a large gain is needed.

    See the sizes of the gains in sections 6 and 7.
    """
    return choice(library_quiz, "ceiling")
