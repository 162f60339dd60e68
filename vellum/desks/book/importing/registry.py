"""The import sources. A new one is a module that declares a `Source`, and a line here."""

from pathlib import Path
from pkgutil import resolve_name

from vellum.desks.book.importing.source import Project, Source

SOURCES = {
    "text": "vellum.desks.book.importing.text.reading:SOURCE",
    "Markdown": "vellum.desks.book.importing.markdown.reading:SOURCE",
    "Word": "vellum.desks.book.importing.word.reading:SOURCE",
    "OpenDocument": "vellum.desks.book.importing.odt.reading:SOURCE",
    "RTF": "vellum.desks.book.importing.rtf.reading:SOURCE",
    "EPUB": "vellum.desks.book.importing.web.epub:SOURCE",
    "HTML": "vellum.desks.book.importing.web.html:SOURCE",
}

PROJECTS = {
    "Scrivener": "vellum.desks.book.importing.projects.scrivener:PROJECT",
    "novelWriter": "vellum.desks.book.importing.projects.novelwriter:PROJECT",
    "Longform": "vellum.desks.book.importing.projects.longform:PROJECT",
    "Manuskript": "vellum.desks.book.importing.projects.manuskript:PROJECT",
}


def all_projects() -> list[Project]:
    return [resolve_name(path) for path in PROJECTS.values()]


def all_sources() -> list[Source]:
    return [resolve_name(path) for path in SOURCES.values()]


def source_of(path: Path) -> Source | None:
    """The source that recognises this file or folder, if any does."""
    return next((source for source in all_sources() if source.recognises(path)), None)


def all_suffixes() -> list[str]:
    return [suffix for source in all_sources() for suffix in source.suffixes]
