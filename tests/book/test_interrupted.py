"""`chapter move 1 4` is killed between renames, and the author goes on working."""

import json
import os
import shutil
from contextlib import contextmanager
from itertools import count

import pytest

from tests.support import JOURNAL, Project, chapter, prose
from tests.toughness.writers import READ_ONLY
from tests.tui.driving import in_loop, opened
from vellum.agents.entry import answer_to
from vellum.commands import interrupted

PENDING = ".vellum/pending.json"
LINE = "A line written after the kill."
MOVED = [2, 3, 4, 1, 5]


@contextmanager
def killed_when(is_due):
    """Stops vellum at the first rename onto a path for which `is_due` holds."""
    replace = os.replace

    def mortal(source, target):
        if is_due(str(target).replace(os.sep, "/")):
            raise KeyboardInterrupt
        replace(source, target)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "replace", mortal)
        yield


def kill_move(book):
    """Leaves chapter 1 and the new chapter 4 in place, and chapters 2 and 3 as they were."""
    with killed_when(lambda path: path.endswith(chapter(2))):
        assert book.run("chapter move 1 4").code == 130
    return book


@pytest.fixture(params=["today's note", "the released note"])
def half(book, request):
    kill_move(book)
    if request.param == "the released note":
        note = json.loads(book.read(PENDING))
        for entry in note["files"].values():
            del entry["in_place"]
        book.write(PENDING, json.dumps(note))
    return book


def order(book):
    """Which of the first texts each chapter holds."""
    texts = [book.read(chapter(n)) for n in range(1, 6) if book.path(chapter(n)).exists()]
    return [n for text in texts for n in range(1, 6) if prose(n) in text]


def kept_with(book, text):
    kept = book.root.glob("vellum-recovered/*/*")
    return [p.relative_to(book.root).as_posix() for p in kept if text.encode() in p.read_bytes()]


def test_the_next_writer_finishes_it_and_says_so(half):
    done = half.run("state rebuild")
    assert order(half) == MOVED
    assert "Finished an interrupted change" in done.err
    assert not half.path("vellum-recovered").exists()


def test_a_later_edit_is_kept_and_no_chapter_is_doubled(half):
    half.append(chapter(3), LINE)
    said = half.ok("state rebuild")["recovered"]
    assert order(half) == MOVED
    [kept] = kept_with(half, LINE)
    assert kept in said


def test_an_edit_to_a_file_that_was_already_in_place_stays_there(half):
    half.append(chapter(1), LINE)
    half.ok("state rebuild")
    assert order(half) == MOVED
    assert LINE in half.read(chapter(1))


def test_a_waiting_file_that_was_renamed_is_written_anew(half):
    half.path(chapter(3)).rename(half.path("mine.md"))
    said = half.ok("state rebuild")["recovered"]
    assert order(half) == MOVED
    assert f"{chapter(3)} had been deleted or renamed" in said


def test_deleting_what_looked_like_a_double_loses_no_text(half):
    half.path(chapter(1)).unlink()
    said = half.ok("state rebuild")["recovered"]
    assert kept_with(half, prose(2))
    assert f"{chapter(1)} has been deleted" in said


def test_a_lost_temporary_file_is_named_and_loses_no_text(half):
    half.path("manuscript/chapters/.chapter-02.md.vellum-tmp").unlink()
    said = half.ok("state rebuild")["recovered"]
    assert kept_with(half, prose(3))
    assert f"The new {chapter(2)} is gone" in said


def test_a_change_that_the_author_took_back_is_not_half_done_again(book):
    before = {path: data for path, data in book.snapshot().items() if data}
    kill_move(book).edit(before)
    said = book.ok("state rebuild")["recovered"]
    assert order(book) == [1, 2, 3, 4, 5]
    assert "could not be finished" in said


def test_a_file_made_where_a_chapter_was_going_is_kept(book):
    with killed_when(lambda path: path.endswith(chapter(6))):
        book.run("chapter insert 2")
    book.write(chapter(6), LINE)
    book.ok("state rebuild")
    assert prose(5) in book.read(chapter(6))
    assert kept_with(book, LINE)


def test_a_journal_that_grew_meanwhile_keeps_both_sets_of_records(book, tmp_path):
    other = Project(shutil.copytree(book.root, tmp_path / "other"))
    other.ok("snapshot elsewhere")
    with killed_when(lambda path: path.endswith(JOURNAL)):
        book.run("chapter move 1 4")
    shutil.copytree(other.path(".vellum"), book.path(".vellum"), dirs_exist_ok=True)
    book.ok("state rebuild")
    names = {each["name"] for each in book.ok("snapshot list")["snapshots"]}
    assert names == {"elsewhere", "before-move-1"}


def test_the_finishing_may_be_killed_at_any_step(half, tmp_path):
    half.append(chapter(3), LINE)
    for step in count():
        copy, renames = Project(shutil.copytree(half.root, tmp_path / f"copy-{step}")), count()
        with killed_when(lambda _, renames=renames, step=step: next(renames) == step):
            first = copy.run("snapshot first")
        second = copy.run("state rebuild")
        assert order(copy) == MOVED
        [kept] = kept_with(copy, LINE)
        assert kept in first.err + second.err
        if "Finished" in first.err:
            break
    assert step > 3


def test_a_writer_that_then_fails_still_says_what_it_finished(half):
    done = half.run("chapter move 1 4")
    assert done.code == 2
    assert "Finished an interrupted change" in done.err
    assert order(half) == MOVED


def test_a_writer_finishes_it_before_it_reads(half):
    half.run("bible suggest --write")
    assert order(half) == MOVED


@pytest.mark.parametrize("line", ["readiness", "ledger check", "prose check", "hooks check"])
def test_a_gate_stays_shut_and_writes_nothing(half, line):
    before = half.snapshot()
    done = half.json(line)
    assert done.code != 0
    assert done.keys.count("state:interrupted") == 1
    assert half.snapshot() == before


@pytest.mark.parametrize("line", ["wordcount", "snapshot list", "chapter move 1 2 --dry-run"])
def test_a_command_that_only_looks_warns_and_writes_nothing(half, line):
    before = half.snapshot()
    done = half.run(line)
    assert "was interrupted" in done.out + done.err
    assert half.snapshot() == before


def test_the_commands_that_finish_nothing_are_those_that_write_nothing():
    listed = interrupted.GATES | interrupted.VIEWS | interrupted.UNCONCERNED
    read_only = {name.strip() for name in READ_ONLY.split(",")}
    assert listed - {"config set", "config unset", "hook"} == read_only


def hook(book, name, **fields):
    event = {"hook_event_name": name, "cwd": str(book.root), **fields}
    return answer_to(json.dumps(event).encode(), lambda _: False)


def test_a_hook_that_writes_finishes_it_and_tells_the_person(half):
    answer = hook(half, "PreCompact")
    assert order(half) == MOVED
    assert "Finished an interrupted change" in json.loads(answer.out)["systemMessage"]


def test_a_hook_refuses_a_write_to_a_half_moved_chapter(half):
    given = {"file_path": chapter(3), "content": half.read(chapter(3)) + LINE}
    answer = hook(half, "PreToolUse", tool_name="Write", tool_input=given)
    assert answer.code == 2
    assert half.path(PENDING).exists()


@in_loop
async def test_the_app_finishes_it_and_says_where_an_edit_is_kept(book):
    kill_move(book).append(chapter(3), LINE)
    async with opened(book) as user:
        assert book.path(PENDING).exists()
        await user.press("b")
        await user.submit()
        await user.until(lambda: "vellum-recovered" in user.screen)
    assert order(book) == MOVED
