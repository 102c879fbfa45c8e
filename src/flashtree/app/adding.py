"""What a new card holds, for `add` and for adding one while studying."""

from collections.abc import Callable

from flashtree.errors import UsageError
from flashtree.text.cloze import OPENING


def card_content(question: str, answers: list[str], ask: Callable[[str], str]) -> dict[str, object]:
    """`ask` is given "Question" or "Answer", for what is missing. Blanks need no answer."""

    def asked(label: str) -> str:
        if text := ask(label).strip():
            return text
        raise UsageError(f"Nothing was added: the {label.lower()} is blank.")

    question = question.strip() or asked("Question")
    if not answers and OPENING.search(question):
        return {"cloze": question}
    answers = answers or [asked("Answer")]
    return {"question": question, "answer": answers[0] if len(answers) == 1 else answers}
