"""Words what the simplest call showed, for the top of every report."""

import textwrap
from collections.abc import Iterable

from msgspec.structs import replace

from loopcheck.data.findings import Diagnosis
from loopcheck.data.text import printable


def merged(diagnoses: Iterable[Diagnosis]) -> tuple[Diagnosis, ...]:
    """Each once, with all the dialects that it was made in; failures first."""
    found: dict[object, Diagnosis] = {}
    for each in diagnoses:
        first = found.setdefault(key := (each.subject, each.id, each.advice), each)
        found[key] = replace(first, dialects=tuple(dict.fromkeys(first.dialects + each.dialects)))
    return tuple(sorted(found.values(), key=lambda each: not each.fails))


def describe_diagnosis(diagnosis: Diagnosis, *, with_detail: bool = True) -> str:
    where = f" [{', '.join(diagnosis.dialects)}]" if diagnosis.dialects else ""
    if not diagnosis.fails:
        return f"{diagnosis.seen} {diagnosis.advice}{where}"
    fields = {"seen": diagnosis.seen, "fix": textwrap.fill(diagnosis.advice, 92)}
    fields["where"] = textwrap.dedent(diagnosis.detail) if with_detail else ""
    lines = [f"The simplest call already fails{where}, so mend this first."]
    for label, text in fields.items():
        parts = enumerate(printable(text).split("\n")) if text else ()
        lines += [f"  {'' if number else label:<5}  {line}" for number, line in parts]
    return "\n".join(lines)
