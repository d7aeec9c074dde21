"""Brings a baseline up to date with a run's results."""

from collections.abc import Iterable

from msgspec.structs import replace

from loopcheck.data.results import CaseResult
from loopcheck.runner.baseline.contents import Baseline, CaseKey, Entry, Shard, faults

_WHOLE = Shard(1, 1)


def updated(
    baseline: Baseline | None,
    results: Iterable[CaseResult],
    catalogue_version: int,
    *,
    strict: bool = False,
    complete: bool = False,
    shard: Shard = _WHOLE,
) -> Baseline:
    """`baseline` with `results` accepted. The entry of a case that they do not judge stays.

    A run is `complete` if no filter cut it short. The baseline moves on to `catalogue_version`
    once every shard of such a run is in; until then it opts in to just the cases that ran.
    """
    old = baseline or Baseline(catalogue=catalogue_version)
    entries = {entry.key: entry for entry in old.known}
    adopted = {case.key for case in old.adopted}
    judged = dict(old.judged) or dict.fromkeys(old.expected(), old.catalogue)
    for result in results:
        if result.verdict == "skip":
            judged.pop((result.id, result.dialect), None)
        elif result.was_judged:
            entry = entries.pop(result.key, None)
            if rules := faults(result, strict, entry):
                reason = entry.reason if entry else ""
                entries[result.key] = Entry(*result.key, rules, reason, result.harm)
            judged[result.id, result.dialect] = max(catalogue_version, old.catalogue)
            if (result.since or 0) > old.catalogue:
                adopted.add(result.key)
    new = replace(
        old,
        adopted=tuple(CaseKey(*key) for key in sorted(adopted)),
        known=tuple(entries[key] for key in sorted(entries)),
        judged=judged,
    )
    if not complete or catalogue_version <= old.catalogue:
        return new
    shards = {shard, *(each for each in old.shards if each.of == shard.of)}
    if len(shards) < shard.of:
        return replace(new, shards=tuple(sorted(shards)))
    judged = dict.fromkeys(judged, catalogue_version)
    return replace(new, catalogue=catalogue_version, adopted=(), shards=(), judged=judged)
