"""One card, from its question to its grade."""

import time
from collections.abc import Callable
from enum import Enum

from rich.console import RenderableType
from rich.text import Text

from flashtree.replies.expected import Expected
from flashtree.replies.verdict import UnreadableReply, Verdict
from flashtree.scheduling.model import Grade
from flashtree.snippets.faults import CardFault
from flashtree.study.grading import grade_for
from flashtree.study.prefetch import Dealer, DealtCard
from flashtree.study.session import Answer, Session
from flashtree.terminal.keyboard import Keyboard
from flashtree.terminal.study import blocks
from flashtree.terminal.study.screen import Screen, key_help
from flashtree.terminal.text import code_block, plain

_HINT_KEY, _CODE_KEY = "h", "x"
_GRADE_KEYS = {str(grade.value): grade for grade in Grade}
# A learner who walks away has not been thinking all that time.
_LONGEST_ANSWER_MS = 600_000


class Command(Enum):
    """The keys that end a turn at any point."""

    SKIP = "s"
    UNDO = "u"
    EDIT = "e"
    SUSPEND = "!"
    QUIT = "q"


_COMMANDS = {command.value: command for command in Command}


class Interruption(Exception):
    def __init__(self, command: Command) -> None:
        self.command = command


class CardTurn:
    def __init__(
        self, dealt: DealtCard, session: Session, dealer: Dealer, screen: Screen, keyboard: Keyboard
    ) -> None:
        self._dealt, self._showing = dealt, dealt.showing
        self._session, self._dealer = session, dealer
        self._screen, self._keyboard = screen, keyboard
        self._aid_keys_used: set[str] = set()
        self._while_reading: Callable[[], None] | None = None
        self._started = time.monotonic()
        self._remark = ""
        self._is_revealed = self._is_working_shown = False
        self.is_saved = False

    def play(self, while_reading: Callable[[], None]) -> None:
        """Ask the card and save its answer. Raises Interruption on a command key."""
        self._while_reading = while_reading
        self._screen.add(self._screen.boxed(*blocks.question(self._showing), style="cyan"))
        if self._showing.expected:
            self._check_reply(self._showing.expected)
        else:
            self._let_learner_grade()

    def _let_learner_grade(self) -> None:
        self._await(
            ("", "?"), "Press Space or Enter to reveal the answer.", self._help(("space", "reveal"))
        )
        self._reveal([], "green")
        grades = self._grades()
        key = self._await(
            tuple(_GRADE_KEYS), "Grade yourself with 1, 2, 3 or 4.", grades, self._help()
        )
        self._save(Answer(_GRADE_KEYS[key]))

    def _check_reply(self, expected: Expected) -> None:
        reply, verdict = self._read_reply(expected)
        grade = grade_for(verdict, aided=bool(self._aid_keys_used))
        mistake = verdict.mistake.name if verdict and verdict.mistake else None
        grades = self._grades()
        self._save(Answer(grade, reply=reply if verdict else None, mistake=mistake))

        if grade == Grade.AGAIN:
            self._screen.add(*self._working())
        self._reveal(blocks.verdict(expected, reply, verdict), blocks.GRADE_STYLES[grade])
        saved = blocks.result(self._session.steps[-1], self._session.today)
        keys = self._help(("enter", "next"))
        key = self._await(
            ("", *_GRADE_KEYS), "Enter accepts the grade; 1 to 4 replace it.", saved, grades, keys
        )
        if key and _GRADE_KEYS[key] != grade:
            self._session.regrade(_GRADE_KEYS[key])

    def _read_reply(self, expected: Expected) -> tuple[str, Verdict | None]:
        while True:
            wanted = Text.assemble(" Reply with ", plain(expected.prompt()), ".")
            self._draw(self._help(("?", "give up"), prefix=":"), wanted)
            reply = self._keyboard.reply(" > ").strip()
            if reply == "?":
                return reply, None
            if len(reply) == 2 and reply[0] == ":" and self._obey(reply[1].lower()):
                continue
            try:
                return reply, expected.judge(reply)
            except UnreadableReply as reason:
                self._remark = str(reason)

    def _await(self, wanted: tuple[str, ...], reminder: str, *footer: RenderableType) -> str:
        while True:
            self._draw(*footer)
            key = self._keyboard.key()
            if key in wanted:
                return key
            if not self._obey(key):
                self._remark = reminder

    def _obey(self, key: str) -> bool:
        """Act on a key that works at any point, and say whether it was one."""
        if key in _COMMANDS:
            raise Interruption(_COMMANDS[key])
        if key not in (_HINT_KEY, _CODE_KEY):
            return False
        if key not in self._aid_keys_used:
            if aid := self._hint() if key == _HINT_KEY else self._code_and_working():
                self._screen.add(*aid)
                self._aid_keys_used.add(key)
            else:
                self._remark = f"This card has no {'hint' if key == _HINT_KEY else 'code'}."
        return True

    def _hint(self) -> list[RenderableType]:
        return [blocks.hint(self._showing)] if self._showing.hints else []

    def _code_and_working(self) -> list[RenderableType]:
        snippet = self._dealt.card.snippet
        if not snippet:
            return []
        parts = [code_block(snippet.code.text)]
        if self._showing.output:
            parts += Text("Output", "bold"), plain(self._showing.output.rstrip())
        parts.append(plain(self._command_to_repeat(), "dim"))
        code = self._screen.boxed(*parts, style="dim", title="Code")
        return [code, *self._working()]

    def _command_to_repeat(self) -> str:
        from shlex import quote

        key = quote(f"{self._dealt.file.argument}/{self._dealt.card.id}")
        seed = "" if self._showing.seed is None else f" --seed {self._showing.seed}"
        return f"flashtree run-example {key}{seed}"

    def _working(self) -> list[RenderableType]:
        """Only the first time, whether it is asked for or follows a miss."""
        if self._is_working_shown or not self._dealt.card.snippet:
            return []
        from flashtree.terminal.working import render_working

        self._is_working_shown = True
        try:
            steps = self._dealer.working(self._dealt)
        except CardFault as fault:
            return [blocks.aside(plain(f"The working could not be made: {fault}", "yellow"))]
        return (
            [self._screen.boxed(render_working(steps), style="dim", title="Working")]
            if steps
            else []
        )

    def _reveal(self, verdict: list[RenderableType], style: str) -> None:
        self._is_revealed = True
        self._screen.add(self._screen.boxed(*blocks.answer(self._showing, verdict), style=style))

    def _save(self, answer: Answer) -> None:
        duration_ms = min(round((time.monotonic() - self._started) * 1000), _LONGEST_ANSWER_MS)
        answer = answer._replace(duration_ms=duration_ms, seed=self._showing.seed)
        self._session.answer(self._dealt.stored, answer)
        self.is_saved = True

    def _grades(self) -> Text:
        card = self._dealt.stored
        return blocks.grades(self._session.outcomes(card), card.state, self._screen.width)

    def _help(self, *first: tuple[str, str], prefix: str = "") -> Text:
        offered = {
            (_HINT_KEY, "hint"): self._showing.hints and not self._is_revealed,
            (_CODE_KEY, "working"): self._dealt.card.snippet,
            ("s", "skip"): not self.is_saved,
            ("u", "undo"): self._session.steps,
            ("e", "edit"): True,
            ("!", "suspend"): True,
            ("q", "quit"): True,
        }
        keys = [(prefix + key, meaning) for (key, meaning), applies in offered.items() if applies]
        return key_help([*first, *keys], self._screen.width)

    def _draw(self, *footer: RenderableType) -> None:
        remark = [plain(f" {self._remark}", "yellow")] if self._remark else []
        self._screen.draw(*footer, *remark)
        self._remark = ""
        if self._while_reading:
            self._while_reading()
            self._while_reading = None
