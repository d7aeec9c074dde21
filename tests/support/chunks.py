"""One chunk of an openai-chat stream, as a value or as bytes."""

import json

DONE = b"data: [DONE]\n\n"


def chunk(finish=None, **delta):
    return {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}


def event(delta, finish=None, **fields):
    return f"data: {json.dumps(fields | chunk(finish, **delta), ensure_ascii=False)}\n\n".encode()
