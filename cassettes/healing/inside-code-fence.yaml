loopcheck: 1
id: healing/inside-code-fence
title: A text-form call sits inside a code fence
tier: policy
fault: unmarked-call
since: 1
why: >-
  Small models fence their calls, and others fence examples. Running it and showing it are both
  sound; running it twice or mangling the text is not.
source: synthetic
needs: [healing]
policy: {healing: true}
turns:
  - say: &as-sent |-
      Here is the call:
      ```xml
      <tool_call>{"name": "get_weather", "arguments": {"city": "Paris"}}</tool_call>
      ```
    means:
      say: "Here is the call:\n```xml\n\n```"
      or_say: ["Here is the call:", *as-sent]
      calls: [{name: get_weather, arguments: {city: Paris}, run: may}]
  - say: It is sunny in Paris.
