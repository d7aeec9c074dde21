"""Small made-up openai-chat traffic, as a recorder would have kept it."""

import json
from functools import partial

from loopcheck.cassette.setup import Setup
from loopcheck.data.transcript import Exchange
from loopcheck.playback.http import HttpRequest
from loopcheck.playback.player import Player
from loopcheck.traffic.sources import read_whole
from support import chunks

URL = "https://api.openai.com/v1/chat/completions"
WEATHER = {
    "type": "function",
    "function": {
        "name": "weather",
        "description": "Today's weather.",
        "parameters": {"type": "object", "properties": {"city": {"type": "string"}}},
    },
}


event = partial(chunks.event, id="r1", object="chat.completion.chunk", model="m")


def stream(*deltas, finish="stop"):
    events = [event({"role": "assistant"}), *map(event, deltas), event({}, finish)]
    return b"".join(events) + chunks.DONE


def says(*pieces):
    return stream(*({"content": piece} for piece in pieces))


def call(id, city):
    arguments = json.dumps({"city": city}, ensure_ascii=False)
    return {"id": id, "type": "function", "function": {"name": "weather", "arguments": arguments}}


def calls(*made):
    deltas = ({"tool_calls": [{"index": index, **each}]} for index, each in enumerate(made))
    return stream(*deltas, finish="tool_calls")


def user(text):
    return {"role": "user", "content": text}


def replay(*made):
    return {"role": "assistant", "content": None, "tool_calls": list(made)}


def result(id, content):
    return {"role": "tool", "tool_call_id": id, "content": content}


def exchange(messages, body, *, url=URL, **fields):
    request = {"model": "m", "stream": True, "messages": messages, "tools": [WEATHER]}
    return Exchange(body, url=url, request_body=json.dumps(request).encode(), **fields)


def round_trip(city="Zürich", id="call_1", answer="Sunny.", before=()):
    """A question, one call, its result and the answer."""
    asked = [*before, user(f"Weather in {city}?")]
    made = call(id, city)
    return [
        exchange(asked, calls(made)),
        exchange([*asked, replay(made), result(id, f"sun in {city}")], says(answer)),
    ]


def har(path, *entries):
    """Writes a HAR file. Each entry is a URL, a request or else None for a GET, and a response."""
    written = []
    for url, request, response, *status in entries:
        text = response.decode() if isinstance(response, bytes) else json.dumps(response)
        content = {"size": 900} if response is None else {"size": len(text), "text": text}
        asked = {"method": "GET" if request is None else "POST", "url": url}
        asked |= {} if request is None else {"postData": {"text": json.dumps(request)}}
        answer = {"status": status[0] if status else 200, "content": content}
        written.append({"request": asked, "response": answer})
    path.write_text(json.dumps({"log": {"entries": written}}))
    return path


def asker(path):
    """Serves a recording. The function that it gives takes a URL and a body, and gives JSON."""
    player = Player(Setup(read_whole(path), read_whole(path).dialects[0]))

    def ask(url, body=None):
        request = HttpRequest("POST" if body else "GET", url, {}, json.dumps(body).encode())
        steps = player.answer(request).steps
        return json.loads(b"".join(step for step in steps if isinstance(step, bytes)))

    return ask
