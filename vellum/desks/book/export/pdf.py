"""The print interior, set by Typst from `print.typ`."""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from vellum.core.checks.errors import VellumError
from vellum.core.text.decoding import line_at
from vellum.core.wording import did_you_mean, shortened
from vellum.desks.book.edition.edition import Edition
from vellum.desks.book.edition.paper import trim_inches
from vellum.desks.book.export.checks import page_count, print_length
from vellum.desks.book.export.format import Format, Option
from vellum.desks.book.export.pdf_data import (
    template_data,
)

if TYPE_CHECKING:
    import typst

_USUAL_TRIM = "6x9"
_OWN_FONT = "Libertinus Serif"
_GUTTERS = ((300, 0.8), (500, 0.875), (700, 1.0))
"""The inside margin up to so many pages: a quarter inch or more above what printers ask."""
_WIDEST_GUTTER = 1.125
_WORDS_A_SQUARE_INCH = 6.3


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
    """The print interior as a PDF. `font` holds family names or font files, best first."""
    _require_typst()
    fonts, families = _fonts(font)
    width, height = trim_inches(trim)
    book = template_data(edition, width, height) | {"fonts": families}
    words = sum(section.words for section in edition.sections)
    inside = _gutter(words / (width * height * _WORDS_A_SQUARE_INCH))
    pdf = _compiled(edition, book | {"inside": inside}, fonts)
    # That margin came from a guess at the page count. It is set again if the guess was far out.
    if (needed := _gutter(page_count(pdf))) > inside + 0.25:
        return _compiled(edition, book | {"inside": needed}, fonts)
    return pdf


def _gutter(pages: float) -> float:
    return next((inches for most, inches in _GUTTERS if pages <= most), _WIDEST_GUTTER)


def _fonts(wanted: Sequence[str]) -> tuple["typst.Fonts", list[str]]:
    """The fonts for Typst to search, and the families to use, best first.

    The machine's own fonts are used only when one is named, so that builds are repeatable.
    """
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
    """Turns Typst's message into an error for the author, with the place of a missing glyph."""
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
