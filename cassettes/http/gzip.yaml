loopcheck: 1
id: http/gzip
title: The stream is compressed with gzip
tier: field
fault: gzip
since: 1
why: >-
  Proxies compress event streams too. A loop that reads the raw bytes finds no event and returns
  nothing.
source: synthetic
turns:
  - calls: [{name: get_weather, arguments: {city: Paris}}]
    gzip: true
  - say: It is sunny in Paris.
    gzip: true
