"""Works out what the author's files hold once a change is taken back."""

from vellum.core.checks.errors import VellumError
from vellum.core.storage.files import Files
from vellum.desks.book.model.renumbered import Moves
from vellum.desks.book.revising.changes import Versions


class Reversal:
    """The files as they were before a change."""

    def __init__(self, files: Files, versions: Versions, moves: Moves) -> None:
        before, after = versions
        self.contents = {path: before.get(path) for path in {**before, **after}}
        self.back = {now: then for then, now in moves.items()}
        self.typed_since: list[str] = []
        self.remarks: list[str] = []
        self.is_clean = True
        for path in self.contents:
            if files.data(path, any_size=True) != after.get(path):
                cause = "It has been edited since, so nothing was taken back."
                raise VellumError(cause, "See `vellum snapshot list`.", file=path)
