"""Large files that vellum wrote, or need only copy, lock nobody out."""

import pytest

from tests.support import JOURNAL, Project, chapter, prose
from vellum.core import limits

LIMIT = 100_000


@pytest.fixture(autouse=True)
def small_limit(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", LIMIT)


@pytest.fixture(params=["atlas.pdf", "atlas.md"])
def research(request):
    return f"kb/world/{request.param}", b"Notes on the tides.\n" * (LIMIT // 10)


def test_a_journal_past_the_limit_opens_and_grows(book):
    book.ok("snapshot take", "x" * LIMIT)
    assert book.path(JOURNAL).stat().st_size > LIMIT
    book.ok("snapshot second")
    assert len(book.ok("snapshot list")["snapshots"]) == 2
    book.ok("readiness")


def test_a_snapshot_keeps_large_research_and_puts_it_back(book, research):
    path, data = research
    book.write(path, data)
    book.ok("snapshot first")
    book.write(path, data + b"More.")
    assert [each["file"] for each in book.ok("snapshot diff")["files"]] == [path]
    book.ok("snapshot restore first")
    assert book.path(path).read_bytes() == data


def test_large_research_does_not_stop_a_move(book, research):
    path, data = research
    book.write(path, data)
    book.ok("chapter move 1 4")
    assert prose(1) in book.read(chapter(4))
    assert book.path(path).read_bytes() == data


def test_large_research_does_not_stop_an_update(tmp_path, research):
    book = Project(tmp_path / "imported")
    book.write("draft.md", "".join(f"# Chapter {n}\n\n{prose(n, 40)}\n\n" for n in (1, 2)))
    book.ok("import draft.md --into .")
    book.write(*research)
    book.replace("draft.md", "grey", "green")
    book.ok("import draft.md --update")
    assert "green" in book.read(chapter(1))
