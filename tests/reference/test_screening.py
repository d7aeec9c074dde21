"""Calls that are not run, the notes about them, and re-prompts."""

import pytest

from loopcheck.reference import ToolDropped, ToolError, ToolPending, wording
from loopcheck.reference.turn import announces
from support.scripted import Model, call, calls, chunks, kinds, play, say, shown

SEARCH, OTHER, ANSWER = calls(call("search", {"q": 1})), calls(call("other")), say("A")
ANNOUNCEMENT = say("I will use ", "search now.")
DUPLICATE = wording.DUPLICATE.format('"search"')


def names(model):
    return [name for name, _ in model.ran]


def last_text(model):
    return model.requests[-1].messages[-1].text


async def test_by_default_a_repeat_runs():
    model = Model(SEARCH, SEARCH, ANSWER)
    await play(model.loop("search"))
    assert names(model) == ["search", "search"]


async def test_a_duplicate_is_invisible_and_the_model_gets_a_note():
    model = Model(SEARCH, OTHER, calls(call("search", '{ "q": 1.0 }')), ANSWER)
    events, _ = await play(model.loop("search", "other", dedupe=True))
    assert kinds(events) == ["ToolStart", "ToolEnd"] * 2 + ["Text"]
    assert model.roles == ["user", "assistant", "tool", "assistant", "tool", "user"]
    assert last_text(model) == DUPLICATE
    assert model.offered[-1] == ["search", "other"]


async def test_two_repeats_force_an_answer_and_their_notes_merge():
    model = Model(SEARCH, SEARCH, SEARCH, ANSWER)
    await play(model.loop("search", dedupe=True))
    assert names(model) == ["search"]
    assert model.offered == [["search"]] * 3 + [[]]
    assert model.roles == ["user", "assistant", "tool", "user"]


async def test_equal_calls_in_one_turn_run_once_with_one_note():
    model = Model(calls(*(call("search", id=each) for each in "abc")), ANSWER)
    await play(model.loop("search", dedupe=True))
    assert [each.id for each in model.requests[1].messages[1].calls] == ["a"]
    assert last_text(model) == DUPLICATE


@pytest.mark.parametrize("one_shot", [True, False])
async def test_only_a_success_counts(one_shot):
    model = Model(SEARCH, SEARCH, ANSWER)
    await play(model.loop(model.tool("search", ToolError(), one_shot=one_shot), dedupe=True))
    assert names(model) == ["search", "search"]


@pytest.mark.parametrize(
    ("dialect", "profile", "reasoning"),
    [("openai-chat", "mistral", ()), ("anthropic-messages", "default", ["why"])],
)
async def test_the_note_is_the_result_where_the_call_has_to_stay(dialect, profile, reasoning):
    repeat = calls(call("search", {"q": 1}), reasoning=reasoning)
    model = Model(SEARCH, repeat, ANSWER, dialect=dialect)
    events, outcome = await play(model.loop("search", dedupe=True, provider={"profile": profile}))
    assert kinds(events).count("ToolStart") == 1
    assert [m.role for m in outcome.messages[:5]] == ["user", *["assistant", "tool"] * 2]
    assert outcome.messages[4].results[0].content == DUPLICATE
    assert len(outcome.messages) == 6


async def test_a_one_shot_tool_alone_is_withdrawn():
    model = Model(SEARCH, calls(call("search", {"q": 2})), ANSWER)
    await play(model.loop(model.tool("search", one_shot=True), "other"))
    assert names(model) == ["search"]
    assert model.offered == [["search", "other"], ["other"], ["other"]]
    assert last_text(model) == wording.ALREADY_USED.format('"search"')


async def test_an_empty_catalogue_has_no_key_and_no_note():
    model = Model(SEARCH, ANSWER)
    await play(model.loop(model.tool("search", one_shot=True)))
    assert "tools" not in model.bodies[1]
    assert model.roles == ["user", "assistant", "tool"]


async def test_only_the_first_call_is_announced_under_its_final_id():
    model = Model(calls(call("draw", {"n": 1}, id=None), call("draw", {"n": 2}, id="b")), ANSWER)
    events, _ = await play(model.loop(model.tool("draw", one_shot=True, announce=True)))
    assert kinds(events) == ["ToolPending", "ToolStart", "ToolEnd", "Text"]
    assert events[0].id == events[1].id == "call00001"
    assert last_text(model) == wording.ALREADY_USED.format('"draw"')


async def test_an_announced_call_that_never_runs_is_closed():
    model = Model(chunks(calls(call("draw", '{"n": ')))[:-2])
    events, _ = await play(model.loop(model.tool("draw", announce=True)))
    assert events == [ToolPending("call_1", "draw"), ToolDropped("call_1")]


async def test_with_notes_a_call_to_an_unknown_tool_is_skipped():
    model = Model(OTHER, ANSWER)
    events, _ = await play(model.loop("search", notes=True))
    assert kinds(events) == ["Text"]
    assert model.roles == ["user"]
    assert last_text(model) == "Hi\n\n" + wording.NOT_OFFERED.format('"other"')


@pytest.mark.parametrize("profile", ["default", "mistral"])
async def test_a_spent_budget_withdraws_the_tools_and_says_so_once(profile):
    model = Model(calls(call("search", id="a"), call("other", id="b")), ANSWER)
    await play(model.loop("search", "other", budget=1, provider={"profile": profile}))
    assert names(model) == ["search"]
    assert model.offered[1] == []
    assert model.sent[1].content.count(wording.BUDGET_SPENT.encode()) == 1


@pytest.mark.parametrize("budget", [0, 1, 3])
async def test_a_budget_bounds_the_requests_and_counts_failures(budget):
    model = Model(SEARCH)
    _, outcome = await play(model.loop(model.tool("search", ToolError()), budget=budget))
    assert (len(model.ran), len(model.sent), outcome.stop) == (budget, budget + 2, "kept_calling")


@pytest.mark.parametrize(
    ("turns", "text", "answer"),
    [
        ([ANNOUNCEMENT, say("Let me run search.")], "I will use search now.", None),
        ([ANNOUNCEMENT, ANSWER], "I will use search now.A", "A"),
        ([ANNOUNCEMENT, say(*"x" * 400)], "I will use search now." + "x" * 400, "x" * 400),
        ([ANNOUNCEMENT, SEARCH, ANSWER], "I will use search now.A", "A"),
    ],
)
async def test_an_announcement_is_asked_again_once(turns, text, answer):
    model = Model(*turns)
    events, outcome = await play(model.loop("search", reprompt=1))
    assert (shown(events), outcome.text, len(model.sent)) == (text, answer or text, len(turns))
    assert model.requests[1].messages[-1].text == wording.REPROMPT


async def test_no_reprompt_when_off_or_after_a_one_shot_tool():
    model = Model(ANNOUNCEMENT)
    await play(model.loop("search"))
    assert len(model.sent) == 1
    model = Model(SEARCH, ANNOUNCEMENT)
    await play(model.loop(model.tool("search", one_shot=True), "other", reprompt=1))
    assert len(model.sent) == 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I will use render_html now", True),
        ("Sure! I’ll call `render_html`:\n", True),
        ("I'm going to run render_html.", True),
        ("I used render_html, and the page is ready.", False),
        ("I will use render_html. Here is the page: done.", False),
        ("Let me know if I should use render_html.", False),
        ("I will not use render_html.", False),
        ("I will use render_html_v2 now.", False),
        ("Long. " * 60 + "I will use render_html now.", False),
    ],
)
def test_what_counts_as_an_announcement(text, expected):
    assert announces(text, ["render_html"]) is expected
