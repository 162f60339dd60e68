"""Puts the map together as one HTML page that needs no network, and writes it."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from string import Template

from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Severity
from vellum.core.checks.outcome import Outcome
from vellum.core.storage.change import changing
from vellum.core.storage.files import is_under
from vellum.core.storage.outputs import signed_page, write_output
from vellum.core.wording import counted
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.notes.gathering import all_notes, gathered
from vellum.desks.book.notes.heat_map.atlas import Atlas
from vellum.desks.book.notes.heat_map.heat import heat_table, progress_rows
from vellum.desks.book.notes.heat_map.margins import most_marked
from vellum.desks.book.notes.heat_map.marked_text import articles
from vellum.desks.book.notes.kinds import feeling_of
from vellum.desks.book.notes.note import Status
from vellum.desks.book.prose.xhtml import set_line, text_of

_NO_READERS = '<p class="hint">No one has been sent the whole book yet.</p>'
_NONE_SHARED = '<p class="hint">No passage has been marked by more than one reader.</p>'


def write_map(root: Path, out: Path | None = None, *, shows_all: bool = False) -> Outcome:
    """Writes the map of the open notes, or of them all."""
    path = _path_of(root, out)
    with changing(root) as change:
        book = Book(change.files)
        notes = [note for note in all_notes(book) if shows_all or note.status is Status.OPEN]
        page = map_page(Atlas(book, notes), shows_all=shows_all)
        kept = write_output(change, path, signed_page(page.encode(errors="replace")))
    count = counted(len(notes), "note" if shows_all else "open note")
    message = f"Open {path} in a browser. It has {count} and your readers' names: keep it private."
    unread = (problem.as_finding() for problem in gathered(book).problems)
    warnings = (finding._replace(severity=Severity.WARNING) for finding in unread)
    return Outcome(message, (path,), (*kept, *warnings))


def _path_of(root: Path, out: Path | None) -> str:
    """Where the page goes. Raises unless it is a web page, clear of the book's own files."""
    if out is None:
        return layout.NOTES_MAP
    if out.is_dir():
        out /= Path(layout.NOTES_MAP).name
    if out.suffix.lower() not in (".html", ".htm"):
        raise VellumError(
            f"The map is a web page, and {out.name} is not named as one.",
            "End its name with .html.",
        )
    folder = layout.output_folder(root, out.parent, "work")
    if is_under(f"{folder}/{out.name}", layout.COLD_READS):
        raise VellumError(f"{folder} holds the cold reads.", "Choose a folder such as work.")
    return Path(folder, out.name).as_posix()


def map_page(atlas: Atlas, *, shows_all: bool) -> str:
    """The page's HTML."""

    def resource(name: str) -> str:
        return (files(__package__) / name).read_text(encoding="utf-8")

    story, script = atlas.book.story, resource("map.js")
    return Template(resource("map.html")).substitute(
        style=resource("map.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        language=text_of(story.language),
        title=set_line(story.title, story.language),
        byline=set_line(story.author, story.language),
        figures=_figures(atlas, shows_all),
        heat=heat_table(atlas),
        progress=_list("progress", progress_rows(atlas)) or _NO_READERS,
        most_marked=_list("most-marked", most_marked(atlas)) or _NONE_SHARED,
        readers=_options(atlas.readers),
        kinds=_options(atlas.kinds),
        text="\n".join(articles(atlas)),
    )


def _figures(atlas: Atlas, shows_all: bool) -> str:
    notes = atlas.notes
    feelings = Counter(feeling_of(note.label) for note in notes)
    figures = [
        ("", counted(len(notes), "note" if shows_all else "open note")),
        ("", counted(len(atlas.readers), "reader")),
        ("stumble", counted(feelings["stumble"], "stumble")),
        ("love", f"{feelings['love']:,} loved"),
    ]
    if perhaps := sum(note.is_perhaps_done for note in notes):
        figures.append(("", f"{perhaps:,} perhaps done"))
    split = ((role, *words.split(" ", 1)) for role, words in figures)
    return "".join(f'<li class="{role}"><b>{n}</b> {noun}</li>' for role, n, noun in split)


def _list(role: str, items: Iterable[str]) -> str:
    joined = "\n".join(items)
    return f'<ol class="{role}">{joined}</ol>' if joined else ""


def _options(counts: Counter[str]) -> str:
    return "".join(
        f'<option value="{text_of(name)}">{text_of(name)} ({counts[name]:,})</option>'
        for name in sorted(counts, key=str.casefold)
    )
