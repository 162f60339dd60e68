"""Puts a reader's edits into plain words, as remarks. None of them changes the book."""

from collections.abc import Iterator, Sequence

from vellum.core.patterns import regex
from vellum.desks.book.copies.lining_up import Edit
from vellum.desks.book.importing.word.changes import looks_of, unbroken
from vellum.desks.book.importing.word.marked import MarkedDocument
from vellum.desks.book.importing.word.remarks import Quotable, kind_of
from vellum.desks.book.importing.word.revisions import FORMATTING, Revision
from vellum.desks.book.prose.counting import HAN_AND_KANA
from vellum.desks.book.reads.remarks import CHANGE, NOTE, Remark

_LETTER = rf"[^\W{HAN_AND_KANA}]"
_WORD_BEFORE = regex(rf"{_LETTER}(?:{_LETTER}|['’])*\Z")
_WORD_AFTER = regex(rf"(?:['’]?{_LETTER})+")
_TOKEN_BEFORE = regex(r"\S{1,20}\s*\Z")
_TOKEN_AFTER = regex(r"\s*\S{1,20}")
_IN_BRACKETS = regex(r"\[+([^][]+)\]+")
_REACH = 40


def tracked_edits(document: MarkedDocument, revision: Revision) -> Iterator[Edit]:
    """Yields what a tracked change does to the words, with places in `document.as_sent`."""
    edits = []
    for stretches in unbroken(revision.stretches):
        own = (at for at in stretches if document.stretches[at].added_by is revision)
        # What one person added and another took out again is still the first one's suggestion.
        new = "".join(document.printed[at] for at in own)
        is_cut = any(document.stretches[at].removed_by is revision for at in stretches)
        if new or is_cut:
            edits.append(Edit(document.as_sent.span(stretches), new, revision.author))
    cut, pasted = [edit for edit in edits if edit.old], [edit for edit in edits if not edit.old]
    if revision.is_move and cut and pasted:
        yield from (edit._replace(moved_to=pasted[0].old.start) for edit in cut)
    else:
        yield from (edit for edit in edits if edit.old or edit.new)


def new_look(revision: Revision) -> str:
    """What a tracked change of formatting asks for. Empty for any other change."""
    if not all(mark.element.tag in FORMATTING for mark in revision.marks):
        return ""
    old, new = looks_of(revision.marks[0])
    return "" if old == new else f"Set this as {new}."


def joined_cuts(text: Quotable, paragraphs: Sequence[range]) -> list[Edit]:
    """One cut for each run of missing paragraphs on a page."""
    cuts: list[range] = []
    for span in paragraphs:
        is_same_page = bool(cuts) and cuts[-1].start in text.page_at(span.start)[1]
        if is_same_page and not text.text[cuts[-1].stop : span.start].strip():
            cuts[-1] = range(cuts[-1].start, span.stop)
        else:
            cuts.append(span)
    return [Edit(span, "") for span in cuts if text.words(span.start, span.stop).strip()]


def suggestion(text: Quotable, edit: Edit) -> Remark:
    """An edit as a remark on the words that it would change."""
    if edit.moved_to is not None:
        side, span = _side(text, edit.moved_to)
        there = " ".join(text.words(span.start, span.stop).split())
        return text.remark(CHANGE, f"Move this to {side} “{there}”.", edit.old, edit.by)
    old, new = _in_whole_words(text.text, edit)
    was = text.text[old.start : old.stop]
    if not was.strip() and (_has_words(new) if was else new.strip()):
        return _addition(text, old.start, new, edit.by)
    if not was.strip() and "\n" in new and "\n" not in was:
        side, span = _side(text, old.start)
        return text.remark(CHANGE, f"Start a new paragraph {side} this.", span, edit.by)
    if not new.strip() and _has_words(was):
        return text.remark(CHANGE, "Cut this.", old, edit.by)
    if not _has_words(was):  # A mark or a space alone could not be found again.
        old, new = _with_neighbours(text.text, old, new)
    if "\n" in was and not was.strip():
        return text.remark(CHANGE, "Join these paragraphs.", old, edit.by)
    return text.remark(CHANGE, f"Change to “{new.strip()}”", old, edit.by)


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


def _addition(text: Quotable, at: int, new: str, by: str) -> Remark:
    side, span = _side(text, at)
    words = new.strip()
    if bracketed := _IN_BRACKETS.fullmatch(words):  # A comment, typed into the text.
        return text.remark(kind_of(bracketed[1].strip()), words, span, by)
    if not span:
        return text.remark(NOTE, words, span, by)
    what = f"a paragraph {side} this: “{words}”" if "\n" in new else f"“{words}” {side} this."
    return text.remark(CHANGE, f"Add {what}", span, by)


def _side(text: Quotable, at: int) -> tuple[str, range]:
    """The words beside a place, and on which side of them it is."""
    span = text.beside(at)
    return "after" if span.start < at else "before", span


def _in_whole_words(text: str, edit: Edit) -> tuple[range, str]:
    """An edit with the rest of any word that it starts or ends in."""
    start, stop = edit.old.start, edit.old.stop
    sides = (text[start:stop], edit.new)
    before = _WORD_BEFORE.search(text, max(start - _REACH, 0), start)
    after = _WORD_AFTER.match(text, stop, stop + _REACH)
    head, tail = before[0] if before else "", after[0] if after else ""
    if not any(_WORD_AFTER.match(side + tail) for side in sides):
        head = ""
    if not any(_WORD_BEFORE.search((head + side)[-_REACH:]) for side in sides):
        tail = ""
    return range(start - len(head), stop + len(tail)), head + edit.new + tail


def _with_neighbours(text: str, old: range, new: str) -> tuple[range, str]:
    before = _TOKEN_BEFORE.search(text, max(old.start - _REACH, 0), old.start)
    after = _TOKEN_AFTER.match(text, old.stop)
    head, tail = before[0] if before else "", after[0] if after else ""
    if text[old.start : old.stop].strip():  # A mark needs no word from another paragraph.
        head, tail = ("" if "\n" in each else each for each in (head, tail))
    return range(old.start - len(head), old.stop + len(tail)), head + new + tail
