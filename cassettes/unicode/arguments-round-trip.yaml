loopcheck: 1
id: unicode/arguments-round-trip
title: Arguments hold CJK and emoji
tier: spec
since: 1
why: >-
  A wrong codec or a second round of escaping gives the tool, or the model on the next turn, other
  text than the model wrote.
source: synthetic
turns:
  - calls:
      - name: send_message
        arguments: {to: 山田さん, text: 안녕하세요 👋🏼 你好 𠮷 مرحبا}
  - say: メッセージを送りました ✅
