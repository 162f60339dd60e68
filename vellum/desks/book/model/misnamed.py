"""Files and folders whose names are nearly those that vellum reads, as in `work/Outlines`."""

import re
from collections.abc import Iterator
from contextlib import suppress

from vellum.core.patterns import regex
from vellum.core.storage.files import Files
from vellum.desks.book.model import layout
from vellum.desks.book.model.entries import KINDS

_FOLDERS = (
    *layout.SOURCE_FOLDERS,
    *(layout.CHAPTERS, layout.FRONT_MATTER, layout.BACK_MATTER),
    *(layout.OUTLINES, layout.REPORTS, layout.COLD_READS, layout.STYLES),
    *(kind.folder for kind in KINDS.values()),
)
_FILES = (
    *(layout.STORY, layout.CONFIG, layout.EXEMPTIONS, layout.CLOCK, layout.GENRES),
    *(layout.VOICE_DEBT, layout.VOCABULARY, layout.AVOID, layout.BASELINE),
)
KNOWN_PATHS = (*(f"{folder}/" for folder in _FOLDERS), *_FILES)
"""What vellum reads by its name. A folder's path ends in a slash."""
# Notepad and TextEdit add an ending of their own, which the system then hides.
_ENDINGS = regex(r"(?:\.(?:md|markdown|json|toml|txt|rtf))+$")


def misnamed(files: Files) -> Iterator[tuple[str, str]]:
    """Yields each path that is nearly a known one, with the one that it seems to stand for."""
    siblings: dict[str, dict[str, list[str]]] = {}
    for meant in KNOWN_PATHS:
        parent = meant.rstrip("/").rpartition("/")[0]
        if parent not in siblings:
            siblings[parent] = {}
            for name in files.names(parent):
                siblings[parent].setdefault(_gist(name), []).append(f"{parent}/{name}".lstrip("/"))
        for path in siblings[parent].get(_gist(meant.removeprefix(f"{parent}/")), ()):
            if path != meant and _stands_for(files, path, meant):
                yield path.rstrip("/"), meant.rstrip("/")


def _gist(name: str) -> str:
    """A name without its case, punctuation, extensions or plural. A folder keeps its slash."""
    letters = re.sub(r"[\W_]", "", _ENDINGS.sub("", name.lower()))
    singular = letters.removesuffix("s")
    return f"{singular}/" if name.endswith("/") else singular


def _stands_for(files: Files, path: str, meant: str) -> bool:
    """Whether `path` seems to be meant as the known path.

    Where the known path exists too, only a name that looks the very same is suspect.
    """
    with suppress(OSError):
        if (files.root / path).samefile(files.root / meant):  # Many disks ignore letter case.
            return False
    if path.lower() in (meant, f"{meant}.txt"):
        return True
    if not meant.endswith("/"):
        return not files.has(meant)
    # At the top, `manuscripts/` or `works/` may well be another part of the author's life.
    return "/" in meant[:-1] and bool(files.names(path[:-1])) and not files.names(meant[:-1])
