"""The loop's settings: where requests go, when they are sent again, and the loop's policy."""

import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field

import httpx

from loopcheck.data.conversation import Message, ToolChoice
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.jsontext import JSONObject
from loopcheck.data.limits import EXPANDED_BYTES
from loopcheck.data.transcript import retry_after
from loopcheck.reference.textcalls import HOLD_LIMIT
from loopcheck.wire import get_dialect

ContextHook = Callable[[Sequence[Message]], Awaitable[str | None]]


@dataclass(frozen=True)
class Retries:
    """Only for a request whose reply has not begun, so no text is shown and no tool run twice."""

    limit: int = 2  # retries a request
    backoff: float = 0.5  # seconds before the first; each further one waits twice as long

    def delay(self, retried: int, response: httpx.Response | None) -> float | None:
        """Seconds to wait, or None to give up. `response` is None where the connection failed."""
        status, headers = (response.status_code, response.headers) if response else (500, {})
        if retried >= self.limit or (status < 500 and status not in (408, 429)):
            return None
        asked = retry_after(headers.get("retry-after", ""), time.time())
        return self.backoff * 2.0**retried if asked is None else asked


@dataclass(frozen=True)
class Provider:
    base_url: str  # as the dialect's official SDK takes it
    model: str
    api_key: str = field(default="", repr=False)
    dialect: str = "openai-chat"
    profile: str = "default"  # the server whose rules the replay has to satisfy
    stream: bool = True
    stored: bool = False  # let the server keep the conversation, where that loses nothing
    max_tokens: int | None = None
    parallel_calls: bool | None = None
    extra: JSONObject = field(default_factory=dict)  # further fields of each request's body
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    retries: Retries = Retries()
    http: httpx.AsyncClient | httpx.AsyncBaseTransport | None = None  # stays its owner's to close

    def __post_init__(self) -> None:
        try:
            url = httpx.URL(self.base_url)
        except httpx.InvalidURL as error:
            raise LoopcheckError(f"{self.base_url!r} is not a URL: {error}") from None
        if url.scheme not in ("http", "https") or not url.host:
            raise LoopcheckError(f"{self.base_url!r} is not an http or https URL")
        if not (self.api_key.isascii() and self.api_key.isprintable()):
            # httpx would refuse it too, but with the key in its message.
            raise LoopcheckError("the API key holds a line break or a character beyond ASCII")
        if self.stored and not get_dialect(self.dialect).storage:
            raise LoopcheckError(f"{self.dialect} cannot continue a stored response")


@dataclass(frozen=True, kw_only=True)
class Options:
    """What changes the calls that a model asked for is off by default."""

    max_turns: int = 20
    timeout: float = 600.0  # seconds for the whole run
    max_response_bytes: int = EXPANDED_BYTES  # after gunzip
    budget: int | None = None  # most tool executions
    tool_choice: ToolChoice | None = None
    id_mapping: bool = True  # rewrite the history's ids to what the server takes
    healing: bool = False  # run calls that the model wrote as text
    fenced_calls: bool = True  # False takes such a call inside a code fence as prose
    hold_limit: int = HOLD_LIMIT  # most characters of text that are not yet shown
    dedupe: bool = False  # skip a repeat of a call that succeeded
    notes: bool = False  # skip a call to a tool not on offer, rather than give an error result
    reprompt: int = 0  # how often to ask again when the model only announces a call
    max_messages: int | None = None  # in one request; the oldest rounds are left out of it
    context: ContextHook | None = None  # fetches text for the system prompt before the first turn

    def __post_init__(self) -> None:
        for name in ("max_turns", "timeout", "max_response_bytes"):
            if not getattr(self, name) > 0:
                raise LoopcheckError(f"{name} must be more than 0")
        if self.max_messages is not None and self.max_messages < 1:
            raise LoopcheckError("max_messages must be more than 0")
        for name in ("budget", "reprompt", "hold_limit"):
            if (getattr(self, name) or 0) < 0:
                raise LoopcheckError(f"{name} must not be negative")
