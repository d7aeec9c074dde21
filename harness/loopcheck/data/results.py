"""What a tool gives back."""

from dataclasses import dataclass, field
from typing import NamedTuple

from loopcheck.data.jsontext import JSON, dumps


@dataclass(frozen=True)
class Image:
    """A picture that a tool returns."""

    data: bytes = field(repr=False)
    media_type: str


class ToolAnswer(NamedTuple):
    value: JSON | Image  # or the error's message
    failed: bool = False
    cancels: bool = False  # it fails by cancelling itself

    @property
    def text(self) -> str:
        if isinstance(self.value, Image):
            return f"<{self.value.media_type}, {len(self.value.data):,} bytes>"
        return self.value if isinstance(self.value, str) else dumps(self.value)


CASE_IS_OVER = ToolAnswer("The case is over.", failed=True)
