"""The catalogue's cases and a recording's traffic, each all at once."""

from functools import cache

from loopcheck.runner.cases import find_cases
from loopcheck.traffic.sources import read_source

UNLISTED = "tool_search"  # the manifest leaves out a search for tools that the client runs


@cache
def load_catalogue():
    return tuple(entry.load() for entry in find_cases())


def read_traffic(path):
    traffic = read_source(path)
    assert isinstance(traffic, list), "it was taken for a cassette"
    return traffic
