"""The profiles themselves. docs/profiles.md links the evidence."""

from dataclasses import replace

from loopcheck.data.names import DIALECTS, DialectName
from loopcheck.profiles import refusals
from loopcheck.profiles.demands import Confidence
from loopcheck.profiles.profile import ANY_ID, PLAIN_NAME, Format, Profile
from loopcheck.profiles.refusals import Refusal

_LONG_NAME = Format("[a-zA-Z0-9_-]{1,128}", "1 to 128 letters, digits, _ or -")
_GEMINI_NAME = Format(
    "[a-zA-Z_][a-zA-Z0-9_.:-]{0,127}", "a letter or _, then up to 127 letters, digits, _ . : or -"
)
_OPENAI_ID = Format(".{1,64}", "at most 64 characters")
_ANTHROPIC_ID = Format("[a-zA-Z0-9_-]+", "only letters, digits, _ and -")
_MISTRAL_ID = Format("[a-zA-Z0-9]{9}", "exactly nine letters or digits")

_PAIRING = "calls-answered results-matched one-result results-next"
_ARGUMENTS = "arguments-json arguments-object arguments-not-blank"
# The default profile, in two halves. A named server is assumed to ask for the first. Servers differ
# on the second, so it only warns unless there is evidence for that server.
_ESSENTIAL = f"{_PAIRING} malformed unknown-role"
_PRUDENT = f"""ids-present ids-unique-in-turn ids-unique {_ARGUMENTS} name-format empty-tool-calls
    arguments-not-string result-content"""


def _rated(confidence: Confidence, demands: str) -> dict[str, Confidence]:
    return dict.fromkeys(demands.split(), confidence)


def _default(dialect: DialectName, refusal: Refusal, names: Format, in_place: str = "") -> Profile:
    demands = _rated("high", f"{_ESSENTIAL} {_PRUDENT} {in_place}")
    return Profile("default", dialect, refusal, demands, names=names)


def _server(
    name: str,
    dialect: DialectName,
    refusal: Refusal,
    *,
    high: str = "",
    medium: str = "",
    low: str = "",
    ids: Format = ANY_ID,
    names: Format = PLAIN_NAME,
) -> Profile:
    demands = _rated("assumed", _ESSENTIAL) | _rated("low", f"{_PRUDENT} {low}")
    demands |= _rated("medium", medium) | _rated("high", high)
    return Profile(name, dialect, refusal, demands, ids, names)


def _variant(
    name: str,
    base: Profile,
    *,
    high: str = "",
    medium: str = "",
    low: str = "",
    ids: Format | None = None,
) -> Profile:
    demands = {**base.demands, **_rated("low", low)}
    demands |= _rated("medium", medium) | _rated("high", high)
    return replace(base, name=name, demands=demands, ids=ids or base.ids)


_MISTRAL_V13 = _server(
    "mistral-v13",
    "openai-chat",
    refusals.MISTRAL,
    high=f"""{_PAIRING} ids-present ids-unique-in-turn id-format name-format result-name-format
        no-system-after-model no-assistant-last prefix-last messages-present plain-roles
        assistant-filled content-null schemas-valid""",
    ids=Format(r"(?!null\Z).+", 'any text but "null"'),
)
_MISTRAL_V11 = _variant("mistral-v11", _MISTRAL_V13, ids=_MISTRAL_ID)

_GEMINI = _server(
    "gemini",
    "gemini",
    refusals.GEMINI,
    high=f"""{_PAIRING} results-together user-before-calls results-named messages-filled
        result-content arguments-json arguments-object signatures-intact signatures-base64""",
    medium="name-format",
    low="signatures-kept signatures-in-place",
    names=_GEMINI_NAME,
)
_GEMINI_CHAT = _server(
    "gemini",
    "openai-chat",
    refusals.GEMINI_CHAT,
    high=f"{_PAIRING} user-before-calls signatures-intact signatures-base64",
    medium="arguments-json arguments-object name-format",
    low="results-named signatures-kept",
    names=_GEMINI_NAME,
)

_LLAMA_CPP = _server(
    "llama-cpp",
    "openai-chat",
    refusals.LLAMA_CPP,
    high="arguments-json",
    medium="call-type-missing arguments-not-blank",
)
_STRICT_TEMPLATE = _variant(
    "strict-template",
    _LLAMA_CPP,
    high="roles-alternate no-user-after-result system-first",
    medium="user-present unknown-role plain-roles",
)

# A dialect that is not listed has the plain default.
_DEFAULTS = {
    "openai-chat": (refusals.OPENAI_CHAT, PLAIN_NAME, ""),
    "anthropic-messages": (refusals.ANTHROPIC, _LONG_NAME, "results-first results-together"),
    "openai-responses": (refusals.OPENAI_RESPONSES, _LONG_NAME, ""),
    "gemini": (refusals.GEMINI, _GEMINI_NAME, "results-together"),
}

PROFILES = (
    *(_default(name, *_DEFAULTS.get(name, (refusals.PLAIN, PLAIN_NAME, ""))) for name in DIALECTS),
    _server(
        "openai",
        "openai-chat",
        refusals.OPENAI_CHAT,
        high=f"""{_PAIRING} ids-unique-in-turn id-format name-format empty-tool-calls
            call-type-missing content-null result-content""",
        medium="""ids-present arguments-not-string empty-tools options-need-tools
            at-most-128-tools malformed results-text""",
        low="short-ids",
        ids=_OPENAI_ID,
    ),
    _server(
        "openai",
        "openai-responses",
        refusals.OPENAI_RESPONSES,
        high="calls-answered results-matched ids-present id-format item-id reasoning-resolvable",
        medium="""one-result ids-unique-in-turn ids-unique name-format arguments-not-string
            result-content result-size signatures-intact items-reasoned reasoning-followed""",
        low="results-next reasoning-kept earlier-reasoning-kept follower-identified",
        ids=_OPENAI_ID,
        names=_LONG_NAME,
    ),
    _server(
        "anthropic",
        "anthropic-messages",
        refusals.ANTHROPIC,
        high=f"""calls-answered results-matched results-next results-first
            ids-present ids-unique-in-turn id-format {_ARGUMENTS} empty-text-block messages-filled
            signatures-intact thinking-intact""",
        medium="""ids-unique name-format errors-filled reasoning-kept no-forced-call-with-thinking
            no-forced-call-on-model""",
        # It merges user messages, so results may be in several. Its imitators do not.
        low="options-need-tools results-together earlier-reasoning-kept earlier-thinking-intact",
        ids=_ANTHROPIC_ID,
        names=_LONG_NAME,
    ),
    _variant("mistral", _MISTRAL_V11, high="no-user-after-result", medium="one-thinking-chunk"),
    _MISTRAL_V11,
    _MISTRAL_V13,
    _GEMINI,
    _GEMINI_CHAT,
    _variant("gemini-3", _GEMINI, high="calls-signed"),
    _variant("gemini-3", _GEMINI_CHAT, high="calls-signed"),
    _server(
        "deepseek",
        "openai-chat",
        refusals.DEEPSEEK,
        high="calls-answered results-matched results-next calls-reasoned",
        medium="empty-tools",
        low="earlier-calls-reasoned answers-reasoned reasoning-kept earlier-reasoning-kept",
    ),
    _server(
        "deepseek",
        "anthropic-messages",
        refusals.ANTHROPIC,
        high="calls-answered results-next results-together ids-unique-in-turn ids-unique",
        names=_LONG_NAME,
    ),
    _server(
        "deepseek",
        "openai-responses",
        refusals.DEEPSEEK,
        high="calls-answered calls-last",
        medium="reasoning-kept earlier-reasoning-kept",
        low="calls-together",
        names=_LONG_NAME,
    ),
    _server(
        "kimi",
        "openai-chat",
        refusals.PLAIN,
        high="calls-reasoned assistant-filled",
        medium="no-forced-call-with-thinking",
        low="earlier-calls-reasoned reasoning-filled reasoning-kept earlier-reasoning-kept",
    ),
    _server(
        "openrouter",
        "openai-chat",
        Refusal("openrouter"),
        high="details-kept details-whole signatures-intact",
        low="signatures-kept",
    ),
    _server(
        "alibaba",
        "openai-chat",
        Refusal("openai", code="invalid_parameter_error"),
        medium="arguments-json",
    ),
    _server(
        "minimax",
        "openai-chat",
        Refusal("openai", code=2013),
        medium="arguments-json ids-unique-in-turn",
    ),
    _server("groq", "openai-chat", refusals.PLAIN, high="reasoning-content"),
    _server(
        "cerebras",
        "openai-chat",
        Refusal("flat", code="wrong_api_format"),
        high="reasoning-content",
    ),
    _server(
        "vllm", "openai-chat", refusals.VLLM, high="arguments-json arguments-not-string empty-tools"
    ),
    _server("ollama", "openai-chat", refusals.PLAIN, medium="content-null-with-calls"),
    _server(
        "bedrock-gateway",
        "openai-chat",
        refusals.PLAIN,
        high="calls-need-tools",
        medium="content-empty-with-calls",
    ),
    _LLAMA_CPP,
    _STRICT_TEMPLATE,
    _variant(
        "mistral-nemo",
        _STRICT_TEMPLATE,
        medium="ids-present id-format",
        ids=Format(".{9}", "exactly nine characters"),
    ),
    _variant("llama-3.1", _LLAMA_CPP, medium="one-call"),
    # Its template renders only the first call of a message, but raises no error about the rest.
    _variant(
        "gpt-oss",
        _LLAMA_CPP,
        high="results-matched",
        medium="no-channel-headers text-or-thinking",
        low="one-call",
    ),
)

# A host, with its subdomains. Local servers and gateways are left out, since what they ask depends
# on the model behind them, and so are servers of which only a report or two is known.
HOSTS = {
    "api.openai.com": "openai",
    "openai.azure.com": "openai",
    "api.anthropic.com": "anthropic",
    "mistral.ai": "mistral",
    "generativelanguage.googleapis.com": "gemini",
    "api.deepseek.com": "deepseek",
    "api.moonshot.ai": "kimi",
    "api.moonshot.cn": "kimi",
    "api.groq.com": "groq",
    "api.cerebras.ai": "cerebras",
}
