"""Stands in for a tab that cannot be drawn."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Location
from vellum.tui.lines import TextPage
from vellum.tui.pane import Pane, key
from vellum.tui.text import BLANK, QUIET, Block, plain


class Trouble(Pane[VellumError]):
    """Something stops vellum from reading the project. The app goes on once it is mended."""

    BINDINGS: ClassVar[list[BindingType]] = [key("e", "edit", "Edit the damaged file", "edit")]
    _where = Location("")

    def compose(self) -> ComposeResult:
        yield TextPage()

    def show(self, data: VellumError) -> None:
        from vellum.tui.findings import in_full

        self._where, files = Location(data.file, data.line), self.workspace.snapshot.files

        def blocks() -> Iterator[Block]:
            yield from in_full(files, data.as_finding())
            yield from (BLANK, plain("vellum carries on as soon as this is mended.", QUIET))

        self.query_one(TextPage).show(blocks)

    def action_edit(self) -> None:
        self.workspace.edit(self._where)
