"""A note keeps to its passage, and says when that has changed."""

import pytest

from tests.book.notes.marking import line_of, listed, only, selected, send_back
from tests.support import chapter
from vellum.desks.book.reads.remarks import Remark

STORY = """\
Orla took teh long way round the harbour, because the tide was in.

"Yes."

The gulls had the wall to themselves. Nobody had mended the lamp since the storm -- not even Finn.

"Yes."

She counted *nine* boats, and then she counted them again."""


@pytest.fixture
def book(book):
    book.set_prose(2, STORY)
    return book


def mark(book, words, **options):
    send_back(book, "Sam", [selected(book, 2, words, **options)])


def test_a_mark_is_at_its_line_with_its_words_as_typed(book):
    typed = "“Which” lamp? <b>&amp;</b> *no* [red]x[/] 🕯️\n\n---\n  two"
    mark(book, "mended the lamp", text=typed)
    note = only(book)
    assert (note["reader"], note["kind"], note["text"]) == ("Sam", "confused", typed)
    assert (note["quote"], note["status"], note["anchor"]) == ("mended the lamp", "open", "exact")
    assert "mended the lamp" in line_of(book, note)
    assert "> “Which” lamp? <b>&amp;</b> *no* [red]x[/]" in book.run("notes list").out


def test_a_quote_is_found_as_the_page_printed_it(book):
    printed = Remark(
        "loved", "", "storm — not even Finn.\n“Yes.”\nShe counted nine", "the ", " boats"
    )
    send_back(book, "Sam", [printed])
    note = only(book)
    assert (note["anchor"], note["misquoted"]) == ("exact", False)
    assert note["now"] == 'storm -- not even Finn. "Yes." She counted nine'


@pytest.mark.parametrize("nth", [0, 1])
def test_equal_lines_are_told_apart(book, nth):
    mark(book, '"Yes."', nth=nth)
    book.replace(chapter(2), "Orla took", "It was late.\n\nOrla took")
    lines = [n for n, line in enumerate(book.read(chapter(2)).split("\n"), 1) if "Yes" in line]
    assert only(book)["line"] == lines[nth]


@pytest.mark.parametrize(
    ("words", "old", "new", "anchor", "now"),
    [
        ("teh", "teh", "the", "changed", "the"),
        ("teh", "harbour", "bay", "exact", "teh"),
        ("harbour, because", "harbour,", "harbour", "changed", "harbour because"),
        (",", "harbour,", "harbour;", "changed", ";"),
        (",", "tide", "sea", "exact", ","),
        ("storm -- not", "storm -- not", "storm—not", "exact", "storm—not"),
        ("to themselves", "Nobody had", "\n\nNobody had", "exact", "to themselves"),
        ("the lamp since", "the lamp", "the\nlamp", "exact", "the lamp since"),
        ("the lamp since", "the lamp", "the <!-- which? --> lamp", "exact", "the lamp since"),
        ("The gulls had the wall", "The gulls had the wall to themselves. ", "", "gone", ""),
        ("took teh long way", STORY.split("\n")[0], "", "gone", ""),
    ],
)
def test_an_edit_changes_only_the_notes_that_it_touches(book, words, old, new, anchor, now):
    mark(book, words)
    book.replace(chapter(2), old, new)
    note = only(book)
    assert (note["anchor"], note["now"], note["quote"]) == (anchor, now, words)
    assert (note["file"], note["perhaps_done"]) == (chapter(2), anchor != "exact")


def test_a_mended_word_does_not_pass_its_note_to_its_twin(book):
    mark(book, "counted")
    book.replace(chapter(2), "She counted", "She saw")
    assert (only(book)["anchor"], only(book)["now"]) == ("changed", "saw")


def test_a_changed_passage_is_offered_as_done_unless_it_was_loved(book):
    send_back(book, "Sam", [selected(book, 2, "teh", "typo"), selected(book, 2, "gulls", "loved")])
    book.edit({chapter(2): ("teh", "the")})
    book.edit({chapter(2): ("gulls", "terns")})
    typo, loved = listed(book)
    assert f"vellum notes done {typo['id']}`" in book.run("notes list").out
    assert (loved["anchor"], loved["perhaps_done"]) == ("changed", False)


def test_a_sentence_is_followed_into_another_chapter(book):
    sentence = "Nobody had mended the lamp since the storm -- not even Finn."
    mark(book, sentence)
    book.replace(chapter(2), f" {sentence}", "")
    book.replace(chapter(5), "5x3 and counted the grey boats twice.", f"5x3. {sentence}")
    note = only(book)
    assert (note["file"], note["anchor"]) == (chapter(5), "exact")
    assert sentence in line_of(book, note)


def test_a_note_is_on_the_line_of_its_words_in_a_wrapped_paragraph(book):
    mark(book, "them again")
    book.replace(chapter(2), "boats, and then she", "[boats](boats.md),\nand then\nshe")
    assert line_of(book, only(book)) == "she counted them again."


@pytest.mark.parametrize("subject", ["beta", "blind 2"])
@pytest.mark.parametrize(
    ("line", "file"),
    [
        ("chapter move 2 4", 4),
        ("chapter insert 1", 3),
        ("chapter join 1", 1),
        ("chapter split 2 --at 'The gulls had'", 3),
    ],
)
def test_a_note_keeps_its_id_and_passage_through_restructuring(book, subject, line, file):
    send_back(book, "Sam", [selected(book, 2, "the lamp")], subject=subject, notes="Good.")
    [before] = (note for note in listed(book) if note["quote"])
    book.ok(line)
    [after] = (note for note in listed(book) if note["quote"])
    assert (after["id"], after["file"], after["anchor"]) == (before["id"], chapter(file), "exact")
    assert "the lamp" in line_of(book, after)


def test_a_note_outlives_its_chapter_and_returns_with_it(book):
    mark(book, "the lamp", text="Which?")
    book.ok("chapter remove 2")
    note = only(book)
    assert (note["text"], note["anchor"], note["file"]) == ("Which?", "gone", None)
    book.ok("undo")
    assert (only(book)["anchor"], only(book)["file"]) == ("exact", chapter(2))


def test_a_reaction_stays_at_the_end_of_its_chapter(book):
    send_back(book, "Sam", [Remark("reaction", "Gripped", page="chapter-02", id="r")])
    book.ok("chapter split 2 --at 'The gulls had'")
    note = only(book)
    assert (note["file"], note["anchor"]) == (chapter(3), "exact")
    assert "counted them again" in line_of(book, note)


def test_titles_footnotes_and_matter_can_be_marked(book):
    book.write("manuscript/front-matter/01-dedication.md", "For the keepers of the light.\n")
    book.append(chapter(2), "\nShe left.[^a]\n\n[^a]: By the north stair.\n")
    remarks = [
        Remark("loved", "", "the keepers", "For ", " of", "front-01"),
        Remark("typo", "", "Tide 2", "Chapter 2 ", "Orla", "chapter-02"),
        Remark("typo", "", "north stair", "By the ", ".", "chapter-02"),
    ]
    send_back(book, "Sam", remarks)
    dedication, title, footnote = listed(book)
    assert "keepers" in line_of(book, dedication)
    assert (title["file"], title["now"]) == (chapter(2), "Tide 2")
    assert line_of(book, footnote) == "[^a]: By the north stair."


@pytest.mark.parametrize(
    ("prose", "words", "old", "new"),
    [
        ("悟空笑道：师父，你看那山。八戒不答，只管吃饭。", "那山", "吃饭", "睡觉"),
        ("Η οδός ήταν άδεια. ΟΔΟΣ έγραφε η πινακίδα στη γωνία.", "ΟΔΟΣ", "άδεια", "γεμάτη"),
        ("İstanbul’da hava soğuktu, ve vapur yine gecikti.", "vapur", "soğuktu", "ılıktı"),
        ("वह नदी के किनारे बैठी थी और नाव देख रही थी।", "किनारे", "नाव", "चाँद"),
    ],
)
def test_other_scripts_are_followed_too(book, prose, words, old, new):
    book.set_prose(2, prose)
    mark(book, words)
    book.replace(chapter(2), old, new)
    assert (only(book)["anchor"], only(book)["now"]) == ("exact", words)
