loopcheck: 1
id: unicode/surrogate-split
title: A surrogate pair is split over two deltas
tier: field
fault: surrogate-split
since: 1
why: >-
  A relay that slices text by UTF-16 units sends half an emoji in each delta. In Python, joining the
  halves gives a string that cannot be encoded.
source: https://github.com/elie222/rakazo/issues/416
about_streaming: true
turns:
  - say: ["Well done \ud83d", "\ude00 and thank you."]
    means: {say: Well done 😀 and thank you.}
