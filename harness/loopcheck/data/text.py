"""Operations on text that Python's own methods lack."""

import re

_SURROGATE = re.compile("[\ud800-\udfff]")


def rejoined(text: str, errors: str = "surrogatepass") -> str:
    """Adding two halves of a surrogate pair does not make them one character; this does."""
    if text.isascii() or not _SURROGATE.search(text):
        return text
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", errors)


def common_length(left: str, right: str) -> int:
    """How many leading characters two strings share. It bisects, since they may be megabytes."""
    low, high = 0, min(len(left), len(right))
    while low < high:
        middle = (low + high + 1) // 2
        if left[low:middle] == right[low:middle]:
            low = middle
        else:
            high = middle - 1
    return low
