loopcheck: 1
id: unicode/look-alikes/history
title: The history holds characters that have look-alikes
tier: spec
since: 3
why: >-
  A conversation that is tidied when it is stored or loaded tells the model other things than were
  said, asked for and found.
source: synthetic
needs: [history]
history:
  - user: "Caf\u00e9 cafe\u0301 \u212b \ufb01le \uff21\u00b2\u2026 Stra\u00dfe\r\n\
      \tx  = 1 \n\n\n  10\u00a0kg\u202f!\u3000y\rz a\u200bb\u200cc\u200dd\u2060e\u00adf\ufeffg\
      \ \u202eh\u202c\u200f\u2066i\u2069 \e\x7f\f \U00020BB7\U0001F600\u2764\ufe0f\
      \ \u201cj\u201d it\u2019s \u2013 \"k\" it's &amp; &#39; <b> & asked"
  - calls:
      - id: callPast1
        name: find_text
        arguments:
          text: "Caf\u00e9 cafe\u0301 \u212b \ufb01le \uff21\u00b2\u2026 Stra\u00dfe\r\n\
            \tx  = 1 \n\n\n  10\u00a0kg\u202f!\u3000y\rz a\u200bb\u200cc\u200dd\u2060e\u00adf\ufeffg\
            \ \u202eh\u202c\u200f\u2066i\u2069 \e\x7f\f \U00020BB7\U0001F600\u2764\ufe0f\
            \ \u201cj\u201d it\u2019s \u2013 \"k\" it's &amp; &#39; <b> & sought"
        result: "Caf\u00e9 cafe\u0301 \u212b \ufb01le \uff21\u00b2\u2026 Stra\u00dfe\r\n\
          \tx  = 1 \n\n\n  10\u00a0kg\u202f!\u3000y\rz a\u200bb\u200cc\u200dd\u2060e\u00adf\ufeffg\
          \ \u202eh\u202c\u200f\u2066i\u2069 \e\x7f\f \U00020BB7\U0001F600\u2764\ufe0f\
          \ \u201cj\u201d it\u2019s \u2013 \"k\" it's &amp; &#39; <b> & found"
  - say: "Caf\u00e9 cafe\u0301 \u212b \ufb01le \uff21\u00b2\u2026 Stra\u00dfe\r\n\
      \tx  = 1 \n\n\n  10\u00a0kg\u202f!\u3000y\rz a\u200bb\u200cc\u200dd\u2060e\u00adf\ufeffg\
      \ \u202eh\u202c\u200f\u2066i\u2069 \e\x7f\f \U00020BB7\U0001F600\u2764\ufe0f\
      \ \u201cj\u201d it\u2019s \u2013 \"k\" it's &amp; &#39; <b> & said"
prompt: Thank you.
turns:
  - say: You are welcome.
