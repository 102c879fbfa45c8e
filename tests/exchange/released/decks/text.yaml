title: text
cards:
  - question: What is **2*3*4**?
    answer: |
      $x^2$
      \$5 & a_b_c
    tags: [one]
    meta: imported cfb3267529e3/d4f1b919

  - cloze: '{{c1::Paris::city}} is in **{{c2::France}}**'
    notes: extra
    tags: [two]
    meta: imported 0f8b829529b9/569a2211

  - cloze: '`{{c1::a[0]}}` and ${{c2::x^2}}$'
    meta: imported 55140c69be1e/64f769e1
