"""Reads a Scrivener project: the binder's Draft folder, and its front and back matter."""

from collections import defaultdict
from contextlib import suppress
from xml.etree.ElementTree import Element

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.patterns import regex
from vellum.core.storage.copies import has_conflict_mark
from vellum.core.wording import listed, slug
from vellum.desks.book.importing.archive import damaged
from vellum.desks.book.importing.passages import SourceText
from vellum.desks.book.importing.projects.account import Account
from vellum.desks.book.importing.projects.levels import matter_folder
from vellum.desks.book.importing.projects.scrivener_binder import (
    Binder,
    children_of,
    is_compiled,
    title_of,
)
from vellum.desks.book.importing.projects.scrivener_marks import Placeholders
from vellum.desks.book.importing.projects.scrivener_text import paragraphs_of, read_text
from vellum.desks.book.importing.projects.tree import Level, Node
from vellum.desks.book.importing.source import Gathered, Project, ReadOptions, Skipped
from vellum.desks.book.importing.store import Store, within
from vellum.desks.book.prose.inline import plain

_FIRST_VERSION = "binder.scrivproj"
_MOST_LISTED = 5
_TICK = "If it belongs in the book, tick “Include in Compile” for it in Scrivener."
# The pages of Scrivener's own novel template, as they are until the author fills them in.
_UNFILLED = regex(r"(?is).{0,20}\b(insert|your) \w+ here\W*|copyright.*ISBN:\s*ISBN-13:\s*")


def find(store: Store, name: str) -> str | None:
    """The project's binder, if this file is it. A sync tool's copy of one is not."""
    folder, _, file = name.rpartition("/")
    if not (file.lower().endswith(".scrivx") or file == _FIRST_VERSION):
        return None
    if ".scriv/" in folder:  # It is a file that another project keeps.
        return None
    binders = [n for n in store.beside(name) if n.lower().endswith(".scrivx")]
    own = within(folder, f"{store.title_of(folder)}.scrivx")
    if own in binders:
        return own
    originals = [each for each in binders if not has_conflict_mark(each.rpartition("/")[2])]
    return name if name in originals or not originals else originals[0]


def read(store: Store, index: str, options: ReadOptions) -> Gathered:
    if index.endswith(_FIRST_VERSION):
        raise UnreadableError(
            "It is from Scrivener 1 for the Mac, whose binder only Scrivener can read.",
            "Open it in a later Scrivener, which converts it, or compile it to .docx.",
            file=store.shown(index),
        )
    return _Reader(store, index, options).read()


class _Reader:
    def __init__(self, store: Store, index: str, options: ReadOptions) -> None:
        self._store, self._index, self._options = store, index, options
        self._binder = binder = Binder(store, index)
        self._account = Account(store.shown(index))
        title = binder.stated("ProjectTitle")
        self._texts: list[tuple[str, SourceText]] = []
        forename, surname = binder.names
        author = binder.stated("Author", "FullName") or f"{forename} {surname}".strip()
        self._account.set_facts(title=title, author=author, language=binder.stated("EbookLanguage"))
        title = title or store.title_of(binder.folder)
        self._placeholders = Placeholders(
            dict.fromkeys(("projecttitle", "projectname", "abbr_title"), title)
            | dict.fromkeys(("author", "fullname", "name"), author)
            | dict.fromkeys(("surname", "lastname"), surname)
            | dict.fromkeys(("forename", "firstname"), forename)
            | {"year": binder.root.get("Modified", "")[:4]}
        )

    def read(self) -> Gathered:
        top = self._binder.top
        draft = next((item for item in top if item.get("Type") == "DraftFolder"), None)
        if draft is None:
            raise damaged(self._account.own.name, "its binder has no Draft folder")
        nodes = self._nodes(draft, 1)
        for item in top:
            level = matter_folder(title_of(item))
            if item is draft:
                continue
            if level and (pages := self._matter(item)):
                folder = Node(title_of(item), children=pages, level=level)
                nodes.insert(0 if level is Level.FRONT else len(nodes), folder)
            else:
                reason = f"it is outside “{title_of(draft)}”"
                self._account.leave_out(title_of(item), self._words_under(item), reason)
        self._note_unsynced()
        fix = f"In Scrivener, put it in “{title_of(draft)}”, and tick “Include in Compile”."
        book = self._account.finish(nodes, self._options, fix)
        self._account.set_facts(title=self._store.title_of(self._binder.folder))
        self._gather_losses()
        return book

    def _gather_losses(self) -> None:
        """Names each kind of loss once, with the texts that it is in."""
        places: dict[str, list[str]] = defaultdict(list)
        for title, source in self._texts:
            for what in dict.fromkeys(source.lost):
                places[what].append(f"“{title}”")
            source.lost = []
        for what, titles in places.items():
            # Whatever has to be added by hand has to be found, so only a layout's are cut short.
            shown = titles[:_MOST_LISTED] if what.startswith("the layout") else titles
            more = [f"{len(titles) - len(shown):,} more"] if len(shown) < len(titles) else []
            self._account.own.lost.append(f"{what}, in {listed(shown + more)}")

    def _nodes(self, holder: Element, depth: int) -> list[Node]:
        """What is compiled of the items under one."""
        self._store.refuse_deep(depth, self._index)
        nodes = []
        for item in children_of(holder):
            if item.get("Type") not in ("Text", "Folder"):
                self._account.leave_out(title_of(item), 0, "it is not a text")
                nodes += self._nodes(item, depth + 1)
                continue
            node = self._node(item, is_wanted=is_compiled(item))
            node.children = self._nodes(item, depth + 1)
            if is_compiled(item):
                nodes.append(self._kept(node))
                continue
            words = self._words(item)
            if words or not node.children:
                reason = "“Include in Compile” is not ticked"
                self._account.leave_out(title_of(item), words, reason, _TICK)
            nodes += [node] if node.children else []
        return nodes

    def _node(self, item: Element, *, is_wanted: bool = True) -> Node:
        binder, store = self._binder, self._store
        node = Node(self._placeholders.filled(title_of(item)), level=binder.level(item))
        node.is_folder = item.get("Type") == "Folder"
        if not is_wanted:
            return node
        self._options.progress(f"Reading {node.title}")
        node.source = self._text(item, self._placeholders)
        node.passages = node.source.passages
        file = binder.file(item, "notes.rtf")
        notes = paragraphs_of(store.data(file) or b"", store.shown(file), Placeholders({}))
        node.notes = [
            ("Synopsis", store.typed(binder.file(item, "synopsis.txt"))),
            ("Notes", " ".join(map(plain, notes))),
        ]
        node.pov, node.cast = binder.pov(item), binder.cast(item)
        return node

    def _kept(self, node: Node) -> Node:
        """Enters a node's text in the account."""
        own = self._account.own
        if source := node.source:
            self._account.keep(source)
            own.comments += source.comments
            source.comments = []
            self._texts.append((node.title, source))
        own.people |= dict.fromkeys(filter(None, (node.pov, *node.cast)), ())
        return node

    def _text(self, item: Element, placeholders: Placeholders) -> SourceText:
        file = self._binder.file(item, "content.rtf")
        source = SourceText(self._store.shown(file))
        if self._binder.is_in_cloud(file):
            cause = f"“{title_of(item)}” is in iCloud, and not on this computer."
            raise UnreadableError(cause, "Download the whole project first.", file=source.name)
        comments = self._store.xml(self._binder.file(item, "content.comments"))
        placeholders.values["title"] = title_of(item)
        source.passages = read_text(self._store.data(file) or b"", comments, source, placeholders)
        return source

    def _words(self, item: Element) -> int:
        """The words of an item that is left out. Damage to it is no reason to stop."""
        with suppress(VellumError):
            return self._text(item, Placeholders({})).words
        return 0

    def _words_under(self, holder: Element, but: tuple[Element, ...] = ()) -> int:
        return sum(self._words(item) for item in holder.iter("BinderItem") if item not in but)

    def _matter(self, folder: Element) -> list[Node]:
        """The written pages in a folder of matter. Of its sets for several editions, one."""
        chosen = {each.text for each in self._binder.settings.iter() if each.tag.endswith("Matter")}
        editions = [item for item in children_of(folder) if children_of(item)]
        editions.sort(key=lambda item: item.get("UUID", "?") not in chosen)
        pages = self._pages(folder)
        for edition in editions:
            if more := self._pages(edition):
                pages |= more
                break
        if pages:
            for item in folder.iter("BinderItem"):
                if item in pages or not (words := self._words(item)):
                    continue
                reason = "it is a title page, is not filled in, or is not for this edition"
                self._account.leave_out(title_of(item), words, reason)
        return list(map(self._kept, pages.values()))

    def _pages(self, folder: Element) -> dict[Element, Node]:
        pages = {}
        for item in children_of(folder):
            is_page = item.get("Type") == "Text" and slug(title_of(item)) != "title-page"
            if is_page and is_compiled(item):
                node = self._node(item)
                text = "\n".join(passage.text for passage in node.passages)
                if node.own_words and not _UNFILLED.fullmatch(text):
                    pages[item] = node
        return pages

    def _note_unsynced(self) -> None:
        mobile = within(self._binder.folder, "Mobile/Data")
        if any(name.startswith(f"{mobile}/") for name in self._store.names):
            reason = "Scrivener has not taken it into the project yet"
            fix = "Open the project in Scrivener on a computer, and import it again."
            name = "what was written on a phone or a tablet"
            self._account.book.skipped.append(Skipped(self._store.shown(mobile), reason, fix, name))


PROJECT = Project("Scrivener", find, read)
