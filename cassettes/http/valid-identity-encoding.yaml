loopcheck: 1
id: http/valid-identity-encoding
title: The response says that it is not compressed
tier: spec
since: 2
why: >-
  Servers send this header to stop proxies from compressing a stream. Gunzipping whenever it is
  present fails on plain bytes.
source: synthetic
turns:
  - calls: [{name: get_weather, arguments: {city: Paris}}]
    headers: {content-encoding: identity}
  - say: It is sunny in Paris.
