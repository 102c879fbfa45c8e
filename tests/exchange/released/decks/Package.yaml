title: Package
cards:
  - id: anki-3a406449ce27
    question: Plain?
    answer: 'Yes'
    tags: [one]
    meta: imported 7a8176c89649/df2d1621

  - id: anki-b9459bde21b4
    question: What is **2*3*4**, in `` `x` `` or `y`?
    answer: |
      $x^2$
      \$5 a_b_c

      - one
      - two
    meta: imported 9efc6e84b9c7/46de5706

  - id: anki-e4615b09e35b
    question: hoja
    answer: '*leaf*'
    reverse: true
    meta: imported 220ebbaa92e3/661f6281

  - id: anki-dfd7f013b7ab
    question: Type it
    answer: std::cout
    typed: true
    meta: imported b4daeb7f6eab/b7692917

  - id: anki-493d869b0e5d
    cloze: '{{c1::Paris::city}} is in **{{c2::France}}**'
    notes: extra
    meta: imported 7f9f8e896cde/75706a01

  - id: anki-cc0353ce6ce4
    cloze: |
      $\frac{ {{c1::a+b}} }{2}$ and `{{c2::a[0]}}`
      {{c3::*}}
    meta: imported c3a766984467/232d83cb
