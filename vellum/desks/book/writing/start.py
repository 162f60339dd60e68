"""Starting a book: an empty one, or a copy of the sample."""

from datetime import date
from pathlib import Path
from uuid import uuid4

from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.formats.editing import new_document
from vellum.core.formats.jsonfile import to_json_bytes
from vellum.core.patterns import regex
from vellum.core.storage import journal, objects
from vellum.core.storage.change import changing, make_folder
from vellum.core.storage.files import RECORD_FOLDER, Files, is_litter
from vellum.desks.book.model import layout
from vellum.desks.book.model.clock import HEADER
from vellum.desks.book.model.config import BookConfig
from vellum.desks.book.model.genres import Genres
from vellum.desks.book.model.story import SCHEMA_VERSION, as_language

OWN_JOURNAL = f"{journal.FOLDER}/{layout.STREAM}.jsonl"
SAMPLE_JOURNAL = f"{journal.FOLDER}/{layout.STREAM}-sample.jsonl"
"""The sample's reads have a file of their own, which no command that is run on it adds to."""
_HASH = regex(r"[0-9a-f]{64}")
_FOLDERS = (
    layout.CHAPTERS,
    layout.OUTLINES,
    layout.REPORTS,
    *(f"kb/{name}" for name in ("characters", "promises", "questions", "knowledge", "props")),
)


def start_book(
    folder: Path, title: str = "", author: str = "", genre: str = "", language: str = "en"
) -> Outcome:
    """Makes a book's folders and first files. It changes nothing that is there already."""
    try:
        language = as_language(language)
    except ValueError as error:
        raise VellumError(f"“{language}” is not a language code.", f"Give {error}.") from None
    story = {
        "title": title or folder.resolve().name,
        "author": author,
        "year": date.today().year,
        "genre": Genres(Files(folder)).require(genre).name if genre else None,
        "language": language,
        "book-uuid": str(uuid4()),
        "schema-version": SCHEMA_VERSION,
    }
    first_files = {
        layout.STORY: new_document(story),
        layout.CONFIG: to_json_bytes({"schema_version": 1, **BookConfig()._asdict()}),
        layout.CLOCK: HEADER.encode(),
    }
    for name in _FOLDERS:
        make_folder(folder / name)
    with changing(folder) as change:
        for path, data in first_files.items():
            if change.staged(path) is None:
                change.write(path, data)
    if not change.written:
        return Outcome(f"There is already a book in {folder.resolve()}; nothing was changed.")
    return Outcome(
        f"Started a book in {folder.resolve()}. Next: `vellum chapter new`.", change.written
    )


def copy_sample(folder: Path) -> Outcome:
    """Copies the sample book into a folder that holds no book yet."""
    package = Path(__file__).parents[1]
    # A wheel carries the sample inside the package; a checkout keeps it at the top.
    source = package / "sample" if (package / "sample").is_dir() else package.parents[2]
    make_folder(folder)
    with changing(folder) as change:
        if _has_writing(change.files):
            raise VellumError(f"There is already a book in {folder}.", "Name a new folder.")
        for file in sorted(f for top in layout.SOURCE_FOLDERS for f in (source / top).rglob("*")):
            path = file.relative_to(source).as_posix()
            if file.is_file() and not is_litter(file.name) and not path.startswith(layout.PACKETS):
                change.create(path, file.read_bytes())
        for path, data in sample_record(source).items():
            # A folder that holds other work has a record already, which stays.
            if path == SAMPLE_JOURNAL and change.staged(OWN_JOURNAL) is None:
                change.write(OWN_JOURNAL, data)
            elif change.staged(path) is None:
                change.write(path, data)
    return Outcome(f"The sample book is in {folder}. Go there and run `vellum`.")


def sample_record(source: Path) -> dict[str, bytes]:
    """The files that hold the sample's sealed reads: its journal, and all that this refers to."""
    paths = [f"{RECORD_FOLDER}/.gitattributes", SAMPLE_JOURNAL]
    record: dict[str, bytes] = {}
    while paths:
        path = paths.pop()
        if path not in record and (source / path).is_file():
            record[path] = (source / path).read_bytes()
            paths += (f"{objects.FOLDER}/{each}" for each in _HASH.findall(record[path].decode()))
    return record


def _has_writing(files: Files) -> bool:
    """Whether a book is there. An interrupted start leaves only empty folders."""
    return bool(files.names(layout.CHAPTERS)) or any(map(files.data, (layout.STORY, layout.CONFIG)))
