"""Rates with their 95% intervals, and what may be said of the difference between two."""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)


class Rate(NamedTuple):
    hits: int
    of: int
    rate: float
    low: float
    high: float


class RateGap(NamedTuple):
    """One rate less another."""

    difference: float
    low: float
    high: float
    differs: bool  # the interval leaves out 0


def wilson(hits: int, of: int) -> Rate | None:
    if not of:
        return None
    middle = (hits + _Z**2 / 2) / (of + _Z**2)
    reach = _Z * sqrt(hits * (of - hits) / of + _Z**2 / 4) / (of + _Z**2)
    low, high = middle - reach if hits else 0.0, middle + reach if hits < of else 1.0
    return Rate(hits, of, hits / of, low, high)


def paired_gap(only_first: int, only_second: int, pairs: int) -> RateGap | None:
    """Bonett and Price's interval, for two rates over the same requests."""
    if not pairs:
        return None
    first, second = (only_first + 1) / (pairs + 2), (only_second + 1) / (pairs + 2)
    variance = (first + second - (first - second) ** 2) / (pairs + 2)
    return _gap((only_first - only_second) / pairs, first - second, variance)


def unpaired_gap(first: Rate | None, second: Rate | None) -> RateGap | None:
    """Agresti and Caffo's interval, for two rates over different replies."""
    if not (first and second):
        return None
    one, other = ((each.hits + 1) / (each.of + 2) for each in (first, second))
    variance = one * (1 - one) / (first.of + 2) + other * (1 - other) / (second.of + 2)
    return _gap(first.rate - second.rate, one - other, variance)


def _gap(seen: float, middle: float, variance: float) -> RateGap:
    reach = _Z * sqrt(variance)
    low, high = max(-1.0, middle - reach), min(1.0, middle + reach)
    return RateGap(seen, min(low, seen), max(high, seen), differs=not low <= 0 <= high)
