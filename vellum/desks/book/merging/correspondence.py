"""How three versions of a book correspond, paragraph by paragraph and page by page."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from vellum.desks.book.merging.ordering import Node, Order, merged_order, with_cuts
from vellum.desks.book.merging.sides import Side
from vellum.desks.book.merging.version import Version
from vellum.desks.book.prose.alignment import likeness
from vellum.desks.book.prose.matching import Link, words_of

_ALIKE = 0.5


class Correspondence:
    """Gives each paragraph and page start one `Node`, whichever versions have it.

    Paragraphs that either side joined are one node. So are those that both sides have and the
    base lacks, which are called twins.
    """

    def __init__(self, base: Version, mine: Version, theirs: Version) -> None:
        self.base, self.mine, self.theirs = base, mine, theirs
        self.my_side, self.their_side = Side(base, mine), Side(base, theirs)
        self.in_base: dict[Node, list[int]] = defaultdict(list)
        self.in_mine: dict[Node, list[int]] = defaultdict(list)
        self.in_theirs: dict[Node, list[int]] = defaultdict(list)
        self.twin_pages: dict[int, int] = {}
        """Their page for each of the author's that both sides have and the base lacks."""
        self.base_nodes = self._base_nodes()
        self.my_nodes = self._side_nodes(self.my_side, "mine")
        self.their_nodes = self._side_nodes(self.their_side, "theirs")
        self._find_twins()
        for nodes, places in (
            (self.base_nodes, self.in_base),
            (self.my_nodes, self.in_mine),
            (self.their_nodes, self.in_theirs),
        ):
            for place, node in enumerate(nodes):
                places[node].append(place)
        base_order = list(self.in_base)
        self.my_order = self._order(base_order, self.my_side, self.my_nodes, "mine")
        self.their_order = self._order(base_order, self.their_side, self.their_nodes, "theirs")
        self.order = merged_order(base_order, self.my_order, self.their_order)

    def _base_nodes(self) -> list[Node]:
        links = (*self.my_side.links, *self.their_side.links)
        joined = {place for link in links for place in link.old[1:]}
        nodes: list[Node] = []
        for place in range(len(self.base.texts)):
            nodes.append(
                nodes[-1] if place in joined else Node("base", place, self.base.is_start(place))
            )
        return nodes

    def _side_nodes(self, side: Side, name: Literal["mine", "theirs"]) -> list[Node]:
        return [
            self.base_nodes[link.old.start]
            if (link := side.by_place.get(place))
            else Node(name, place, side.version.is_start(place))
            for place in range(len(side.version.texts))
        ]

    def _find_twins(self) -> None:
        have_added = [
            any(node.version != "base" for node in nodes)
            for nodes in (self.my_nodes, self.their_nodes)
        ]
        if not all(have_added):
            return
        between = Side(self.mine, self.theirs)
        self.twin_pages = {
            mine: theirs
            for mine, theirs in between.pages.items()
            if between.shared[mine, theirs]
            and self.my_nodes[self.mine.starts[mine]].version != "base"
            and self.their_nodes[self.theirs.starts[theirs]].version != "base"
            and self._open_alike(mine, theirs)
        }
        for link in between.links:
            if self._are_twins(link):
                twin = self.my_nodes[link.old.start]
                for place in link.old:
                    self.my_nodes[place] = twin
                for place in link.new:
                    self.their_nodes[place] = twin

    def _open_alike(self, mine: int, theirs: int) -> bool:
        """Whether two new pages begin with the same paragraph of the base, or hold none of it."""
        own = (self.my_nodes[place] for place in self.mine.places_of(mine))
        other = (self.their_nodes[place] for place in self.theirs.places_of(theirs))
        firsts = {next((n for n in nodes if n.version == "base"), None) for nodes in (own, other)}
        return len(firsts) == 1

    def _are_twins(self, link: Link) -> bool:
        nodes = (
            *(self.my_nodes[at] for at in link.old),
            *(self.their_nodes[at] for at in link.new),
        )
        if any(node.version == "base" for node in nodes):
            return False
        if (
            self.twin_pages.get(self.mine.page_at[link.old.start])
            == self.theirs.page_at[link.new.start]
        ):
            return True
        if self.mine.is_start(link.old.start):
            return False
        own = words_of(" ".join(self.mine.texts[at] for at in link.old))
        other = words_of(" ".join(self.theirs.texts[at] for at in link.new))
        return not link.is_moved and likeness(own, other) >= _ALIKE

    @staticmethod
    def _order(base: list[Node], side: Side, nodes: list[Node], name: str) -> Order:
        added = {node for node in nodes if node.version == name}
        moved = {nodes[link.new.start] for link in side.links if link.is_moved}
        still = {nodes[link.new.start] for link in side.links if not link.is_moved}
        # Of a joined paragraph's parts, one that stayed in place says where the whole stands.
        stays = [
            node
            for place, node in enumerate(nodes)
            if node not in still or not side.by_place[place].is_moved
        ]
        return with_cuts(base, list(dict.fromkeys(stays)), added | (moved - still))

    @cached_property
    def unbased(self) -> set[Node]:
        """The nodes of twin pages with nothing of the base, where it is not known who changed."""
        nodes: set[Node] = set()
        for mine, theirs in self.twin_pages.items():
            own = [self.my_nodes[place] for place in self.mine.places_of(mine)]
            if all(node.version != "base" for node in own):
                nodes.update(own, (self.their_nodes[at] for at in self.theirs.places_of(theirs)))
        return nodes

    @cached_property
    def stranded(self) -> set[Node]:
        """What one side added in the midst of a stretch that the other cut."""
        return {
            *self._added_within(self.my_order, self.their_order.cut, self.their_side),
            *self._added_within(self.their_order, self.my_order.cut, self.my_side),
        }

    def _added_within(self, order: Order, cut: set[Node], cutter: Side) -> Iterator[Node]:
        above: Node | None = None
        added: list[Node] = []
        for node in (*order.nodes, None):
            if node and node.version != "base" and not node.is_start:
                added.append(node)
                continue
            if added and above and above in cut:
                page = self.base.page_at[above.place]
                is_page_gone = page not in cutter.pages and cutter.heir_of(page) is None
                if is_page_gone or (node in cut and not above.is_start):
                    yield from added
            above, added = node, []
