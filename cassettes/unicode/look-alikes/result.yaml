loopcheck: 1
id: unicode/look-alikes/result
title: A tool's result holds characters that have look-alikes
tier: spec
since: 3
why: >-
  The model quotes what it has read in its next call. If the result was tidied on the way, its edit
  matches nothing, or changes characters that nobody meant to touch.
source: synthetic
tools:
  - name: read_file
    takes: {path: string}
    returns: "Caf\u00e9 cafe\u0301 \u212b \ufb01le \uff21\u00b2\u2026 Stra\u00dfe\r\n\
      \tx  = 1 \n\n\n  10\u00a0kg\u202f!\u3000y\rz a\u200bb\u200cc\u200dd\u2060e\u00adf\ufeffg\
      \ \u202eh\u202c\u200f\u2066i\u2069 \e\x7f\f\0 \U00020BB7\U0001F600\u2764\ufe0f\
      \ \u201cj\u201d it\u2019s \u2013 \"k\" it's &amp; &#39; <b> & end"
turns:
  - calls: [{name: read_file, arguments: {path: notes.txt}}]
  - say: The file has five lines.
