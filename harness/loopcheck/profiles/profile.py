"""What one server asks of a request in one dialect."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from loopcheck.data.conversation import Style
from loopcheck.data.findings import Finding
from loopcheck.data.jsontext import JSON
from loopcheck.data.names import DialectName, Severity
from loopcheck.profiles.demands import REASONING_DEMANDS, Confidence
from loopcheck.profiles.refusals import Refusal
from loopcheck.wire import get_dialect

SHORT_ID_LENGTH = 40  # the limit of the demand `short-ids`
CHANNEL_HEADER = re.compile(r"<\|channel\|>(?:analysis|final)<\|message\|>")  # of gpt-oss


@dataclass(frozen=True, slots=True)
class Format:
    """What an id or a name must look like, as a pattern and in words."""

    pattern: str
    words: str
    _compiled: re.Pattern[str] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_compiled", re.compile(self.pattern, re.DOTALL))

    def fits(self, text: str) -> bool:
        return self._compiled.fullmatch(text) is not None


ANY_ID = Format(".+", "any text")
PLAIN_NAME = Format("[a-zA-Z0-9_-]{1,64}", "1 to 64 letters, digits, _ or -")


@dataclass(frozen=True, slots=True)
class Profile:
    """A server's demands. What it tells a loop is on the safe side: doubtful demands count too."""

    name: str
    dialect: DialectName
    refusal: Refusal
    demands: Mapping[str, Confidence]  # by the keys of `RULE_OF_DEMAND`
    ids: Format = ANY_ID
    names: Format = PLAIN_NAME

    def __hash__(self) -> int:
        return hash((self.name, self.dialect))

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

    @property
    def needs_ids(self) -> bool:
        return get_dialect(self.dialect).needs_ids

    @property
    def checks_reasoning(self) -> bool:
        """Whether `check_request` has a use for the replies that the server gave earlier."""
        return not REASONING_DEMANDS.isdisjoint(self.demands)

    def accepts_id(self, id: str) -> bool:
        """Nine letters or digits pass under every profile."""
        too_long = "short-ids" in self.demands and len(id) > SHORT_ID_LENGTH
        return self.ids.fits(id) and not too_long

    def accepts_name(self, name: str) -> bool:
        return self.names.fits(name)

    def severity(self, demand: str) -> Severity:
        """What a breach of one of this server's demands counts as."""
        return "warning" if self.demands[demand] == "low" else "error"

    def is_known_to_enforce(self, demand: str) -> bool:
        return self.demands.get(demand) in ("high", "medium")

    def rejection(self, finding: Finding) -> tuple[int, JSON]:
        """The status and body with which this server turns down a request with this fault."""
        return self.refusal.answer(finding.rule, finding.message)
