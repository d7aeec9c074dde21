"""Draws a matrix or a comparison as one self-contained page, from the files in `page/`."""

import base64
import gzip
import hashlib
from collections.abc import Sequence
from importlib.resources import files

import jinja2

from loopcheck.data.findings import Report
from loopcheck.data.jsontext import JSON, dumps
from loopcheck.data.text import printable
from loopcheck.report.matrix import RunComparison, verdicts_in
from loopcheck.report.page_data import page_data

_ALLOWS_NOTHING = "default-src 'none'; base-uri 'none'; form-action 'none'"
_SCRIPTS = ("base.js", "filters.js", "tables.js", "panel.js", "main.js")  # joined into one


def html_of(columns: Sequence[Report], comparison: RunComparison | None = None) -> str:
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    style, script = _read("page.css"), "\n".join(map(_read, _SCRIPTS))
    data, traffic = page_data(columns, comparison)
    keys = {key for column in columns for key in column.by_key}
    return environment.from_string(_read("page.html.j2")).render(
        columns=columns,
        comparison=comparison,
        cases=len({id for id, _, _ in keys}),
        dialects=sorted({dialect for _, dialect, _ in keys}),
        verdicts=verdicts_in(columns),
        data=_packed(data).replace("<", r"\u003c"),
        # Most of a report's bytes are traffic, which few readers open.
        traffic=base64.b64encode(gzip.compress(_packed(traffic).encode(), 6, mtime=0)).decode(),
        style=style,
        script=script,
        policy=f"{_ALLOWS_NOTHING}; style-src {_digest(style)}; script-src {_digest(script)}",
    )


def _read(name: str) -> str:
    return (files("loopcheck.report") / "page" / name).read_text(encoding="utf-8")


def _packed(value: JSON) -> str:
    """`value`, which holds no numbers, as JSON with each text stored once and named by number."""
    texts: dict[str, int] = {}

    def pack(item: JSON) -> JSON:
        if isinstance(item, str):
            return texts.setdefault(item, len(texts))
        if isinstance(item, dict):
            return {key: pack(part) for key, part in item.items() if part}
        return [pack(part) for part in item] if isinstance(item, list | tuple) else item

    return dumps({"value": pack(value), "texts": [printable(text) for text in texts]})


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
