"""Runs the request checks under a profile, and turns their breaches into findings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from loopcheck.data.conversation import Request
from loopcheck.data.findings import Finding
from loopcheck.data.reply import Reply
from loopcheck.profiles import Profile, servers_of
from loopcheck.profiles.demands import RULE_OF_DEMAND
from loopcheck.rules.requests import calls, order, pairing, reasoning, shape, thinking, tools
from loopcheck.rules.requests.breach import Breach, Check, Replay

REQUEST_RULES = {
    "replay.unanswered-call": "a call has no result",
    "replay.orphan-result": "a result belongs to no earlier call",
    "replay.duplicate-result": "a call has more than one result",
    "replay.misplaced-result": "a result does not come straight after its call",
    "replay.empty-id": "a call or a result has no id",
    "replay.duplicate-id": "two calls have the same id",
    "replay.id-format": "an id is not in the format that the server takes",
    "replay.arguments-not-object": "a call's arguments are not a JSON object",
    "replay.tool-name": "a tool's name is missing or illegal",
    "replay.empty-tool-calls": "`tool_calls` is an empty list",
    "replay.malformed": "a message or field does not have the dialect's shape",
    "replay.empty-content": "content is empty or null where the server needs some",
    "replay.role-order": "the roles come in an order that the server refuses",
    "replay.too-many-calls": "a message has more calls than the server takes",
    "replay.tool-options": "the server refuses these `tools` or this `tool_choice`",
    "replay.reasoning-lost": "reasoning, a signature or an encrypted item did not come back",
    "replay.reasoning-altered": "reasoning, a signature or an encrypted item was changed or moved",
    "replay.reasoning-refused": "the server refuses `reasoning_content`, always or beside text",
}

FINDINGS_PER_RULE = 10  # a loop that gets one message wrong usually gets them all wrong

CHECKS = (
    shape.check_defects,
    pairing.check_pairing,
    pairing.check_text_after_calls,
    calls.check_ids,
    calls.check_names,
    calls.check_arguments,
    calls.check_call_count,
    shape.check_content,
    shape.check_results,
    shape.check_channel_headers,
    tools.check_offer,
    tools.check_forced_call,
    tools.check_schemas,
    order.check_roles,
    order.check_neighbours,
    order.check_alternation,
    order.check_start,
    order.check_end,
    thinking.check_layout,
    reasoning.check_reasoning,
)

_Fault = tuple[str, str, str]  # rule, place, subject


def check_request(
    request: Request, profile: Profile, issued: Sequence[Reply] = ()
) -> list[Finding]:
    """What `profile` finds wrong with `request`.

    `issued` are the replies that the server gave earlier in this conversation.
    """
    findings = []
    replay = Replay.of(request, profile, issued)
    for check in _checks_for(profile):
        if not (faults := _faults(check, replay)):
            continue
        rejections = {
            server: _faults(check, replace(replay, profile=server))
            for server in servers_of(profile.dialect)
            if check in _checks_for(server)
        }
        reported: Counter[tuple[str, str]] = Counter()
        for fault, breach in faults.items():
            rule, severity = fault[0], profile.severity(breach.demand)
            reported[rule, severity] += 1
            if reported[rule, severity] > FINDINGS_PER_RULE:
                continue
            servers = tuple(
                server.name
                for server, found in rejections.items()
                if fault in found and server.is_known_to_enforce(found[fault].demand)
            )
            message = f"{breach.where}: {breach.problem}"
            findings.append(
                Finding(rule, severity, message, breach.expected, breach.actual, servers=servers)
            )
    return findings


@cache
def _checks_for(profile: Profile) -> list[Check]:
    return [check for check in CHECKS if not check.demands.isdisjoint(profile.demands)]


def _faults(check: Check, replay: Replay) -> dict[_Fault, Breach]:
    """The breaches that the profile minds. Of several for one fault, the first error stands."""
    profile = replay.profile
    faults: dict[_Fault, Breach] = {}
    for breach in check.find(replay):
        if breach.demand not in profile.demands:
            continue
        fault = RULE_OF_DEMAND[breach.demand], breach.where, breach.subject
        known = faults.setdefault(fault, breach)
        if profile.severity(known.demand) == "warning" != profile.severity(breach.demand):
            faults[fault] = breach
    return faults
