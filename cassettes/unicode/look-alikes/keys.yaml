loopcheck: 1
id: unicode/look-alikes/keys
title: The keys of an object hold characters that have look-alikes
tier: spec
since: 3
why: >-
  Keys may be data, such as the names of files. Tidying them points the tool at other files.
source: synthetic
tools:
  - {name: set_sizes, takes: {sizes: object}}
turns:
  - calls:
      - name: set_sizes
        arguments:
          sizes:
            "caf\u00e9": 1
            "the\u0301": 2
            "\ufb01le": 3
            Notes: 4
            " a  b\u00a0c\r\n\td \n\n\n": 5
            "d\u200b\u200de\u202ef\u200f\ufeff\e\U0001F600": 6
            "\u201cit\u2019s\u201d it's &amp; <": 7
    fragment: 40
  - say: The sizes are set.
