"""Under Claude Code: the stop gate, late answers, and what the author is shown."""

import pytest

from tests.hooks.host import draft, outline_text
from tests.support import chapter, outline

SENT_BACK = "this is still open"


@pytest.fixture(autouse=True)
def pivotal_draft(clients, book):
    draft(book, 6, pivotal=True)


def shut_the_stop_gate(book):
    book.configure(stop_gate=True)
    book.replace(chapter(6), "status: draft", "status: accepted")


def test_a_refusal_shows_its_reason_and_no_shell_line(claude, book):
    told = []

    def script():
        told.append((yield from claude.write("state/notes.md", "Mine.\n")))
        told.append((yield from claude.shell("echo Mine > state/notes.md")))

    claude.play(script())

    for text in told:
        assert "vellum: state/notes.md is written by vellum alone" in text
        assert "vellum.sh" not in text
        assert "CLAUDE_" not in text


def test_looking_needs_no_approval_and_the_authors_acts_do(claude, book):
    book.write(outline(7), outline_text(7, False))
    told = {}

    def script():
        for line in ("status", "read dispatch blind 6", "outline approve 7", "status; git init"):
            told[line] = yield from claude.shell(f"vellum {line}")

    claude.play(script(), allowed="")

    assert "The Ferry" in told["status"]
    assert "Dispatch:" in told["read dispatch blind 6"]
    assert "approved: false" in book.read(outline(7))
    assert "approval" in told["status; git init"]
    assert not book.path(".git").exists()
