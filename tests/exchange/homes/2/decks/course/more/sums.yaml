files: [data.csv]
cards:
- id: total
  question: What is the total?
  code: total = int(open("data.csv").read())
  expect: total
