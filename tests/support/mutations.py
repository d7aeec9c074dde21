"""Valid JSON with a few values swapped, so that odd shapes reach deep into a reader."""

import copy

from hypothesis import strategies as st

_REMOVE = object()
_ODD = [
    *(_REMOVE, None, True, 0, 1, -1, 1.5, "", "x", "error", "\ud83d", "\ude00"),
    *([], [None], ["x"], [[]], [{}], {}, {"x": {}}, {"type": []}),
]


def _paths(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from _paths(value[key], (*path, key))


@st.composite
def mutated(draw, original):
    value = copy.deepcopy(original)
    for _ in range(draw(st.integers(1, 4))):
        *steps, last = draw(st.sampled_from(list(_paths(value)) or [(None,)]))
        if last is None:
            break
        node = value
        for step in steps:
            node = node[step]
        odd = draw(st.sampled_from(_ODD))
        if odd is _REMOVE:
            del node[last]
        else:
            node[last] = copy.deepcopy(odd)
    return value
