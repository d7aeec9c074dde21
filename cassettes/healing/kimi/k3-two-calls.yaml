loopcheck: 1
id: healing/kimi/k3-two-calls
title: Two calls in Kimi K3's form, one with no arguments
tier: policy
fault: leaked-markup
since: 2
why: >-
  Each value states its type, so a postcode stays text. All elements share the same three tokens,
  and only the word after them says which one closes.
source: https://github.com/can1357/oh-my-pi/issues/8495
needs: [healing]
policy: {healing: true}
turns:
  - say: &as-sent |-
      <|open|>tools<|sep|><|open|>call tool="get_forecast" index="1"<|sep|><|open|>argument key="postcode" type="string"<|sep|>75001<|close|>argument<|sep|><|open|>argument key="days" type="number"<|sep|>3<|close|>argument<|sep|><|close|>call<|sep|><|open|>call tool="get_time" index="2"<|sep|><|close|>call<|sep|><|close|>tools<|sep|>
    means:
      or_say: [*as-sent]
      calls:
        - {name: get_forecast, arguments: {postcode: "75001", days: 3}, run: may}
        - {name: get_time, run: may}
  - say: &answer All done.
expect:
  text: [*answer, *as-sent]  # a loop that does not know this form leaves it as it came
