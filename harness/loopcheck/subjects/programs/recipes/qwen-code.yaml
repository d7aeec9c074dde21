install: {registry: npm, package: "@qwen-code/qwen-code", version: "0.15.10"}
# After `=`, a text that starts with `-` is no option.
exec: >-
  qwen --auth-type openai --model {model} --max-session-turns {max_turns}
  --session-id {session} --append-system-prompt={system} --prompt={prompt}
exec-next: >-
  qwen --auth-type openai --model {model} --max-session-turns {max_turns}
  --resume {session} --append-system-prompt={system} --prompt={prompt}
env:
  QWEN_CODE_NO_RELAUNCH: true  # or it starts a second time, as its own child
  QWEN_CODE_DISABLE_PRECONNECT: true  # it would open a connection to its maker's API ahead of time
  QWEN_TELEMETRY_ENABLED: false
files:
  # `trust` approves the tools of that server, and none of its own.
  # While it has `tool_search`, it offers an MCP tool only after the model has searched for it.
  # With its automatic memory, a second agent goes over the conversation after an answer.
  ~/.qwen/settings.json: |
    {
      "general": {"enableAutoUpdate": false},
      "privacy": {"usageStatisticsEnabled": false},
      "memory": {"enableManagedAutoMemory": false},
      "permissions": {"deny": ["tool_search"]},
      "mcpServers": {"loopcheck": {"command": {mcp_command:json}, "trust": true}}
    }
