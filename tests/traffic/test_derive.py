import json
from dataclasses import replace

import pytest

from loopcheck.cassette.load import load_cassette
from loopcheck.cassette.save import save_cassette
from loopcheck.cassette.schema import AnswerDef, CallDef, MeansDef
from loopcheck.data.errors import CassetteError
from loopcheck.data.transcript import Exchange
from loopcheck.traffic.derive import conversations, to_cassette, to_traffic
from loopcheck.traffic.sources import read_cases, read_whole
from support.recorded import call, calls, exchange, replay, result, round_trip, says, user

TOKEN = Exchange(b'{"expires_in": 1}', url="https://auth.test/token")


def cases(traffic):
    return conversations(traffic, id="r", source="test")


def test_a_recording_becomes_a_case():
    (case,) = cases([TOKEN, *round_trip(before=[{"role": "system", "content": "Be brief."}])])
    assert (case.id, case.tier, case.dialects) == ("r", "spec", ("openai-chat",))
    assert (case.system, case.prompt, case.messages) == ("Be brief.", "Weather in Zürich?", None)
    assert [turn.means for turn in case.turns] == [
        MeansDef(calls=(CallDef(name="weather", arguments={"city": "Zürich"}, id="call_1"),)),
        MeansDef(say="Sunny."),
    ]
    (tool,) = case.tools
    assert tool.parameters["properties"] == {"city": {"type": "string"}}
    assert tool.answers == (AnswerDef(returns="sun in Zürich"),)
    assert case.expect.derived


def test_bytes_boundaries_timing_and_endings_survive_a_file(tmp_path):
    first, second = round_trip()
    body = second.body[:-20] + b"\xff\r\x1b\0\xc2\x85"
    cut = replace(second, body=body, chunks=(3, len(body) - 3), delays=(0.25, 0.0015), ending="cut")
    traffic = [TOKEN, first, cut, second]
    save_cassette(to_cassette(traffic, id="r", source="test"), tmp_path / "r.yaml")
    loaded = load_cassette(tmp_path / "r.yaml")
    assert to_traffic(loaded) == traffic
    assert [(t.side, len(t.retries)) for t in loaded.turns] == [(True, 0), (False, 0), (False, 1)]


def test_a_new_user_message_starts_a_case_with_its_history():
    first = round_trip()
    history = [
        *json.loads(first[1].request_body)["messages"],
        {"role": "assistant", "content": "Sunny."},
    ]
    one, two = cases([*first, *round_trip("Oslo", "call_2", before=history)])
    assert (one.id, two.id, two.prompt) == ("r-1", "r-2", "Weather in Oslo?")
    roles = [message["role"] for message in two.messages]
    assert roles == ["user", "assistant", "tool", "assistant", "user"]
    assert two.tools[0].answers == (AnswerDef(returns="sun in Oslo"),)


def test_a_broken_history_is_not_handed_to_a_loop():
    (case,) = cases([exchange([user("Hi"), result("lost", "x"), user("Well?")], says("Ok"))])
    assert (case.messages, case.prompt) == (None, "Well?")


@pytest.mark.parametrize(("city", "id"), [("Oslo", "call_1"), ("Zürich", "call_2")])
def test_concurrent_conversations_do_not_mix(tmp_path, city, id):
    a, b = round_trip(answer="A"), round_trip(city, id, answer="B")
    traffic = [a[0], b[0], a[1], b[1]]
    save_cassette(to_cassette(traffic, id="r", source="test"), tmp_path / "r.yaml")
    for found in (cases(traffic), read_cases(tmp_path / "r.yaml")):
        seen = [(case.turns[0].means.calls[0].id, case.turns[1].means.say) for case in found]
        assert seen == [("call_1", "A"), (id, "B")]


def test_results_find_their_calls_when_ids_are_rewritten():
    sent = replay(call("x", "Rome"), call("y", "Oslo"))
    first = exchange([user("Both?")], calls(call("a", "Rome"), call("b", "Oslo")))
    second = exchange([user("Both?"), sent, result("y", "cold"), result("x", "warm")], says("Ok"))
    (case,) = cases([first, second])
    answers = {answer.when["city"]: answer.returns for answer in case.tools[0].answers}
    assert (case.tier, answers) == ("spec", {"Rome": "warm", "Oslo": "cold"})


def test_a_bare_stream_gets_open_tools():
    (case,) = cases([Exchange(calls(call("a", "Rome")))])
    assert [(tool.name, tool.parameters) for tool in case.tools] == [
        ("weather", {"type": "object"})
    ]


def test_a_failure_and_its_retry_are_one_turn():
    first, second = round_trip()
    (case,) = cases([replace(first, status=429, body=b"Slow down"), first, second])
    assert (case.tier, len(case.turns)) == ("hostile", 2)
    assert case.turns[0].means.fails
    assert not case.turns[0].retries[0].means.fails


@pytest.mark.parametrize(
    ("body", "tier", "run"),
    [
        (calls(call("call_1", "Zürich")), "spec", None),
        (calls(call(None, "Zürich")), "field", None),
        (calls(call("call_1", "Zürich")).replace('ürich\\"}'.encode(), b""), "hostile", "never"),
        (calls(call("call_1", "Bern")), "hostile", None),  # the client replayed Zürich
    ],
    ids=["clean", "no id", "cut arguments", "disputed"],
)
def test_the_tier_follows_the_stream(body, tier, run):
    first, second = round_trip()
    (case,) = cases([replace(first, body=body), second])
    assert (case.tier, case.turns[0].means.calls[0].run) == (tier, run)


def test_arguments_against_the_schema_may_be_turned_down():
    (case,) = cases([exchange([user("Hi")], calls(call("a", 7)))])
    assert case.tier == "hostile"


def test_a_literal_turn_without_means_is_read(tmp_path):
    (path := tmp_path / "a.yaml").write_text(
        "loopcheck: 1\ndialects: [openai-chat]\nturns:\n"
        '- events: [{delta: {content: Hi}, finish: stop}, "[DONE]"]\n'
        "- {events: [], means: {say: Kept}}\n"
    )
    (case,) = read_cases(path)
    assert [turn.means.say for turn in case.turns] == ["Hi", "Kept"]
    assert read_whole(path) == case


def test_a_recording_with_no_turn_is_no_case(tmp_path):
    (path := tmp_path / "a.txt").write_text("HTTP/1.1 200 OK\nA: b\n\n<html>")
    with pytest.raises(CassetteError, match=r"a\.txt: holds no exchange with a model"):
        read_cases(path)
