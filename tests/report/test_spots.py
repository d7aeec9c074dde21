"""The excerpt of a finding shows its evidence, wherever in a response that stands."""

import json

import pytest

from loopcheck.data.findings import Evidence
from loopcheck.data.transcript import Exchange
from loopcheck.report.excerpt import excerpts
from loopcheck.runner.evidence import shown_exchange
from loopcheck.wire import get_dialect
from loopcheck.wire.places import placed_findings
from support.streams import chunk, stream

WORDS = [chunk(content=f"word{number} ") for number in range(40)]


def excerpt(body):
    exchange = Exchange(body, dialect=get_dialect("openai-chat"))
    found = [
        each for each in placed_findings(exchange) if "leaked" in each.rule or "finish" in each.rule
    ]
    evidence = Evidence((shown_exchange(exchange, findings=found),))
    return excerpts(found[0], evidence, found)["response 1"]


@pytest.mark.parametrize("between", [b"\n\n", b"\r\n\r\n", b"\r\r", b"\n"])
def test_each_event_at_fault_is_marked_in_a_long_stream(between):
    leak = [chunk(content=piece) for piece in (*"<|im_", "end|>")]
    body = stream(*WORDS, *leak, *WORDS, chunk("preempted"), "[DONE]").replace(b"\n\n", between)
    first, second = [line for line in excerpt(body).split("\n") if "◀" in line]
    assert "end|>" in first
    assert first.endswith("event 46")
    assert '"<"' in excerpt(body)
    assert "preempted" in second


@pytest.mark.parametrize("indent", [None, 1])
def test_the_evidence_is_kept_in_the_middle_of_a_long_body(indent):
    message = {"content": "on " * 900 + "<|im_end|>" + " on" * 900}
    choices = [{"message": message, "finish_reason": "stop"}]
    body = json.dumps({"a": [1] * 50, "choices": choices, "b": [2] * 50}, indent=indent)
    assert "on <|im_end|> on" in excerpt(body.encode())
    assert r"\u003c|im_end|\u003e" in excerpt(
        body.replace("<", r"\u003c").replace(">", r"\u003e").encode()
    )
