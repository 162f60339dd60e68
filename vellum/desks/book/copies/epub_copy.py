"""A packet as an EPUB, which opens with the request and ends with the questions."""

from importlib.resources import files

from vellum.core.storage.change import Change
from vellum.desks.book.copies.edition import LAST_PAGE, as_edition, opening_lines
from vellum.desks.book.edition.edition import Edition
from vellum.desks.book.export.epub import bound, document, navigation, section_pages
from vellum.desks.book.prose.xhtml import set_line, text_of
from vellum.desks.book.reads.packet.contents import Contents
from vellum.desks.book.reads.packet.message_form import CODE, message_form
from vellum.review.recording import Dispatch

_HOW = (
    "The questions are on the last page, which you can reach from the contents at any time. "
    "Answer them in a message to the author. If you highlight passages, paste those in too."
)
_IN_ENGLISH = 'lang="en" xml:lang="en" dir="ltr"'


def epub_files(change: Change, contents: Contents, sent: Dispatch, name: str) -> dict[str, bytes]:
    """The packet's one file, by its name."""
    edition = as_edition(contents, sent)
    last_entry = f'<li><a href="answers.xhtml">{LAST_PAGE}</a></li>'
    spine = [
        document(edition, "title", edition.title, _opening(edition, contents, sent)),
        document(edition, "nav", edition.title, navigation(edition, last_entry), "nav"),
        *(item for section in edition.sections for item in section_pages(edition, section)),
        document(edition, "answers", LAST_PAGE, _questions(message_form(contents, sent))),
    ]
    style = (files(__package__) / "epub_copy.css").read_bytes()
    return {f"{name}.epub": bound(edition, spine, style)}


def _opening(edition: Edition, contents: Contents, sent: Dispatch) -> str:
    heading = f"<h1>{set_line(edition.title, edition.language)}</h1>"
    if edition.author:
        heading += f"<p>{set_line(edition.author, edition.language)}</p>"
    lines = "".join(f"<p>{text_of(line)}</p>" for line in opening_lines(contents, sent, _HOW))
    return (
        '<body epub:type="frontmatter"><section epub:type="titlepage">'
        f'<header>{heading}</header><div class="request" {_IN_ENGLISH}>{lines}</div>'
        "</section></body>"
    )


def _questions(form: str) -> str:
    parts = ("".join(map(_line, part.splitlines())) for part in form.split("\n\n"))
    asked = "\n".join(f'<div class="asked">{part}</div>' for part in parts)
    return (
        f'<body epub:type="backmatter"><section {_IN_ENGLISH}>'
        f"<header><h1>{LAST_PAGE}</h1></header>\n{asked}\n</section></body>"
    )


def _line(line: str) -> str:
    is_label = line.endswith(":") or line.startswith(CODE)
    return f"<p><b>{text_of(line)}</b></p>" if is_label else f"<p>{text_of(line)}</p>"
