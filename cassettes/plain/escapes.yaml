loopcheck: 1
id: plain/escapes
title: A string argument holds quotes, backslashes and line breaks
tier: spec
since: 1
why: >-
  Unescaping twice turns the `\n` of a Windows path into a line break, and building the replay by
  hand breaks its JSON.
source: synthetic
turns:
  - calls:
      - name: write_file
        arguments: {path: 'C:\new\table.txt', content: "She said \"hi\".\r\n\tEnd\\"}
    fragment: 3
  - say: The file is written.
