"""The multiple-choice items, which only the grader judges."""

from probes import choice

from boostlab.kit import probe


@probe("read_the_weights")
def weights_shared(read_the_weights, rng):
    """Question 1: five similar boosters.

    Look again at the line "booster twice" in part 7.
    """
    return choice(read_the_weights, 1)


@probe("read_the_weights")
def weights_negative(read_the_weights, rng):
    """Question 2: a negative weight.

    Compare the lines "all four", "without logistic" and "logistic alone" in part 7.
    """
    return choice(read_the_weights, 2)


@probe("read_the_weights")
def weights_dropping(read_the_weights, rng):
    """Question 3: which base to drop.

    How did part 7 find out that the stack barely misses the forest?
    """
    return choice(read_the_weights, 3)


@probe("diagnoses")
def team_late_holdout(diagnoses, rng):
    """Team 1: a quarter of the rows for the meta-learner.

    Which rows had the bases seen when they predicted that quarter?
    """
    return choice(diagnoses, 1)


@probe("diagnoses")
def team_best_of_forty(diagnoses, rng):
    """Team 2: the best of 40 stacks.

    What was the test set used for, besides scoring?
    """
    return choice(diagnoses, 2)


@probe("diagnoses")
def team_refit(diagnoses, rng):
    """Team 3: bases fitted again on all the rows.

    Compare their steps with those of part 5.
    """
    return choice(diagnoses, 3)


@probe("diagnoses")
def team_end_to_end(diagnoses, rng):
    """Team 4: folds joined end to end.

    In which order do shuffled folds reach the rows?
    """
    return choice(diagnoses, 4)


@probe("diagnoses")
def team_copies(diagnoses, rng):
    """Team 5: rows copied before the folds were cut.

    When a row is held out, where are its copies?
    """
    return choice(diagnoses, 5)
