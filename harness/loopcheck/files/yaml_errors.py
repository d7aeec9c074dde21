"""Says what was probably meant by YAML that cannot be read."""

import io
import re
from itertools import islice

import yaml

from loopcheck.data import limits
from loopcheck.data.display import clip, printable, show
from loopcheck.files.reading import LineError

# `city:Paris` and its like. The colons in `http://` and `10:30` were never meant to end a key.
RUN_TOGETHER = re.compile(r"""["']?((?!\d+:\d)[\w$.-]++)["']? ?(:(?! |//|$)|[：﹕=])\s*""")
CUT_QUOTE = re.compile(r"""[\w$.-]++:["'][^"']*""")  # the key that `{note:"a: b"}` gets

_PLAINER = {
    "nesting depth": limits.TOO_DEEP,  # newer parsers have a limit of their own, and look ahead
    "another document": "a second YAML document starts here; a file holds only one",
    "unexpected ':'": "not valid YAML: put a space after the colon, or the text in quotes",
    "start any token": "not valid YAML: indent with spaces, not tabs, and quote text that starts "
    "with `, @ or %",
    "UTF-8": "not valid UTF-8; save the file as UTF-8",
    "control characters": "control characters are not allowed; write an escape in double quotes",
}


def colon_fix(text: str) -> str | None:
    """What to write, if `text` looks like a key and its value that YAML reads as one string."""
    if not (found := RUN_TOGETHER.match(text)):
        return None
    meant = printable(clip(f"{found[1]}: {text[found.end() :]}", 60))
    if found[2] != ":":
        return f"write a plain colon and a space in place of `{found[2]}`, as in `{meant}`"
    if text[found.end(2) : found.end()].isascii():
        return f"put a space after the colon, as in `{meant}`"
    return f"what follows the colon only looks like a space; type a plain one, as in `{meant}`"


def no_value(key: str, before: str) -> str:
    """Why `key` has no value. `before` is the value in front of it, if that has no quotes."""
    cause = f"{show(key, 60)} is read as a key with no value"
    if fix := colon_fix(key):
        return f"{cause}; {fix}, or use quotes if it is text"
    if before:
        fix = "put the whole text in quotes, or write a number as 1000 or 1.5"
        return f"{cause}, because the comma ends {show(before, 60)}; {fix}"
    return f"{cause}; add a colon and the value, or `: null` for none; text in braces needs quotes"


def explained(error: yaml.MarkedYAMLError | yaml.reader.ReaderError, source: bytes) -> LineError:
    if isinstance(error, yaml.reader.ReaderError):
        line, problem = source.count(b"\n", 0, error.position) + 1, error.reason
    else:
        line, problem = error.problem_mark.line + 1 if error.problem_mark else 1, str(error.problem)
        start = error.context_mark.line + 1 if error.context_mark else line - 1
        # The parser stumbles over a line such as `say:Hi` only when it gets to the next key.
        if "expected ':'" in problem or "mapping values" in problem:
            lines = enumerate(islice(io.BytesIO(source), start), 1)
            number, last = max((each for each in lines if each[1].strip()), default=(0, b""))
            text = last.decode(errors="replace").lstrip("- ").rstrip()
            if ": " not in text and (fix := colon_fix(text)):
                return LineError(number, f"not valid YAML: this line has no key; {fix}")
        problem += f" ({error.context} from line {start})" if error.context else ""
    plainer = (cause for words, cause in _PLAINER.items() if words in problem)
    return LineError(line, next(plainer, f"not valid YAML: {problem}"))
