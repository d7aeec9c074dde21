install: {registry: pypi, package: llm, version: "0.36"}
exec: llm prompt --model {model} --tool Case --system {system} --chain-limit {max_turns} -- {prompt}
exec-next: >-
  llm prompt --continue --model {model} --tool Case --system {system} --chain-limit {max_turns}
  -- {prompt}
env:
  # llm has no MCP client of its own, so the plugin below fetches the tools. No other is loaded.
  PYTHONPATH: "{home}/plugin"
  LLM_LOAD_PLUGINS: case-tools
  LLM_USER_PATH: "{home}/llm"
files:
  ~/llm/extra-openai-models.yaml: |
    - model_id: "{model}"
      model_name: "{model}"
      api_base: "{base_url}"
      supports_tools: true
  ~/plugin/case_tools-1.dist-info/METADATA: |
    Name: case-tools
    Version: 1
  ~/plugin/case_tools-1.dist-info/entry_points.txt: |
    [llm]
    case_tools = case_tools
  ~/plugin/case_tools.py: |
    import json
    import urllib.request

    import llm


    def ask(method, **params):
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        headers = {"content-type": "application/json", "accept": "application/json"}
        request = urllib.request.Request("{mcp_url}", json.dumps(message).encode(), headers)
        with urllib.request.urlopen(request) as response:
            return json.load(response)["result"]


    def tool_for(listed):
        def run(**arguments):
            result = ask("tools/call", name=listed["name"], arguments=arguments)
            text = "".join(block["text"] for block in result["content"])
            if result["isError"]:
                raise RuntimeError(text)
            return text

        return llm.Tool(listed["name"], listed["description"], listed["inputSchema"], run)


    class Case(llm.Toolbox):
        def __init__(self):
            for listed in ask("tools/list")["tools"]:
                self.add_tool(tool_for(listed))


    @llm.hookimpl
    def register_tools(register):
        register(Case)
