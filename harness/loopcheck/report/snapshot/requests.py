"""Shows each request as what it adds to the one before, in no dialect's shape."""

from collections.abc import Iterator, Mapping
from itertools import takewhile

from loopcheck.data.conversation import (
    Call,
    Message,
    Opaque,
    Part,
    Reasoning,
    Request,
    Result,
    TextPart,
    ToolSpec,
)
from loopcheck.data.display import count, printable
from loopcheck.report.snapshot.normal import Normaliser

_ABSENT = "none"
_USUAL_SHAPES = {"content-null-with-calls"}


class Requests:
    def __init__(self, normal: Normaliser, offered: Mapping[str, ToolSpec], model: str) -> None:
        self._normal = normal
        self._offered = offered
        self._messages: list[list[str]] = []
        self._settings = {"model": normal.value(model), "stream": "true"}

    def lines(self, request: Request) -> Iterator[str]:
        settings = self._settings_of(request)
        for name in self._settings | settings:
            if (value := settings.get(name, _ABSENT)) != self._settings.get(name, _ABSENT):
                yield f"{printable(name)} = {value}"
        messages = [list(self._message(message)) for message in request.messages]
        pairs = zip(self._messages, messages, strict=False)
        kept = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        if kept < len(self._messages):
            yield f"(keeps {kept} of the {count(len(self._messages), 'message')} before)"
        for message in messages[kept:]:
            yield from message
        self._settings, self._messages = settings, messages

    def _settings_of(self, request: Request) -> dict[str, str]:
        choice = request.tool_choice
        values = {
            "model": request.model,
            "stream": request.stream,
            "system": request.system,
            "tool choice": choice and f"{choice.mode} {choice.name or ''}".strip(),
            "parallel calls": request.parallel_calls,
            "max tokens": request.max_tokens,
            "previous id": request.previous_id,
            "odd shapes": sorted({defect.code for defect in request.defects} - _USUAL_SHAPES)
            or None,
            **request.extra,
        }
        shown = {name: self._normal.value(v) for name, v in values.items() if v is not None}
        return {"tools": ", ".join(map(self._tool, request.tools)) or _ABSENT} | shown

    def _tool(self, tool: ToolSpec) -> str:
        """The name, and the rest only where the loop has changed it."""
        given = self._offered.get(tool.name)
        words = [printable(tool.name)]
        if given is None or tool.description != given.description:
            words.append(self._normal.value(tool.description))
        if given is None or tool.parameters != given.parameters:
            words.append(self._normal.value(tool.parameters))
        return " ".join(words)

    def _message(self, message: Message) -> Iterator[str]:
        parts = [self._part(part) for part in message.parts] or ["(empty)"]
        if message.extra:
            parts.append(f"with {self._normal.value(message.extra)}")
        for position, part in enumerate(parts):
            yield f"{'' if position else message.role:<9} {part}"

    def _part(self, part: Part) -> str:
        value, call_id = self._normal.value, self._normal.id
        match part:
            case Opaque():
                return f"block {value(part.value)}"
            case TextPart():
                line = value(part.text)
            case Reasoning():
                line = f"reasoning {value(part.text)}"
            case Call():
                arguments = part.raw if part.arguments is None else part.arguments
                line = f"call {call_id(part.id)} {printable(part.name)}({value(arguments)})"
            case Result():
                kind = "error" if part.is_error else "result"
                words = (kind, call_id(part.call_id), printable(part.name or ""))
                line = f"{' '.join(words).rstrip()} {value(part.content)}"
        if not isinstance(part, Result) and part.signature is not None:
            line += f" signed {value(part.signature)}"
        return f"{line} with {value(part.extra)}" if part.extra else line
