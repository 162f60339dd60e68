"""A packet as a Word document, set for reading, with room in the margin for comments."""

from collections.abc import Iterator
from importlib.resources import files

from vellum.core.storage.change import Change
from vellum.core.wording import shortened
from vellum.desks.book.copies.edition import LAST_PAGE, as_edition, opening_lines
from vellum.desks.book.copies.kept_text import (
    ANSWERS,
    PACKET_PROPERTY,
    keep_printed,
    page_bookmark,
)
from vellum.desks.book.edition.edition import Edition, Section
from vellum.desks.book.edition.paper import paper_inches
from vellum.desks.book.export.checks import verify_words
from vellum.desks.book.export.docx import page_setup, parts_of
from vellum.desks.book.export.docx_package import packaged
from vellum.desks.book.export.docx_text import TextSetter, paragraph, text_run, words_in_docx
from vellum.desks.book.prose.inline import without_controls
from vellum.desks.book.reads.packet.contents import Contents
from vellum.desks.book.reads.packet.message_form import CODE, message_form
from vellum.review.recording import Dispatch

_HOW = (
    "Select any passage and add a comment: a word such as confused, bored, loved or typo is "
    "enough. You may correct the text too. The questions are on the last page. When you have "
    "finished, or sooner, send this file back as a Word document (.docx)."
)
_NEW_PAGE = '<w:pageBreakBefore/><w:spacing w:before="1440"/>'
_RUNNING_TITLE = 60


def word_files(change: Change, contents: Contents, sent: Dispatch, name: str) -> dict[str, bytes]:
    """The packet's one file, by its name. What it prints is kept, to tell a reader's edits by."""
    edition = as_edition(contents, sent)
    setter = TextSetter(edition.language)
    body = list(_opening(edition, opening_lines(contents, sent, _HOW), setter))
    for number, section in enumerate(edition.sections):
        body += _section(edition, section, page_bookmark(number, section.page.id), setter)
    body += _last_page(message_form(contents, sent), page_bookmark(len(edition.sections), ANSWERS))
    body.append(page_setup(paper_inches("", edition.language), has_header=True))
    styles = (files(__package__) / "word_styles.xml").read_text(encoding="utf-8")
    parts = parts_of(edition, styles, _header(edition, setter), setter, "<w:trackRevisions/>")
    data = packaged(edition, "".join(body), parts, setter.relations, {PACKET_PROPERTY: sent.id})
    keep_printed(change, sent, data)
    return {f"{name}.docx": data}


def _opening(edition: Edition, lines: list[str], setter: TextSetter) -> Iterator[str]:
    yield paragraph(setter.line(edition.title), "Title")
    if edition.author:
        yield paragraph(setter.line(edition.author), "Byline")
    greeting, *request = (text_run(without_controls(line)) for line in lines)
    yield paragraph(greeting, "Subtitle")
    yield from (paragraph(line, "ReaderNote") for line in request)


def _section(edition: Edition, section: Section, mark: str, setter: TextSetter) -> Iterator[str]:
    paragraphs, notes = setter.page(section.page, edition.pictures[section.page.id])
    verify_words(section, words_in_docx("".join(paragraph(*p) for p in paragraphs) + notes), "DOCX")
    if section.part:
        yield paragraph(mark + setter.line(section.part), "PartTitle")
        mark = ""
    if section.label and section.title:
        label = setter.line(section.label, ("label",)) + text_run("\n")
        yield paragraph(mark + label + setter.line(section.title), "Heading1")
    elif section.label:
        yield paragraph(mark + setter.line(section.label, ("label",)), "Heading1")
    elif section.title:
        yield paragraph(mark + setter.line(section.title), "Heading1")
    else:
        yield paragraph(mark, "FirstParagraph", _NEW_PAGE)
    if section.subtitle:
        yield paragraph(setter.line(section.subtitle), "Subtitle")
    is_first = True
    for runs, style in paragraphs:
        shown = text_run("* * *") if style == "SceneBreak" else runs
        yield paragraph(shown, "FirstParagraph" if is_first and not style else style)
        is_first = bool(style)


def _last_page(form: str, mark: str) -> Iterator[str]:
    yield paragraph(
        mark + text_run(LAST_PAGE), "Heading1", '<w:spacing w:before="0" w:after="120"/>'
    )
    for line in map(without_controls, filter(None, form.splitlines())):
        if line.endswith(":") or line.startswith(CODE):
            # What is typed after the space takes its look, and not the label's.
            yield paragraph(text_run(line, ("strong",)) + text_run(" "), "ReaderAnswer")
        else:
            yield paragraph(text_run(line), "ReaderNote")


def _header(edition: Edition, setter: TextSetter) -> str:
    title = setter.line(f"{shortened(edition.title, _RUNNING_TITLE)} · ")
    number = f'<w:fldSimple w:instr="PAGE">{text_run("1")}</w:fldSimple>'
    return paragraph(title + number, "Header")
