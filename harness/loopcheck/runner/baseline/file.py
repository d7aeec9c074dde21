"""Reads and writes a baseline's file."""

from pathlib import Path

import msgspec

from loopcheck.cassette.mistakes import Mistake, find_mistake
from loopcheck.data import jsontext
from loopcheck.data.display import show
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.files.reading import LineError, naming, read_content
from loopcheck.files.writing import write_atomically
from loopcheck.files.yaml_reader import line_of, read_yaml
from loopcheck.files.yaml_writer import write_yaml
from loopcheck.runner.baseline.contents import Baseline, CaseKey, Entry, Shard
from loopcheck.runner.baseline.judged import Section, folded, unfolded

BASELINE_FORMAT = 1
DEFAULT_BASELINE = "loopcheck-baseline.yaml"

_HEADER = """\
# Known failures, written by loopcheck. Fill in an entry's `reason` to say why it is accepted;
# reasons survive a rewrite, comments do not.
"""


class _Shards(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    done: tuple[int, ...]
    of: int


class _Stored(
    msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True
):
    catalogue: int
    loop: str | tuple[str, ...] = ()
    shards: _Shards | None = None
    adopted: tuple[CaseKey, ...] = ()
    known: tuple[Entry, ...] = ()
    judged: tuple[Section, ...] = ()


def load_baseline(path: Path) -> Baseline:
    """The baseline in `path`. An error gives the file, the line and the cause."""
    with naming(path):
        text = read_content(path)
        stored = _convert(read_yaml(text))
        if isinstance(stored, Mistake):
            raise LineError(line_of(text, stored.place), str(stored))
    shards = stored.shards
    return Baseline(
        catalogue=stored.catalogue,
        adopted=stored.adopted,
        loops=(stored.loop,) if stored.loop and isinstance(stored.loop, str) else (*stored.loop,),
        shards=tuple(Shard(number, shards.of) for number in shards.done) if shards else (),
        known=stored.known,
        judged=unfolded(stored.judged, stored.catalogue),
    )


def save_baseline(baseline: Baseline, path: Path) -> None:
    loops, shards = baseline.loops, baseline.shards
    stored = _Stored(
        catalogue=baseline.catalogue,
        loop=loops[0] if len(loops) == 1 else loops,
        shards=_Shards(tuple(each.number for each in shards), shards[0].of) if shards else None,
        adopted=baseline.adopted,
        known=baseline.known,
        judged=tuple(folded(baseline.judged, baseline.catalogue)),
    )
    fields = jsontext.loads(jsontext.encode(msgspec.to_builtins(stored)))  # tuples become lists
    for entry in fields.get("known", ()):
        entry["reason"] = entry.pop("reason", "")  # last, and there to be filled in
    text = write_yaml({"baseline": BASELINE_FORMAT, **fields})
    write_atomically(path, (_HEADER + text).encode())


def _convert(document: JSON) -> _Stored | Mistake:
    if not isinstance(document, dict) or "baseline" not in document:
        return Mistake((), f"not a baseline: it must open with `baseline: {BASELINE_FORMAT}`")
    if (version := document.pop("baseline")) != BASELINE_FORMAT:
        cause = f"this is format {show(version)}, and this loopcheck reads format {BASELINE_FORMAT}"
        return Mistake(("baseline",), cause)
    document = _filled_in(document)
    if isinstance(known := document.get("known"), list):
        document["known"] = [_filled_in(each) if isinstance(each, dict) else each for each in known]
    if mistake := find_mistake(document, _Stored):
        return mistake
    stored = msgspec.convert(document, _Stored)
    seen = set()
    for index, entry in enumerate(stored.known):
        if entry.key in seen:
            return Mistake(("known", index), f"{entry.id} is listed twice for {entry.dialect}")
        seen.add(entry.key)
    return stored


def _filled_in(fields: JSONObject) -> JSONObject:
    """Deleting a reason, or the last entry, by hand leaves a key with no value."""
    return {key: value for key, value in fields.items() if value is not None}
