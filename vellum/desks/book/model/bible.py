"""Loads the bible. An entry with one bad field still exists, with its other fields."""

import unicodedata
from collections.abc import Iterator
from typing import Generic, NamedTuple, TypeVar, cast

from vellum.core.formats.document import Document, load_document
from vellum.core.formats.field_reader import BadField, FieldReader
from vellum.core.patterns import regex
from vellum.core.storage.files import Files
from vellum.desks.book.model import folders
from vellum.desks.book.model.entries import KINDS, Entry, stated

E = TypeVar("E", bound=Entry)

LONGEST_ID = 48
_BY_FOLDER = {model.folder: model for model in KINDS.values()}
_KEBAB = regex(r"[^\W_]+(?:-[^\W_]+)+")


class EntryFile(NamedTuple, Generic[E]):
    """An entry and the file that holds it."""

    id: str
    """From the file's name, which is what references are matched against."""
    entry: E
    document: Document
    bad_fields: tuple[BadField, ...]

    @property
    def name(self) -> str:
        return self.entry.display_name or self.id

    def has_readable(self, *fields: str) -> bool:
        """Whether these fields were read without fault, so a rule may trust their absence."""
        wrong = {bad.name.partition(".")[0] for bad in self.bad_fields}
        return not self.document.problem and wrong.isdisjoint(fields)


class Bible:
    """Every entry in `kb/`. `strays` are the files in its folders that are not entries."""

    def __init__(self, files: Files) -> None:
        self.pages: list[EntryFile[Entry]] = []
        self.strays: list[str] = []
        for model in KINDS.values():
            paths, strays = folders.pages(files, model.folder)
            self.pages += [files.load(path, load_page) for path in paths]
            self.strays += strays
        # Reversed, so that the first of two entries with one id wins.
        self.by_id = {page.id: page for page in reversed(self.pages)}

    def of(self, model: type[E]) -> list[EntryFile[E]]:
        """The entries of one kind."""
        return [cast(EntryFile[E], page) for page in self.pages if isinstance(page.entry, model)]

    def find(self, entry_id: str, model: type[E]) -> EntryFile[E] | None:
        """The entry with this id, or None if there is none of that kind."""
        page = self.by_id.get(entry_id)
        return cast(EntryFile[E], page) if page and isinstance(page.entry, model) else None

    def name_of(self, entry_id: str) -> str:
        """An entry's name for messages, or the id itself if the bible has no such entry."""
        return self.by_id[entry_id].name if entry_id in self.by_id else entry_id


def load_page(files: Files, path: str) -> EntryFile[Entry]:
    """Loads one entry, whose kind is that of its folder. Wrong fields go in `bad_fields`."""
    model = _BY_FOLDER[path.rpartition("/")[0]]
    document = load_document(files, path)
    stem = unicodedata.normalize("NFC", document.stem).lower()
    read = FieldReader(document)
    entry = model(stated(read))
    if not document.problem:
        for name, expected in _misnamed(entry, stem):
            if not read.is_bad(name):
                read[name].should_be(expected)
    return EntryFile(stem, entry, document, tuple(read.bad))


def _misnamed(entry: Entry, stem: str) -> Iterator[tuple[str, str]]:
    """The fields that do not fit the file's name and folder, and what each should be."""
    if not (stem.startswith(f"{entry.kind}-") and _KEBAB.fullmatch(stem)):
        yield "id", f"of the form {entry.kind}-some-name, like the file's name"
    elif entry.id != stem:
        yield "id", f"{stem}, as in the file's name"
    elif len(stem) > LONGEST_ID:
        yield "id", f"at most {LONGEST_ID} characters long"
    if entry.type not in ("", entry.kind):
        yield "type", f"{entry.kind} in this folder"
    if entry.statuses and not entry.state:
        yield "status", f"one of {', '.join(entry.statuses)}"
