loopcheck: 1
id: plain/numbers
title: Arguments hold negative, fractional and tiny numbers
tier: spec
since: 1
why: >-
  Each prefix of a number is a number too, and rounding on the way to the tool moves a point on the
  map.
source: synthetic
turns:
  - calls:
      - name: drop_pin
        arguments: {latitude: -33.868819753, longitude: 151.209295, error: 2.5e-9, floor: -12}
    fragment: 3
  - say: The pin is on Sydney.
