"""A typed tool can return its images in a framework's own type."""

import inspect

import loopcheck

CASE = """
    loopcheck: 1
    tools:
      - {name: look, takes: {at: string}, answers: [{image: {data: AAEC}}, {returns: 0}]}
    turns: [{say: Done.}]
"""


def test_only_images_are_converted_and_the_signature_stays():
    seen = []

    @loopcheck.loop(supports=["rich-results"])
    def loop(task):
        [tool] = task.tools
        look = tool.function_with(image=lambda image: (image.media_type, image.data))
        seen.extend([look("a"), look(at="b"), look.__name__, [*inspect.signature(look).parameters]])

    loopcheck.run(CASE, loop)
    assert seen == [("image/png", b"\0\1\2"), 0, "look", ["at"]]
