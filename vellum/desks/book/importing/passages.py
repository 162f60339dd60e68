"""A manuscript as every kind of file is read: a row of passages, and what was left out."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.core.text.undecodable import Garbled
from vellum.desks.book.edition.pictures import Picture, picture_format
from vellum.desks.book.importing.tracked import Decided
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.inline import STYLE_ORDER, TextRun, plain, without_controls
from vellum.desks.book.prose.markdown import page_markdown, plain_paragraph
from vellum.desks.book.prose.page import Page, Paragraph
from vellum.desks.book.reads.remarks import Remark

PICTURES = "manuscript/pictures"

NOTE_MARKER = regex(r"\[\^([^\]\s]{1,100})\](?!:)")

_NOTE_PREFIX = "note"
_ORNAMENT = regex(r"[*#~•·⁂§◆◇❖❦✦✧★☆※＊+\s]+|(?:[-_=—–]\s*){3,}|-*o[0O]o-*")


class PassageStyle(Enum):
    """What the file's own styles say that a passage is."""

    NONE = auto()
    TITLE = auto()
    SUBTITLE = auto()
    BYLINE = auto()
    CONTACT = auto()
    PART = auto()
    CONTENTS = auto()
    FURNITURE = auto()
    """Part of the setting, such as a word count, which an export would make again."""


class Declared(Enum):
    """What the file itself says begins at a passage, as an EPUB does with `epub:type`.

    A source sets it on the first passage of that thing, which need not be a heading, and only
    where the file says so in as many words. It is believed before anything that is guessed.
    """

    NONE = auto()
    PART = auto()
    CHAPTER = auto()
    """A prologue, an interlude or an epilogue too."""
    FRONT = auto()
    """One page of front matter."""
    BACK = auto()
    """One page of back matter."""


class Passage(NamedTuple):
    """One paragraph, heading, scene break or note, with what its look says about it."""

    kind: Kind
    markdown: str
    text: str
    """What a reader sees of it."""
    words: int
    rank: int = 0
    """The level of its heading style."""
    stands_out: bool = False
    """Centred, bold or set apart, as a heading without a style would be."""
    space: int = 0
    """The blank lines above it."""
    opens_scene: bool = False
    is_inferred: bool = False
    """The scene break that it is, or that it opens with, was only guessed from blank lines."""
    opens_page: bool = False
    """A page break stands before it, or it is the first in one of an EPUB's files."""
    division: str = ""
    """Set where one of vellum's own exports marks the start of a chapter or a page of matter."""
    role: PassageStyle = PassageStyle.NONE
    note: str = ""
    comments: tuple[str, ...] = ()
    declared: Declared = Declared.NONE
    nav_depth: int = 0
    """If the file's nav or linked contents leads here, how deep the entry is. The top is 1.

    Where several entries lead to one passage, it is the deepest.
    """
    nav_label: str = ""
    """What that entry says. It names a chapter or a page that has no heading of its own."""


@dataclass
class SourceText:
    """What a `Source` reads from one file: its passages, and an account of its words."""

    name: str
    passages: list[Passage] = field(default_factory=list)
    words: int = 0
    """Counted as the file is read, before anything is joined, moved or left out."""
    left_out: Counter[str] = field(default_factory=Counter)
    """Words, by the reason."""
    facts: dict[str, str] = field(default_factory=dict)
    """What it gives for the fields of `story.md`."""
    fields: dict[str, object] = field(default_factory=dict)
    """Its own frontmatter, which a chapter keeps if the file is one."""
    pictures: dict[str, bytes] = field(default_factory=dict)
    embedded: list[Path] = field(default_factory=list)
    """The notes whose whole text it shows, which are not chapters of their own."""
    lost: list[str] = field(default_factory=list)
    """Whatever it holds that a chapter cannot."""
    encoding: str = ""
    """What a text file was read as, by the name that people know. A DOCX or EPUB has none."""
    likelier_encoding: str = ""
    """Set if the person named an encoding, and the file looks like this one instead."""
    garbled: Garbled | None = None
    exported_from: list[str] = field(default_factory=list)
    """If vellum made it, how the hash of each of its chapters' files began."""
    lacks_export_styles: bool = False
    """It is a Word file, and plainly none that vellum made."""
    tracked: list[Decided] = field(default_factory=list)
    comments: list[Remark] = field(default_factory=list)
    """Its margin comments, for the list of notes."""
    people: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Those whom a project gives as a scene's cast, each with their other names, for the bible."""

    def set_aside(self, reason: str, text: str) -> None:
        """Account for text that never becomes a passage."""
        words = count_words(text)
        self.words += words
        self.left_out[reason] += words

    def keep_picture(self, name: str, data: bytes | None) -> str:
        """Keeps a picture, and returns its path in the project. Empty if it cannot be kept."""
        kind = picture_format(data) if data else None
        if data is None or kind is None:
            self.lost.append(f"the picture {name}, which is missing or not a PNG, JPEG or GIF")
            return ""
        path = f"{PICTURES}/{Picture(name, kind, data).name}"
        self.pictures[path] = data
        return path

    def picture_runs(self, name: str, data: bytes | None, alt: str) -> list[TextRun]:
        """Keeps a picture, and returns the run that shows it, or none if it cannot be kept."""
        path = self.keep_picture(name, data)
        return [TextRun("", image=path.replace("manuscript", "..", 1), alt=alt)] if path else []


def is_ornament(text: str) -> bool:
    """Whether a line only marks a scene break, as `* * *` and `-o0o-` do."""
    return _ORNAMENT.fullmatch(text.strip()) is not None


def is_blank(runs: Iterable[TextRun]) -> bool:
    """Whether the runs hold no text, picture or footnote marker."""
    return not any(run.text.strip() or run.image or run.note for run in runs)


def is_all_bold(runs: Iterable[TextRun]) -> bool:
    return all("strong" in run.styles for run in runs if run.text.strip())


def make_passage(kind: Kind, runs: Iterable[TextRun], rank: int = 0) -> Passage:
    """A passage of these runs: a heading if it has a rank, a scene break if it is an ornament."""
    runs = list(runs)
    is_one_plain_run = len(runs) == 1 and not any(runs[0][1:])
    if kind is Kind.PARAGRAPH and not rank and is_one_plain_run and needs_no_tidying(runs[0].text):
        return bare_paragraph(runs[0].text)
    tidy = tidied(runs)
    text = plain(tidy)
    if kind is Kind.BREAK or (is_ornament(text) and all(run.text for run in tidy)):
        return Passage(Kind.BREAK, "* * *", text or "* * *", count_words(text))
    if rank:
        one_line = tidied(run._replace(text=run.text.replace("\n", " ")) for run in tidy)
        markdown = f"{'##' if rank < 3 else '###'} {inline_markdown(one_line)}"
        return Passage(Kind.HEADING, markdown, text, count_words(text), rank)
    markdown = inline_markdown(tidy)
    if kind is not Kind.PARAGRAPH:
        markdown = "> " + markdown.replace("\n", "\n> ")
    return Passage(kind, markdown, text, count_words(text))


def note_passage(label: str, paragraphs: Iterable[Iterable[TextRun]]) -> Passage:
    """The note that a `TextRun` with this label leads to."""
    tidy = [runs for runs in map(tidied, paragraphs) if runs]
    name, text = f"{_NOTE_PREFIX}-{label}", "\n".join(map(plain, tidy))
    markdown = f"[^{name}]: " + "\n\n    ".join(map(inline_markdown, tidy))
    return Passage(Kind.NOTE, markdown, text, count_words(text), note=name)


def remains_of(line: Passage) -> list[Passage]:
    """What a heading or a title holds besides its words: comments, pictures, footnote markers."""
    kept = " ".join(
        (
            *line.comments,
            *re.findall(r"!\[(?:(?!!\[)[^\]])*+\]\((?:(?!!\[)[^)])*+\)", line.markdown),
        )
    )
    markers = (match[0] for match in NOTE_MARKER.finditer(line.markdown))
    remains = [Passage(Kind.PARAGRAPH, kept, "", 0, comments=line.comments)] if kept else []
    return remains + [Passage(Kind.PARAGRAPH, marker, "", 0) for marker in markers]


def inline_markdown(runs: Sequence[TextRun]) -> str:
    return page_markdown(Page(_NOTE_PREFIX, (Paragraph(Kind.PARAGRAPH, tuple(runs)),), (), ()))


def tidied(runs: Iterable[TextRun]) -> list[TextRun]:
    """The runs with like ones merged, spaces collapsed, line breaks apart and ends trimmed."""
    tidy: list[TextRun] = []
    for run in _pieces(runs):
        last = tidy[-1] if tidy else TextRun("\n")
        text = run.text.lstrip(" ") if last.text.endswith((" ", "\n")) else run.text
        if run.note or run.image or run.ruby:
            tidy.append(run)
        elif not text or (last.text == "\n" and text.isspace()):
            continue
        elif last.ruby:
            tidy.append(run._replace(text=text))
        elif last.text not in ("", "\n") and text != "\n" and (_is_alike(last, run) or text == " "):
            tidy[-1] = last._replace(text=last.text + text)
        else:
            tidy.append(run._replace(text=text))
    while tidy and tidy[-1].text.isspace():
        tidy.pop()
    if tidy:
        tidy[-1] = tidy[-1]._replace(text=tidy[-1].text.rstrip())
    return tidy


def needs_no_tidying(text: str) -> bool:
    """Whether a text is one line of prose with single spaces, as most is."""
    return bool(text.strip()) and text.isprintable() and "  " not in text and not is_ornament(text)


def bare_paragraph(typed: str, space: int = 0, opens_page: bool = False) -> Passage:
    """A paragraph of text that has no styles and needs no tidying."""
    text = unicodedata.normalize("NFC", typed).strip(" ")
    markdown, words = plain_paragraph(text), count_words(text)
    return Passage(Kind.PARAGRAPH, markdown, text, words, space=space, opens_page=opens_page)


def _is_alike(first: TextRun, second: TextRun) -> bool:
    """Whether two runs of text are set in the same way."""
    return first.styles == second.styles and first.link == second.link


def _pieces(runs: Iterable[TextRun]) -> Iterator[TextRun]:
    for run in runs:
        styles = tuple(style for style in STYLE_ORDER if style in run.styles)
        text = unicodedata.normalize("NFC", without_controls(run.text)).replace("\ufeff", "")
        if "  " in text or "\t" in text:
            text = re.sub(r"[ \t]+", " ", text)
        if not text:
            yield run._replace(text="", styles=(), ruby="")
        elif reading := " ".join(without_controls(run.ruby).split()):
            yield TextRun(text.replace("\n", " "), styles, run.link, ruby=reading)
            continue
        for piece in filter(None, re.split("(\n)", text)):
            yield TextRun(piece) if piece.isspace() else TextRun(piece, styles, run.link)


def with_blank_lines_as_breaks(passages: list[Passage]) -> list[Passage]:
    """Opens a scene wherever there are more blank lines than the writer usually leaves."""
    prose = (
        after.space
        for before, after in pairwise(passages)
        if all(p.kind is Kind.PARAGRAPH and not p.text[-1:].isalnum() for p in (before, after))
    )
    spaces = sorted(prose) or [0]
    usual = spaces[len(spaces) // 3]
    return [
        p._replace(opens_scene=True, is_inferred=True) if p.space > usual else p for p in passages
    ]
