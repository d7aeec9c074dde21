loopcheck: 1
id: profile/mistral/minted-id
title: A call with no id is replayed to Mistral
tier: policy
fault: id-missing
since: 1
why: >-
  The ids that a loop makes up must fit the server too. The usual `call_1` is not nine letters and
  digits.
source: https://github.com/jundot/omlx/pull/1997
dialects: [openai-chat]
profile: mistral
needs: [id-mapping]
policy: {id_mapping: true}
turns:
  - calls: [{id: null, name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
