"""The forms that add, change, rename, merge and remove bible entries."""

import json

from vellum.core.checks.errors import VellumError
from vellum.core.wording import nearest, sentence_case
from vellum.desks.book.bible.chapter_values import names_a_chapter, with_chapters
from vellum.desks.book.bible.editing import settable_fields
from vellum.desks.book.model import layout
from vellum.desks.book.model.bible import EntryFile
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.entries import KINDS, PROP_STATUSES, Character, Entry
from vellum.desks.book.writing.cast import left_out, suggestions
from vellum.tui.book.chapter_words import chapter_words
from vellum.tui.jobs import YES, Field, Form, Job, Values, confirmation, spell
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


def change_entry_form(book: Book, page: EntryFile[Entry]) -> Form:
    """The form for `bible set`, filled in with the entry's present values."""
    fields = [_field(book, page.entry, name) for name in settable_fields(type(page.entry))]

    def spelt(typed: str) -> str:
        return ",".join(chapter_words(book, typed)) if book.printed.differ else typed

    def job(values: Values) -> Job:
        names = (field.name for field in fields if values[field.name] != field.value)
        changes = [f"{name}={with_chapters(name, values[name], spelt)}" for name in names]
        unchanged = "Nothing is changed yet. Press Esc to leave it as it is."
        return Job(spell("bible set", page.id, *changes), obstacle="" if changes else unchanged)

    return Form(page.name, "Only what you change is written.", fields, job, "Save")


def rename_form(page: EntryFile[Entry]) -> Form:
    """The form for `bible rename`, which shows every place and asks before it changes any."""

    def job(values: Values) -> Job:
        lists = {name: _items(values[name]) for name in ("also", "keep")}
        words = spell("bible rename", page.id, values["name"], prose=bool(values["prose"]), **lists)
        return Job(words, conversation=f"Rename {page.name}")

    is_person = isinstance(page.entry, Character)
    fields = [
        Field("name", "New name", page.name, required=True),
        Field(
            "prose",
            "In the prose",
            YES if is_person else "",
            "and the outlines and notes",
            is_box=True,
        ),
        Field("also", "Also change", hint="Ash Hall; chapter-03.md:12; Harry=Hughie"),
        Field("keep", "Leave alone", hint="a phrase, or chapter-03.md:12"),
    ]
    intro = (
        "You see every place before anything changes. What is unsure is left, unless named here."
    )
    return Form(f"Rename {page.name}", intro, fields, job, "Preview")


def _items(typed: str) -> list[str]:
    return [item.strip() for item in typed.split(";") if item.strip()]


def merge_form(book: Book, page: EntryFile[Entry]) -> Form:
    """The form for `bible merge`, by which this entry goes into another. Raises if it cannot."""
    others = [other.id for other in book.bible.of(type(page.entry)) if other.id != page.id]
    if not others:
        raise VellumError(f"There is no other {page.entry.kind} to merge it into.")

    def job(values: Values) -> Job:
        return Job(spell("bible merge", values["keep"], page.id), conversation=f"Merge {page.name}")

    intro = "The one that you choose stays, and gains this one's names, notes and references."
    fields = [Field("keep", "Into", nearest(page.id, others) or others[0], choices=others)]
    return Form(f"Merge {page.name}", intro, fields, job, "Preview")


def remove_form(page: EntryFile[Entry]) -> Form:
    """The form for `bible remove`, which goes straight to the places and the question."""
    title = f"Remove {page.name}"
    job = Job(spell("bible remove", page.id), conversation=title)
    form = confirmation(title, "Its text goes to work/drafts/.", job, "Preview")
    return form._replace(starts_at_once=True)


def _field(book: Book, entry: Entry, name: str) -> Field:
    if name in _ADDED_TO:
        label, hint = _ADDED_TO[name]
        return Field(f"{name}+", label, hint=hint)
    value = entry.fields()
    for step in name.split("."):
        value = value[step]
    if isinstance(value, int) and names_a_chapter(name):
        value = _as_printed(book, value)
    elif isinstance(value, tuple) and name == "reinforced":
        value = tuple(_as_printed(book, number) for number in value)
    choices = {
        "status": entry.statuses,
        "custody.status": PROP_STATUSES,
        "pov-eligible": ("yes", "no"),
    }
    label = sentence_case(name.rpartition(".")[2].replace("-", " ").replace("pov", "POV"))
    hint = "a chapter" if names_a_chapter(name) else _HINTS.get(name, "")
    return Field(name, label, _as_typed(value), hint, choices=choices.get(name, ()))


def _as_printed(book: Book, number: int) -> str:
    """A chapter as the app takes it: its printed number or label, or failing those its file."""
    short = book.printed.short(number)
    if not number or not book.printed.differ:
        return str(number)
    twins = (n for n in book.chapters if n != number and book.printed.short(n) == short)
    return layout.chapter_id(number) if any(twins) or "," in short else short


def _as_typed(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        items = [str(item) for item in value]
        has_commas = any("," in item for item in items)
        return json.dumps(items, ensure_ascii=False) if has_commas else ", ".join(items)
    return "" if value is None else str(value)
