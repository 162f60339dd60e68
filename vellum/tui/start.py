"""What a folder with no project in it shows."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from vellum.tui import screens
from vellum.tui.book import start_forms
from vellum.tui.pane import Pane, key
from vellum.tui.project_view import ProjectView
from vellum.tui.text import INK, QUIET, heading, joined, plain

_STARTS = screens.start_forms()
_WAYS = (
    (key("n", "new", "Start a book", "new book"), "Plain Markdown files, in this folder."),
    (key("i", "import", "Import a manuscript", "import"), "From Word, Scrivener, text and more."),
    (key("s", "sample", "Copy the sample book", "sample"), "Five short chapters to try things on."),
    *(
        (key(form.in_empty_folder[0], f"design('{name}')", form.in_empty_folder[1]), "")
        for name, form in _STARTS.items()
    ),
)


class Start(Pane[None]):
    """There is no book in this folder or above it. Nothing that is here will be changed."""

    BINDINGS: ClassVar[list[BindingType]] = [binding for binding, _ in _WAYS]

    def compose(self) -> ComposeResult:
        options = (
            Option(
                joined(
                    plain(f" {way.key}  ", f"bold {INK}"),
                    plain(way.tooltip, "bold"),
                    plain(more and f"\n    {more}", QUIET),
                ),
                id=way.action,
            )
            for way, more in _WAYS
        )
        motto = plain("\nIs the book ready to go out, and if not, what comes next?", QUIET)
        with Vertical():
            yield Static(joined(heading("v e l l u m"), motto, "\n\nThere is no book here yet."))
            yield OptionList(*options)

    def gather(self, snapshot: ProjectView) -> None:
        return None

    def show(self, data: None) -> None:
        """It is always the same."""

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        await self.run_action(str(event.option_id))

    def action_new(self) -> None:
        self.ask(start_forms.new_book_form(self.root))

    def action_import(self) -> None:
        self.ask(start_forms.import_form())

    def action_sample(self) -> None:
        self.ask(start_forms.sample_form(self.root))

    def action_design(self, name: str) -> None:
        self.ask(screens.resolved(_STARTS[name].where)(self.root))
