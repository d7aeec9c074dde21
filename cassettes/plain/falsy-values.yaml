loopcheck: 1
id: plain/falsy-values
title: Arguments are 0, false, "" and empty containers
tier: spec
since: 1
why: >-
  A truth test drops these values, and the tool falls back on defaults that mean the opposite.
source: synthetic
turns:
  - calls:
      - name: update_settings
        arguments: {retries: 0, notify: false, prefix: "", tags: [], labels: {}}
  - say: The settings are saved.
