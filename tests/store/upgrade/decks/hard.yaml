cards:
  - cloze: '$HOME/{{c1::bin}}:$PATH'
  - cloze: 'Errors go to {{c1::`std::cerr`}} and output to {{c2::`std::cout`}}.'
  - cloze: 'Use `x = {{c1::len}}(items)` to count, and `{{c2::sum::adds}}(items)` to add.'
  - cloze: 'Euler: $e^{{c1::i\pi}} + 1 = {{c2::0::a digit}}$'
  - cloze: '$\sin{{c1::x}}$ and $\text{the {{c2::sine}}}$ and ${{c3::\alpha}}x$'
  - cloze: 'un{{c1::believ}}able, **{{c2::bold}}** and {{c3::f}}(x)'
  - cloze: '{{c1::Lima lies in {{c2::Peru}}}}, as does {{c1,3::Cusco}}.'
  - cloze: "{{c1::猫}}は{{c2::動物}}です"
  - cloze: |
      ```python
      def twice(n):
          {{c1::total = n * 2
          return total}}
      ```
  - cloze: "Twice {{ n }} is {{c1::{{ 2 * n }} }}."
    code: n = 4
  - question: Name two primes.
    answer: [two, three]
  - question: café
    answer: _coffee_
    reverse: true
  - question: Work it out.
    expect: 6 * 7
  - question: Work it out.
    expect: 6 * 8
  - question: Which is a tree?
    answer: oak
    choices: [oak, fern, moss]
  - question: What is the total?
    expect: total
    code: |
      total = 0
      total += len("a line to make the code long 0")
      total += len("a line to make the code long 1")
      total += len("a line to make the code long 2")
      total += len("a line to make the code long 3")
      total += len("a line to make the code long 4")
      total += len("a line to make the code long 5")
      total += len("a line to make the code long 6")
      total += len("a line to make the code long 7")
      total += len("a line to make the code long 8")
      total += len("a line to make the code long 9")
      total += len("a line to make the code long 10")
      total += len("a line to make the code long 11")
      total += len("a line to make the code long 12")
      total += len("a line to make the code long 13")
      total += len("a line to make the code long 14")
      total += len("a line to make the code long 15")
      total += len("a line to make the code long 16")
      total += len("a line to make the code long 17")
      total += len("a line to make the code long 18")
      total += len("a line to make the code long 19")
      total += len("a line to make the code long 20")
      total += len("a line to make the code long 21")
      total += len("a line to make the code long 22")
      total += len("a line to make the code long 23")
      total += len("a line to make the code long 24")
      total += len("a line to make the code long 25")
      total += len("a line to make the code long 26")
      total += len("a line to make the code long 27")
      total += len("a line to make the code long 28")
      total += len("a line to make the code long 29")
      total += len("a line to make the code long 30")
      total += len("a line to make the code long 31")
      total += len("a line to make the code long 32")
      total += len("a line to make the code long 33")
      total += len("a line to make the code long 34")
      total += len("a line to make the code long 35")
      total += len("a line to make the code long 36")
      total += len("a line to make the code long 37")
      total += len("a line to make the code long 38")
      total += len("a line to make the code long 39")
