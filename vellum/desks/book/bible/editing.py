"""Keeping the bible without typing YAML."""

from collections.abc import Mapping
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.formats import frontmatter
from vellum.core.formats.editing import new_document, set_fields
from vellum.core.formats.fields import as_flag, as_separated, is_nothing
from vellum.core.formats.values import Value, field_name
from vellum.core.storage.change import Change, changing
from vellum.core.wording import counted, did_you_mean, listed, slug
from vellum.desks.book.bible.canon_rules import broken_reference
from vellum.desks.book.bible.chapter_values import ROWS, names_a_chapter
from vellum.desks.book.model import layout
from vellum.desks.book.model.bible import LONGEST_ID, EntryFile, load_page
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.entries import KINDS, Character, Entry, Knowledge
from vellum.desks.book.prose.markdown import table

_LISTS = ("aliases", "former-names", "reinforced", *ROWS)
_CUSTODY = ("owner", "location", "status")


def settable_fields(model: type[Entry]) -> list[str]:
    """The names of the fields that `vellum bible set` takes for this kind of entry."""
    names = [name for name in _blank(model) if name != "custody"]
    if "custody" in _blank(model):
        names += [f"custody.{name}" for name in _CUSTODY]
    return names


def _blank(model: type[Entry]) -> dict[str, object]:
    fields = model.blank_fields()
    if model is Character:
        del fields["title"]
    return fields


def new_entry(root: Path, kind: str, name: str, values: Mapping[str, str] = {}) -> Outcome:
    """Adds an entry to the bible, and sets these fields in it."""
    with changing(root) as change:
        path = stage_entry(change, kind, name)
        page = load_page(change.view(), path)
        return _apply(change, page, values, f"Added {page.id}.")


def stage_entry(change: Change, kind: str, name: str) -> str:
    """Adds a blank entry to the change, with an id made from its name, and returns its path."""
    model = KINDS[kind]
    entry_id = id_for(kind, name)
    fields = {"id": entry_id, "type": kind, **_blank(model)}
    fields["name" if model is Character else "title"] = name.strip()
    if model is Knowledge:
        fields["statement"] = name.strip()
    path = f"{model.folder}/{entry_id}.md"
    change.create(path, new_document(fields, "\n"))
    return path


def id_for(kind: str, name: str) -> str:
    """The id of an entry of this kind and name. Raises if the name makes none."""
    entry_id = f"{kind}-{slug(name).removeprefix(f'{kind}-')}"
    if len(entry_id) > LONGEST_ID:
        entry_id = entry_id[: LONGEST_ID + 1].rpartition("-")[0]
    if entry_id.rstrip("-") == kind:
        raise VellumError(f"No id can be made from “{name}”.", "Give a name of a few short words.")
    return entry_id


def find_entry(book: Book, typed: str) -> EntryFile[Entry]:
    """The entry with this id, or the only one with this name. Raises if there is none."""
    known = book.bible.by_id
    if slug(typed) in known:
        return known[slug(typed)]
    named = [page for page in known.values() if slug(page.name) == slug(typed)]
    if len(named) == 1:
        return named[0]
    fix = f"{did_you_mean(typed, known)}`vellum bible links` lists the ids."
    raise VellumError(f"The bible has no {typed}.", fix)


def set_entry(root: Path, entry_id: str, values: Mapping[str, str]) -> Outcome:
    """Sets fields of an entry. A field's name that ends in `+` adds to its list."""
    with changing(root) as change:
        page = find_entry(Book(change.files), entry_id)
        return _apply(change, page, values, f"Updated {page.id}.")


def _apply(
    change: Change, page: EntryFile[Entry], values: Mapping[str, str], message: str
) -> Outcome:
    """Sets each field, and raises if it does not read back. Reports references that are broken."""
    path = page.document.file
    fields = settable_fields(type(page.entry))
    for typed_name, typed in values.items():
        name = field_name(typed_name.removesuffix("+"))
        if f"custody.{name}" in fields:
            name = f"custody.{name}"
        if name not in (*fields, "former-names"):
            raise VellumError(f"A {page.entry.kind} has no `{name}`.", f"It has {listed(fields)}.")
        try:
            value = _value(name, typed.strip())
        except ValueError as error:
            raise VellumError(f"`{name}` cannot be “{typed}”.", f"It should be {error}.") from None
        if typed_name.endswith("+") and isinstance(value, list):
            value = [*as_separated(page.document.fields.get(name)), *value]
        set_fields(change, path, {name: value})
        page = load_page(change.view(), path)
        for bad in page.bad_fields:
            if bad.name == name or bad.name.startswith(f"{name}."):
                raise VellumError(
                    f"`{bad.name}` cannot be “{typed}”.", f"It should be {bad.expected}."
                )
    book = Book(change.view())
    keep_index(change, book, type(page.entry))
    broken = tuple(finding for finding in broken_reference(book) if finding.location.file == path)
    return Outcome(message, change.written, broken)


def _value(name: str, typed: str) -> object:
    """Turns what was typed for a field into its value. Raises ValueError if it cannot be one."""
    if name in _LISTS:
        return _list_value(name, typed)
    if names_a_chapter(name):
        return _chapter(typed)
    if name == "pov-eligible":
        return as_flag(typed)
    if name.endswith(("status", "certainty")):
        return field_name(typed)
    if typed in ("", "null") or (name == "superseded-by" and is_nothing(typed)):
        return None
    return typed


def _list_value(name: str, typed: str) -> object:
    """Reads a list that is typed as YAML, as rows (`a:b; c:d`), or with commas."""
    if typed.startswith(("[", "{")) and not typed.startswith("[["):
        return as_separated(frontmatter.parse(f"v: {typed}", "the value", 1).fields["v"])
    if name in ROWS:
        return [_row(ROWS[name], row) for row in typed.split(";") if row.strip()]
    if name == "reinforced":
        return [_chapter(item) for item in as_separated(typed)]
    return list(as_separated(typed))


def _row(columns: tuple[str, ...], typed: str) -> dict[str, object]:
    cells = typed.split(":", len(columns) - 1)
    return {name: _value(name, cell.strip()) for name, cell in zip(columns, cells, strict=False)}


def _chapter(value: Value) -> str | None:
    number = layout.as_chapter(value)
    return None if number is None else layout.chapter_id(number)


def reindex(root: Path) -> Outcome:
    """Writes `_index.md` in each of the bible's folders."""
    with changing(root) as change:
        book = Book(change.files)
        for model in KINDS.values():
            if (root / model.folder).is_dir():
                _write_index(change, book, model)
    return Outcome(f"Indexed {counted(len(book.bible.pages), 'entry', 'entries')}.", change.written)


def keep_index(change: Change, book: Book, model: type[Entry]) -> None:
    """Brings a folder's index up to date, if it has one."""
    if layout.INDEX in book.files.names(model.folder):
        _write_index(change, book, model)


def _write_index(change: Change, book: Book, model: type[Entry]) -> None:
    rows = (
        (page.id, page.name, "unreadable" if page.document.problem else page.entry.state)
        for page in book.bible.of(model)
    )
    title = model.folder.rpartition("/")[2].capitalize()
    listing = table(("id", "title", "status"), rows)
    text = f"# {title}\n\nGenerated by `vellum bible reindex`.\n\n{listing}\n"
    change.write(f"{model.folder}/{layout.INDEX}", text.encode(errors="replace"))
