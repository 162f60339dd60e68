"""The project at one moment. It reads files as it is asked, so ask it off the UI thread."""

from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

from vellum.core.checks.errors import VellumError
from vellum.core.settings import Settings, load_settings, settings_path
from vellum.core.storage.files import Files
from vellum.core.system.failure import as_error
from vellum.core.wording import listed
from vellum.desks.book.desk import BookDesk
from vellum.desks.book.gates.status import Status
from vellum.desks.desk import Desk
from vellum.desks.registry import open_desks
from vellum.tui.themes import THEMES

T = TypeVar("T")
D = TypeVar("D", bound=Desk)


def attempt(work: Callable[[], T]) -> T | VellumError:
    """Runs `work`, and returns any failure as an error to show, so that the app stays up."""
    try:
        return work()
    except Exception as error:
        return as_error(error)


class ProjectView:
    """A project's files and desks, with the person's settings."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self.root = files.root
        self.settings = Settings("", "", {}, {})
        self.settings_problem: VellumError | None = None
        loaded = attempt(load_settings)
        if isinstance(loaded, VellumError):
            self.settings_problem = loaded
            return
        self.settings = loaded
        if loaded.theme and loaded.theme not in THEMES:
            self.settings_problem = VellumError(
                f"There is no theme called “{loaded.theme}”.",
                f"Choose {listed(THEMES, 'or')}.",
                file=str(settings_path()),
            )

    @cached_property
    def desks(self) -> list[Desk]:
        """The desks that have work here."""
        return open_desks(self.files)

    def desk(self, kind: type[D]) -> D:
        """The open desk of a kind, or an empty one if its work is gone, as in a checkout."""
        return next((desk for desk in self.desks if isinstance(desk, kind)), kind(self.files))

    @cached_property
    def status(self) -> Status:
        return self.desk(BookDesk).status
