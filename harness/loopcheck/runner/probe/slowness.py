"""Tells a slow server from a response that never ends, once the probe has stopped waiting."""

from collections.abc import Iterator

from loopcheck.data.transcript import Exchange, Failure
from loopcheck.rules.provider import WORDS_A_TOKEN, output
from loopcheck.wire import get_dialect

_CLOSING_SECONDS = 5.0  # what a server may take between its finish reason and the body's end
_CLOSING_EVENTS = 3  # or as long as so many events take, at its own pace
_LONGEST_TOKEN = 16  # characters, on average


def given_up(exchange: Exchange, seconds: float, allowed: float) -> Failure:
    """What it means that `exchange` was not over after `seconds`, of those `allowed` a reply."""
    if exchange.status >= 300:
        return Failure("timeout", f"it was given up after {seconds:.3g} s")
    times, limit, written = list(_progress(exchange)), exchange.request.max_tokens, output(exchange)
    first, last = min(times, default=0), max(times, default=0)
    silence, pace = seconds - last, (last - first) / max(len(times) - 1, 1)
    closing = max(min(_CLOSING_SECONDS, allowed / 4), _CLOSING_EVENTS * pace)
    if exchange.reply.complete and silence > closing:
        return Failure("timeout", f"the turn was over, and it stayed open until {seconds:.3g} s")
    # A read is as a rule one token, but a server may cut its tokens up.
    words = len(written.split())
    tokens = max(min(len(times), words), words / WORDS_A_TOKEN, len(written) / _LONGEST_TOKEN)
    if limit and tokens > limit + 1:  # the finish is a read too
        return Failure("timeout", f"after {seconds:.3g} s it went on past the token limit")
    if not written.strip():
        state = "had not begun its reply"
    elif silence > seconds / 2:
        state = "had paused in its reply"
    else:
        state = "was still sending"
    return Failure("slow", f"after {seconds:.3g} s the server {state}")


def _progress(exchange: Exchange) -> Iterator[float]:
    """After how many seconds each read came that added to the reply."""
    reader = get_dialect(exchange.dialect_name).reader()
    draft, start, now = reader.draft, 0, 0.0
    for size, delay in zip(exchange.chunks, exchange.delays, strict=False):
        data, before = exchange.body[start : start + size], (draft.argument_limit.used, draft.ended)
        start, now = start + size, now + delay
        is_new = reader.feed(data) or before != (draft.argument_limit.used, draft.ended)
        if is_new or (not reader.faults.event and data.rstrip().endswith(b"}")):  # or one body
            yield now
