"""Lets `pivotal` and a blind verdict follow their paragraphs when chapters exchange prose."""

from collections import Counter

from vellum.core.formats.editing import set_fields
from vellum.core.storage import objects
from vellum.core.storage.change import Change
from vellum.core.storage.journal import Recorder
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.comparing import LEAST_ALLOWANCE, Comparison
from vellum.desks.book.reads.events import ChaptersMixed
from vellum.desks.book.reads.following import following_of
from vellum.desks.book.reads.subject import Subject
from vellum.desks.book.reads.voices import answers_of


def stage_mixing(change: Change, before: Book) -> None:
    """Makes pivotal each chapter that got a pivotal one's prose, and notes what else it holds.

    That other prose needed no blind read, and needs none for standing there.
    """
    after = Book(change.view())
    was = {chapter.prose.fingerprint for chapter in before.chapters.values()}
    if not before.pivotal or all(c.prose.fingerprint in was for c in after.chapters.values()):
        return
    old, new = answers_of(before).texts.present, answers_of(after).texts.present
    comparison = Comparison(old, new)
    unblind = following_of(before).unblind
    pivotal_words: Counter[int] = Counter()
    others: dict[int, list[str]] = {}
    for at in new.prose:
        passage = new.passages[at]
        for source in comparison.olds_of(at)[:1]:
            if old.pages[old.passages[source].page].number not in before.pivotal:
                others.setdefault(passage.page, []).append(passage.text)
            elif source not in unblind:
                pivotal_words[passage.page] += passage.words
    for page, chapter in enumerate(new.pages):
        number = chapter.number
        is_pivotal = number in after.pivotal
        if number is None or not (is_pivotal or pivotal_words[page] > LEAST_ALLOWANCE):
            continue
        if not is_pivotal:
            set_fields(change, chapter.file, {"pivotal": True})
        if after.chapters[number].prose.fingerprint not in was:
            prose = objects.keep(change, "\n\n".join(others[page])) if page in others else ""
            Recorder(change, layout.STREAM).add(ChaptersMixed(Subject(number).id, prose))
