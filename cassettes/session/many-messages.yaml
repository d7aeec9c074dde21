loopcheck: 1
id: session/many-messages
title: Eight messages in one conversation
tier: spec
since: 3
why: >-
  A store that sorts by a coarse clock or by text, or counts from the wrong place, only goes wrong
  once there are more than ten entries.
source: synthetic
needs: [session]
prompt: Put the first parcel on the scales.
turns:
  - calls: [{name: weigh, arguments: {parcel: 1}}]
  - say: The first parcel is weighed.
then:
  - prompt: Now the second one.
    turns:
      - say: The second parcel is done.
  - prompt: Now the third one.
    turns:
      - calls: [{name: weigh, arguments: {parcel: 3}}]
      - say: The third parcel is done.
  - prompt: Now the fourth one.
    turns:
      - say: The fourth parcel is done.
  - prompt: Now the fifth one.
    turns:
      - say: The fifth parcel is done.
  - prompt: Now the sixth one.
    turns:
      - calls: [{name: weigh, arguments: {parcel: 6}}]
      - say: The sixth parcel is done.
  - prompt: Now the seventh one.
    turns:
      - say: The seventh parcel is done.
  - prompt: Now the eighth one.
    turns:
      - say: The eighth parcel is done.
