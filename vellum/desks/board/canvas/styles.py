"""Style packs: `selection-index.json`, and a `<slug>/canvas.css` for each style that it lists."""

from pathlib import Path
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import Location
from vellum.core.formats.datafile import DataFile
from vellum.core.formats.field_reader import FieldReader
from vellum.core.formats.jsonfile import parse_json
from vellum.core.patterns import regex
from vellum.core.storage.files import read_given

BUILT_IN = Path(__file__).with_name("styles")
INDEX = "selection-index.json"
SHEET = "canvas.css"
OPENING = "pin-and-paper"
_SLUG = regex(r"[a-z0-9]+(?:-[a-z0-9]+)*")


class Style(NamedTuple):
    """A look for the canvas, and the file that its CSS came from."""

    slug: str
    name: str
    css: str
    file: str


class Pack(NamedTuple):
    """The styles that a canvas offers, and what was wrong with their index."""

    styles: tuple[Style, ...]
    """The one that the canvas opens on comes first."""
    problems: tuple[tuple[Location, str], ...] = ()


def pinned(file: Path) -> Pack:
    """Returns a pack whose only style is this file."""
    return Pack((Style("pinned", file.name, read_given(file).content, str(file)),))


def load_pack(folder: Path = BUILT_IN) -> Pack:
    """Reads the styles that a folder's index lists. Faults in the index become `problems`."""
    index = str(folder / INDEX)
    try:
        members = parse_json(_text_of(folder / INDEX), index)
    except UnreadableError as error:
        return Pack((), ((Location(index, error.line), error.cause),))
    read = FieldReader(DataFile(index, {})).holding(members)
    listed = [entry.value for entry in read["styles"].blocks()]
    if read.bad or not listed:
        return Pack((), ((Location(index), "`styles` should list objects with a slug and name."),))
    styles: dict[str, Style] = {}
    problems = []
    for entry in listed:
        slug = str(entry.get("slug"))
        sheet = folder / slug / SHEET
        if slug != entry.get("slug") or not _SLUG.fullmatch(slug):
            problems.append(f"“{slug}” is not a slug of lower-case letters, digits and hyphens.")
        elif slug in styles:
            problems.append(f"It lists {slug} twice.")
        elif not sheet.is_file():
            problems.append(f"It lists {slug}, but there is no {slug}/{SHEET}.")
        else:
            name = str(entry.get("name") or slug)
            styles[slug] = Style(slug, name, _text_of(sheet), str(sheet))
    folders = {sheet.parent.name for sheet in folder.glob(f"[!.]*/{SHEET}")}
    problems += (f"It does not list {name}/." for name in sorted(folders - styles.keys()))
    ordered = sorted(styles.values(), key=lambda style: style.slug != OPENING)
    return Pack(tuple(ordered), tuple((Location(index), problem) for problem in problems))


def _text_of(file: Path) -> str:
    """Reads a pack's file. vellum's own are UTF-8, and to detect that would take a while."""
    return file.read_text("utf-8") if file.is_relative_to(BUILT_IN) else read_given(file).content
