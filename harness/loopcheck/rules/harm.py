"""Measures a failure, so that one that gets worse under the same rule shows.

A measure is the same on every run of one loop, and never grows where the failure gets milder.
Users' baselines store the measures, so their names and amounts must not change.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator

from loopcheck.data.conversation import Call
from loopcheck.data.findings import IN_ALL, Finding, Harm, rule_of
from loopcheck.data.jsontext import JSON, canonical, same
from loopcheck.data.text import common_length
from loopcheck.data.transcript import Execution
from loopcheck.rules.executions import surplus_in
from loopcheck.rules.played import PlayedCase

_LEFT_TO_CHANCE = ("bounds.", "events.order")  # how often these fire depends on timing
_COUNTED_IN_FULL = ("offer.", "replay.wrong-result", "replay.arguments-changed", "replay.call-lost")
_MOST_COUNTED = 3  # of any other rule's findings
_COMPARING = ("text.damaged", "replay.wrong-result", "replay.text-lost")
_MOST_MEASURES = 12  # of one rule's tools and arguments; past it, only their sum is kept
_WORD = re.compile(r"\w+")
_TOKEN = re.compile(r"[\w.:+/=-]+", re.ASCII)
# A number, a port, a time or an id; hexadecimal may lack digits, and base 64 mixes its cases.
_MADE_UP = re.compile(
    r"\d|^[a-f]{6,}$|[a-z][A-Z]|^(Mon|Tue|Wed|Thu|Fri|Sat|Sun)$"
    r"|^(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)$"
)


def harm_of(played: PlayedCase, errors: list[Finding]) -> Harm:
    harm = _of_executions(played)
    timed_out = played.end.kind == "hung" or 0 < played.conduct.timeout <= played.conduct.seconds
    if timed_out or any(exchange.unsteady for exchange in played.provider.exchanges):
        # It is chance how much the loop read, or how far it got.
        harm = Counter({name for name in harm if rule_of(name) == "execution.unrequested"})
    else:
        measured = set(map(rule_of, harm))
        harm += _of_findings([finding for finding in errors if finding.rule not in measured])
    # A case may have thousands of calls, and its entry must stay short.
    broken, sizes = {finding.rule for finding in errors}, Counter(map(rule_of, harm))
    short: Counter[str] = Counter()
    for name, amount in sorted(harm.items()):
        if (rule := rule_of(name)) in broken:
            short[name if sizes[rule] <= _MOST_MEASURES else f"{rule} {IN_ALL}"] += amount
    return dict(short)


def _of_findings(findings: list[Finding]) -> Counter[str]:
    harm: Counter[str] = Counter()
    for finding in findings:
        rule = finding.rule
        has_room = harm[rule] < _MOST_COUNTED or rule.startswith(_COUNTED_IN_FULL)
        if has_room and not rule.startswith(_LEFT_TO_CHANCE):
            harm[rule] += 1
        if rule == "offer.schema-changed":
            harm[f"{rule} {finding.detail}"] += 1
        if rule in _COMPARING:
            texts = finding.expected or "", finding.actual or ""
            meant, given = (set(_WORD.findall(text.casefold())) for text in texts)
            if 2 * len(meant & given) < len(meant):
                harm[f"{rule} most words lost"] += 1
    return harm


def _of_executions(played: PlayedCase) -> Counter[str]:
    harm: Counter[str] = Counter()
    for step in played.steps:
        harm.update(f"execution.lost {call.name}" for call in step.unrun if call.run != "may")
        for name in (run.name for call, run in step.ran if call.run == "never"):
            gated = name in played.cassette.policy.approval
            harm[f"execution.{'unapproved' if gated else 'forbidden'} {name}"] += 1
    for rule, its_step, run in surplus_in(played):
        harm[f"{rule} {run.name}"] += 1
        if its_step and rule == "execution.wrong-arguments":
            # The nearest call, since the order of parallel executions is chance.
            unrun = [call for call in its_step.unrun if call.name == run.name]
            calls = unrun or its_step.calls_to(run.name)
            options = (Counter(dict(_departures(call, run))) for call in calls)
            harm += min(options, key=lambda each: (len(each), each.total()))
    return harm


def _departures(call: Call, run: Execution) -> Iterator[tuple[str, int]]:
    """For each argument: how much of what was meant is lost, and what stands in its place."""
    meant, given = _by_name(call.arguments), _by_name(run.arguments)
    for name in {*meant, *given}:
        if same(meant.get(name), given.get(name)):
            continue
        values = meant.get(name, ""), given.get(name, "")
        wanted, got = (each if isinstance(each, str) else canonical(each) for each in values)
        label = f"execution.wrong-arguments {run.name}.{_steady(name)}".removesuffix(".")
        if wanted.startswith(got):
            yield f"{label} characters lost", len(wanted) - len(got)
            continue
        got = _steady(got)
        # A made-up value may by chance open as the right one does, so that counts for nothing.
        yield f"{label} characters lost", len(wanted) - common_length(wanted, got)
        digest = hashlib.sha256(got.encode(errors="surrogatepass")).hexdigest()
        yield f"{label} = {digest[:6]}", 1


def _by_name(arguments: JSON) -> dict[str, JSON]:
    if isinstance(arguments, dict):
        return {str(name): value for name, value in arguments.items() if value is not None}
    return {} if arguments is None else {"": arguments}


def _steady(text: str) -> str:
    return _TOKEN.sub(lambda token: "#" if _MADE_UP.search(token[0]) else token[0], text)
