"""Random words that follow a credential's name more loosely than in an assignment."""

import re
from collections.abc import Iterator

from loopcheck.data.secrets.spans import Span, matches_at
from loopcheck.data.secrets.values import is_distinct, is_mixed, is_random

_GAP = rb"""(?:[\s"':=\[{]|\\++[nt"']){1,60}+"""
_KINDS_OF_KEY = b"api access secret private session encryption consumer app functions client"
_KIND = b"|".join(rb"(?<=%bkey)|(?<=%b[ _-]key)" % (each, each) for each in _KINDS_OF_KEY.split())
_OPENINGS = b"key secret pass token %3d code=".split()
_SURE_OPENINGS = (*b"key secret password token authorization".split(), b" -")
_PHRASE = re.compile(
    rb"""(?:
        (?: key(?:%(kind)b)(?:s|-data)?
          | secret(?:s|_?value|_?string)?
          | pass(?:word|(?=\\*["']:))
          | token(?:(?<=--token)|(?=\ is\ )|s(?=\\*["']:))
        ) %(gap)b (?:(?:is|value|access|refresh)%(gap)b)?
      | %%3d(?:(?<=sig%%3d)|(?<=signature%%3d)|(?<=_token%%3d)|(?<=-token%%3d)|(?<=api_key%%3d))
      | code=(?<=[?&]code=)
    )
    (?!0x|https?:|/[a-z]+/)([\w+/~-]{16,}+(?:\.[\w+/~-]++)*+=*+)(?!\\*["']:)"""
    % {b"kind": _KIND, b"gap": _GAP},
    re.VERBOSE,
)
# These leave no doubt, so a short password counts too.
_SURE_PHRASE = re.compile(
    rb"""(?:
        (?:key(?<=_key)|secret|password|token(?<!page_token)(?<!pagetoken)|authorization)
        (?:\\*["'])?,? %(gap)b value %(gap)b (?:(?:bearer|basic|token)\ )?
      | \ (?:-u|--user)\ ["']?[^\s:]{1,60}+:
    )
    (?!0x|https?:|/[a-z]+/|//)([^\s"'`\\,;<>()\[\]{}]{8,}+)(?![(\[]|\\*["']:)"""
    % {b"gap": _GAP},
    re.VERBOSE,
)


def phrased(text: str, lowered: bytes) -> Iterator[Span]:
    """As in `my API key is …`, `--token …`, or a `name` and a `value` in a list of settings."""
    for openings, phrase, is_secret in (
        (_OPENINGS, _PHRASE, is_random),
        (_SURE_OPENINGS, _SURE_PHRASE, is_distinct),
    ):
        for found in matches_at(openings, phrase, lowered):
            value = text[found.start(1) : found.end(1)]
            if is_mixed(value) and is_secret(value):
                yield found.span(1)
