"""One change as a reader is shown it, and how it is set: in a page, in Markdown, for a model."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from vellum.core.text.decoding import digest
from vellum.desks.book.edition.pictures import Picture
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.diff import DELETED, INSERTED, SAME
from vellum.desks.book.prose.inline import TextRun
from vellum.desks.book.prose.markdown import escaped, one_line
from vellum.desks.book.prose.xhtml import tags_of, text_of
from vellum.desks.book.reads.packet.marks import MarkedLine

_IN_MARKDOWN = {"em": "*", "strong": "**"}


class Remark(NamedTuple):
    """vellum's own words among the author's, such as that a chapter ends here."""

    text: str


class Shown(NamedTuple):
    """A picture, with its description."""

    picture: Picture
    alt: str


Line = MarkedLine | Remark | Shown


class Excerpt(NamedTuple):
    """A change, or a few that lie close together, with the text around them."""

    what: str
    """A word or two, such as `Reworded` or `Cut`."""
    lines: tuple[Line, ...]
    number: int = 0
    """Its place in the packet, from 1."""

    @property
    def text(self) -> Iterator[MarkedLine]:
        """Its lines of the author's words."""
        return (line for line in self.lines if not isinstance(line, Remark | Shown))

    @property
    def words(self) -> int:
        return sum(count_words(each.run.text) for line in self.text for each in line)


class Signs(NamedTuple):
    """What plain text puts around old words, new words and vellum's remarks."""

    old: tuple[str, str]
    new: tuple[str, str]
    remark: tuple[str, str]

    @property
    def key(self) -> str:
        """Tells the reader what they mean."""
        old, new, remark = (f"{opening}…{closing}" for opening, closing in self)
        return (
            f"{old} is what was taken out, {new} is what was put in or is new to you, and {remark} "
            "is a remark that is no part of the book. The rest has not changed."
        )


FOR_A_PERSON = Signs(("⟦cut: ", "⟧"), ("⟦new: ", "⟧"), ("⟦", "⟧"))


def for_a_model(excerpts: Sequence[Excerpt]) -> Signs:
    """Tags that the text cannot hold, since their code is drawn from that very text."""
    code = digest(ascii([line for excerpt in excerpts for line in excerpt.text]))[:8]
    return Signs(*((f"<{name}-{code}>", f"</{name}-{code}>") for name in ("old", "new", "note")))


def as_markdown(excerpt: Excerpt, signs: Signs, copies: Mapping[Picture, str]) -> str:
    """An excerpt as plain text. `copies` names the pictures that lie beside it."""
    around = {SAME: ("", ""), DELETED: signs.old, INSERTED: signs.new}
    pieces = [f"Change {excerpt.number}: {excerpt.what}".join(signs.remark)]
    for line in excerpt.lines:
        if isinstance(line, Remark):
            pieces.append(one_line(line.text).join(signs.remark))
        elif isinstance(line, Shown):
            pieces.append(f"![{one_line(line.alt)}](<{copies.get(line.picture, 'picture')}>)")
        else:
            text = _set(line, _run_as_markdown, around)
            pieces.append(f"\\{text}" if text.startswith("#") else text)
    return "\n\n".join(pieces)


def as_html(excerpt: Excerpt) -> str:
    """An excerpt for the reading page, with a way to comment on it."""
    number = excerpt.number
    lines = "\n".join(map(_line_as_html, excerpt.lines))
    return f"""<section class="change">
<div class="what" lang="en" dir="ltr"><span>{number} · {excerpt.what}</span>
<button class="quiet if-scripted" data-act="comment" aria-label="Comment on change {number}">
Comment</button></div>
{lines}</section>"""


def _line_as_html(line: Line) -> str:
    if isinstance(line, Remark):
        return f'<p class="remark" lang="en" dir="ltr">{text_of(line.text)}</p>'
    if isinstance(line, Shown):
        source = f"data:{line.picture.media_type};base64,{b64encode(line.picture.data).decode()}"
        return f'<p><img src="{source}" alt="{text_of(line.alt)}"/></p>'
    around = {SAME: ("", ""), DELETED: ("<del>", "</del>"), INSERTED: ("<ins>", "</ins>")}
    is_all_new = all(each.kind == INSERTED for each in line)
    opening = '<p class="new">' if is_all_new else "<p>"
    return f"{opening}{_set(line, _run_as_html, around)}</p>"


def _set(
    line: MarkedLine, set_run: Callable[[TextRun], str], around: Mapping[str, tuple[str, str]]
) -> str:
    """A line with each change between its signs, and the space after it outside them."""
    pieces = []
    for kind, group in groupby(line, key=lambda each: each.kind):
        text = "".join(set_run(each.run) for each in group)
        words = text.rstrip(" ")
        pieces.append(words.join(around[kind]) + text[len(words) :])
    return "".join(pieces).strip()


def _run_as_html(run: TextRun) -> str:
    text = text_of(run.text).replace("\n", "<br/>\n")
    for style in reversed(run.styles):
        text = text.join(tags_of(style))
    return text


def _run_as_markdown(run: TextRun) -> str:
    words = run.text.strip(" ")
    if not words:
        return run.text
    marks = "".join(_IN_MARKDOWN.get(style, "") for style in run.styles)
    styled = marks + escaped(words).replace("\n", " / ") + marks
    return run.text.replace(words, styled, 1)
