"""What dialects report about a request's shape, and server profiles pass judgement on."""

DEFECTS = {
    "malformed": "a message, block or field has a type that the dialect does not allow",
    "unknown-role": "a message has a role that the dialect does not have",
    "empty-tool-calls": "`tool_calls` is an empty list",
    "call-type-missing": "a replayed call lacks its `type`",
    "arguments-not-string": "arguments are not text, where the dialect sends JSON text",
    "content-null": "content is null or absent on a message with no calls",
    "content-null-with-calls": "content is null or absent on a message with calls",
    "content-empty-with-calls": "content is an empty string on a message with calls",
    "result-content": "a result's content is missing, or of a type that the dialect does not take",
    "empty-text-block": "a text block is empty or only whitespace",
    "empty-tools": "`tools` is an empty list",
    "item-id": "an item's own id is empty, has illegal characters or has the wrong prefix",
    "reasoning-content": "an assistant message carries `reasoning_content`",
}
