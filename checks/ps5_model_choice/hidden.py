"""One probe for each scenario. They stay out of the self-check, which would give the answers away."""

from probes import choices

from boostlab.kit import probe


def item(answer, number, items):
    given = choices(answer)
    if len(given) >= items and len(set(given.values())) == 1:
        return "the same for all"
    return given.get(str(number), "no answer")


@probe("first_choice")
def case_1(first_choice, rng):
    """Case 1: the marketplace.

    Weigh the size of the table, and what a small gain is worth.
    """
    return item(first_choice, 1, 8)


@probe("first_choice")
def case_2(first_choice, rng):
    """Case 2: the clinic.

    Ask how much 55 rows can support.
    """
    return item(first_choice, 2, 8)


@probe("first_choice")
def case_3(first_choice, rng):
    """Case 3: the soil samples.

    Ask what each family does with a row whose label is wrong.
    """
    return item(first_choice, 3, 8)


@probe("first_choice")
def case_4(first_choice, rng):
    """Case 4: the lender.

    Ask which model is itself a table of points.
    """
    return item(first_choice, 4, 8)


@probe("first_choice")
def case_5(first_choice, rng):
    """Case 5: the insurer.

    Ask which family takes such columns as they are.
    """
    return item(first_choice, 5, 8)


@probe("first_choice")
def case_6(first_choice, rng):
    """Case 6: the utility.

    Look again at the three forecasts in section 6.
    """
    return item(first_choice, 6, 8)


@probe("first_choice")
def case_7(first_choice, rng):
    """Case 7: the 200 machines.

    Ask which ensemble's trees can be grown without the others.
    """
    return item(first_choice, 7, 8)


@probe("first_choice")
def case_8(first_choice, rng):
    """Case 8: the demonstration.

    Ask which flexible model is safest with its defaults.
    """
    return item(first_choice, 8, 8)


@probe("diagnosis")
def incident_1(diagnosis, rng):
    """Incident 1: the longer nightly fit.

    Ask what a longer fit adds to a booster.
    """
    return item(diagnosis, 1, 7)


@probe("diagnosis")
def incident_2(diagnosis, rng):
    """Incident 2: the report on `X_b`.

    Count the jobs that `X_b` does.
    """
    return item(diagnosis, 2, 7)


@probe("diagnosis")
def incident_3(diagnosis, rng):
    """Incident 3: the combined model.

    Ask on which rows an unpruned tree looks perfect.
    """
    return item(diagnosis, 3, 7)


@probe("diagnosis")
def incident_4(diagnosis, rng):
    """Incident 4: alone or in a batch.

    Ask which step could depend on the other rows of a batch.
    """
    return item(diagnosis, 4, 7)


@probe("diagnosis")
def incident_5(diagnosis, rng):
    """Incident 5: the rebuilt machine.

    Ask what a rebuild changes besides the script, the data and the seed.
    """
    return item(diagnosis, 5, 7)


@probe("diagnosis")
def incident_6(diagnosis, rng):
    """Incident 6: the call centre.

    Ask which column the staff now fill in.
    """
    return item(diagnosis, 6, 7)


@probe("diagnosis")
def incident_7(diagnosis, rng):
    """Incident 7: the checkout page.

    Ask what a tenth of the learning rate does to the model's size.
    """
    return item(diagnosis, 7, 7)
