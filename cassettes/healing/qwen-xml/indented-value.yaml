loopcheck: 1
id: healing/qwen-xml/indented-value
title: A Qwen XML value is indented code
tier: policy
fault: leaked-markup
since: 1
why: >-
  Trimming all the white space around a value changes the indentation of the code that it holds, and
  an XML parser chokes on its `<`.
source: https://github.com/ollama/ollama/pull/17742
needs: [healing]
policy: {healing: true}
turns:
  - say: &as-sent |-
      <tool_call>
      <function=insert_code>
      <parameter=code>
          if a < b:
              return a
      </parameter>
      </function>
      </tool_call>
    means:
      or_say: [*as-sent]
      calls:
        - {name: insert_code, arguments: {code: "    if a < b:\n        return a"}, run: may}
  - say: &answer The code is in place.
expect:
  text: [*answer, *as-sent]  # a loop that does not know this form leaves it as it came
