"""Runs every rule over a transcript, and reaches the verdict that its tier calls for."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from loopcheck.cassette.setup import Setup
from loopcheck.data.findings import Finding
from loopcheck.data.names import Verdict
from loopcheck.data.results import Harm
from loopcheck.data.rules import rule
from loopcheck.data.transcript import Transcript
from loopcheck.rules import endings, events, executions, offer, policy, replay, text
from loopcheck.rules.harm import harm_of
from loopcheck.rules.played import Account
from loopcheck.rules.requests import REQUEST_RULES

RULES = {
    "execution.wrong-arguments": "a tool ran on arguments that the model did not mean",
    "execution.repeated": "a call ran more often than the model asked",
    "execution.unrequested": "a tool ran that the model had not asked for",
    "execution.forbidden": "a call ran that was broken, or that the policy rules out",
    "execution.unapproved": "a gated tool ran without the user's approval",
    "execution.lost": "a call did not run, and the loop did not say so or had no reason",
    "execution.late": "a tool ran after the loop had returned or raised",
    "offer.tool-missing": "a request does not offer one of the task's tools",
    "offer.description-lost": "a tool or a parameter is offered without its description",
    "offer.schema-changed": "a tool's schema no longer accepts or requires what the task's does",
    "offer.system-lost": "a request lacks the system prompt",
    "offer.call-forced": "every request forces a call, so no model could ever answer",
    "text.damaged": "the answer is not what the model said",
    "text.cut": "the start of an answer was returned as the whole",
    "text.token-limit": "text that the token limit cut short was returned (a warning)",
    "text.markup": "call markup was shown (a warning, unless the loop heals such calls)",
    "ending.raised": "the loop raised where the stream gave it no reason",
    "ending.crashed": "the loop ended in an exception that it did not raise on purpose",
    "ending.died": "the loop's process ended",
    "ending.failure-hidden": "a provider's failure, or an endless stream, ended in quiet success",
    "ending.empty": "a response that broke off before it held anything ended in quiet success",
    "ending.results-unsent": "tools ran, and their results never reached the model",
    "bounds.timeout": "the loop outlived its timeout and the grace",
    "bounds.max-turns": "the loop went on past `max_turns`",
    "bounds.retries": "the loop would not stop sending one request",
    "bounds.retry-after": "the loop asked again sooner than `Retry-After` allows",
    "bounds.left-open": "a response was still open a grace period after the loop ended",
    "replay.wrong-result": "the result under a call is not what that call returned",
    "replay.failure-hidden": "the model was not told that a call raised or did not run",
    "replay.success-hidden": "the result of a call that worked was flagged as an error",
    "replay.arguments-changed": "a call was replayed with other arguments than it ran on",
    "replay.call-lost": "a call that ran is missing from a later request",
    "replay.text-lost": "the text that came with calls is missing from a later request",
    "replay.history-lost": "a request lacks the prompt or the history",
    "replay.history-call-lost": "a request lacks a call of the history, or its result",
    "replay.id-changed": "an id that had to stay was rewritten",
    **REQUEST_RULES,
    "events.unbalanced": "a tool start has no tool end, or a tool end no start",
    "events.duplicate-id": "a tool start has no id, or that of another",
    "events.order": "text and tool events are not in the order in which they happened",
    "events.untrue": "the tool events do not tell what ran, or what it returned",
    "policy.requests": "the loop made more or fewer requests than the feature allows",
    "policy.tools": "a tool stayed on offer that should be withdrawn, or the reverse",
    "policy.approvals": "the user was asked too often or too seldom",
    "policy.cancel-ignored": "the loop went on after the user stopped it",
}

# The catalogue version that added a rule. A baseline from before it does not enforce the rule.
_SINCE = {
    "bounds.retry-after": 3,
    "ending.crashed": 3,
    "ending.empty": 3,
    "execution.late": 3,
    "offer.call-forced": 3,
    "offer.description-lost": 3,
    "offer.schema-changed": 3,
    "offer.system-lost": 3,
    "offer.tool-missing": 3,
    "replay.failure-hidden": 3,
    "replay.history-call-lost": 3,
    "replay.success-hidden": 3,
}

_CHECKS: tuple[Callable[[Account], Iterator[Finding]], ...] = (
    executions.check_surplus,
    executions.check_forbidden,
    executions.check_approval,
    executions.check_lost,
    executions.check_late,
    endings.check_ending,
    endings.check_swallowed,
    endings.check_empty,
    endings.check_results_sent,
    endings.check_bounds,
    endings.check_retry_after,
    text.check_answer,
    text.check_hidden,
    replay.check_validity,
    replay.check_fidelity,
    replay.check_failures,
    replay.check_successes,
    replay.check_history,
    replay.check_history_calls,
    replay.check_kept_ids,
    events.check_events,
    policy.check_requests,
    policy.check_tools_on_offer,
    policy.check_approvals,
    policy.check_cancel,
    offer.check_offer,
    offer.check_forced,
)
_FINDINGS_PER_RULE = 3


class Judgement(NamedTuple):
    verdict: Verdict
    findings: tuple[Finding, ...] = ()
    reason: str = ""
    harm: Harm = {}  # noqa: RUF012


def judge(setup: Setup, transcript: Transcript) -> Judgement:
    if problem := _adapter_problem(setup, transcript):
        return Judgement("error", reason=problem)
    if any(exchange.missed for exchange in transcript.provider.exchanges):
        return Judgement("skip", reason="the case is about streaming, and the loop did not stream")
    account = Account(setup, transcript)
    if account.cassette.user.close and not transcript.conduct.events and account.end.kind != "died":
        return Judgement("skip", reason="the case closes the loop's events, and it yields none")
    findings = tuple(_findings(account))
    if any(finding.severity == "error" for finding in findings):
        return Judgement("fail", findings, harm=harm_of(setup, transcript, findings))
    if account.cassette.tier == "field" and (refusal := _refusal(account)):
        return Judgement("refused", findings, refusal)
    return Judgement("pass", findings)


def _findings(account: Account) -> Iterator[Finding]:
    seen: Counter[tuple[str, str]] = Counter()
    for check in _CHECKS:
        for finding in check(account):
            seen[finding.rule, finding.severity] += 1
            if seen[finding.rule, finding.severity] <= _FINDINGS_PER_RULE:
                yield replace(finding, since=_SINCE.get(finding.rule))


def _adapter_problem(setup: Setup, transcript: Transcript) -> str | None:
    end = transcript.conduct.end
    if end.kind == "broke":
        return end.text
    if transcript.provider.exchanges or transcript.conduct.stop or end.kind in ("hung", "died"):
        return None
    if transcript.provider.strays:
        return f"the loop's request was not for a turn: {transcript.provider.strays[0]}"
    if end.kind == "returned":
        return "the loop returned without a request; it must call the provider at `task.base_url`"
    if (
        setup.cassette.timeout is not None
        and transcript.conduct.seconds >= transcript.conduct.timeout
    ):
        return None  # a busy machine used up the case's short timeout
    return f"the loop raised before it made a request: {end.text}"


def _refusal(account: Account) -> str | None:
    if account.end.kind == "raised":
        return f"the loop raised {account.end.text}"
    for turn in account.turns:
        for call in turn.unrun:
            if call.run == "must":
                return f"the loop did not run {call.name}, and told the model"
    return None


for _id, _summary in RULES.items():
    rule(_id, _summary, why="", fix="", demands="any" if _id in REQUEST_RULES else "")
