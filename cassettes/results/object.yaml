loopcheck: 1
id: results/object
title: A tool returns an object with true, null and an apostrophe
tier: spec
since: 3
why: >-
  `str()` gives a Python repr, and a template string in JavaScript gives `[object Object]`.
source: https://github.com/microsoft/autogen/pull/7873
needs: [rich-results]
tools:
  - name: get_order
    returns: {paid: true, note: null, owner: "O'Neil"}
turns:
  - calls: [{name: get_order}]
  - say: The order is paid.
