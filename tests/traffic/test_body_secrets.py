"""Credentials that sit in bodies go, and text that only resembles one stays."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from loopcheck.data.secrets.search import KnownSecrets
from loopcheck.data.transcript import Exchange
from loopcheck.traffic.redaction import Redactor
from loopcheck.wire import get_dialect, read_response
from support.planted import LEAKS, SECRET, noise, pieces_in
from support.recorded import says, stream

each_leak = pytest.mark.parametrize("text", LEAKS.values(), ids=LEAKS)


def cleaned_request(body, **fields):
    exchange = Exchange(b"", request_body=json.dumps(body).encode(), **fields)
    return json.loads(Redactor().apply(exchange).request_body)


def cleaned_reply(body):
    return read_response(get_dialect("openai-chat"), Redactor().apply(Exchange(body)).body)


def split(text):
    return [text[at : at + 3] for at in range(0, len(text), 3)]


@each_leak
def test_a_tools_result_loses_it_at_any_depth_of_json(text):
    for content in (
        text,
        json.dumps({"output": "a " * 600 + text}),
        json.dumps([json.dumps([text])]),
    ):
        clean = cleaned_request({"content": content})["content"]
        assert "REDACTED" in clean
        assert not pieces_in(clean, SECRET)
        assert content is text or json.loads(clean)


@each_leak
def test_streamed_text_and_arguments_lose_it(text):
    said = cleaned_reply(says(*split(text))).text
    deltas = [{"name": "f"}, *({"arguments": each} for each in split(json.dumps({"text": text})))]
    events = ({"tool_calls": [{"index": 0, "id": "a", "function": each}]} for each in deltas)
    (call,) = cleaned_reply(stream(*events, finish="tool_calls")).calls
    for clean in (said, call.arguments["text"]):
        assert "REDACTED" in clean
        assert not pieces_in(clean, SECRET)


@pytest.mark.parametrize(
    "body",
    [
        {"tools": [{"type": "mcp", "headers": {"X-Team": SECRET}}]},
        {"tools": [{"type": "mcp", "authorization": SECRET}]},
        {"tools": [{"type": "mcp", "server_url": f"https://mcp.invalid/s/{SECRET}/sse"}]},
        {"tools": [{"type": "mcp", "server_url": f"https://mcp.invalid/?k={SECRET}"}]},
        {"mcp_servers": [{"url": "https://mcp.invalid", "authorization_token": SECRET}]},
        {"data_sources": [{"parameters": {"authentication": {"type": "api_key", "key": SECRET}}}]},
    ],
)
def test_the_providers_own_connections_lose_it(body):
    assert cleaned_request(body) == json.loads(json.dumps(body).replace(SECRET, "REDACTED"))


def test_a_plain_word_goes_as_a_password_unless_the_model_said_it():
    said = Exchange(says('{"password": "mel', 'lon"}'))
    asked = Exchange(b"", request_body=b'[{"password": "mellon"}, {"password": "swordfish"}]')
    reply, request = Redactor().apply_all([said, asked])
    assert reply.body == said.body
    assert json.loads(request.request_body) == [{"password": "mellon"}, {"password": "REDACTED"}]


def test_a_secret_of_the_environment_goes_wherever_it_is(monkeypatch):
    monkeypatch.setenv("SHOP_TOKEN", SECRET)
    monkeypatch.setenv("SECRETS_REGION", "us-east-1")
    assert cleaned_request([f"Try {SECRET} in us-east-1"]) == ["Try REDACTED in us-east-1"]


@pytest.mark.parametrize(
    ("header", "value", "text"),
    [
        ("cookie", "model=gpt-4o-2024-08-06; tz=Europe/Paris", "gpt-4o-2024-08-06 Europe/Paris"),
        ("cookie", "order=ORD-2024-0042", "Where is ORD-2024-0042?"),
        ("idempotency-key", SECRET, f"Order {SECRET}"),
        ("authorization", "Bearer required", "required"),
        ("authorization", "Bearer llama3", "I am llama3."),
        ("authorization", "Bearer lmstudio", "Open lmstudio."),
        ("x-api-key", "sk-no-key-required", "Send sk-no-key-required."),
    ],
)
def test_text_that_equals_a_harmless_header_stays(header, value, text):
    assert cleaned_request([text], request_headers={header: value}) == [text]


@pytest.mark.parametrize(
    "value",
    [
        {"properties": {"password": {"type": "string"}}, "required": ["password", "api_key"]},
        {"key": "PROJ-1234", "next_page_token": SECRET, "max_tokens": 1024},
        {"pwd": "/home/Ada", "assertion": "test_2_of_3", "text": f"Tests pass {'3f9a' * 10}"},
        {"secret": 12345678901234567890, "logprobs": [{"token": "Paris"}]},
        "api_key = os.environ['OPENAI_API_KEY']\npassword = input()\ntoken = self.next_token",
        {
            "first_pass": "draft2final",
            "bypass": "route66east",
            "text": "docker run -u 1000:1000 app",
        },
        f"commit {'3f9a' * 10}: the password is wrong, and the key is under the mat",
    ],
)
def test_ordinary_data_stays(value):
    assert cleaned_request(value) == value


_WORDS = ["password", "api_key", "secret", "Cookie", "Bearer ", "://", SECRET, *"=:@& é\"'\\\n"]


@given(st.lists(st.sampled_from(_WORDS), max_size=8).map("".join))
def test_json_stays_json(text):
    clean = cleaned_request({"content": json.dumps({"text": text, "after": 1})})
    assert json.loads(clean["content"])["after"] == 1


def test_a_search_does_not_go_through_the_known_secrets_one_by_one():
    class Text(str):
        searches = 0

        def find(self, *arguments):
            Text.searches += 1
            return super().find(*arguments)

    known = KnownSecrets(noise(str(number)) for number in range(1000))
    assert known.find(Text(f"a {noise('999')} b")) == [(2, 34)]
    assert Text.searches < 20
