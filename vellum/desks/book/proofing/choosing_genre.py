"""Choosing a genre, and describing one's own."""

from collections.abc import Mapping
from pathlib import Path

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.formats import tomlfile
from vellum.core.formats.datafile import DataFile
from vellum.core.formats.document import load_document
from vellum.core.formats.editing import new_document, set_fields
from vellum.core.storage.change import changing
from vellum.core.storage.files import Files
from vellum.core.wording import slug
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.genres import MEASURES, Band, Genre, Genres, measure_genre, read_genres
from vellum.desks.book.model.story import SCHEMA_VERSION
from vellum.desks.book.prose.text import Prose
from vellum.desks.registry import DESKS

_FEWEST_CHAPTERS = 2


def set_genre(root: Path, name: str) -> Outcome:
    """Sets `genre` in `kb/story.md`. Raises if there is no profile of that name."""
    with changing(root) as change:
        genre = Genres(change.files).require(name)
        if change.staged(layout.STORY) is None:
            change.write(layout.STORY, new_document({"schema-version": SCHEMA_VERSION}))
        set_fields(change, layout.STORY, {"genre": genre.name})
    return Outcome(f"The genre is {genre.name}.", change.written)


def define_genre(
    root: Path, name: str, bands: Mapping[str, Band], model: Path | None = None
) -> Outcome:
    """Writes a profile to `kb/genres.toml`.

    A band that is not given comes from the `model` book, else from the profile of that name.
    """
    if not slug(name):
        raise VellumError("The genre has no name.", "Give one, such as cosy-crime.")
    with changing(root) as change:
        base = _measured(name, model) if model else Genres(change.files).find(name)
        known = {**(base._asdict() if base else {}), **bands}
        table = {m: list(known.get(m, ())) for m in MEASURES}
        if missing := [f"--{m.replace('_', '-')}" for m, band in table.items() if not band]:
            fix = f"Give {' '.join(f'{flag} LOW-HIGH' for flag in missing)}, or use --from DIR."
            raise VellumError(f"The genre {name} is not fully described.", fix)
        if table["dialogue"][-1] > 1:
            raise VellumError("Dialogue is a share of the words.", "Give it as 30-50% or 0.3-0.5.")
        [genre] = read_genres(DataFile(layout.GENRES, {name: table})).values()
        text = change.files.text(layout.GENRES) or tomlfile.NEW_FILE
        defined = tomlfile.parse_toml(text, layout.GENRES)
        heading = next((typed for typed in defined if slug(typed) == genre.name), genre.name)
        for measure, band in table.items():
            text = tomlfile.with_value(text, layout.GENRES, (heading, measure), band)
        change.edit(layout.GENRES, text.encode(text.typed))
    message = (
        f"{genre.name}: chapters of {genre.chapter_words} words, {genre.dialogue} dialogue, scenes "
        f"of {genre.scene_words} words. Use it with `vellum genre set {genre.name}`."
    )
    return Outcome(message, change.written)


def _measured(name: str, folder: Path) -> Genre:
    """Measures a profile from a vellum book, or any folder with a text file for each chapter."""
    files = Files(folder)
    if DESKS["book"].is_in(folder):
        documents = [chapter.document for chapter in Book(files).chapters.values()]
    else:
        texts = (n for n in files.names(".") if n.lower().endswith((".md", ".markdown", ".txt")))
        documents = [load_document(files, text) for text in texts]
    for document in documents:
        if document.problem:
            raise document.problem
    chapters = [prose for prose in (Prose(document.body) for document in documents) if prose.words]
    if len(chapters) < _FEWEST_CHAPTERS:
        cause = f"{folder} does not hold two or more chapters."
        raise VellumError(cause, "Name a book's folder, or one with a .md or .txt file a chapter.")
    return measure_genre(name, chapters)
