"""`loopcheck list`."""

import json
from typing import Any

import click

from loopcheck.cli import options
from loopcheck.data.display import count, printable
from loopcheck.runner.cases import find_cases
from loopcheck.runner.selection import Selection


@click.command("list")
@options.keywords
@options.groups
@options.tiers
@options.dialects
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(as_json: bool, **filters: Any) -> None:
    """List the catalogue."""
    entries = list(filter(Selection(**filters).admits, find_cases()))
    if as_json:
        fields = ("id", "tier", "faults", "title", "source", "why", "since", "needs")
        rows = [
            {name: getattr(cassette, name) for name in fields} | {"dialects": entry.dialects}
            for entry in entries
            for cassette in [entry.load()]
        ]
        click.echo(json.dumps(rows, indent=1))
        return
    width = max((len(entry.id) for entry in entries), default=0)
    for entry in entries:
        click.echo(printable(f"{entry.id:<{width}}  {entry.tier:<7}  {entry.load().title}"))
    click.echo(count(len(entries), "case"), err=True)
