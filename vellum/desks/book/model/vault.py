"""Finds files as Obsidian does: by name, anywhere in the project."""

import os
from collections.abc import Iterator
from pathlib import Path
from unicodedata import normalize

from vellum.core.storage.files import is_litter


def folded(name: str) -> str:
    """A name in the form for comparing: letter case and the encoding of accents are ignored."""
    return normalize("NFC", name.strip()).casefold()


def project_paths(root: Path) -> Iterator[str]:
    """Every file that is not hidden, as a path from the root."""
    for folder, folders, names in os.walk(root):
        folders[:] = [name for name in folders if not is_litter(name)]
        for name in names:
            if not is_litter(name):
                yield Path(folder, name).relative_to(root).as_posix()


def paths_named(root: Path, name: str) -> list[str]:
    """The files whose paths end in this name, which may have folders before it."""
    ending = f"/{folded(name)}"
    return sorted(path for path in project_paths(root) if f"/{folded(path)}".endswith(ending))
