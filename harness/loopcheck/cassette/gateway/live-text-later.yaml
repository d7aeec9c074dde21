loopcheck: 1
id: gateway/live-text-later
title: An answer is streamed after a result and reasoning
fault: reasoning
since: 3
why: >-
  A gateway may take another path once the request has results or the reply has reasoning, and
  collect the stream there.
client: {}
policy: {hold_limit: 1200}
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - calls: [{name: get_weather, arguments: {city: Paris}}]
  - think: The weather is fine, so the journey can go ahead.
    say: >-
      Step 1 of the journey takes the early train, and leaves on time. Step 2 of the journey takes
      the slow train, and leaves on time. Step 3 of the journey takes the night train, and leaves on
      time. Step 4 of the journey takes the coast train, and leaves on time. Step 5 of the journey
      takes the fast train, and leaves on time. Step 6 of the journey takes the local train, and
      leaves on time. Step 7 of the journey takes the early train, and leaves on time. Step 8 of the
      journey takes the slow train, and leaves on time. Step 9 of the journey takes the night train,
      and leaves on time. Step 10 of the journey takes the coast train, and leaves on time. Step 11
      of the journey takes the fast train, and leaves on time. Step 12 of the journey takes the
      local train, and leaves on time. Step 13 of the journey takes the early train, and leaves on
      time. Step 14 of the journey takes the slow train, and leaves on time. Step 15 of the journey
      takes the night train, and leaves on time. Step 16 of the journey takes the coast train, and
      leaves on time. Step 17 of the journey takes the fast train, and leaves on time. Step 18 of
      the journey takes the local train, and leaves on time. Step 19 of the journey takes the early
      train, and leaves on time. Step 20 of the journey takes the slow train, and leaves on time.
      Step 21 of the journey takes the night train, and leaves on time. Step 22 of the journey takes
      the coast train, and leaves on time. Step 23 of the journey takes the fast train, and leaves
      on time. Step 24 of the journey takes the local train, and leaves on time.
