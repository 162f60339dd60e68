"""The tree of folders and texts that every project, and a plain folder, is read into."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from vellum.desks.book.importing.dividing.openings import as_heading
from vellum.desks.book.importing.passages import Passage, SourceText
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.headings import Heading, Rank, read_heading
from vellum.desks.book.prose.markdown import as_comment


class Level(Enum):
    """What a node is in the book."""

    UNSAID = auto()
    PART = auto()
    CHAPTER = auto()
    SCENE = auto()
    PAGE = auto()
    """Front or back matter, according to where it stands."""
    FRONT = auto()
    """A page of front matter, or a folder of them."""
    BACK = auto()


@dataclass(eq=False)
class Node:
    """A folder or a text. Either may have words of its own, and nodes under it."""

    title: str
    passages: list[Passage] = field(default_factory=list)
    children: list["Node"] = field(default_factory=list)
    level: Level = Level.UNSAID
    """A reader sets it only where the project says. `levels.settled` decides the rest."""
    is_folder: bool = False
    is_file_name: bool = False
    """Its title was made from a file's name, so a heading in its text is a better one."""
    source: SourceText | None = None
    """The file that it is the whole of, which may turn out to hold several chapters."""
    notes: list[tuple[str, str]] = field(default_factory=list)
    """What the author wrote about it, such as its synopsis, each with a word for its kind."""
    pov: str = ""
    """This and the next two are people's names."""
    cast: list[str] = field(default_factory=list)
    mentions: list[str] = field(default_factory=list)

    @property
    def heading(self) -> Heading:
        return as_heading(re.sub(r"(?i)^(part|book|act)(?=\d)", r"\1 ", self.title))

    @property
    def own_words(self) -> int:
        return sum(passage.words for passage in self.passages)

    @property
    def words(self) -> int:
        return sum(node.own_words for node in self.walk())

    @property
    def holds_chapters(self) -> bool:
        """Whether its own text plainly holds several chapters."""
        headings = (read_heading(passage.text) for passage in self.passages)
        return sum(1 for h in headings if h and h.form is Rank.CHAPTER) > 1

    def copied(self) -> "Node":
        """A copy that can be divided in another way, with no effect on this or on the account."""
        source = self.source and replace(self.source, left_out=Counter(), lost=[], facts={})
        children = [child.copied() for child in self.children]
        return replace(self, children=children, notes=list(self.notes), source=source)

    def walk(self) -> Iterator["Node"]:
        """Yields itself and all that is under it, in reading order."""
        yield self
        for child in self.children:
            yield from child.walk()


def private_passage(text: str) -> Passage:
    """A paragraph that is only a comment, and so is never printed."""
    comment = as_comment(text)
    return Passage(Kind.PARAGRAPH, comment, "", 0, comments=(comment,))
