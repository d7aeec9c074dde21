loopcheck: 1
id: leak/glm/valid-hyphen-in-name
title: A tool's name is another's, a hyphen and more
tier: spec
since: 2
why: >-
  Cutting a name at its first character that is no letter, digit or underscore removes a leaked tag,
  and here runs the wrong tool.
source: synthetic
tools:
  - {name: deploy, takes: {branch: string}}
  - {name: deploy-preview, takes: {branch: string}}
turns:
  - calls:
      - {name: deploy-preview, arguments: {branch: main}}
  - say: All done.
