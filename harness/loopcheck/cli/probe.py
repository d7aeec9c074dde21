"""`loopcheck probe`."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from loopcheck.cli import options
from loopcheck.cli.outputs import Outputs
from loopcheck.cli.redaction import redact_option
from loopcheck.cli.scratch import no_hypothesis_folder
from loopcheck.data.display import count
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.jsontext import JSONObject, object_or_none
from loopcheck.data.names import DIALECTS
from loopcheck.data.results import CaseResult
from loopcheck.runner.probe import SCENARIOS, Caps, Probe, Target
from loopcheck.runner.probe.faults import gist
from loopcheck.runner.probe.session import DEFAULT_OUT, EXAMPLES, GENERATED, TRIES
from loopcheck.runner.selection import fits_keywords

_Command = Callable[..., None]


def _fields(_context: click.Context, _option: click.Parameter, text: str) -> JSONObject:
    if (fields := object_or_none(text)) is None:
        raise click.BadParameter("""write one JSON object, such as '{"temperature": 0}'""")
    return fields


def _number(flag: str, default: float, least: int, help: str) -> Callable[[_Command], _Command]:
    kind = click.IntRange(least) if isinstance(default, int) else click.FloatRange(least, 1e6, True)
    return click.option(flag, type=kind, default=default, show_default=True, metavar="N", help=help)


@click.command("probe")
@click.option("--base-url", required=True, metavar="URL", help="As the dialect's SDK takes it.")
@click.option("--model", required=True, metavar="NAME", help="The model to ask.")
@click.option("--api-key-env", metavar="VAR", help="The environment variable that holds the key.")
@click.option("--dialect", type=click.Choice(DIALECTS), help="[default: openai-chat]")
@options.profile
@click.option("--header", "headers", metavar="'NAME: VALUE'", multiple=True, help="Also send this.")
@click.option("--body", metavar="JSON", default="{}", callback=_fields, help="More body fields.")
@options.keywords
@_number("--examples", EXAMPLES, 0, "Generated requests, after the fixed scenarios.")
@_number("--seed", 0, 0, "Seeds the generated requests.")
@_number("--tries", TRIES, 1, "How often a scenario with a fault is tried in all.")
@_number("--max-requests", Caps.requests, 1, "The cap on requests.")
@_number("--max-tokens", Caps.tokens, 1, "The cap on tokens, in and out.")
@_number("--max-seconds", Caps.seconds, 0, "The cap on time.")
@_number("--reply-tokens", Caps.reply_tokens, 1, "The token limit of each request.")
@_number("--reply-seconds", Caps.reply_seconds, 0, "How long one reply may take.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    default=DEFAULT_OUT,
    show_default=True,
    help="Where each fault is saved as a cassette.",
)
@redact_option
@options.json_file
@options.junit_file
@options.baseline
@options.write_baseline
@options.verbose
def command(keywords: tuple[str, ...], examples: int, seed: int, **given: Any) -> None:
    """Test a live provider's tool calling. This sends real requests, within the caps."""
    target = Target(
        given["base_url"],
        given["model"],
        given["dialect"],
        api_key_env=given["api_key_env"],
        profile=given["profile"],
        headers=given["headers"],
        body=given["body"],
    )
    limits = ("max_requests", "max_tokens", "max_seconds", "reply_tokens", "reply_seconds")
    caps = Caps(*(given[name] for name in limits))
    scenarios = [each for each in SCENARIOS if fits_keywords(each.id, keywords)]
    generates = examples > 0 and fits_keywords(GENERATED, keywords)
    if not (scenarios or generates):
        raise LoopcheckError(f"-k fits no scenario; there are {', '.join(s.id for s in SCENARIOS)}")
    outputs = Outputs(
        given["json_file"],
        given["junit_file"],
        given["baseline"],
        given["write_baseline"],
        verbose=given["verbose"],
        subject=str(target),
    )
    probe = Probe(target, caps, out=given["out"], tries=given["tries"], patterns=given["patterns"])
    outputs.terminal.say(probe.plan)

    def results() -> Iterator[CaseResult]:
        if obstacle := probe.contact():
            yield obstacle
            return
        yield from map(probe.run, scenarios)
        if generates:
            yield _generated(probe, examples, seed)
        if no_call := probe.no_call_seen():
            yield no_call

    faulty = []
    with outputs.collecting(), outputs.terminal.progress(len(scenarios) + generates):
        for result in results():
            outputs.add(result)
            faulty += [result] if result.findings else []
    for line in _warnings(faulty):
        outputs.terminal.say(line)
    if faulty:
        outputs.terminal.say(f"Each fault is a cassette in {given['out']}, for `loopcheck run`.")
    outputs.terminal.say(f"Spent {probe.budget}.")
    raise SystemExit(outputs.exit_status or int(probe.no_call_seen() is not None))


def _generated(probe: Probe, examples: int, seed: int) -> CaseResult:
    with no_hypothesis_folder():
        return probe.generate(examples, seed)


def _warnings(results: Sequence[CaseResult]) -> Iterator[str]:
    """A result that passes shows only its first warning, so here is each of them."""
    seen = Counter(
        gist(finding)
        for result in results
        for finding in result.findings
        if finding.severity == "warning"
    )
    return (f"warning in {count(times, 'case')}: {words}" for words, times in seen.items())
