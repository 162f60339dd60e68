"""Splitting, joining and setting chapters, and moving scenes."""

import json
import random
import re
from collections import Counter

import pytest

from tests.support import chapter, outline, prose
from vellum.core.storage.change import changing
from vellum.desks.book.model.book import Book
from vellum.desks.book.proofing.debt import stage_debt

TWO_SCENES = (
    "Ada waited.[^1]\n\nThe boats came in.\n\n---\n\n"
    "“It’s *late*,” said Bram,\nat the café.[^2] <!-- too blunt? -->\n\nThe boats went out.\n\n"
    "[^1]: For an hour.\n\n[^2]: It was."
)
LOG = "## Demolition Log\n\n- The middle sags."


def chapters(book):
    return Book.at(book.root).chapters


def body(book, number):
    return chapters(book)[number].document.body.strip()


def own_files(book):
    """All but vellum's records, and `state/`, which is made again with the time in it."""
    files = {path: data for path, data in book.snapshot().items() if data is not None}
    return {path: data for path, data in files.items() if not path.startswith((".vellum", "state"))}


@pytest.fixture
def scenic(book):
    book.set_prose(2, TWO_SCENES)
    book.ok("wordcount --write")
    return book


class TestSplit:
    @pytest.mark.parametrize(
        "words", ['"it\'s late," said bram, at the cafe', "*late*,” said", "café. The boats"]
    )
    def test_the_words_are_found_as_an_author_types_them(self, scenic, words):
        scenic.ok("chapter split 2 --title Ebb --at", words)
        assert body(scenic, 2) == "Ada waited.[^1]\n\nThe boats came in.\n\n[^1]: For an hour."
        assert body(scenic, 3) == (
            "“It’s *late*,” said Bram,\nat the café.[^2] <!-- too blunt? -->\n\n"
            "The boats went out.\n\n[^2]: It was."
        )
        titles = [each.title for each in chapters(scenic).values()]
        assert titles == ["Tide 1", "Tide 2", "Ebb", "Tide 3", "Tide 4", "Tide 5"]
        assert all(each.word_count == each.prose.words for each in chapters(scenic).values())

    @pytest.mark.parametrize(
        ("words", "said"),
        [
            ("the boats", "in 2 paragraphs: line 15, “The boats came in.”; line 22"),
            ("the boats went home", "The nearest: line 22"),
            ("too blunt", "is not in chapter 2"),
            ("Ada waited", "nothing would stay"),
            ("…", "no words"),
        ],
    )
    def test_a_place_that_is_not_clear_changes_nothing(self, scenic, words, said):
        before = scenic.snapshot()
        refusal = scenic.json("chapter split 2 --at", words)
        assert refusal.code == 2
        assert said in refusal.data["error"]
        assert own_files(scenic).items() <= before.items()

    def test_both_halves_are_pivotal_and_share_the_target(self, book):
        book.replace(chapter(4), "word-target: none", "word-target: 240")
        assert book.ok("chapter split 4 --at 4x6")["stale"] == [], "no paragraph is unread"
        after = Book.at(book.root)
        assert after.pivotal == (4, 5)
        assert [after.chapters[n].word_target for n in (4, 5)] == [60, 180]
        assert (after.chapters[5].status, after.chapters[5].pov) == ("final", "character-ada")
        book.ok("readiness")
        book.replace(chapter(5), "grey", "green")
        assert book.json("readiness").keys == ["reader:beta-stale", "reader:blind-chapter-05-stale"]

    def test_facts_that_may_have_moved_are_named(self, book):
        death = ("alive\ndied-in: null", "deceased\ndied-in: 2")
        book.edit({"kb/characters/character-bram.md": death})
        [fact] = book.json("chapter split 2 --at 2x6 --dry-run").data["findings"]
        assert "Bram: `died-in` names chapter 2" in fact["issue"]
        assert book.json("chapter split 3 --at 3x6").data["findings"] == []

    def test_a_heading_at_the_cut_becomes_the_title(self, book):
        book.set_prose(2, "Ada waited.\n\n## Morning\n\nShe left.")
        book.ok("chapter split 2 --at morning")
        assert (chapters(book)[3].title, chapters(book)[3].prose.as_read) == (
            "Morning",
            "She left.",
        )

    def test_a_given_title_leaves_the_heading_in_the_prose(self, book):
        book.set_prose(2, "Ada waited.\n\n## Morning\n\nShe left.")
        book.ok("chapter split 2 --at morning --title Ebb")
        assert chapters(book)[3].prose.as_read == "## Morning\n\nShe left."

    def test_joining_again_gives_back_the_files(self, scenic):
        scenic.append(chapter(2), f"\n{LOG}\n")
        scenic.write(chapter(2), scenic.read(chapter(2)).replace("\n", "\r\n"))
        before = own_files(scenic)
        scenic.set_prose(1, "One.\n\n---\n\nTwo.")
        scenic.ok("chapter split 2 --scene 2")
        scenic.ok("chapter join 2")
        for path in (chapter(2), outline(2), chapter(5)):
            assert own_files(scenic)[path] == before[path]


@pytest.mark.parametrize("verb", ["chapter split 2 --scene 2", "scene move 2 2 --to 3"])
class TestWhatQuotesTheProseFollowsIt:
    def test_a_critics_blocker_still_stands(self, scenic, verb):
        finding = {"audit": "prose", "technique": "echo", "severity": "blocker", "issue": "Flat."}
        places = [{"file": chapter(2), "quote": q} for q in ("boats came in", "boats went out")]
        path = "work/critique-reports/line-chapter-02.json"
        scenic.write(path, json.dumps([finding | {"location": place} for place in places]))
        scenic.ok(verb)
        found = [f for f in scenic.json("readiness").findings if f["technique"] == "echo"]
        assert [each["location"]["file"] for each in found] == [chapter(2), chapter(3)]

    def test_a_dismissal_still_covers_both_of_its_findings(self, book, verb):
        book.set_prose(2, "Ada waited. [TODO when]\n\n* * *\n\nShe left. [TODO where]")
        keys = {f["key"] for f in book.json("readiness").findings if "placeh" in f["technique"]}
        assert keys
        for key in keys:
            book.ok("dismiss --reason meant", key)
        book.ok(verb)
        assert not [each for each in book.json("readiness").techniques if "placeh" in each]

    def test_debt_is_still_owed(self, book, verb):
        book.set_prose(2, "Ada waited.\n\n* * *\n\nShe left. [TODO where] It rained.")
        with changing(book.root) as change:
            stage_debt(change, [2])
        book.ok(verb)
        book.ok("state rebuild")
        items = json.loads(book.read("work/voice-debt.json"))["items"]
        assert [(item["chapter"], item["status"]) for item in items] == [(3, "open")]

    def test_a_verbatim_line_goes_to_the_other_outline(self, scenic, verb):
        scenic.replace(
            outline(2), "approved:", "verbatim: [boats came in, boats went out]\napproved:"
        )
        scenic.ok(verb)
        outlines = Book.at(scenic.root).outlines
        assert [outlines[n].verbatim for n in (2, 3)] == [("boats came in",), ("boats went out",)]


class TestJoin:
    def test_notes_comments_and_logs_survive_and_stay_private(self, scenic):
        scenic.append(chapter(2), f"\n{LOG}\n")
        scenic.set_prose(3, "<!-- opens slow -->\n\nRain.[^1]\n\n[^1]: Again.\n\n%% cut? %%")
        scenic.ok("chapter join 2")
        joined = chapters(scenic)[2]
        assert "went out.\n\n* * *\n\nRain.[^3]" in joined.prose.as_read
        assert "[^3]: Again." in joined.prose.as_read
        for private in ("Tide 3", "opens slow", "cut?", "middle sags"):
            assert private in joined.document.body
            assert private not in joined.prose.as_read

    def test_the_bible_cast_and_outline_follow(self, book):
        bram = "kb/characters/character-bram.md"
        book.edit({bram: ("alive\ndied-in: null", "deceased\ndied-in: 4")})
        book.replace(chapter(3), "[character-ada]", '["[[character-ada]]"] # sure')
        book.replace(chapter(4), "[character-ada]", "[character-ada, character-bram]")
        book.replace(chapter(4), "status: final", "status: draft")
        book.replace(outline(4), "She crosses", "He drowns")
        book.ok("chapter join 3")
        after = Book.at(book.root)
        assert "died-in: 3" in book.read(bram)
        assert '["[[character-ada]]", character-bram] # sure' in book.read(chapter(3))
        assert (after.pivotal, after.chapters[3].status) == ((3,), "draft")
        assert book.read(outline(3)).endswith(
            "1. She crosses — quota 240\n2. He drowns — quota 240\n"
        )
        assert "reader:blind-chapter-03-missing" in book.json("readiness").keys

    def test_critiques_of_both_are_kept(self, book):
        finding = {"audit": "prose", "technique": "echo", "severity": "blocker", "issue": "Flat."}
        for n in (2, 3):
            place = {"location": {"file": chapter(n), "quote": f"bridge {n}x1"}}
            book.write(f"work/critique-reports/line-chapter-0{n}.json", json.dumps(finding | place))
        book.ok("chapter join 2")
        found = [f for f in book.json("readiness").findings if f["technique"] == "echo"]
        assert [each["location"]["file"] for each in found] == [chapter(2), chapter(2)]

    def test_it_is_refused_if_a_stray_mark_would_hide_prose(self, book):
        book.set_prose(2, "Ada waited. %% a note\n\nThe boats came in.")
        book.set_prose(3, "Rain fell. %% another")
        assert "what a reader sees" in book.json("chapter join 2").data["error"]
        assert len(chapters(book)) == 5

    def test_the_last_chapter_has_no_next(self, book):
        assert "is the last" in book.json("chapter join 5").data["error"]


class TestSet:
    def test_fields_are_set_and_no_read_goes_stale_for_a_pov(self, book):
        book.replace("kb/characters/character-bram.md", "aliases: []", "aliases: [Old Salt]")
        assert book.ok("chapter set 2-3", "pov=old salt")["stale"] == []
        book.ok("chapter set 2 part=Two label=Interlude", "title=Ebb: a tale")
        second = chapters(book)[2]
        assert (second.title, second.part, second.label) == ("Ebb: a tale", "Two", "Interlude")
        assert second.pov == chapters(book)[3].pov == "character-bram"
        assert second.characters == ("character-ada", "character-bram")

    @pytest.mark.parametrize(
        ("words", "said"),
        [
            ("2 pov=Bran", "Did you mean"),
            ("2 pov=character", "could be Ada"),
            ("2 status=final", "no field “status”"),
            ("2 title=The Ferry", "Put quotes"),
            ("2-3 title=Ebb", "one chapter"),
        ],
    )
    def test_what_cannot_be_meant_is_refused(self, book, words, said):
        assert said in book.json(f"chapter set {words}").data["error"]

    def test_bare_prose_gets_a_whole_frontmatter(self, book):
        book.write(chapter(2), "# Ash\n\nAda waited.\n")
        assert "“Ash” stays" in book.ok("chapter set 2 title=Oak")["message"]
        assert (chapters(book)[2].title, chapters(book)[2].word_count) == ("Oak", 2)
        assert "frontmatter:incomplete" not in book.json("readiness").techniques

    def test_what_is_so_already_writes_nothing(self, book):
        assert book.ok("chapter set 2 pov=Ada")["written"] == []


class TestScenes:
    def test_they_are_listed(self, scenic):
        listed = scenic.ok("scene list 2")["scenes"]
        assert [(s["scene"], s["line"], s["opening"]) for s in listed] == [
            (1, 13, "Ada waited."),
            (2, 19, "“It’s late,” said Bram, at the café."),
        ]

    def test_one_moves_within_its_chapter_and_back(self, scenic):
        before = scenic.read(chapter(2))
        scenic.ok("scene move 2 2 --as 1")
        assert body(scenic, 2).startswith("“It’s")
        scenic.ok("scene move 2 1")
        assert scenic.read(chapter(2)) == before

    def test_one_takes_its_notes_cast_and_share_of_the_target(self, scenic):
        scenic.replace(chapter(2), "[character-ada]", "[character-ada, character-bram]")
        scenic.set_prose(4, "Rain.[^2]\n\n[^2]: Again.")
        scenic.replace(chapter(4), "word-target: none", "word-target: 100")
        scenic.vouch()
        assert "beta" in scenic.ok("scene move 2 2 --to 4 --as 1")["stale"]
        assert "café.[^1] <!-- too blunt? -->\n\nThe boats went out.\n\n---\n\nRain" in body(
            scenic, 4
        )
        assert "[^1]: It was." in body(scenic, 4)
        assert "It was" not in body(scenic, 2)
        assert chapters(scenic)[4].characters == ("character-ada", "character-bram")
        assert chapters(scenic)[4].word_target == 111

    @pytest.mark.parametrize(
        "words", ["2 3 --to 4", "2 0", "2 2", "2 1 --to 4 --as 3", "2 1 --to 9"]
    )
    def test_a_move_to_nowhere_is_refused(self, scenic, words):
        assert scenic.json(f"scene move {words}").code == 2


@pytest.mark.parametrize("seed", range(4))
def test_no_run_of_verbs_loses_a_word_or_prints_a_private_one(book, seed):
    chance = random.Random(seed)
    shapes = [
        "Word W.",
        "Cites W.[^N]",
        "> Quoted W.",
        "```\nVerse W\n  two\n```",
        "* * *",
        "* * *",
    ]
    shapes += [
        "<!-- secretW -->",
        "Said W. %% secretW %%",
        "<!-- secretW -->\nUnder W.",
        "## Head W",
    ]
    for n in range(1, 6):
        blocks = ["Opens W.", *chance.choices(shapes, k=12), "Ends W."]
        typed = [b.replace("W", f"{n}x{i}").replace("^N", f"^{i}") for i, b in enumerate(blocks)]
        notes = [f"[^{i}]: Note {n}y{i}." for i, b in enumerate(blocks) if "^N" in b]
        book.set_prose(n, "\n\n".join((*typed, *notes, f"{LOG} secret{n}z")))

    def marks():
        bodies = "\n".join(each.document.body for each in chapters(book).values())
        return set(re.findall(r"\w*\d[xyz]\d*", bodies)), Counter(re.findall(r"secret\w+", bodies))

    before = marks()
    for _ in range(10):
        scene = chance.choice(book.ok("scene list")["scenes"])
        number, other = scene["chapter"], chance.choice(list(chapters(book)))
        verbs = [
            f"chapter split {number} --scene {scene['scene']}",
            f"chapter join {number}",
            f"scene move {number} {scene['scene']} --to {other} --as 1",
            f"scene move {number} {scene['scene']} --to {other}",
        ]
        verb = chance.choice(verbs)
        assert "reader sees" not in book.json(verb).data.get("error", ""), verb
        assert marks() == before, verb
        assert not any("secret" in each.prose.as_read for each in chapters(book).values())


class TestABookWithoutTargets:
    @pytest.mark.parametrize(
        "verb", ["chapter new", "chapter insert 2", "chapter split 2 --at 2x5", "outline new 6"]
    )
    def test_gives_none_to_what_is_added(self, book, verb):
        book.configure(default_word_target=3200)
        book.ok(verb)
        after = Book.at(book.root)
        assert {each.word_target for each in after.chapters.values()} == {0}
        assert not any(each.word_target for each in after.outlines.values())

    def test_a_file_made_by_hand_has_none_unless_the_book_has_targets(self, book):
        book.write(chapter(6), f"---\nstatus: final\n---\n{prose(6)}")
        assert "word-band" not in book.json("readiness").techniques
        book.configure(default_word_target=2000)
        assert "word-band" in book.json("readiness").techniques
        book.configure(default_word_target=3200)
        book.replace(chapter(1), "word-target: none", "word-target: 240")
        assert "word-band" in book.json("readiness").techniques


@pytest.mark.parametrize(
    "verb",
    [
        "chapter split 2 --scene 2 --title Ebb",
        "chapter join 3",
        "chapter set 2 title=Ebb pov=Bram",
        "scene move 2 2 --to 4",
        "chapter insert 2",
        "chapter move 2 5",
        "chapter remove 4",
    ],
)
def test_a_dry_run_writes_nothing_and_undo_restores_every_byte(scenic, verb):
    scenic.write(chapter(2), scenic.read(chapter(2)).replace("\n", "\r\n"))
    scenic.ok("state rebuild")
    before, everything = own_files(scenic), scenic.snapshot()
    assert "nothing was written" in scenic.ok(f"{verb} --dry-run")["message"]
    assert scenic.snapshot() == everything
    scenic.ok(verb)
    assert own_files(scenic) != before
    scenic.ok("undo")
    assert own_files(scenic) == before
    assert scenic.json("state check").code == 0
