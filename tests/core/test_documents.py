import codecs
import os
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import REPO
from vellum.core.checks.errors import LimitError, UnreadableError, VellumError
from vellum.core.formats import fields
from vellum.core.formats.document import load_document, parse_document
from vellum.core.formats.editing import with_fields
from vellum.core.formats.jsonfile import parse_json
from vellum.core.storage.files import Files, inside
from vellum.core.text.decoding import decode

CLEAN = "---\ntitle: Café “noir”\nstatus: final\n---\nSnow fell.\n"
SAVED = {
    "utf-8 with a BOM": codecs.BOM_UTF8 + CLEAN.encode(),
    "utf-16 little-endian": codecs.BOM_UTF16_LE + CLEAN.encode("utf-16-le"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "windows-1252": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "no final newline": CLEAN.rstrip().encode(),
    "nfd": unicodedata.normalize("NFD", CLEAN).encode(),
    "spaces on the fences": CLEAN.replace("---\n", "--- \t\n").encode(),
    "blank lines above": ("\n \n" + CLEAN).encode(),
    "capitals": CLEAN.replace("status: final", "Status: final").encode(),
}


def parse(source):
    data = source if isinstance(source, bytes) else source.encode()
    return parse_document(decode(data, "f.md"), "f.md")


@pytest.mark.parametrize("form", SAVED)
def test_a_file_reads_alike_however_it_was_saved(form):
    document = parse(SAVED[form])
    assert fields.as_text(document.fields["title"]) == "Café “noir”"
    assert (document.fields["status"], document.body.strip()) == ("final", "Snow fell.")


@pytest.mark.parametrize("form", SAVED)
def test_an_edit_changes_only_the_value(form):
    encoding = decode(SAVED[form], "f.md").encoding
    expected = SAVED[form].replace("final".encode(encoding), "revised".encode(encoding))
    assert with_fields(SAVED[form], "f.md", {"status": "revised"}) == expected


@pytest.mark.parametrize("typed", ["No", "1984", "1:30", "1.10", "2024-02-30", "Room #4", "#1 Fan"])
def test_text_stays_as_typed(typed):
    assert fields.as_text(parse(f"---\ntitle: {typed}\n---\n").fields["title"]) == typed


def test_a_spaced_comment_is_a_comment():
    assert fields.as_text(parse("---\ntitle: Ash  # change?\n---\n").fields["title"]) == "Ash"


@pytest.mark.parametrize(
    ("typed", "reader", "value"),
    [
        ("08", fields.as_count, 8),
        ('"3,200"', fields.as_count, 3200),
        ("3 200", fields.as_count, 3200),
        ("yes", fields.as_flag, True),
        ("False", fields.as_flag, False),
        ("character-a", fields.as_names, ("character-a",)),
        ("[[character-a]]", fields.as_names, ("character-a",)),
        (
            '["[[kb/character-a|Ann]]", Character-B]',
            fields.as_names,
            ("character-a", "character-b"),
        ),
        ("character-a, character-b", fields.as_names, ("character-a", "character-b")),
        ("\n  - [[character-a]]", fields.as_names, ("character-a",)),
    ],
)
def test_values_as_people_type_them(typed, reader, value):
    assert reader(parse(f"---\nfield: {typed}\n---\n").fields["field"]) == value


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        ("---\na: 1\nb: 2\na: 3\n---\n", 4, "given twice"),
        ("---\nword_target: 1\nWord-Target: 2\n---\n", 3, "given twice"),
        ("\n---\na: 1\nprose\n", 2, "never closed"),
        ("---\na: 1\ntitle: @home\n---\n", 3, "not valid YAML"),
        ('---\na: 1\ntitle: "Tis\nb: 2\n---\n', 3, "not valid YAML"),
        ("---\na: 1\ntitle: *Dawn\n---\n", 3, "starts with `*`"),
        ("---\na: 1\ntitle: !Kung songs\n---\n", 3, "starts with `!`"),
        ("---\nIt began with a rule.\n---\n", 2, "not a list of"),
        ("---\na: 1\n---\nx\n<<<<<<< HEAD\n", 5, "conflict markers"),
        (b"one\ntwo\0\0", 2, "NUL"),
        ("“Yes,” she said.\n“No.” caf".encode() + b"\xe9", 2, "not text"),
    ],
)
def test_what_cannot_be_read_is_named_with_its_line(source, line, cause):
    with pytest.raises(UnreadableError) as caught:
        parse(source)
    assert caught.value.line == line
    assert cause in caught.value.cause
    assert caught.value.fix


def test_lines_are_the_files_own():
    document = parse("\r\n---\r\na: x\u2028y\r\nb:\r\n  - one\r\n  - two\r\n---\r\nbody")
    assert (document.at("b").line, document.at_item("b", "two").line) == (4, 6)
    assert document.body_line == 8


LAUGHS = "a: &a [x, x, x, x, x, x, x, x]\n" + "".join(
    f"{new}: &{new} [{', '.join([f'*{old}'] * 9)}]\n"
    for old, new in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.parametrize(
    "source", ["a: " + "[" * 50_000, "a: " + "x" * 300_000, LAUGHS], ids=["deep", "long", "aliases"]
)
def test_frontmatter_past_a_limit_is_refused(source):
    with pytest.raises(LimitError, match="limit"):
        parse(f"---\n{source}\n---\n")


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.md").open("wb") as stream:
        stream.truncate(33 * 1024 * 1024)
    with pytest.raises(LimitError, match="32 MB"):
        load_document(Files(tmp_path), "huge.md")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_named_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe.md")
    assert "regular file" in load_document(Files(tmp_path), "pipe.md").problem.cause


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ('{"a": 1, "a": 2}', UnreadableError),
        ("[NaN]", UnreadableError),
        ("[" * 65 + "]" * 65, LimitError),
    ],
)
def test_json_is_read_strictly(source, error):
    with pytest.raises(error):
        parse_json(source, "f.json")


@pytest.mark.parametrize(
    ("before", "values", "after"),
    [
        ("a:   1  # why\nb: 2\n", {"a": 5}, "a:   5  # why\nb: 2\n"),
        ("a: 1\n", {"b": "No"}, 'a: 1\nb: "No"\n'),
        ("a:\nb: 2\n", {"a": True}, "a: true\nb: 2\n"),
        ("Word_Count: 3\n", {"word-count": 4}, "Word_Count: 4\n"),
        ("a:\n- x\n- y\n# keep\nb: 2\n", {"a": ["z"]}, "a:\n  [z]\n# keep\nb: 2\n"),
        ("a: |\n  x\n  y\nb: 2\n", {"a": "z"}, "a: z\nb: 2\n"),
        ("c:\n  o: x # who\n  s: lost\n", {"c.o": "y"}, 'c:\n  o: "y" # who\n  s: lost\n'),
        ("c: {o: x}\n", {"c.s": "lost"}, "c: {o: x, s: lost}\n"),
        ("t: 雨 😀\nn: {é: 1, b: 2}\n", {"n.b": 3}, "t: 雨 😀\nn: {é: 1, b: 3}\n"),
    ],
)
def test_edits_of_every_shape(before, values, after):
    assert (
        with_fields(f"---\n{before}---\nx".encode(), "f.md", values).decode()
        == f"---\n{after}---\nx"
    )


def test_a_file_without_frontmatter_gets_some():
    assert with_fields(b"Snow.\r\n", "f.md", {"a": 1}) == b"---\r\na: 1\r\n---\r\nSnow.\r\n"


def test_an_edit_that_would_change_another_field_is_refused():
    with pytest.raises(VellumError, match="without disturbing"):
        with_fields(b"---\na: &x 1\nb: *x\n---\n", "f.md", {"a": 2})


@given(st.text(), st.sampled_from(sorted(SAVED)))
def test_any_text_survives_an_edit(text, form):
    document = parse(with_fields(SAVED[form], "f.md", {"title": text}))
    assert (document.fields["title"], document.fields["status"]) == (text, "final")


@given(st.text(alphabet="ab:-[]{}#&*!|>'\"%@?, \n\t.", max_size=40))
def test_any_frontmatter_parses_or_is_refused_clearly(source):
    try:
        assert parse(f"---\n{source}\n---\n").has_frontmatter
    except VellumError as error:
        assert error.file == "f.md"  # noqa: PT017
        assert error.fix  # noqa: PT017


def test_a_refreshed_view_reads_again_only_what_changed(tmp_path):
    for name in "ab":
        (tmp_path / name).write_text(name)
    files = Files(tmp_path)
    a, b = files.load("a", load_document), files.load("b", load_document)
    (tmp_path / "b").write_text("changed")
    assert files.load("b", load_document) is b
    assert files.refreshed().load("a", load_document) is a
    assert files.refreshed().load("b", load_document).body == "changed"


def test_a_path_from_a_file_stays_in_the_project(tmp_path):
    assert inside(tmp_path, "work\\outline/../x.md") == "work/x.md"
    assert [inside(tmp_path, p) for p in ("../x", "/etc/passwd", f"../{tmp_path.name}2/x")] == [
        None
    ] * 3


def test_the_field_reader_alone_loads_no_yaml_parser():
    code = "import sys, vellum.core.formats.field_reader; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=REPO, capture_output=True, text=True)
    assert "vellum.core.formats.fields" in done.stdout.split()
    assert "yaml" not in done.stdout.split()
