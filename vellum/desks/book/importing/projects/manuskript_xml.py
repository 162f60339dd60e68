"""Reads a project from Manuskript's first releases, whose texts are all in `outline.xml`.

Its `settings.pickle` could run code if it were loaded, and is never opened.
"""

from xml.etree.ElementTree import Element

from vellum.core.checks.errors import UnreadableError
from vellum.core.formats.document import Document
from vellum.desks.book.importing.markdown.reading import parse_markdown
from vellum.desks.book.importing.projects.account import Account
from vellum.desks.book.importing.projects.tree import Node
from vellum.desks.book.importing.source import Gathered, ReadOptions, Skipped
from vellum.desks.book.importing.store import Store, folder_of, within
from vellum.desks.book.prose.counting import count_words

TICK = "If it belongs in the book, tick “Compile” for it in Manuskript."
NOTES = {
    "summarySentence": "Synopsis",
    "summarySentance": "Synopsis",  # As the first releases spelt it.
    "summaryFull": "Synopsis",
    "notes": "Notes",
}
_TITLE, _AUTHOR = "0", "6"
_NAME, _ID = "0", "1"


def read_outline(store: Store, outline: str, options: ReadOptions) -> Gathered:
    return _Reader(store, outline, options).read()


class _Reader:
    def __init__(self, store: Store, outline: str, options: ReadOptions) -> None:
        self._store, self._outline, self._options = store, outline, options
        self._home = folder_of(outline)
        self._account = Account(store.shown(outline))
        self._people = {
            row[_ID]: row.get(_NAME, "") for row in self._rows("perso.xml") if _ID in row
        }

    def read(self) -> Gathered:
        store, account = self._store, self._account
        for about in self._rows("flatModel.xml")[:1]:
            account.set_facts(title=about.get(_TITLE), author=about.get(_AUTHOR))
        account.set_facts(title=store.title_of(self._home))
        nodes = self._nodes(store.xml(self._outline), 1)
        reason, name = "they are outside the outline", "its characters, plots and world"
        account.book.skipped.append(Skipped(account.own.name, reason, "", name, is_expected=True))
        return account.finish(nodes, self._options, TICK)

    def _rows(self, name: str) -> list[dict[str, str]]:
        """One of its tables, with each row's cells by the number of their column."""
        rows = self._store.xml(within(self._home, name)).iterfind("data/row")
        return [{cell.get("col", ""): (cell.text or "").strip() for cell in row} for row in rows]

    def _nodes(self, holder: Element, depth: int) -> list[Node]:
        self._store.refuse_deep(depth, self._outline)
        nodes = []
        for item in holder.iterfind("outlineItem"):
            title = " ".join(item.get("title", "").split())
            if item.get("compile") == "0":
                words = sum(count_words(each.get("text", "")) for each in item.iter("outlineItem"))
                self._account.leave_out(title, words, "“Compile” is not ticked", TICK)
            else:
                nodes.append(self._node(title, item, depth))
        return nodes

    def _node(self, title: str, item: Element, depth: int) -> Node:
        account = self._account
        node = Node(title, is_folder=item.get("type") == "folder")
        node.notes = [(kind, item.get(name, "")) for name, kind in NOTES.items()]
        node.pov = self._people.get(item.get("POV", ""), "")
        account.own.people |= {node.pov: ()} if node.pov else {}
        if text := item.get("text"):
            if item.get("type") == "html":
                cause = f"“{title}” is in the rich text of Manuskript's first releases."
                fix = "Open it in a later Manuskript and save it, which converts it."
                raise UnreadableError(cause, fix, file=str(self._store.path))
            self._options.progress(f"Reading {title}")
            document = Document(account.own.name, body=text)
            node.source = account.keep(parse_markdown(document, self._store.path / self._home))
            node.passages = node.source.passages
        node.children = self._nodes(item, depth + 1)
        return node
