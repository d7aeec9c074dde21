"""Arguments are drawn to fit schemas with references, recursion, unions and maps."""

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

from loopcheck.cassette.setup import spec_of, tools_of
from loopcheck.data.schemas import misfit
from loopcheck.runner.cases import find_cases
from loopcheck.strategies import arguments, schemas

FIRST = settings(phases=[Phase.generate], derandomize=True, database=None)
CASES = [entry for entry in find_cases() if entry.id.startswith("schemas/")]


@pytest.mark.parametrize("entry", CASES, ids=lambda entry: entry.id)
@settings(max_examples=4, derandomize=True, deadline=None)
@given(data=st.data())
def test_arguments_fit_the_catalogues_schemas(entry, data):
    tool = tools_of(entry.load())[0]
    assert misfit(data.draw(arguments(tool)), spec_of(tool).parameters) is None


def test_a_recursive_value_holds_itself():
    outlines = arguments({"name": "outline", "parameters": schemas.OUTLINE})
    found = find(
        outlines, lambda it: any(part.get("parts") for part in it["parts"]), settings=FIRST
    )
    assert misfit(found, schemas.OUTLINE) is None
