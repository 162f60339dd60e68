"""Puts check words into the text that a model is given."""

import textwrap
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from vellum.review import check_words
from vellum.review.proof import Proof

MOST_CHECK_WORDS = 12
SHORTEST_PROVED_DESIGN = 2000
"""In words. A design, plan or team that is shorter needs no check words."""
LONGEST_LINE = 1000
"""Hosts cut longer lines short when a subagent reads a file."""
_CLOSEST_MARKS = 500
"""In characters."""
# Neither holds an example, which a reader could give back without having had the text.
_NOTICE = (
    "Lines that begin with CHECK WORD stand before, among and after what you are to read. They "
    "are no part of it. Note the word in each as you pass it, for you will be asked for them."
)
_REQUEST = (
    "Your reply must also hold the line below, which shows that the text reached you. List only "
    "the words that you came to, and do not guess.\n\n"
    "check_words: [<the word from each CHECK WORD line, in order>]\n"
)


class Brief(NamedTuple):
    """All that a model is given, parted into the work and what stands around it."""

    before: str
    work: str
    after: str
    headings: Sequence[str] = ()
    """How the lines begin at which a reader may say that they stopped, in order."""
    recalled: str = ""
    """The reader's own notes. They follow the first check word, which proves that they came."""

    @property
    def text(self) -> str:
        return f"{self.before}{self.recalled}{self.work}{self.after}"


def between(text: str, first: str, last: str) -> slice:
    """From the first line that is `first` to the last that is `last`, or else the whole text."""
    padded = f"\n{text}\n"
    start = padded.find(f"\n{first}\n")
    end = padded.rfind(f"\n{last}\n")
    return slice(start, end + len(last)) if 0 <= start <= end else slice(0, len(text))


def wrapped(text: str, width: int) -> list[str]:
    """The text's lines, with any that is longer than this broken between words."""
    lines = []
    for line in text.split("\n"):
        pieces = textwrap.wrap(line, width, break_on_hyphens=False) if len(line) > width else ()
        lines += pieces or [line[:width]]
    return lines


def marked(
    brief: Brief, seed: str, *, for_a_file: bool = False, request: str = _REQUEST
) -> tuple[list[str], Proof]:
    """The lines of a brief with check words spread through its work, and what a reply must show."""
    count = min(MOST_CHECK_WORDS, 2 + len(brief.work) // _CLOSEST_MARKS)
    # A paragraph stays whole unless it would make the spread uneven.
    width = LONGEST_LINE if for_a_file else max(LONGEST_LINE, len(brief.work) // count // 2)
    work = wrapped(brief.work.strip("\n"), width)
    opening, closing = _joined(brief.before, _NOTICE), _joined(brief.after, request)
    lines = wrapped(opening, LONGEST_LINE) if for_a_file else opening.split("\n")

    draw = check_words.drawn(seed, f"{brief.text} {_NOTICE} {request}")
    stops = _evenly(work, count)
    words, places = [], []
    for index, line in enumerate([*work, None]):
        if index in stops:
            if lines[-1]:
                lines.append("")
            words.append(next(draw))
            places.append(len(lines))
            lines.append(check_words.line_for(words[-1]))
            if line != "":
                lines.append("")
        if index == 0 and brief.recalled:
            lines.append(f"{brief.recalled}\n")  # One item, so that no heading is found in it.
        if line is not None:
            lines.append(line)
    headings = list(_located(brief.headings, lines, places[0]))
    lines += wrapped(closing, LONGEST_LINE) if for_a_file else closing.split("\n")
    return [*lines, ""], Proof(words, places, check_words.lookalikes(brief.text), headings)


def _joined(*pieces: str) -> str:
    return "\n\n".join(piece.strip("\n") for piece in pieces if piece.strip())


def _evenly(lines: Sequence[str], count: int) -> set[int]:
    """The indexes of the lines before which a word goes. The last is past the end."""
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    stops = {0, len(lines)}
    for step in range(1, count - 1):
        target = starts[-1] * step / (count - 1)
        after = bisect_left(starts, target)
        is_nearer = starts[after] - target < target - starts[after - 1]
        stops.add(after if is_nearer else after - 1)
    return stops


def _located(
    headings: Iterable[str], lines: Sequence[str], start: int
) -> Iterator[tuple[str, int | None]]:
    """Each heading's name, and its line if it has one."""
    for heading in headings:
        found = next((n for n in range(start, len(lines)) if lines[n].startswith(heading)), None)
        if found is not None:
            start = found + 1
        yield heading.lstrip("# "), found
