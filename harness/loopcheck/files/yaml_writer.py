"""JSON-like values in, compact YAML out, such that `read_yaml` gives the same values back.

PyYAML's emitters cannot do this: one corrupts U+0085, and the other refuses lone surrogates.
"""

import io
import math
import re
import textwrap
from collections.abc import Iterator

from loopcheck.data import limits
from loopcheck.data.errors import LimitError, LoopcheckError
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.data.text import common_length
from loopcheck.files.yaml_reader import is_plain_string

_WIDTH = 100
_LONGEST_KEY = 200  # YAML needs a `?` before a key of over 1,024 bytes
_SHORTEST_RUN = 200
_WINDOW = 1 << 16

_SPECIAL = r"\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff"
_NEEDS_ESCAPE = re.compile(f"[{_SPECIAL}]")
_ESCAPED = re.compile(rf'[{_SPECIAL}\n"\\]')
_ESCAPES = {"\n": r"\n", "\r": r"\r", "\t": r"\t", '"': r"\"", "\\": r"\\"}
_PLAIN_IN_BLOCK = re.compile(r"[\w/$(](?:[^:#]|:(?=\S)|(?<=\S)#)*(?<! )")
_PLAIN_IN_FLOW = re.compile(r"[\w/$(][-\w/$()+=.!' ]*(?<! )")
_PROSE = re.compile(r"\S++(?: \S++)++")
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


def write_yaml(document: JSONObject) -> str:
    return encode_yaml(document).decode()


def encode_yaml(document: JSONObject) -> bytes:
    """For a file. As a string, a document with one emoji in it takes four times the memory."""
    data = io.BytesIO()
    data.writelines(f"{line}\n".encode() for line in _block(document, 0))
    return data.getvalue()


def _block(value: JSONObject | list[JSON], indent: int) -> Iterator[str]:
    if indent // 2 >= limits.NESTING:
        raise LimitError(limits.TOO_DEEP)
    margin = " " * indent
    if isinstance(value, list):
        for item in value:
            lines = _entry(f"{margin}-", item, indent + 2)
            head = next(lines)
            yield f"{head} {next(lines)[indent + 2 :]}" if head == f"{margin}-" else head
            yield from lines
        return
    for key, item in value.items():
        name = _string(str(key), _PLAIN_IN_FLOW)
        if len(name) > _LONGEST_KEY:
            yield f"{margin}? {name}"
            name = ""
        if indent == 0 and key == "turns" and isinstance(item, list) and item:
            yield f"{name}:"  # one turn a line, however short they are
            yield from _block(item, 2)
        else:
            yield from _entry(f"{margin}{name}:", item, indent + 2)


def _entry(head: str, value: JSON, indent: int) -> Iterator[str]:
    if isinstance(value, str):
        yield from _text(head, value, " " * indent)
    elif not isinstance(value, dict | list) or not value:
        yield f"{head} {_flow(value, math.inf)}"
    elif line := _flow(value, _WIDTH - len(head) - 1):
        yield f"{head} {line}"
    else:
        yield head
        yield from _block(value, indent)


def _flow(value: JSON, room: float) -> str | None:
    """`value` on one line, if that takes no more than `room` characters."""
    if room < 0:
        return None
    if isinstance(value, dict | list):
        items = []
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            label = f"{_string(str(key), _PLAIN_IN_FLOW)}: " if isinstance(value, dict) else ""
            if (text := _flow(item, room - len(label) - 2)) is None:
                return None
            items.append(label + text)
            room -= len(items[-1]) + 2
        return ("{%s}" if isinstance(value, dict) else "[%s]") % ", ".join(items)
    if not isinstance(value, str):
        text = _constant(value)
    elif len(value) > room:
        text = _repeats(value) or value
    elif "\n\n" in value and value.endswith("\n") and len(value) > _WIDTH // 2:
        return None
    else:
        text = _string(value, _PLAIN_IN_FLOW)
    return text if len(text) <= room else None


def _constant(value: JSON) -> str:
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
        return repr(value)
    raise LoopcheckError(f"{value!r} is not JSON, so a cassette cannot hold it")


def _text(head: str, text: str, margin: str) -> Iterator[str]:
    if repeats := _repeats(text):
        yield f"{head} {repeats}"
    elif "\n" in (text if len(text) > _WIDTH // 2 else text.strip("\n")):
        yield from _lines(head, text, margin)
    elif len(head) + len(text) >= _WIDTH and _is_prose(text):
        yield f"{head} >-"
        width = max(_WIDTH - len(margin), _WIDTH // 2)
        for line in textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False):
            yield margin + line
    else:
        yield f"{head} {_string(text, _PLAIN_IN_BLOCK)}"


def _is_prose(text: str) -> bool:
    return text[:1].isalpha() and bool(_PROSE.fullmatch(text)) and not _NEEDS_ESCAPE.search(text)


def _lines(head: str, text: str, margin: str) -> Iterator[str]:
    """One source line for each line of `text`."""
    lines = (found[0] for found in _LINE.finditer(text))
    # A block cannot start with white space, and spaces at its lines' ends do not survive editors.
    if _NEEDS_ESCAPE.search(text) or text[0] in " \n" or " \n" in text or text[-1] == " ":
        yield f'{head} "\\'
        for line in lines:
            yield margin + ("\\" if line[0] == " " else "") + _escape(line) + "\\"
        yield f'{margin}"'
        return
    yield head + (" |+" if text.endswith("\n\n") else " |" if text.endswith("\n") else " |-")
    for line in lines:
        yield "" if line == "\n" else margin + line.removesuffix("\n")


def _string(text: str, plain: re.Pattern[str]) -> str:
    if "\n" not in text and not _NEEDS_ESCAPE.search(text):
        if len(text) < 1000 and plain.fullmatch(text) and is_plain_string(text):
            return text
        if '"' in text or "\\" in text:
            return "'" + text.replace("'", "''") + "'"
    return f'"{_escape(text)}"'


def _escape(text: str) -> str:
    return _ESCAPED.sub(_escape_one, text)


def _escape_one(found: re.Match[str]) -> str:
    character, following = found[0], found.string[found.end() : found.end() + 1]
    if "\ud800" <= character <= "\udbff" and "\udc00" <= following <= "\udfff":
        return f"\\U{ord(character):08x}"  # two `\u` escapes would be read as one character
    return _ESCAPES.get(character) or ascii(character)[1:-1]


def _repeats(text: str) -> str | None:
    """`text` in terms of `!repeat`, if much of it is one piece over and over."""
    if not _run(text):
        return None
    pieces = list(_pieces(text))
    return pieces[0] if len(pieces) == 1 else f"!join [{', '.join(pieces)}]"


def _pieces(text: str) -> Iterator[str]:
    if run := _run(text):
        start, period, times = run
        yield from _pieces(text[:start])
        yield f"!repeat [{_string(text[start : start + period], _PLAIN_IN_FLOW)}, {times}]"
        yield from _pieces(text[start + period * times :])
    elif text:
        yield _string(text, _PLAIN_IN_FLOW)


def _run(text: str) -> tuple[int, int, int] | None:
    """The start, period and count of a run that covers at least a quarter of `text`."""
    if len(text) < _SHORTEST_RUN:
        return None
    for anchor in (len(text) // 2, len(text) // 4, len(text) * 3 // 4):
        probe = text[anchor : anchor + min(len(text) // 8, 4096)]
        period = text.find(probe, anchor + 1, anchor + 2 * len(probe)) - anchor
        if period <= 0:
            continue
        start, times = _run_through(text, anchor, period)
        if times >= 8 and times * period >= max(_SHORTEST_RUN, len(text) // 4):
            return start, period, times
    return None


def _run_through(text: str, anchor: int, period: int) -> tuple[int, int]:
    """The run's start and count, found a window at a time: `text` may be too large to copy."""

    def pair(low: int, high: int) -> tuple[str, str]:
        return text[low:high], text[low + period : high + period]

    start = end = anchor
    while shared := common_length(*(side[::-1] for side in pair(max(start - _WINDOW, 0), start))):
        start -= shared
    while shared := common_length(*pair(end, end + _WINDOW)):
        end += shared
    return start, 1 + (end - start) // period
