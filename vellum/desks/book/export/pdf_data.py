"""Turns an edition into the JSON data that `print.typ` sets."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from vellum.core.wording import shortened
from vellum.desks.book.edition.edition import BODY, FRONT, Edition, Section
from vellum.desks.book.edition.paper import with_every_note_cited
from vellum.desks.book.export.checks import verify_words
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.inline import TextRun, plain, without_controls
from vellum.desks.book.prose.page import Paragraph
from vellum.desks.book.prose.typography import typeset

_PIXELS_AN_INCH = 150
_RUNNING_HEAD = 44
_INSCRIPTION = 60
"""An untitled page of fewer words is a dedication or an epigraph, and is centred."""


def template_data(edition: Edition, width: float, height: float) -> dict[str, Any]:
    """All that `print.typ` is told about the book, for a page of this size in inches."""

    def line(text: str) -> str:
        return plain(typeset([TextRun(without_controls(text))], edition.language))

    chapters = [section for section in edition.sections if section.division == BODY]
    sections = []
    in_part = False
    before = None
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
                "level": 2 if in_part else 1,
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
    contents_heading = None  # Then there is no contents page.
    if len(chapters) > 1 and any(s.label and s.title for s in chapters):
        contents_heading = "Contents" if edition.is_english else ""
    return {
        **{name: line(getattr(edition, name)) for name in ("title", "author", "year", "notice")},
        "verso": shortened(line(edition.author or edition.title), _RUNNING_HEAD),
        "recto": shortened(line(edition.title), _RUNNING_HEAD),
        "contents": contents_heading,
        "language": language.lower(),
        "region": next((tag for tag in subtags if len(tag) == 2), None),
        "width": width,
        "height": height,
        "outside": 0.7 if width >= 6 else 0.55,
        "size": _type_size(width),
        "sections": sections,
    }


def _type_size(page_width: float) -> float:
    if page_width >= 6:
        return 11.5
    return 11 if page_width >= 5.5 else 10.5


def _opens_on_the_right(section: Section, division_before: str | None) -> bool:
    if section.division == FRONT:  # The copyright notice goes on the back of the title page.
        return "copyright" not in section.document.stem.lower() and "©" not in section.document.body
    return bool(section.part) or section.division != division_before


def _words_in(runs: list[Any]) -> int:
    """Counts the words in what the template is given: runs, or lists of them, with notes inside."""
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
        text = run.text
        if "  " in text or "\t" in text:
            text = re.sub(r"[ \t]+", " ", text)
        if run.ruby:
            return {"text": text, "styles": run.styles, "ruby": run.ruby}
        return {"text": text, "styles": run.styles} if run.styles else text
