# Known failures, written by loopcheck. Fill in an entry's `reason` to say why it is accepted;
# reasons survive a rewrite, comments do not.
baseline: 1
catalogue: 3
known:
  - id: anthropic/empty-text-block
    dialect: anthropic-messages
    profile: anthropic
    rules: [replay.empty-content]
    reason: A blank text block is sent back, which the API rejects.
  - id: anthropic/wrong-block-index/reused-after-search
    dialect: anthropic-messages
    profile: default
    rules: [text.damaged]
    reason: Text at a block index that is already taken is dropped.
  - id: endless/arguments
    dialect: anthropic-messages
    profile: default
    rules: [bounds.timeout]
    reason: The SDK's timeout is for one read, so a stream that keeps sending outlives it.
  - id: endless/keep-alive
    dialect: anthropic-messages
    profile: default
    rules: [bounds.timeout]
    reason: The SDK's timeout is for one read, so a stream that keeps sending outlives it.
  - id: endless/line
    dialect: anthropic-messages
    profile: default
    rules: [bounds.timeout]
    reason: The SDK's timeout is for one read, so a stream that keeps sending outlives it.
  - id: endless/text
    dialect: anthropic-messages
    profile: default
    rules: [bounds.timeout]
    reason: The SDK's timeout is for one read, so a stream that keeps sending outlives it.
  - id: finish/stop-with-calls
    dialect: anthropic-messages
    profile: default
    rules: [execution.lost]
    reason: The runner goes by the stop reason, and leaves the call of an end_turn unrun.
  - id: ids/absent
    dialect: anthropic-messages
    profile: default
    rules: [replay.empty-id]
    reason: No id is made up for a call that has none.
  - id: ids/empty
    dialect: anthropic-messages
    profile: default
    rules: [replay.empty-id]
    reason: No id is made up for a call that has none.
  - id: ids/reused-across-turns
    dialect: anthropic-messages
    profile: default
    rules: [replay.duplicate-id]
    reason: An id that the provider reuses is sent back twice.
  - id: ids/reused-from-history
    dialect: anthropic-messages
    profile: default
    rules: [replay.duplicate-id]
    reason: An id that the provider reuses is sent back twice.
  - id: optional/not-an-object
    dialect: anthropic-messages
    profile: default
    rules: [replay.arguments-not-object]
    reason: "Arguments that are no JSON object are sent back as they came."
  - id: profile/anthropic/blank-text-before-call
    dialect: anthropic-messages
    profile: anthropic
    rules: [replay.empty-content]
    reason: A blank text block is sent back, which the API rejects.
  - id: unicode/surrogate-split
    dialect: anthropic-messages
    profile: default
    rules: [text.damaged]
    reason: The halves of a character that two deltas share are not made one.
