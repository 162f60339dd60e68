"""A Word copy goes out, is marked, and is recorded."""

import json
import subprocess
import zipfile
from pathlib import Path

import pytest

from tests.book.test_packet_copies import QUESTION, packet
from tests.book.word_marks import Marking
from tests.support import chapter, prose, require, tool

SYSTEM_PYTHON = "/usr/bin/python3"
AWKWARD = '“Curly” and "straight" 🙂 <b>&amp;</b> *stars* --- `x`: {y} \\n'
SPEECH = '"It\'s a *long* way -- too long," she said, and 🙂 smiled.[^a]'


def in_libreoffice(source, target, *steps):
    probe = [SYSTEM_PYTHON, "-c", "import uno"]
    has_uno = Path(SYSTEM_PYTHON).exists() and not subprocess.run(probe).returncode
    require(has_uno, "python3-uno")
    script = Path(__file__).with_name("in_libreoffice.py")
    command = [SYSTEM_PYTHON, "-P", script, tool("soffice"), source, target]
    subprocess.run(command, input=json.dumps(steps), text=True, check=True, timeout=300)
    return target


def notes_of(book, reader="Ann"):
    return book.ok(f"notes list --all --reader {reader}")["notes"]


def line_of(book, number, words):
    lines = book.read(chapter(number)).splitlines()
    return chapter(number), next(at for at, line in enumerate(lines, 1) if words in line)


def manuscript(book):
    return {name: data for name, data in book.snapshot().items() if name.startswith("manuscript")}


def test_a_copy_commented_in_libreoffice_gives_each_note_at_its_line(book, tmp_path):
    book.set_prose(3, f"{prose(3)}\n\n{SPEECH}\n\n[^a]: Nine miles by road.")
    sent = packet(book, "beta", "docx", "--question", QUESTION)
    before = manuscript(book)
    back = in_libreoffice(
        sent,
        tmp_path / "back.docx",
        ("comment", "bridge 1x3 and", f"One {AWKWARD}"),
        ("comment", "“It’s a long way", f"Two {AWKWARD}"),
        ("comment", "🙂 smiled", "Loved it"),
        ("retype", "road", "sea"),
        ("track", "5x7", f"ten {AWKWARD}"),
        ("retype", "2x9", "nine"),
        ("answer", "How far I got:", "finished"),
        ("answer", "Overall:", "9"),
        ("answer", "Answer 1:", f"Three {AWKWARD}"),
        ("answer", "Notes:", f"Four {AWKWARD}"),
    )
    assert "PASS from Ann" in book.ok("read record beta --reader Ann", back)["message"]
    notes = notes_of(book)
    assert {
        (n["kind"], n["text"], n["quote"], n["file"], n["line"]) for n in notes if n["quote"]
    } == {
        ("note", f"One {AWKWARD}", "bridge 1x3 and", *line_of(book, 1, "1x3 ")),
        ("note", f"Two {AWKWARD}", "“It’s a long way", *line_of(book, 3, "*long*")),
        ("loved", "Loved it", "🙂 smiled", *line_of(book, 3, "*long*")),
        ("change", "Change to “sea”", "road", *line_of(book, 3, "Nine miles")),
        ("change", f"Change to “ten {AWKWARD}”", "5x7", *line_of(book, 5, "5x7 ")),
        ("change", "Change to “nine”", "2x9", *line_of(book, 2, "2x9 ")),
    }
    assert {n["text"] for n in notes if not n["quote"]} == {f"Three {AWKWARD}", f"Four {AWKWARD}"}
    assert {n["anchor"] for n in notes} == {"exact"}
    assert manuscript(book) == before


def test_the_same_file_or_a_later_save_doubles_nothing(book, tmp_path):
    copy = Marking(packet(book, "beta", "docx"))
    copy.comment("bridge 1x3 and", "First.")
    copy.track("2x2 and counted the ", "grey", "green")
    copy.answer("Notes", "Good so far.")
    for _ in range(2):
        book.run("read record beta --reader Ann", copy.save(tmp_path / "back.docx"))
        assert len(notes_of(book)) == 3
    copy.comment("bridge 4x3 and", "Second.")
    copy.answer("Overall", "9")
    book.ok("read record beta --reader Ann", copy.save(tmp_path / "back.docx"))
    texts = sorted(note["text"] for note in notes_of(book))
    assert texts == ["Change to “green”", "First.", "Good so far.", "Second."]


@pytest.mark.parametrize(("verdict", "code"), [("engaged", 0), ("LOST", 1)])
def test_a_blind_verdict_is_read_from_the_last_page(book, tmp_path, verdict, code):
    copy = Marking(packet(book, "blind 4", "docx"))
    copy.answer("Verdict", verdict)
    assert book.run("read record blind 4 --reader Ann", copy.save(tmp_path / "b.docx")).code == code


def test_an_untouched_copy_or_one_for_another_read_records_nothing(book, tmp_path):
    path = packet(book, "beta", "docx")
    copy = Marking(path)
    copy.answer("Overall", "9")
    before = book.snapshot()
    assert "no answer and no note" in book.run("read record beta --reader Ann", path).err
    done = book.run("read record blind 4 --reader Ann", copy.save(tmp_path / "back.docx"))
    assert "Record it as `beta`" in done.err
    assert book.snapshot() == before


def test_a_commented_export_counts_as_typed_answers_do(book, tmp_path):
    book.ok("export build --draft --docx")
    copy = Marking(book.path("export/manuscript-draft.docx"))
    copy.comment("bridge 2x5 and", "bored")
    line = f"read record beta --reader Ann --overall 9 '{copy.save(tmp_path / 'back.docx')}'"
    assert "--yes" in book.run(line).err
    assert "without tracking" in book.run(line, "--yes").out
    (note,) = notes_of(book)
    assert (note["kind"], note["file"], note["line"]) == ("bored", *line_of(book, 2, "2x5 "))


@pytest.mark.parametrize(
    ("name", "members", "said"),
    [
        ("a.odt", {"mimetype": "application/vnd.oasis.opendocument.text"}, "OpenDocument"),
        ("a.pages", {"Index/Document.iwa": "x"}, "Export To"),
        ("a.epub", {"mimetype": "application/epub+zip"}, "in a message"),
        ("a.zip", {"a.docx": "x"}, "Unpack it"),
        ("a.docx", {"[Content_Types].xml": "<a/>", "word/document.xml": "<w"}, "damaged"),
        ("a.docx", b"PK\x03\x04\xff\xfe cut short", "damaged"),
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", "old Word"),
        ("locked.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", "password"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_in_its_own_terms(
    book, tmp_path, name, members, said
):
    path = tmp_path / name
    if isinstance(members, bytes):
        path.write_bytes(members)
    else:
        with zipfile.ZipFile(path, "w") as archive:
            for member, text in members.items():
                archive.writestr(member, text)
    done = book.run("read record beta --reader Ann", path)
    assert done.code == 2
    assert said in done.err
    assert "UTF-8" not in done.err
