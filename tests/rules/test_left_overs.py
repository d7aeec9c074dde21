"""Loops that carry too much from one message or one conversation to the next."""

import json
from dataclasses import replace
from http.client import IncompleteRead

import pytest
from msgspec import structs

import loopcheck
from loopcheck.data.conversation import Message, Reasoning, Request, Result, ToolSpec
from loopcheck.data.findings import Clues
from loopcheck.data.transcript import LoopEnd
from loopcheck.rules import judge
from loopcheck.rules.causes import grouped
from loopcheck.wire import get_dialect
from support.keeping_loop import Keeper, play
from support.plain_loop import ask, plain_loop, user


def causes(outcome):
    return [cause.id for cause, _ in grouped([outcome.result])]


class StoresTheSystemPrompt(Keeper):
    def start(self):
        earlier = super().start()
        return [{"role": "system", "content": self.task.system}, *earlier] if earlier else []


class AddsItsToolsAgain(Keeper):
    def body(self):
        body = super().body()
        return body | {"tools": body["tools"] * (1 + (self.messages[0] != self.task.messages[0]))}


class StoresItsHistoryAgain(Keeper):
    def start(self):
        return 2 * super().start()


class QuotesStoredResults(Keeper):
    def loaded(self, text):
        if (message := super().loaded(text))["role"] == "tool":
            message["content"] = json.dumps(message["content"])
        return message


class QuotesThemEachTime(QuotesStoredResults):
    def start(self):
        self.memory()["messages"] = [*map(self.stored, messages := super().start())]
        return messages


class KeepsResultsByArguments(Keeper):
    def execute(self, call):
        if (key := str(self.identity(call))) not in self.memory():
            self.memory()[key] = super().execute(call)
        return self.memory()[key]


class FilesRoundsById(Keeper):
    def unique(self, call_id):
        return call_id

    def sent(self):
        return list({repr(ids_in(each) or each): each for each in self.messages}.values())


def ids_in(message):
    return message.get("tool_call_id") or [each["id"] for each in message.get("tool_calls") or ()]


class ForgetsTheIdsItMade(Keeper):
    def loaded(self, text):
        message = super().loaded(text)
        for call in message.get("tool_calls") or ():
            call["id"] = ""
        return message


class KeepsItsYes(Keeper):
    def allowed(self, call):
        self.task.shared["yes"] = self.task.shared.get("yes") or super().allowed(call)
        return self.task.shared["yes"]


class AsksOnceOnResuming(Keeper):
    def resume(self):
        answer = self.allowed(self.open_calls()[0])
        self.allowed = lambda call: answer
        return super().resume()


class KeepsThePauseOnFailure(Keeper):
    def run(self):
        before = {**self.memory(), "messages": self.memory()["messages"][:]}
        try:
            yield from super().run()
        except Exception:
            self.memory().update(before)
            raise


class TriesATimeoutAgain(Keeper):
    def execute(self, call):
        result = super().execute(call)
        return super().execute(call) if result == self.gave_up() else result


class TellsOfOneTimeout(Keeper):
    def sent(self):
        late = [each for each in self.messages if each.get("content") == self.gave_up()]
        return [each for each in self.messages if each not in late[1:]]


@pytest.mark.parametrize(
    ("design", "case", "cause"),
    [
        (StoresTheSystemPrompt, "session/three-messages", "session.repeated"),
        (AddsItsToolsAgain, "session/three-messages", "session.repeated"),
        (StoresItsHistoryAgain, "session/three-messages", "session.repeated"),
        (QuotesThemEachTime, "session/many-messages", "session.changed"),
        (KeepsResultsByArguments, "session/same-message-twice", "left-over"),
        (FilesRoundsById, "session/allowed-id-reused", "stored-by-id"),
        (ForgetsTheIdsItMade, "session/ids-missing", "new-id-not-stored"),
        (KeepsItsYes, "session/allowed-id-reused", "execution.unapproved"),
        (KeepsItsYes, "concurrent/own-approvals", "shared-approval"),
        (AsksOnceOnResuming, "session/resume-two-gated", "execution.unapproved"),
        (KeepsThePauseOnFailure, "session/resume-then-failure", "runs-again"),
        (TriesATimeoutAgain, "tool-timeout/hangs", "not-given-up"),
        (TellsOfOneTimeout, "tool-timeout/two-hang", "tool-takes-all"),
    ],
)
def test_the_bug_fails_under_its_cause(design, case, cause):
    assert causes(play(design, case)) == [cause]


def test_a_replaced_call_is_not_put_down_to_a_loop_that_also_forgets():
    replaced = play(FilesRoundsById, "session/ids-reused").result
    forgot = structs.replace(replaced, clues=Clues(triggers=("session",)))
    counts = {cause.id: cause.count for cause, _ in grouped([replaced, *[forgot] * 8])}
    assert counts == {"stored-by-id": 1, "session.forgotten": 8}


@pytest.mark.parametrize(("task", "expected"), [(0, "cancel-hangs"), (-1, "conversation-stuck")])
def test_a_hang_is_put_down_to_the_cancel_only_in_the_task_that_was_cancelled(task, expected):
    outcome = play(Keeper, "session/after-cancel")
    outcome.transcript.tasks[task].conduct.end = LoopEnd("hung")
    judged = judge(outcome.setup, outcome.transcript)
    hung = structs.replace(
        outcome.result, verdict=judged.verdict, findings=judged.findings, clues=judged.clues
    )
    ((cause, _),) = grouped([hung])
    assert cause.id == expected


def test_a_result_may_be_quoted_once():
    assert play(QuotesStoredResults, "session/many-messages").verdict == "pass"


def test_a_call_that_the_first_tools_resume_belongs_to_its_own_conversation():
    class KeepsItsFirstTools(Keeper):
        def __init__(self, task):
            super().__init__(task)
            self.tools = task.memory.setdefault("tools", self.tools)

    case = """
        loopcheck: 1
        tier: policy
        needs: [approval]
        policy: {approval: [delete]}
        user: {approvals: [never]}
        turns: [{calls: [{name: delete, run: never}]}]
        then:
          - {prompt: Hello there., conversation: 2, turns: [{say: Hello to you., pause: 0.01}]}
          - {prompt: Go on., together: true, user: {approvals: [allow]}, turns: [{say: Gone.}]}
    """
    outcome = play(KeepsItsFirstTools, case)
    assert (outcome.verdict, outcome.findings) == ("pass", ())


def test_a_round_that_is_left_out_is_not_taken_for_another_with_the_same_result():
    class LeavesOutWhatWasCancelled(Keeper):
        def add(self, *messages):
            super().add(*messages)
            if self.task.cancel.is_set():
                del self.memory()["messages"][-2:]

    case = """
        loopcheck: 1
        needs: [cancel]
        tools: [{name: save, returns: Saved.}]
        turns: [{calls: [{name: save, arguments: {page: 1}}]}, {say: It is safe.}]
        then:
          - prompt: Now page 2.
            tier: policy
            user: {cancel: after-tool}
            turns: [{calls: [{name: save, arguments: {page: 2}}]}]
          - {prompt: Never mind., turns: [{say: Very well.}]}
    """
    outcome = play(LeavesOutWhatWasCancelled, case)
    assert outcome.verdict == "pass"
    assert {each.rule for each in outcome.findings} == {"session.forgotten"}


@pytest.mark.parametrize(("said", "verdict"), [("Interrupted.", "pass"), ("ok", "fail")])
def test_a_tool_that_returns_as_the_user_cancels_may_be_shown_as_interrupted(said, verdict):
    class SeesTheCancelFirst(Keeper):
        def execute(self, call):
            super().execute(call)
            return said

    assert play(SeesTheCancelFirst, "cancel/between-turns").verdict == verdict


def test_a_message_that_continues_an_old_response_has_a_cause_of_its_own():
    @loopcheck.loop(dialects=["openai-responses"], supports=["session"])
    def loop(task):
        def each(request, replies):
            if replies:
                task.memory["id"] = replies[-1].id
            if "id" not in task.memory:
                return replace(request, extra=get_dialect(task.dialect).storage.fields)
            return replace(request, messages=request.messages[-1:], previous_id=task.memory["id"])

        return plain_loop(task, each=each)

    assert causes(loopcheck.run("session/many-messages", loop)) == ["old-response-continued"]


@pytest.mark.parametrize(
    ("stored", "expected"),
    [
        (lambda part: part, ["session.signature-lost"]),
        (lambda part: part.signature and part, []),
        (lambda part: part.signature and replace(part, text="A"), ["session.signature-lost"]),
        (lambda part: part.signature and replace(part, text=""), []),
    ],
    ids=["broken-off", "only-signed", "rewritten", "signature-alone"],
)
def test_stored_reasoning_is_whole_and_signed(stored, expected):
    def kept(message):
        parts = (stored(each) if isinstance(each, Reasoning) else each for each in message.parts)
        return replace(message, parts=tuple(filter(None, parts)))

    @loopcheck.loop(dialects=["anthropic-messages"], supports=["session"])
    def loop(task):
        said = task.memory.setdefault("said", [])
        said[:] = [*(each for each in map(kept, said) if each.parts), user(task.prompt)]
        specs = tuple(ToolSpec(t.name, t.description, t.parameters) for t in task.tools)
        while True:
            try:
                reply = ask(task, Request(task.model, tuple(said), None, specs))
            except IncompleteRead as cut:
                reply = get_dialect(task.dialect).read_reply(cut.partial)
            said.append(Message("assistant", reply.parts))
            if not reply.complete:
                raise RuntimeError("the reply was cut")
            if not reply.calls:
                return reply.text
            [call], [tool] = reply.calls, task.tools
            said.append(Message("tool", (Result(call.id, call.name, tool(call.arguments)),)))

    assert causes(loopcheck.run("session/after-cut-reasoning", loop)) == expected
