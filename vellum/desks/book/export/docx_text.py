"""Sets prose as WordprocessingML."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from html import escape
from xml.etree.ElementTree import fromstring

from vellum.desks.book.edition.paper import with_every_note_cited
from vellum.desks.book.edition.pictures import Picture
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.inline import TextRun, without_controls
from vellum.desks.book.prose.page import Page
from vellum.desks.book.prose.typography import typeset
from vellum.desks.book.prose.xhtml import text_of

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
NAMESPACES = f'xmlns:w="{WORD}" xmlns:r="{RELATIONS}"'

_DRAWING = "http://schemas.openxmlformats.org/drawingml/2006"
_PARAGRAPH_STYLES = {Kind.QUOTE: "Quote", Kind.VERSE: "Quote"}
# In the order that the schema requires. Only a reader's copy has the first four.
_RUN_STYLES = {
    "label": '<w:rStyle w:val="ChapterLabel"/>',
    "small": '<w:rStyle w:val="Aside"/>',
    "del": '<w:rStyle w:val="OldWords"/>',
    "ins": '<w:rStyle w:val="NewWords"/>',
    "code": '<w:rFonts w:ascii="Courier New" w:hAnsi="Courier New"/>',
    "strong": "<w:b/><w:bCs/>",
    "em": "<w:i/><w:iCs/>",
    "sc": "<w:smallCaps/>",
    "s": "<w:strike/>",
    "u": '<w:u w:val="single"/>',
    "sup": '<w:vertAlign w:val="superscript"/>',
    "sub": '<w:vertAlign w:val="subscript"/>',
}
_MARKER = '<w:rPr><w:rStyle w:val="FootnoteReference"/></w:rPr>'
_UNITS_A_PIXEL = 9525
_UNITS_AN_INCH = 914400
_PICTURE_ROOM = (5.5 * _UNITS_AN_INCH, 8 * _UNITS_AN_INCH)


def paragraph(runs: str, style: str = "", settings: str = "") -> str:
    """A `w:p` element around these runs. `settings` is more XML for its properties."""
    settings = f'<w:pStyle w:val="{style}"/>{settings}' if style else settings
    return f"<w:p><w:pPr>{settings}</w:pPr>{runs}</w:p>" if settings else f"<w:p>{runs}</w:p>"


def text_run(text: str, styles: tuple[str, ...] = ()) -> str:
    """A `w:r` element for text in one style."""
    lines = escape(text, quote=False).split("\n")
    elements = (f'<w:t xml:space="preserve">{line}</w:t>' if line else "" for line in lines)
    inner = "<w:br/>".join(elements)
    return f"<w:r>{_run_settings(styles)}{inner}</w:r>"


def _ruby_run(run: TextRun) -> str:
    """A run with its reading above it, at half the size of the 12-point text."""
    sizes = '<w:hps w:val="12"/><w:hpsRaise w:val="22"/><w:hpsBaseText w:val="24"/>'
    settings = f'<w:rubyPr><w:rubyAlign w:val="center"/>{sizes}<w:lid w:val="ja-JP"/></w:rubyPr>'
    reading = f'<w:r><w:rPr><w:sz w:val="12"/></w:rPr><w:t>{text_of(run.ruby)}</w:t></w:r>'
    base = f"<w:rubyBase>{text_run(run.text, run.styles)}</w:rubyBase>"
    return f"<w:r><w:ruby>{settings}<w:rt>{reading}</w:rt>{base}</w:ruby></w:r>"


@cache
def _run_settings(styles: tuple[str, ...]) -> str:
    settings = "".join(xml for style, xml in _RUN_STYLES.items() if style in styles)
    return f"<w:rPr>{settings}</w:rPr>" if settings else ""


def _with_closed_dashes(typed: TextRun, printed: TextRun) -> TextRun:
    """Closes up the dashes that were typed as ` -- `. One typed as `—` keeps its spaces."""
    if " --" not in typed.text:
        return printed
    return printed._replace(text=printed.text.replace(" — ", "—"))


def words_in_docx(xml: str) -> int:
    """Counts the words in the markup itself, which also proves it well formed."""
    pieces: list[str] = []
    in_marker = False
    for element in fromstring(f"<w:body {NAMESPACES}>{xml}</w:body>").iter():
        name = element.tag.rpartition("}")[2]
        is_marker = name == "rStyle" and "FootnoteReference" in element.attrib.values()
        in_marker = is_marker or (in_marker and name != "r")
        if name == "rt":
            element.clear()  # A reading is not counted.
        elif name in ("p", "br"):
            pieces.append("\n")
        elif name == "t" and not in_marker:
            pieces.append(element.text or "")
    return count_words("".join(pieces))


class TextSetter:
    """Sets one page after another, gathering the footnotes and what the text refers to."""

    def __init__(self, language: str) -> None:
        self._language = language
        self.footnotes: list[str] = []
        self.relations: dict[tuple[str, str], str] = {}
        """The id of each picture and link, by its kind and target."""
        self._drawings = 0
        self._pictures: Mapping[str, Picture] = {}
        self._note_ids: dict[str, int] = {}
        self._cited: set[str] = set()

    def line(self, text: str, styles: tuple[str, ...] = ()) -> str:
        """Sets one line of plain text, such as a heading, as runs."""
        return self._runs([TextRun(without_controls(text), styles)])

    def page(
        self, page: Page, pictures: Mapping[str, Picture]
    ) -> tuple[list[tuple[str, str]], str]:
        """Sets a page. Returns the runs and the style of each paragraph, and its footnotes' XML."""
        paragraphs = with_every_note_cited(page)
        order = dict.fromkeys(run.note for p in paragraphs for run in p.runs if run.note)
        self._note_ids = {note: i for i, note in enumerate(order, len(self.footnotes) + 1)}
        self._pictures = pictures
        self._cited = set()
        body = [self._paragraph(*paragraph) for paragraph in paragraphs]
        by_number = {str(note.number): note.paragraphs for note in page.notes}
        notes = ["".join(self._note(self._note_ids[n], by_number[n])) for n in order]
        self.footnotes += notes
        return body, "".join(notes)

    def _paragraph(self, kind: Kind, runs: Sequence[TextRun], level: int) -> tuple[str, str]:
        if kind is Kind.BREAK:
            return text_run("#"), "SceneBreak"
        if kind is Kind.HEADING:
            return self._runs(runs), "Heading2" if level <= 2 else "Heading3"
        return self._runs(runs), _PARAGRAPH_STYLES.get(kind, "")

    def _note(self, note_id: int, paragraphs: Sequence[Sequence[TextRun]]) -> Iterator[str]:
        yield f'<w:footnote w:id="{note_id}">'
        for index, runs in enumerate(paragraphs):
            number = "" if index else f"<w:r>{_MARKER}<w:footnoteRef/></w:r>{text_run(' ')}"
            yield paragraph(number + self._runs(runs), "FootnoteText")
        yield "</w:footnote>"

    def _runs(self, runs: Sequence[TextRun]) -> str:
        printed = typeset(runs, self._language)
        if self._language.lower().startswith("en"):  # Other languages space their dashes.
            printed = tuple(map(_with_closed_dashes, runs, printed))
        return "".join(map(self._run, printed))

    def _run(self, run: TextRun) -> str:
        if run.note:
            note_id = self._note_ids[run.note]
            if run.note in self._cited:  # Word allows a footnote only one reference.
                return f"<w:r>{_MARKER}<w:t>{note_id}</w:t></w:r>"
            self._cited.add(run.note)
            return f'<w:r>{_MARKER}<w:footnoteReference w:id="{note_id}"/></w:r>'
        if run.image:
            return self._picture(self._pictures[run.image], run.alt)
        text = _ruby_run(run) if run.ruby else text_run(run.text, run.styles)
        if run.link.startswith(("http://", "https://", "mailto:")):
            return (
                f'<w:hyperlink r:id="{self._relation("hyperlink", run.link)}">{text}</w:hyperlink>'
            )
        return text

    def _relation(self, kind: str, target: str) -> str:
        return self.relations.setdefault((kind, target), f"{kind}{len(self.relations)}")

    def _picture(self, picture: Picture, alt: str) -> str:
        self._drawings += 1
        pixels = picture.size
        scale = min(
            _UNITS_A_PIXEL, *(r / side for r, side in zip(_PICTURE_ROOM, pixels, strict=True))
        )
        extent = f'cx="{int(pixels[0] * scale)}" cy="{int(pixels[1] * scale)}"'
        relation = self._relation("image", f"media/{picture.name}")
        name = f'id="{self._drawings}" name="{picture.name}"'
        return (
            f'<w:r><w:drawing><wp:inline xmlns:wp="{_DRAWING}/wordprocessingDrawing" '
            f'xmlns:a="{_DRAWING}/main" xmlns:pic="{_DRAWING}/picture"><wp:extent {extent}/>'
            f'<wp:docPr {name} descr="{text_of(alt)}"/>'
            f'<a:graphic><a:graphicData uri="{_DRAWING}/picture"><pic:pic>'
            f"<pic:nvPicPr><pic:cNvPr {name}/><pic:cNvPicPr/></pic:nvPicPr>"
            f'<pic:blipFill><a:blip r:embed="{relation}"/>'
            "<a:stretch><a:fillRect/></a:stretch></pic:blipFill>"
            f'<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {extent}/></a:xfrm>'
            '<a:prstGeom prst="rect"/></pic:spPr>'
            "</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
        )
