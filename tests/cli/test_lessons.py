import re

from tests.decks_for_tests import GOOD

ONE = """\
- {id: last, question: Ask last, answer: x, lesson: Lesson C, needs: [two/middle], tags: [t]}
- {id: first, cloze: "{{c1::a}} {{c2::b}}", lesson: "Lesson **A**", tags: [t]}
- {id: plain, question: Ask plain, answer: x}
- {id: free, question: Ask free, answer: x, lesson: Lesson D}
"""
TWO = """\
- id: middle
  question: Ask {{ n }}
  answer: x
  needs: [one/first]
  code: n = 6 * 7
  lesson: Lesson B{{ n }}
"""


def lessons(result):
    assert result.status == 0, result.err
    return " ".join(re.findall(r"Lesson (\w+)", result.out))


def test_lessons_come_filled_in_and_as_a_learner_meets_them(run, write_deck):
    write_deck("one", ONE)
    write_deck("two", TWO)
    assert lessons(run("lessons")) == "A B42 C D"
    assert lessons(run("study", input=GOOD * 5)) == "A B42 C D"
    assert lessons(run("lessons")) == "A B42 C D"
    assert lessons(run("lessons", "two")) == "B42"
    assert lessons(run("lessons", "--tag", "T")) == "C A"
    assert run("lessons", "--tag", "nonesuch").status == 2


def test_a_faulty_card_is_named_and_the_rest_are_printed(run, write_deck):
    write_deck("one", ONE.replace("two/middle", "last"))
    write_deck("two", TWO.replace("6 * 7", "1 / 0"))
    result = run("lessons")
    assert (result.status, "two.yaml:5" in result.err) == (1, True)
    assert re.findall(r"Lesson (\w+)", result.out) == ["A", "D", "C"]


def test_a_library_without_lessons_says_so(run):
    assert "no lessons" in run("lessons").out


def test_lists_show_no_raw_template(run, write_deck):
    live = "- {question: '$\\frac{{ a }}{{ a:.1f }}$ of {{ a }}?', code: a = 2, answer: x}\n"
    live += "- {cloze: '{{ a }} is {{c1::even}}', code: a = 2}\n"
    write_deck("deck", live)
    run("study", input=GOOD * 2)
    assert "{{" not in (listed := run("list").out) and "of …?" in listed
    write_deck("deck", "- {question: 'In Jinja, what is {{ a }}?', answer: x}\n")
    assert "{{" not in run("progress", "orphans").out
    assert "what is {{ a }}?" in run("list").out


def test_the_contents_come_first(run, write_deck):
    write_deck("one", ONE.replace("Lesson C", "'**On {{ x }}** and on'"))
    write_deck("two", TWO)
    contents = run("lessons").out.partition("\n\n")[0]
    assert " ".join(contents.split()) == (
        "Contents 1. first one 2. middle two 3. On {{ x }} one 4. free one"
    )


def test_a_deck_without_lessons_still_bears_on_the_order(run, write_deck):
    write_deck("a", "- {question: A, answer: x, lesson: Lesson A, needs: [z/last]}")
    write_deck("b", "- {question: B, answer: x, lesson: Lesson B}")
    write_deck("z", "- {id: last, question: Z, answer: x}")
    assert lessons(run("lessons")) == "B A"
