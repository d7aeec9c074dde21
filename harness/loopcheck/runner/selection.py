"""Decides which cases a run plays, and in which dialects."""

import shlex
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from loopcheck.cassette.catalogue import Entry
from loopcheck.data.names import DialectName
from loopcheck.profiles import dialects_of


@dataclass(frozen=True, slots=True)
class Case:
    entry: Entry
    dialect: DialectName

    def command(self, flags: Sequence[str]) -> str:
        """The shell command that plays this case alone."""
        entry = self.entry
        where = [] if entry.in_catalogue else [str(entry.root or entry.path)]
        where = [f"./{path}" if path.startswith("-") else path for path in where]
        which = ["--case", entry.id, "--dialect", self.dialect]
        return shlex.join(["loopcheck", "run", *where, *flags, *which])


@dataclass(frozen=True)
class Selection:
    """Each filter that is set must let a case through; one match within a filter is enough."""

    keywords: Sequence[str] = ()  # part of the id, or a glob over all of it
    ids: Sequence[str] = ()
    groups: Sequence[str] = ()
    tiers: Sequence[str] = ()
    dialects: Sequence[str] = ()
    profile: str | None = None  # limits the dialects to those that its server speaks

    def admits(self, entry: Entry) -> bool:
        return (
            (not self.keywords or any(_matches(entry.id, word) for word in self.keywords))
            and (not self.ids or entry.id in self.ids)
            and (not self.groups or any(f"{entry.id}/".startswith(f"{g}/") for g in self.groups))
            and (not self.tiers or entry.tier in self.tiers)
            and bool(self.dialects_for(entry))
        )

    def dialects_for(self, entry: Entry) -> list[DialectName]:
        served = dialects_of(self.profile or "default")
        return [d for d in entry.dialects if d in served and d in (self.dialects or served)]

    def cases(self, entries: Iterable[Entry], spoken: Sequence[str]) -> Iterator[Case]:
        """One for each dialect that the loop speaks; if there is none, one that will be skipped."""
        for entry in filter(self.admits, entries):
            dialects = self.dialects_for(entry)
            for dialect in [d for d in dialects if d in spoken] or dialects[:1]:
                yield Case(entry, dialect)


def _matches(case_id: str, word: str) -> bool:
    return word in case_id or fnmatchcase(case_id, word)
