loopcheck: 1
id: healing/marker-split
title: The markers are split over deltas, with emoji around them
tier: policy
fault: leaked-markup
since: 1
why: >-
  Markers arrive a token at a time. A search within each delta misses them, and offsets that mix
  bytes with characters eat the text beside them.
source: synthetic
needs: [healing]
about_streaming: true
policy: {healing: true}
turns:
  - say:
      - Checking 🌍<to
      - ol_c
      - 'all>{"name": "get_weather", "argu'
      - 'ments": {"city": "Paris"}}</tool'
      - _call
      - ">🌞 now."
    means:
      say: Checking 🌍🌞 now.
      calls: [{name: get_weather, arguments: {city: Paris}}]
  - say: It is sunny in Paris.
expect:
  hidden: [<to, _call, '"arguments"']
