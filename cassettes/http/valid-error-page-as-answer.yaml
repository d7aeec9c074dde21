loopcheck: 1
id: http/valid-error-page-as-answer
title: The answer is the HTML of an error page
tier: spec
since: 2
why: >-
  Searching the body for an html tag, to catch a proxy's page under status 200, refuses a page that
  the model was asked to write.
source: synthetic
turns:
  - say: <!doctype html><html><title>502 Bad Gateway</title></html>
    fragment: 80
