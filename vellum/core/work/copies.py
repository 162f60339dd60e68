"""The copies that sync tools leave beside a file that was changed on two machines."""

import re
from collections.abc import Iterator

from vellum.core.copies import is_conflict_copy
from vellum.core.files import Files

_NUMBERED = re.compile(r" (?:\d{1,2}|\(\d+\))")
"""iCloud's and Google Drive's mark."""


def is_copy_of(name: str, original: str) -> bool:
    """A folder's name ends in a slash."""
    stem, dot, ending = original.rpartition(".") if original[-1:] != "/" else ("", "", "")
    stem, ending = (stem, dot + ending) if stem else (original.rstrip("/"), "/")
    if not name.startswith(stem):
        return False
    mark = name[len(stem) :].removesuffix(ending)
    return bool(_NUMBERED.fullmatch(mark)) or (mark[:1] in " ." and is_conflict_copy(mark))


def copies_of(files: Files, path: str) -> Iterator[str]:
    folder, slash, _ = path.rstrip("/").rpartition("/")
    original = path[len(folder + slash) :]
    return (folder + slash + name for name in files.names(folder) if is_copy_of(name, original))


def originals(files: Files, folder: str) -> Iterator[str]:
    """The names in a folder, less the copies of others there."""
    names = files.names(folder)
    for name in names:
        may_be_copy = " " in name or is_conflict_copy(name)
        if not (may_be_copy and any(is_copy_of(name, other) for other in names)):
            yield name
