- question: Which flag has a maple leaf?
  answer: Canada's
