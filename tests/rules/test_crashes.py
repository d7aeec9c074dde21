"""A crash is not a refusal."""

import json

import pytest

import loopcheck
from loopcheck.data.crashes import accident_of, place_of
from loopcheck.playback.http import HttpResponse
from loopcheck.playback.server import Server
from loopcheck.recorder import Proxy, Recording
from loopcheck.subjects.command_lines import read_error
from support.careful_loop import Careful
from support.chunks import DONE, chunk
from support.upstreams import CHAT, SSE, asking, client, event


def caught(code):
    try:
        exec(code, {"json": json})
    except BaseException as error:
        return error
    raise AssertionError("it did not raise")


@pytest.mark.parametrize(
    ("code", "accident"),
    [
        ("{}['index']", "bug"),
        ("None.content", "bug"),
        ("[][0]", "bug"),
        ("'' + None", "bug"),
        ("json.loads(None)", "bug"),
        ("import os; os.environ['no such name']", "bug"),
        ("try: {}['id']\nexcept KeyError: raise", "bug"),
        ("try: {}['id']\nexcept KeyError as e: raise ExceptionGroup('', [OSError(), e])", "bug"),
        ("json.loads('{')", "parser"),
        ("raise KeyError('the model called a tool that does not exist')", None),
        ("raise TypeError('arguments must be an object')", None),
        ("try: {}['id']\nexcept KeyError as e: raise ValueError('a call has no id') from e", None),
    ],
)
def test_an_accident_is_told_from_a_raise(code, accident):
    assert accident_of(caught(code)) == accident


@pytest.mark.parametrize(
    ("line", "accident"),
    [
        ({"error": "TypeError: Cannot read properties of undefined (reading 'id')"}, "bug"),
        ({"error": "KeyError: 'index'"}, "bug"),
        ({"error": "TypeError: terminated"}, None),  # how Node's fetch reports a cut body
        ({"error": "KeyError: no such tool", "crashed": False}, None),
        ({"error": "called `unwrap()` on a `None` value", "crashed": True}, "bug"),
        ({"error": "thread 'main' panicked at src/main.rs:4:5:"}, "bug"),
        ({"error": "thread 'main' (71) panicked at src/main.rs:4:5:"}, "bug"),
        ({"error": "NoMethodError: undefined method '[]' for nil"}, "bug"),
        ({"error": "the model called an undefined method, get_time"}, None),
    ],
)
def test_a_command_says_which_it_was_or_its_words_do(line, accident):
    assert read_error(line).accident == accident


class Unfixed(Careful):
    def misshapen(self, error):
        raise error


class Fixed(Unfixed):
    def slot(self, fragment):
        return fragment.get("index", 0)


def test_an_incident_is_red_until_it_is_fixed(tmp_path):
    call = {"id": "call_0", "function": {"name": "get_weather", "arguments": '{"city": "Oslo"}'}}
    stream = [event({"tool_calls": [call]}), event({}, "tool_calls"), DONE]
    schema = {"type": "object", "properties": {"city": {"type": "string"}}}
    tools = [{"type": "function", "function": {"name": "get_weather", "parameters": schema}}]
    with (
        Recording(tmp_path / "incident.yaml") as recording,
        Server(0, lambda _: HttpResponse(200, SSE, stream)) as provider,
        Proxy(provider.url, recording) as proxy,
        client() as http,
    ):
        http.post(proxy.url + CHAT, json=asking() | {"tools": tools})

    red = loopcheck.run(tmp_path / "incident.yaml", Unfixed.as_loop())
    assert red.result.broken_rules == ["ending.crashed"]
    green = loopcheck.run(tmp_path / "incident.yaml", Fixed.as_loop())
    assert green.verdict == "pass"
    assert [run.arguments for run in green.transcript.executions] == [{"city": "Oslo"}]


@pytest.mark.parametrize(
    ("tier", "verdict", "severity"), [("field", "fail", "error"), ("hostile", "pass", "warning")]
)
def test_a_crash_fails_where_the_intent_could_be_recovered(tier, verdict, severity):
    events = [{"data": {"usage": {}}}, {"data": chunk("stop", content="Hi.")}]
    case = {
        "tier": tier,
        "dialects": ["openai-chat"],
        "turns": [{"means": {"say": "Hi."}, "events": events}],
    }
    outcome = loopcheck.run(case, Unfixed.as_loop())
    assert outcome.verdict == verdict
    assert [(f.rule, f.severity) for f in outcome.findings] == [("ending.crashed", severity)]


class Block:
    def __getattr__(self, name):
        raise AttributeError(name)

    def check(self):
        raise ValueError("no text")


def test_a_failed_lookup_is_placed_at_the_line_that_asked():
    with pytest.raises(AttributeError) as missing:
        Block().text.strip()
    with pytest.raises(ValueError, match="no text") as refused:
        Block().check()
    assert place_of(missing.value)[1] == "Block().text.strip()"
    assert place_of(refused.value)[1] == 'raise ValueError("no text")'
