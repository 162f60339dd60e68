"""Things to read and close: what an action came to, and the help."""

from collections.abc import Iterable, Iterator
from inspect import getdoc
from typing import Any, ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Static

from vellum.commands.result import Findings, Line, Result
from vellum.tui.blocks import drawn
from vellum.tui.findings import in_brief
from vellum.tui.jobs import Job, command_line
from vellum.tui.pane import Pane
from vellum.tui.text import (
    BLANK,
    CODE,
    INK,
    QUIET,
    Block,
    Hanging,
    heading,
    laid_out,
    line,
    mark,
    plain,
    sentence,
)

_TEXT_WIDTH = 71
_FINDINGS_SHOWN = 40
_MOVING = (
    ("1–9 [ ]", "Go to a tab"),
    ("↑ ↓ j k", "Move; also Page Up, Page Down, Home and End"),
    ("enter", "Read the row in full, or go to its cause; Esc comes back"),
    ("tab", "Go to the next part of the screen"),
    ("^p", "Find any action or chapter by name"),
)


class Notice(ModalScreen[None]):
    """A dialog with some text and a button that closes it."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,enter,q,question_mark", "dismiss")]

    def __init__(self, title: str, blocks: Iterable[Block]) -> None:
        super().__init__()
        self._title = title
        self._text = Content("\n").join(laid_out(blocks, _TEXT_WIDTH))

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = line(self._title)
            yield VerticalScroll(Static(self._text))
            yield Horizontal(Button("Close", compact=True, action="screen.dismiss"), id="buttons")


def result_dialog(job: Job, message: str, result: Result) -> Notice:
    """What a command came to: its message, the files that it wrote, and its findings."""
    findings = () if result.error else result.findings  # An error's finding repeats its message.

    def blocks() -> Iterator[Block]:
        yield Hanging(mark(result.ok), sentence(message, "bold"))
        if job.lists_files and result.written:
            yield BLANK
            yield from (Hanging(plain("  "), line(path, CODE)) for path in result.written)
        for finding in findings[:_FINDINGS_SHOWN]:
            yield from (BLANK, *in_brief(finding))
        if len(findings) > _FINDINGS_SHOWN:
            yield from (BLANK, plain(f"And {len(findings) - _FINDINGS_SHOWN:,} more."))
        if job.shows_view:
            said = Line(result.message)
            rest = [each for each in result.view if each != said and not isinstance(each, Findings)]
            yield from (BLANK, *drawn(rest))
        yield from (BLANK, Hanging(plain("$ ", QUIET), line(command_line(job.words), QUIET)))

    return Notice("Done" if result.ok else "Not yet", blocks())


def preview_text(result: "Result") -> Content:
    """What a dry run says, to stand under a form's fields."""
    blocks: list[Block] = [BLANK, sentence(result.message, "bold")]
    for finding in result.findings[:_FINDINGS_SHOWN]:
        blocks += (BLANK, *in_brief(finding))
    if len(result.findings) > _FINDINGS_SHOWN:
        blocks += (BLANK, plain(f"And {len(result.findings) - _FINDINGS_SHOWN:,} more."))
    return Content("\n").join(laid_out(blocks, _TEXT_WIDTH - 2))


def help_dialog(app: App[Any], pane: Pane[Any], everywhere: Iterable[Binding]) -> Notice:
    """Explains a pane, and lists its keys and those that work `everywhere`."""

    def listed(keys: Iterable[tuple[str, str]]) -> Iterator[Block]:
        return (Hanging(plain(f"{keys:<9}", f"bold {INK}"), plain(does)) for keys, does in keys)

    def named(bindings: Iterable[Binding]) -> list[tuple[str, str]]:
        return [(app.get_key_display(binding), binding.tooltip) for binding in bindings]

    about = sentence(" ".join((getdoc(type(pane)) or "").split()))
    own, general = listed(named(pane.actions())), listed([*_MOVING, *named(everywhere)])
    return Notice("Help", [about, BLANK, *own, BLANK, heading("Everywhere"), *general])
