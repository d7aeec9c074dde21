"""Reads a cassette file: its version, its shorthands, and then the schema and its checks."""

import re
from collections.abc import Iterator
from pathlib import Path

import msgspec

from loopcheck.cassette.checks import check_cassette
from loopcheck.cassette.mistakes import TOOL_SHORTHANDS, Mistake, find_mistake
from loopcheck.cassette.schema import FORMAT, Cassette
from loopcheck.data.display import show
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.files.reading import LineError, naming, read_content
from loopcheck.files.yaml_reader import Place, bare_items, colon_fix, line_of, read_yaml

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
        document = read_yaml(text)
        outcome = _entry_as_text(document, text) or _convert(document)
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


def _entry_as_text(document: JSON, text: str | bytes) -> Mistake | None:
    """`events: [finish:stop]` would pass the schema, since an event may be any string."""
    suspects = [
        (item, (*place, index))
        for place, items in _free_lists(document)
        for index, item in enumerate(items)
        if isinstance(item, str) and _ENTRY.match(item)
    ]
    bare = bare_items(text) if suspects else ()
    for item, place in suspects:
        if item in bare and (fix := colon_fix(item)):
            return Mistake(place, f"{show(item, 60)} is read as text; {fix}, or put it in quotes")
    return None


def _free_lists(document: JSON) -> Iterator[tuple[Place, list[JSON]]]:
    """The lists of mappings in which the schema lets a string stand too."""
    yield ("messages",), _items(document, "messages")
    for index, turn in enumerate(_items(document, "turns")):
        yield ("turns", index, "events"), _items(turn, "events")
        for number, retry in enumerate(_items(turn, "retries")):
            yield ("turns", index, "retries", number, "events"), _items(retry, "events")


def _convert(document: JSON) -> Cassette | Mistake:
    if not isinstance(document, dict) or VERSION_KEY not in document:
        return Mistake((), f"not a cassette: it must open with `{VERSION_KEY}: {FORMAT}`")
    version = document.pop(VERSION_KEY)
    if type(version) is not int or version < 1:
        return Mistake((VERSION_KEY,), f"the format's version is {FORMAT}, not {show(version)}")
    if version > FORMAT:
        cause = f"this cassette is in format {version}, and this loopcheck reads format {FORMAT}"
        return Mistake((VERSION_KEY,), f"{cause}; upgrade loopcheck")
    for index, tool in enumerate(_items(document, "tools")):
        if isinstance(tool, dict) and (keys := [key for key in TOOL_SHORTHANDS if key in tool]):
            place = ("tools", index, keys[0])
            if "answers" in tool:
                return Mistake(place, f"give `{keys[0]}` or `answers`, not both")
            if mistake := find_mistake(tool[keys[0]], str, place):
                return mistake
            document["tools"][index] = _with_answers(tool)
    for turn in _items(document, "turns"):
        for attempt in (turn, *_items(turn, "retries")):
            if events := _items(attempt, "events"):
                attempt["events"] = [{"data": e} if isinstance(e, str) else e for e in events]
    try:
        cassette = msgspec.convert(document, Cassette, str_keys=True)
    except (msgspec.ValidationError, UnicodeError) as error:
        return find_mistake(document, Cassette) or Mistake((), str(error))
    return next(check_cassette(cassette), cassette)


def _with_answers(tool: JSONObject) -> JSONObject:
    rest = dict(tool)
    answer = {key: rest.pop(key) for key in TOOL_SHORTHANDS if key in tool}
    return rest | {"answers": [answer]}


def _items(owner: JSON, key: str) -> list[JSON]:
    value = owner.get(key) if isinstance(owner, dict) else None
    return value if isinstance(value, list) else []
