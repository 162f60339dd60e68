"""Types merged words out again as Markdown, in the author's own manner."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from vellum.desks.book.merging.words import LINE_BREAK, MARKER, PICTURE, PLAIN, START, Word
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.comments import strip_comments
from vellum.desks.book.prose.counting import UNSPACED
from vellum.desks.book.prose.inline import (
    SMALL_CAPITALS,
    STYLE_ORDER,
    TextRun,
    parse_runs,
    plain,
    ruby_marks,
)
from vellum.desks.book.prose.markdown import letters, page_markdown
from vellum.desks.book.prose.page import Page, Paragraph
from vellum.desks.book.prose.typed import TypedBlock, comments_in, typed_page
from vellum.desks.book.prose.typography import typeset

_DELIMITERS = {"em": "*", "strong": "**", "s": "~~", "code": "`"}
_LINE_BREAKS = {Kind.VERSE: "\n", Kind.QUOTE: "\\\n> "}
_STRAIGHT = str.maketrans("“”‘’", "\"\"''")
_NOTE_ID = "\ue001"


class Habits(NamedTuple):
    """How the author types what a word processor would set for them."""

    language: str = "en"
    has_straight_quotes: bool = False
    has_hyphens_for_dashes: bool = False
    has_spaced_dashes: bool = False
    has_underscores: bool = False

    def printed(self, text: str) -> str:
        """Bare text with its quotes and dashes as they are printed."""
        return plain(typeset([TextRun(text)], self.language))

    def retyped(self, text: str) -> str:
        """Bare text with its quotes and dashes as the author types them."""
        if self.has_straight_quotes:
            text = text.translate(_STRAIGHT)
        return text.replace("—", "--") if self.has_hyphens_for_dashes else text


def habits_of(text: str, language: str) -> Habits:
    """The habits that a text shows."""
    prose = strip_comments(text)[0]
    straight, curly = (sum(map(prose.count, marks)) for marks in ("\"'", "“”‘’"))
    spaced = prose.count(" -- ")
    hyphens = spaced + len(re.findall(r"--(?<=\w--)\w", prose))
    underscores = prose.count(" _") > len(re.findall(r" \*\w", prose))
    return Habits(
        language, straight > curly, hyphens > prose.count("—"), spaced * 2 > hyphens, underscores
    )


class Typist:
    """Makes blocks of words. `own` are the origins of the author's blocks."""

    def __init__(self, habits: Habits, own: set[str]) -> None:
        self._habits = habits
        self._own = own

    def blocks(self, words: Sequence[Word]) -> list[TypedBlock]:
        """A block for each paragraph that the words make."""
        starts = [at for at, word in enumerate(words) if word.key == START]
        spans = pairwise([*starts, len(words)])
        blocks = (self._block(words[start], words[start + 1 : stop]) for start, stop in spans)
        return [block for block in blocks if block.typed.strip()]

    def _block(self, start: Word, words: Sequence[Word]) -> TypedBlock:
        words = _spaced(words)
        block = start.block
        if block.origin not in self._own:
            block = block._replace(place=-1, before=f"\n\n{start.rest}\n\n")
        if not any(word.key for word in words):
            return block._replace(kind=None, typed=" ".join(word.rest for word in words))
        text = self._typed(self._in_own_manner(words), block)
        if not self._reads_as(text, words, block):
            text = self._typed(words, block)
            if not self._reads_as(text, words, block):
                text = _typed_afresh(words, block)
                if block.kind is Kind.QUOTE and not start.typed.strip():  # It was a table.
                    text = f"> {text}"
        return block._replace(typed=start.typed + text)

    def _in_own_manner(self, words: Sequence[Word]) -> list[Word]:
        """The words, with quotes and dashes from elsewhere typed as the author types them."""
        habits, typed = self._habits, list(words)
        for at, word in enumerate(words):
            if word.block.origin in self._own or word.typed.isascii():
                continue
            if habits.has_straight_quotes and word.key != PICTURE:
                typed[at] = typed[at]._replace(typed=word.typed.translate(_STRAIGHT))
            if habits.has_hyphens_for_dashes and word.typed == "—":
                typed[at] = typed[at]._replace(typed="--")
                between = [each.key.isalnum() for each in (*words[:at][-1:], *words[at + 1 :][:1])]
                if habits.has_spaced_dashes and between == [True, True]:
                    typed[at : at + 2] = (w._replace(is_spaced=True) for w in typed[at : at + 2])
        return typed

    def _typed(self, words: Sequence[Word], block: TypedBlock) -> str:
        pieces: list[str] = []
        for stretch in _stretches(words):
            marks = self._markup(stretch)
            for word, (opening, closing) in zip(stretch, marks, strict=True):
                typed = word.typed
                if word.key == LINE_BREAK and (word.block.kind is not block.kind or not word.typed):
                    typed = _LINE_BREAKS.get(block.kind or Kind.PARAGRAPH, "\\\n")
                pieces += _gap(word, block, is_first=not pieces), opening, typed, closing
                if word is words[-1] or comments_in(word.rest):
                    pieces.append(word.rest if word.key else f" {word.rest}")
        return "".join(pieces)

    def _markup(self, stretch: Sequence[Word]) -> list[tuple[str, str]]:
        """What opens and closes each word of a stretch that is set apart, or of a plain one."""
        first, last = stretch[0], stretch[-1]
        is_whole = (
            first.opening and last.closing and last.position - first.position == len(stretch) - 1
        )
        is_untouched = all(word.block is first.block and word.position > 0 for word in stretch)
        if first.look == PLAIN or (is_whole and is_untouched):
            return [(word.opening, word.closing) for word in stretch]
        stacks = [[], *map(_marks_of, stretch), []]
        return [
            (
                "".join(self._pair(mark)[0] for mark in _beyond(stack, before)),
                "".join(self._pair(mark)[1] for mark in reversed(_beyond(stack, after))),
            )
            for before, stack, after in zip(stacks, stacks[1:], stacks[2:], strict=False)
        ]

    def _pair(self, mark: str) -> tuple[str, str]:
        """What opens and closes a style; a link, as `>` and its address; or `^` and a reading."""
        if mark.startswith("^"):
            return ruby_marks(mark[1:])
        if mark == "sc":
            return SMALL_CAPITALS
        if mark.startswith(">[["):
            return f"{mark[1:]}|", "]]"
        if mark.startswith(">"):
            return "[", f"](<{mark[1:]}>)" if re.search(r"[\s()]", mark) else f"]({mark[1:]})"
        if mark == "em" and self._habits.has_underscores:
            return "_", "_"
        if mark in _DELIMITERS:
            return _DELIMITERS[mark], _DELIMITERS[mark]
        return f"<{mark}>", f"</{mark}>"

    def _reads_as(self, text: str, words: Sequence[Word], block: TypedBlock) -> bool:
        """Whether this Markdown is one block, and shows these words in their styles."""
        if block.kind is Kind.VERSE:
            typed = f"```\n{text}\n```"
        else:
            typed = f"> {text}" if block.kind is Kind.QUOTE else text
        found = typed_page(f"# Title\n\n{typed}").blocks
        if [each.kind for each in found] not in ([block.kind], [Kind.PARAGRAPH]):
            return False
        inline = found[0].text.replace("\n", "  \n") if block.kind is Kind.VERSE else found[0].text
        return self._as_set(parse_runs(inline)) == self._as_set(list(_runs(words)))

    def _as_set(self, runs: Sequence[TextRun]) -> object:
        printed = typeset(runs, self._habits.language)
        return letters(printed), plain(printed).replace("—", " — ").split()


def _spaced(words: Sequence[Word]) -> list[Word]:
    """Parts two words that a merge has brought together, and that would else read as one."""
    spaced = list(words)
    for at, (before, word) in enumerate(pairwise(words), 1):
        were_neighbours = before.block is word.block and word.position - before.position == 1
        if word.is_spaced or were_neighbours or before.look != word.look:
            continue
        edges = before.key[-1:] + word.key[:1]
        if len(edges) == 2 and edges.isalnum() and not re.search(f"[{UNSPACED}]", edges):
            spaced[at] = word._replace(is_spaced=True)
    return spaced


def _gap(word: Word, block: TypedBlock, *, is_first: bool) -> str:
    """What to put before a word: what was typed there, if that still serves."""
    if word.gap == " " and word.is_spaced and not is_first:
        return " "
    comments = comments_in(word.gap)
    if is_first:
        return word.gap if word.position == 1 else "".join(f"{each} " for each in comments)
    is_foreign_wrap = "\n" in word.gap and word.block.kind is not block.kind
    is_cjk_wrap = word.gap == "\n" and not word.is_spaced and not word.key.isascii()
    if is_cjk_wrap or (bool(word.gap) == word.is_spaced and not is_foreign_wrap):
        return word.gap
    return "".join(f" {each}" for each in comments) + (" " if word.is_spaced else "")


def _stretches(words: Sequence[Word]) -> Iterator[list[Word]]:
    """Parts the words wherever no style or link runs on from one to the next."""
    stretch: list[Word] = []
    for word in words:
        is_other = stretch and word.look != stretch[-1].look
        if is_other and set(_marks_of(word)).isdisjoint(_marks_of(stretch[-1])):
            yield stretch
            stretch = []
        stretch.append(word)
    yield stretch


def _marks_of(word: Word) -> list[str]:
    """A word's styles, link and reading, outermost first."""
    marks = [style for style in STYLE_ORDER if style in word.look.styles]
    if word.look.link:
        marks.append(f">{word.look.link}")
    if word.look.ruby:
        marks.append(f"^{word.look.ruby}")
    return marks


def _beyond(marks: list[str], neighbours: list[str]) -> list[str]:
    """The marks that a word does not share with its neighbour, as they nest."""
    shared = 0
    while shared < min(len(marks), len(neighbours)) and marks[shared] == neighbours[shared]:
        shared += 1
    return marks[shared:]


def _runs(words: Sequence[Word]) -> Iterator[TextRun]:
    """The words as runs of text. A space has the look that both its neighbours have."""
    pieces: list[TextRun] = []
    for word in (word for word in words if word.key):
        styles = tuple(style for style in STYLE_ORDER if style in word.look.styles)
        link = "" if word.look.link.startswith("[[") else word.look.link
        if word.is_spaced and pieces:
            shared = tuple(style for style in styles if style in pieces[-1].styles)
            pieces.append(TextRun(" ", shared, link if link == pieces[-1].link else ""))
        if word.key == MARKER:
            pieces.append(TextRun("", styles, note=word.text))
        elif word.key == PICTURE:
            pieces.append(parse_runs(word.typed)[0])
        else:
            pieces.append(TextRun(word.text, styles, link, ruby=word.look.ruby))
    for _, group in groupby(pieces, key=lambda run: (run[1:], run.text == "\n")):
        runs = list(group)
        yield from [runs[0]._replace(text=plain(runs))] if runs[0].text.strip("\n") else runs


def _typed_afresh(words: Sequence[Word], block: TypedBlock) -> str:
    """The words in the export's Markdown, which always reads back, and then their comments."""
    paragraph = Paragraph(Kind.PARAGRAPH, tuple(_runs(words)))
    text = page_markdown(Page(_NOTE_ID, (paragraph,), (), ())).replace(f"{_NOTE_ID}-", "")
    text = text.replace("\\\n", _LINE_BREAKS.get(block.kind or Kind.PARAGRAPH, "\\\n"))
    comments = (each for word in words for each in comments_in(f"{word.gap} {word.rest}"))
    return " ".join((text, *comments))
