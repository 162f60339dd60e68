"""Loads the bible. An entry with one bad field still exists, with its other fields."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Generic, NamedTuple, TypeVar, cast

from pydantic import ValidationError

from vellum.core.formats.document import Document, load_document
from vellum.core.formats.fields import BadField, bad_field
from vellum.core.storage.files import Files
from vellum.desks.book.model import folders
from vellum.desks.book.model.entries import KINDS, Entry, stated

E = TypeVar("E", bound=Entry)

LONGEST_ID = 48
_BY_FOLDER = {model.folder: model for model in KINDS.values()}
_KEBAB = re.compile(r"[^\W_]+(?:-[^\W_]+)+")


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

    def knows(self, *fields: str) -> bool:
        """Whether these fields were read, so that a rule may rely on their absence."""
        wrong = {bad.name.partition(".")[0] for bad in self.bad_fields}
        return not self.document.problem and wrong.isdisjoint(fields)


class Bible:
    def __init__(self, files: Files) -> None:
        self.pages: list[EntryFile[Entry]] = []
        self.strays: list[str] = []
        for model in KINDS.values():
            paths, strays = folders.pages(files, model.folder)
            self.pages += [files.load(path, load_page) for path in paths]
            self.strays += strays
        self.by_id = {page.id: page for page in reversed(self.pages)}

    def of(self, model: type[E]) -> list[EntryFile[E]]:
        return [cast(EntryFile[E], page) for page in self.pages if isinstance(page.entry, model)]

    def find(self, entry_id: str, model: type[E]) -> EntryFile[E] | None:
        page = self.by_id.get(entry_id)
        return cast(EntryFile[E], page) if page and isinstance(page.entry, model) else None

    def name_of(self, entry_id: str) -> str:
        return self.by_id[entry_id].name if entry_id in self.by_id else entry_id


def load_page(files: Files, path: str) -> EntryFile[Entry]:
    model = _BY_FOLDER[path.rpartition("/")[0]]
    document = load_document(files, path)
    stem = unicodedata.normalize("NFC", document.stem).lower()
    fields = cast(dict[str, object], stated(document.fields))
    bad = []
    try:
        entry = model.model_validate(fields)
    except ValidationError as invalid:
        for error in invalid.errors():
            cause = error.get("ctx", {}).get("error")
            fallback = "given" if error["type"] == "missing" else "`name: value` fields"
            bad.append(bad_field(document, str(cause or fallback), *error["loc"]))
            fields.pop(str(error["loc"][0]), None)
        entry = model.model_validate(fields)
    if not document.problem:
        reported = {field.name for field in bad}
        bad += [field for field in _misnamed(entry, stem, document) if field.name not in reported]
    return EntryFile(stem, entry, document, tuple(bad))


def _misnamed(entry: Entry, stem: str, document: Document) -> Iterator[BadField]:
    if not (stem.startswith(f"{entry.kind}-") and _KEBAB.fullmatch(stem)):
        yield bad_field(document, f"of the form {entry.kind}-some-name, like the file's name", "id")
    elif entry.id != stem:
        yield bad_field(document, f"{stem}, as in the file's name", "id")
    elif len(stem) > LONGEST_ID:
        yield bad_field(document, f"at most {LONGEST_ID} characters long", "id")
    if entry.type not in ("", entry.kind):
        yield bad_field(document, f"{entry.kind} in this folder", "type")
    if entry.statuses and not entry.state:
        yield bad_field(document, f"one of {', '.join(entry.statuses)}", "status")
