"""A conversation in no dialect's shape.

`extra` holds fields of the dialect that loopcheck does not interpret, such as signatures and item
ids. A dialect writes them back where it read them, so a replay loses nothing.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from loopcheck.data.jsontext import JSON, JSONObject

Role = Literal["system", "user", "assistant", "tool"]


@dataclass(frozen=True, slots=True)
class ToolSpec:
    name: str
    description: str
    parameters: JSONObject


@dataclass(frozen=True, slots=True)
class TextPart:
    text: str
    signature: str | None = None
    extra: JSONObject = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Reasoning:
    """The model's thinking. `signature` is whatever proves it: a signature or encrypted data."""

    text: str
    signature: str | None = None
    extra: JSONObject = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Call:
    """A request to run a tool: as the model meant it, as it was read, or as it was replayed."""

    id: str | None
    name: str
    arguments: JSONObject | None = None  # None where the call must not run, or has only begun
    problem: str | None = None  # why `arguments` is None, in words for the model
    raw: str | None = None  # the text that arrived, kept only where `arguments` is None
    signature: str | None = None
    extra: JSONObject = field(default_factory=dict)
    run: Literal["must", "may", "never"] | None = None  # what a loop owes a call that is meant
    or_arguments: tuple[JSONObject, ...] = ()  # other honest readings of one
    fragments: Sequence[str] = ()  # of one to be written: its arguments' text, a piece a delta
    position: int = 0  # of one that has only begun: its place among the reply's calls


@dataclass(frozen=True, slots=True)
class Result:
    call_id: str | None
    name: str | None
    content: str  # JSON text where the dialect sends an object
    is_error: bool = False
    extra: JSONObject = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Opaque:
    """A block or item that is replayed as it came: an image, a tool that the server ran."""

    value: JSON


Part = TextPart | Reasoning | Call | Result | Opaque


def text_in(parts: Iterable[Part]) -> str:
    return "".join([part.text for part in parts if isinstance(part, TextPart)])


def calls_in(parts: Iterable[Part]) -> list[Call]:
    return [part for part in parts if isinstance(part, Call)]


def thoughts_in(parts: Iterable[Part]) -> list[Reasoning]:
    return [part for part in parts if isinstance(part, Reasoning)]


@dataclass(frozen=True, slots=True)
class Message:
    """One message. Results sit in a `tool` or a `user` message, as the dialect has it."""

    role: Role
    parts: tuple[Part, ...]
    extra: JSONObject = field(default_factory=dict)

    @property
    def text(self) -> str:
        return text_in(self.parts)

    @property
    def calls(self) -> list[Call]:
        return calls_in(self.parts)

    @property
    def results(self) -> list[Result]:
        return [part for part in self.parts if isinstance(part, Result)]


@dataclass(frozen=True, slots=True)
class ToolChoice:
    mode: Literal["auto", "none", "required", "named"]
    name: str | None = None


@dataclass(frozen=True, slots=True)
class Defect:
    """Something odd in a request's own shape. Whether a server minds is up to its profile."""

    code: str  # a key of `loopcheck.data.defects.DEFECTS`
    where: str  # a path into the body, such as `messages[1].tool_calls`
    message: str


@dataclass(frozen=True)
class Request:
    model: str
    messages: tuple[Message, ...]
    system: str | None = None  # only a top-level one; system messages stay in `messages`
    tools: tuple[ToolSpec, ...] = ()
    tool_choice: ToolChoice | None = None
    parallel_calls: bool | None = None
    max_tokens: int | None = None
    stream: bool = True
    thinking: bool = False  # the request turns reasoning on
    previous_id: str | None = None  # the response whose stored conversation this continues
    extra: JSONObject = field(default_factory=dict)  # other top-level fields of the body
    defects: tuple[Defect, ...] = ()

    @cached_property
    def user_texts(self) -> list[str]:
        return [text for m in self.messages if m.role == "user" and (text := m.text)]

    @cached_property
    def calls(self) -> list[Call]:
        return [call for message in self.messages for call in message.calls]

    @cached_property
    def results(self) -> list[Result]:
        return [result for message in self.messages for result in message.results]


@dataclass(frozen=True, slots=True)
class Style:
    """Choices of request shape on which servers disagree. A profile supplies them."""

    reasoning_content: Literal["keep", "drop", "require"] = "keep"
    empty_content: Literal["null", "string"] = "null"  # on a message that only holds calls
    result_names: bool = False  # name the tool on each result
    sign_calls: bool = False  # give an unsigned first call the placeholder signature
    declare_called_tools: bool = False  # with none on offer, list the history's and allow no call
