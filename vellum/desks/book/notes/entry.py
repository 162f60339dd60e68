"""A note as its source has it, before it is placed in the present text."""

from hashlib import sha256
from typing import NamedTuple

from vellum.desks.book.notes.note import Place, Status
from vellum.desks.book.reads.passages import BookText
from vellum.desks.book.reads.remarks import Remark

# Without the letters and digits that look alike, or that could spell a word.
_ID_CHARACTERS = "23456789bcdfghjkmnpqrstvwxz"
_ID_LENGTH = 6


class Entry(NamedTuple):
    identity: str
    """Says which note it is, in any copy of the book and after any renumbering."""
    reader: str
    remark: Remark
    source: str
    time: str = ""
    """When it was recorded."""
    text: BookText | None = None
    """The text that it is on, if vellum kept that. Otherwise it is on the present text."""
    had_the_text: bool = True
    """Whether that is known to be what its reader had, so that a quote not in it is a misquote."""
    blind_on: int | None = None
    """If that text is one chapter, the chapter's present number."""
    page: int | None = None
    """The page of that text which it is said to be on."""
    passage: int | None = None
    """The passage of that text at the line that it names."""
    outside: Place | None = None
    """Its place, if it is about a file that is not a page of the book."""
    other_quotes: tuple[str, ...] = ()
    """What else its words quote, should the first not be found."""
    earlier: tuple[str, ...] = ()
    settled: tuple[Status, str] | None = None
    """The status and the reason that its source gives it, as a triage line does."""
    blocker: str = ""
    severity: str = ""
    is_praise: bool = False

    @property
    def is_selected(self) -> bool:
        """Whether its quote was selected in the text. One that was typed may be wrong."""
        return bool(self.remark.before or self.remark.after)


def id_of(identity: str) -> str:
    """A short name for a note, to be typed."""
    number = int.from_bytes(sha256(identity.encode(errors="replace")).digest())
    characters = []
    for _ in range(_ID_LENGTH):
        number, digit = divmod(number, len(_ID_CHARACTERS))
        characters.append(_ID_CHARACTERS[digit])
    return "".join(characters)


def identity_of(*parts: str) -> str:
    """Joins what sets a note apart. How its lines were wrapped is no part of that."""
    return "\n".join(" ".join(part.split()) for part in parts)
