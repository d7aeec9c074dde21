loopcheck: 1
id: results/stored-image
title: An image comes back with the next message
tier: spec
since: 3
why: >-
  The store cannot hold bytes, so it raises, or the image comes back as text or not at all.
source: synthetic
needs: [session, rich-results]
prompt: What is on my screen?
tools:
  - name: take_screenshot
    image: {data: iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAIAAAD91JpzAAAAEklEQVR4nGP4z8Dw//9/EAayADnUB/lhNvl4AAAAAElFTkSuQmCC}
turns:
  - calls: [{name: take_screenshot}]
  - say: Your screen shows a check pattern.
then:
  - prompt: Which colours does it have?
    turns: [{say: It is red and white.}]
