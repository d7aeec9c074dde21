"""A conversation that the server keeps: threads, previous responses and conversations."""

import json
from dataclasses import replace

import pytest

import loopcheck
from loopcheck import reference
from loopcheck.cassette.save import save_cassette
from loopcheck.data.conversation import Message, Opaque
from loopcheck.data.transcript import Exchange
from loopcheck.runner.inspection import inspect_file
from loopcheck.traffic.derive import conversations, to_cassette
from loopcheck.wire import get_dialect
from support.plain_loop import any_dialect, errors, looping, plain_loop, post
from support.playing import play

ANTHROPIC, RESPONSES = "anthropic-messages", "openai-responses"
TWO_ROUNDS = """
    system: Be brief.
    turns:
      - {think: Hm., say: Let me look., calls: [{name: weather, arguments: {city: Oslo}}]}
      - calls: [{name: weather, arguments: {city: Rome}}, {name: weather, arguments: {city: Bern}}]
      - say: Sunny.
"""


def news(request):
    last = request.messages[-1]
    return () if last.role == "assistant" else (last,)


def continuing(change=lambda request: request, opening=None):
    @any_dialect
    def loop(task):
        fields = get_dialect(task.dialect).storage.fields if opening is None else opening

        def each(request, replies):
            if not replies:
                return replace(request, extra=fields)
            return change(
                replace(request, messages=news(request), previous_id=replies[-1].id or "")
            )

        return plain_loop(task, each=each)

    return loop


def with_results(change):
    def changed(request):
        return replace(request, messages=(Message("tool", change(request.messages[0].parts)),))

    return continuing(changed)


@pytest.mark.parametrize("dialect", [ANTHROPIC, RESPONSES])
@pytest.mark.parametrize("reject", [False, True])
def test_a_loop_that_sends_only_what_is_new_passes(dialect, reject):
    outcome = play(TWO_ROUNDS, continuing(), dialect, reject=reject)
    assert (outcome.verdict, outcome.findings) == ("pass", ())
    assert b"Oslo" not in outcome.transcript.provider.exchanges[-1].request_body


@pytest.mark.parametrize("dialect", [ANTHROPIC, RESPONSES])
@pytest.mark.parametrize(
    ("loop", "rule"),
    [
        (with_results(lambda parts: parts[:1]), "replay.unanswered-call"),
        (with_results(lambda parts: parts * 2), "replay.duplicate-result"),
        (continuing(lambda request: replace(request, previous_id="other")), "replay.history-lost"),
        (continuing(opening={"store": False}), "replay.history-lost"),
    ],
)
def test_what_the_loop_sends_is_still_judged(dialect, loop, rule):
    assert rule in errors(play(TWO_ROUNDS, loop, dialect))


def test_only_a_thread_keeps_the_tools():
    forgetful = continuing(lambda request: replace(request, tools=()))
    assert play(TWO_ROUNDS, forgetful, ANTHROPIC).verdict == "pass"
    assert "offer.tool-missing" in errors(play(TWO_ROUNDS, forgetful, RESPONSES))


def test_a_tool_that_is_removed_from_a_thread_is_not_on_offer():
    def changing(*kinds):
        tool = {"type": "tool_reference", "name": "weather"}
        changes = Message("system", tuple(Opaque({"type": kind, "tool": tool}) for kind in kinds))
        return continuing(lambda request: replace(request, messages=(*request.messages, changes)))

    assert errors(play(TWO_ROUNDS, changing("tool_removal"), ANTHROPIC)) == {"offer.tool-missing"}
    assert play(TWO_ROUNDS, changing("tool_removal", "tool_addition"), ANTHROPIC).verdict == "pass"


def test_a_thread_takes_no_second_system_prompt():
    body = {"system": "Hi", "messages": [], "thread": {"type": "continue"}}
    [defect] = get_dialect(ANTHROPIC).read_request(body).defects
    assert (defect.code, defect.where) == ("malformed", "system")


@pytest.mark.parametrize("dialect", [ANTHROPIC, RESPONSES])
@pytest.mark.parametrize("id", ["null", "same"])
def test_a_flaw_in_the_servers_own_copy_is_not_the_loops(dialect, id):
    call = f"{{name: weather, id: {id}, arguments: {{city: %s}}}}"
    case = f"tier: hostile\nturns: [{{calls: [{call % 'A'}, {call % 'B'}]}}, {{say: Done.}}]"
    assert play(case, continuing(), dialect).verdict == "pass"
    assert errors(play(case, looping(), dialect)) & {"replay.duplicate-id", "replay.empty-id"}


@pytest.mark.parametrize("id", ["msg_1", None])
def test_replies_may_share_an_id_or_lack_one(id):
    use = {"type": "tool_use", "id": "t", "name": "tick", "input": {}}
    body = json.dumps({"type": "message", "id": id, "content": [use], "stop_reason": "tool_use"})
    turn = {"body": body, "means": {"calls": [{"name": "tick"}]}, "times": 3}
    case = {"dialects": [ANTHROPIC], "turns": [turn, {"say": "Done."}]}
    outcome = loopcheck.check(case, continuing())
    assert [each.turn for each in outcome.transcript.provider.exchanges] == [0, 1, 2, 3]


def test_the_server_keeps_all_of_a_long_reply():
    call = {"name": "save", "arguments": {"text": "x" * 300_000}}
    turns = [{"calls": [call], "fragment": 50_000}, {"say": "Saved."}]
    assert loopcheck.run(turns, continuing(), dialect=ANTHROPIC).verdict == "pass"


def test_a_paused_turn_goes_on_from_no_messages():
    outcome = loopcheck.check("anthropic/server-tool/pause-turn", continuing())
    assert json.loads(outcome.transcript.provider.exchanges[1].request_body)["messages"] == []


@pytest.mark.parametrize(("kept", "found"), [(2, set()), (1, {"replay.unanswered-call"})])
def test_a_conversation_holds_its_items_and_turns(kept, found):
    @any_dialect
    def loop(task):
        id = json.loads(post(task, "/conversations", {"items": task.messages}))["id"]

        def each(request, replies):
            new = (Message("tool", request.messages[-1].parts[:kept]),) if replies else ()
            return replace(request, messages=new, extra={"conversation": {"id": id}})

        answer = plain_loop(task, each=each)
        listed = json.loads(post(task, f"/conversations/{id}/items?order=asc", None))["data"]
        assert listed[:1] == task.messages
        return answer

    assert errors(play(TWO_ROUNDS, loop, RESPONSES)) == found


def recorded(loop):
    url = "https://api.anthropic.com/v1/messages"
    exchanges = play(TWO_ROUNDS, loop, ANTHROPIC).transcript.provider.exchanges
    return [
        Exchange(bytes(each.body), url=url, request_body=each.request_body) for each in exchanges
    ]


def test_a_recorded_thread_is_one_case():
    [case] = conversations(recorded(continuing()), id="thread", source="test")
    assert (case.tier, case.system, len(case.turns)) == ("spec", "Be brief.", 3)
    assert len(case.tools[0].answers) == 3
    assert [loopcheck.run(case, loop).verdict for loop in (continuing(), looping())] == ["pass"] * 2
    forgetful = looping(each=lambda r, replies: replace(r, tools=()) if replies else r)
    assert "offer.tool-missing" in errors(loopcheck.run(case, forgetful))


def test_inspect_follows_a_thread_even_from_its_middle(tmp_path):
    def found(traffic):
        save_cassette(to_cassette(traffic, id="thread", source="test"), tmp_path / "thread.yaml")
        read = inspect_file(tmp_path / "thread.yaml")
        return [finding["rule"] for exchange in read for finding in exchange["findings"]]

    sound = recorded(continuing())
    assert found(sound) == found(sound[1:]) == []
    assert found(recorded(with_results(lambda parts: parts[:1]))) == ["replay.unanswered-call"]


@pytest.mark.parametrize(("budget", "last"), [(None, "continue"), (3, "create")])
def test_the_reference_loop_starts_a_new_thread_when_its_tools_change(budget, last):
    @any_dialect
    def loop(task):
        provider = reference.Provider(task.base_url, task.model, "key", task.dialect, stored=True)
        tools = [reference.Tool(t.name, t, t.description, t.parameters) for t in task.tools]
        options = reference.Options(budget=budget)
        return (
            reference.Loop(provider, tools, options, system=task.system).run_sync(task.prompt).text
        )

    outcome = play(f"{TWO_ROUNDS}    max_turns: 3", loop, ANTHROPIC)
    sent = [json.loads(each.request_body) for each in outcome.transcript.provider.exchanges]
    assert outcome.verdict == "pass"
    assert [body["thread"]["type"] for body in sent] == ["create", "continue", last]
