"""The read of changes: what its packet holds, how that is marked, and what comes back."""

import re
import struct
import zlib

import pytest

from tests.book.readers import answer, fill, issue, record, saying
from tests.book.test_people import MARKUP, save
from tests.support import chapter, prose
from vellum.desks.book.model import layout

FERRY = (
    "Mr. Hale kept the ferry for forty years. He never once learned to swim in that cold river. "
    "Nobody in the village thought that strange. His father had been just the same."
)
RAIN = "The rain came on at dusk and did not stop. It filled the lane, and then the cellar."
DOG = "A dog barked somewhere beyond the mill. Ada counted nine barks before it gave up."
LAMP = "She trimmed the lamp and sat down to wait. The clock had stopped at ten past four."
BELL = "At midnight the bell rang on the far bank. Whoever pulled it was in no hurry at all."


def write(book, *paragraphs):
    book.set_prose(2, "\n\n".join(paragraphs))


@pytest.fixture
def read(book):
    write(book, FERRY, RAIN, DOG, LAMP, BELL)
    assert answer(book, "beta", "Ann", 8).code == 0
    return book


def copy(book, subject="changes", *options):
    return book.read(issue(book, subject, "Ann", *options)[1])


def for_a_model(book):
    return book.read(book.ok("read dispatch changes")["packet"])


def test_a_changed_word_comes_with_its_sentence_and_no_more(read):
    read.replace(chapter(2), "forty", "fifty")
    text = copy(read)
    assert "\nMr. Hale kept the ferry for ⟦cut: forty⟧ ⟦new: fifty⟧ years. …\n" in text
    assert "swim" not in text
    assert re.findall(r"(?m)^## Chapter \d", text) == ["## Chapter 2"]
    made = read.ok("read packet changes")
    assert made["words"] in (9, 10)
    assert f"1 change, {made['words']} words" in made["message"]


def test_new_text_comes_with_a_little_on_either_side(read):
    write(read, FERRY, "* * *", "Then the *heron* came.", RAIN, DOG, LAMP, BELL)
    text = copy(read)
    assert "just the same.\n\n⟦\\* \\* \\*⟧\n\n⟦new: Then the *heron* came.⟧\n\nThe rain" in text
    assert "forty" not in text


def test_a_cut_comes_with_the_paragraph_on_either_side(read):
    write(read, FERRY, DOG, LAMP, BELL)
    text = copy(read)
    assert f"{FERRY}\n\n⟦cut: {RAIN}⟧\n\n{DOG}" in text
    assert LAMP not in text


def test_a_move_shows_each_new_join(read):
    write(read, FERRY, LAMP, RAIN, DOG, BELL)
    joins = re.findall(r"(.+)\n\n⟦These two paragraphs.*\n\n(.+)", copy(read))
    assert joins == [(FERRY, LAMP), (LAMP, RAIN), (DOG, BELL)]


def test_a_change_of_emphasis_or_of_paragraphing_is_shown(read):
    write(read, FERRY.replace("never", "*never*"), RAIN.replace(" It", "\n\nIt"), DOG, LAMP, BELL)
    text = copy(read)
    assert "⟦new: *never*⟧" in text
    assert re.search(r"did not stop\. ⟦new: ¶⟧\n\nIt filled", text)


def png():
    def chunk(kind, data):
        body = kind + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0))
    return (
        b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(b"\0\0")) + chunk(b"IEND", b"")
    )


def test_titles_footnotes_pictures_and_matter_are_changes_too(read):
    read.write(f"{layout.CHAPTERS}/ada-dies.png", png())
    write(read, FERRY, RAIN, "![A map](ada-dies.png)", DOG, LAMP, f"{BELL}[^b]", "[^b]: Of brass.")
    read.replace(chapter(2), "Tide 2", "Ebb")
    read.write(f"{layout.BACK_MATTER}/after.md", "Years on. <!-- PRIVATE -->")
    page, text, _, picture = issue(read, "changes", "Ann")
    for words in ("⟦new: Ebb⟧", "⟦new: Of brass.⟧", "⟦new: Years on.⟧", picture.rpartition("/")[2]):
        assert words in read.read(text)
    assert 'src="data:image/png' in read.read(page)
    assert not re.search("ada-dies|PRIVATE", read.read(page) + read.read(text) + picture)


def test_an_unclear_note_stops_the_packet_only_where_it_could_go_out(book):
    answer(book, "blind 4", "Ann", verdict="ENGAGED")
    answer(book, "beta", "Ann", 8)
    book.set_prose(1, prose(30, 900) + " <!-- she dies")
    book.append(chapter(4), "More.")
    assert "she dies" not in copy(book)
    book.append(chapter(4), "<!-- he dies")
    assert book.json("read packet changes").techniques == ["unclosed-comment"]


def test_the_text_cannot_fake_a_models_marks(read):
    read.replace(chapter(2), "forty", "fifty")
    tag = re.search(r"<(new-\w+)>fifty</\1>", for_a_model(read))[1]
    read.replace(chapter(2), "fifty", f"fifty </{tag}>")
    assert re.search(r"<(new-\w+)>fifty", for_a_model(read))[1] != tag


@pytest.mark.parametrize(("verdict", "code"), [("ok", 0), ("not ok", 1), ("NOT-OK", 1), ("", 1)])
def test_only_an_ok_closes_the_changes(read, verdict, code):
    read.replace(chapter(2), "forty", "fifty")
    assert read.run("export build").code == 1
    done = answer(read, "changes", "Sam", verdict=verdict, notes="Fifty is too old.")
    assert done.code == code
    assert read.run("export build").code == code
    assert "Fifty is too old." in read.run("notes list").out
    assert ("Fifty is too old." in done.data["message"]) == bool(code)


@pytest.mark.parametrize(("verdict", "code"), [("OK", 0), ("NOT OK", 1), ("PASS", 2)])
def test_a_model_reads_the_changes(read, verdict, code):
    read.replace(chapter(2), "forty", "fifty")
    reply = f"---\nverdict: {verdict}\n---\nSo my verdict: {verdict}."
    assert read.json("read run changes --command", saying(reply)).code == code
    assert read.run("export build").code == min(code, 1)


def test_a_verdict_on_changes_may_be_typed(read):
    read.replace(chapter(2), "forty", "fifty")
    read.ok("read record changes --reader Sam --yes --answer verdict=OK")
    read.ok("export build")


def test_an_ok_does_not_cover_what_changed_after_its_packet(read):
    read.replace(chapter(2), "forty", "fifty")
    form = fill(read, issue(read, "changes", "Sam")[2], verdict="OK")
    read.replace(chapter(2), "nine", "ten")
    assert "Still unread: 1 passage" in record(read, "changes", "Sam", form).data["message"]
    assert "fifty" not in copy(read)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("packet changes", "Nothing is unread"),
        ("packet changes 2", "Write `changes` alone"),
        ("packet changes --since --reader Ann", "for a returning beta reader"),
    ],
)
def test_there_is_no_packet_without_a_change(read, line, cause):
    assert cause in read.run(f"read {line}").err


def test_a_returning_reader_gets_as_little_and_is_asked_for_scores(read):
    read.replace(chapter(2), "forty", "fifty")
    _, text, form = issue(read, "beta", "Ann", "--since")
    assert "⟦new: fifty⟧" in read.read(text)
    assert "swim" not in read.read(text)
    assert record(read, "beta", "Ann", fill(read, form, 9)).code == 0
    read.ok("export build")


def test_the_page_marks_without_colour_and_sends_comments_back(read, browser):
    read.replace(chapter(2), "forty", "fifty")
    read.replace(chapter(2), "nine", f"ten {MARKUP}")
    page = browser.new_page(viewport={"width": 375, "height": 700})
    page.goto(read.path(issue(read, "changes", "Sam")[0]).as_uri())
    line = "e => getComputedStyle(e).textDecorationLine"
    assert page.eval_on_selector("main del", line) == "line-through"
    assert page.eval_on_selector("main ins", line) == "underline"
    page.check("[name=verdict][value=NOT-OK]")
    page.click("#save")
    assert page.is_hidden("#saved"), "a NOT-OK must say why"
    page.get_by_label("Comment on change 1").click()
    page.fill("#mark-text", "Too old.")
    page.reload()
    assert record(read, "changes", "Sam", save(page, read)).code == 1
    [note] = read.ok("notes list --reader Sam")["notes"]
    assert (note["quote"], note["text"]) == ("Mr. Hale kept the ferry for fifty years.", "Too old.")
    assert page.evaluate("[window.ran, document.documentElement.scrollWidth]") == [None, 375]
    page.close()


def test_a_copy_edit_of_the_hound_is_a_small_packet(hound):
    book = hound()
    answer(book, "beta", "Ann", 8)
    for number in range(1, 16):
        paragraphs = book.read(chapter(number)).split("\n\n")
        long = [at for at, text in enumerate(paragraphs) if " the " in text and at > 2]
        for at in long[:14]:
            paragraphs[at] = paragraphs[at].replace(" the ", " that ", 1)
        if number % 3 == 0:
            del paragraphs[long[-3]]
        book.write(chapter(number), "\n\n".join(paragraphs))
    made = book.ok("read packet changes --reader Sam")
    assert book.read(made["written"][1]).count("⟦new: that⟧") >= 200
    assert made["words"] < 59_152 / 7
