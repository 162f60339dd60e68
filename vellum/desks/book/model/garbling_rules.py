"""Are the book's letters the ones that its author typed?"""

from collections.abc import Iterable, Iterator

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.formats.document import Document
from vellum.core.storage.garbled_files import garbled_loader
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book


@rule("garbled-text", "structure", Severity.WARNING, confidence="judgment")
def garbled_text(book: Book, documents: Iterable[Document]) -> Iterator[Fault]:
    """A file's letters look garbled, as when `é` has become `Ã©`, or Russian `Ïðèâåò`.

    The file is saved in a code page other than Windows-1252, or is UTF-8 with a bad byte, or was
    once read in the wrong encoding and saved that way. The finding names the likely cause and
    the first line that shows it. If the text is as you want it, dismiss the finding.
    """
    load_garbled = garbled_loader(book.story.language)
    for document in documents:
        if garbled := book.files.load(document.file, load_garbled):
            name = document.file.rpartition("/")[2]
            yield Fault(
                f"structure:{document.stem}-garbled",
                Location(document.file, garbled.line, garbled.quote),
                f"{name} has garbled text. {garbled.cause}",
                garbled.fix,
                scope=layout.number_in_name(name),
                # A dismissal lapses when the file gains strange characters of another kind.
                facts=(garbled.quote, sorted(c for c in set(document.body) if not c.isascii())),
            )
