"""`state check` and `readiness`."""

from collections.abc import Iterator
from pathlib import Path

from bench import books
from bench.harness import VELLUM, Job, Row, against_bare, interleaved
from vellum.core.storage.change import changing
from vellum.core.storage.journal import Recorder
from vellum.desks.book.model import layout
from vellum.review import recording
from vellum.review.recording import Route
from vellum.review.seal import Seal


def _readiness(root: Path) -> Job:
    return Job([VELLUM, "readiness"], root, books.editor(root), exit_code=1)


def _with_reads(root: Path, count: int) -> Path:
    """A long history: each failed try is a dispatch and its failure."""
    books.novel(root)
    with changing(root) as change:
        recorder = Recorder(change, layout.STREAM)
        for _ in range(count // 2):
            sent = recording.dispatch(
                recorder, "beta", "beta-reader", Seal(()), route=Route.COMMAND, reader="m"
            )
            recording.fail(recorder, sent, "It timed out.", "")
    return root


def _journal_row(scratch: Path, runs: int) -> Row:
    jobs = [_readiness(_with_reads(scratch / f"journal-{n}", n)) for n in (1_000, 10_000)]
    small, large = interleaved(jobs, runs)
    name = "`readiness`, 10,000 journal records"
    return Row(name, large.seconds / small.seconds, "1,000", 12, large, small.megabytes * 12)


def rows(scratch: Path, runs: int) -> Iterator[Row]:
    novel, epic = books.novel(scratch / "novel"), books.epic(scratch / "epic")
    check = Job([VELLUM, "state", "check", "3"], novel, books.editor(novel))
    yield against_bare("`state check`, novel", check, 8, runs)
    yield against_bare("`readiness`, novel", _readiness(novel), 14, runs)
    yield against_bare("`readiness`, epic", _readiness(epic), 40, runs, memory=150)
    if real := books.war_and_peace(scratch / "war-and-peace"):
        yield against_bare("`readiness`, War and Peace", _readiness(real), 40, runs, memory=150)
    yield _journal_row(scratch, runs)
    tenfold = books.make_book(scratch / "tenfold", books.generated_prose(400, 1_200_000), 2000)
    small, large = interleaved([_readiness(novel), _readiness(tenfold)], runs)
    name = "`readiness`, ten times the novel"
    yield Row(name, large.seconds / small.seconds, "the novel", 12, large, small.megabytes * 12)
