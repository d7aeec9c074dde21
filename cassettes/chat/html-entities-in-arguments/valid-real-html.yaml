loopcheck: 1
id: chat/html-entities-in-arguments/valid-real-html
title: HTML whose entities are meant
tier: spec
since: 1
why: >-
  Decoding entities for every provider turns escaped text into live markup.
source: synthetic
turns:
  - calls:
      - {name: write_file, arguments: {path: index.html, content: "<p>Fish &amp; chips &lt;script&gt; &quot;hot&quot;</p>"}}
  - say: All done.
