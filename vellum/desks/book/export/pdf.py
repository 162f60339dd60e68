"""The print interior, set by Typst from `print.typ`."""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from vellum.core.checks.errors import VellumError
from vellum.core.text.decoding import line_at
from vellum.core.wording import did_you_mean, shortened
from vellum.desks.book.edition.edition import BODY, FRONT, Edition, Section
from vellum.desks.book.edition.paper import trim_inches, with_every_note_cited
from vellum.desks.book.export.checks import page_count, print_length, verify_words
from vellum.desks.book.export.format import Format, Option
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.inline import TextRun, plain, without_controls
from vellum.desks.book.prose.page import Paragraph
from vellum.desks.book.prose.typography import typeset

if TYPE_CHECKING:
    import typst

_USUAL_TRIM = "6x9"
_OWN_FONT = "Libertinus Serif"
_GUTTERS = ((300, 0.8), (500, 0.875), (700, 1.0))
"""The inside margin up to so many pages: a quarter inch or more above what printers ask."""
_WIDEST_GUTTER = 1.125
_WORDS_A_SQUARE_INCH = 6.3
_PIXELS_AN_INCH = 150
_RUNNING_HEAD = 44
_INSCRIPTION = 60
"""An untitled page of fewer words is a dedication or an epigraph, and is centred."""


def _require_typst() -> None:
    try:
        import typst  # noqa: F401
    except ImportError:
        raise VellumError(
            "Making a PDF needs vellum's `pdf` extra, which is not installed.",
            "Add the `typst` package: `pipx inject vellum typst` if you installed vellum with "
            "pipx, or else `pip install --upgrade typst` in the environment that holds vellum.",
        ) from None


def build_pdf(edition: Edition, trim: str = _USUAL_TRIM, font: Sequence[str] = ()) -> bytes:
    """`font` holds family names or font files, best first."""
    _require_typst()
    fonts, families = _fonts(font)
    width, height = trim_inches(trim)
    book = _book(edition, width, height) | {"fonts": families}
    words = sum(section.words for section in edition.sections)
    inside = _gutter(words / (width * height * _WORDS_A_SQUARE_INCH))
    pdf = _compiled(edition, book | {"inside": inside}, fonts)
    if (needed := _gutter(page_count(pdf))) > inside + 0.25:
        return _compiled(edition, book | {"inside": needed}, fonts)
    return pdf


def _gutter(pages: float) -> float:
    return next((inches for most, inches in _GUTTERS if pages <= most), _WIDEST_GUTTER)


def _fonts(wanted: Sequence[str]) -> tuple["typst.Fonts", list[str]]:
    """The machine's own fonts are used only when one is named, so that builds are repeatable."""
    import typst

    families: list[str] = []
    paths = [Path(name) for name in wanted]
    paths = [path.resolve() if path.is_absolute() else path for path in paths]
    folders = [path.parent for path in paths if path.is_absolute() and path.is_file()]
    fonts = typst.Fonts(len(folders) < len(wanted), True, list(folders))
    known = {family.lower(): family for family in fonts.families()}
    for name, path in zip(wanted, paths, strict=True):
        in_file = (font.family for font in fonts.fonts() if font.path == str(path))
        family = next(in_file, None) or known.get(name.lower())
        if family is None:
            hint = did_you_mean(name, known.values())
            fix = f"{hint}Give the name of an installed font, or the path of a .ttf or .otf file."
            raise VellumError(f"There is no font {name}.", fix)
        families.append(family)
    return fonts, [*families, _OWN_FONT]


def _compiled(edition: Edition, book: dict[str, Any], fonts: "typst.Fonts") -> bytes:
    import typst

    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "print.typ").write_bytes((files(__package__) / "print.typ").read_bytes())
        (folder / "book.json").write_text(json.dumps(book), encoding="utf-8")
        for picture in edition.pictures_by_name.values():
            (folder / picture.name).write_bytes(picture.data)
        try:
            # Only under PDF/A is a missing glyph an error, and not an empty box on the page.
            return typst.compile(
                folder / "print.typ",
                font_paths=fonts,
                pdf_standards="a-2b",
                pdf_tags=False,
                timestamp=edition.built.replace(microsecond=0),
            )
        except typst.TypstError as error:
            raise _explained(edition, book["fonts"][0], error.message) from None


def _explained(edition: Edition, font: str, message: str) -> VellumError:
    quoted = re.search(r'the text `?"(.+?)"`? could not be displayed', message)
    if not quoted:
        fix = "If it names a picture, save that again as a PNG or JPEG."
        return VellumError(f"The PDF could not be set: {shortened(message, 200)}.", fix)
    glyph = re.sub(r"\\u\{(\w+)\}", lambda match: chr(int(match[1], 16)), quoted[1])[0]
    name = f"“{glyph}” (U+{ord(glyph):04X} {unicodedata.name(glyph, 'with no name').lower()})"
    file, line = next(_places_of(edition, glyph), ("kb/story.md", 1))
    return VellumError(
        f"The PDF's font, {font}, has no {name}.",
        'Choose one that has, with `--font "Noto Serif CJK SC"` or `--font FILE.ttf`. '
        "Repeat `--font` to add a font for what the first lacks.",
        file=file,
        line=line,
    )


def _places_of(edition: Edition, glyph: str) -> Iterator[tuple[str, int]]:
    for section in edition.sections:
        document = section.document
        if glyph in document.body:
            line = line_at(document.body, document.body.index(glyph))
            yield document.file, document.body_line + line - 1
        elif glyph in section.heading + section.part:
            yield document.file, 1


def _book(edition: Edition, width: float, height: float) -> dict[str, Any]:
    def line(text: str) -> str:
        return plain(typeset([TextRun(without_controls(text))], edition.language))

    chapters = [section for section in edition.sections if section.division == BODY]
    sections, in_part, before = [], False, None
    for section in edition.sections:
        blocks = _Blocks(edition, section, (width - 2, height - 2.5)).all()
        verify_words(section, _words_in([runs for _, runs in blocks]), "PDF")
        in_part = section.division == BODY and (in_part or bool(section.part))
        names = {
            name: line(getattr(section, name)) for name in ("label", "title", "subtitle", "part")
        }
        sections.append(
            names
            | {
                "id": section.page.id,
                "entry": line(section.heading),
                "level": 1 + in_part,
                "first": section is chapters[0],
                "last": section is edition.sections[-1],
                "numbered": section.division != FRONT,
                "recto": _opens_on_the_right(section, before),
                "centred": not section.heading and section.words < _INSCRIPTION,
                "blocks": blocks,
            }
        )
        before = section.division
    language, *subtags = edition.language.split("-")
    is_titled = len(chapters) > 1 and any(s.label and s.title for s in chapters)
    return {
        **{name: line(getattr(edition, name)) for name in ("title", "author", "year", "notice")},
        "verso": shortened(line(edition.author or edition.title), _RUNNING_HEAD),
        "recto": shortened(line(edition.title), _RUNNING_HEAD),
        "contents": ("Contents" if edition.is_english else "") if is_titled else None,
        "language": language.lower(),
        "region": next((tag for tag in subtags if len(tag) == 2), None),
        "width": width,
        "height": height,
        "outside": 0.7 if width >= 6 else 0.55,
        "size": 11.5 if width >= 6 else 11 if width >= 5.5 else 10.5,
        "sections": sections,
    }


def _opens_on_the_right(section: Section, division_before: str | None) -> bool:
    if section.division == FRONT:  # The copyright notice goes on the back of the title page.
        return "copyright" not in section.document.stem.lower() and "©" not in section.document.body
    return bool(section.part) or section.division != division_before


def _words_in(runs: list[Any]) -> int:
    """Counted from what the template is given: runs, or lists of them, with notes inside."""
    if runs and isinstance(runs[0], list):
        return sum(map(_words_in, runs))
    text = "".join(run if isinstance(run, str) else run.get("text", "") for run in runs)
    notes = (run.get("note", []) for run in runs if isinstance(run, dict))
    return count_words(text) + sum(map(_words_in, notes))


class _Blocks:
    """One section as the template takes it: pairs of a kind and its runs."""

    def __init__(self, edition: Edition, section: Section, room: tuple[float, float]) -> None:
        self._language = edition.language
        self._page = section.page
        self._pictures = edition.pictures[section.page.id]
        self._room = room
        self._unset = {str(note.number): note.paragraphs for note in section.page.notes}

    def all(self) -> list[tuple[str, list[Any]]]:
        return [self._block(paragraph) for paragraph in with_every_note_cited(self._page)]

    def _block(self, paragraph: Paragraph) -> tuple[str, list[Any]]:
        kind, runs = paragraph.kind, typeset(paragraph.runs, self._language)
        if kind is Kind.BREAK:
            return "ornament", []
        if runs and all(run.image for run in runs):
            return "picture", self._runs(runs)
        if kind is Kind.VERSE or (kind is Kind.QUOTE and any(run.text == "\n" for run in runs)):
            lines = groupby(runs, key=lambda run: run.text == "\n")
            return "verse", [self._runs(list(line)) for is_end, line in lines if not is_end]
        return kind.value, self._runs(runs)

    def _runs(self, runs: Sequence[TextRun], *, in_note: bool = False) -> list[Any]:
        return [self._run(run, in_note) for run in runs]

    def _run(self, run: TextRun, in_note: bool) -> object:
        if run.note and (in_note or run.note not in self._unset):
            return {"number": run.note}
        if run.note:
            paragraphs = (typeset(runs, self._language) for runs in self._unset.pop(run.note))
            return {"number": run.note, "note": [self._runs(p, in_note=True) for p in paragraphs]}
        if run.image:
            picture = self._pictures[run.image]
            across, down = picture.size
            width = min(across / _PIXELS_AN_INCH, self._room[0], self._room[1] * across / down)
            return {"image": picture.name, "width": width, "alt": run.alt}
        # A string keeps every space, where a reader of the other formats would see one.
        text = (
            re.sub(r"[ \t]+", " ", run.text) if "  " in run.text or "\t" in run.text else run.text
        )
        return {"text": text, "styles": run.styles} if run.styles else text


FORMAT = Format(
    "pdf",
    "manuscript.pdf",
    build_pdf,
    help="also make a print interior (needs the pdf extra)",
    purpose="a print interior",
    options=(
        Option(
            "trim",
            f"the PDF's page: {_USUAL_TRIM} (default), 5.5x8.5, 5x8, a5, 129x198mm",
            metavar="SIZE",
            label="PDF page",
            hint=f"{_USUAL_TRIM}; also 5x8, a5, 129x198mm",
        ),
        Option(
            "font",
            "the PDF's font, by name or file; may be repeated",
            repeats=True,
            takes_files=True,
        ),
    ),
    check=print_length,
)
