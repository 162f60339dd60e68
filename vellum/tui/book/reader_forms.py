"""The forms for the author's decisions about a reader."""

from vellum.desks.book.model.book import Book
from vellum.tui.book.chapter_words import chapter_word
from vellum.tui.jobs import Field, Form, Job, Values, confirmation, spell


def set_aside_form(book: Book, name: str, chapter: int | None) -> Form:
    """The form for `reader set-aside`, at first for the chapter of a blind read."""

    def job(values: Values) -> Job:
        only = chapter_word(book, values["chapter"]) if values["chapter"] else None
        return Job(spell("reader set-aside", name, reason=values["reason"], chapter=only))

    shown = "" if chapter is None else book.printed.short(chapter)
    fields = (
        Field("reason", "Why", hint="this goes in the manifest", required=True),
        Field("chapter", "Only chapter", shown, "blank for all that they have answered"),
    )
    intro = "What they have answered so far stops counting. Their later answers count."
    return Form(f"Set {name} aside", intro, fields, job, "Set aside")


def restore_form(name: str) -> Form:
    """The form for `reader restore`."""
    intro = "All of their answers that you set aside count again."
    return confirmation(f"Restore {name}", intro, Job(spell("reader restore", name)), "Restore")


def rename_form(name: str) -> Form:
    """The form for `reader rename`."""

    def job(values: Values) -> Job:
        return Job(spell("reader rename", name, values["new"]))

    intro = "Mends a name. Give another reader's name to join two spellings into one voice."
    fields = [Field("new", "New name", name, required=True)]
    return Form(f"Rename {name}", intro, fields, job, "Rename")


def withdraw_form(name: str) -> Form:
    """The form for `reader withdraw`."""
    intro = "If their answers come after all, you can still record them."
    job = Job(spell("reader withdraw", name))
    return confirmation(f"Stop waiting for {name}", intro, job, "Stop waiting")
