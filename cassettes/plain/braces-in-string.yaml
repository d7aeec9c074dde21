loopcheck: 1
id: plain/braces-in-string
title: A string argument holds `}{`
tier: spec
since: 1
why: >-
  A repair that splits joined calls at `}{`, or counts braces without minding quotes, damages valid
  code and templates.
source: https://github.com/intrafind/ihub-apps/issues/1802
turns:
  - calls: [{name: render_formula, arguments: {latex: '\frac{a}{b} + {}{"c": 1}}'}}]
    fragment: 4
  - say: The formula is drawn.
