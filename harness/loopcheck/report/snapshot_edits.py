"""Finds the words in which two versions of a snapshot differ."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from loopcheck.data.text import clip, printable

# A digest stands for one value, and so is one word.
_WORD = re.compile(r"<[^<>]*sha256 \w+>|\w+|\s+|.")
_KIND = re.compile(r"\s*((?:[a-z_ ]+?(?= = ))|[a-z]+(?=[: ]))")
_AROUND = 40  # characters


class Edit(NamedTuple):
    kind: str  # of line, such as `system`, `tool` or `verdict`
    removed: str
    added: str
    before: str = ""  # the rest of the line
    after: str = ""
    line: int = 0

    @property
    def key(self) -> tuple[str, str, str]:
        """Equal for the same edit in any case's snapshot."""
        return self.kind, self.removed, self.added

    @property
    def marked(self) -> str:
        """The line, marked as by `git diff --word-diff`."""
        before, after = (re.sub(" +", " ", each) for each in (self.before.lstrip(), self.after))
        if len(before) > 2 * _AROUND:
            before = f"{before[: _AROUND // 2]}…{before[-_AROUND:]}"
        after = after if len(after) <= _AROUND else f"{after[:_AROUND]}…"
        removed = self.removed and f"[-{clip(self.removed)}-]"
        return printable(f"{before}{removed}{self.added and f'{{+{clip(self.added)}+}}'}{after}")


def edits_between(old: str, new: str) -> list[Edit]:
    olds, news = old.splitlines(), new.splitlines()
    edits: list[Edit] = []
    for tag, i, end_i, j, end_j in _compared(olds, news):
        pairs = _paired(olds[i:end_i], news[j:end_j]) if tag != "equal" else ()
        for number, (was, now) in enumerate(pairs, i + j):
            edits += (edit._replace(line=number) for edit in _in_line(was, now))
    return edits


def _compared(old: list[str], new: list[str]) -> list[tuple[str, int, int, int, int]]:
    return list(SequenceMatcher(None, old, new).get_opcodes())


def _kind_of(line: str) -> str:
    return found[1] if (found := _KIND.match(line)) else ""


def _paired(olds: list[str], news: list[str]) -> Iterator[tuple[str, str]]:
    """Each line with the one of its kind that took its place, or else with nothing."""
    for tag, i, end_i, j, end_j in _compared([*map(_kind_of, olds)], [*map(_kind_of, news)]):
        if tag == "equal":
            yield from zip(olds[i:end_i], news[j:end_j], strict=True)
        else:
            yield from ((line, "") for line in olds[i:end_i])
            yield from (("", line) for line in news[j:end_j])


def _in_line(was: str, now: str) -> Iterator[Edit]:
    kind = _kind_of(was or now)
    if not (was and now):
        if was.strip() or now.strip():
            yield Edit(kind, " ".join(was.split()), " ".join(now.split()))
        return
    olds, news = _WORD.findall(was), _WORD.findall(now)
    spans: list[list[int]] = []
    for tag, i, end_i, j, end_j in _compared(olds, news):
        if tag == "equal":
            continue
        # A space or a comma that two texts happen to share does not part their edits.
        if spans and not re.search(r"\w", "".join(olds[spans[-1][1] : i])):
            spans[-1][1::2] = end_i, end_j
        else:
            spans.append([i, end_i, j, end_j])
    for i, end_i, j, end_j in spans:
        parts = olds[i:end_i], news[j:end_j], news[:j], news[end_j:]
        removed, added, before, after = map("".join, parts)
        yield Edit(kind, removed, added, before, after)
