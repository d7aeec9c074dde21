"""What a baseline holds."""

from typing import Annotated, NamedTuple

import msgspec

from loopcheck.data.results import CaseResult, Harm, Key

REFUSED = "refused"  # stands in for a rule, in the entry for a refusal under `strict`

# By a case's id and dialect: the catalogue version whose rules it was last judged by.
Judged = dict[tuple[str, str], int]


class Shard(NamedTuple):
    number: int  # from 1
    of: int


class CaseKey(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    id: str
    dialect: str
    profile: str

    @property
    def key(self) -> Key:
        return self.id, self.dialect, self.profile


class Entry(CaseKey, frozen=True):
    rules: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]
    reason: str = ""
    harm: Harm = {}


class Baseline(msgspec.Struct, frozen=True, kw_only=True):
    catalogue: int  # cases and rules that were added after this version are not enforced...
    adopted: tuple[CaseKey, ...] = ()  # ...except these cases, which a partial rewrite has run
    loops: tuple[str, ...] = ()  # the names of its loop; tests may wrap one in several ways
    shards: tuple[Shard, ...] = ()  # those that have run since the catalogue moved on
    known: tuple[Entry, ...] = ()
    judged: Judged = {}

    def expected(self) -> set[tuple[str, str]]:
        """The id and dialect of each case that a run must not skip."""
        return {*self.judged} or {(entry.id, entry.dialect) for entry in self.known}


def faults(result: CaseResult, strict: bool, entry: Entry | None) -> tuple[str, ...]:
    """What an entry for `result` would list. A lenient run respects a strict run's entries."""
    if result.verdict == "fail":
        return tuple(result.broken_rules) or ("fail",)
    if result.verdict == "refused" and (strict or (entry and REFUSED in entry.rules)):
        return (REFUSED,)
    return ()
