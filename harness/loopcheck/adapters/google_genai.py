"""Automatic function calling in a streaming chat of the google-genai SDK."""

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
    # The SDK does not raise when the model gives up: it says so through the finish reason.
    reasons = [chunk.candidates[0].finish_reason for chunk in chunks if chunk.candidates]
    if reasons[-1:] != ["STOP"]:
        raise RuntimeError(f"the chat stopped with the reason {reasons[-1] if reasons else None}")
    return "".join(chunk.text or "" for chunk in chunks)
