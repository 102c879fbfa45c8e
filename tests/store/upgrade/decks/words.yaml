title: words
cards:
  - question: Where are the text files?
    answer: C:\*.txt
    meta: imported 2230ac52cf9d/ead12e83

  - question: <b>bold</b> and a_b_c
    answer: x &lt; y
    meta: imported 4f0e38b51c0c/297bb770

  - question: How much?
    answer: $5 or $6
    meta: imported 635f04a50a4e/711d9e13

  - cloze: '{{c1::Paris}} is in {{c2::France}}'
    meta: imported 0086b775acaf/5e238d3f

  - question: moon
    answer: luna
    meta: imported 3d860bcbea0c/9df8f5d8
