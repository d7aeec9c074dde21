loopcheck: 1
id: unicode/grapheme-split
title: An emoji sequence is spread over deltas
tier: spec
fault: uneven-deltas
since: 1
why: >-
  Joiners, skin tones and accents arrive as deltas of their own. Trimming, normalising or filtering
  each delta changes what the user sees.
source: synthetic
about_streaming: true
turns:
  - say: ["Ask ", "👩", "🏽", "\u200d", "💻", " at the cafe", "\u0301", " in ", "🇫", "🇷", "."]
