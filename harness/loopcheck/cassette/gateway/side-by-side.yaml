loopcheck: 1
id: gateway/side-by-side
title: Two clients stream calls at the same time
since: 3
why: >-
  A parser or a buffer that requests share gives one user's arguments to another.
client: {}
prompt: Send the minutes to Ana.
turns:
  - calls: [{name: send_mail, arguments: {to: ana@example.com, text: Here are the minutes.}}]
    fragment: 6
    pause: 0.02
  - say: The minutes are on their way.
then:
  - prompt: Tell Ben about his invoice.
    conversation: 2
    together: true
    turns:
      - calls: [{name: send_mail, arguments: {to: ben@example.com, text: Your invoice is due.}}]
        fragment: 5
        pause: 0.02
      - say: Ben has been told.
