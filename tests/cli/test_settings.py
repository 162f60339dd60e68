"""Settings are edited without loss, and a misspelt one is never passed over."""

import pytest

from tests.support import BLIND, outline


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("VELLUM_CONFIG", str(tmp_path / "config.toml"))
    return tmp_path / "config.toml"


@pytest.mark.parametrize(
    ("before", "line", "after"),
    [
        ('theme = "a"  # for night\n', "set theme b", 'theme = "b"  # for night\n'),
        ('theme = "#a" # why\r\n', "set theme b", 'theme = "b" # why\r\n'),
        ('theme = "a" # why\neditor = "vi"\n', "unset theme", '# why\neditor = "vi"\n'),
        (
            'readers.a.command = ["x"] # slow\n',
            "set readers.a.command y",
            'readers.a.command = ["y"] # slow\n',
        ),
        (
            '[readers]\na = { command = ["x"], timeout = 5 } # slow\n',
            "set readers.a.timeout 60",
            '[readers]\na = { command = ["x"], timeout = 60 } # slow\n',
        ),
        (
            '[readers.a]\ncommand = [\n  "x", # the big one\n]\n',
            "set readers.a.command y",
            '[readers.a]\n# the big one\ncommand = ["y"]\n',
        ),
    ],
)
def test_an_edit_changes_only_the_value(empty, file, before, line, after):
    file.write_bytes(before.encode())
    empty.ok(f"config {line}")
    assert file.read_bytes().decode() == after


@pytest.mark.parametrize(
    "layout",
    [
        'readers.a.command = ["x"]\ntheme = "t"\n',
        'theme = "t"\nreaders = { a = { command = ["x"] } }\n',
        'theme = "t"\n[readers]\na.command = ["x"]\n',
        'theme = "t"\n[readers]\na = { command = ["x"] }\n',
        'theme = "t"\n[readers."a"]\ncommand = ["x"]',
    ],
)
def test_keys_are_added_and_removed_in_any_layout(empty, file, layout):
    file.write_text(layout)
    for line in ("set readers.a.timeout 9", "set readers.b.command y", "set editor vi"):
        empty.ok(f"config {line}")
    empty.ok("config unset readers.a.command")
    assert empty.ok("config get")["settings"] == {
        "theme": "t",
        "editor": "vi",
        "readers.a.timeout": 9,
        "readers.b.command": ["y"],
    }


@pytest.mark.parametrize(
    ("typed", "line", "meant"),
    [
        ('theme = "a"\nedtor = "vi"\n', 2, "editor"),
        ('\n[reader.a]\ncommand = ["x"]\n', 2, "readers"),
        ('[readers.a]\ncommand = ["x"]\ntimout = 5\n', 3, "timeout"),
        ('theme = "a"\nreaders.a.comand = ["x"]\n', 2, "command"),
    ],
)
def test_a_near_miss_among_your_settings_is_named(empty, file, typed, line, meant):
    file.write_text(typed)
    done = empty.run("config get")
    assert done.code == 2
    assert f"config.toml:{line}:" in done.err
    assert f"Did you mean `{meant}`?" in done.err


@pytest.mark.parametrize(
    ("typed", "value", "meant"),
    [
        ("require_bound_read", True, "require_bound_reads"),
        ("requires-bound-reads", "yes", "require_bound_reads"),
        ("stop_gates", True, "stop_gate"),
        ("carry_limt", 0, "carry_limit"),
        ("word_target", 900, "default_word_target"),
    ],
)
def test_a_near_miss_among_a_books_settings_stops_the_export(book, typed, value, meant):
    book.configure(**{typed: value})
    done = book.run("export build")
    assert done.code == 2
    assert "kb/project-config.json:1:" in done.err
    assert f"Did you mean `{meant}`?" in done.err
    assert not book.path("export").exists()


def test_notes_and_other_tools_keys_are_left_alone(book):
    book.configure(drift_interval=5, word_band_note="ask my editor", colour=True)
    assert book.json("readiness").code == 0


@pytest.mark.parametrize("typed", ["pivitol", "pivot", "is-pivotal"])
def test_a_misspelt_pivotal_keeps_the_blind_gate_in_force(book, typed):
    book.replace(outline(4), "pivotal: true", f"{typed}: true")
    book.path(BLIND).unlink()
    assert book.json("readiness").code == 1
    [finding] = [f for f in book.json("state check").findings if f["key"].endswith("-pivotal")]
    assert finding["location"] == {"file": outline(4), "line": 4, "quote": typed}


def test_a_flag_of_the_authors_own_is_not_taken_for_pivotal(book):
    book.replace(outline(2), "pivotal: false", "private: true\npivot: the storm")
    assert book.json("readiness").code == 0
