"""A framework that validates strictly may refuse a schema, and send back the item that it got."""

import json

import httpx
import pytest

import loopcheck
from support.plain_loop import any_dialect, errors


def events(url, body):
    lines = httpx.post(url, json=body, verify=False).text.splitlines()
    return [json.loads(line[5:]) for line in lines if line.startswith("data: {")]


def declared(tool):
    return {"name": tool.name, "description": tool.description, "parameters": tool.parameters}


def refusing(words):
    def loop(task):
        raise ValueError(words)

    return loop


@pytest.mark.parametrize(
    ("value", "words", "verdict"),
    [
        ({"a": 1}, "Object schema must set `additionalProperties: false`", "skip"),
        ([1], "Unable to convert the Zod schema", "skip"),
        ("Oslo", "Unable to convert the Zod schema", "error"),
        ({"a": 1}, "No API key was given", "error"),
    ],
)
def test_a_framework_may_refuse_a_schema_that_is_not_simple(value, words, verdict):
    case = {"turns": [{"calls": [{"name": "keep", "arguments": {"it": value}}]}, {"say": "Done."}]}
    assert loopcheck.run(case, refusing(words)).verdict == verdict


@any_dialect
def sends_blank_arguments(task):
    tools = [{"type": "function", **declared(tool)} for tool in task.tools]
    body = {"model": task.model, "input": task.messages, "tools": tools, "stream": True}
    url = f"{task.base_url}/responses"
    (call,) = events(url, body)[-1]["response"]["output"]
    result = {"type": "function_call_output", "call_id": call["call_id"], "output": "Invalid JSON"}
    body["input"] = [*task.messages, {**call, "arguments": ""}, result]
    return events(url, body)[-1]["response"]["output"][0]["content"][0]["text"]


def test_blank_arguments_are_an_echo_only_if_the_finished_item_had_them():
    case = "responses/arguments-only-in-done/blank-in-the-item"
    assert loopcheck.run(case, sends_blank_arguments).verdict == "refused"
    whole = {
        "tier": "field",
        "dialects": ["openai-responses"],
        "turns": [{"calls": [{"name": "look", "arguments": {"at": "Oslo"}}]}, {"say": "Done."}],
    }
    assert errors(loopcheck.run(whole, sends_blank_arguments)) == {"replay.arguments-not-object"}


@pytest.mark.parametrize(
    ("case", "words", "verdict"),
    [
        ("schemas/nullable", "Failed to load functions: expected a string", "skip"),
        ("schemas/nullable", "Failed to load the settings", "error"),
        ("plain/history", "Failed to load functions: no such file", "error"),
    ],
)
def test_a_parser_may_refuse_all_the_tools_for_one_schema(case, words, verdict):
    @loopcheck.loop(supports=["history"])
    def refuses(task):
        raise ValueError(words)

    assert loopcheck.run(case, refuses).verdict == verdict
