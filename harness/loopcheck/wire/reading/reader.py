"""What every dialect's reader shares: from bytes to JSON events, and how a body ends."""

import re
from abc import ABC, abstractmethod

from loopcheck.data import display, jsontext
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.data.reply import Delta, Finish, Junk, Reply
from loopcheck.wire.errors import describe_failure, reported_error
from loopcheck.wire.framing import Decoder, Frame
from loopcheck.wire.reading.reply_draft import Turn

DONE = "[DONE]"
_NOT_JSON = object()
# Of several finish reasons the gravest holds: a later stop cancels no call, and mends no cut.
_BY_GRAVITY: tuple[Finish | None, ...] = (None, "stop", "calls", "length", "filtered", "error")
_KEEP_ALIVE = re.compile(r":.*|\[?(?:ping|pong|keep[-_ ]?alive|heartbeat)\]?|", re.IGNORECASE)
# The remains of JSON, or bytes that no server would send as a message.
_DEBRIS = re.compile(r'[{}\x00-\x08\ufffd]|"\s*[:,\]]')
_UNKNOWN_FIELD = re.compile(r"[\w-]+(?::|$)")
_CHUNK_KEY = re.compile(r'"(?:choices|delta|candidates)"')


class Reader(ABC):
    """Reads a stream, or the one JSON body that a server may send in its place."""

    def __init__(self, decoder: Decoder, needs_ids: bool) -> None:
        self.done = False
        self.turn = Turn(needs_ids=needs_ids)
        self.faults = self.turn.faults
        self.decoder = decoder
        self._before_events = bytearray()  # lines that are no SSE: perhaps a whole body
        self._is_body = False
        self._closed = False
        self._reply: Reply | None = None
        self.start()

    @abstractmethod
    def start(self) -> None:
        """Set up what the dialect keeps between events."""

    @abstractmethod
    def read_event(self, event: JSONObject, name: str) -> None:
        """Take one event of a stream."""

    @abstractmethod
    def read_whole(self, body: JSONObject) -> bool:
        """Take a response that was not streamed. False where `body` is no such thing."""

    @abstractmethod
    def wrap_up(self) -> None:
        """The turn has ended without a failure: finish its parts, and note what is amiss."""

    def read_done(self) -> None:
        """Take `[DONE]`, which gateways add to any dialect but which ends a turn in only one."""
        self.done = True

    def feed(self, data: bytes) -> list[Delta]:
        for event in self.decoder.feed(data):
            self._read(event)
        return self._take_deltas()

    def close(self) -> list[Delta]:
        if self._closed:
            return []
        self._closed = True
        for event in self.decoder.close():
            self._read(event)
        if not self.faults.event:
            self._read_body(bytes(self._before_events))
        elif not self.turn.ended:
            self.faults.add("cut")
        if self.turn.ended and self.turn.error is None:
            self.wrap_up()
        self.turn.flush()
        return self._take_deltas()

    def reply(self) -> Reply:
        if self._reply is None:
            self.close()
            self._reply = self.turn.reply()
        return self._reply

    def check_finish_and_marker(self) -> None:
        """For dialects that have both a finish reason, which tells of calls, and an end marker."""
        finish, calls = self.turn.finish, self.turn.calls
        if not (self.done or self._is_body):
            self.faults.add("end-marker-missing")
        if finish is None:
            self.faults.add("finish-missing")
        elif finish == "stop" and calls:
            self.faults.add("finish-mismatch", "it is a plain stop, after a call")
        elif finish == "calls" and not calls:
            self.faults.add("finish-mismatch", "it announces calls, and there are none")

    def end_turn(self, finish: Finish, reason: str) -> None:
        """Take a finish reason: `reason` in the dialect's own words, which mean `finish`."""
        if finish == "error":
            self.turn.fail(f"the turn ended with {display.show(reason, 80)}")
        else:
            self.turn.finish = max(self.turn.finish, finish, key=_BY_GRAVITY.index)
        self.turn.ended = True

    def _take_deltas(self) -> list[Delta]:
        deltas, self.turn.deltas = self.turn.deltas, []
        return deltas

    def _read(self, event: Frame | bytes) -> None:
        if isinstance(event, bytes):
            self._read_stray(event)
            return
        self.faults.event += 1
        if self._before_events:
            for line in bytes(self._before_events).splitlines():
                self._read_stray(line)
            self._before_events.clear()
        payload = _parse(event.data)
        if type(payload) is dict and not self.done:  # as nearly all are
            self._read_object(payload, event.name or "")
        elif payload is _NOT_JSON and len(lines := _run_together(event.data)) > 1:
            self.faults.add("missing-blank-line")
            self.faults.event -= 1
            for line in lines:
                self.faults.event += 1
                self._read_data(line, _parse(line), "", last=self._closed and line is lines[-1])
        else:
            self._read_data(event.data, payload, event.name or "", last=self._closed)

    def _read_data(self, data: bytes, payload: JSON, name: str, *, last: bool) -> None:
        if self.done:
            if data.strip() != DONE.encode() and self.turn.error is None:
                self.faults.add("after-end")
        elif payload is _NOT_JSON:
            self._read_not_json(data, name, last=last)
        elif name == "error" and not isinstance(payload, dict):
            self._fail(describe_failure(data))
        else:
            self._read_payload(payload, name)

    def _read_payload(self, payload: JSON, name: str = "") -> None:
        for event in payload if isinstance(payload, list) and payload else [payload]:
            if isinstance(event, dict):
                self._read_object(event, name)
            else:
                self.turn.odd("an event", event, may_hold_arguments=bool(event))

    def _read_object(self, event: JSONObject, name: str) -> None:
        if (error := reported_error(event, name)) is not None:
            self._fail(error)
        elif self.done:
            pass
        elif self.turn.ended and self.turn.error is None:
            self._read_after_finish(event, name)
        else:
            self.read_event(event, name)

    def _read_after_finish(self, event: JSONObject, name: str) -> None:
        """A finish reason that more content follows has ended nothing."""
        turn = self.turn
        progress, turn.ended = turn.progress, False
        self.read_event(event, name)
        if turn.progress == progress:
            turn.ended = True
        else:
            self.faults.add("finish-early")

    def _read_not_json(self, data: bytes, name: str, *, last: bool) -> None:
        text = data.decode(errors="replace")
        if text.strip() == DONE:
            self.read_done()
        elif name == "error":
            self._fail(describe_failure(data))
        elif last and DONE.startswith(text):
            pass  # the body stops on the way to its end marker
        elif _KEEP_ALIVE.fullmatch(text.strip()) and not _DEBRIS.search(text):
            self.faults.add("keep-alive-data")
        elif last and text.lstrip().startswith("{"):
            self.turn.ended = False  # the body stops inside an event
        elif text.encode() != data:
            self.turn.damage("invalid-utf8")
            if (payload := _parse(text)) is not _NOT_JSON:
                self._read_payload(payload, name)
        else:
            self.turn.deltas.append(Junk(text))
            if _DEBRIS.search(text) or self.turn.is_inside_call():
                self.turn.damage("damaged-event", display.show(text, 80))
            else:
                self.faults.add("junk", display.show(text, 80))

    def _read_stray(self, line: bytes) -> None:
        if not self.faults.event:
            self.turn.text_room.spend(len(line))
            self._before_events += line + b"\n"
            return
        text = line.decode(errors="replace")
        if self.done or (_UNKNOWN_FIELD.match(text) and not _CHUNK_KEY.search(text)):
            return
        if (error := reported_error(jsontext.object_or_none(text) or {})) is not None:
            self._fail(error)
        elif _DEBRIS.search(text):
            self.turn.damage("damaged-event", f"{display.show(text, 80)} is outside any event")

    def _read_body(self, body: bytes) -> None:
        self._is_body = True
        self.turn.text_room.left += len(body)
        payload = _parse(body)
        if not body.strip():
            self.faults.add("empty")
        elif isinstance(payload, list) and payload and isinstance(payload[0], dict):
            for event in payload:  # Gemini's stream, where SSE was not asked for
                self.faults.event += 1
                self._read_payload(event)
            if not self.turn.ended:
                self.faults.add("cut")
        elif isinstance(payload, dict) and (error := reported_error(payload)) is not None:
            self._fail(error)
        elif isinstance(payload, dict) and self.read_whole(payload):
            self.turn.ended = True
        elif payload is _NOT_JSON and body.lstrip().startswith((b"{", b"[")):
            self.faults.add("cut", "its JSON is incomplete or broken")
        else:
            self.turn.fail(describe_failure(body), "not-a-reply")

    def _fail(self, message: str) -> None:
        self.turn.fail(message)
        self.done = True


def _parse(data: bytes | str) -> JSON:
    try:
        return jsontext.loads(data) if data else _NOT_JSON
    except ValueError:
        return _NOT_JSON


def _run_together(data: bytes) -> list[bytes]:
    """The lines of `data`, where they are events that lack the blank lines between them."""
    if b"\n" not in data:
        return []
    lines = data.split(b"\n")
    if any(line.strip() == DONE.encode() or jsontext.object_or_none(line) for line in lines):
        return lines
    return []
