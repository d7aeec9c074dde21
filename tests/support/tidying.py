"""Loops that change text into other text that looks the same, each in one way and one place."""

import html
import json
import re
import unicodedata
from functools import partial

from loopcheck import Text
from support.careful_loop import Careful


def replacing(pattern, by=""):
    return partial(re.compile(pattern).sub, by)


CHANGES = {
    **{form: partial(unicodedata.normalize, form) for form in ("NFC", "NFD", "NFKC", "NFKD")},
    "lower": str.lower,
    "casefold": str.casefold,
    "lf": replacing("\r\n", "\n"),
    "crlf": replacing("(?<!\r)\n", "\r\n"),
    "blank-lines": replacing("\n{3,}", "\n\n"),
    "line-ends-trimmed": replacing(" +\n", "\n"),
    "unindented": replacing("(?m)^[ \t]+"),
    "tabs": str.expandtabs,
    "collapsed": replacing(" +", " "),
    "one-line": replacing(r"\s+", " "),
    "no-break-space": replacing("\xa0", " "),
    "zero-width": replacing("\u200b"),
    "joiners": replacing("[\u200c\u200d]"),
    "bidi": replacing("[\u202a-\u202e]"),
    "bom": replacing("\ufeff"),
    "controls": replacing("[\x00-\x08\x0e-\x1f]"),
    "astral": replacing("[\U00010000-\U0010ffff]"),
    "straight-quotes": replacing("[\u2018\u2019]", "'"),
    "smart-quotes": replacing("'", "\u2019"),
    "unescaped": html.unescape,
    "escaped": html.escape,
}


def mapped(value, of_values=str, of_keys=str):
    if isinstance(value, dict):
        return {of_keys(key): mapped(item, of_values, of_keys) for key, item in value.items()}
    if isinstance(value, list):
        return [mapped(item, of_values, of_keys) for item in value]
    return of_values(value) if isinstance(value, str) else value


def tidying(place, change):
    def at(*places):
        return change if place in places else str

    def of_call(call, change):
        arguments = json.dumps(mapped(json.loads(call["function"]["arguments"]), change))
        return call | {"function": call["function"] | {"arguments": arguments}}

    def of_given(message, is_last):
        kind = "prompt" if is_last else message["role"]
        tidied = message | {"content": mapped(message.get("content"), at(kind, f"earlier-{kind}"))}
        calls = [of_call(each, at("earlier-call")) for each in message.get("tool_calls", ())]
        return tidied | ({"tool_calls": calls} if calls else {})

    class Tidying(Careful):
        def start(self):
            given = super().start()
            return [of_given(message, message is given[-1]) for message in given]

        def arguments(self, call):
            given = super().arguments(call)
            return {name: mapped(v, at("values"), at("keys")) for name, v in given.items()}

        def show(self, text):
            return () if place == "answer" else super().show(text)

        def ask(self):
            yield from super().ask()
            if place == "answer":
                yield Text(change(self.text))

        def replayed(self, call):
            return of_call(super().replayed(call), at("replayed-call"))

        def result_message(self, call, result):
            return super().result_message(call, at("result")(result))

    return Tidying.as_loop()


# Each place, with the case that is about it.
PLACES = {
    "values": "arguments",
    "keys": "keys",
    "answer": "answer",
    "result": "result",
    "replayed-call": "arguments",
    "prompt": "prompt",
    "system": "prompt",
    **{f"earlier-{kind}": "history" for kind in ("user", "assistant", "call", "tool")},
}
