# Known failures, written by loopcheck. Fill in an entry's `reason` to say why it is accepted;
# reasons survive a rewrite, comments do not.
baseline: 1
catalogue: 1
known:
  - {id: recorded, dialect: openai-chat, profile: default, rules: [execution.repeated], reason: ""}
