"""Server profiles: what each server asks of a replayed conversation, found by name or address."""

import re
from urllib.parse import urlsplit

from loopcheck.data.errors import LoopcheckError, NotApplicableError, unknown
from loopcheck.data.names import DIALECTS, DialectName
from loopcheck.profiles.profile import Profile as Profile
from loopcheck.profiles.servers import HOSTS, PROFILES

PROFILE_NAMES: tuple[str, ...] = tuple(dict.fromkeys(profile.name for profile in PROFILES))

_BY_KEY = {(profile.name, profile.dialect): profile for profile in PROFILES}
_VERTEX_HOST = re.compile(r"([a-z0-9-]+-)?aiplatform\.googleapis\.com")
_SIGNING_MODEL = re.compile(r"gemini-[3-9]\b")


def dialects_of(name: str) -> tuple[DialectName, ...]:
    """The dialects that the server called `name` speaks."""
    if name not in PROFILE_NAMES:
        raise LoopcheckError(unknown("profile", name, PROFILE_NAMES))
    return tuple(dialect for dialect in DIALECTS if (name, dialect) in _BY_KEY)


def get_profile(name: str, dialect: DialectName) -> Profile:
    """Raises `NotApplicableError` where that server does not speak `dialect`."""
    if profile := _BY_KEY.get((name, dialect)):
        return profile
    spoken = " and ".join(dialects_of(name))
    raise NotApplicableError(f"profile {name!r} is for {spoken}, not {dialect}")


def servers_of(dialect: DialectName) -> list[Profile]:
    """Every profile for `dialect` but the default."""
    return [each for each in PROFILES if each.dialect == dialect and each.name != "default"]


def profile_for_url(url: str, dialect: DialectName, model: str = "") -> Profile | None:
    """The profile of the server at `url`, or None where nothing is known of it."""
    try:
        address = urlsplit(url)
    except ValueError:
        return None
    host = address.hostname or ""
    name = next((name for known, name in HOSTS.items() if f".{host}".endswith(f".{known}")), "")
    if _VERTEX_HOST.fullmatch(host):  # which serves other vendors' models too
        if dialect == "anthropic-messages":
            name = "anthropic"
        elif dialect == "gemini" or "gemini" in model:
            name = "gemini"
    if name == "gemini" and _SIGNING_MODEL.search(f"{model} {address.path}"):
        name = "gemini-3"
    return _BY_KEY.get((name, dialect))
