"""A loop rounds an integer past 2^53, in a language whose numbers are doubles."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from functools import cached_property

from msgspec import structs

from loopcheck.cassette.setup import Setup
from loopcheck.data.conversation import Call
from loopcheck.data.findings import Finding
from loopcheck.data.jsontext import JSON, same
from loopcheck.data.transcript import Approval, Exchange, Execution, Transcript
from loopcheck.rules.played import Key, PlayedCase

_LARGEST_SAFE = 2**53 - 1
# In these languages the usual JSON parser keeps an integer of any size.
_WHOLE_IN_HEADER = re.compile(r"python|pypy|aiohttp|ruby|faraday|elixir|erlang|hackney", re.I)
_DOUBLES_IN_HEADER = re.compile(r"\b(js|node|undici|deno|bun|go)\b", re.I)
_WHOLE_IN_COMMAND = re.compile(
    r"(^|[\s/\\'\"])(python[\d.]*|pypy[\d.]*|uvx?|pipx|j?ruby|bundle|elixir|mix|escript)"
    r"(\.exe)?['\"]?(\s|$)|\.(py|rb|exs)['\"]?(\s|$)"
)


def may_round(played: PlayedCase) -> bool:
    """Whether a call holds an unsafe integer, and the loop's language may be unable to keep it."""
    return _may_have_doubles(played) and any(_meant_integers(played))


def _may_have_doubles(played: PlayedCase) -> bool:
    if not (command := played.conduct.command):
        return False  # a Python function
    client = next(map(_client_of, played.provider.exchanges), "")
    if _WHOLE_IN_HEADER.search(client):
        return False
    # The requests know best, since a script may only start the real loop.
    return bool(_DOUBLES_IN_HEADER.search(client)) or not _WHOLE_IN_COMMAND.search(command)


def _client_of(exchange: Exchange) -> str:
    names = "user-agent", "x-stainless-lang"
    return " ".join(exchange.request_headers.get(name, "") for name in names)


def is_only_rounded(meant: JSON, given: JSON, exchange: Exchange) -> bool:
    """Whether the two differ only as they must in the language that sent this request."""
    # A gateway may pass its client's `user-agent` on, but JavaScript's `fetch` always adds this.
    is_fetch = "sec-fetch-mode" in exchange.request_headers
    has_doubles = is_fetch or _DOUBLES_IN_HEADER.search(_client_of(exchange))
    return bool(has_doubles) and same(_as_doubles(meant), _as_doubles(given))


def _as_doubles(value: JSON) -> JSON:
    if isinstance(value, dict):
        return {name: _as_doubles(item) for name, item in value.items()}
    if isinstance(value, list):
        return list(map(_as_doubles, value))
    return float(Decimal(value)) if any(_unsafe_integers(value)) else value


class RoundedCase(PlayedCase):
    """The case as such a loop sees it: an unsafe integer and its nearest double are the same."""

    def __init__(self, setup: Setup, transcript: Transcript, tasks: Sequence[PlayedCase]) -> None:
        super().__init__(setup, transcript, tasks)
        # A schema library may refuse the number. Then the loop only has to say so.
        for step in self.steps if self.exact else ():
            step.unrun = [_refusable(call) for call in step.unrun]

    @cached_property
    def _doubles(self) -> dict[int, float]:
        """By each unsafe integer, and by the shortest digits in which its double is printed."""
        doubles = {}
        for number in _meant_integers(self):
            with suppress(OverflowError):
                doubles[number] = double = float(number)
                doubles[int(Decimal(repr(double)))] = double
        return doubles

    def key(self, call: Call | Execution | Approval) -> Key:
        return super().key(Call(None, call.name, self._rounded(call.arguments)))

    def _rounded(self, value: JSON) -> JSON:
        if isinstance(value, dict):
            return {name: self._rounded(item) for name, item in value.items()}
        if isinstance(value, list):
            return [self._rounded(item) for item in value]
        return self._doubles.get(value, value) if isinstance(value, int) else value


def with_rounding_as_warnings(exact: list[Finding], rounded: list[Finding]) -> list[Finding]:
    """What is wrong even with rounded numbers, and a warning for each error that is not."""
    note = "; the loop's language may be unable to hold an integer past 2^53"
    places = {(each.rule, each.exchange) for each in rounded}
    return rounded + [
        structs.replace(each, severity="warning", message=each.message + note)
        for each in exact
        if each.severity == "error" and (each.rule, each.exchange) not in places
    ]


def _refusable(call: Call) -> Call:
    is_refusable = call.run == "must" and any(_unsafe_integers(call.arguments))
    return replace(call, run="never") if is_refusable else call


def _meant_integers(played: PlayedCase) -> Iterator[int]:
    exchanges = (e for task in played.so_far for e in task.provider.exchanges)
    calls = [call for each in exchanges for call in each.meant.calls]
    calls += (call for message in played.setup.start for call in message.calls)
    return _unsafe_integers([[call.arguments, *call.or_arguments] for call in calls])


def _unsafe_integers(value: JSON) -> Iterator[int]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _unsafe_integers(item)
    elif isinstance(value, int) and abs(value) > _LARGEST_SAFE:
        yield value
