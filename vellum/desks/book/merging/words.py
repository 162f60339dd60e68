"""A paragraph as a row of words, each knowing how it reads and how it was typed."""

import re
import unicodedata
from collections.abc import Container, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from vellum.core.patterns import regex
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.comments import find_comments
from vellum.desks.book.prose.counting import UNSPACED
from vellum.desks.book.prose.foreign.rows import CELL_MARK
from vellum.desks.book.prose.inline import TextRun, parse_runs
from vellum.desks.book.prose.markdown import escaped
from vellum.desks.book.prose.typed import TypedBlock, label_from
from vellum.desks.book.prose.wiki_links import BRACKETS

# The keys of what is no word. No text holds these characters.
START = "\x01"
MARKER = "\x02"
PICTURE = "\x03"
LINE_BREAK = "\n"

_LETTER = rf"(?:[^\W_{UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0980-\u0dff])"
_WORD = regex(rf"([^\S\n]*)({_LETTER}+(?:['’]{_LETTER}+)*|-{{2,}}|—+|\.\.\.|\n|\S)")
_TYPED = {
    LINE_BREAK: regex(
        r"""
          (?: \\ | [ \t|]* ) \n
          (?: [> ]* [|:-]* [ ]? [:-]+ [ ]? \| [ |:-]* \n )?       # a table's rule
          [> \t|]*
        | <br [ ]? /? > (?: \n [> \t]* )?
        """,
        re.VERBOSE | re.IGNORECASE,
    ),
    MARKER: regex(r"\[\^[^\]\s]{1,100}\]"),
    PICTURE: regex(r"!\[\[[^]]*\]\]|!\[[^]]*\](?:\((?:[^()]|\([^()]*\))*\)|\[[^]]*\])?"),
}
_PREFIX = regex(r"[ \t\u3000]*(?:\#{1,6}[ \t]+|\[\^[^\]\s]+\]:[ \t]*|>[> \t]*)?")
_UNREAD = regex(
    r"""
      \] \( (?: [^()] | \( [^()]* \) )* \)                  # a link's address
    | </? (?: i | em | b | strong | s | del | u | su[bp] | ruby | rb ) >
    | < r[tp] > [^<>]* </ r[tp] > | \] \{\.smallcaps\}
    """,
    re.VERBOSE | re.IGNORECASE,
)
_HIDDEN, _COMMENT = "\x04", "\x05"
_GAP = regex(rf"([^\s{_COMMENT}]*)(.*?)([^\s{_COMMENT}]*)", re.DOTALL)
_KEYS = str.maketrans("“”‘’", "\"\"''")
_AS_WORD_HAS_IT = {"u": "em", "code": ""}
_PUBLIC = ("http://", "https://", "mailto:")


class Look(NamedTuple):
    """How a word is set. A wiki link's `link` is `[[` and its target."""

    styles: frozenset[str] = frozenset()
    link: str = ""
    ruby: str = ""

    @property
    def conveyed(self) -> "Look":
        """What is left of it after a journey through a Word file."""
        styles = frozenset(filter(None, (_AS_WORD_HAS_IT.get(s, s) for s in self.styles)))
        return Look(styles, unquote(self.link) if self.link.startswith(_PUBLIC) else "", self.ruby)


PLAIN = Look()


class Word(NamedTuple):
    """A word, a mark of punctuation, a footnote's marker, a picture or a paragraph's start."""

    key: str
    """What is compared. It is the same for straight and curly quotes."""
    text: str
    """As it reads. For a marker, the footnote as `label_from` names it."""
    is_spaced: bool
    look: Look
    typed: str
    """For a paragraph's start, what opens its first line, such as `> `."""
    block: TypedBlock
    position: int = -1
    """Its place in the block, or -1 if its markup there no longer serves."""
    gap: str = ""
    """The spaces and line ends above or before it, with any comments among them."""
    opening: str = ""
    closing: str = ""
    """The markup that touches it."""
    rest: str = ""
    """For the last word of a block, all that follows it."""
    is_last: bool = False


def words_in(block: TypedBlock, notes: Container[str]) -> list[Word]:
    """A block's words, after its start. A marker whose footnote is not in `notes` is no word."""
    prefix = _PREFIX.match(block.typed)
    start = Word(START, "", False, PLAIN, prefix[0] if prefix else "", block, 0)
    read = list(_as_read(block, notes))
    return [start, *(_as_typed(read, block.typed, len(start.typed)) or _respelt(read, block))]


def _as_read(block: TypedBlock, notes: Container[str]) -> Iterator[Word]:
    text = block.text.replace("\n", "  \n") if block.kind is Kind.VERSE else block.text
    is_spaced = False
    for run in parse_runs(text):
        look = Look(frozenset(run.styles), run.link, run.ruby)
        if run.image or (run.note and label_from(run.note, block.origin) in notes):
            yield _embedded(run, is_spaced, look, block)
        for space, word in _WORD.findall(run.text):
            yield Word(_key(word), word, is_spaced or bool(space), look, word, block)
            is_spaced = False
        is_spaced = run.text[-1:].isspace() and not run.text.endswith("\n")


def _embedded(run: TextRun, is_spaced: bool, look: Look, block: TypedBlock) -> Word:
    if run.image:
        typed = f"![{escaped(run.alt)}](<{run.image}>)"
        return Word(PICTURE, run.image, is_spaced, look, typed, block)
    note = label_from(run.note, block.origin)
    return Word(MARKER, note, is_spaced, look, f"[^{note}]", block)


def _key(word: str) -> str:
    if word.isascii():
        return "—" if word.startswith("--") else word
    if word[0] == "—":
        return "—"
    return unicodedata.normalize("NFC", word).translate(_KEYS).replace("…", "...")


def _as_typed(words: list[Word], typed: str, done: int) -> list[Word]:
    """The words with what stands around each in the file. Empty if one cannot be found there."""
    masked, links = _masked(typed)
    found: list[Word] = []
    for index, (key, text, is_spaced, look, _, block, *_) in enumerate(words, 1):
        start, end = _span(key, text, masked, done)
        if start < 0:
            return []
        if links:
            look = next((look._replace(link=to) for span, to in links if start in span), look)
        gap, opening = typed[done:start], ""
        if gap != " ":
            is_opening = not found or (look != PLAIN and found[-1].look == PLAIN)
            closing, gap, opening = _parted(gap, masked[done:start], is_opening=is_opening)
            if closing:
                found[-1] = found[-1]._replace(closing=closing)
        spelt = words[index - 1].typed if key == MARKER else typed[start:end]
        found.append(Word(key, text, is_spaced, look, spelt, block, index, gap, opening))
        done = end
    if found:
        closing = _parted(typed[done:], masked[done:], is_opening=False)[0]
        rest = typed[done + len(closing) :]
        found[-1] = found[-1]._replace(closing=closing, rest=rest, is_last=True)
    return found


def _span(key: str, text: str, masked: str, start: int) -> tuple[int, int]:
    if key in _TYPED:
        match = _TYPED[key].search(masked, start)
        return match.span() if match else (-1, -1)
    if text == CELL_MARK and text not in masked:
        text = "|"  # As it is typed in a table.
    at = masked.find(text, start)
    is_escaped = at > start and masked[at - 1] == "\\"
    return at - is_escaped, at + len(text)


def _masked(typed: str) -> tuple[str, list[tuple[range, str]]]:
    """The text with all hidden in which no word may be found, and the span of each wiki link."""
    if not any(mark in typed for mark in "<%]>"):
        return typed, []
    masked = typed
    for start, end, is_closed, _ in find_comments(typed):
        if is_closed:
            masked = masked[:start] + _COMMENT * (end - start) + masked[end:]
    masked = re.sub(r"(?<=\n)[> \t]+", lambda quoting: " " * len(quoting[0]), masked)
    pictures = [match.span() for match in _TYPED[PICTURE].finditer(masked)]

    def hidden(match: re.Match[str]) -> str:
        is_picture = any(start <= match.start() < end for start, end in pictures)
        return match[0] if is_picture else _HIDDEN * len(match[0])

    masked = _UNREAD.sub(hidden, masked)
    links = []
    for link in BRACKETS.finditer(masked):
        if len(runs := parse_runs(link[0])) == 1 and not runs[0].text.startswith("[["):
            links.append((range(*link.span()), f"[[{link['target'] or link['label']}"))
            start, end = link.start(), link.start("label")
            masked = masked[:start] + _HIDDEN * (end - start) + masked[end:]
    return masked, links


def _parted(gap: str, masked: str, *, is_opening: bool) -> tuple[str, str, str]:
    """Parts what is between two words into closing markup, spaces and comments, and opening markup.

    `is_opening` says whose the markup is if nothing parts the words.
    """
    parts = _GAP.fullmatch(masked)
    if not parts or not parts[2]:
        return ("", "", gap) if is_opening else (gap, "", "")
    start, end = parts.span(2)
    if is_opening and start:  # At a paragraph's start there is nothing to close.
        start = 0
    return gap[:start], gap[start:end], gap[end:]


def _respelt(words: list[Word], block: TypedBlock) -> list[Word]:
    """The words as if newly typed, for a block in which they could not all be found."""
    spelt = [w if w.key in _TYPED else w._replace(typed=escaped(w.text)) for w in words]
    if spelt:
        spelt[-1] = spelt[-1]._replace(rest="".join(f" {each}" for each in block.comments))
    return spelt
