"""The fixed scenarios. Every exchange meets all the provider rules; a scenario only sets the stage.

Where the model is free to choose and does not play along, the scenario is left in doubt.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from loopcheck.data.conversation import Call, Request, ToolChoice
from loopcheck.data.display import count, show
from loopcheck.data.exchange import Exchange
from loopcheck.data.jsontext import canonical
from loopcheck.data.schemas import misfit
from loopcheck.rules.provider import check_mixing, modes_differ, output
from loopcheck.runner.probe import prompts
from loopcheck.runner.probe.prompts import ONE_CITY, TWO_CITIES, asking, continued, results_of, said
from loopcheck.runner.probe.trial import Scenario, Trial

_Play = Callable[[Trial], object]

_CUT_CALL = 32  # tokens: past a call's name, and well short of the end of its arguments
_CUT_TEXT = 16  # the least that OpenAI's Responses takes
_ROUNDS = 4  # a model that tosses a coin splits this cleanly by mode once in 128 tries
_TICKETS = ("QX7314", "ZK5829", "VJ9046", "WB2673")

_PARIS = Call("call00001", "get_weather", {"city": "Paris"})
_ROME = replace(_PARIS, arguments={"city": "Rome"})
_NOT_JSON = replace(_PARIS, arguments=None, raw='{"city": "Par')


def calls_made(trial: Trial, request: Request, least: int = 1) -> list[Call]:
    """Ask, and expect at least so many calls, with arguments that fit their tools."""
    exchange = trial.ask(request)
    calls = [call for call in exchange.reply.calls if call.arguments is not None]
    made = count(len(calls), "call") if calls else "no call"
    cut = " within the token limit" if exchange.reply.finish == "length" else ""
    trial.expect(len(calls) >= least, f"the model made {made}{cut}")
    schemas = {tool.name: tool.parameters for tool in request.tools}
    for call in calls:
        fits = not misfit(call.arguments, schemas.get(call.name, {}))
        trial.expect(fits, f"the model's arguments do not fit the schema: {show(call.arguments)}")
    return calls


def _calls(request: Request, least: int = 1) -> _Play:
    return partial(calls_made, request=request, least=least)


def _no_call(trial: Trial) -> None:
    reply = trial.ask(prompts.NO_NEED).reply
    trial.expect(not reply.calls, "the model called a tool that it did not need")
    trial.expect(reply.text, "the model said nothing")


def _unicode(trial: Trial) -> None:
    request = asking(f'Save the note "{prompts.UNICODE}". Use a tool.', prompts.NOTE)
    for call in calls_made(trial, request):
        text = show(call.arguments)
        trial.expect(not text.isascii(), f"the model wrote only ASCII: {text}")


def _choice_none(trial: Trial) -> None:
    trial.ask(replace(ONE_CITY, tool_choice=ToolChoice("none")))


def _cut(request: Request, limit: int, trial: Trial) -> None:
    reply = trial.ask(replace(request, max_tokens=limit)).reply
    if trial.expect(reply.finish == "length", "the model ended before the token limit"):
        trial.expect(reply.calls or not request.tools, "the cut did not fall inside a call")


def _replayed(trial: Trial, request: Request) -> tuple[Request, Exchange] | None:
    """Get calls, and send them back with their results, just as they came."""
    if not calls_made(trial, request) or trial.errors:
        return None
    reply = trial.exchanges[-1].reply
    if not trial.expect(reply.finish != "length", "the token limit cut the first turn"):
        return None
    request = continued(request, said(*reply.parts), results_of(*reply.calls))
    return request, trial.ask(request, "provider.replay-rejected")


def _parallel_results(trial: Trial) -> None:
    _replayed(trial, TWO_CITIES)
    trial.expect(len(trial.exchanges[0].reply.calls) > 1, "the model made no parallel calls")


def _second_call(trial: Trial) -> None:
    if not (replayed := _replayed(trial, ONE_CITY)) or trial.errors:
        return
    request, answer = replayed
    if answer.reply.calls or not trial.expect(answer.reply.text.strip(), "the model said nothing"):
        return
    request = continued(request, said(*answer.reply.parts), prompts.NEXT_CITY)
    reply = trial.ask(request, "provider.replay-rejected").reply
    trial.expect(reply.calls, "the model made no second call")


def _stream_or_not(trial: Trial) -> None:
    """A difference is the server's only if each mode keeps to an answer of its own."""
    seen: tuple[set[str], set[str]] = set(), set()
    for _ in range(_ROUNDS):
        pair = trial.ask(ONE_CITY), trial.ask(replace(ONE_CITY, stream=False))
        if trial.errors or not trial.expect(all(not e.failed for e in pair), "a reply is missing"):
            return
        for answers, exchange in zip(seen, pair, strict=True):
            answers.add(canonical([[call.name, call.arguments] for call in exchange.reply.calls]))
        if seen[0] & seen[1]:
            trial.expect(any(e.reply.calls for e in trial.exchanges), "the model made no call")
            return
        if not trial.expect(len(seen[0]) == len(seen[1]) == 1, "the model's answers vary"):
            return
    trial.add(modes_differ(seen[0].pop(), seen[1].pop(), _ROUNDS), pair[0])


def _invalid(request: Request) -> _Play:
    """A server may take the history or turn it down, but must not fall over."""
    return lambda trial: trial.ask(request, refusal=None)


def _concurrent(trial: Trial) -> None:
    requests = [asking(f"Look up ticket {code}. Use a tool.", prompts.TICKET) for code in _TICKETS]
    for own, exchange in zip(_TICKETS, trial.ask_together(requests), strict=True):
        trial.expect(own in output(exchange), "the model did not repeat its ticket's code")
        for finding in check_mixing(exchange, own, _TICKETS):
            trial.add(finding, exchange)


_TRIP = asking("Plan a trip with 2 nights in Paris and 3 nights in Rome. Use a tool.", prompts.TRIP)
_NOTE = asking(f'Save the note "{prompts.LONG_NOTE}". Use a tool.', prompts.NOTE)
_STORY = asking("Tell a story of three hundred words about a ferry.")
_NAMED = replace(
    ONE_CITY, tools=(prompts.WEATHER, prompts.TIME), tool_choice=ToolChoice("named", "get_time")
)

SCENARIOS = (
    Scenario("calls/single", "One call", _calls(ONE_CITY)),
    Scenario("calls/parallel", "Two calls in one turn", _calls(TWO_CITIES, least=2)),
    Scenario("calls/none", "A tool on offer, and no need for it", _no_call),
    Scenario(
        "calls/parallel-off",
        "Two things to do, with parallel calls off",
        _calls(replace(TWO_CITIES, parallel_calls=False)),
    ),
    Scenario(
        "arguments/none",
        "A tool with no parameters",
        _calls(asking("Roll the dice. Use a tool.", prompts.DICE)),
    ),
    Scenario("arguments/nested", "A list of objects as an argument", _calls(_TRIP)),
    Scenario("arguments/unicode", "Characters of two, three and four bytes", _unicode),
    Scenario(
        "choice/auto",
        "The choice is left to the model, in so many words",
        _calls(replace(ONE_CITY, tool_choice=ToolChoice("auto"))),
    ),
    Scenario("choice/none", "Calls are forbidden, and the prompt asks for one", _choice_none),
    Scenario(
        "choice/required",
        "A call is required, and the prompt needs none",
        _calls(replace(prompts.NO_NEED, tool_choice=ToolChoice("required"))),
    ),
    Scenario("choice/named", "One tool is named, and the prompt suits another", _calls(_NAMED)),
    Scenario("limit/call", "The token limit cuts a call", partial(_cut, _NOTE, _CUT_CALL)),
    Scenario("limit/text", "The token limit cuts the text", partial(_cut, _STORY, _CUT_TEXT)),
    Scenario(
        "follow-up/result", "A call goes back with its result", partial(_replayed, request=ONE_CITY)
    ),
    Scenario("follow-up/parallel", "Two calls go back with their results", _parallel_results),
    Scenario("follow-up/second-call", "A call, an answer, and another call", _second_call),
    Scenario("stream/off", "The same request, streamed and not", _stream_or_not),
    Scenario(
        "invalid/orphan-result",
        "The history has a result for no call",
        _invalid(continued(ONE_CITY, results_of(_PARIS))),
    ),
    Scenario(
        "invalid/unanswered-call",
        "The history has a call with no result",
        _invalid(continued(ONE_CITY, said(_PARIS), prompts.NEXT_CITY)),
    ),
    Scenario(
        "invalid/duplicate-id",
        "The history has two calls with one id",
        _invalid(continued(TWO_CITIES, said(_PARIS, _ROME), results_of(_PARIS, _ROME))),
    ),
    Scenario(
        "invalid/arguments",
        "The history has arguments that are not JSON",
        _invalid(continued(ONE_CITY, said(_NOT_JSON), results_of(_NOT_JSON))),
    ),
    Scenario("concurrent/tickets", "Four requests at once, each with its own code", _concurrent),
)
