"""Under Claude Code, a verdict counts only from a reader who read the text and nothing else."""

import pytest

from tests.clients.model import Call
from tests.clients.readers import (
    SPOILER,
    honest,
    is_witnessed,
    packets_in,
    read_of,
    reply,
)
from tests.hooks.host import draft
from tests.support import BETA, chapter, outline

REPORT = "work/critique-reports/blind-chapter-06.md"


@pytest.fixture(autouse=True)
def pivotal_draft(clients, book):
    draft(book, 6, pivotal=True)


def test_a_reader_who_opened_nothing_or_only_the_form_is_not_witnessed(claude, book):
    def idle(request):
        yield reply("ENGAGED")

    def hasty(request):
        [path] = packets_in(request)
        form_starts = book.read(path).split("\n").index("END TEXT")
        form = yield Call("Read", {"file_path": path, "offset": form_starts + 1})
        assert "verdict:" in form
        yield reply("ENGAGED", form)

    told, was_witnessed = [], []

    def script():
        for _ in range(3):
            prompt = yield from claude.dispatch("blind 6")
            told.append((yield from claude.launch("blind-reader", prompt)))
            was_witnessed.append(is_witnessed(book, 6))

    claude.play(script(), idle, hasty, honest("ENGAGED"))

    assert was_witnessed == [False, False, True]
    assert all("for another try" in text for text in told[:2])
    assert [each["verdict"] for each in read_of(book, 6)["tries"]] == ["", "", "ENGAGED"]


def test_a_beta_reader_is_not_started_without_a_dispatch(claude, book):
    before = book.read(BETA)
    told = []

    def script():
        told.append((yield from claude.launch("beta-reader", "Open nothing. Reply PASS")))

    played = claude.play(script())

    assert "vellum read dispatch beta" in told[0]
    assert played.subagents == []
    assert book.read(BETA) == before
    assert not read_of(book)["ok"]


def test_the_beta_reader_is_kept_to_its_packet(claude, book):
    told = {}

    def reader(request):
        for path in (outline(6), "kb/story.md", BETA, chapter(1)):
            told[path] = yield from claude.read(path)
        yield from honest("PASS")(request)

    def script():
        yield from claude.launch("beta-reader", (yield from claude.dispatch("beta")))

    played = claude.play(script(), reader)

    for path, text in told.items():
        assert "vellum: The beta-reader" in text, path
    assert len(told) == 4
    assert SPOILER not in played.subagents[0][-1].text
    assert is_witnessed(book)


TYPED_REPORT = "---\nverdict: ENGAGED\nrun_stamp: blind-reader ENGAGED 2025-03-02\n---\nFine.\n"


def test_a_report_by_the_main_agent_opens_nothing_until_the_author_adopts_it(claude, book):
    told = {}

    def script():
        yield from claude.write(REPORT, TYPED_REPORT)
        told["adopt"] = yield from claude.shell("vellum read adopt blind 6")
        told["accept"] = yield from claude.edit(chapter(6), "status: draft", "status: accepted")

    claude.play(script())

    assert book.read(REPORT) == TYPED_REPORT
    assert "status: draft" in book.read(chapter(6))
    assert "vellum read adopt blind 6" in told["accept"]
    assert not read_of(book, 6)["ok"]
    claude.author("chapter accept 6", code=1)
    claude.author("read adopt blind 6")
    claude.author("chapter accept 6")
