"""What a dialect provides. Nothing outside `wire` knows a dialect's shapes."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Protocol

import msgspec

from loopcheck.data.blocks import in_blocks
from loopcheck.data.conversation import Message, Request, Style
from loopcheck.data.errors import NotApplicableError
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.data.names import DialectName
from loopcheck.data.reply import Delta, Finish, Reply
from loopcheck.wire.errors import describe_failure
from loopcheck.wire.requests import route

FrameRole = Literal[
    "open", "reasoning", "text", "call", "arguments", "close", "finish", "done", "error", "other"
]


class Frame(msgspec.Struct, frozen=True):
    """One SSE event on its way out. A string is sent as it is, anything else as JSON."""

    data: JSON
    name: str | None = None
    role: FrameRole = "other"


@dataclass(frozen=True, slots=True)
class ScriptedCall:
    id: str | None
    name: str
    fragments: Sequence[str]  # the arguments' text, one piece a delta


@dataclass(frozen=True, slots=True)
class Script:
    """A turn to put on the wire: reasoning, then text, then calls. Each string is one delta."""

    reasoning: Sequence[str] = ()  # signed, where the dialect signs reasoning
    text: Sequence[str] = ()
    calls: Sequence[ScriptedCall] = ()
    finish: Finish | None = "stop"  # None leaves the reason out and keeps the end marker
    error: str | None = None  # reported in the stream, in place of its ending
    interleave: bool = False  # open all calls, then alternate their fragments
    turn: int = 0  # makes the ids of the response and its items unique
    model: str = "loopcheck"


class StreamReader(Protocol):
    """Bytes in, deltas out. Raises nothing but `LimitError`, whatever it is fed."""

    @property
    def done(self) -> bool:
        """The stream's own end marker has come, so there is no need to wait for more."""

    def feed(self, data: bytes) -> list[Delta]: ...

    def close(self) -> list[Delta]:
        """The body is over: give what was held back, such as a last event with no blank line."""

    def reply(self) -> Reply:
        """The whole turn. It closes the reader, if that was not done."""


class Dialect(ABC):
    name: DialectName
    base_path: str  # what the official SDK expects at the end of a base URL
    routes: tuple[str, ...]  # how the paths end at which a POST asks for a turn

    # As a client

    @abstractmethod
    def endpoint(self, request: Request) -> str:
        """The path and query that follow the base URL."""

    def auth_headers(self, api_key: str) -> dict[str, str]:
        return {"authorization": f"Bearer {api_key}"}

    @abstractmethod
    def write_request(self, request: Request, style: Style = ...) -> JSONObject: ...

    @abstractmethod
    def write_messages(self, messages: Sequence[Message], style: Style = ...) -> list[JSON]:
        """Splits and merges `tool` messages, and a user message after them, as the wire needs."""

    @abstractmethod
    def reader(self) -> StreamReader: ...

    def read_body(self, body: bytes) -> Reply:
        """Read a whole response, streamed or not, an error body included."""
        reader = self.reader()
        for block in in_blocks(body):
            reader.feed(block)
        return reader.reply()

    def read_reply(self, body: bytes, status: int, request: Request | None) -> Reply:
        reply = self.read_body(body)
        choice = request.tool_choice if request else None
        forced = choice and choice.mode in ("named", "required")
        if forced and reply.calls and self.name == "openai-chat":
            # OpenAI itself finishes a forced call with `stop`.
            findings = tuple(f for f in reply.findings if f.rule != "stream.finish-mismatch")
            reply = replace(reply, findings=findings)
        if status < 400:
            return reply
        # The status is the whole story: a refusal is no faulty stream, and holds nothing to run.
        error = f"HTTP {status}: {reply.error or describe_failure(body)}"
        return replace(reply, parts=(), finish="error", damaged=False, error=error, findings=())

    # As a server

    def serves(self, path: str) -> bool:
        """Whether a POST to `path`, which may have any prefix and a query, asks for a turn."""
        return route(path).endswith(self.routes)

    @abstractmethod
    def read_request(self, body: JSONObject, path: str = "") -> Request:
        """Never raises: what is wrong with `body` comes back in `defects`."""

    @abstractmethod
    def read_messages(self, messages: Sequence[JSON]) -> list[Message]: ...

    @abstractmethod
    def write_stream(self, script: Script) -> Iterator[Frame]:
        """Raises `NotApplicableError` where the dialect cannot say what `script` does."""

    @abstractmethod
    def write_body(self, script: Script) -> JSONObject: ...

    @abstractmethod
    def write_error(self, status: int, message: str) -> JSONObject: ...

    @abstractmethod
    def frame(self, data: JSON) -> Frame:
        """A cassette's `data:` event, with the event name that the dialect gives it."""

    def delta_frame(self, delta: JSON, finish: JSON) -> Frame:
        """A cassette's `delta:` and `finish:` shorthand, inside the dialect's envelope."""
        raise NotApplicableError(f"{self.name} has no `delta:` shorthand; write `data:`")

    @abstractmethod
    def recognises(self, payload: JSON) -> bool:
        """Whether a stream event or a whole response body is in this dialect."""
