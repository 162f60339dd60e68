"""Rewrites what spans whole lines: tables, callouts, line blocks and underlined headings."""

import re

from vellum.core.patterns import regex
from vellum.desks.book.prose.comments import GAP
from vellum.desks.book.prose.foreign.masking import bare, masked

CELL_MARK = "·"
"""Is printed between the cells of a row."""
CALLOUT = regex(r"[> \t]*>[ \t]*(?P<marker>\[!(?P<kind>[^\W\d][\w-]*)(?:\|[^\]]*)?\][+-]?)[ \t]*")

_TABLE_RULE = regex(r"(?=.*\|)\|? *+:?-++:? *+(?:\| *+:?-++:? *+)*+\|?")
_CELL_EDGE = regex(r"\[\[[^][]*\]\]|\\\||(\|)")
_QUOTING = f"> \t{GAP}"
_LONGEST_HEADING = 100


def without_rows(text: str) -> tuple[str, set[int]]:
    """The text rewritten, and the lines, from 0, that open a block with no blank line above."""
    has_callout = "[" in text and "[!" in text
    if not (has_callout or "|" in text or "=" in text):
        return text, set()
    rows = _Rows(text)
    at = 0
    while at < len(rows.shown):
        at = rows.rewrite(at)
    return "\n".join(rows.lines[:-1]), rows.starts


class _Rows:
    """A text's lines as they are rewritten, beside what each showed. Both end in an empty one."""

    def __init__(self, text: str) -> None:
        self.lines = [*text.split("\n"), ""]
        self.shown = [*map(bare, masked(text).split("\n")), ""]
        self.starts: set[int] = set()

    def rewrite(self, at: int) -> int:
        """Rewrites whatever begins on this line, and returns the line after it."""
        line = self.shown[at]
        if not line:
            return at + 1
        below = self.shown[at + 1]
        if "|" in line and _TABLE_RULE.fullmatch(below.lstrip(_QUOTING)):
            return self._table(at)
        if self._is_barred(at) and self._is_barred(at + 1) and not self.shown[at - 1]:
            return self._line_block(at)
        if callout := CALLOUT.match(line):
            self._callout(at, callout["marker"])
        elif below.startswith("===") and not below.strip("=") and self._may_be_heading(at):
            self.lines[at] = f"# {self.lines[at].lstrip()}"
            self.lines[at + 1] = GAP
        return at + 1

    def _is_barred(self, at: int) -> bool:
        return self.shown[at].lstrip(_QUOTING)[:2] in ("|", "| ")

    def _callout(self, at: int, marker: str) -> None:
        """Leaves a quotation, with the callout's title as its first paragraph."""
        self.lines[at] = self.lines[at].replace(marker, "", 1)
        self.starts |= {at, at + 1}
        if not bare(self.lines[at]).strip(_QUOTING):
            # As if in a comment that ends below, so that the marker moves with what it marks.
            self.lines[at] = GAP
            below = at + 1
            while self.shown[below] and not self.shown[below].strip(_QUOTING):
                self.lines[below] = GAP
                below += 1
            if self.shown[below]:
                self.lines[below] = f"{GAP}{self.lines[below]}"

    def _may_be_heading(self, at: int) -> bool:
        """Tells a heading from a sentence above a rule, and from a line in a box of rules."""
        line = self.shown[at]
        is_sentence = line.endswith((".", ",", ":", '"', "”")) and not line.endswith("...")
        is_marked = line[0] in "#>=" or not any(map(str.isalnum, line))
        return not (self.shown[at - 1] or is_sentence or is_marked or len(line) > _LONGEST_HEADING)

    def _table(self, first: int) -> int:
        """Sets a table off, a row to a line."""
        end = first + 2
        while "|" in self.shown[end]:
            end += 1
        for at in range(first, end):
            row = f" {CELL_MARK} ".join(_cells(self.lines[at]))
            if at == first + 1 or not bare(row):
                self.lines[at] = GAP
            else:
                self.lines[at] = f"> {row}  "
        self.starts |= {first, end}
        return end

    def _line_block(self, first: int) -> int:
        """Sets off pandoc's verse, whose every line opens with a bar."""
        end = first
        while self._is_barred(end):
            end += 1
        if self.shown[end] or any(line.count("|") > 1 for line in self.shown[first:end]):
            return end
        for at in range(first, end):
            words = self.lines[at].partition("|")[2].strip()
            self.lines[at] = f"> {words}  " if words else ">"
        return end


def _cells(row: str) -> list[str]:
    def parted(edge: re.Match[str]) -> str:
        return "\n" if edge[1] else edge[0].replace("\\|", "|")

    cells = _CELL_EDGE.sub(parted, row.lstrip(_QUOTING)).split("\n")
    return [cell.strip() for cell in cells if cell.strip()]
