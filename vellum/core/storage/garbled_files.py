"""Garbling in a project's files, as loaders for `Files.load`."""

from collections.abc import Callable
from functools import cache, partial

from vellum.core.checks.errors import UnreadableError
from vellum.core.storage.files import Files
from vellum.core.text.decoding import Text
from vellum.core.text.garbling import find_garbled, garbled_outside_code
from vellum.core.text.undecodable import Garbled


@cache  # `Files.load` remembers by loader, so a language must keep its one.
def garbled_loader(language: str) -> Callable[[Files, str], Garbled | None]:
    """Makes a loader that finds garbling in a file written in this language."""
    return partial(_load_garbled, language=language)


def _load_garbled(files: Files, path: str, language: str) -> Garbled | None:
    """Garbling in a project's file. One that cannot be read at all is another rule's concern."""
    text = _readable_text(files, path)
    return find_garbled(text.content, text.encoding, language) if text else None


def load_garbled_outside_code(files: Files, path: str) -> Garbled | None:
    """`garbled_outside_code` for a project's file, if that can be read."""
    text = _readable_text(files, path)
    return garbled_outside_code(text) if text else None


def _readable_text(files: Files, path: str) -> Text | None:
    try:
        return files.text(path)
    except UnreadableError:
        return None
