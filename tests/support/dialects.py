"""The dialects for which the tests have hand-written material.

A test of what every dialect must do runs over `loopcheck.data.names.DIALECTS`.
"""

VENDOR_DIALECTS = "openai-chat", "anthropic-messages", "openai-responses", "gemini"
