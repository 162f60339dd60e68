"""Links and embeds lose no word and leak no path."""

import pytest

from tests.book.formats import every_format, picture
from tests.book.readers import issue
from tests.support import chapter
from vellum.desks.book.prose.text import Prose

LINKS = r"""[One](../../kb/world/The hush.md) [two](file:///home/me/hush.md) [three](C:\hush\a b.md)
[four](obsidian://open?file=hush it) [five][a] [six][] [ran](/home/me/a hush).

[System]: Welcome

[a]: ../../kb/characters/hush.md
[six]: <kb/The hush.md> "hush"
"""


def test_only_a_links_words_go_out(book):
    book.set_prose(1, LINKS)
    for printed in (*map(book.read, issue(book, "beta", "Sam")[:2]), *every_format(book)):
        assert "One two three four five six ran." in printed
        assert "Welcome" in printed
        assert "hush" not in printed


def test_a_reference_link_is_sealed_as_it_was_typed():
    typed = "[Ada][a] ran.\n\n[a]: ../ada.md"
    assert Prose(typed).as_read == typed


def test_a_picture_is_found_by_its_name_unless_there_are_two(book):
    book.append(chapter(1), "\n![[map.png]]\n")
    book.write("manuscript/pictures/map.png", picture())
    book.ok("export build --draft")
    book.write("kb/map.png", picture())
    line = book.read(chapter(1)).split("\n").index("![[map.png]]") + 1
    refusal = book.run("export build --draft").err
    assert "kb/map.png" in refusal
    assert "manuscript/pictures/map.png" in refusal
    assert f"chapter-01.md:{line}" in refusal


@pytest.mark.parametrize(
    ("typed", "dismissed"),
    [
        ("[[Level Up|Strength +1]]", "Strength +1"),
        ("[[Accept|Decline]]", "Decline"),
        ("[[Secret Villain | Tom]]", "\\[[Secret Villain | Tom]]"),
        ("![[kb/world/withernby]]", "withernby"),
        ("[Status](Poisoned)", "Status"),
        ("[HP](10/10)", "HP"),
        ("[Luck](1.5)", "Luck"),
    ],
)
def test_unclear_brackets_wait_until_dismissed(book, typed, dismissed):
    book.write("kb/world/Secret Villain.md", "A note.\n")
    book.set_prose(1, f"See {typed} now.")
    assert "unclear-brackets" in book.json("readiness").techniques
    assert "unclear-brackets" in book.json("export build --draft").techniques
    with pytest.raises(AssertionError):
        issue(book, "beta", "Sam")
    book.ok("dismiss craft:chapter-01-unclear-brackets --reason Meant")
    book.ok("export build --draft")
    assert f"See {dismissed} now." in book.read("export/manuscript-draft.md")


@pytest.mark.parametrize(
    "typed",
    [
        "[Status](Poisoned)",
        '<a href="kb/hush.md">him</a>',
        '<IMG alt="" src="a.png">',
        "{>> no <<}",
    ],
)
def test_what_is_text_goes_out_whole_once_it_is_escaped(book, typed):
    book.set_prose(1, f"See {typed} now.")
    assert "unclear-brackets" in book.json("export build --draft").techniques
    book.set_prose(1, f"See \\{typed} now.")
    book.ok("export build --draft")
    assert f"See {typed} now." in book.read("export/manuscript-draft.md").replace("\\", "")


@pytest.mark.parametrize(
    "address", ["https://example.com/a", "example.com", "#top", "plans.pdf", "Secret%20Villain"]
)
def test_a_link_that_leads_somewhere_raises_nothing(book, address):
    book.write("kb/world/Secret Villain.md", "A note.\n")
    book.set_prose(1, f"See [him]({address}) now.[^1](aside)\n\n[^1]: Far.")
    assert "unclear-brackets" not in book.json("readiness").techniques


def test_plain_brackets_raise_nothing(book):
    book.write("kb/world/Secret Villain.md", "A note.\n")
    book.set_prose(1, r"[[Secret Villain|Tom]] \[[Accept|Decline]] [[Yes | No]] `[[A|B]]` ran.")
    assert "unclear-brackets" not in book.json("readiness").techniques


@pytest.mark.parametrize(
    ("line", "is_printed"),
    [
        ("[Terminal]: /usr/bin/doom", True),
        ("[Log]: diary.md", True),
        ("[unused]: ../../kb/characters/doom.md", False),
    ],
)
def test_a_line_that_nothing_links_to_is_story_unless_it_leads_into_the_project(
    book, line, is_printed
):
    book.set_prose(1, f"She typed.\n\n{line}")
    book.ok("export build --draft")
    [manuscript] = book.path("export").rglob("manuscript*.md")
    assert (line.split()[-1] in manuscript.read_text(encoding="utf-8")) is is_printed
