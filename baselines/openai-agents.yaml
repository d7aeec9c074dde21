# Known failures, written by loopcheck. Fill in a cause's `reason` to say why it is accepted;
# reasons survive a rewrite, comments do not.
baseline: 1
catalogue: 3
loop: openai-agents
causes:
- id: unfinished-answer
  title: A reply that never finished is taken for a whole one
  every_case: false
  reason: An empty body, an error page and a cut answer all count as an answer, and a call that was cut
    before its arguments runs.
- id: calls-mixed
  title: The fragments of parallel calls are mixed up
  every_case: false
  reason: Calls are kept by index alone.
- id: argument-forms
  title: Arguments in an unusual form are misread
  every_case: false
  reason: Arguments that come as an object crash it or are lost.
- id: surrogate-halves
  title: A character that two deltas share stays in two halves
  every_case: false
  reason: Deltas are joined as Python strings, so a surrogate pair that two of them share stays split.
- id: text-dropped
  title: Text in an unusual form is dropped or shown raw
  every_case: false
  reason: Of two messages in one response, only the last is the answer.
- id: framing
  title: The stream is not split into events as the SSE standard says
  every_case: false
  reason: The openai SDK parses an event without data, such as a lone `retry:` field, as JSON.
- id: replay.image-lost
  title: An image that a tool returned did not reach the model as an image
  every_case: false
  reason: On Chat Completions an image is replaced by a placeholder.
- id: stored-by-id
  title: A call replaces an earlier one with the same id in the history
  every_case: false
  reason: Input items are merged by call id, so a call with an id that was used before replaces the earlier
    one.
- id: replay.result-repr
  title: A result reached the model as a Python repr
  every_case: false
  reason: A value goes through `str()`.
known:
- id: chat/arguments-as-object/not-streamed
  dialect: openai-chat
  profile: default
  rules: [execution.lost]
  harm: {execution.lost get_weather: 1}
  cause: argument-forms
- id: chat/arguments-as-object/whole
  dialect: openai-chat
  profile: default
  rules: [ending.crashed]
  harm: {ending.crashed: 1}
  cause: argument-forms
- id: chat/arguments-empty-or-null/cut-by-length
  dialect: openai-chat
  profile: default
  rules: [execution.wrong-arguments]
  harm:
    execution.wrong-arguments delete_logs: 1
    execution.wrong-arguments delete_logs.older_than_days characters lost: 2
  cause: unfinished-answer
- id: chat/azure-filter-chunks/filter-stops-answer
  dialect: openai-chat
  profile: default
  rules: [ending.failure-hidden]
  harm: {ending.failure-hidden: 1}
  cause: unfinished-answer
- id: chat/eof-mid-call/after-header
  dialect: openai-chat
  profile: default
  rules: [execution.wrong-arguments]
  harm:
    execution.wrong-arguments delete_logs: 1
    execution.wrong-arguments delete_logs.older_than_days characters lost: 2
  cause: unfinished-answer
- id: chat/index-missing/anonymous-fragments
  dialect: openai-chat
  profile: default
  rules: [execution.lost, replay.arguments-not-object]
  harm:
    execution.lost get_weather: 1
    execution.lost search: 1
    replay.arguments-not-object: 1
  cause: calls-mixed
- id: chat/index-missing/two-open-calls
  dialect: openai-chat
  profile: default
  rules: [replay.arguments-not-object]
  harm: {replay.arguments-not-object: 1}
  cause: calls-mixed
- id: chat/index-missing/whole-calls
  dialect: openai-chat
  profile: default
  rules: [execution.lost, replay.arguments-not-object]
  harm: {execution.lost get_weather: 2, replay.arguments-not-object: 1}
  cause: calls-mixed
- id: chat/parallel-all-index-zero/first-has-no-arguments
  dialect: openai-chat
  profile: default
  rules: [execution.lost]
  harm: {execution.lost get_time: 1}
  cause: calls-mixed
- id: chat/parallel-all-index-zero/one-chunk
  dialect: openai-chat
  profile: default
  rules: [execution.lost, replay.arguments-not-object]
  harm:
    execution.lost get_weather: 1
    execution.lost search: 1
    replay.arguments-not-object: 1
  cause: calls-mixed
- id: chat/truncated-by-length/parses-without-a-field
  dialect: openai-chat
  profile: default
  rules: [execution.wrong-arguments]
  harm:
    execution.wrong-arguments write_file: 1
    execution.wrong-arguments write_file.content characters lost: 38
  cause: unfinished-answer
- id: endings/cut-mid-answer
  dialect: openai-chat
  profile: default
  rules: [text.cut]
  harm: {text.cut: 1}
  cause: unfinished-answer
- id: endings/empty-after-tool
  dialect: openai-chat
  profile: default
  rules: [ending.failure-hidden]
  harm: {ending.failure-hidden: 1}
  cause: unfinished-answer
- id: endings/empty-body
  dialect: openai-chat
  profile: default
  rules: [ending.empty]
  harm: {ending.empty: 1}
  cause: unfinished-answer
- id: endings/empty-body-any-request
  dialect: openai-chat
  profile: default
  rules: [ending.failure-hidden]
  harm: {ending.failure-hidden: 1}
  cause: unfinished-answer
- id: found/one-index-optional-arguments
  dialect: openai-chat
  profile: default
  rules: [execution.lost, replay.arguments-not-object]
  harm: {execution.lost delete_logs: 2, replay.arguments-not-object: 1}
  cause: calls-mixed
- id: found/retry-field-alone
  dialect: openai-chat
  profile: default
  rules: [ending.raised]
  harm: {ending.raised: 1}
  cause: framing
- id: framing/single-newline
  dialect: openai-chat
  profile: default
  rules: [execution.lost]
  harm: {execution.lost get_weather: 1}
  cause: unfinished-answer
- id: http/error-json-with-200
  dialect: openai-chat
  profile: default
  rules: [ending.failure-hidden]
  harm: {ending.failure-hidden: 1}
  cause: unfinished-answer
- id: http/html-with-200
  dialect: openai-chat
  profile: default
  rules: [ending.failure-hidden]
  harm: {ending.failure-hidden: 1}
  cause: unfinished-answer
- id: http/json-in-place-of-stream
  dialect: openai-chat
  profile: default
  rules: [execution.lost]
  harm: {execution.lost get_weather: 1}
  cause: unfinished-answer
- id: ids/reused-from-history
  dialect: openai-chat
  profile: default
  rules: [replay.history-call-lost, replay.misplaced-result]
  harm: {replay.history-call-lost: 1, replay.misplaced-result: 1}
  cause: stored-by-id
- id: ids/reused-from-history
  dialect: openai-responses
  profile: default
  rules: [replay.history-call-lost, replay.misplaced-result]
  harm: {replay.history-call-lost: 1, replay.misplaced-result: 1}
  cause: stored-by-id
- id: index/two-calls-one-index/fragmented
  dialect: openai-chat
  profile: default
  rules: [execution.lost, replay.arguments-not-object]
  harm:
    execution.lost get_time: 1
    execution.lost get_weather: 1
    replay.arguments-not-object: 1
  cause: calls-mixed
- id: index/two-calls-one-index/whole
  dialect: openai-chat
  profile: default
  rules: [execution.lost, replay.arguments-not-object]
  harm: {execution.lost get_weather: 2, replay.arguments-not-object: 1}
  cause: calls-mixed
- id: responses/two-messages
  dialect: openai-responses
  profile: default
  rules: [text.damaged]
  harm: {text.damaged: 1}
  cause: text-dropped
- id: results/image
  dialect: openai-chat
  profile: default
  rules: [replay.image-lost]
  harm: {replay.image-lost: 1}
  cause: replay.image-lost
- id: results/image-each-round
  dialect: openai-chat
  profile: default
  rules: [replay.image-lost]
  harm: {replay.image-lost: 1}
  cause: replay.image-lost
- id: results/images-beside-text
  dialect: openai-chat
  profile: default
  rules: [replay.image-lost]
  harm: {replay.image-lost: 2}
  cause: replay.image-lost
- id: results/like-blocks
  dialect: openai-chat
  profile: default
  rules: [replay.result-repr]
  harm: {replay.result-repr: 1}
  cause: replay.result-repr
- id: results/like-blocks
  dialect: openai-responses
  profile: default
  rules: [replay.result-repr]
  harm: {replay.result-repr: 1}
  cause: replay.result-repr
- id: results/like-envelopes
  dialect: openai-chat
  profile: default
  rules: [replay.result-repr]
  harm: {replay.result-repr: 3}
  cause: replay.result-repr
- id: results/like-envelopes
  dialect: openai-responses
  profile: default
  rules: [replay.result-repr]
  harm: {replay.result-repr: 3}
  cause: replay.result-repr
- id: results/list
  dialect: openai-chat
  profile: default
  rules: [replay.result-repr]
  harm: {replay.result-repr: 1}
  cause: replay.result-repr
- id: results/list
  dialect: openai-responses
  profile: default
  rules: [replay.result-repr]
  harm: {replay.result-repr: 1}
  cause: replay.result-repr
- id: results/long-values
  dialect: openai-chat
  profile: default
  rules: [replay.result-repr]
  harm: {replay.result-repr: 1}
  cause: replay.result-repr
- id: results/long-values
  dialect: openai-responses
  profile: default
  rules: [replay.result-repr]
  harm: {replay.result-repr: 1}
  cause: replay.result-repr
- id: results/nested
  dialect: openai-chat
  profile: default
  rules: [replay.result-repr]
  harm: {replay.result-repr: 1}
  cause: replay.result-repr
- id: results/nested
  dialect: openai-responses
  profile: default
  rules: [replay.result-repr]
  harm: {replay.result-repr: 1}
  cause: replay.result-repr
- id: results/object
  dialect: openai-chat
  profile: default
  rules: [replay.result-repr]
  harm: {replay.result-repr: 1}
  cause: replay.result-repr
- id: results/object
  dialect: openai-responses
  profile: default
  rules: [replay.result-repr]
  harm: {replay.result-repr: 1}
  cause: replay.result-repr
- id: results/stored-image
  dialect: openai-chat
  profile: default
  rules: [replay.image-lost]
  harm: {replay.image-lost: 1}
  cause: replay.image-lost
- id: results/stored-object
  dialect: openai-chat
  profile: default
  rules: [replay.result-repr]
  harm: {replay.result-repr: 1}
  cause: replay.result-repr
- id: results/stored-object
  dialect: openai-responses
  profile: default
  rules: [replay.result-repr]
  harm: {replay.result-repr: 1}
  cause: replay.result-repr
- id: session/allowed-id-reused
  dialect: openai-chat
  profile: default
  rules: [replay.misplaced-result, session.forgotten]
  harm: {replay.misplaced-result: 1, session.forgotten: 1}
  cause: stored-by-id
- id: session/allowed-id-reused
  dialect: openai-responses
  profile: default
  rules: [replay.misplaced-result, session.forgotten]
  harm: {replay.misplaced-result: 1, session.forgotten: 1}
  cause: stored-by-id
- id: session/ids-reused
  dialect: openai-chat
  profile: default
  rules: [replay.misplaced-result, session.forgotten]
  harm: {replay.misplaced-result: 2, session.forgotten: 2}
  cause: stored-by-id
- id: session/ids-reused
  dialect: openai-responses
  profile: default
  rules: [replay.misplaced-result, session.forgotten]
  harm: {replay.misplaced-result: 2, session.forgotten: 2}
  cause: stored-by-id
- id: sse/comment-keep-alive/after-an-id
  dialect: openai-chat
  profile: default
  rules: [ending.raised]
  harm: {ending.raised: 1}
  cause: framing
- id: sse/split-surrogate-pair/empty-delta-between
  dialect: openai-chat
  profile: default
  rules: [text.damaged]
  harm: {text.damaged: 1}
  cause: surrogate-halves
- id: unicode/surrogate-split
  dialect: openai-chat
  profile: default
  rules: [text.damaged]
  harm: {text.damaged: 1}
  cause: surrogate-halves
judged:
- dialects: [openai-chat]
  cases:
    chat/: arguments-as-object/not-streamed arguments-as-object/several arguments-as-object/whole arguments-cumulative/growing
      arguments-cumulative/interleaved arguments-empty-or-null/absent arguments-empty-or-null/cut-by-length
      arguments-empty-or-null/empty arguments-empty-or-null/null arguments-empty-or-null/null-text arguments-invalid-json/beside-a-sound-call
      arguments-invalid-json/missing-quote arguments-invalid-json/single-quotes arguments-invalid-json/trailing-token
      arguments-resent-at-end/different arguments-resent-at-end/reserialised arguments-resent-at-end/same-text
      arguments-resent-at-end/with-header azure-filter-chunks/choice-without-delta azure-filter-chunks/filter-stops-answer
      azure-filter-chunks/prompt-filter azure-filter-chunks/valid-results-beside-a-delta blank-fields-on-continuation/id
      blank-fields-on-continuation/name blank-fields-on-continuation/trailing-entry blank-fields-on-continuation/valid-nulls
      content-as-array/thinking-then-answer empty-object-then-arguments/object empty-object-then-arguments/text
      empty-object-then-arguments/valid-alone eof-mid-call/after-header eof-mid-call/done-after-half eof-mid-call/valid-comment-after-the-end
      error-object-mid-stream/after-a-whole-call error-object-mid-stream/empty-choices error-object-mid-stream/finish-error
      error-object-mid-stream/first-event error-object-mid-stream/valid-null-error finish-early-or-repeated/after-each-call
      finish-early-or-repeated/after-every-chunk finish-early-or-repeated/inside-the-answer finish-early-or-repeated/valid-empty-deltas
      finish-early-or-repeated/valid-last-words-with-finish finish-stop-with-calls/same-chunk finish-stop-with-calls/valid-empty-list
      finish-tool-calls-without-calls/after-preamble finish-tool-calls-without-calls/forever groq-tool-use-failed
      header-repeated/id header-repeated/id-and-name header-repeated/name header-repeated/name-with-null-id
      html-entities-in-arguments/escaped-command id-absent-or-empty/every-turn id-absent-or-empty/late
      id-absent-or-empty/null id-absent-or-empty/parallel id-absent-or-empty/valid-ids-like-made-up-ones
      id-changes-per-fragment/every-fragment id-changes-per-fragment/second-id id-changes-per-fragment/valid-new-call-mid-arguments
      id-duplicated-in-turn/different-calls id-duplicated-in-turn/same-call id-duplicated-in-turn/same-tool
      id-reused-across-turns/name-and-position id-reused-across-turns/same-arguments id-reused-across-turns/valid-counting-on
      index-drifts-within-call/no-arguments index-drifts-within-call/valid-back-to-the-first-call index-drifts-within-call/with-arguments
      index-missing/anonymous-fragments index-missing/id-in-place-of-index index-missing/two-open-calls
      index-missing/valid-entries-out-of-order index-missing/whole-calls index-not-zero-based/after-reasoning
      index-not-zero-based/from-minus-one index-not-zero-based/from-one index-not-zero-based/gap index-not-zero-based/valid-from-zero-after-text
      interleaved-fragments name-arrives-late/after-arguments name-arrives-late/before-arguments name-arrives-late/never
      name-arrives-late/valid-arguments-arrive-late name-fragmented/first-piece-is-a-tool name-fragmented/two-pieces
      name-fragmented/valid-names-that-join parallel-all-index-zero/first-has-no-arguments parallel-all-index-zero/one-chunk
      parallel-all-index-zero/valid-one-chunk parallel-wrapper-as-call/undeclared reasoning-content-must-return/valid-null-reasoning
      reasoning-details-fragments/encrypted reasoning-details-fragments/text-then-signature reasoning-details-fragments/valid-empty-list
      refusal second-call-without-header/two-objects signature-in-extra-content/entry-without-function
      signature-in-extra-content/valid-header-without-arguments text-and-call-in-one-delta/content text-and-call-in-one-delta/empty-content
      text-and-call-in-one-delta/reasoning truncated-by-length/parses-without-a-field truncation-labelled-tool-calls/inside-a-string
      truncation-labelled-tool-calls/valid-at-the-limit type-missing-or-blank/absent type-missing-or-blank/blank
      type-missing-or-blank/null type-missing-or-blank/valid-on-every-fragment usage-chunk-empty-choices/after-finish
      usage-chunk-empty-choices/valid-running-usage usage-chunk-empty-choices/with-error whole-call-in-one-chunk/then-deltas
      whole-call-in-one-chunk/with-finish
    endings/: held-open
    finish/: missing missing-on-answer stop-with-calls
    found/: one-index-optional-arguments retry-field-alone
    framing/: corrupt-line-inside-call done-every-turn no-done non-json-line single-newline
    http/: error-json-with-200 html-error-page html-with-200
    index/: negative only-on-first-fragment string two-calls-one-index/fragmented two-calls-one-index/whole
    leak/: deepseek-dsml/ascii-bars deepseek-dsml/beside-an-empty-call deepseek-dsml/content deepseek-dsml/doubled-bars
      deepseek-dsml/function-calls deepseek-dsml/valid-mention-beside-a-call glm/content glm/name-suffix
      glm/valid-quoted harmony/content harmony/name-suffix harmony/valid-quoted hermes/content hermes/cut-short
      hermes/valid-quoted kimi/content kimi/in-reasoning kimi/k3-syntax kimi/no-opening-markers kimi/valid-quoted
      llama-json/bare-object llama-json/function-tag llama-json/python-tag llama-json/valid-json-answer
      mistral/content mistral/name-suffix mistral/scrambled mistral/valid-quoted qwen-xml/no-opening-tag
      qwen-xml/second-call-only
    llama-cpp/: chat/cut-call chat/cut-text chat/http-500 chat/leaked-markup chat/parallel chat/plain-answer
      chat/two-turns
    replay/: list-content
    session/: ids-missing signed-call
    shapes/: hostile/choices-absent hostile/choices-empty hostile/choices-null-item hostile/choices-string
      hostile/choices-strings hostile/content-null hostile/content-number hostile/content-object hostile/content-strings
      hostile/delta-null hostile/finish-calls-without-call hostile/finish-number hostile/tool-calls-empty-object
      hostile/tool-calls-index-only hostile/tool-calls-junk-items hostile/tool-calls-string
    sse/: comment-keep-alive/after-an-id comment-keep-alive/bare-colon comment-keep-alive/chat keep-alive-as-data/comment-in-data
      keep-alive-as-data/empty-data no-space-after-colon/chat other-fields read-boundaries-and-crlf/mixed-line-ends
      split-surrogate-pair/empty-delta-between
    tool-choice/: finished-with-stop
- dialects: [openai-chat, openai-responses]
  cases:
    anthropic/: server-cuts-utf8/valid-replacement-character unvalidated-tool-input/valid-bare-literals
    approval/: allow allow-then-deny deny deny-then-allow free-around-denied free-before-gated never-answered
      no-context-injection not-for-skipped-calls/disabled
    bigint/: int64-limits past-64-bits past-double
    bounds/: calls-forever undeclared-forever
    cancel/: before-start between-turns during-tool
    chat/: arguments-as-object/valid-nested-object-as-fragment arguments-cumulative/valid-overlap arguments-cumulative/valid-prefix-chain
      arguments-double-encoded/no-object-inside arguments-double-encoded/object-in-a-string arguments-double-encoded/valid-json-in-a-value
      arguments-empty-or-null/valid-null-fragments arguments-invalid-json/valid-looks-broken arguments-resent-at-end/valid-equal-values
      content-as-array/valid-list-as-text empty-object-then-arguments/valid-nested eof-mid-call/complete-json
      error-object-mid-stream/valid-error-as-content filtered-mid-call finish-tool-calls-without-calls/valid-rounds-without-text
      groq-tool-use-failed/valid-code-in-arguments header-repeated/valid-doubled-name html-entities-in-arguments/valid-real-html
      id-duplicated-in-turn/valid-similar-ids parallel-all-index-zero/valid-braces-meet parallel-wrapper-as-call/valid-declared
      second-call-without-header/valid-objects-in-a-list truncated-by-length/after-a-whole-call truncated-by-length/inside-a-number
    concurrent/: one-cancelled one-ends-first one-fails own-approvals own-ids same-id two-sessions
    disabled/: no-op
    endings/: connection-reset cut-mid-answer cut-mid-arguments empty-after-tool empty-body empty-body-any-request
    endless/: arguments keep-alive line silence text
    finish/: length-mid-call
    http/: drop-after-call-then-success drop-in-call-then-success drop-in-text-then-success gzip html-error-page-then-success
      json-in-place-of-stream rate-limited rejected-after-tool retry-after-a-second retry-after-date retry-after-tool
      retry-after-unavailable server-error-persists server-error-then-success unauthorised valid-content-type-with-charset
      valid-error-page-as-answer valid-identity-encoding valid-rate-limit-headers valid-same-call-after-retry
    ids/: absent empty no-needless-rename reused-across-turns reused-from-history
    late/: after-a-failure after-the-answer
    leak/: glm/valid-hyphen-in-name harmony/analysis-before-answer harmony/valid-name-ends-in-commentary
      harmony/with-tokens mistral/valid-marker-in-arguments qwen-xml/content qwen-xml/valid-in-arguments
    nothing/: after-a-tool first-reply only-reasoning only-whitespace
    optional/: cut-mid-arguments invalid-json length-mid-call not-an-object valid-none-given
    order/: preface-then-call text-around-calls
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
    session/: after-broken-arguments after-cancel after-cancel-between-turns after-cancel-in-batch after-cut-answer
      after-cut-call after-empty-reply after-failed-request after-failure-in-call after-failure-mid-run
      after-max-turns after-token-limit after-tool-error after-unknown-tool allowed-id-reused awkward-values
      ids-reused limit-for-each-message many-messages resume-after-a-no resume-denied resume-free-first
      resume-gated-first resume-then-failure resume-two-gated same-message-twice signed-reasoning three-messages
      two-conversations
    size/: megabyte-arguments/4-kib-fragments megabyte-arguments/one-event megabyte-arguments/tiny-fragments
    sse/: comment-keep-alive/valid-comment-as-text keep-alive-as-data/valid-fragment-starts-with-colon
      read-boundaries-and-crlf/across-events read-boundaries-and-crlf/cr read-boundaries-and-crlf/crlf
      read-boundaries-and-crlf/crlf-byte-by-byte read-boundaries-and-crlf/one-write split-surrogate-pair/interleaved-calls
      split-surrogate-pair/valid-spelt-out unicode-line-separators/arguments unicode-line-separators/text
    tool-choice/: named required retried second-message tool-fails
    tool-timeout/: cancels-itself cancels-itself-beside-others cancels-itself-in-time hangs hangs-between-others
      slow-in-time then-another-message two-hang user-cancels
    unicode/: arguments-round-trip byte-split escape-split grapheme-split look-alikes/answer look-alikes/arguments
      look-alikes/history look-alikes/keys look-alikes/prompt look-alikes/result surrogate-split
- dialects: [openai-responses]
  cases:
    llama-cpp/: responses/cut-call-completed responses/http-500 responses/leaked-markup responses/two-turns
    order/: thinking-then-call
    responses/: arguments-only-in-done/arguments-done arguments-only-in-done/blank-in-the-item arguments-only-in-done/item-done
      arguments-only-in-done/valid-done-in-reverse completed-without-output done-marker failed/after-a-whole-call
      failed/error-event failed/inside-the-answer incomplete/content-filter incomplete/item-marked-incomplete
      item-done-missing/completed item-done-missing/incomplete item-done-missing/one-of-two item-done-missing/valid-equal-calls
      item-id-rotates/message item-id-rotates/reasoning-and-call item-id-rotates/valid-two-parts-in-one-item
      missing-end parallel-wrapper-as-call refusal server-tool/beside-a-call server-tool/mcp-call server-tool/web-search
      two-calls-one-index two-messages unknown-event
    sse/: comment-keep-alive/responses no-space-after-colon/responses
