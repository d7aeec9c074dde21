"""The baseline of known failures: its file, and the decision whether a result fails a run."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import msgspec

from loopcheck.cassette.mistakes import Mistake, find_mistake
from loopcheck.cassette.reading import LineError, decode, naming, read_content
from loopcheck.cassette.yaml_reader import line_of, read_yaml
from loopcheck.cassette.yaml_writer import write_yaml
from loopcheck.data import jsontext
from loopcheck.data.display import printable, show
from loopcheck.data.files import write_atomically
from loopcheck.data.results import CaseResult, Key

BASELINE_FORMAT = 1
DEFAULT_BASELINE = "loopcheck-baseline.yaml"
REFUSED = "refused"  # stands in for a rule, in the entry for a refusal under `strict`

Kind = Literal["ok", "failed", "known", "new-rule", "fixed", "new-case"]

_HEADER = """\
# Known failures, written by loopcheck. Fill in an entry's `reason` to say why it is accepted;
# reasons survive a rewrite, comments do not.
"""
_SUMMARY: dict[Kind, str] = {
    "known": "known",
    "failed": "newly failing",
    "new-rule": "failing in a new way",
    "fixed": "fixed but still listed",
    "new-case": "failing in newer cases, not enforced",
}


class CaseKey(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    dialect: str
    profile: str

    @property
    def key(self) -> Key:
        return self.id, self.dialect, self.profile


class Entry(CaseKey, frozen=True):
    rules: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]
    reason: str = ""


class Baseline(
    msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True
):
    catalogue: int  # cases that were added after this version are not enforced...
    adopted: tuple[CaseKey, ...] = ()  # ...except these, which a partial rewrite has run
    known: tuple[Entry, ...] = ()


class Decision(NamedTuple):
    fails: bool
    kind: Kind
    explanation: str = ""  # one printable line; empty where the verdict says it all


class Gate:
    """Decides which results fail a run. `strict` fails refusals too."""

    def __init__(
        self, baseline: Baseline | None = None, strict: bool = False, *, new_cases: bool = False
    ) -> None:
        """With `new_cases`, cases that are newer than the baseline count like any other."""
        self.baseline = baseline
        self.strict = strict
        self.new_cases = new_cases

    def decide(self, result: CaseResult) -> Decision:
        entry = self._entries.get(result.key)
        rules = _faults(result, self.strict, entry)
        if entry and result.was_judged:
            return _against_entry(entry, rules, result)
        if not rules and result.verdict != "error":
            return Decision(False, "ok")
        if self.baseline and not entry and self._is_new(result, self.baseline):
            return Decision(
                False,
                "new-case",
                f"not enforced: added in catalogue {result.since}, after the baseline's "
                f"{self.baseline.catalogue}; update the baseline to opt in",
            )
        return Decision(True, "failed", self._advice(result))

    def summary(self, results: Iterable[CaseResult]) -> str:
        """One line on how `results` stand against the baseline; empty without one."""
        if self.baseline is None:
            return ""
        kinds = Counter(self.decide(result).kind for result in results)
        counts = [f"{kinds[kind]:,} {words}" for kind, words in _SUMMARY.items() if kinds[kind]]
        return f"baseline: {', '.join(counts) or 'no failures'}"

    @cached_property
    def _entries(self) -> dict[Key, Entry]:
        return {entry.key: entry for entry in self.baseline.known} if self.baseline else {}

    def _is_new(self, result: CaseResult, baseline: Baseline) -> bool:
        newer = (result.since or 0) > baseline.catalogue
        return newer and not self.new_cases and CaseKey(*result.key) not in baseline.adopted

    def _advice(self, result: CaseResult) -> str:
        if result.verdict == "refused":
            return "a strict run fails a refusal: the loop did no harm, but gave up"
        if self.baseline is None:
            return ""
        if result.verdict == "error":
            return "the adapter or the harness broke, which no baseline excuses"
        return "not in the baseline: fix the loop, or update the baseline to accept it"


def updated(
    baseline: Baseline | None,
    results: Iterable[CaseResult],
    catalogue_version: int,
    *,
    strict: bool = False,
    complete: bool = False,
) -> Baseline:
    """`baseline` brought up to date with `results`. What they did not judge stays as it was.

    Only a `complete` run, one that no filter, shard or interruption cut short, moves on to
    `catalogue_version`. Any other opts in to just the newer cases that it judged.
    """
    old = baseline or Baseline(catalogue=catalogue_version)
    entries = {entry.key: entry for entry in old.known}
    adopted = {case.key for case in old.adopted}
    for result in (each for each in results if each.was_judged):
        entry = entries.pop(result.key, None)
        if rules := _faults(result, strict, entry):
            entries[result.key] = Entry(*result.key, rules, entry.reason if entry else "")
        if (result.since or 0) > old.catalogue:
            adopted.add(result.key)
    moves_on = complete and catalogue_version > old.catalogue
    return Baseline(
        catalogue=catalogue_version if moves_on else old.catalogue,
        adopted=() if moves_on else tuple(CaseKey(*key) for key in sorted(adopted)),
        known=tuple(entries[key] for key in sorted(entries)),
    )


def load_baseline(path: Path) -> Baseline:
    """The baseline in `path`. An error gives the file, the line and the cause."""
    with naming(path):
        text = decode(read_content(path))
        outcome = _convert(read_yaml(text))
        if isinstance(outcome, Mistake):
            raise LineError(line_of(text, outcome.place), str(outcome))
        return outcome


def save_baseline(baseline: Baseline, path: Path) -> None:
    fields = jsontext.loads(jsontext.encode(msgspec.to_builtins(baseline)))  # tuples become lists
    text = write_yaml({"baseline": BASELINE_FORMAT, **fields})
    write_atomically(path, (_HEADER + text).encode())


def _faults(result: CaseResult, strict: bool, entry: Entry | None) -> tuple[str, ...]:
    """What an entry for `result` would list. A lenient run respects a strict run's entries."""
    if result.verdict == "fail":
        return tuple(result.broken_rules) or ("fail",)
    if result.verdict == "refused" and (strict or (entry and REFUSED in entry.rules)):
        return (REFUSED,)
    return ()


def _against_entry(entry: Entry, rules: tuple[str, ...], result: CaseResult) -> Decision:
    listed = ", ".join(entry.rules)
    kind: Kind
    if not rules:
        now = "passes" if result.verdict == "pass" else "is refused without harm"
        kind, words = "fixed", f"listed for {listed}, but now {now}: update the baseline"
    elif new := [rule for rule in rules if rule not in entry.rules]:
        kind = "new-rule"
        words = (
            f"listed for {listed}, but {', '.join(new)} is new: "
            "fix the loop, or update the baseline to accept it"
        )
    else:
        kind = "known"
        words = f"known failure ({', '.join(rules)})" + (entry.reason and f": {entry.reason}")
    return Decision(kind != "known", kind, printable(" ".join(words.split())))


def _convert(document: jsontext.JSON) -> Baseline | Mistake:
    if not isinstance(document, dict) or "baseline" not in document:
        return Mistake((), f"not a baseline: it must open with `baseline: {BASELINE_FORMAT}`")
    if (version := document.pop("baseline")) != BASELINE_FORMAT:
        cause = f"this is format {show(version)}, and this loopcheck reads format {BASELINE_FORMAT}"
        return Mistake(("baseline",), cause)
    # Deleting the last entry by hand leaves `known:` with no value.
    document = {key: value for key, value in document.items() if value is not None}
    if mistake := find_mistake(document, Baseline):
        return mistake
    baseline = msgspec.convert(document, Baseline)
    seen = set()
    for index, entry in enumerate(baseline.known):
        if entry.key in seen:
            return Mistake(("known", index), f"{entry.id} is listed twice for {entry.dialect}")
        seen.add(entry.key)
    return baseline
