"""EPUB 3: one XHTML file a section, with a contents page and accessibility metadata."""

from collections.abc import Iterator
from importlib.resources import files
from typing import NamedTuple

from vellum.core.system.times import timestamp
from vellum.desks.book.edition.edition import BODY, Edition, Section
from vellum.desks.book.export.checks import verify_words, words_in_xhtml
from vellum.desks.book.export.format import Format
from vellum.desks.book.export.zipping import zipped
from vellum.desks.book.prose.xhtml import PageSetter, header, set_line, text_of

_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
_XHTML = "application/xhtml+xml"
_CONTAINER = f"""{_XML}\
<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles>
<rootfile full-path="EPUB/package.opf" media-type="application/oebps-package+xml"/>
</rootfiles>
</container>
"""


class EpubItem(NamedTuple):
    """One file in an EPUB."""

    name: str
    media_type: str
    data: bytes
    properties: str = ""

    @property
    def id(self) -> str:
        return self.name.partition(".")[0]


def build_epub(edition: Edition) -> bytes:
    """The book as an EPUB file."""
    pages = (item for section in edition.sections for item in section_pages(edition, section))
    return bound(edition, [*_opening(edition), *pages])


def bound(edition: Edition, spine: list[EpubItem], more_style: bytes = b"") -> bytes:
    """An EPUB of these pages, with the edition's pictures and metadata."""
    style = (files(__package__) / "epub.css").read_bytes() + more_style
    pictures = edition.pictures_by_name
    cover = edition.cover.name if edition.cover else None
    if edition.cover:
        pictures[edition.cover.name] = edition.cover
    items = [
        *spine,
        EpubItem("style.css", "text/css", style),
        *(
            EpubItem(name, picture.media_type, picture.data, "cover-image" if name == cover else "")
            for name, picture in pictures.items()
        ),
    ]
    members = {
        "mimetype": b"application/epub+zip",
        "META-INF/container.xml": _CONTAINER.encode(),
        "EPUB/package.opf": _package(edition, items, spine).encode(),
        **{f"EPUB/{item.name}": item.data for item in items},
    }
    return zipped(members, edition.built)


def _set(edition: Edition, text: str) -> str:
    return set_line(text, edition.language)


def document(edition: Edition, name: str, title: str, body: str, properties: str = "") -> EpubItem:
    """A page of the EPUB, around this `<body>`."""
    direction = ' dir="rtl"' if edition.is_right_to_left else ""
    page = f"""{_XML}<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops" \
lang="{edition.language}" xml:lang="{edition.language}"{direction}>
<head>
<title>{text_of(title)}</title>
<link rel="stylesheet" type="text/css" href="style.css"/>
</head>
{body}
</html>
"""
    return EpubItem(f"{name}.xhtml", _XHTML, page.encode(), properties)


def _opening(edition: Edition) -> Iterator[EpubItem]:
    """Yields the cover, the title page and the contents page."""
    if edition.cover:
        picture = f'<img src="{edition.cover.name}" alt="Cover of {text_of(edition.title)}"/>'
        body = f'<body class="cover"><section epub:type="cover">{picture}</section></body>'
        yield document(edition, "cover", edition.title, body)
    lines = [f"<h1>{_set(edition, edition.title)}</h1>"]
    lines += [f"<p>{_set(edition, line)}</p>" for line in (edition.author, edition.year) if line]
    if edition.notice:
        lines.append(f'<p class="notice">{edition.notice}</p>')
    body = (
        '<body class="title-page" epub:type="frontmatter"><section epub:type="titlepage">'
        f"<header>{''.join(lines)}</header></section></body>"
    )
    yield document(edition, "title", edition.title, body)
    yield document(edition, "nav", edition.title, navigation(edition), "nav")


def section_pages(edition: Edition, section: Section) -> Iterator[EpubItem]:
    """Yields a section's page, after the page of the part that it opens."""
    page = section.page
    if section.part:
        heading = f"<header><h1>{_set(edition, section.part)}</h1></header>"
        body = f'<body class="title-page"><section epub:type="part">{heading}</section></body>'
        yield document(edition, f"part-{page.id}", section.part, body)
    pictures = {address: picture.name for address, picture in edition.pictures[page.id].items()}
    text = PageSetter(page, edition.language, pictures, epub=True).body()
    verify_words(section, words_in_xhtml(text), "EPUB")
    kind = ' epub:type="chapter" role="doc-chapter"' if section.division == BODY else ""
    top = header(section.label, section.title, section.subtitle, edition.language)
    body = f'<body epub:type="{section.division}"><section{kind}>\n{top}\n{text}\n</section></body>'
    yield document(edition, page.id, section.heading or edition.title, body)


def navigation(edition: Edition, last_entry: str = "") -> str:
    """The body of the contents page. `last_entry` is an `<li>` that follows the sections'."""
    entries: list[str] = []
    in_part = False
    for section in edition.sections:
        if in_part and (section.part or section.division != BODY):
            entries.append("</ol></li>")
            in_part = False
        if section.part:
            link = f'<a href="part-{section.page.id}.xhtml">{_set(edition, section.part)}</a>'
            entries.append(f"<li>{link}<ol>")
            in_part = True
        if section.heading:
            name = _set(edition, section.heading)
            entries.append(f'<li><a href="{section.page.id}.xhtml">{name}</a></li>')
    if in_part:
        entries.append("</ol></li>")
    # A reader who is sent only what is new to them may have no chapter.
    first = next((each for each in edition.sections if each.division == BODY), edition.sections[0])
    start = text_of(first.heading) or "Start"
    listing = "\n".join(filter(None, (*entries, last_entry)))
    return f"""<body epub:type="frontmatter">
<nav epub:type="toc" role="doc-toc" id="toc">
<h1>{"Contents" if edition.is_english else _set(edition, edition.title)}</h1>
<ol>
{listing}
</ol>
</nav>
<nav epub:type="landmarks" hidden="hidden"><ol>
<li><a epub:type="bodymatter" href="{first.page.id}.xhtml">{start}</a></li>
</ol></nav>
</body>"""


def _package(edition: Edition, items: list[EpubItem], spine: list[EpubItem]) -> str:
    """The package document: the metadata, the list of files and the reading order."""
    title = f"{edition.title} ({edition.notice})" if edition.notice else edition.title
    access = [("accessMode", "textual")]
    if any(edition.pictures.values()):
        access.append(("accessMode", "visual"))
    access += [
        ("accessModeSufficient", "textual"),
        ("accessibilityFeature", "tableOfContents"),
        ("accessibilityFeature", "readingOrder"),
        ("accessibilityHazard", "none"),
        ("accessibilitySummary", "Reflowable text in reading order, with a table of contents."),
    ]
    metadata = [
        f'<dc:identifier id="book-id">{edition.identifier}</dc:identifier>',
        f"<dc:title>{text_of(title)}</dc:title>",
        f"<dc:language>{edition.language}</dc:language>",
    ]
    if edition.author:
        metadata.append(f"<dc:creator>{text_of(edition.author)}</dc:creator>")
    metadata += [
        f'<meta property="dcterms:modified">{timestamp(edition.built)}</meta>',
        *(f'<meta property="schema:{name}">{value}</meta>' for name, value in access),
    ]
    manifest = [
        f'<item id="{item.id}" href="{item.name}" media-type="{item.media_type}"'
        + (f' properties="{item.properties}"/>' if item.properties else "/>")
        for item in items
    ]
    direction = ' page-progression-direction="rtl"' if edition.is_right_to_left else ""
    return "\n".join(
        [
            f'{_XML}<package xmlns="http://www.idpf.org/2007/opf" version="3.0" '
            f'unique-identifier="book-id" xml:lang="{edition.language}">',
            '<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">',
            *metadata,
            "</metadata>\n<manifest>",
            *manifest,
            f"</manifest>\n<spine{direction}>",
            *(f'<itemref idref="{item.id}"/>' for item in spine),
            "</spine>\n</package>\n",
        ]
    )


FORMAT = Format(
    "epub",
    "manuscript.epub",
    build_epub,
    help="also make an EPUB 3",
    purpose="for e-readers",
    is_ticked=True,
)
