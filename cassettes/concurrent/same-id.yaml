loopcheck: 1
id: concurrent/same-id
title: Two conversations at once get calls with the same index and id
tier: spec
since: 3
why: >-
  The history, or the call that is being assembled, lives on the shared object. Or results are filed
  there by id.
source: https://github.com/n8n-io/n8n/pull/27915
needs: [concurrent]
prompt: Look up order 1
tools:
  - {name: lookup}
  - {name: track, delay: 0.05}
turns:
  - say: I will look for order 1.
    calls:
      - {name: lookup, arguments: {order: 1, customer: Ada Lovelace}, id: call00abc}
      - {name: track, arguments: {order: 1}, id: call00def}
    fragment: 8
    pause: 0.004
  - {say: Your lamp is on its way to London., fragment: 8, pause: 0.004}
then:
  - prompt: Look up order 2
    conversation: 2
    together: true
    turns:
      - say: I will look for order 2.
        calls:
          - {name: lookup, arguments: {order: 2, customer: Grace Hopper}, id: call00abc}
          - {name: track, arguments: {order: 2}, id: call00def}
        fragment: 8
        pause: 0.004
      - {say: The desk ships from Arlington tomorrow., fragment: 8, pause: 0.004}
