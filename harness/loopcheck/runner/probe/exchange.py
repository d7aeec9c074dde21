"""What came of one request of a probe."""

from loopcheck.data.conversation import thoughts_in
from loopcheck.data.exchange import Exchange
from loopcheck.data.jsontext import dumps


def output(exchange: Exchange) -> str:
    """All that the model wrote: reasoning, text and calls."""
    thoughts = [part.text for part in thoughts_in(exchange.reply.parts)]
    return " ".join([*thoughts, visible_output(exchange)])


def visible_output(exchange: Exchange) -> str:
    calls = (f"{c.name} {c.raw or dumps(c.arguments or {})}" for c in exchange.reply.calls)
    return " ".join([exchange.reply.text, *calls])
