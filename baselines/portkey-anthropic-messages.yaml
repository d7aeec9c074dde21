# Known failures, written by loopcheck. Fill in a cause's `reason` to say why it is accepted;
# reasons survive a rewrite, comments do not.
baseline: 1
catalogue: 3
loop: portkey for anthropic-messages
causes:
- id: gateway.left-open
  title: The provider's response stayed open after the client had left
  every_case: false
  reason: Portkey does not cancel its request when the client leaves, so the provider's response stays
    open.
known:
- id: endless/arguments
  dialect: anthropic-messages
  profile: default
  rules: [gateway.left-open]
  harm: {gateway.left-open: 1}
  cause: gateway.left-open
- id: endless/text
  dialect: anthropic-messages
  profile: default
  rules: [gateway.left-open]
  harm: {gateway.left-open: 1}
  cause: gateway.left-open
- id: gateway/client-leaves-early
  dialect: anthropic-messages
  profile: default
  rules: [gateway.left-open]
  harm: {gateway.left-open: 1}
  cause: gateway.left-open
judged:
- dialects: [anthropic-messages]
  cases:
    anthropic/: citations context-window-exceeded empty-text-block empty-tool-input/blank-delta empty-tool-input/cut-by-max-tokens
      empty-tool-input/no-delta empty-tool-input/padded-lines error-event/after-a-whole-call error-event/first-event
      error-event/inside-a-call finish-tool-calls-without-calls finish-tool-calls-without-calls/no-blocks
      input-only-in-block-start/also-in-deltas input-only-in-block-start/blank-delta input-only-in-block-start/no-delta
      input-only-in-block-start/valid-blank-first-delta missing-block-stop ping refusal server-cuts-utf8/replacement-characters
      server-cuts-utf8/valid-replacement-character server-tool/beside-a-call server-tool/pause-turn server-tool/same-name-as-ours
      thinking-signature/before-a-call thinking-signature/interleaved thinking-signature/no-text thinking-signature/redacted
      unknown-event unvalidated-tool-input/block-never-stops unvalidated-tool-input/unquoted-value unvalidated-tool-input/valid-bare-literals
      wrong-block-index/block-never-started wrong-block-index/reused-after-search wrong-block-index/text-into-tool-block
      wrong-block-index/two-calls-one-index wrong-block-index/valid-text-between-calls
    bigint/: int64-limits past-64-bits past-double
    bounds/: calls-forever undeclared-forever
    chat/: arguments-as-object/valid-nested-object-as-fragment arguments-cumulative/valid-overlap arguments-cumulative/valid-prefix-chain
      arguments-double-encoded/valid-json-in-a-value arguments-empty-or-null/valid-null-fragments arguments-invalid-json/valid-looks-broken
      arguments-resent-at-end/valid-equal-values content-as-array/valid-list-as-text empty-object-then-arguments/valid-nested
      eof-mid-call/complete-json error-object-mid-stream/valid-error-as-content filtered-mid-call finish-tool-calls-without-calls/valid-rounds-without-text
      groq-tool-use-failed/valid-code-in-arguments header-repeated/valid-doubled-name html-entities-in-arguments/valid-real-html
      id-duplicated-in-turn/valid-similar-ids parallel-all-index-zero/valid-braces-meet second-call-without-header/valid-objects-in-a-list
      truncated-by-length/after-a-whole-call truncated-by-length/inside-a-number
    endings/: connection-reset cut-mid-answer cut-mid-arguments empty-after-tool empty-body empty-body-any-request
    endless/: arguments keep-alive line silence text
    finish/: length-mid-call missing missing-on-answer stop-with-calls
    framing/: no-done
    gateway/: choice-named choice-none choice-required client-leaves-early closed-schema earlier-calls
      filtered live-text live-text-later long-fields many-tools no-token-limit other-fields outage-persists
      parallel-off parallel-off-with-choice parallel-on rate-limit-persists reasoning schema-hints side-by-side
      slow-error slow-headers strict text-in-blocks token-limit whole/call-at-the-limit whole/calls whole/rate-limit-persists
      whole/reasoning whole/token-limit
    http/: drop-after-call-then-success drop-in-call-then-success drop-in-text-then-success gzip html-error-page-then-success
      json-in-place-of-stream rate-limited rejected-after-tool retry-after-a-second retry-after-date retry-after-tool
      retry-after-unavailable server-error-persists server-error-then-success unauthorised valid-content-type-with-charset
      valid-error-page-as-answer valid-identity-encoding valid-rate-limit-headers valid-same-call-after-retry
    ids/: absent empty no-needless-rename reused-across-turns reused-from-history
    late/: after-a-failure after-the-answer
    leak/: deepseek-dsml/content glm/valid-hyphen-in-name harmony/analysis-before-answer harmony/valid-name-ends-in-commentary
      harmony/with-tokens mistral/valid-marker-in-arguments qwen-xml/valid-in-arguments
    llama-cpp/: messages/cut-call messages/cut-text messages/parallel messages/server-killed messages/two-turns
    nothing/: after-a-tool first-reply not-sent-back only-reasoning only-whitespace
    optional/: cut-mid-arguments invalid-json length-mid-call not-an-object valid-none-given
    order/: preface-then-call text-around-calls thinking-then-call
    plain/: answer-on-last-turn braces-in-string empty-result escapes falsy-values history interleaved
      long-instructions many-calls markers-in-string nested-schema nested-values no-arguments no-call
      no-tools null-value numbers one-call optional-argument parallel parallel-same-tool repeated-fragments
      same-call-next-turn same-call-twice several-rounds similar-names spaces-at-edges strings-like-json
      system-prompt tokens-in-arguments
    profile/: anthropic/blank-text-before-call anthropic/thinking-only-in-first-round default/long-id
    relay/: end-of-every-turn valid-markers-in-text
    replay/: one-of-two-raises strict-shape tool-raises undeclared-call
    results/: like-values long long-wide-characters paragraph
    schemas/: choices definitions field-named-ref keywords-as-names map nested nullable number-choices
      recursive recursive-pair reference references-inside root-reference same-name-twice shared-definition
      union-of-objects unions
    size/: megabyte-arguments/4-kib-fragments megabyte-arguments/one-event megabyte-arguments/tiny-fragments
    sse/: comment-keep-alive/anthropic comment-keep-alive/valid-comment-as-text keep-alive-as-data/empty-ping
      keep-alive-as-data/valid-fragment-starts-with-colon no-space-after-colon/anthropic read-boundaries-and-crlf/across-events
      read-boundaries-and-crlf/cr read-boundaries-and-crlf/crlf read-boundaries-and-crlf/crlf-byte-by-byte
      read-boundaries-and-crlf/one-write split-surrogate-pair/interleaved-calls split-surrogate-pair/valid-spelt-out
      unicode-line-separators/arguments unicode-line-separators/text
    unicode/: arguments-round-trip byte-split escape-split grapheme-split look-alikes/answer look-alikes/arguments
      look-alikes/history look-alikes/keys look-alikes/prompt look-alikes/result surrogate-split
