"""Reads a Manuskript project: the folders and texts of its outline."""

import re
from collections import defaultdict

from vellum.core.formats.document import Document
from vellum.core.patterns import regex
from vellum.core.storage.copies import has_conflict_mark
from vellum.desks.book.importing.markdown.reading import parse_markdown
from vellum.desks.book.importing.projects.account import Account
from vellum.desks.book.importing.projects.manuskript_xml import NOTES, TICK, read_outline
from vellum.desks.book.importing.projects.tree import Node
from vellum.desks.book.importing.source import Gathered, Project, ReadOptions, Skipped
from vellum.desks.book.importing.store import Store, folder_of, within
from vellum.desks.book.model.folders import natural_order
from vellum.desks.book.prose.counting import count_words

_FOLDER = "folder.txt"
_FIRST_VERSION = "outline.xml"
_NUMBERED = regex(r"\d+-.*")
_HEADER = regex(rb"(?s)(?:\xef\xbb\xbf)?(?:title: {2,}.*?\n)?ID: {2,}\d+\s+type: {2,}\w+")
_FIELD = regex(r"(\S.*?):\s*(.*)")


def find(store: Store, name: str) -> str | None:
    """The project's outline folder, if this file is one of its texts or folders."""
    *folders, file = name.split("/")
    if file == _FIRST_VERSION and b"<outlineItem" in store.head(name):
        return name
    if not ((file == _FOLDER or _NUMBERED.fullmatch(file)) and _HEADER.match(store.head(name))):
        return None
    while folders and _NUMBERED.fullmatch(folders[-1]):
        folders.pop()
    return "/".join(folders)


def read(store: Store, outline: str, options: ReadOptions) -> Gathered:
    if outline.endswith(_FIRST_VERSION):
        return read_outline(store, outline, options)
    return _Reader(store, outline, options).read()


def _parted(text: str) -> tuple[dict[str, str], str]:
    """A file's fields, and the text under them. A field goes on over indented lines."""
    header, _, body = text.partition("\n\n")
    fields: dict[str, str] = {}
    name = ""
    for line in header.rstrip("\n").split("\n"):
        if field := _FIELD.fullmatch(line):
            name = field[1]
            fields[name] = field[2].strip()
        elif name:
            fields[name] += f"\n{line.strip()}"
        else:
            return {}, text
    return fields, body


class _Reader:
    def __init__(self, store: Store, outline: str, options: ReadOptions) -> None:
        self._store, self._outline, self._options = store, outline, options
        self._home = folder_of(outline)
        self._account = Account(store.shown(self._home))
        self._under: dict[str, set[str]] = defaultdict(set)
        for name in store.names:
            while name and name not in self._under[folder_of(name)]:
                self._under[folder_of(name)].add(name)
                name = folder_of(name)
        sheets = self._under[within(self._home, "characters")]
        people = (_parted(store.typed(name))[0] for name in sheets if name.endswith(".txt"))
        self._people = {each["ID"]: each.get("Name", "") for each in people if "ID" in each}

    def read(self) -> Gathered:
        store, account = self._store, self._account
        about = _parted(store.typed(within(self._home, "infos.txt")))[0]
        account.set_facts(title=about.get("Title"), author=about.get("Author"))
        account.set_facts(title=store.title_of(self._home))
        nodes = self._nodes(self._outline, 1)
        for name in ("characters", "plots.xml", "world.opml", "summary.txt"):
            if (path := within(self._home, name)) in self._under[self._home]:
                skipped = Skipped(store.shown(path), "it is outside the outline", "", f"“{name}”")
                account.book.skipped.append(skipped._replace(is_expected=True))
        return account.finish(nodes, self._options, TICK)

    def _nodes(self, folder: str, depth: int) -> list[Node]:
        self._store.refuse_deep(depth, folder)
        nodes = []
        for path in sorted(self._under[folder], key=natural_order):
            name, is_folder = path.rpartition("/")[2], bool(self._under.get(path))
            if name == _FOLDER:
                continue
            is_item = _NUMBERED.fullmatch(name) and (is_folder or name.endswith((".md", ".txt")))
            if not is_item or has_conflict_mark(name):
                reason = "it is not one of the outline's texts"
                self._account.book.skipped.append(Skipped(self._store.shown(path), reason, ""))
            elif node := self._node(path, depth, is_folder=is_folder):
                nodes.append(node)
        return nodes

    def _node(self, path: str, depth: int, *, is_folder: bool) -> Node | None:
        store, account = self._store, self._account
        fields, body = _parted(store.typed(within(path, _FOLDER) if is_folder else path))
        named = re.sub(r"^\d+-|\.\w+$", "", path.rpartition("/")[2]).replace("_", " ")
        node = Node(" ".join(fields.get("title", named).split()), is_folder=is_folder)
        if fields.get("compile") == "0":
            under = (name for name in store.names if name.startswith(f"{path}/"))
            texts = (_parted(store.typed(name))[1] for name in under if name.endswith(".md"))
            words = count_words(body) + sum(map(count_words, texts))
            account.leave_out(node.title, words, "“Compile” is not ticked", TICK)
            return None
        node.notes = [(kind, fields[name]) for name, kind in NOTES.items() if name in fields]
        node.pov = self._people.get(fields.get("POV", ""), "")
        account.own.people |= {node.pov: ()} if node.pov else {}
        if is_folder:
            node.children = self._nodes(path, depth + 1)
        else:
            self._options.progress(f"Reading {node.title}")
            document = Document(store.shown(path), body=body)
            node.source = account.keep(parse_markdown(document, store.path / folder_of(path)))
            node.passages = node.source.passages
        return node


PROJECT = Project("Manuskript", find, read)
