loopcheck: 1
id: session/signed-reasoning
title: Signed reasoning and a signed call, and then two more messages
tier: spec
since: 3
why: >-
  A store that keeps a call as its id, name and arguments, or reasoning as its text, replays them
  unsigned.
source: https://github.com/nodetool-ai/nodetool/pull/5097
needs: [session]
prompt: What is the weather in Oslo?
turns:
  - think: The user wants the weather, so I should look it up.
    calls: [{name: weather, arguments: {city: Oslo}}]
  - think: The tool has answered, and I can sum it up.
    say: It is snowing in Oslo.
then:
  - prompt: And tomorrow?
    turns:
      - think: Tomorrow needs the forecast and not the present weather.
        calls: [{name: forecast, arguments: {city: Oslo, days: 1}}]
      - say: Tomorrow will be clear and cold.
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
