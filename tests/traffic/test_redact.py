import base64
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from loopcheck.data.errors import LoopcheckError
from loopcheck.data.transcript import Exchange
from loopcheck.traffic.redaction import Redactor
from loopcheck.wire import get_dialect, read_response
from support.recorded import URL, says, stream

KEY = "pL4nted/t0ken+value="
BEARER = {"authorization": f"Bearer {KEY}"}
# Built in pieces, so that secret scanners leave this file alone.
SHAPES = ["sk-" + "proj-" + "a1B2" * 8, "AIza" + "x1" * 17 + "y", "gsk_" + "Zz9" * 12]


def reply_to(exchange):
    return read_response(get_dialect("openai-chat"), exchange.body)


def test_only_allowed_headers_stay():
    headers = {"content-type": "a/b", "retry-after": "2", "set-cookie": "a=b", "x-novel": "c"}
    clean = Redactor().apply(Exchange(b"", headers=headers, request_headers=BEARER))
    assert clean.headers == {"content-type": "a/b", "retry-after": "2"}
    assert clean.request_headers == {}


def test_urls_lose_their_credentials():
    url = "https://me:pa55word@host.test/v1/m:go?alt=sse&key=abc&api-version=1"
    assert Redactor().url(url) == "https://host.test/v1/m:go?alt=sse&key=REDACTED&api-version=1"


@pytest.mark.parametrize(
    "sent",
    [
        {"request_headers": BEARER},
        {"request_headers": {"x-goog-api-key": KEY}},
        {"request_headers": {"cookie": f"theme=dark; session={KEY}"}},
        {
            "request_headers": {
                "authorization": f"Basic {base64.b64encode(b'me:' + KEY.encode()).decode()}"
            }
        },
        {"url": f"{URL}?key=pL4nted%2Ft0ken%2Bvalue%3D"},
        {"url": "https://me:pL4nted%2Ft0ken+value=@host.test/"},
        {"request_body": b"grant_type=refresh&refresh_token=pL4nted%2Ft0ken%2Bvalue%3D"},
        {"request_body": json.dumps({"client_secret": KEY}).encode()},
    ],
)
@pytest.mark.parametrize("echo", [KEY, KEY.replace("/", "\\/"), KEY.replace("=", "\\u003d")])
def test_an_echo_is_removed(sent, echo):
    clean = Redactor().apply(Exchange(b'{"error": "Bad key %s."}' % echo.encode(), **sent))
    assert clean.body == b'{"error": "Bad key REDACTED."}'
    assert "pL4nted" not in repr(clean)


def test_a_token_is_removed_before_and_after_it_is_issued():
    echo, grant = Exchange(KEY.encode()), Exchange(json.dumps({"access_token": KEY}).encode())
    assert "pL4nted" not in repr(Redactor().apply_all([echo, grant, echo]))


@given(st.integers(1, 30), st.integers(1, 200))
def test_an_echo_is_removed_across_deltas_and_chunks(delta, chunk):
    text = f'Clé "{KEY}", encore {KEY}'
    body = says(*(text[at : at + delta] for at in range(0, len(text), delta)))
    chunks = tuple(len(body[at : at + chunk]) for at in range(0, len(body), chunk))
    exchange = Exchange(body, chunks=chunks, delays=(0.1,) * len(chunks), request_headers=BEARER)
    clean = Redactor().apply(exchange)
    assert reply_to(clean).text == 'Clé "REDACTED", encore REDACTED'
    assert sum(clean.chunks) == len(clean.body)
    assert min(clean.chunks) > 0
    assert len(clean.delays) == len(clean.chunks)
    assert clean.chunks[0] == chunks[0] or chunk > 150


def test_an_echo_is_removed_from_interleaved_arguments():
    def piece(index, text, **start):
        function = {"arguments": text, **({"name": "f"} if start else {})}
        return {"tool_calls": [{"index": index, "function": function, **start}]}

    body = stream(
        piece(0, '{"k": "' + KEY[:6], id="a"),
        piece(1, '{"n": 1', id="b"),
        piece(0, KEY[6:] + '"}'),
        piece(1, "}"),
        finish="tool_calls",
    )
    found = reply_to(Redactor(secrets=[KEY]).apply(Exchange(body))).calls
    assert [call.arguments for call in found] == [{"k": "REDACTED"}, {"n": 1}]


@pytest.mark.parametrize("key", SHAPES)
def test_well_known_shapes_go_unless_they_are_signatures(key):
    body = json.dumps({"text": f"Use\n{key}", "thoughtSignature": key}).encode()
    clean = json.loads(Redactor().apply(Exchange(body)).body)
    assert clean == {"text": "Use\nREDACTED", "thoughtSignature": key}
    assert Redactor().text(f"key={key}") == "key=REDACTED"


@pytest.mark.parametrize("placeholder", ["test", "ollama", "<API_KEY>", "password", "x"])
def test_ordinary_text_and_odd_bytes_stay(placeholder):
    words = "A test of ollama: the password for task-0123456789abcdefghijklmnop, ?key=value"
    body = says(words, " sk-learn-style-estimators-are-fine <API_KEY>") + b"\xff\xfe"
    exchange = Exchange(body, chunks=(5, len(body) - 5), request_headers={"api-key": placeholder})
    clean = Redactor().apply(exchange)
    assert (clean.body, clean.chunks) == (body, exchange.chunks)


def test_a_greedy_pattern_leaves_the_json_whole():
    clean = Redactor([r"acct-\S+"]).apply(Exchange(says("Your acc", "t-12", "34", " is due")))
    assert reply_to(clean).text == "Your REDACTED is due"
    assert not reply_to(clean).findings


def test_an_echo_is_removed_from_an_event_that_is_cut():
    body = b'data: {"arguments": "' + b'\\"a\\", ' * 20_000 + KEY.encode()
    clean = Redactor(secrets=[KEY]).apply(Exchange(body))
    assert clean.body == body.replace(KEY.encode(), b"REDACTED")


def test_a_bad_pattern_is_refused():
    with pytest.raises(LoopcheckError, match="no regular expression"):
        Redactor(["("])


def test_a_split_secret_goes_where_a_byte_order_mark_stands_before_each_event():
    events = (f'\ufeffdata: {{"text": "{piece}"}}\n\n' for piece in ("open-ses", "ame-42"))
    exchange = Exchange(f"noise\n{''.join(events)}".encode())
    assert b"ame-42" not in Redactor(secrets=["open-sesame-42"]).apply(exchange).body


def test_one_pattern_may_stand_for_a_list_of_one():
    assert (
        Redactor("Ann|Bob").text("Ann and Bob need a boat") == "REDACTED and REDACTED need a boat"
    )
