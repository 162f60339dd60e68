"""What vellum took an answer to say, for the author to check against what the reader wrote."""

from collections.abc import Iterator
from typing import NamedTuple

from vellum.core.wording import counted, shortened
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.assessment import Assessment
from vellum.desks.book.reads.awaiting import chapter_as_sent
from vellum.desks.book.reads.history import day_of
from vellum.desks.book.reads.legend import as_printed
from vellum.desks.book.reads.packet.message_form import packet_code
from vellum.desks.book.reads.subject import Subject
from vellum.review.recording import Dispatch


class Understood(NamedTuple):
    """One answer, as it was understood."""

    file: str
    """Empty if the answers were typed in."""
    subject: Subject
    sent: Dispatch
    found_by: str
    """`named` if it names its packet, `last` for the reader's last one, or `present` for none."""
    said: Assessment
    is_new: bool = True
    """False if it had been recorded before."""
    doubts: tuple[str, ...] = ()
    left_out: int = 0
    """How many lines of quoted mail are no part of it."""
    is_cover: bool = False

    @property
    def reach(self) -> str:
        said = self.said
        for file, words in (
            (said.stopped_at, "put it down"),
            (said.ran_out_at, "ran out of time"),
            (said.so_far, "still reading"),
        ):
            if file is not None:
                is_placed = file and self.subject.is_beta
                return f"{words} in {chapter_as_sent(self.sent, file)}" if is_placed else words
        return "to the end" if said.axes or (said.verdict and not self.subject.is_beta) else ""

    def put_downs(self, book: Book) -> list[str]:
        points = self.said.put_downs
        return [as_printed(book, each) if self.subject.is_beta else each for each in points]

    def rows(self, book: Book) -> Iterator[tuple[str, str]]:
        """Yields each thing that was understood, after its label."""
        said = self.said
        packet = f"{packet_code(self.sent)}, of {day_of(self.sent.record)}"
        packets = {"last": f"{packet} (their last)", "present": "none, so the text as it is now"}
        yield "Packet", packets.get(self.found_by, packet)
        yield "How far", self.reach or "not said"
        scores = ", ".join(f"{name} {score:g}" for name, score in said.axes.items())
        if not self.subject.is_beta:
            yield "Verdict", said.verdict or "none"
        if self.subject.is_beta or scores:
            yield "Scores", f"{said.mean:g} overall" if said.is_overall else scores or "none"
        if said.put_downs:
            yield "Put down", "; ".join(map(shortened, self.put_downs(book)))
        if self.left_out:
            yield "Left out", f"{counted(self.left_out, 'line')} of quoted mail"

    def to_json(self, book: Book) -> dict[str, object]:
        said = self.said
        return {
            "file": self.file or None,
            "new": self.is_new,
            "packet": self.sent.id,
            "packet_found_by": self.found_by,
            "reach": self.reach or None,
            "so_far": said.so_far is not None,
            "verdict": said.verdict or None,
            "overall": said.mean if said.is_overall else None,
            "axes": said.axes,
            "put_downs": self.put_downs(book),
            "doubts": list(self.doubts),
            "quoted_lines": self.left_out,
        }
