"""The forms that add and change bible entries."""

import json

from vellum.core.checks.errors import VellumError
from vellum.core.wording import sentence_case
from vellum.desks.book.bible.editing import settable_fields
from vellum.desks.book.model.bible import EntryFile
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.entries import KINDS, PROP_STATUSES, Entry
from vellum.desks.book.writing.cast import left_out, suggestions
from vellum.tui.jobs import YES, Field, Form, Job, Values, spell
from vellum.tui.text import dotted

# A row may hold any punctuation, so the form only adds to these; the editor changes them.
_ADDED_TO = {
    "holders": ("Add a holder", "character-tom:7:knows"),
    "history": ("Add to history", "7:Left on the ferry"),
}
_PEOPLE_AT_ONCE = 60
_HINTS = {"aliases": "Tom, Tommy", "reinforced": "chapters: 4, 9", "custody.owner": "character-tom"}


def new_entry_form(kind: str) -> Form:
    """The form for `bible new`."""

    def job(values: Values) -> Job:
        return Job(spell("bible new", values["kind"], values["name"]))

    fields = [
        Field("name", "Name", required=True),
        Field("kind", "Kind", kind, choices=list(KINDS)),
    ]
    return Form("New entry", "Its other fields come next.", fields, job, "Add")


def suggest_form(book: Book) -> Form:
    """The form for `bible suggest`. It reads the whole manuscript, so call it in a thread."""
    everyone = suggestions(book)
    if not everyone:
        unread = left_out(book, book.chapters, "people")
        raise VellumError("No new people were found.", unread[0].issue if unread else "")
    people = everyone[:_PEOPLE_AT_ONCE]

    def job(values: Values) -> Job:
        ticked = [person.name for person in people if values[person.name]]
        only = ticked if len(ticked) < len(everyone) else None
        words = spell("bible suggest", write=bool(ticked), only=only)
        return Job(words, obstacle="" if ticked else "Nobody is ticked.")

    fields = [
        Field(p.name, p.name, YES, dotted(f"{p.times:,}×", ", ".join(p.aliases)), is_box=True)
        for p in people
    ]
    more = len(everyone) - len(people)
    intro = "Untick whoever does not belong in the bible."
    intro += f" {more:,} more come next time." if more else ""
    return Form("People in the prose", intro, fields, job, "Add")


def change_entry_form(page: EntryFile[Entry]) -> Form:
    """The form for `bible set`, filled in with the entry's present values."""
    fields = [_field(page.entry, name) for name in settable_fields(type(page.entry))]

    def job(values: Values) -> Job:
        changes = [f"{f.name}={values[f.name]}" for f in fields if values[f.name] != f.value]
        unchanged = "Nothing is changed yet. Press Esc to leave it as it is."
        return Job(spell("bible set", page.id, *changes), obstacle="" if changes else unchanged)

    return Form(page.name, "Only what you change is written.", fields, job, "Save")


def _field(entry: Entry, name: str) -> Field:
    if name in _ADDED_TO:
        label, hint = _ADDED_TO[name]
        return Field(f"{name}+", label, hint=hint)
    value = entry.fields()
    for step in name.split("."):
        value = value[step]
    choices = {
        "status": entry.statuses,
        "custody.status": PROP_STATUSES,
        "pov-eligible": ("yes", "no"),
    }
    label = sentence_case(name.rpartition(".")[2].replace("-", " ").replace("pov", "POV"))
    hint = "a chapter" if name.endswith("-in") or name == "target-by" else _HINTS.get(name, "")
    return Field(name, label, _as_typed(value), hint, choices=choices.get(name, ()))


def _as_typed(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        items = [str(item) for item in value]
        has_commas = any("," in item for item in items)
        return json.dumps(items, ensure_ascii=False) if has_commas else ", ".join(items)
    return "" if value is None else str(value)
