"""A report that vellum did not write counts only on the author's word, for one text."""

import os
import shutil

import pytest

from tests.book.readers import provenance, run, said_of, tries
from tests.support import BETA, BLIND, JOURNAL, chapter, prose

STAMPED = "---\nverdict: ENGAGED\nrun_stamp: blind-reader ENGAGED 2025-06-01\n---\n"
CITING = "---\nverdict: ENGAGED\ntranscript: run.txt\n---\n"


@pytest.mark.parametrize(
    ("command", "code"), [("state rebuild", 0), ("chapter finalize 1", 0), ("export build", 1)]
)
def test_no_writing_command_makes_it_open_a_gate(unadopted, command, code):
    assert unadopted.run(command).code == code
    assert provenance(unadopted, 4)["binding"] == "unbound"
    assert unadopted.json("readiness").techniques == ["read-unadopted"]


@pytest.mark.parametrize("command", ["state rebuild", "chapter finalize 1"])
def test_it_is_noted_once_by_a_writing_command(unadopted, command):
    assert provenance(unadopted, 4)["first_seen"] is None
    unadopted.ok(command)
    assert provenance(unadopted, 4)["first_seen"]
    journal = unadopted.read(JOURNAL)
    unadopted.ok(command)
    assert unadopted.read(JOURNAL) == journal


def test_once_adopted_it_goes_stale(book):
    book.ok("export build")
    book.append(chapter(4), "More.")
    assert (provenance(book, 4)["binding"], provenance(book)["binding"]) == ("stale", "stale")


@pytest.fixture
def stale(book):
    book.set_prose(4, prose(40))
    return book


def test_a_retyped_stamp_never_renews_it_but_the_author_can_adopt_a_new_one(stale):
    assert stale.run("read adopt blind 4").code == 1
    stale.write(BLIND, STAMPED)
    stale.ok("state rebuild")
    assert said_of(stale, "blind") == ["read-unadopted"]
    stale.ok("read adopt blind 4")
    assert [provenance(stale, 4)[field] for field in ("ok", "binding", "adopted")] == [
        True,
        "unbound",
        True,
    ]


def test_a_report_with_no_provenance_cannot_be_adopted(stale):
    stale.write(BLIND, "---\nverdict: ENGAGED\n---\n")
    before = stale.snapshot()
    assert (stale.run("read adopt blind 4").code, stale.snapshot()) == (1, before)


def test_a_transcript_renews_nothing_unadopted_and_its_copy_outlives_it(stale, tmp_path):
    transcript = tmp_path / "run.txt"
    transcript.write_text("It held.\nVerdict: ENGAGED\n")
    stale.write(BLIND, f"---\nverdict: ENGAGED\ntranscript: {transcript}\n---\n")
    stale.ok("state rebuild")
    assert said_of(stale, "blind") == ["read-unadopted"]
    stale.ok("read adopt blind 4")
    assert str(tmp_path) not in stale.read(JOURNAL)
    transcript.unlink()
    assert provenance(stale, 4)["ok"]
    stale.append(chapter(4), "More.")
    transcript.write_text("I read it again.\nVerdict: ENGAGED\n")
    stale.ok("state rebuild")
    assert provenance(stale, 4)["binding"] == "stale"


def test_it_may_be_adopted_after_it_was_noted(unadopted):
    unadopted.ok("state rebuild")
    assert not provenance(unadopted, 4)["adopted"]
    unadopted.ok("read adopt blind 4")
    assert provenance(unadopted, 4)["adopted"]
    assert tries(unadopted, 4) == [("seen", "ENGAGED")], "one read is shown once"


def test_each_verdict_that_it_has_had_is_shown_and_none_renews_it(stale):
    stale.write(BLIND, STAMPED.replace("ENGAGED", "STALLED"))
    for _ in ("before it is noted", "and after"):
        assert provenance(stale, 4)["history"] == ["ENGAGED", "STALLED"]
        assert said_of(stale, "blind") == ["read-verdict", "read-unadopted"]
        stale.ok("state rebuild")


def test_once_deleted_it_can_be_neither_adopted_nor_restored(stale):
    stale.path(BLIND).unlink()
    assert stale.run("read adopt blind 4").code == 1
    assert "has no verdict" in stale.run("read restore blind 4").err
    assert tries(stale, 4) == [("adopted", "ENGAGED")]
    assert provenance(stale, 4)["first_seen"] is None


@pytest.mark.parametrize(
    ("fields", "date", "records"),
    [
        ("run_stamp: blind-reader ENGAGED 2025-06-01", "2025-06-01", ["stamp"]),
        (
            "read_at: 2025-05-30\n"
            "run_stamp: blind-reader (single-agent fallback) ENGAGED 2025-06-01",
            "2025-05-30",
            ["fallback"],
        ),
    ],
)
def test_it_is_described_by_its_own_fields(book, fields, date, records):
    book.write(BLIND, f"---\nverdict: ENGAGED\n{fields}\n---\n")
    read = provenance(book, 4)
    assert (read["reader"], read["date"], read["records"]) == ("blind-reader", date, records)


@pytest.fixture
def cited(unadopted):
    unadopted.edit({BLIND: CITING, "run.txt": "Verdict: ENGAGED"})
    unadopted.ok("read adopt --all")
    return unadopted


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ({"run.txt": "Verdict: LOST"}, "the last verdict is LOST"),
        ({BLIND: ("run.txt", "other.txt")}, "that is missing"),
    ],
)
def test_the_copy_stands_in_only_for_its_own_transcript_once_gone(cited, edits, cause):
    cited.edit(edits)
    assert cause in provenance(cited, 4)["problems"][0]


def test_a_transcript_of_another_verdict_renews_nothing(cited):
    cited.edit({"run.txt": "Verdict: LOST", chapter(4): ("grey", "red")})
    assert provenance(cited, 4)["binding"] == "stale"


def test_a_transcript_is_not_new_again_when_its_copy_is_lost(cited):
    shutil.rmtree(cited.path(".vellum/objects"))
    cited.append(chapter(4), "More.")
    assert provenance(cited, 4)["binding"] == "stale"


def test_a_transcript_that_was_adopted_goes_stale_too(book):
    book.edit({BLIND: CITING, "run.txt": "Verdict: ENGAGED"})
    book.ok("read adopt blind 4")
    book.append(chapter(4), "More.")
    assert provenance(book, 4)["binding"] == "stale"


def test_a_second_report_is_a_second_try_and_a_longer_transcript_is_not(cited):
    cited.write("run.txt", "Verdict: ENGAGED\nThanks!")
    cited.ok("state rebuild")
    assert len(tries(cited, 4)) == 1
    cited.edit({"again.txt": "Again.\nVerdict: ENGAGED", BLIND: ("run.txt", "again.txt")})
    cited.ok("read adopt blind 4")
    assert len(tries(cited, 4)) == 2


@pytest.mark.skipif(os.name == "nt", reason="needs a named pipe")
def test_a_transcript_that_is_a_pipe_is_not_waited_for(book):
    book.write(BLIND, CITING)
    os.mkfifo(book.path("run.txt"))
    assert "not a regular file" in provenance(book, 4)["problems"][0]


def test_require_bound_reads_is_not_met_by_a_carry(book):
    book.configure(require_bound_reads=True)
    assert book.json("readiness").techniques == ["read-unbound"]
    book.append(chapter(4), "More.")
    book.run("read carry blind 4 --reason r")
    assert (provenance(book, 4)["binding"], provenance(book, 4)["ok"]) == ("carried", False)
    run(book, "blind 4", "ENGAGED")
    assert provenance(book, 4)["ok"]


def test_every_report_is_shown_and_only_those_that_a_gate_needs_must_hold(book):
    optional = BLIND.replace("04", "2")
    book.write(optional, STAMPED.replace("ENGAGED", "LOST"))
    reads = book.ok("provenance")["reads"]
    assert [(read["file"], read["required"]) for read in reads] == [
        (optional, False),
        (BLIND, True),
        (BETA, True),
    ]
