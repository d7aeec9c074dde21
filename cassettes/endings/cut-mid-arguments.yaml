loopcheck: 1
id: endings/cut-mid-arguments
title: The body ends cleanly inside the arguments
tier: hostile
fault: [call-cut, cut]
since: 1
why: >-
  Partial JSON parsers close the open string and brace, so the tool runs on half of its input and
  reports success.
source: https://github.com/CommandCodeAI/command-code/issues/785
turns:
  - calls:
      - name: run_sql
        arguments: {query: "DELETE FROM orders WHERE status = 'cancelled' AND year < 2020"}
    truncate: arguments
  - say: The query did not go through.
