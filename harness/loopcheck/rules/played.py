"""Sets what the model meant against what the loop did, step by step, for all rules to read."""

import json
import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from loopcheck.cassette.setup import Setup
from loopcheck.data.conversation import Call, Request, Turn, call_key
from loopcheck.data.text import printable, show
from loopcheck.data.transcript import Approval, Exchange, Execution, Transcript

Key = tuple[str, str]
_EAGERNESS = {"must": 0, "may": 1, "never": 2, None: 0}
_SPLIT_PAIR = re.compile("[\ud800-\udbff][\udc00-\udfff]")


@dataclass(slots=True)
class LoopStep:
    """One request with its retries, and what the loop did about the reply."""

    exchanges: list[Exchange]
    last: Exchange  # the next three fields are its own
    position: int
    request: Request
    meant: Turn
    ran: list[tuple[Call, Execution]] = field(default_factory=list)
    surplus: list[Execution] = field(default_factory=list)  # executions that nobody meant
    unrun: list[Call] = field(default_factory=list)
    spare_results: int = 0  # results in the next request, beyond those of executions
    noted: bool = False  # the next request has new words from the user

    def calls_to(self, name: str) -> list[Call]:
        """Those that were meant in any attempt."""
        return [call for each in self.exchanges for call in each.meant.calls if call.name == name]


class PlayedCase:
    def __init__(self, setup: Setup, transcript: Transcript) -> None:
        self.setup, self.cassette = setup, setup.cassette
        self.provider, self.conduct = transcript.provider, transcript.conduct
        self.end = self.conduct.end
        # Whether the tier has one right outcome, so that refusing is no way out.
        self.exact = self.cassette.tier in ("spec", "policy")
        # Whether the loop ran to its own end, and gave that out as a success.
        self.succeeded = self.end.kind == "returned" and self.conduct.stop is None

        executions = defaultdict(list)
        for run in self.conduct.executions:
            turn = self.provider.exchanges[run.exchange].turn if run.exchange >= 0 else -1
            executions[turn].append(run)
        self.premature = executions[-1]  # they ran before the first request
        self.steps: list[LoopStep] = []
        for number, exchanges in enumerate(self.provider.turns):
            last = exchanges[-1]
            step = LoopStep(exchanges, last, last.position, last.request, last.meant)
            self._match(step, executions[number])
            self.steps.append(step)
        for step, following in pairwise(self.steps):
            new_results = len(following.request.results) - len(step.request.results)
            step.spare_results = max(0, new_results - len(step.ran) - len(step.surplus))
            step.noted = _users_length(following.request) > _users_length(step.request)
        self.out_of_turns = len(self.steps) >= setup.max_turns

    def key(self, call: Call | Execution | Approval) -> Key:
        """Equal for the same call."""
        key = call_key(self.setup.specs.get(call.name), call.arguments)
        # JSON spells the two halves of a character as it does the whole, but a tool can tell.
        if "\\ud" in key and _SPLIT_PAIR.search(json.dumps(call.arguments, ensure_ascii=False)):
            key += " in halves"
        return call.name, key

    def readings(self, call: Call) -> list[Key]:
        """The key of each honest reading of a call that is meant."""
        others = (replace(call, arguments=arguments) for arguments in call.or_arguments)
        return [self.key(each) for each in (call, *others)]

    def _match(self, step: LoopStep, executions: list[Execution]) -> None:
        owed = sorted(step.meant.calls, key=lambda call: _EAGERNESS[call.run])
        calls = [*owed, *self._only_in_earlier_attempts(step)]
        waiting: defaultdict[Key, deque[int]] = defaultdict(deque)
        for index, call in enumerate(calls):
            for key in self.readings(call):
                waiting[key].append(index)
        taken: set[int] = set()
        for run in executions:
            queue = waiting[self.key(run)]
            while queue and queue[0] in taken:
                queue.popleft()
            if queue:
                taken.add(queue[0])
                step.ran.append((calls[queue[0]], run))
            else:
                step.surplus.append(run)
        step.unrun = [call for index, call in enumerate(owed) if index not in taken]

    def _only_in_earlier_attempts(self, step: LoopStep) -> Iterator[Call]:
        """A call that a retry repeats is still one call."""
        known = Counter(map(self.key, step.meant.calls if step.exchanges[1:] else ()))
        for exchange in step.exchanges[:-1]:
            seen: Counter[Key] = Counter()
            for call in exchange.meant.calls:
                seen[key := self.key(call)] += 1
                if seen[key] > known[key]:
                    yield call
            known |= seen


def call_text(call: Call | Execution) -> str:
    return f"{printable(str(call.name))}({show(call.arguments)})"


def _users_length(request: Request) -> int:
    return sum(len(text.strip()) for text in request.user_texts)
