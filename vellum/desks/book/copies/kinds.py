"""The kinds of packet."""

from vellum.desks.book.copies.epub_copy import epub_files
from vellum.desks.book.copies.word_copy import word_files
from vellum.desks.book.reads.packet.kind import WEB_PAGE, PacketKind

WORD_COPY = PacketKind(
    "docx",
    word_files,
    "that file",
    "It suits those who comment in the margin, in Word, Google Docs, Pages or LibreOffice. "
    "For a phone or an e-reader, use `--as epub`.",
)
EPUB_COPY = PacketKind(
    "epub",
    epub_files,
    "their message",
    "It suits an iPhone, an iPad or an e-reader. They answer its last page in a message, which "
    "you save as a file. To let them mark passages, use `--as html` or `--as docx`.",
)
PACKET_KINDS = {kind.name: kind for kind in (WEB_PAGE, WORD_COPY, EPUB_COPY)}
