title: verbs
cards:
  - question: to eat
    answer: comer
    meta: imported f495fbc7066a/2bc42d03

  - question: to speak
    answer: hablar
    meta: imported edf86d2bffd8/fb259de8

  - question: to go
    answer: ir
    meta: imported 141bc60b9d64/890faed9
