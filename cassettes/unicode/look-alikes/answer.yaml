loopcheck: 1
id: unicode/look-alikes/answer
title: The answer holds characters that have look-alikes
tier: spec
since: 3
why: >-
  The user copies a command, a name or code out of the answer. If it was tidied on the way, it looks
  right and does not work.
source: synthetic
turns:
  - say: "Caf\u00e9 cafe\u0301 \u212b \ufb01le \uff21\u00b2\u2026 Stra\u00dfe\r\n\
      \tx  = 1 \n\n\n  10\u00a0kg\u202f!\u3000y\rz a\u200bb\u200cc\u200dd\u2060e\u00adf\ufeffg\
      \ \u202eh\u202c\u200f\u2066i\u2069 \e\x7f\f \U00020BB7\U0001F600\u2764\ufe0f\
      \ \u201cj\u201d it\u2019s \u2013 \"k\" it's &amp; &#39; <b> & end"
    fragment: 40
