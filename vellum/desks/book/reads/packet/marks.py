"""Marks how some passages changed, and cuts them down to what a reader needs to judge that."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.edition.outgoing import outgoing_page
from vellum.desks.book.prose.alignment import Difference, differences, spanning
from vellum.desks.book.prose.counting import HAN_AND_KANA
from vellum.desks.book.prose.diff import DELETED, INSERTED, SAME, DiffKind
from vellum.desks.book.prose.foreign.inline_notes import INLINE_NOTE
from vellum.desks.book.prose.inline import TextRun
from vellum.desks.book.prose.typography import typeset
from vellum.desks.book.prose.understanding import blocks_of_passage

_FEW_WORDS = 4
"""A larger change gets one more sentence on either side."""
_SHORT_SENTENCE = 6
"""In words. A shorter one says too little alone."""
_A_LITTLE = 15
"""The fewest words shown on either side of a new paragraph."""
_FARTHEST = 50
"""The most words shown on one side of a change, in a sentence that does not end."""
_ENDS_OF_A_CUT = 30
"""The words shown from each end of a long cut."""
_WORD = regex(rf"(?:[{HAN_AND_KANA}—–]|[^\s—–{HAN_AND_KANA}]+)\s*|\s+")
_SENTENCE_END = regex(r"[.!?。！？][”’\"'»」)]*\s*$")
_ABBREVIATION = regex(r"\W*(?:Mrs?|Ms|Dr|St|Prof|Mme|Mlle|[A-HJ-Z])\.\s*")
_NOTE_LABEL = regex(r"^\[\^[^\]\s]+\]: ")
_NOTE_MARKER = regex(r"(?<!\\)\[\^[^\]\s]{1,100}\]")
_PLAINER = str.maketrans("“”‘’", "\"\"''")
_BREAK = TextRun("¶ ", note="break")
"""Stands between two paragraphs. No run of the author's has this `note`."""


class Marked(NamedTuple):
    """Some text, and whether it was kept, taken out or put in."""

    kind: DiffKind
    run: TextRun


MarkedLine = tuple[Marked, ...]
"""A paragraph, or as much of it as is shown."""


def words_of(passages: Sequence[str], language: str) -> list[TextRun]:
    """The words of passages in Markdown, as they are printed, with a break between each two."""
    words: list[TextRun] = []
    for passage in passages:
        text = _NOTE_MARKER.sub("<sup>†</sup>", _NOTE_LABEL.sub("", passage))
        text = INLINE_NOTE.sub(r"<sup>†</sup> (\g<words>)", text)
        page = outgoing_page("", blocks_of_passage(text.replace(" \\ ", "<br>")))
        runs = typeset(tuple(page.runs()), language)
        if words:
            words.append(_BREAK)
        words += (run._replace(text=word) for run in runs for word in _WORD.findall(run.text))
    return words


def whole(words: Sequence[TextRun], kind: DiffKind) -> list[MarkedLine]:
    """Words that are all of one kind. The middle of a long cut is left out."""
    shown = _abridged(words) if kind == DELETED else words
    groups = groupby(shown, key=lambda word: word is _BREAK)
    paragraphs = (list(group) for is_break, group in groups if not is_break)
    return [_joined([Marked(kind, word) for word in paragraph]) for paragraph in paragraphs]


def ending(words: Sequence[TextRun]) -> list[MarkedLine]:
    """The last sentence or two of a paragraph, to lead up to something new."""
    marked = [Marked(SAME, word) for word in words]
    start = _sentence_start(marked, max(len(marked) - _A_LITTLE, 0))
    return list(_lines(marked, range(start, len(marked))))


def opening(words: Sequence[TextRun]) -> list[MarkedLine]:
    """The first sentence or two of a paragraph, to follow something new."""
    marked = [Marked(SAME, word) for word in words]
    return list(_lines(marked, range(_sentence_stop(marked, min(_A_LITTLE, len(marked))))))


def compared(
    old: Sequence[TextRun],
    new: Sequence[TextRun],
    before: Sequence[TextRun] = (),
    after: Sequence[TextRun] = (),
) -> Iterator[list[MarkedLine]]:
    """Yields each stretch in which `new` differs from `old`, with what is needed around it.

    `before` and `after` are the paragraphs on either side, to draw on for that.
    """
    marked = [Marked(SAME, word) for word in (*before, _BREAK)] if before else []
    changes: list[range] = []
    done = 0
    for gone, come in _differences(old, new):
        marked += (Marked(SAME, word) for word in new[done : come.start])
        start = len(marked)
        marked += (Marked(DELETED, word) for word in _abridged(old[gone.start : gone.stop]))
        marked += (Marked(INSERTED, word) for word in new[come.start : come.stop])
        changes.append(range(start, len(marked)))
        done = come.stop
    marked += (Marked(SAME, word) for word in new[done:])
    if after:
        marked += (Marked(SAME, word) for word in (_BREAK, *after))
    for window in _windows(marked, changes):
        yield list(_lines(marked, window))


def _differences(old: Sequence[TextRun], new: Sequence[TextRun]) -> list[Difference]:
    """The differences, less the chance likenesses that would chop a rewriting into pieces."""
    found: list[Difference] = []
    for each in differences([*map(_key, old)], [*map(_key, new)]):
        last = found[-1] if found else None
        if last and each.new.start - last.new.stop <= min(2, _size(last) - 1, _size(each) - 1):
            found[-1] = spanning(found[-1], each)
        else:
            found.append(each)
    # What changed may not show in the words, and the reader must still be given them.
    return found or [Difference(range(0), range(len(new)))]


def _size(difference: Difference) -> int:
    return max(len(difference.old), len(difference.new))


def _key(word: TextRun) -> tuple[object, ...]:
    return word.text.strip(" \u00a0").translate(_PLAINER), word.styles, word.link, word.note


def _abridged(words: Sequence[TextRun]) -> Sequence[TextRun]:
    left_out = len(words) - 2 * _ENDS_OF_A_CUT
    if left_out < _ENDS_OF_A_CUT:
        return words
    gap = TextRun(f"[… about {left_out:,} more words …] ")
    return [*words[:_ENDS_OF_A_CUT], gap, *words[-_ENDS_OF_A_CUT:]]


def _windows(marked: Sequence[Marked], changes: Sequence[range]) -> list[range]:
    """The stretches to show, in order. Those that would touch are one."""
    windows: list[range] = []
    for change in changes:
        start, stop = _sentence_start(marked, change.start), _sentence_stop(marked, change.stop)
        is_large = len(change) > _FEW_WORDS or any(marked[i].run is _BREAK for i in change)
        if is_large or stop - start < _SHORT_SENTENCE:
            start = _sentence_start(marked, max(start - 2, 0))
            stop = _sentence_stop(marked, min(stop + 2, len(marked)))
        while windows and start <= windows[-1].stop:
            earlier = windows.pop()
            start, stop = min(start, earlier.start), max(stop, earlier.stop)
        windows.append(range(start, stop))
    return windows


def _is_at_a_break(marked: Sequence[Marked], index: int) -> bool:
    if index in (0, len(marked)):
        return True
    return marked[index - 1].run is _BREAK or marked[index].run is _BREAK


def _opens_sentence(marked: Sequence[Marked], index: int) -> bool:
    if _is_at_a_break(marked, index):
        return True
    last, word = marked[index - 1].run, marked[index].run
    has_ended = _SENTENCE_END.search(last.text) and not _ABBREVIATION.fullmatch(last.text)
    return bool(has_ended) and not word.text[:1].islower()


def _sentence_start(marked: Sequence[Marked], index: int) -> int:
    farthest = max(index - _FARTHEST, 0)
    return next((i for i in range(index, farthest, -1) if _opens_sentence(marked, i)), farthest)


def _sentence_stop(marked: Sequence[Marked], index: int) -> int:
    farthest = min(index + _FARTHEST, len(marked))
    return next((i for i in range(index, farthest) if _opens_sentence(marked, i)), farthest)


def _lines(marked: Sequence[Marked], window: range) -> Iterator[MarkedLine]:
    """The paragraphs of a stretch, with an ellipsis where one is cut short.

    Without that, half of a speech would seem to have lost its quotation mark.
    """
    shown = list(marked[window.start : window.stop])
    if not _is_at_a_break(marked, window.start):
        shown.insert(0, Marked(SAME, TextRun("… ")))
    if not _is_at_a_break(marked, window.stop):
        shown.append(Marked(SAME, TextRun("…")))
    line: list[Marked] = []
    for each in (*shown, Marked(SAME, _BREAK)):
        if each.run is not _BREAK:
            line.append(each)
            continue
        # A break that was put in or taken out among kept words is the change itself.
        is_among_kept = any(other.kind == SAME for other in line)
        if each.kind == DELETED or (each.kind == INSERTED and is_among_kept):
            if line and not line[-1].run.text.endswith(" "):
                line.append(line[-1]._replace(run=TextRun(" ")))
            line.append(Marked(each.kind, TextRun("¶ ")))
        if line and each.kind != DELETED:
            yield _joined(line)
            line = []


def _joined(words: Sequence[Marked]) -> MarkedLine:
    """The words as the fewest runs."""
    alike = groupby(words, key=lambda each: (each.kind, each.run.styles))
    return tuple(
        Marked(kind, TextRun("".join(each.run.text for each in group), styles))
        for (kind, styles), group in alike
    )
