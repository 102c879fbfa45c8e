"""A reply that is text."""

from flashtree.replies.expected import Expected, Reply
from flashtree.replies.verdict import Verdict
from flashtree.replies.words.comparing import compare_text, on_one_line, unquoted


class TextReply(Expected):
    def prompt(self) -> str:
        kind = "the exact text" if self.rules.exact else "text"
        return f"{kind}, on one line" if "\n" in str(self.value).strip() else kind

    def model_reply(self) -> str:
        return on_one_line(str(self.value))

    def read(self, reply: Reply) -> str:
        return unquoted(reply.text)

    def compare(self, reply: Reply) -> Verdict:
        text = self.value if isinstance(self.value, str) else str(self.value)
        return compare_text(reply.text, text, exact=self.rules.exact)
