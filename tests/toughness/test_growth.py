"""Input within the limits that would take minutes if its cost grew with its square."""

import json

import pytest

from tests.support import BETA, chapter
from tests.toughness.caps import capped

_FINDING = {"audit": "prose", "technique": "echo", "severity": "note", "issue": "It repeats."}
_KEYS = [f"craft:{number}" for number in range(15_000)]
_LONG = 200_000

CASES = {
    "leader dots": ("import a.txt --into new", {"a.txt": f"Chapter 1\n\nGo{'.' * _LONG}on.\n"}, 0),
    "headings alone": (
        "import a.md --into new --dry-run --division 1",
        {"a.md": "Chapter 1\n\n" * 4000 + "Go."},
        0,
    ),
    "a long put-down": ("read adopt beta", {BETA: ("[]", f"ch 5 {'1' * _LONG}x")}, 0),
    "quotes that stand everywhere": (
        "notes list",
        {BETA: ("Z\n---\n", "Z\n---\n" + "".join(f"“the” {n} “e … e”\n\n" for n in range(1000)))},
        0,
    ),
    "many ids": (
        "ledger check",
        {chapter(2): ("mentions: []", f"mentions: {list(range(20_000))}")},
        1,
    ),
    "many dismissals": (
        "dismiss --list",
        {
            "kb/exemptions.json": json.dumps({"exemptions": [{"key": key} for key in _KEYS]}),
            "work/critique-reports/a.json": json.dumps(
                [_FINDING | {"key": key, "location": {"file": key}} for key in _KEYS]
            ),
        },
        0,
    ),
    "a long number": (
        "tokens check a.json",
        {"a.json": json.dumps({"a": {"$type": "color", "$value": f"rgba(red, {'0' * _LONG}"}})},
        1,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_it_ends_within_the_caps(book, name):
    line, edits, expected = CASES[name]
    book.edit(edits)
    code, said = capped(book, line)
    assert code == expected, said[:500]


def test_a_hook_reads_a_long_command(book):
    command = "echo {" + "," * _LONG + "\n" * _LONG
    event = {"hook_event_name": "PreToolUse", "tool_name": "PowerShell"}
    given = json.dumps(event | {"tool_input": {"command": command}})
    assert capped(book, "hook", given.encode()) == (0, "")
