"""`bible rename`, `merge` and `remove`."""

import pytest

from tests.book.labelled import label
from tests.book.test_undo import own_files
from tests.support import chapter, copy_hound, outline
from vellum.cli.running import run_command
from vellum.commands.face import Face

ADA = "kb/characters/character-ada.md"
BRAM = "kb/characters/character-bram.md"
FACT = "kb/knowledge/knowledge-the-well.md"
HENRY = ("Henry Baskerville", "Hugh Carne")


def renamed(book, names, text, *more, others=()):
    """What a line of chapter 2 becomes, and the command's answer."""
    book.ok("bible new character", names[0])
    for other in others:
        book.ok("bible new character", other)
    book.set_prose(2, text)
    done = book.ok("bible rename", *names, "--prose", *more)
    return book.read(chapter(2)).partition("\n---\n")[2].strip(), done


@pytest.mark.parametrize(
    ("names", "before", "after"),
    [
        (HENRY, "Sir Henry took Baskerville’s hat.", "Sir Hugh took Carne’s hat."),
        (HENRY, "“BASKERVILLE! HENRY BASKERVILLE!”", "“CARNE! HUGH CARNE!”"),
        (HENRY, "We met Henry\nBaskerville there.", "We met Hugh\nCarne there."),
        (HENRY, "> to Henry\n> Baskerville", "> to Hugh\n> Carne"),
        (HENRY, "When _Henry_ came, Henrietta left.", "When _Hugh_ came, Henrietta left."),
        (
            HENRY,
            "Then Henry I saw. Slowly Baskerville rose.",
            "Then Hugh I saw. Slowly Carne rose.",
        ),
        (HENRY, "[Henry](http://x.org/Henry)", "[Hugh](http://x.org/Henry)"),
        (
            HENRY,
            "[[character-henry-baskerville|Henry]] sat.",
            "[[character-hugh-carne|Hugh]] sat.",
        ),
        (("James", "Hugh"), "It is James’ hat, James's too.", "It is Hugh’s hat, Hugh's too."),
        (("James", "Hugh"), "‘Come here, James’.", "‘Come here, Hugh’."),
        (("James", "Giles"), "It is James’ hat.", "It is Giles’ hat."),
        (("Will", "Tom"), "Will said so. I will ask Will.", "Tom said so. I will ask Tom."),
        (("Mary Anne Ash", "Jo Elm"), "Mary Anne Ash, or Ash.", "Jo Elm, or Elm."),
        (("Mary Ash", "Jo Lee Elm"), "Mary\nAsh, or Mary.", "Jo\nLee Elm, or Jo."),
        (("Mary Ash", "Jo"), "Mary Ash, or Ash.", "Jo, or Jo."),
        (("Mary Ash", "Mary Elm"), "Mary Ash, Mary and Ash.", "Mary Elm, Mary and Elm."),
        (("Henry James", "James Carne"), "Henry, and James.", "James, and Carne."),
        (("Dr. Ash", "Professor Jo Elm"), "“Dr. Ash,” said Ash.", "“Professor Elm,” said Elm."),
        (("Anne de Bourgh", "Jo Elm"), "Miss de Bourgh sat.", "Miss Elm sat."),
        (("John Johnson", "Jo Elm"), "John Johnson, or Johnson.", "Jo Elm, or Elm."),
        (("Ford Ford", "Jo Elm"), "Ford Ford sat.", "Jo Elm sat."),
        (("Anne de Bourgh", "Jo Elm"), "> Anne de\n> Bourgh", "> Jo Elm"),
        (("Işık", "Deniz"), "IŞIK ve Işık.", "DENIZ ve Deniz."),
        (("Zoë", "Renée"), "Zoe\u0308 and ZOË.", "Renée and RENÉE."),
        (("宝玉", "黛玉"), "却说宝玉来了。", "却说黛玉来了。"),
    ],
)
def test_a_sure_place_changes_and_leaves_no_finding(book, names, before, after):
    assert renamed(book, names, before)[0] == after
    assert "old-name" not in book.json("ledger check").techniques


@pytest.mark.parametrize(
    ("names", "text", "phrase"),
    [
        (HENRY, "We saw Baskerville Hall.", "Baskerville Hall"),
        (HENRY, "We saw Hugo Baskerville.", "Hugo Baskerville"),
        (HENRY, "We saw Mrs. Baskerville.", "Mrs. Baskerville"),
        (HENRY, "We read of King Henry.", "King Henry"),
        (HENRY, "We saw the Baskervilles.", "Baskervilles"),
        (HENRY, "He is a Baskerville.", "Baskerville"),
        (("Will", "Tom"), "“Will you come?”", "Will"),
        (("May", "Jo"), "It was in May.", "May"),
        (("James", "Hugh"), "‘That is James’ hat.’", "James"),
    ],
)
def test_an_unsure_place_is_left_and_is_a_finding_until_it_is_settled(book, names, text, phrase):
    left, done = renamed(book, names, text)
    assert left == text
    [place] = [place for place in done["places"] if place["doubt"]]
    assert (place["file"], place["line"], place["phrase"]) == (chapter(2), 13, phrase)
    assert "old-name" in book.json("readiness").techniques
    [key] = book.json("ledger check").keys
    book.ok("dismiss", key, "--reason", "Someone else")
    assert "old-name" not in book.json("readiness").techniques
    book.ok("undo")
    book.ok("bible rename", done["id"], names[1], "--prose", "--also", phrase)
    assert text not in book.read(chapter(2))
    book.ok("ledger check")


def test_a_surname_that_another_character_has_is_not_guessed_at(book):
    text = "Charles Baskerville met Henry Baskerville.\n\nSo Baskerville left."
    after, done = renamed(book, HENRY, text, others=["Charles Baskerville"])
    assert after == "Charles Baskerville met Hugh Carne.\n\nSo Baskerville left."
    assert [place["line"] for place in done["places"] if place["doubt"]] == [15]
    assert "Charles Baskerville" in book.read("kb/characters/character-charles-baskerville.md")


def test_single_places_and_pet_names_can_be_chosen(book):
    text = "Henry sat.\n\nHenry stood.\n\nWe called him Harry."
    more = ("--keep", "chapter-02.md:15", "--also", "Harry=Hughie")
    assert renamed(book, HENRY, text, *more)[0].split("\n\n") == [
        *("Hugh sat.", "Henry stood.", "We called him Hughie."),
    ]
    assert book.run("bible rename character-hugh-carne Jo --prose --also Nobody").code == 2


def test_titles_outlines_aliases_counts_and_dismissals_follow(book):
    book.ok("bible set character-ada status=deceased died-in=4", "aliases=Miss Ada,Addie")
    book.ok("dismiss continuity:character-ada --reason Ghost")
    book.replace(chapter(1), "title: Tide 1", "title: 'Ada at Sea'  # working title")
    book.replace(outline(1), "approved:", "verbatim: [Ada crossed bridge 1x0]\napproved:")
    book.write(chapter(3), book.read(chapter(3)).replace("\n", "\r\n").encode("utf-16"))
    book.ok("bible rename character-ada --prose", "D'Arcy")
    assert "title: 'D''Arcy at Sea'  # working title" in book.read(chapter(1))
    assert "[D'Arcy crossed bridge 1x0]" in book.read(outline(1))
    assert "\r\nD'Arcy crossed" in book.path(chapter(3)).read_bytes().decode("utf-16")
    assert '["Miss D\'Arcy", Addie]' in book.read("kb/characters/character-darcy.md")
    assert not book.path(ADA).exists()
    assert book.ok("ledger check")["dismissed"] == 1


def test_without_prose_the_old_name_shuts_the_gate_until_the_rename_is_finished(book):
    book.append(chapter(1), "\n<!-- Ada, in a note -->\n")
    assert "stays in 121 places" in book.ok("bible rename character-ada Nell")["message"]
    assert "pov: character-nell" in book.read(chapter(1))
    assert "Ada crossed" in book.read(chapter(1))
    shut = book.json("readiness")
    assert shut.techniques == ["old-name"]
    assert "`vellum bible rename character-nell Nell --prose`" in shut.findings[0]["fix"]
    book.ok("bible rename character-nell Nell --prose")
    book.append(chapter(1), "\n<!-- She was once Ada. -->\n")
    book.ok("ledger check")
    book.ok("bible rename character-nell Ada --prose")
    assert "former-names: [Nell]" in book.read(ADA)
    book.ok("ledger check")


def test_a_word_count_that_was_right_stays_right(book):
    book.set_prose(2, "Mary Ash sat.")
    book.ok("wordcount --write")
    renamed(book, ("Mary Ash", "Jo Lee Elm"), "Mary Ash sat.")
    assert "word-count: 4\n" in book.read(chapter(2))


def test_a_thing_with_a_name_is_renamed_in_the_prose(book):
    book.ok("bible new prop", "The Grey Gull")
    book.set_prose(2, "She boarded the _Grey Gull_. A gull watched.")
    book.ok("bible rename prop-the-grey-gull --prose", "The Petrel")
    assert "She boarded the _Petrel_. A gull watched." in book.read(chapter(2))


def test_a_title_of_ordinary_words_is_not_hunted_in_the_prose(book):
    book.ok("bible new prop", "The bridge")
    book.ok("bible rename prop-the-bridge", "The ford")
    book.ok("ledger check")


@pytest.mark.parametrize(
    "line",
    [
        "bible rename character-ada Nell --prose",
        "bible merge character-bram character-ada",
        "bible remove character-ada",
    ],
)
def test_a_dry_run_lists_the_same_places_and_writes_nothing(book, line):
    before = book.snapshot()
    places = book.ok(line, "--dry-run")["places"]
    assert book.snapshot() == before
    assert places
    assert book.ok(line)["places"] == places


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("bible rename character-ada Bram", "vellum bible merge character-bram character-ada"),
        ("bible rename character-adda Nell", "Did you mean character-ada?"),
        ("bible rename character-ada '...'", "No id can be made"),
        ("bible merge character-ada Ada", "Both are character-ada"),
        ("bible merge character-ada prop-ring", "of one kind"),
    ],
)
def test_what_cannot_be_done_is_refused_whole(book, line, said):
    book.ok("bible new prop Ring")
    before = book.snapshot()
    done = book.run(line)
    assert done.code == 2
    assert said in done.err
    assert book.snapshot() == before


@pytest.mark.parametrize("agrees", [True, False])
def test_a_terminal_sees_every_place_before_it_is_asked(book, agrees):
    class Terminal(Face):
        can_ask = True

        def show(self, blocks):
            self.shown = list(blocks)

        def confirm(self, question):
            assert len(self.shown) > 120
            return agrees

    run_command(["bible", "rename", "Ada", "Nell", "--prose"], book.root, Terminal())
    assert ("Nell crossed" in book.read(chapter(1))) is agrees


def with_both(book):
    book.replace(chapter(1), "[character-ada]", "[character-bram, character-ada]  # both")
    book.replace(chapter(2), "mentions: []", "mentions:\n  - character-bram  # late\n  - prop-ring")
    book.ok("bible new prop Ring owner=character-bram")
    holders = "holders=character-bram:1:knows;character-ada:1:knows"
    book.ok("bible new knowledge", "The well", holders)
    book.ok("bible set character-bram aliases=Bee status=unknown")
    book.append(BRAM, "\nAfraid of water.\n")


def test_a_merge_keeps_names_notes_and_references_once(book):
    with_both(book)
    original = book.read(BRAM)
    assert "`status` (Bram: unknown)" in book.ok("bible merge Ada Bram")["message"]
    assert "aliases: [Bram, Bee]" in book.read(ADA)
    assert "Afraid of water." in book.read(ADA)
    assert "characters: [character-ada]  # both" in book.read(chapter(1))
    assert "mentions:\n  - prop-ring\n" in book.read(chapter(2))
    assert book.read(FACT).count("character-ada") == 1
    assert "owner: character-ada" in book.read("kb/props/prop-ring.md")
    assert book.read("work/drafts/merged-character-bram.md") == original
    book.ok("ledger check")


def test_a_removal_empties_the_lists_and_reports_the_rest(book):
    with_both(book)
    done = book.ok("bible remove character-bram")
    assert "characters: [character-ada]  # both" in book.read(chapter(1))
    assert "character-bram" not in book.read(FACT) + book.read(chapter(2))
    assert [p["file"] for p in done["places"] if p["new"] is None] == ["kb/props/prop-ring.md"]
    assert [finding["key"] for finding in done["findings"]] == ["canon:character-bram"]
    assert "Afraid of water." in book.read("work/drafts/removed-character-bram.md")


def test_a_real_book_is_renamed_and_comes_back(tmp_path):
    book = copy_hound(tmp_path)
    before = own_files(book)
    book.ok("bible rename character-henry-baskerville --prose", "Sir Hugh Carne")
    text = "".join(book.read(chapter(number)) for number in range(1, 16))
    assert "Henry" not in text
    assert "Sir Charles Baskerville" in text
    assert "Carne Hall" not in text
    book.ok("undo")
    assert own_files(book) == before


@pytest.mark.parametrize(
    ("line", "stored", "said"),
    [
        ("set Bram died-in=printed:3", "died-in: chapter-04", "Chapter Three (chapter-04.md)"),
        ("set Bram died-in=3", "died-in: chapter-03", "Chapter Two (chapter-03.md)"),
        ("set Bram died-in=0", "died-in: chapter-00", "Updated"),
        ("new promise A planted-in=Prologue", "planted-in: chapter-01", "Prologue"),
        ("new promise A reinforced=printed:1,3", "[chapter-02, chapter-04]", "Chapter One"),
        ("new promise A target-by=printed:20", "target-by: chapter-21", "Chapter Twenty"),
        ("new knowledge A holders=character-ada:printed:2:knows", "in: chapter-03", "Chapter Two"),
        ("new prop A 'history=printed:2:Lost: at sea'", "chapter: chapter-03", "Chapter Two"),
    ],
)
def test_a_chapter_is_stored_as_its_file_and_named_as_it_is_printed(book, line, stored, said):
    done = label(book).ok(f"bible {line}")
    assert stored in book.read(done["written"][0])
    assert said in done["message"]


def test_the_ledger_and_snapshots_speak_the_books_own_numbers(book):
    label(book).ok("snapshot first")
    book.ok("bible set Ada status=deceased died-in=printed:3")
    [finding] = book.json("ledger check").findings
    assert finding["issue"].startswith("Ada died in Chapter Three (chapter-04.md) but")
    book.append(chapter(2), "\nMore.\n")
    said = book.ok("snapshot restore first printed:1")["message"]
    assert said.startswith("Chapter One (chapter-02.md) is as it was")
    assert "More." not in book.read(chapter(2))
