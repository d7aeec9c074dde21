"""Tells a command's messages from whatever else it prints."""

import os
import re
import select
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, NamedTuple

from loopcheck.data import jsontext, limits
from loopcheck.data.crashes import accident_in
from loopcheck.data.jsontext import JSONObject
from loopcheck.data.text import show
from loopcheck.data.transcript import Done, Event, LoopEnd, Text, ToolEnd, ToolStart
from loopcheck.subjects.last_output import LastOutput

_ENDING_KEYS = {"text", "error", "crashed"}
# Where a message may begin inside a line. Some languages sort an object's keys.
_START = re.compile(
    rb'\{\s*"(loopcheck|dialects|supports|name|versions|tools'
    rb'|event|arguments|text|error|crashed|session)"'
)
_MOST_STARTS = 20
_CATCHING_UP = 0.2  # seconds, which only endless output uses up
_SEARCHED_BYTES = 1 << 22  # at the end of a line, for a message with other output in front of it


class PrintedMessage(NamedTuple):
    fields: JSONObject
    line: bytes
    before: bytes  # the end of other output on the same line
    at: float

    @property
    def is_plain(self) -> bool:
        """Whether it is an ending just as the protocol has it, which a log line seldom is."""
        has_words = isinstance(self.fields.get("error"), str | None)
        keys = self.fields.keys() - ({"session"} if self.fields.get("session") is None else set())
        return not self.before and keys <= _ENDING_KEYS and has_words

    @property
    def form(self) -> object:
        """Equal for lines that the same statement of a program could have printed."""
        is_labelled = self.before and self.before in b" \t:="
        kinds = {(key, isinstance(value, dict)) for key, value in self.fields.items()}
        return bool(self.before), bool(is_labelled), frozenset(kinds)


def messages_in(
    output: IO[bytes], other: LastOutput, unfinished: bytearray
) -> Iterator[PrintedMessage]:
    """The rest goes to `other`. `unfinished` holds the line that is being printed."""
    while True:
        _is_readable(output, None)
        at = time.time()  # before the pipe is emptied, which is what `catch_up` waits for
        if not (data := os.read(output.fileno(), 1 << 16)):
            break
        at = time.time() if sys.platform == "win32" else at
        ended, line_end, rest = data.rpartition(b"\n")
        if line_end:
            block = bytes(unfinished) + ended
            unfinished.clear()
            for line in block.split(b"\n") if b"{" in block else [block]:
                yield from _message_in(line, at, other)
        unfinished += rest
        if len(unfinished) > limits.REQUEST_BYTES:
            other.add(unfinished)
            unfinished.clear()
    line = bytes(unfinished)
    unfinished.clear()
    yield from _message_in(line, time.time(), other)


def catch_up(output: IO[bytes]) -> None:
    """Wait until what is printed so far has its time, so that it is known what came first."""
    deadline = time.monotonic() + _CATCHING_UP
    with suppress(ValueError, OSError):  # the process has ended
        while _is_readable(output, 0) and time.monotonic() < deadline:
            time.sleep(0.0005)


def _is_readable(output: IO[bytes], milliseconds: int | None) -> bool:
    """Windows cannot wait on a pipe, so there the order is as the threads saw it."""
    if sys.platform == "win32":
        return False
    waiting = select.poll()  # `select` takes no descriptor over 1,023, which many jobs reach
    waiting.register(output, select.POLLIN)
    return bool(waiting.poll(milliseconds))


def _message_in(line: bytes, at: float, other: LastOutput) -> Iterator[PrintedMessage]:
    line = line.removeprefix(b"\xef\xbb\xbf")
    start, fields = _last_object(line)
    if "loopcheck" in fields or read_event(fields) or read_ending(fields):
        other.add(line[:start] + b"\n" if line[:start].strip() else b"")
        yield PrintedMessage(fields, line[start:] + b"\n", line[:start][-1:], at)
    elif line.strip():
        other.add(line + b"\n")


def _last_object(line: bytes) -> tuple[int, JSONObject]:
    """The JSON object with which the line ends, after its offset."""
    if not line.rstrip().endswith(b"}"):
        return 0, {}
    if (whole := jsontext.object_or_none(line)) is not None:
        return line.index(b"{"), whole
    starts = [found.start() for found in _START.finditer(line, max(len(line) - _SEARCHED_BYTES, 0))]
    for start in dict.fromkeys(starts[:_MOST_STARTS] + starts[-_MOST_STARTS:]):
        if fields := jsontext.object_or_none(line[start:]):
            return start, fields
    return 0, {}


def read_event(message: JSONObject) -> Event | Done | None:
    """Takes `{"event": {"type": "text", …}}`, and also the flat `{"event": "text", …}`."""
    if "event" not in message:
        return None
    fields = message["event"] if isinstance(message["event"], dict) else message
    kind = str(fields.get("type", message["event"])).lower().replace("_", "").replace("-", "")
    if kind == "text" and isinstance(fields.get("text"), str):
        return Text(fields["text"])
    if message["event"] == {"type": "done"}:  # in any other form, it is likelier a log
        return Done()
    if kind == "toolstart":
        return ToolStart(fields.get("id", ""), fields.get("name", ""), fields.get("arguments"))
    return ToolEnd(fields.get("id", ""), fields.get("result")) if kind == "toolend" else None


def read_ending(message: JSONObject) -> LoopEnd | None:
    if "event" in message:
        return None
    if message.get("error") is not None:
        return read_error(message)
    is_answer = isinstance(message.get("text", 0), str | None)
    return LoopEnd("returned", message["text"] or "") if is_answer else None


def read_error(message: JSONObject) -> LoopEnd:
    """`crashed` says whether the error was an accident. Without it, the error's words decide."""
    error, crashed = message["error"], message.get("crashed")
    text = error if isinstance(error, str) else show(error)
    if crashed is None:
        return LoopEnd("raised", text, accident=accident_in(text))
    return LoopEnd("raised", text, accident="bug" if crashed else None)
