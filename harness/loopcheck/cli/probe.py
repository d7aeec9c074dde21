"""`loopcheck probe`."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import click

from loopcheck.cli import options
from loopcheck.cli.outputs import Outputs
from loopcheck.cli.process import move_hypothesis_folder
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.findings import Report
from loopcheck.data.text import count
from loopcheck.rules import RULES
from loopcheck.runner.cases import fits_keywords
from loopcheck.runner.probe.client import Budget
from loopcheck.runner.probe.scenarios import SCENARIOS
from loopcheck.runner.probe.session import DEFAULT_OUT, EXAMPLES, GENERATED, TRIES, Probe
from loopcheck.runner.probe.target import Target


def _number(flag: str, default: float, least: int, help: str) -> Callable[[Any], Any]:
    kind = click.IntRange(least) if isinstance(default, int) else click.FloatRange(least, 1e6, True)
    return click.option(flag, type=kind, default=default, show_default=True, metavar="N", help=help)


@click.command("probe")
@click.option("--base-url", required=True, metavar="URL", help="As the dialect's SDK takes it.")
@click.option("--model", required=True, metavar="NAME", help="The model to ask.")
@click.option("--api-key-env", metavar="VAR", help="The environment variable that holds the key.")
@options.dialect(help="[default: openai-chat]")
@options.profile
@options.many("--header", "headers", metavar="'NAME: VALUE'", help="Also send this.")
@click.option("--body", metavar="JSON", default="{}", help="More body fields.")
@options.keywords
@_number("--examples", EXAMPLES, 0, "Generated requests, after the fixed scenarios.")
@_number("--seed", 0, 0, "Seeds the generated requests.")
@_number("--tries", TRIES, 1, "How often a scenario with a fault is tried in all.")
@_number("--max-requests", Budget.max_requests, 1, "The cap on requests.")
@_number("--max-tokens", Budget.max_tokens, 1, "The cap on tokens, in and out.")
@_number("--max-seconds", Budget.max_seconds, 0, "The cap on time.")
@_number("--reply-tokens", Budget.reply_tokens, 1, "The token limit of each request.")
@_number("--reply-seconds", Budget.reply_seconds, 0, "How long one reply may take.")
@options.out_folder(default=DEFAULT_OUT, help="Where each fault is saved as a cassette.")
@options.redact
@options.json_file
@options.junit
@options.baseline
@options.write_baseline
@options.verbose
def command(keywords: tuple[str, ...], examples: int, seed: int, **given: Any) -> None:
    """Test a live provider's tool calling. This sends real requests, within the caps."""
    target, budget = options.build(Target, given), options.build(Budget, given)
    scenarios = [each for each in SCENARIOS if fits_keywords(each.id, keywords)]
    generates = examples > 0 and fits_keywords(GENERATED, keywords)
    if not (scenarios or generates):
        raise LoopcheckError(f"-k fits no scenario; there are {', '.join(s.id for s in SCENARIOS)}")
    outputs = options.build(Outputs, given, baseline_file=given["baseline"])
    outputs.report = Report(subject=str(target), results=())
    probe = Probe(target, budget, given["out"], given["tries"], given["redact"])
    outputs.terminal.say(probe.plan)

    with outputs.collecting(), outputs.terminal.progress(len(scenarios) + generates):
        if obstacle := probe.contact():
            outputs.add(obstacle)
        else:
            for scenario in scenarios:
                outputs.add(probe.run(scenario))
            if generates:
                move_hypothesis_folder()
                outputs.add(probe.generate(examples, seed))
            if no_call := probe.no_call_seen():
                outputs.add(no_call)

    findings = [finding for result in outputs.results for finding in result.findings]
    # A result that passes shows only its first warning, so here is each of them.
    warnings = Counter((f.rule, f.detail) for f in findings if f.severity == "warning")
    for (rule, detail), times in warnings.items():
        words = ": ".join(filter(None, (rule, RULES[rule].summary, detail)))
        outputs.terminal.say(f"warning in {count(times, 'case')}: {words}")
    if findings:
        outputs.terminal.say(f"Each fault is a cassette in {given['out']}, for `loopcheck run`.")
    outputs.terminal.say(f"Spent {budget.spent()}.")
    raise SystemExit(outputs.exit_status or int(probe.no_call_seen() is not None))
