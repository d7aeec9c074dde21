"""Writes JSON-like values as compact YAML that `read_yaml` reads back as the same values."""

import io
import json
import math
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

import yaml

from loopcheck.data import limits
from loopcheck.data.errors import LimitError, LoopcheckError
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.files.yaml_reader import CONSTANT, MASK, RUN_TOGETHER, TAG, Loader

_WIDTH = 100
_SHORTEST_RUN = 200

_SPECIAL = r"\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff"
_ESCAPED = re.compile(rf'([\ud800-\udbff](?=[\udc00-\udfff]))|[{_SPECIAL}\n"\\]')
# libyaml refuses lone surrogates, and makes one escaped lump of a body with a CR or an emoji.
# It gets a placeholder for such text, and so never copies a body that is near the size limit.
_HELD_BACK = re.compile(rf"[{_SPECIAL}\n\U00010000-\U0010ffff]")
_PLACEHOLDER = re.compile(rf"{MASK}(\d+)_+")


def write_yaml(document: JSONObject) -> bytes:
    """As a string, a document with one emoji in it would take four times the memory."""
    nodes, data = _Representer(), io.BytesIO()
    root = nodes.node(document, 0)
    for line in yaml.serialize(root, Dumper=_Dumper, width=_WIDTH, allow_unicode=True).splitlines():
        margin = " " * (len(line) - len(line.lstrip("-?: ")) + 2)
        filled = _PLACEHOLDER.sub(lambda found: next(nodes.held[int(found[1])]), line)
        data.write(f"{filled}\n".encode())
        for number in _PLACEHOLDER.findall(line):
            rest = nodes.held[int(number)]
            data.writelines(f"{each and margin}{each}\n".encode() for each in rest)
    return data.getvalue()


class _Dumper(yaml.CBaseDumper):
    yaml_implicit_resolvers = Loader.yaml_implicit_resolvers  # to quote what would be no string


class _Representer:
    def __init__(self) -> None:
        self.held: list[Iterator[str]] = []  # the lines that take each placeholder's place

    def node(self, value: JSON, depth: int) -> Any:
        if isinstance(value, str):
            return self._repeats(value) or self._text(value, inline=False)
        if isinstance(value, int | None) or (isinstance(value, float) and math.isfinite(value)):
            return yaml.ScalarNode(CONSTANT, json.dumps(value))
        if not isinstance(value, dict | list):
            raise LoopcheckError(f"{value!r} is not JSON, so a cassette cannot hold it")
        if depth >= limits.NESTING:
            raise LimitError(limits.TOO_DEEP)
        node: Any
        if isinstance(value, list):
            node = yaml.SequenceNode(f"{TAG}seq", [self.node(item, depth + 1) for item in value])
        else:
            pairs = [(self._text(str(k)), self.node(v, depth + 1)) for k, v in value.items()]
            node = yaml.MappingNode(f"{TAG}map", pairs)
        # At the top, a list of turns or entries has a line for each, however short they are.
        outermost = depth == 0 or (depth == 1 and any(isinstance(each, dict) for each in value))
        node.flow_style = not outermost and _width(node) <= _WIDTH - 12 - 2 * depth
        return node

    def _text(self, text: str, inline: bool = True) -> Any:
        if not _HELD_BACK.search(text):
            style = '"' if not text else "'" if RUN_TOGETHER.match(text) else None
            return yaml.ScalarNode(f"{TAG}str", text, style=style)
        if inline or "\n" not in (text if len(text) > _WIDTH // 2 else text.strip("\n")):
            quoted = f'"{_ESCAPED.sub(_escaped, text)}"'
            lines, width = iter([quoted]), len(quoted)
        else:
            lines, width = _lines(text), 2 * _WIDTH
        # As wide as what it stands for, up to where libyaml takes a key for a long one
        placeholder = f"{MASK}{len(self.held)}_".ljust(min(width, 2 * _WIDTH), "_")
        self.held.append(lines)
        return yaml.ScalarNode(f"{TAG}str", placeholder)

    def _repeats(self, text: str) -> Any:
        """`text` in terms of `!repeat`, if much of it is one piece over and over."""
        if not (run := _run(text)):
            return None
        times = yaml.ScalarNode(CONSTANT, str((run.end() - run.start()) // len(run[1])))
        node = yaml.SequenceNode("!repeat", [self._text(run[1]), times], flow_style=True)
        before, after = (
            [self._repeats(side) or self._text(side)] if side else []
            for side in (text[: run.start()], text[run.end() :])
        )
        joined = yaml.SequenceNode("!join", [*before, node, *after], flow_style=True)
        return joined if before or after else node


def _width(node: Any) -> float:
    """About how many characters `node` takes on one line."""
    if isinstance(node, yaml.ScalarNode):
        return len(node.value)
    if node.flow_style is False:
        return math.inf
    parts = chain(*node.value) if isinstance(node, yaml.MappingNode) else node.value
    return sum(_width(part) + 2 for part in parts)


def _lines(text: str) -> Iterator[str]:
    """One source line for each line of `text`."""
    lines = (found[0] for found in re.finditer(r"[^\n]*\n|[^\n]+", text))
    # A block cannot start with white space, and spaces at its lines' ends do not survive editors.
    if re.search(f"[{_SPECIAL}]", text) or text[0] in " \n" or " \n" in text or text[-1] == " ":
        yield '"\\'
        for line in lines:
            yield ("\\" if line[0] == " " else "") + _ESCAPED.sub(_escaped, line) + "\\"
        yield '"'
    else:
        yield "|+" if text.endswith("\n\n") else "|" if text.endswith("\n") else "|-"
        yield from (line.removesuffix("\n") for line in lines)


def _escaped(found: re.Match[str]) -> str:
    if found[1]:  # two `\u` escapes would be read as one character
        return f"\\U{ord(found[1]):08x}"
    return '\\"' if found[0] == '"' else ascii(found[0])[1:-1]


def _run(text: str) -> re.Match[str] | None:
    """A run that covers at least a quarter of `text`. Its first group is what repeats."""
    if len(text) < _SHORTEST_RUN:
        return None
    for anchor in (len(text) // 2, len(text) // 4, len(text) * 3 // 4):
        probe = text[anchor : anchor + min(len(text) // 8, 4096)]
        period = text.find(probe, anchor + 1, anchor + 2 * len(probe)) - anchor
        if period > 0 and (start := text.find(probe[:period] * 8 + probe)) >= 0:
            while start and text[start - 1] == text[start - 1 + period]:
                start -= 1
            run = re.compile(rf"(?s)(.{{{period}}})\1*+").match(text, start)
            if run and run.end() - start >= max(_SHORTEST_RUN, len(text) // 4):
                return run
    return None
