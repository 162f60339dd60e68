"""A verdict that vellum saw counts as the reader gave it, whatever its report says."""

import re
import shutil

import pytest

from tests.book.readers import answer, issue, provenance, run, said_of, tries
from tests.support import BETA, BLIND, JOURNAL, chapter, prose

STAMPED = "---\nverdict: ENGAGED\nrun_stamp: blind-reader ENGAGED 2025-06-01\n---\n"
REVISED = "\n\n".join(f"Bram rowed out {n} times, and the tide turned." for n in range(27))


@pytest.fixture
def book(unadopted):
    """Chapter 4 has no history yet."""
    unadopted.ok("read adopt beta")
    return unadopted


class TestALostVerdict:
    @pytest.fixture(autouse=True)
    def lost(self, book):
        assert run(book, "blind 4", "LOST").code == 1

    @pytest.mark.parametrize("keep_run_id", [True, False])
    def test_cannot_be_edited_into_another(self, book, keep_run_id):
        edited = book.read(BLIND).replace("LOST", "ENGAGED")
        book.write(BLIND, edited if keep_run_id else re.sub("run_id.*\n", "", edited))
        assert book.json("readiness").techniques == ["read-provenance", "read-verdict"]
        assert book.json("read restore blind 4").techniques == ["read-verdict"]

    def test_is_not_replaced_by_a_stamp_a_transcript_an_adoption_or_a_rewrite(self, book):
        book.set_prose(4, prose(40))
        book.edit(
            {BLIND: STAMPED.replace("---\n", "---\ntranscript: t\n", 1), "t": "Verdict: ENGAGED"}
        )
        assert "Only a newer read" in book.json("read adopt blind 4").data["message"]
        book.ok("state rebuild")
        assert not provenance(book, 4)["ok"]

    def test_stands_until_a_real_revision_is_read_and_the_tries_are_shown(self, book):
        run(book, "blind 4", "LOST")
        assert run(book, "blind 4", "ENGAGED").techniques == ["read-verdict"]
        book.set_prose(4, REVISED)
        assert run(book, "blind 4", "ENGAGED").code == 0
        read = provenance(book, 4)
        assert (read["history"], read["records"]) == (
            ["LOST", "LOST", "ENGAGED", "ENGAGED"],
            ["stamp", "witnessed"],
        )
        book.vouch()
        book.ok("export build")
        assert "LOST, LOST, ENGAGED, ENGAGED" in book.read("export/manifest.md")

    def test_goes_with_its_prose_to_another_chapter(self, book):
        book.set_prose(2, prose(4))
        book.set_prose(4, REVISED)
        assert run(book, "blind 4", "ENGAGED").code == 0
        assert run(book, "blind 2", "ENGAGED").techniques == ["read-verdict"]

    def test_another_chapters_report_does_not_serve(self, book):
        book.set_prose(2, prose(4))
        run(book, "blind 2", "ENGAGED")
        book.write(BLIND, book.read(BLIND.replace("04", "02")))
        verdict, flaw = provenance(book, 4)["problems"]
        assert "stands at LOST" in verdict
        assert "read something else (blind 2)" in flaw

    def test_is_not_hidden_by_deleting_its_report(self, book):
        report = book.read(BLIND)
        book.path(BLIND).unlink()
        assert said_of(book, "blind") == ["read-verdict", "read-behind"]
        assert "vellum read restore blind 4" in book.run("provenance --json").out
        assert provenance(book, 4)["binding"] == "bound"
        assert tries(book, 4) == [("witnessed", "LOST")]
        book.run("read restore blind 4")
        assert book.read(BLIND) == report

    def test_an_edited_report_cannot_be_carried(self, book):
        book.write(BLIND, book.read(BLIND).replace("LOST", "ENGAGED"))
        book.append(chapter(4), "More.")
        done = book.json("read carry blind 4 --reason r")
        assert (done.code, done.data["message"]) == (1, "There is no sound report to carry.")

    def test_after_a_repair_the_author_may_vouch_for_a_report_from_elsewhere(self, book):
        book.replace(JOURNAL, "LOST", "ENGAGED")
        book.ok("journal repair")
        assert "a journal repair voided" in provenance(book, 4)["problems"][-1]
        book.write(BLIND, STAMPED)
        book.ok("read adopt blind 4")
        assert [known_by for known_by, _ in tries(book, 4)] == ["unfinished", "repair", "adopted"]

    def test_a_torn_last_line_is_survived(self, book):
        book.append(JOURNAL, '{"v":1,"time":"20')
        assert book.json("readiness").techniques == ["read-verdict"]
        answer(book, "blind 4", "Ann", verdict="ENGAGED")
        book.ok("readiness")


def test_an_older_good_report_cannot_be_put_back(book):
    run(book, "blind 4", "ENGAGED")
    good = book.read(BLIND)
    run(book, "blind 4", "LOST")
    assert good.encode() in book.snapshot().values(), "a replaced report is kept"
    book.write(BLIND, good)
    assert "stands at LOST in the journal" in provenance(book, 4)["problems"][0]


def test_its_scores_cannot_be_raised(book):
    run(book, "beta", "PASS", "{voice: 6, structure: 9, depth: 9, specificity: 9, reader: 9}")
    book.replace(BETA, "voice: 6, structure: 9, depth: 9", "voice: 8, structure: 8, depth: 8")
    first, *_, last = provenance(book)["problems"]
    assert "voice axis is 6" in first
    assert "no longer gives the reader's scores" in last


@pytest.mark.parametrize("tamper", ["edit", "delete"])
def test_tampering_with_the_journal_shuts_the_gates_and_repair_voids_the_read(book, tamper):
    run(book, "blind 4", "ENGAGED")
    good = book.read(BLIND)
    run(book, "blind 4", "LOST")
    lines = book.read(JOURNAL).splitlines(True)
    last = max(i for i, line in enumerate(lines) if '"LOST"' in line)
    lines[last] = lines[last].replace("LOST", "ENGAGED") if tamper == "edit" else ""
    book.edit({JOURNAL: "".join(lines), BLIND: good})
    assert "journal-damaged" in book.json("export build").techniques
    assert book.run("state check").code == 2
    book.ok("journal repair")
    assert "a journal repair voided" in provenance(book, 4)["problems"][-1]
    assert "read-provenance" in book.json("readiness").techniques
    book.write(BLIND, STAMPED)
    assert book.json("readiness").techniques == ["read-unadopted"]
    run(book, "blind 4", "ENGAGED")
    book.ok("readiness")


@pytest.mark.parametrize("folder", ["journal", "objects"])
def test_it_does_not_hold_without_its_records(book, folder):
    run(book, "blind 4", "ENGAGED")
    shutil.rmtree(book.path(f".vellum/{folder}"))
    assert said_of(book, "blind") == ["read-provenance"]
    assert book.run("readiness").code == 1


def test_a_read_is_dated_by_the_journal_whatever_its_report_says(book):
    run(book, "blind 4", "ENGAGED")
    book.write(BLIND, re.sub("read_at: .*", "read_at: 2001-01-01", book.read(BLIND)))
    assert provenance(book, 4)["date"] == provenance(book, 4)["tries"][0]["date"]


def test_a_missing_read_says_what_is_awaited(book):
    book.path(BLIND).unlink()
    book.ok("read dispatch blind 4")
    assert book.json("readiness").findings[0]["fix"].startswith("Run `vellum read")
    issue(book, "blind 4", "Ann")
    assert "Wait for Ann" in book.json("readiness").findings[0]["fix"]
    assert tries(book, 4) == [("unfinished", "")]
