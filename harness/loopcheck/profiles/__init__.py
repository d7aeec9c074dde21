"""Server profiles: what each server asks of a replayed conversation, as data."""

from loopcheck.profiles.lookup import (
    PROFILE_NAMES,
    dialects_of,
    get_profile,
    profile_for_url,
    servers_of,
)
from loopcheck.profiles.profile import Profile

__all__ = [
    "PROFILE_NAMES",
    "Profile",
    "dialects_of",
    "get_profile",
    "profile_for_url",
    "servers_of",
]
