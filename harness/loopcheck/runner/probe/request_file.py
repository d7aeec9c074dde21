"""Reads a user's file of requests: one body a line, bare or as a vendor's batch file wraps it."""

from dataclasses import dataclass, field, fields
from json import JSONDecodeError
from pathlib import Path

from loopcheck import files
from loopcheck.data import limits
from loopcheck.data.conversation import Request
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.jsontext import JSONObject, loads
from loopcheck.data.text import count, printable, show
from loopcheck.wire import Dialect, dialect_for_path
from loopcheck.wire.shapes import as_object, object_at, only, text_at, too_deep

_WRAPPERS = ("body", "params", "request")  # OpenAI's, Anthropic's and Gemini's
_CONFIGS = ("generationConfig", "generation_config")  # where Gemini keeps its options
# The names of the token limit in each dialect, the usual one first.
_LIMITS = {
    "openai-chat": ("max_tokens", "max_completion_tokens"),
    "anthropic-messages": ("max_tokens",),
    "openai-responses": ("max_output_tokens",),
    "gemini": ("maxOutputTokens", "max_output_tokens"),
}
_MOST_SHOWN = 10


@dataclass(frozen=True)
class WrittenRequest(Request):
    """One that is sent as its author wrote it."""

    body: JSONObject = field(default_factory=dict)

    def as_written(self, dialect: Dialect, limit_field: str | None, more: JSONObject) -> JSONObject:
        """With this request's model and token limit, and with the fields of `more`."""
        body, names = self.body | more, _LIMITS[dialect.name]
        if dialect.name == "gemini":  # the path names the model
            key = next((each for each in _CONFIGS if each in self.body), _CONFIGS[0])
            config = object_at(self.body, key) | as_object(more.get(_CONFIGS[0]))
            body = {name: value for name, value in body.items() if name not in ("model", *_CONFIGS)}
            return body | {key: self._limited(config, names, names[0])}
        return self._limited(body | {"model": self.model}, names, limit_field or names[0])

    def _limited(self, options: JSONObject, names: tuple[str, ...], usual: str) -> JSONObject:
        used = [name for name in names if options.get(name) is not None] or [usual]
        return options | dict.fromkeys(used, self.max_tokens)


def read_requests(path: Path, dialect: Dialect, reply_tokens: int) -> dict[int, WrittenRequest]:
    """By line number. One error names the lines that cannot be sent."""
    if dialect.name not in _LIMITS:
        raise LoopcheckError(f"a file of requests cannot be sent in {dialect.name}")
    requests, problems = {}, []
    try:
        text = files.read_content(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        number = error.object.count(b"\n", 0, error.start) + 1
        raise LoopcheckError(f"{path}, line {number}: it is not UTF-8; save it as that") from None
    for number, line in enumerate(text.split("\n"), 1):
        try:
            if line.strip():
                requests[number] = _read(line, dialect, reply_tokens)
        except ValueError as error:
            problems.append(printable(f"{path}, line {number}: {error}"))
    if rest := problems[_MOST_SHOWN:]:
        problems[_MOST_SHOWN:] = [f"and {count(len(rest), 'more line')}"]
    if problems or not requests:
        raise LoopcheckError("\n".join(problems) or f"{path} holds no request")
    return requests


def _read(line: str, dialect: Dialect, reply_tokens: int) -> WrittenRequest:
    try:
        entry = loads(line)
    except ValueError as error:
        cause = (
            f"{error.msg} at column {error.colno}" if isinstance(error, JSONDecodeError) else error
        )
        raise ValueError(f"it is not JSON ({cause}); write one whole request a line") from None
    if not isinstance(entry, dict):
        raise ValueError("it is not a JSON object; write one request a line")
    if too_deep(entry):
        raise ValueError(limits.TOO_DEEP)
    body, key = entry, dialect.messages_key
    if key not in entry:
        body = next(filter(None, (object_at(entry, each) for each in _WRAPPERS)), entry)
        # A batch line's URL only tells its dialect. Nothing is ever sent there.
        if (url := text_at(entry, "url")) and dialect_for_path(url) != dialect.name:
            raise ValueError(f"it is for {show(url, 60)}, and the dialect is {dialect.name}")
    if not body.get(key):
        raise ValueError(f"it has no `{key}`, which a request in {dialect.name} needs")
    request = dialect.read_request(body, ":generateContent")
    if defect := next((each for each in request.defects if each.code == "malformed"), None):
        raise ValueError(f"{defect.where}: {defect.message}")
    _check_cost(body, min(request.max_tokens or reply_tokens, reply_tokens))
    return WrittenRequest(**{f.name: getattr(request, f.name) for f in fields(request)}, body=body)


def _check_cost(body: JSONObject, limit: int) -> None:
    options = body | object_at(body, _CONFIGS[0]) | object_at(body, _CONFIGS[1])
    if limit < 1:
        raise ValueError("its token limit is below 1")
    for name in ("n", "candidateCount", "candidate_count"):
        if options.get(name) not in (None, 1):
            raise ValueError(f"`{name}` asks for several replies; repeat the line instead")
    if body.get("background"):
        raise ValueError("`background` asks for a reply that has to be fetched later")
    thinking = only(int, object_at(body, "thinking").get("budget_tokens")) or 0
    if (only(int, body.get("max_tokens")) or 0) > thinking >= limit:
        raise ValueError(f"it may think for {thinking:,} tokens; raise --reply-tokens above that")
