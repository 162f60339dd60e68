"""A board as one command sees it. Everything here is derived, and only when it is asked for."""

from collections.abc import Iterator
from functools import cached_property

from vellum.core.checks.errors import VellumError
from vellum.core.storage.files import Files
from vellum.core.storage.journal import load_journal
from vellum.core.wording import did_you_mean, listed, slug
from vellum.desks.board import layout
from vellum.desks.board.grounds import Grounds
from vellum.desks.board.read.links import Resolver, Target
from vellum.desks.board.read.pages import BoardPage, is_markdown, load_page, walk
from vellum.desks.board.read.prose import Link, nfc
from vellum.desks.board.workspace import Workspace


class Board:
    """A workspace's pages, and the links and conflicts between them."""

    def __init__(self, workspace: Workspace, files: Files | None = None) -> None:
        self.workspace = workspace
        self.files = files or Files(workspace.root)

    @cached_property
    def paths(self) -> dict[str, str]:
        """Every file and folder, from its path in the workspace to its path in the project."""
        return dict(sorted(walk(self.files, self.workspace)))

    @cached_property
    def pages(self) -> dict[str, BoardPage]:
        markdown = ((path, file) for path, file in self.paths.items() if is_markdown(path))
        return {path: load_page(self.files, path, file) for path, file in markdown}

    @cached_property
    def resolver(self) -> Resolver:
        return Resolver(self.workspace, self.paths)

    def live(self, *layers: str) -> list[BoardPage]:
        """Lists the cards and documents of these layers, or of all, that are not archived."""
        wanted = layers or layout.LAYERS
        return [page for page in self.pages.values() if page.is_live and page.layer in wanted]

    @cached_property
    def cards(self) -> list[BoardPage]:
        """The live sources and ideas."""
        return self.live(layout.SOURCES, layout.IDEAS)

    @cached_property
    def every_idea(self) -> list[BoardPage]:
        """The ideas, archived ones included."""
        return [page for page in self.pages.values() if page.layer == layout.IDEAS]

    @cached_property
    def ideas(self) -> dict[str, BoardPage]:
        """The ideas by file name in lower case, which is a sound card's id. A live one wins."""
        return {
            page.stem.lower(): page for page in sorted(self.every_idea, key=lambda p: p.is_live)
        }

    @cached_property
    def links(self) -> dict[BoardPage, list[tuple[Link, Target]]]:
        """Each page's links, without the definitions behind them and what only looks like one."""
        return {
            page: [
                (link, self.resolver.resolve(page.path, link))
                for link in page.prose.links
                if link.kind not in ("definition", "malformed")
            ]
            for page in self.pages.values()
        }

    def linked(self, page: BoardPage, *, clicks: bool = False) -> dict[BoardPage, Link]:
        """Returns the other cards and documents that a page links, each with its first link."""
        found: dict[BoardPage, Link] = {}
        for link, target in self.links[page]:
            other = self.pages.get(target.path) if target.state == "found" else None
            if other and other.layer and other is not page and (clicks or link.kind != "click"):
                found.setdefault(other, link)
        return found

    @cached_property
    def references(self) -> dict[BoardPage, list[BoardPage]]:
        """From each live card or document to the live ones that it cites."""
        return {page: [to for to in self.linked(page) if to.is_live] for page in self.live()}

    @cached_property
    def conflicts(self) -> list[tuple[BoardPage, BoardPage]]:
        """Each open conflict once: the card that names it, and the card that it names."""
        pairs: dict[frozenset[BoardPage], tuple[BoardPage, BoardPage]] = {}
        for idea in self.live(layout.IDEAS):
            for rival in self.rivals_named(idea):
                pairs.setdefault(frozenset((idea, rival)), (idea, rival))
        return list(pairs.values())

    @cached_property
    def grounds(self) -> Grounds:
        """The sources that each live idea cites, and which of them have changed under it."""
        cited = {
            idea: [page for page in self.linked(idea) if page.layer == layout.SOURCES]
            for idea in self.live(layout.IDEAS)
            if not idea.document.problem
        }
        return Grounds(load_journal(self.files, layout.DESK), self.workspace.folder, cited)

    def rivals_named(self, idea: BoardPage) -> Iterator[BoardPage]:
        """Yields the other live ideas that an idea's `conflicts` field names."""
        named = filter(None, map(self.ideas.get, idea.conflicts))
        return (rival for rival in named if rival.is_live and rival is not idea)

    def titled(self, words: str, *layers: str) -> list[BoardPage]:
        """Lists the live pages with this title, whatever its case and punctuation."""
        wanted = slug(words)
        return [page for page in self.live(*layers) if wanted and slug(page.title) == wanted]

    def find(self, typed: str, *layers: str) -> BoardPage:
        """Finds the live page that a person names by its id, an ending of its path, or its title.

        Raises `VellumError` unless there is exactly one.
        """
        name = nfc(typed).strip().replace("\\", "/").removeprefix("./")
        link = Link("wiki", name, 1, (0, 0))
        target = self.resolver.resolve("", link)
        named = [self.pages.get(path) for path in target.choices or [target.path]]
        found = [page for page in named if page and page.layer in layers]
        noun = "idea" if layers == (layout.IDEAS,) else "card"
        if not found and name.lower() not in self.ideas:
            found = self.titled(name, *layers)
        if len(found) > 1:
            choices = listed((page.subject for page in found), "or")
            raise VellumError(f"Several {noun}s are called {name}.", f"Name {choices}.")
        if not found and noun == "idea" and name.lower() in self.ideas:
            found = [self.ideas[name.lower()]]  # A live source of that name hid an archived idea.
        if not found and noun == "idea" and self.titled(name, layout.SOURCES):
            raise VellumError(f"{name} is a source, not an idea.", "Name an idea.")
        if not found:
            guess = did_you_mean(name, (page.stem for page in self.live(*layers)))
            raise VellumError(
                f"There is no {noun} {name}.", f"{guess}Use its title or its file's name."
            )
        if not found[0].is_live:
            raise VellumError(f"{name} is archived.", f"Name a live {noun}.")
        return found[0]
