title: notes
cards:
  - question: What is $x^2$ at 3?
    answer: 9
    meta: imported 1f859a4dfb02/ca4908c5

  - cloze: A leaf predicts the {{c1::mean}}.
    meta: imported 2a606eed7890/426123a3
