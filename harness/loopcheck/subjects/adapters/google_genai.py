"""Automatic function calling in a streaming chat of the google-genai SDK."""

from itertools import takewhile

from google.genai import Client
from google.genai.types import Part

import loopcheck


@loopcheck.loop(dialects=["gemini"], supports=["history", "session", "concurrent", "rich-results"])
def loop(task: loopcheck.Task) -> str:
    http = {"base_url": task.base_url, "timeout": round(task.timeout * 1000)}
    config = {
        "system_instruction": task.system,
        "tools": [tool.function_with(image=_image) for tool in task.tools],
        "automatic_function_calling": {"maximum_remote_calls": task.max_turns},
    }
    client = Client(api_key=task.api_key, vertexai=False, http_options=http)
    chats = task.shared.setdefault("client", client).chats
    chat = chats.create(model=task.model, config=config, history=task.messages[:-1])
    chat = task.memory.setdefault("chat", chat)
    chunks = list(chat.send_message_stream(task.prompt, config))
    # The SDK does not raise when it gives up: it hands over the finish reason, or an open call.
    reasons = [chunk.candidates[0].finish_reason for chunk in chunks if chunk.candidates]
    if reasons[-1:] != ["STOP"]:
        raise RuntimeError(f"the chat stopped with the reason {reasons[-1] if reasons else None}")
    last_turn = takewhile(lambda content: content.role == "model", reversed(chat.get_history()))
    if any(part.function_call for content in last_turn for part in content.parts or ()):
        raise RuntimeError("the chat stopped on a call that the SDK did not answer")
    return "".join(chunk.text or "" for chunk in chunks)


def _image(image: loopcheck.Image) -> Part:
    return Part.from_bytes(data=image.data, mime_type=image.media_type)
