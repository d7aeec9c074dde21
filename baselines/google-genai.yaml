# Known failures, written by loopcheck. Fill in an entry's `reason` to say why it is accepted;
# reasons survive a rewrite, comments do not.
baseline: 1
catalogue: 3
loop: google-genai
known:
- id: endings/empty-after-tool
  dialect: gemini
  profile: default
  rules: [ending.failure-hidden]
  harm: {ending.failure-hidden: 1}
  reason: A body with no event counts as the end of the answer.
- id: endless/line
  dialect: gemini
  profile: default
  rules: [bounds.timeout]
  reason: The SDK's timeout is for one read, so a stream that keeps sending outlives it.
- id: endless/text
  dialect: gemini
  profile: default
  rules: [bounds.timeout]
  reason: The SDK's timeout is for one read, so a stream that keeps sending outlives it.
- id: gemini/nameless-continuation-parts/args-follow-name
  dialect: gemini
  profile: default
  rules: [execution.wrong-arguments, replay.tool-name, replay.unanswered-call]
  harm:
    execution.wrong-arguments delete_logs: 1
    execution.wrong-arguments delete_logs.older_than_days characters lost: 2
    replay.tool-name: 1
    replay.unanswered-call: 1
  reason: A call runs on its first part; the part with its arguments is sent back as a nameless call.
- id: gemini/nameless-continuation-parts/valid-call-without-args
  dialect: gemini
  profile: default
  rules: [execution.lost, replay.unanswered-call]
  harm: {execution.lost get_time: 1, replay.unanswered-call: 1}
  reason: A call with no args is neither run nor answered.
- id: gemini/usage-only-chunks
  dialect: gemini
  profile: default
  rules: [ending.raised, execution.repeated]
  harm: {ending.raised: 1, execution.repeated get_weather: 3}
  reason: After a last chunk without candidates, the results are dropped and the request is repeated,
    tools and all.
- id: ids/reused-across-turns
  dialect: gemini
  profile: default
  rules: [replay.duplicate-id]
  harm: {replay.duplicate-id: 1}
  reason: An id that the provider reuses is sent back twice.
- id: ids/reused-from-history
  dialect: gemini
  profile: default
  rules: [replay.duplicate-id]
  harm: {replay.duplicate-id: 1}
  reason: An id that the provider reuses is sent back twice.
- id: sse/comment-keep-alive/gemini
  dialect: gemini
  profile: default
  rules: [ending.raised]
  harm: {ending.raised: 1}
  reason: 'The SDK reads only lines that start with "data: ", and raises on other valid SSE.'
- id: sse/no-space-after-colon/gemini
  dialect: gemini
  profile: default
  rules: [ending.raised]
  harm: {ending.raised: 1}
  reason: 'The SDK reads only lines that start with "data: ", and raises on other valid SSE.'
- id: sse/split-surrogate-pair/gemini-parts
  dialect: gemini
  profile: default
  rules: [replay.text-lost, text.damaged]
  harm: {replay.text-lost: 1, text.damaged: 1}
  reason: The halves of a character that two deltas share are not made one.
- id: unicode/surrogate-split
  dialect: gemini
  profile: default
  rules: [text.damaged]
  harm: {text.damaged: 1}
  reason: The halves of a character that two deltas share are not made one.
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
    endless/: keep-alive line silence text
    gemini/: blocked/prompt blocked/recitation blocked/valid-safety-ratings calls-without-index-or-id/identical
      calls-without-index-or-id/one-chunk calls-without-index-or-id/own-chunks calls-without-index-or-id/with-ids
      error-without-framing malformed-function-call/after-text malformed-function-call/no-content malformed-function-call/no-parts
      malformed-function-call/then-success malformed-function-call/valid-nothing-to-add malformed-function-call/valid-stop-without-parts
      missing-end nameless-continuation-parts/args-follow-name nameless-continuation-parts/cut-by-max-tokens
      nameless-continuation-parts/nested-paths nameless-continuation-parts/partial-args nameless-continuation-parts/valid-call-without-args
      server-tool/beside-a-call server-tool/executable-code signature-on-first-call-only/parallel signature-on-text-part/answer
      signature-on-text-part/before-a-call signature-on-text-part/empty-text thought-parts unexpected-tool-call
      usage-only-chunks
    http/: drop-after-call-then-success drop-in-call-then-success drop-in-text-then-success gzip html-error-page-then-success
      json-in-place-of-stream rate-limited rejected-after-tool retry-after-a-second retry-after-date retry-after-tool
      retry-after-unavailable server-error-persists server-error-then-success unauthorised valid-content-type-with-charset
      valid-error-page-as-answer valid-identity-encoding valid-rate-limit-headers valid-same-call-after-retry
    ids/: absent empty no-needless-rename reused-across-turns reused-from-history
    late/: after-a-failure after-the-answer
    leak/: glm/valid-hyphen-in-name harmony/analysis-before-answer harmony/valid-name-ends-in-commentary
      harmony/with-tokens mistral/valid-marker-in-arguments qwen-xml/valid-in-arguments
    optional/: cut-mid-arguments valid-none-given
    order/: preface-then-call text-around-calls
    plain/: answer-on-last-turn braces-in-string empty-result escapes falsy-values history interleaved
      long-instructions many-calls markers-in-string nested-schema nested-values no-arguments no-call
      no-tools null-value numbers one-call optional-argument parallel parallel-same-tool repeated-fragments
      same-call-next-turn same-call-twice several-rounds similar-names spaces-at-edges strings-like-json
      system-prompt
    profile/: default/long-id gemini-3/signature-each-step gemini/list-result
    replay/: one-of-two-raises strict-shape tool-raises undeclared-call
    size/: megabyte-arguments/4-kib-fragments megabyte-arguments/one-event megabyte-arguments/tiny-fragments
    sse/: comment-keep-alive/gemini comment-keep-alive/valid-comment-as-text last-event-unterminated no-space-after-colon/gemini
      read-boundaries-and-crlf/across-events read-boundaries-and-crlf/cr read-boundaries-and-crlf/crlf
      read-boundaries-and-crlf/crlf-byte-by-byte read-boundaries-and-crlf/one-write split-surrogate-pair/gemini-parts
      unicode-line-separators/arguments unicode-line-separators/text
    unicode/: arguments-round-trip byte-split grapheme-split surrogate-split
