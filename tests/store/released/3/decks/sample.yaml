title: A deck as version 2 read it
tags: [sample]
cards:
  - id: leaf
    lesson: A leaf is a node with no children.
    question: What is a leaf?
    answer: A node with no children.
  - id: double
    needs: [leaf]
    question: What is twice {{ n }}?
    code: n = 4
    expect: 2 * n
  - cloze: A leaf predicts the {{c1::mean}} or the {{c2::median}}.
  - id: twice
    question: Write `twice(n)`.
    starter: |
      def twice(n):
          ...
    solution: |
      def twice(n):
          return 2 * n
    tests: [twice(3)]
  - id: halves
    question: Start from 8.
    parts:
      - {question: Halve it., expect: 8 / 2}
      - {question: Halve it again., expect: 8 / 4}
  - {id: dog, question: dog, answer: perro, reverse: true}
  - {question: Which planet is the biggest?, answer: Jupiter}
  - {id: paused, question: Is this card suspended?, answer: yes}
  - {id: later, needs: [paused, twice], question: Is this card waiting?, answer: yes}
  - {id: circle, question: The unit circle?, variables: [x, y], answer: x^2 + y^2 = 1}
  - {id: integral, question: Integrate 2x., variables: [x], constant: C, answer: x^2 + C}
  - {id: factors, question: Factorise x^2 - 1., variables: [x], form: factored, answer: (x - 1)(x + 1)}
  - {id: big, question: groß, answer: 'big, large', typed: vocabulary}
  - {id: order, question: Which is first?, choices: [elm, oak], answer: elm, shuffle: false}
  - {id: loop, needs: [loop], question: Does this card wait for itself?, answer: yes}
