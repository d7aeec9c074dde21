"""Runs a loop in any language: a long-lived command that speaks JSON lines."""

import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import partial
from typing import IO

import msgspec

from loopcheck.data import jsontext, limits
from loopcheck.data.crashes import accident_in
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.jsontext import JSONObject
from loopcheck.data.secrets.hiding import hide
from loopcheck.data.text import rejoined, show
from loopcheck.data.transcript import Event, LoopEnd, Text, ToolEnd, ToolStart
from loopcheck.playback.http import HttpRequest, HttpResponse, error_response, json_response
from loopcheck.playback.server import shared_server
from loopcheck.subjects.host import Host
from loopcheck.subjects.process import ProcessSubject
from loopcheck.subjects.task import Abilities

PROTOCOL = 1
_NOISE = "only JSON lines may go to standard output, so log to standard error"


@dataclass(frozen=True)
class Command:
    """A loop in any language: a shell command that speaks JSON lines."""

    line: str


class _Greeting(msgspec.Struct):
    loopcheck: int
    dialects: tuple[str, ...] = ("openai-chat",)
    supports: tuple[str, ...] = ()
    versions: dict[str, str] = {}
    name: str = ""
    tools: tuple[JSONObject, ...] | None = None


class CommandSubject(ProcessSubject):
    def _messages_in(self, output: IO[bytes]) -> Iterator[bytes]:
        return filter(bytes.strip, iter(partial(output.readline, limits.REQUEST_BYTES), b""))

    def _greet(self) -> None:
        failure = f'`{self._command}` did not open with {{"loopcheck": 1, …}}'
        line = self._first_message(60, failure, "; is its output flushed?")
        message = jsontext.object_or_none(line.removeprefix(b"\xef\xbb\xbf")) or {}
        if "loopcheck" not in message:
            raise LoopcheckError(f"{failure}: it printed {_shown(line)}; {_NOISE}")
        try:
            greeting = msgspec.convert(message, _Greeting)
        except msgspec.ValidationError as error:
            raise LoopcheckError(f"the command's opening line: {error}") from None
        if (version := greeting.loopcheck) != PROTOCOL:
            raise LoopcheckError(f"the command speaks protocol {version}, not {PROTOCOL}")
        self.name, self.versions = hide(greeting.name or str(self._command)), greeting.versions
        self.abilities = Abilities.declared(greeting.dialects, greeting.supports, greeting.tools)

    def _converse(self, host: Host, seconds: float) -> LoopEnd:
        url = shared_server().mount(partial(_answer, host))
        try:
            self._outgoing.put(_task_line(host.task_fields, url))
            end = self._listen(host, time.monotonic() + seconds)
            if end.kind != "broke":
                host.note_end()
                time.sleep(host.watch[0])
            return end
        finally:
            shared_server().unmount(url)

    def _listen(self, host: Host, deadline: float) -> LoopEnd:
        shown: list[str] = []
        while True:
            line = self._receive(deadline)
            message = jsontext.object_or_none(line) or {}
            if message.get("error") is not None:
                return read_error(message)
            if "event" in message and (event := _read_event(message)):
                host.listen(event)
                shown += [event.text] if isinstance(event, Text) else []
            elif "event" not in message and isinstance(message.get("text", 0), str | None):
                # In UTF-16 languages, the halves of a pair join as soon as they are side by side.
                return LoopEnd("returned", message["text"] or rejoined("".join(shown)))
            else:
                self.close()
                what = "no event, text or error" if message else _NOISE
                return LoopEnd("broke", f"the command printed {_shown(line)}: {what}")


def _shown(line: bytes) -> str:
    return show(line.decode(errors="replace").strip(), 120)


def _task_line(fields: JSONObject, url: str) -> bytes:
    task = fields | {"cancel": f"{url}/cancel", "approve": f"{url}/approve"}
    task["policy"] = msgspec.structs.asdict(fields["policy"])
    tools = enumerate(fields["tools"])
    task["tools"] = [asdict(tool) | {"url": f"{url}/tools/{n}"} for n, tool in tools]
    # Some line readers, Node's among them, also end a line at these two.
    text = jsontext.dumps(task).replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")
    return text.encode() + b"\n"


def _answer(host: Host, request: HttpRequest) -> HttpResponse:
    """Serves the URLs in a task."""
    tools = {f"/tools/{n}": tool.name for n, tool in enumerate(host.task_fields["tools"])}
    if request.path == "/cancel":
        return json_response(200, {"cancelled": host.cancel.is_set()})
    if request.method == "POST" and request.path == "/approve":
        call = jsontext.object_or_none(request.body) or {}
        allowed = host.approve(str(call.get("name")), call.get("arguments"))
        return json_response(200, {"allowed": allowed})
    if request.method != "POST" or request.path not in tools:
        return error_response(404, "POST a tool's arguments to its `url`")
    try:
        arguments = jsontext.loads(request.body)
    except ValueError:
        arguments = request.body.decode(errors="replace")
    text, failed = host.run_tool(tools[request.path], arguments)
    headers = {"content-type": "text/plain; charset=utf-8"}
    return HttpResponse(500 if failed else 200, headers, [text.encode(errors="replace")])


def _read_event(message: JSONObject) -> Event | None:
    """Takes `{"event": {"type": "text", …}}`, and also the flat `{"event": "text", …}`."""
    fields = message["event"] if isinstance(message["event"], dict) else message
    kind = str(fields.get("type", message["event"])).lower().replace("_", "").replace("-", "")
    if kind == "text" and isinstance(fields.get("text"), str):
        return Text(fields["text"])
    if kind == "toolstart":
        return ToolStart(fields.get("id", ""), fields.get("name", ""), fields.get("arguments"))
    return ToolEnd(fields.get("id", ""), fields.get("result")) if kind == "toolend" else None


def read_error(message: JSONObject) -> LoopEnd:
    """`crashed` says whether the error was an accident. Without it, the error's words decide."""
    error, crashed = message["error"], message.get("crashed")
    text = error if isinstance(error, str) else show(error)
    if crashed is None:
        return LoopEnd("raised", text, accident=accident_in(text))
    return LoopEnd("raised", text, accident="bug" if crashed else None)
