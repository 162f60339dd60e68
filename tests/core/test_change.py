import os
import stat
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest

from vellum.core import limits
from vellum.core.checks.errors import LimitError, VellumError
from vellum.core.storage.change import changing
from vellum.core.storage.files import Files


class Killed(BaseException):
    pass


@pytest.fixture
def folder(empty):
    for name in "abc":
        empty.write(name, "old")
    return empty


def write_all(folder):
    with changing(folder.root) as change:
        for name in "abc":
            change.edit(name, b"new")


def failing_on_call(monkeypatch, name, number, error):
    real, calls = getattr(os, name), iter(range(1000))

    def failing(*args):
        if next(calls) == number:
            raise error
        return real(*args)

    monkeypatch.setattr(os, name, failing)


def test_a_change_leaves_nothing_else_behind(folder):
    write_all(folder)
    assert folder.snapshot() == dict.fromkeys("abc", b"new")


@pytest.mark.parametrize("number", range(3))
def test_a_full_disk_changes_nothing(folder, monkeypatch, number):
    failing_on_call(monkeypatch, "fsync", number, OSError(28, "No space left on device"))
    with pytest.raises(VellumError, match="No space"):
        write_all(folder)
    assert folder.snapshot() == dict.fromkeys("abc", b"old")


def test_a_full_disk_leaves_nothing_of_a_change_to_many_files(folder, monkeypatch):
    def write_many():
        with changing(folder.root) as change:
            for number in range(150):
                change.write(f"new/{number}", b"new")

    with monkeypatch.context() as patch:
        failing_on_call(patch, "fsync", 70, OSError(28, "No space left on device"))
        with pytest.raises(VellumError, match="No space"):
            write_many()
    assert folder.snapshot() == dict.fromkeys("abc", b"old")
    assert not (folder.root / "new").exists()
    write_many()
    assert len(list((folder.root / "new").iterdir())) == 150


@pytest.mark.parametrize("number", range(4))
def test_the_next_writer_finishes_a_change_that_was_killed(folder, monkeypatch, number):
    failing_on_call(monkeypatch, "replace", number, Killed())
    with pytest.raises(Killed):
        write_all(folder)
    with changing(folder.root):
        pass
    assert {folder.read(name) for name in "abc"} == {"new" if number else "old"}


def test_an_edit_made_after_the_kill_is_kept(folder, monkeypatch):
    failing_on_call(monkeypatch, "replace", 2, Killed())
    with pytest.raises(Killed):
        write_all(folder)
    folder.write("c", "the author's")
    with changing(folder.root):
        pass
    assert [folder.read(name) for name in "abc"] == ["new", "new", "the author's"]
    assert [kept.read_text() for kept in folder.root.glob("vellum-recovered/*/c")] == ["new"]


def test_a_file_that_changed_since_it_was_read_is_not_replaced(folder):
    def race():
        with changing(folder.root) as change:
            change.edit("a", b"new")
            change.edit("b", b"new")
            folder.write("b", "saved meanwhile")

    with pytest.raises(VellumError, match="changed on disk"):
        race()
    assert (folder.read("a"), folder.read("b")) == ("old", "saved meanwhile")


@pytest.mark.skipif(os.name == "nt", reason="needs modes and symlinks")
def test_an_edit_keeps_the_mode_and_the_link_but_a_generated_file_follows_none(folder):
    folder.path("a").chmod(0o640)
    folder.path("to-a").symlink_to("a")
    folder.path("to-b").symlink_to("b")
    with changing(folder.root) as change:
        change.edit("to-a", b"new")
        change.write("to-b", b"new")
    assert folder.path("to-a").is_symlink()
    assert stat.S_IMODE(folder.path("a").stat().st_mode) == 0o640
    assert (folder.read("a"), folder.read("b")) == ("new", "old")


def test_writers_take_turns(folder):
    def add_one(_):
        with changing(folder.root) as change:
            change.edit("a", change.staged("a") + b"+")

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(add_one, range(16)))
    assert folder.read("a") == "old" + "+" * 16


def test_a_file_past_the_size_limit_can_be_replaced_moved_and_hashed(folder, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 2)
    with changing(folder.root) as change:
        assert change.files.digest("a") == sha256(b"old").hexdigest()
        change.move("a", "kept")
        change.write("a", b"new")
        change.remove("b")
    assert folder.snapshot() == {"a": b"new", "kept": b"old", "c": b"old"}


def test_a_file_past_the_size_limit_is_never_handed_to_a_parser(folder, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 2)
    files = Files(folder.root)
    assert files.data("a", any_size=True) == b"old"
    with pytest.raises(LimitError):
        files.text("a")
