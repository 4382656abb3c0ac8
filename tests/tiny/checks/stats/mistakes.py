from boostlab.answers import Mistake

MISTAKES = [
    Mistake("centre", "not divided", swap={" / len(values)": ""}, hint="This is the total. Share it out."),
    Mistake(
        "centre", "sorts", swap={"return": "values.sort()\n    return"}, hint="It reorders its argument."
    ),
    Mistake("spread", "no square", swap={"** 2": ".__abs__()"}, hint="The distances are not squared."),
    Mistake("root", "halved", code="root = 3.5", hint="Halving is no square root."),
]
