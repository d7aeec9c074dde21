"""One HTTP request and its response, whether it was recorded, played or sent by a probe."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, Protocol

from loopcheck.data.conversation import Request
from loopcheck.data.jsontext import JSONObject, object_or_none
from loopcheck.data.names import DialectName, Ending
from loopcheck.data.reply import Reply
from loopcheck.data.turn import Turn

_NO_REQUEST = Request("", ())


class ReadingDialect(Protocol):
    """As much of a dialect as an exchange needs."""

    @property
    def name(self) -> DialectName: ...

    def read_request(self, body: JSONObject, path: str = "") -> Request: ...

    def read_reply(self, body: bytes, status: int, request: Request | None) -> Reply: ...


class Failure(NamedTuple):
    """Why a response was not read to its end."""

    kind: Literal["unreachable", "dropped", "timeout", "too-long"]
    words: str


@dataclass
class Exchange:
    """Header names are lower case, and `body` has no content encoding."""

    body: bytes
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    chunks: tuple[int, ...] = ()  # the length of each read of `body`, where known
    delays: tuple[float, ...] = ()  # seconds before each read, where known
    ending: Ending = "clean"
    method: str = "POST"
    url: str = ""
    request_headers: dict[str, str] = field(default_factory=dict)
    request_body: bytes | None = None
    overheard: bool = False  # from a capture of all that a browser did, as a HAR is
    failure: Failure | None = None

    # Known where it asks a model for a turn
    dialect: ReadingDialect | None = None
    position: int = 0  # in its recording or transcript

    # Known where loopcheck played the provider
    meant: Turn = field(default_factory=Turn)
    turn: int = 0  # which turn it asks for, from 0
    retry: int = 0  # how often this request was sent before
    missed: bool = False  # the case is about a stream, and the request asked for none
    at: float = 0.0  # when the request came

    @cached_property
    def request(self) -> Request:
        """Empty where a recording does not hold it."""
        body = object_or_none(self.request_body or b"")
        return self.dialect.read_request(body, self.url) if self.dialect and body else _NO_REQUEST

    @cached_property
    def reply(self) -> Reply:
        """The response as a client reads it. What the model meant is never learnt from this."""
        if self.dialect is None:
            return Reply((), complete=False)
        return self.dialect.read_reply(bytes(self.body), self.status, self.request)

    @property
    def dialect_name(self) -> DialectName:
        assert self.dialect, "the exchange asks for no turn"
        return self.dialect.name

    @property
    def has_request(self) -> bool:
        return self.request is not _NO_REQUEST

    @property
    def failed(self) -> bool:
        """No client can take the reply at face value."""
        reply = self.reply
        reported = self.status >= 300 or reply.error is not None or reply.finish == "error"
        return reported or reply.damaged or not reply.complete

    @property
    def paused(self) -> bool:
        """The provider waits for the turn to be sent back, and for no result."""
        return self.reply.paused and not self.reply.calls

    @property
    def unsteady(self) -> bool:
        """Whether it is chance how much of the response arrives."""
        return self.meant.endless or self.ending == "reset"
