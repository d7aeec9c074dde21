"""What one server asks of a request in one dialect."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from loopcheck.data.conversation import Style
from loopcheck.data.findings import Finding
from loopcheck.data.jsontext import JSON
from loopcheck.data.names import DialectName, Severity
from loopcheck.profiles.refusals import Refusal

# high: a source shows the error or the enforcing code. medium: one report, or only a schema.
# assumed: in the default profile, with no word on this server. low: unverified or contradicted.
Confidence = Literal["high", "medium", "assumed", "low"]

SHORT_ID_LENGTH = 40  # the limit of the demand `short-ids`
CHANNEL_HEADER = re.compile(r"<\|channel\|>(?:analysis|final)<\|message\|>")  # of gpt-oss


class TextFormat(NamedTuple):
    """What an id or a name must look like, as a pattern and in words."""

    pattern: str
    words: str

    def fits(self, text: str) -> bool:
        return re.fullmatch(self.pattern, text, re.DOTALL) is not None


_ANY_ID = TextFormat(".+", "any text")
_PLAIN_NAME = TextFormat("[a-zA-Z0-9_-]{1,64}", "1 to 64 letters, digits, _ or -")


@dataclass(frozen=True, eq=False)
class Profile:
    """A server's demands. What it tells a loop is on the safe side: doubtful demands count too."""

    name: str
    dialect: DialectName
    demands: Mapping[str, Confidence]  # each is declared with the request rule that reports it
    refusal: Refusal
    ids: TextFormat = _ANY_ID
    names: TextFormat = _PLAIN_NAME

    def variant(
        self, name: str, high: str = "", medium: str = "", low: str = "", **fields: Any
    ) -> "Profile":
        """This profile under another name, with more demands at each level of confidence."""
        levels: dict[Confidence, str] = {"low": low, "medium": medium, "high": high}
        more = {demand: level for level, demands in levels.items() for demand in demands.split()}
        return replace(self, name=name, demands={**self.demands, **more}, **fields)

    @property
    def style(self) -> Style:
        """The request shape that this server takes."""
        asks = self.demands.__contains__
        unless_required: Literal["drop", "keep"] = "drop" if asks("reasoning-content") else "keep"
        return Style(
            reasoning_content="require" if asks("calls-reasoned") else unless_required,
            empty_content="string" if asks("content-null-with-calls") else "null",
            result_names=asks("results-named"),
            sign_calls=asks("calls-signed"),
            declare_called_tools=asks("calls-need-tools"),
        )

    @property
    def user_after_result(self) -> bool:
        """Whether a user message may come straight after a result."""
        return "no-user-after-result" not in self.demands

    @property
    def max_calls_per_message(self) -> int | None:
        return 1 if "one-call" in self.demands else None

    def accepts_id(self, id: str) -> bool:
        """Nine letters or digits pass under every profile."""
        too_long = "short-ids" in self.demands and len(id) > SHORT_ID_LENGTH
        return self.ids.fits(id) and not too_long

    def accepts_name(self, name: str) -> bool:
        return self.names.fits(name)

    def severity(self, demand: str) -> Severity:
        """What it counts as when a request does not meet one of this server's demands."""
        return "warning" if self.demands[demand] == "low" else "error"

    def is_known_to_enforce(self, demand: str) -> bool:
        return self.demands.get(demand) in ("high", "medium")

    def rejection(self, finding: Finding) -> tuple[int, JSON]:
        """The status and body with which this server turns down a request with this finding."""
        return self.refusal.answer(finding)
