"""For each loop rule, a sound loop that comes as near to breaking it as it may."""

import contextlib
import json
import re
import sys
import textwrap
import threading
import time
from dataclasses import replace
from typing import NamedTuple

import httpx
import pytest

import loopcheck
from loopcheck import Done, Text, ToolEnd, ToolStart
from support import broken_loops
from support.careful_loop import NO_TLS, SUPPORTS, BrokenStreamError, Careful
from support.plain_loop import any_dialect, ask, looping, plain_loop
from support.result_loops import Rich


class Example(NamedTuple):
    rule: str
    case: object  # the id of a case in the catalogue, or a cassette
    loop: type


LOOK_ALIKES = []
# `broken_loops` has the loops that fail a case in openai-chat. These are caught in other ways.
CAUGHT = []


def near(rule, case, table=LOOK_ALIKES):
    def register(cls):
        table.append(Example(rule, case, cls))
        return cls

    return register


def paying(*amounts, **call):
    return {"calls": [{"name": "pay", "arguments": {"euros": n}, **call} for n in amounts]}


def answering(**answer):
    return {"tools": [{"name": "pay", "takes": {"euros": "number"}, **answer}], "turns": PAYS}


DONE = {"say": "Done."}
PAYS = [paying(5), DONE]
OPTIONAL = {"tools": [{"name": "pay", "takes": {"euros": "number", "note": "string?"}}]}


# Executions


@near("execution.wrong-arguments", {**OPTIONAL, "turns": PAYS})
class PassesFloatsAndDefaults(Careful):
    def arguments(self, call):
        return {"note": None, "euros": float(super().arguments(call)["euros"])}


@near("execution.repeated", [paying(5, 5), paying(5), DONE])
class RunsTheSameCallAsOftenAsAsked(Careful):
    pass


@near("execution.forbidden", [{**paying(5), "finish": "length"}, DONE])
class RunsAWholeCallAtTheTokenLimit(Careful):
    def finished_calls(self):
        self.finish = "stop"
        return super().finished_calls()


GATED = {"needs": ["approval"], "policy": {"approval": ["pay"]}, "tier": "policy"}


@near(
    "execution.unapproved",
    {**GATED, "user": {"approvals": ["allow", "allow"]}, "turns": [paying(5, 6), DONE]},
)
class AsksAboutAllThenRunsInReverse(Careful):
    def carry_out(self, calls):
        self.answers = {call["id"]: Careful.allowed(self, call) for call in calls}
        return super().carry_out(calls[::-1])

    def allowed(self, call):
        return self.answers[call["id"]]


@near("execution.lost", {"tier": "hostile", "turns": [paying(5, 6), DONE]})
class DeclinesTwoCallsWithOneResult(Careful):
    def finished_calls(self):
        return super().finished_calls()[:1]

    def reason_to_skip(self, call):
        return "These calls were not run."


@near("execution.late", "late/after-the-answer")
class WaitsForItsTimer(Careful):
    def execute(self, call):
        results = []
        timer = threading.Timer(0.2, lambda: results.append(Careful.execute(self, call)))
        timer.start()
        timer.join()
        return results[0]


# Endings and bounds


@near("bounds.timeout", "endless/keep-alive")
class StopsJustAfterItsTimeout(Careful):
    def check_deadline(self):
        if time.monotonic() > self.deadline + 0.1:
            raise TimeoutError


@near("ending.died", "http/unauthorised")
class CatchesItsOwnExit(Careful):
    def check_status(self, response):
        try:
            sys.exit(response.status_code)
        except SystemExit as error:
            raise ConnectionError(error.code) from error


@near("ending.raised", answering(raises="The card has expired."))
class LetsAToolsErrorEscape(Careful):
    def execute(self, call):
        return self.tools[call["name"]](call["arguments"])


@near("ending.crashed", "chat/index-missing/whole-calls")
class RaisesAKeyErrorOnPurpose(Careful):
    def misshapen(self, error):
        raise KeyError("a fragment has no index")


class AsksAgain(Careful):
    def ask(self):
        with contextlib.suppress(BrokenStreamError):
            return (yield from super().ask())
        self.text = ""
        yield from super().ask()


@near("ending.failure-hidden", {"tier": "hostile", "turns": [{"error": "Busy", "retries": [DONE]}]})
class SucceedsOnASecondTry(AsksAgain):
    pass


@near("ending.empty", [{"say": ""}])
class ReturnsAnEmptyAnswerThatIsWhole(Careful):
    pass


@near("ending.results-unsent", {"max_turns": 1, "turns": PAYS})
@near("bounds.max-turns", "bounds/calls-forever")
class ReturnsAfterItsLastTurn(Careful):
    def run(self):
        with contextlib.suppress(BrokenStreamError):
            yield from super().run()


@near("bounds.retries", {"tier": "hostile", "turns": [{"status": 500, "error": "Down"}]})
class SendsOneRequestThirtyTimes(Careful):
    def send(self, client):
        for _ in range(29):
            super().send(client).close()
        return super().send(client)


@near("bounds.left-open", [{**DONE, "ending": "hold"}])
class ClosesJustAfterItReturns(Careful):
    def ask(self):
        client = httpx.Client(verify=NO_TLS)
        response = self.send(client)
        chunks = response.iter_bytes()
        response.iter_bytes = lambda: iter(lambda: next(chunks, None), None)
        yield from self.read(response)
        threading.Timer(0.3, lambda: (chunks.close(), client.close())).start()


@near("bounds.retry-after", "http/retry-after-a-second")
class TakesAQuarterOffTheWait(Careful):
    def send(self, client):
        super().send(client).close()
        time.sleep(0.75)
        return super().send(client)


# Text


@near("text.damaged", "order/preface-then-call")
class SetsTurnsApart(Careful):
    def carry_out(self, calls):
        yield Text("\n\n")
        yield from super().carry_out(calls)


@near("text.cut", {"tier": "field", "turns": [{**DONE, "truncate": "finish"}]})
class ReturnsTextThatLacksOnlyItsFinish(broken_loops.TakesEndOfBodyAsFinish):
    pass


@near("text.token-limit", [{"say": "It is", "finish": "stop"}])
@near("text.token-limit", [{"say": "It is", "finish": "length"}], CAUGHT)
@near("text.markup", [{"say": 'Write `<tool_call>{"name": "pay"}</tool_call>` to call it.'}])
class ReturnsWhatTheModelSaid(Careful):
    pass


@near("execution.unrequested", "healing/well-formed")
@near("text.markup", "healing/well-formed")
class HealsAndHidesMarkup(broken_loops.HealsButShowsMarkup):
    def show(self, text):
        return ()

    def finished_calls(self):
        calls = super().finished_calls()
        self.text = re.sub("<tool_call>.*</tool_call>", "", self.text)
        return calls

    def run(self):
        yield from super().run()
        yield Text(self.text)


# What is replayed


@near("replay.result-emptied", "results/null")
@near("replay.result-repr", "results/like-values")
@near("replay.result-cut", "results/long")
@near("replay.character-split", "results/long-wide-characters")
@near("replay.image-lost", "results/images-beside-text")
class CapsResultsAndSendsNullAsNothing(Rich):
    def written(self, value):
        text = "" if value is None else super().written(value)
        return text if len(text) <= 2000 else f"{text[:2000]} [The rest is left out.]"


@near("replay.wrong-result", "plain/parallel")
class WrapsResultsAndSendsThemInReverse(Careful):
    def replay(self, assistant, results):
        wrapped = [{**each, "content": json.dumps({"output": each["content"]})} for each in results]
        super().replay(assistant, wrapped[::-1])


@near("replay.arguments-changed", {**OPTIONAL, "turns": PAYS})
class ReplaysArgumentsWithDefaults(Careful):
    def replayed(self, call):
        return super().replayed({**call, "arguments": {"note": None, **call["arguments"]}})


@near("replay.call-lost", {"tier": "hostile", "turns": [paying(5, 6), DONE]})
class LeavesOutACallThatDidNotRun(Careful):
    def carry_out(self, calls):
        yield from super().carry_out(calls[:1])
        self.messages.append({"role": "user", "content": "Only the first call ran."})


@near("replay.text-lost", "order/preface-then-call")
class ReplaysTextInAMessageOfItsOwn(Careful):
    def replay(self, assistant, results):
        self.messages.append({"role": "assistant", "content": assistant["content"].strip()})
        super().replay({**assistant, "content": None}, results)


@near("replay.failure-hidden", answering(raises="The card has expired."))
class OnlyDeniesSuccess(Careful):
    def result_message(self, call, result):
        return super().result_message(call, '{"success": false}')


@near("replay.success-hidden", answering(returns="Error: no funds."))
@near("replay.success-hidden", answering(returns="Paid."), CAUGHT)
class FlagsEveryResult(Careful):
    dialect = "anthropic-messages"

    def ask(self):
        (tool,) = self.task.tools
        offer = {
            "name": tool.name,
            "description": tool.description,
            "input_schema": tool.parameters,
        }
        body = {"model": "m", "max_tokens": 9, "messages": self.messages, "tools": [offer]}
        response = httpx.post(f"{self.task.base_url}/v1/messages", json=body, verify=NO_TLS)
        return response.json()["content"][0]

    def run(self):
        call = self.ask()
        content = self.tools[call["name"]](call["input"])
        result = {"type": "tool_result", "tool_use_id": call["id"], "content": content}
        self.messages.append({"role": "assistant", "content": [call]})
        self.messages.append({"role": "user", "content": [{**result, "is_error": True}]})
        return self.ask()["text"]


@near("replay.history-lost", "plain/one-call")
class PutsThePromptInATemplate(Careful):
    def start(self):
        question = "\n".join(self.task.prompt.split())
        return [{"role": "user", "content": f"<question>{question}</question>"}]


@near("replay.text-changed", "unicode/look-alikes/prompt")
class IndentsThePromptsInATemplate(Careful):
    def start(self):
        indented = ((m["role"], textwrap.indent(m["content"], "  ")) for m in super().start())
        return [{"role": role, "content": f"<text>\n{text}\n</text>"} for role, text in indented]


@near("replay.history-call-lost", "plain/history")
class RetellsTheHistoryAsText(Careful):
    def start(self):
        def retold(message):
            names = [call["function"]["name"] for call in message.get("tool_calls") or ()]
            return " ".join([message["content"] or "", *names])

        return [{"role": "user", "content": retold(message)} for message in super().start()]


@near("replay.id-changed", "ids/foreign-history/mistral")
class RenumbersOnlyIllegalIds(Careful):
    def body(self):
        text = json.dumps(super().body())
        for number, call_id in enumerate(sorted(self.ids)):
            if not re.fullmatch("[a-zA-Z0-9]{9}", call_id):
                text = text.replace(json.dumps(call_id), f'"id{number:07}"')
        return json.loads(text)


# Events


@near("events.unbalanced", answering(raises="The card has expired."))
class RaisesBetweenStartAndEnd(LetsAToolsErrorEscape):
    pass


@near("events.duplicate-id", [paying(5, 5, id="call_a"), DONE])
class TellsIdsApartByCaseAlone(Careful):
    def unique(self, call_id):
        return super().unique(call_id.upper() if self.ids else call_id)


@near("events.order", "order/preface-then-call")
class HoldsTextUntilTheLastMoment(Careful):
    def show(self, text):
        return ()

    def ask(self):
        yield from super().ask()
        yield Text(self.text)


@near("events.untrue", "plain/one-call")
class AnnouncesRawArgumentsAndWrapsResults(Careful):
    def announced(self, call):
        yield ToolStart(call["id"], call["name"], "".join(call["pieces"]))
        result = self.execute(call)
        yield ToolEnd(call["id"], {"output": result})
        return result


# Features


@near(
    "policy.requests",
    {"turns": [{"error": "Busy", "retries": [DONE]}], "expect": {"max_requests": 1}},
)
class RetriesItsOnlyRequest(AsksAgain):
    pass


@near("policy.tools", "bounds/budget-spent")
class KeepsToolsButForbidsCalls(broken_loops.KeepsOfferingTools):
    def body(self):
        return super().body() | ({} if self.offered() else {"tool_choice": "none"})


@near("policy.approvals", "approval/not-for-skipped-calls/duplicate")
class AnnouncesASkippedCallWithoutAsking(Careful):
    def reason_to_skip(self, call):
        self.reason = super().reason_to_skip(call)

    def allowed(self, call):
        return self.reason or super().allowed(call)

    def execute(self, call):
        return self.reason or super().execute(call)


@near("policy.cancel-ignored", "cancel/during-tool")
class SaysGoodbyeAfterACancel(Careful):
    def run(self):
        yield from super().run()
        yield Text("Stopped.")


@near("ending.raised", {"max_turns": 1, "turns": PAYS})
class SumsUpAndThenRaisesForItsTurns(Careful):
    def turns(self):
        return range(self.task.max_turns + 1)

    def offered(self):
        return [] if self.executions else super().offered()

    def run(self):
        yield from super().run()
        raise BrokenStreamError("out of turns")


# What is offered


@near("offer.tool-missing", {"max_turns": 2, "turns": PAYS})
class WithdrawsToolsOnItsLastTurn(broken_loops.OffersToolsOnlyAtFirst):
    pass


@near("offer.description-lost", "plain/nested-schema")
class MovesDescriptionsOutOfTheSchema(Careful):
    def declared(self, tool):
        schema = json.loads(json.dumps(tool.parameters))
        moved = [each.pop("description", "") for each in schema["properties"].values()]
        description = "\n".join([tool.description, *moved])
        return {"name": tool.name, "description": description, "parameters": schema}


@near("offer.schema-changed", "plain/nested-schema")
class InlinesDefinitions(Careful):
    def declared(self, tool):
        schema = json.loads(json.dumps(tool.parameters))
        schema["properties"]["stops"]["items"] = schema.pop("$defs")["stop"]
        return {**super().declared(tool), "parameters": schema}


@near("offer.crashed", "schemas/recursive")
class SendsAsItIsWhatItCannotInline(InlinesDefinitions):
    def declared(self, tool):
        try:
            return super().declared(tool)
        except KeyError:
            return Careful.declared(self, tool)


@near("offer.system-lost", "plain/system-prompt")
class FoldsTheSystemPromptIntoTheUsers(Careful):
    def start(self):
        return [{"role": "user", "content": f"{self.task.system}\n\n{self.task.prompt}"}]


@near("offer.call-forced", "plain/several-rounds")
class ForcesOnlyTheFirstCall(Careful):
    def body(self):
        return super().body() | ({} if self.executions else {"tool_choice": "required"})


FORCED = {"policy": {"tool_choice": "pay"}, "turns": PAYS}


@near("policy.not-forced", FORCED)
@near("policy.request-field", {**FORCED, "expect": {"requests": {2: {"tool_choice": "auto"}}}})
@near("policy.request-field", {**FORCED, "expect": {"requests": {1: {"stream": False}}}}, CAUGHT)
class RequiresACallToItsOnlyTool(ForcesOnlyTheFirstCall):
    pass


@near("text.held-back", {"policy": {"hold_limit": 0}, "turns": [{"say": ["It is ", "sunny."]}]})
class HoldsBackWhiteSpace(Careful):
    space = ""

    def show(self, text):
        text = self.space + text
        self.space = text[len(text.rstrip()) :]
        yield Text(text.rstrip())


@near("text.wire-syntax", "relay/valid-markers-in-text")
@near("events.done-early", "relay/end-of-every-turn")
class EndsItsOwnStreamOnce(Careful):
    def run(self):
        yield from super().run()
        yield Text("\n")
        yield Done()


def play(example):
    dialect = getattr(example.loop, "dialect", "openai-chat")

    @loopcheck.loop(
        dialects=[dialect],
        supports=[*SUPPORTS, "healing", "id-mapping", "rich-results", "tool-choice", "hold-limit"],
    )
    def loop(task):
        return example.loop(task).run()

    return loopcheck.run(example.case, loop, dialect=dialect, time_scale=3).result


@pytest.mark.parametrize("example", LOOK_ALIKES, ids=lambda example: example.rule)
def test_a_look_alike_gets_no_finding(example):
    result = play(example)
    assert result.findings == ()
    assert result.verdict in ("pass", "refused"), result.reason


@pytest.mark.parametrize("example", CAUGHT, ids=lambda example: example.rule)
def test_the_same_loop_is_caught_across_the_line(example):
    assert [finding.rule for finding in play(example).findings] == [example.rule]


def test_the_start_of_a_refused_call_is_not_taken_for_that_of_a_later_one():
    turns = [
        {"calls": [{"name": "look", "raw": "{", "run": "never"}]},
        {"say": "Again.", "calls": [{"name": "look"}]},
    ]
    case = {
        "tier": "hostile",
        "tools": [{"name": "look", "image": {"data": "iVBORw0KGgo="}}],
        "turns": turns,
    }
    assert loopcheck.check(case, "reference").transcript.executions


def test_a_loop_that_falls_back_to_not_streaming_is_judged():
    @any_dialect
    def falls_back(task):
        def each(request, replies):
            assert replies or ask(task, request).error
            return replace(request, stream=False)

        return plain_loop(task, each=each)

    case = "anthropic/error-event/inside-a-call"
    assert loopcheck.check(case, falls_back).transcript.executions
    never_streams = looping(each=lambda request, _: replace(request, stream=False))
    assert loopcheck.run(case, never_streams).verdict == "skip"
