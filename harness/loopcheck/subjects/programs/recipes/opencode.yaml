install: {registry: npm, package: opencode-ai, version: "1.19.5"}
exec: opencode run -- {prompt}
exec-next: opencode run --continue -- {prompt}
env:
  OPENCODE_DISABLE_AUTOUPDATE: true
  OPENCODE_DISABLE_MODELS_FETCH: true
  OPENCODE_DISABLE_DEFAULT_PLUGINS: true
  OPENCODE_DISABLE_LSP_DOWNLOAD: true
files:
  opencode.json: |
    {
      "model": "loopcheck/{model}",
      "autoupdate": false,
      "share": "disabled",
      "provider": {
        "loopcheck": {
          "npm": "@ai-sdk/openai-compatible",
          "options": {"baseURL": "{base_url}", "apiKey": "{api_key}"},
          "models": {"{model}": {}}
        }
      },
      "mcp": {"loopcheck": {"type": "remote", "url": "{mcp_url}", "oauth": false}}
    }
