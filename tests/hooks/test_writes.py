import json
import os

import pytest

from tests.hooks.host import Host, chapter_text, draft, outline_text
from tests.support import BLIND, JOURNAL, chapter, outline, posix_only
from vellum.desks.book.gates.writing import outline_gate, revision_refusals
from vellum.desks.book.model.book import Book

LOST = "---\nverdict: LOST\nrun_stamp: blind-reader LOST 2025-03-01\n---\n"


@posix_only
@pytest.mark.parametrize(
    "spelling",
    [
        "manuscript/chapters/chapter-06.md",
        "./kb/../manuscript//chapters/chapter-6.md",
        "manuscript\\chapters\\chapter-06.md",
        "Manuscript/CHAPTERS/Chapter-06.MD",
        "shortcut/chapter-06.md",
        "shortcut/../chapters/chapter-06.md",
        "../dangling.md",
    ],
)
def test_the_outline_gate_holds_however_the_path_is_spelt(book, host, spelling):
    book.path("shortcut").symlink_to("manuscript/chapters")
    book.path("../dangling.md").symlink_to(book.path(chapter(6)))
    given = {"file_path": spelling, "content": chapter_text(6)}
    assert "Chapter 6 has no outline." in host.before("Write", given).err
    book.write(outline(6), outline_text(6, True))
    assert host.before("Write", given).kind == "pass"


@posix_only
def test_a_chapter_is_guarded_under_its_other_names(book, host, tmp_path):
    book.path(outline(2)).unlink()
    os.link(book.path(chapter(2)), tmp_path / "hard.md")
    assert host.may_edit(tmp_path / "hard.md", "grey", "red").kind == "refuse"
    book.path("manuscript/chapters").rename(tmp_path / "synced")
    book.path("manuscript/chapters").symlink_to(tmp_path / "synced")
    for path in (chapter(6), tmp_path / "synced/chapter-06.md"):
        assert host.may_write(path, chapter_text(6)).kind == "refuse"


def test_the_project_is_found_from_the_file(book, host, tmp_path):
    host.cwd = tmp_path
    assert host.may_write(book.path(chapter(6)), chapter_text(6)).kind == "refuse"


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("title: Tide 2", "title: Ebb", "pass"),
        ("status: final", "status: revised", "ask"),
        ("bridge 2x0 and", "bridge 2x0\nand <!-- which? -->", "pass"),
        ("grey boats", "red boats", "refuse"),
        ("text that the host may match loosely", "anything", "refuse"),
    ],
)
@pytest.mark.parametrize("encode", [str.encode, lambda t: t.replace("\n", "\r\n").encode("utf-16")])
def test_only_a_change_to_the_prose_needs_an_outline(book, host, old, new, kind, encode):
    book.path(outline(2)).unlink()
    book.write(chapter(2), encode(book.read(chapter(2))))
    assert host.may_edit(chapter(2), old, new).kind == kind


def test_every_edit_of_a_multi_edit_counts(book, host):
    book.path(outline(2)).unlink()
    edits = [{"old_string": "Tide 2", "new_string": "Ebb"}]
    assert host.before("MultiEdit", {"file_path": chapter(2), "edits": edits}).kind == "pass"
    edits.append({"old_string": "grey", "new_string": "red", "replace_all": True})
    assert host.before("MultiEdit", {"file_path": chapter(2), "edits": edits}).kind == "refuse"


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("kb/project-config.json", "ask"),
        ("kb/exemptions.json", "ask"),
        ("work/voice-debt.json", "ask"),
        (".claude/settings.json", "ask"),
        (".claude/settings.local.json", "ask"),
        (".claude/hooks/vellum.sh", "ask"),
        (".claude/agents/blind-reader.md", "ask"),
        ("~/.claude/settings.json", "ask"),
        ("~/vellum.toml", "ask"),
        (outline(2), "ask"),
        (JOURNAL, "refuse"),
        ("state/state-card.md", "refuse"),
        ("Export/manuscript.md", "refuse"),
        ("manuscript/chapters/chapter-06-draft.md", "refuse"),
        ("manuscript/chapters/new/chapter-06.md", "refuse"),
        ("manuscript/chapters/chapter-002.md", "refuse"),
        (".claude/agents/mine.md", "pass"),
        (".glm-hammer/state.json", "pass"),
        ("kb/characters/character-cy.md", "pass"),
        ("work/drafts/chapter-06.md", "pass"),
        ("statement.md", "pass"),
        (outline(6), "pass"),
        ("manuscript/chapters/_index.md", "pass"),
    ],
)
def test_whose_file_it_is(book, host, path, kind):
    book.ok("hooks install")
    assert host.before("Write", {"file_path": path, "content": "Words."}).kind == kind


def test_approving_and_dropping_pivotal_are_asked(book, host):
    book.write(outline(6), outline_text(6, False, pivotal=True))
    assert host.may_edit(outline(6), "confesses", "denies").kind == "pass"
    assert host.may_edit(outline(6), "approved: false", "Approved: yes").kind == "ask"
    assert host.may_edit(outline(6), "pivotal: true\n", "").kind == "ask"
    assert host.may_edit(outline(6), "chapter: 6", "chapter: [").kind == "ask"
    assert host.may_write(outline(7), outline_text(7, True)).kind == "ask"
    assert host.may_edit(chapter(2), "number: 2", "number: 2\npivotal: true").kind == "pass"
    book.replace(chapter(2), "number: 2", "number: 2\npivotal: true")
    assert host.may_edit(chapter(2), "pivotal: true", "pivotal: false").kind == "ask"


@pytest.mark.parametrize("path", [outline(6), chapter(2)])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(("mark", "kind"), [("true", "ask"), ("false", "pass")])
def test_a_repair_may_not_drop_pivotal_unasked(book, host, path, encoding, mark, kind):
    book.write(outline(6), outline_text(6, False))
    whole = book.read(path)
    book.write(path, whole.replace("---\n", f"---\npivotal: {mark}\nx: [\n", 1).encode(encoding))
    assert host.may_write(path, whole).kind == kind


@pytest.mark.parametrize("path", [outline(6), chapter(2)])
def test_a_quoted_false_is_no_pivotal_mark(book, host, path):
    book.write(outline(6), "---\napproved: false\n---\n")
    book.replace(path, "---\n", '---\npivotal: "false"\n')
    assert host.may_edit(path, 'pivotal: "false"\n', "").kind == "pass"


def test_a_note_among_the_outlines_approves_nothing(host):
    assert host.may_write("work/outline/act-one.md", "---\napproved: true\n---\n").kind == "pass"


class TestADamagedChapter:
    @pytest.fixture
    def damaged(self, book):
        book.replace(chapter(4), "status: final", "status: draft\ntitle: Again")
        book.replace(chapter(4), "grey", "grisé")
        return book.read(chapter(4))

    def test_may_gain_prose_unasked_only_under_an_approved_outline(self, book, host, damaged):
        assert host.may_write(chapter(4), damaged + "New prose.").kind == "pass"
        book.path(outline(4)).unlink()
        assert host.may_write(chapter(4), damaged + "New prose.").kind == "ask"
        assert host.may_write(chapter(4), damaged + "\n").kind == "pass"

    @pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
    def test_is_mended_freely_despite_a_bad_byte(self, book, host, damaged, encoding):
        book.path(outline(4)).unlink()
        book.write(chapter(4), damaged.encode(encoding) + b"\n")
        assert host.may_write(chapter(4), damaged.replace("title: Again\n", "")).kind == "pass"

    def test_is_not_accepted_by_way_of_its_repair(self, book, host, damaged):
        book.write(BLIND, LOST)
        assert "LOST" in host.may_edit(chapter(4), "draft\ntitle: Again", "final").err


def test_acceptance_is_judged_on_the_text_as_it_would_be(book, host):
    book.replace(chapter(4), "status: final", "status: revised")
    book.ok("state rebuild")
    accepted = book.read(chapter(4)).replace("status: revised", "Status: Accepted")
    assert host.may_write(chapter(4), accepted).kind == "ask"
    assert host.may_write(chapter(4), accepted + "\nAnd then it sank.\n").kind == "refuse"


def test_two_lost_chapters_can_each_be_mended(book, host):
    book.replace(outline(2), "pivotal: false", "pivotal: true")
    book.write(BLIND, LOST)
    book.write(BLIND.replace("04", "02"), LOST)
    book.write(outline(6), outline_text(6, True))
    assert "LOST" in host.may_write(chapter(6), chapter_text(6)).err
    for number in (2, 4):
        assert host.may_edit(chapter(number), "grey", "red").kind == "pass"
        assert host.may_edit(chapter(number), "status: final", "status: revised").kind == "ask"


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("title: Tide 4", "title: [Tide 4"),
        ("240\n---\n", "240\n"),
        ("number: 4\n", "number: 4\nnumber: 4\n"),
        ("\nAda", "\n<<<<<<< ours\nAda"),
    ],
)
def test_a_damaged_chapter_can_be_mended_whatever_else_is_shut(book, host, good, bad):
    book.write(BLIND, LOST)
    book.replace(outline(4), "approved: true", "approved: false")
    whole = book.read(chapter(4))
    assert "unreadable" in host.may_edit(chapter(4), good, bad).err
    book.replace(chapter(4), good, bad)
    assert host.may_write(chapter(4), whole).kind == "pass"
    assert host.may_write(chapter(4), whole + "\nNew prose.\n").kind == "ask"


def test_damaged_settings_refuse_prose_but_not_their_own_repair(book, host):
    book.write("kb/project-config.json", "{")
    said = host.may_edit(chapter(2), "grey", "red")
    assert said.kind == "refuse"
    assert "kb/project-config.json:1: It is not valid JSON" in said.err
    assert host.may_write("kb/project-config.json", "{}").kind == "ask"
    assert host.may_write("notes.md", "Fine.").kind == "pass"
    assert host.before("Agent", {"subagent_type": "Explore", "prompt": "Look."}).kind == "pass"


def test_edited_state_is_mended_by_a_command_that_passes(book, host):
    book.ok("state rebuild")
    book.append("state/state-card.md", "Ada is dead.")
    assert "vellum state rebuild" in host.may_edit(chapter(2), "grey", "red").err
    assert host.vellum("state rebuild").kind == "pass"
    assert host.may_edit(chapter(2), "grey", "red").kind == "pass"


@pytest.mark.parametrize("fault", ["none", "no outline", "twin", "state", "lost", "accepted"])
def test_a_revision_is_refused_for_just_what_shuts_its_gate(book, fault):
    book.ok("state rebuild")
    acts = {
        "none": lambda: None,
        "no outline": book.path(outline(2)).unlink,
        "twin": lambda: book.write("work/outline/chapter-2.md", book.read(outline(2))),
        "state": lambda: book.append("state/state-card.md", "x"),
        "lost": lambda: book.write(BLIND, LOST),
        "accepted": lambda: book.replace(chapter(1), "status: final", "status: accepted"),
    }
    acts[fault]()
    loaded = Book.at(book.root)
    assert set(revision_refusals(loaded, 2)) == set(outline_gate(loaded, 2).failures)


def test_a_crash_refuses_a_guarded_write(host, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr("vellum.desks.book.writing.guard.outline_gate", lambda *_: 1 / 0)
    monkeypatch.setattr("vellum.desks.book.writing.guard.revision_refusals", lambda *_: 1 / 0)
    assert "ZeroDivisionError" in host.may_edit(chapter(2), "grey", "red").err
    assert host.may_run(f"echo more >> {chapter(2)}").kind == "refuse"


def test_a_write_past_the_size_limit_is_refused(host, monkeypatch):
    monkeypatch.setattr("vellum.core.limits.FILE_BYTES", 5000)
    assert "larger than the limit" in host.may_write(chapter(5), "word " * 2000).err


def test_a_stub_opens_no_way_round(book, host):
    draft(book, 6)
    book.write(outline(7), outline_text(7, True))
    assert host.write(chapter(7), chapter_text(7, "outlined", "<!-- Later. -->")).kind == "pass"
    assert host.may_edit(chapter(7), "<!-- Later. -->", "# Later\n\n* * *").kind == "pass"
    assert "until chapter 6" in host.may_write(chapter(7), chapter_text(7)).err
    assert "until chapter 6" in host.may_edit(chapter(7), "<!-- Later. -->", "Later.").err
    assert "no prose" in host.may_edit(chapter(7), "status: outlined", "status: final").err
    assert "no prose" in host.may_write(chapter(8), chapter_text(8, "final", "")).err
    assert "unreadable" in host.may_write(chapter(8), "---\ntitle: [\n---\n").err


def test_a_write_is_told_only_what_it_added(book, host):
    book.append(chapter(2), "\n[TODO old]\n")
    assert host.edit(chapter(2), "grey", "red").kind == "pass"
    told = host.edit(chapter(2), "red", "[VERIFY] red").context
    assert "chapter-02.md:13" in told
    assert "[VERIFY]" in told
    assert "[TODO old]" not in told
    assert host.edit(chapter(2), "red", "blue").kind == "pass"
    assert json.loads(book.read("state/_tracking-state.json"))["voice_debt_open"] == 2


def test_breaking_off_waits_until_acceptance(book, host):
    book.write(outline(6), outline_text(6, True))
    assert host.write(chapter(6), chapter_text(6, body="She reached for the")).kind == "pass"
    assert "ends in mid-sentence" in host.vellum("chapter accept 6").context


def test_a_report_is_checked_and_noted_but_opens_nothing(book, host):
    stamped = book.read(BLIND).replace("ENGAGED", "STALLED")
    assert "no provenance" in host.write(BLIND, "---\nverdict: ENGAGED\n---\n").context
    host.write(BLIND, stamped)
    assert book.json("provenance").data["reads"][0]["first_seen"]
    assert "read-unadopted" in book.json("readiness").techniques


def test_the_voice_debt_gate(book, host):
    book.write(outline(6), outline_text(6, True))
    host.edit(chapter(5), "grey", "[TODO colour]")
    assert host.may_write(chapter(6), chapter_text(6)).kind == "pass"
    book.configure(voice_debt_gate=True)
    assert "Voice debt" in host.may_write(chapter(6), chapter_text(6)).err
    assert host.may_edit(chapter(5), "[TODO colour]", "grey").kind == "pass"
    book.replace(chapter(5), "[TODO colour]", "grey")  # In the author's own editor.
    assert host.may_write(chapter(6), chapter_text(6)).kind == "pass"


def test_a_cache_that_cannot_be_written_changes_no_decision(book, host, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(book.path(BLIND)))
    assert host.may_write(chapter(6), chapter_text(6)).kind == "refuse"
    assert "[TODO]" in host.edit(chapter(2), "grey", "[TODO]").context


def test_a_project_with_no_book(empty):
    empty.write(".glm-hammer/state.json", "{}")
    empty.write("docs/glm-hammer/design/2025-01-01-a/references.md", "None.")
    host = Host(empty)
    assert host.may_write("state/store.js", "x").kind == "pass"
    assert host.may_write(JOURNAL, "x").kind == "refuse"
    empty.ok("hooks install")
    assert not empty.path(".claude/agents/blind-reader.md").exists()
