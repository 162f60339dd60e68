"""Reads a project of Obsidian's Longform plugin: the scenes that its index note lists."""

import re
from fnmatch import fnmatch
from unicodedata import normalize

from vellum.core.checks.errors import UnreadableError
from vellum.core.formats.document import Document, parse_document
from vellum.core.formats.values import Value
from vellum.core.patterns import regex
from vellum.desks.book.importing.dividing.divisions import divide
from vellum.desks.book.importing.markdown.reading import parse_markdown
from vellum.desks.book.importing.passages import Passage
from vellum.desks.book.importing.projects.account import Account
from vellum.desks.book.importing.projects.tree import Node
from vellum.desks.book.importing.source import Gathered, Project, ReadOptions, Skipped
from vellum.desks.book.importing.store import Store, folder_of, within
from vellum.desks.book.prose.counting import count_words

_INDEX = regex(rb"(?:\xef\xbb\xbf)?---\s*\n(?:(?!---)[^\n]*\n)*?longform:[ \t]*(?:\{|\n[ \t])")
_ONLY_LINKS = regex(r"(?:[\s*>#,|-]|\d+\.|!?\[\[[^\[\]]*\]\])*+")
_LINK = regex(r"\[\[([^\[\]|#]*)")
_NOTES = ("synopsis", "summary", "notes")
_ADD = "If it belongs in the book, add it to the project in Obsidian."


def find(store: Store, name: str) -> str | None:
    if not name.endswith(".md"):
        return None
    head = re.sub(rb"\r\n?", b"\n", store.head(name))
    return name if _INDEX.match(head) else None


def read(store: Store, index: str, options: ReadOptions) -> Gathered:
    return _Reader(store, index, options).read()


def _texts(value: Value) -> list[str]:
    """A field's text, or its list's."""
    items = value if isinstance(value, list) else [value]
    return [item for item in items if isinstance(item, str) and item.strip()]


def _people(value: Value) -> list[str]:
    """The names in a field, which may be typed as links to their notes."""
    while isinstance(value, list) and len(value) == 1:  # Unquoted, `[[Orla]]` is a list in a list.
        value = value[0]
    names = (name for text in _texts(value) for name in text.split(","))
    return [re.sub(r"^.*/|[|#].*", "", name.strip(" []")) for name in names if name.strip(" []")]


class _Reader:
    def __init__(self, store: Store, index: str, options: ReadOptions) -> None:
        self._store, self._index, self._options = store, index, options
        self._account = Account(store.shown(index))
        self._note = self._document(index)
        stated = self._note.fields.get("longform")
        self._stated = {
            name.lower(): value
            for name, value in (stated if isinstance(stated, dict) else {}).items()
        }
        self._folder = within(folder_of(index), "".join(_texts(self._stated.get("scenefolder"))))
        self._listed: set[str] = set()

    def read(self) -> Gathered:
        store, account, fields = self._store, self._account, self._note.fields
        account.set_facts(title="".join(_texts(self._stated.get("title"))))
        account.set_facts(author=" and ".join(_people(fields.get("author"))))
        account.set_facts(language="".join(_texts(fields.get("language") or fields.get("lang"))))
        name = self._index.rpartition("/")[2].removesuffix(".md")
        is_plain = name.lower() == "index"
        account.set_facts(title=store.title_of(folder_of(self._index)) if is_plain else name)
        if self._stated.get("format") == "single":
            return self._single()
        scenes = self._stated.get("scenes")
        nodes = self._nodes(scenes if isinstance(scenes, list) else [])
        for node in (each for top in nodes for each in top.walk()):
            self._drop_links(node)
        self._name_the_rest()
        return account.finish(nodes, self._options, "List its scenes under `scenes` in this note.")

    def _single(self) -> Gathered:
        """A project that is all in its index note: one chapter, unless it has headings."""
        node = self._node(self._account.book.facts["title"], self._index)
        if node.source and sum(bool(passage.rank) for passage in node.passages) > 2:
            self._account.book.pieces.extend(divide(node.source, self._options.is_split))
            return self._account.book
        return self._account.finish([node], self._options, "Write something in it first.")

    def _nodes(self, scenes: list[Value]) -> list[Node]:
        """A nested list holds the children of the scene before it."""
        nodes: list[Node] = []
        for scene in scenes:
            if isinstance(scene, list):
                (nodes[-1].children if nodes else nodes).extend(self._nodes(scene))
            elif isinstance(scene, str):
                nodes.append(self._scene(scene))
            elif scene:
                cause = "A name under `scenes` has a colon in it, and so reads as a field."
                raise UnreadableError(cause, "Put it in quotes.", file=self._account.own.name)
        return nodes

    def _scene(self, title: str) -> Node:
        # A Mac may store a name's accents apart from their letters.
        spellings = (within(self._folder, f"{normalize(f, title)}.md") for f in ("NFC", "NFD"))
        file = next((each for each in spellings if self._store.data(each) is not None), None)
        if file is None:
            reason, fix = "there is no such note", "Restore it, or take it out of the index."
            self._account.book.skipped.append(Skipped(self._note.file, reason, fix, f"“{title}”"))
            return Node("", is_folder=True)
        self._listed.add(normalize("NFC", file))
        return self._node(title, file)

    def _node(self, title: str, file: str) -> Node:
        self._options.progress(f"Reading {title}")
        document = self._document(file)
        source = parse_markdown(document, self._store.path / folder_of(file), self._store.path)
        source.fields = {}  # They are Obsidian's. Those that map are taken below.
        node = Node(title, source.passages, source=self._account.keep(source))
        node.notes = [(n.capitalize(), " ".join(_texts(document.fields.get(n)))) for n in _NOTES]
        node.pov = next(iter(_people(document.fields.get("pov"))), "")
        node.cast = _people(document.fields.get("characters"))
        node.mentions = _people(document.fields.get("mentions"))
        people = filter(None, (node.pov, *node.cast, *node.mentions))
        self._account.own.people |= dict.fromkeys(people, ())
        return node

    def _document(self, file: str) -> Document:
        text = self._store.text(file, self._options.encoding)
        shown = self._store.shown(file)
        return parse_document(text, shown) if text else Document(shown)

    def _drop_links(self, node: Node) -> None:
        """Leaves out the lines that only lead to the project's other scenes."""
        titles = {name.rpartition("/")[2].removesuffix(".md") for name in self._listed}
        titles.add(self._index.rpartition("/")[2].removesuffix(".md"))

        def is_signpost(passage: Passage) -> bool:
            targets = {each.rpartition("/")[2].strip() for each in _LINK.findall(passage.markdown)}
            return bool(targets and targets <= titles and _ONLY_LINKS.fullmatch(passage.markdown))

        if source := node.source:
            words = sum(passage.words for passage in node.passages if is_signpost(passage))
            source.left_out["links between scenes"] += words
            node.passages = [passage for passage in node.passages if not is_signpost(passage)]

    def _name_the_rest(self) -> None:
        """Names the notes beside the scenes that the index does not list."""
        ignored = _texts(self._stated.get("ignoredfiles"))
        for file in self._store.names:
            is_beside = folder_of(file) == self._folder and file.endswith(".md")
            if not is_beside or file == self._index or normalize("NFC", file) in self._listed:
                continue
            title = file.rpartition("/")[2].removesuffix(".md")
            text = (self._store.data(file) or b"").decode(errors="replace")
            words = count_words(text)
            if any(fnmatch(title, pattern) for pattern in ignored) or title in ignored:
                self._account.leave_out(title, words, "the index ignores it")
            else:
                self._account.leave_out(title, words, "the index does not list it", _ADD)


PROJECT = Project("Longform", find, read)
