"""What the harness and a subject expect of each other. Light, because workers import it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Protocol

from loopcheck.data.conduct import LoopEnd
from loopcheck.data.conversation import ToolSpec
from loopcheck.data.events import Event
from loopcheck.data.jsontext import JSON
from loopcheck.data.policy import Policy
from loopcheck.subjects.task import Abilities

STOP_PATIENCE = 0.5  # for a loop to end once it is cancelled and its socket is gone


@dataclass(frozen=True)
class Assignment:
    """The part of a task that is plain data."""

    base_url: str
    api_key: str
    model: str
    dialect: str
    prompt: str
    messages: list[JSON]
    system: str | None
    max_turns: int
    timeout: float
    tools: list[ToolSpec]
    profile: str
    policy: Policy
    cancelled: bool = False
    close_at: Literal["first-event", "tool-start"] | None = None
    origin: str = ""  # `base_url` without the dialect's own path
    watch: float = 0.0  # seconds to wait after the loop's end, in case a tool still runs
    longest_watch: float = 0.0  # the same, for as long as its threads or tasks are running


@dataclass(frozen=True)
class ToolAnswer:
    text: str
    failed: bool = False
    cancel: bool = False  # the user cancels at this moment


TOO_LATE = ToolAnswer("The case is over.", failed=True)


@dataclass(frozen=True)
class UserAnswer:
    allowed: bool | None
    cancel: bool = False


class Host(Protocol):
    """The loop's surroundings other than its provider: the tools and the user."""

    def run_tool(self, name: str, arguments: JSON) -> ToolAnswer: ...

    def approve(self, name: str, arguments: JSON) -> UserAnswer: ...

    def listen(self, event: Event) -> None: ...

    def note_signature(self) -> None:
        """The loop took a tool as a typed function."""

    def note_end(self) -> None:
        """The loop has returned or raised."""


class Subject(Protocol):
    name: str
    abilities: Abilities
    versions: dict[str, str]  # of the packages that the loop is made of, where it says

    def play(
        self, assignment: Assignment, host: Host, seconds: float, give_up: Callable[[], None]
    ) -> LoopEnd:
        """Run one case, tell the host when the loop ends, and watch on as the assignment says.

        Once `seconds` are over, call `give_up` and then stop the loop.
        """

    def settle(self) -> None:
        """Collect garbage, so that a verdict never depends on when the collector runs."""

    def close(self) -> None: ...
