"""Whether to send a request again, and after how long.

Only a request whose reply has not begun is retried, so no text is shown and no tool run twice.
"""

from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import httpx


@dataclass(frozen=True)
class Retries:
    limit: int = 2  # retries a request
    backoff: float = 0.5  # seconds before the first; each further one waits twice as long

    def delay(self, retried: int, response: httpx.Response | None) -> float | None:
        """Seconds to wait, or None to give up. `response` is None where the connection failed."""
        if retried >= self.limit:
            return None
        if response is not None:
            if response.status_code not in (408, 429) and response.status_code < 500:
                return None
            if (asked := _retry_after(response.headers.get("retry-after", ""))) is not None:
                return asked
        return self.backoff * 2.0**retried


def _retry_after(value: str) -> float | None:
    """The header holds seconds or a date."""
    try:
        seconds = float(value)
    except ValueError:
        try:
            date = parsedate_to_datetime(value)
        except (ValueError, OverflowError):
            return None
        wait = date.replace(tzinfo=date.tzinfo or UTC) - datetime.now(UTC)
        return max(wait.total_seconds(), 0.0)
    return seconds if seconds >= 0 else None
