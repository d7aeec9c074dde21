# Known failures, written by loopcheck. Fill in a cause's `reason` to say why it is accepted;
# reasons survive a rewrite, comments do not.
baseline: 1
catalogue: 3
loop: google-adk
causes:
- id: arguments-missed
  title: Arguments that do not come as ordinary deltas are missed
  every_case: false
  reason: Arguments in a nameless part after the call are not read.
- id: unfinished-answer
  title: A reply that never finished is taken for a whole one
  every_case: false
  reason: An empty or cut stream ends the run as a success.
- id: surrogate-halves
  title: A character that two deltas share stays in two halves
  every_case: false
  reason: Deltas are joined as Python strings, so a surrogate pair that two of them share stays split.
- id: ids-trusted
  title: Call ids that are missing or were used before go back to the server
  every_case: false
  reason: An id that an earlier call had is sent back unchanged.
- id: framing
  title: The stream is not split into events as the SSE standard says
  every_case: false
  reason: The google-genai SDK takes a comment, or `data:` without a space, for an error body.
- id: cancel-hangs
  title: The run never ends once the user has cancelled it
  every_case: false
  reason: When a tool raises just as the run is aborted, it waits for ever to hand over an event.
- id: session.changed
  title: An earlier call or result came back changed
  every_case: false
  reason: An abort reports every call of the batch as aborted, also one that had returned.
known:
- id: cancel/during-tool
  dialect: gemini
  profile: default
  rules: [bounds.timeout]
  reason: 'A race: it needs the tool to raise just as the run is aborted.'
  cause: cancel-hangs
- id: concurrent/one-cancelled
  dialect: gemini
  profile: default
  rules: [bounds.timeout]
  reason: 'A race: it needs the tool to raise just as the run is aborted.'
  cause: cancel-hangs
- id: endings/cut-mid-answer
  dialect: gemini
  profile: default
  rules: [text.cut]
  harm: {text.cut: 1}
  cause: unfinished-answer
- id: endings/empty-after-tool
  dialect: gemini
  profile: default
  rules: [ending.failure-hidden]
  harm: {ending.failure-hidden: 1}
  cause: unfinished-answer
- id: endings/empty-body
  dialect: gemini
  profile: default
  rules: [ending.empty]
  harm: {ending.empty: 1}
  cause: unfinished-answer
- id: endings/empty-body-any-request
  dialect: gemini
  profile: default
  rules: [ending.failure-hidden]
  harm: {ending.failure-hidden: 1}
  cause: unfinished-answer
- id: gemini/nameless-continuation-parts/args-follow-name
  dialect: gemini
  profile: default
  rules: [execution.wrong-arguments]
  harm:
    execution.wrong-arguments delete_logs: 1
    execution.wrong-arguments delete_logs.older_than_days characters lost: 2
  cause: arguments-missed
- id: ids/reused-across-turns
  dialect: gemini
  profile: default
  rules: [replay.duplicate-id]
  harm: {replay.duplicate-id: 1}
  cause: ids-trusted
- id: ids/reused-from-history
  dialect: gemini
  profile: default
  rules: [replay.duplicate-id]
  harm: {replay.duplicate-id: 1}
  cause: ids-trusted
- id: session/after-cancel
  dialect: gemini
  profile: default
  rules: [bounds.timeout]
  reason: 'A race: it needs the tool to raise just as the run is aborted.'
  cause: cancel-hangs
- id: session/after-cancel-in-batch
  dialect: gemini
  profile: default
  rules: [session.changed]
  harm: {session.changed: 2}
  cause: session.changed
- id: session/allowed-id-reused
  dialect: gemini
  profile: default
  rules: [replay.duplicate-id]
  harm: {replay.duplicate-id: 1}
  cause: ids-trusted
- id: session/ids-reused
  dialect: gemini
  profile: default
  rules: [replay.duplicate-id]
  harm: {replay.duplicate-id: 2}
  cause: ids-trusted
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
- id: tool-timeout/user-cancels
  dialect: gemini
  profile: default
  rules: [session.changed]
  harm: {session.changed: 1}
  cause: session.changed
- id: unicode/surrogate-split
  dialect: gemini
  profile: default
  rules: [text.damaged]
  harm: {text.damaged: 1}
  cause: surrogate-halves
judged:
- dialects: [gemini]
  cases:
    anthropic/: server-cuts-utf8/valid-replacement-character
    approval/: allow allow-then-deny deny deny-then-allow free-around-denied free-before-gated never-answered
      no-context-injection not-for-skipped-calls/disabled
    bigint/: int64-limits past-64-bits past-double
    bounds/: calls-forever undeclared-forever
    cancel/: before-start between-turns during-tool
    chat/: arguments-double-encoded/valid-json-in-a-value arguments-invalid-json/valid-looks-broken content-as-array/valid-list-as-text
      error-object-mid-stream/valid-error-as-content finish-tool-calls-without-calls/valid-rounds-without-text
      groq-tool-use-failed/valid-code-in-arguments header-repeated/valid-doubled-name html-entities-in-arguments/valid-real-html
      id-duplicated-in-turn/valid-similar-ids
    concurrent/: one-cancelled one-ends-first one-fails own-approvals own-ids same-id two-sessions
    endings/: connection-reset cut-mid-answer cut-mid-arguments empty-after-tool empty-body empty-body-any-request
    endless/: keep-alive line silence text
    gemini/: blocked/prompt blocked/recitation blocked/valid-safety-ratings calls-without-index-or-id/identical
      calls-without-index-or-id/one-chunk calls-without-index-or-id/own-chunks calls-without-index-or-id/with-ids
      error-without-framing malformed-function-call/after-text malformed-function-call/no-content malformed-function-call/no-parts
      malformed-function-call/then-success malformed-function-call/valid-nothing-to-add malformed-function-call/valid-stop-without-parts
      missing-end nameless-continuation-parts/args-follow-name nameless-continuation-parts/nested-paths
      nameless-continuation-parts/partial-args nameless-continuation-parts/valid-call-without-args server-tool/beside-a-call
      server-tool/executable-code signature-on-text-part/answer thought-parts unexpected-tool-call usage-only-chunks
    http/: drop-after-call-then-success drop-in-call-then-success drop-in-text-then-success gzip html-error-page-then-success
      json-in-place-of-stream rate-limited rejected-after-tool retry-after-a-second retry-after-date retry-after-tool
      retry-after-unavailable server-error-persists server-error-then-success unauthorised valid-content-type-with-charset
      valid-error-page-as-answer valid-identity-encoding valid-rate-limit-headers valid-same-call-after-retry
    ids/: absent empty no-needless-rename reused-across-turns reused-from-history
    late/: after-a-failure after-the-answer
    leak/: glm/valid-hyphen-in-name harmony/analysis-before-answer harmony/valid-name-ends-in-commentary
      harmony/with-tokens mistral/valid-marker-in-arguments qwen-xml/valid-in-arguments
    nothing/: after-a-tool first-reply no-parts only-reasoning only-whitespace
    optional/: cut-mid-arguments valid-none-given
    order/: preface-then-call text-around-calls thinking-then-call
    plain/: answer-on-last-turn braces-in-string empty-result escapes falsy-values history interleaved
      long-instructions many-calls markers-in-string nested-schema nested-values no-arguments no-call
      no-tools null-value numbers one-call optional-argument parallel parallel-same-tool repeated-fragments
      same-call-next-turn same-call-twice several-rounds similar-names spaces-at-edges strings-like-json
      system-prompt tokens-in-arguments
    profile/: default/long-id
    relay/: end-of-every-turn valid-markers-in-text
    replay/: one-of-two-raises strict-shape tool-raises undeclared-call
    results/: empty-list empty-object false image image-each-round images-beside-text like-blocks like-envelopes
      like-values list long long-values long-wide-characters megabyte nested null object paragraph scalars
      several-rounds stored-falsy stored-image stored-long stored-object zero zero-float
    schemas/: choices definitions field-named-ref keywords-as-names map nested nullable number-choices
      recursive recursive-pair reference references-inside root-reference same-name-twice shared-definition
      union-of-objects unions
    session/: after-cancel after-cancel-between-turns after-cancel-in-batch after-cut-answer after-cut-call
      after-empty-reply after-failed-request after-failure-in-call after-failure-mid-run after-max-turns
      after-tool-error after-unknown-tool allowed-id-reused awkward-values ids-missing ids-reused limit-for-each-message
      many-messages resume-after-a-no resume-denied resume-free-first resume-gated-first resume-then-failure
      resume-two-gated same-message-twice signed-reasoning three-messages two-conversations
    size/: megabyte-arguments/4-kib-fragments megabyte-arguments/one-event megabyte-arguments/tiny-fragments
    sse/: comment-keep-alive/gemini comment-keep-alive/valid-comment-as-text last-event-unterminated no-space-after-colon/gemini
      read-boundaries-and-crlf/across-events read-boundaries-and-crlf/cr read-boundaries-and-crlf/crlf
      read-boundaries-and-crlf/crlf-byte-by-byte read-boundaries-and-crlf/one-write split-surrogate-pair/gemini-parts
      unicode-line-separators/arguments unicode-line-separators/text
    tool-timeout/: user-cancels
    unicode/: arguments-round-trip byte-split grapheme-split look-alikes/answer look-alikes/arguments
      look-alikes/history look-alikes/keys look-alikes/prompt look-alikes/result surrogate-split
