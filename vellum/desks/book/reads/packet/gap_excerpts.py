"""Turns the gaps that a reader is due into the excerpts that they are shown."""

from collections.abc import Iterator, Sequence
from itertools import count

from vellum.core.checks.finding import Location
from vellum.desks.book.edition.outgoing import outgoing_page
from vellum.desks.book.edition.pictures import load_picture
from vellum.desks.book.prose.blocks import split_blocks
from vellum.desks.book.prose.diff import DELETED, INSERTED, SAME
from vellum.desks.book.prose.foreign.rows import CALLOUT
from vellum.desks.book.prose.inline import TextRun
from vellum.desks.book.prose.markdown import one_line
from vellum.desks.book.prose.matching import SCENE_BREAK
from vellum.desks.book.reads.due import Due
from vellum.desks.book.reads.gaps import Gap
from vellum.desks.book.reads.packet import marks
from vellum.desks.book.reads.packet.contents import Contents, gather
from vellum.desks.book.reads.packet.excerpt import Excerpt, Line, Remark, Shown
from vellum.desks.book.reads.passages import EDGE
from vellum.desks.book.reads.subject import BETA, Subject


def gather_due(due: Due, subject: Subject) -> Contents:
    """The contents of a packet that holds only what is due, under the pages' own headings."""
    whole = gather(due.book, BETA, with_pictures=False)
    pages = [section.page.id for _, section in whole.pages()]
    excerpts: dict[str, list[Excerpt]] = {}
    numbers = count(1)
    for page, excerpt in _Excerpter(due).excerpts():
        excerpts.setdefault(pages[page], []).append(excerpt._replace(number=next(numbers)))
    return whole._replace(
        subject=subject,
        excerpts=excerpts,
        sections={
            n: section for n, section in whole.sections.items() if section.page.id in excerpts
        },
        front=tuple(section for section in whole.front if section.page.id in excerpts),
        back=tuple(section for section in whole.back if section.page.id in excerpts),
    )


def without_leaving_off(due: Due) -> Due:
    """Drops the join at which a returning reader left off, which is no change.

    The new text after it is shown with the words that lead up to it in any case.
    """
    new = {gap.places[0] for gap in due.gaps if gap.change == "new"}
    ends = {(at - 1, EDGE) for at in new if at in due.text.paragraphs}
    gaps = [gap for gap in due.gaps if gap.change == "cut" or gap.join not in ends]
    return due._replace(gaps=gaps)


def files_drawn_on(due: Due) -> set[str]:
    """The files that the excerpts may quote: the gaps' own, and their neighbours'."""
    text = due.text
    places = {at for gap in due.gaps for at in gap.places}
    beside = {at + step for at in places for step in (-1, 1) if at + step in text.paragraphs}
    return {text.pages[text.passages[at].page].file for at in places | beside}


class _Excerpter:
    """Passages are named by their indexes in the present text."""

    def __init__(self, due: Due) -> None:
        self._due = due
        self._text = due.text
        self._passages = due.text.passages
        self._language = due.book.story.language
        self._new = {gap.places[0] for gap in due.gaps if gap.change == "new"}
        self._shown: set[int] = set()
        """The new paragraphs that an excerpt holds already."""

    def excerpts(self) -> Iterator[tuple[int, Excerpt]]:
        """Yields each excerpt in reading order, with the index of its page."""
        for gap in self._due.gaps:
            self._shown.update(self._new_within(gap))
        for gap in self._due.gaps:
            page = self._passages[gap.places[0]].page
            yield from ((page, excerpt) for excerpt in self._of(gap))

    def _of(self, gap: Gap) -> Iterator[Excerpt]:
        first = gap.places[0]
        if gap.join:
            moved = "As it now runs" if EDGE in gap.join else "Text was moved"
            yield Excerpt(
                "Cut" if gap.change == "cut" else moved, tuple(self._join(gap, *gap.join))
            )
        elif self._passages[first].kind == "picture":
            yield Excerpt("A new picture", tuple(self._picture(first)))
        elif first not in self._text.paragraphs:
            yield self._title_or_footnote(gap)
        elif gap.change != "new":
            yield from self._reworded(gap)
        elif first not in self._shown:
            yield Excerpt("New", tuple(self._new_run(first)))

    def _words(self, *places: int) -> list[TextRun]:
        return marks.words_of([self._passages[at].text for at in places], self._language)

    def _earlier(self, gap: Gap) -> list[TextRun]:
        # An older seal may hold a callout, which was a private note if it has been taken out.
        passages = (each for each in gap.before.split("\n\n") if not CALLOUT.match(each))
        return marks.words_of(list(passages), self._language)

    def _reads_on(self, above: int, below: int) -> bool:
        """Whether both are paragraphs of the chapters, or of one page of matter."""
        text = self._text
        if above not in text.paragraphs or below not in text.paragraphs:
            return False
        return text.shares_page(above, below) or (text.in_chapter(above) and text.in_chapter(below))

    def _divider(self, above: int, below: int) -> list[Remark]:
        """Whatever the book prints between two paragraphs."""
        first, second = self._passages[above], self._passages[below]
        if first.page != second.page:
            number = self._text.pages[second.page].number or 0
            return [Remark(f"Here {self._due.book.chapters[number].printed_name} begins")]
        parted = f"{first.text}\n\n{SCENE_BREAK}\n\n{second.text}"
        return [Remark(SCENE_BREAK)] if parted in self._text.pages[first.page].prose else []

    def _reworded(self, gap: Gap) -> Iterator[Excerpt]:
        above, below = gap.places[0] - 1, gap.places[-1] + 1
        before, after = (
            self._words(at) if self._text.shares_page(*pair) and not self._divider(*pair) else []
            for at, pair in ((above, (above, above + 1)), (below, (below - 1, below)))
        )
        for lines in marks.compared(self._earlier(gap), self._words(*gap.places), before, after):
            yield Excerpt("Reworded", tuple(lines))

    def _new_run(self, first: int) -> Iterator[Line]:
        """New paragraphs that follow one another on a page, with a little on either side."""
        last = first
        waiting = self._new - self._shown
        while last + 1 in waiting and self._text.shares_page(last, last + 1):
            last += 1
        self._shown.update(range(first, last + 1))
        if self._reads_on(first - 1, first) and first - 1 not in self._new:
            yield from marks.ending(self._words(first - 1))
            yield from self._divider(first - 1, first)
        yield from self._all_new(range(first, last + 1))
        if self._reads_on(last, last + 1) and last + 1 not in self._new:
            yield from self._divider(last, last + 1)
            yield from marks.opening(self._words(last + 1))

    def _all_new(self, places: Sequence[int]) -> Iterator[Line]:
        for at in places:
            if at != places[0]:
                yield from self._divider(at - 1, at)
            yield from marks.whole(self._words(at), INSERTED)

    def _new_within(self, gap: Gap) -> range:
        """The new paragraphs that stand where something was cut or moved, if on the same page."""
        if gap.join is None or not self._text.shares_page(*gap.join):
            return range(0)
        between = range(gap.join[0] + 1, gap.join[1])
        return between if self._new.issuperset(between) else range(0)

    def _join(self, gap: Gap, above: int, below: int) -> Iterator[Line]:
        if above != EDGE:
            yield from marks.whole(self._words(above), SAME)
        if gap.change == "cut":
            yield from marks.whole(self._earlier(gap), DELETED)
        if new := self._new_within(gap):
            yield from self._all_new(new)
        elif EDGE in (above, below):
            yield Remark(self._at_the_edge(above, below))
        elif below > above + 1:
            yield Remark("New text stands between these, and is shown apart")
        else:
            if gap.change == "moved":
                yield Remark("These two paragraphs did not follow one another before")
            yield from self._divider(above, below)
        if below != EDGE:
            yield from marks.whole(self._words(below), SAME)

    def _at_the_edge(self, above: int, below: int) -> str:
        inner, outer = (below, below - 1) if above == EDGE else (above, above + 1)
        if outer in self._new and self._reads_on(inner, outer):
            return "New text stands here, and is shown apart"
        return "It now opens here" if above == EDGE else "It now ends here"

    def _title_or_footnote(self, gap: Gap) -> Excerpt:
        passage = self._passages[gap.places[0]]
        lines: list[Line] = []
        if passage.kind == "title":
            texts = (one_line(gap.before), one_line(passage.text))
            old, new = (marks.words_of([text], self._language) for text in texts)
        else:
            old, new = self._earlier(gap), self._words(*gap.places)
            lines += (*self._citing(gap.places[0]), Remark("† The footnote"))
        if gap.change == "new":
            lines += marks.whole(new, INSERTED)
        else:
            lines += (line for stretch in marks.compared(old, new) for line in stretch)
        return Excerpt(passage.kind.capitalize(), tuple(lines))

    def _citing(self, footnote: int) -> list[marks.MarkedLine]:
        """The words that lead up to a footnote's marker."""
        note = self._passages[footnote]
        label = note.text.partition(": ")[0]
        for at in self._text.by_page[note.page]:
            before, marker, _ = self._passages[at].text.partition(label)
            if marker and at in self._text.paragraphs:
                return marks.ending(marks.words_of([before + marker], self._language))
        return []

    def _picture(self, index: int) -> Iterator[Line]:
        passage = self._passages[index]
        on_its_page = (at for at in self._text.by_page[passage.page] if at in self._text.paragraphs)
        if above := [at for at in on_its_page if self._passages[at].line <= passage.line]:
            yield from marks.ending(self._words(above[-1]))
        named_in = Location(self._text.pages[passage.page].file, passage.line)
        for run in outgoing_page("", split_blocks(passage.text, 1)).runs():
            if run.image:
                yield Shown(load_picture(self._due.book.files, run.image, named_in), run.alt)
