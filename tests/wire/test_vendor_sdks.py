"""The vendors' own SDKs read what the writers write, as the script means it."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given, settings

from loopcheck.data import jsontext
from loopcheck.wire import Script, dialect_for_path, get_dialect
from support.streams import meant, scripts, written

MESSAGES = [{"role": "user", "content": "hi"}]


class Provider(BaseHTTPRequestHandler):
    def do_POST(self):
        dialect = get_dialect(dialect_for_path(self.path))
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        request = self.server.last_request = dialect.read_request(body, self.path)
        self.send_response(200)
        self.send_header(
            "content-type", "text/event-stream" if request.stream else "application/json"
        )
        if request.stream:
            reply = written(dialect.name, self.server.script)
        else:
            reply = jsontext.encode(dialect.write_body(self.server.script))
        self.send_header("content-length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Provider) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server
        server.shutdown()


def openai_chat(url):
    openai = pytest.importorskip("openai")
    from openai.lib.streaming.chat import ChatCompletionStreamState

    client = openai.OpenAI(base_url=f"{url}/v1", api_key="key", max_retries=0)

    def ask(streamed):
        reply = client.chat.completions.create(model="m", messages=MESSAGES, stream=streamed)
        if streamed:
            state = ChatCompletionStreamState()
            for chunk in reply:
                state.handle_chunk(chunk)
            reply = state.current_completion_snapshot
        message = reply.choices[0].message
        calls = [(c.id, c.function) for c in message.tool_calls or []]
        return message.content or "", [(i, f.name, json.loads(f.arguments)) for i, f in calls]

    return client, ask


def openai_responses(url):
    openai = pytest.importorskip("openai")
    client = openai.OpenAI(base_url=f"{url}/v1", api_key="key", max_retries=0)

    def ask(streamed):
        if streamed:
            with client.responses.stream(model="m", input="hi") as stream:
                events = list(stream)
            reply = events[-1].response
            text = "".join(e.delta for e in events if e.type == "response.output_text.delta")
        else:
            reply = client.responses.create(model="m", input="hi")
            text = reply.output_text
        calls = [item for item in reply.output if item.type == "function_call"]
        return text, [(call.call_id, call.name, json.loads(call.arguments)) for call in calls]

    return client, ask


def anthropic_messages(url):
    anthropic = pytest.importorskip("anthropic")
    client = anthropic.Anthropic(base_url=url, api_key="key", max_retries=0)
    request = {"model": "m", "messages": MESSAGES, "max_tokens": 100}

    def ask(streamed):
        if streamed:
            with client.messages.stream(**request) as stream:
                blocks = stream.get_final_message().content
        else:
            blocks = client.messages.create(**request).content
        text = "".join(block.text for block in blocks if block.type == "text")
        return text, [(b.id, b.name, b.input) for b in blocks if b.type == "tool_use"]

    return client, ask


def gemini(url):
    genai = pytest.importorskip("google.genai")
    client = genai.Client(api_key="key", vertexai=False, http_options={"base_url": url})

    def ask(streamed):
        if streamed:
            chunks = list(client.models.generate_content_stream(model="m", contents="hi"))
        else:
            chunks = [client.models.generate_content(model="m", contents="hi")]
        parts = [part for chunk in chunks for part in chunk.candidates[0].content.parts or []]
        calls = [part.function_call for part in parts if part.function_call]
        text = "".join(part.text for part in parts if part.text and not part.thought)
        return text, [(call.id, call.name, call.args) for call in calls]

    return client, ask


@pytest.fixture(scope="module", params=[openai_chat, openai_responses, anthropic_messages, gemini])
def ask(request, server):
    client, ask = request.param(f"http://127.0.0.1:{server.server_port}")
    yield ask
    client.close()


@settings(max_examples=20)
@given(script=scripts())
def test_the_sdk_reads_the_intent(server, ask, script):
    server.script = script
    for streamed in (True, False):
        assert ask(streamed) == ("".join(script.text), meant(script))
        request = server.last_request
        assert (request.model, request.stream, request.defects) == ("m", streamed, ())
        assert [message.text for message in request.messages] == ["hi"]


def test_the_sdk_raises_on_a_failure_in_the_stream(server, ask):
    server.script = Script(text=["partial"], error="overloaded")
    with pytest.raises(Exception, match="overloaded"):
        ask(True)
