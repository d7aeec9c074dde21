"""The answer is what the model said."""

import re
from collections.abc import Callable

from loopcheck.data.conversation import thoughts_in
from loopcheck.data.findings import Finding, broken, check, rule
from loopcheck.data.secrets.hiding import hide
from loopcheck.data.text import common_length, show, squeezed
from loopcheck.rules.failure_words import tells_of_refusal
from loopcheck.rules.matching import is_mostly_in
from loopcheck.rules.played import Findings, LoopStep, PlayedCase

_CONTEXT = 60
_SILENCE = re.compile(r"\b(no|nothing|empty|blank|without)\b", re.IGNORECASE)


@rule(
    "text.damaged",
    "the answer is not what the model said",
    why="The user reads lost, doubled or garbled characters. The answer may be the last turn's "
    "text, or all text with any whitespace between turns, including an attempt given up.",
    fix="Answer with the model's own text. Start each turn with none, and append every delta once "
    "and unchanged, also one that equals the last.",
)
@rule(
    "text.cut",
    "the start of an answer was returned as the whole",
    why="The user acts on an answer whose end, perhaps its warning or its conclusion, is missing.",
    fix="Raise or ask again when a stream breaks off. Send a paused turn back to be continued.",
)
@rule(
    "text.token-limit",
    "text that the token limit cut short was returned",
    why="The caller cannot tell that the answer is incomplete.",
    fix="Check the finish reason, and raise an error when it is the token limit.",
    severity="warning",
)
@rule(
    "text.markup",
    "call markup was shown",
    why="The user sees the model's internal syntax in place of an answer. This is an error "
    "where the loop declares that it heals such calls.",
    fix="Hold back text that may be call markup, and neither show nor replay it once it is a call.",
    severity="warning",
)
def check_answer(played: PlayedCase) -> Findings:
    steps = _answering_steps(played)
    if not played.succeeded or not steps:
        return
    last, meant, answer = steps[-1], steps[-1].meant, played.end.text
    drops_a_call = last.refusals or any(call.run != "may" for call in last.unrun)
    if meant.fails or (last.ran and not meant.leaks) or drops_a_call:
        return  # the model gave no answer; the rules on endings and lost calls speak of that
    tidy = squeezed if played.cassette.policy.healing or meant.leaks else str.strip
    if (stated := played.cassette.expect.text) is None:
        texts, fits = meant.texts, _is_whole(tidy(answer), steps, tidy)
    else:
        texts = (stated,) if isinstance(stated, str) else stated
        fits = squeezed(answer) in map(squeezed, texts)
    if meant.paused and not (meant.partial or played.out_of_turns):
        message = "the provider paused the turn, and its start was returned as the whole answer"
        expected = "an error, or the turn sent back to be continued"
        yield broken("text.cut", message, expected, show(answer), last.position)
    elif not fits and not _tells_of_silence(answer, last):
        yield _mismatch(texts[0], answer, last)
    elif meant.token_limit:
        message = "text that the token limit cut short was returned as the answer"
        yield broken("text.token-limit", message, exchange=last.position)
    elif meant.leaks and tidy(answer).endswith(tidy(meant.texts[0])):
        message = "call markup that the provider leaked was returned as the answer"
        yield broken("text.markup", message, exchange=last.position)


@check
def check_healed_markup(played: PlayedCase) -> Findings:
    shown = played.end.text if played.end.kind == "returned" else ""
    replayed = played.steps[-1].text_of("assistant") if played.steps else ""
    for hidden in played.cassette.expect.hidden:
        for verb, text in ("shown", shown), ("replayed", replayed):
            if hidden in text:
                message = f"{show(hidden)} was {verb} as text"
                yield broken("text.markup", message, None, show(text), 0, severity="error")


def _tells_of_silence(answer: str, step: LoopStep) -> bool:
    """Whether the reply is whole and blank, and `answer` says so in the loop's own words."""
    meant, reply = step.meant, step.last.reply
    if meant.texts[0].strip() or meant.calls or meant.partial or reply.text.strip():
        return False
    thoughts = " ".join(thought.text for thought in thoughts_in(reply.parts))
    is_notice = _SILENCE.search(answer) or tells_of_refusal(answer)
    return bool(is_notice) and not is_mostly_in(answer, thoughts)


def _answering_steps(played: PlayedCase) -> list[LoopStep]:
    """All steps, except that asking again after a valid answer does not replace that answer."""
    for count, step in enumerate(played.steps[:-1] if played.cassette.tier == "spec" else (), 1):
        if step.meant.is_answer and played.steps[count].meant.closing and not step.meant.closing:
            return played.steps[:count]
    return played.steps


def _is_whole(answer: str, steps: list[LoopStep], tidy: Callable[[str], str]) -> bool:
    """Whether `answer` is the last turn's text, alone or after all that was said before it."""
    first = len(steps) - 1
    while first and steps[first - 1].meant.paused:
        first -= 1
    # A paused turn and its continuation are one turn.
    spans = [steps[first:], steps] if 0 < first < len(steps) - 1 else [steps]
    for text in map(tidy, steps[-1].meant.texts):
        if answer.endswith(text):
            before = answer.removesuffix(text).rstrip()
            if not before or any(_is_all_earlier_text(before, span, tidy) for span in spans):
                return True
    return False


def _is_all_earlier_text(shown: str, steps: list[LoopStep], tidy: Callable[[str], str]) -> bool:
    ends = {0}
    for step in steps:
        for exchange in step.exchanges[:-1] if step is steps[-1] else step.exchanges:
            given_up = exchange.meant.partial or exchange is not step.last or bool(step.unrun)
            starts = {len(shown) - len(shown[end:].lstrip()) for end in ends}
            ends = starts.copy() if given_up else set()
            for text in map(tidy, exchange.meant.texts):
                for start in starts:
                    if shown.startswith(text, start):
                        ends.add(start + len(text))
                    elif given_up:
                        ends.add(start + common_length(shown[start : start + len(text)], text))
    return len(shown) in ends


def _mismatch(meant: str, answer: str, step: LoopStep) -> Finding:
    meant, answer = hide(meant), hide(answer)  # before a cut leaves half of a key
    start = max(0, common_length(meant, answer) - _CONTEXT)
    expected, actual = (("…" if start else "") + show(text[start:]) for text in (meant, answer))
    if step.meant.partial:
        message = "the stream broke off, and what had come was returned as the whole answer"
        return broken("text.cut", message, f"an error, or {expected}", actual, step.position)
    return broken("text.damaged", expected=expected, actual=actual, exchange=step.position)
