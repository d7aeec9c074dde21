"""Draws examples from a strategy, outside any test."""

from typing import TypeVar

import hypothesis
from hypothesis.strategies import SearchStrategy

_Example = TypeVar("_Example")


def sample(strategy: SearchStrategy[_Example], count: int, seed: int | str) -> list[_Example]:
    """Up to `count` examples, the simplest first. The same seed gives the same ones."""
    examples: list[_Example] = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=count,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
        database=None,
        deadline=None,
    )
    @hypothesis.given(strategy)
    def collect(example: _Example) -> None:
        examples.append(example)

    collect()
    return examples
