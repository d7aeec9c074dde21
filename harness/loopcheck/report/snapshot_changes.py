"""Sums up how many snapshots changed: each change once, with the number that have it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from loopcheck.data.text import count, printable
from loopcheck.report.snapshot_edits import Edit, edits_between

_FEW = 3  # examples and names that are shown; and fewer forms than this are no pattern
_MOST_OF = 0.8
_JUDGEMENTS = ("verdict", "error", "warning")  # kinds of line whose every form is news
# What may stay the same in edits that each hold something of their own case.
_LIKENESSES: tuple[Callable[[Edit], object], ...] = (
    lambda edit: (edit.kind, edit.added, bool(edit.removed)),
    lambda edit: (edit.kind, edit.removed, bool(edit.added)),
    lambda edit: (edit.kind, re.sub(r"\w*\d[\w,]*", "0", f"{edit.removed}\n{edit.added}")),
)


@dataclass
class _SharedEdit:
    forms: list[Edit]  # one, unless it differs from case to case
    names: set[str]  # of the snapshots that have it


def changes_in(versions: Mapping[str, tuple[str, str]], most: int | None = None) -> Iterator[str]:
    """The lines of the summary, from the old and the new text of each snapshot, by its name."""
    exact: dict[object, _SharedEdit] = {}
    for name in sorted(versions):
        for edit in edits_between(*versions[name]):
            exact.setdefault(edit.key, _SharedEdit([edit], set())).names.add(name)
    shared = list(exact.values())
    for likeness in _LIKENESSES:
        shared = list(_joined(shared, likeness))
    # Edits that always come together are one change.
    changes: defaultdict[frozenset[str], list[_SharedEdit]] = defaultdict(list)
    for each in sorted(shared, key=lambda each: each.forms[0].line):
        changes[frozenset(each.names)].append(each)
    if not changes:
        return
    changed = frozenset().union(*changes)
    yield f"{count(len(changes), 'change')} in {count(len(changed), 'snapshot')}"
    ranked = sorted(changes, key=lambda names: (-len(names), min(names)))
    for names in ranked[:most]:
        yield ""
        yield _heading(sorted(names), is_rare=2 * len(names) <= len(ranked[0]))
        for each in changes[names]:
            yield from (f"  {edit.marked}" for edit in each.forms[:_FEW])
            if others := len(each.forms[_FEW:]):
                yield f"  … and {others:,} more like these"
    if most and ranked[most:]:
        yield ""
        yield f"… and {len(ranked) - most:,} rarer; after an update, `loopcheck snapshots` has all"


def _joined(shared: list[_SharedEdit], likeness: Callable[[Edit], object]) -> Iterator[_SharedEdit]:
    families: defaultdict[object, list[_SharedEdit]] = defaultdict(list)
    for each in shared:
        if each.forms[1:] or each.forms[0].kind in _JUDGEMENTS:
            yield each
        else:
            families[likeness(each.forms[0])].append(each)
    for family in families.values():
        family.sort(key=lambda each: -len(each.names))
        names = set[str]().union(*(each.names for each in family))
        # Where one form is the rule, the others are exceptions, which must not hide behind it.
        has_a_rule = len(family[0].names) >= _MOST_OF * len(names)
        if has_a_rule or min(len(family), len(names)) < _FEW:
            yield from family
        else:
            yield _SharedEdit([each.forms[0] for each in family], names)


def _heading(names: list[str], *, is_rare: bool) -> str:
    seen = "once" if len(names) == 1 else f"{len(names):,} times"
    where = f"in {', '.join(names)}" if len(names) <= _FEW else f"as in {names[0]}"
    return printable(f"{'Rarer, seen' if is_rare else 'Seen'} {seen}, {where}:")
