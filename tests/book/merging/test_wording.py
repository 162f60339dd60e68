"""Two people's changes to one paragraph, and what is left of how the author typed it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vellum.desks.book.importing.passages import make_passage, tidied
from vellum.desks.book.merging.merge import merge_book
from vellum.desks.book.merging.paragraphs import Source
from vellum.desks.book.merging.version import Names, Page, Version
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.conflicts import find_conflicts
from vellum.desks.book.prose.inline import TextRun
from vellum.desks.book.prose.markdown import letters
from vellum.desks.book.prose.page import parse_page
from vellum.desks.book.prose.text import Prose

ABOVE = "The tide was out, and the boats lay on their sides."
BELOW = "Nobody came down to the quay before the evening bell."


def merged(base, mine, theirs, **source):
    def version(text):
        return Version([Page(f"{ABOVE}\n\n{text}\n\n{BELOW}\n", names=Names("Chapter 1", "Ash"))])

    [page] = merge_book(*map(version, (base, mine, theirs)), Source("back.docx", **source)).pages
    return page.body.removeprefix(f"{ABOVE}\n\n").removesuffix(f"{BELOW}\n").strip("\n")


@pytest.mark.parametrize(
    ("typed", "returned", "expected"),
    [
        ("It was <u>never</u> so cold.", "It was *never* so wet.", "It was <u>never</u> so wet."),
        ("It was <u>never so</u> cold.", "It was *not so* cold.", "It was <u>not so</u> cold."),
        ("It was _very very_ cold.", "It was *very* cold.", "It was _very_ cold."),
        ("It was _so_ cold _here_.", "It was cold *here*.", "It was cold _here_."),
        ("It was _so_ cold here.", "It was *so* cold *here*.", "It was _so_ cold _here_."),
        ("It was *so* cold here.", "It was so cold here.", "It was so cold here."),
        ("See [Ada](../kb/ada.md) run.", "See Ada walk.", "See [Ada](../kb/ada.md) walk."),
        ("See [old Ada](a.md) run.", "See young Ada run.", "See [young Ada](a.md) run."),
        ("See [[character-ada|Ada]] run.", "Saw Ada run.", "Saw [[character-ada|Ada]] run."),
        ("See [[Ada]] run far.", "See Adah run far.", "See [[Ada|Adah]] run far."),
        (
            "See [it](http://a.org/b) now.",
            "See [it](<http://a.org/b>).",
            "See [it](http://a.org/b).",
        ),
        (
            "See [it](http://a.org/b) now.",
            "See [it](<http://a.org/c>) now.",
            "See [it](http://a.org/c) now.",
        ),
        ("Type `ls -l` at once.", "Type ls -l now.", "Type `ls -l` now."),
        ("She ran\nand fell\nat last.", "She ran and rose at last.", "She ran\nand rose\nat last."),
        (
            "She ran <!-- why? --> and fell.",
            "She ran, then fell.",
            "She ran, then <!-- why? --> fell.",
        ),
        ("She ran -- and fell.", "She ran—and fell—hard.", "She ran -- and fell -- hard."),
        ('"No," she said.', "“No,” she said. “It’s late.”", '"No," she said. "It\'s late."'),
        ("“No,” she said ‘twas.", "“No,” she said ’twas.", "“No,” she said ’twas."),
        ("Two \\* two &amp; three.", "Two \\* two & four.", "Two \\* two &amp; four."),
        (
            "```\nRoses red,\n  sky blue\n```",
            "> Roses red,\\\n> sea blue",
            "```\nRoses red,\n  sea blue\n```",
        ),
        (
            "```verse\nRoses are red\n\nThe sky is blue\n```",
            "> Roses are red\\\n> and tall\n\n> The sky is blue",
            "```verse\nRoses are red\nand tall\n\nThe sky is blue\n```",
        ),
        ("> Dear Ada,\n> come home.", "> Dear Ada, come back.", "> Dear Ada,\n> come back."),
        ("Dear Ada, come home.", "> Dear Ada, come home.", "> Dear Ada, come home."),
        ("### The old mill", "## The new mill", "### The new mill"),
        ("他看見了雨，就走了。", "他看見了雪，就走了。", "他看見了雪，就走了。"),
        (
            "See ![map](../../map.png) now.",
            "See ![map](<../pictures/p.png>).",
            "See ![map](../../map.png).",
        ),
    ],
)
def test_only_what_the_editor_changed_is_typed_anew(typed, returned, expected):
    assert merged(typed, typed, returned) == expected


BASE = "Ada ran down to the quay. The ferry had gone without her."


@pytest.mark.parametrize(
    ("mine", "theirs", "expected"),
    [
        (
            ("ran", "walked"),
            ("down", "up"),
            "Ada walked up to the quay. The ferry had gone without her.",
        ),
        (("ran", "walked"), ("ran down", "walked up"), BASE.replace("ran down", "walked up")),
        (("ferry", "old ferry"), ("ferry", "boat"), BASE.replace("ferry", "old boat")),
        (
            ("her.", "them."),
            (". The", ".\n\nThe"),
            BASE.replace("her.", "them.").replace(". T", ".\n\nT"),
        ),
        (
            (". The", ".\n\nThe"),
            ("her.", "them."),
            BASE.replace("her.", "them.").replace(". T", ".\n\nT"),
        ),
        (("quay", "*quay*"), ("quay", "**quay**"), BASE.replace("quay", "***quay***")),
    ],
)
def test_changes_to_other_words_of_one_paragraph_are_both_kept(mine, theirs, expected):
    assert merged(BASE, BASE.replace(*mine), BASE.replace(*theirs)) == expected


def versions_in(body):
    [conflict] = find_conflicts(body).whole
    return conflict.mine.strip(), conflict.theirs.strip()


def test_a_conflicts_versions_differ_only_in_the_sentence_that_both_changed():
    mine = "Ada walked down to the pier. The ferry had gone without her."
    theirs = "Ada fled down to the quay. The ferry had left without her."
    assert versions_in(merged(BASE, mine, theirs)) == (mine.replace("gone", "left"), theirs)


def test_a_change_to_what_the_other_cut_is_a_conflict():
    changed = BASE.replace("ran", "fled")
    assert versions_in(merged(BASE, changed, "")) == (changed, "")
    assert versions_in(merged(BASE, "", changed)) == ("", changed)
    assert merged(BASE, "", BASE) == merged(BASE, BASE, "") == ""


def test_bare_text_takes_no_italics_away():
    assert (
        merged("It *was* so cold.", "It *was* so cold.", "It was so wet.", holds_styles=False)
        == "It *was* so wet."
    )


def test_a_footnote_is_merged_too_and_keeps_its_label():
    def page(word, label, note):
        return f"Ada {word} down to the quay.[^{label}]\n\n[^{label}]: {note} at the old pier."

    result = merged(
        page("ran", "t", "Low tide"),
        page("ran", "t", "Low water"),
        page("fled", "note-7", "High tide"),
    )
    assert result == page("fled", "t", "High water")


SIGNS = [*"ab雨 “”.-*_`~#>[]^():!\\&;%<|=1\n", " c ", "<!--", "-->", "<i>", "&amp;", "\u00a0"]
TEXT = st.lists(st.sampled_from(SIGNS), min_size=1, max_size=6).map("".join)
STYLES = st.sampled_from([(), (), ("em",), ("strong", "em")])
LINKS = st.sampled_from(["", "", "", "https://example.com"])
RUNS = st.lists(st.tuples(TEXT, STYLES, LINKS).map(lambda run: TextRun(*run)), max_size=3)


@given(RUNS, RUNS, RUNS, st.sampled_from([Kind.PARAGRAPH, Kind.QUOTE]))
def test_whatever_the_editor_types_reads_back_as_typed(kept, gone, come, kind):
    def paragraph(middle):
        return [TextRun("She said that "), *kept, *middle, *kept, TextRun(" and then she left.")]

    before, after = (make_passage(kind, paragraph(runs)).markdown for runs in (gone, come))
    [read] = parse_page("", Prose(merged(before, before, after)).blocks).paragraphs
    assert read.kind is kind
    assert dashes_alike(read.runs) == dashes_alike(tidied(paragraph(come)))


def dashes_alike(runs):
    """The letters in their styles, without the marks whose manner of typing is the author's."""
    return letters(
        run._replace(text=run.text.translate(dict.fromkeys(map(ord, '“”"-—')))) for run in runs
    )


BLOCKS = st.lists(
    st.sampled_from(["One.", "Two\nlines.", "> Said.", "## Head", "Three. <!-- c -->", BASE]),
    max_size=6,
).map("\n\n".join)


@given(BLOCKS, BLOCKS)
def test_one_sides_changes_are_taken_whole(old, new):
    result = merged(old, old, new)
    assert Prose(f"# T\n\n{result}").as_read == Prose(f"# T\n\n{new}").as_read
    assert result.count("<!--") >= old.count("<!--")
    assert merged(old, new, old) == new
