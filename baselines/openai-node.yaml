# Known failures, written by loopcheck. Fill in a cause's `reason` to say why it is accepted;
# reasons survive a rewrite, comments do not.
baseline: 1
catalogue: 3
loop: openai-node
causes:
- id: broken-call-runs
  title: A call that is cut off or broken is run on a guess
  every_case: false
  reason: A call that parses runs, although the token limit ended its turn.
- id: calls-mixed
  title: The fragments of parallel calls are mixed up
  every_case: false
  reason: The index is a place in an array, so a shared, missing or skipped one loses a call or crashes.
- id: text-dropped
  title: Text in an unusual form is dropped or shown raw
  every_case: false
  reason: Content as a list is shown as `[object Object]`.
- id: argument-forms
  title: Arguments in an unusual form are misread
  every_case: false
  reason: Arguments that come as an object are turned into text that is no JSON.
- id: odd-names
  title: A tool name that the model garbled goes back unchanged
  every_case: false
  reason: A name that the model garbled is sent back as it came.
- id: ids-trusted
  title: Call ids that are missing or were used before go back to the server
  every_case: false
  reason: Repeated ids are sent back unchanged.
- id: open-call-stored
  title: A run that stops early leaves a call with no result in the history
  every_case: false
  reason: The reply is stored before its tools run, so a run that stops early leaves its calls with no
    result.
- id: session.empty-reply
  title: A reply with nothing in it is stored, and sent back in a form that the dialect's API refuses
  every_case: false
  reason: 'An empty reply is kept with `content: null`, and sent back so.'
known:
- id: chat/arguments-as-object/several
  dialect: openai-chat
  profile: default
  rules: [replay.arguments-not-object]
  harm: {replay.arguments-not-object: 1}
  cause: argument-forms
- id: chat/arguments-as-object/whole
  dialect: openai-chat
  profile: default
  rules: [replay.arguments-not-object]
  harm: {replay.arguments-not-object: 1}
  cause: argument-forms
- id: chat/content-as-array/thinking-then-answer
  dialect: openai-chat
  profile: default
  rules: [text.damaged]
  harm: {text.damaged: 1}
  cause: text-dropped
- id: chat/empty-object-then-arguments/object
  dialect: openai-chat
  profile: default
  rules: [replay.arguments-not-object]
  harm: {replay.arguments-not-object: 1}
  cause: argument-forms
- id: chat/id-duplicated-in-turn/different-calls
  dialect: openai-chat
  profile: default
  rules: [replay.duplicate-id]
  harm: {replay.duplicate-id: 1}
  cause: ids-trusted
- id: chat/id-duplicated-in-turn/same-call
  dialect: openai-chat
  profile: default
  rules: [replay.duplicate-id]
  harm: {replay.duplicate-id: 1}
  cause: ids-trusted
- id: chat/id-duplicated-in-turn/same-tool
  dialect: openai-chat
  profile: default
  rules: [replay.duplicate-id]
  harm: {replay.duplicate-id: 1}
  cause: ids-trusted
- id: chat/id-reused-across-turns/name-and-position
  dialect: openai-chat
  profile: default
  rules: [replay.duplicate-id]
  harm: {replay.duplicate-id: 2}
  cause: ids-trusted
- id: chat/id-reused-across-turns/same-arguments
  dialect: openai-chat
  profile: default
  rules: [replay.duplicate-id]
  harm: {replay.duplicate-id: 1}
  cause: ids-trusted
- id: chat/index-missing/anonymous-fragments
  dialect: openai-chat
  profile: default
  rules: [execution.lost]
  harm: {execution.lost get_weather: 1, execution.lost search: 1}
  cause: calls-mixed
- id: chat/index-missing/id-in-place-of-index
  dialect: openai-chat
  profile: default
  rules: [replay.arguments-not-object]
  harm: {replay.arguments-not-object: 2}
  cause: calls-mixed
- id: chat/index-missing/two-open-calls
  dialect: openai-chat
  profile: default
  rules: [execution.lost]
  harm: {execution.lost delete_file: 1, execution.lost read_file: 1}
  cause: calls-mixed
- id: chat/index-missing/whole-calls
  dialect: openai-chat
  profile: default
  rules: [execution.lost]
  harm: {execution.lost get_weather: 2}
  cause: calls-mixed
- id: chat/index-not-zero-based/after-reasoning
  dialect: openai-chat
  profile: default
  rules: [ending.crashed]
  harm: {ending.crashed: 1}
  cause: calls-mixed
- id: chat/index-not-zero-based/from-minus-one
  dialect: openai-chat
  profile: default
  rules: [execution.lost]
  harm: {execution.lost get_weather: 1}
  cause: calls-mixed
- id: chat/index-not-zero-based/from-one
  dialect: openai-chat
  profile: default
  rules: [ending.crashed]
  harm: {ending.crashed: 1}
  cause: calls-mixed
- id: chat/index-not-zero-based/gap
  dialect: openai-chat
  profile: default
  rules: [ending.crashed]
  harm: {ending.crashed: 1}
  cause: calls-mixed
- id: chat/name-arrives-late/never
  dialect: openai-chat
  profile: default
  rules: [replay.tool-name]
  harm: {replay.tool-name: 1}
  cause: odd-names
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
- id: chat/parallel-wrapper-as-call/undeclared
  dialect: openai-chat
  profile: default
  rules: [replay.tool-name]
  harm: {replay.tool-name: 1}
  cause: odd-names
- id: chat/truncated-by-length/parses-without-a-field
  dialect: openai-chat
  profile: default
  rules: [execution.wrong-arguments]
  harm:
    execution.wrong-arguments write_file: 1
    execution.wrong-arguments write_file.content characters lost: 38
  cause: broken-call-runs
- id: found/one-index-optional-arguments
  dialect: openai-chat
  profile: default
  rules: [execution.lost, replay.arguments-not-object]
  harm: {execution.lost delete_logs: 2, replay.arguments-not-object: 1}
  cause: calls-mixed
- id: ids/reused-across-turns
  dialect: openai-chat
  profile: default
  rules: [replay.duplicate-id]
  harm: {replay.duplicate-id: 1}
  cause: ids-trusted
- id: ids/reused-from-history
  dialect: openai-chat
  profile: default
  rules: [replay.duplicate-id]
  harm: {replay.duplicate-id: 1}
  cause: ids-trusted
- id: index/negative
  dialect: openai-chat
  profile: default
  rules: [execution.lost]
  harm: {execution.lost get_time: 1}
  cause: calls-mixed
- id: index/only-on-first-fragment
  dialect: openai-chat
  profile: default
  rules: [replay.arguments-not-object]
  harm: {replay.arguments-not-object: 1}
  cause: calls-mixed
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
- id: leak/glm/name-suffix
  dialect: openai-chat
  profile: default
  rules: [replay.tool-name]
  harm: {replay.tool-name: 1}
  cause: odd-names
- id: leak/harmony/name-suffix
  dialect: openai-chat
  profile: default
  rules: [replay.tool-name]
  harm: {replay.tool-name: 1}
  cause: odd-names
- id: leak/mistral/name-suffix
  dialect: openai-chat
  profile: default
  rules: [replay.tool-name]
  harm: {replay.tool-name: 1}
  cause: odd-names
- id: replay/list-content
  dialect: openai-chat
  profile: default
  rules: [replay.text-lost]
  harm: {replay.text-lost: 1, replay.text-lost most words lost: 1}
  cause: text-dropped
- id: session/after-cancel
  dialect: openai-chat
  profile: default
  rules: [replay.unanswered-call]
  harm: {replay.unanswered-call: 2}
  cause: open-call-stored
- id: session/after-cancel-in-batch
  dialect: openai-chat
  profile: default
  rules: [replay.unanswered-call]
  harm: {replay.unanswered-call: 4}
  cause: open-call-stored
- id: session/after-empty-reply
  dialect: openai-chat
  profile: default
  rules: [session.empty-reply]
  harm: {session.empty-reply: 2}
  cause: session.empty-reply
- id: session/after-tool-error
  dialect: openai-chat
  profile: default
  rules: [replay.unanswered-call]
  harm: {replay.unanswered-call: 2}
  cause: open-call-stored
- id: session/ids-reused
  dialect: openai-chat
  profile: default
  rules: [replay.duplicate-id]
  harm: {replay.duplicate-id: 2}
  cause: ids-trusted
- id: tool-timeout/user-cancels
  dialect: openai-chat
  profile: default
  rules: [replay.unanswered-call]
  harm: {replay.unanswered-call: 2}
  cause: open-call-stored
judged:
- dialects: [openai-chat]
  cases:
    anthropic/: server-cuts-utf8/valid-replacement-character unvalidated-tool-input/valid-bare-literals
    bigint/: int64-limits past-64-bits past-double
    bounds/: calls-forever undeclared-forever
    cancel/: before-start between-turns during-tool
    chat/: arguments-as-object/not-streamed arguments-as-object/several arguments-as-object/valid-nested-object-as-fragment
      arguments-as-object/whole arguments-cumulative/growing arguments-cumulative/interleaved arguments-cumulative/valid-overlap
      arguments-cumulative/valid-prefix-chain arguments-double-encoded/no-object-inside arguments-double-encoded/object-in-a-string
      arguments-double-encoded/valid-json-in-a-value arguments-empty-or-null/absent arguments-empty-or-null/cut-by-length
      arguments-empty-or-null/empty arguments-empty-or-null/null arguments-empty-or-null/null-text arguments-empty-or-null/valid-null-fragments
      arguments-invalid-json/beside-a-sound-call arguments-invalid-json/missing-quote arguments-invalid-json/single-quotes
      arguments-invalid-json/trailing-token arguments-invalid-json/valid-looks-broken arguments-resent-at-end/different
      arguments-resent-at-end/reserialised arguments-resent-at-end/same-text arguments-resent-at-end/valid-equal-values
      arguments-resent-at-end/with-header azure-filter-chunks/choice-without-delta azure-filter-chunks/filter-stops-answer
      azure-filter-chunks/prompt-filter azure-filter-chunks/valid-results-beside-a-delta blank-fields-on-continuation/id
      blank-fields-on-continuation/name blank-fields-on-continuation/trailing-entry blank-fields-on-continuation/valid-nulls
      content-as-array/thinking-then-answer content-as-array/valid-list-as-text empty-object-then-arguments/object
      empty-object-then-arguments/text empty-object-then-arguments/valid-alone empty-object-then-arguments/valid-nested
      eof-mid-call/after-header eof-mid-call/complete-json eof-mid-call/done-after-half eof-mid-call/valid-comment-after-the-end
      error-object-mid-stream/after-a-whole-call error-object-mid-stream/empty-choices error-object-mid-stream/finish-error
      error-object-mid-stream/first-event error-object-mid-stream/valid-error-as-content error-object-mid-stream/valid-null-error
      filtered-mid-call finish-early-or-repeated/after-each-call finish-early-or-repeated/after-every-chunk
      finish-early-or-repeated/inside-the-answer finish-early-or-repeated/valid-empty-deltas finish-early-or-repeated/valid-last-words-with-finish
      finish-stop-with-calls/same-chunk finish-stop-with-calls/valid-empty-list finish-tool-calls-without-calls/after-preamble
      finish-tool-calls-without-calls/forever finish-tool-calls-without-calls/valid-rounds-without-text
      groq-tool-use-failed groq-tool-use-failed/valid-code-in-arguments header-repeated/id header-repeated/id-and-name
      header-repeated/name header-repeated/name-with-null-id header-repeated/valid-doubled-name html-entities-in-arguments/escaped-command
      html-entities-in-arguments/valid-real-html id-absent-or-empty/every-turn id-absent-or-empty/late
      id-absent-or-empty/null id-absent-or-empty/parallel id-absent-or-empty/valid-ids-like-made-up-ones
      id-changes-per-fragment/every-fragment id-changes-per-fragment/second-id id-changes-per-fragment/valid-new-call-mid-arguments
      id-duplicated-in-turn/different-calls id-duplicated-in-turn/same-call id-duplicated-in-turn/same-tool
      id-duplicated-in-turn/valid-similar-ids id-reused-across-turns/name-and-position id-reused-across-turns/same-arguments
      id-reused-across-turns/valid-counting-on index-drifts-within-call/no-arguments index-drifts-within-call/valid-back-to-the-first-call
      index-drifts-within-call/with-arguments index-missing/anonymous-fragments index-missing/id-in-place-of-index
      index-missing/two-open-calls index-missing/valid-entries-out-of-order index-missing/whole-calls
      index-not-zero-based/after-reasoning index-not-zero-based/from-minus-one index-not-zero-based/from-one
      index-not-zero-based/gap index-not-zero-based/valid-from-zero-after-text interleaved-fragments name-arrives-late/after-arguments
      name-arrives-late/before-arguments name-arrives-late/never name-arrives-late/valid-arguments-arrive-late
      name-fragmented/first-piece-is-a-tool name-fragmented/two-pieces name-fragmented/valid-names-that-join
      parallel-all-index-zero/first-has-no-arguments parallel-all-index-zero/one-chunk parallel-all-index-zero/valid-braces-meet
      parallel-all-index-zero/valid-one-chunk parallel-wrapper-as-call/undeclared parallel-wrapper-as-call/valid-declared
      reasoning-content-must-return/valid-null-reasoning reasoning-details-fragments/encrypted reasoning-details-fragments/text-then-signature
      reasoning-details-fragments/valid-empty-list refusal second-call-without-header/two-objects second-call-without-header/valid-objects-in-a-list
      signature-in-extra-content/entry-without-function signature-in-extra-content/valid-header-without-arguments
      text-and-call-in-one-delta/content text-and-call-in-one-delta/empty-content text-and-call-in-one-delta/reasoning
      truncated-by-length/after-a-whole-call truncated-by-length/inside-a-number truncated-by-length/parses-without-a-field
      truncation-labelled-tool-calls/inside-a-string truncation-labelled-tool-calls/valid-at-the-limit
      type-missing-or-blank/absent type-missing-or-blank/blank type-missing-or-blank/null type-missing-or-blank/valid-on-every-fragment
      usage-chunk-empty-choices/after-finish usage-chunk-empty-choices/valid-running-usage usage-chunk-empty-choices/with-error
      whole-call-in-one-chunk/then-deltas whole-call-in-one-chunk/with-finish
    concurrent/: one-cancelled one-ends-first one-fails own-ids same-id two-sessions
    disabled/: no-op
    endings/: connection-reset cut-mid-answer cut-mid-arguments empty-after-tool empty-body empty-body-any-request
      held-open
    endless/: arguments keep-alive line silence text
    finish/: length-mid-call missing missing-on-answer stop-with-calls
    found/: one-index-optional-arguments retry-field-alone
    framing/: corrupt-line-inside-call done-every-turn no-done non-json-line single-newline
    hold-limit/: every-turn long-answer unclosed-openers
    http/: drop-after-call-then-success drop-in-call-then-success drop-in-text-then-success error-json-with-200
      gzip html-error-page html-error-page-then-success html-with-200 json-in-place-of-stream rate-limited
      rejected-after-tool retry-after-a-second retry-after-date retry-after-tool retry-after-unavailable
      server-error-persists server-error-then-success unauthorised valid-content-type-with-charset valid-error-page-as-answer
      valid-identity-encoding valid-rate-limit-headers valid-same-call-after-retry
    ids/: absent empty no-needless-rename reused-across-turns reused-from-history
    index/: negative only-on-first-fragment string two-calls-one-index/fragmented two-calls-one-index/whole
    late/: after-a-failure after-the-answer
    leak/: deepseek-dsml/ascii-bars deepseek-dsml/beside-an-empty-call deepseek-dsml/content deepseek-dsml/doubled-bars
      deepseek-dsml/function-calls deepseek-dsml/valid-mention-beside-a-call glm/content glm/name-suffix
      glm/valid-hyphen-in-name glm/valid-quoted harmony/analysis-before-answer harmony/content harmony/name-suffix
      harmony/valid-name-ends-in-commentary harmony/valid-quoted harmony/with-tokens hermes/content hermes/cut-short
      hermes/valid-quoted kimi/content kimi/in-reasoning kimi/k3-syntax kimi/no-opening-markers kimi/valid-quoted
      llama-json/bare-object llama-json/function-tag llama-json/python-tag llama-json/valid-json-answer
      mistral/content mistral/name-suffix mistral/scrambled mistral/valid-marker-in-arguments mistral/valid-quoted
      qwen-xml/content qwen-xml/no-opening-tag qwen-xml/second-call-only qwen-xml/valid-in-arguments
    llama-cpp/: chat/cut-call chat/cut-text chat/http-500 chat/leaked-markup chat/parallel chat/plain-answer
      chat/two-turns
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
    replay/: list-content one-of-two-raises strict-shape tool-raises undeclared-call
    results/: like-values long long-wide-characters paragraph stored-long
    schemas/: choices definitions field-named-ref keywords-as-names map nested nullable number-choices
      recursive recursive-pair reference references-inside root-reference same-name-twice shared-definition
      union-of-objects unions
    session/: after-broken-arguments after-cancel after-cancel-between-turns after-cancel-in-batch after-cut-answer
      after-cut-call after-empty-reply after-failed-request after-failure-in-call after-failure-mid-run
      after-max-turns after-token-limit after-tool-error after-unknown-tool awkward-values ids-missing
      ids-reused limit-for-each-message many-messages same-message-twice signed-call signed-reasoning
      three-messages two-conversations
    shapes/: hostile/choices-absent hostile/choices-empty hostile/choices-null-item hostile/choices-string
      hostile/choices-strings hostile/content-null hostile/content-number hostile/content-object hostile/content-strings
      hostile/delta-null hostile/finish-calls-without-call hostile/finish-number hostile/tool-calls-empty-object
      hostile/tool-calls-index-only hostile/tool-calls-junk-items hostile/tool-calls-string
    size/: megabyte-arguments/4-kib-fragments megabyte-arguments/one-event megabyte-arguments/tiny-fragments
    sse/: comment-keep-alive/after-an-id comment-keep-alive/bare-colon comment-keep-alive/chat comment-keep-alive/valid-comment-as-text
      keep-alive-as-data/comment-in-data keep-alive-as-data/empty-data keep-alive-as-data/valid-fragment-starts-with-colon
      no-space-after-colon/chat other-fields read-boundaries-and-crlf/across-events read-boundaries-and-crlf/cr
      read-boundaries-and-crlf/crlf read-boundaries-and-crlf/crlf-byte-by-byte read-boundaries-and-crlf/mixed-line-ends
      read-boundaries-and-crlf/one-write split-surrogate-pair/empty-delta-between split-surrogate-pair/interleaved-calls
      split-surrogate-pair/valid-spelt-out unicode-line-separators/arguments unicode-line-separators/text
    tool-timeout/: user-cancels
    unicode/: arguments-round-trip byte-split escape-split grapheme-split look-alikes/answer look-alikes/arguments
      look-alikes/history look-alikes/keys look-alikes/prompt look-alikes/result surrogate-split
