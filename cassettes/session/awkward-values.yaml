loopcheck: 1
id: session/awkward-values
title: Arguments and results that a store may damage
tier: spec
since: 3
why: >-
  On the way through storage, empty and false values get lost, text that looks like JSON is parsed,
  JSON is encoded twice, and a long result is cut with no note.
source: synthetic
needs: [session]
prompt: "Save Zoë's note: 你好 🌍"
tools:
  - {name: save_note, returns: "Saved \"Zoë\" in C:\\notes\n第二行 🌍"}
  - {name: clear_cache, returns: ""}
  - {name: read_log, returns: !join ["Log: ", !repeat ["all is well. ", 200], "Disk 3 is full."]}
turns:
  - calls:
      - name: save_note
        arguments: {text: '{"a": 1}', tags: [], pinned: false, rank: 0, meta: {by: Zoë, to: ""}}
      - {name: clear_cache}
      - {name: read_log}
  - say: "Saved, Zoë:\n\n    \"你好\" 🌍"
then:
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
