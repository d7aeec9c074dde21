"""Automatic function calling in a streaming chat of the google-genai SDK."""

from itertools import takewhile

from google.genai import Client

import loopcheck


@loopcheck.loop(dialects=["gemini"], supports=["history"])
def loop(task: loopcheck.Task) -> str:
    http = {"base_url": task.base_url, "timeout": round(task.timeout * 1000)}
    config = {
        "system_instruction": task.system,
        "tools": [tool.function for tool in task.tools],
        "automatic_function_calling": {"maximum_remote_calls": task.max_turns},
    }
    with Client(api_key=task.api_key, vertexai=False, http_options=http) as client:
        chat = client.chats.create(model=task.model, config=config, history=task.messages[:-1])
        chunks = list(chat.send_message_stream(task.prompt))
    # The SDK does not raise when it gives up: it hands over the finish reason, or an open call.
    reasons = [chunk.candidates[0].finish_reason for chunk in chunks if chunk.candidates]
    if reasons[-1:] != ["STOP"]:
        raise RuntimeError(f"the chat stopped with the reason {reasons[-1] if reasons else None}")
    last_turn = takewhile(lambda content: content.role == "model", reversed(chat.get_history()))
    if any(part.function_call for content in last_turn for part in content.parts or ()):
        raise RuntimeError("the chat stopped on a call that the SDK did not answer")
    return "".join(chunk.text or "" for chunk in chunks)
