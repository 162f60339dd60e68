"""The desks: each one's name, the signs of its work in a folder, and where its `Desk` is.

Every hook loads this module, so it imports no desk, and nothing that costs time.
"""

import os
from importlib import import_module

from vellum.review.rounds.layout import STATE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from pathlib import Path

    from vellum.core.storage.files import Files
    from vellum.desks.desk import Desk

Folder = str | os.PathLike[str]

CHAPTERS = "manuscript/chapters"
STORY = "kb/story.md"
BOOK_CONFIG = "kb/project-config.json"
BOOK_TEXTS = ("kb", "manuscript/front-matter", "manuscript/back-matter")
DESIGNS = "docs/glm-hammer/design"
DESIGN_PHASE = "crucible"
PLANS = "docs/glm-hammer/plans"
PLAN_PHASE = "forge"
TEAM_HUBS = ".claude/team-forge"
TEAM_DOCS = "docs/team-forge"
BOARD = "docs/design-harness"
BOARD_REGISTRY = ".design-harness/config.json"
_ENOUGH_BYTES = 1 << 16


class DeskEntry:
    """A desk's line in `DESKS`. Any one of its folders, its files or `or_if` shows its work."""

    def __init__(
        self,
        desk: str,
        *,
        folders: tuple[str, ...] = (),
        files: tuple[str, ...] = (),
        or_if: "Callable[[Folder], bool]" = lambda folder: False,
        guarded: tuple[str, ...] | None = None,
        texts: tuple[str, ...] = (),
        guts: "Callable[[str, str], bool]" = lambda old, new: True,
    ) -> None:
        self.guarded = guarded
        """Places that cover all that its guard watches or generates, but for its `texts`.

        With these, a write anywhere else passes without loading the desk.
        """
        self.texts = texts
        """More places that it watches, but only for a write that `guts` a text, or removes one."""
        self.guts = guts
        self._desk = desk
        self._folders = folders
        self._files = files
        self._or_if = or_if

    def is_in(self, folder: Folder) -> bool:
        """Whether this very folder holds work of the desk."""
        return (
            any(os.path.isdir(os.path.join(folder, place)) for place in self._folders)
            or any(os.path.isfile(os.path.join(folder, place)) for place in self._files)
            or self._or_if(folder)
        )

    def load(self) -> "type[Desk]":
        """Imports the desk."""
        module, _, name = self._desk.partition(":")
        desk: type[Desk] = getattr(import_module(module), name)
        return desk


def _guts_a_books_text(old: str, new: str) -> bool:
    return bool(import_module("vellum.desks.book.prose.kept_words").guts(old, new))


def _design_was_begun(folder: Folder) -> bool:
    return _has_runs(folder, "tokens") or _state_mentions(folder, DESIGN_PHASE, "design")


def _plan_was_begun(folder: Folder) -> bool:
    return _has_runs(folder, "plan") or _state_mentions(folder, PLAN_PHASE)


def _board_is_registered(folder: Folder) -> bool:
    # An unrelated tool keeps a file of this name. The NULs are those of UTF-16.
    return b'"workspace' in _start_of(folder, BOARD_REGISTRY).replace(b"\0", b"")


DESKS = {
    # git does not keep an empty chapters folder, so a new book's clone has only kb/.
    "book": DeskEntry(
        "vellum.desks.book.desk:BookDesk",
        folders=(CHAPTERS,),
        files=(STORY, BOOK_CONFIG),
        guarded=(
            *(CHAPTERS, "work/outline", "work/critique-reports", "work/cold-reads"),
            *(STORY, BOOK_CONFIG, "kb/exemptions.json", "kb/genres.toml", "kb/styles/baseline.md"),
            *("work/voice-debt.json", "state", "export"),
        ),
        texts=BOOK_TEXTS,
        guts=_guts_a_books_text,
    ),
    "tokens": DeskEntry(
        "vellum.desks.tokens.desk:TokensDesk", folders=(DESIGNS,), or_if=_design_was_begun
    ),
    "plan": DeskEntry("vellum.desks.plan.desk:PlanDesk", folders=(PLANS,), or_if=_plan_was_begun),
    # Half a board counts, so that deleting its ledger does not switch the hooks off.
    "board": DeskEntry(
        "vellum.desks.board.desk:BoardDesk", folders=(f"{BOARD}/ideas",), or_if=_board_is_registered
    ),
    "team": DeskEntry("vellum.desks.team.desk:TeamDesk", folders=(TEAM_HUBS, TEAM_DOCS)),
}


def desks_in(folder: Folder) -> list[str]:
    """The names of the desks that have work in this very folder."""
    return [name for name, entry in DESKS.items() if entry.is_in(folder)]


def open_desks(files: "Files") -> "list[Desk]":
    """The desks that have work in a project."""
    return [DESKS[name].load()(files) for name in desks_in(files.root)]


def find_root(start: Folder, desk: str = "") -> str | None:
    """The nearest folder upward that holds work of this desk, or of any."""
    entries = _entries(desk)
    folder = os.path.abspath(start)
    while not any(entry.is_in(folder) for entry in entries):
        parent = os.path.dirname(folder)
        if parent == folder:
            return None
        folder = parent
    return folder


def find_project(start: "Path", desk: str = "") -> "Path | None":
    """Like `find_root`, but gives a `Path`, for callers that have already loaded pathlib."""
    root = find_root(start, desk)
    return None if root is None else type(start)(root)


def require_project(start: "Path", desk: str = "") -> "Path":
    """Like `find_project`, but raises an error that says how to start or reach some work."""
    root = find_project(start, desk)
    if root is not None:
        return root
    from vellum.desks.no_project import no_project

    entries = _entries(desk)
    raise no_project(start, [e.load() for e in entries], [e.is_in for e in entries])


def _entries(desk: str) -> list[DeskEntry]:
    return [DESKS[desk]] if desk else list(DESKS.values())


def _has_runs(folder: Folder, desk: str) -> bool:
    try:
        streams = os.listdir(os.path.join(folder, ".vellum", "journal"))
    except OSError:
        return False
    return any(name.startswith(f"{desk}_") for name in streams)


def _state_mentions(folder: Folder, *words: str) -> bool:
    """Whether `state.json`, which the desks share, has one of these as a key or value."""
    text = _start_of(folder, STATE)
    return any(f'"{word}"'.encode() in text for word in words)


def _start_of(folder: Folder, file: str) -> bytes:
    path = os.path.join(folder, file)
    if not os.path.isfile(path):  # Opening a pipe would never return.
        return b""
    try:
        with open(path, "rb") as stream:
            return stream.read(_ENOUGH_BYTES)
    except OSError:
        return b""
