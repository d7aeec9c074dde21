loopcheck: 1
id: profile/strict-template/roles-alternate
title: A repeated call is skipped, on a strict chat template
tier: policy
since: 1
why: >-
  Some templates want user and assistant to alternate, and do not count calls or results. A note in
  a user message after a result breaks that.
source: https://github.com/ggml-org/llama.cpp/issues/19851
dialects: [openai-chat]
profile: strict-template
needs: [dedupe]
policy: {dedupe: true}
turns:
  - calls: [{name: search, arguments: {query: tide tables}}]
  - calls: [{name: search, arguments: {query: tide tables}, run: never}]
  - say: High tide is at six.
