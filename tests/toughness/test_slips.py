"""A slip in a typed file is read as it was meant, or named with its line and its remedy."""

import json
import os

import pytest

from tests.book import readers
from tests.hooks.host import Host
from tests.support import JOURNAL, chapter, outline
from vellum.core.formats.jsonfile import parse_json
from vellum.core.settings import load_settings, split_command

CONFIG = "kb/project-config.json"
GENRES = "kb/genres.toml"
ISSUES = "work/cold-reads/2026-01/issues.md"
FINDING = {
    "audit": "prose",
    "technique": "echo",
    "severity": "blocker",
    "location": {"file": chapter(3), "quote": "the grey boats"},
    "issue": "It repeats.",
    "key": "craft:echo",
}


@pytest.mark.parametrize(
    ("path", "typed", "line", "said"),
    [
        (CONFIG, "{\n“stop_gate”: true}", 2, "straight quotes"),
        (CONFIG, '{"stop_gate": true,\n}', None, "Delete the comma"),
        (CONFIG, '{"stop_gate": true\n"word_band": 0.1}', 2, "Put a comma"),
        (CONFIG, '{\n// Mine.\n"stop_gate": true}', 2, "Delete the comment"),
        (CONFIG, "{'stop_gate': true}", 1, "double quotes ("),
        (CONFIG, '{"stop_gate": True}', 1, "in lower case"),
        (CONFIG, '{"default_word_target": 3,200}', 1, "without a comma"),
        (CONFIG, '{"stop_gate":\u00a0true}', 1, "no-break"),
        (CONFIG, '{"notes": "C:\\Users"}', 1, "type /"),
        (CONFIG, "```json\n{}\n```", 1, "lines of ```"),
        (CONFIG, '{\n"note": "\\uD83D"}', 2, "half of a character"),
        (CONFIG, "\n", None, "it is empty"),
        (CONFIG, '{"schema_version": null}', 1, "not a whole number"),
        (CONFIG, '{"schema_version": "%s"}' % ("9" * 5000), 1, "not a whole number"),
        (CONFIG, '{"a": %s}' % ("9" * 5000), 1, "too long"),
        (GENRES, "\n[cosy crime]\n", 2, "name in quotes"),
        (GENRES, "[cosy]\ndialogue: [0.3, 0.5]\n", 2, "not a colon"),
        (GENRES, "[cosy]\nnote = “mine”\n", 2, "straight quotes"),
        (GENRES, "[cosy]\nnote = mine\n", 2, "text in quotes"),
        (GENRES, "\n[cosy]\nchapter_words = [1, 2]\ndialogue = [30, 50]\n", 4, "[0.3, 0.5]"),
        (GENRES, "\n[cosy]\nchapter_words = [1, 2]\n", 2, "`dialogue`"),
        (GENRES, f"a = {'9' * 5000}", 1, "too long"),
        (outline(2), "---\nchapter: 2\npivotal:true\ntitle: A\n---\n", 3, "space after the colon"),
        (outline(2), "---\nchapter: 2\npivotal:\u00a0true\ntitle: A\n---\n", 3, "no-break"),
        (outline(2), "---\nverbatim:\n\t- Go.\n---\n", 3, "not tabs"),
        (outline(2), '---\nchapter: 2\ntitle: "Ash”\n---\n', 3, "straight quote"),
        (chapter(2), "---\ncharacters: [[ada]], [[bram]]\n---\n", 2, "one list"),
        (chapter(2), "{\\rtf1\\ansi She left.}", 1, "Make Plain Text"),
        ("kb/story.md", "\n—\ntitle: The Ferry\n—\n", 2, "smart dashes"),
        ("manuscript/front-matter/a.md", "----\ntitle: Note\n----\nFor Mira.", 1, "three hyphens"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_slip_is_named(book, path, typed, line, said):
    book.write(path, typed)
    done = book.json("wordcount" if path == GENRES else "ledger check")
    [finding] = (f for f in done.findings if f["location"]["file"] == path)
    assert said in f"{finding['issue']} {finding['fix']}"
    assert line in (None, finding["location"]["line"])


def test_settings_as_other_programs_write_them(book):
    book.write(CONFIG, '{"schema_version": 1.0, "requireBoundReads": true}')
    assert "read-unbound" in book.json("readiness").techniques


def test_invisible_characters_above_the_frontmatter(book):
    book.write("kb/story.md", "\ufeff\ufeff\u200b" + book.read("kb/story.md"))
    assert book.ok("status")["title"] == "The Ferry"


def test_whole_characters_in_json_are_not_taken_for_halves():
    assert parse_json(r'["\ud83d\ude00", "\\ud83d"]', "a.json") == ["😀", "\\ud83d"]


def test_a_damaged_note_of_an_interrupted_change(book):
    book.write(".vellum/pending.json", '{"files": ["kb/story.md"]}')
    assert "Delete it" in book.json("state rebuild").data["error"]


@pytest.mark.parametrize(
    ("typed", "line", "said"),
    [
        ('theme = "dark"\neditor = "C:\\tools\\notepad.exe"', 2, "backslash"),
        ('editor = "C:\\Windows\\notepad.exe"', 1, "type /"),
        ('[readers.a]\ncommand = "llm \'x"', 2, "quotes"),
        ('[readers.a]\ncommand = ["a\\u0000"]', 2, "list of words"),
        ('[readers.a]\ncommand = "llm"\ntimeout = "60"', 3, "without quotes"),
        (f'[readers.a]\ncommand = "llm"\ntimeout = {"9" * 400}', 3, "seconds"),
    ],
    ids=range(6),
)
def test_a_slip_in_your_own_settings_is_named(empty, typed, line, said):
    empty.write(os.environ["VELLUM_CONFIG"], typed)
    error = empty.json("config get").data["error"]
    assert f"vellum.toml:{line}: " in error
    assert said in error


def test_an_editor_may_be_a_list_as_a_reader_is(empty):
    empty.write(os.environ["VELLUM_CONFIG"], 'theme = "Dark"\neditor = ["my editor", "-w"]')
    settings = load_settings()
    assert (settings.theme, split_command(settings.editor)) == ("dark", ("my editor", "-w"))


@pytest.mark.parametrize(
    "typed",
    [
        json.dumps([{key.title(): value for key, value in FINDING.items()}]),
        json.dumps(FINDING, indent=2),
        f"Notes.\n```jsonc\n{json.dumps(FINDING)}\n```\n",
    ],
    ids=("capitals", "no fence", "jsonc"),
)
def test_a_critics_blocker_is_not_passed_over(book, typed):
    book.write("work/critique-reports/line.md", typed)
    assert book.json("readiness").keys == ["craft:echo"]


def test_a_critics_finding_in_curly_quotes_is_refused(book):
    book.write("work/critique-reports/line.md", "```\n{“severity”: “blocker”}\n```\n")
    [finding] = book.json("readiness").findings
    assert "straight quotes" in finding["fix"]


@pytest.mark.parametrize(
    ("issue", "triage"),
    [
        ("CR-001\t3:4\tMajor\tPLOT\tboats\tWhy?", "CR-001\ttriage\tfixed\tSaid why."),
        ("- **CR-001** (MAJOR): why the boats?", "- CR-001 – triage – fixed – Said why."),
        ("CR-001; 3:4; MAJOR; PLOT; boats", "CR-001; triage; fixed"),
        ("| 1 | CR-001 | 3:4 | MAJOR | PLOT | boats |", "| 2 | CR-001 | triage | fixed |"),
    ],
)
def test_a_cold_read_without_its_bars_still_counts(book, issue, triage):
    book.write(ISSUES, f"{issue}\n\nCR-001, as I said, is a major worry; it must be fixed.\n")
    assert book.json("readiness").keys == ["reader:cr-001"]
    book.append(ISSUES, f"{triage}\n")
    book.ok("readiness")


@pytest.mark.parametrize(
    ("older", "newer"),
    [("April 2026", "May 2026"), ("2026-Feb", "2026-Mar"), ("2026-09", "Oct 2026")],
)
def test_the_latest_cold_read_may_be_named_by_its_month(book, older, newer):
    book.write(f"work/cold-reads/{older}/issues.md", "None.\n")
    book.write(f"work/cold-reads/{newer}/issues.md", "CR-001 | 3:4 | MAJOR | PLOT | a | b\n")
    assert book.json("readiness").keys == ["reader:cr-001"]


@pytest.mark.parametrize("typed", ["• grey boats", "1. grey boats", "“grey boats”,"])
def test_a_phrase_to_avoid_may_be_an_item_of_any_list(book, typed):
    book.write("kb/styles/avoid.txt", "grey boats\n")
    expected = book.json("prose check").data["findings"]
    book.write("kb/styles/avoid.txt", f"{typed}\n")
    assert book.json("prose check").data["findings"] == expected
    assert "grey boats" in {finding["location"]["quote"] for finding in expected}


def test_a_reply_whose_dispatch_is_lost(book):
    readers.run(book, "beta", "PASS")
    lines = book.read(JOURNAL).splitlines(keepends=True)
    book.write(JOURNAL, "".join(line for line in lines if '"dispatched"' not in line))
    assert "journal-damaged" in book.json("provenance").techniques


def test_a_put_down_point_typed_on_the_next_line_is_not_lost(book):
    done = readers.answer(book, "beta", "Sam", 8, put_down_points="ch 5: long\nch 2: slow")
    assert "not the answer to any question" in done.data["error"]
    done = readers.answer(book, "beta", "Sam", 8, put_down_points="ch 5: long; ch 2: slow")
    assert "beta-revise" in done.out


def test_an_event_with_a_nul_in_its_folder(book):
    assert Host(book).send("Stop", cwd=f"{book.root}\0").kind == "pass"
