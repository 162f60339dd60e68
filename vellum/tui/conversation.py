"""The dialog in which a running command shows things and asks about them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from threading import Event
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from vellum.commands.result import Block
from vellum.core.question import FormQuestion
from vellum.tui.blocks import drawn
from vellum.tui.text import INK, QUIET, line, plain, sentence

Reply = Callable[[str | None], object]
"""Takes the person's answer, or None if they cancel."""


class Conversation(ModalScreen[None]):
    """Stays up while its command runs, so that no key that is typed ahead reaches a tab."""

    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "cancel")]

    def __init__(self, title: str, stop: Event) -> None:
        super().__init__()
        self._title, self._stop = title, stop
        self._shown, self._prompt = Static(), Static(plain("Working…", QUIET), id="prompt")
        self._typed = Input(compact=True)
        self._typed.display = False
        self._waiting: tuple[FormQuestion, Reply] | None = None
        self._is_finished = False

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = line(self._title)
            yield VerticalScroll(self._shown)
            yield from (self._prompt, self._typed)

    def progress(self, doing: str) -> None:
        if not self._waiting:
            self._prompt.update(line(f"{doing}… Esc stops it.", QUIET))

    def show(self, blocks: Sequence[Block]) -> None:
        self._shown.update(Content("\n").join(drawn(blocks)))
        self.query_one(VerticalScroll).scroll_home(animate=False)

    def ask(self, blocks: Sequence[Block], question: FormQuestion, reply: Reply) -> None:
        """Puts a question under the blocks. With no blocks, the last ones stay."""
        if blocks:
            self.show(blocks)
        if question.keys:
            lines = [sentence(question.label, "bold"), *_key_lines(question.keys)]
        else:
            lines = [sentence(text) for text in (question.preface, question.text) if text]
            self._typed.value, self._typed.display = "", True
            self._typed.focus()
        self._prompt.update(Content("\n").join(lines))
        self._waiting = question, reply

    def finish(self) -> None:
        """Closes the dialog, as soon as no other lies over it."""
        self._is_finished = True
        if self.is_active:
            self.dismiss()

    def on_screen_resume(self) -> None:
        if self._is_finished:
            self.finish()

    def on_key(self, event: events.Key) -> None:
        if self._waiting and event.character in self._waiting[0].keys:
            event.stop()
            self._answer(event.character)

    @on(Input.Submitted)
    def _submitted(self) -> None:
        typed = self._typed.value.strip()
        if self._waiting and self._waiting[0].accepts(typed):
            self._answer(typed)
        else:
            self.notify("That is not one of the possible answers.", severity="warning")

    def action_choose(self, key: str) -> None:
        if self._waiting and key in self._waiting[0].keys:
            self._answer(key)

    def action_cancel(self) -> None:
        """Stops the command. One that offers `q` is given that, so that it keeps what was done."""
        if self._waiting:
            self._answer("q" if "q" in self._waiting[0].keys else None)
        else:
            self._stop.set()

    def _answer(self, answer: str | None) -> None:
        if self._waiting:
            (_, reply), self._waiting = self._waiting, None
            self._typed.display = False
            self.query_one(VerticalScroll).focus()
            reply(answer)


def _key_lines(keys: Mapping[str, str]) -> Iterator[Content]:
    """Yields the keys with their meanings, the short ones side by side. Each can be clicked."""
    row = Content("")
    for key, meaning in keys.items():
        option = Content.assemble(plain(f"{key} ", f"bold {INK}"), line(meaning))
        if key.isalnum():
            option = option.stylize(f"@click=screen.choose('{key}')")
        if row.plain and row.cell_length + option.cell_length > 68:
            yield row
            row = Content("")
        row = Content.assemble(row, "   " if row.plain else "", option)
    yield row
