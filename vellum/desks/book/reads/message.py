"""What a reader sent back in their own words: an email, a text, or a Word copy's last page."""

from typing import NamedTuple

from vellum.desks.book.reads.remarks import Remark


class Message(NamedTuple):
    """A reader's answer that is no answer file."""

    file: str
    text: str
    """What they wrote, with whatever is left of the questions."""
    remarks: tuple[Remark, ...] = ()
    """Their comments on passages, if those came apart from the text."""
    packet: str = ""
    """The id or the code of the packet that it answers, if that is known."""
    is_cover: bool = False
    """Whether it only came with an answer file, which has the verdict."""
    caveats: tuple[str, ...] = ()
    """What the author should know about how it was read."""
    date: str = ""
    """When an email was sent, in ISO form."""
