"""The fixed scenarios. Every exchange meets all the provider rules; a scenario only sets the stage.

Where the model is free to choose and does not play along, the scenario is left in doubt.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from loopcheck.data.conversation import Call, Message, Request, ToolChoice
from loopcheck.data.jsontext import canonical
from loopcheck.data.schemas import misfit
from loopcheck.data.text import count, show
from loopcheck.rules.provider import check_mixing, modes_differ, output
from loopcheck.runner.probe import prompts
from loopcheck.runner.probe.prompts import NO_NEED, ONE_CITY, TWO_CITIES, continued, results_of
from loopcheck.runner.probe.tries import ScenarioTry

_ROUNDS = 4  # a model that tosses a coin splits this cleanly by mode once in 128 tries
_TICKETS = ("QX7314", "ZK5829", "VJ9046", "WB2673")


def _calls(trial: ScenarioTry, request: Request, least: int = 1) -> list[Call]:
    """Ask, and expect at least so many calls, with arguments that fit their tools."""
    reply = trial.ask(request).reply
    calls = [call for call in reply.calls if call.arguments is not None]
    made = count(len(calls), "call") if calls else "no call"
    cut = " within the token limit" if reply.finish == "length" else ""
    trial.expect(len(calls) >= least, f"the model made {made}{cut}")
    schemas = {tool.name: tool.parameters for tool in request.tools}
    for call in calls:
        fits = not misfit(call.arguments, schemas.get(call.name, {}))
        trial.expect(fits, f"the model's arguments do not fit the schema: {show(call.arguments)}")
    return calls


def _no_call(trial: ScenarioTry, request: Request) -> None:
    reply = trial.ask(request).reply
    trial.expect(not reply.calls, "the model called a tool that it did not need")
    trial.expect(reply.text, "the model said nothing")


def _unicode(trial: ScenarioTry, request: Request) -> None:
    for call in _calls(trial, request):
        text = show(call.arguments)
        trial.expect(not text.isascii(), f"the model wrote only ASCII: {text}")


def _cut(trial: ScenarioTry, request: Request) -> None:
    reply = trial.ask(request).reply
    trial.expect(reply.finish == "length", "the model ended before the token limit")
    trial.expect(reply.calls or not request.tools, "the cut did not fall inside a call")


def _replay(trial: ScenarioTry, request: Request) -> bool:
    """Get calls, and send them back with their results, just as they came. False if it cannot."""
    if not _calls(trial, request) or trial.errors:
        return False
    reply = trial.exchanges[-1].reply
    if whole := trial.expect(reply.finish != "length", "the token limit cut the first turn"):
        request = continued(request, Message("assistant", reply.parts), results_of(*reply.calls))
        trial.ask(request, refusal="provider.replay-rejected")
    return whole


def _replay_two(trial: ScenarioTry, request: Request) -> None:
    _replay(trial, request)
    trial.expect(len(trial.exchanges[0].reply.calls) > 1, "the model made no parallel calls")


def _ask_again(trial: ScenarioTry, request: Request) -> None:
    if not _replay(trial, request) or trial.errors:
        return
    request, answer = trial.exchanges[-1].request, trial.exchanges[-1].reply
    if not answer.calls and trial.expect(answer.text.strip(), "the model said nothing"):
        request = continued(request, Message("assistant", answer.parts), prompts.NEXT_CITY)
        reply = trial.ask(request, refusal="provider.replay-rejected").reply
        trial.expect(reply.calls, "the model made no second call")


def _both_modes(trial: ScenarioTry, request: Request) -> None:
    """A difference is the server's only if each mode keeps to an answer of its own."""
    seen: tuple[set[str], set[str]] = set(), set()
    for _ in range(_ROUNDS):
        pair = trial.ask(request), trial.ask(replace(request, stream=False))
        if trial.errors or not trial.expect(all(not e.failed for e in pair), "a reply is missing"):
            return
        for answers, exchange in zip(seen, pair, strict=True):
            answers.add(canonical([[call.name, call.arguments] for call in exchange.reply.calls]))
        if seen[0] & seen[1]:
            trial.expect(any(e.reply.calls for e in trial.exchanges), "the model made no call")
            return
        if not trial.expect(len(seen[0]) == len(seen[1]) == 1, "the model's answers vary"):
            return
    trial.add(pair[0], modes_differ(seen[0].pop(), seen[1].pop(), _ROUNDS))


def _concurrent(trial: ScenarioTry, request: Request) -> None:
    asked = (prompts.message(f"Look up ticket {code}. Use a tool.") for code in _TICKETS)
    trial.ask(*(continued(request, message) for message in asked))
    for own, exchange in zip(_TICKETS, trial.exchanges, strict=True):
        trial.expect(own in output(exchange), "the model did not repeat its ticket's code")
        trial.add(exchange, *check_mixing(exchange, own, _TICKETS))


# A server may take the request or turn it down, but must not fall over.
may_refuse = partial(ScenarioTry.ask, refusal=None)


class Scenario(NamedTuple):
    id: str
    title: str
    request: Request
    play: Callable[[ScenarioTry, Request], object] = _calls


_SERIAL = replace(TWO_CITIES, parallel_calls=False)
_AUTO = replace(ONE_CITY, tool_choice=ToolChoice("auto"))
_NONE = replace(ONE_CITY, tool_choice=ToolChoice("none"))
_REQUIRED = replace(NO_NEED, tool_choice=ToolChoice("required"))
_NAMED = replace(prompts.TWO_TOOLS, tool_choice=ToolChoice("named", "get_time"))
_CUT_CALL = replace(prompts.LONG_NOTE, max_tokens=32)  # past the name, inside the arguments
_CUT_TEXT = replace(prompts.STORY, max_tokens=16)  # the least that OpenAI's Responses takes
_TICKET = Request("", (), tools=(prompts.TICKET,))

_PARIS = Call("call00001", "get_weather", {"city": "Paris"})
_TWINS = _PARIS, replace(_PARIS, arguments={"city": "Rome"})
_BROKEN = replace(_PARIS, arguments=None, raw='{"city": "Par')
_ORPHAN = continued(ONE_CITY, results_of(_PARIS))
_UNPAIRED = continued(ONE_CITY, Message("assistant", (_PARIS,)), prompts.NEXT_CITY)
_SAME_ID = continued(TWO_CITIES, Message("assistant", _TWINS), results_of(*_TWINS))
_NOT_JSON = continued(ONE_CITY, Message("assistant", (_BROKEN,)), results_of(_BROKEN))

SCENARIOS = (
    Scenario("calls/single", "One call", ONE_CITY),
    Scenario("calls/parallel", "Two calls in one turn", TWO_CITIES, partial(_calls, least=2)),
    Scenario("calls/none", "A tool on offer, and no need for it", NO_NEED, _no_call),
    Scenario("calls/parallel-off", "Two things to do, with parallel calls off", _SERIAL),
    Scenario("arguments/none", "A tool with no parameters", prompts.DICE),
    Scenario("arguments/nested", "A list of objects as an argument", prompts.TRIP),
    Scenario(
        "arguments/unicode", "Characters of two, three and four bytes", prompts.UNICODE, _unicode
    ),
    Scenario("choice/auto", "The choice is left to the model, in so many words", _AUTO),
    Scenario(
        "choice/none", "Calls are forbidden, and the prompt asks for one", _NONE, ScenarioTry.ask
    ),
    Scenario("choice/required", "A call is required, and the prompt needs none", _REQUIRED),
    Scenario("choice/named", "One tool is named, and the prompt suits another", _NAMED),
    Scenario("limit/call", "The token limit cuts a call", _CUT_CALL, _cut),
    Scenario("limit/text", "The token limit cuts the text", _CUT_TEXT, _cut),
    Scenario("follow-up/result", "A call goes back with its result", ONE_CITY, _replay),
    Scenario("follow-up/parallel", "Two calls go back with their results", TWO_CITIES, _replay_two),
    Scenario("follow-up/second-call", "A call, an answer, and another call", ONE_CITY, _ask_again),
    Scenario("stream/off", "The same request, streamed and not", ONE_CITY, _both_modes),
    Scenario("invalid/orphan-result", "The history has a result for no call", _ORPHAN, may_refuse),
    Scenario(
        "invalid/unanswered-call", "The history has a call with no result", _UNPAIRED, may_refuse
    ),
    Scenario("invalid/duplicate-id", "The history has two calls with one id", _SAME_ID, may_refuse),
    Scenario(
        "invalid/arguments", "The history has arguments that are not JSON", _NOT_JSON, may_refuse
    ),
    Scenario(
        "concurrent/tickets", "Four requests at once, each with its own code", _TICKET, _concurrent
    ),
)
