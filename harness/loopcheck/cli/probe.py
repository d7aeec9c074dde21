"""`loopcheck probe`."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from time import monotonic
from typing import Any

import click
from click.core import ParameterSource
from msgspec.structs import replace

from loopcheck.cli import options
from loopcheck.cli.outputs import Outputs
from loopcheck.cli.process import move_hypothesis_folder
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.findings import CaseResult, Report
from loopcheck.data.text import count
from loopcheck.report.rates import rate_lines, rate_notes
from loopcheck.rules import RULES
from loopcheck.runner.cases import fits_keywords
from loopcheck.runner.probe.client import Budget
from loopcheck.runner.probe.request_file import WrittenRequest, read_requests
from loopcheck.runner.probe.scenarios import SCENARIOS
from loopcheck.runner.probe.session import DEFAULT_OUT, EXAMPLES, GENERATED, TRIES, Probe
from loopcheck.runner.probe.sides import ProbedSide, send_in_turn
from loopcheck.runner.probe.target import Target

_TOTALS = ("max_requests", "max_tokens", "max_seconds")  # by default, twice as high for two sides
_SECONDS_BETWEEN_NOTES = 10.0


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
@click.option(
    "--requests", type=options.FILE, help="Send this JSONL's requests, in place of the scenarios."
)
@click.option("--against", metavar="URL", help="Ask this endpoint too, and compare the two.")
@click.option("--against-model", metavar="NAME", help="Its model.  [default: as --model]")
@click.option("--against-api-key-env", metavar="VAR", help="The variable that holds its key.")
@options.many("--against-header", metavar="'NAME: VALUE'", help="Also send it this.")
@click.option("--against-body", metavar="JSON", help="Its body fields.  [default: as --body]")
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
    target, file = options.build(Target, given), given["requests"]
    other = _reference(target, given)
    doubled = {cap: 2 * given[cap] for cap in _TOTALS if other and not _is_given(cap)}
    budget = options.build(Budget, given, **doubled)
    if file and (keywords or any(map(_is_given, ("examples", "seed", "tries")))):
        raise LoopcheckError("-k, --examples, --seed and --tries do not apply to --requests")
    requests = read_requests(file, target.dialect, budget.reply_tokens) if file else {}
    scenarios = [each for each in SCENARIOS if fits_keywords(each.id, keywords)]
    generates = examples > 0 and fits_keywords(GENERATED, keywords)
    if not (scenarios or generates):
        raise LoopcheckError(f"-k fits no scenario; there are {', '.join(s.id for s in SCENARIOS)}")
    outputs = options.build(Outputs, given, baseline_file=given["baseline"])
    outputs.report = Report(subject=str(target), results=())
    probe = Probe(target, budget, given["out"], given["tries"], given["redact"])
    sides = [ProbedSide(probe)]
    outputs.terminal.say(probe.plan)
    if other:
        folder = given["out"] / "against"
        sides.append(ProbedSide(Probe(other, budget, folder, given["tries"], given["redact"])))
        outputs.terminal.say(f"Against {other}. The caps are for both together.")
    if (needed := (len(requests) + 1) * len(sides)) > budget.max_requests and file:
        outputs.terminal.say(f"The whole file needs --max-requests {needed} or more.")

    steps = 1 if file else len(scenarios) + generates
    with outputs.collecting([file] if file else []), outputs.terminal.progress(steps):
        obstacle = _contact(sides)
        try:
            if obstacle:
                outputs.add(obstacle)
            elif file:
                _send_file(sides, file, requests, outputs)
            else:
                for scenario in scenarios:
                    outputs.add(sides[0].run(scenario))
                    for side in sides[1:]:
                        side.run(scenario)
                if generates:
                    move_hypothesis_folder()
                    outputs.add(probe.generate(examples, seed))
                if no_call := probe.no_call_seen():
                    outputs.add(no_call)
        finally:
            if (file or other) and not obstacle:
                outputs.report.notes.update(rate_notes(*sides))

    if "rates" in outputs.report.notes:
        outputs.terminal.say("\n".join(["", *rate_lines(*sides), ""]))
    if any(result.findings for side in sides[1:] for result in side.results):
        outputs.terminal.say(f"B's faults do not fail the run. They are saved in {folder}.")
    findings = [finding for result in outputs.results for finding in result.findings]
    # A result that passes shows only its first warning, so here is each of them.
    warnings = Counter((f.rule, f.detail) for f in findings if f.severity == "warning")
    for (rule, detail), times in warnings.items():
        words = ": ".join(filter(None, (rule, RULES[rule].summary, detail)))
        outputs.terminal.say(f"warning in {count(times, 'case')}: {words}")
    if findings:
        outputs.terminal.say(f"Each fault is a cassette in {given['out']}, for `loopcheck run`.")
    outputs.terminal.say(f"Spent {budget.spent()}.")
    is_unproven = probe.no_call_seen() is not None or not outputs.report.finished
    raise SystemExit(outputs.exit_status or int(is_unproven))


def _is_given(name: str) -> bool:
    return click.get_current_context().get_parameter_source(name) != ParameterSource.DEFAULT


def _reference(target: Target, given: dict[str, Any]) -> Target | None:
    """It shares no key and no header with `target`."""
    if given["against"] is None:
        if stray := [name for name in given if name.startswith("against_") and given[name]]:
            raise LoopcheckError(f"--{stray[0].replace('_', '-')} needs --against URL")
        return None
    try:
        return Target(
            given["against"],
            given["against_model"] or target.model,
            target.dialect.name,
            given["against_api_key_env"],
            headers=given["against_header"],
            body=given["against_body"] or given["body"],
        )
    except LoopcheckError as error:
        raise LoopcheckError(f"--against: {error}") from None


def _contact(sides: Sequence[ProbedSide]) -> CaseResult | None:
    for side, id in zip(sides, ("contact", "contact/against"), strict=False):
        if obstacle := side.probe.contact():
            return replace(obstacle, id=id)
    return None


def _send_file(
    sides: Sequence[ProbedSide],
    file: Path,
    requests: Mapping[int, WrittenRequest],
    outputs: Outputs,
) -> None:
    noted = monotonic()
    try:
        for done in send_in_turn(sides, file, requests):
            if monotonic() - noted >= _SECONDS_BETWEEN_NOTES:
                noted = monotonic()
                outputs.terminal.note(f"{done:,} of {count(len(requests), 'line')} done")
    finally:  # also after Ctrl-C, since the replies so far are paid for
        for side in sides:
            side.results += [side.own.result()] if side.own else []
        is_whole = all(side.own and side.own.is_whole for side in sides)
        outputs.report = replace(outputs.report, finished=is_whole)
        for result in sides[0].results:
            outputs.add(result)
