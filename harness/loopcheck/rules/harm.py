"""Measures a failure, so that one that gets worse under the same rule shows.

A measure is the same on every run of one loop, and never grows where the failure gets milder.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from loopcheck.cassette.setup import Setup
from loopcheck.data import jsontext
from loopcheck.data.conduct import Execution
from loopcheck.data.conversation import Call
from loopcheck.data.findings import Finding
from loopcheck.data.jsontext import JSON
from loopcheck.data.results import IN_ALL, Harm, rule_of
from loopcheck.data.text import common_length
from loopcheck.data.transcript import Transcript
from loopcheck.rules.offer import offer_findings
from loopcheck.rules.played import Account
from loopcheck.rules.replay import check_fidelity

_WRONG = "execution.wrong-arguments"
_UNREQUESTED = "execution.unrequested"
_LEFT_TO_CHANCE = ("bounds.", "events.order")  # how often these fire depends on timing
_COMPARING = ("text.damaged", "replay.wrong-result", "replay.text-lost")
_MOST_MEASURES = 12  # of one rule's tools and arguments; past it, only their sum is kept
_WORD = re.compile(r"\w+")
_TOKEN = re.compile(r"[\w.:+/=-]+", re.ASCII)
# A number, a port, a time or an id; hexadecimal may lack digits, and base 64 mixes its cases.
_MADE_UP = re.compile(
    r"\d|^[a-f]{6,}$|[a-z][A-Z]|^(Mon|Tue|Wed|Thu|Fri|Sat|Sun)$"
    r"|^(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)$"
)


def harm_of(setup: Setup, transcript: Transcript, findings: Sequence[Finding]) -> Harm:
    errors = [finding for finding in findings if finding.severity == "error"]
    broken = {finding.rule for finding in errors}
    if not broken:
        return {}
    account = Account(setup, transcript)
    harm = _of_executions(account)
    if _depends_on_timing(transcript):
        harm = Counter({name for name in harm if rule_of(name) == _UNREQUESTED})
    else:
        # A result keeps only the first few of these.
        in_full = [*check_fidelity(account), *offer_findings(account)]
        recounted = {finding.rule for finding in in_full}
        others = [finding for finding in errors if finding.rule not in recounted]
        measured = set(map(rule_of, harm))
        harm += _of_findings([each for each in (*in_full, *others) if each.rule not in measured])
    return _shortened({name: n for name, n in sorted(harm.items()) if rule_of(name) in broken})


def _depends_on_timing(transcript: Transcript) -> bool:
    """Whether it is chance how much the loop read, or how far it got."""
    if (
        transcript.conduct.end.kind == "hung"
        or 0 < transcript.conduct.timeout <= transcript.conduct.seconds
    ):
        return True
    return any(exchange.unsteady for exchange in transcript.provider.exchanges)


def _of_findings(findings: list[Finding]) -> Counter[str]:
    harm: Counter[str] = Counter()
    for finding in findings:
        if not finding.rule.startswith(_LEFT_TO_CHANCE):
            harm[finding.rule] += 1
        if finding.rule == "offer.schema-changed":
            harm[f"{finding.rule} {finding.message.partition(' offered for ')[2]}"] += 1
        if finding.rule in _COMPARING and _lacks_most(finding.actual or "", finding.expected or ""):
            harm[f"{finding.rule} most words lost"] += 1
    return harm


def _lacks_most(actual: str, expected: str) -> bool:
    words = set(_WORD.findall(expected.casefold()))
    return 2 * len(words.intersection(_WORD.findall(actual.casefold()))) < len(words)


def _of_executions(account: Account) -> Counter[str]:
    harm = Counter(f"{_UNREQUESTED} {run.name}" for run in account.premature)
    done = set()
    for turn in account.turns:
        done.update([key for call, _ in turn.ran for key in account.readings(call)])
        harm.update(f"execution.lost {call.name}" for call in turn.unrun if call.run != "may")
        for call, run in turn.ran:
            if call.run == "never":
                gated = run.name in account.cassette.policy.approval
                harm[f"execution.{'unapproved' if gated else 'forbidden'} {run.name}"] += 1
        meant = [call for exchange in turn.exchanges for call in exchange.meant.calls]
        for run in turn.surplus:
            if account.key(run.name, run.arguments) in done:
                harm[f"execution.repeated {run.name}"] += 1
            elif namesakes := [call for call in meant if call.name == run.name]:
                # The nearest call, since the order of parallel executions is chance.
                unrun = [call for call in turn.unrun if call.name == run.name]
                options = (Counter(dict(_departures(call, run))) for call in unrun or namesakes)
                harm += min(options, key=lambda each: (len(each), each.total()))
            else:
                harm[f"{_UNREQUESTED} {run.name}"] += 1
    return harm


def _departures(call: Call, run: Execution) -> Iterator[tuple[str, int]]:
    """For each argument: how much of what was meant is lost, and what stands in its place."""
    tool = f"{_WRONG} {run.name}"
    yield tool, 1
    meant, given = _by_name(call.arguments), _by_name(run.arguments)
    for name in {*meant, *given}:
        if name in meant and name in given and jsontext.same(meant[name], given[name]):
            continue
        wanted, got = (_spelt(each[name]) if name in each else "" for each in (meant, given))
        label = f"{tool}.{_steady(name)}".removesuffix(".")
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


def _spelt(value: JSON) -> str:
    return value if isinstance(value, str) else jsontext.canonical(value)


def _steady(text: str) -> str:
    return _TOKEN.sub(lambda token: "#" if _MADE_UP.search(token[0]) else token[0], text)


def _shortened(harm: Harm) -> Harm:
    """A case may have thousands of calls, and its entry must stay short."""
    sizes = Counter(map(rule_of, harm))
    short: Counter[str] = Counter()
    for name, amount in harm.items():
        rule = rule_of(name)
        short[name if sizes[rule] <= _MOST_MEASURES else f"{rule} {IN_ALL}"] += amount
    return dict(short)
