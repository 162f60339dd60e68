"""A verdict counts only for the text that was read, and only as the reader gave it."""

import json
import os
import re
import shutil
import subprocess
import textwrap
from datetime import UTC, datetime

import pytest

from tests.book.readers import answer, issue, provenance, run
from tests.support import AXES, BETA, BLIND, JOURNAL, Project, chapter, prose, tool

SENTENCE = "One of Sherlock Holmes’s defects"
STAMPED = "---\nverdict: ENGAGED\nrun_stamp: blind-reader ENGAGED 2025-06-01\n---\n"
CITING = "---\nverdict: ENGAGED\ntranscript: run.txt\n---\n"
WEAK = "{voice: 7, structure: 7, depth: 7, specificity: 7, reader: 7}"


def said_of(book, stem):
    """The technique of every finding about one read, notes included."""
    found = book.json("provenance").data["findings"]
    return [f["technique"] for f in found if f["key"].startswith(f"reader:{stem}")]


def tries(book, number=None):
    return [(each["known_by"], each["verdict"]) for each in provenance(book, number)["tries"]]


@pytest.fixture
def read_hound(hound):
    book = hound()
    for subject, verdict in (("blind 12", "ENGAGED"), ("blind 14", "ENGAGED"), ("beta", "PASS")):
        assert run(book, subject, verdict).code == 0
    return book


def rewrite(book, number, start, end):
    """Replace some of a chapter's words with as many others."""
    head, fence, body = book.read(chapter(number)).partition("\n---\n")
    words = body.split(" ")
    words[start:end] = [f"new{index}" for index in range(start, end)]
    book.write(chapter(number), head + fence + " ".join(words))


class TestOnTheHound:
    def test_one_sentence_shuts_the_export_until_it_is_carried(self, read_hound):
        book = read_hound
        book.replace(chapter(14), SENTENCE, "One of Sherlock Holmes’s many faults")
        assert book.json("export build").keys == [
            "reader:beta-stale",
            "reader:blind-chapter-14-stale",
        ]
        shown = book.run("read diff blind 14").out
        assert "One of Sherlock Holmes’s [-defects-]{+many faults+}--if, indeed" in shown
        assert "2 of the 208 allowed" in shown
        for subject in ("blind 14", "beta"):
            book.ok(f"read carry {subject} --reason 'A better word.'")
        book.ok("export build")
        reads = json.loads(book.read("export/manifest.json"))["reads"]
        assert [read["binding"] for read in reads] == ["bound", "carried", "carried"]
        assert "A better word." in book.read("export/manifest.md")
        book.append(chapter(14), "Later.")
        assert book.run("export build").code == 1

    def test_a_third_cannot_be_carried_at_once_or_in_steps(self, read_hound):
        book, codes = read_hound, []
        for start in range(0, 1400, 140):
            rewrite(book, 14, start, start + 140)
            codes.append(book.run("read carry blind 14 --reason small").code)
        assert codes == [0] + [1] * 9
        assert book.run("read carry beta --reason small").code == 1

    def test_straightening_the_quotes_can_be_carried(self, read_hound):
        book = read_hound
        book.write(chapter(2), re.sub("[“”]", '"', book.read(chapter(2))).replace("’", "'"))
        book.ok("read carry beta --reason quotes")

    def test_what_no_reader_sees_changes_nothing(self, read_hound):
        book = read_hound
        head, fence, body = book.read(chapter(14)).partition("\n---\n")
        body = "\n\n".join(textwrap.fill(paragraph.strip(), 60) for paragraph in body.split("\n\n"))
        text = f"{head}\nmood: dark{fence}<!-- note -->\n{body}\n%% another %%"
        book.write(chapter(14), text.replace("\n", "\r\n"))
        assert [read["binding"] for read in book.ok("provenance")["reads"]] == ["bound"] * 3


class TestAWitnessedVerdict:
    @pytest.fixture(autouse=True)
    def lost(self, book):
        assert run(book, "blind 4", "LOST").code == 1

    @pytest.mark.parametrize("keep_run_id", [True, False])
    def test_cannot_be_edited_into_another(self, book, keep_run_id):
        edited = book.read(BLIND).replace("LOST", "ENGAGED")
        book.write(BLIND, edited if keep_run_id else re.sub("run_id.*\n", "", edited))
        assert book.json("readiness").techniques == ["read-provenance"]
        assert book.json("read restore blind 4").techniques == ["read-verdict"]

    def test_is_not_replaced_by_a_stamp_a_transcript_an_adoption_or_a_rewrite(self, book):
        book.set_prose(4, prose(40))
        book.edit(
            {BLIND: STAMPED.replace("---\n", "---\ntranscript: t\n", 1), "t": "Verdict: ENGAGED"}
        )
        assert "Only a newer read" in book.json("read adopt blind 4").data["message"]
        book.ok("state rebuild")
        assert not provenance(book, 4)["ok"]

    def test_is_replaced_by_a_newer_one_and_the_tries_are_shown(self, book):
        run(book, "blind 4", "LOST")
        assert run(book, "blind 4", "ENGAGED").code == 0
        read = provenance(book, 4)
        assert (read["history"], read["records"]) == (
            ["LOST", "LOST", "ENGAGED"],
            ["stamp", "witnessed"],
        )
        book.ok("export build")
        assert "LOST, LOST, ENGAGED" in book.read("export/manifest.md")

    def test_an_older_good_report_cannot_be_put_back(self, book):
        run(book, "blind 4", "ENGAGED")
        good = book.read(BLIND)
        run(book, "blind 4", "LOST")
        assert good.encode() in book.snapshot().values(), "a replaced report is kept"
        book.write(BLIND, good)
        assert "replaced by a newer read" in provenance(book, 4)["problems"][0]

    def test_another_chapters_report_does_not_serve(self, book):
        book.set_prose(2, prose(4))
        run(book, "blind 2", "ENGAGED")
        book.write(BLIND, book.read(BLIND.replace("04", "02")))
        assert "read something else (blind 2)" in provenance(book, 4)["problems"][0]

    def test_its_scores_cannot_be_raised(self, book):
        run(book, "beta", "PASS", "{voice: 6, structure: 9, depth: 9, specificity: 9, reader: 9}")
        book.replace(BETA, "voice: 6, structure: 9, depth: 9", "voice: 8, structure: 8, depth: 8")
        assert "scores" in provenance(book)["problems"][0]

    @pytest.mark.parametrize("tamper", ["edit", "delete"])
    def test_tampering_with_the_journal_shuts_the_gates_and_repair_voids_the_read(
        self, book, tamper
    ):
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
        assert "a journal repair voided" in provenance(book, 4)["problems"][0]
        for report in (good, STAMPED):
            book.write(BLIND, report)
            assert book.json("readiness").techniques == ["read-provenance"]
        run(book, "blind 4", "ENGAGED")
        book.ok("readiness")

    @pytest.mark.parametrize("folder", ["journal", "objects"])
    def test_it_does_not_hold_without_its_records(self, book, folder):
        run(book, "blind 4", "ENGAGED")
        shutil.rmtree(book.path(f".vellum/{folder}"))
        assert book.json("readiness").techniques == ["read-provenance"]

    def test_a_deleted_report_is_missing_until_it_is_restored(self, book):
        book.path(BLIND).unlink()
        assert said_of(book, "blind") == ["read-missing"]
        assert "vellum read restore blind 4" in book.json("readiness").findings[0]["fix"]
        assert (provenance(book, 4)["binding"], tries(book, 4)) == (None, [("witnessed", "LOST")])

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
        run(book, "blind 4", "ENGAGED")
        book.ok("readiness")


class TestAReportFromElsewhere:
    @pytest.mark.parametrize("command", ["state rebuild", "chapter finalize 1", "export build"])
    def test_is_noted_by_a_writing_command_and_goes_stale(self, book, command):
        assert provenance(book, 4)["first_seen"] is None
        book.ok(command)
        assert provenance(book, 4)["binding"] == "unbound"
        assert provenance(book, 4)["first_seen"]
        journal = book.read(JOURNAL)
        book.ok(command)
        assert book.read(JOURNAL) == journal
        book.append(chapter(4), "More.")
        assert (provenance(book, 4)["binding"], provenance(book)["binding"]) == ("stale", "stale")

    @pytest.fixture
    def stale(self, book):
        book.ok("state rebuild")
        book.set_prose(4, prose(40))
        return book

    def test_a_retyped_stamp_never_renews_it_but_the_author_can_adopt_a_new_one(self, stale):
        assert stale.run("read adopt blind 4").code == 1
        stale.write(BLIND, STAMPED)
        stale.ok("state rebuild")
        assert provenance(stale, 4)["binding"] == "stale"
        stale.ok("read adopt blind 4")
        assert [provenance(stale, 4)[field] for field in ("ok", "binding", "adopted")] == [
            True,
            "unbound",
            True,
        ]

    def test_a_report_with_no_provenance_cannot_be_adopted(self, stale):
        stale.write(BLIND, "---\nverdict: ENGAGED\n---\n")
        before = stale.snapshot()
        assert (stale.run("read adopt blind 4").code, stale.snapshot()) == (1, before)

    def test_a_new_transcript_renews_it_once_and_its_copy_outlives_it(self, stale, tmp_path):
        transcript = tmp_path / "run.txt"
        transcript.write_text("It held.\nVerdict: ENGAGED\n")
        stale.write(BLIND, f"---\nverdict: ENGAGED\ntranscript: {transcript}\n---\n")
        stale.ok("state rebuild")
        assert str(tmp_path) not in stale.read(JOURNAL)
        moved = transcript.rename(tmp_path / "again.txt")
        assert provenance(stale, 4)["ok"]
        stale.append(chapter(4), "More.")
        stale.replace(BLIND, str(transcript), str(moved))
        moved.write_text(moved.read_text() + "Thanks!\n")
        assert provenance(stale, 4)["binding"] == "stale"
        moved.write_text(moved.read_text() + "I read it again.\nVerdict: ENGAGED\n")
        assert provenance(stale, 4)["binding"] == "unbound"

    def test_it_may_be_adopted_while_its_text_is_unchanged(self, book):
        book.ok("state rebuild")
        assert not provenance(book, 4)["adopted"]
        book.ok("read adopt blind 4")
        assert tries(book, 4) == [("seen", "ENGAGED"), ("adopted", "ENGAGED")]

    def test_each_verdict_that_it_has_had_is_shown_and_none_renews_it(self, stale):
        stale.write(BLIND, STAMPED.replace("ENGAGED", "STALLED"))
        for _ in ("before it is noted", "and after"):
            assert provenance(stale, 4)["history"] == ["ENGAGED", "STALLED"]
            assert said_of(stale, "blind") == ["read-verdict", "read-stale"]
            stale.ok("state rebuild")

    def test_once_deleted_it_can_be_neither_adopted_nor_restored(self, stale):
        stale.path(BLIND).unlink()
        assert stale.run("read adopt blind 4").code == 1
        assert "has no verdict" in stale.run("read restore blind 4").err
        assert tries(stale, 4) == [("seen", "ENGAGED")]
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
    def test_it_is_described_by_its_own_fields(self, book, fields, date, records):
        book.write(BLIND, f"---\nverdict: ENGAGED\n{fields}\n---\n")
        read = provenance(book, 4)
        assert (read["reader"], read["date"], read["records"]) == ("blind-reader", date, records)

    @pytest.fixture
    def cited(self, book):
        book.edit({BLIND: CITING, "run.txt": "Verdict: ENGAGED"})
        book.ok("state rebuild")
        return book

    @pytest.mark.parametrize(
        ("edits", "cause"),
        [
            ({"run.txt": "Verdict: LOST"}, "the last verdict is LOST"),
            ({BLIND: ("run.txt", "other.txt")}, "that is missing"),
        ],
    )
    def test_the_copy_stands_in_only_for_its_own_transcript_once_gone(self, cited, edits, cause):
        cited.edit(edits)
        assert cause in provenance(cited, 4)["problems"][0]

    def test_a_transcript_of_another_verdict_renews_nothing(self, cited):
        cited.edit({"run.txt": "Verdict: LOST", chapter(4): ("grey", "red")})
        assert provenance(cited, 4)["binding"] == "stale"

    def test_a_transcript_is_not_new_again_when_its_copy_is_lost(self, cited):
        shutil.rmtree(cited.path(".vellum/objects"))
        cited.append(chapter(4), "More.")
        assert provenance(cited, 4)["binding"] == "stale"

    def test_a_transcript_that_was_adopted_goes_stale_too(self, book):
        book.edit({BLIND: CITING, "run.txt": "Verdict: ENGAGED"})
        book.ok("read adopt blind 4")
        book.append(chapter(4), "More.")
        assert provenance(book, 4)["binding"] == "stale"

    def test_a_second_transcript_is_a_second_try_and_a_longer_one_is_not(self, cited):
        for text, count in (("Verdict: ENGAGED\nThanks!", 1), ("Again.\nVerdict: ENGAGED", 2)):
            cited.write("run.txt", text)
            assert len(tries(cited, 4)) == count
            cited.ok("state rebuild")
            assert len(tries(cited, 4)) == count

    @pytest.mark.skipif(os.name == "nt", reason="needs a named pipe")
    def test_a_transcript_that_is_a_pipe_is_not_waited_for(self, book):
        book.write(BLIND, CITING)
        os.mkfifo(book.path("run.txt"))
        assert "not a regular file" in provenance(book, 4)["problems"][0]

    def test_require_bound_reads_is_not_met_by_a_carry(self, book):
        book.ok("state rebuild")
        book.configure(require_bound_reads=True)
        assert book.json("readiness").techniques == ["read-unbound"]
        book.append(chapter(4), "More.")
        book.run("read carry blind 4 --reason r")
        assert (provenance(book, 4)["binding"], provenance(book, 4)["ok"]) == ("carried", False)
        run(book, "blind 4", "ENGAGED")
        assert provenance(book, 4)["ok"]


def test_a_sealed_read_needs_no_note_until_it_is_carried(book):
    book.configure(require_bound_reads=True)
    run(book, "blind 4", "ENGAGED")
    assert (said_of(book, "blind"), provenance(book, 4)["first_seen"]) == ([], None)
    book.append(chapter(4), "More.")
    assert "needs a reason" in book.run("read carry blind 4 --reason ' '").err
    book.ok("read carry blind 4 --reason typo")
    assert said_of(book, "blind") == ["read-carried"]


def test_every_report_is_shown_and_only_those_that_a_gate_needs_must_hold(book):
    optional = BLIND.replace("04", "2")
    book.write(optional, STAMPED.replace("ENGAGED", "LOST"))
    reads = book.ok("provenance")["reads"]
    assert [(read["file"], read["required"]) for read in reads] == [
        (optional, False),
        (BLIND, True),
        (BETA, True),
    ]


def test_a_read_is_dated_by_the_journal_whatever_its_report_says(book):
    run(book, "blind 4", "ENGAGED")
    book.write(BLIND, re.sub("read_at: .*", "read_at: 2001-01-01", book.read(BLIND)))
    assert provenance(book, 4)["date"] == provenance(book, 4)["tries"][0]["date"]


def test_a_missing_read_says_what_is_awaited(book):
    book.path(BLIND).unlink()
    book.ok("read dispatch blind 4")
    assert book.json("readiness").findings[0]["fix"].startswith("Run `vellum read")
    issue(book, "blind 4", "Ann")
    assert "A packet is out with Ann." in book.json("readiness").findings[0]["fix"]
    assert tries(book, 4) == [("unfinished", "")]


class TestTwoMachines:
    """Each gets a read without seeing the other's, and a sync tool then joins the journals."""

    @pytest.fixture
    def both(self, book, monkeypatch):
        def both(theirs, ours):
            """Ours is the later, and its report is the one that is kept."""
            for year, read in ((2024, theirs), (2025, ours)):
                if book.path(JOURNAL).exists():
                    book.path(JOURNAL).rename(book.path(".vellum/theirs"))
                monkeypatch.setattr(
                    "vellum.core.system.times.now", lambda y=year: datetime(y, 6, 1, tzinfo=UTC)
                )
                read()
            book.append(JOURNAL, book.read(".vellum/theirs"))

        return both

    @pytest.mark.parametrize(
        ("subject", "theirs", "ours", "said"),
        [
            ("blind 4", ("LOST", AXES), "ENGAGED", "read-provenance"),
            ("blind 4", ("STALLED", AXES), "ENGAGED", None),
            ("blind 4", ("ENGAGED", WEAK), "ENGAGED", None),
            ("beta", ("REVISE", AXES), "PASS", "read-provenance"),
            ("beta", ("PASS", WEAK), "PASS", "read-provenance"),
            ("beta", ("PASS", AXES), "PASS", None),
        ],
    )
    def test_the_later_stands_unless_the_earlier_shuts_the_gate(
        self, book, both, subject, theirs, ours, said
    ):
        both(lambda: run(book, subject, *theirs), lambda: run(book, subject, ours))
        assert said_of(book, subject.split()[0]) == ([said] if said else [])

    def test_the_earlier_report_of_two_that_open_it_is_only_behind(self, book, both):
        reports = []

        def read():
            run(book, "blind 4", "ENGAGED")
            reports.append(book.read(BLIND))

        both(read, read)
        book.write(BLIND, reports[0])
        assert said_of(book, "blind") == ["read-behind"]

    @pytest.mark.parametrize(("score", "said"), [(8, "read-behind"), (2, "read-provenance")])
    def test_an_answer_that_the_report_leaves_out(self, book, both, score, said):
        both(lambda: answer(book, "beta", "Cy", score), lambda: answer(book, "beta", "Bo", 9))
        assert said_of(book, "beta") == [said]
        book.append(chapter(2), "More.")
        assert said_of(book, "beta") == ["read-stale"]


@pytest.mark.parametrize(("words", "code"), [(50, 0), (51, 1)])
def test_a_short_chapter_may_change_by_fifty_words(book, words, code):
    run(book, "blind 4", "ENGAGED")
    book.append(chapter(4), " more" * words)
    assert book.run("read carry blind 4 --reason r").code == code


@pytest.mark.parametrize("how", ["added", "removed", "reordered"])
def test_a_changed_list_of_chapters_cannot_be_carried(book, how):
    book.set_prose(1, "One.")
    book.set_prose(2, "Two.")
    run(book, "beta", "PASS")
    if how == "added":
        book.write(chapter(6), "Six.")
    elif how == "removed":
        book.path(chapter(5)).unlink()
    else:
        book.set_prose(1, "Two.")
        book.set_prose(2, "One.")
    done = book.json("read carry beta --reason r")
    assert done.code == 1
    assert how in done.data["message"]
    assert done.techniques == ["read-stale"]


class TestWithGit:
    def git(self, project, *words):
        identity = (
            "-c",
            "user.name=Test",
            "-c",
            "user.email=test@example.invalid",
            "-c",
            "core.autocrlf=true",
        )
        subprocess.run(
            [tool("git"), *identity, *words], cwd=project.root, check=True, capture_output=True
        )

    def commit(self, project):
        self.git(project, "add", "-A")
        self.git(project, "commit", "-m", "work")

    @pytest.fixture
    def clone(self, book, tmp_path):
        run(book, "blind 4", "ENGAGED")
        answer(book, "beta", "Ann", 8)
        self.git(book, "init", "-b", "main")
        self.commit(book)
        self.git(book, "clone", ".", str(tmp_path / "clone"))
        return Project(tmp_path / "clone")

    def merge(self, book, clone):
        self.commit(book)
        self.commit(clone)
        reports = {path: book.read(path) for path in (BLIND, BETA)}
        self.git(book, "pull", "--no-rebase", "--no-edit", "-X", "ours", str(clone.root), "main")
        book.edit(reports)  # The author settles the reports' conflicts in their own favour.

    def test_a_clone_passes_even_with_windows_line_ends(self, clone):
        assert "\r\n" in clone.read(chapter(4))
        assert [read["binding"] for read in clone.ok("provenance")["reads"]] == ["bound", "bound"]

    def test_two_clones_journals_merge(self, book, clone):
        answer(book, "beta", "Bo", 9)
        answer(clone, "beta", "Cy", 8)
        run(clone, "blind 2", "ENGAGED")
        self.merge(book, clone)
        book.ok("export build")
        book.ok("read restore beta")
        assert "readers: 3" in book.read(BETA)

    def test_of_two_concurrent_verdicts_the_one_that_shuts_wins(self, book, clone):
        run(clone, "blind 4", "LOST")
        answer(clone, "beta", "Cy", 2)
        run(book, "blind 4", "ENGAGED")
        answer(book, "beta", "Bo", 9)
        self.merge(book, clone)
        assert book.json("readiness").keys == [
            "reader:beta-provenance",
            "reader:blind-chapter-04-provenance",
        ]
        assert run(book, "blind 4", "ENGAGED").code == 0
