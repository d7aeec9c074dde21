loopcheck: 1
id: ids/foreign-history/mistral
title: Ids from other servers are sent to Mistral
tier: policy
since: 1
why: >-
  Mistral has asked for exactly nine letters and digits. Keeping the first nine merges ids that
  share a prefix.
source: https://github.com/nearai/ironclaw/issues/1241
dialects: [openai-chat]
profile: mistral
needs: [id-mapping, history]
policy: {id_mapping: true}
history:
  - user: What is the weather in these cities?
  - calls:
      - {id: "functions.get_weather:0", name: get_weather, arguments: {city: Paris}, result: sunny}
      - {id: "a:b", name: get_weather, arguments: {city: Rome}, result: hot}
      - {id: a_b, name: get_weather, arguments: {city: Bern}, result: foggy}
      - {id: Legal1234, name: get_weather, arguments: {city: Riga}, result: cold}
      - id: call_from_a_gateway_that_packs_its_own_routing_state_into_every_id_0001
        name: get_weather
        arguments: {city: Lima}
        result: cloudy
      - id: call_from_a_gateway_that_packs_its_own_routing_state_into_every_id_0002
        name: get_weather
        arguments: {city: Doha}
        result: dry
  - say: Only Paris is sunny.
prompt: And in Oslo?
turns:
  - calls: [{name: get_weather, arguments: {city: Oslo}}]
  - say: It is raining in Oslo.
expect:
  kept_ids: [Legal1234]
