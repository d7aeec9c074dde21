"""Events, replay and ids of ordinary runs."""

import threading
from dataclasses import replace

import pytest

from loopcheck import LoopcheckError
from loopcheck.data.conversation import Call, Message, Result, TextPart, ToolChoice, Usage
from loopcheck.data.names import DIALECTS
from loopcheck.reference import Options, Provider, Text, Tool, ToolEnd, ToolError, ToolStart
from support.scripted import HANG, Model, call, calls, chat, chunks, kinds, play, say

DONE = b"data: [DONE]\n\n"
CITY = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}


def replayed(model):
    messages = model.requests[-1].messages
    return [c for m in messages for c in m.calls], [r for m in messages for r in m.results]


def history_with(*ids):
    asked = tuple(Call(each, "search", {}) for each in ids)
    answered = tuple(Result(each, "search", "ok") for each in ids)
    user = Message("user", (TextPart("Hi"),))
    done = Message("assistant", (TextPart("Done"),))
    return [user, Message("assistant", asked), Message("tool", answered), done, user]


@pytest.mark.parametrize("dialect", DIALECTS)
async def test_text_and_tool_events_come_in_order(dialect):
    model = Model(calls(call("search", {"q": "猫"}), text=["Hm"]), say("A", "B"), dialect=dialect)
    events, outcome = await play(model.loop("search"))
    assert kinds(events) == ["Text", "ToolStart", "ToolEnd", "Text", "Text"]
    assert model.ran == [("search", {"q": "猫"})]
    assert (outcome.stop, outcome.text, outcome.turns) == ("answer", "AB", 2)
    assert [m.role for m in outcome.messages] == ["user", "assistant", "tool", "assistant"]
    (asked,), (answered,) = replayed(model)
    assert asked.id == answered.call_id == events[1].id
    assert model.all_closed


async def test_the_replay_has_the_strict_shape():
    model = Model(calls(call("search", {"q": 1}), text=["Hm"]), say("A"))
    events, _ = await play(model.loop("search"))
    assert events[1:3] == [ToolStart("call_1", "search", {"q": 1}), ToolEnd("call_1", "ok")]
    function = {"name": "search", "arguments": '{"q":1}'}
    assert model.bodies[1]["messages"] == [
        {"role": "user", "content": "Hi"},
        {
            "role": "assistant",
            "content": "Hm",
            "tool_calls": [{"id": "call_1", "type": "function", "function": function}],
        },
        {"role": "tool", "tool_call_id": "call_1", "content": "ok"},
    ]


@pytest.mark.parametrize("dialect", DIALECTS)
async def test_reasoning_is_replayed_unchanged_and_in_place(dialect):
    model = Model(calls(call("search"), reasoning=["why"], text=["Hm"]), say("A"), dialect=dialect)
    ends = []
    outcome = await model.loop("search").run("Hi", on_event=ends.append)
    reply = next(event.reply for event in ends if hasattr(event, "reply"))
    assert [type(part).__name__ for part in reply.parts] == ["Reasoning", "TextPart", "Call"]
    said = outcome.messages[1].parts
    assert said == (*reply.parts[:2], replace(reply.parts[2], id=said[2].id))
    _, sent, _ = model.requests[1].messages
    reasoning, text, asked = sent.parts
    assert (reasoning, text.text, asked) == (said[0], "Hm", said[2])
    assert reasoning.text == "why"


@pytest.mark.parametrize(
    ("history", "streamed", "expected"),
    [
        ((), [None, ""], ["call00001", "call00002"]),
        ((), [None, "call00001"], ["call00002", "call00001"]),
        (("call_0",), ["call_0"], ["call_0", "call00001"]),
        (("call00001", "call00002"), [None], ["call00001", "call00002", "call00003"]),
        (("a",), ["b", "c"], ["a", "b", "c"]),
    ],
)
async def test_ids_change_only_where_they_must(history, streamed, expected):
    turn = calls(*(call("search", {"n": n}, id=each) for n, each in enumerate(streamed)))
    model = Model(turn, say("A"))
    await play(model.loop("search"), history_with(*history) if history else "Hi")
    asked, answered = replayed(model)
    assert [each.id for each in asked] == [each.call_id for each in answered] == expected


async def test_an_id_that_the_profile_refuses_is_replaced_unless_mapping_is_off():
    for mapping, first in ((True, "call00001"), (False, "a:b")):
        model = Model(calls(call("search", id="call_1")), say("A"))
        loop = model.loop("search", provider={"profile": "mistral"}, id_mapping=mapping)
        await play(loop, history_with("a:b"))
        assert [c.id for c in replayed(model)[0]] == [first, f"call0000{1 + mapping}"]


@pytest.mark.parametrize(
    ("bad", "name", "arguments", "reason"),
    [
        (call("nope", {"a": 1}), "nope", {"a": 1}, '"nope" is not available'),
        (call("weather[ARGS]"), "invalid_tool_name", {}, '"weather[ARGS]" is not available'),
        (call("weather", '{"city": Paris}'), "weather", {}, "arguments are invalid"),
        (call("weather", {"city": 3}), "weather", {"city": 3}, "'string' (at $.city)"),
    ],
)
async def test_a_bad_call_gets_an_error_result_and_a_valid_replay(bad, name, arguments, reason):
    model = Model(calls(bad), say("A"))
    events, _ = await play(model.loop(model.tool("weather", parameters=CITY)))
    (asked,), (answered,) = replayed(model)
    assert not model.ran
    assert kinds(events) == ["ToolStart", "ToolEnd", "Text"]
    assert events[1].is_error
    assert (asked.name, asked.arguments) == (name, arguments)
    assert reason in answered.content


@pytest.mark.parametrize("schema", [{"type": "OBJECT"}, {"$ref": "#/$defs/missing"}])
async def test_a_schema_that_cannot_be_applied_does_not_block_the_call(schema):
    model = Model(calls(call("search")), say("A"))
    await play(model.loop(model.tool("search", parameters=schema)))
    assert model.ran == [("search", {})]


async def test_a_server_that_takes_one_call_a_message_gets_them_one_by_one():
    model = Model(calls(call("a", id="1"), call("b", id="2"), text=["Hm"]), say("A"))
    await play(model.loop("a", "b", provider={"profile": "llama-3.1"}))
    assert model.roles == ["user", "assistant", "tool", "assistant", "tool"]
    assert [m.text for m in model.requests[1].messages if m.calls] == ["Hm", ""]


async def test_lone_surrogates_are_not_sent_back_as_text():
    model = Model(calls(call("search"), text=["a\ud83d b"]), say("A"))
    await play(model.loop(model.tool("search", "x\udc00")))
    assert [m["content"] for m in model.bodies[1]["messages"][1:]] == ["a\ufffd b", "x\ufffd"]


@pytest.mark.parametrize(
    ("steps", "stop", "failed"),
    [
        ([], "empty", True),
        (chunks(say("Ha"))[:-2], "cut", True),
        (chunks(calls(call("search", '{"q": "do')))[:-2], "cut", True),
        ([b'data: {"choices": [{"del\n\n', *chunks(calls(call("search")))], "damaged", True),
        (chunks(say("Ha", finish="length")), "length", False),
        (chunks(say("Ha", finish="filtered")), "filtered", True),
        ([*chunks(say("Ha")), HANG], "answer", False),
    ],
)
async def test_how_a_turn_ends_is_the_outcome(steps, stop, failed):
    model = Model(steps)
    _, outcome = await play(model.loop("search"))
    assert (outcome.stop, outcome.failed) == (stop, failed)
    assert not model.ran
    assert model.all_closed


async def test_usage_is_summed():
    usage = chat({}, usage={"prompt_tokens": 3, "completion_tokens": 5})
    model = Model(*([*chunks(turn)[:-1], usage, DONE] for turn in (calls(call("a")), say("A"))))
    assert (await model.loop("a").run("Hi")).usage == Usage(6, 10)


async def test_calls_of_the_last_allowed_turn_do_not_run():
    model = Model(calls(call("search")))
    _, outcome = await play(model.loop("search", max_turns=3))
    assert (outcome.stop, len(model.sent), len(model.ran)) == ("max_turns", 3, 2)
    assert outcome.messages[-1].results[0].is_error


async def test_tool_choice_none_runs_nothing():
    model = Model(calls(call("search")), say("A"))
    await play(model.loop("search", tool_choice=ToolChoice("none")))
    assert not model.ran
    assert [body["tool_choice"] for body in model.bodies] == ["none", "none"]


async def test_a_forced_choice_is_released_after_its_call():
    model = Model(calls(call("other")), calls(call("search")), say("A"))
    forced = ToolChoice("named", "search")
    await play(model.loop("search", "other", tool_choice=forced))
    assert model.ran == [("search", {})]
    assert [request.tool_choice for request in model.requests] == [forced, forced, None]


async def test_a_stored_response_is_continued_only_where_it_is_the_turn_that_was_answered():
    first, again = calls(call("search"), turn=1), calls(call("search"), turn=2)
    model = Model(first, again, say("A"), dialect="openai-responses")
    await play(model.loop("search", provider={"stored": True}))
    _, continued, renamed = model.requests
    assert continued.previous_id
    assert [message.role for message in continued.messages] == ["tool"]
    assert renamed.previous_id is None
    assert len(renamed.messages) == 5


def test_a_sync_tool_runs_in_a_thread_on_its_own_copy_of_the_arguments():
    def meddle(arguments):
        arguments["list"].clear()
        return {"main": threading.current_thread() is threading.main_thread()}

    model = Model(calls(call("meddle", {"list": [1]})), say("A"))
    before = set(threading.enumerate())
    assert model.loop(Tool("meddle", meddle)).run_sync("Hi").text == "A"
    (asked,), (answered,) = replayed(model)
    assert (asked.arguments, answered.content) == ({"list": [1]}, '{"main":false}')
    assert set(threading.enumerate()) <= before


@pytest.mark.parametrize("error", [ToolError("no"), TimeoutError("no"), StopIteration("no")])
async def test_what_a_tool_raises_becomes_an_error_result(error):
    def fail(arguments):
        raise error

    events, _ = await play(Model(calls(call("fail")), say("A")).loop(Tool("fail", fail)))
    assert events[1].is_error
    assert events[1].result.startswith("The tool failed")
    assert events[2] == Text("A")


async def test_a_tool_that_hangs_times_out():
    release = threading.Event()
    tool = Tool("hang", lambda arguments: release.wait(60), timeout=0.01)
    events, _ = await play(Model(calls(call("hang")), say("A")).loop(tool))
    release.set()
    assert events[1].is_error
    assert "within 0.01 s" in events[1].result


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Options(max_turns=0), "max_turns"),
        (lambda: Options(budget=-1), "budget"),
        (lambda: Provider("localhost:1", "m"), "not an http"),
        (lambda: Provider("http://localhost", "m", "key\n"), "line break"),
        (lambda: Provider("http://localhost", "m", stored=True), "stored response"),
        (lambda: Model().loop("a", "a"), "two tools are named 'a'"),
        (lambda: Model().loop("search", tool_choice=ToolChoice("named", "serch")), "did you mean"),
        (lambda: Model().loop().stream([]), "at least one message"),
    ],
)
def test_wrong_settings_are_refused(build, message):
    with pytest.raises(LoopcheckError, match=message):
        build()
