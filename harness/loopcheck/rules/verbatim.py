"""Text reaches the model as it was given, and not as other text that looks the same."""

import json
import re
import textwrap
from collections.abc import Iterator
from functools import cache
from itertools import chain

from loopcheck.data.conversation import Call, TextPart
from loopcheck.data.findings import broken, rule
from loopcheck.data.jsontext import JSON, dumps, parse_or_none
from loopcheck.data.secrets.hiding import hide
from loopcheck.data.text import common_length, printable, show
from loopcheck.rules.look_alikes import is_quoted, resembles, skeleton
from loopcheck.rules.matching import Pair, pairs_in, undefused, words
from loopcheck.rules.played import Findings, LoopStep, PlayedCase, readings
from loopcheck.rules.values import form_of
from loopcheck.wire.shapes import as_text

_Changes = Iterator[tuple[str, str, str]]  # what was changed, from which text, and to which
_WORD_GAP = re.compile(r"(?<=\S) (?=\S)")
_SYSTEM = "the system prompt"
_MOST_CALLS = 10  # of one turn; a loop that tidies one tidies them all
_CONTEXT, _SHOWN = 30, 110


@rule(
    "replay.text-changed",
    "text reached the model as other text that looks the same",
    why="The model quotes a name or a line of code that is not the real one, so its edits and "
    "lookups fail. This covers the prompts, the history, and replayed arguments and results. "
    "Trimming a text's ends is sound, and so is indenting a prompt or breaking its lines at single "
    "spaces. A system prompt may also get other line ends, and lose its blank lines.",
    fix="Send text as you got it. Do not normalise it, change its white space, escape it for HTML, "
    "or drop characters that do not show.",
    since=3,
)
def check_verbatim(played: PlayedCase) -> Findings:
    has_history = "history" in played.conduct.supports
    history = pairs_in(played.setup.start) if has_history else []
    past = [(call, result.content) for call, result in history if result]
    for earlier, step in zip([None, *played.steps], played.steps, strict=False):
        ran = [
            (c, "" if r.failed else as_text(r.value)) for c, r in (earlier.ran if earlier else ())
        ]
        new_pairs = step.pairs[len(earlier.pairs) :] if earlier else []
        for what, given, sent in chain(
            _of_prompts(played, step, has_history=has_history),
            _of_calls(played, past, step.pairs),
            _of_calls(played, ran, new_pairs),
        ):
            message = f"{what} reached the model as other text that looks the same"
            yield broken("replay.text-changed", message, *_excerpts(given, sent), step.position)
            return


def _of_prompts(played: PlayedCase, step: LoopStep, *, has_history: bool) -> _Changes:
    setup, request = played.setup, step.request
    sent = [undefused(t) for t in (request.system, *(m.text for m in request.messages)) if t]
    said, texts = "".join(sent), [("the prompt", setup.prompt)]
    for message in setup.start[:-1] if has_history else ():
        parts = message.parts if message.role != "system" else ()
        texts += (("the history", part.text) for part in parts if isinstance(part, TextPart))
    # An application has a system prompt of its own.
    if not (played.conduct.fixed_tools or played.cassette.expect.derived):
        texts.append((_SYSTEM, played.cassette.system or ""))
    squeezed = cache(words)
    for what, given in texts:
        if (text := undefused(given).strip()) in said or is_quoted(text, said):
            continue
        holder = next((each for each in (*sent, said) if squeezed(text) in squeezed(each)), "")
        if not _in_order(_pieces(text, is_system=what == _SYSTEM), holder):
            # If nothing is like it, it is lost, and another rule says so.
            if holder or resembles(text, said):
                yield what, text, holder or next(t for t in (*sent, said) if resembles(text, t))
            return


def _pieces(text: str, *, is_system: bool) -> Iterator[str]:
    """The stretches that must stay whole. A template may put white space between them."""
    lines = text.splitlines(keepends=True)
    if is_system:  # which is written in source code, with that code's indentation and line ends
        rest = textwrap.dedent("\n".join(line.rstrip("\r\n ") for line in lines[1:]))
        lines = [lines[0].rstrip("\r\n "), *rest.split("\n")]
    return (piece for line in lines for piece in _WORD_GAP.split(line))


def _in_order(pieces: Iterator[str], said: str) -> bool:
    position = 0
    for piece in pieces:
        if (position := said.find(piece, position)) < 0:
            return False
        position += len(piece)
    return True


def _of_calls(played: PlayedCase, due: list[tuple[Call, str]], pairs: list[Pair]) -> _Changes:
    """`due` has each call that should be among `pairs`, with its result."""
    keyed = [(played.sent_key(call), call, result) for call, result in pairs] if due else []
    for call, returned in due[:_MOST_CALLS]:
        keys, name = set(map(played.sent_key, readings(call))), printable(call.name)
        contents = [result.content for key, _, result in keyed if key in keys and result]
        if not any(key in keys for key, _, _ in keyed):
            given, others = _text(call.arguments), (c for _, c, _ in keyed if c.name == call.name)
            alike = (t for c in others if skeleton(t := _text(c.arguments)) == skeleton(given))
            yield from ((f"a call to {name}", given, each) for each in alike)
        elif not any(form_of(content, returned) for content in contents):
            texts = (text for content in contents for text in (_unwrapped(content), content))
            yield from (
                (f"a result of {name}", returned, t) for t in texts if resembles(returned, t)
            )


def _text(arguments: JSON) -> str:
    return json.dumps(arguments, ensure_ascii=False, sort_keys=True)


def _unwrapped(content: str) -> str:
    """The longest value in it, if it is JSON."""
    value = parse_or_none(content)
    while value and isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        value = max(items, key=lambda item: len(dumps(item)))
    return value if isinstance(value, str) else content


def _excerpts(given: str, sent: str) -> tuple[str, str]:
    """Of each, the stretch around their first difference."""
    given, sent = hide(given), hide(sent)  # before a cut leaves half of a key
    sent = sent[max(0, sent.find(given[:3])) :]  # past a template's opening
    start = max(0, common_length(given, sent) - _CONTEXT)
    before, end = "…" if start else "", start + _SHOWN
    old, new = (before + show(t[start:end]) + ("…" if t[end:] else "") for t in (given, sent))
    return old, new
