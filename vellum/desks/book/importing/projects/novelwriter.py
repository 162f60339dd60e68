"""Reads a novelWriter project: one of its novels, in the order of its tree."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple
from xml.etree.ElementTree import Element

from vellum.core import limits
from vellum.core.checks.errors import VellumError
from vellum.core.wording import counted, listed, slug
from vellum.desks.book.importing.archive import damaged
from vellum.desks.book.importing.passages import SourceText
from vellum.desks.book.importing.projects.account import Account
from vellum.desks.book.importing.projects.copies import Held
from vellum.desks.book.importing.projects.levels import is_page
from vellum.desks.book.importing.projects.novelwriter_text import DocumentReader
from vellum.desks.book.importing.projects.tree import Level, Node
from vellum.desks.book.importing.source import Gathered, Project, ReadOptions, Skipped
from vellum.desks.book.importing.store import Store, folder_of, within

_LONGEST_PAGE = 500
_ACTIVATE = "If it belongs in the book, make it an active novel document in novelWriter."


class _Item(NamedTuple):
    """A line of the project's tree."""

    handle: str
    name: str
    is_file: bool
    root_class: str
    layout: str
    is_active: bool


def _item(element: Element) -> _Item:
    """Older projects have elements where newer ones have attributes."""
    name = element.find("name")
    stated = {child.tag: child.text or "" for child in element} | element.attrib
    stated |= {} if name is None else name.attrib
    is_active = stated.get("active", stated.get("exported", "yes")).lower() in ("yes", "true")
    return _Item(
        stated.get("handle", ""),
        " ".join(stated.get("name", "").split()),
        stated.get("type") == "FILE",
        stated.get("class", ""),
        stated.get("layout", ""),
        is_active,
    )


def find(store: Store, name: str) -> str | None:
    return name if name.rpartition("/")[2] == "nwProject.nwx" else None


def read(store: Store, index: str, options: ReadOptions) -> Gathered:
    return _Reader(store, index, options).read()


class _Reader:
    def __init__(self, store: Store, index: str, options: ReadOptions) -> None:
        self._store, self._index, self._options = store, index, options
        self._root = store.xml(index)
        self._account = Account(store.shown(index))
        self._under: dict[str, list[_Item]] = defaultdict(list)
        elements = {each.get("handle"): each for each in self._root.iterfind("content/item")}
        for element in sorted(elements.values(), key=_order):
            parent = element.get("parent")
            self._under[parent if parent and parent in elements else ""].append(_item(element))

    def read(self) -> Gathered:
        account, top = self._account, self._under[""]
        novels = [item for item in top if item.root_class == "NOVEL" and not item.is_file]
        novels = [novel for novel in novels if self._words_under(novel)] or novels[:1]
        if not novels:
            raise damaged(account.own.name, "it has no novel folder")
        novel = self._chosen(novels)
        nodes = self._in_order(self._nodes(novel, 1))
        self._name_people(nodes)
        for item in top:
            if item in novels and item != novel:
                self._name_other_novel(item, novels.index(item) + 1)
            elif item != novel:
                reason = f"it is outside “{novel.name}”"
                account.leave_out(item.name, self._words_under(item), reason)
        stated = self._root.findtext
        authors = [each.text for each in self._root.iterfind("project/author") if each.text]
        account.set_facts(title=novel.name if novel != novels[0] else stated("project/title"))
        account.set_facts(title=stated("project/name"), author=listed(authors))
        account.set_facts(language=(stated("settings/language") or "").replace("_", "-"))
        return account.finish(nodes, self._options, _ACTIVATE)

    def _chosen(self, novels: list[_Item]) -> _Item:
        wanted = self._options.novel
        for number, novel in enumerate(novels, 1):
            if not wanted or wanted == str(number) or slug(wanted) == slug(novel.name):
                return novel
        choices = listed((f"{n} for “{novel.name}”" for n, novel in enumerate(novels, 1)), "or")
        cause = f"It has no novel “{wanted}”."
        raise VellumError(cause, f"Give `--novel` {choices}.", file=self._account.own.name)

    def _name_other_novel(self, novel: _Item, number: int) -> None:
        words = self._words_under(novel)
        self._account.set_aside("the project's other novels", words)
        fix = f"Import it into a folder of its own, with `--novel {number}`."
        name = f"“{novel.name}” ({counted(words, 'word')})"
        file, is_expected = self._account.own.name, bool(self._options.novel)
        self._account.book.skipped.append(
            Skipped(file, "it is another novel", fix, name, is_expected)
        )

    def _nodes(self, holder: _Item, depth: int) -> list[Node]:
        """A node for each item. A document's holds those of its headings, then its items'."""
        self._store.refuse_deep(depth, self._index)
        nodes = []
        for item in self._under[holder.handle]:
            own = self._document(item) if item.is_file else []
            under = self._nodes(item, depth + 1)
            if not item.is_file:
                nodes.append(Node(item.name, children=under, is_folder=True))
            elif own:
                own[-1].children = under
                nodes += own
            else:
                nodes += under
        return nodes

    def _document(self, item: _Item) -> list[Node]:
        source = SourceText(self._store.shown(self._file(item)))
        reader = DocumentReader(item.name, source)
        nodes = reader.read(self._replaced(self._store.typed(self._file(item))))
        if item.layout == "NOTE" or not item.is_active:
            reason = "it is a note" if item.layout == "NOTE" else "it is not active"
            fix = "" if item.layout == "NOTE" else _ACTIVATE
            self._account.leave_out(item.name, source.words, reason, fix)
            return []
        self._account.keep(source)
        self._account.documents.append(Held(item.name, nodes))
        if item.layout == "TITLE" and nodes[0].level is Level.PART:
            reader.title = nodes[0].title
            nodes[0].level = Level.PAGE
        if reader.title:
            self._account.set_facts(title=reader.title)
            for node in takewhile(lambda node: node.level in (Level.UNSAID, Level.PAGE), nodes):
                node.title, node.level, node.source = "Title Page", Level.PAGE, source
        return nodes

    def _replaced(self, text: str) -> str:
        """The text with the project's own short forms, such as `<A>`, written out."""
        for entry in self._root.iterfind("settings/autoReplace/*"):
            key, words = f"<{entry.get('key', entry.tag)}>", entry.text or ""
            if len(text) + text.count(key) * len(words) > limits.FILE_BYTES:
                raise damaged(self._account.own.name, f"{key} stands for too much text")
            text = text.replace(key, words)
        return text

    def _in_order(self, nodes: list[Node]) -> list[Node]:
        """The nodes as one row, since headings alone make the chapters. With none, folders do."""
        row = [each for node in nodes for each in node.walk() if not each.is_folder]
        levels = {node.level for node in row}
        if not levels & {Level.PART, Level.CHAPTER}:
            return nodes
        has_begun = False
        for node in row:
            node.children = []
            if node.level is Level.PART and Level.CHAPTER not in levels:
                node.level = Level.CHAPTER
            elif node.level is Level.UNSAID and has_begun:
                node.level = Level.PAGE if is_page(node) else Level.SCENE
            elif node.level is Level.UNSAID and node.words <= _LONGEST_PAGE:
                node.level = Level.UNSAID if node.heading.word else Level.PAGE
            has_begun = has_begun or node.level is Level.CHAPTER
        return row

    def _name_people(self, nodes: list[Node]) -> None:
        """Puts names in the place of tags. A mention of a place or a thing is no person's."""
        names = dict(self._tags())
        for node in (each for top in nodes for each in top.walk()):
            node.mentions = [tag for tag in node.mentions if tag.lower() in names]
            for tag in (*node.cast, *node.mentions):
                name = names.setdefault(tag.lower(), tag)
                self._account.own.people[name] = () if slug(tag) == slug(name) else (tag,)
            node.pov = names.get(node.pov.lower(), "")
            node.cast = [names[tag.lower()] for tag in node.cast]
            node.mentions = [names[tag.lower()] for tag in node.mentions]

    def _tags(self) -> Iterator[tuple[str, str]]:
        """Yields the tag of each character in the notes, with the name that it stands for."""
        for root in self._under[""]:
            for item in self._files(root) if root.root_class == "CHARACTER" else ():
                text = self._store.typed(self._file(item))
                for tag, name in re.findall(r"(?m)^@tag:([^|\n]+)\|?(.*)", text):
                    yield tag.strip().lower(), name.strip() or tag.strip()

    def _files(self, holder: _Item) -> Iterator[_Item]:
        waiting = [holder]
        while waiting:
            item = waiting.pop()
            waiting += self._under[item.handle] if item.handle else []
            yield from [item] if item.is_file else []

    def _words_under(self, holder: _Item) -> int:
        source = SourceText("")
        for item in self._files(holder):
            DocumentReader(item.name, source).read(self._store.typed(self._file(item)))
        return source.words

    def _file(self, item: _Item) -> str:
        name = f"content/{item.handle}.nwd"
        if self._root.get("fileVersion") == "1.0":
            name = f"data_{item.handle[:1]}/{item.handle[1:]}_main.nwd"
        return within(folder_of(self._index), name)


def _order(element: Element) -> int:
    typed = element.get("order", "")[:9]
    return int(typed) if typed.isdecimal() else 0


PROJECT = Project("novelWriter", find, read, has_novels=True)
