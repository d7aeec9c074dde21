"""The careful loop, with a memory, tools on threads and a pause for approval.

It stores each message as soon as it has it, and mends what a run left open when the next begins.
"""

import json
import threading
import time
from concurrent.futures import Future

import loopcheck
from support.careful_loop import SUPPORTS, Careful

KEEPS = (*SUPPORTS, "session", "concurrent", "tool-timeout")
INTERRUPTED = "The run ended before this call had a result."


class Keeper(Careful):
    def __init__(self, task):
        super().__init__(task)
        self.paused = False

    @classmethod
    def as_loop(cls, supports=KEEPS):
        return super().as_loop(supports)

    def run(self):
        if self.was_paused():
            yield from self.resume()
        if not self.paused:
            self.mend()
            self.add(*self.task.messages)
            yield from super().run()

    # The memory

    def memory(self):
        return self.task.memory

    def start(self):
        return [self.loaded(each) for each in self.memory().setdefault("messages", [])]

    def stored(self, message):
        return json.dumps(message)

    def loaded(self, text):
        return json.loads(text)

    def add(self, *messages):
        self.messages += messages
        self.memory()["messages"] += map(self.stored, messages)

    def body(self):
        system = [{"role": "system", "content": self.task.system}] if self.task.system else []
        return super().body() | {"messages": system + self.sent()}

    def sent(self):
        return self.messages

    def open_calls(self):
        answered = {each.get("tool_call_id") for each in self.messages}
        calls = (call for each in self.messages for call in each.get("tool_calls") or ())
        return [
            {
                **call["function"],
                "id": call["id"],
                "arguments": json.loads(call["function"]["arguments"]),
            }
            for call in calls
            if call["id"] not in answered
        ]

    def mend(self):
        self.add(*(self.result_message(call, INTERRUPTED) for call in self.open_calls()))

    def was_paused(self):
        return self.memory().pop("paused", False)

    def resume(self):
        yield from self.answer_all(self.open_calls())

    # The tools

    def cancelled(self):
        return self.paused or super().cancelled()

    def finished_calls(self):
        if not (calls := super().finished_calls()) and self.text.strip():
            self.add({"role": "assistant", "content": self.text})
        return calls

    def carry_out(self, calls):
        skipped = {call["id"]: self.reason_to_skip(call) for call in calls}
        self.add(self.assistant_message(calls))
        yield from self.answer_all(calls, skipped)

    def answer_all(self, calls, skipped=()):
        for call in calls:
            if self.cancelled():
                return
            result = dict(skipped).get(call["id"]) or (yield from self.announced(call))
            if self.paused:
                self.memory()["paused"] = True
            else:
                self.add(self.result_message(call, result))

    def allowed(self, call):
        allowed = super().allowed(call)
        self.paused = allowed is None and not self.task.cancel.is_set()
        return allowed

    def execute(self, call):
        outcome, limit = Future(), self.limit()

        def work():
            try:
                outcome.set_result(Careful.execute(self, call))
            except BaseException as error:
                outcome.set_exception(error)

        worker = threading.Thread(target=work, daemon=True)
        worker.start()
        end = time.monotonic() + limit
        while worker.is_alive() and time.monotonic() < end and not self.task.cancel.is_set():
            worker.join(0.01)
        worker.join(0.01)
        if not outcome.done():
            return self.gave_up()
        return self.fell_over(outcome.exception()) if outcome.exception() else outcome.result()

    def limit(self):
        return self.task.policy.tool_timeout or self.task.timeout

    def gave_up(self):
        return "It took too long."

    def fell_over(self, error):
        return f"Error: {type(error).__name__}"


def play(design, case, **options):
    return loopcheck.run(case, design.as_loop(), **options)
