"""A verdict counts only for the text that was read, or for a small change that is signed."""

import json
import re
import textwrap

import pytest

from tests.book.readers import provenance, run, said_of
from tests.support import chapter, prose

SENTENCE = "One of Sherlock Holmes’s defects"


@pytest.fixture
def read_hound(hound):
    book = hound()
    for subject, verdict in (("blind 12", "ENGAGED"), ("blind 14", "ENGAGED"), ("beta", "PASS")):
        assert run(book, subject, verdict).code == 0
    return book


def rewrite(book, number, start, end):
    """Replace some of a chapter's words with as many others."""
    head, fence, body = book.read(chapter(number)).partition("\n---\n")
    words = body.split(" ")
    words[start:end] = [f"new{index}" for index in range(start, end)]
    book.write(chapter(number), head + fence + " ".join(words))


class TestOnTheHound:
    def test_one_sentence_shuts_the_export_until_it_is_carried(self, read_hound):
        book = read_hound
        book.replace(chapter(14), SENTENCE, "One of Sherlock Holmes’s many faults")
        assert book.json("export build").keys == [
            "reader:beta-stale",
            "reader:blind-chapter-14-stale",
        ]
        shown = book.run("read diff blind 14").out
        assert "One of Sherlock Holmes’s [-defects-]{+many faults+}--if, indeed" in shown
        assert "2 of the 208 allowed" in shown
        for subject in ("blind 14", "beta"):
            book.ok(f"read carry {subject} --reason 'A better word.'")
        book.ok("export build")
        reads = json.loads(book.read("export/manifest.json"))["reads"]
        assert [read["binding"] for read in reads] == ["bound", "carried", "carried"]
        assert "A better word." in book.read("export/manifest.md")
        book.append(chapter(14), "Later.")
        assert book.run("export build").code == 1

    def test_a_third_cannot_be_carried_at_once_or_in_steps(self, read_hound):
        book, codes = read_hound, []
        for start in range(0, 1400, 140):
            rewrite(book, 14, start, start + 140)
            codes.append(book.run("read carry blind 14 --reason small").code)
        assert codes == [0] + [1] * 9
        assert book.run("read carry beta --reason small").code == 1

    def test_straightening_the_quotes_can_be_carried(self, read_hound):
        book = read_hound
        book.write(chapter(2), re.sub("[“”]", '"', book.read(chapter(2))).replace("’", "'"))
        book.ok("read carry beta --reason quotes")

    def test_what_no_reader_sees_changes_nothing(self, read_hound):
        book = read_hound
        head, fence, body = book.read(chapter(14)).partition("\n---\n")
        body = "\n\n".join(textwrap.fill(paragraph.strip(), 60) for paragraph in body.split("\n\n"))
        text = f"{head}\nmood: dark{fence}<!-- note -->\n{body}\n%% another %%"
        book.write(chapter(14), text.replace("\n", "\r\n"))
        assert [read["binding"] for read in book.ok("provenance")["reads"]] == ["bound"] * 3


def test_a_sealed_read_needs_no_note_until_it_is_carried(book):
    book.configure(require_bound_reads=True)
    run(book, "blind 4", "ENGAGED")
    assert (said_of(book, "blind"), provenance(book, 4)["first_seen"]) == ([], None)
    book.append(chapter(4), "More.")
    assert "needs a reason" in book.run("read carry blind 4 --reason ' '").err
    book.ok("read carry blind 4 --reason typo")
    assert said_of(book, "blind") == ["read-carried"]


@pytest.mark.parametrize(("words", "code"), [(50, 0), (51, 1)])
def test_a_short_chapter_may_change_by_fifty_words(book, words, code):
    run(book, "blind 4", "ENGAGED")
    book.append(chapter(4), " more" * words)
    assert book.run("read carry blind 4 --reason r").code == code


@pytest.mark.parametrize(
    ("how", "cause"),
    [("added", "differs by 240"), ("removed", "differs by 240"), ("reordered", "moved")],
)
def test_a_changed_list_of_chapters_cannot_be_carried(book, how, cause):
    run(book, "beta", "PASS")
    if how == "added":
        book.write(chapter(6), "\n\n".join(f"Bram rowed {n} miles." for n in range(60)))
    elif how == "removed":
        book.path(chapter(5)).unlink()
    else:
        book.set_prose(1, prose(2))
        book.set_prose(2, prose(1))
    done = book.json("read carry beta --reason r")
    assert (done.code, done.techniques) == (1, ["read-stale"])
    assert cause in done.findings[0]["issue"]
