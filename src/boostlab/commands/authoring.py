"""Commands that make and check a course."""

import contextlib
from pathlib import Path
from typing import Annotated

import typer

from boostlab.commands.common import OptionalId, count, open_course, say, shown
from boostlab.errors import BoostlabError


def init(folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")]) -> None:
    """Lay out a fresh copy of the course, with a seed of its own.

    Example: boostlab init boosting-2027
    """
    from boostlab.layout import lay_out, packaged_course

    lay_out(packaged_course(), folder)
    say(f"The course is in {folder}; docs/term.md there walks you through a term.")
    say("It holds the solutions and the seed. Give students only the zips that boostlab build makes.")
    say(f"Next: cd {folder}, then boostlab demo to see it work, or boostlab build to release it.")


def build(
    name: OptionalId = None,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing; fail if a generated file is stale.")
    ] = False,
    solutions: Annotated[
        bool,
        typer.Option("--solutions", help="Also build the worked solutions, to hand out after the deadline."),
    ] = False,
) -> None:
    """Regenerate release/, solutions/ and the zip to hand out.

    \b
    Examples:
      boostlab build
      boostlab build ps1_adaboost --solutions
    """
    from boostlab import build as building

    course, assignments = open_course(name)
    if check:
        if stale := [shown(path) for each in assignments for path in building.stale_files(course, each)]:
            raise BoostlabError("\n  ".join(["These files are stale. Run `boostlab build`.", *stale]))
        return say("release/ and solutions/ are up to date.")
    for assignment, archive in zip(assignments, building.build_all(course, assignments), strict=True):
        say(f"{assignment.name}: hand out {shown(archive)}")
        if solutions:
            from boostlab.handout import write_handout

            say(f"{assignment.name}: after the deadline, hand out {shown(write_handout(course, assignment))}")
    say(f"Next, when the work is in: boostlab collect {name or 'ID'} DOWNLOAD.zip")


def verify(
    name: OptionalId = None,
    seeds: Annotated[
        int, typer.Option(min=1, help="How many hidden seeds to try, from the course's own on.")
    ] = 1,
    mutants: Annotated[
        bool, typer.Option("--mutants", help="Also try small changes to the reference.")
    ] = False,
) -> None:
    """Prove that the checks pass every variant and name every mistake.

    Example, after changing an exercise or the seed: boostlab verify ps1_adaboost --seeds 20 --mutants
    """
    from boostlab.key import Key
    from boostlab.kit.probing import PUBLIC_SEED
    from boostlab.sandbox.client import Sandbox
    from boostlab.verify import mistake_problems, try_mutants, variant_problems

    course, assignments = open_course(name)
    problems = []
    for assignment in assignments:
        mistakes, variants = len(assignment.mistakes), len(assignment.variants)
        say(f"{assignment.name}: {count(mistakes, 'mistake')}, {count(variants, 'variant')}")
        with contextlib.closing(Sandbox(assignment, course.limits, confined=False)) as sandbox:
            keys = [Key(assignment, sandbox, str(course.settings.seed + step)) for step in range(seeds)]
            for key in [Key(assignment, sandbox, PUBLIC_SEED), *keys]:
                problems += [*variant_problems(key), *mistake_problems(key)]
            for exercise in assignment.answers:
                line = f"  {exercise}: probes take {keys[0].seconds(exercise):.2f} s"
                if mutants:
                    counts = try_mutants(keys[0], exercise)
                    line += f"; mutants: {counts.killed} killed, {counts.equivalent} equivalent"
                    problems += counts.problems
                say(line)
    if problems:
        raise BoostlabError("\n  ".join([f"{count(len(problems), 'problem')}:", *problems]))
    say("No problems. Next: boostlab build")
