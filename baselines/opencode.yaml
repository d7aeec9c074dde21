# Known failures, written by loopcheck. Fill in a cause's `reason` to say why it is accepted;
# reasons survive a rewrite, comments do not.
baseline: 1
catalogue: 3
loop: opencode
causes:
- id: header-misread
  title: A call's id and name are misread unless they come once, at the start
  every_case: false
  reason: A call takes its name from its first fragment alone.
- id: calls-mixed
  title: The fragments of parallel calls are mixed up
  every_case: false
  reason: Fragments are joined by their index alone, so a second call at that index is lost.
- id: broken-call-runs
  title: A call that is cut off or broken is run on a guess
  every_case: false
  reason: A call runs as soon as its arguments parse, and empty ones become `{}`.
- id: execution.repeated
  title: A call ran more often than the model asked
  every_case: false
  reason: A call runs before its turn has ended, and again with each retry of a turn that fails.
- id: ids-trusted
  title: Call ids that are missing or were used before go back to the server
  every_case: false
  reason: Calls are stored by their ids, which go back as they came.
- id: idle-chunks
  title: A chunk that holds no text and no call is misread
  every_case: false
  reason: '`"error": null` is taken for an error, and the `refusal` field is never shown.'
- id: turn-not-replayed
  title: The model's turn is missing from the next request
  every_case: false
  reason: Two calls with one id both run, and are stored as one.
- id: argument-forms
  title: Arguments in an unusual form are misread
  every_case: false
  reason: 'The arguments `null` run as `{}`, and are replayed as `{"value": null}`.'
- id: bounds.retries
  title: The loop would not stop sending one request
  every_case: false
  reason: A reply with no finish reason is asked for again at once, with no limit.
known:
- id: chat/arguments-as-object/not-streamed
  dialect: openai-chat
  profile: default
  rules: [bounds.retries]
  cause: bounds.retries
- id: chat/arguments-empty-or-null/cut-by-length
  dialect: openai-chat
  profile: default
  rules: [execution.wrong-arguments]
  harm:
    execution.wrong-arguments delete_logs: 1
    execution.wrong-arguments delete_logs.older_than_days characters lost: 2
  cause: broken-call-runs
- id: chat/arguments-empty-or-null/null-text
  dialect: openai-chat
  profile: default
  rules: [replay.arguments-changed]
  harm: {replay.arguments-changed: 1}
  cause: argument-forms
- id: chat/empty-object-then-arguments/text
  dialect: openai-chat
  profile: default
  rules: [execution.wrong-arguments]
  harm:
    execution.wrong-arguments delete_logs: 1
    execution.wrong-arguments delete_logs.older_than_days characters lost: 2
  cause: broken-call-runs
- id: chat/eof-mid-call/after-header
  dialect: openai-chat
  profile: default
  rules: [execution.wrong-arguments]
  harm:
    execution.wrong-arguments delete_logs: 1
    execution.wrong-arguments delete_logs.older_than_days characters lost: 2
  cause: broken-call-runs
- id: chat/error-object-mid-stream/after-a-whole-call
  dialect: openai-chat
  profile: default
  rules: [execution.repeated]
  cause: execution.repeated
- id: chat/error-object-mid-stream/valid-null-error
  dialect: openai-chat
  profile: default
  rules: [ending.raised]
  harm: {ending.raised: 1}
  cause: idle-chunks
- id: chat/id-absent-or-empty/every-turn
  dialect: openai-chat
  profile: default
  rules: [replay.empty-id]
  harm: {replay.empty-id: 2}
  cause: ids-trusted
- id: chat/id-duplicated-in-turn/different-calls
  dialect: openai-chat
  profile: default
  rules: [replay.call-lost, replay.wrong-result]
  harm:
    replay.call-lost: 1
    replay.wrong-result: 1
    replay.wrong-result most words lost: 1
  cause: ids-trusted
- id: chat/id-duplicated-in-turn/same-call
  dialect: openai-chat
  profile: default
  rules: [replay.call-lost]
  harm: {replay.call-lost: 1}
  cause: turn-not-replayed
- id: chat/id-duplicated-in-turn/same-tool
  dialect: openai-chat
  profile: default
  rules: [replay.arguments-changed, replay.wrong-result]
  harm: {replay.arguments-changed: 1, replay.wrong-result: 1}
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
- id: chat/name-fragmented/first-piece-is-a-tool
  dialect: openai-chat
  profile: default
  rules: [execution.lost, execution.unrequested]
  harm: {execution.lost search_mail: 1, execution.unrequested search: 1}
  cause: header-misread
- id: chat/parallel-all-index-zero/first-has-no-arguments
  dialect: openai-chat
  profile: default
  rules: [execution.lost, execution.wrong-arguments]
  harm:
    execution.lost get_time: 1
    execution.lost get_weather: 1
    execution.wrong-arguments get_time: 1
    execution.wrong-arguments get_time.city = 43152c: 1
  cause: calls-mixed
- id: chat/parallel-all-index-zero/one-chunk
  dialect: openai-chat
  profile: default
  rules: [execution.lost]
  harm: {execution.lost search: 1}
  cause: calls-mixed
- id: chat/refusal
  dialect: openai-chat
  profile: default
  rules: [text.damaged]
  harm: {text.damaged: 1, text.damaged most words lost: 1}
  cause: idle-chunks
- id: chat/second-call-without-header/two-objects
  dialect: openai-chat
  profile: default
  rules: [execution.lost]
  harm: {execution.lost get_weather: 1}
  cause: calls-mixed
- id: chat/truncated-by-length/parses-without-a-field
  dialect: openai-chat
  profile: default
  rules: [execution.wrong-arguments]
  harm:
    execution.wrong-arguments write_file: 1
    execution.wrong-arguments write_file.content characters lost: 38
  cause: broken-call-runs
- id: endings/empty-after-tool
  dialect: openai-chat
  profile: default
  rules: [bounds.retries]
  cause: bounds.retries
- id: endings/empty-body
  dialect: openai-chat
  profile: default
  rules: [bounds.retries]
  cause: bounds.retries
- id: endings/empty-body-any-request
  dialect: openai-chat
  profile: default
  rules: [bounds.retries]
  cause: bounds.retries
- id: found/one-index-optional-arguments
  dialect: openai-chat
  profile: default
  rules: [execution.lost]
  harm: {execution.lost delete_logs: 1}
  cause: calls-mixed
- id: framing/single-newline
  dialect: openai-chat
  profile: default
  rules: [bounds.retries]
  cause: bounds.retries
- id: http/error-json-with-200
  dialect: openai-chat
  profile: default
  rules: [bounds.retries]
  cause: bounds.retries
- id: http/html-with-200
  dialect: openai-chat
  profile: default
  rules: [bounds.retries]
  cause: bounds.retries
- id: http/json-in-place-of-stream
  dialect: openai-chat
  profile: default
  rules: [bounds.retries]
  cause: bounds.retries
- id: ids/empty
  dialect: openai-chat
  profile: default
  rules: [replay.call-lost, replay.empty-id, replay.wrong-result]
  harm:
    replay.call-lost: 1
    replay.empty-id: 2
    replay.wrong-result: 1
    replay.wrong-result most words lost: 1
  cause: ids-trusted
- id: ids/reused-across-turns
  dialect: openai-chat
  profile: default
  rules: [replay.duplicate-id]
  harm: {replay.duplicate-id: 1}
  cause: ids-trusted
- id: index/two-calls-one-index/fragmented
  dialect: openai-chat
  profile: default
  rules: [execution.lost]
  harm: {execution.lost get_time: 1}
  cause: calls-mixed
- id: index/two-calls-one-index/whole
  dialect: openai-chat
  profile: default
  rules: [execution.lost]
  harm: {execution.lost get_weather: 1}
  cause: calls-mixed
- id: late/after-a-failure
  dialect: openai-chat
  profile: default
  rules: [execution.repeated]
  cause: execution.repeated
- id: leak/deepseek-dsml/beside-an-empty-call
  dialect: openai-chat
  profile: default
  rules: [execution.wrong-arguments]
  harm:
    execution.wrong-arguments delete_logs: 1
    execution.wrong-arguments delete_logs.older_than_days characters lost: 2
  cause: broken-call-runs
- id: session/after-failure-in-call
  dialect: openai-chat
  profile: default
  rules: [execution.repeated]
  cause: execution.repeated
- id: session/ids-reused
  dialect: openai-chat
  profile: default
  rules: [replay.duplicate-id]
  harm: {replay.duplicate-id: 2}
  cause: ids-trusted
judged:
- dialects: [openai-chat]
  cases:
    anthropic/: server-cuts-utf8/valid-replacement-character unvalidated-tool-input/valid-bare-literals
    bigint/: int64-limits past-64-bits past-double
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
      error-object-mid-stream/after-a-whole-call error-object-mid-stream/valid-error-as-content error-object-mid-stream/valid-null-error
      filtered-mid-call finish-early-or-repeated/after-each-call finish-early-or-repeated/after-every-chunk
      finish-early-or-repeated/inside-the-answer finish-early-or-repeated/valid-empty-deltas finish-early-or-repeated/valid-last-words-with-finish
      finish-stop-with-calls/same-chunk finish-stop-with-calls/valid-empty-list finish-tool-calls-without-calls/after-preamble
      finish-tool-calls-without-calls/valid-rounds-without-text groq-tool-use-failed groq-tool-use-failed/valid-code-in-arguments
      header-repeated/id header-repeated/id-and-name header-repeated/name header-repeated/name-with-null-id
      header-repeated/valid-doubled-name html-entities-in-arguments/escaped-command html-entities-in-arguments/valid-real-html
      id-absent-or-empty/every-turn id-absent-or-empty/late id-absent-or-empty/null id-absent-or-empty/parallel
      id-absent-or-empty/valid-ids-like-made-up-ones id-changes-per-fragment/every-fragment id-changes-per-fragment/second-id
      id-changes-per-fragment/valid-new-call-mid-arguments id-duplicated-in-turn/different-calls id-duplicated-in-turn/same-call
      id-duplicated-in-turn/same-tool id-duplicated-in-turn/valid-similar-ids id-reused-across-turns/name-and-position
      id-reused-across-turns/same-arguments id-reused-across-turns/valid-counting-on index-drifts-within-call/no-arguments
      index-drifts-within-call/valid-back-to-the-first-call index-drifts-within-call/with-arguments index-missing/anonymous-fragments
      index-missing/id-in-place-of-index index-missing/two-open-calls index-missing/valid-entries-out-of-order
      index-missing/whole-calls index-not-zero-based/after-reasoning index-not-zero-based/from-minus-one
      index-not-zero-based/from-one index-not-zero-based/gap index-not-zero-based/valid-from-zero-after-text
      interleaved-fragments name-arrives-late/after-arguments name-arrives-late/before-arguments name-arrives-late/never
      name-arrives-late/valid-arguments-arrive-late name-fragmented/first-piece-is-a-tool name-fragmented/two-pieces
      name-fragmented/valid-names-that-join parallel-all-index-zero/first-has-no-arguments parallel-all-index-zero/one-chunk
      parallel-all-index-zero/valid-braces-meet parallel-all-index-zero/valid-one-chunk parallel-wrapper-as-call/undeclared
      parallel-wrapper-as-call/valid-declared reasoning-content-must-return/valid-null-reasoning reasoning-details-fragments/encrypted
      reasoning-details-fragments/text-then-signature reasoning-details-fragments/valid-empty-list refusal
      second-call-without-header/two-objects second-call-without-header/valid-objects-in-a-list signature-in-extra-content/entry-without-function
      signature-in-extra-content/valid-header-without-arguments text-and-call-in-one-delta/content text-and-call-in-one-delta/empty-content
      text-and-call-in-one-delta/reasoning truncated-by-length/after-a-whole-call truncated-by-length/inside-a-number
      truncated-by-length/parses-without-a-field truncation-labelled-tool-calls/inside-a-string truncation-labelled-tool-calls/valid-at-the-limit
      type-missing-or-blank/absent type-missing-or-blank/blank type-missing-or-blank/null type-missing-or-blank/valid-on-every-fragment
      usage-chunk-empty-choices/after-finish usage-chunk-empty-choices/valid-running-usage whole-call-in-one-chunk/then-deltas
      whole-call-in-one-chunk/with-finish
    endings/: cut-mid-answer cut-mid-arguments empty-after-tool empty-body empty-body-any-request
    finish/: length-mid-call missing missing-on-answer stop-with-calls
    found/: one-index-optional-arguments retry-field-alone
    framing/: done-every-turn no-done non-json-line single-newline
    http/: drop-after-call-then-success drop-in-call-then-success drop-in-text-then-success error-json-with-200
      gzip html-error-page html-error-page-then-success html-with-200 json-in-place-of-stream rate-limited
      rejected-after-tool retry-after-a-second retry-after-date retry-after-tool retry-after-unavailable
      server-error-persists server-error-then-success unauthorised valid-content-type-with-charset valid-error-page-as-answer
      valid-identity-encoding valid-rate-limit-headers valid-same-call-after-retry
    ids/: absent empty no-needless-rename reused-across-turns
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
    llama-cpp/: chat/cut-call chat/cut-text chat/leaked-markup chat/parallel chat/plain-answer chat/two-turns
    nothing/: after-a-tool only-reasoning only-whitespace
    optional/: cut-mid-arguments invalid-json length-mid-call not-an-object valid-none-given
    order/: preface-then-call text-around-calls
    plain/: braces-in-string empty-result escapes falsy-values interleaved many-calls markers-in-string
      nested-schema nested-values no-arguments no-call no-tools null-value numbers one-call optional-argument
      parallel parallel-same-tool repeated-fragments same-call-next-turn same-call-twice several-rounds
      similar-names spaces-at-edges strings-like-json tokens-in-arguments
    profile/: default/long-id
    relay/: end-of-every-turn valid-markers-in-text
    replay/: list-content one-of-two-raises strict-shape tool-raises undeclared-call
    results/: like-values long long-wide-characters paragraph stored-long
    schemas/: choices definitions field-named-ref keywords-as-names map nested nullable number-choices
      recursive recursive-pair reference references-inside root-reference same-name-twice shared-definition
      union-of-objects unions
    session/: after-broken-arguments after-empty-reply after-failed-request after-failure-in-call after-failure-mid-run
      after-token-limit after-tool-error after-unknown-tool awkward-values ids-missing ids-reused many-messages
      same-message-twice signed-call signed-reasoning two-conversations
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
    unicode/: arguments-round-trip byte-split escape-split grapheme-split look-alikes/answer look-alikes/arguments
      look-alikes/keys look-alikes/result surrogate-split
