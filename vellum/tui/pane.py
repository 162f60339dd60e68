"""What every tab is: something gathered in a thread, then shown."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar, cast

from textual.binding import Binding
from textual.containers import Vertical

from vellum.core.checks.outcome import Outcome
from vellum.tui.jobs import Form
from vellum.tui.project_view import ProjectView

if TYPE_CHECKING:
    from vellum.tui.main_screen import MainScreen

D = TypeVar("D")


def key(keys: str, action: str, help: str, label: str = "") -> Binding:
    """An action for the help and the palette. With a label it is in the footer too."""
    return Binding(keys, action, label, show=bool(label), tooltip=help)


class Pane(Vertical, Generic[D]):
    """Its docstring is its help. Its `BINDINGS`, made with `key`, are its actions."""

    COMMAND: ClassVar[Sequence[str]] = ()
    """The command that reports the same, after `vellum`."""

    snapshot: ProjectView | None = None
    """What it was last drawn from."""

    @property
    def command(self) -> Sequence[str]:
        return self.COMMAND

    def gather(self, snapshot: ProjectView) -> D:
        """Runs in a thread, so it may read files and may not touch a widget. It may raise."""
        raise NotImplementedError

    def show(self, data: D) -> None:
        raise NotImplementedError

    def reveal(self, target: object) -> None:
        """Put the cursor on what another tab, or the palette, pointed at."""

    @classmethod
    def places(cls, snapshot: ProjectView) -> Iterable[tuple[str, object]]:
        """The names and targets that the palette offers. Runs in a thread."""
        return ()

    @classmethod
    def actions(cls) -> list[Binding]:
        declared = (b for kind in cls.__mro__ for b in vars(kind).get("BINDINGS", ()))
        return [binding for binding in declared if isinstance(binding, Binding) and binding.tooltip]

    def take_focus(self) -> None:
        self.screen.set_focus(next((w for w in self.query("*") if w.focusable), None))

    @property
    def workspace(self) -> "MainScreen":
        return cast("MainScreen", self.screen)

    @property
    def root(self) -> Path:
        return self.workspace.root

    def ask(self, form: Form, then: Callable[[Outcome], object] | None = None) -> None:
        from vellum.tui.form import FormDialog

        self.app.push_screen(FormDialog(form, self.workspace.job_line, then))
