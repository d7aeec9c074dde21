"""A request for a title, a summary or a check is no turn, but a forgetful loop's request is."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import loopcheck
from loopcheck.data.conversation import Request, ToolChoice, ToolSpec
from support.dialects import VENDOR_DIALECTS
from support.plain_loop import any_dialect, ask, errors, looping, plain_loop, post, user
from support.playing import ONE_CALL, play

NO_TOOLS = "prompt: Summarize Hamlet.\nturns: [{say: He dithers.}]"
FLAGS = {"is_safe": {"type": "boolean"}, "isUnsafe": {"type": "boolean"}}
VERDICT = {"type": "object", "properties": FLAGS, "required": list(FLAGS)}
FORMATS = {
    "openai-chat": {"response_format": {"type": "json_schema", "json_schema": {"schema": VERDICT}}},
    "openai-responses": {"text": {"format": {"type": "json_schema", "schema": VERDICT}}},
    "anthropic-messages": {"output_config": {"format": {"type": "json_schema", "schema": VERDICT}}},
    "gemini": {
        "generationConfig": {"responseMimeType": "application/json", "responseSchema": VERDICT}
    },
}
SIDES = {
    "title": lambda turn: Request("m", turn.messages[:1], "You are a title generator."),
    "quote": lambda turn: Request("m", (user(f"Gist? {turn.messages[0].text}"),), stream=False),
    "summary": lambda turn: Request("m", (*turn.messages, user("Summarize all of the above."))),
}


def with_side(side, answers):
    @any_dialect
    def loop(task):
        def each(request, replies):
            answers.append(ask(task, side(request)))
            return request

        answer = plain_loop(task, each=each)
        each(Request("m", (user(task.prompt),)), ())
        return answer

    return loop


@pytest.mark.parametrize("dialect", VENDOR_DIALECTS)
@pytest.mark.parametrize("case", [ONE_CALL, NO_TOOLS], ids=["tools", "no tools"])
@pytest.mark.parametrize("side", SIDES)
def test_before_between_and_after_the_turns(dialect, case, side):
    outcome = play(case, with_side(SIDES[side], answers := []), dialect)
    assert (outcome.verdict, outcome.findings) == ("pass", ())
    assert len(answers) == len(outcome.transcript.provider.exchanges) + 1
    assert all(reply.text and reply.complete and not reply.findings for reply in answers)


@pytest.mark.parametrize("dialect", VENDOR_DIALECTS)
def test_a_check_gets_the_shape_that_it_asks_for_and_finds_nothing_wrong(dialect):
    forced = {"tools": (ToolSpec("judge", "", VERDICT),), "tool_choice": ToolChoice("required")}
    answers = []
    for fields in forced, {"extra": FORMATS[dialect]}:
        loop = with_side(lambda turn, f=fields: Request("m", turn.messages[:1], **f), answers)
        assert play(ONE_CALL, loop, dialect).verdict == "pass"
    well = {"is_safe": True, "isUnsafe": False}
    assert answers[0].calls[0].arguments == json.loads(answers[-1].text) == well


def test_beside_the_turns_and_in_another_dialect():
    @any_dialect
    def loop(task):
        other, title = replace(task, dialect="openai-chat"), Request("m", (user("Title: hi"),))
        with ThreadPoolExecutor() as pool:
            titles = [pool.submit(ask, each, title) for each in (task, other)]
            answer = plain_loop(task)
        assert all(each.result().text for each in titles)
        return answer

    assert play(ONE_CALL, loop, "openai-responses").verdict == "pass"


def test_other_endpoints_are_answered():
    answers = {}

    @any_dialect
    def loop(task):
        for path in "/embeddings", "/moderations", "/messages/count_tokens", "/m:countTokens":
            answers[path] = json.loads(post(task, path, {"input": ["a", "b"], "dimensions": 2}))
        return plain_loop(task)

    assert play(ONE_CALL, loop).verdict == "pass"
    assert [each["embedding"] for each in answers["/embeddings"]["data"]] == [[1, 0], [1, 0]]
    assert [each["flagged"] for each in answers["/moderations"]["results"]] == [False, False]
    assert answers["/messages/count_tokens"]["input_tokens"] > 0
    assert answers["/m:countTokens"]["totalTokens"] > 0


def later(**fields):
    return looping(each=lambda request, replies: replace(request, **fields) if replies else request)


def always(**fields):
    return looping(each=lambda request, _: replace(request, **fields))


@pytest.mark.parametrize(
    ("case", "loop", "rule"),
    [
        (ONE_CALL, always(tools=()), "offer.tool-missing"),
        (ONE_CALL, always(tools=(), system="You write a summary."), "offer.tool-missing"),
        (ONE_CALL, later(tools=()), "offer.tool-missing"),
        (ONE_CALL, later(tools=(), messages=(user("Go on."),)), "replay.history-lost"),
        (ONE_CALL, always(messages=(user("Write a title."),)), "replay.history-lost"),
        (NO_TOOLS, always(messages=(user("Hello."),)), "replay.history-lost"),
        (f"system: Be brief.\n{NO_TOOLS}", always(system="Be kind."), "offer.system-lost"),
    ],
)
def test_a_forgetful_loop_still_fails(case, loop, rule):
    assert rule in errors(play(case, loop))


@pytest.mark.parametrize("system", ["You are helpful.", "You summarize plays."])
def test_a_system_prompt_of_the_loops_own_makes_no_side_request(system):
    assert play(NO_TOOLS, always(system=system)).verdict == "pass"


@pytest.mark.parametrize("note", ["Answer now.", "Summarize what you have found."])
def test_a_last_request_without_tools_is_a_turn(note):
    def last(request, replies):
        noted = replace(request, tools=(), messages=(*request.messages, user(note)))
        return noted if replies else request

    outcome = play(f"{ONE_CALL}    max_turns: 2", looping(each=last))
    assert (outcome.verdict, outcome.transcript.conduct.end.text) == ("pass", "It is sunny.")


@pytest.mark.parametrize("answer", ["a", "conversation", "It is done."])
def test_a_nudge_is_a_turn_even_if_the_answer_is_part_of_a_side_answer(answer):
    def nudges(task):
        request = Request(task.model, (user(task.prompt),), stream=True)
        assert not ask(task, request).complete
        return ask(task, replace(request, messages=(*request.messages, user("Go on.")))).text

    cut = {"events": [{"delta": {"content": ""}}], "truncate": 20, "means": {"say": answer}}
    outcome = loopcheck.run(
        {"tier": "hostile", "dialects": ["openai-chat"], "turns": [cut]}, nudges
    )
    assert not outcome.transcript.provider.side_requests
    assert not errors(outcome)
