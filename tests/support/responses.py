"""Small made-up openai-responses traffic."""

from loopcheck.data.jsontext import encode

URL = "https://api.openai.com/v1/responses"
USER = {"role": "user", "content": "Go."}
DONE = {
    "type": "message",
    "id": "msg_1",
    "role": "assistant",
    "content": [{"type": "output_text", "text": "Done."}],
}
FIND = {"type": "function_call", "call_id": "c1", "name": "find", "arguments": '{"q":1}'}
FOUND = {"type": "function_call_output", "call_id": "c1", "output": "found"}


def asks(*items, **fields):
    return {"model": "gpt-5", "input": [USER, *items], **fields}


def response(*output, status="completed", id="resp_1", **fields):
    return {"object": "response", "id": id, "status": status, "output": list(output), **fields}


def events(*output, end="completed", **fields):
    made = [{"type": "response.created", "response": response(status="in_progress")}]
    for index, item in enumerate(output):
        steps = ["output_item.added", "output_item.done"]
        steps[1:1] = ["function_call_arguments.done"] * (item["type"] == "function_call")
        made += [{"type": f"response.{s}", "output_index": index, "item": item} for s in steps]
    made.append({"type": f"response.{end}", "response": response(*output, status=end, **fields)})
    return [event | {"sequence_number": number} for number, event in enumerate(made)]


def sse(events):
    return b"".join(b"data: %b\n\n" % encode(event) for event in events)
