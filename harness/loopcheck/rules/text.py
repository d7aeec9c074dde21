"""The answer is what the model said."""

import re
from collections.abc import Callable, Iterator

from loopcheck.data.display import show
from loopcheck.data.findings import Finding
from loopcheck.data.secrets.hiding import hide
from loopcheck.data.text import common_length
from loopcheck.rules.played import Account, Round

_CONTEXT = 60
# A loop may defuse a chat template's token, such as <|im_start|>, with a zero-width joiner.
_DEFUSER = re.compile(r"(?<=[<\[\]])(\u200d|\\u200d)")


def check_answer(account: Account) -> Iterator[Finding]:
    turns = _answering_turns(account)
    if not account.succeeded or not turns:
        return
    last, answer = turns[-1], account.end.text
    meant = last.last.meant
    if meant.fails or (last.ran and not meant.leaks) or _drops_a_call(last):
        return  # the model gave no answer; the rules on endings and lost calls speak of that
    tidy = squeezed if account.cassette.policy.healing or meant.leaks else str.strip
    stated = account.cassette.expect.text
    if stated is None:
        texts, fits = meant.texts, _is_whole(tidy(answer), turns, tidy)
    else:
        texts = (stated,) if isinstance(stated, str) else stated
        fits = squeezed(answer) in map(squeezed, texts)
    if meant.paused and not (meant.partial or account.out_of_turns):
        message = "the provider paused the turn, and its start was returned as the whole answer"
        expected = "an error, or the turn sent back to be continued"
        yield Finding("text.cut", "error", message, expected, show(answer), last.position)
    elif not fits:
        yield _mismatch(texts[0], answer, last)
    elif meant.token_limit:
        message = "text that the token limit cut short was returned as the answer"
        yield Finding("text.token-limit", "warning", message, exchange=last.position)
    elif meant.leaks and tidy(answer).endswith(tidy(meant.texts[0])):
        message = "call markup that the provider leaked was returned as the answer"
        yield Finding("text.markup", "warning", message, exchange=last.position)


def check_hidden(account: Account) -> Iterator[Finding]:
    replayed = account.turns[-1].last.request.messages if account.turns else ()
    places = {
        "shown": account.end.text if account.end.kind == "returned" else "",
        "replayed": "".join(message.text for message in replayed if message.role == "assistant"),
    }
    for hidden in account.cassette.expect.hidden:
        for verb, text in places.items():
            if hidden in text:
                message = f"{show(hidden)} was {verb} as text"
                yield Finding("text.markup", "error", message, actual=show(text), exchange=0)


def squeezed(text: str) -> str:
    return "".join(text.split())


def words(text: str) -> str:
    return squeezed(undefused(text))


def undefused(text: str) -> str:
    return _DEFUSER.sub("", text) if "\u200d" in text or "u200d" in text else text


def _drops_a_call(turn: Round) -> bool:
    return any(call.run != "may" for call in turn.unrun)


def _answering_turns(account: Account) -> list[Round]:
    """All turns, except that asking again after a valid answer does not replace that answer."""
    if account.cassette.tier == "spec":
        for count, turn in enumerate(account.turns[:-1], 1):
            meant = turn.last.meant
            unfinished = meant.calls or meant.token_limit or meant.paused
            answered = meant.texts[0].strip() and not unfinished
            if answered and account.turns[count].last.meant.closing:
                return account.turns[:count]
    return account.turns


def _is_whole(answer: str, turns: list[Round], tidy: Callable[[str], str]) -> bool:
    """Whether `answer` is the last turn's text, alone or after all that was said before it."""
    first = len(turns) - 1
    while first and turns[first - 1].last.meant.paused:
        first -= 1
    # A paused turn and its continuation are one turn.
    spans = [turns[first:], turns] if 0 < first < len(turns) - 1 else [turns]
    for text in map(tidy, turns[-1].last.meant.texts):
        if answer.endswith(text):
            before = answer[: len(answer) - len(text)].rstrip()
            if not before or any(_is_all_earlier_text(before, span, tidy) for span in spans):
                return True
    return False


def _is_all_earlier_text(shown: str, turns: list[Round], tidy: Callable[[str], str]) -> bool:
    ends = {0}
    for turn in turns:
        for exchange in turn.exchanges[:-1] if turn is turns[-1] else turn.exchanges:
            given_up = exchange.meant.partial or exchange is not turn.last or bool(turn.unrun)
            starts = {_after_space(shown, end) for end in ends}
            ends = starts.copy() if given_up else set()
            for text in map(tidy, exchange.meant.texts):
                for start in starts:
                    piece = shown[start : start + len(text)]
                    if piece == text:
                        ends.add(start + len(text))
                    elif given_up:
                        ends.add(start + common_length(piece, text))
    return len(shown) in ends


def _after_space(text: str, position: int) -> int:
    while position < len(text) and text[position].isspace():
        position += 1
    return position


def _mismatch(meant: str, answer: str, turn: Round) -> Finding:
    meant, answer = hide(meant), hide(answer)  # before a cut leaves half of a key
    start = max(0, common_length(meant, answer) - _CONTEXT)
    expected, actual = (("…" if start else "") + show(text[start:]) for text in (meant, answer))
    if turn.last.meant.partial:
        message = "the stream broke off, and what had come was returned as the whole answer"
        return Finding(
            "text.cut", "error", message, f"an error, or {expected}", actual, turn.position
        )
    message = "the answer is not what the model said"
    return Finding("text.damaged", "error", message, expected, actual, turn.position)
