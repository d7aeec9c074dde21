"""Reads a cassette file: its version, its shorthands, and then the schema and its checks."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import msgspec

from loopcheck.cassette.checks import check_cassette, check_sizes
from loopcheck.cassette.mistakes import Mistake, find_mistake
from loopcheck.cassette.schema import FORMAT, TOOL_SHORTHANDS, Cassette
from loopcheck.data.jsontext import JSON
from loopcheck.data.text import show
from loopcheck.files import LineError, naming, read_content
from loopcheck.files.yaml_reader import Loader, Place, colon_fix, entry_at, line_of, read_yaml

VERSION_KEY = "loopcheck"
_ENTRY = re.compile(r"(?:data|delta|finish|raw|event|role|type|content) ?[:：﹕]")


def load_cassette(path: Path, root: Path | None = None) -> Cassette:
    """The cassette at `path`. Where it gives no id, it gets `default_id(path, root)`."""
    with naming(path):
        cassette = parse_cassette(read_content(path), str(path))
    return with_id(cassette, default_id(path, root))


def parse_cassette(text: str | bytes, name: str) -> Cassette:
    """The cassette in `text`. A `CassetteError` gives `name`, the line and the cause."""
    with naming(name):
        outcome = _convert(read_yaml(text), text)
        if isinstance(outcome, Mistake):
            raise LineError(line_of(text, outcome.place), str(outcome))
        return outcome


def default_id(path: Path, root: Path | None = None) -> str:
    """The path below `root` without its suffix, or else the file's stem."""
    inside = root is not None and path != root and path.is_relative_to(root)
    folder = path.parent.relative_to(root) if root and inside else Path()
    return (folder / Path(path.name.removesuffix(".gz")).stem).as_posix()


def with_id(cassette: Cassette, default: str) -> Cassette:
    return cassette if cassette.id else msgspec.structs.replace(cassette, id=default)


def _convert(document: JSON, text: str | bytes) -> Cassette | Mistake:
    if not isinstance(document, dict) or VERSION_KEY not in document:
        return Mistake((), f"not a cassette: it must open with `{VERSION_KEY}: {FORMAT}`")
    version = document.pop(VERSION_KEY)
    if type(version) is not int or version < 1:
        return Mistake((VERSION_KEY,), f"the format's version is {FORMAT}, not {show(version)}")
    if version > FORMAT:
        cause = f"this cassette is in format {version}, and this loopcheck reads format {FORMAT}"
        return Mistake((VERSION_KEY,), f"{cause}; upgrade loopcheck")
    if mistake := _expand_tools(document) or _entry_as_text(document, text):
        return mistake
    for _, attempt in _attempts(document):
        if events := _items(attempt, "events"):
            attempt["events"] = [{"data": e} if isinstance(e, str) else e for e in events]
    try:
        cassette = msgspec.convert(document, Cassette, str_keys=True)
    except (msgspec.ValidationError, UnicodeError) as error:
        return find_mistake(document, Cassette) or Mistake((), str(error))
    return next(chain(check_sizes(cassette), check_cassette(cassette)), cassette)


def _expand_tools(document: JSON) -> Mistake | None:
    """Move a tool's `returns` or `raises` into its `answers`."""
    for index, tool in enumerate(tools := _items(document, "tools")):
        if isinstance(tool, dict) and (keys := [key for key in TOOL_SHORTHANDS if key in tool]):
            place = ("tools", index, keys[0])
            if "answers" in tool:
                return Mistake(place, f"give `{keys[0]}` or `answers`, not both")
            if mistake := find_mistake(tool[keys[0]], str, place):
                return mistake
            tools[index] = tool = dict(tool)  # an alias may share it
            tool["answers"] = [{key: tool.pop(key) for key in keys}]
    return None


def _attempts(document: JSON) -> Iterator[tuple[Place, JSON]]:
    for index, turn in enumerate(_items(document, "turns")):
        yield ("turns", index), turn
        for number, retry in enumerate(_items(turn, "retries")):
            yield ("turns", index, "retries", number), retry


def _entry_as_text(document: JSON, text: str | bytes) -> Mistake | None:
    """`events: [finish:stop]` would pass the schema, since an event may be any string."""
    lists = {(*place, "events"): _items(each, "events") for place, each in _attempts(document)}
    lists["messages",] = _items(document, "messages")
    root = None
    for place, items in lists.items():
        for index, item in enumerate(items):
            if isinstance(item, str) and _ENTRY.match(item) and (fix := colon_fix(item)):
                root = root or Loader(text).get_single_node()
                node = entry_at(root, place)[1]
                if node and node.flow_style and not getattr(node.value[index], "style", True):
                    cause = f"{show(item, 60)} is read as text; {fix}, or put it in quotes"
                    return Mistake((*place, index), cause)
    return None


def _items(owner: JSON, key: str) -> list[JSON]:
    value = owner.get(key) if isinstance(owner, dict) else None
    return value if isinstance(value, list) else []
