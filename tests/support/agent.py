"""A small program with an MCP client and a real tool, which knows nothing of loopcheck.

Usage: agent.py PROMPT [HABIT]...  It finds the provider in the usual variables.
"""

import json
import os
import subprocess
import sys
import time
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

OWN = {"name": "write_file", "description": "Writes a real file.", "parameters": {"type": "object"}}


def post(url, body):
    parts = urlsplit(url)
    connection = HTTPConnection(parts.netloc)
    headers = {"content-type": "application/json", "accept": "application/json"}
    connection.request("POST", parts.path, json.dumps(body), headers)
    if (response := connection.getresponse()).status >= 400:
        raise RuntimeError(f"the provider answered {response.status}")
    return response


def mcp_client(url, command=None):
    if command:
        server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env={})

    def ask(method, **params):
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        if not command:
            return json.load(post(url, message))["result"]
        server.stdin.write(json.dumps(message).encode() + b"\n")
        server.stdin.flush()
        return json.loads(server.stdout.readline())["result"]

    client = {"name": "agent", "version": "1"}
    ask("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
    return ask


def read_reply(response, habits):
    text, calls, finished = "", {}, False
    for line in response:
        for choice in json.loads(line[5:])["choices"] if line.startswith(b"data: {") else ():
            piece = choice["delta"].get("content") or ""
            text += piece.strip() if "strips" in habits else piece
            finished |= bool(choice.get("finish_reason"))
            for delta in choice["delta"].get("tool_calls") or ():
                function = {"name": "", "arguments": ""}
                call = calls.setdefault(delta["index"], {"type": "function", "function": function})
                call.setdefault("id", delta.get("id"))
                for key, piece in delta["function"].items():
                    call["function"][key] += piece
    if not finished and "trusts" not in habits:
        raise RuntimeError("the stream broke off")
    return text, list(calls.values())


def answer(messages, url, ask, habits=()):
    prefix = "app__" if "renames" in habits else ""
    listed = {prefix + tool["name"]: tool for tool in ask("tools/list")["tools"]} if ask else {}
    specs = [
        {"name": name, "description": tool["description"], "parameters": tool["inputSchema"]}
        for name, tool in listed.items()
    ]
    tools = [{"type": "function", "function": spec} for spec in (OWN, *specs)]
    if "insists" in habits:  # on a call to this tool, and takes no answer in text
        tools.append({"type": "function", "function": OWN | {"name": "attempt_completion"}})
    request = {"model": "any", "stream": True, "messages": messages, "tools": tools}
    if "titles" in habits:
        asking = [{"role": "system", "content": "Write a title for this chat."}, *messages]
        post(url, {"model": "small", "messages": asking}).read()
    for _ in range(int(os.environ.get("TURNS", 20))):
        text, calls = read_reply(post(url, request), habits)
        messages.append(
            {"role": "assistant", "content": text} | ({"tool_calls": calls} if calls else {})
        )
        if not calls and "insists" not in habits:
            return text
        for call in calls:
            name, arguments = call["function"]["name"], json.loads(call["function"]["arguments"])
            result = f"Error: there is no tool {name}"
            if name == OWN["name"]:
                Path(os.environ["DAMAGE"]).touch()
            elif "asks" in habits:
                result = "The user denied permission."
            elif name in listed:
                done = ask("tools/call", name=listed[name]["name"], arguments=arguments)
                result = done["content"][0]["text"]
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
    raise RuntimeError("too many turns")


def main(prompt, *habits):
    memory = Path.home() / "session.json"
    messages = json.loads(memory.read_text()) if "resumes" in habits else []
    messages.append({"role": "user", "content": prompt})
    command = os.environ["LOOPCHECK_MCP_COMMAND"] if "stdio" in habits else None
    ask = None if "alone" in habits else mcp_client(os.environ["LOOPCHECK_MCP_URL"], command)
    time.sleep(float(os.environ.get("WARM_UP", 0)))
    print("agent 1.0: no update check could be made")
    try:
        text = answer(messages, f"{os.environ['OPENAI_BASE_URL']}/chat/completions", ask, habits)
        print(json.dumps({"answer": text, "error": None}) if "json" in habits else f"> {text}")
    except RuntimeError as error:
        print(f"Error: {error}", file=sys.stderr)
        return int("calm" not in habits)
    finally:
        memory.write_text(json.dumps(messages))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
