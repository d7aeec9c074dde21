"""The shipped adapters of frameworks, which may not be installed."""

from importlib import metadata

import pytest

from loopcheck.subjects.adapters import ADAPTERS

FRAMEWORKS = [name for name, adapter in ADAPTERS.items() if adapter.packages]


def skip_unless_installed(name):
    for package in ADAPTERS[name].packages:
        if not any(metadata.distributions(name=package)):
            pytest.skip(f"needs {package}")
