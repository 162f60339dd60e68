"""The forms that make a book."""

from pathlib import Path

from vellum.core.checks.outcome import Outcome
from vellum.desks.book.model.genres import BUILT_IN
from vellum.desks.book.writing.start import copy_sample, start_book
from vellum.review.runner import Supervision
from vellum.tui.jobs import PATH_HINT, Field, Form, Job, Values, dropped_path, in_steps, option

_GENRE = Field("genre", "Genre", choices=("", *(genre.name for genre in BUILT_IN)))


def _options(values: Values) -> list[str]:
    return [word for name, value in values.items() for word in option(name, value)]


def _in_app(outcome: Outcome) -> Outcome:
    """Its first words, without the advice to a person at the command line."""
    return outcome._replace(
        message=outcome.message.partition(" Next: ")[0].partition(" Go there")[0]
    )


def new_book_form(root: Path) -> Form:
    def job(values: Values) -> Job:
        return Job(["init", *_options(values)], lambda _: _in_app(start_book(root, **values)))

    fields = (
        Field("title", "Title", hint=root.name),
        Field("author", "Author", hint="the name on the title page"),
        _GENRE,
        Field("language", "Language", "en", required=True),
    )
    return Form("Start a book", f"In {root}.", fields, job, "Start")


def sample_form(root: Path) -> Form:
    job = Job(["init", "--sample"], lambda _: _in_app(copy_sample(root)))
    intro = f"This adds the folders kb, manuscript and work to {root}."
    return Form("Copy the sample book", intro, (), lambda _: job, "Copy")


def import_form(root: Path) -> Form:
    def job(values: Values) -> Job:
        source = dropped_path(root, values["source"]) or Path("SOURCE")
        given = {name: value for name, value in values.items() if name != "source"}

        def run(supervision: Supervision) -> Outcome:
            from vellum.desks.book.importing.action import import_book

            done = import_book(source, root, dry_run=False, progress=in_steps(supervision), **given)
            return _in_app(done.outcome)

        return Job(["import", str(source), *_options(given)], run)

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
