"""What the model meant by a recorded turn, as far as its response shows."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from loopcheck.cassette.schema import CallDef, MeansDef
from loopcheck.data.conversation import Call
from loopcheck.data.jsontext import object_or_none
from loopcheck.data.transcript import Exchange
from loopcheck.wire import markup

_NAMED_OBJECT = re.compile(r'\{\s*"name"\s*:')
_MOST_CALLS = 32  # that are looked for in one text


def meaning_of(exchange: Exchange) -> MeansDef:
    """A loop may pass leaked markup on, take it out, or run a call that it spells out."""
    reply = exchange.reply
    rules = {finding.rule for finding in reply.findings}
    is_doubted = exchange.failed or "stream.finish-unknown" in rules
    calls = tuple(_meant(call, is_doubted) for call in reply.calls)
    others: list[str] = []
    if rules & {"stream.leaked-reasoning", "stream.leaked-token"}:
        others += markup.tidied(reply.text)
    start = markup.call_start(reply.text) if "stream.leaked-markup" in rules else None
    if start is not None:
        others += reply.text[:start], *markup.tidied(reply.text[:start])
        if not (calls or exchange.failed):
            calls = tuple(_written_calls(reply.text[start:], exchange.request.functions))
    return MeansDef(
        say=reply.text,
        or_say=tuple(text for text in dict.fromkeys(others) if text != reply.text),
        calls=calls,
        fails=exchange.failed,
        token_limit=reply.finish == "length" and not reply.calls,
        leaks=start is not None,
        paused=exchange.paused,
    )


def _meant(call: Call, is_doubted: bool) -> CallDef:
    # A whole call of a failed turn keeps its arguments, so that running it is seen for what it is.
    arguments = call.arguments or (object_or_none(call.raw or "") if is_doubted else None)
    never = call.arguments is None
    return CallDef(
        name=call.name, arguments=arguments or {}, id=call.id, run="never" if never else None
    )


def _written_calls(text: str, offered: set[str]) -> Iterator[CallDef]:
    """Those that are written as JSON. The other forms take a parser each."""
    end = 0
    for found in islice(_NAMED_OBJECT.finditer(text), _MOST_CALLS):
        if found.start() < end:  # it is part of an argument
            continue
        with suppress(ValueError, RecursionError):
            _, end = json.JSONDecoder().raw_decode(text, found.start())
            call = object_or_none(text[found.start() : end]) or {}
            name, arguments = call.get("name"), call.get("arguments", call.get("parameters"))
            if isinstance(name, str) and name in offered and isinstance(arguments, dict):
                yield CallDef(name=name, arguments=arguments, run="may")
