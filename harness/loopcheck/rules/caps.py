"""Tells a long result that was cut with a note from one that was cut in silence.

A note may be in any words. So it is known as the words that are neither the result's, nor those
that the loop puts around every result.
"""

import re
from collections.abc import Iterable
from typing import Literal

from loopcheck.data.text import common_length
from loopcheck.rules.failure_words import tells_of_failure
from loopcheck.rules.retold import unescaped

Cut = Literal["noted", "replaced", "silent"]  # `replaced`: a note is all that is left
SOUND_CUTS = ("noted", "replaced")

LONG = 100  # characters, past which a result may be cut
_VERY_LONG = 1000  # past which a note may stand for all of it before the model has seen any
_EDGE = 30  # the letters by which a result's start or end is known
_LONGEST_NOTE = 120  # in letters, where it is about as long as what it stands for
_MOST_PIECES = 50  # of words, where cuts fell inside them
_WORD = re.compile(r"\.{3}|[…⋯✂]|[^\W_]+")
_FLAG = re.compile(r"""["']?\s*[:=]\s*(true|false)\b""", re.IGNORECASE)
_WRAPPER = re.compile(
    r"(tool|call|function|id|name|type|text|content|results?|output|response|value|data|json|the|of"
    r"|from|returned|status|ok|success(ful(ly)?)?|done|completed|executed|is|error|observation"
    r"|null|none|undefined|object|true)+|\d\d?|u[\da-f]{0,3}"
    r"|\w*(error|failed|truncated|cut|capped|partial|more|cached)false",
    re.IGNORECASE,
)
_CUT_WORDS = (
    r"trunc|\bcut\b|\bcapped|clipp|shorten|omit|elid|\bsnip|trimm|abridg|cleared|pruned|evicted"
    r"|too (long|large|big)|exceeds|preview|excerpt|gekürzt|tronqu|tronc|обреза|截断|省略|생략"
)
_TELLS_OF_A_CUT = re.compile(rf"(?:{_CUT_WORDS})(?!\w*false)", re.IGNORECASE)
_POINTS_ON = re.compile(
    r"\.{3}|[…⋯✂]|\b\d{3,9}\b|\b(more|removed|saved|file|tmp|txt)\b", re.IGNORECASE
)


def words_in(text: str) -> list[str]:
    """A flag is one word with its name, so that `"cut": true` is not `"cut": false`."""
    return _WORD.findall(_FLAG.sub(lambda flag: flag[1].title(), unescaped(text)))


def tells_of_a_cut(text: str) -> bool:
    return bool(_TELLS_OF_A_CUT.search(" ".join(words_in(text))))


def cut_in(
    sent: str, result: str, others: Iterable[str], usual: Iterable[str], *, seen: bool
) -> Cut | None:
    """None where `sent` is no shortened `result`.

    `others` are the other results, and `usual` has texts whose words make no note. Once the model
    has `seen` a result, a note may take its place.
    """
    if len(result) <= LONG:
        return None
    said, meant = words_in(sent), words_in(result)
    letters, all_letters = "".join(said), "".join(meant)
    foreign = sorted(set(said) - set(meant), key=len, reverse=True)
    pieces = {word for word in foreign[:_MOST_PIECES] if _is_piece(word, said, all_letters)}
    added = set(foreign) - pieces
    missing = len(all_letters) - sum(len(word) for word in said if word not in added)
    rivals = [words_in(other) for other in others if other != result]
    note = added.difference(*rivals, *map(words_in, usual))
    note = {word for word in note if not _WRAPPER.fullmatch(word)}
    is_plain = tells_of_a_cut(" ".join(word for word in said if word in added or word == "too"))
    is_plain = is_plain or any(map(_POINTS_ON.fullmatch, note))
    if _has_an_edge(letters, all_letters):
        # Where about as much is added as is missing, words were changed and not cut.
        size = sum(map(len, note))
        is_gap = size <= _LONGEST_NOTE and _gap(letters, all_letters) <= missing + _EDGE
        if missing > 0 and (is_plain or missing > 2 * size or (is_gap and missing >= _EDGE)):
            return "noted" if note or is_plain else "silent"
        return None
    if len(sent) >= len(result) or any(_has_an_edge(letters, "".join(each)) for each in rivals):
        return None
    if not (seen or len(result) > _VERY_LONG):
        return None
    is_wordy = len(note) >= (1 if seen else 3) or not "".join(note).isascii()
    is_note = is_plain or (is_wordy and not tells_of_failure(" ".join(note)))
    return "replaced" if is_note else None


def lacks_a_stretch(sent: str, result: str) -> bool:
    """Whether `sent` lacks much of `result`, or stops short of its end."""
    letters, whole = "".join(words_in(sent)), "".join(words_in(result))
    is_start = len(letters) <= len(whole) - _gap(letters, whole) + _EDGE
    return len(whole) - len(letters) > LONG or (is_start and whole[-_EDGE:] not in letters)


def _is_piece(word: str, said: list[str], all_letters: str) -> bool:
    """Of one or two words of the result. It goes on from its neighbour, as no note's word does."""
    if len(word) >= _EDGE:
        return word[:_EDGE] in all_letters and word[-_EDGE:] in all_letters
    at = said.index(word)
    before, after = "".join(said[max(at - 2, 0) : at]), "".join(said[at + 1 : at + 3])
    start = next((n for n in range(len(word)) if before + word[: n + 1] not in all_letters), None)
    if before and start is None:
        return True
    return bool(after) and word[start if before else 0 :] + after in all_letters


def _has_an_edge(letters: str, whole: str) -> bool:
    return len(whole) >= _EDGE and (whole[:_EDGE] in letters or whole[-_EDGE:] in letters)


def _gap(letters: str, whole: str) -> int:
    """How much of `whole` lies between the start and the end that `letters` have of it."""
    kept = 0
    for said, meant in (letters, whole), (letters[::-1], whole[::-1]):
        if (at := said.find(meant[:_EDGE])) >= 0:
            kept += common_length(said[at:], meant)
    return len(whole) - kept
