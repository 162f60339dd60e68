"""A hash of what a page says, whatever its layout and wherever its links' files now lie."""

from collections.abc import Iterator, Sequence

from markdown_it.token import Token

from vellum.core.patterns import regex
from vellum.core.text.decoding import digest
from vellum.desks.board.read.links import is_external
from vellum.desks.board.read.pages import BoardPage
from vellum.desks.board.read.prose import CLICK, HTML_COMMENT, is_mermaid, nfc

# Chinese and Japanese have no spaces, so a line may be wrapped between any two characters.
_UNSPACED = "[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]"
_WRAP = regex(f"(?<={_UNSPACED}) | (?={_UNSPACED})")
_MARKS = {"s_open": "~~", "s_close": "~~", "td_open": "|", "softbreak": " ", "hardbreak": " "}
"""Markup that bears on the meaning: what is struck out, and the column that a word stands in."""


def wording_of(page: BoardPage) -> str:
    """Hashes a page's words and web addresses. Frontmatter and comments are left out."""
    words = " ".join("".join(_pieces(page.prose.tokens)).split())
    return digest(_WRAP.sub("", nfc(words)).encode(errors="replace"))[:16]


def _pieces(tokens: Sequence[Token]) -> Iterator[str]:
    for token in tokens:
        if token.block:
            yield " "
        address = str(token.attrs.get("href") or token.attrs.get("src") or "")
        if address and token.markup != "autolink" and is_external(address):
            yield f" {address} "
        if token.children:
            yield from _pieces(token.children)
        elif token.type == "wikilink":
            # Without a label it shows its file's name, which a relink changes.
            yield "[[]]" if token.content == address else token.content
        elif token.type.startswith("html_"):
            yield HTML_COMMENT.sub("", token.content)
        elif is_mermaid(token):
            yield CLICK.sub("", token.content)
        else:
            yield _MARKS.get(token.type, token.content)
