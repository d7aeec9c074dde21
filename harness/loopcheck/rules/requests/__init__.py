"""The rules that judge one request under a server profile."""

from loopcheck.rules.requests.check import REQUEST_RULES, check_request

__all__ = ["REQUEST_RULES", "check_request"]
