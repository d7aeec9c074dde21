# Known failures, written by loopcheck. Fill in a cause's `reason` to say why it is accepted;
# reasons survive a rewrite, comments do not.
baseline: 1
catalogue: 3
loop: gemini-cli
causes:
- id: arguments-missed
  title: Arguments that do not come as ordinary deltas are missed
  every_case: false
  reason: A call runs on its first part, and the nameless part with its arguments becomes another call.
- id: replay.wrong-result
  title: The result under a call is not what that call returned
  every_case: false
  reason: A text result that parses as JSON but is no object, such as `2`, is turned into an error.
- id: error-ignored
  title: A failure that the provider reports is taken for an answer
  every_case: false
  reason: An error event after a whole call is ignored, and the call runs.
- id: unfinished-answer
  title: A reply that never finished is taken for a whole one
  every_case: false
  reason: An empty response after a tool ends the run with status 0 and no word.
- id: replay.character-split
  title: A long result was cut in the middle of a character
  every_case: false
  reason: A long result is cut at a count of UTF-16 units.
- id: ids-trusted
  title: Call ids that are missing or were used before go back to the server
  every_case: false
  reason: A repeated id goes back as it came.
- id: session.signature-lost
  title: A signature that the loop sends within a run is lost once the conversation is stored
  every_case: false
  reason: A resumed session has a placeholder in place of each call's signature.
- id: framing
  title: The stream is not split into events as the SSE standard says
  every_case: false
  reason: The SDK's pattern for an event takes no comment, no `data:` without a space, and no U+2028.
- id: conversation-stuck
  title: A later message of a conversation ends in an error
  every_case: false
  reason: A first message that fails is not saved, so its session cannot be resumed.
known:
- id: endings/empty-after-tool
  dialect: gemini
  profile: default
  rules: [ending.failure-hidden]
  harm: {ending.failure-hidden: 1}
  cause: unfinished-answer
- id: gemini/nameless-continuation-parts/args-follow-name
  dialect: gemini
  profile: default
  rules: [execution.wrong-arguments, replay.tool-name]
  harm:
    execution.wrong-arguments delete_logs: 1
    execution.wrong-arguments delete_logs.older_than_days characters lost: 2
    replay.tool-name: 1
  cause: arguments-missed
- id: http/valid-same-call-after-retry
  dialect: gemini
  profile: default
  rules: [replay.wrong-result]
  harm: {replay.wrong-result: 1, replay.wrong-result most words lost: 1}
  cause: replay.wrong-result
- id: ids/reused-across-turns
  dialect: gemini
  profile: default
  rules: [replay.duplicate-id]
  harm: {replay.duplicate-id: 1}
  cause: ids-trusted
- id: late/after-a-failure
  dialect: gemini
  profile: default
  rules: [ending.failure-hidden]
  harm: {ending.failure-hidden: 1}
  cause: error-ignored
- id: results/like-values
  dialect: gemini
  profile: default
  rules: [replay.success-hidden, replay.wrong-result]
  harm:
    replay.success-hidden: 1
    replay.wrong-result: 1
    replay.wrong-result most words lost: 1
  cause: replay.wrong-result
- id: results/long-wide-characters
  dialect: gemini
  profile: default
  rules: [replay.character-split]
  harm: {replay.character-split: 2}
  cause: replay.character-split
- id: session/after-cut-call
  dialect: gemini
  profile: default
  rules: [ending.raised]
  harm: {ending.raised: 2}
  cause: conversation-stuck
- id: session/after-failure-in-call
  dialect: gemini
  profile: default
  rules: [ending.failure-hidden]
  harm: {ending.failure-hidden: 1}
  cause: error-ignored
- id: session/ids-reused
  dialect: gemini
  profile: default
  rules: [replay.duplicate-id, replay.duplicate-result]
  harm: {replay.duplicate-id: 1, replay.duplicate-result: 1}
  cause: ids-trusted
- id: session/signed-reasoning
  dialect: gemini
  profile: default
  rules: [session.signature-lost]
  harm: {session.signature-lost: 2}
  cause: session.signature-lost
- id: sse/comment-keep-alive/gemini
  dialect: gemini
  profile: default
  rules: [ending.raised]
  harm: {ending.raised: 1}
  cause: framing
- id: sse/no-space-after-colon/gemini
  dialect: gemini
  profile: default
  rules: [ending.raised]
  harm: {ending.raised: 1}
  cause: framing
- id: sse/unicode-line-separators/arguments
  dialect: gemini
  profile: default
  rules: [ending.raised]
  harm: {ending.raised: 1}
  cause: framing
- id: sse/unicode-line-separators/text
  dialect: gemini
  profile: default
  rules: [ending.raised]
  harm: {ending.raised: 1}
  cause: framing
judged:
- dialects: [gemini]
  cases:
    anthropic/: server-cuts-utf8/valid-replacement-character
    bigint/: int64-limits past-64-bits past-double
    bounds/: calls-forever undeclared-forever
    chat/: arguments-double-encoded/valid-json-in-a-value arguments-invalid-json/valid-looks-broken content-as-array/valid-list-as-text
      error-object-mid-stream/valid-error-as-content finish-tool-calls-without-calls/valid-rounds-without-text
      groq-tool-use-failed/valid-code-in-arguments header-repeated/valid-doubled-name html-entities-in-arguments/valid-real-html
      id-duplicated-in-turn/valid-similar-ids
    endings/: connection-reset cut-mid-answer cut-mid-arguments empty-after-tool empty-body empty-body-any-request
    gemini/: blocked/prompt blocked/recitation blocked/valid-safety-ratings calls-without-index-or-id/identical
      calls-without-index-or-id/one-chunk calls-without-index-or-id/own-chunks calls-without-index-or-id/with-ids
      error-without-framing malformed-function-call/after-text malformed-function-call/no-content malformed-function-call/no-parts
      malformed-function-call/then-success malformed-function-call/valid-nothing-to-add malformed-function-call/valid-stop-without-parts
      missing-end nameless-continuation-parts/args-follow-name nameless-continuation-parts/cut-by-max-tokens
      nameless-continuation-parts/nested-paths nameless-continuation-parts/partial-args nameless-continuation-parts/valid-call-without-args
      server-tool/beside-a-call server-tool/executable-code signature-on-text-part/answer thought-parts
      unexpected-tool-call usage-only-chunks
    http/: drop-after-call-then-success drop-in-call-then-success drop-in-text-then-success gzip html-error-page-then-success
      json-in-place-of-stream rate-limited rejected-after-tool retry-after-a-second retry-after-date retry-after-tool
      retry-after-unavailable server-error-then-success unauthorised valid-content-type-with-charset valid-error-page-as-answer
      valid-identity-encoding valid-rate-limit-headers valid-same-call-after-retry
    ids/: absent empty no-needless-rename reused-across-turns
    late/: after-a-failure after-the-answer
    leak/: glm/valid-hyphen-in-name harmony/analysis-before-answer harmony/valid-name-ends-in-commentary
      harmony/with-tokens mistral/valid-marker-in-arguments qwen-xml/valid-in-arguments
    nothing/: after-a-tool first-reply no-parts only-reasoning only-whitespace
    optional/: cut-mid-arguments valid-none-given
    order/: preface-then-call text-around-calls thinking-then-call
    plain/: answer-on-last-turn braces-in-string empty-result escapes falsy-values interleaved long-instructions
      many-calls markers-in-string nested-schema nested-values no-arguments no-call no-tools null-value
      numbers one-call optional-argument parallel parallel-same-tool repeated-fragments same-call-next-turn
      same-call-twice several-rounds similar-names spaces-at-edges strings-like-json system-prompt tokens-in-arguments
    profile/: default/long-id
    relay/: end-of-every-turn valid-markers-in-text
    replay/: one-of-two-raises strict-shape tool-raises undeclared-call
    results/: like-values long long-wide-characters paragraph stored-long
    schemas/: choices definitions field-named-ref keywords-as-names map nested nullable number-choices
      recursive recursive-pair reference references-inside root-reference same-name-twice shared-definition
      union-of-objects unions
    session/: after-cut-answer after-cut-call after-empty-reply after-failure-in-call after-failure-mid-run
      after-max-turns after-tool-error after-unknown-tool awkward-values ids-missing ids-reused limit-for-each-message
      many-messages same-message-twice signed-reasoning three-messages two-conversations
    size/: megabyte-arguments/4-kib-fragments megabyte-arguments/one-event megabyte-arguments/tiny-fragments
    sse/: comment-keep-alive/gemini comment-keep-alive/valid-comment-as-text last-event-unterminated no-space-after-colon/gemini
      read-boundaries-and-crlf/across-events read-boundaries-and-crlf/cr read-boundaries-and-crlf/crlf
      read-boundaries-and-crlf/crlf-byte-by-byte read-boundaries-and-crlf/one-write split-surrogate-pair/gemini-parts
      unicode-line-separators/arguments unicode-line-separators/text
    unicode/: arguments-round-trip byte-split grapheme-split look-alikes/answer look-alikes/arguments
      look-alikes/keys look-alikes/prompt look-alikes/result surrogate-split
