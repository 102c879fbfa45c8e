title: A deck as version 1 read it
tags: [sample]
cards:
  - question: What does a Gini impurity of 0 mean?
    answer: Every sample in the node has the same class.
  - id: dog
    front: dog
    back: perro
    reverse: true
  - cloze: A leaf predicts the {{c1::mean}} or the {{c2::median}}.
  - id: double
    question: What is twice {{ n }}?
    code: |
      import random
      n = random.randint(2, 9)
    expect: 2 * n
    mistakes:
      -1: It is not negative.
  - id: paused
    question: Is this card suspended?
    answer: yes
