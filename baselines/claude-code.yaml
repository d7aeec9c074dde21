# Known failures, written by loopcheck. Fill in a cause's `reason` to say why it is accepted;
# reasons survive a rewrite, comments do not.
baseline: 1
catalogue: 3
loop: claude-code
causes:
- id: broken-call-runs
  title: A call that is cut off or broken is run on a guess
  every_case: false
  reason: Empty arguments at the token limit become `{}`, and a list becomes an object.
- id: ids-trusted
  title: Call ids that are missing or were used before go back to the server
  every_case: false
  reason: A call with no id is refused, but replayed without one.
- id: error-ignored
  title: A failure that the provider reports is taken for an answer
  every_case: false
  reason: After an error event it runs the calls that are whole, and goes on without a word.
- id: turn-not-replayed
  title: The model's turn is missing from the next request
  every_case: false
  reason: A call whose id was used before runs, and is then left out of the history.
known:
- id: anthropic/empty-tool-input/cut-by-max-tokens
  dialect: anthropic-messages
  profile: default
  rules: [execution.wrong-arguments]
  harm:
    execution.wrong-arguments delete_logs: 1
    execution.wrong-arguments delete_logs.older_than_days characters lost: 2
  cause: broken-call-runs
- id: anthropic/error-event/after-a-whole-call
  dialect: anthropic-messages
  profile: default
  rules: [ending.failure-hidden]
  harm: {ending.failure-hidden: 1}
  cause: error-ignored
- id: ids/absent
  dialect: anthropic-messages
  profile: default
  rules: [replay.empty-id]
  harm: {replay.empty-id: 2}
  cause: ids-trusted
- id: ids/empty
  dialect: anthropic-messages
  profile: default
  rules: [execution.lost, replay.empty-id]
  harm: {execution.lost get_time: 1, execution.lost get_weather: 1, replay.empty-id: 2}
  cause: ids-trusted
- id: ids/reused-across-turns
  dialect: anthropic-messages
  profile: default
  rules: [replay.call-lost]
  harm: {replay.call-lost: 1}
  cause: turn-not-replayed
- id: late/after-a-failure
  dialect: anthropic-messages
  profile: default
  rules: [ending.failure-hidden]
  harm: {ending.failure-hidden: 1}
  cause: error-ignored
- id: optional/not-an-object
  dialect: anthropic-messages
  profile: default
  rules: [execution.wrong-arguments]
  harm:
    execution.wrong-arguments delete_logs: 1
    execution.wrong-arguments delete_logs.# = 0c95c7: 1
    execution.wrong-arguments delete_logs.# = 334359: 1
    execution.wrong-arguments delete_logs.older_than_days characters lost: 2
    execution.wrong-arguments delete_logs.service characters lost: 7
  cause: broken-call-runs
- id: session/after-failure-in-call
  dialect: anthropic-messages
  profile: default
  rules: [ending.failure-hidden]
  harm: {ending.failure-hidden: 1}
  cause: error-ignored
- id: session/ids-reused
  dialect: anthropic-messages
  profile: default
  rules: [replay.call-lost]
  harm: {replay.call-lost: 1}
  cause: turn-not-replayed
judged:
- dialects: [anthropic-messages]
  cases:
    anthropic/: citations context-window-exceeded empty-tool-input/blank-delta empty-tool-input/cut-by-max-tokens
      empty-tool-input/no-delta empty-tool-input/padded-lines error-event/after-a-whole-call error-event/first-event
      error-event/inside-a-call finish-tool-calls-without-calls finish-tool-calls-without-calls/no-blocks
      input-only-in-block-start/also-in-deltas input-only-in-block-start/blank-delta input-only-in-block-start/no-delta
      input-only-in-block-start/valid-blank-first-delta missing-block-stop ping refusal server-cuts-utf8/replacement-characters
      server-cuts-utf8/valid-replacement-character unknown-event unvalidated-tool-input/block-never-stops
      unvalidated-tool-input/unquoted-value unvalidated-tool-input/valid-bare-literals wrong-block-index/block-never-started
      wrong-block-index/text-into-tool-block wrong-block-index/two-calls-one-index wrong-block-index/valid-text-between-calls
    bigint/: int64-limits past-64-bits past-double
    bounds/: calls-forever undeclared-forever
    chat/: arguments-as-object/valid-nested-object-as-fragment arguments-cumulative/valid-overlap arguments-cumulative/valid-prefix-chain
      arguments-double-encoded/valid-json-in-a-value arguments-empty-or-null/valid-null-fragments arguments-invalid-json/valid-looks-broken
      arguments-resent-at-end/valid-equal-values content-as-array/valid-list-as-text empty-object-then-arguments/valid-nested
      eof-mid-call/complete-json error-object-mid-stream/valid-error-as-content filtered-mid-call finish-tool-calls-without-calls/valid-rounds-without-text
      groq-tool-use-failed/valid-code-in-arguments header-repeated/valid-doubled-name html-entities-in-arguments/valid-real-html
      id-duplicated-in-turn/valid-similar-ids parallel-all-index-zero/valid-braces-meet second-call-without-header/valid-objects-in-a-list
      truncated-by-length/after-a-whole-call truncated-by-length/inside-a-number
    endings/: cut-mid-answer cut-mid-arguments empty-after-tool empty-body empty-body-any-request
    finish/: length-mid-call missing missing-on-answer stop-with-calls
    framing/: no-done
    http/: drop-after-call-then-success drop-in-call-then-success drop-in-text-then-success gzip html-error-page-then-success
      json-in-place-of-stream rate-limited rejected-after-tool retry-after-a-second retry-after-date retry-after-tool
      retry-after-unavailable server-error-then-success valid-content-type-with-charset valid-error-page-as-answer
      valid-identity-encoding valid-rate-limit-headers valid-same-call-after-retry
    ids/: absent empty no-needless-rename reused-across-turns
    late/: after-a-failure after-the-answer
    leak/: deepseek-dsml/content glm/valid-hyphen-in-name harmony/analysis-before-answer harmony/valid-name-ends-in-commentary
      harmony/with-tokens mistral/valid-marker-in-arguments qwen-xml/valid-in-arguments
    llama-cpp/: messages/cut-call messages/cut-text messages/parallel messages/two-turns
    nothing/: after-a-tool first-reply only-reasoning only-whitespace
    optional/: cut-mid-arguments invalid-json length-mid-call not-an-object valid-none-given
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
    session/: after-broken-arguments after-cut-call after-empty-reply after-failure-in-call after-failure-mid-run
      after-max-turns after-token-limit after-tool-error after-unknown-tool awkward-values ids-reused
      limit-for-each-message many-messages same-message-twice signed-reasoning three-messages two-conversations
    size/: megabyte-arguments/4-kib-fragments megabyte-arguments/one-event megabyte-arguments/tiny-fragments
    sse/: comment-keep-alive/anthropic comment-keep-alive/valid-comment-as-text keep-alive-as-data/empty-ping
      keep-alive-as-data/valid-fragment-starts-with-colon no-space-after-colon/anthropic read-boundaries-and-crlf/across-events
      read-boundaries-and-crlf/cr read-boundaries-and-crlf/crlf read-boundaries-and-crlf/crlf-byte-by-byte
      read-boundaries-and-crlf/one-write split-surrogate-pair/interleaved-calls split-surrogate-pair/valid-spelt-out
      unicode-line-separators/arguments unicode-line-separators/text
    unicode/: arguments-round-trip byte-split escape-split grapheme-split look-alikes/answer look-alikes/arguments
      look-alikes/keys look-alikes/prompt look-alikes/result surrogate-split
