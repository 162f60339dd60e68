"""How one side's version stands to the base: which paragraphs and pages are which."""

from collections import Counter
from collections.abc import Iterator, Sequence

from vellum.core.wording import slug
from vellum.desks.book.merging.version import Version
from vellum.desks.book.prose.matching import Link, match, with_moves_marked


class Side:
    """Matches a version with an earlier one. A page's start is linked as a paragraph is."""

    def __init__(self, base: Version, version: Version) -> None:
        self.base, self.version = base, version
        paragraphs = match(base.texts, version.texts).links
        self.shared: Counter[tuple[int, int]] = Counter()
        """The length of the text that went from each page of the base to each of this version."""
        for link in paragraphs:
            pages = base.page_at[link.old.start], version.page_at[link.new.start]
            self.shared[pages] += min(base.size(link.old), version.size(link.new))
        self.pages = self._matched_pages(paragraphs)
        """This version's page for each of the base's that it still has."""
        links = [*paragraphs, *self._starts()]
        links.sort(key=lambda link: link.new.start)
        self.links = with_moves_marked(links, [version.size(link.new) for link in links])
        self.by_base = {place: link for link in self.links for place in link.old}
        self.by_place = {place: link for link in self.links for place in link.new}

    def _starts(self) -> Iterator[Link]:
        for old, new in self.pages.items():
            before, after = self.base.starts[old], self.version.starts[new]
            yield Link(range(before, before + 1), range(after, after + 1), is_same=True)

    def _matched_pages(self, paragraphs: Sequence[Link]) -> dict[int, int]:
        """Pairs pages by the text that they share, and then by their headings."""
        pages: dict[int, int] = {}
        taken: set[int] = set()
        for old, new in (
            *self._by_text(paragraphs),
            *self._by_name("title"),
            *self._by_name("label"),
        ):
            if old not in pages and new not in taken and self._may_be_one(old, new):
                pages[old] = new
                taken.add(new)
        return pages

    def _by_text(self, paragraphs: Sequence[Link]) -> list[tuple[int, int]]:
        """The likely pairs, best first. Of a split or a join, the first part is the heir."""
        main_source: dict[int, int] = {}
        main_heir: dict[int, int] = {}
        for (old, new), _ in self.shared.most_common():
            main_source.setdefault(new, old)
            main_heir.setdefault(old, new)
        opens_base: dict[int, Link] = {}
        opens_version: dict[int, Link] = {}
        for link in sorted(paragraphs, key=lambda link: link.old.start):
            opens_base.setdefault(self.base.page_at[link.old.start], link)
        for link in paragraphs:
            opens_version.setdefault(self.version.page_at[link.new.start], link)

        def fitness(pair: tuple[int, int]) -> tuple[bool, bool, int]:
            old, new = pair
            title = self.base.pages[old].names.title
            is_named = bool(title) and title == self.version.pages[new].names.title
            return is_named, opens_base[old] is opens_version[new], self.shared[pair]

        likely = {*main_heir.items(), *((old, new) for new, old in main_source.items())}
        return sorted(sorted(likely), key=fitness, reverse=True)

    def _by_name(self, field: str) -> Iterator[tuple[int, int]]:
        """The pairs of pages that alone bear a title, or a label."""

        def bearers(version: Version) -> dict[str, int]:
            names = [slug(getattr(page.names, field)) for page in version.pages]
            counts = Counter(names)
            return {name: page for page, name in enumerate(names) if name and counts[name] == 1}

        new_pages = bearers(self.version)
        for name, old in bearers(self.base).items():
            if name in new_pages:
                yield old, new_pages[name]

    def _may_be_one(self, old: int, new: int) -> bool:
        """Whether two pages share text, or else nothing shows them to be different chapters."""
        if self.shared[old, new]:
            return True
        before, after = self.base.pages[old].names, self.version.pages[new].names
        is_retitled = before.title and after.title and slug(before.title) != slug(after.title)
        return not is_retitled

    def heir_of(self, page: int) -> int | None:
        """The page that holds most of a base page's text, if half of it is left anywhere."""
        shares = {new: size for (old, new), size in self.shared.items() if old == page}
        if sum(shares.values()) * 2 <= self.base.size(self.base.places_of(page)):
            return None
        return max(shares, key=lambda new: shares[new])
