loopcheck: 1
id: ids/empty
title: Calls have an empty id
tier: field
fault: id-missing
since: 1
why: >-
  An empty string gets past a check for null. Replayed, it is rejected, and two such calls cannot be
  told apart.
source: https://github.com/pydantic/pydantic-ai/issues/1879
turns:
  - calls:
      - {id: "", name: get_weather, arguments: {city: Paris}}
      - {id: "", name: get_time, arguments: {zone: CET}}
  - say: It is a sunny noon in Paris.
