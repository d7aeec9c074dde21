# Known failures, written by loopcheck. Fill in an entry's `reason` to say why it is accepted;
# reasons survive a rewrite, comments do not.
baseline: 1
catalogue: 3
known:
  - id: endings/empty-after-tool
    dialect: gemini
    profile: default
    rules: [ending.empty]
    reason: "A body with no event counts as the end of the answer."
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
    reason: >-
      A call runs on its first part; the part with its arguments is sent back as a nameless call.
  - id: gemini/nameless-continuation-parts/valid-call-without-args
    dialect: gemini
    profile: default
    rules: [execution.lost, replay.unanswered-call]
    reason: A call with no args is neither run nor answered.
  - id: gemini/usage-only-chunks
    dialect: gemini
    profile: default
    rules: [ending.raised, execution.repeated]
    reason: >-
      After a last chunk without candidates, the results are dropped and the request is repeated,
      tools and all.
  - id: ids/reused-across-turns
    dialect: gemini
    profile: default
    rules: [replay.duplicate-id]
    reason: An id that the provider reuses is sent back twice.
  - id: ids/reused-from-history
    dialect: gemini
    profile: default
    rules: [replay.duplicate-id]
    reason: An id that the provider reuses is sent back twice.
  - id: sse/comment-keep-alive/gemini
    dialect: gemini
    profile: default
    rules: [ending.raised]
    reason: 'The SDK reads only lines that start with "data: ", and raises on other valid SSE.'
  - id: sse/no-space-after-colon/gemini
    dialect: gemini
    profile: default
    rules: [ending.raised]
    reason: 'The SDK reads only lines that start with "data: ", and raises on other valid SSE.'
  - id: sse/split-surrogate-pair/gemini-parts
    dialect: gemini
    profile: default
    rules: [replay.text-lost, text.damaged]
    reason: The halves of a character that two deltas share are not made one.
  - id: unicode/surrogate-split
    dialect: gemini
    profile: default
    rules: [text.damaged]
    reason: The halves of a character that two deltas share are not made one.
