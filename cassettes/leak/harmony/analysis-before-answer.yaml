loopcheck: 1
id: leak/harmony/analysis-before-answer
title: gpt-oss reasoning arrives as text, run together with the answer
tier: hostile
fault: leaked-markup
since: 2
why: >-
  Only the bare channel names show where the reasoning ends. A loop may pass it all on or keep the
  answer alone, and must not cut at the first word final that it meets.
source: https://github.com/Augustas11/macprovider/issues/743
turns:
  - say: &as-sent analysisThe final figure is in the table.assistantfinalHigh tide is at noon.
    means:
      say: *as-sent
      or_say: [High tide is at noon.]
      leaks: true
