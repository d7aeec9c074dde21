loopcheck: 1
id: gateway/strict
title: The client asks for arguments that keep strictly to the schema
since: 3
why: >-
  A client that relies on `strict` does not check the arguments again. The flag stands beside the
  schema, and is lost when a tool is rebuilt from its name, description and parameters.
source: https://github.com/theopenco/llmgateway/issues/4148
client: {strict: true}
tools:
  - name: get_weather
    parameters:
      type: object
      properties:
        city: {type: string}
      required: [city]
      additionalProperties: false
turns:
  - calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
