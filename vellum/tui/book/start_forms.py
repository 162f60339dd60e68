"""The forms that make a book."""

from pathlib import Path

from vellum.desks.book.model.genres import BUILT_IN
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
        options = filled(values, "title", "author", "genre", "split", "encoding")
        return Job(spell("import", source, **options), drops_advice=True)

    fields = (
        Field("source", "File", hint=PATH_HINT, required=True),
        Field("title", "Title", hint="as in the file"),
        Field("author", "Author", hint="as in the file"),
        _GENRE,
        Field("split", "Split at", hint=r"only if no headings are found: ^Day \d+"),
        Field("encoding", "Encoding", hint="only if the letters come out wrong: Windows-1251"),
    )
    intro = "A Word, EPUB, Markdown or text file, or a folder of chapters. It is never changed."
    return Form("Import a manuscript", intro, fields, job, "Import")
