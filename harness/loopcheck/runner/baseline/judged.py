"""Spells the cases that were judged in few lines: those of one folder share a line."""

import re
from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import quote, unquote

import msgspec

from loopcheck.runner.baseline.contents import Judged

_NO_FOLDER = "/"
_NOT_IN_A_WORD = re.compile(r"[\s%]")


class Section(
    msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True
):
    dialects: tuple[str, ...]
    catalogue: int | None = None  # where a partial rewrite took these past the baseline's
    cases: dict[str, str]  # by folder: the rest of each id, with spaces between


def folded(judged: Judged, catalogue: int) -> list[Section]:
    dialects_of: defaultdict[tuple[str, int], list[str]] = defaultdict(list)
    for (case, dialect), version in sorted(judged.items()):
        dialects_of[case, version].append(dialect)
    cases_of: defaultdict[tuple[tuple[str, ...], int], list[str]] = defaultdict(list)
    for (case, version), dialects in dialects_of.items():
        cases_of[tuple(dialects), version].append(case)
    return [
        Section(
            dialects=dialects,
            catalogue=version if version > catalogue else None,
            cases=_by_folder(cases),
        )
        for (dialects, version), cases in sorted(cases_of.items())
    ]


def unfolded(sections: Iterable[Section], catalogue: int) -> Judged:
    return {
        (unquote(word if folder == _NO_FOLDER else folder + word), dialect): (
            section.catalogue or catalogue
        )
        for section in sections
        for folder, words in section.cases.items()
        for word in words.split()
        for dialect in section.dialects
    }


def _by_folder(cases: list[str]) -> dict[str, str]:
    words: defaultdict[str, list[str]] = defaultdict(list)
    for case in cases:
        word = _NOT_IN_A_WORD.sub(lambda found: quote(found[0]), case)
        folder, _, rest = word.partition("/")
        if folder and rest:
            words[f"{folder}/"].append(rest)
        else:
            words[_NO_FOLDER].append(word)
    return {folder: " ".join(words[folder]) for folder in sorted(words)}
