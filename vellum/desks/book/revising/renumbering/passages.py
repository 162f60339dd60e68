"""Prose that goes from one chapter to another, and the critics' findings that go with it."""

import json
import re
from contextlib import suppress

from vellum.core.storage.change import Change
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.folders import critique_paths
from vellum.desks.book.notes.critics import load_critique
from vellum.desks.book.prose.text import Prose
from vellum.desks.book.revising.renumbering.places import Plan
from vellum.desks.book.revising.renumbering.shift import Shift


class Passages:
    """Says in which chapter a quotation stands, once the chapters are rearranged."""

    def __init__(self, before: Book, after: Book, plan: Plan) -> None:
        self._after = after
        self.rewritten = {n for n, place in plan.places.items() if place.body is not None}
        """The chapters that are given a body, by their new numbers."""
        self.destinations: dict[int, list[int]] = {}
        """For each chapter that gives up prose, the others that receive it. All by new numbers."""
        given_up: dict[str, int] = {}
        for old, chapter in before.chapters.items():
            now = plan.shift(old)
            if now is not None and now in self.rewritten and len(self.rewritten) > 1:
                lost = _paragraphs(chapter.prose) - _paragraphs(after.chapters[now].prose)
                given_up |= dict.fromkeys(lost, now)
        for number in sorted(self.rewritten):
            texts = _paragraphs(after.chapters[number].prose) if given_up else ()
            sources = {given_up[text] for text in texts if text in given_up}
            split_from = plan.places[number].split_from
            sources.add(number if split_from is None else plan.shift(split_from) or 0)
            for source in sources.intersection(after.chapters) - {number}:
                self.destinations.setdefault(source, []).append(number)

    def home(self, number: int, quote: str) -> int:
        """The chapter that holds these words, which would be `number` if no prose had moved."""
        if number not in self.destinations:
            return number
        pieces = re.split(r"\[?(?:…|\.\.\.)\]?", quote)
        for candidate in (number, *self.destinations[number]):
            if all(map(self._after.chapters[candidate].prose.echoes, pieces)):
                return candidate
        return number

    def stage_critiques(self, change: Change) -> None:
        """Points each finding at the chapter that now holds its quote, so that it still stands."""
        files = self._after.files
        for path in critique_paths(files) if self.destinations else ():
            text = files.text(path) if files.load(path, load_critique).findings else None
            if text and (typed := self._readdressed(text.typed)) != text.typed:
                change.edit(path, text.encode(typed))

    def _readdressed(self, typed: str) -> str:
        pieces: list[str] = []
        copied = 0
        for match in re.finditer(r'(?i)"location"\s*:\s*(?=\{)', typed):
            with suppress(ValueError):  # Not JSON, or not about a chapter.
                place, end = json.JSONDecoder().raw_decode(typed, match.end())
                fields = {key.lower(): str(value or "") for key, value in place.items()}
                number = layout.as_chapter(fields.get("file", ""))
                if number is None or f"{layout.OUTLINES}/" in fields["file"]:
                    continue
                home = self.home(number, fields.get("quote", ""))
                value = re.search(r'(?i)"file"\s*:\s*("(?:[^"\\]|\\.)*")', typed[match.end() : end])
                if value and home != number:
                    start, stop = (match.end() + offset for offset in value.span(1))
                    pieces += typed[copied:start], json.dumps(self._after.chapters[home].file)
                    copied = stop
        return "".join(pieces) + typed[copied:]


def _paragraphs(prose: Prose) -> set[str]:
    # A footnote's label may change on the way.
    return {re.sub(r"\[\^[^\]\s]+\]", "", block.text) for block in prose.blocks if block.text}


def with_chapter(key: str, old: int, new: int) -> str:
    """A finding's key, with one chapter's id in place of another's."""
    return Shift({old: new}, {}, frozenset(), (), 0).in_ids(key)
