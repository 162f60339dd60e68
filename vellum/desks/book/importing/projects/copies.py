"""Finds the texts that repeat others, so that a book is not brought in twice."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from typing import NamedTuple, TypeVar

from vellum.desks.book.importing.passages import Passage
from vellum.desks.book.importing.projects.tree import Node

_Name = TypeVar("_Name")
_COMMON = 9
"""A line that so many texts have, such as a motto, shows nothing."""
FEWEST_PARAGRAPHS = 5
"""A shorter text may be a refrain, which is meant to come again."""


class Held(NamedTuple):
    """One of a project's documents: its name, and the nodes that it was read into."""

    title: str
    nodes: list[Node]

    @property
    def passages(self) -> list[Passage]:
        return [passage for node in self.nodes for passage in node.passages]


def compiled(texts: Mapping[_Name, Iterable[Passage]], fewest: int = 1) -> list[_Name]:
    """The texts that are mostly made of two or more of the others.

    Two of those must differ from each other, and each give it `fewest` paragraphs or more.
    """
    keys = {name: _paragraphs(passages) for name, passages in texts.items()}
    copies = []
    for name, shared in _shared(keys):
        own = keys[name]
        held = [
            other
            for other, count in shared.items()
            if count * 2 > len(keys[other]) and len(keys[other]) * 10 < len(own) * 9
        ]
        whole = [keys[each] for each in held if shared[each] >= fewest]
        pairs = combinations(whole, 2)
        has_two = any(len(one & two) * 2 < min(len(one), len(two)) for one, two in pairs)
        if has_two and len(own & set().union(*(keys[each] for each in held))) * 2 > len(own):
            copies.append(name)
    return copies


def twins(nodes: list[Node]) -> Iterator[tuple[Node, Node]]:
    """Yields each text that has most of its paragraphs in common with an earlier one, and that."""
    keys = {at: _paragraphs(node.passages) for at, node in enumerate(nodes)}
    for at, shared in _shared(keys):
        for other, count in shared.most_common():
            is_most = count * 2 > max(len(keys[at]), len(keys[other]))
            if other < at and is_most and count >= FEWEST_PARAGRAPHS:
                yield nodes[at], nodes[other]
                break


def whole_copies(nodes: list[Node], found: Mapping[Node, Node]) -> set[Node]:
    """The exact copies among the twins, less any in a folder that has texts of its own.

    Such a one may be a scene that was moved, and be the one that is in the right place.
    """
    same = {later for later, first in found.items() if _are_the_same(later, first)}
    copies: set[Node] = set()
    for top in nodes:
        for node in top.walk():
            texts = {each for each in node.walk() if each.own_words}
            if (node is top or node.children) and texts <= same:
                copies |= texts
    return copies


def _are_the_same(one: Node, other: Node) -> bool:
    """Whether two texts agree in every word, mark and comment."""
    return [p.markdown for p in one.passages] == [p.markdown for p in other.passages]


def words_only_in(copy: list[Passage], others: Iterable[Passage]) -> int:
    """The words of a copy's paragraphs that begin as none of the others does."""
    known = _paragraphs(others)
    return sum(passage.words for passage in copy if _paragraphs([passage]) - known)


def without(nodes: list[Node], copies: set[Node]) -> list[Node]:
    """The tree less the text of these nodes, and less any folder that held nothing else."""
    kept = []
    for node in nodes:
        had_children = bool(node.children)
        node.children = without(node.children, copies)
        if node in copies:
            node.passages = []
        if node.children or node.passages or not (had_children or node in copies):
            kept.append(node)
    return kept


def _shared(keys: Mapping[_Name, set[str]]) -> Iterator[tuple[_Name, Counter[_Name]]]:
    """Yields each text, with how many paragraphs it has in common with each, itself included."""
    holders: dict[str, list[_Name]] = defaultdict(list)
    for name, own in keys.items():
        for key in own:
            holders[key].append(name)
    for name, own in keys.items():
        rare = (holders[key] for key in sorted(own) if len(holders[key]) < _COMMON)
        yield name, Counter(other for others in rare for other in others)


def _paragraphs(passages: Iterable[Passage]) -> set[str]:
    """How each paragraph begins, in a form that another format's copy of it shares."""
    prose = (p.text[:80] for p in passages if p.words > 3 and not p.rank)
    return {re.sub(r"[\W_]+", "", text).lower()[:40] for text in prose}
