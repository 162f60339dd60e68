"""Moves the files that are named for chapters, and rewrites those that refer to chapters."""

import re
from collections.abc import Callable, Iterator

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.checks.finding import Location
from vellum.core.formats.document import Document, parse_document
from vellum.core.formats.editing import with_fields
from vellum.core.storage.change import Change
from vellum.core.text.decoding import Text, decode
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter
from vellum.desks.book.model.entries import KINDS
from vellum.desks.book.model.folders import critique_paths
from vellum.desks.book.notes.critics import load_critique
from vellum.desks.book.reads.report import report_paths
from vellum.desks.book.revising.renumbering.references import BIBLE_FIELDS, Rewriter
from vellum.desks.book.revising.renumbering.shift import Shift, numbers_in_ids
from vellum.desks.book.revising.snapshots import book_files

DRAFTS = "work/drafts"
_ENTRY_FOLDERS = tuple(f"{model.folder}/" for model in KINDS.values())
_SAMPLES = ("kb/samples/", "kb/styles/")
_Rewrite = Callable[[Rewriter, str, Document], str]


def _is_free_note(path: str) -> bool:
    """Whether it is the author's own reading in kb/, in which vellum checks no chapter number."""
    is_checked = path in (layout.STORY, layout.CLOCK) or path.startswith(_ENTRY_FOLDERS)
    return path.startswith("kb/") and not is_checked


def _with_own_title(rewriter: Rewriter, typed: str, chapter: Chapter) -> str:
    """Renumbers a title or heading such as `Chapter 7: Ash`, above the chapter's prose."""
    number = chapter.number
    first = chapter.prose.blocks[0].line if chapter.prose.blocks else None
    lines = Text(typed).lines
    cut = len(lines) if first is None else first - 1
    is_own = not chapter.label or chapter.label.lower() == f"chapter {number}"
    head = "".join(lines[:cut])
    return (rewriter.own_title(head, number) if is_own else head) + "".join(lines[cut:])


def renumbered_chapter(data: bytes, chapter: Chapter, number: int, outline: str) -> bytes:
    """One chapter's file under another number. `outline` is the path of its outline, if any."""
    text = decode(data, chapter.file)
    rewriter = Rewriter(Shift({chapter.number: number}, {}, frozenset(), (), 0))
    typed = rewriter.renumbered(text.typed, chapter.document, frozenset({"number"}))
    data = text.encode(_with_own_title(rewriter, typed, chapter))
    if not chapter.approved_outline:
        return data
    return with_fields(data, chapter.file, {"approved-outline": outline or None})


class Mover:
    """Works out where each file goes in a renumbering, and stages the moved and rewritten files."""

    def __init__(self, change: Change, book: Book, shift: Shift) -> None:
        self._change, self._book, self._shift = change, book, shift
        blind = {s.chapter: p for s, p in report_paths(book.files).items() if s.chapter is not None}
        twins = [twin for *_, twin in (*book.chapter_files.twins, *book.outline_files.twins)]
        twins += [path for paths in blind.values() for path in paths[1:]]
        if twins:
            raise VellumError("Another file has the same number.", "Move one away.", file=twins[0])
        # Each kind of numbered file, by the suffix that one gets in work/drafts/ when removed.
        self._numbered = {
            "": {number: chapter.file for number, chapter in book.chapters.items()},
            "-outline": {number: outline.file for number, outline in book.outlines.items()},
            "-blind-read": {number: paths[0] for number, paths in blind.items()},
        }
        self._critiques = [
            path
            for path in critique_paths(book.files)
            if path not in self._numbered["-blind-read"].values()
            and book.files.load(path, load_critique).findings
        ]
        self.paths = dict(self._destinations())
        """Where each file that moves is going."""
        self.orphans: list[Location] = []
        """The places that named the chapter which is being removed."""
        self.unread_notes: list[UnreadableError] = []
        """Why each free note that is left as it is could not be read."""

    @property
    def highest(self) -> int:
        """The highest number that a chapter, an outline or a blind report has."""
        return max(
            (number for by_number in self._numbered.values() for number in by_number), default=0
        )

    def _destinations(self) -> Iterator[tuple[str, str]]:
        for suffix, by_number in self._numbered.items():
            for number, path in by_number.items():
                now = self._shift.of_file(number)
                if now is None:
                    yield path, self._in_drafts(number, suffix)
                elif now != number:
                    # The name stays with the number: some disks take Chapter-4 for chapter-4.
                    yield path, by_number.get(now) or self._renamed(path)
        taken = {path for path in self._critiques if self._renamed(path) == path}
        # Those of absorbed chapters come last, so that it is they that give way.
        for path in sorted(self._critiques, key=lambda path: bool(self._gone_in(path))):
            removed = [n for n in self._gone_in(path) if n not in self._shift.joined]
            if removed:
                stem = self._in_drafts(removed[0], "").removesuffix(".md")
                yield path, f"{stem}-{path.rpartition('/')[2]}"
            elif (destination := self._renamed(path)) != path:
                while destination in taken:
                    stem, _, ending = destination.rpartition(".")
                    destination = f"{stem}-joined.{ending}"
                taken.add(destination)
                yield path, destination

    def _gone_in(self, path: str) -> list[int]:
        """The removed or absorbed chapters that a file is named for."""
        return [n for n in numbers_in_ids(path.rpartition("/")[2]) if n in self._shift.gone]

    def _renamed(self, path: str) -> str:
        folder, _, name = path.rpartition("/")
        return f"{folder}/{self._shift.in_ids(name)}"

    def _in_drafts(self, number: int, suffix: str) -> str:
        """A free path in work/drafts/ for a file of a removed or absorbed chapter."""
        taken = self._book.files.names(DRAFTS)
        fate = "joined" if number in self._shift.joined else "removed"
        stem = f"{fate}-{number:02d}"
        copy = 1
        while f"{stem}.md" in taken:
            copy += 1
            stem = f"{fate}-{number:02d}-{copy}"
        return f"{DRAFTS}/{stem}{suffix}.md"

    def stage(self) -> None:
        """Stages every move and rewrite. Raises if a file is a link, or is in another's way."""
        files = self._book.files
        contents: dict[str, bytes] = {}
        for path, rewrite in self._rewrites():
            try:
                contents[path] = self._rewritten(path, rewrite)
            except UnreadableError as problem:
                if not _is_free_note(path):
                    raise
                self.unread_notes.append(problem)
        for path, destination in self.paths.items():
            if (files.root / path).is_symlink():
                cause = "It is a link, and renumbering would change the file that it leads to."
                raise VellumError(cause, "Put the file itself in its place.", file=path)
            if destination not in self.paths and files.data(destination) is not None:
                raise VellumError(f"It is in the way of {path}.", "Rename it.", file=destination)
            self._change.remove(path)
        for path, data in contents.items():
            self._change.edit(self.paths.get(path, path), data)

    def _rewritten(self, path: str, rewrite: _Rewrite) -> bytes:
        # Research in kb/ may be of any size, and only its frontmatter is parsed.
        data = self._book.files.data(path, any_size=True) or b""
        if not data or self.paths.get(path, "").startswith(DRAFTS):
            return data
        text = decode(data, path)
        has_fields = path.startswith(_ENTRY_FOLDERS) or layout.number_in_name(
            path.rpartition("/")[2].lower().removeprefix("blind-")
        )
        document = parse_document(text, path) if has_fields else Document(path)
        rewriter = Rewriter(self._shift)
        typed = rewrite(rewriter, text.typed, document)
        self.orphans += (Location(path, line) for line in rewriter.orphans)
        return text.encode(typed)

    def _rewrites(self) -> Iterator[tuple[str, _Rewrite]]:
        """Yields each file that may name a chapter, with the function that rewrites it."""
        chapters, outlines, reports = self._numbered.values()
        yield from ((path, self._chapter) for path in chapters.values())
        yield from ((path, self._outline) for path in outlines.values())
        own = frozenset({"chapter"})
        for path in reports.values():
            yield path, lambda r, typed, document: r.renumbered(typed, document, own)
        yield from (
            (path, lambda _, typed, __: self._shift.in_ids(typed)) for path in self._critiques
        )
        for path in (path for path in book_files(self._book.files) if path.lower().endswith(".md")):
            if path == layout.CLOCK:
                yield path, lambda rewriter, typed, _: rewriter.clock(typed)
            elif path.startswith(f"{layout.COLD_READS}/"):
                yield path, lambda rewriter, typed, _: rewriter.cold_read(typed)
            elif path.startswith("kb/") and not path.startswith(_SAMPLES):
                yield path, lambda r, typed, document: r.fields(typed, document, BIBLE_FIELDS)

    def _chapter(self, rewriter: Rewriter, typed: str, document: Document) -> str:
        """Rewrites a chapter's frontmatter and opening heading. Its prose is never touched."""
        number = layout.number_in_name(document.file.rpartition("/")[2]) or 0
        chapter = self._book.chapters[number]
        outline = chapter.approved_outline
        stem = self.paths.get(outline, outline).rpartition("/")[2].removesuffix(".md")

        def followed(value: str, _: int) -> str:
            if self.paths.get(outline, "").startswith(DRAFTS):
                return "null"
            return re.sub(r"(?i)chapter-\d+", stem, value) if outline in self.paths else value

        typed = rewriter.renumbered(typed, document, frozenset({"number"}))
        document = parse_document(Text(typed), document.file)
        typed = rewriter.replace_values(
            typed, document, frozenset({"approved-outline"}), followed, str
        )
        return _with_own_title(rewriter, typed, chapter)

    def _outline(self, rewriter: Rewriter, typed: str, document: Document) -> str:
        number = layout.number_in_name(document.file.rpartition("/")[2]) or 0
        return rewriter.own_title(rewriter.fields(typed, document, frozenset({"chapter"})), number)
