"""A new import source is one module and one line in the registry."""

import json
import sys

import pytest

from tests.support import chapter
from vellum.cli.main import main
from vellum.commands import book as book_commands
from vellum.commands.book import importing as import_commands
from vellum.desks.book.importing.registry import SOURCES, all_sources

FIRST = "Ada crossed the bridge, and counted the grey boats."
SECOND = "Bram waited with the lamp, and she was late."


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(SOURCES, "card", "tests.extending.toy_source:SOURCE")
    # The help is written on import, so the command is imported afresh, and put back after.
    monkeypatch.setattr(book_commands, "importing", import_commands)
    monkeypatch.delitem(sys.modules, import_commands.__name__)


def test_each_source_is_listed_under_its_own_name():
    assert [each.name for each in all_sources()] == list(SOURCES)


def test_it_is_read_into_chapters_with_every_word_accounted_for(empty):
    empty.write("salt.cards/cards.json", json.dumps(["Chapter 1", FIRST, "Chapter 2", SECOND]))
    done = empty.ok("import salt.cards --into book")
    assert done["title"] == "salt"
    assert done["words"]["source"] == 22
    assert done["findings"] == []
    assert SECOND in empty.read(f"book/{chapter(2)}")


def test_it_is_one_chapter_in_a_folder_of_chapters(empty):
    empty.write("draft/1.txt", FIRST)
    empty.write("draft/2.cards/cards.json", json.dumps([SECOND]))
    assert empty.ok("import draft --into book")["findings"] == []
    assert SECOND in empty.read(f"book/{chapter(2)}")


def test_it_is_named_in_the_help(capsys):
    with pytest.raises(SystemExit):
        main(["import", "--help"])
    assert ".cards" in capsys.readouterr().out


def test_it_is_named_when_a_file_is_of_no_known_kind(empty):
    empty.write("salt.pages", FIRST)
    assert ".cards" in empty.run("import salt.pages").err


def test_it_takes_no_encoding(empty):
    empty.write("salt.cards/cards.json", "[]")
    assert "card file states its own" in empty.run("import salt.cards --encoding cp1252").err
