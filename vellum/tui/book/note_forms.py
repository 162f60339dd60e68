"""The forms that add and decline notes, and that write their map."""

from collections.abc import Sequence

from vellum.core.wording import counted, shortened
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.notes.note import Note
from vellum.tui.book.chapter_words import chapter_word
from vellum.tui.jobs import YES, Field, Form, Job, Values, dropped_path, filled, spell


def add_form(book: Book, chapter: int | None) -> Form:
    """The form for `notes add`, which starts in a chapter."""

    def job(values: Values) -> Job:
        typed = chapter_word(book, values["chapter"]) or None
        return Job(spell("notes add", values["text"], chapter=typed, **filled(values, "quote")))

    here = "" if chapter is None else book.printed.in_the_app(chapter)
    fields = [
        Field("text", "Note", required=True),
        Field("chapter", "Chapter", here, "blank for the whole book"),
        Field("quote", "Passage", hint="a few of its words, if the note is on one"),
    ]
    return Form("Add a note", "It joins your readers' notes.", fields, job, "Add")


def decline_form(notes: Sequence[Note]) -> Form:
    """The form for `notes decline`."""

    def job(values: Values) -> Job:
        return Job(spell("notes decline", *(note.id for note in notes), reason=values["reason"]))

    title, first = f"Decline {counted(len(notes), 'note')}", notes[0]
    intro = "They are kept, with your reason."
    if len(notes) == 1:
        title = "Decline the note"
        intro = f"{first.reader}: {shortened(first.text or first.kind, 200)}"
    fields = [Field("reason", "Reason", hint="why it stays as it is", required=True)]
    return Form(title, intro, fields, job, "Decline")


def map_form(*, shows_all: bool) -> Form:
    """The form for `notes map`."""

    def job(values: Values) -> Job:
        out = dropped_path(values["out"]) or None
        return Job(spell("notes map", out=out, all=bool(values["all"])), lists_files=True)

    intro = "One page for your browser: the heat map, who stopped where, and the notes in the text."
    fields = [
        Field("out", "File", hint=layout.NOTES_MAP),
        Field("all", "All", YES if shows_all else "", "done and declined notes too", is_box=True),
    ]
    return Form("Write the map", intro, fields, job, "Write")
