"""What the export checks of its own work."""

import re
from collections.abc import Iterator

from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.desks.book.edition.edition import FINAL, Edition, Section
from vellum.desks.book.model import layout
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.inline import CONTROL_CHARACTERS
from vellum.desks.book.prose.text import Prose

_PRINTABLE_PAGES = range(24, 829)


def verify_words(section: Section, written: int, format_name: str) -> None:
    """Raises unless a format wrote as many words as the section has: none may drop or add one."""
    if written != section.words:
        raise VellumError(
            f"The {format_name} would have {written:,} words of this file, but it has "
            f"{section.words:,}, so nothing was written.",
            "Look for unusual markup in it, such as a dash between asterisks, and simplify that.",
            file=section.document.file,
            line=section.document.body_line,
        )


def words_in_xhtml(body: str) -> int:
    """Counts the words in the markup itself, which also proves it well formed."""
    from xml.etree.ElementTree import fromstring

    root = fromstring(f'<div xmlns:epub="epub">{body}</div>')
    for element in root.iter():
        if element.get("class") == "marker" or element.tag == "rt":
            element.text = None
            del element[:]
        elif element.tag == "p":
            element.tail = "\n"
    return count_words("".join(root.itertext()))


def page_count(pdf: bytes) -> int:
    return len(re.findall(rb"/Type\s*/Page\b", pdf))


@rule("contact-missing", "structure", Severity.WARNING, dismissible=False)
def contact_missing(edition: Edition) -> Iterator[Fault]:
    """The submission manuscript's title page has no contact details, or no author.

    An agent who likes the pages must be able to answer. Give `author` and `contact` in
    `kb/story.md`: your legal name, then your address, telephone and email, one to a line.
    """
    if not edition.contact or not edition.author:
        yield Fault(
            "structure:contact-missing",
            Location(layout.STORY),
            f"The DOCX's title page has no {'contact details' if edition.author else 'author'}.",
            'Add `contact: ["Legal Name", "Address", "Email"]`'
            f"{'' if edition.author else ' and `author`'} to kb/story.md.",
        )


@rule("print-length", "structure", Severity.NOTE, dismissible=False)
def print_length(edition: Edition, path: str, pdf: bytes) -> Iterator[Fault]:
    """The finished book's PDF has fewer than 24 pages or more than 828.

    Print-on-demand services commonly bind nothing outside that range. Ask your printer.
    """
    pages = page_count(pdf)
    if edition.kind == FINAL and pages not in _PRINTABLE_PAGES:
        size = "smaller" if pages < _PRINTABLE_PAGES[0] else "larger"
        yield Fault(
            "structure:print-length",
            Location(path),
            f"It has {pages:,} pages, and printers commonly bind 24 to 828.",
            f"Ask your printer, or try a {size} `--trim`.",
        )


@rule("control-character", "prose", Severity.WARNING, dismissible=False)
def control_character(edition: Edition) -> Iterator[Fault]:
    """The text holds an invisible control character, such as a form feed, that no e-book allows.

    The export drops it and goes on. Your file is not changed.
    """
    for section in edition.sections:
        document = section.document
        if CONTROL_CHARACTERS.search(document.body):
            for line, found in Prose(document.body, document.body_line).find(CONTROL_CHARACTERS):
                if found:
                    name = "form feed" if found == "\f" else f"control character U+{ord(found):04X}"
                    yield Fault(
                        f"craft:{document.stem}-control-character",
                        Location(document.file, line),
                        f"A {name} was dropped from the export.",
                        "Delete it from the text.",
                    )


@rule("footnote-unmatched", "prose", Severity.WARNING, dismissible=False)
def footnote_unmatched(edition: Edition) -> Iterator[Fault]:
    """A footnote marker such as `[^1]` has no note in the same file.

    The export leaves the marker out and goes on. Labels belong to their chapter, so every
    chapter may start again at `[^1]`.
    """
    for section in edition.sections:
        for line, label in section.page.unmatched:
            yield Fault(
                f"craft:{section.document.stem}-footnote",
                Location(section.document.file, line, f"[^{label}]"),
                f"The footnote marker [^{label}] has no note, and was left out.",
                f"Add a line that starts `[^{label}]:`, or delete the marker.",
            )


@rule("export-leftover", "structure", Severity.WARNING, dismissible=False)
def export_leftover(paths: list[str]) -> Iterator[Fault]:
    """The export folder holds a manuscript from an earlier export, which this one did not make.

    It may be of an older text, and the manifest does not cover it.
    """
    for path in paths:
        issue = "This file is from an earlier export, and the manifest does not cover it."
        yield Fault(
            "structure:export-leftover", Location(path), issue, "Export it again, or delete it."
        )
