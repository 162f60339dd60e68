"""Which files make a git command worth a question, wherever the book lies in the repository."""

import pytest

from tests.hooks.host import Host
from tests.hooks.test_accepted import question
from tests.hooks.test_losses import COMMIT, VOICE, WORDS, shell
from tests.support import Project, small_book, tool

UNTELLABLE = "clean -f $(cat list)"


@pytest.fixture(autouse=True)
def with_git():
    tool("git")


@pytest.fixture
def shelf(tmp_path):
    """A repository that is no project, with one commit."""
    shelf = Project(tmp_path / "shelf")
    shelf.write("README.md", "My books.")
    shell(shelf, f"git init -q && {COMMIT}")
    return shelf


@pytest.mark.parametrize(
    ("path", "matters"),
    [
        ("kb/world/map.png", True),
        ("work/drafts/scene.docx", True),
        (".vellum/journal/other.jsonl", True),
        (".vellum/objects/0123", True),
        ("work/drafts/build.log", False),
        ("tools/README.md", False),
        ("kb/world/.DS_Store", False),
        ("state/card.md", False),
    ],
)
def test_only_what_cannot_be_made_again_is_asked_about(host, book, path, matters):
    book.write(path, "As committed.")
    shell(book, f"git init -q && git add -f {path} && {COMMIT}")
    book.write(path, "Changed.")
    said = host.may_run("git reset --hard")
    assert said.kind == ("ask" if matters else "pass")
    assert (f"would discard work in {path}." in said.out) is matters


def test_a_book_in_a_larger_repository_answers_only_for_its_own_files(shelf):
    book = small_book(shelf.path("ferry"))
    book.write(VOICE, WORDS)
    shell(shelf, COMMIT)
    shelf.write("README.md", "Changed.")
    assert Host(book).may_run("git reset --hard").kind == "pass"
    book.write(VOICE, "Changed.")
    assert f"work in {VOICE}." in question(Host(book).may_run("git reset --hard"))


@pytest.mark.parametrize("is_a_repository", [False, True])
def test_a_whole_book_that_was_never_committed_is_asked_about(shelf, is_a_repository):
    book = small_book(shelf.path("ferry"))
    if is_a_repository:
        shell(book, f"git init -q && {COMMIT}")
    assert "would discard work" in question(Host(shelf).may_run("git clean -ffd"))


def test_when_git_cannot_say_the_question_needs_a_book_nearby(host, book, shelf):
    shell(book, "git init -q")
    outside = Host(shelf)
    assert outside.may_run(f"git {UNTELLABLE}").kind == "pass"
    assert "cannot say" in question(outside.may_run(f"git -C '{book.root}' {UNTELLABLE}"))
    assert "cannot say" in question(host.may_run(f"git -C '{shelf.root}' {UNTELLABLE}"))
