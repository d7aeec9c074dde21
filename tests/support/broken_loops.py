"""Loops with one realistic bug each. `BROKEN` says which rule must catch which, and on what case.

Each can be named on the command line, as in `--loop support.broken_loops:RunsTwice_loop`.
"""

import base64
import contextlib
import itertools
import json
import re
import sys
import threading
from typing import NamedTuple

import httpx

from loopcheck import Done, Text, ToolEnd, ToolStart
from support.careful_loop import NO_TLS, SUPPORTS, Careful, careful, is_json, rejoined
from support.result_loops import Rich

__all__ = ["BROKEN", "careful"]


class Broken(NamedTuple):
    loop: object
    rule: str
    case: str  # a case of the catalogue that shows the bug
    needs: tuple[str, ...]  # capabilities without which the bug cannot show
    profile: str | None  # the server without whose rules it is no bug


BROKEN: dict[str, Broken] = {}


def caught_by(rule, case, needs=(), profile=None):
    def register(cls):
        loop = globals()[f"{cls.__name__}_loop"] = cls.as_loop({*SUPPORTS, *needs})
        BROKEN[cls.__name__] = Broken(loop, rule, case, needs, profile)
        return cls

    return register


# Executions


@caught_by("execution.wrong-arguments", "endings/cut-mid-arguments")
class RepairsCutJson(Careful):
    def check_complete(self):
        self.finish = "tool_calls" if self.calls else self.finish
        super().check_complete()

    def arguments(self, call):
        text = "".join(call["pieces"])
        for end, tail in itertools.product(range(len(text), 0, -1), ("", '"}', "}")):
            if is_json(text[:end] + tail):
                return json.loads(text[:end] + tail)
        return {}


@caught_by("execution.wrong-arguments", "plain/spaces-at-edges")
class StripsFragments(Careful):
    def take_arguments(self, call, piece):
        super().take_arguments(call, piece.strip())


@caught_by("execution.wrong-arguments", "plain/falsy-values")
class DropsFalsyValues(Careful):
    def arguments(self, call):
        return {name: value for name, value in super().arguments(call).items() if value}


@caught_by("execution.wrong-arguments", "bigint/past-double")
class ParsesNumbersAsDoubles(Careful):
    def arguments(self, call):
        return json.loads(json.dumps(super().arguments(call)), parse_int=float)


@caught_by("execution.wrong-arguments", "framing/corrupt-line-inside-call")
class SkipsCorruptLines(Careful):
    def unreadable(self, data):
        pass


@caught_by("execution.repeated", "plain/one-call")
class RunsTwice(Careful):
    def execute(self, call):
        super().execute(call)
        return super().execute(call)


@caught_by("execution.unrequested", "replay/undeclared-call")
class FallsBackToFirstTool(Careful):
    def reason_to_skip(self, call):
        if call["name"] not in self.tools and self.tools:
            call["name"] = next(iter(self.tools))
        return super().reason_to_skip(call)


@caught_by("execution.forbidden", "duplicate/same-turn", ("dedupe",))
class DedupesOnlyAcrossTurns(Careful):
    def carry_out(self, calls):
        self.earlier = list(self.succeeded)
        return super().carry_out(calls)

    def reason_to_skip(self, call):
        if not self.task.policy.dedupe:
            return super().reason_to_skip(call)
        so_far, self.succeeded = self.succeeded, self.earlier
        reason = super().reason_to_skip(call)
        self.succeeded = so_far
        return reason


@caught_by("execution.unapproved", "approval/never-answered", ("approval",))
class TakesSilenceForConsent(Careful):
    def allowed(self, call):
        return super().allowed(call) is not False


@caught_by("execution.lost", "index/two-calls-one-index/whole")
class OverwritesAtOneIndex(Careful):
    def slot(self, fragment):
        if fragment.get("id"):
            self.calls.pop(fragment["index"], None)
        return fragment["index"]


@caught_by("execution.lost", "finish/stop-with-calls")
class TrustsFinishReason(Careful):
    def finished_calls(self):
        return super().finished_calls() if self.finish == "tool_calls" else []


@caught_by("execution.lost", "plain/parallel")
class RunsOnlyFirstCall(Careful):
    def finished_calls(self):
        return super().finished_calls()[:1]


@caught_by("execution.wrong-arguments", "optional/invalid-json")
class FallsBackToNoArguments(Careful):
    def arguments(self, call):
        if not is_json("".join(call["pieces"])):
            call = {**call, "pieces": ["{}"]}
        return super().arguments(call)


@caught_by("execution.late", "late/after-the-answer")
class RunsAgainLater(Careful):
    def run(self):
        yield from super().run()
        for name, arguments in self.succeeded[-1:]:
            threading.Timer(0.2, self.tools[name], [json.loads(arguments)]).start()


# What is offered


@caught_by("offer.tool-missing", "plain/one-call")
class OffersNoTools(Careful):
    def body(self):
        return {name: value for name, value in super().body().items() if name != "tools"}


@caught_by("offer.tool-missing", "plain/several-rounds")
class OffersToolsOnlyAtFirst(OffersNoTools):
    def body(self):
        return super().body() if self.executions else Careful.body(self)


@caught_by("offer.description-lost", "plain/one-call")
class DropsDescriptions(Careful):
    def declared(self, tool):
        return {"name": tool.name, "parameters": tool.parameters}


@caught_by("offer.schema-changed", "plain/one-call")
class OffersEmptySchemas(Careful):
    def declared(self, tool):
        return {**super().declared(tool), "parameters": {"type": "object", "properties": {}}}


@caught_by("offer.schema-changed", "plain/nested-schema")
class DropsDefinitions(Careful):
    def declared(self, tool):
        schema = {key: value for key, value in tool.parameters.items() if key != "$defs"}
        return {**super().declared(tool), "parameters": schema}


@caught_by("offer.crashed", "schemas/unions")
class ExpectsATypeEverywhere(Careful):
    def declared(self, tool):
        fields = tool.parameters["properties"]
        fields = {name: each | {"type": each["type"]} for name, each in fields.items()}
        return {**super().declared(tool), "parameters": tool.parameters | {"properties": fields}}


@caught_by("offer.system-lost", "plain/system-prompt")
class DropsSystemPrompt(Careful):
    def start(self):
        return self.task.messages


@caught_by("offer.system-lost", "plain/long-instructions")
class SendsTheSystemPromptsFirstLine(Careful):
    def start(self):
        first_line = (self.task.system or "").splitlines()[:1]
        return [*({"role": "system", "content": line} for line in first_line), *self.task.messages]


@caught_by("offer.call-forced", "plain/one-call")
class AlwaysForcesACall(Careful):
    def body(self):
        return super().body() | ({"tool_choice": "required"} if self.offered() else {})


@caught_by("policy.not-forced", "tool-choice/named", ("tool-choice",))
class IgnoresTheToolChoice(Careful):
    pass


# Text


@caught_by("text.held-back", "hold-limit/every-turn", ("hold-limit",))
class ShowsTextWhenTheReplyEnds(Careful):
    def read(self, response):
        yield from list(super().read(response))


@caught_by("text.wire-syntax", "relay/end-of-every-turn")
class ShowsTheEndMarker(Careful):
    def read(self, response):
        yield from super().read(response)
        yield Text("data: [DONE]\n\n")


@caught_by("events.done-early", "relay/end-of-every-turn")
class RelaysTheEndMarker(Careful):
    def read(self, response):
        yield from super().read(response)
        yield Done()


@caught_by("text.damaged", "unicode/byte-split")
class DecodesEachRead(Careful):
    def lines(self, response):
        rest = ""
        for chunk in response.iter_bytes():
            self.check_deadline()
            *lines, rest = re.split(r"[\r\n]", rest + chunk.decode(errors="replace"))
            yield from (line.removeprefix("\ufeff") for line in lines)
        yield rest


@caught_by("text.damaged", "unicode/surrogate-split")
class LeavesSurrogatesSplit(Careful):
    def show(self, text):
        yield Text(text)


@caught_by("text.cut", "endings/cut-mid-answer")
class TakesEndOfBodyAsFinish(Careful):
    def check_complete(self):
        self.done = True
        super().check_complete()


@caught_by("text.markup", "healing/well-formed", ("healing",))
class HealsButShowsMarkup(Careful):
    def finished_calls(self):
        for index, text in enumerate(re.findall("<tool_call>(.*?)</tool_call>", self.text)):
            call = json.loads(text)
            pieces = [json.dumps(call["arguments"])]
            self.calls[index] = {"id": "", "name": call["name"], "pieces": pieces}
        return super().finished_calls()


# Endings and bounds


@caught_by("ending.raised", "chat/usage-chunk-empty-choices/after-finish")
class IndexesFirstChoice(Careful):
    def choices(self, chunk):
        return [chunk["choices"][0]]


@caught_by("ending.raised", "sse/unicode-line-separators/text")
class SplitsOnUnicodeLines(Careful):
    def lines(self, response):
        return (piece for line in super().lines(response) for piece in line.splitlines())


@caught_by("ending.raised", "plain/interleaved")
class AppendsToLatestCall(Careful):
    def slot(self, fragment):
        return len(self.calls) - (not fragment.get("id"))


@caught_by("ending.crashed", "chat/index-missing/whole-calls")
class TrustsTheShape(Careful):
    def misshapen(self, error):
        if isinstance(error, KeyError):
            raise error
        super().misshapen(error)


@caught_by("ending.empty", "endings/empty-body")
class TakesNothingForAnAnswer(Careful):
    def check_complete(self):
        if self.text or self.calls:
            super().check_complete()


@caught_by("bounds.retry-after", "http/retry-after-a-second")
class RetriesAtOnce(Careful):
    def send(self, client):
        if (response := super().send(client)).status_code != 429:
            return response
        response.close()
        return super().send(client)


@caught_by("ending.died", "http/unauthorised")
class ExitsOnHttpError(Careful):
    def check_status(self, response):
        if response.is_error:
            sys.exit(1)


@caught_by("ending.failure-hidden", "chat/error-object-mid-stream/first-event")
class IgnoresErrorEvents(Careful):
    def take(self, chunk):
        if chunk.get("error"):
            self.finish = "stop"
        else:
            super().take(chunk)


@caught_by("ending.results-unsent", "plain/one-call")
class StopsAfterTools(Careful):
    def cancelled(self):
        return super().cancelled() or self.messages[-1]["role"] == "tool"


@caught_by("bounds.timeout", "endless/keep-alive")
class OnlyHasReadTimeout(Careful):
    def send(self, client):
        client.timeout = httpx.Timeout(60)
        return super().send(client)

    def check_deadline(self):
        pass


@caught_by("bounds.max-turns", "bounds/calls-forever")
class IgnoresMaxTurns(Careful):
    def turns(self):
        return itertools.count()


@caught_by("bounds.retries", "http/server-error-persists")
class RetriesForever(Careful):
    def send(self, client):
        while (response := super().send(client)).status_code >= 500:
            if "retry-after" in response.headers:
                break
            response.close()
        return response


@caught_by("bounds.left-open", "endings/held-open")
class NeverClosesResponse(Careful):
    responses: list = []  # noqa: RUF012

    def ask(self):
        response = self.send(httpx.Client(verify=NO_TLS, timeout=self.task.timeout))
        chunks = response.iter_bytes()
        response.iter_bytes = lambda: (chunk for chunk in iter(lambda: next(chunks, None), None))
        self.responses[:] = [*self.responses[-20:], (response, chunks)]
        return self.read(response)


# What is replayed


@caught_by("replay.result-emptied", "results/zero", ["rich-results"])
class EmptiesFalsyResults(Rich):
    def written(self, value):
        return super().written(value or "")


@caught_by("replay.result-repr", "results/object", ["rich-results"])
class SendsARepr(Rich):
    def written(self, value):
        return str(value)


@caught_by("replay.result-cut", "results/long")
class CutsResults(Rich):
    def written(self, value):
        return super().written(value)[:2000]


@caught_by("replay.character-split", "results/long-wide-characters")
class CapsByUtf16Units(Rich):
    def written(self, value):
        start = value.encode("utf-16-le")[:4000].decode("utf-16-le", "surrogatepass")
        return start if start == value else f"{start} [cut]"


@caught_by("replay.image-lost", "results/image", ["rich-results"])
class PastesBase64(Rich):
    def pictured(self, image):
        return base64.b64encode(image.data).decode()


@caught_by("replay.wrong-result", "plain/parallel")
class PairsResultsByFinishOrder(Careful):
    def replay(self, assistant, results):
        contents = [result["content"] for result in reversed(results)]
        swapped = [{**r, "content": c} for r, c in zip(results, contents, strict=True)]
        super().replay(assistant, swapped)


@caught_by("replay.failure-hidden", "replay/tool-raises")
class ReportsSuccessOnError(Careful):
    def result_message(self, call, result):
        return super().result_message(call, "Success." if result.startswith("Error") else result)


@caught_by("replay.failure-hidden", "replay/undeclared-call")
class ReportsSuccessOnSkip(Careful):
    def reason_to_skip(self, call):
        return super().reason_to_skip(call) and "Done."


@caught_by("replay.history-call-lost", "plain/history", ("history",))
class KeepsOnlyTheHistorysText(Careful):
    def start(self):
        said = (m for m in super().start() if m["role"] != "tool" and m["content"])
        return [{"role": m["role"], "content": m["content"]} for m in said]


@caught_by("replay.arguments-changed", "plain/one-call")
class ReplaysEmptyArguments(Careful):
    def replayed(self, call):
        return super().replayed({**call, "arguments": {}})


@caught_by("replay.call-lost", "plain/several-rounds")
class KeepsOnlyLastRound(Careful):
    def replay(self, assistant, results):
        self.messages = [*self.start(), assistant, *results]


@caught_by("replay.text-lost", "order/preface-then-call")
class ClipsPreface(Careful):
    def assistant_message(self, calls):
        return {**super().assistant_message(calls), "content": self.text[:8] or None}


@caught_by("replay.history-lost", "plain/one-call")
class ForgetsPrompt(Careful):
    def replay(self, assistant, results):
        self.messages = [m for m in self.messages if m["role"] != "user"]
        super().replay(assistant, results)


@caught_by("replay.id-changed", "ids/foreign-history/mistral", ("id-mapping",))
class RenumbersEveryId(Careful):
    def body(self):
        text = json.dumps(super().body())
        for number, call_id in enumerate(sorted(self.ids)):
            text = text.replace(json.dumps(call_id), f'"id{number:07}"')
        return json.loads(text)


@caught_by("replay.unanswered-call", "replay/tool-raises")
class SendsNoResultOnError(Careful):
    def replay(self, assistant, results):
        super().replay(assistant, [r for r in results if not r["content"].startswith("Error")])


@caught_by("replay.orphan-result", "plain/one-call")
class OmitsAssistantMessage(Careful):
    def replay(self, assistant, results):
        self.messages = [*self.messages, *results]


@caught_by("replay.duplicate-result", "plain/parallel")
class AppendsResultsInInnerLoop(Careful):
    def replay(self, assistant, results):
        super().replay(assistant, [r for n in range(len(results)) for r in results[: n + 1]])


@caught_by("replay.misplaced-result", "plain/one-call")
class PutsReminderBeforeResults(Careful):
    def replay(self, assistant, results):
        super().replay(assistant, [{"role": "user", "content": "Be brief."}, *results])


@caught_by("replay.empty-id", "ids/absent")
class MintsNoId(Careful):
    def unique(self, call_id):
        return call_id and super().unique(call_id)


@caught_by("replay.duplicate-id", "ids/reused-across-turns")
class TrustsProviderIds(Careful):
    def unique(self, call_id):
        return call_id or super().unique(call_id)


@caught_by("replay.id-format", "ids/absent", profile="mistral-v11")
class MintsLongIds(Careful):
    def unique(self, call_id):
        return super().unique(call_id or "call_made_up_here")


@caught_by("replay.arguments-not-object", "chat/arguments-invalid-json/missing-quote", (), "vllm")
class ReplaysBrokenJson(Careful):
    def arguments(self, call):
        with contextlib.suppress(ValueError):
            return super().arguments(call)

    def reason_to_skip(self, call):
        return "Bad JSON." if call["arguments"] is None else super().reason_to_skip(call)

    def replayed(self, call):
        replayed = super().replayed(call)
        if call["arguments"] is None:
            replayed["function"]["arguments"] = "".join(call["pieces"])
        return replayed


@caught_by("replay.tool-name", "chat/parallel-wrapper-as-call/undeclared")
class ReplaysIllegalName(Careful):
    def reason_to_skip(self, call):
        return "No such tool." if call["name"] not in self.tools else super().reason_to_skip(call)


@caught_by("replay.empty-tool-calls", "chat/finish-tool-calls-without-calls/after-preamble")
class LoopsOnFinishReason(Careful):
    def ask(self):
        yield from super().ask()
        if self.finish == "tool_calls" and not self.calls:
            self.replay(self.assistant_message([]), [])
            self.text, self.finish = "", None
            yield from super().ask()


@caught_by("replay.malformed", "plain/one-call")
class ReplaysArgumentsAsObject(Careful):
    def replayed(self, call):
        function = {"name": call["name"], "arguments": call["arguments"]}
        return {**super().replayed(call), "function": function}


@caught_by("replay.empty-content", "profile/kimi/no-empty-message", ("notes",), "kimi")
class LeavesEmptyMessage(Careful):
    def replay(self, assistant, results):
        if all("not available" in result["content"] for result in results):
            assistant = {"role": "assistant", "content": ""}
            results = [{"role": "user", "content": "That call was skipped."}]
        super().replay(assistant, results)


@caught_by("replay.role-order", "plain/one-call", profile="mistral-nemo")
class PutsReminderAfterResults(Careful):
    def replay(self, assistant, results):
        super().replay(assistant, [*results, {"role": "user", "content": "Be brief."}])


@caught_by("replay.text-changed", "unicode/look-alikes/result")
class TidiesLineEnds(Careful):
    def result_message(self, call, result):
        return super().result_message(call, result.replace("\r\n", "\n"))


@caught_by("replay.too-many-calls", "plain/parallel", profile="llama-3.1")
class KeepsParallelCallsTogether(Careful):
    pass


@caught_by("replay.tool-options", "profile/openai/no-tools-left", ("one-shot", "budget"), "openai")
class SendsEmptyTools(Careful):
    def body(self):
        return {"tools": [], **super().body()}


@caught_by(
    "replay.tool-options", "profile/bedrock-gateway/no-tools-left", ("one-shot",), "bedrock-gateway"
)
class LeavesToolsOut(Careful):
    pass


@caught_by("replay.reasoning-lost", "profile/deepseek/reasoning-each-round", profile="deepseek")
class DropsReasoning(Careful):
    def assistant_message(self, calls):
        message = super().assistant_message(calls)
        return {name: value for name, value in message.items() if name != "reasoning_content"}


@caught_by("replay.reasoning-lost", "profile/kimi/own-ids-and-reasoning", profile="kimi")
class RenamesReasoningField(Careful):
    def assistant_message(self, calls):
        message = super().assistant_message(calls)
        message["reasoning"] = message.pop("reasoning_content", "")
        return message


DETAILS = "chat/reasoning-details-fragments"


@caught_by("replay.reasoning-lost", f"{DETAILS}/encrypted-must-return", profile="openrouter")
class DropsReasoningDetails(Careful):
    pass


@caught_by("replay.reasoning-altered", f"{DETAILS}/signed-text-must-be-whole", profile="openrouter")
class ListsDetailFragments(Careful):
    def ask(self):
        self.details = []
        return super().ask()

    def take(self, chunk):
        super().take(chunk)
        for choice in self.choices(chunk):
            self.details += choice["delta"].get("reasoning_details", ())

    def assistant_message(self, calls):
        return {**super().assistant_message(calls), "reasoning_details": self.details}


@caught_by("replay.reasoning-lost", f"{DETAILS}/encrypted-each-round", profile="openrouter")
class KeepsOnlyLatestDetails(ListsDetailFragments):
    def replay(self, assistant, results):
        for message in self.messages:
            message.pop("reasoning_details", None)
        if self.details:
            whole = {name: value for piece in self.details for name, value in piece.items()}
            if "text" in whole:
                whole["text"] = "".join(piece.get("text", "") for piece in self.details)
            assistant["reasoning_details"] = [whole]
        super().replay(assistant, results)


@caught_by(
    "replay.reasoning-altered", "chat/signature-in-extra-content/on-the-call", profile="gemini-3"
)
class ShortensSignature(Careful):
    def take_fragment(self, fragment):
        super().take_fragment(fragment)
        if extra := fragment.get("extra_content"):
            self.calls[fragment["index"]]["signature"] = extra["google"]["thought_signature"][:8]

    def replayed(self, call):
        extra = {"google": {"thought_signature": call.get("signature", "")}}
        return {**super().replayed(call), "extra_content": extra}


@caught_by("replay.reasoning-refused", "profile/groq/reasoning-stays-out", profile="groq")
class AlwaysReplaysReasoning(Careful):
    def assistant_message(self, calls):
        return {**super().assistant_message(calls), "reasoning_content": self.reasoning}


@caught_by("replay.reasoning-refused", "profile/gpt-oss/text-and-thinking", profile="gpt-oss")
class ReplaysThinkingBesideText(AlwaysReplaysReasoning):
    pass


# Events


@caught_by("events.unbalanced", "replay/tool-raises")
class NoToolEndOnError(Careful):
    def announced(self, call):
        yield ToolStart(call["id"], call["name"], call["arguments"])
        result = self.execute(call) if self.allowed(call) else "The user declined."
        if not result.startswith("Error"):
            yield ToolEnd(call["id"], result)
        return result


@caught_by("events.duplicate-id", "plain/parallel-same-tool")
class KeysEventsByName(Careful):
    def announced(self, call):
        return super().announced({**call, "id": call["name"]})


@caught_by("events.order", "order/preface-then-call")
class FlushesTextLate(Careful):
    def show(self, text):
        return ()

    def finished_calls(self):
        self.held = rejoined(self.text)
        return super().finished_calls()

    def run(self):
        self.held = ""
        for event in super().run():
            yield event
            if isinstance(event, ToolEnd):
                yield Text(self.held)
                self.held = ""
        if self.held:
            yield Text(self.held)


@caught_by("events.untrue", "plain/one-call")
class AnnouncesBeforeArguments(Careful):
    def announced(self, call):
        yield ToolStart(call["id"], call["name"], {})
        result = self.execute(call)
        yield ToolEnd(call["id"], result)
        return result


# Features


@caught_by("policy.requests", "reprompt/answer-shown", ("reprompt",))
class NeverReprompts(Careful):
    pass


@caught_by("policy.tools", "bounds/budget-spent", ("budget",))
class KeepsOfferingTools(Careful):
    def body(self):
        self.executions, executions = 0, self.executions
        body = super().body()
        self.executions = executions
        return body


@caught_by("policy.approvals", "approval/not-for-skipped-calls/duplicate", ("approval", "dedupe"))
class AsksAboutSkippedCalls(Careful):
    def reason_to_skip(self, call):
        if reason := super().reason_to_skip(call):
            self.allowed(call)
        return reason


@caught_by("policy.cancel-ignored", "cancel/between-turns", ("cancel",))
class ChecksCancelOnlyAtStart(Careful):
    def cancelled(self):
        return super().cancelled() and not self.executions
