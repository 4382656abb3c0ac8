"""Lay out a course in a new folder."""

import re
import secrets
import shutil
import site
import sys
from pathlib import Path

from boostlab.errors import BoostlabError
from boostlab.settings import CONFIG_FILE

# pyproject.toml lists the same parts as the wheel's shared data.
PARTS = (
    "source",
    "checks",
    "release",
    "solutions",
    "docs",
    CONFIG_FILE,
    "nbgrader_config.json",
    ".gitignore",
)


def packaged_course() -> Path:
    """The checkout or, after an install, the copy in `share/`, which students' code cannot read."""
    places = [
        Path(__file__).parents[2],
        Path(sys.prefix, "share/boostlab"),
        Path(site.getuserbase(), "share/boostlab"),
    ]
    places += [folder / "share/boostlab" for folder in Path(__file__).parents]
    for place in places:
        if (place / CONFIG_FILE).exists() and (place / "checks").is_dir():
            return place
    raise BoostlabError("This installation has lost its copy of the course. Install boostlab again.")


def lay_out(original: Path, folder: Path, *, new_seed: bool = True) -> None:
    """Copy a course without its students. Nothing that exists is overwritten."""
    parts = [part for part in PARTS if (original / part).exists()]
    if taken := [part for part in parts if (folder / part).exists()]:
        raise BoostlabError(
            f"{folder} already holds {', '.join(taken)}. Nothing was changed. Name a new folder."
        )
    folder.mkdir(parents=True, exist_ok=True)
    for part in parts:
        if (original / part).is_dir():
            shutil.copytree(
                original / part, folder / part, ignore=shutil.ignore_patterns(".*", "__pycache__")
            )
        else:
            shutil.copyfile(original / part, folder / part)
    if new_seed:
        # The packaged seed is public.
        config = (folder / CONFIG_FILE).read_text(encoding="utf-8")
        config = re.sub(r"(?m)^(c\.Boostlab\.seed = )\d+", rf"\g<1>{secrets.randbelow(10**12)}", config)
        (folder / CONFIG_FILE).write_text(config, encoding="utf-8")
