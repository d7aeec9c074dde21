install: {registry: npm, package: "@openai/codex", version: "0.177.4"}
# The working folder is no Git repository.
exec: codex exec --skip-git-repo-check -- {prompt}
exec-next: codex exec resume --last --skip-git-repo-check -- {prompt}
files:
  ~/.codex/config.toml: |
    model = {model:json}
    model_provider = "loopcheck"
    developer_instructions = {system:json}

    # These would call the outside.
    check_for_update_on_startup = false
    analytics.enabled = false
    feedback.enabled = false
    features.plugins = false
    # Or else it looks in the user's keyring, which a fresh home does not hide.
    mcp_oauth_credentials_store = "file"
    # A fresh home would pay for these at each start.
    features.shell_snapshot = false
    skills.bundled.enabled = false

    [model_providers.loopcheck]
    name = "loopcheck"
    base_url = "{base_url}"
    env_key = "LOOPCHECK_API_KEY"

    [mcp_servers.loopcheck]
    url = "{mcp_url}"
    # Only these tools are approved. Its own keep their checks and their sandbox.
    default_tools_approval_mode = "approve"
    # The first request waits for the tools, and holds them rather than a search for them.
    required = true
    startup_timeout_sec = 120
    omit_tools_from = ["deferred"]
