"""A loop that speaks JSON lines, and misbehaves when the prompt tells it to."""

import faulthandler
import json
import os
import signal
import sys
import threading
import time
from urllib.request import Request, urlopen


def post(url, value):
    with urlopen(Request(url, json.dumps(value).encode())) as response:
        return response.read().decode()


def say(**message):
    print(json.dumps(message), flush=True)


def run(task):
    messages, tools = task["messages"], {tool["name"]: tool["url"] for tool in task["tools"]}
    if task["system"]:
        messages.insert(0, {"role": "system", "content": task["system"]})
    offered = [{"type": "function", "function": tool} for tool in task["tools"]]
    while True:
        body = {"model": "m", "messages": messages, **({"tools": offered} if offered else {})}
        answer = post(task["base_url"] + "/chat/completions", body)
        message = json.loads(answer)["choices"][0]["message"]
        say(event={"type": "text", "text": message["content"] or ""})
        if not message.get("tool_calls"):
            return message["content"]
        messages.append(message)
        for call in message["tool_calls"]:
            name, arguments = call["function"]["name"], json.loads(call["function"]["arguments"])
            say(
                event={"type": "tool_start", "id": call["id"], "name": name, "arguments": arguments}
            )
            result = post(tools[name], arguments)
            say(event="tool_end", id=call["id"], result=result)
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})


if __name__ == "__main__":
    faulthandler.register(signal.SIGUSR2)
    say(loopcheck=1, supports=["history"], versions={"toy": "1.0"}, stack_signal="SIGUSR2")
    for task in map(json.loads, sys.stdin):
        match task["prompt"]:
            case "exit":
                sys.exit("last words")
            case "sleep":
                print("dozing", end="", flush=True)
                time.sleep(3600)
            case "late":
                threading.Timer(0.6, post, [task["tools"][0]["url"], {"city": "Paris"}]).start()
            case "defaults":
                task["base_url"] = os.environ["OPENAI_BASE_URL"]
        try:
            say(text=run(task))
        except OSError as error:
            say(error=str(error))
