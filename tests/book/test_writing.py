"""The state check, the outline and blind gates, and the author's verbs."""

import json
import os
from datetime import date, timedelta

import pytest

from tests.support import BLIND, chapter, outline, prose

CARD = "state/state-card.md"
LOST = "---\nverdict: LOST\nrun_stamp: blind-reader LOST 2025-03-01\n---\n"
STOPS_NEW_WORK = {
    "unreadable-file": {outline(2): "---\napproved: [\n---\n"},
    "gate-field-unreadable": {chapter(2): ("status: final", "status: done")},
    "read-verdict": {BLIND: LOST},
    "read-missing": {outline(2): ("pivotal: false", "pivotal: true")},
    "read-provenance": {BLIND: "---\nverdict: ENGAGED\n---\n"},
    "pending-capture": {chapter(2): ("status: final", "status: accepted")},
}


@pytest.mark.parametrize("technique", STOPS_NEW_WORK)
def test_a_cause_stops_new_work_but_not_mending(book, technique):
    book.edit(STOPS_NEW_WORK[technique])
    for target in ("", "6"):
        done = book.json(f"state check {target}")
        assert (done.code, done.techniques) == (2, [technique])
    mending = book.run("state check", chapter(4))
    assert mending.code == 0
    assert mending.out == "state ok.\n"
    assert ": warning: " in mending.err


def test_an_unreadable_chapter_may_be_mended(book):
    book.write(chapter(2), "---\nstatus: [\n---\nWords.")
    assert (book.run("state check 2").code, book.run("state check 6").code) == (0, 2)


@pytest.mark.parametrize(
    "edits",
    [
        {},
        {chapter(2): ("word-target: none", "word-target: long")},
        {BLIND: LOST, chapter(4): ("status: final", "status: revised")},
    ],
    ids=["unbound reads", "a field that no gate reads", "a revised chapter"],
)
def test_what_is_no_business_of_the_state_check(book, edits):
    book.edit(edits)
    assert [book.ok(f"state check {target}")["findings"] for target in ("", 5)] == [[], []]


def test_an_unreadable_chapter_is_not_also_called_unaccepted(book):
    book.write(chapter(5), "---\nstatus: [\n---\nWords.")
    assert book.json("state check 6").techniques == ["unreadable-file"]


def test_a_second_outline_shuts_only_its_own_chapter(book):
    book.write(outline(2).replace("02", "2"), "---\napproved: true\n---\n")
    assert [book.run(f"gate outline {number}").code for number in (2, 3)] == [1, 0]


@pytest.mark.parametrize(
    ("edits", "refused"),
    [
        ({outline(2): "---\npivotal: [\n---\n"}, [2]),
        ({chapter(2).replace("02", "2"): "A twin."}, [2]),
        ({"work/critique-reports/critic.json": '{"severity": '}, [2, 3]),
        ({BLIND.replace("04", "02"): LOST}, []),
        ({chapter(7): "After a gap."}, []),
    ],
)
def test_a_fault_stops_the_acceptance_of_only_what_it_may_concern(book, edits, refused):
    book.edit(edits)
    assert [n for n in (2, 3) if book.run("chapter accept", n).code] == refused


def test_a_stub_is_new_and_waits_for_the_chapter_before(book):
    book.ok("chapter new 6-7")
    book.append(chapter(7), "# Title\n<!-- notes -->\n")
    book.ok("state check 6")
    done = book.run("state check ch7")
    assert done.code == 2
    assert done.out == ""
    assert "vellum chapter accept 6" in done.err


def test_voice_debt_stops_a_new_chapter_only_under_its_gate(book):
    item = {
        "id": "vd-1",
        "status": "open",
        "type": "placeholder",
        "chapter": 2,
        "line": 1,
        "match": "TK",
    }
    book.write("work/voice-debt.json", json.dumps({"schema_version": 1, "items": [item]}))
    book.ok("state check 6")
    book.configure(voice_debt_gate=True)
    assert [book.run(f"state check {target}").code for target in (6, 5, "")] == [2, 0, 2]
    assert "state ok" not in book.run("state check").out


def test_the_bare_check_says_what_the_next_chapter_waits_for(book):
    assert book.run("state check").out == "state ok.\n"
    book.ok("chapter reopen 5")
    book.ok("outline new 6")
    done = book.run("state check")
    assert done.code == 0
    assert "state ok" not in done.out
    waits = book.ok("state check")["next_chapter_waits"]
    assert [each["technique"] for each in waits] == ["previous-unaccepted", "outline-unapproved"]
    assert book.run("state check 5").out == "state ok.\n"


def test_a_stale_read_is_a_warning_here_but_blocks_acceptance(book):
    book.ok("state rebuild")
    book.append(chapter(4), "More.")
    done = book.json("state check 6")
    assert (done.code, done.techniques) == (0, ["read-stale"])
    assert book.run("chapter finalize 4").code == 1


@pytest.mark.parametrize("name", [CARD, "state/_tracking-state.json", "state/_derived-hashes.json"])
def test_hand_edited_state_is_caught_and_rebuilt(book, name):
    book.ok("state rebuild")
    book.write(name, book.read(name).replace("\n", "\r\n"))
    book.append(chapter(1), "State that lags is no fault.")
    book.ok("state check")
    book.append(name, "edited")
    done = book.json("state check 1")
    assert (done.code, done.keys) == (2, ["state:hand-edited"])
    book.ok("state rebuild")
    book.ok("state check")


def test_a_change_that_was_killed_is_named_until_a_writer_finishes_it(book, monkeypatch):
    replace, calls = os.replace, iter(range(100))

    def killed_on_the_third(*paths):
        if next(calls) == 2:
            raise KeyboardInterrupt
        replace(*paths)

    monkeypatch.setattr(os, "replace", killed_on_the_third)
    assert book.run("chapter reopen --all").code == 130
    assert book.json("state check").keys == ["state:interrupted"]
    assert "state:interrupted" in book.json("readiness").keys
    book.ok("state rebuild")
    assert book.ok("status")["statuses"] == {"revised": 5}


def test_the_tracking_state_and_the_card(book):
    book.ok("chapter reopen 5")
    book.ok("state rebuild")
    state = json.loads(book.read("state/_tracking-state.json"))
    assert (state["current_chapter"], state["counts"]["characters"], state["card_over_cap"]) == (
        5,
        2,
        False,
    )
    assert state["chapters"][4]["word_count"] == 240
    assert "She crosses — quota 240" in book.read(CARD)


def test_the_card_drops_the_least_urgent_to_fit(book):
    for index in range(300):
        fields = (
            f"id: promise-p{index}\ntitle: {'雨' * 30}\nstatus: planned\ntarget-by: {400 - index}"
        )
        book.write(f"kb/promises/promise-p{index}.md", f"---\n{fields}\n---\n")
    book.ok("state rebuild")
    card = book.read(CARD)
    assert len(card.encode()) <= 12 * 1024
    assert [
        word in card for word in ("promise-p299", "promise-p0:", "dropped", "character-ada")
    ] == [True, False, True, True]
    assert json.loads(book.read("state/_tracking-state.json"))["card_over_cap"]


def test_an_empty_outline_is_approved_only_for_a_chapter_that_is_written(book):
    book.path(outline(5)).unlink()
    book.ok("outline new 5")
    book.ok("outline new 6")
    before = book.snapshot()
    refused = book.run("outline approve 5 6")
    assert refused.code == 2
    assert f"{outline(6)}:1: This outline has not been filled in" in refused.err
    assert book.snapshot() == before
    book.ok("outline approve 5")


def test_a_chapters_whole_life(empty):
    empty.ok("init --title 'Salt: A Life' --genre thriller")
    assert empty.json("readiness").data["findings"][0]["technique"] == "no-chapters"
    assert empty.run("gate outline 1").code == 1
    empty.ok("outline pivotal 1")
    assert empty.json("gate outline 1").techniques == ["outline-unapproved"]
    empty.append(outline(1), "1. She crosses\n")
    empty.ok("outline approve 1")
    empty.ok("gate outline 1")
    empty.ok("chapter new")
    assert "chapter-empty" in empty.json("chapter accept 1").techniques
    empty.set_prose(1, prose(1))
    for report in (None, LOST):
        if report:
            empty.write(BLIND.replace("04", "01"), report)
        assert [empty.run(f"chapter {verb} 1").code for verb in ("accept", "finalize")] == [1, 1]
    empty.write(BLIND.replace("04", "01"), LOST.replace("LOST", "STALLED"))
    assert empty.json("chapter accept 1").techniques == ["read-unadopted", "read-verdict"]
    empty.ok("read adopt blind 1")
    assert empty.json("chapter accept 1").techniques == ["read-verdict"]
    empty.ok("outline new")
    empty.append(outline(2), "She comes back.\n")
    empty.ok("outline approve --all")
    assert empty.json("gate outline 2").techniques == ["pending-capture", "read-verdict"]
    assert "band:chapter-01" in empty.json("chapter finalize 1").keys
    empty.ok("gate outline 2")


def test_a_chapter_of_bare_prose_gets_its_frontmatter_when_it_is_finalized(book):
    book.write(chapter(2), prose(2))
    book.ok("chapter finalize 2")
    assert book.read(chapter(2)).endswith(f"word-count: 240\n---\n{prose(2)}")
    assert book.json("readiness").keys == []


def test_a_range_is_accepted_whole_or_not_at_all(book):
    book.ok("chapter reopen --all")
    book.write(BLIND, LOST)
    before = book.snapshot()
    assert book.run("chapter accept 3-5").code == 1
    assert book.snapshot() == before
    assert book.ok("chapter accept 1-2,5")["written"] == [chapter(n) for n in (1, 2, 5)]


def test_accepting_names_a_next_step_that_runs(book):
    book.ok("chapter reopen 1 2")
    said = book.ok("chapter accept 1 2")["message"]
    assert "`vellum chapter finalize 1 2`" in said
    book.ok("chapter finalize 1 2")


def test_accepting_never_moves_a_final_chapter_back(book):
    assert book.ok("chapter accept --all")["written"] == []


def test_the_pivotal_mark_comes_off_both_files(book):
    book.edit({BLIND: LOST, chapter(4): ("status:", "pivotal: yes\nstatus:")})
    book.ok("outline pivotal 4 --off")
    book.ok("readiness")


TWO_CHAPTERS = {"model/1.txt": prose(1), "model/2.txt": prose(2)}


@pytest.mark.parametrize(
    ("edits", "line", "cause"),
    [
        ({}, "chapter new 2", "It already exists. Edit it."),
        ({}, "outline new 2", "It already exists. Edit it."),
        ({}, "init --sample", "already a book"),
        ({}, "genre define thriller --dialogue 30-50", "share of the words"),
        ({}, "genre define '?' --from .", "has no name"),
        ({}, "genre define mine --dialogue 30-50%", "Give --chapter-words LOW-HIGH --scene-words"),
        ({"model/1.txt": prose(1)}, "genre define mine --from model", "two or more chapters"),
        (TWO_CHAPTERS | {"model/3.txt": b"a\0b"}, "genre define mine --from model", "3.txt"),
    ],
)
def test_a_command_that_cannot_be_done_says_why_and_changes_nothing(book, edits, line, cause):
    book.edit(edits)
    before = book.snapshot()
    done = book.run(line)
    assert done.code == 2
    assert cause in done.err
    assert book.snapshot() == before


def test_the_sample_may_go_where_there_are_only_empty_folders(empty):
    empty.path("manuscript/chapters").mkdir(parents=True)
    empty.ok("init --sample")


def test_init_changes_nothing_that_is_there(book):
    before = book.snapshot()
    book.ok("init --title Other")
    assert before.items() <= book.snapshot().items()


def test_status_gives_the_pace_and_the_next_step(book):
    deadline = date.today() + timedelta(days=9)
    book.replace("kb/story.md", "author:", f"word-goal: 2,200\ndeadline: {deadline}\nauthor:")
    status = book.ok("status")
    assert (status["ready"], status["words"], status["words_a_day"]) == (True, 1200, 100)
    book.ok("chapter reopen --all")
    assert "chapter finalize --all" in book.ok("status")["next"][0]["fix"]


class TestLengths:
    @pytest.mark.parametrize(("target", "code"), [(208, 1), (209, 0), (282, 0), (283, 1)])
    def test_the_band_includes_its_edges(self, book, target, code):
        book.replace(chapter(1), "word-target: none", f"word_target: {target}")
        assert book.run("wordcount").code == code

    def test_the_target_is_its_own_then_the_outlines_then_the_default(self, book):
        book.replace(chapter(4), "word-target: none", "word-target: 240")
        book.edit({chapter(n): ("word-target: none\n", "") for n in (2, 3)})
        book.replace(outline(2), "approved:", 'word-target: "1,000"\napproved:')
        assert [c["target"] for c in book.json("wordcount 1-3").data["chapters"]] == [
            None,
            1000,
            3200,
        ]
        book.ok("wordcount 2 3 --retarget")

    def test_write_changes_only_the_count(self, book):
        book.append(chapter(1), "Two more.")
        expected = book.read(chapter(1)).replace("count: 240", "count: 242")
        assert book.ok("wordcount --write")["written"] == [chapter(1)]
        assert book.read(chapter(1)) == expected

    def test_a_genre_fails_only_under_strict(self, book):
        assert {
            f["technique"] for f in book.ok("wordcount 1 --genre 'Literary Fiction'")["findings"]
        } == {
            "genre-chapter-length",
            "genre-dialogue",
            "genre-scene-length",
        }
        assert book.run("wordcount --genre litfic --strict").code == 1

    def test_an_unknown_genre_is_named_with_the_choices(self, book):
        done = book.run("wordcount --genre mistery")
        assert done.code == 2
        assert "Did you mean mystery?" in done.err
        assert "fantasy" in done.err
        book.replace("kb/story.md", "author:", "genre: space opera\nauthor:")
        assert "space opera" in book.ok("wordcount")["findings"][0]["issue"]

    def test_a_profile_of_ones_own(self, book):
        book.write("kb/genres.toml", "# mine\n")
        book.ok("genre define 'Harbour Tales' --from .")
        book.ok("genre set harbour-tales")
        book.ok("wordcount --strict")
        book.ok("genre define harbour-tales --dialogue 30-50%")
        assert book.ok("genre show")["genre"] == {
            "name": "harbour-tales",
            "chapter_words": [200, 250],
            "dialogue": [0.3, 0.5],
            "scene_words": [200, 250],
        }
        assert book.read("kb/genres.toml").startswith("# mine\n")

    def test_two_chapters_are_enough_for_a_profile(self, book):
        book.edit(TWO_CHAPTERS)
        book.ok("genre define mine --from model --dialogue 0-100%")

    @pytest.mark.parametrize(
        ("edits", "codes"),
        [
            ({chapter(2).replace("02", "2"): "A twin."}, [1, 1, 0]),
            ({chapter(2): ("twice.", "twice. <!-- open")}, [1, 1, 0]),
            ({"manuscript/chapters/epilogue.md": "Left out."}, [1, 0, 0]),
            ({"kb/story.md": "---\ngenre: [\n---\n"}, [1, 1, 1]),
            ({chapter(7): "After a gap."}, [0, 0, 0]),
            ({chapter(6): "---\nstatus: outlined\n---\n"}, [0, 0, 0]),
        ],
    )
    def test_what_would_be_miscounted_fails_the_counts_that_it_touches(self, book, edits, codes):
        book.edit(edits)
        assert [book.run(f"wordcount {chosen}").code for chosen in ("", 2, 3)] == codes

    @pytest.mark.parametrize(
        ("edits", "options", "notes"),
        [
            ({}, "", []),
            ({chapter(6): "", "kb/story.md": ("author:", "genre: thriller\nauthor:")}, "6", []),
            ({chapter(6): "Zoë.".encode("cp1252")}, "6 --strict", ["legacy-encoding"]),
            ({chapter(6): ""}, "6 --genre thriller --strict", []),
            (
                {chapter(6): "", "kb/story.md": ("author:", "genre: space opera\nauthor:")},
                "6 --genre thriller",
                [],
            ),
        ],
    )
    def test_notes_that_fail_nothing(self, book, edits, options, notes):
        book.edit(edits)
        assert [f["technique"] for f in book.ok(f"wordcount {options}")["findings"]] == notes
