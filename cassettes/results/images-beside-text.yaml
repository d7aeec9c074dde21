loopcheck: 1
id: results/images-beside-text
title: Two tools return images of different types, with text results between and after them
tier: spec
since: 3
why: >-
  The message for an image comes between the turn's results, which the server rejects. Or only one
  image is sent, or each is labelled as a PNG, or a cap that is meant for text cuts the large one.
source: synthetic
needs: [rich-results]
tools:
  - name: take_screenshot
    image: {data: iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAIAAAD91JpzAAAAEklEQVR4nGP4z8Dw//9/EAayADnUB/lhNvl4AAAAAElFTkSuQmCC}
  - {name: get_title}
  - name: get_icon
    image:  # one pixel, and a comment of 99 kB
      data: !join [R0lGODlhAQABAIAAAACWPP///yH+, !repeat [QUFB, 33000], ACwAAAAAAQABAAACAkQBADs=]
      media_type: image/gif
  - {name: get_address}
turns:
  - calls: [{name: take_screenshot}, {name: get_title}, {name: get_icon}, {name: get_address}]
  - say: The page has a check pattern and a green icon.
