loopcheck: 1
id: chat/error-object-mid-stream/valid-error-as-content
title: The arguments and the answer are about an error
tier: spec
since: 1
why: >-
  Searching the raw event for an error object mistakes what the model says for a failure.
source: synthetic
tools:
  - name: file_report
    parameters:
      type: object
      properties:
        error: {type: object, properties: {code: {type: integer}, message: {type: string}}, required: [code, message]}
      required: [error]
turns:
  - calls:
      - {name: file_report, arguments: {error: {code: 502, message: Bad gateway}}}
    fragment: 80
  - say: '{"error": {"code": 502, "message": "Bad gateway"}}'
    fragment: 80
