"""Reads a plain folder of files into chapters."""

import re
from itertools import groupby
from pathlib import PurePosixPath

from vellum.core.checks.errors import VellumError
from vellum.core.storage.files import really_inside
from vellum.core.wording import slug
from vellum.desks.book.importing.folders.builds import find_build
from vellum.desks.book.importing.folders.chapter_files import heading_from_name, in_reading_order
from vellum.desks.book.importing.folders.choice import Choice
from vellum.desks.book.importing.folders.facts import folder_facts
from vellum.desks.book.importing.folders.index import Entry, Index, find_index
from vellum.desks.book.importing.folders.names import OPEN_THE_BOOK
from vellum.desks.book.importing.folders.order import by_headings, guessed_order
from vellum.desks.book.importing.folders.strays import without_strays
from vellum.desks.book.importing.folders.versions import without_versions
from vellum.desks.book.importing.markdown.reading import read_markdown
from vellum.desks.book.importing.one_file import read_file
from vellum.desks.book.importing.passages import SourceText
from vellum.desks.book.importing.projects.assembling import assemble, file_by_file
from vellum.desks.book.importing.projects.tree import Level, Node
from vellum.desks.book.importing.registry import all_sources, source_of
from vellum.desks.book.importing.source import Gathered, ReadOptions, Skipped
from vellum.desks.book.importing.store import Store, folder_of
from vellum.desks.book.prose.headings import Rank

_OPENS_FOLDER = ("index", "_index")


def read_folder(store: Store, names: list[str], options: ReadOptions) -> Gathered:
    """Reads these of a folder's files: as its index says, or else by their names and folders."""
    return _FolderReader(store, options).read(_with_bundles(names))


def _with_bundles(names: list[str]) -> list[str]:
    """The names, with one for each folder that a source reads as if it were a file."""
    ends = [end for source in all_sources() if source.is_folder for end in source.suffixes]
    inside = "|".join(rf"(?<={re.escape(end)})/.*" for end in ends)
    return list(dict.fromkeys(re.sub(inside, "", name) for name in names))


class _FolderReader:
    def __init__(self, store: Store, options: ReadOptions) -> None:
        self._store, self._options = store, options._replace(top=store.path)
        self._book = Gathered([], [], {}, [])
        self._choice = Choice(store, self._book.skipped)

    def read(self, names: list[str]) -> Gathered:
        store, book = self._store, self._book
        if self._options.every_file:
            files = in_reading_order(store.path, self._choice.every_file(names))
            _refuse_twins(store, files)
            nodes = self._tree({name: self._text(name) for name in files})
        elif index := find_index(store, names):
            nodes = self._indexed(index, index.entries)
            self._choice.name_unlisted(names, index)
        else:
            files = in_reading_order(store.path, self._choice.by_name(names))
            files.sort(
                key=lambda name: slug(PurePosixPath(name).stem) not in OPEN_THE_BOOK or "/" in name
            )
            texts = self._choice.by_content({name: self._text(name) for name in files})
            _refuse_twins(store, list(texts))
            nodes = self._ordered(texts, names)
        for source in book.sources:
            facts = {name: source.facts.get(name, "") for name in ("author", "language")}
            book.facts.update({name: value for name, value in facts.items() if value})
        book.facts.update(folder_facts(store, names))
        if self._options.every_file:
            return book._replace(pieces=file_by_file(nodes, self._options.is_split))
        return assemble(book, nodes, str(store.path), self._options.is_split)

    def _ordered(self, texts: dict[str, SourceText], names: list[str]) -> list[Node]:
        """The texts' nodes: as a build file lists them, or else by their names and headings."""
        store, skipped = self._store, self._book.skipped
        build = find_build(store, names, list(texts))
        if build is None:
            texts = without_strays(store, texts, skipped)
            texts = by_headings(without_versions(store, texts, skipped))
            skipped += guessed_order(store, texts)
            return self._tree(texts)
        for name in sorted(set(texts) - set(build.texts)):
            reason, fix = f"{build.file} does not list it", "If it is a chapter, add it there."
            skipped.append(Skipped(store.shown(name), reason, fix))
        # A folder that the list leaves and comes back to cannot be kept together.
        runs = [folder for folder, _ in groupby(map(folder_of, build.texts)) if folder]
        if len(runs) == len(set(runs)):
            return self._tree({name: texts[name] for name in build.texts})
        return [self._node(heading_from_name(PurePosixPath(n).stem), texts[n]) for n in build.texts]

    def _text(self, name: str, *, is_markdown: bool = False) -> SourceText:
        path = self._store.place(name)
        self._options.progress(f"Reading {path.name}")
        is_markdown = is_markdown or source_of(path) is None
        return (read_markdown if is_markdown else read_file)(path, self._options)

    def _node(self, title: str, source: SourceText) -> Node:
        self._book.sources.append(source)
        return Node(title, list(source.passages), source=source, is_file_name=True)

    def _tree(self, texts: dict[str, SourceText]) -> list[Node]:
        """A node for each file and each folder. What all of them lie in is no part of the book."""
        top = Node("")
        folders = {"": top}
        for name, source in texts.items():
            path = PurePosixPath(name)
            self._store.refuse_deep(len(path.parts), name)
            holder = top
            for depth, part in enumerate(path.parts[:-1], 1):
                place = "/".join(path.parts[:depth])
                if place not in folders:
                    is_home = f"{self._choice.home}/".startswith(f"{place}/")
                    title = "" if is_home else heading_from_name(part)
                    folders[place] = Node(title, is_folder=True, is_file_name=True)
                    holder.children.append(folders[place])
                holder = folders[place]
            node = self._node(heading_from_name(path.stem), source)
            opens_folder = path.stem.lower() in _OPENS_FOLDER and not self._options.every_file
            if opens_folder and holder is not top and not holder.source:
                holder.passages, holder.source = node.passages, source
            else:
                holder.children.append(node)
        while not self._options.every_file and _has_wrapper(top):
            top = top.children[0]
        return top.children

    def _indexed(self, index: Index, entries: list[Entry]) -> list[Node]:
        nodes = []
        for entry in entries:
            node = Node(entry.title, is_folder=True)
            if entry.file and self._is_there(entry.file, index):
                is_markdown = index.is_markdown and entry.file.endswith(".txt")
                title = entry.title or heading_from_name(PurePosixPath(entry.file).stem)
                node = self._node(title, self._text(entry.file, is_markdown=is_markdown))
                node.is_file_name = not entry.title
            elif not entry.children and entry.level is Level.UNSAID:
                continue
            is_story = node.heading.form is Rank.NAMED and entry.level is not Level.PART
            node.level = Level.UNSAID if is_story else entry.level
            node.children = self._indexed(index, entry.children)
            nodes.append(node)
        return nodes

    def _is_there(self, name: str, index: Index) -> bool:
        path = self._store.path / name
        if "\0" not in name and really_inside(self._store.path, path) and path.is_file():
            return True
        reason, fix = "there is no such file in the folder", "Restore it, or take it off the list."
        self._book.skipped.append(Skipped(self._store.shown(index.file), reason, fix, f"“{name}”"))
        return False


def _has_wrapper(top: Node) -> bool:
    """Whether it holds only a folder, which is named as no part or chapter is."""
    if len(top.children) != 1:
        return False
    (node,) = top.children
    return bool(node.children) and not (node.passages or node.heading.word or node.heading.numeral)


def _refuse_twins(store: Store, names: list[str]) -> None:
    seen: dict[tuple[str, str], str] = {}
    for name in names:
        key = folder_of(name), re.sub(r"(?<!\d)0+(?=\d)", "", slug(PurePosixPath(name).stem))
        if (twin := seen.setdefault(key, name)) != name:
            cause = f"{store.shown(twin)} and {store.shown(name)} seem to be the same chapter."
            raise VellumError(cause, "Move one away, or rename it.")
