"""The secrets in this process's environment variables."""

import os
import re
from collections.abc import Iterator

from loopcheck.data.secrets.names import is_secret_name, named
from loopcheck.data.secrets.shapes import shaped
from loopcheck.data.secrets.values import is_distinct, is_random

# These say where something is.
_PLACE = re.compile(r"^(?:OLD)?PWD$|_(?:APPLICATION_CREDENTIALS|DIR|FILE|NAME|PATH|URL)$")
_SHORT_FORM = re.compile(r"_(?:PASS|PAT|PW)$")
_KEY_INSIDE = re.compile(r"SECRET(?!(?:_?(?:ACCESS_?)?KEY)?$)|(?:API_?KEY|TOKEN|PASSWORD)_")


def environment_secrets() -> Iterator[str]:
    for name, value in os.environ.copy().items():
        if name == "PYTEST_CURRENT_TEST":  # a test's parameters are its data
            continue
        found = [value[start:end] for start, end in shaped(value)]
        found += (each.value for each in named(value))  # as in a connection string
        if _holds_secret(name.upper().rstrip("0123456789_"), value):
            found.append(value.strip())
        yield from filter(is_distinct, found)


def _holds_secret(name: str, value: str) -> bool:
    if _PLACE.search(name):
        return False
    if _KEY_INSIDE.search(name):  # `API_KEY_PROD` is one, and `SECRETS_REGION` is not
        return is_random(value)
    return is_secret_name(name) or bool(_SHORT_FORM.search(name))
