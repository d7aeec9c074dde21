"""One request's way through a gateway, with both sides of it at hand for the rules."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from loopcheck.cassette.schema import Attempt
from loopcheck.cassette.setup import Setup
from loopcheck.data.conversation import Call, Reply, Request, Turn
from loopcheck.data.findings import Finding
from loopcheck.data.jsontext import JSONObject, canonical, object_or_none
from loopcheck.data.names import Severity
from loopcheck.data.text import clip, printable
from loopcheck.data.transcript import Crossing, Exchange
from loopcheck.playback.renames import inverse
from loopcheck.profiles import Profile, vendors_profile
from loopcheck.rules.digits import is_only_rounded
from loopcheck.wire import Dialect, get_dialect

Found = Iterator[Finding]
STOPPED = ("length", "filtered")  # the finishes by which a provider says that a reply is not whole


@dataclass(frozen=True)
class Passage:
    """Only for a request that reached the provider."""

    setup: Setup
    crossing: Crossing
    earlier: list["Passage"]
    names: dict[str, str]  # what the gateway has renamed each tool to

    @property
    def client(self) -> Exchange:
        return self.crossing.client

    @property
    def provider(self) -> Exchange:
        """Its last attempt, which is the one that the gateway has to answer from."""
        return self.crossing.provider[-1]

    @property
    def asked(self) -> Request:
        return self.client.request

    @property
    def arrived(self) -> Request:
        return self.provider.request

    @property
    def attempt(self) -> Attempt:
        return self.setup.attempt(self.provider.turn, self.provider.retry)

    @property
    def meant(self) -> Turn:
        return self.provider.meant

    @cached_property
    def sent(self) -> Reply:
        """What a client would have read without the gateway, to know a fault that is passed on."""
        reply, given = self.provider.reply, inverse(self.names)
        parts = (
            replace(part, name=given.get(part.name, part.name)) if isinstance(part, Call) else part
            for part in reply.parts
        )
        return replace(reply, parts=tuple(parts))

    @property
    def got(self) -> Reply:
        return self.client.reply

    @property
    def client_dialect(self) -> Dialect:
        return get_dialect(self.client.dialect_name)

    @cached_property
    def as_written(self) -> Request:
        """The client's request, as a server of its dialect reads it."""
        return self.client_dialect.read_request(body_of(self.client), self.client.url)

    @property
    def fields(self) -> JSONObject:
        """Those of the case that the client has added to its request."""
        client = self.setup.cassette.client
        if not client or self.translates:
            return {}
        return client.fields.get(self.setup.dialect.name, {})

    @property
    def translates(self) -> bool:
        return self.client.dialect_name != self.provider.dialect_name

    @property
    def profile(self) -> Profile:
        chosen = self.setup.profile
        return vendors_profile(chosen.dialect) if chosen.name == "default" else chosen

    @property
    def is_sound(self) -> bool:
        """Whether the provider's reply keeps to its specification."""
        return self.setup.cassette.tier in ("spec", "policy") and not self.sent.findings

    @cached_property
    def is_unchanged(self) -> bool:
        """Whether the client reads what it would have read without the gateway."""
        is_status_kept = (self.client.status < 300) == (self.provider.status < 300)
        return is_status_kept and _reading(self.got) == _reading(self.sent)

    @property
    def is_delivered(self) -> bool:
        """Whether the provider's reply ended well, and so did the client's."""
        return not (self.provider.failed or self.client.failed)

    def is_only_rounded(self, meant: Call, given: Call) -> bool:
        """Which only warns, as it does for a loop."""
        is_alike = self.setup.profile.name == "default" and meant.name == given.name
        return is_alike and is_only_rounded(meant.arguments, given.arguments, self.provider)

    @property
    def tells_of_failure(self) -> bool:
        return self.client.status >= 400 or self.got.error is not None


def body_of(exchange: Exchange) -> JSONObject:
    return object_or_none(exchange.request_body or b"") or {}


def severity(is_error: object) -> Severity:
    return "error" if is_error else "warning"


def _reading(reply: Reply) -> tuple[object, ...]:
    calls = [(call.name, canonical(call.arguments), call.raw) for call in reply.calls]
    return reply.complete, reply.damaged, reply.error is None, reply.finish, reply.text, calls


def ending_of(exchange: Exchange) -> str:
    """How a response ends, in a few words."""
    reply, failure = exchange.reply, exchange.failure
    if not exchange.status:
        return f"no response ({failure.words if failure else ''})"
    if reply.error is not None:
        error = reply.error if exchange.status >= 400 else f"an error: {reply.error}"
        return printable(clip(" ".join(error.split()), 300))
    if exchange.status >= 300:
        return f"HTTP {exchange.status}"
    if exchange.meant.endless or (failure and failure.kind == "timeout"):
        return "a response that does not end"
    if failure:
        return f"a response that breaks off ({failure.words})"
    if not reply.complete:
        return "a stream that stops before its end"
    return "a reply with an unreadable event" if reply.damaged else _FINISHES[reply.finish]


_FINISHES: dict[str | None, str] = {
    None: "an end marker with no finish reason",
    "stop": "a clean stop",
    "calls": "a clean end with calls",
    "length": "an end at the token limit",
    "filtered": "an end by a filter",
    "error": "an end in an error",
}
