"""`bible suggest` and `chapter sync`."""

import pytest

from tests.book.cast_support import add
from tests.support import chapter, prose, shared
from vellum.commands.command import Call
from vellum.desks.book.model.book import Book

SCENE = """\
“Come in,” said Mr. Edmund Harcourt, and he shut the door of Harcourt Hall.

“I walked from Leeds,” said Mrs. Harcourt. She had lived in Leeds, and near Leeds.

“Sit,” said Harcourt, and he sat. Mr. Harcourt nodded. Then Edmund Harcourt sighed.

“No,” said Mrs. Harcourt. Mrs. Harcourt frowned. It was Monday, a Monday like any Monday.

“Tea?” asked Nell. Nell smiled at Bram. “Thank you, Nell,” said Ada.
"""


def people(book):
    return {person["name"]: person["aliases"] for person in book.ok("bible suggest")["people"]}


def test_suggest_groups_forms_parts_a_couple_and_leaves_out_places(book):
    book.set_prose(2, SCENE)
    before = book.snapshot()
    listed = people(book)
    assert set(listed) == {"Edmund Harcourt", "Mrs. Harcourt", "Nell"}
    assert {"Harcourt", "Mr. Harcourt"} <= set(listed["Edmund Harcourt"])
    assert book.snapshot() == before


def test_two_names_that_meet_are_not_one(book):
    lines = (
        "In Leeds Nell smiled. They lived in Leeds, near Leeds and in Leeds. “No,” said Nell.",
        "In Leeds Nell waved. Nell ran. In August Prince Otto sighed. “Yes,” said Prince Otto.",
        "Prince Otto Vane bowed to Your Majesty. “Go,” said Prince Otto. In Leeds it rained.",
    )
    book.set_prose(2, "\n\n".join(lines * 2))
    assert people(book) == {"Nell": [], "Prince Otto Vane": ["Prince Otto"]}


def test_suggest_writes_once_and_can_be_undone(book):
    book.set_prose(2, SCENE)
    book.ok("bible reindex")
    book.ok("bible suggest --write")
    assert "character-nell" in book.read("kb/characters/_index.md")
    assert book.run("bible validate").code == 0
    assert people(book) == {}
    book.ok("snapshot restore before-suggest-1")
    assert len(people(book)) == 3


@pytest.mark.parametrize(
    ("answers", "aliases"),
    [
        (["", "m", "nobody", "m", "edmund", "?", "s"], {"edmund-harcourt": "Mrs. Harcourt"}),
        (
            ["s", "r", "Ada", "r", "Jo March", "m", "bram"],
            {"jo-march": "Mrs. Harcourt", "bram": "Nell"},
        ),
        (["s", "A"], {"mrs-harcourt": None, "nell": None}),
        (["q"], {}),
    ],
)
def test_in_a_terminal_the_author_decides(book, monkeypatch, answers, aliases):
    book.set_prose(2, SCENE)
    typed = iter(answers)
    monkeypatch.setattr(Call, "can_ask", True)
    monkeypatch.setattr("builtins.input", lambda _: next(typed))
    assert book.run("bible suggest").code == 0
    pages = {p.id.removeprefix("character-"): p for p in Book.at(book.root).bible.pages}
    assert set(pages) == {"ada", "bram", *aliases}
    for who, alias in aliases.items():
        assert alias in (None, *pages[who].entry.aliases)


def test_sync_proposes_then_adds(book):
    add(book, "Selden", died=1)
    add(book, "Cy")
    book.set_prose(2, "“Cy is late,” said Bram. “Very,” said Selden.")
    before = book.snapshot()
    assert "characters: character-ada, {+character-bram+}" in book.run("chapter sync").out
    assert book.snapshot() == before
    book.ok("chapter sync 2 --write")
    synced = Book.at(book.root).chapters[2]
    assert synced.characters == ("character-ada", "character-bram")
    assert (synced.mentions, synced.word_count) == (("character-cy", "character-selden"), 8)
    assert book.ok("chapter sync --write")["written"] == []
    assert book.run("ledger check").code == 0


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[character-ada] # us", "[character-ada, character-bram] # us"),
        (
            "\n  - character-ada # me\n  # more?",
            "\n  - character-ada # me\n  - character-bram\n  # more?",
        ),
        ('\n- "[[character-ada]]"', '\n- "[[character-ada]]"\n- character-bram'),
        ("[[character-ada]]", "[[[character-ada]], character-bram]"),
        ("character-ada", "[character-ada, character-bram]"),
        ("[]", "[character-ada, character-bram]"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_sync_keeps_every_other_byte(book, before, after, newline):
    book.replace(chapter(2), "Ada crossed bridge", "“Go,” said Bram")
    text = book.read(chapter(2)).replace("[character-ada]", "{}").replace("\n", newline)
    book.write(chapter(2), text.format(before.replace("\n", newline)))
    book.ok("chapter sync --write")
    assert book.read(chapter(2)) == text.format(after.replace("\n", newline))
    assert Book.at(book.root).chapters[2].characters == ("character-ada", "character-bram")


def test_sync_leaves_a_damaged_chapter_and_says_so(book):
    book.write(chapter(2), f"---\ntitle: [\n---\n{prose(2)}")
    before = book.snapshot()
    done = book.json("chapter sync --write")
    assert (done.code, done.techniques, book.snapshot()) == (1, ["unreadable-file"], before)


def test_another_language_gets_its_counts_and_a_note(book):
    book.replace("kb/story.md", "title", "language: de\ntitle")
    book.set_prose(2, "»Nein«, sagte Bram.")
    done = book.ok("chapter sync 2")
    assert [(c["characters"], c["mentions"], c["word_count"]) for c in done["chapters"]] == [
        ([], [], 3)
    ]
    assert "unchecked" in done["findings"][0]["issue"]
    assert "unchecked for people" in book.run("bible suggest").out


@pytest.mark.parametrize(
    ("novel", "main", "places", "first"),
    [
        (
            "hound-of-the-baskervilles",
            "Sherlock Holmes,Watson,Sir Henry,Sir Charles,Dr. Mortimer,Stapleton,Miss Stapleton,"
            "Barrymore,Mrs. Barrymore,Mrs. Lyons,Frankland,Selden,Lestrade",
            "London Devonshire Baskerville Grimpen",
            {"sherlock-holmes", "dr-watson", "dr-james-mortimer"},
        ),
        (
            "pride-and-prejudice",
            "Lizzy,Jane,Mary,Kitty,Lydia,Mr. Bennet,Mrs. Bennet,Darcy,Miss Darcy,Bingley,Wickham,"
            "Miss Bingley,Mr. Collins,Charlotte,Lady Catherine,Mr. Gardiner,Mrs. Gardiner",
            "Longbourn Netherfield Pemberley Meryton Rosings London",
            {"mr-bennet"},
        ),
    ],
)
def test_from_raw_text_to_a_clean_ledger(empty, novel, main, places, first):
    empty.ok("import", shared(f"novels/{novel}.txt"))
    made = empty.ok("bible suggest --write")["people"]
    owners = {form: p["name"] for p in made for form in (p["name"], *p["aliases"])}
    assert len({owners[form] for form in main.split(",")}) == main.count(",") + 1
    assert owners.keys().isdisjoint(places.split())
    empty.ok("chapter sync --write")
    assert {f"character-{who}" for who in first} <= {*Book.at(empty.root).chapters[1].characters}
    assert empty.run("ledger check").code == 0
    assert "cast-drift" not in empty.json("prose check").techniques


def test_sync_turns_names_into_ids_in_every_field(book):
    book.ok("bible new character 'John Watson' aliases=Doc")
    book.ok("bible new character 'Sherlock Holmes'")
    book.ok("bible new promise 'The ring' status=planted planted-in=1")
    book.ok("bible new prop 'The key'")
    fields = (
        "pov: {0}\ncharacters: [{0}, {1}]\nmentions: [{2}]\nflashback: [{2}]\n"
        "promises-advanced: [{3}]\ncustody: [{4}]\n"
    )
    text = f"---\nstatus: draft\n{fields}word-count: 3\n---\n“Go,” said Holmes.\n"
    book.write(chapter(6), text.format("Doc", "Mr. Holmes", "Bram", "The ring", "the key"))
    before = book.snapshot()
    [proposed] = book.ok("chapter sync 6")["chapters"]
    assert proposed["replaced"]["pov"] == {"doc": "character-john-watson"}
    assert (proposed["characters"], book.snapshot()) == ([], before)
    book.ok("chapter sync 6 --write")
    people = (f"character-{who}" for who in ("john-watson", "sherlock-holmes", "bram"))
    assert book.read(chapter(6)) == text.format(*people, "promise-the-ring", "prop-the-key")
    assert "broken-reference" not in book.json("ledger check").techniques
    assert book.ok("chapter sync 6 --write")["written"] == []


@pytest.mark.parametrize(
    "name", ["Watson", "Doc", "Lestrade", "Mrs. Bram", "Old Bram", "Bell", "?"]
)
def test_sync_leaves_a_name_that_means_several_or_none(book, name):
    book.ok("bible new character 'John Watson' aliases=Doc")
    book.ok("bible new character 'Mary Watson' aliases=Doc")
    book.ok("bible new prop Bell")
    book.replace(chapter(2), "[character-ada]", f"[character-ada, '{name}']")
    assert book.ok("chapter sync 2 --write")["written"] == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[Ada, 'Zed'] # us", "[character-ada, 'Zed'] # us"),
        ("[Ada, Bram, character-bram, character-ada]", "[character-ada, character-bram]"),
        ("[Ada, # me\n  character-ada, Zed]", "[character-ada, # me\n   Zed]"),
        ("\n  - Ada # me\n  - character-ada\n  - Zed", "\n  - character-ada # me\n  - Zed"),
        ("\n  - Ada\n  - character-ada # me", "\n  - character-ada\n  # me"),
        ('\n- "[[Ada]]"\n- "[[character-bram]]"', '\n- character-ada\n- "[[character-bram]]"'),
        ("[[Ada]]", "[character-ada]"),
        ("Ada, Bram", "[character-ada, character-bram]"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_replacing_a_name_keeps_every_other_byte(book, before, after, newline):
    text = book.read(chapter(2)).replace("[character-ada]", "{}")
    book.write(chapter(2), text.format(before).replace("\n", newline))
    book.ok("chapter sync --write")
    assert book.read(chapter(2)) == text.format(after).replace("\n", newline)
