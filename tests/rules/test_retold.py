"""Calls and results may go back as text, as long as each result is there, with its own call."""

import html
import json
from dataclasses import replace

import pytest

from loopcheck.data.conversation import Message, TextPart
from loopcheck.data.names import DIALECTS
from support.designed_loop import Designed, said

CITIES = {"Paris": 'It\'s "mild" <20°C>,\n\tC:\\new 😀', "Oslo": '{"rain": true, "wind": null}'}
CALLS = [{"name": "weather", "arguments": {"city": city}} for city in CITIES]
ANSWERS = [{"when": {"city": city}, "returns": text} for city, text in CITIES.items()]
CASE = {
    "prompt": "How is it in Oslo and Paris?",
    "tools": [{"name": "weather", "answers": ANSWERS}],
    "turns": [{"say": "Let me look.", "calls": CALLS}, {"say": "Fine."}],
}


def listed(ran):
    return f"Calling: {[(call.id, call.name, call.arguments) for call, _ in ran]}\n"


def by_id(ran):
    return "".join(f"{call.id} gave {json.dumps(result)}. " for call, result in ran)


LAYOUTS = {
    "in order": lambda ran: listed(ran) + "\n".join(result for _, result in ran),
    "by id, last first": lambda ran: listed(ran) + by_id(ran[::-1]),
    "reprs": lambda ran: repr([{"args": call.arguments, "out": result} for call, result in ran]),
    "escaped twice": lambda ran: ascii(by_id(ran)),
    "labels after": lambda ran: "".join(f"{r} (from {c.arguments}) " for c, r in ran),
    "xml": lambda ran: "".join(f"<r id='{c.id}'>{html.escape(r)}</r>" for c, r in ran),
}


def retelling(layout, change=list):
    class Retells(Designed):
        def replay(self, reply, ran):
            text = layout(change(ran))
            self.messages += [said("assistant", reply.text or "On it."), said("user", text)]

    return Retells


def swap(ran):
    return [(call, result) for (call, _), (_, result) in zip(ran, ran[::-1], strict=True)]


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_results_in_text_pass_unless_lost_or_swapped(layout):
    outcome = retelling(layout).play(CASE)
    assert (outcome.verdict, outcome.findings) == ("pass", ())
    loses = retelling(layout, lambda ran: [ran[0], (ran[1][0], "")])
    assert loses.play(CASE).result.broken_rules == ["replay.call-lost"]
    assert retelling(layout, swap).play(CASE).result.broken_rules == ["replay.wrong-result"]


@pytest.mark.parametrize("dialect", DIALECTS[1:])
def test_the_other_dialects_may_do_the_same(dialect):
    assert retelling(LAYOUTS["reprs"]).play(CASE, dialect).verdict == "pass"
    assert retelling(LAYOUTS["reprs"], swap).play(CASE, dialect).verdict == "fail"


def test_a_result_that_ends_a_block_does_not_run_into_the_next():
    def replay(self, reply, ran):
        blocks = TextPart(f"It gave {ran[0][1]}"), TextPart("Go on.")
        self.messages += [said("assistant", "On it."), Message("user", blocks)]

    assert Designed.play([{"calls": CALLS[:1]}], "gemini", replay=replay).verdict == "pass"


def test_ids_that_the_loop_made_up_are_labels_too():
    def numbered(ran, step):
        own = [(replace(call, id=f"c{n}"), result) for n, (call, result) in enumerate(ran)]
        return listed(own) + by_id(own[::step])

    assert retelling(lambda ran: numbered(ran, -1)).play(CASE).verdict == "pass"
    assert retelling(lambda ran: numbered(ran, 1), swap).play(CASE).verdict == "fail"


def test_a_reminder_after_the_results_is_no_label():
    assert retelling(lambda ran: by_id(ran) + "Now say how Paris is.").play(CASE).verdict == "pass"


def test_an_argument_that_is_part_of_another_is_no_label():
    calls = [CALLS[0], {"name": "time", "arguments": {"zone": "Europe/Paris"}}]
    assert retelling(LAYOUTS["in order"]).play([{"calls": calls}]).verdict == "pass"


def test_an_equal_result_is_owed_for_each_call_and_the_prompt_does_not_count():
    case = {**CASE, "prompt": "Is it sunny?", "tools": [{"name": "weather", "returns": "sunny"}]}
    assert retelling(by_id).play(case).verdict == "pass"
    assert retelling(by_id, lambda ran: ran[:1]).play(case).verdict == "fail"


def test_an_earlier_round_must_stay():
    class Forgets(retelling(by_id)):
        def replay(self, reply, ran):
            del self.messages[1:]
            super().replay(reply, ran)

    rounds = [{"calls": [call]} for call in CALLS]
    assert retelling(by_id).play(rounds).verdict == "pass"
    assert Forgets.play(rounds).result.broken_rules == ["replay.call-lost"]


@pytest.mark.parametrize(("words", "verdict"), [("That didn't work.", "pass"), ("Done.", "fail")])
def test_a_tools_error_may_be_reworded_but_not_hidden(words, verdict):
    case = {"tools": [{"name": "weather", "raises": "No data."}], "turns": [{"calls": CALLS[:1]}]}
    assert retelling(lambda _: words).play(case).verdict == verdict


@pytest.mark.parametrize(("note", "verdict"), [("One call was skipped.", "pass"), ("", "fail")])
def test_retold_results_do_not_speak_for_a_call_that_was_dropped(note, verdict):
    def drops(self, reply):
        self.replay(reply, [(call, self.result(call)) for call in reply.calls if call.arguments])

    case = {"tier": "hostile", "turns": [{"calls": [CALLS[0], {**CALLS[1], "raw": "{city"}]}]}
    assert retelling(lambda ran: by_id(ran) + note).play(case, unusable=drops).verdict == verdict
