"""Importable loops that misbehave when the prompt tells them to, and are careful otherwise."""

import dataclasses
import json
import os
import signal
import subprocess
import threading
import time
from pathlib import Path

from support.careful_loop import careful

URL_ON_IMPORT = os.environ.get("OPENAI_BASE_URL")


def unruly(task):
    print("noise on standard output")
    match task.prompt.split():
        case ["spin"]:
            while True:
                pass
        case ["sleep", *pid_file]:
            for name in pid_file:
                Path(name).write_text(f"{os.getpid()}\n")
            time.sleep(3600)
        case ["spawn", pid_file]:
            child = subprocess.Popen(["sleep", "600"])
            Path(pid_file).write_text(f"{os.getpid()} {child.pid}\n")
            child.wait()
        case ["exit"]:
            print("last words", flush=True)
            os._exit(3)
        case ["kill"]:
            os.kill(os.getpid(), signal.SIGKILL)
    return careful(task)


def crashes(task):
    return task.no_such_field


def late(task):
    """Runs a tool once more after it has answered."""
    yield from careful(task)
    threading.Timer(0.3, task.tools[0], [{"city": "Paris"}]).start()


def on_defaults(task):
    """Finds its provider as an SDK does, and writes down the variables that it saw."""
    Path(task.prompt).write_text(json.dumps(dict(os.environ)))
    return careful(dataclasses.replace(task, base_url=os.environ["OPENAI_BASE_URL"]))


def with_client_from_import(task):
    return careful(dataclasses.replace(task, base_url=URL_ON_IMPORT))
