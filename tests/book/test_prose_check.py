"""`vellum prose check`: the rules that know the bible, and the command's contract."""

import unicodedata

import pytest

from bench import prose_accuracy
from tests.book.cast_support import add, found
from tests.support import chapter, prose, shared
from vellum.desks.book.model.book import Book
from vellum.desks.book.proofing.debt import owed_findings
from vellum.desks.book.proofing.prose_check import prose_findings
from vellum.desks.book.writing.upkeep import after_writes

FRENCH = "Elle était dans les champs et ne voyait pas une maison qui brûlait. " * 30


@pytest.mark.parametrize(
    ("text", "fires"),
    [
        ("“No,” said Selden.", True),
        ('"No," Selden said.', True),
        ("‘Isn’t it?’ whispered poor Mr. Selden.", True),
        ("No, said Selden.", True),
        ("*Selden* muttered, “No.”", True),
        ("Then Tom Selden slowly crossed the room.", True),
        ("Selden, cold to the bone, shivers.", True),
        ("“No,” said the convict.", True),
        ("Selden looked up.", True),
        ("She thought of Selden.", False),
        ("“Selden said so,” said Ada. “And ‘No,’ said Selden.”", False),
        ("“It was late.\n\n“Selden walked in.”", False),
        ("She asked Selden for nothing now.", False),
        ("Selden had laughed at that.", False),
        ("She remembered the day. Selden laughed and waved.", False),
        ("Selden lay on his face. Selden looked peaceful.", False),
        ("Selden’s sister nodded. The sister of Selden nodded.", False),
        ("“No,” said Selden’s sister.", False),
        ("Mrs. Selden nodded. Hugo Selden nodded. Selden Hall stood empty.", False),
        ("> Selden walked in.", False),
        ("“No,” said Selden. <!-- voice:skip -->", False),
        ("<!-- “No,” said Selden. -->", False),
    ],
)
def test_dead_speaks(book, text, fires):
    add(book, "Tom Selden", "the convict", died=1)
    keys = [finding["key"] for finding in found(book, text, "dead-speaks")]
    assert keys == ["craft:chapter-02-dead-speaks-tom-selden"] * fires


def test_the_dead_may_speak_until_they_die_and_in_a_flashback(book):
    who = add(book, "Selden", died=2)
    assert found(book, "“No,” said Selden.", "dead-speaks", 2) == []
    assert found(book, "“No,” said Selden.", "dead-speaks", 3) != []
    book.replace(chapter(3), "mentions: []", f"mentions: []\nflashback: [{who}]")
    assert book.json("prose check 3").findings == []


@pytest.mark.parametrize(
    ("name", "fires"),
    [("Lobo", False), ("Mr. Lobo", False), ("Miss Lobo", False), ("Ron", True), ("Dr. Lobo", True)],
)
def test_a_family_name_decides_nothing(book, name, fires):
    add(book, "Dr. Ron Lobo", died=0)
    add(book, "Gail Lobo")
    assert bool(found(book, f"“No,” said {name}.", "dead-speaks")) == fires


@pytest.mark.parametrize(
    ("name", "used"),
    [
        ("Robert “Bob” Smith Jr.", "Bob"),
        ("Robert “Bob” Smith Jr.", "Smith"),
        ("Ludwig van Dorn", "Ludwig van Dorn"),
        ("Sean O'Neill", "O’Neill"),
        ("Kal'dor", "Kal’dor"),
        ("Park Min-jun", "Min-jun"),
        ("The Hatter", "the Hatter"),
        ("Anne of Cleves", "Anne"),
        ("Unit 7", "Unit 7"),
        ("Élodie", "Élodie"),
    ],
)
def test_names_of_many_shapes(book, name, used):
    add(book, name, died=0)
    assert found(book, f"“No,” said {used}.", "dead-speaks")


def test_a_finding_has_the_true_line_of_a_wrapped_paragraph(book):
    add(book, "Zoë", died=0)
    text = unicodedata.normalize("NFD", "It rained\nall day. “No,”\nsaid\nZoë, and\nleft.")
    (finding,) = found(book, text, "dead-speaks")
    line = book.read(chapter(2)).split("\n")[finding["location"]["line"] - 1]
    assert line.endswith(", and")


@pytest.mark.parametrize(
    ("text", "mentions", "issue"),
    [
        ("“Go,” said Bram.", "[character-bram]", "Bram speaks"),
        ("She took Bram’s hat.", "[]", "Bram is named"),
        ("She took Bram’s hat.", "[character-bram]", None),
        ("She went to Bramley by Bram Street.", "[]", None),
        ("Will you come? I will.", "[]", None),
        ("Will nodded. I will too.", "[]", "Will is named"),
    ],
)
def test_cast_drift(book, text, mentions, issue):
    add(book, "Will")
    book.replace(chapter(2), "mentions: []", f"mentions: {mentions}")
    issues = [finding["issue"] for finding in found(book, text, "cast-drift")]
    assert [text.partition(" in ")[0] for text in issues] == ([issue] if issue else [])
    assert book.run("prose check").code == 0


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("She met Stapelton there.", "Stapelton"),
        ("Katherine smiled.", "Katherine"),
        ("Mr. Stapleten’s hat fell.", "Stapleten"),
        ("“Why?” asked Homes. Holmes knew their homes.", "Homes"),
        ("She wrote to Natasha.", "Natasha"),
        ("The Stapletons came, with Stapleton.", None),
        ("Homes burned, and Holmes saw the homes burn.", None),
        ("Mary looked at Mars. Marry her, they said.", None),
        ("“Ma-ry!” she called to Mary.", None),
        ("“Voilà le château de Katherine et sa mère.”", None),
        ("She wrote to Cathérine.", None),
        ("Jane left in June.", None),
        ("She met Catherina and Catherine.", None),
        ("Stapelton ran. Stapelton fell. Stapelton slept.", None),
    ],
)
def test_name_drift(book, text, word):
    for name in ("Jack Stapleton", "Catherine", "Holmes", "Mary", "Jane", "Natásha"):
        add(book, name)
    quotes = [finding["location"]["quote"] for finding in found(book, text, "name-drift")]
    assert quotes == ([word] if word else [])


def test_the_vocabulary_and_the_bible_make_a_spelling_right(book):
    add(book, "Stapleton")
    assert len(found(book, "Stapelton met Stappleton.", "name-drift")) == 2
    book.write("kb/vocab.md", "# Places\n\n- **Stapelton**: a village\n")
    add(book, "Stappleton")
    assert book.json("prose check").techniques == ["cast-drift"]


def test_stock_phrases(book):
    text = "A shiver down her spine. She couldn’t help but\nlaugh. “Only time would tell.”"
    quotes = [finding["location"]["quote"] for finding in found(book, text, "stock-phrase")]
    assert sorted(quotes) == ["couldn’t help but", "shiver down her spine"]
    book.write("kb/styles/avoid.txt", "\ufeff# mine\r\n\r\nbridge 2x3\r\n(.+\r\nrid\r\n")
    assert [f["location"]["quote"] for f in found(book, text, "stock-phrase")] == ["bridge 2x3"]


def test_findings_are_advice_and_can_be_dismissed(book):
    add(book, "Selden", died=1)
    book.replace(chapter(2), "Ada crossed", "“No,” said Selden, a testament to him. Ada crossed")
    book.vouch()
    before, key = book.snapshot(), "craft:chapter-02-dead-speaks-selden"
    assert (book.run("prose check").code, book.run("prose check 1 3-5").out) == (1, "prose ok.\n")
    assert book.snapshot() == before
    assert book.run("readiness").code == book.run("state check 6").code == 0
    book.ok("dismiss", key, "--reason", "A ghost.")
    assert book.ok("prose check")["dismissed"] == 1
    book.append(chapter(2), "\n“Again,” said Selden.\n")
    assert key in book.json("prose check").keys


def test_a_draft_may_break_off_and_lag_without_debt(book):
    book.set_prose(2, "“Go,” said Bram, and she reached for the")
    book.replace(chapter(2), "status: final", "status: draft")
    assert book.json("prose check").techniques == ["cast-drift", "truncated"]
    assert owed_findings(Book.at(book.root), [2]) == ()


@pytest.mark.parametrize(
    ("stated", "text", "language"),
    [("fr", FRENCH, "fr"), ("en", FRENCH, "fr"), ("en", "Szła przez pola bez słowa. " * 60, "und")],
)
def test_another_language_is_unchecked_and_not_clean(book, stated, text, language):
    book.replace("kb/story.md", "title", f"language: {stated}\ntitle")
    book.set_prose(2, text.replace(". ", ".\n\n"))
    done = book.run("prose check 2")
    assert done.code == 0
    assert "unchecked for dead-speaks" in done.out
    assert "prose ok" not in done.out
    assert [(u["language"], u["chapters"]) for u in book.ok("prose check 2")["unchecked"]] == [
        (language, [2])
    ]
    book.append(chapter(2), "Elle [TODO] et")
    assert book.json("prose check 2").techniques == ["placeholder", "truncated"]


@pytest.mark.parametrize(
    "path", [chapter(2), "kb/vocab.md", "kb/styles/avoid.txt", "kb/characters/character-ada.md"]
)
def test_what_cannot_be_read_is_not_clean(book, path):
    book.write(path, b"a\0b")
    done = book.json("prose check")
    assert (done.code, done.techniques) == (1, ["unreadable-file"])


def test_a_placeholder_counts_only_in_the_chapters_asked_for_and_may_be_skipped(book):
    book.replace(chapter(2), "grey", "[TODO]")
    assert [book.run("prose check", number).code for number in (1, 2)] == [0, 1]
    book.replace(chapter(2), "[TODO]", "[TODO] <!-- voice:skip -->")
    assert (book.run("prose check").code, book.run("readiness").code) == (0, 1)


def test_names_are_not_corrected_in_another_language(book):
    add(book, "Stapleton")
    book.replace("kb/story.md", "title", "language: fr\ntitle")
    book.set_prose(2, f"Elle voyait Stapelton. {FRENCH}")
    assert "name-drift" not in book.json("prose check 2").techniques


def test_only_prose_in_another_language_is_unchecked(book):
    assert book.ok("prose check")["unchecked"] == []
    book.replace("kb/story.md", "title", "language: fr\ntitle")
    book.ok("chapter new")
    assert book.ok("prose check 6")["unchecked"] == []


def test_what_is_remembered_follows_the_bible(book):
    add(book, "Selden")
    book.set_prose(2, f"“No,” said Jem.\n\n{prose(2)}")
    first = Book.at(book.root)
    assert prose_findings(first, [2]) == ()
    add(book, "Selden", "Jem", died=1)
    after = prose_findings(Book(first.files.refreshed()), [2])
    assert [finding.technique for finding in after] == ["dead-speaks", "cast-drift"]


def test_the_hound_is_clean(hound):
    assert hound().run("prose check").out == "prose ok.\n"


def test_planted_faults_are_found(tmp_path):
    book = prose_accuracy.prepared(shared("novels/frankenstein.txt"), tmp_path)
    for technique in prose_accuracy.PLANTERS:
        hits = [hit for hit, _ in prose_accuracy.trials(book, technique, 1, 20)]
        assert sum(hits) >= 17, technique


def test_a_write_is_told_of_the_slip_that_it_added(book):
    add(book, "Stapleton")
    before = Book.at(book.root)
    assert before.chapters
    book.replace(chapter(2), "Ada crossed", "Stapelton crossed")
    told = after_writes(book.root, [chapter(2)], before.files)
    assert [finding.technique for finding in told] == ["name-drift"]
    assert [item["match"] for item in book.ok("debt list")["items"]] == ["Stapelton"]
