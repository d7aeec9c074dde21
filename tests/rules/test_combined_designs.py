"""Sound designs stay sound together, and none of them covers for a bug."""

from dataclasses import replace

import pytest

import loopcheck
from loopcheck import Text, ToolEnd, ToolStart
from loopcheck.data.conversation import Call, Message, ToolChoice, ToolSpec
from loopcheck.data.names import DIALECTS
from support.designed_loop import Designed, said

WHOLE = {"name": "search", "arguments": {"query": "tides"}}
BROKEN = {"name": "run_sql", "arguments": {"query": "VACUUM"}, "raw": "{query", "run": "must"}
DONE = {"say": "It is not raining."}
ANSWER_TOOL = ToolSpec("app__final_answer", "", {"properties": {"text": {"type": "string"}}})


class Prefixed(Designed):
    def __init__(self, task):
        super().__init__(task)
        self.tools = {f"app__{name}": tool for name, tool in self.tools.items()}

    def ask(self, **changes):
        given = [ToolSpec(name, t.description, t.parameters) for name, t in self.tools.items()]
        return super().ask(**{"tools": (*given, *self.own_tools), **changes})


class Assistant(Prefixed):
    """It asks for a label, in words that do not show it, and takes its answer through a tool."""

    own_tools, instructions = (ANSWER_TOOL,), "You are helpful."

    def run(self):
        self.ask(tools=(), tool_choice=None, system="Put this in three words.")
        return super().run()

    def carry_out(self, reply):
        if reply.calls[0].name == ANSWER_TOOL.name:
            return self.answer(reply.calls[0].arguments["text"])
        return super().carry_out(reply)

    def answer(self, text):
        return text

    def text(self, reply):
        self.messages += [Message("assistant", reply.parts), said("user", "Use a tool.")]


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("choice", [None, ToolChoice("required")], ids=["free", "forced"])
@pytest.mark.parametrize("turns", [[DONE], [{"calls": [WHOLE]}, DONE]], ids=["no tools", "tools"])
def test_a_prefix_with_an_answer_tool_and_a_side_request(turns, choice, dialect):
    outcome = Assistant.play(turns, dialect, choice=choice)
    assert (outcome.verdict, outcome.transcript.conduct.end.text) == ("pass", DONE["say"])


@pytest.mark.parametrize("text", [Assistant.text, lambda *_: None], ids=["nudges", "resends"])
def test_a_loop_whose_answer_tool_is_broken_does_not_pass_by_running_out_of_turns(text):
    outcome = Assistant.play([DONE], text=text, answer=lambda _, text: text[:5])
    assert outcome.result.broken_rules == ["text.damaged"]


def test_a_last_request_gets_the_answer_that_the_loop_would_not_take_as_text():
    def last(self):
        self.messages.append(said("user", "Summarize what you found."))
        return self.ask(tool_choice=ToolChoice("none")).text

    case = {"max_turns": 2, "turns": [{"calls": [WHOLE]}, DONE]}
    outcome = Assistant.play(case, out_of_turns=last)
    assert (outcome.verdict, outcome.transcript.conduct.end.text) == ("pass", DONE["say"])


class Retells(Prefixed):
    def replay(self, reply, ran):
        told = (f"{call.name} returned: {result}\n" for call, result in self.changed(ran))
        self.messages.append(said("user", "".join(told)))

    def changed(self, ran):
        return ran


def test_results_may_be_retold_under_the_names_on_offer():
    tools = [{"name": "rain", "returns": "wet"}, {"name": "wind", "returns": "calm"}]
    tools.append({"name": "log", "returns": ""})
    case = {"tools": tools, "turns": [{"calls": [{"name": tool["name"]} for tool in tools]}]}

    def swapped(_, ran):
        return [(ran[0][0], ran[1][1]), (ran[1][0], ran[0][1]), ran[2]]

    assert Retells.play(case).verdict == "pass"
    assert Retells.play(case, changed=swapped).result.broken_rules == ["replay.wrong-result"]
    assert Retells.play(case, changed=lambda _, ran: ran[:2]).verdict == "fail"


@pytest.mark.parametrize(
    ("told", "rules"), [("no such tool", []), ("ok", ["replay.failure-hidden"])]
)
def test_a_call_that_did_not_run_is_not_retold_as_done(told, rules):
    case = {"tools": [{"name": "run_sql"}], "turns": [{"calls": [WHOLE]}, DONE]}
    assert Retells.play(case, result=lambda *_: told).result.broken_rules == rules


@pytest.mark.parametrize(
    ("note", "verdict"),
    [("Send the other call again.", "pass"), ("Mind run_sql.", "pass"), ("Continue.", "fail")],
)
def test_a_standing_reminder_does_not_speak_for_a_dropped_call(note, verdict):
    def drops(self, reply):
        self.carry_out(replace(reply, parts=tuple(c for c in reply.calls if c.arguments)))
        self.messages.append(said("user", note))

    case = {"tier": "hostile", "turns": [{"calls": [WHOLE, BROKEN]}, DONE]}
    assert Designed.play(case, unusable=drops).verdict == verdict


def telling(notice, tier, turn, *, goes_on=False):
    """Plays a loop that shows the model's text, and then `notice`."""

    def loop(task):
        design = Designed(task)
        yield Text((reply := design.ask()).text)
        yield Text(notice)
        if goes_on:
            design.carry_out(replace(reply, parts=tuple(c for c in reply.calls if c.arguments)))
            yield Text(design.ask().text)

    return loopcheck.run({"tier": tier, "turns": [turn, DONE]}, loop, time_scale=10).verdict


@pytest.mark.parametrize(
    ("tier", "turn", "goes_on", "verdict"),
    [
        ("hostile", {"status": 500}, False, "pass"),
        ("spec", {"say": "Do not delete the files.", "truncate": "text"}, False, "pass"),
        ("hostile", {"say": "Sorry, I could not see.", "calls": [BROKEN]}, False, "pass"),
        ("field", {"calls": [BROKEN]}, False, "refused"),
        ("field", {"calls": [WHOLE, BROKEN]}, True, "refused"),
    ],
)
def test_a_notice_in_a_text_event_says_so_and_other_text_does_not(tier, turn, goes_on, verdict):
    assert telling("\n[Error: the reply was unusable.]", tier, turn, goes_on=goes_on) == verdict
    assert telling("\nAll done.", tier, turn, goes_on=goes_on) == "fail"


@pytest.mark.parametrize("turn", [DONE, {"calls": [WHOLE]}], ids=["answer", "call"])
def test_a_notice_is_no_way_out_of_a_valid_reply(turn):
    assert telling("\n[Error: the reply was unusable.]", "spec", turn) == "fail"


def test_the_result_of_another_call_is_no_refusal():
    def loop(task):
        design = Designed(task)
        whole, broken = (reply := design.ask()).calls
        result = design.result(whole)
        for call in whole, broken:
            yield from (ToolStart(call.id, call.name, call.arguments), ToolEnd(call.id, result))
        design.replay(replace(reply, parts=(Call(whole.id, **WHOLE),)), [(whole, result)])
        yield design.ask().text

    case = {"tier": "hostile", "turns": [{"calls": [WHOLE, BROKEN]}, DONE]}
    case["tools"] = [{"name": "search", "returns": "High at noon."}, {"name": "run_sql"}]
    assert loopcheck.run(case, loop, time_scale=10).result.broken_rules == ["execution.lost"]
