loopcheck: 1
id: results/nested
title: A tool returns nested values, with quotes, falsy members and other scripts
tier: spec
since: 3
why: >-
  A serialiser drops what is falsy or deep, or garbles what is not ASCII.
source: synthetic
needs: [rich-results]
tools:
  - name: get_customer
    returns:
      name: "Zoë \"Z\" 山田 🌍"
      folder: "C:\\Users\\zoe"
      address: "Rue d'Été 7\nGenève"
      account: {balance: 0, rate: 0.25, locked: false, agent: null, alias: "", tags: [], limits: {}}
      visits: [[2019, 3], [{when: {year: 2024}, rooms: [{größe: 12}]}]]
turns:
  - calls: [{name: get_customer}]
  - say: Zoë lives in Geneva.
