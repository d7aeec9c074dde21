"""YAML in, JSON-like values out, within the limits on nesting and expansion.

Values are built from the parser's events, without recursion: PyYAML's own composer overflows the
C stack on deep input, and its constructor reads `no` as false and `1:30` as 90.
"""

import base64
import io
import math
import os
import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import yaml

from loopcheck.data import limits
from loopcheck.data.display import clip, printable, show
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.jsontext import JSON
from loopcheck.data.names import unknown
from loopcheck.files.reading import LineError, check_utf8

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
# `city:Paris` and its like. The colons in `http://` and `10:30` were never meant to end a key.
_RUN_TOGETHER = re.compile(r"""["']?((?!\d+:\d)[\w$.-]++)["']? ?(:(?! |//|$)|[：﹕=])\s*""")
_CUT_QUOTE = re.compile(r"""[\w$.-]++:["'][^"']*""")  # the key that `{note:"a: b"}` gets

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
    tags are ignored, and it may repeat a key or leave out a key's colon and value.
    """
    data = _mask(text)
    builder = _Builder(data, foreign)
    try:
        for event in yaml.parse(data, _Loader):
            try:
                builder.take(event)
            except LineError:
                raise
            except (LoopcheckError, ValueError) as error:
                raise LineError(_line(event.start_mark), str(error)) from None
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, data) from None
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


def bare_items(text: str | bytes) -> set[str]:
    """The texts that stand without quotes directly inside square brackets."""
    items, in_brackets = set(), [False]
    for event in yaml.parse(_mask(text), _Loader):
        if isinstance(event, yaml.CollectionStartEvent):
            is_list = isinstance(event, yaml.SequenceStartEvent)
            in_brackets.append(is_list and bool(event.flow_style))
        elif isinstance(event, yaml.CollectionEndEvent):
            in_brackets.pop()
        elif isinstance(event, yaml.ScalarEvent) and in_brackets[-1] and not event.style:
            items.add(_unmask(event.value, False))
    return items


def colon_fix(text: str) -> str | None:
    """What to write, if `text` looks like a key and its value that YAML reads as one string."""
    if not (found := _RUN_TOGETHER.match(text)):
        return None
    meant = printable(clip(f"{found[1]}: {text[found.end() :]}", 60))
    if found[2] == ":" and not text[found.end(2) : found.end()].isascii():
        return f"what follows the colon only looks like a space; type a plain one, as in `{meant}`"
    if found[2] == ":":
        return f"put a space after the colon, as in `{meant}`"
    return f"write a plain colon and a space in place of `{found[2]}`, as in `{meant}`"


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
    def __init__(self, data: bytes, foreign: bool) -> None:
        self._foreign = foreign
        self._masked = _MASK.encode() in data
        self._tokens = yaml.scan(data, _Loader)  # read only as far as an empty value needs
        self._recent: deque[Any] = deque(maxlen=2)  # the events before the current one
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
        self._recent.append(event)

    def _scalar(self, event: Any) -> None:
        text = _unmask(event.value, event.style == '"') if self._masked else event.value
        parent, value = self._open[-1], text
        is_key = parent.key is None and isinstance(parent.value, dict)
        if event.tag in ("!binary", f"{_CORE}binary") and self._foreign:
            value = base64.b64decode(text)
        elif event.tag:
            self._check_tag(event.tag)
        elif not event.style and not is_key:
            if not text and parent.key is not None and not self._foreign:
                self._check_colon(parent.key)
            value = self._resolve(text)
        elif not event.style and not self._foreign and _CUT_QUOTE.fullmatch(text):
            raise ValueError(f"{show(text, 60)} is read as a key; put a space after its colon")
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

    def _check_colon(self, key: str) -> None:
        """YAML reads `{a}` as `{a: null}`. Only the tokens tell it from `{a: }`, which is meant."""
        before, written = self._recent
        later = (t for t in self._tokens if t.start_mark.index >= written.end_mark.index)
        if key is not _MASK and not isinstance(next(later), yaml.ValueToken):
            raise LineError(_line(written.start_mark), _no_value(key, written, before))

    def _check_depth(self, height: int) -> None:
        if len(self._open) - 1 + height > limits.NESTING:
            raise ValueError(limits.TOO_DEEP)

    def _check_tag(self, tag: str) -> None:
        if self._foreign or tag == f"{_CORE}str":
            return
        if tag in ("!repeat", "!join"):
            raise ValueError(f"{tag} takes a list in square brackets")
        raise ValueError(unknown("tag", tag.replace(_CORE, "!!"), ("!repeat", "!join")))


def _is_bare(event: Any) -> bool:
    return isinstance(event, yaml.ScalarEvent) and not event.style and bool(event.value)


def _no_value(key: str, written: Any, before: Any) -> str:
    """Why `key` has no value. `written` is its event, and `before` the one that came before."""
    cause = f"{show(key, 60)} is read as a key with no value"
    fix = colon_fix(key) if _is_bare(written) else None
    if not (_is_bare(written) and _is_bare(before)):
        mend = "add a colon and the value, or `: null` for none; text in braces needs quotes"
        return f"{cause}; {fix or mend}"
    value = _unmask(before.value, False)
    if fix:
        return f"{cause}; {fix}, or use quotes if it belongs to the text before the comma"
    if _NUMBER.fullmatch(value) and key[0].isdecimal():
        mend = "write a number as 1000 or 1.5, and put text in quotes"
    else:
        mend = "put the whole text in quotes, or give the key a colon and a value"
    return f"{cause}, because the comma ends {show(value, 60)}; {mend}"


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


def _syntax_error(error: yaml.MarkedYAMLError, data: bytes) -> LineError:
    cause = f"not valid YAML: {error.problem}"
    if "nesting depth" in cause:  # newer parsers have a limit of their own, and look ahead
        return LineError(_line(error.problem_mark), limits.TOO_DEEP)
    if run_together := _colon_error(error, data):
        return run_together
    if "found unexpected ':'" in cause:
        cause += "; put a space after the colon, or the text in quotes"
    elif "cannot start any token" in cause:
        cause += "; indent with spaces, not tabs, and quote text that starts with `, @ or %"
    elif error.context and error.context_mark:
        cause += f" ({error.context} from line {_line(error.context_mark)})"
    return LineError(_line(error.problem_mark), cause)


def _colon_error(error: yaml.MarkedYAMLError, data: bytes) -> LineError | None:
    """The parser stumbles over a line such as `say:Hi` only when it gets to the next key."""
    if "could not find expected ':'" in str(error.problem):
        last = _line(error.context_mark)
    elif "mapping values are not allowed" in str(error.problem):
        last = _line(error.problem_mark) - 1
    else:
        return None
    lines = enumerate(islice(io.BytesIO(data), last), 1)
    number, line = max((each for each in lines if each[1].strip()), default=(0, b""))
    text = _unmask(line.decode(errors="replace"), False).lstrip("- ").rstrip()
    fix = colon_fix(text) if ": " not in text else None
    return LineError(number, f"not valid YAML: this line has no key; {fix}") if fix else None


def _line(mark: Any) -> int:
    return int(mark.line) + 1 if mark else 1
