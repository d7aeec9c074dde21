"""A turn that Anthropic pauses is no answer, and goes back whole. Here it is a recorded one."""

import json
from contextlib import closing

import httpx
import pytest
from msgspec.structs import replace

import loopcheck
from loopcheck.cassette.save import save_cassette
from loopcheck.data.transcript import Exchange
from loopcheck.runner.play import PlayOptions, run_case
from loopcheck.runner.pool import subject_for
from loopcheck.traffic.derive import conversations, to_cassette
from loopcheck.traffic.sources import read_cases
from support.careful_loop import NO_TLS

DIALECT = "anthropic-messages"
ASK = {"role": "user", "content": "When is high tide?"}
PREAMBLE = {"type": "text", "text": "Let me search."}
SEARCH = {"type": "server_tool_use", "id": "srv_1", "name": "web_search", "input": {"q": "tide"}}
FOUND = {"type": "web_search_tool_result", "tool_use_id": "srv_1", "content": []}
PAUSED = [PREAMBLE, SEARCH, FOUND]
ANSWER = [{"type": "text", "text": "At noon."}]


def said(content):
    return {"role": "assistant", "content": content}


def exchange(messages, content, reason):
    reply = {"type": "message", "id": "msg_1", **said(content), "stop_reason": reason}
    request = {"model": "m", "max_tokens": 9, "messages": messages}
    return Exchange(
        json.dumps(reply).encode(),
        url="https://api.anthropic.com/v1/messages",
        request_body=json.dumps(request).encode(),
    )


PAUSE = exchange([ASK], PAUSED, "pause_turn")
RESUMED = [PAUSE, exchange([ASK, said(PAUSED)], ANSWER, "end_turn")]


def loop_that(on_pause, joins=False):
    """`on_pause` gives the blocks to send back, or None to return the text so far."""

    @loopcheck.loop(dialects=[DIALECT])
    def loop(task):
        messages, text = list(task.messages), ""
        while True:
            body = {"model": task.model, "max_tokens": 9, "messages": messages}
            reply = httpx.post(f"{task.base_url}/v1/messages", json=body, verify=NO_TLS).json()
            blocks = reply["content"]
            text = (text if joins else "") + "".join(each.get("text", "") for each in blocks)
            if reply["stop_reason"] == "tool_use":
                call, text = blocks[-1], ""
                result = {"type": "tool_result", "tool_use_id": call["id"]}
                result["content"] = task.tools[0](call["input"])
                messages += [said(blocks), {"role": "user", "content": [result]}]
            elif reply["stop_reason"] == "pause_turn" and (back := on_pause(blocks)):
                messages.append(said(back))
            else:
                return text

    return loop


def refuse(blocks):
    raise RuntimeError("paused")


def broken_rules(traffic, loop):
    (case,) = conversations(traffic, id="r", source="test")
    with closing(subject_for(loop, in_process=True)) as subject:
        result = run_case(case, DIALECT, subject, PlayOptions(grace=20)).result
    assert result.verdict == ("fail" if result.broken_rules else "pass")
    return result.broken_rules


@pytest.mark.parametrize("traffic", [RESUMED, [PAUSE]], ids=["resumed", "ends-paused"])
@pytest.mark.parametrize(
    ("on_pause", "rules"),
    [
        (list, []),
        (lambda blocks: [{**each, "cache_control": None} for each in blocks], []),
        (refuse, []),
        (lambda _: None, ["text.cut"]),
        (lambda _: [SEARCH, FOUND], ["replay.text-lost"]),
        (lambda _: [PREAMBLE], ["replay.call-lost"]),
        (lambda _: [PREAMBLE, SEARCH], ["replay.call-lost"]),
        (lambda _: [PREAMBLE, {**SEARCH, "input": {}}, FOUND], ["replay.arguments-changed"]),
    ],
)
def test_what_a_loop_owes_a_paused_turn(traffic, on_pause, rules):
    assert broken_rules(traffic, loop_that(on_pause)) == rules


@pytest.mark.parametrize("joins", [False, True])
def test_the_answer_may_open_with_the_paused_text_alone(joins):
    call = {"type": "tool_use", "id": "toolu_1", "name": "port", "input": {}}
    first = [{"type": "text", "text": "Which port?"}, call]
    result = {"type": "tool_result", "tool_use_id": "toolu_1", "content": "Dover"}
    history = [ASK, said(first), {"role": "user", "content": [result]}]
    traffic = [
        exchange([ASK], first, "tool_use"),
        exchange(history, PAUSED, "pause_turn"),
        exchange([*history, said(PAUSED)], ANSWER, "end_turn"),
    ]
    assert broken_rules(traffic, loop_that(list, joins)) == []


@pytest.mark.parametrize(
    "later", [[ASK], [ASK, said(PAUSED), {"role": "user", "content": "Never mind."}]]
)
def test_a_request_that_does_not_resume_the_turn_starts_another_case(later):
    traffic = [PAUSE, exchange(later, ANSWER, "end_turn")]
    assert len(conversations(traffic, id="r", source="test")) == 2


@pytest.mark.parametrize("others", [[], [exchange([ASK], ANSWER, "end_turn")]])
def test_a_stored_recording_need_not_mark_the_pause(others, tmp_path):
    whole = to_cassette([*RESUMED, *others], id="r", source="test")
    unmarked = [replace(turn, means=replace(turn.means, paused=False)) for turn in whole.turns]
    save_cassette(replace(whole, turns=tuple(unmarked)), tmp_path / "r.yaml")
    resumed = read_cases(tmp_path / "r.yaml")[0]
    assert [turn.means.paused for turn in resumed.turns] == [True, False]
