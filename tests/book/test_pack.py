"""`knowledge` and `pack`."""

import json

import pytest

from tests.support import chapter, outline, prose


@pytest.fixture
def story(book):
    holders = "holders=character-ada:2:knows;character-bram:3:half-glimpse;character-bram:5:knows"
    book.ok("bible new knowledge 'The ferry leaks'", holders, "audience-learned-in=1")
    book.ok("bible new promise Bell status=paid-off planted-in=1 payoff-in=4")
    book.ok("bible new promise Rope status=planted planted-in=5")
    return book


@pytest.mark.parametrize(
    ("as_of", "certainty", "lacks"),
    [(0, [], 0), (2, [], 1), (3, ["half-glimpse"], 1), (5, ["knows"], 0)],
)
def test_knowledge_as_of(story, as_of, certainty, lacks):
    data = story.ok("knowledge bram --audience --as-of", as_of)
    assert [fact["certainty"] for fact in data["knows"]] == certainty
    assert len(data["audience"]) == lacks


def test_knowledge_in_words(story):
    assert "The ferry leaks (knowledge-the-ferry-leaks; learned in chapter 2)" in (
        story.run("knowledge character-ada").out
    )
    assert "Did you mean character-bram?" in story.run("knowledge Brom").err


def test_a_pack_holds_the_story_so_far_and_no_more(story):
    story.set_prose(2, f"{prose(2, 100)}\n\nThe end of two. <!-- private -->")
    story.append(outline(3), "2. Bram waits\n")
    pack = json.loads(story.run("pack chapter-03").out)
    inline = pack["inline"]
    assert {outline(3), chapter(2), "kb/characters/character-bram.md"} <= set(pack["paths"])
    assert "Bram waits" in inline["scene brief"]
    assert inline["open promises and questions"] == "- promise-bell: Bell (planted in chapter 1)"
    assert inline["who knows what"].endswith("Known to Ada and the reader; not to Bram.")
    tail = inline[f"previous-chapter tail ({chapter(2)})"]
    assert tail.endswith("The end of two.")
    assert 600 < len(tail.split()) <= 650


def test_a_pack_needs_a_chapter_or_an_outline(story):
    assert story.run("pack 6").code == 2
    story.ok("outline new 6")
    assert "not approved" in story.ok("pack 6")["inline"]["chapter"]


def test_a_line_reaches_the_writer_as_it_was_typed(book):
    line = "“Zoë, c’est fini” 雨"
    book.append(outline(2), f"\n{line}\u202b\n")
    printed = book.run("pack 2").out
    assert f"{line}\\u202b" in printed
    assert json.loads(printed)["inline"] == book.ok("pack 2")["inline"]
