install: {registry: npm, package: "@anthropic-ai/claude-code", version: "2.1.358"}
exec: >-
  claude --print --session-id {session} --model {model} --max-turns {max_turns}
  --append-system-prompt={system} --mcp-config mcp.json -- {prompt}
exec-next: >-
  claude --print --resume {session} --model {model} --max-turns {max_turns}
  --append-system-prompt={system} --mcp-config mcp.json -- {prompt}
env:
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: 1 # telemetry, error reports and updates
  ENABLE_TOOL_SEARCH: false # or else the model must search for the tools
  MCP_TIMEOUT: 120000 # milliseconds for the server to start, on a busy machine
files:
  # With `alwaysLoad`, the first request waits for the tools.
  mcp.json: |
    {"mcpServers": {"loopcheck": {"command": {mcp_command:json}, "alwaysLoad": true}}}
  # Only these tools are approved. In `auto` mode the model, which is a cassette, would approve more.
  ~/.claude/settings.json: |
    {"permissions": {"allow": ["mcp__loopcheck"], "defaultMode": "default"}}
