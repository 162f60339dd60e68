"""A chapter counts as looked at only with proof that it was read, or on the author's word."""

import json
import re

import pytest

from tests.book.looks import check, critique, finding, handing_in, parts
from tests.support import chapter, small_book
from vellum.review.check_words import _WORDS

FILE = "work/hand-in/found.json"


@pytest.fixture
def book(tmp_path):
    return small_book(tmp_path / "book")


def record(book, content, of="both 2"):
    book.write(FILE, content)
    return book.json(f"critique record {of} --from {FILE}")


@pytest.mark.parametrize("findings", [[], [finding(severity="note")]])
def test_findings_alone_are_kept_but_tick_nothing(book, findings):
    done = record(book, json.dumps(findings), "both --all")
    assert (done.code, done.data["looked_at"]) == (1, [])
    assert "vellum critique read 1" in done.data["unproved"][0]
    assert check(book, "critics")["not_done"]["issue"] == "No critic has looked at this text."
    assert len(book.ok("notes list")["notes"]) == len(findings)
    book.ok(f"critique record both --all --from {FILE} --vouch")
    assert check(book, "critics")["done"]


def test_only_the_chapters_that_were_read_count_or_lose_their_findings(book):
    critique(book, finding("bridge 3x5", "warning", 3), of="critic 3")
    done = record(book, handing_in(parts(book, 2)), "both --all")
    assert (done.code, done.data["looked_at"]) == (1, [2])
    assert "bridge 3x5" in book.read("work/critique-reports/critic-findings.json")


def test_a_long_chapter_needs_every_part(book):
    lines = [f"Ada crossed ford {n} and counted the boats." for n in range(90)]
    book.set_prose(2, "\n\n".join(lines))
    texts = parts(book, 2, 200)
    assert re.findall(r"Ada crossed .*", "".join(texts)) == lines
    assert "vellum critique read 2 --part 2 --words 200" in texts[0]
    [why] = record(book, handing_in([texts[0], *texts[2:]])).data["unproved"]
    assert "--part 2 --words 200" in why
    assert record(book, handing_in([*texts, parts(book, 2, 300)[0]])).code == 0


def test_words_that_are_stale_borrowed_or_guessed_show_nothing(book):
    stale = handing_in(parts(book, 2))
    book.replace(chapter(2), "grey", "green")
    borrowed = handing_in(parts(book, 3)).replace('"3-', '"2-')
    guessed = json.dumps({"check_words": {"2-3000-1": _WORDS, "2-1-1": ""}, "findings": []})
    for content in (stale, borrowed, guessed):
        assert "not those of the text" in record(book, content).data["unproved"][0]


def test_check_words_with_no_parts_are_an_error(book):
    assert record(book, '{"check_words": ["otter"], "findings": []}').code == 2


@pytest.mark.parametrize("line", ["9", "1-2", "2 --part 0", "2 --part 2", "2 --words 5"])
def test_what_is_not_there_is_not_printed(book, line):
    assert book.run(f"critique read {line}").code == 2
