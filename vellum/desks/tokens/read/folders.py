"""Finds the token files in a folder."""

import os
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


def token_files_in(files: Files, folder: str) -> Iterator[str]:
    """The token files at any depth, as paths from the folder, in the order of their names."""
    seen = set()

    def within(below: str) -> Iterator[str]:
        here = posixpath.normpath(posixpath.join(folder, below))
        real = os.path.realpath(files.root / here)
        if real in seen:  # A link may lead back to a folder that holds it.
            return
        seen.add(real)
        for name in files.names(here):
            if name.lower().endswith(_ENDINGS) and may_hold_tokens(name):
                yield f"{below}{name}"
            elif name.endswith("/") and name != "node_modules/":
                yield from within(f"{below}{name}")

    return within("")
