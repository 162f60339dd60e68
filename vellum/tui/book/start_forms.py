"""The forms that make a book, and that bring a revision back into it."""

from pathlib import Path

from vellum.desks.book.model.genres import BUILT_IN
from vellum.desks.book.model.source_file import SourceFile
from vellum.tui.jobs import (
    PATH_HINT,
    Field,
    Form,
    Job,
    Values,
    confirmation,
    dropped_path,
    filled,
    spell,
)

_GENRE = Field("genre", "Genre", choices=("", *(genre.name for genre in BUILT_IN)))


def new_book_form(root: Path) -> Form:
    """The form for `init`."""

    def job(values: Values) -> Job:
        return Job(spell("init", **filled(values, *values)), drops_advice=True)

    fields = (
        Field("title", "Title", hint=root.name),
        Field("author", "Author", hint="the name on the title page"),
        _GENRE,
        Field("language", "Language", "en", required=True),
    )
    return Form("Start a book", f"In {root}.", fields, job, "Start")


def sample_form(root: Path) -> Form:
    """The form for `init --sample`."""
    job = Job(spell("init", sample=True), drops_advice=True)
    intro = f"This adds the folders kb, manuscript and work to {root}."
    return confirmation("Copy the sample book", intro, job, "Copy")


def import_form() -> Form:
    """The form for `import`."""

    def job(values: Values) -> Job:
        source = dropped_path(values["source"]) or "SOURCE"
        options = filled(values, "title", "author", "genre", "novel", "split", "encoding")
        if values["division"]:
            options["division"] = "ask"
        return Job(spell("import", source, **options), drops_advice=True, conversation="Import")

    fields = (
        Field("source", "File", hint=PATH_HINT, required=True),
        Field("title", "Title", hint="as in the file"),
        Field("author", "Author", hint="as in the file"),
        _GENRE,
        Field("division", "Chapters", hint="let me pick how it is divided", is_box=True),
        Field("split", "Split at", hint=r"only if no way is right: ^Day \d+"),
        Field("novel", "Novel", hint="which of several in novelWriter: 2"),
        Field("encoding", "Encoding", hint="only if the letters come out wrong: Windows-1251"),
    )
    intro = (
        "A Word, EPUB or text file, a folder of chapters, or a Scrivener, novelWriter, "
        "Longform or Manuskript project. It is never changed."
    )
    return Form("Import a manuscript", intro, fields, job, "Import")


def update_form(source: SourceFile | None, *, at_once: bool) -> Form:
    """The form for `import --update`, at first from the remembered file."""

    def job(values: Values) -> Job:
        typed = values["source"]
        is_remembered = source is not None and typed == source.typed
        path = typed if is_remembered else dropped_path(typed) or "SOURCE"
        words = spell("import", path, update=True, **filled(values, "read_by", "split", "encoding"))
        editor = values["read_by"]
        note = f"You vouch that {editor} read all of this file." if editor else ""
        title = "Update the book"
        return Job(words, shows_view=True, drops_advice=True, note=note, conversation=title)

    fields = (
        Field("source", "File", source.typed if source else "", PATH_HINT, required=True),
        Field("read_by", "Read by", hint="your editor's name, if they read all of it"),
        Field("split", "Split at", hint="as before"),
        Field("encoding", "Encoding", hint="as before"),
    )
    intro = "Its changes are merged with yours, after a snapshot. The file itself is never changed."
    return Form("Update the book", intro, fields, job, "Update", starts_at_once=at_once)


def conflicts_form() -> Form:
    """Steps through the conflicts with `conflict pick`."""
    job = Job(spell("conflict pick"), conversation="Conflicts")
    intro = "You and a returned file changed the same words."
    return confirmation("Conflicts", intro, job, "Choose")._replace(starts_at_once=True)
