"""boostlab's settings, and a reading of `nbgrader_config.py` that lets no fault pass."""

import difflib
from pathlib import Path
from typing import Any

from traitlets import Bool, Dict, Float, Int, TraitError, Unicode
from traitlets.config import Config, Configurable
from traitlets.config.loader import PyFileConfigLoader

from boostlab.errors import BoostlabError

CONFIG_FILE = "nbgrader_config.py"
MB = 1 << 20


class Boostlab(Configurable):
    seed = Int(0, help="Hidden cases are drawn from it.").tag(config=True)
    unconfined = Bool(False, help="Run students' code with the instructor's rights.").tag(config=True)


class Limits(Configurable):
    upload_mb = Float(100, min=0, help="An upload, with its archives unpacked.").tag(config=True)
    files = Int(2000, min=1, help="Files in an upload.").tag(config=True)
    cells = Int(2000, min=1, help="Cells in a notebook.").tag(config=True)
    source_kb = Int(2000, min=1, help="Code and text in a notebook.").tag(config=True)
    output_kb = Int(20, min=1, help="Text kept of one cell's output.").tag(config=True)
    pictures_mb = Float(10, min=0, help="Pictures kept of one notebook.").tag(config=True)
    step_seconds = Float(15, min=0.1, help="One statement, or one exercise's probes.").tag(config=True)
    total_seconds = Float(600, min=0.1, help="All runs of one submission.").tag(config=True)
    memory_mb = Int(2048, min=64, help="Memory beyond the libraries' own.").tag(config=True)
    disk_mb = Int(200, min=1, help="The scratch folder.").tag(config=True)
    threads = Int(128, min=1, help="Threads at one time.").tag(config=True)


class Deadlines(Configurable):
    timezone = Unicode("UTC", help="Of dates that name none.").tag(config=True)
    due: "Dict[str, Any]" = Dict(help="Assignment -> date.").tag(config=True)
    points_per_day = Float(0, min=0, help="The penalty for each day begun.").tag(config=True)
    grace_minutes = Float(0, min=0, help="Lateness that costs nothing.").tag(config=True)
    extensions: "Dict[str, Any]" = Dict(Dict(), help="Assignment -> student -> days or date.").tag(
        config=True
    )


SECTIONS = {section.__name__: section for section in (Boostlab, Limits, Deadlines)}


def load_config(root: Path) -> Config:
    if not (root / CONFIG_FILE).is_file():
        raise BoostlabError(
            f"There is no {CONFIG_FILE} in {root}. Change to the course's folder, "
            "or make a course with `boostlab init DIR`."
        )
    try:
        config: Config = PyFileConfigLoader(CONFIG_FILE, str(root)).load_config()
    except Exception as error:
        raise BoostlabError(f"{CONFIG_FILE} is broken: {type(error).__name__}: {error}") from error
    for name in config.keys() - SECTIONS.keys():
        if near := difflib.get_close_matches(name, SECTIONS, n=1, cutoff=0.85):
            raise BoostlabError(f"{CONFIG_FILE} sets c.{name}. Did you mean c.{near[0]}?")
    for name, section in SECTIONS.items():
        known = section.class_trait_names(config=True)
        for setting in config[name].keys() - set(known):
            raise BoostlabError(
                f"{CONFIG_FILE} sets c.{name}.{setting}, which does not exist.{suggestion(setting, known)}"
            )
        try:
            section(config=config)
        except TraitError as error:
            raise BoostlabError(f"{CONFIG_FILE} has a wrong value in c.{name}: {error}") from error
    return config


def suggestion(typed: str, known: list[str]) -> str:
    """A sentence that offers the nearest name, with a space before it."""
    near = [name for name in known if name.startswith(typed.lower())]
    near = near or difflib.get_close_matches(typed.lower(), known, n=1, cutoff=0.5)
    return f" Did you mean {' or '.join(near[:3])}?" if near else ""


def stop_if_broken(**_: Any) -> None:
    """Stop `nbgrader autograde`, which would log a broken config and run students' code unconfined.

    `nbgrader_config.json` names this hook, because that file still loads when the other does not.
    """
    try:
        load_config(Path.cwd())
    except BoostlabError as error:
        raise SystemExit(f"Nothing was graded. {error}") from error
