"""A restore puts back the text, and never loosens a gate in silence."""

import pytest

from tests.support import chapter

CONFIG = "kb/project-config.json"


def test_settings_stay_as_they_are(book):
    book.configure(require_bound_reads=False)
    book.ok("snapshot loose")
    book.configure(require_bound_reads=True)
    strict = book.read(CONFIG)
    book.append(chapter(1), "More.")
    said = book.ok("snapshot restore loose")["message"]
    assert "More." not in book.read(chapter(1))
    assert book.read(CONFIG) == strict
    assert f"{CONFIG} stay as they are; the snapshot's differ" in said


@pytest.mark.parametrize("path", [CONFIG, "kb/genres.toml", "kb/styles/avoid.txt"])
def test_settings_made_since_are_not_removed(book, path):
    book.ok("snapshot bare")
    book.write(path, "{}" if path == CONFIG else "# mine\n")
    said = book.ok("snapshot restore bare")["message"]
    assert book.path(path).exists()
    assert path in said


def test_settings_deleted_since_do_not_come_back(book):
    book.configure(blind_gate_fallback=True)
    book.ok("snapshot loose")
    book.path(CONFIG).unlink()
    book.ok("snapshot restore loose")
    assert not book.path(CONFIG).exists()


def test_nothing_is_said_of_settings_that_are_the_same(book):
    book.configure(stop_gate=True)
    book.ok("chapter move 4 1")
    said = book.ok("snapshot restore before-move-1")["message"]
    assert said.endswith("undoes this.")


def test_the_author_hears_of_decisions_that_go_back_with_the_text(book):
    book.ok("snapshot start")
    book.ok("outline pivotal 2")
    book.write("kb/exemptions.json", '{"exemptions": []}')
    book.write("work/voice-debt.json", '{"items": []}')
    said = book.ok("snapshot restore start")["message"]
    assert "chapter 2 is no longer marked pivotal" in said
    assert "dismissals went back" in said
    assert "voice debt went back" in said
