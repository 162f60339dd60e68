"""The export formats. A new one is a module that declares a `Format`, and a line here."""

from pkgutil import resolve_name

from vellum.desks.book.export.format import Format

FORMATS = {
    "md": "vellum.desks.book.export.markdown:FORMAT",
    "epub": "vellum.desks.book.export.epub:FORMAT",
    "docx": "vellum.desks.book.export.docx:FORMAT",
    "pdf": "vellum.desks.book.export.pdf:FORMAT",
    "word-budget": "vellum.desks.book.export.word_budget:FORMAT",
}


def all_formats() -> list[Format]:
    return [resolve_name(path) for path in FORMATS.values()]


def optional_formats() -> list[Format]:
    """The formats that are made only when their flag is given."""
    return [each for each in all_formats() if each.is_optional]
