title: Basics
setup: base = 10
cards:
  # Europe
  - id: france
    question: What is the capital of France?
    answer: Paris

  - question: What is the capital of Italy?
    answer: Roma

  - question: What is the capital of Peru?
    answer: Lima
