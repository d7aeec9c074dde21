"""Writes docs/reference/faults.md from the faults, stream rules, quirks and catalogue."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from loopcheck.cassette.schema import Cassette
from loopcheck.data.faults import FAULTS, Fault
from loopcheck.data.names import DIALECTS
from loopcheck.rules import RULES
from loopcheck.runner.cases import find_cases
from loopcheck.strategies import QUIRKS, Quirk

PAGE = Path(__file__).parents[1] / "docs" / "reference" / "faults.md"
OPENING = """\
# Faults

<!-- Written by `python scripts/fault_page.py`. Change the source, not this page. -->

A fault is a named way in which a stream goes wrong, or is awkward although it is legal. The same
name is used in three places:

- A **case** names its fault with the key `fault`. `loopcheck list --json` shows them all.
- A **stream rule**, `stream.<fault>`, reports the fault in a response. A fault has no rule if it is
  legal, or if the body of one response does not show it.
- A **quirk** is one way of generating the fault. `loopcheck fuzz` takes either name after `--quirk`
  and `--without`.
"""


def page() -> str:
    cases = [case.load() for case in find_cases()]
    sections = ("\n".join(section(FAULTS[name], cases)) for name in sorted(FAULTS))
    return "\n".join([OPENING, *sections])


def section(fault: Fault, cases: Sequence[Cassette]) -> Iterator[str]:
    sentence = f"{fault.description[0].upper()}{fault.description[1:]}."
    yield f"## `{fault.name}`\n\n{sentence}\n"
    if rule := RULES.get(f"stream.{fault.name}"):
        yield f"- Stream rule: `{rule.id}` ({rule.severity})"
    for quirk in QUIRKS.values():
        if quirk.fault == fault.name:
            more = "" if quirk.description == sentence else f". {quirk.description}"
            yield f"- Quirk: `{quirk.name}` ({quirk.tier}; {dialects(quirk)}){more}"
    # An example and no count, so that most new cases leave the page as it is.
    if shown := [case for case in cases if fault.name in case.faults]:
        example = min(shown, key=lambda case: (len(case.faults), case.since, len(case.id), case.id))
        yield f"- Example case: [`{example.id}`](../../cassettes/{example.id}.yaml)"
    yield ""


def dialects(quirk: Quirk) -> str:
    return "every dialect" if quirk.dialects == DIALECTS else ", ".join(quirk.dialects)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
