"""Are the book's files all there, under the names that vellum reads, and is none left out?"""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.storage.copies import has_conflict_mark, is_named_like_a_copy, original_of
from vellum.core.storage.files import Files
from vellum.core.wording import slug
from vellum.desks.book.model import folders, layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.file_rules import stem_of
from vellum.desks.book.model.folders import critique_copies
from vellum.desks.book.model.misnamed import KNOWN_PATHS
from vellum.review.rounds.copies import copies_of


def _gap_is(book: Book, first: int, last: int) -> str:
    """The opening of a message about files that are missing, which have no label to go by."""
    ends = sorted({first, last})
    verb = "is" if first == last else "are"
    if book.printed.differ:
        return " to ".join(f"{layout.chapter_id(end)}.md" for end in ends) + f" {verb}"
    noun = "Chapter" if first == last else "Chapters"
    return f"{noun} {' to '.join(map(str, ends))} {verb}"


@rule("chapter-sequence", "structure", Severity.WARNING)
def chapter_sequence(book: Book) -> Iterator[Fault]:
    """A chapter number is missing or used twice, or a file among the chapters is not one.

    Only files called `chapter-NN.md` are part of the book. Any other would be left out, so
    vellum names it. A number used twice cannot be dismissed.
    """
    for before, after in pairwise((0, *book.chapters)):
        first, last = before + 1, after - 1
        if first <= last:
            start = f"`vellum chapter new {book.printed.argument(first)}`"
            yield Fault(
                f"structure:{layout.chapter_id(first)}-sequence",
                Location(book.chapters[after].file),
                f"{_gap_is(book, first, last)} missing.",
                f"Write it ({start}), or renumber the chapters after it.",
                scope=first,
                facts=last,
            )
    for number, first_path, twin in (*book.chapter_files.twins, *book.outline_files.twins):
        yield Fault(
            f"structure:{layout.chapter_id(number)}-sequence",
            Location(twin),
            f"{first_path} and {twin} are both {book.printed.printed_name(number)}.",
            "Keep one, and move the other to work/drafts/.",
            scope=number,
            dismissible=False,
        )
    for path in book.chapter_files.strays:
        fix = "Rename it to chapter-NN.md, or move it to work/drafts/."
        yield _left_out(path, _original(book.files, path), fix)


class Copy(NamedTuple):
    """A file or folder whose name is that of a copy of its neighbour."""

    path: str
    original: str


@rule("stray-file", "structure", Severity.WARNING)
def stray_file(paths: Iterable[str | Copy]) -> Iterator[Fault]:
    """A file lies among the outlines, reports, bible entries or matter, but vellum does not use it.

    A sync tool's conflict copy may hold words that the real file lacks, and a cloud placeholder
    hides a file that is not downloaded. vellum never deletes either. A name such as `thanks 2.md`
    beside `thanks.md` counts as a copy until you rename it. Plain notes and pictures kept in
    these folders, such as `README.md` and `_notes.md`, are only a note.
    """
    for stray in paths:
        path, original = stray if isinstance(stray, Copy) else (stray, None)
        fix = "Rename it if it belongs to the book, or move it to work/drafts/."
        fault = _left_out(path, original, fix)
        is_serious = bool(original) or _may_belong_to_book(path)
        yield fault._replace(severity=None if is_serious else Severity.NOTE)


def _may_belong_to_book(path: str) -> bool:
    """Whether a stray file may be meant as part of the book, and not as a plain note."""
    name = path.rstrip("/").rpartition("/")[2]
    if _is_unsynced(name) or path.startswith(layout.COLD_READS):
        return True
    if name.lower().startswith(("chapter", "blind-chapter-", "readiness-report")):
        return True
    return "matter/" in path.lower() and _is_text(name) and not folders.is_authors_note(name)


@rule("misnamed-file", "structure", Severity.WARNING)
def misnamed_file(names: Iterable[tuple[str, str]]) -> Iterator[Fault]:
    """A file or folder has nearly a name that vellum reads, such as `work/Outlines`.

    What it holds is not checked, and a setting or a `pivotal` in it has no effect. Windows and
    macOS ignore letter case but Linux does not, and Notepad may add a `.txt` that is then hidden.
    """
    for path, meant in names:
        yield Fault(
            f"structure:{slug(path)}-misnamed",
            Location(path),
            f"“{path}” is not read: vellum looks for “{meant}”.",
            "Rename it, or move what it holds there.",
        )


def strays(book: Book) -> Iterator[str | Copy]:
    """The paths that `stray_file` reports, each once, with the original of each copy."""
    for path in dict.fromkeys(_strays(book)):
        original = _original(book.files, path) if _may_hold_words(path) else None
        yield Copy(path, original) if original else path


def _strays(book: Book) -> Iterator[str]:
    files = book.files
    for path in KNOWN_PATHS:
        if "/" in path.rstrip("/"):  # A second `manuscript` beside the book's is a backup.
            yield from copies_of(files, path)
    yield from critique_copies(files)
    for folder in ("kb", layout.REPORTS):
        copies = (n for n in files.names(folder) if _is_unsynced(n) or _resembles_report(n))
        yield from (f"{folder}/{name}" for name in copies)
    for folder in (layout.FRONT_MATTER, layout.BACK_MATTER):
        _, not_pages = folders.pages(files, folder)
        yield from not_pages
    known = (layout.CHAPTERS, layout.FRONT_MATTER, layout.BACK_MATTER)
    others = (f"manuscript/{name[:-1]}" for name in files.names("manuscript") if name.endswith("/"))
    for folder in ("manuscript", *(other for other in others if other.lower() not in known)):
        yield from (f"{folder}/{name}" for name in files.names(folder) if _is_text(name))
    yield from book.outline_files.strays
    yield from book.bible.strays


def _is_unsynced(name: str) -> bool:
    return has_conflict_mark(name) or name.endswith(".icloud")


def _may_hold_words(path: str) -> bool:
    return _is_text(path) or path.lower().endswith(("/", ".json", ".jsonl", ".toml"))


def _original(files: Files, path: str) -> str | None:
    """The name beside it of which this file or folder is a copy."""
    folder = path.rstrip("/").rpartition("/")[0]
    return original_of(path.removeprefix(f"{folder}/"), files.names(folder))


def _is_text(name: str) -> bool:
    return name.lower().endswith((".md", ".markdown", ".txt", ".docx", ".odt", ".rtf"))


def _resembles_report(name: str) -> bool:
    """Whether the name is that of a report's copy, such as `blind-chapter-12 (1).md`."""
    return name.lower().startswith(("blind-chapter-", "readiness-report")) and " " in name


def _left_out(path: str, original: str | None, fix: str) -> Fault:
    """The fault for a file that is not part of the book. `fix` serves if no cause is known."""
    name = path.rstrip("/").rpartition("/")[2]
    issue = f"“{name}” is left out of the book."
    if name.endswith(".icloud"):
        issue = f"“{name}” stands for a file that is not downloaded."
        fix = "Download it."
    elif has_conflict_mark(name):
        issue = f"“{name}” is a sync tool's conflict copy, and is left out."
        fix = "Merge what you want from it into the real file, then delete it."
    elif original:
        issue = f"“{name}” looks like a conflict copy of “{original}”, and is left out."
        fix = "If it is one, merge what you want from it and delete it. If not, rename it."
    elif is_named_like_a_copy(name):
        issue = f"“{name}” is named like a conflict copy, and is left out."
    return Fault(f"structure:{stem_of(path)}", Location(path), issue, fix)
