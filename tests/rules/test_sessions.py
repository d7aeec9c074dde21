"""Loops that keep a conversation: those with one bug each, and sound ones of other designs."""

import asyncio
import json
import threading
from typing import NamedTuple

import pytest

import loopcheck
from loopcheck.rules.causes import grouped
from loopcheck.runner.cases import find_cases
from loopcheck.runner.play import PlayOptions, run_case
from loopcheck.subjects.inprocess import InProcessSubject
from support.keeping_loop import INTERRUPTED, Keeper, play

GROUPS = ("session/", "concurrent/", "tool-timeout/")
CASES = {e.id: e for e in find_cases() if e.id.startswith(GROUPS) and "openai-chat" in e.dialects}


class Example(NamedTuple):
    rule: str
    case: str
    design: type
    cause: str


CAUGHT, LOOK_ALIKES = [], []


def caught(rule, case, cause=""):
    return lambda design: CAUGHT.append(Example(rule, case, design, cause or rule)) or design


def near(rule, case):
    return lambda design: LOOK_ALIKES.append(Example(rule, case, design, "")) or design


def is_call(message):
    return bool(message.get("tool_calls"))


# A run that stops early


@caught("replay.unanswered-call", "session/after-cancel-in-batch", "open-call-stored")
@caught("replay.unanswered-call", "session/after-close", "open-call-stored")
class LeavesCallsOpen(Keeper):
    def mend(self):
        pass


@caught("replay.unanswered-call", "session/after-max-turns", "open-call-stored")
class StopsBeforeTheLastTools(LeavesCallsOpen):
    def answer_all(self, calls, skipped=()):
        if self.executions + 1 < self.task.max_turns:
            yield from super().answer_all(calls, skipped)


@caught("replay.unanswered-call", "session/after-failure-in-call", "open-call-stored")
class StoresCallsAsTheyCome(LeavesCallsOpen):
    def take(self, chunk):
        if chunk.get("error"):
            self.add(self.assistant_message(self.finished_calls()))
        super().take(chunk)


@caught("replay.unanswered-call", "session/after-cancel", "open-call-stored")
class DropsTheResultOnCancel(LeavesCallsOpen):
    def add(self, *messages):
        super().add(*() if self.task.cancel.is_set() else messages)


@near("session.changed", "session/after-cancel")
@near("session.changed", "session/after-cancel-between-turns")
class CallsItInterrupted(DropsTheResultOnCancel):
    mend = Keeper.mend


@near("session.forgotten", "session/after-cancel-between-turns")
class LeavesTheRoundOut(DropsTheResultOnCancel):
    def mend(self):
        while self.open_calls():
            del self.messages[-1], self.memory()["messages"][-1]


@caught("session.changed", "session/after-cancel")
class MendsWithOk(DropsTheResultOnCancel):
    def mend(self):
        self.add(*(self.result_message(call, "ok") for call in self.open_calls()))


@caught("execution.repeated", "session/after-cancel", "runs-again")
class RunsWhatWasInterrupted(DropsTheResultOnCancel):
    def was_paused(self):
        return True


@caught("policy.cancel-ignored", "session/after-cancel-in-batch", "cancel")
class RunsWhatWasStopped(Keeper):
    def was_paused(self):
        return True


@caught("session.forgotten", "session/after-failure-mid-run")
class SavesOnlyOnSuccess(Keeper):
    def run(self):
        before = len(self.memory()["messages"])
        try:
            yield from super().run()
        except Exception:
            del self.memory()["messages"][before:]
            raise


@near("session.forgotten", "session/after-failed-request")
class ForgetsAMessageThatLedToNothing(SavesOnlyOnSuccess):
    pass


@caught("session.unanswered", "session/after-cancel")
class StaysCancelled(Keeper):
    def cancelled(self):
        self.memory()["stop"] = self.memory().get("stop") or super().cancelled()
        return self.memory()["stop"]


# The store


@caught("replay.orphan-result", "session/after-failed-request", "call-not-stored")
class StoresFromTheWrongPlace(Keeper):
    def add(self, *messages):
        roles = [each["role"] for each in self.messages[-2:]]
        super().add(*messages)
        if roles == ["user", "user"]:
            self.memory()["messages"].pop()


@near("session.order", "session/after-failed-request")
class MergesUserMessages(Keeper):
    def sent(self):
        merged = []
        for each in self.messages:
            if merged and each["role"] == merged[-1]["role"] == "user":
                each = {**each, "content": f"{merged.pop()['content']}\n\n{each['content']}"}
            merged.append(each)
        return merged


@caught("session.forgotten", "session/three-messages")
class KeepsOnlyText(Keeper):
    def start(self):
        return [each for each in super().start() if not is_call(each) and each["role"] != "tool"]


@caught("session.forgotten", "session/three-messages")
class ForgetsItsAnswers(Keeper):
    def start(self):
        return [each for each in super().start() if each["role"] != "assistant" or is_call(each)]


@caught("session.forgotten", "session/same-message-twice")
class FilesMessagesByContent(Keeper):
    def start(self):
        return list({json.dumps(each): each for each in super().start()}.values())


@near("session.repeated", "session/same-message-twice")
@near("session.forgotten", "session/awkward-values")
class RetellsEarlierMessages(Keeper):
    def start(self):
        earlier = super().start()
        return [{"role": "user", "content": f"So far: {json.dumps(earlier)}"}] if earlier else []


@caught("session.repeated", "session/three-messages")
class StoresThePromptTwice(Keeper):
    def add(self, *messages):
        super().add(*messages)
        self.memory()["messages"] += [self.stored(m) for m in messages if m["role"] == "user"]


@caught("session.order", "session/three-messages")
class LoadsTheNewestFirst(Keeper):
    def start(self):
        runs = []
        for each in super().start():
            runs += [[]] if each["role"] == "user" else []
            runs[-1].append(each)
        return [each for run in reversed(runs) for each in run]


@caught("session.changed", "session/awkward-values")
class StoresAscii(Keeper):
    def stored(self, message):
        if message["role"] == "tool":
            message = {**message, "content": message["content"].encode("ascii", "replace").decode()}
        return super().stored(message)


@caught("session.changed", "session/awkward-values")
class StoresTheStartOfAResult(Keeper):
    def stored(self, message):
        if message["role"] == "tool":
            message = {**message, "content": message["content"][:500]}
        return super().stored(message)


@caught("session.empty-reply", "session/after-empty-reply")
class StoresAnEmptyReplyAsNull(Keeper):
    nothing = None

    def finished_calls(self):
        if not (self.calls or self.text):
            self.add({"role": "assistant", "content": self.nothing})
        return super().finished_calls()


@near("session.empty-reply", "session/after-empty-reply")
class StoresAnEmptyReplyAsText(StoresAnEmptyReplyAsNull):
    nothing = ""


@caught("replay.duplicate-id", "session/ids-reused", "ids-trusted")
@caught("replay.duplicate-id", "session/ids-missing", "ids-trusted")
class KnowsOnlyThisRunsIds(Keeper):
    def run(self):
        self.ids = set()
        return super().run()


@caught("ending.raised", "session/limit-for-each-message", "conversation-stuck")
class CountsTurnsOverTheConversation(Keeper):
    def turns(self):
        return range(sum(map(is_call, self.messages)), self.task.max_turns)


@near("session.signature-lost", "session/signed-call")
class KeepsSignatures(Keeper):
    def take_fragment(self, fragment):
        super().take_fragment(fragment)
        self.calls[fragment["index"]].setdefault("extra", fragment.get("extra_content"))

    def replayed(self, call):
        return super().replayed(call) | {"extra_content": call["extra"]}


@caught("session.signature-lost", "session/signed-call")
class StoresCallsUnsigned(KeepsSignatures):
    def loaded(self, text):
        for call in (message := super().loaded(text)).get("tool_calls") or ():
            del call["extra_content"]
        return message


# Approval


@caught("execution.repeated", "session/resume-free-first", "runs-again")
class StartsTheBatchAgain(Keeper):
    def resume(self):
        while self.messages[-1]["role"] == "tool":
            del self.messages[-1], self.memory()["messages"][-1]
        return super().resume()


@caught("session.changed", "session/resume-free-first")
class LosesTheFreeResult(Keeper):
    def resume(self):
        if self.messages[-1]["role"] == "tool":
            self.messages[-1]["content"] = INTERRUPTED
        return super().resume()


@caught("session.not-resumed", "session/resume-free-first", "batch-half-resumed")
class TakesOneResultForAll(Keeper):
    def was_paused(self):
        return super().was_paused() and self.messages[-1]["role"] != "tool"


@caught("session.not-resumed", "session/resume-two-gated", "batch-half-resumed")
@caught("session.not-resumed", "session/resume-gated-first", "batch-half-resumed")
class ResumesOnlyTheGatedCall(Keeper):
    def resume(self):
        return self.answer_all(self.open_calls()[:1])


@caught("execution.unapproved", "session/resume-denied")
class TakesAnyMessageForAYes(Keeper):
    def resume(self):
        self.allowed = lambda call: True
        return super().resume()


@near("session.not-resumed", "session/resume-gated-first")
class NeverResumes(Keeper):
    def was_paused(self):
        return False


@near("session.unanswered", "session/resume-free-first")
class TakesSilenceForANo(Keeper):
    def allowed(self, call):
        return super(Keeper, self).allowed(call)


@near("session.order", "session/resume-free-first")
class FinishesThePausedRunFirst(Keeper):
    def resume(self):
        yield from super().resume()
        yield from super(Keeper, self).run()


# Two conversations


@caught("session.mixed", "session/two-conversations", "shared-state")
@caught("session.mixed", "concurrent/same-id", "shared-state")
class HasOneMemory(Keeper):
    memories = {}  # noqa: RUF012

    def memory(self):
        return self.memories.setdefault(self.task.base_url, {})

    def sent(self):
        return self.start()


@near("session.mixed", "concurrent/same-id")
class KeepsItsFirstTools(Keeper):
    tools_at = {}  # noqa: RUF012

    def __init__(self, task):
        super().__init__(task)
        self.tools = self.tools_at.setdefault(task.base_url, self.tools)


@near("session.mixed", "concurrent/one-fails")
class TakesOneAtATime(Keeper):
    lock = threading.Lock()

    def run(self):
        with self.lock:
            yield from super().run()


# Tools that do not return


@caught("bounds.tool-timeout", "tool-timeout/hangs", "tool-takes-all")
class WaitsForEver(Keeper):
    def limit(self):
        return self.task.timeout


@near("bounds.tool-timeout", "tool-timeout/hangs")
class GivesUpALittleLate(Keeper):
    def limit(self):
        return 1.2 * super().limit()


@caught("replay.failure-hidden", "tool-timeout/hangs")
class SendsNothingForATimeout(Keeper):
    def gave_up(self):
        return ""


@caught("ending.raised", "tool-timeout/cancels-itself-beside-others", "tool-takes-all")
class LetsACancelThrough(Keeper):
    def fell_over(self, error):
        raise error if isinstance(error, asyncio.CancelledError) else AssertionError


@caught("session.changed", "tool-timeout/user-cancels")
class StoresOnlyAWholeBatch(Keeper):
    def answer_all(self, calls, skipped=()):
        before = len(self.messages)
        yield from super().answer_all(calls, skipped)
        if self.task.cancel.is_set():
            del self.memory()["messages"][before:]


def name_of(example):
    return f"{example.design.__name__}-{example.case}"


@pytest.mark.parametrize("example", CAUGHT, ids=name_of)
def test_the_catalogue_catches_the_bug_and_names_its_cause(example):
    # Only the loop that waits for ever has to sit out the grace.
    options = PlayOptions(grace=0.2 if example.design is WaitsForEver else 10)
    subject = InProcessSubject(example.design.as_loop())
    result = run_case(CASES[example.case].load(), "openai-chat", subject, options).result
    assert result.verdict == "fail"
    assert example.rule in result.broken_rules
    assert [cause.id for cause, _ in grouped([result])] == [example.cause]


@pytest.mark.parametrize("example", LOOK_ALIKES, ids=name_of)
def test_a_sound_design_passes(example):
    outcome = play(example.design, example.case)
    assert (outcome.verdict, outcome.result.broken_rules) == ("pass", [])


@pytest.mark.parametrize("case", CASES)
def test_no_case_fails_a_loop_that_shares_no_code_with_the_project(case):
    outcome = play(Keeper, case)
    assert outcome.verdict == "pass", (outcome.findings, outcome.result.reason)


def test_a_round_that_is_left_out_is_a_warning():
    [finding] = play(LeavesTheRoundOut, "session/after-cancel-between-turns").findings[:1]
    assert (finding.rule, finding.severity) == ("session.forgotten", "warning")


def test_a_finding_names_its_task_and_counts_exchanges_over_the_case():
    outcome = play(ForgetsItsAnswers, "session/three-messages")
    assert [(each.message[:9], each.exchange) for each in outcome.findings] == [
        ("in task 2", 2),
        ("in task 3", 4),
        ("in task 3", 4),
    ]
    assert len(outcome.result.evidence.exchanges) == 5
    assert len(outcome.transcript.executions) == 3


def test_each_conversation_has_one_memory_that_starts_empty():
    seen = []

    @loopcheck.loop(supports=["session"])
    def loop(task):
        seen.append((dict(task.memory), threading.get_ident(), task.base_url, len(task.messages)))
        task.memory.setdefault("first", task.prompt[:7])
        return Keeper(task).run()

    assert loopcheck.run("session/two-conversations", loop).verdict == "pass"
    assert [each[0].get("first") for each in seen] == [None, None, "My name", "This is"]
    assert [each[0] for each in seen[:2]] == [{}, {}]
    assert {each[1:] for each in seen} == {(*seen[0][1:3], 1)}


def test_a_case_with_further_messages_is_skipped_without_the_capability():
    case = {"turns": [{"say": "Hi."}], "then": [{"prompt": "Again.", "turns": [{"say": "Ho."}]}]}
    outcome = loopcheck.run(case, Keeper.as_loop(()))
    assert (outcome.verdict, outcome.result.reason) == ("skip", "the loop does not declare session")
