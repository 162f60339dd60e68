"""The submission manuscript, in standard manuscript format, as a Word document."""

import re
from collections.abc import Iterator
from importlib.resources import files
from string import Template

from vellum.core.patterns import regex
from vellum.desks.book.edition.edition import BODY, FINAL, Edition, Section
from vellum.desks.book.edition.paper import PAPERS, Size, paper_inches
from vellum.desks.book.export.checks import contact_missing, verify_words
from vellum.desks.book.export.docx_package import (
    packaged,
    xml_part,
)
from vellum.desks.book.export.docx_text import (
    TextSetter,
    paragraph,
    text_run,
    words_in_docx,
)
from vellum.desks.book.export.format import Format, Option

# Word measures in twentieths of a point.
_INCH = 1440
_LINE = 276
# The lengths, in words, at which a novella and a novel begin.
_NOVELLA = 17_500
_NOVEL = 40_000
_SHORT_TITLE = 30
_HASH_LENGTH = 20
"""A bookmark's name may have only 40 characters."""
# What may follow a surname, as in `King, Jr.`, and what may open one, as in `Le Guin`.
_SUFFIXES = regex(r",?(?<!\s)\s++(?:Jr|Sr|I{2,3}|IV|Ph\.?D|M\.?D)\.?$")
_PARTICLES = regex(r"(?i)l[aeo]|d[aeiou]s?|de[lnr]|dell[ae]|v[ao]n|te[nr]|st\.?|[ae]l|zu")
_SETTINGS = (
    '<w:footnotePr><w:footnote w:id="-1"/><w:footnote w:id="0"/></w:footnotePr><w:compat>'
    '<w:compatSetting w:name="compatibilityMode" '
    'w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>'
)
_SEPARATORS = "".join(
    f'<w:footnote w:type="{kind}" w:id="{note_id}">'
    f"{paragraph(f'<w:r><w:{kind}/></w:r>', 'FootnoteText')}</w:footnote>"
    for note_id, kind in ((-1, "separator"), (0, "continuationSeparator"))
)


def build_docx(edition: Edition, paper: str = "") -> bytes:
    """The manuscript as a DOCX file. With no `paper`, the size goes by the book's language."""
    size = paper_inches(paper, edition.language)
    setter = TextSetter(edition.language)
    last_chapter = [section for section in edition.sections if section.division == BODY][-1]
    body = list(_title_page(edition, size, setter))
    for index, section in enumerate(edition.sections):
        body += _section(edition, section, index, setter)
        if section is last_chapter and edition.kind == FINAL and edition.is_english:
            body.append(paragraph(text_run("END"), "EndMark"))
    body.append(page_setup(size, has_header=True))
    styles = (files(__package__) / "docx_styles.xml").read_text(encoding="utf-8")
    parts = parts_of(edition, styles, _header(edition, setter), setter)
    return packaged(edition, "".join(body), parts, setter.relations)


def parts_of(
    edition: Edition, styles: str, header: str, setter: TextSetter, settings: str = ""
) -> dict[str, str]:
    """A document's parts besides its body. `styles` is a template, and `settings` come first."""
    direction = "<w:bidi/>" if edition.is_right_to_left else ""
    return {
        "styles": Template(styles).substitute(language=edition.language, direction=direction),
        "header": xml_part("hdr", header),
        "footnotes": xml_part("footnotes", _SEPARATORS + "".join(setter.footnotes)),
        "settings": xml_part("settings", settings + _SETTINGS),
    }


def rounded(words: int) -> int:
    """Rounds a word count as an editor expects: the longer the work, the more coarsely."""
    if words < _NOVELLA:
        step = 100
    elif words < _NOVEL:
        step = 500
    else:
        step = 1000
    return max(step, (words + step // 2) // step * step)


def _title_page(edition: Edition, size: Size, setter: TextSetter) -> Iterator[str]:
    width, height = size
    contact = edition.contact
    if not contact or re.search(r"[\d@]", contact[0]):  # The block opens with a name.
        contact = (edition.author, *contact)
    length = "<w:r><w:tab/></w:r>" + text_run(f"about {rounded(edition.book_words):,} words")
    right_tab = f'<w:tabs><w:tab w:val="right" w:pos="{round((width - 2) * _INCH)}"/></w:tabs>'
    yield paragraph(setter.line(contact[0]) + length, "Contact", right_tab)
    yield from (paragraph(setter.line(line), "Contact") for line in contact[1:])
    drop = max(round((height * 0.42 - 1) * _INCH) - len(contact) * _LINE, _LINE)
    lines = [(edition.title, "Title", f'<w:spacing w:before="{drop}"/>')]
    byline = f"by {edition.author}" if edition.is_english else edition.author
    if edition.author:
        lines.append((byline, "Byline", ""))
    if edition.notice:
        lines.append((edition.notice, "TitlePageNote", ""))
    for index, (text, style, settings) in enumerate(lines, 1):
        ending = page_setup(size, has_header=False) if index == len(lines) else ""
        yield paragraph(setter.line(text), style, settings + ending)


def _section(edition: Edition, section: Section, index: int, setter: TextSetter) -> Iterator[str]:
    if section.part:
        yield paragraph(setter.line(section.part), "PartTitle")
    paragraphs, notes = setter.page(section.page, edition.pictures[section.page.id])
    text = [paragraph(*each) for each in paragraphs]
    verify_words(section, words_in_docx("".join(text) + notes), "DOCX")
    # Hidden, and kept by word processors: an import can then tell matter from chapters,
    # and an update knows which version was sent.
    names = (
        f"_vellum_{section.division}_{index}",
        f"_vellum_{index}_{edition.hashes[section.document.file][:_HASH_LENGTH]}",
    )
    bookmarks = "".join(
        f'<w:bookmarkStart w:id="{number}" w:name="{name}"/><w:bookmarkEnd w:id="{number}"/>'
        for number, name in enumerate(names, index * len(names))
    )
    if heading := "\n".join(filter(None, (section.label, section.title))):
        yield paragraph(bookmarks + setter.line(heading), "Heading1")
    elif paragraphs:
        runs, style = paragraphs[0]
        text[0] = paragraph(
            bookmarks + runs, style, '<w:pageBreakBefore/><w:spacing w:before="2880"/>'
        )
    if section.subtitle:
        yield paragraph(setter.line(section.subtitle), "Subtitle")
    yield from text


def page_setup(size: Size, *, has_header: bool) -> str:
    """The settings that end a section: its paper, its margins and whether it has a header."""
    width, height = (round(side * _INCH) for side in size)
    margins = " ".join(f'w:{side}="{_INCH}"' for side in ("top", "right", "bottom", "left"))
    header = '<w:headerReference w:type="default" r:id="header"/>' if has_header else ""
    return (
        f'<w:sectPr>{header}<w:pgSz w:w="{width}" w:h="{height}"/>'
        f'<w:pgMar {margins} w:header="720" w:footer="720" w:gutter="0"/>'
        f'<w:pgNumType w:start="{int(has_header)}"/></w:sectPr>'
    )


def _surname(names: list[str]) -> str:
    """The surname with its particles. The first name is never a particle, as in Van Morrison."""
    start = len(names) - 1
    while start > 1 and _PARTICLES.fullmatch(names[start - 1]):
        start -= 1
    return " ".join(names[start:])


def _header(edition: Edition, setter: TextSetter) -> str:
    """The running head: `Surname / Short Title / page`."""
    authors = (_SUFFIXES.sub("", name).split() for name in edition.author.split(" and "))
    surnames = " & ".join(_surname(names) for names in authors if names)
    words = re.split(r"[:;]", edition.title)[0].split()
    while len(words) > 1 and len(" ".join(words)) > _SHORT_TITLE:
        words.pop()
    while len(words) > 1 and words[-1].islower() and len(words[-1]) < 4:
        words.pop()
    lead = "".join(f"{piece} / " for piece in (surnames, " ".join(words)) if piece)
    number = f'<w:fldSimple w:instr="PAGE">{text_run("1")}</w:fldSimple>'
    return paragraph(setter.line(lead) + number, "Header")


FORMAT = Format(
    "docx",
    "manuscript.docx",
    build_docx,
    help="also make a submission manuscript for Word",
    purpose="a submission manuscript",
    options=(Option("paper", "the DOCX's paper (default: by language)", choices=tuple(PAPERS)),),
    check=lambda edition, path, data: contact_missing(edition),
)
