"""Reads that the last release stored keep their verdicts, and ask once for titles and matter.

The book has reads by people and by a model, two carries, a report from elsewhere, a `--since`
packet that is still out, titles, a dedication and an epilogue of 600 words.
"""

import shutil
from pathlib import Path

import pytest

from tests.book.coverage.novel import Novel
from tests.support import BETA, BLIND, chapter
from vellum.core.storage.change import changing
from vellum.core.storage.journal import Recorder, load_journal
from vellum.desks.book.reads.events import ReportSeen

RELEASED = Path(__file__).parents[1] / "released" / "v1-reads"


@pytest.fixture
def old(tmp_path):
    return Novel(Path(shutil.copytree(RELEASED, tmp_path / "old")))


def test_its_verdicts_stand_and_one_carry_opens_it(old):
    reads = old.json("provenance").data["reads"]
    assert [read["verdict"] for read in reads] == ["ENGAGED", "STALLED", "ENGAGED", "PASS"]
    assert all(reason.endswith("-stale") for reason in old.shut_by())
    assert old.carries()
    assert "A colour." in old.read("export/manifest.md")


def test_a_try_that_it_knew_only_by_a_new_transcript_stays_in_the_history(old):
    def history():
        return next(r["history"] for r in old.json("provenance").data["reads"] if r["chapter"] == 4)

    before = history()
    with changing(old.root) as change:
        seen = load_journal(change.files, "book").of(ReportSeen)[0].read(ReportSeen)
        Recorder(change, "book").add(seen._replace(cited="0" * 64))
    assert history() == [*before, "ENGAGED"]


def test_that_carry_does_not_cover_a_rewritten_chapter(old):
    old.insert(1, 2, 3)
    assert not old.carries()


def test_a_second_long_epilogue_cannot_be_carried(old):
    assert old.carries()
    old.add_matter("second-epilogue", 600)
    assert not old.carries()
    old.says("Dot", "changes", "OK")
    assert old.shut_by() == []


@pytest.mark.parametrize(("words", "carries"), [(40, True), (60, False)])
def test_its_epilogue_then_has_a_chapters_allowance(old, words, carries):
    assert old.carries()
    old.append("manuscript/back-matter/epilogue.md", f"\n{old.paragraph(words)}\n")
    assert old.carries() == carries


def test_its_carries_hold_only_for_the_wording_that_was_signed_for(old):
    assert old.carries()
    old.replace(chapter(2), "green", "blue")
    assert old.shut_by() == ["beta-stale", "blind-chapter-02-stale"]


@pytest.mark.parametrize("is_carried_first", [False, True])
def test_its_packet_that_was_still_out_is_taken(old, is_carried_first):
    if is_carried_first:
        old.carry()
    old.json("read record beta --reader Ann answers.md")
    assert "score: 9.5" in old.read(BETA)
    if not is_carried_first:
        old.carry()
    assert old.shut_by() == []


def test_the_report_that_it_saw_counts_as_adopted_until_it_is_stamped_anew(old):
    assert old.carries()
    old.replace(BLIND, "2025-03-01", "2025-04-01")
    assert old.shut_by() == ["blind-chapter-04-unadopted"]


def test_later_edits_can_be_carried_too(old):
    assert old.carries()
    old.replace(chapter(1), "grey", "red")
    assert old.carries()
