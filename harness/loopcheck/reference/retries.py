"""Whether to send a request again, and after how long.

Only a request whose reply has not begun is retried, so no text is shown and no tool run twice.
"""

import time
from dataclasses import dataclass

import httpx

from loopcheck.data.waits import retry_after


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
            asked = retry_after(response.headers.get("retry-after", ""), time.time())
            if asked is not None:
                return asked
        return self.backoff * 2.0**retried
