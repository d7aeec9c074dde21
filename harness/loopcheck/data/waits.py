"""How long a server asks its client to wait."""

from datetime import UTC
from email.utils import parsedate_to_datetime


def retry_after(value: str, now: float) -> float | None:
    """The seconds in a `Retry-After` header, which holds a number or a date."""
    try:
        seconds = float(value)
    except ValueError:
        try:
            date = parsedate_to_datetime(value)
        except (ValueError, OverflowError):
            return None
        return max(date.replace(tzinfo=date.tzinfo or UTC).timestamp() - now, 0.0)
    return seconds if seconds >= 0 else None
