"""The folder in which a role leaves its work for vellum to check."""

from vellum.core.storage.change import Change
from vellum.core.storage.files import is_under, really_inside
from vellum.desks.book.model import layout


def clear_away(change: Change, file: str) -> None:
    """Removes a file that has been taken in, if it lies there, so that it is not recorded twice."""
    path = really_inside(change.files.root, file)
    if path and is_under(path, layout.HAND_IN) and change.files.has(path):
        change.remove(path)
