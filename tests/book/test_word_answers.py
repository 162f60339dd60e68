"""What is read from a Word document that a reader sends back."""

import random
import re

import pytest

from tests.book.readers import answer
from tests.book.test_packet_copies import packet
from tests.book.word_marks import PAUSE, RESUME, Marking, deleted, inserted, run
from tests.support import chapter
from vellum.desks.book.copies.word_answers import read_word_answers
from vellum.desks.book.importing.word.remarks import kind_of
from vellum.desks.book.model.book import Book

FERRY = "Mr. Hale kept the ferry for forty years. He never once learned to swim in that river."
RAIN = "The rain came on at dusk and did not stop. It filled the lane, and then the cellar."
DOG = "A dog barked somewhere beyond the mill. Ada counted nine barks before it gave up."
LAMP = "She trimmed the lamp and sat down to wait."
BELL = "At midnight the bell rang on the far bank. Whoever pulled it was in no hurry at all."
NEW_PARAGRAPH = f"{PAUSE}</w:p><w:p>{RESUME}"


@pytest.fixture
def story(book):
    noted = f"{LAMP}[^a] It had stopped."
    book.set_prose(2, "\n\n".join((FERRY, RAIN, DOG, "* * *", noted, BELL, "[^a]: Whale oil.")))
    return book


@pytest.fixture
def copy(story):
    return Marking(packet(story, "beta", "docx"))


def read_file(book, path):
    return read_word_answers(path.read_bytes(), path.name, Book.at(book.root), "Sam")


def read(book, copy):
    return read_file(book, copy.save(book.root.parent / "back.docx"))


def said(book, copy):
    return [(each.quote, each.text) for each in read(book, copy).remarks]


def test_an_untouched_copy_has_no_remarks(story, copy):
    message = read(story, copy)
    assert message.remarks == ()
    assert f"Packet code: {message.packet[:6]}" in message.text
    assert message.caveats == ()


def test_a_comment_keeps_its_words_its_passage_and_its_page(story, copy):
    copy.comment("nine barks", "Why “nine”? <b>&amp; 🙂\nAnd *whose* dog?")
    (remark,) = read(story, copy).remarks
    assert remark.text == "Why “nine”? <b>&amp; 🙂\nAnd *whose* dog?"
    assert (remark.kind, remark.quote, remark.page) == ("note", "nine barks", "chapter-02")
    assert remark.before == f"{RAIN}\n{DOG.partition('nine')[0]}"[-80:]
    assert remark.after.startswith(" before it gave up.\n")
    assert remark.by == ""


def test_comments_in_odd_places_are_all_kept(story, copy):
    copy.comment("the cellar.", "across", to="A dog")
    copy.comment("to wait.", "over a marker", to="It had")
    copy.comment("Whale", "in a footnote", part="footnotes")
    copy.comment("the far bank", "a point", is_point=True)
    copy.comment("Tide 3", "a title")
    copy.comment("Chapter 4", "a label")
    copy.comment("* * *", "a break")
    copy.comment("any book", "the cover")
    copy.write("tied to nothing")
    remarks = read(story, copy).remarks
    assert [(each.text, each.quote, each.page) for each in remarks] == [
        ("across", "the cellar.\nA dog", "chapter-02"),
        ("over a marker", "to wait. It had", "chapter-02"),
        ("in a footnote", "Whale", "chapter-02"),
        ("a point", "far bank", "chapter-02"),
        ("a title", "Tide 3", "chapter-03"),
        ("a label", "", "chapter-04"),
        ("a break", "She trimmed the", "chapter-02"),
        ("the cover", "", ""),
        ("tied to nothing", "", ""),
    ]


def test_a_reply_is_on_the_same_passage_and_says_whose_it_is(story, copy):
    copy.write("I liked it.", "Kim", reply_to=copy.comment("nine barks", "Too many.", "Sam Okafor"))
    remarks = read(story, copy).remarks
    assert [(each.by, each.quote) for each in remarks] == [(n, "nine barks") for n in ("", "Kim")]


@pytest.mark.parametrize(
    ("comment", "kind"),
    [
        ("Typo", "typo"),
        ("typo: their", "typo"),
        ("I’m confused here.", "confused"),
        ("Loved it!!", "loved"),
        ("❤️", "loved"),
        ("boring", "bored"),
        ("Love is not what she feels", "note"),
        ("not boring", "note"),
        ("Spelling it out spoils it", "note"),
    ],
)
def test_a_comment_that_is_only_a_mark_takes_its_kind(comment, kind):
    assert kind_of(comment) == kind


@pytest.mark.parametrize(
    ("before", "old", "new", "quote", "text"),
    [
        ("ferry for ", "forty", "fifty", "forty", "Change to “fifty”"),
        ("He never ", "once ", "", "once", "Cut this."),
        ("rang on the ", "", "dark ", "on the", "Add “dark” after this."),
        ("once learn", "ed", "t", "learned", "Change to “learnt”"),
        ("the cellar", "", "s", "cellar", "Change to “cellars”"),
        ("the lane", ",", "", "lane, and", "Change to “lane and”"),
        ("nine", " ", "-", "nine barks", "Change to “nine-barks”"),
        ("no hurry", "", " [boring]", "no hurry", "[boring]"),
    ],
)
@pytest.mark.parametrize("is_tracked", [True, False])
def test_an_edit_is_put_in_plain_words(story, copy, before, old, new, quote, text, is_tracked):
    if is_tracked:
        copy.track(before, old, new)
    else:
        copy.retype(before + old, before + new)
    assert said(story, copy) == [(quote, text)]


def test_a_tracked_move_is_one_remark(story, copy):
    moved = "It filled the lane, and then the cellar."
    copy.put(moved, deleted(moved, tag="moveFrom"))
    copy.put("it gave up.", run("it gave up."), inserted(moved, tag="moveTo"))
    assert said(story, copy) == [(moved, "Move this to after “gave up.”.")]


def test_formatting_and_highlights_are_remarks(story, copy):
    changed = '<w:rPr><w:i/><w:rPrChange w:author="Sam"><w:rPr/></w:rPrChange></w:rPr>'
    copy.put("never", run("never", changed))
    copy.put("the bell", run("the bell", '<w:rPr><w:highlight w:val="yellow"/></w:rPr>'))
    assert said(story, copy) == [("never", "Set this as italic."), ("the bell", "Highlighted.")]


def test_untracked_paragraphs_are_not_lost(story, copy):
    copy.retype(RAIN, "")
    copy.retype(BELL, f"{BELL}{NEW_PARAGRAPH}Best chapter yet.{NEW_PARAGRAPH}Truly.")
    copy.retype("the mill. ", f"the mill.{NEW_PARAGRAPH}")
    assert sorted(said(story, copy)) == [
        (RAIN, "Cut this."),
        ("at all.", "Add a paragraph after this: “Best chapter yet.\nTruly.”"),
        ("the mill.", "Start a new paragraph after this."),
    ]


def test_a_comment_quotes_the_text_as_it_was_sent(story, copy):
    copy.retype("nine barks", "ninety loud barks")
    copy.comment("counted ninety loud barks", "More!")
    story.replace(chapter(2), "nine barks", "no barks")
    assert said(story, copy) == [
        ("counted nine barks", "More!"),
        ("nine", "Change to “ninety loud”"),
    ]


def test_a_copy_cut_down_to_its_last_page_asks_for_no_cuts(story, copy):
    xml = copy.members["word/document.xml"].decode()
    last_page = xml.rindex("<w:p>", 0, xml.index("Your answers"))
    copy.retype(xml[xml.index("<w:p>") : last_page], "")
    copy.answer("Overall", "8")
    message = read(story, copy)
    assert message.remarks == ()
    assert "\nOverall: 8\n" in message.text
    assert "Most of the text is missing" in message.caveats[0]


def test_answers_are_read_tracked_untracked_or_in_a_comment(story, copy):
    copy.answer("How far I got", "finished")
    copy.retype("Notes:", f"Notes: One.{NEW_PARAGRAPH}Two.")
    copy.comment("Overall:", "9")
    del copy.members["docProps/custom.xml"]
    message = read(story, copy)
    assert len(message.packet) == 6
    assert message.remarks == ()
    lines = [" ".join(line.split()) for line in message.text.splitlines()]
    assert {"How far I got: finished", "Overall: 9", "Notes: One.", "Two."} <= set(lines)


def test_a_comment_on_a_change_quotes_only_the_present_words(story):
    assert answer(story, "beta", "Ann", 8).code == 0
    story.replace(chapter(2), "forty", "fifty")
    copy = Marking(packet(story, "changes", "docx"))
    copy.comment("kept", "Better.", to="years.")
    assert said(story, copy) == [("kept the ferry for fifty years.", "Better.")]


def test_an_export_gives_its_comments_and_tracked_changes(story):
    story.ok("export build --draft --docx")
    copy = Marking(story.path("export/manuscript-draft.docx"))
    copy.comment("nine barks", "confused")
    copy.comment("Chapter 3", "Slow.", to="Tide 3")
    copy.track("ferry for ", "forty", "fifty")
    message = read(story, copy)
    assert (message.text, message.packet) == ("", "")
    assert [each.quote for each in message.remarks] == ["nine barks", "Tide 3", "forty"]
    assert "without tracking" in message.caveats[0]


def test_a_letter_is_read_whole(story, tmp_path):
    letter = pytest.importorskip("docx").Document()
    for line in ("Dear Ada,", "I read it in one night, and cried at the bell.", "Overall: 9"):
        letter.add_paragraph(line)
    letter.save(tmp_path / "letter.docx")
    message = read_file(story, tmp_path / "letter.docx")
    assert message.text == "Dear Ada,\nI read it in one night, and cried at the bell.\nOverall: 9\n"


def test_a_paragraph_moved_or_joined_without_tracking(story, copy):
    copy.retype(FERRY, "")
    copy.retype(BELL, BELL + NEW_PARAGRAPH + FERRY)
    copy.retype(f"{RAIN}{NEW_PARAGRAPH}", f"{RAIN} ")
    assert sorted(said(story, copy)) == [
        (FERRY, "Move this to after “at all.”."),
        ("cellar.\nA", "Join these paragraphs."),
    ]


@pytest.mark.parametrize("seed", range(3))
def test_no_word_that_a_reader_types_is_lost(story, copy, seed):
    """Wherever it is typed, in the text or in a heading, with or without tracking."""
    chance = random.Random(seed)
    typed = [f"zq{number}z" for number in range(60)]
    for word in typed:
        xml = copy.members["word/document.xml"].decode()
        runs = re.finditer(r'<w:r><w:t xml:space="preserve">([^<]+)', xml[: xml.index("Your ans")])
        found = chance.choice([each for each in runs if "zq" not in each[1]])
        start, stop = sorted(chance.choices(range(found.start(1), found.end(1) + 1), k=2))
        tracked = PAUSE + deleted(xml[start:stop]) + inserted(word) + RESUME
        new = chance.choice((word, f" {word} ", NEW_PARAGRAPH + word, tracked))
        if not xml[: found.start()].endswith('"Sam">'):
            copy.members["word/document.xml"] = (xml[:start] + new + xml[stop:]).encode()
    texts = " ".join(text for _, text in said(story, copy))
    present = [word for word in typed if word.encode() in copy.members["word/document.xml"]]
    assert len(present) > 40
    assert [word for word in present if word not in texts] == []
