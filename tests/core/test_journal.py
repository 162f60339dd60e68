import json
from typing import NamedTuple

import pytest

from vellum.core.checks.errors import UnreadableError
from vellum.core.storage import objects
from vellum.core.storage.change import changing
from vellum.core.storage.events import event
from vellum.core.storage.files import Files
from vellum.core.storage.journal import Journal, Record, Recorder, load_journal, repair_all
from vellum.core.text.decoding import digest

STREAM = ".vellum/journal/book.jsonl"
EDITED = '{"data":"gone","hash":"0"}\n'


def about_itself(name):
    """An event that has its own name as its subject."""

    @event(name)
    class Named(NamedTuple):
        subject: str

    return Named(name)


def append(project, *events):
    with changing(project.root) as change:
        recorder = Recorder(change, "book")
        return [recorder.add(about_itself(name)) for name in events]


def load(project):
    return load_journal(Files(project.root), "book")


def events(project):
    return [record.event for record in load(project).records]


def test_records_come_back_in_order_whatever_the_order_of_lines(empty):
    append(empty, "a", "b", "c")
    empty.write(
        STREAM, "".join(reversed(empty.read(STREAM).splitlines(True))).replace("\n", "\r\n")
    )
    assert (events(empty), load(empty).damage) == (["a", "b", "c"], ())


@pytest.mark.parametrize("line", [1, 2, 3])
@pytest.mark.parametrize(("old", "new"), [('"event":"', '"event":"x'), ('{"v"', '{"v')])
def test_an_edited_line_is_detected(empty, line, old, new):
    append(empty, "a", "b", "c")
    lines = empty.read(STREAM).splitlines(True)
    lines[line - 1] = lines[line - 1].replace(old, new)
    empty.write(STREAM, "".join(lines))
    assert load(empty).damage[0].location.line == line


@pytest.mark.parametrize("how", ["indented", "utf-16"])
def test_a_journal_that_an_editor_rewrote_is_not_taken_for_empty(empty, how):
    append(empty, "a", "b")
    text = empty.read(STREAM)
    indented = "\n".join(json.dumps(json.loads(line), indent=2) for line in text.splitlines())
    empty.write(STREAM, indented if how == "indented" else text.encode(how))
    assert load(empty).damage


def test_a_missing_record_is_detected(empty):
    first, _ = append(empty, "a", "b")
    empty.write(STREAM, empty.read(STREAM).splitlines(True)[1])
    journal = load(empty)
    assert [damage.hash for damage in journal.damage] == [first.hash]
    assert journal.latest(journal.records) == list(journal.records)


def test_a_line_torn_anywhere_is_skipped_and_written_past(empty):
    append(empty, "a", "b")
    first, second = empty.read(STREAM).splitlines()
    for cut in range(1, len(second)):
        empty.write(STREAM, f"{first}\n{second[:cut]}")
        assert (events(empty), load(empty).damage) == (["a"], ())
    append(empty, "c")
    assert (events(empty), load(empty).damage) == (["a", "c"], ())


@pytest.mark.parametrize(
    "copy", ["book.sync-conflict-20260102-ABC.jsonl", "book (conflicted copy).jsonl"]
)
def test_two_machines_branches_are_concurrent_until_a_record_follows_both(empty, copy):
    append(empty, "base")
    base = empty.read(STREAM)
    [theirs] = append(empty, "theirs")
    other = empty.read(STREAM)
    empty.write(STREAM, base)
    [ours] = append(empty, "ours")
    empty.write(f".vellum/journal/{copy}", other)
    assert load(empty).latest([ours, theirs]) == [ours, theirs]
    [after] = append(empty, "after")
    assert load(empty).latest([ours, theirs, after]) == [after]


def test_repair_keeps_the_bad_line_and_lasts_if_a_merge_brings_it_back(empty):
    append(empty, "a", "b", "c")
    empty.replace(STREAM, '"event":"b"', '"event":"z"')
    bad = empty.read(STREAM).splitlines()[1]
    repair_all(empty.root)
    repair = load(empty).records[-1].data
    assert objects.fetch_text(Files(empty.root), repair["lines"][0]) == bad
    assert repair["voids"] == ["b"]
    assert bad not in empty.read(STREAM)
    empty.append(STREAM, bad + "\n")
    assert load(empty).damage == ()


def test_every_record_has_a_version_and_git_is_told_to_merge_by_union(empty):
    append(empty, "a")
    assert json.loads(empty.read(STREAM)).keys() == {"v", "time", "event", "prev", "data", "hash"}
    assert "merge=union" in empty.read(".vellum/.gitattributes")
    empty.append(".vellum/.gitattributes", "# mine\n")
    append(empty, "b")
    assert "# mine" in empty.read(".vellum/.gitattributes")


def test_a_record_from_a_newer_vellum_is_not_guessed_at(empty):
    empty.write(STREAM, json.dumps({"v": 2, "hash": digest('{"v":2}')}))
    with pytest.raises(UnreadableError, match="Upgrade vellum"):
        load(empty)


def test_a_record_comes_once_after_all_that_it_follows_whatever_the_clocks_say():
    slow, fast = Record("slow", (), "1", "a", {}), Record("fast", (), "3", "b", {})
    joined = Record("joined", ("slow", "fast"), "2", "c", {})
    assert Journal([joined, fast, slow]).records == (slow, fast, joined)


@pytest.mark.parametrize("name", ["book.jsonl.bak", "book_2.jsonl", "tokens.jsonl"])
def test_another_file_in_the_folder_is_no_part_of_the_stream(empty, name):
    empty.write(f".vellum/journal/{name}", EDITED)
    assert load(empty).damage == ()


def test_repair_leaves_a_whole_journal_alone(empty):
    append(empty, "a")
    before = empty.snapshot()
    assert "nothing was changed" in repair_all(empty.root).message
    assert empty.snapshot() == before


@pytest.mark.parametrize(
    ("line", "kept", "unknown"),
    [('{"data":{"subject":"a"},"hash":"0"}\n', 1, False), (EDITED, 1, True), ("", 0, True)],
)
def test_repair_records_what_is_left_of_a_record(empty, line, kept, unknown):
    append(empty, "a", "b")
    first, second = empty.read(STREAM).splitlines(True)
    empty.write(STREAM, first + line if line else second)
    assert "Set aside 1 damaged" in repair_all(empty.root).message
    repair = load(empty).records[-1].data
    assert (len(repair["lines"]), repair["unknown"]) == (kept, unknown)


def test_an_object_that_was_altered_is_not_served(empty):
    with changing(empty.root) as change:
        name = objects.keep(change, "as read")
    empty.write(f".vellum/objects/{name}", "as wished")
    with pytest.raises(UnreadableError, match="damaged"):
        objects.fetch(Files(empty.root), name)
