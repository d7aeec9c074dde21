"""Importable loops that misbehave when the prompt tells them to, and are careful otherwise."""

import os
import signal
import time
from pathlib import Path

from support.careful_loop import careful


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
        case ["exit"]:
            print("last words", flush=True)
            os._exit(3)
        case ["kill"]:
            os.kill(os.getpid(), signal.SIGKILL)
    return careful(task)


def crashes(task):
    return task.no_such_field
