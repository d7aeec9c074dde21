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
from loopcheck.runner.baseline.contents import Baseline

BASELINE_FORMAT = 1
DEFAULT_BASELINE = "loopcheck-baseline.yaml"

_HEADER = """\
# Known failures, written by loopcheck. Fill in an entry's `reason` to say why it is accepted;
# reasons survive a rewrite, comments do not.
"""


def load_baseline(path: Path) -> Baseline:
    """The baseline in `path`. An error gives the file, the line and the cause."""
    with naming(path):
        text = read_content(path)
        baseline = _convert(read_yaml(text))
        if isinstance(baseline, Mistake):
            raise LineError(line_of(text, baseline.place), str(baseline))
    return baseline


def save_baseline(baseline: Baseline, path: Path) -> None:
    fields = jsontext.loads(jsontext.encode(msgspec.to_builtins(baseline)))  # tuples become lists
    for entry in fields.get("known", ()):
        entry["reason"] = entry.pop("reason", "")  # last, and there to be filled in
    text = write_yaml({"baseline": BASELINE_FORMAT, **fields})
    write_atomically(path, (_HEADER + text).encode())


def _convert(document: JSON) -> Baseline | Mistake:
    if not isinstance(document, dict) or "baseline" not in document:
        return Mistake((), f"not a baseline: it must open with `baseline: {BASELINE_FORMAT}`")
    if (version := document.pop("baseline")) != BASELINE_FORMAT:
        cause = f"this is format {show(version)}, and this loopcheck reads format {BASELINE_FORMAT}"
        return Mistake(("baseline",), cause)
    document = _filled_in(document)
    if isinstance(known := document.get("known"), list):
        document["known"] = [_filled_in(each) if isinstance(each, dict) else each for each in known]
    if mistake := find_mistake(document, Baseline):
        return mistake
    baseline = msgspec.convert(document, Baseline)
    first: dict[object, int] = {}
    for index, entry in enumerate(baseline.known):
        if first.setdefault(entry.key, index) != index:
            return Mistake(("known", index), f"{entry.id} is listed twice for {entry.dialect}")
    return baseline


def _filled_in(fields: JSONObject) -> JSONObject:
    """Deleting a reason, or the last entry, by hand leaves a key with no value."""
    return {key: value for key, value in fields.items() if value is not None}
