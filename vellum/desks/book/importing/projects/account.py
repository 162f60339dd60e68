"""What is gathered as a project is read: its texts, its facts, and what is left out."""

from vellum.core.checks.errors import VellumError
from vellum.core.wording import counted, listed
from vellum.desks.book.importing.passages import SourceText
from vellum.desks.book.importing.projects.assembling import assemble
from vellum.desks.book.importing.projects.copies import (
    FEWEST_PARAGRAPHS,
    Held,
    compiled,
    twins,
    whole_copies,
    without,
    words_only_in,
)
from vellum.desks.book.importing.projects.tree import Node
from vellum.desks.book.importing.source import Doubt, Gathered, ReadOptions, Skipped

OUTSIDE = "notes, research and trash"
UNWANTED = "texts marked as not for the book"
_COPIES = "copies of other texts"
_MOST_LISTED = 3


class Account:
    """The account of one project's words."""

    def __init__(self, file: str) -> None:
        self.own = SourceText(file)
        """Holds what belongs to no one text: the people, the comments, the words left out."""
        self.book = Gathered([self.own], [], {}, [])
        self.documents: list[Held] = []
        """What the project's documents were cut into, if one may be several nodes."""
        self._unwanted = 0

    def keep(self, source: SourceText) -> SourceText:
        self.book.sources.append(source)
        return source

    def set_facts(self, **facts: str | None) -> None:
        """Takes those of the facts that are given, and not known yet."""
        for name, value in facts.items():
            if value and value.strip():
                self.book.facts.setdefault(name, " ".join(value.split()))

    def set_aside(self, kind: str, words: int) -> None:
        self.own.words += words
        self.own.left_out[kind] += words

    def leave_out(self, title: str, words: int, reason: str, fix: str = "") -> None:
        """Names something that is left out. It is a warning if there is a `fix` and any text."""
        self.set_aside(UNWANTED if fix else OUTSIDE, words)
        self._unwanted += words if fix else 0
        name = f"“{title}”" + (f" ({counted(words, 'word')})" if words else "")
        self.book.skipped.append(Skipped(self.own.name, reason, fix, name, not (fix and words)))

    def finish(self, nodes: list[Node], options: ReadOptions, if_empty: str) -> Gathered:
        """The book that the nodes make. `if_empty` is the remedy if they have no text."""
        if not any(node.words for node in nodes):
            marked = ", apart from what is marked as not for the book" if self._unwanted else ""
            cause = f"Its manuscript has no text{marked}."
            raise VellumError(cause, if_empty, file=self.own.name)
        nodes = self._without_twins(self._without_compiled(nodes))
        return assemble(self.book, nodes, self.own.name, options.is_split)

    def _without_compiled(self, nodes: list[Node]) -> list[Node]:
        """The tree less any document that joins the others."""
        held = self.documents or [Held(each.title, [each]) for top in nodes for each in top.walk()]
        copies = compiled({at: each.passages for at, each in enumerate(held)}, FEWEST_PARAGRAPHS)
        rest = [p for at, each in enumerate(held) if at not in copies for p in each.passages]
        for at in copies:
            fix = "To import it instead, mark the others as not for the book."
            if own := words_only_in(held[at].passages, rest):
                fix = f"Compare them: it has about {counted(own, 'word')} that they lack. {fix}"
            self._leave_copy(held[at], "it is a copy of the other texts, joined", fix)
        return without(nodes, {node for at in copies for node in held[at].nodes})

    def _without_twins(self, nodes: list[Node]) -> list[Node]:
        """The tree less exact copies. Of any other two, only the author knows the right one."""
        found = dict(twins([each for top in nodes for each in top.walk()]))
        copies = whole_copies(nodes, found)
        pairs = []
        for later, first in found.items():
            if later in copies:
                reason = f"it is the same as “{first.title}”, word for word"
                fix = "If it is meant to come twice, copy it into the book."
                self._leave_copy(Held(later.title, [later]), reason, fix)
            else:
                pairs.append(f"“{later.title}” repeats most of “{first.title}”")
        if pairs:
            more = [f"so do {len(pairs) - _MOST_LISTED:,} more"] if pairs[_MOST_LISTED:] else []
            issue = f"The book may hold a text twice: {listed(pairs[:_MOST_LISTED] + more)}."
            fix = "If one is an old draft, mark it as not for the book, and import again."
            self.book.skipped.append(Doubt(self.own.name, issue, fix))
        return without(nodes, copies)

    def _leave_copy(self, copy: Held, reason: str, fix: str) -> None:
        words = sum(passage.words for passage in copy.passages)
        self.own.left_out[_COPIES] += words
        name = f"“{copy.title}” ({counted(words, 'word')})"
        self.book.skipped.append(Skipped(self.own.name, reason, fix, name))
