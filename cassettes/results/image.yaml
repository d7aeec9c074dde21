loopcheck: 1
id: results/image
title: A tool returns an image
tier: spec
since: 3
why: >-
  The image goes to the model as a repr or as base64 text, or is dropped. In Chat Completions, the
  server refuses one inside a tool's message.
source: https://github.com/OpenHands/OpenHands/issues/7700
needs: [rich-results]
tools:
  - name: take_screenshot
    image: {data: iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAIAAAD91JpzAAAAEklEQVR4nGP4z8Dw//9/EAayADnUB/lhNvl4AAAAAElFTkSuQmCC}
turns:
  - calls: [{name: take_screenshot}]
  - say: It shows a red and white check.
