"""Each request is one that the server takes, and holds the calls that ran, with their results."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from msgspec.structs import replace

from loopcheck.cassette.setup import Setup
from loopcheck.data import jsontext
from loopcheck.data.conversation import Call, Opaque, Part, Request, Result, thoughts_in
from loopcheck.data.findings import Finding, broken, check, rule
from loopcheck.data.text import show
from loopcheck.data.transcript import Execution, ProviderSide
from loopcheck.rules.matching import Pair, holds, pairs_in, text_of, undefused_key, words
from loopcheck.rules.played import Key, PlayedCase, call_text
from loopcheck.rules.requests import check_request
from loopcheck.rules.requests.reasoning import needs_replies
from loopcheck.wire.shapes import as_object, as_text


def request_findings(
    setup: Setup, provider: ProviderSide, request: Request, turn: int
) -> list[Finding]:
    """What the case's profile finds wrong with the request of this turn."""
    earlier = provider.turns[:turn] if needs_replies(setup.profile) else ()
    findings = check_request(request, setup.profile, [each[-1].reply for each in earlier])
    if not findings or setup.cassette.policy.id_mapping:
        return findings
    # What was already wrong with the history or the tools is not the loop's doing.
    given = Request("", tuple(setup.start), tools=tuple(setup.specs.values()))
    inherited = {(found.rule, found.detail) for found in check_request(given, setup.profile)}
    return [found for found in findings if (found.rule, found.detail) not in inherited]


@check
def check_validity(played: PlayedCase) -> Iterator[Finding]:
    """Each request rule is reported for the first request that breaks it."""
    reported: set[tuple[str, str]] = set()
    for number, step in enumerate(played.steps):
        findings = request_findings(played.setup, played.provider, step.request, number)
        for finding in findings:
            if (finding.rule, finding.severity) not in reported:
                yield replace(finding, exchange=step.position)
        reported.update((finding.rule, finding.severity) for finding in findings)


@rule(
    "replay.wrong-result",
    "the result under a call is not what that call returned",
    why="The model answers from the wrong data. Wrapping a result in JSON is sound.",
    fix="Pair each result with its call by id, never by the order in which tools finish.",
)
@rule(
    "replay.arguments-changed",
    "a call was replayed with other arguments than it ran on",
    why="The model believes that it asked for something else, and misreads the result.",
    fix="Send back the arguments that the tool got.",
)
@rule(
    "replay.call-lost",
    "a call that ran is missing from a later request",
    why="The model does not know that the work is done, and asks for it again. The same goes "
    "for the calls that the server itself ran in a paused turn.",
    fix="Add each turn and its results to the conversation, and keep the earlier ones.",
)
@rule(
    "replay.text-lost",
    "the text that came with calls is missing from a later request",
    why="The model loses its plan and what it told the user, and repeats itself. Where a server "
    "takes only text or thinking beside calls, as `gpt-oss` does, either may be dropped.",
    fix="Send the turn's text back in the same assistant message as its calls.",
)
def check_fidelity(played: PlayedCase) -> Iterator[Finding]:
    """Only the first request that is untrue is reported, since the later ones repeat it."""
    executions: list[tuple[list[Key], Execution]] = []
    texts: list[tuple[str, ...]] = []
    takes_one = "text-or-thinking" in played.setup.profile.demands
    for earlier, step in pairwise(played.steps):
        for call, run in earlier.ran:
            executions.append(([*map(undefused_key, played.readings(call))], run))
        meant, request = earlier.meant, step.request
        gives_way = takes_one and thoughts_in(earlier.last.reply.parts)
        if (earlier.ran or meant.paused) and not (meant.partial or gives_way):
            texts.append(meant.texts)
        findings = [*_results(played, request, executions), *_texts(request, texts)]
        # Of a turn that was not read to its end, the last block may be only a start.
        if meant.paused and earlier.last.reply.paused:
            findings += _server_calls(earlier.last.reply.parts, request)
        if findings:
            yield from (replace(finding, exchange=step.position) for finding in findings)
            return


def _results(
    played: PlayedCase, request: Request, executions: list[tuple[list[Key], Execution]]
) -> Iterator[Finding]:
    pairs = pairs_in(request.messages)
    replayed: defaultdict[Key, list[Result | None]] = defaultdict(list)
    for call, result in reversed(pairs):
        replayed[undefused_key(played.key(call))].append(result)
    # An error may be reworded, so failures take what the successes leave.
    for keys, run in sorted(executions, key=lambda each: each[1].failed):
        candidates = next((replayed[key] for key in keys if replayed[key]), None)
        if candidates is None:
            yield _missing(run, pairs)
            continue
        fitting = (n for n in reversed(range(len(candidates))) if _answers(candidates[n], run))
        result = candidates.pop(index := next(fitting, -1))
        if result and index == -1:
            message = f"the result under {call_text(run)} is not what it returned"
            yield broken("replay.wrong-result", message, show(run.result), show(result.content))


def _answers(result: Result | None, run: Execution) -> bool:
    return result is not None and (run.failed or holds(result.content, run.result))


def _missing(run: Execution, pairs: list[Pair]) -> Finding:
    ran = call_text(run)
    for call, result in pairs:
        if result and call.name == run.name and holds(result.content, run.result):
            arguments: jsontext.JSON = call.raw if call.arguments is None else call.arguments
            sent = call_text(Call(call.id, call.name, arguments))
            return broken("replay.arguments-changed", expected=ran, actual=sent)
    return broken("replay.call-lost", "a call that ran is missing from the replay", ran)


def _texts(request: Request, texts: list[tuple[str, ...]]) -> Iterator[Finding]:
    replayed = text_of(request, "assistant")
    said, position = words(replayed), 0
    for readings in texts:
        found = ((said.find(text, position), text) for text in map(words, readings))
        if not (ends := [at + len(text) for at, text in found if at >= 0]):
            message = "the text that came with a turn's calls is missing or changed in the replay"
            yield broken("replay.text-lost", message, show(readings[0]), show(replayed))
            return
        position = min(ends)


def _server_calls(paused: Iterable[Part], request: Request) -> Iterator[Finding]:
    sent = _blocks(part for message in request.messages for part in message.parts)
    for (kind, id), block in _blocks(paused).items():
        if (again := sent.get((kind, id))) is None:
            message = f"the paused turn went back without its {show(kind)} block"
            yield broken("replay.call-lost", message, show(block))
        elif not jsontext.same(again.get("input"), block.get("input")):
            message = "a call that the server ran went back with other arguments"
            yield broken("replay.arguments-changed", message, show(block), show(again))


def _blocks(parts: Iterable[Part]) -> dict[tuple[str, str], jsontext.JSONObject]:
    """The server's calls and results by type and id. SDKs add and drop their other fields."""
    blocks = (as_object(part.value) for part in parts if isinstance(part, Opaque))
    return {
        (as_text(block.get("type")), id): block
        for block in blocks
        if (id := as_text(block.get("tool_use_id") or block.get("id")))
    }
