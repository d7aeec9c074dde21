loopcheck: 1
id: anthropic/error-event/first-event
title: api_error is the only event
tier: hostile
fault: provider-error
since: 1
why: >-
  With no message at all, a loop that waits for content returns an empty answer as a success.
source: https://github.com/brightwave-inc/tidebreak/pull/1122
dialects: [anthropic-messages]
turns:
  - events:
      - data: {type: error, error: {type: api_error, message: Internal server error}}
    means:
      fails: true
