"""Finds the text events by which a loop tells its user, in words of its own, of a failure."""

import re
from collections.abc import Iterator, Sequence

from loopcheck.data.conversation import thoughts_in
from loopcheck.data.transcript import Conduct, Exchange, Text
from loopcheck.rules.failure_words import tells_of_refusal
from loopcheck.rules.matching import is_mostly_in

_LONGEST = 4000  # characters, which is room for a provider's error
_MOST_READ = 30  # of the last events that sound like one; each takes a search of all the text
_UNSET = re.compile(  # such as `"isError": false`, in a line that is not all JSON
    r"""\b\w+\\?["']? ?[:=] ?(false|null|none|0|\[\]|""|'')(?![\w.]| \w+(?![\w=]))""", re.IGNORECASE
)


def notices_in(conduct: Conduct, exchanges: Sequence[Exchange]) -> set[int]:
    """Their places among the events."""
    texts = ((n, event.text) for n, event in enumerate(conduct.events) if isinstance(event, Text))
    if not (shown := [(n, text) for n, text in texts if tells_of_refusal(text)]):
        return set()
    said = "\n".join(text for exchange in exchanges for text in _models_words(exchange))
    last = exchanges[-1]
    # An event with one of these in it is a tool's output, or the answer with something added.
    others = {run.result.strip() for run in conduct.executions if run.failed}
    others |= {last.meant.texts[0].strip()} if last.meant.is_answer else set()

    def is_notice(text: str) -> bool:
        own = text.removeprefix(last.reply.text)
        if len(own) > _LONGEST or is_mostly_in(own, said):
            return False
        if not tells_of_refusal(_UNSET.sub("", own)):
            return False
        return not any(other and other in text for other in others)

    return {n for n, text in shown[-_MOST_READ:] if is_notice(text)}


def _models_words(exchange: Exchange) -> Iterator[str]:
    reply = exchange.reply
    yield from (*exchange.meant.texts, reply.text)
    yield from (thought.text for thought in thoughts_in(reply.parts))
    yield from (call.raw or "" for call in reply.calls)
