"""Finds the token files in a folder."""

import posixpath
from collections.abc import Iterator

from vellum.core.storage.files import Files
from vellum.desks.tokens import layout
from vellum.desks.tokens.read.shelf import JSON5

STUDIO_FILES = ("$themes.json", "$metadata.json")
_ENDINGS = (".json", ".tokens", *JSON5)
_OTHER_FILES = (layout.CONFIG, "package.json", "package-lock.json", "tsconfig.json", *STUDIO_FILES)


def may_hold_tokens(path: str) -> bool:
    """Whether a file is not one of those that are known to stand beside tokens."""
    return posixpath.basename(path) not in _OTHER_FILES


def token_files_in(files: Files, folder: str, below: str = "") -> Iterator[str]:
    """The token files at any depth, as paths from the folder, in the order of their names."""
    here = posixpath.normpath(posixpath.join(folder, below))
    for name in files.names(here):
        if not name.endswith("/"):
            if name.endswith(_ENDINGS) and may_hold_tokens(name):
                yield f"{below}{name}"
        elif name != "node_modules/" and not (files.root / here / name).is_symlink():
            yield from token_files_in(files, folder, f"{below}{name}")
