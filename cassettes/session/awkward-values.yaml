loopcheck: 1
id: session/awkward-values
title: Arguments and results that a store may damage
tier: spec
since: 3
why: >-
  On the way through storage, empty and false values get lost, text that looks like JSON is parsed,
  and JSON is encoded twice.
source: synthetic
needs: [session]
prompt: "Save Zoë's note: 你好 🌍"
tools:
  - {name: save_note, returns: "Saved \"Zoë\" in C:\\notes\n第二行 🌍"}
  - {name: clear_cache, returns: ""}
turns:
  - calls:
      - name: save_note
        arguments: {text: '{"a": 1}', tags: [], pinned: false, rank: 0, meta: {by: Zoë, to: ""}}
      - {name: clear_cache}
  - say: "Saved, Zoë:\n\n    \"你好\" 🌍"
then:
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
