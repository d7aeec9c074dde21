loopcheck: 1
id: results/image-each-round
title: One tool returns another image in each of two rounds
tier: spec
since: 3
why: >-
  The first image is sent again in place of the second, or drops out of the history with no note.
source: synthetic
needs: [rich-results]
tools:
  - name: take_screenshot
    answers:
      - image: {data: iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAIAAAD91JpzAAAAEklEQVR4nGP4z8Dw//9/EAayADnUB/lhNvl4AAAAAElFTkSuQmCC}
      - image: {data: iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAIAAAD91JpzAAAAEklEQVR4nGNgYPj//z8DkARhACPqBPznB8TLAAAAAElFTkSuQmCC}
  - {name: click, takes: {button: string}}
turns:
  - calls: [{name: take_screenshot}]
  - calls: [{name: click, arguments: {button: Next}}, {name: take_screenshot}]
  - say: The page turned from red to blue.
