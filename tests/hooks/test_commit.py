"""The check before a commit, as git itself runs it."""

import shlex
import shutil
import sys

import pytest

from tests.hooks.test_install import git
from tests.support import Project, chapter, small_book
from tests.team.designs import Shop

BREAK = ("mentions: []", "mentions: [character-nobody]")
TEAM_JOURNAL = ".vellum/journal/team_names.jsonl"


@pytest.fixture
def repository(tmp_path):
    repository = Project(tmp_path / "repository")
    git(repository, "init")
    return repository


def commit_all(project):
    git(project, "add", ".")
    return git(project, "commit", "-m", "All")


def use_own_hook(repository):
    """Runs the pre-commit tool's entry as that does: at the top, with git's variables."""
    hook = ".git/hooks/pre-commit"
    repository.write(hook, f"#!/bin/sh\n{shlex.quote(sys.executable)} -m vellum hooks check\n")
    repository.path(hook).chmod(0o755)


@pytest.mark.parametrize("in_worktree", [False, True])
@pytest.mark.parametrize("installed", [False, True])
def test_a_book_in_a_subfolder_is_judged_however_it_is_committed(
    repository, in_worktree, installed
):
    book = small_book(repository.path("books/my book"))
    assert commit_all(repository).returncode == 0
    if installed:
        book.ok("hooks install --git")
    else:
        use_own_hook(repository)
    if in_worktree:
        git(repository, "worktree", "add", "../second")
        book = Project(repository.root.parent / "second/books/my book")
    book.replace(chapter(2), *BREAK)
    assert "character-nobody" in git(book, "commit", "-am", "Every change").stderr
    assert "character-nobody" in git(book, "commit", "-m", "One file", chapter(2)).stderr
    book.append(chapter(3), "More.\n")
    assert git(book, "commit", "-m", "Another file", chapter(3)).returncode == 0
    refused = commit_all(book)
    assert refused.returncode == 1
    assert "character-nobody" in refused.stderr


def test_every_project_of_a_repository_is_judged(repository):
    small_book(repository.root)
    small_book(repository.path("one"))
    second = small_book(repository.path("two"))
    git(repository, "add", ".")
    repository.ok("hooks check")
    second.replace(chapter(2), *BREAK)
    git(repository, "add", ".")
    done = repository.json("hooks check")
    assert [check["id"] for check in done.data["checks"] if not check["ok"]] == ["two:ledger"]
    assert done.findings[0]["location"]["file"] == f"two/{chapter(2)}"
    repository.ok("-C one hooks check")


def test_a_book_that_was_moved_is_still_judged(repository):
    small_book(repository.path("draft")).ok("hooks install --git")
    repository.path("draft").rename(repository.path("novel"))
    repository.replace(f"novel/{chapter(2)}", *BREAK)
    assert commit_all(repository).returncode == 1
    shutil.rmtree(repository.path("novel"))
    repository.write("notes.txt", "No book now.")
    done = commit_all(repository)
    assert done.returncode == 0
    assert done.stderr == ""


@pytest.mark.parametrize(
    "stream", ["team_names", "team_gone", "plan_1", "tokens_1", "board", "book"]
)
def test_damage_to_any_stream_stops_a_commit(repository, stream):
    shop = Shop(repository.root)
    shop.approve()
    shop.ok("hooks install --git")
    assert commit_all(shop).returncode == 0
    edited = shop.read(TEAM_JOURNAL).replace("Read it myself", "Skimmed it")
    shop.write(f".vellum/journal/{stream}.jsonl", edited)
    refused = commit_all(shop)
    assert refused.returncode == 1
    assert f"{stream}.jsonl" in refused.stderr


def test_a_project_that_cannot_be_checked_is_not_committed(repository):
    book = small_book(repository.root, is_adopted=False)
    book.ok("hooks install --git")
    book.write(".vellum/journal", "A file where the folder belongs.")
    refused = commit_all(book)
    assert refused.returncode == 1
    assert ".vellum/journal" in refused.stderr
