"""What is gathered as a project is read: its texts, its facts, and what is left out."""

from vellum.core.checks.errors import VellumError
from vellum.core.wording import counted
from vellum.desks.book.importing.passages import SourceText
from vellum.desks.book.importing.projects.assembling import assemble
from vellum.desks.book.importing.projects.tree import Node
from vellum.desks.book.importing.source import Gathered, ReadOptions, Skipped

OUTSIDE = "notes, research and trash"
UNWANTED = "texts marked as not for the book"


class Account:
    """The account of one project's words."""

    def __init__(self, file: str) -> None:
        self.own = SourceText(file)
        """Holds what belongs to no one text: the people, the comments, the words left out."""
        self.book = Gathered([self.own], [], {}, [])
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
        return assemble(self.book, nodes, self.own.name, options.is_split)
