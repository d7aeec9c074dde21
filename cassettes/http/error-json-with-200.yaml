loopcheck: 1
id: http/error-json-with-200
title: A JSON error comes back with status 200
tier: hostile
fault: provider-error
since: 1
why: >-
  Some gateways report failures in the body alone. With neither a bad status nor an event, the error
  is easily taken for an empty turn.
source: synthetic
dialects: [openai-chat]
turns:
  - headers: {content-type: application/json}
    body: '{"error": {"message": "The account has no credit left.", "code": "insufficient_quota"}}'
    means: {fails: true}
