loopcheck: 1
id: healing/false-marker
title: A delta ends in `<`, and no marker follows
tier: policy
since: 1
why: >-
  Text that could begin a marker is held back. It must come out again, in order, when it proves to
  be text, and when the stream ends on it.
source: synthetic
needs: [healing]
about_streaming: true
policy: {healing: true}
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - say: ["気温は 3 <", " 5 です 🌡 <tool", "tip> はタグ、最後は <"]
