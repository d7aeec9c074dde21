loopcheck: 1
id: profile/openai/overlong-streamed-id
title: The server streams an id that is longer than it takes back
tier: policy
fault: id-long
since: 1
why: >-
  A backend has issued ids past its own limit of 64 characters. Mapping only the stored history
  misses them.
source: https://github.com/AnswerDotAI/fastllm/issues/45
dialects: [openai-chat, openai-responses]
profile: openai
needs: [id-mapping]
policy: {id_mapping: true}
turns:
  - calls:
      - id: call_0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
        name: get_weather
        arguments: {city: Paris}
  - say: It is sunny in Paris.
