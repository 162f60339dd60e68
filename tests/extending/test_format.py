"""A new export format is one module and one line in the registry."""

import json
import sys

import pytest

from tests.extending import toy_format
from tests.support import chapter
from tests.tui.driving import in_loop, opened
from vellum.cli.main import main
from vellum.commands import book as book_commands
from vellum.commands.book import export as export_commands
from vellum.desks.book.export.registry import FORMATS, all_formats

TOY = "export/headings.txt"


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(FORMATS, "toy", "tests.extending.toy_format:FORMAT")
    # The flags are declared on import, so the command is imported afresh, and put back after.
    monkeypatch.setattr(book_commands, "export", export_commands)
    monkeypatch.delitem(sys.modules, export_commands.__name__)


def test_each_format_is_listed_under_its_own_name():
    assert [each.name for each in all_formats()] == list(FORMATS)


def test_it_has_a_flag_and_its_option_in_the_help(capsys):
    with pytest.raises(SystemExit):
        main(["export", "build", "--help"])
    shown = capsys.readouterr().out
    assert "also list the headings" in shown
    assert "--bullet" in shown


def test_it_is_made_only_when_asked_for(book):
    book.ok("export build")
    assert not book.path(TOY).exists()


def test_it_is_made_with_its_option_and_named_as_one_to_send(book):
    done = book.ok("export build --toy --bullet +")
    assert book.read(TOY).startswith("+ Chapter 1: Tide 1\n")
    assert "manuscript.md and headings.txt" in done["message"]


def test_its_option_is_refused_without_it(book):
    done = book.run("export build --bullet +")
    assert done.code == 2
    assert "--bullet is for the TOY." in done.err


def test_a_shut_gate_stops_it(book):
    book.replace(chapter(2), "status: final", "status: draft")
    assert book.run("export build --toy").code == 1
    assert not book.path("export").exists()


def test_a_draft_says_so_in_its_name(book):
    assert "export/headings-draft.txt" in book.ok("export build --toy --draft")["written"]


def test_its_own_check_is_run(book):
    findings = book.ok("export build --toy --chapters 1")["findings"]
    assert [finding["technique"] for finding in findings] == ["toy-short"]


def test_it_is_in_the_manifest_and_is_verified(book):
    book.ok("export build --toy")
    assert "headings.txt" in json.loads(book.read("export/manifest.json"))["outputs"]
    book.ok("export verify")
    book.append(TOY, "- One more\n")
    assert book.json("export verify").keys == ["export:headings.txt"]


def test_it_is_a_leftover_of_the_next_export(book):
    book.ok("export build --toy")
    assert book.json("export build").techniques == ["export-leftover"]
    assert "headings.txt" in json.loads(book.read("export/manifest.json"))["leftovers"]


def test_a_private_one_stays_in_the_project(book, tmp_path, monkeypatch):
    monkeypatch.setattr(toy_format, "FORMAT", toy_format.FORMAT._replace(is_to_send=False))
    book.ok("export build --toy --out", tmp_path / "outbox")
    assert not (tmp_path / "outbox/headings.txt").exists()
    assert len(list(book.root.rglob("headings.txt"))) == 1


@in_loop
async def test_it_has_a_box_and_a_field_in_the_app(book):
    async with opened(book) as user:
        await user.press("6", "x")
        await user.sees("a list of headings")
        await user.submit(toy=True, bullet="+")
    assert book.read(TOY).startswith("+ Chapter 1")
