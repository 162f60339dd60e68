"""How far each reader reached: which passages they read, and which joins between paragraphs."""

import json
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.formats.jsonfile import refuse_newer
from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.core.storage.journal import Record
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.comparing import Comparison
from vellum.desks.book.reads.events import CHANGES, EditorRead, VerdictCarried, shown_by
from vellum.desks.book.reads.following import following_of
from vellum.desks.book.reads.passages import EDGE
from vellum.desks.book.reads.put_downs import stop_page
from vellum.desks.book.reads.sealed import Sealed
from vellum.desks.book.reads.subject import BETA
from vellum.desks.book.reads.voices import Voice, answers_of
from vellum.review.seal import Seal

Join = tuple[int, int]
"""Two paragraphs, of which the second is read straight after the first. Either may be `EDGE`."""


class Shown(NamedTuple):
    """Some of a text's passages and joins: those in a packet of changes, or in a carry."""

    text: str
    """The text's listing."""
    passages: list[int]
    joins: list[Join]

    def keep(self, change: Change) -> str:
        return objects.keep(change, json.dumps({"schema_version": 1, **self._asdict()}))


class Reading:
    """What one reader reached of one text, seen from the present one."""

    # Not a dataclass, since importing those would slow every hook by a twentieth.
    def __init__(
        self,
        reader: str,
        way: Literal["round", "changes", "editor", "carry"],
        record: Record,
        comparison: Comparison,
        reached: Collection[int] | None = None,
        *,
        listed_joins: Collection[Join] | None = None,
        optional: Collection[int] = (),
        rival: Comparison | None = None,
    ) -> None:
        self.reader, self.way, self.record, self.comparison = reader, way, record, comparison
        self.reached = reached
        """The passages of their text that they read. None is all of it."""
        self.listed_joins = listed_joins
        """If they were not given the text straight through, the joins that they saw."""
        self.optional = optional
        """Paragraphs that an editor saw both in and out."""
        self.rival = rival
        """The other wording that an editor saw."""

    def has_reached(self, old: int) -> bool:
        return self.reached is None or old in self.reached

    def has_read(self, index: int) -> bool:
        """Whether they reached a present passage as it now stands."""
        old = self.comparison.same.get(index)
        return old is not None and self.has_reached(old)

    def knows(self, index: int) -> bool:
        """Whether they reached it, in these words or others."""
        olds = self.comparison.olds_of(index)
        return bool(olds) and all(map(self.has_reached, olds))

    @cached_property
    def old_joins(self) -> set[Join]:
        if self.listed_joins is not None:
            return set(self.listed_joins)
        joins: set[Join] = set()
        gone = {at for at in self.optional if at not in self.comparison.heirs}
        for run in self.comparison.old.runs:
            kept = [at for at in run if at not in gone] if gone else run
            joins.update(pairwise((EDGE, *kept, EDGE)))
        if self.reached is None:
            return joins
        return {join for join in joins if all(at == EDGE or at in self.reached for at in join)}

    def has_seen(self, join: Join) -> bool:
        """Whether they read on from the one present paragraph to the other."""
        same = self.comparison.same
        if join[0] in same and join[1] in same:  # As nearly every join is.
            return (same[join[0]], same[join[1]]) in self.old_joins
        above, below = ((EDGE,) if at == EDGE else self.comparison.olds_of(at) for at in join)
        if above and above is below and above != (EDGE,):
            return self.knows(join[0])  # One paragraph was split in two.
        return bool(above and below) and (above[-1], below[0]) in self.old_joins

    def saw_end(self, index: int, step: int) -> bool:
        """Whether they saw a present paragraph end its chapter, or with a step of -1 open it."""
        olds, text = self.comparison.olds_of(index), self.comparison.old
        if not olds:
            return False
        old = olds[-1] if step > 0 else olds[0]
        seen = any((old, other)[::step] in self.old_joins for other in (old + step, EDGE))
        return seen and not text.shares_page(old, old + step)


def of_voice(book: Book, voice: Voice) -> Reading | None:
    """How far a blind or beta reader got. None if their text is lost."""
    comparison = following_of(book).comparison(voice)
    if comparison is None:
        return None
    stop = stop_page(book, voice) if voice.subject == BETA.id else None
    reached = None
    if stop is not None:
        reached = {at for page in comparison.old.by_page[:stop] for at in page}
    return Reading(voice.name, "round", voice.record, comparison, reached)


def of_changes(book: Book) -> list[tuple[Voice, Reading]]:
    """The reads of changes, OK or not, less those that are set aside or were corrected."""
    answers = answers_of(book)
    voices = [v for v in answers.voices(CHANGES) if v.verdict and not answers.is_set_aside(v)]
    found = []
    for voice in voices:
        is_corrected = any(o.asked == voice.asked and answers.replaces(o, voice) for o in voices)
        if voice.completion and not is_corrected:
            shown = _of_shown(book, shown_by(voice.completion.dispatch), voice.name, voice.record)
            found += [(voice, reading) for reading in shown]
    return found


def of_editors(book: Book) -> Iterator[Reading]:
    answers = answers_of(book)
    texts = answers.texts
    for record in (r for r in answers.history(CHANGES).records if r.is_a(EditorRead)):
        read = record.read(EditorRead)
        name = answers.roster.name_now(read.reader, record)
        loaded = list(filter(None, (texts.load(Sealed(Seal(()), each)) for each in read.texts)))
        if answers.roster.setting_aside(name, record):
            continue
        for text in loaded:
            rival = next((other for other in loaded if other is not text), text)
            now, rival_now = (texts.compared(each, texts.present) for each in (text, rival))
            is_needed = rival is not text and any(at not in now.heirs for at in text.paragraphs)
            optional = set(texts.compared(text, rival).cut) if is_needed else ()
            yield Reading(name, "editor", record, now, optional=optional, rival=rival_now)


def of_carries(book: Book, records: Collection[Record]) -> Iterator[Reading]:
    for record in records:
        yield from _of_shown(book, record.read(VerdictCarried).shown, "", record)


def _of_shown(book: Book, object_id: str, reader: str, record: Record) -> Iterator[Reading]:
    texts = answers_of(book).texts
    with suppress(UnreadableError):  # What is lost closes nothing.
        stored = json.loads(objects.fetch(book.files, object_id))
        refuse_newer(stored["schema_version"], 1, f"{objects.FOLDER}/{object_id}")
        if text := texts.load(Sealed(Seal(()), stored["text"])):
            joins = {(above, below) for above, below in stored["joins"]}
            comparison = texts.compared(text, texts.present)
            way: Literal["changes", "carry"] = "changes" if reader else "carry"
            yield Reading(
                reader, way, record, comparison, set(stored["passages"]), listed_joins=joins
            )
