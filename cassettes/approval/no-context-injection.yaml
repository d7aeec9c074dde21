loopcheck: 1
id: approval/no-context-injection
title: Approvals are on, and the model calls nothing
tier: policy
since: 1
why: >-
  A loop that fetches context before the first turn runs a gated tool behind the user's back. Here
  nothing may run, and nobody is asked.
source: synthetic
needs: [approval]
policy: {approval: [search_documents]}
user: {approvals: [deny]}
prompt: What do my documents say about the lease?
tools:
  - {name: search_documents, takes: {query: string}}
turns:
  - say: Which lease do you mean?
expect:
  approvals: 0
  max_requests: 1
