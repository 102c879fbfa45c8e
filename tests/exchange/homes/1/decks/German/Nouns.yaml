title: Nouns
cards:
  - id: anki-247cb0ca4df2
    question: tree
    answer: Baum
    meta: imported bfaf8c95c2f0/7d7d3ff4

  - id: anki-20691e368448
    question: house
    answer: Haus
    meta: imported 5f2893ceec33/b3c4a862
