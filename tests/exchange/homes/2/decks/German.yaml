title: German
cards:
  - id: anki-e9b07768d494
    question: one
    answer: '**eins**'
    meta: imported 978fbc21cd50/6116d1dd

  - id: anki-085e63521611
    question: three
    answer: Drei
    meta: imported db61164d4766/0a03efc1
