"""Sets what the model meant against what the loop did, turn by turn, for all rules to read."""

import json
import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from loopcheck.cassette.setup import Setup
from loopcheck.data.arguments import call_key
from loopcheck.data.conduct import Execution
from loopcheck.data.conversation import Call, Request
from loopcheck.data.display import printable, show
from loopcheck.data.exchange import Exchange
from loopcheck.data.jsontext import JSON
from loopcheck.data.transcript import Transcript

Key = tuple[str, str]
_EAGERNESS = {"must": 0, "may": 1, "never": 2, None: 0}
_SPLIT_PAIR = re.compile("[\ud800-\udbff][\udc00-\udfff]")


@dataclass(slots=True)
class Round:
    exchanges: list[Exchange]  # the request, then its retries
    position: int  # of the last of them, among all exchanges
    ran: list[tuple[Call, Execution]] = field(default_factory=list)
    surplus: list[Execution] = field(default_factory=list)  # executions that nobody meant
    unrun: list[Call] = field(default_factory=list)
    spare_results: int = 0  # results in the next request, beyond those of executions
    noted: bool = False  # the next request has new words from the user

    @property
    def last(self) -> Exchange:
        return self.exchanges[-1]


class Account:
    def __init__(self, setup: Setup, transcript: Transcript) -> None:
        self.transcript = transcript
        self.setup = setup
        self.cassette = self.setup.cassette
        self.end = transcript.conduct.end
        self.turns: list[Round] = []
        self._keys: dict[tuple[str, int], tuple[Key, JSON]] = {}
        self._distinct: dict[Key, Key] = {}  # a key is as large as its arguments
        position = -1
        for exchanges in transcript.provider.turns:
            position += len(exchanges)
            self.turns.append(Round(exchanges, position))
        self.premature = [run for run in transcript.executions if run.exchange < 0]
        executions = defaultdict(list)
        for run in transcript.executions:
            if run.exchange >= 0:
                executions[transcript.provider.exchanges[run.exchange].turn].append(run)
        for number, turn in enumerate(self.turns):
            self._match(turn, executions[number])
        for turn, following in zip(self.turns, self.turns[1:], strict=False):
            _read_answer(turn, following.last.request)

    @property
    def exact(self) -> bool:
        """Whether the tier has one right outcome, so that refusing is no way out."""
        return self.cassette.tier in ("spec", "policy")

    @property
    def succeeded(self) -> bool:
        """Whether the loop ran to its own end, and gave that out as a success."""
        return self.end.kind == "returned" and self.transcript.conduct.stop is None

    @property
    def out_of_turns(self) -> bool:
        return len(self.turns) >= self.setup.max_turns

    def key(self, name: str, arguments: JSON) -> Key:
        """Equal for the same call. Most rules ask, so each value's is worked out once."""
        if (known := self._keys.get((name, id(arguments)))) is None:
            # The value is kept beside its key, or another could take its address.
            known = self._keys[name, id(arguments)] = self._key(name, arguments), arguments
        return known[0]

    def _key(self, name: str, arguments: JSON) -> Key:
        key = call_key(self.setup.specs.get(name), arguments)
        # JSON spells the two halves of a character as it does the whole, but a tool can tell.
        if "\\ud" in key and _SPLIT_PAIR.search(json.dumps(arguments, ensure_ascii=False)):
            key += " in halves"
        return self._distinct.setdefault((name, key), (name, key))

    def readings(self, call: Call) -> Iterator[Key]:
        for arguments in (call.arguments, *call.or_arguments):
            yield self.key(call.name, arguments)

    def _match(self, turn: Round, executions: list[Execution]) -> None:
        owed = sorted(turn.last.meant.calls, key=lambda call: _EAGERNESS[call.run])
        calls = [*owed, *self._only_in_earlier_attempts(turn)]
        waiting: defaultdict[Key, deque[int]] = defaultdict(deque)
        for index, call in enumerate(calls):
            for key in self.readings(call):
                waiting[key].append(index)
        taken: set[int] = set()
        for run in executions:
            queue = waiting[self.key(run.name, run.arguments)]
            while queue and queue[0] in taken:
                queue.popleft()
            if queue:
                taken.add(queue[0])
                turn.ran.append((calls[queue[0]], run))
            else:
                turn.surplus.append(run)
        turn.unrun = [call for index, call in enumerate(owed) if index not in taken]

    def _only_in_earlier_attempts(self, turn: Round) -> Iterator[Call]:
        """A call that a retry repeats is still one call."""
        if len(turn.exchanges) == 1:
            return
        known = Counter(self.key(call.name, call.arguments) for call in turn.last.meant.calls)
        for exchange in turn.exchanges[:-1]:
            seen: Counter[Key] = Counter()
            for call in exchange.meant.calls:
                key = self.key(call.name, call.arguments)
                seen[key] += 1
                if seen[key] > known[key]:
                    yield call
            known |= seen


def call_text(name: str, arguments: JSON) -> str:
    return f"{printable(str(name))}({show(arguments)})"


def _read_answer(turn: Round, following: Request) -> None:
    (results_before, said_before), (results, said) = _tally(turn.last.request), _tally(following)
    turn.spare_results = max(0, results - results_before - len(turn.ran) - len(turn.surplus))
    turn.noted = said > said_before


def _tally(request: Request) -> tuple[int, int]:
    """How many results, and how much of the user's text, a request holds."""
    return (
        sum(len(message.results) for message in request.messages),
        sum(len(message.text.strip()) for message in request.messages if message.role == "user"),
    )
