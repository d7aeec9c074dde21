"""Keeps the baseline: the file of what one loop is known to fail, and was judged on."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Annotated, Self
from urllib.parse import quote, unquote

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from loopcheck.cassette.mistakes import Mistake, converted, document_in
from loopcheck.data.findings import CaseResult, Cause, Harm, Key
from loopcheck.data.jsontext import JSONObject, encode, loads
from loopcheck.files import naming, read_content, write_atomically
from loopcheck.files.yaml_writer import write_yaml
from loopcheck.rules.causes import grouped

DEFAULT_BASELINE = "loopcheck-baseline.yaml"
_FORMAT = 1
_HEADER = b"""\
# Known failures, written by loopcheck. Fill in a cause's `reason` to say why it is accepted;
# reasons survive a rewrite, comments do not.
"""
_NO_FOLDER = "/"
# By a case's id and dialect: the catalogue version whose rules it was last judged by.
Versions = dict[tuple[str, str], int]


class CaseKey(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    id: str
    dialect: str
    profile: str

    @property
    def key(self) -> Key:
        return self.id, self.dialect, self.profile


class KnownFailure(CaseKey, frozen=True):
    rules: Annotated[tuple[str, ...], Meta(min_length=1)]
    reason: str = ""
    harm: Harm = {}
    cause: str = ""


class KnownCause(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    id: str
    title: str = ""
    every_case: bool = True  # False accepts it only in the cases that are listed
    reason: str = ""


class JudgedCases(
    Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True
):
    dialects: tuple[str, ...]
    catalogue: int | None = None  # where these were last judged by another than the baseline's
    cases: dict[str, str]  # by folder: the rest of each id, with spaces between


class Shards(Struct, frozen=True, forbid_unknown_fields=True):
    done: tuple[int, ...]
    of: int


class Baseline(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, dict=True):
    catalogue: int  # cases and rules that were added after this version are not enforced
    loop: str | tuple[str, ...] = ()  # tests may wrap one loop in several ways
    shards: Shards | None = None  # those that have run since the catalogue moved on
    adopted: tuple[CaseKey, ...] = ()  # newer cases that count, since a partial rewrite ran them
    causes: tuple[KnownCause, ...] = ()
    known: tuple[KnownFailure, ...] = ()
    judged: tuple[JudgedCases, ...] = ()

    @property
    def loops(self) -> tuple[str, ...]:
        return (self.loop,) if self.loop and isinstance(self.loop, str) else tuple(self.loop)

    def owned_by(self, loops: Sequence[str]) -> Self:
        return replace(self, loop=loops[0] if len(loops) == 1 else tuple(loops))

    @cached_property
    def entries(self) -> dict[Key, KnownFailure]:
        return {entry.key: entry for entry in self.known}

    def reason_for(self, entry: KnownFailure) -> str:
        """The entry's own, or else that of its cause."""
        return entry.reason or next((c.reason for c in self.causes if c.id == entry.cause), "")

    @cached_property
    def expected(self) -> Versions:
        """The cases that a run must not skip: those that were judged, or else those listed."""
        judged: Versions = {}
        for group in self.judged:
            for folder, words in group.cases.items():
                prefix = "" if folder == _NO_FOLDER else folder
                keys = product((unquote(prefix + word) for word in words.split()), group.dialects)
                judged |= dict.fromkeys(keys, group.catalogue or self.catalogue)
        return judged or {(entry.id, entry.dialect): self.catalogue for entry in self.known}


def rules_to_list(result: CaseResult, strict: bool, entry: KnownFailure | None) -> tuple[str, ...]:
    """What an entry for `result` would list. A lenient run respects a strict run's entries."""
    if result.verdict == "fail":
        return tuple(result.broken_rules) or ("fail",)
    if result.verdict == "refused" and (strict or (entry and "refused" in entry.rules)):
        return ("refused",)  # in place of a rule
    return ()


def updated(
    baseline: Baseline | None,
    results: Iterable[CaseResult],
    catalogue: int,
    *,
    strict: bool = False,
    complete: bool = False,
    shard: tuple[int, int] = (1, 1),
) -> Baseline:
    """`baseline` with `results` accepted. The entry of a case that they do not judge stays.

    A run is `complete` if no filter cut it short. The baseline moves on to this `catalogue`
    once every shard of such a run is in; until then it opts in to just the cases that ran.
    """
    old, results = baseline or Baseline(catalogue), list(results)
    groups = grouped(results)
    cause_of = {result.key: cause.id for cause, its_results in groups for result in its_results}
    entries, judged = dict(old.entries), dict(old.expected)
    adopted = {case.key for case in old.adopted}
    for result in results:
        if result.verdict == "skip":
            judged.pop((result.id, result.dialect), None)
        elif result.was_judged:
            entry = entries.pop(result.key, None)
            if rules := rules_to_list(result, strict, entry):
                reason, cause = entry.reason if entry else "", cause_of.get(result.key, "")
                # A part of the catalogue says less about a cause than all of it did.
                is_part = not complete or shard != (1, 1)
                if is_part and entry and entry.cause and entry.rules == rules:
                    cause = entry.cause
                entries[result.key] = KnownFailure(*result.key, rules, reason, result.harm, cause)
            judged[result.id, result.dialect] = max(catalogue, old.catalogue)
            if (result.since or 0) > old.catalogue:
                adopted.add(result.key)
    new = replace(old, known=tuple(entries[key] for key in sorted(entries)))
    new = replace(new, causes=_causes(old, new.known, [cause for cause, _ in groups]))
    if complete and catalogue > old.catalogue:
        number, of = shard
        done = {number, *(old.shards.done if old.shards and old.shards.of == of else ())}
        if len(done) < of:
            new = replace(new, shards=Shards(tuple(sorted(done)), of))
        else:
            new = replace(new, catalogue=catalogue, shards=None)
            adopted = set()
    keys = tuple(CaseKey(*key) for key in sorted(adopted))
    return replace(new, adopted=keys, judged=_grouped(judged, new.catalogue))


def _causes(
    old: Baseline, entries: Sequence[KnownFailure], found: Sequence[Cause]
) -> tuple[KnownCause, ...]:
    """Those that have an entry or are accepted in every case. The old ones keep their places."""
    causes = {cause.id: cause for cause in old.causes}
    reasons = {cause.id: cause.reason for cause in old.causes}
    for cause in found:
        # Where a cause has another id, as when the line that raises was edited, its reason follows.
        earlier = (old.entries.get(entry.key) for entry in entries if entry.cause == cause.id)
        given = {reasons.get(entry.cause, "") if entry else "" for entry in earlier}
        reason = given.pop() if len(given) == 1 else ""
        known = causes.get(cause.id) or KnownCause(cause.id, "", False, reason)
        causes[cause.id] = replace(known, title=cause.title)
    used = {entry.cause for entry in entries}
    return tuple(cause for cause in causes.values() if cause.every_case or cause.id in used)


def _grouped(judged: Versions, catalogue: int) -> tuple[JudgedCases, ...]:
    """The cases in few lines: a group for each set of dialects, and in it a line a folder."""
    dialects_of = defaultdict(list)
    for (case, dialect), version in sorted(judged.items()):
        dialects_of[case, version].append(dialect)
    groups: dict[tuple[tuple[str, ...], int], dict[str, str]] = defaultdict(dict)
    for (case, version), dialects in dialects_of.items():
        word = re.sub(r"[\s%]", lambda found: quote(found[0]), case)
        head, _, rest = word.partition("/")
        folder, word = (f"{head}/", rest) if head and rest else (_NO_FOLDER, word)
        lines = groups[tuple(dialects), 0 if version == catalogue else version]
        lines[folder] = f"{lines.get(folder, '')} {word}".lstrip()
    return tuple(
        JudgedCases(dialects=dialects, catalogue=version or None, cases=dict(sorted(lines.items())))
        for (dialects, version), lines in sorted(groups.items())
    )


def load_baseline(path: Path) -> Baseline:
    """The baseline in `path`. An error gives the file, the line and the cause."""
    with (
        naming(path),
        document_in(read_content(path), "baseline", "baseline", _FORMAT) as document,
    ):
        document = _filled_in(document)
        for name in ("causes", "known"):
            if isinstance(items := document.get(name), list):
                document[name] = [_filled_in(e) if isinstance(e, dict) else e for e in items]
        baseline: Baseline = converted(document, Baseline)
        first: dict[object, int] = {}
        for index, entry in enumerate(baseline.known):
            if first.setdefault(entry.key, index) != index:
                raise Mistake(("known", index), f"{entry.id} is listed twice for {entry.dialect}")
        for index, cause in enumerate(baseline.causes):
            if first.setdefault(cause.id, index) != index:
                raise Mistake(("causes", index), f"the cause {cause.id} is listed twice")
        return baseline


def save_baseline(baseline: Baseline, path: Path) -> None:
    fields = loads(encode(msgspec.to_builtins(baseline)))  # tuples become lists
    causeless = (entry for entry in fields.get("known", ()) if "cause" not in entry)
    for each in (*fields.get("causes", ()), *causeless):
        each["reason"] = each.pop("reason", "")  # last, and there to be filled in
    text = write_yaml({"baseline": _FORMAT, **fields})
    write_atomically(path, _HEADER + text)


def _filled_in(fields: JSONObject) -> JSONObject:
    """Deleting a reason, or the last entry, by hand leaves a key with no value."""
    return {key: value for key, value in fields.items() if value is not None}
