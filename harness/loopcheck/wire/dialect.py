"""What a dialect provides. Nothing outside `wire` knows a dialect's shapes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from loopcheck.data.conversation import Message, Request, Style
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.data.names import DialectName
from loopcheck.data.reply import Delta, Finish, Reply

FrameRole = Literal[
    "open", "reasoning", "text", "call", "arguments", "close", "finish", "done", "error", "other"
]


@dataclass(frozen=True, slots=True)
class Frame:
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
        """The whole turn. Call it after `close`."""


class Dialect(Protocol):
    name: DialectName
    base_path: str  # what the official SDK expects at the end of a base URL

    # As a client

    def endpoint(self, request: Request) -> str:
        """The path and query that follow the base URL."""

    def auth_headers(self, api_key: str) -> dict[str, str]: ...

    def write_request(self, request: Request, style: Style = ...) -> JSONObject: ...

    def write_messages(self, messages: Sequence[Message], style: Style = ...) -> list[JSON]:
        """Splits and merges `tool` messages, and a user message after them, as the wire needs."""

    def reader(self) -> StreamReader: ...

    def read_body(self, body: bytes) -> Reply:
        """Read a response that was not streamed, an error body included."""

    # As a server

    def serves(self, path: str) -> bool:
        """Whether a POST to `path`, which may have any prefix and a query, asks for a turn."""

    def read_request(self, body: JSONObject, path: str = "") -> Request:
        """Never raises: what is wrong with `body` comes back in `defects`."""

    def read_messages(self, messages: Sequence[JSON]) -> list[Message]: ...

    def write_stream(self, script: Script) -> Iterator[Frame]:
        """Raises `NotApplicableError` where the dialect cannot say what `script` does."""

    def write_body(self, script: Script) -> JSONObject: ...

    def write_error(self, status: int, message: str) -> JSONObject: ...

    def frame(self, data: JSON) -> Frame:
        """A cassette's `data:` event, with the event name that the dialect gives it."""

    def delta_frame(self, delta: JSON, finish: JSON) -> Frame:
        """A cassette's `delta:` and `finish:` shorthand, inside the dialect's envelope."""

    def recognises(self, payload: JSON) -> bool:
        """Whether a stream event or a whole response body is in this dialect."""
