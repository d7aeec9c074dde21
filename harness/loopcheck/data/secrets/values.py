"""Whether a value that stands where a credential would is one, or only a placeholder or a word."""

import re

# What people send to servers that want no key: these words, alone or joined.
_PLACEHOLDER_WORDS = re.compile(
    r"a|access|any|anything|api|b|bearer|boolean|changeme|cpp|default|dummy|empty|example|fake|false"
    r"|filtered|here|hidden|ignored|key|lm|lmstudio|local|localai|loopcheck|masked|mock|my|n|na"
    r"|needed|no|none|not|null|ollama|openai|optional|pass|password|placeholder|redacted|required"
    r"|scrubbed|sk|str|string|studio|test|text|token|true|undefined|unused|used|value|vllm|whatever"
    r"|x+|your|deepseek|gemma|gpt|llama|mistral|mixtral|phi|qwen"
)
_MOST_DIGITS = 3  # of a placeholder, as in `llama3.1-8b`
_LONGEST_PLACEHOLDER = 64
# What a template, a shell or another tool's redaction leaves in place of a secret.
_REFERENCE = re.compile(
    r"<.*>|\[.*\]|\{.*\}|\$\{.*\}|\$\(.*\)|\$[A-Z_][A-Z0-9_]*|%\(?\w+[%)]s?|[A-Z]+(?:_[A-Z]+)+"
    r"|.*(?:\*\*\*|\.\.\.|…).*|secret|(?:~|\.{0,2})(?:/[a-z0-9_.-]+)+/?",
)
_WORD = re.compile(r"[A-Z]?[a-z]{1,15}|[A-Z]{1,15}")
_NO_WORD = re.compile(r"[^aeiouy]{5}|.secret|.passw", re.IGNORECASE)
_NUMBER = re.compile(r"[\d.:/TZ+-]{1,15}|\d{4}-\d\d-\d\d[T ][\d.:Z+-]+")
_LETTER_BESIDE_DIGIT = re.compile(r"[A-Za-z](?=\d)|\d(?=[A-Za-z])")
_LONG_RUN = re.compile(r"[A-Za-z0-9]{16,}")
_SHORTEST = 5
_SHORTEST_PLAIN = 8
_SHORTEST_RANDOM = 12
_SAMPLE = 200


def is_placeholder(value: str) -> bool:
    if len(set(value)) <= 1:
        return True
    if len(value) > _LONGEST_PLACEHOLDER:
        return False
    if _REFERENCE.fullmatch(value):
        return True
    words = re.findall(r"[a-z]+", value.lower())
    plain = re.fullmatch(r"[\w .:/-]+", value) and sum(map(str.isdigit, value)) <= _MOST_DIGITS
    return bool(plain and words) and all(map(_PLACEHOLDER_WORDS.fullmatch, words))


def is_distinct(value: str) -> bool:
    """Whether `value` can be removed wherever it stands, as no ordinary text would hold it."""
    if len(value) < (_SHORTEST if is_mixed(value) else _SHORTEST_PLAIN) or is_placeholder(value):
        return False
    is_word = _WORD.fullmatch(value) and not _NO_WORD.search(value)
    return not (is_word or _NUMBER.fullmatch(value))


def is_mixed(value: str) -> bool:
    """Whether it has both letters and digits."""
    return bool(re.search(r"\d", value) and re.search(r"[A-Za-z]", value))


def is_random(value: str) -> bool:
    """Whether a machine made `value` up, as against a name such as `gpt-4o-2024-08-06`."""
    sample = value[:_SAMPLE]
    if len(value) < _SHORTEST_RANDOM or is_placeholder(value):
        return False
    return len(_LETTER_BESIDE_DIGIT.findall(sample)) > 3 or any(
        is_mixed(run) or _NO_WORD.search(run) for run in _LONG_RUN.findall(sample)
    )
