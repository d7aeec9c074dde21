"""The JSON lines that a command speaks, and the URLs through which it reaches its host."""

import msgspec

from loopcheck.data import jsontext
from loopcheck.data.conduct import LoopEnd
from loopcheck.data.crashes import accident_in
from loopcheck.data.display import show
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.events import Event, Text, ToolEnd, ToolStart
from loopcheck.data.jsontext import JSONObject
from loopcheck.playback.http import HttpRequest, HttpResponse, error_response, json_response
from loopcheck.subjects.base import Assignment, Host
from loopcheck.subjects.fixed_tools.stand_ins import spec_of
from loopcheck.subjects.task import Abilities

PROTOCOL = 1

_HARNESS_ONLY = ("cancelled", "close_at", "origin", "watch", "longest_watch")


class _Greeting(msgspec.Struct):
    loopcheck: int
    dialects: tuple[str, ...] = ("openai-chat",)
    supports: tuple[str, ...] = ()
    versions: dict[str, str] = {}
    name: str = ""
    tools: tuple[JSONObject, ...] | None = None


def read_greeting(line: bytes) -> tuple[Abilities, dict[str, str], str] | None:
    """The command's abilities, its packages' versions and its name; None for any other line."""
    message = jsontext.object_or_none(line.removeprefix(b"\xef\xbb\xbf"))
    if not message or "loopcheck" not in message:
        return None
    try:
        greeting = msgspec.convert(message, _Greeting)
    except msgspec.ValidationError as error:
        raise LoopcheckError(f"the command's opening line: {error}") from None
    if greeting.loopcheck != PROTOCOL:
        raise LoopcheckError(f"the command speaks protocol {greeting.loopcheck}, not {PROTOCOL}")
    fixed = None if greeting.tools is None else tuple(map(spec_of, greeting.tools))
    return Abilities(greeting.dialects, greeting.supports, fixed), greeting.versions, greeting.name


def task_line(assignment: Assignment, url: str) -> bytes:
    task = {k: v for k, v in vars(assignment).items() if k not in _HARNESS_ONLY}
    task["tools"] = [
        {
            "name": tool.name,
            "description": tool.description,
            "parameters": tool.parameters,
            "url": f"{url}/tools/{position}",
        }
        for position, tool in enumerate(assignment.tools)
    ]
    task["policy"] = msgspec.structs.asdict(assignment.policy)
    task["cancel"], task["approve"] = f"{url}/cancel", f"{url}/approve"
    # Some line readers, Node's among them, also end a line at these two.
    text = jsontext.dumps(task).replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")
    return text.encode() + b"\n"


def read_event(message: JSONObject) -> Event | None:
    """Takes `{"event": {"type": "text", …}}`, and also the flat `{"event": "text", …}`."""
    fields = message["event"] if isinstance(message["event"], dict) else message
    kind = str(fields.get("type", message["event"])).lower().replace("_", "").replace("-", "")
    if kind == "text" and isinstance(fields.get("text"), str):
        return Text(fields["text"])
    if kind == "toolstart":
        return ToolStart(fields.get("id", ""), fields.get("name", ""), fields.get("arguments"))
    if kind == "toolend":
        return ToolEnd(fields.get("id", ""), fields.get("result"))
    return None


def read_error(message: JSONObject) -> LoopEnd:
    """`crashed` says whether the error was an accident. Without it, the error's words decide."""
    error, crashed = message["error"], message.get("crashed")
    text = error if isinstance(error, str) else show(error)
    if crashed is None:
        return LoopEnd("raised", text, accident=accident_in(text))
    return LoopEnd("raised", text, accident="bug" if crashed else None)


class HostEndpoints:
    def __init__(self, assignment: Assignment, host: Host) -> None:
        self._tools = {f"/tools/{n}": tool.name for n, tool in enumerate(assignment.tools)}
        self._host = host
        self._cancelled = assignment.cancelled

    def answer(self, request: HttpRequest) -> HttpResponse:
        if request.path == "/cancel":
            return json_response(200, {"cancelled": self._cancelled})
        if request.method == "POST" and request.path == "/approve":
            call = jsontext.object_or_none(request.body) or {}
            decision = self._host.approve(str(call.get("name")), call.get("arguments"))
            self._cancelled |= decision.cancel
            return json_response(200, {"allowed": decision.allowed})
        if request.method == "POST" and request.path in self._tools:
            try:
                arguments = jsontext.loads(request.body)
            except ValueError:
                arguments = request.body.decode(errors="replace")
            answer = self._host.run_tool(self._tools[request.path], arguments)
            self._cancelled |= answer.cancel
            headers = {"content-type": "text/plain; charset=utf-8"}
            body = answer.text.encode(errors="replace")
            return HttpResponse(500 if answer.failed else 200, headers, [body])
        return error_response(404, "POST a tool's arguments to its `url`")
