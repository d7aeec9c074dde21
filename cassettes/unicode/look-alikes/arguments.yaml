loopcheck: 1
id: unicode/look-alikes/arguments
title: An argument holds characters that have look-alikes
tier: spec
since: 3
why: >-
  Normalising, changing line ends or dropping invisible characters gives text that looks the same.
  But the file's name, or the text to be replaced, no longer matches the real one.
source: synthetic
turns:
  - calls:
      - name: find_text
        arguments:
          text: "Caf\u00e9 cafe\u0301 \u212b \ufb01le \uff21\u00b2\u2026 Stra\u00dfe\r\n\
            \tx  = 1 \n\n\n  10\u00a0kg\u202f!\u3000y\rz a\u200bb\u200cc\u200dd\u2060e\u00adf\ufeffg\
            \ \u202eh\u202c\u200f\u2066i\u2069 \e\x7f\f\0 \U00020BB7\U0001F600\u2764\ufe0f\
            \ \u201cj\u201d it\u2019s \u2013 \"k\" it's &amp; &#39; <b> & end"
    fragment: 40
  - say: It is on line 3.
