"""A session as plain data: what happens at each of the user's messages, and its cassette."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import convert

from loopcheck.cassette.schema import Cassette
from loopcheck.data.jsontext import JSONObject
from loopcheck.data.names import Capability, DialectName, Tier

_GATED = "delete"
_TOOLS: list[JSONObject] = [
    {"name": "look_up"},
    {"name": "save"},
    {"name": _GATED},
    {"name": "broken", "answers": [{"raises": "The disk is full."}]},
    {"name": "stuck", "answers": [{"hangs": True}]},
    {"name": "slow", "answers": [{"hangs": True}]},  # unlike `stuck`, it sets no timeout
    {"name": "flaky", "answers": [{"cancels": True}]},
]
_TOOL_TIMEOUT = 0.3


class Happening(NamedTuple):
    """One way in which a message can go."""

    description: str
    # Given a round of calls and an answer, the task's own keys. Rounds that go well come first.
    script: Callable[[JSONObject, JSONObject], JSONObject]
    tier: Tier = "spec"
    fault: str = ""
    needs: tuple[Capability, ...] = ()


def _also(round: JSONObject, tool: str, place: int = 1, **more: Any) -> JSONObject:
    calls = round["calls"][:]
    calls.insert(place, {"name": tool, "arguments": calls[0]["arguments"], **more})
    return round | {"calls": calls}


def _one(round: JSONObject, **more: Any) -> JSONObject:
    """Calls that run side by side would race a cancel."""
    return round | {"calls": [round["calls"][0] | more]}


def _stopped_midway(round: JSONObject) -> JSONObject:
    return _also(_also(_one(round), "slow"), "save", 2, run="may")


def _waits(place: int) -> Callable[[JSONObject, JSONObject], JSONObject]:
    return lambda round, answer: {
        "turns": [_also(round, _GATED, place, run="never"), answer],
        "user": {"approvals": ["never"]},
    }


HAPPENINGS = {
    "answer": Happening("The model answers.", lambda _, answer: {"turns": [answer]}),
    "tool-fails": Happening(
        "A tool raises.", lambda round, answer: {"turns": [_also(round, "broken"), answer]}
    ),
    "empty-reply": Happening(
        "The model answers with nothing.",
        lambda *_: {"turns": [{"say": ""}], "expect": {"may_raise": True}},
    ),
    "out-of-turns": Happening(
        "The model still calls a tool in the last turn.",
        lambda round, _: {"turns": [_one(round, run="may")], "max_turns": 1},
    ),
    "id-again": Happening(
        "A call has an id that may have come before.",
        lambda round, answer: {"turns": [_one(round, id="call00abc"), answer]},
        "field",
        "id-reused",
    ),
    "refused-request": Happening(
        "The provider refuses a request.",
        lambda *_: {"turns": [{"status": 400}]},
        "hostile",
        "error-status",
    ),
    "error-after-call": Happening(
        "The stream fails after a whole call.",
        lambda round, _: {"turns": [round | {"error": "The server is overloaded."}]},
        "hostile",
        "provider-error",
    ),
    "cut-call": Happening(
        "The connection breaks inside a call.",
        lambda round, _: {"turns": [round | {"truncate": "arguments", "ending": "cut"}]},
        "hostile",
        "cut",
    ),
    "cut-answer": Happening(
        "The connection breaks inside the answer.",
        lambda _, answer: {"turns": [answer | {"truncate": "text", "ending": "cut"}]},
        "hostile",
        "cut",
    ),
    "cancel-during-tool": Happening(
        "The user cancels while a tool runs.",
        lambda round, _: {"turns": [_one(round)], "user": {"cancel": "during-tool"}},
        "policy",
        needs=("cancel",),
    ),
    "cancel-after-tool": Happening(
        "The user cancels as a tool returns.",
        lambda round, _: {"turns": [_one(round)], "user": {"cancel": "after-tool"}},
        "policy",
        needs=("cancel",),
    ),
    "cancel-in-batch": Happening(
        "The user cancels while a tool hangs, after another has returned.",
        lambda round, _: {"turns": [_stopped_midway(round)], "user": {"cancel": "tool-hangs"}},
        "policy",
        needs=("cancel",),
    ),
    "tool-hangs": Happening(
        "A tool never returns.",
        lambda round, answer: {"turns": [_also(round, "stuck"), answer]},
        "policy",
        needs=("tool-timeout",),
    ),
    "tool-cancels-itself": Happening(
        "A tool cancels itself.",
        lambda round, answer: {"turns": [_also(round, "flaky"), answer]},
        "policy",
        needs=("tool-timeout",),
    ),
    "wait-first": Happening(
        "Nobody answers for the first call of a batch.", _waits(0), "policy", needs=("approval",)
    ),
    "wait-later": Happening(
        "Nobody answers for a later call of a batch.", _waits(1), "policy", needs=("approval",)
    ),
    "allow": Happening(
        "The next message allows the call that waits.",
        lambda _, answer: {"turns": [answer], "user": {"approvals": ["allow"]}},
        "policy",
        needs=("approval",),
    ),
    "deny": Happening(
        "The next message denies the call that waits.",
        lambda _, answer: {"turns": [answer], "user": {"approvals": ["deny"]}},
        "policy",
        needs=("approval",),
    ),
}
TIER_OF = {"session": "spec", "concurrent": "spec"} | {n: h.tier for n, h in HAPPENINGS.items()}
WAITS, RESUMES = ("wait-first", "wait-later"), ("allow", "deny")
CANCELS = ("cancel-during-tool", "cancel-after-tool", "cancel-in-batch")


class UserMessage(NamedTuple):
    happening: str = "answer"
    rounds: int = 0  # that go well, before it happens
    calls: int = 1  # in a round
    text: str = "a"  # in the prompt, the arguments and the answer
    thinks: bool = False
    conversation: int = 1
    together: bool = False  # with the message before it, where that can be


@dataclass
class Session:
    messages: tuple[UserMessage, ...]
    dialect: DialectName

    @property
    def quirks(self) -> tuple[str, ...]:
        """What happens in it, besides plain answers."""
        happenings = {each.happening for each in self.messages}
        names = [name for name in HAPPENINGS if name in happenings - {"answer"}]
        together = any(task.together for task in self.cassette.then)
        return ("session", *names, *["concurrent"] * together)

    @cached_property
    def cassette(self) -> Cassette:
        first, *later = tasks = list(_tasks(self.messages))
        happenings = [HAPPENINGS[each.happening] for each in self.messages]
        used = {c["name"] for t in tasks for turn in t["turns"] for c in turn.get("calls", ())}
        needs = ["session", *(need for each in happenings for need in each.needs)]
        needs += ["concurrent"] * any(task["together"] for task in later)
        header = {
            "id": "generated",
            "title": f"A generated session: {', '.join(each.happening for each in self.messages)}",
            "why": " ".join(each.description for each in happenings),
            "dialects": [self.dialect],
            "needs": list(dict.fromkeys(needs)),
            "tools": [tool for tool in _TOOLS if tool["name"] in used] or _TOOLS[:1],
            "policy": {
                "approval": [_GATED] * (_GATED in used),
                "tool_timeout": _TOOL_TIMEOUT if "stuck" in used else None,
            },
        }
        del first["conversation"], first["together"]
        return convert(header | first | {"then": later}, Cassette)


def _tasks(messages: Sequence[UserMessage]) -> Iterator[JSONObject]:
    numbers: dict[int, int] = {}  # the conversation that opens is the first
    batch: list[UserMessage] = []
    for number, message in enumerate(messages, 1):
        conversation = numbers.setdefault(message.conversation, len(numbers) + 1)
        is_free = all(each.conversation != message.conversation for each in batch)
        together = message.together and is_free and bool(batch)
        batch = [*batch, message] if together else [message]
        yield _task(message, number) | {"conversation": conversation, "together": together}


def _task(message: UserMessage, number: int) -> JSONObject:
    """Every text and call is numbered, so that one in the wrong place shows."""
    happening, text = HAPPENINGS[message.happening], message.text

    def thought(turn: int) -> JSONObject:
        return {"think": f"Thought {turn} on message {number}."} if message.thinks else {}

    def round(turn: int) -> JSONObject:
        notes = (f"{number}.{turn}.{n}: {text}" for n in range(message.calls))
        names = ("look_up", "save", "look_up")
        calls = [
            {"name": n, "arguments": {"note": note}} for n, note in zip(names, notes, strict=False)
        ]
        return thought(turn) | {"calls": calls}

    # A cancel comes at the first tool, and a loop that resumes may send two requests for an answer.
    rounds = 0 if message.happening in CANCELS + RESUMES else message.rounds
    task = happening.script(round(rounds), thought(rounds) | {"say": f"Answer {number}: {text}."})
    task["turns"] = [*map(round, range(rounds)), *task["turns"]]
    if "max_turns" in task:
        task["max_turns"] += rounds
    return task | {
        "prompt": f"Message {number}: {text}.",
        "tier": happening.tier,
        "fault": happening.fault or (),
    }


def is_possible(messages: Sequence[UserMessage]) -> bool:
    """Whether each call that waits is what its conversation's next message is about."""
    waiting: set[int] = set()
    for each in messages:
        if (each.happening in RESUMES) != (each.conversation in waiting):
            return False
        (waiting.add if each.happening in WAITS else waiting.discard)(each.conversation)
    return bool(messages)


def shrunk(
    best: Session, fails: Callable[[Session], bool], *, only_quirks: bool = False
) -> Session:
    """As for a mix: a loop can take seconds a run, and Hypothesis would need hundreds."""
    for messages in _simpler(best.messages, only_quirks):
        if is_possible(messages) and fails(smaller := Session(messages, best.dialect)):
            return shrunk(smaller, fails, only_quirks=only_quirks)
    return best


def _simpler(
    messages: tuple[UserMessage, ...], only_quirks: bool
) -> Iterator[tuple[UserMessage, ...]]:
    for size in sorted({len(messages) // 2, 2, 1} - {0}, reverse=True):
        yield from (messages[:n] + messages[n + size :] for n in reversed(range(len(messages))))
    fields = ("happening", "together") if only_quirks else UserMessage._fields
    for n, message in enumerate(messages):
        for name in fields:
            if (
                plainer := message._replace(**{name: UserMessage._field_defaults[name]})
            ) != message:
                yield (*messages[:n], plainer, *messages[n + 1 :])
