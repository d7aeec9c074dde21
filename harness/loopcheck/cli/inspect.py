"""`loopcheck inspect`."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from loopcheck.cassette.catalogue import file_named
from loopcheck.cli import options
from loopcheck.data.jsontext import JSONObject
from loopcheck.data.names import DialectName
from loopcheck.data.secrets.hiding import hide
from loopcheck.data.text import clip, count, printable, show
from loopcheck.profiles import server_in
from loopcheck.runner.inspection import inspect_file

_COLOURS = {"error": "red", "warning": "yellow"}
_TEXT_WIDTH = 600


@click.command("inspect")
@click.argument("file", type=options.PATH)
@options.as_json
@options.dialect(help="Read a recording, or render a scripted cassette, in this dialect.")
@click.option("--profile", metavar="NAME", help="Hold requests to this server's rules.")
def command(file: Path, as_json: bool, dialect: DialectName | None, profile: str | None) -> None:
    """Show the calls, text and faults in a cassette, a recording or a case of the catalogue.

    Exits with 1 on a finding of severity `error`, or when no exchange is with a model.
    """
    turns = inspect_file(file_named(file), dialect, server_in(profile))
    if as_json:
        click.echo(hide(json.dumps({"turns": turns}, indent=2)))
    else:
        for kind, line in describe(turns):
            click.secho(line, fg=_COLOURS.get(kind), bold=kind == "heading")
    if not any(turn["dialect"] for turn in turns):
        raise click.ClickException("no exchange in this file is with a model")
    raise SystemExit(int("error" in _severities(turns)))


def describe(turns: Sequence[JSONObject]) -> Iterator[tuple[str, str]]:
    """Printable lines, each after its label, which is `heading` for a bold one."""
    for turn in turns:
        yield "heading", _heading(turn)
        for label, text in _rows(turn):
            # One line, so that nothing in a recording can pose as a finding.
            line = printable(clip(text, 2 * _TEXT_WIDTH)).replace("\n", r"\n")
            yield label, f"  {label:<8} {line}"
        yield "", ""
    calls, severities = sum(len(turn["calls"]) for turn in turns), _severities(turns)
    totals = [count(len(turns), "exchange"), count(calls, "call")]
    totals += [count(severities.count(severity), severity) for severity in _COLOURS]
    yield "heading", ", ".join(totals)


def _heading(turn: JSONObject) -> str:
    delivery = "streamed" if turn["streamed"] else "not streamed" if turn["dialect"] else ""
    facts = [
        turn["dialect"] or "not a turn",
        "" if turn["status"] is None else f"status {turn['status']}",
        delivery if turn["recorded"] else "the body was not recorded",
        "not finished yet" if turn["pending"] else "",
        f"finish: {turn['finish']}" if turn["finish"] else "",
        "" if turn["ending"] == "clean" else f"ending: {turn['ending']}",
    ]
    return f"#{turn['position']}  {', '.join(filter(None, facts))}"


def _rows(turn: JSONObject) -> Iterator[tuple[str, str]]:
    if turn["url"]:
        held_to = f" (profile {turn['profile']})" if turn["profile"] else ""
        yield "request", f"{turn['method']} {turn['url']}{held_to}"
    if turn["text"]:
        yield "text", show(turn["text"], _TEXT_WIDTH)
    for call in turn["calls"]:
        id, arguments, problem = call["id"], call["arguments"], call["problem"]
        name = ".".join(filter(None, (call.get("namespace"), call["name"])))
        facts = filter(None, (call.get("kind"), f"id {id}" if id else "no id"))
        outcome = f"must not run: {problem}" if arguments is None else show(arguments, _TEXT_WIDTH)
        yield "call", f"{name} {outcome}  ({', '.join(facts)})"
    if turn["error"] is not None:
        yield "failure", turn["error"]
    for finding in turn["findings"]:
        place = f" at event {finding['event']}" if "event" in finding else ""
        yield finding["severity"], f"{finding['rule']}{place}: {finding['message']}"
        for key in ("expected", "actual"):
            if key in finding:
                yield "", f"{key}: {finding[key]}"
        if "servers" in finding:
            yield "", f"rejected by: {', '.join(finding['servers'])}"


def _severities(turns: Sequence[JSONObject]) -> list[str]:
    return [finding["severity"] for turn in turns for finding in turn["findings"]]
