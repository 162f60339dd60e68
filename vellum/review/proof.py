"""Whether a reader really had the text: its check words, and what its host saw it read."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.wording import listed

_MOST_STRAYS = 12
"""A longer list of wrong words is a guess."""
_USUAL_CAUSE = "The usual cause is a model whose context is too small."
_REMEDY = (
    "Give the model a larger context, or have it read in sittings: "
    "`vellum config set readers.NAME.context_words 2000`."
)

LinesRead = Sequence[tuple[str, int, int]]
"""Each read of a packet's file: its path, the first line, from 1, and the number of lines."""


class UnprovedError(VellumError):
    """A reply is well formed, but does not show that its reader had the text."""

    verdict = ""
    """What the reply said, if that was unkind. It is shown, though it does not count."""


class Proof(NamedTuple):
    """What a reply is held against. It is plain data, and its lines count from 0."""

    words: Sequence[str]
    lines: Sequence[int]
    """The line of each word."""
    lookalikes: Sequence[str] = ()
    headings: Sequence[tuple[str, int | None]] = ()
    """Each place at which a reader may stop, with its line if it is in this text."""
    files: Sequence[tuple[str, int, int]] = ()
    """For a subagent, each file's path, its first line, and the first line after it."""

    def require_words(self, given: Collection[str], stopped_at: int | None = None) -> None:
        """Raises unless these hold the first word, the last, and all but one between.

        `stopped_at` is the index of a heading. The last word is then the last before it.
        It is negative for a heading that came before this text.
        """
        reach = self._reach(stopped_at)
        due = [word for word, line in zip(self.words, self.lines, strict=True) if line <= reach]
        missing = [index for index, word in enumerate(due) if word not in given]
        if len(set(given) - {*self.words, *self.lookalikes}) > _MOST_STRAYS:
            cause = "The reply's check words are a guess: it lists many that it was never sent."
        elif not given:
            cause = "The reply lists no check words, so nothing shows that the text arrived."
        elif len(missing) > 1 or 0 in missing or len(due) - 1 in missing:
            cause = (
                f"The reply lacks {len(missing)} of {len(due)} check words, so "
                f"{listed(self._gaps(missing, len(due)))} never arrived."
            )
        else:
            return
        raise UnprovedError(f"{cause} {_USUAL_CAUSE}", _REMEDY)

    def require_lines(self, read: LinesRead, stopped_at: int | None = None) -> None:
        """Raises unless the reads that the host reported cover the text.

        A packet with no check words is short, and is due whole.
        """
        if not read:
            raise UnprovedError("The subagent opened nothing of its packet.")
        begin, reach = 0, self.files[-1][2] - 2  # The line after the last line end is empty.
        if self.words:
            begin, reach = self.lines[0], self._reach(stopped_at)
        for path, start, end in self.files:
            due = range(max(start, begin), min(end, reach + 1))
            unread = {line - start + 1 for line in due}
            for file, first, count in read:
                if file == path:
                    unread = {line for line in unread if not first <= line < first + count}
            if unread:
                raise UnprovedError(
                    f"The subagent did not read all of its packet: it left out {len(unread)} of "
                    f"the lines of {path}, from line {min(unread)}."
                )

    def _reach(self, stopped_at: int | None) -> int:
        """The last line that the reader must have had."""
        if stopped_at is not None and stopped_at < 0:
            return self.lines[0]
        if stopped_at is not None and stopped_at < len(self.headings):
            line = self.headings[stopped_at][1]
            if line is not None:
                return line
        return self.lines[-1]

    def _gaps(self, missing: Sequence[int], due: int) -> Iterator[str]:
        """Names each stretch of the text whose words are missing."""
        last = len(self.words) - 1
        for _, pairs in groupby(enumerate(missing), key=lambda pair: pair[1] - pair[0]):
            run = [index for _, index in pairs]
            start, end = max(run[0] - 1, 0), min(run[-1] + 1, last)
            if len(run) == due:
                yield "the text"
            elif run[0] == 0 and end == last:
                yield "the start of the text, and nearly all the rest,"
            elif run[0] == 0:
                yield f"the start of the text (up to {self._place(end)})"
            elif run[-1] == last:
                yield f"the end of the text (from {self._place(start)})"
            else:
                yield f"the middle of the text ({self._place(start)} to {self._place(end)})"

    def _place(self, index: int) -> str:
        """How far into the text a word stands, and under which heading."""
        share = f"{round(100 * index / (len(self.words) - 1))}%"
        line = self.lines[index]
        above = [name for name, at in self.headings if at is not None and at <= line]
        return f"{share}, in “{above[-1]}”" if above else share
