"""What the provider signed keeps its signature from one message of the user to the next."""

from collections.abc import Iterable, Iterator

from loopcheck.data.conversation import Call, Part, Reasoning, Request
from loopcheck.data.findings import broken, rule
from loopcheck.data.text import show, squeezed
from loopcheck.rules.played import Findings, PlayedCase, call_text
from loopcheck.rules.requests import place_of
from loopcheck.rules.requests.sent import signatures

_Signed = Call | Reasoning


@rule(
    "session.signature-lost",
    "a signature that the loop sends within a run is lost once the conversation is stored",
    why="The provider refuses the next message, or the model loses its reasoning. Leaving out "
    "the reasoning of earlier messages altogether is sound.",
    fix="Store each part of a reply whole, with its signature, and load it into the same place. "
    "Leave out reasoning that broke off before its signature.",
    since=3,
)
def check_stored_signatures(played: PlayedCase) -> Findings:
    before = [step.request for task in played.earlier for step in task.steps]
    # Whether a loop must send signatures at all is for its server's profile to say.
    if not any(signatures(_parts(request)) for request in before):
        return
    for task in played.earlier:
        for part in _due_signed(task, before):
            if any(_spoilt(played, part, step.request) for step in task.steps):
                continue  # so storing it is not to blame
            for step in played.steps:
                if copy := _spoilt(played, part, step.request):
                    what = call_text(part) if isinstance(part, Call) else "the reasoning"
                    message = f"{what} came back, and not as the provider had signed it"
                    got = getattr(copy, "signature", None)
                    wanted = (
                        show(part.signature, 60)
                        if part.signature
                        else "none of it, as it broke off"
                    )
                    shown = wanted, show(got, 60) if got else "no signature"
                    where = place_of(copy, step.request)
                    yield broken(
                        "session.signature-lost", message, *shown, step.position, where=where
                    )
                    return


def _due_signed(task: PlayedCase, before: list[Request]) -> Iterator[_Signed]:
    """What came signed, and reasoning that broke off before its signature."""
    sent = (part for request in before for part in _parts(request))
    signs_reasoning = any(isinstance(each, Reasoning) and each.signature for each in sent)
    for reply in (step.last.reply for step in task.steps):
        for part in reply.parts:
            is_cut = isinstance(part, Reasoning) and signs_reasoning and not reply.complete
            if isinstance(part, _Signed) and (part.signature or is_cut):
                yield part


def _parts(request: Request) -> list[Part]:
    return [p for each in request.messages if each.role == "assistant" for p in each.parts]


def _spoilt(played: PlayedCase, issued: _Signed, request: Request) -> Part | None:
    """The copy of `issued` in `request`, unless there is none or one that is intact."""
    copies = list(_copies(played, issued, _parts(request)))
    for key, copy in signatures(copies).items():
        is_same = getattr(copy, "text", "") == getattr(issued, "text", "")
        if key in signatures([issued]) and type(copy) is type(issued) and is_same:
            return None
    return next(iter(copies), None)


def _copies(played: PlayedCase, issued: _Signed, parts: Iterable[Part]) -> Iterator[Part]:
    for part in parts:
        if isinstance(issued, Call):
            is_alike = isinstance(part, Call) and played.sent_key(part)[1] == played.key(issued)[1]
            # The same call may be made again, with another signature or none.
            if is_alike and isinstance(part, Call) and issued.id in (None, part.id):
                yield part
        elif issued.text.strip() and issued.text.strip() in getattr(part, "text", ""):
            if issued.signature or isinstance(part, Reasoning):
                yield part
        elif isinstance(part, Reasoning) and _is_rewritten(part, issued):
            yield part


def _is_rewritten(part: Reasoning, issued: Reasoning) -> bool:
    """The signature may stay with the last chunk of the text, or with none of it."""
    is_its = bool(part.signature) and part.signature == issued.signature
    return is_its and not squeezed(issued.text).endswith(squeezed(part.text))
