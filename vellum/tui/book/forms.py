"""The forms that act on chapters, findings and the book as a whole."""

from collections.abc import Sequence
from typing import NamedTuple

from vellum.core.checks.finding import Finding
from vellum.core.wording import sentence_case
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.dismissals import Dismissal
from vellum.desks.book.model.genres import Genre
from vellum.tui.book.chapter_words import chapter_word, chapter_words
from vellum.tui.jobs import Field, Form, Job, Values, confirmation, filled, spell


class Verb(NamedTuple):
    """Something done to a range of chapters."""

    title: str
    intro: str
    command: str
    flag: str = ""
    """One that the command is always given, without its dashes."""
    takes_all: bool = True
    """Whether it needs `--all` for every chapter. The others take every one if none is named."""


VERBS = {
    "approve": Verb(
        "Approve outlines",
        "An agent may write a chapter only once its outline is approved.",
        "outline approve",
    ),
    "mark": Verb(
        "Mark as pivotal",
        "A pivotal chapter needs a blind read before it is accepted.",
        "outline pivotal",
    ),
    "unmark": Verb(
        "Unmark as pivotal",
        "It will no longer need a blind read.",
        "outline pivotal",
        flag="off",
    ),
    "accept": Verb("Accept chapters", "Their prose is done.", "chapter accept"),
    "finalize": Verb(
        "Finalize chapters",
        "Their prose is done, and their facts are in the bible.",
        "chapter finalize",
    ),
    "reopen": Verb("Reopen chapters", "They go back to `revised`.", "chapter reopen"),
    "recount": Verb(
        "Update word counts",
        "Sets `word-count` to today's length.",
        "wordcount",
        flag="write",
        takes_all=False,
    ),
    "sync": Verb(
        "Fill in the cast",
        "Adds to `characters` and `mentions` from the prose, and sets `word-count`.",
        "chapter sync",
        flag="write",
        takes_all=False,
    ),
    "retarget": Verb(
        "Keep these lengths",
        "Sets `word-target` to today's length.",
        "wordcount",
        flag="retarget",
        takes_all=False,
    ),
}


def chapters_form(book: Book, verb: Verb, number: int) -> Form:
    """The form that applies a verb to some chapters, at first to chapter `number`."""

    def job(values: Values) -> Job:
        typed = chapter_words(book, values["chapters"])
        flags = {verb.flag: True} if verb.flag else {}
        if [word.lower() for word in typed] == ["all"]:
            return Job(spell(verb.command, all=verb.takes_all, **flags))
        return Job(spell(verb.command, *typed, **flags))

    fields = [Field("chapters", "Chapters", book.printed.in_the_app(number), required=True)]
    intro = f"{verb.intro}\nName one, a range such as 3-7, or all."
    return Form(verb.title, intro, fields, job, verb.title.split()[0])


def new_chapter_form(book: Book, number: int) -> Form:
    """The form for `chapter new`."""

    def job(values: Values) -> Job:
        place = chapter_word(book, values["number"])
        return Job(spell("chapter new", place, **filled(values, "title")))

    offered = book.printed.in_the_app(number)
    fields = [Field("title", "Title"), Field("number", "Number", offered, required=True)]
    return Form("New chapter", "A file with its frontmatter filled in.", fields, job, "Add")


def new_outline_form(book: Book, number: int) -> Form:
    """The form for `outline new`."""
    job = Job(spell("outline new", book.printed.argument(number)))
    name = sentence_case(book.printed.printed_name(number))
    intro = f"{name} has no outline. You need none if you write alone."
    return confirmation("New outline", intro, job, "Add")


def _argument(book: Book, number: int | None) -> str | None:
    return None if number is None else book.printed.argument(number)


def dismiss_form(book: Book, finding: Finding) -> Form:
    """The form for `dismiss`."""

    def job(values: Values) -> Job:
        chapter = _argument(book, finding.scope) if values.get("here") else None
        return Job(spell("dismiss", finding.key, reason=values["reason"], chapter=chapter))

    fields = [Field("reason", "Reason", hint="this goes in the manifest", required=True)]
    if finding.scope is not None:
        hint = f"in {book.printed.printed_name(finding.scope)}"
        fields.append(Field("here", "Only", hint=hint, is_box=True))
    intro = f"{finding.issue}\nIt comes back if the facts behind it change."
    return Form("Dismiss", intro, fields, job, "Dismiss")


def undo_form(book: Book, dismissal: Dismissal) -> Form:
    """The form for `dismiss --undo`."""
    chapter = _argument(book, dismissal.chapter)
    job = Job(spell("dismiss", dismissal.key, undo=True, chapter=chapter))
    intro = f"It was dismissed because: {dismissal.reason}"
    return confirmation("Take the dismissal back", intro, job, "Undo")


def genre_form(names: Sequence[str], present: Genre | None) -> Form:
    """The form for `genre set`."""

    def job(values: Values) -> Job:
        return Job(spell("genre set", values["genre"]))

    fields = [Field("genre", "Genre", present.name if present else names[0], choices=names)]
    intro = "Chapter length, dialogue and scenes are measured against it. It shuts no gate."
    return Form("Pick the genre", intro, fields, job, "Set")


def rebuild_form() -> Form:
    """The form for `state rebuild`."""
    job = Job(spell("state rebuild"))
    intro = "Writes the files in state/ again from the book."
    return confirmation("Rebuild the state", intro, job, "Rebuild")
