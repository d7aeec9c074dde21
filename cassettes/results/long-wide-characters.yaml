loopcheck: 1
id: results/long-wide-characters
title: Two long results are made of characters that take four bytes
tier: spec
since: 3
why: >-
  A cap that counts bytes or UTF-16 units falls inside a character, so the loop raises, or sends
  half of a surrogate pair. The results are one unit out of step, so that any such cap splits one.
source: https://github.com/Kilo-Org/kilocode/pull/10471
tools:
  - {name: find_register}
  - name: read_north
    returns: !join
      - "Family names in the register of the northern parish:\n"
      - !repeat [𠮷𡈽𠀋𩸽, 6400]
      - "\nThe second leaf begins at this line, and it is as full as the first one was:\n"
      - !repeat [𠮷𡈽𠀋𩸽, 600]
      - "\nThe northern register was closed in the spring."
  - name: read_south
    returns: !join
      - "Given names, as the clerk of the south recorded them:\n"
      - !repeat [𠂉𡌛𢈘𣗄, 6400]
      - "\nThe second leaf begins at this line, and it is as full as the first one was:\n"
      - !repeat [𠂉𡌛𢈘𣗄, 600]
      - "\nThe clerk of the south laid down his pen in May."
turns:
  - calls: [{name: find_register}, {name: read_north}, {name: read_south}]
  - say: Both registers are read.
