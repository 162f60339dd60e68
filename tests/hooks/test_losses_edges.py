"""What counts as a loss of the author's words, and what the author is then told."""

import re

import pytest

from tests.hooks.host import chapter_text, draft, outline_text
from tests.hooks.test_accepted import FINAL, cut, question, restores
from tests.hooks.test_commands import hidden
from tests.hooks.test_losses import VOICE, WORDS, at_stop, restore_as_told, snapshots
from tests.support import chapter, outline, posix_only
from vellum.core.storage.files import Files
from vellum.desks.book.writing.accepted import settled_status

SIXTH = chapter(6)
LOST = "has lost most of its words"


def first_words(count, status="draft"):
    return chapter_text(6, status, " ".join(WORDS.split()[:count]))


@pytest.fixture
def drafted(book):
    draft(book, 6)
    book.write(SIXTH, first_words(200))
    return book


@pytest.mark.parametrize(
    ("line", "is_kept"),
    [
        (f"python write.py > {SIXTH}", True),
        (f"date >> {SIXTH}", False),
        (f"perl -pi -e 's/d1.$//' {SIXTH}", False),
    ],
)
def test_a_draft_is_kept_first_only_if_a_command_may_replace_it(host, drafted, line, is_kept):
    assert host.may_run(line).kind == "pass"
    assert bool(snapshots(drafted)) is is_kept


def test_keeping_a_draft_is_not_the_authors_leave_to_accept_it(host, drafted):
    given = {"command": f"python write.py > {FINAL}"}
    drafted.write(FINAL, chapter_text(3))
    said = host.use("Bash", given, lambda: drafted.write(FINAL, chapter_text(3, "accepted")))
    assert said.kind == "block"
    assert "makes chapter 3 accepted" in said.out


def test_a_script_that_cuts_a_draft_has_broken_no_gate(host, drafted):
    said = hidden(host, lambda: drafted.write(SIXTH, first_words(9)))
    assert said.kind == "tell"
    assert LOST in said.context


def test_a_loss_is_told_once_and_the_count_starts_again(host, drafted):
    assert LOST in host.write(SIXTH, first_words(90)).context
    assert LOST not in host.write(SIXTH, first_words(80)).context


def test_the_authors_own_cut_is_not_laid_to_the_agent(host, drafted):
    host.write(SIXTH, first_words(190))
    drafted.write(SIXTH, first_words(60))
    assert LOST not in host.write(SIXTH, first_words(55)).context
    assert snapshots(drafted) == []


def test_cuts_add_up_in_a_chapter_that_the_agent_began(host, drafted):
    drafted.path(SIXTH).unlink()
    for count in (200, 140, 90):
        host.write(SIXTH, first_words(count))
    restore_as_told(drafted, at_stop(host))
    assert WORDS in drafted.read(SIXTH)


def test_cuts_that_add_up_in_a_final_chapter_are_told_at_the_stop(host, book):
    was = book.read(FINAL)
    host.write(FINAL, cut(book, 0, 8))
    host.write(FINAL, cut(book, 8, 15))
    told = at_stop(host)
    assert told.count(LOST) == 1
    book.ok(restores(told)[-1])
    assert book.read(FINAL) == was


def test_one_way_back_is_given_if_the_chapter_is_as_it_was_accepted(host, book):
    was = book.read(FINAL)
    host.write(FINAL, cut(book, 0, 8))
    book.write(FINAL, was)
    assert len(restores(question(host.may_write(FINAL, cut(book, 0, 20))))) == 1


@pytest.mark.parametrize("new", ["Bram stayed.", "alone river the crossed Ada"])
def test_a_short_chapter_is_measured_by_its_prose_alone(host, book, new):
    book.write(FINAL, chapter_text(3, "final", "Ada crossed the river alone."))
    rewritten = chapter_text(3, "final", new)
    assert "keeps only 0%" in question(host.may_write(FINAL, rewritten))
    host.write(FINAL, rewritten)
    assert f"Chapter 3 {LOST}" in at_stop(host)


def test_a_draft_with_a_damaged_header_is_kept_too(host, drafted):
    damaged = f"---\nnumber: 6\n{WORDS}\n"
    drafted.write(SIXTH, damaged)
    host.write(SIXTH, chapter_text(6, body="word1"))
    restore_as_told(drafted, at_stop(host))
    assert drafted.read(SIXTH) == damaged


def test_a_status_in_the_prose_does_not_settle_a_draft(host, drafted):
    drafted.write(SIXTH, chapter_text(6, body=f"The telegram said:\n\nStatus: final\n\n{WORDS}"))
    assert host.may_write(SIXTH, first_words(200)).kind == "pass"


def test_making_a_chapter_final_is_not_called_a_loss(host, book):
    book.write(FINAL, chapter_text(3, "accepted"))
    sed = f"sed -i 's/status: accepted/status: {{}}/' {FINAL}".format
    assert "may take the status" in question(host.may_run(sed("draft")))
    for said in (host.may_run(sed("final")), host.may_edit(FINAL, "accepted", "final")):
        assert "chapter 3 final" in question(said)
        assert not re.search("the status from|sets `status", question(said))


def test_an_outline_or_a_critics_notes_are_not_taken_for_the_chapter(host, book):
    notes = "work/critique-reports/ideas.md"
    book.write(notes, WORDS)
    book.write(outline(7), outline_text(7, False) + WORDS)
    for path, text in ((outline(7), outline_text(7, False)), (notes, "None.")):
        assert host.may_write(path, text).kind == "pass"
        assert LOST not in host.write(path, text).out
    assert snapshots(book) == []


@pytest.mark.parametrize(
    ("was", "now"),
    [
        (f"---\nlooks: {WORDS}\n---\n", "---\nlooks: tall\n---\n"),
        (f"<!-- {WORDS} -->\nShe never lies.\n", f"<!-- {WORDS} -->\n"),
    ],
    ids=["fields", "beside a long comment"],
)
def test_a_bible_entry_is_measured_by_all_that_the_author_wrote(host, book, was, now):
    book.write(VOICE, was)
    host.write(VOICE, now)
    assert f"{VOICE} {LOST}" in at_stop(host)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("kb/world/.DS_Store", WORDS),
        ("kb/world/~$harbour.md", WORDS),
        ("kb/world/blank.md", "# Harbour\n<!-- Say what it is like. -->\n"),
        ("work/critique-reports/chart.png", "pixels"),
    ],
    ids=["system", "editor", "template", "chart"],
)
def test_a_file_with_none_of_the_authors_words_may_go(host, book, path, text):
    book.write(path, text)
    assert host.may_run(f"rm '{path}'").kind == "pass"


def test_a_scripts_small_edit_to_a_text_passes(host, book):
    book.write(VOICE, WORDS)
    assert hidden(host, lambda: book.replace(VOICE, "word7 ", "")).kind == "pass"


@pytest.mark.parametrize(
    "line",
    [
        f"mv {VOICE} ../voice.md",
        f"mv {VOICE} kb/styles/voice.bak",
        f"cp kb/story.md kb/copy.md && rm {VOICE}",
        f"echo x > kb/new.md && rm {VOICE}",
        f"cp {VOICE} kb/copy.md && echo x > {VOICE}",
    ],
)
def test_only_a_move_to_another_guarded_text_goes_unasked(host, book, line):
    book.write(VOICE, WORDS)
    assert VOICE in question(host.may_run(line))


def test_the_snapshot_that_is_named_holds_the_text_as_it_last_stood(host, book):
    for name, text in (("first", WORDS), ("second", "Another voice.")):
        book.write(VOICE, text)
        book.ok(f"snapshot take {name}")
    book.write(VOICE, WORDS)
    host.write(VOICE, "x")
    restore_as_told(book, at_stop(host))
    assert book.read(VOICE) == WORDS


def test_what_vellum_itself_replaced_and_kept_is_no_loss(host, drafted):
    drafted.write(SIXTH, first_words(9))
    drafted.ok("snapshot take early")
    drafted.write(SIXTH, first_words(200))
    said = host.vellum("snapshot restore early")
    assert drafted.read(SIXTH) == first_words(9)
    assert LOST not in said.out + at_stop(host)


@pytest.mark.parametrize("line", ["snapshot take later", "bible rename character-bram Boris --yes"])
def test_a_snapshot_taken_after_the_loss_does_not_excuse_it(host, drafted, line):
    def script():
        drafted.write(SIXTH, first_words(9))
        drafted.ok(line)

    assert LOST in hidden(host, script).out
    restore_as_told(drafted, at_stop(host))
    assert WORDS in drafted.read(SIXTH)


@pytest.mark.parametrize("by_hook", [False, True])
def test_nor_does_one_that_was_taken_just_before_it(host, drafted, by_hook):
    def script():
        if by_hook:
            host.may_run(f"rm {VOICE}")
        else:
            drafted.ok("snapshot take first")
        drafted.write(SIXTH, first_words(9))

    drafted.write(VOICE, WORDS)
    assert f"Chapter 6 {LOST}" in hidden(host, script).out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_early_exit_lets_no_loss_through(host, book, monkeypatch, encoding):
    monkeypatch.delenv("VELLUM_CONFIG", raising=False)
    book.write(VOICE, "")
    book.path(VOICE).write_text(WORDS, encoding=encoding)
    assert "takes most of the words" in question(host.may_write(VOICE, "x"))


@posix_only
@pytest.mark.parametrize("settings", [".claude/settings.json", ".codex/config.toml"])
def test_nor_a_note_that_is_really_the_hooks_settings(host, book, monkeypatch, settings):
    monkeypatch.delenv("VELLUM_CONFIG", raising=False)
    note = "work/drafts/note.md"
    book.write(note, "{}")
    book.path(settings).parent.mkdir(exist_ok=True)
    book.path(settings).symlink_to(book.path(note))
    assert host.may_write(note, '{"disableAllHooks": true}').kind == "ask"


def test_chapters_that_change_places_have_lost_nothing(host, drafted):
    said = host.vellum("chapter move 6 5")
    assert WORDS in drafted.read(chapter(5))
    assert LOST not in said.out + at_stop(host)


def test_a_write_too_large_to_be_read_again_is_refused(host, drafted, monkeypatch):
    monkeypatch.setattr("vellum.core.limits.FILE_BYTES", 100_000)
    said = host.may_write(SIXTH, chapter_text(6, body=WORDS * 100))
    assert said.kind == "refuse"
    assert "Split it" in said.err


def test_copying_into_a_folder_is_no_change_to_what_it_holds(host, book):
    book.write(VOICE, WORDS)
    book.write("work/drafts/pictures/map.png", "pixels")
    assert host.may_run("cp -r work/drafts/pictures kb/styles").kind == "pass"


def test_cuts_that_the_author_has_accepted_are_not_added_to_later_ones(host, book):
    host.write(FINAL, cut(book, 0, 8))
    book.ok("chapter finalize 3")
    assert LOST not in host.write(FINAL, cut(book, 8, 13)).out + at_stop(host)


def test_a_status_in_the_prose_does_not_stand_for_the_authors_acceptance(host, drafted):
    body = f"The telegram said:\n\nStatus: final\n\n{WORDS}"
    drafted.write(SIXTH, chapter_text(6, body=body))
    assert settled_status(Files(drafted.root), SIXTH) == ""
    assert host.may_edit(SIXTH, "status: draft", "status: final").kind in ("ask", "refuse")
