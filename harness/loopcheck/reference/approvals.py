"""Which calls need the user's consent, and the decisions that are awaited. Safe across threads."""

import asyncio
import secrets
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import NamedTuple

from loopcheck.data.jsontext import JSONObject

# False gates no call, True every call, and a predicate those that it marks as risky.
_Gate = bool | Callable[[str, JSONObject], bool]


class PendingApproval(NamedTuple):
    id: str
    conversation: str | None
    tool: str
    decision: Future[bool]


class Approvals:
    """One registry can serve many runs at once. Decide from any thread."""

    def __init__(self, gate: _Gate = True, *, timeout: float = 300.0, pause: bool = False) -> None:
        """With no answer in `timeout` seconds a call is denied, or with `pause` the run ends."""
        self.pause = pause
        self.enabled = gate is not False
        self._gate, self._timeout = gate, timeout
        self._pending: dict[str, PendingApproval] = {}
        self._always: dict[str | None, set[str]] = {}  # tools, by conversation

    def decide(
        self,
        approval_id: str,
        allow: bool,
        *,
        conversation: str | None = None,
        always: bool = False,
    ) -> bool:
        """Settle an approval, and say whether it matched. If not, nothing has changed.

        `always` also allows the tool's later calls in a conversation that has a name.
        """
        approval = self._pending.get(approval_id)
        is_theirs = approval and approval.conversation == conversation
        # Of several threads that decide at once, only one can pop it.
        if not (is_theirs and (approval := self._pending.pop(approval_id, None))):
            return False
        if allow and always and conversation is not None:
            self._always.setdefault(conversation, set()).add(approval.tool)
        approval.decision.set_result(allow)
        return True

    def forget(self, conversation: str) -> None:
        """Drop what was always allowed in a conversation."""
        self._always.pop(conversation, None)

    def ask(
        self, conversation: str | None, tool: str, arguments: JSONObject
    ) -> PendingApproval | None:
        """Register a call that needs approval. The caller must `withdraw` it in the end."""
        is_gated = self._gate(tool, arguments) if callable(self._gate) else self._gate
        if not is_gated or tool in self._always.get(conversation, ()):
            return None
        approval = PendingApproval(secrets.token_urlsafe(16), conversation, tool, Future())
        approval.decision.set_running_or_notify_cancel()  # so that only `decide` can settle it
        self._pending[approval.id] = approval
        return approval

    async def wait(self, approval: PendingApproval) -> bool | None:
        """The decision, or None if none came in time."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self._timeout):
                await asyncio.wrap_future(approval.decision)
        return None if self.withdraw(approval) else approval.decision.result()

    def withdraw(self, approval: PendingApproval) -> bool:
        """Deny it, unless it is settled already. Says whether it was still open."""
        return self.decide(approval.id, False, conversation=approval.conversation)
