"""Calls that are no plain functions. The shapes are those of the openai SDK's types."""

import httpx
import pytest

from loopcheck.data.conversation import Style
from loopcheck.reference import Loop, LoopError, Provider, Tool
from loopcheck.wire import get_dialect
from support import recorded
from support.responses import DONE, FIND, FOUND, URL, asks, events, response, sse

PATCH = {"type": "delete_file", "path": "a.txt"}
EXEC = {"type": "exec", "command": ["ls"], "env": {}}
CLICK = {"actions": [{"type": "click", "x": 1, "y": 2}], "pending_safety_checks": []}
CLIENT = {"execution": "client"}
# By kind: the call's item, its result's item, and the call's name and arguments.
KINDS = {
    "custom": (
        {"type": "custom_tool_call", "name": "sql", "input": "SELECT {"},
        {"type": "custom_tool_call_output", "output": "ok"},
        ("sql", {"input": "SELECT {"}),
    ),
    "shell": (
        {"type": "shell_call", "action": {"commands": ["ls"]}, "environment": {"type": "local"}},
        {"type": "shell_call_output", "output": [{"stdout": "ok", "stderr": ""}]},
        ("shell", {"commands": ["ls"]}),
    ),
    "local_shell": (
        {"type": "local_shell_call", "action": EXEC},
        {"type": "local_shell_call_output", "output": "ok"},
        ("local_shell", EXEC),
    ),
    "apply_patch": (
        {"type": "apply_patch_call", "operation": PATCH},
        {"type": "apply_patch_call_output", "status": "completed", "output": None},
        ("apply_patch", PATCH),
    ),
    "computer": (
        {"type": "computer_call", **CLICK},
        {"type": "computer_call_output", "output": {"type": "computer_screenshot"}},
        ("computer", CLICK),
    ),
    "tool_search": (
        {"type": "tool_search_call", "arguments": {"goal": "rates"}, **CLIENT},
        {"type": "tool_search_output", "tools": [], **CLIENT},
        ("tool_search", {"goal": "rates"}),
    ),
    "video_read": (
        {"type": "video_read_call", "video_id": "v", "end_seconds": 2, **CLIENT},
        {"type": "video_read_call_output", "output": "ok", **CLIENT},
        ("video_read", {"video_id": "v", "end_seconds": 2}),
    ),
    "video_metadata": (
        {"type": "video_metadata_call", "video_id": "v", **CLIENT},
        {"type": "video_metadata_call_output", "output": "ok", **CLIENT},
        ("video_metadata", {"video_id": "v"}),
    ),
}
CUSTOM = {"id": "c1", "type": "custom", "custom": {"name": "sql", "input": "SELECT {"}}
LEGACY = {"name": "weather", "arguments": '{"city":"Rome"}'}


def pair(kind):
    return [item | {"call_id": "c1"} for item in KINDS[kind][:2]]


def rules(turn):
    return [finding["rule"] for finding in turn["findings"]]


@pytest.mark.parametrize("kind", KINDS)
def test_a_call_is_listed_and_needs_its_result(inspected, kind):
    (call, result), (name, arguments) = pair(kind), KINDS[kind][2]
    whole, streamed, answered, unanswered, orphan, stored = inspected(
        (URL, asks(), response(call)),
        (URL, asks(stream=True), sse(events(call))),
        (URL, asks(call, result), response(DONE, id="resp_2")),
        (URL, asks(call), response(DONE, id="resp_3")),
        (URL, asks(result), response(DONE, id="resp_4")),
        (URL, asks(previous_response_id="resp_1"), response(DONE, id="resp_5")),
    )
    listed = {"id": "c1", "name": name, "arguments": arguments, "problem": None, "kind": kind}
    for turn in whole, streamed:
        assert (turn["calls"], turn["finish"], rules(turn)) == ([listed], "calls", [])
    assert rules(answered) == []
    assert rules(unanswered) == rules(stored) == ["replay.unanswered-call"]
    assert rules(orphan) == ["replay.orphan-result"]
    dialect = get_dialect("openai-responses")
    assert dialect.write_messages(dialect.read_messages([call, result]), Style()) == [call, result]


@pytest.mark.parametrize(
    "items",
    [
        [pair("shell")[0] | {"environment": {"type": "container_reference"}}, pair("shell")[1]],
        [pair("shell")[0] | {"environment": None}, pair("shell")[1]],
        [item | {"execution": "server", "call_id": None} for item in pair("tool_search")],
        [item | {"execution": "server"} for item in pair("video_read")],
        [pair("custom")[0] | {"name": "x_keyword_search", "call_id": "xs_call_1"}],
        [{"type": kind, "call_id": "c1"} for kind in ("clock_call", "clock_call_output")],
        [{"type": "mcp_call", "id": "mcp_1", "name": "find", "arguments": "{}"}],
    ],
)
def test_what_the_server_runs_stays_the_servers(inspected, items):
    turns = inspected(
        (URL, asks(), response(*items, DONE)),
        (URL, asks(stream=True), sse(events(*items, DONE))),
        (URL, asks(*items, DONE, recorded.user("More.")), response(DONE)),
    )
    assert [(t["calls"], t["finish"], rules(t)) for t in turns] == [([], "stop", [])] * 3


def test_results_that_name_their_call_in_another_way(inspected):
    shell_result = {"type": "local_shell_call_output", "id": "c1", "output": "ok"}
    turns = inspected(
        (URL, asks(pair("tool_search")[0], FOUND), response(DONE)),
        (URL, asks(pair("local_shell")[0], shell_result), response(DONE)),
    )
    assert list(map(rules, turns)) == [[], []]


def test_a_call_that_is_cut_must_not_run(inspected):
    call, limit = pair("custom")[0], {"reason": "max_output_tokens"}
    turns = inspected(
        (URL, asks(), sse(events(call)[:2])),
        (URL, asks(), response(call, status="incomplete", incomplete_details=limit)),
        (
            recorded.URL,
            {},
            recorded.stream({"tool_calls": [CUSTOM | {"index": 0}]}, finish="length"),
        ),
    )
    for turn in turns:
        assert [(call["name"], call["arguments"]) for call in turn["calls"]] == [("sql", None)]
        assert "stream.call-cut" in rules(turn)


def test_calls_keep_their_order_and_their_namespaces(inspected, cli):
    crm, billing = (FIND | {"call_id": name, "namespace": name} for name in ("crm", "billing"))
    [turn] = inspected((URL, asks(), sse(events(crm, pair("shell")[0], billing))))
    assert [call.get("namespace") for call in turn["calls"]] == ["crm", None, "billing"]
    assert [
        line.split(maxsplit=1)[1] for line in cli("inspect", "traffic.har").stdout.split("\n")[2:5]
    ] == [
        'crm.find {"q": 1}  (id crm)',
        'shell {"commands": ["ls"]}  (shell, id c1)',
        'billing.find {"q": 1}  (id billing)',
    ]


def test_a_loop_is_given_each_kind_as_a_plain_function(inspected, replayed):
    output = [*pair("apply_patch")[:1], FIND | {"call_id": "c2", "namespace": "crm"}]
    results = [pair("apply_patch")[1], FOUND | {"call_id": "c2"}]
    tools = [{"type": "apply_patch"}, {"type": "function", "name": "other"}]
    inspected(
        (URL, asks(tools=tools, stream=True), sse(events(*output))),
        (URL, asks(*output, *results, tools=tools, stream=True), sse(events(DONE))),
    )
    ran = [("apply_patch", PATCH, "completed"), ("find", {"q": 1}, "found")]
    assert replayed() == ("spec", ran, "Done.")


@pytest.mark.parametrize(("deferred", "namespace"), [(True, "find"), (False, None)])
def test_only_a_client_that_defers_a_tool_gets_its_namespace(
    inspected, tmp_path, deferred, namespace
):
    tool = {"type": "function", "name": "find", "defer_loading": True}
    inspected((URL, asks(tools=[tool]), response(FIND | {"namespace": "find"})))
    ask = recorded.asker(tmp_path / "traffic.har")
    [call] = ask(URL, asks(tools=[tool | {"defer_loading": deferred}]))["output"]
    assert (call["name"], call.get("namespace")) == ("find", namespace)


def reference_run(item, name):
    ran, bodies = [], iter([response(item), response(DONE)])
    transport = httpx.MockTransport(lambda _: httpx.Response(200, json=next(bodies)))
    provider = Provider(
        base_url="http://127.0.0.1", model="m", dialect="openai-responses", http=transport
    )
    return Loop(provider, [Tool(name, ran.append)]), ran


def test_the_reference_loop_takes_no_other_tool_for_its_function_of_that_name():
    loop, ran = reference_run(pair("shell")[0], "shell")
    with pytest.raises(LoopError, match="called a shell tool"):
        loop.run_sync("Go.")
    assert ran == []
    for namespace, runs in ("billing", []), ("find", [{"q": 1}]):
        loop, ran = reference_run(FIND | {"namespace": namespace}, "find")
        assert (loop.run_sync("Go.").text, ran) == ("Done.", runs)


def test_a_custom_call_in_chat(inspected, replayed):
    pieces = [CUSTOM | {"custom": {"name": "sql", "input": "SELECT"}}, {"custom": {"input": " {"}}]
    deltas = ({"tool_calls": [piece | {"index": 0}]} for piece in pieces)
    asked = {"model": "m", "stream": True, "messages": [recorded.user("Go.")]}
    more = [*asked["messages"], recorded.replay(CUSTOM), recorded.result("c1", "1 row")]
    first, second = inspected(
        (recorded.URL, asked, recorded.stream(*deltas, finish="tool_calls")),
        (recorded.URL, asked | {"messages": more}, recorded.says("Done.")),
    )
    assert [(call["name"], call["kind"]) for call in first["calls"]] == [("sql", "custom")]
    assert rules(first) == rules(second) == []
    assert replayed() == ("spec", [("sql", {"input": "SELECT {"}, "1 row")], "Done.")


def legacy_run(**offer):
    asked = {"model": "m", "stream": True, "messages": [recorded.user("Go.")], **offer}
    more = [
        *asked["messages"],
        {"role": "assistant", "content": None, "function_call": LEGACY},
        {"role": "function", "name": "weather", "content": "sun"},
    ]
    return [
        (recorded.URL, asked, recorded.stream({"function_call": LEGACY}, finish="function_call")),
        (recorded.URL, asked | {"messages": more}, recorded.says("Done.")),
    ]


def test_a_legacy_call_pairs_by_name(inspected, replayed):
    entries = legacy_run(functions=[recorded.WEATHER["function"]], function_call="auto")
    assert list(map(rules, inspected(*entries))) == [[], []]
    assert replayed() == ("spec", [("weather", {"city": "Rome"}, "sun")], "Done.")
    dialect, messages = get_dialect("openai-chat"), entries[1][1]["messages"]
    assert dialect.write_messages(dialect.read_messages(messages), Style()) == messages


def test_a_legacy_call_in_answer_to_tools_lacks_its_id(inspected, replayed):
    turns = inspected(*legacy_run(tools=[recorded.WEATHER]))
    assert list(map(rules, turns)) == [["stream.id-missing"], []]
    assert replayed() == ("field", [("weather", {"city": "Rome"}, "sun")], "Done.")
