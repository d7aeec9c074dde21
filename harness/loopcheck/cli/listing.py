"""`loopcheck list`."""

import json
from typing import Any

import click

from loopcheck.cli import options
from loopcheck.data.text import count, printable
from loopcheck.runner.cases import Selection, find_cases


@click.command("list")
@options.keywords
@options.groups
@options.tiers
@options.dialects
@options.exclude
@options.profile_with_cases
@options.as_json
def command(as_json: bool, **filters: Any) -> None:
    """List the cases of the catalogue that `run` would play."""
    selection, catalogue = Selection(**filters), find_cases()
    cases = list(filter(selection.admits, catalogue))
    notes = [printable(note) for note in selection.notes(catalogue)]
    if as_json:
        fields = ("id", "tier", "faults", "title", "source", "why", "since", "needs", "profile")
        rows = [
            {name: getattr(cassette, name) for name in fields} | {"dialects": case.dialects}
            for case in cases
            for cassette in [case.load()]
        ]
        click.echo(json.dumps(rows, indent=1))
    else:
        width = max((len(case.id) for case in cases), default=0)
        for case in cases:
            click.echo(printable(f"{case.id:<{width}}  {case.tier:<7}  {case.load().title}"))
        notes.append(count(len(cases), "case"))
    for note in notes:
        click.echo(note, err=True)
