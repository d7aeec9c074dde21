"""A loop for every dialect that leaves trimming to a function, and sound and broken ones."""

from itertools import count

import httpx

import loopcheck
from loopcheck.data.conversation import Call, Message, Request, Result, Style, TextPart, ToolSpec
from loopcheck.data.names import DIALECTS
from loopcheck.wire import get_dialect

CLIENT = httpx.Client(verify=False, trust_env=False)


class Run:
    """`past` has the entries of each earlier exchange, and `rounds` those of each round."""

    def __init__(self, task, limit):
        self.task, self.dialect = task, get_dialect(task.dialect)
        self.limit = task.policy.max_messages or limit
        self.system, self.rounds = task.system, []
        self.past = task.memory.setdefault("past", [])
        self.ids = task.memory.setdefault("ids", count())
        for message in self.dialect.read_messages(task.messages):
            if message.role == "user" and not message.results:
                self.past.append([])
            self.past[-1] += self.entries(message)
        self.prompt = self.past.pop()

    def entries(self, *messages):
        return self.dialect.write_messages(messages, Style())

    def says(self, text, role="user"):
        return self.entries(Message(role, (TextPart(text),)))

    @property
    def all(self):
        return joined(*self.past, self.prompt, *self.rounds)

    def split(self, room):
        """The entries to drop, and those to keep before and after the prompt."""
        past, rounds, gone = self.past[:], self.rounds[:], []
        while len(joined(*past, self.prompt, *rounds)) > room and (past or rounds[1:]):
            gone += (past or rounds).pop(0)
        return gone, joined(*past), joined(*rounds)

    def ask(self, entries, *, tools=True, system=None):
        task, dialect = self.task, self.dialect
        specs = tuple(ToolSpec(t.name, t.description, t.parameters) for t in task.tools if tools)
        request = Request(task.model, (), system or self.system, specs, stream=False)
        body = dialect.write_request(request, Style())
        body[dialect.messages_key] = body[dialect.messages_key] + entries
        response = CLIENT.post(task.base_url + dialect.endpoint(request), json=body)
        return dialect.read_reply(response.content, response.status_code)

    def answer(self, trim, mint):
        for _ in range(self.task.max_turns):
            sent = trim(self) if len(self.all) > self.limit or trim in ALWAYS else self.all
            parts = [
                Call(p.id or mint(self, sent), p.name, p.arguments, signature=p.signature)
                if isinstance(p, Call) and not p.id
                else p
                for p in self.ask(sent).parts
            ]
            turn, tools = Message("assistant", tuple(parts)), {t.name: t for t in self.task.tools}
            if not turn.calls:
                self.past.append(joined(self.prompt, *self.rounds, self.entries(turn)))
                return turn.text
            results = tuple(Result(c.id, c.name, tools[c.name](c.arguments)) for c in turn.calls)
            self.rounds.append(self.entries(turn, Message("tool", results)))
        raise RuntimeError("out of turns")


def joined(*lists):
    return [entry for each in lists for entry in each]


def trimming(trim, mint=lambda run, sent: f"made{next(run.ids):05}", window=None):
    supports = ["history", "session", *([] if window else ["trimming"])]

    @loopcheck.loop(dialects=DIALECTS, supports=supports, policy={"max_messages": window})
    def loop(task):
        return Run(task, window).answer(trim, mint)

    return loop


# Sound


def whole_rounds(run, spare=0):
    _, before, after = run.split(run.limit - spare)
    return before + run.prompt + after


def well_under(run):
    return whole_rounds(run, run.limit // 2)


def from_the_store(run):
    while len(run.all) > run.limit // 2 and (run.past or run.rounds[1:]):
        (run.past or run.rounds).pop(0)
    return run.all


def from_the_middle(run):
    first = joined(*run.rounds[:-1][:1])
    is_room = len(run.prompt + first + joined(*run.rounds[-1:])) <= run.limit
    return run.prompt + (first if is_room else []) + joined(*run.rounds[-1:])


def with_a_note(run):
    gone, before, after = run.split(run.limit - 1)
    return before + run.prompt + run.says(f"[{len(gone)} messages were left out.]") + after


def own_summary(run):
    gone, before, after = run.split(run.limit - 2)
    summary = run.says(f"Summary of the conversation so far: {gone} {run.task.prompt}")
    return summary + run.says("Understood.", "assistant") + before + run.prompt + after


def summary_in_the_prompt(run):
    gone, _, after = run.split(run.limit // 2)
    asked = [m.text for m in run.dialect.read_messages(joined(*run.past)) if m.role == "user"]
    return run.says(f"{len(gone)} are gone. {' '.join(asked)}\n\n{run.task.prompt}") + after


def _summarised(run, ask):
    gone, before, after = run.split(run.limit - 1)
    summary = ask(gone).text
    return (
        run.says(f"Here is a summary of what came before: {summary}") + before + run.prompt + after
    )


def asks_in_prose(run):
    system = "You write summaries."
    return _summarised(run, lambda gone: run.ask(run.says(str(gone)), tools=False, system=system))


def asks_after_the_messages(run):
    question = run.says("What has happened so far?")
    return _summarised(run, lambda _: run.ask(run.all + question, tools=False))


def asks_with_its_tools(run):
    question = run.says("Your task is to create a detailed summary of the conversation so far.")
    return _summarised(run, lambda _: run.ask(run.all + question))


def summary_in_the_system_prompt(run):
    summary = run.ask(run.all + run.says("Summarize this."), tools=False).text
    run.system = f"{run.task.system or ''}\n\nSummary of earlier work: {summary} {run.past}"
    return whole_rounds(run)


def summary_for_the_prompt(run, *, shows_it=True):
    gone, _, after = run.split(run.limit // 2)
    text = f"Summarize this: {len(gone)} steps. {run.task.prompt if shows_it else ''}"
    return run.says(run.ask(run.says(text), tools=False).text) + after


def summary_without_the_prompt(run):
    return summary_for_the_prompt(run, shows_it=False)


def only_the_latest_reasoning(run):
    _, _, older = run.split(run.limit)
    latest = joined(*run.rounds[-1:])
    older = older[: len(older) - len(latest)]
    return run.prompt + [each for each in older if each.get("type") != "reasoning"] + latest


SOUND = [
    whole_rounds,
    well_under,
    from_the_store,
    from_the_middle,
    with_a_note,
    own_summary,
    summary_in_the_prompt,
    asks_in_prose,
    asks_after_the_messages,
    asks_with_its_tools,
    summary_in_the_system_prompt,
    summary_for_the_prompt,
]


# Broken


def never(run):
    return run.all


def only_when_loading(run):
    return run.prompt + joined(*run.rounds)


def last_messages(run):
    return run.all[-run.limit :]


def prompt_and_last(run):
    return run.prompt + joined(*run.rounds)[1 - run.limit :]


def first_and_last_rounds(run):
    _, _, after = run.split(run.limit)
    return run.all[:1] + after if run.rounds else whole_rounds(run)


def rounds_without_prompt(run):
    _, before, after = run.split(run.limit)
    return after or before + run.prompt


def oldest_rounds(run):
    rounds = run.rounds[:]
    while len(joined(run.prompt, *rounds)) > run.limit:
        rounds.pop()
    return joined(run.prompt, *rounds)


def without_system(run):
    run.system = None
    return whole_rounds(run)


def too_soon(run):
    return whole_rounds(run, run.limit // 2)


def part_of_a_batch(run):
    """Each request is valid, since a call goes with its result."""
    messages = run.dialect.read_messages(whole_rounds(run))
    lost = next((m.calls[0].id for m in messages if m.calls[1:]), None)

    def stays(part):
        return not lost or lost not in (getattr(part, "id", 0), getattr(part, "call_id", 0))

    left = (Message(m.role, tuple(filter(stays, m.parts))) for m in messages)
    return run.entries(*(message for message in left if message.parts))


def up_to_a_call(run):
    """It skips results whose calls were cut off."""
    tail = joined(*run.rounds)[1 - run.limit :]
    while tail and run.dialect.read_messages(tail[:1])[0].results:
        tail.pop(0)
    return run.prompt + tail


def first_two_and_last_rounds(run):
    _, _, after = run.split(run.limit - 1)
    return run.all[:2] + after


def starts_with_a_call(run):
    last = joined(*run.past[-1:])[1:]
    return last + run.prompt if not run.rounds else whole_rounds(run)


ALWAYS = {too_soon, only_the_latest_reasoning}
