"""What every tab is: something gathered in a thread, then shown."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import ClassVar, Generic, Protocol, TypeVar

from textual.binding import Binding
from textual.containers import Vertical

from vellum.core.checks.finding import Location
from vellum.tui.jobs import AfterJob, Form, Job
from vellum.tui.project_view import ProjectView

D = TypeVar("D")


def key(keys: str, action: str, help: str, label: str = "") -> Binding:
    """An action for the help and the palette. With a label it is in the footer too."""
    return Binding(keys, action, label, show=bool(label), tooltip=help)


class PaneHolder(Protocol):
    """What a pane may ask of the screen that holds it."""

    root: Path
    """The project's folder."""
    snapshot: ProjectView
    """The project as it was last read."""

    def go(self, tab: str = "", target: object = None, action: str = "") -> None:
        """Shows a tab, puts its cursor on a target, and runs one of its actions."""

    def ask(self, form: Form, then: AfterJob | None = None) -> None:
        """Opens a form. `then` is called if its command goes well."""

    def act(self, job: Job, after: Callable[[], object] = lambda: None) -> None:
        """Runs a small job with no form, in its turn. `after` is called however it ends."""

    def edit(self, where: Location) -> None:
        """Opens a file in the person's editor."""

    def reload(self) -> None:
        """Reads the project again."""

    def warn(self, message: str) -> None:
        """Shows a message for a few seconds."""

    def teach(self, words: Sequence[str]) -> None:
        """Shows a command above the footer."""


class Pane(Vertical, Generic[D]):
    """The content of a tab.

    A subclass's docstring is its help, and its `BINDINGS`, made with `key`, are its actions.
    """

    COMMAND: ClassVar[Sequence[str]] = ()
    """The command that reports the same, after `vellum`."""

    snapshot: ProjectView | None = None
    """What it was last drawn from."""

    def __init__(self, workspace: PaneHolder, id: str) -> None:
        super().__init__(id=id)
        self.workspace = workspace

    @property
    def command(self) -> Sequence[str]:
        return self.COMMAND

    def gather(self, snapshot: ProjectView) -> D:
        """Collects what `show` needs, or raises. It runs in a thread, so it touches no widget."""
        raise NotImplementedError

    def show(self, data: D) -> None:
        """Draws what `gather` collected."""
        raise NotImplementedError

    def reveal(self, target: object) -> None:
        """Puts the cursor on what another tab, or the palette, pointed at."""

    @classmethod
    def places(cls, snapshot: ProjectView) -> Iterable[tuple[str, object]]:
        """The names and targets that the palette offers. Runs in a thread."""
        return ()

    @classmethod
    def actions(cls) -> list[Binding]:
        """The bindings that the help and the palette list."""
        declared = (b for kind in cls.__mro__ for b in vars(kind).get("BINDINGS", ()))
        return [binding for binding in declared if isinstance(binding, Binding) and binding.tooltip]

    def take_focus(self) -> None:
        self.screen.set_focus(next((w for w in self.query("*") if w.focusable), None))

    @property
    def root(self) -> Path:
        return self.workspace.root

    def ask(self, form: Form, then: AfterJob | None = None) -> None:
        self.workspace.ask(form, then)
