"""Finds the conflict copies of a design's or a plan's files."""

from collections.abc import Iterator

from vellum.core.storage.copies import original_of
from vellum.core.storage.files import Files


def copies_of(files: Files, path: str) -> Iterator[str]:
    """The paths of the copies beside a file, or beside a folder whose path ends in a slash."""
    folder, slash, _ = path.rstrip("/").rpartition("/")
    original = path[len(folder + slash) :]
    return (folder + slash + name for name in files.names(folder) if original_of(name, [original]))


def originals(files: Files, folder: str) -> Iterator[str]:
    """The names in a folder, less the copies of others there."""
    names = files.names(folder)
    neighbours = set(names)
    return (name for name in names if not original_of(name, neighbours))
