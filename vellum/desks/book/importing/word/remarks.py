"""Makes remarks of a Word document's comments, each quoting the book's own words."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from vellum.core.patterns import regex
from vellum.desks.book.importing.passages import is_ornament
from vellum.desks.book.importing.word.marked import MarkedDocument, View
from vellum.desks.book.importing.word.styles import stated
from vellum.desks.book.prose.headings import read_heading
from vellum.desks.book.reads.remarks import CONTEXT, NOTE, Remark

_MARKS = {
    "typo": r"typo|spelling|sp",
    "confused": r"(?:i'?m )?(?:confused|lost)|confusing|unclear|huh",
    "bored": r"(?:i'?m )?bored|boring|(?:this )?drags",
    "loved": r"(?:i )?loved?(?: (?:it|this|this line|this bit))?|lovely|[❤♥😍]+",
}
# The mark alone, as in `Typo!`, or ahead of more words, as in `typo: their`.
_MARK = regex(
    r"(?i)(?:{})(?: here)?\s*(?:[!?.…\ufe0f]*$|:|[—–]|- )".format(
        "|".join(f"(?P<{mark}>{words})" for mark, words in _MARKS.items())
    )
)
_LAST_WORDS = regex(r"(?:\S{1,20}[^\S\n]+)?\S{1,20}[^\S\n]*\Z")
_FIRST_WORDS = regex(r"\S{1,20}(?:[^\S\n]+\S{1,20}){0,2}")
_NEAR = 60


def kind_of(comment: str) -> str:
    """The mark that a comment amounts to, or else that it is a note."""
    found = _MARK.match(comment.replace("’", "'"))
    return (found.lastgroup if found else None) or NOTE


class Quotable:
    """The text that someone was given, from which their remarks quote."""

    def __init__(
        self, text: str, unquoted: Iterable[range], pages: Sequence[tuple[int, str]] = ()
    ) -> None:
        """`unquoted` is what is not the book's words. `pages` has each one's start and id."""
        self.text = text
        self._pages = pages or [(0, "")]
        self._is_quoted = bytearray(b"\1" * len(text))
        for span in unquoted:
            self._is_quoted[span.start : span.stop] = bytes(len(span))

    def words(self, start: int, stop: int) -> str:
        """The book's own words between two places."""
        pairs = zip(self.text[start:stop], self._is_quoted[start:stop], strict=True)
        return "".join(character for character, is_quoted in pairs if is_quoted)

    def page_at(self, at: int) -> tuple[str, range]:
        """The id of the page that holds a place, and all of that page."""
        index = max(bisect_right(self._pages, at, key=lambda page: page[0]) - 1, 0)
        start, name = self._pages[index]
        is_last = index + 1 == len(self._pages)
        return name, range(start, len(self.text) if is_last else self._pages[index + 1][0])

    def beside(self, at: int) -> range:
        """A word or two before a place in its paragraph, or else the next ones on its page."""
        _, page = self.page_at(at)
        start = max(at - _NEAR, self._is_quoted.rfind(0, max(at - _NEAR, 0), at) + 1)
        if found := _LAST_WORDS.search(self.text, start, at):
            return range(*found.span())
        while (first := self._is_quoted.find(1, at, page.stop)) >= 0:
            unquoted = self._is_quoted.find(0, first, page.stop)
            at = page.stop if unquoted < 0 else unquoted
            if found := _FIRST_WORDS.search(self.text, first, at):
                return range(*found.span())
        return range(at, at)

    def remark(self, kind: str, text: str, span: range, by: str = "") -> Remark:
        """A remark on these characters or, if none is the book's, on the words beside them."""
        name, page = self.page_at(span.start)
        if not self.words(span.start, span.stop).strip():
            if name and not self.words(page.start, span.start + 1).strip():
                return Remark(kind, text, page=name, by=by)  # It is on the chapter's label.
            span = self.beside(span.start)
        quoted = self.words(span.start, span.stop)
        quote = quoted.strip()
        if not quote:
            return Remark(kind, text, page=name, by=by)
        lead, _, trail = quoted.partition(quote)
        last = self.page_at(span.stop - 1)[1].stop
        before = self.words(max(span.start - 2 * CONTEXT, page.start), span.start) + lead
        after = trail + self.words(span.stop, min(span.stop + 2 * CONTEXT, last))
        return Remark(kind, text, quote, before.lstrip()[-CONTEXT:], after[:CONTEXT], name, by=by)


def furniture(document: MarkedDocument, view: View) -> Iterator[range]:
    """Yields what any manuscript prints besides its words: chapters' labels, and scene breaks."""
    for paragraph, _ in document.each("p"):
        span = view.span(document.stretches_of(paragraph))
        line = view.text[span.start : span.stop].rstrip()
        if is_ornament(line):
            yield span
        elif heading := read_heading(line):
            style = stated(paragraph.find("pPr")).get("pStyle", "").lower()
            if (heading.word or style.startswith("heading")) and line.endswith(heading.title):
                yield span[: len(line) - len(heading.title)]


def editors_remarks(document: MarkedDocument) -> list[Remark]:
    """The comments in a manuscript whose tracked changes are settled, each with its author."""
    view = document.as_changed
    text = Quotable(view.text, furniture(document, view))
    return [
        Remark(kind_of(said), said, by=author)
        if stretches is None
        else text.remark(kind_of(said), said, view.span(stretches), author)
        for author, said, stretches in document.comments
    ]
