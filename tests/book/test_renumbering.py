"""Inserting, moving and removing chapters, and snapshots."""

import json
import os

import pytest

from tests.book.readers import fill, issue, provenance, record, run
from tests.support import BLIND, JOURNAL, chapter, outline, prose
from vellum.core.storage.change import changing
from vellum.desks.book.model.book import Book
from vellum.desks.book.proofing.debt import stage_debt

PROMISE = "kb/promises/promise-key.md"
COLD_READ = "work/cold-reads/2025-01/issues.md"
CRITIC = "work/critique-reports/line-chapter-02.json"


def own_files(book):
    files = book.snapshot().items()
    return {
        p: data for p, data in files if data is not None and not p.startswith((".vellum", "state"))
    }


def fields(book, name):
    return [getattr(each, name) for each in Book.at(book.root).chapters.values()]


@pytest.fixture
def busy(book):
    """Every kind of file that names a chapter, in several hands."""
    finding = {"audit": "prose", "technique": "echo", "severity": "blocker", "issue": "It echoes."}
    book.edit(
        {
            PROMISE: "---\r\nid: promise-key\r\ntype: promise\r\ntitle: Key 2\r\n"
            'status: paid-off\r\nplanted-in: "[[chapter-01|Tide 1]]" # 2 of 3\r\n'
            "reinforced: [ch 2, 03]\r\npayoff_in: 5\r\ntarget-by: chapter-20\r\n"
            "---\r\nSee [[chapter-02]], and Genesis chapter 2.\r\n",
            "kb/characters/character-bram.md": ("alive\ndied-in: null", "deceased\ndied-in: 2"),
            chapter(5): ("[character-ada]", "[character-ada, character-bram]"),
            chapter(2): ("pov:", "approved-outline: work/outline/chapter-02.md\npov:"),
            "kb/clock.md": "| tide | ch 2, dusk | 2 bells | 3 | 5 |\n",
            COLD_READ: "CR-002 | 2:14 | MINOR | PLOT | “Ada” | 2 boats\n",
            CRITIC: json.dumps(finding | {"location": {"file": chapter(2), "quote": "bridge 2x1"}}),
        }
    )
    book.append(chapter(2), "\n[TODO name the boat]\n")
    book.vouch()
    with changing(book.root) as change:
        stage_debt(change, [2])
    for key in set(book.json("readiness").keys):
        book.ok("dismiss --reason meant", key)
    book.ok("state rebuild")
    return book


def test_everything_follows_a_move_and_comes_back(busy):
    before, debt = own_files(busy), json.loads(busy.read("work/voice-debt.json"))["items"]
    assert busy.ok("chapter move 2 4")["stale"] == ["beta"]
    assert fields(busy, "title") == [f"Tide {n}" for n in (1, 3, 4, 2, 5)]
    assert fields(busy, "stated_number") == [1, 2, 3, 4, 5]
    assert "approved-outline: work/outline/chapter-04.md" in busy.read(chapter(4))
    assert busy.read(outline(3)).startswith("---\nchapter: 3\napproved: true\npivotal: true")
    assert busy.read(PROMISE) == before[PROMISE].decode().replace("ch 2, 03", "ch 4, 02").replace(
        "r-02", "r-04"
    )
    assert busy.read("kb/clock.md") == "| tide | ch 4, dusk | 2 bells | 3 | 5 |\n"
    assert busy.read(COLD_READ).startswith("CR-002 | 4:14 |")
    assert chapter(4) in busy.read(CRITIC.replace("02", "04"))
    [item] = json.loads(busy.read("work/voice-debt.json"))["items"]
    assert "4" in str(item["chapter"])
    assert item["id"] != debt[0]["id"]
    assert busy.json("readiness").keys == ["reader:beta-stale"]
    assert busy.json("state check").code == 0
    busy.ok("chapter move 4 2")
    assert (own_files(busy), busy.json("readiness").code) == (before, 0)


def test_a_dismissed_prose_finding_stays_dismissed(book):
    book.append(chapter(2), "\nShe reached for the\n")
    [key] = [f["key"] for f in book.json("prose check").findings if f["technique"] == "truncated"]
    book.ok("dismiss --reason meant", key)
    book.ok("chapter move 2 4")
    assert "truncated" not in book.json("prose check").techniques
    book.ok("dismiss --undo", key.replace("02", "04"))
    assert "truncated" in book.json("prose check").techniques


def test_the_hound_there_and_back(hound):
    book = hound("reports")
    book.ok("read adopt --all")
    run(book, "blind 12", "ENGAGED")
    before = own_files(book)
    book.ok("chapter move 3 9")
    assert Book.at(book.root).chapters[9].title == "The Problem"
    book.ok("chapter move 9 3")
    assert (own_files(book), book.json("readiness").code) == (before, 0)


def test_reads_follow_their_chapter(book):
    run(book, "blind 4", "LOST")
    form = issue(book, "blind 4", "Kim")[2]
    book.ok("chapter insert 2")
    assert (provenance(book, 5)["verdict"], provenance(book, 5)["binding"]) == ("LOST", "bound")
    assert record(book, "blind 5", "Kim", fill(book, form, verdict="ENGAGED")).code == 0
    book.ok("chapter move 5 1")
    book.replace(chapter(1), "grey", "green")
    book.ok("read carry blind 1 --reason typo")
    assert (provenance(book, 1)["ok"], provenance(book, 1)["binding"]) == (True, "carried")


def test_a_verdict_does_not_pass_to_the_chapter_that_takes_the_number(book):
    run(book, "blind 4", "ENGAGED")
    report = book.read(BLIND)
    book.ok("chapter remove 4")
    book.ok("outline pivotal 4")
    book.write(BLIND, report)
    assert not provenance(book, 4)["ok"]


def test_a_read_made_on_another_machine_meanwhile_follows_too(book):
    book.ok("state rebuild")
    shared_start = book.read(JOURNAL)
    run(book, "blind 4", "ENGAGED")
    theirs = book.read(JOURNAL)
    book.write(JOURNAL, shared_start)
    book.ok("chapter move 4 2")
    book.write(".vellum/journal/book (conflicted copy).jsonl", theirs)
    assert (provenance(book, 2)["ok"], provenance(book, 2)["binding"]) == (True, "bound")


def test_remove_keeps_the_text_and_names_what_pointed_at_it(busy):
    text = busy.read(chapter(2))
    done = busy.json("chapter remove 2")
    assert busy.read("work/drafts/removed-02.md") == text
    assert fields(busy, "title") == [f"Tide {n}" for n in (1, 3, 4, 5)]
    assert {
        f["location"]["file"] for f in done.findings if f["technique"] == "reference-removed"
    } == {PROMISE, "kb/clock.md", "kb/characters/character-bram.md"}
    assert "reinforced: [null, 02]\r\npayoff_in: 4\r\ntarget-by: chapter-19" in busy.read(PROMISE)
    assert busy.json("readiness").keys == ["reader:beta-stale"]


@pytest.mark.parametrize(
    ("labels", "command", "expected"),
    [
        ("Prologue,Chapter 1,Chapter 2,Chapter 3,Epilogue", "move 2 4", None),
        (
            "Prologue,Chapter I,Chapter II,Chapter III,Epilogue",
            "insert 3",
            "Prologue,Chapter I,Chapter II,Chapter III,Chapter IV,Epilogue",
        ),
        ("Letter 1,Letter 2,One,Two,Three", "remove 1", "Letter 1,One,Two,Three"),
        ("Letter 1,Letter 2,One,Two,Three", "insert 6", "Letter 1,Letter 2,One,Two,Three,Four"),
        (
            "第七回,第八回,第九回,第十回,第十一回",
            "insert 1",
            "第七回,第八回,第九回,第十回,第十一回,第十二回",
        ),
    ],
)
def test_labels_stay_in_order(book, labels, command, expected):
    for number, label in enumerate(labels.split(","), 1):
        book.replace(chapter(number), "number:", f'label: "{label}"\nnumber:')
    book.ok(f"chapter {command}")
    assert ",".join(fields(book, "label")) == (expected or labels)


def test_a_chapter_joins_the_part_that_it_lands_in(book):
    for number, (part, label) in enumerate(
        zip("AAABB", ("I", "II", "III", "I", "II"), strict=True), 1
    ):
        book.replace(chapter(number), "number:", f"part: {part}\nlabel: {label}\nnumber:")
    before = own_files(book)
    book.ok("chapter move 2 4")
    assert (fields(book, "part"), fields(book, "label")) == (
        [*"AABBB"],
        ["I", "II", "I", "II", "III"],
    )
    book.ok("chapter move 4 2")
    assert own_files(book) == before


@pytest.mark.parametrize(
    ("command", "edits", "code"),
    [
        ("move 2 4 --dry-run", {}, 0),
        ("move 2 9", {}, 2),
        ("move 2 2", {}, 2),
        ("insert 0", {}, 2),
        ("remove 8", {}, 2),
        ("move 2 4", {"manuscript/chapters/chapter-3.md": "A twin."}, 2),
        ("move 2 4", {PROMISE: "---\nplanted-in: 2\n"}, 2),
    ],
)
def test_a_dry_run_or_a_refusal_writes_nothing(book, command, edits, code):
    book.edit(edits)
    before = book.snapshot()
    assert (book.run(f"chapter {command}").code, book.snapshot()) == (code, before)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("renames", [0, 1, 12, 24, 28, 31])
def test_a_kill_in_the_middle_loses_nothing(book, renames):
    before = own_files(book)
    if (child := os.fork()) == 0:
        replace, done = os.replace, iter(range(renames))
        os.replace = lambda *paths: os._exit(9) if next(done, None) is None else replace(*paths)
        try:
            book.run("chapter remove 2")
        finally:
            os._exit(0)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 9
    book.ok("state rebuild")
    if renames:
        assert fields(book, "title") == [f"Tide {n}" for n in (1, 3, 4, 5)]
        book.ok("snapshot restore before-remove-1")
    assert {p: data for p, data in own_files(book).items() if "vellum-tmp" not in p} == before


def test_snapshots_are_listed_compared_and_restored(book):
    book.ok("snapshot first-draft")
    before = own_files(book)
    book.replace(chapter(2), "grey", "green")
    book.write("kb/world/sea.md", "Wet.")
    book.path(outline(1)).unlink()
    edited = own_files(book)
    assert [(f["file"], f["change"]) for f in book.ok("snapshot diff")["files"]] == [
        ("kb/world/sea.md", "added"),
        (chapter(2), "changed"),
        (outline(1), "removed"),
    ]
    assert "[-grey-] {+green+}" in book.run("snapshot diff first-draft 2").out
    book.ok("snapshot restore first-draft")
    assert own_files(book) == before
    book.ok("snapshot restore before-restore-1")
    book.ok("snapshot")
    assert own_files(book) == edited
    names = [snapshot["name"] for snapshot in book.ok("snapshot list")["snapshots"]]
    assert names == ["first-draft", "before-restore-1", "before-restore-2", "snapshot-1"]
    assert [book.run(f"snapshot {words}").code for words in ("first-draft", "restore frist")] == [
        2,
        2,
    ]


def test_a_restore_across_renumberings_takes_the_reads_back(book):
    run(book, "blind 4", "ENGAGED")
    book.ok("snapshot start")
    before = own_files(book)
    for command in ("move 4 1", "insert 1", "remove 2"):
        book.ok(f"chapter {command}")
    book.set_prose(4, "Spoilt.")
    book.ok("snapshot restore start 4")
    assert book.read(chapter(4)).endswith(
        f"number: 4{before[chapter(3)].decode().split('number: 3')[1]}"
    )
    assert prose(3) in book.read(chapter(4))
    book.ok("snapshot restore start")
    assert (own_files(book), provenance(book, 4)["binding"]) == (before, "bound")
    assert book.json("readiness").code == 0


def test_a_damaged_snapshot_restores_nothing(book):
    book.ok("snapshot start")
    kept = next(p for p in book.path(".vellum/objects").iterdir() if b"bridge 3x" in p.read_bytes())
    kept.write_bytes(b"Other.")
    book.set_prose(1, "New.")
    before = book.snapshot()
    assert (book.run("snapshot restore start").code, book.snapshot()) == (2, before)
