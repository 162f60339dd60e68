"""Finds the file in which a folder lists its chapters, such as mdBook's `SUMMARY.md`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from vellum.core.checks.errors import VellumError
from vellum.core.formats.values import Value
from vellum.core.formats.yamlfile import parse_yaml
from vellum.core.patterns import regex
from vellum.desks.book.importing.folders.names import is_notes, is_paperwork
from vellum.desks.book.importing.projects.tree import Level
from vellum.desks.book.importing.registry import source_of
from vellum.desks.book.importing.store import Store, folder_of, within
from vellum.desks.book.prose.comments import GAP, strip_comments

_LINK = regex(
    r"""(?x)
    ([ \t]*) (?: (?:[-*+]|\d+[.)]) \s+ )?
    (?: \[ (?P<title> [^\[\]]* ) \] \( <? (?P<address> [^<>\#]*? ) (?:\#[^()]*)? >? \)
      | !? \[\[ (?P<note> [^\[\]|\#]+ ) [^\[\]]* \]\] )
    """
)
_LISTS = regex(
    r"(?i)(?:book|contents|order|index|toc|chapters|files|manifest|spine|(?:file|chapter).?(?:list|order))"
    r"\.(?:txt|lst)"
)
_PAGES = regex(r"(?i)(?:summary|contents|table.of.contents|index|toc|readme)\.md")
_SETTINGS = regex(r"_quarto\.yml|_bookdown\.yml|(?:defaults|pandoc|book)\.ya?ml")
_LEANPUB = {"frontmatter": Level.FRONT, "mainmatter": Level.UNSAID, "backmatter": Level.BACK}


class Entry(NamedTuple):
    """A line of an index: a file, a title, or both."""

    title: str
    file: str
    children: list["Entry"]
    level: Level = Level.UNSAID


class Index(NamedTuple):
    file: str
    entries: list[Entry]
    is_markdown: bool = False
    """Its `.txt` files are Markdown, as Leanpub's are."""

    @property
    def files(self) -> list[str]:
        return list(_files_of(self.entries))


def _files_of(entries: list[Entry]) -> Iterator[str]:
    for entry in entries:
        yield from filter(None, [entry.file])
        yield from _files_of(entry.children)


def find_index(store: Store, names: list[str]) -> Index | None:
    """The folder's index, if it has one.

    One that a tool builds the book from is believed. A page of links may be out of date, so it is
    believed only if it leads to every text beside those that it does lead to.
    """
    present = set(names)
    found = []
    for name in sorted(names, key=lambda name: name.count("/")):
        if name.count("/") > 2 or not (index := _read(store, name, present)):
            continue
        there = [file for file in index.files if file in present]
        is_a_tools = not _PAGES.fullmatch(_last(name)) or _last(name) == "SUMMARY.md"
        if is_a_tools and len(there) * 2 > len(index.files):
            return index
        if len(there) > 1 and _is_complete(store, index, names):
            found.append(index)
    return next(iter(found), None)


def _last(name: str) -> str:
    return name.rpartition("/")[2]


def _is_complete(store: Store, index: Index, names: list[str]) -> bool:
    listed = {*index.files, index.file}
    texts = (name for name in names if name not in listed and source_of(store.path / name))
    return all(is_paperwork(_last(name)) or _is_a_note(name) for name in texts) and not any(
        map(_is_a_note, index.files)
    )


def _is_a_note(name: str) -> bool:
    return any(map(is_notes, PurePosixPath(name).with_suffix("").parts))


def _read(store: Store, name: str, present: set[str]) -> Index | None:
    with suppress(VellumError):  # What cannot be read is no index.
        if _LISTS.fullmatch(_last(name)):
            return Index(name, _lines(store, name), is_markdown=_last(name) == "Book.txt")
        if _PAGES.fullmatch(_last(name)):
            return Index(name, _links(store, name, present))
        is_pandocs = name.endswith((".yaml", ".yml")) and b"input-files" in store.head(name)
        if is_pandocs or _SETTINGS.fullmatch(_last(name)):
            fields = parse_yaml(store.typed(name), name).fields
            book = fields.get("book")
            listed = book.get("chapters") if isinstance(book, dict) else None
            listed = listed or fields.get("rmd-files") or fields.get("rmd_files")
            return Index(name, _items(listed or fields.get("input-files"), folder_of(name)))
    return None


def _lines(store: Store, name: str) -> list[Entry]:
    """A file's name on each line. Leanpub marks where the front and the back matter begin."""
    entries = []
    level = Level.UNSAID
    for line in map(str.strip, store.typed(name).split("\n")):
        if not line or line.startswith("#"):
            continue
        file = within(folder_of(name), line)
        mark = re.fullmatch(rb"\s*\{(\w+)\}\s*", store.head(file)) if "\0" not in file else None
        word = mark[1].decode() if mark else line.strip("{}:")
        if word in _LEANPUB:
            level = _LEANPUB[word]
        else:
            entries.append(Entry("", file, [], level))
    return entries


def _links(store: Store, name: str, present: set[str]) -> list[Entry]:
    """A link on each line, nested by its indent. A heading between them names a part."""
    entries: list[Entry] = []
    above: list[tuple[int, Entry]] = []
    notes = {PurePosixPath(each).stem: each for each in present if each.endswith(".md")}
    seen = set()
    lines = strip_comments(store.typed(name))[0].replace(GAP, "").expandtabs(4).split("\n")
    for at, line in enumerate(filter(str.strip, lines)):
        heading = re.fullmatch(r"#{1,3} +(.+)", line.strip())
        if heading and at and _last(name) == "SUMMARY.md":
            entries.append(Entry(heading[1], "", [], Level.PART))
            above = [(-1, entries[-1])]
        link = _LINK.match(line[:2000])
        if not link or "://" in (link["address"] or ""):
            continue
        file = link["address"] and within(folder_of(name), unquote(link["address"]))
        file = file or notes.get(_last(link["note"] or ""), "")
        is_about = _last(file).lower() == "readme.md" and folder_of(file) == folder_of(name)
        if file in seen or is_about or (file and is_paperwork(_last(file)) and "/" not in file):
            continue
        seen |= {file} - {""}
        is_listed = link[0].lstrip()[0] not in "[!"
        above = [(indent, each) for indent, each in above if is_listed and indent < len(link[1])]
        store.refuse_deep(len(above), name)
        entry = Entry(" ".join((link["title"] or "").strip("*_ ").split()), file, [])
        (above[-1][1].children if above else entries).append(entry)
        above.append((len(link[1]), entry))
    return [entry for entry in entries if entry.file or entry.children]


def _items(listed: Value, folder: str) -> list[Entry]:
    """A list of files in YAML, among which a Quarto book has its parts."""
    entries = []
    for item in listed if isinstance(listed, list) else []:
        if isinstance(item, str):
            entries.append(Entry("", within(folder, item.removeprefix("${.}/")), []))
        elif isinstance(item, dict) and isinstance(part := item.get("part"), str):
            is_file = part.endswith((".qmd", ".md"))
            title, file = ("", within(folder, part)) if is_file else (part, "")
            entries.append(Entry(title, file, _items(item.get("chapters"), folder), Level.PART))
    return entries
