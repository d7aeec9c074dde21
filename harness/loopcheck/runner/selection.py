"""Decides which cases a run plays, and in which dialects."""

import shlex
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import chain
from pathlib import Path

from loopcheck.data.names import DialectName
from loopcheck.profiles import dialects_of
from loopcheck.runner.cases import Case


@dataclass(frozen=True)
class Selection:
    """Each filter that is set must let a case through; one match within a filter is enough."""

    keywords: Sequence[str] = ()
    ids: Sequence[str] = ()
    groups: Sequence[str] = ()
    tiers: Sequence[str] = ()
    dialects: Sequence[str] = ()
    profile: str | None = None  # limits the dialects to those that its server speaks

    def admits(self, case: Case) -> bool:
        return (
            fits_keywords(case.id, self.keywords)
            and (not self.ids or case.id in self.ids)
            and (not self.groups or any(map(case.is_in, self.groups)))
            and (not self.tiers or case.tier in self.tiers)
            and bool(self.dialects_for(case))
        )

    def dialects_for(self, case: Case) -> list[DialectName]:
        served = dialects_of(self.profile or "default")
        return [d for d in case.dialects if d in served and d in (self.dialects or served)]

    def cases(
        self,
        cases: Iterable[Case],
        spoken: Sequence[str],
        part: slice = slice(None),
        expected: Container[tuple[str, str]] = (),
    ) -> Iterator[tuple[Case, DialectName]]:
        """The `part` of the cases that this run plays, and any `expected` in a dropped dialect.

        Those come on top of the parts, which must not shift when one shard rewrites the baseline.
        """
        parts: list[list[tuple[Case, DialectName]]] = []
        for case in filter(self.admits, cases):
            dialects = self.dialects_for(case)
            first, *others = played = dialects_to_play(dialects, spoken)
            dropped = dropped_dialects(case.id, dialects, played, expected)
            parts.append([(case, dialect) for dialect in (first, *dropped)])
            parts += ([(case, dialect)] for dialect in others)
        return chain.from_iterable(parts[part])


def dialects_to_play(dialects: Sequence[DialectName], spoken: Sequence[str]) -> list[DialectName]:
    """Each that the loop speaks; if there is none, one in which the case will be skipped."""
    return [dialect for dialect in dialects if dialect in spoken] or [dialects[0]]


def dropped_dialects(
    case_id: str,
    dialects: Sequence[DialectName],
    played: Sequence[DialectName],
    expected: Container[tuple[str, str]],
) -> list[DialectName]:
    """Those in which a baseline expects the case, although the loop no longer speaks them."""
    return [d for d in dialects if d not in played and (case_id, d) in expected]


def fits_keywords(case_id: str, keywords: Sequence[str]) -> bool:
    """As `-k` has it: a keyword is a part of the id, or a glob over all of it."""
    return not keywords or any(word in case_id or fnmatchcase(case_id, word) for word in keywords)


def case_command(case: Case, dialect: str, flags: Sequence[str]) -> str:
    """The shell command that plays this case alone."""
    where = None if case.in_catalogue else case.root or case.path
    return run_command(where, *flags, "--case", case.id, "--dialect", dialect)


def run_command(path: Path | None, *flags: str) -> str:
    """The shell command that plays `path`, or else the catalogue."""
    where = [] if path is None else [f"./{path}" if str(path).startswith("-") else str(path)]
    return shlex.join(["loopcheck", "run", *where, *flags])
