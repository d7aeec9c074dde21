"""YAML in, JSON-like values out, within the limits on nesting and expansion.

Values are built from the parser's events, without recursion: PyYAML's own composer overflows the
C stack on deep input, and its constructor reads `no` as false and `1:30` as 90.
"""

import base64
import math
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import yaml

from loopcheck.cassette.reading import LineError, check_utf8
from loopcheck.data import limits
from loopcheck.data.display import show
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.jsontext import JSON
from loopcheck.data.names import unknown

Place = Sequence[str | int]  # the keys and indices that lead to a value

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_CORE = "tag:yaml.org,2002:"
_WORDS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?")
_NODE_BYTES = 64  # what a value costs in memory, beyond its text

# libyaml refuses escaped surrogates and folds Unicode line ends, so they pass through it masked.
_MASK = f"Z{os.urandom(6).hex()}"
_SURROGATE = rb"(?=(?:u|U0000)[dD][89a-fA-F][0-9a-fA-F]{2})"
_ANY_SURROGATE = re.compile(rb"\\" + _SURROGATE)
_ESCAPE = re.compile(rb"\\(?<!\\\\)((?:\\\\)*+)" + _SURROGATE)  # an odd run of backslashes
_MASKED = re.compile(
    rf"{_MASK}u([dD][89abAB]\w\w){_MASK}u([dD][c-fC-F]\w\w)|{_MASK}(?:u|U0000)(\w{{4}})"
)
_LINE_ENDS = {"\x85": f"{_MASK}N", "\u2028": f"{_MASK}L", "\u2029": f"{_MASK}P"}


def read_yaml(text: str | bytes, *, foreign: bool = False) -> JSON:
    """The one document in `text`. Every key is a string.

    A `foreign` document was written by another program: its binary values become bytes, its other
    tags are ignored, and it may repeat a key.
    """
    data = _mask(text)
    builder = _Builder(foreign, masked=_MASK.encode() in data)
    try:
        for event in yaml.parse(data, _Loader):
            try:
                builder.take(event)
            except (LoopcheckError, ValueError) as error:
                raise LineError(_line(event.start_mark), str(error)) from None
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error) from None
    except yaml.reader.ReaderError as error:
        line = data.count(b"\n", 0, error.position) + 1
        raise LineError(line, f"{error.reason}; write an escape in double quotes") from None
    return builder.document


def line_of(text: str | bytes, place: Place) -> int:
    """The line of `place`, or of the nearest value around it, in text that `read_yaml` took."""
    # PyYAML's composer would be shorter, but refuses an anchor that is defined twice.
    parsed = yaml.parse(_mask(text), _Loader)
    events = (e for e in parsed if isinstance(e, yaml.NodeEvent | yaml.CollectionEndEvent))
    start = node = next(events, None)
    for step in place:
        found = (each for name, each in _entries(node, events) if name == step)
        if (entry := next(found, None)) is None:
            break
        start, node = entry
    return _line(start and start.start_mark)


def is_plain_string(text: str) -> bool:
    """Whether `text` is read as a string when it has no quotes."""
    return text not in _WORDS and not _NUMBER.fullmatch(text)


@dataclass(slots=True)
class _Node:
    """A value, with what an alias to it would cost."""

    value: Any
    size: int = _NODE_BYTES
    height: int = 0
    tag: str | None = None
    anchor: str | None = None
    key: str | None = None  # in a mapping, the key that waits for its value
    merged: dict[str, Any] = field(default_factory=dict)


class _Builder:
    def __init__(self, foreign: bool, masked: bool) -> None:
        self._foreign = foreign
        self._masked = masked
        self._open = [_Node([])]
        self._anchors: dict[str, _Node] = {}
        self._growth = 0

    @property
    def document(self) -> JSON:
        return next(iter(self._open[0].value), None)

    def take(self, event: Any) -> None:
        if isinstance(event, yaml.ScalarEvent):
            self._scalar(event)
        elif isinstance(event, yaml.CollectionStartEvent):
            self._check_depth(1)
            empty: JSON = {} if isinstance(event, yaml.MappingStartEvent) else []
            self._open.append(_Node(empty, tag=event.tag, anchor=event.anchor))
        elif isinstance(event, yaml.CollectionEndEvent):
            self._close(self._open.pop())
        elif isinstance(event, yaml.AliasEvent):
            if (node := self._anchors.get(event.anchor or "")) is None:
                raise ValueError(f"the alias *{event.anchor} has no finished anchor before it")
            self._grow(node.size)
            self._check_depth(node.height)
            self._add(node.value, node.size, node.height)
        elif isinstance(event, yaml.DocumentStartEvent) and self._open[0].value:
            raise ValueError("a second YAML document starts here; a file holds only one")

    def _scalar(self, event: Any) -> None:
        text = _unmask(event.value, event.style == '"') if self._masked else event.value
        parent, value = self._open[-1], text
        is_key = parent.key is None and isinstance(parent.value, dict)
        if event.tag in ("!binary", f"{_CORE}binary") and self._foreign:
            value = base64.b64decode(text)
        elif event.tag:
            self._check_tag(event.tag)
        elif not event.style and not is_key:
            value = self._resolve(text)
        if event.anchor:
            self._anchors[event.anchor] = _Node(value, _NODE_BYTES + len(text))
        if is_key and text == "<<" and not event.style:
            parent.key = _MASK
        else:
            self._add(text if is_key else value, _NODE_BYTES + len(text), 0)

    def _resolve(self, text: str) -> JSON:
        if not (number := _NUMBER.fullmatch(text)):
            return _WORDS.get(text, text)
        if not number.lastindex:
            return int(text)
        if self._foreign and not number[1]:  # YAML 1.1 writers leave the string `1e3` unquoted
            return text
        if math.isinf(value := float(text)):
            raise ValueError(f"{show(text)} is too large for a number; put it in quotes")
        return value

    def _close(self, node: _Node) -> None:
        node.height += 1
        if node.merged:
            node.value = node.merged | node.value
        if node.tag == "!repeat" and not self._foreign:
            node.value = self._repeat(node.value)
            node.size = _NODE_BYTES + len(node.value)
        elif node.tag == "!join" and not self._foreign:
            if not isinstance(node.value, list) or not all(isinstance(v, str) for v in node.value):
                raise ValueError("!join takes a list of strings, as in !join [a, b]")
            node.value = "".join(node.value)
        elif node.tag:
            self._check_tag(node.tag)
        if node.anchor:
            self._anchors[node.anchor] = node
        self._add(node.value, node.size, node.height)

    def _repeat(self, operands: JSON) -> str:
        match operands:
            case [str(text), int(times)] if times >= 0 and not isinstance(times, bool):
                self._grow(max(len(text.encode(errors="surrogatepass")), 1) * times)
                return text * times
        raise ValueError('!repeat takes a string and a count, as in !repeat ["ab", 1000]')

    def _add(self, value: Any, size: int, height: int) -> None:
        parent = self._open[-1]
        parent.size += size
        if height > parent.height:
            parent.height = height
        if isinstance(parent.value, list):
            parent.value.append(value)
        elif parent.key is None:
            if not isinstance(value, str):
                raise ValueError("a key must be a string; text that starts with { needs quotes")
            if value in parent.value and not self._foreign:
                raise ValueError(f"the key {show(value)} appears twice")
            parent.key = value
        elif parent.key is _MASK:
            for source in value if isinstance(value, list) else [value]:
                if not isinstance(source, dict):
                    raise ValueError("<< merges mappings only")
                parent.merged = source | parent.merged
            parent.key = None
        else:
            parent.value[parent.key] = value
            parent.key = None

    def _grow(self, size: int) -> None:
        self._growth += size
        if self._growth > limits.EXPANDED_BYTES:
            raise limits.exceeded("what repeats and aliases expand to", limits.EXPANDED_BYTES)

    def _check_depth(self, height: int) -> None:
        if len(self._open) - 1 + height > limits.NESTING:
            raise ValueError(limits.TOO_DEEP)

    def _check_tag(self, tag: str) -> None:
        if self._foreign or tag == f"{_CORE}str":
            return
        if tag in ("!repeat", "!join"):
            raise ValueError(f"{tag} takes a list in square brackets")
        raise ValueError(unknown("tag", tag.replace(_CORE, "!!"), ("!repeat", "!join")))


def _entries(node: Any, events: Iterator[Any]) -> Iterator[tuple[str | int, tuple[Any, Any]]]:
    """Each key or index in what `node` opens, with the events that start its entry and value."""
    if not isinstance(node, yaml.CollectionStartEvent):
        return
    for index, start in enumerate(events):
        if isinstance(start, yaml.CollectionEndEvent):
            return
        value = start
        if isinstance(node, yaml.MappingStartEvent):
            _skip(start, events)
            value = next(events)
            if isinstance(start, yaml.ScalarEvent):
                yield _unmask(start.value, start.style == '"'), (start, value)
        else:
            yield index, (start, value)
        _skip(value, events)


def _skip(node: Any, events: Iterator[Any]) -> None:
    depth = int(isinstance(node, yaml.CollectionStartEvent))
    while depth:
        event = next(events)
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)


def _mask(text: str | bytes) -> bytes:
    if isinstance(text, str):
        data = text.encode(errors="surrogatepass")
    else:
        check_utf8(data := text)
    if _ANY_SURROGATE.search(data):
        data = _ESCAPE.sub(rb"\g<1>" + _MASK.encode(), data)
    if not data.isascii():
        for character, mask in _LINE_ENDS.items():
            data = data.replace(character.encode(), mask.encode())
    return data


def _unmask(text: str, double_quoted: bool) -> str:
    if _MASK not in text:
        return text
    for character, mask in _LINE_ENDS.items():
        text = text.replace(mask, character)
    return _MASKED.sub(_unescape, text) if double_quoted else text.replace(_MASK, "\\")


def _unescape(found: re.Match[str]) -> str:
    """A pair of `\\u` escapes is one character, as in JSON."""
    if found[3]:
        return chr(int(found[3], 16))
    return bytes.fromhex(found[1] + found[2]).decode("utf-16-be")


def _syntax_error(error: yaml.MarkedYAMLError) -> LineError:
    cause = f"not valid YAML: {error.problem}"
    if "nesting depth" in cause:  # newer parsers have a limit of their own, and look ahead
        return LineError(_line(error.problem_mark), limits.TOO_DEEP)
    if "cannot start any token" in cause:
        cause += "; indent with spaces, not tabs, and quote text that starts with `, @ or %"
    elif error.context and error.context_mark:
        cause += f" ({error.context} from line {_line(error.context_mark)})"
    return LineError(_line(error.problem_mark), cause)


def _line(mark: Any) -> int:
    return int(mark.line) + 1 if mark else 1
