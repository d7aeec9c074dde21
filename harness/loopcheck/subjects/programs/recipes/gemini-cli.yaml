install: {registry: npm, package: "@google/gemini-cli", version: "0.72.0"}
# After `=`, a prompt that starts with `-` is no option.
exec: gemini --model {model} --session-id {session} --prompt={prompt}
exec-next: gemini --model {model} --resume {session} --prompt={prompt}
env:
  GEMINI_CLI_NO_RELAUNCH: true  # or it starts a second time, with a larger heap
  GEMINI_CLI_TRUST_WORKSPACE: true  # it starts no MCP server in a folder that it does not trust
  GEMINI_TELEMETRY_ENABLED: false
files:
  # It has no option that adds to its system prompt, but it adds this file.
  ~/.gemini/GEMINI.md: "{system}"
  # `trust` approves the tools of that server, and none of its own.
  ~/.gemini/settings.json: |
    {
      "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
      "privacy": {"usageStatisticsEnabled": false},
      "security": {"auth": {"selectedType": "gemini-api-key"}},
      "model": {"maxSessionTurns": {max_turns}},
      "mcpServers": {"loopcheck": {"type": "http", "url": "{mcp_url}", "trust": true}}
    }
