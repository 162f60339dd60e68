"""Tells a folder's chapters from the notes, paperwork and copies that lie beside them."""

import os
import re
from collections import Counter
from pathlib import PurePosixPath

from vellum.core.storage.copies import has_conflict_mark
from vellum.core.storage.files import really_inside
from vellum.core.wording import listed, slug
from vellum.desks.book.importing.folders.chapter_files import heading_from_name, is_numbered
from vellum.desks.book.importing.folders.content import are_notes, is_private
from vellum.desks.book.importing.folders.index import Index
from vellum.desks.book.importing.folders.names import (
    BOOK_FOLDERS,
    is_notes,
    is_paperwork,
    is_set_aside,
    names_a_division,
)
from vellum.desks.book.importing.passages import SourceText
from vellum.desks.book.importing.projects.copies import compiled
from vellum.desks.book.importing.registry import source_of
from vellum.desks.book.importing.source import Skipped
from vellum.desks.book.importing.store import Store, folder_of
from vellum.desks.book.model.folders import is_authors_note
from vellum.desks.book.prose.headings import Rank, read_heading

_RENAME = "If it is a chapter, put its number in its name, as in `Chapter 7 - The Outline`."
_MOVE = "If it holds chapters, give it another name, or import it by itself."
_MADE = (".html", ".htm", ".xhtml", ".epub", ".odt", ".rtf")
"""The kinds of file that are often built from the others."""
_WRITTEN = (".doc", ".pages", ".pdf", ".tex", ".org", ".rst", ".adoc", ".gdoc", ".icloud", ".wps")
"""Kinds that are not read, and may well be chapters."""
_LEANPUBS_OWN = ("sample", "subset", "preview", "frontmatter", "mainmatter", "backmatter")
_MOST_LISTED = 12


class Choice:
    """Chooses among a folder's files, and names in `skipped` all that it leaves out."""

    def __init__(self, store: Store, skipped: list[Skipped]) -> None:
        self._store, self._skipped = store, skipped
        self._named: set[str] = set()
        self.home = ""
        """The folder such as `chapters` that the book was found to lie in."""

    def by_name(self, names: list[str]) -> list[str]:
        """The files that may be part of the book, to judge by their names and their folders'."""
        texts = self._without_set_aside(names)
        home = self.home = _book_folder(texts)
        outside = {name for name in texts if home and not _belongs_with(home, name)}
        for name in sorted(outside):
            fix = "If it is part of the book, move it there."
            self._leave(
                _parting(name, home), f"the chapters are in “{home}”", fix, is_expected=False
            )
        kept = self._without_built([name for name in texts if name not in outside])
        self._name_others(sorted(set(names) - set(kept)), kept)
        return kept

    def every_file(self, names: list[str]) -> list[str]:
        """All the files that can be read, less copies and what can only be a note to oneself."""
        texts = [
            n for n in names if self._is_readable(n) and not is_authors_note(PurePosixPath(n).name)
        ]
        kept = self._without_built(texts)
        self._name_others(sorted(set(names) - set(kept)), kept)
        return kept

    def by_content(self, texts: dict[str, SourceText]) -> dict[str, SourceText]:
        """The texts less the notes, what is marked private, and any copy of the whole book."""
        in_rows = Counter(folder_of(name) for name in texts if is_numbered(_stem(name)))
        places = Counter((folder_of(name), _number(name)) for name in texts)
        kept = {}
        for name, source in texts.items():
            has_place = _number(name) > 0 and places[folder_of(name), _number(name)] == 1
            is_stray = in_rows[folder_of(name)] > 1 and not names_a_division(_stem(name))
            if is_private(source):
                fix = "If it is a chapter, take that out of its frontmatter."
                self._leave(name, "it is marked as not for the book", fix, is_expected=False)
            elif source.fields and not source.words and not names_a_division(_stem(name)):
                self._leave(name, "it holds only settings")
            elif len(texts) > 1 and are_notes(
                _stem(name), source, has_place=has_place, is_stray=is_stray
            ):
                self._leave(name, "it looks like notes", _RENAME, is_expected=False)
            else:
                kept[name] = source
        for name in compiled({name: source.passages for name, source in kept.items()}):
            del kept[name]
            fix = "To import it instead of them, name it by itself."
            self._leave(name, "it is a copy of the other files, joined", fix, is_expected=False)
        return self._without_embedded(kept)

    def _without_embedded(self, texts: dict[str, SourceText]) -> dict[str, SourceText]:
        """The texts less the notes that another shows whole, unless they are named as chapters."""
        names = {os.path.abspath(self._store.path / name): name for name in texts}
        kept = dict(texts)
        for host, source in texts.items():
            for name in filter(None, (names.get(str(path)) for path in source.embedded)):
                is_chapter = is_numbered(_stem(name)) or names_a_division(_stem(name))
                if host in kept and name in kept and not is_chapter:
                    del kept[name]
                    self._leave(name, f"its text is in “{host}”, which embeds it")
        return kept

    def name_unlisted(self, names: list[str], index: Index) -> None:
        """Names what an index does not list."""
        wanted = index.files
        rest = sorted(set(names) - {*wanted, index.file})
        homes = set(map(folder_of, wanted))
        for name in rest:
            folder = _aside_folder(name)
            if folder and not any(each.startswith(f"{folder}/") for each in wanted):
                self._leave(folder, f"{index.file} lists nothing in it")
            if not self._is_named(name) and self._is_text(name):
                is_leanpubs = index.is_markdown and _stem(name).lower() in _LEANPUBS_OWN
                is_far = folder_of(name) not in homes and not is_numbered(_stem(name))
                is_far = is_far or is_leanpubs or is_notes(_stem(name))
                fix = "If it is a chapter, add it there."
                self._leave(name, f"{index.file} does not list it", fix, is_expected=is_far)
        self._name_others(rest, index.files)

    def _is_text(self, name: str) -> bool:
        return not is_paperwork(PurePosixPath(name).name) and self._is_readable(name)

    def _is_readable(self, name: str) -> bool:
        path = self._store.path / name
        if source_of(path) is None:
            return False
        is_copy = any(map(has_conflict_mark, name.split("/")))
        return not is_copy and really_inside(self._store.path, path) is not None

    def _without_set_aside(self, names: list[str]) -> list[str]:
        """The texts less those in folders such as `notes`, unless there is nothing else."""
        texts = [name for name in names if self._is_text(name)]
        usual = [name for name in texts if not _aside_folder(name)]
        unread = [n for n in names if n.lower().endswith(_WRITTEN) and is_numbered(_stem(n))]
        if not unread and all(is_notes(_stem(name)) for name in usual):
            return texts
        for folder in sorted(set(map(_aside_folder, texts)) - {""}):
            reason = "its name says that it holds notes, old drafts or built files"
            self._leave(folder, reason, _MOVE, is_expected=False)
        return usual

    def _without_built(self, names: list[str]) -> list[str]:
        """The files less those that were made from others, such as `2.html` beside `2.md`."""
        typed = {_stem(name) for name in names if not name.lower().endswith(_MADE)}
        kept = []
        for name in names:
            is_stray_page = name.lower().endswith(_MADE[:4]) and not is_numbered(_stem(name))
            is_built = _stem(name) in typed or (is_stray_page and len(typed) > 1)
            if name.lower().endswith(_MADE) and is_built:
                fix = "To import it instead of them, name it by itself."
                self._leave(name, "it seems to be built from the other files", fix)
            else:
                kept.append(name)
        return kept

    def _name_others(self, names: list[str], kept: list[str]) -> None:
        """Names the files that are no texts. Pictures, tools and the like are named together."""
        used = {str(folder) for name in kept for folder in PurePosixPath(name).parents}
        others = set()
        for name in names:
            path = PurePosixPath(name)
            if self._is_named(name):
                continue
            if any(map(has_conflict_mark, path.parts)):
                fix = "Compare it with the file that it is a copy of."
                self._leave(name, "it is a conflict copy", fix, is_expected=False)
            elif really_inside(self._store.path, self._store.path / name) is None:
                fix = "If it is a chapter, copy it into the folder."
                self._leave(name, "it is a link out of the folder", fix, is_expected=False)
            elif is_paperwork(path.name):
                self._leave(name, "it is about the book or its files, and no part of it")
            elif path.suffix.lower() in _WRITTEN or names_a_division(path.stem):
                fix = "If it is a chapter, save it as .docx or .md."
                self._leave(name, "it is of a kind that is not read", fix, is_expected=False)
            else:
                unused = [str(each) for each in path.parents if str(each) not in (*used, ".")]
                others.add(f"{unused[-1]}/" if unused else name)
        if others:
            shown = sorted(others)[:_MOST_LISTED]
            more = [f"{len(others) - len(shown):,} more"] if len(others) > len(shown) else []
            reason, what = "no text of a kind that is read is there", listed(shown + more)
            self._skipped.append(Skipped(str(self._store.path), reason, "", what, is_expected=True))

    def _is_named(self, name: str) -> bool:
        return not self._named.isdisjoint((name, *map(str, PurePosixPath(name).parents)))

    def _leave(self, name: str, reason: str, fix: str = "", *, is_expected: bool = True) -> None:
        if self._is_named(name):
            return
        self._named.add(name)
        what = "this folder" if (self._store.path / name).is_dir() else ""
        self._skipped.append(Skipped(self._store.shown(name), reason, fix, what, is_expected))


def _stem(name: str) -> str:
    return PurePosixPath(name).stem


def _number(name: str) -> int:
    digits = re.search(r"\d{1,9}", _stem(name))
    return int(digits[0]) if digits else 0


def _aside_folder(name: str) -> str:
    """The outermost folder around a file that is for other things than the book, if any is."""
    folders = name.split("/")[:-1]
    depth = next((at for at, folder in enumerate(folders, 1) if is_set_aside(folder)), 0)
    return "/".join(folders[:depth])


def _book_folder(names: list[str]) -> str:
    """The folder such as `chapters` that the book lies in, if it does lie in one."""
    held: Counter[str] = Counter()
    for name in names:
        folders = name.split("/")[:-1]
        for depth, folder in enumerate(folders, 1):
            if names_a_division(folder):
                break
            if slug(heading_from_name(folder)) in BOOK_FOLDERS:
                held["/".join(folders[:depth])] += 1

    def claim(folder: str) -> tuple[bool, int, int]:
        kind = BOOK_FOLDERS.index(slug(heading_from_name(folder.rpartition("/")[2])))
        return held[folder] > 1, -kind, held[folder]

    home = max(held, key=claim, default="")
    beside = [n for n in names if folder_of(home) == folder_of(_parting(n, home))]
    numbered = [
        n for n in beside if not n.startswith(f"{home}/") and _is_counted(_parting(n, home))
    ]
    return home if len(numbered) < min(2, held[home]) else ""


def _is_counted(name: str) -> bool:
    heading = read_heading(heading_from_name(_stem(name)))
    is_called = bool(heading and heading.form in (Rank.PART, Rank.CHAPTER))
    return is_called or ("." in name.rpartition("/")[2] and is_numbered(_stem(name)))


def _parting(name: str, home: str) -> str:
    """The file, or the outermost folder around it that is not also around `home`."""
    parts = name.split("/")
    places = ("/".join(parts[:depth]) for depth in range(1, len(parts) + 1))
    return next((place for place in places if not home.startswith(f"{place}/")), name)


def _belongs_with(home: str, name: str) -> bool:
    """Whether a file is in the book's folder, or is a prologue or matter that lies beside it."""
    place = _parting(name, home)
    return place == home or (names_a_division(_stem(place)) and not is_notes(_stem(place)))
