loopcheck: 1
id: plain/strings-like-json
title: String arguments look like numbers, booleans and JSON
tier: spec
since: 1
why: >-
  A loop that parses values a second time, to help sloppy models, gives the tool 1234 for the
  postcode "01234".
source: synthetic
turns:
  - calls:
      - name: save_record
        arguments: {postcode: "01234", answer: "false", surname: "null", payload: '{"a": 1}'}
  - say: The record is saved.
