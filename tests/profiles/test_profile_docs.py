"""docs/reference/profiles.md lists what the code has, no more and no less."""

import re
from pathlib import Path

from loopcheck.profiles import PROFILE_NAMES, dialects_of

PAGE = (Path(__file__).parents[2] / "docs/reference/profiles.md").read_text(encoding="utf-8")


def table(heading):
    """The second cell of each row under `heading`, by the name in the first."""
    section = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return dict(re.findall(r"^\| `([^`]+)` \| (.*?) \|", section, re.MULTILINE))


def test_every_profile_is_listed_with_its_dialects():
    listed = {name: ", ".join(dialects_of(name)) for name in PROFILE_NAMES}
    assert table("Profiles") == listed | {"default": "every dialect"}  # see test_lookup.py
