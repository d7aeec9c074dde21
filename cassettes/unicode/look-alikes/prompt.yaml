loopcheck: 1
id: unicode/look-alikes/prompt
title: The prompt and the system prompt hold characters that have look-alikes
tier: spec
since: 3
why: >-
  Users paste names, code and data. If those are tidied on the way, the model is asked about other
  text than the user has.
source: synthetic
system: "Say caf\u00e9 cafe\u0301 \u212b \ufb01le \uff21\u00b2\u2026 Stra\u00dfe\r\n\
  x  = 1 \n\n\n  10\u00a0kg\u202f!\u3000y z a\u200bb\u200cc\u200dd\u2060e\u00adf\ufeffg\
  \ \u202eh\u202c\u200f\u2066i\u2069 \e\x7f\f \U00020BB7\U0001F600\u2764\ufe0f\
  \ \u201cj\u201d it\u2019s \u2013 \"k\" it's &amp; &#39; <b> & rule"
prompt: "Caf\u00e9 cafe\u0301 \u212b \ufb01le \uff21\u00b2\u2026 Stra\u00dfe\r\n\
  \tx  = 1 \n\n\n  10\u00a0kg\u202f!\u3000y\rz a\u200bb\u200cc\u200dd\u2060e\u00adf\ufeffg\
  \ \u202eh\u202c\u200f\u2066i\u2069 \e\x7f\f \U00020BB7\U0001F600\u2764\ufe0f\
  \ \u201cj\u201d it\u2019s \u2013 \"k\" it's &amp; &#39; <b> & end"
turns:
  - say: I have read it.
