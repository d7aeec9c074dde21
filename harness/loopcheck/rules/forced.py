"""A call is forced when the task asks for that, and the model is then left free to answer."""

from loopcheck.data.findings import broken, rule
from loopcheck.data.text import printable, show
from loopcheck.data.transcript import Exchange
from loopcheck.playback.answer_tool import is_forced
from loopcheck.playback.forcing import forced_tools
from loopcheck.rules.offer import usable_tools
from loopcheck.rules.played import Findings, PlayedCase


@rule(
    "policy.not-forced",
    "the task forces a call, and the first request does not",
    why="The model answers from memory, where the application counts on a lookup. To force one "
    "tool, a loop may name it, or offer only that tool and require a call.",
    fix="Send `task.policy.tool_choice` with the first request, and with each retry of it.",
    since=3,
)
def check_first_call_forced(played: PlayedCase) -> Findings:
    # The call that a loop takes up again after a pause may be the forced one.
    if not (wanted := played.cassette.policy.tool_choice) or played.resumed:
        return
    for exchange in played.provider.exchanges:
        forced = forced_tools(exchange.request)
        if not (
            forced >= played.setup.specs.keys() if wanted == "required" else forced == {wanted}
        ):
            which = "a retry of the first request" if exchange.position else "the first request"
            call = "a call of the model's choice" if wanted == "required" else printable(wanted)
            message, actual = f"{which} does not force {call}", _choice_in(exchange)
            yield broken("policy.not-forced", message, show(wanted), actual, exchange.position)
            return
        # After a 400, the loop may take it that the server cannot force a call.
        if not exchange.meant.fails or exchange.status in (400, 422):
            return


@rule(
    "offer.call-forced",
    "a call stays forced, so no model could ever answer",
    why="A real model obeys, and calls tools until the turns run out. Where the task forces a "
    "call, every request after that call must be free, and elsewhere at least one. A loop that "
    "adds a tool of its own to answer with may require a call every time.",
    fix="Set `tool_choice` back to `auto` once the forced call is made, also if its tool fails.",
    since=3,
)
def check_forced(played: PlayedCase) -> Findings:
    steps, tools = played.steps, played.setup.specs.keys()
    if len(steps) < 2 or played.cassette.expect.derived:
        return
    has_run = [bool(step.ran) for step in steps[:-1]]
    if played.cassette.policy.tool_choice:
        for step in steps[has_run.index(True) + 1 :] if any(has_run) else ():
            if (forced := forced_tools(step.request)) and forced <= tools:
                message = f"request {step.number} still forces a call, after the model has made it"
                actual = _choice_in(step.last)
                yield broken("offer.call-forced", message, '"auto", or none', actual, step.position)
                return
    elif any(has_run) and not steps[-1].meant.calls:
        own_tools = any(usable_tools(step.request) - tools for step in steps)
        if all(is_forced(step.request) for step in steps) and not own_tools:
            message = "every request forces a call, so a real model could never have answered"
            expected = "a free `tool_choice`, at least once a tool has run"
            yield broken("offer.call-forced", message, expected, None, steps[-1].position)


def _choice_in(exchange: Exchange) -> str:
    choice = exchange.request.tool_choice
    return show(choice.name or choice.mode) if choice else "no `tool_choice`"
