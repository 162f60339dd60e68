"""What a kind of packet declares, and the kind that is made unless another is asked for."""

from collections.abc import Callable
from typing import NamedTuple

from vellum.core.storage.change import Change
from vellum.desks.book.reads.packet import plain
from vellum.desks.book.reads.packet.contents import Contents
from vellum.desks.book.reads.packet.page import packet_page
from vellum.review.recording import Dispatch


class PacketKind(NamedTuple):
    """One form in which a packet can go out."""

    name: str
    """The value of `--as`, and the suffix of the file to send."""
    write: Callable[[Change, Contents, Dispatch, str], dict[str, bytes]]
    """Gives the packet's files by their names, which begin with its last argument."""
    answer: str
    """What the reader sends back."""
    advice: str
    """Whom it suits, and what suits others."""


def _page_files(change: Change, contents: Contents, sent: Dispatch, name: str) -> dict[str, bytes]:
    """The reading page, and beside it a text copy with its form and pictures."""
    form = f"{name}-answers.md"
    pictures = contents.picture_names(name)
    texts = {
        f"{name}.html": packet_page(contents, sent, f"{name}-answers.txt"),
        f"{name}.md": plain.text_copy(contents, form, pictures),
        form: plain.answer_form(contents, sent),
    }
    files = {file: text.encode(errors="replace") for file, text in texts.items()}
    return files | {file: picture.data for picture, file in pictures.items()}


WEB_PAGE = PacketKind(
    "html",
    _page_files,
    "their answer file",
    "The page suits a computer or an Android phone. For an iPhone, put it on any static web host "
    "and send the link, or use `--as epub`. For comments in Word, use `--as docx`.",
)
