"""Each ledger rule: a case on which it fires, and the nearest case on which it does not."""

import hashlib
import json

import pytest

from tests.support import chapter, outline, prose

BRAM = "kb/characters/character-bram.md"
EXEMPTIONS = "kb/exemptions.json"
CLOCK = (
    "| thread | started | position as of | clock reading | last chapter |\n|---|---|---|---|---|\n"
)


def entry(kind, fields):
    folder = {"knowledge": "knowledge"}.get(kind, f"{kind}s")
    lines = "\n".join(fields.split("; "))
    return {
        f"kb/{folder}/{kind}-x.md": f"---\nid: {kind}-x\ntype: {kind}\ntitle: X\n{lines}\n---\n"
    }


def field(number, line, instead_of="word-target: none"):
    return {
        chapter(number): (
            instead_of,
            line if instead_of != "word-target: none" else f"{line}\n{instead_of}",
        )
    }


def cast(number, more=""):
    return {chapter(number): ("[character-ada]", f"[character-ada, character-bram]{more}")}


def told_by_bram(paragraphs):
    fields = "pov: character-bram\ncharacters: []\nmentions: []\npromises-advanced: []"
    return {chapter(6): f"---\n{fields}\n---\n{prose(6, paragraphs)}"}


DIES = {BRAM: ("status: alive\ndied-in: null", "status: deceased\ndied-in: ch 2")}
HOLDS = field(3, "custody: prop-x")
CASES = [
    (DIES | cast(3), "continuity:character-bram"),
    (DIES | cast(2), None),
    (DIES | cast(3, "\nflashback: [character-bram]"), None),
    (DIES | field(3, "mentions: [[character-bram]]", "mentions: []"), None),
    (
        entry("promise", "status: paid-off; planted-in: 3; payoff-in: 3"),
        "continuity:promise-x-ordering",
    ),
    (
        entry("promise", "status: paid-off; planted-in: 2; reinforced: 1; payoff-in: 4"),
        "continuity:promise-x-ordering",
    ),
    (
        entry("promise", "status: paid-off; planted-in: 2; reinforced: [4]; payoff-in: 4"),
        "continuity:promise-x-ordering",
    ),
    (entry("promise", "status: planted; planted-in: null"), "continuity:promise-x-ordering"),
    (
        entry(
            "promise", "status: Paid Off; planted-in: 0; reinforced: [0, chapter-03]; payoff-in: 04"
        ),
        None,
    ),
    (entry("promise", "status: planned; target-by: 5"), "continuity:promise-x-overdue"),
    (entry("promise", "status: planned; target-by: 6"), None),
    (entry("promise", "status: next-book; planted-in: 1; target-by: 2"), None),
    (entry("promise", "status: planted; planted-in: 1"), "continuity:promise-x-dormant"),
    (entry("promise", "status: planted; planted-in: 2"), None),
    (entry("promise", "status: planted; planted-in: 1; target-by: 9"), None),
    (
        entry("promise", "status: planted; planted-in: 1")
        | field(2, "advanced: [promise-x]", "advanced: []"),
        None,
    ),
    (entry("promise", "status: planted; planted-in: soon"), "canon:promise-x-schema"),
    (entry("question", "status: answered; answered-in: 3"), "continuity:question-x-state"),
    (entry("question", "status: open; answered-in: 3"), "continuity:question-x-state"),
    (
        entry("question", "status: answered; raised-in: 4; answered-in: 3; answer: No"),
        "continuity:question-x-state",
    ),
    (entry("question", "status: answered; raised-in: 3; answered-in: 3; answer: No"), None),
    (field(2, "", "mentions: []"), "frontmatter:chapter-02"),
    (field(2, "mentions:", "mentions: []"), None),
    ({chapter(6): "Too short to need any."}, None),
    (field(2, "number: 3", "number: 2"), "continuity:chapter-02-number-mismatch"),
    (field(2, "number: 02", "number: 2"), None),
    ({chapter(7): "Late."}, "structure:chapter-06-sequence"),
    ({chapter(0): "A prologue."}, None),
    ({"manuscript/chapters/Chapter 7 old.md": "x"}, "structure:Chapter 7 old"),
    (
        {"kb/characters/character-ada (conflicted copy).md": "x"},
        "structure:character-ada (conflicted copy)",
    ),
    ({"kb/characters/ada.png": "x", "work/outline/act-one.md": "x"}, None),
    (
        field(2, "pov: character-bram", "pov: character-ada"),
        "continuity:chapter-02-pov-not-in-cast",
    ),
    (field(2, "pov: Omniscient", "pov: character-ada"), None),
    (field(2, "pov: character-zed", "pov: character-ada"), "canon:character-zed"),
    (HOLDS, "continuity:prop-x-custody"),
    (HOLDS | entry("prop", "introduced-in: 4"), "continuity:prop-x-custody"),
    (
        HOLDS | entry("prop", "introduced-in: 1; custody: {status: lost}"),
        "continuity:prop-x-custody",
    ),
    (
        HOLDS | entry("prop", "introduced-in: 1; custody: {status: lost}; history: [{chapter: 2}]"),
        "continuity:prop-x-custody",
    ),
    (
        HOLDS | entry("prop", "introduced-in: 1; custody: {status: lost}; history: [{chapter: 3}]"),
        None,
    ),
    (HOLDS | entry("prop", "introduced-in: 3; custody: {owner: the harbour office}"), None),
    (entry("prop", "custody: {owner: character-zed}"), "canon:character-zed"),
    (entry("prop", "custody: Ada"), "canon:prop-x-schema"),
    (
        entry("knowledge", "holders: [{character: character-ada, learned-in: 9}]"),
        "continuity:knowledge-x-learned-in",
    ),
    (
        entry("knowledge", "holders: [{character: character-bram, learned-in: 2}]"),
        "continuity:knowledge-x-learned-in",
    ),
    (entry("knowledge", "holders: {character: character-bram, learned_in: 0}"), None),
    (
        entry("knowledge", "holders: [{character: character-ada, certainty: sure}]"),
        "canon:knowledge-x-schema",
    ),
    ({"kb/clock.md": CLOCK + "| The Tide | ch 4 | x | y | 3 |\n"}, "continuity:clock-the-tide"),
    ({"kb/clock.md": CLOCK + "| tide | ch 3, at dusk | x | y | chapter-03 |\n"}, None),
    ({"kb/clock.md": CLOCK + "| tide | 4 | 3 |\n"}, "canon:clock-schema"),
    ({outline(2): "---\nverbatim: the red boats\n---\n"}, "continuity:chapter-02-verbatim"),
    (
        {
            outline(2): '---\nverbatim: "it\'s late--go"\n---\n',
            chapter(2): ("twice.", "“it’s\n*late*—go”"),
        },
        None,
    ),
    (
        {outline(2): "---\nverbatim: hush\n---\n", chapter(2): ("twice.", "<!-- hush -->")},
        "continuity:chapter-02-verbatim",
    ),
    (field(2, "approved-outline: work/outline/gone.md"), "canon:chapter-02-outline"),
    (field(2, "approved-outline: work\\outline\\chapter-02.md"), None),
    ({BRAM: ("id: character-bram", "id: character-ada")}, "canon:character-bram-schema"),
    ({BRAM: ("type: character", "type: prop")}, "canon:character-bram-schema"),
    ({BRAM: ("status: alive", "status: gone")} | cast(3), "canon:character-bram-schema"),
    ({BRAM: ("name: Bram", "name: [Bram")} | cast(3), "frontmatter:character-bram-unreadable"),
    ({BRAM: ("name: Bram", "name: Bram\nfavourite-colour: green")}, None),
    (field(2, "status: done", "status: final"), "canon:chapter-02-schema"),
    ({BRAM: ("alive\ndied-in: null", "alive\ndied-in: 2")} | cast(3), None),
    (entry("promise", "status: reinforced; reinforced: [5]"), "continuity:promise-x-ordering"),
    (entry("promise", "status: planned; reinforced: [2]; payoff-in: 9; target-by: 5"), None),
    (entry("promise", "status: planned; payoff-in: soon; target-by: 5"), "canon:promise-x-schema"),
    (entry("promise", "status: reinforced; planted-in: 1"), "continuity:promise-x-dormant"),
    (
        entry("promise", "status: planted; planted-in: 1; target-by: later"),
        "canon:promise-x-schema",
    ),
    (
        entry("promise", "status: planted; planted-in: 1")
        | field(5, "advanced: [promise-x]", "advanced: []"),
        None,
    ),
    (
        entry("promise", "status: planted; planted-in: 1")
        | {chapter(6): "---\nstatus: outlined\npromises-advanced: [promise-x]\n---\n"},
        "continuity:promise-x-dormant",
    ),
    (entry("question", "status: answered; answer: No"), "continuity:question-x-state"),
    (entry("question", "status: answered; answered-in: 3; answer: No"), None),
    (entry("question", "status: answered; answered-in: x; answer: No"), "canon:question-x-schema"),
    ({chapter(6): prose(6, 20)}, "frontmatter:chapter-06"),
    (told_by_bram(20), "continuity:chapter-06-pov-not-in-cast"),
    (told_by_bram(19), None),
    (field(2, "", "characters: [character-ada]"), "frontmatter:chapter-02"),
    (HOLDS | entry("prop", "introduced-in: null"), "continuity:prop-x-custody"),
    (HOLDS | entry("prop", "introduced-in: early"), "canon:prop-x-schema"),
    (
        HOLDS | entry("prop", "introduced-in: 1; history: [{chapter: 2}, {chapter: null}]"),
        None,
    ),
    (
        entry("knowledge", "holders: [{character: character-zed, learned-in: 2}]"),
        "canon:character-zed",
    ),
    (
        entry(
            "knowledge",
            "holders: [{character: character-bram, learned-in: 2, certainty: audience-only}]",
        ),
        None,
    ),
    (
        entry("knowledge", "holders: [{character: character-bram, learned-in: 6}]")
        | {chapter(6): "No cast is given yet."},
        None,
    ),
    ({"kb/clock.md": CLOCK + "| tide | ch 3 | x | y | |\n"}, None),
    ({outline(6): "---\nverbatim: Not yet written\n---\n"}, None),
    ({"manuscript/chapters/old/one.md": "x"}, "structure:old"),
    ({"manuscript/cover.png": "x"}, None),
    ({outline(2): "---\napproved: [\n---\n"}, "frontmatter:chapter-02-unreadable"),
]


@pytest.mark.parametrize(
    ("edits", "key"), CASES, ids=lambda value: value if isinstance(value, str) else ""
)
def test_one_fault_is_one_finding(book, edits, key):
    book.edit(edits)
    done = book.json("ledger check")
    assert (done.code, done.keys) == ((1, [key]) if key else (0, []))


def test_a_wait_is_planned_only_while_its_target_is_ahead(book):
    book.edit(entry("promise", "status: planted; planted-in: 1; target-by: 5"))
    assert book.json("ledger check").techniques == ["promise-dormant", "promise-overdue"]


def test_bible_validate_leaves_the_story_rules_to_the_ledger(book):
    book.edit(DIES | cast(3) | field(2, "mentions: [character-brem]", "mentions: []"))
    [finding] = book.json("bible validate").findings
    assert "Did you mean character-bram?" in finding["fix"]


class TestDismissing:
    KEY = "continuity:character-bram"

    @pytest.fixture(autouse=True)
    def ghost(self, book):
        book.edit(DIES | cast(3) | cast(5))

    def test_every_command_honours_it_and_undo_takes_it_back(self, book):
        book.ok(f"dismiss {self.KEY} --reason 'A ghost.'")
        for command in ("ledger check", "readiness", "export build"):
            book.ok(command)
        assert "A ghost." in book.read("export/manifest.md")
        book.ok(f"dismiss {self.KEY} --undo")
        assert book.json("ledger check").keys == [self.KEY] * 2

    def test_for_one_chapter(self, book):
        book.ok(f"dismiss {self.KEY} --reason r --chapter chapter-03")
        assert [f["location"]["file"] for f in book.json("ledger check").findings] == [chapter(5)]

    def test_it_lasts_until_the_facts_change(self, book):
        book.ok(f"dismiss {self.KEY} --reason r")
        book.ok("bible set character-bram aliases=Brammy")
        book.write(BRAM, book.read(BRAM).replace("\n", "\r\n"))
        book.ok("wordcount --write")
        book.ok("ledger check")
        book.ok("bible set character-bram died-in=1")
        assert book.run("ledger check").code == 1
        assert [d["status"] for d in book.ok("dismiss --list")["exemptions"]] == ["stale"]
        book.ok(f"dismiss {self.KEY} --reason again")
        book.ok("ledger check")

    def test_the_plugins_whole_file_hash_is_honoured(self, book):
        sha = hashlib.sha256(book.path(BRAM).read_bytes()).hexdigest()
        stored = {
            "key": self.KEY,
            "status": "active",
            "chapter": None,
            "entity": BRAM,
            "entity_hash": sha,
        }
        book.write("kb/exemptions.json", json.dumps({"schema_version": 1, "exemptions": [stored]}))
        book.write(BRAM, book.read(BRAM).replace("\n", "\r\n"))
        book.ok("ledger check")
        book.append(BRAM, "A note.")
        assert book.run("ledger check").code == 1

    def test_a_band_dismissal_survives_a_typo_but_not_a_new_scene(self, book):
        book.replace(chapter(1), "target: none", "target: 100")
        book.ok("dismiss band:chapter-01 --reason r")
        book.append(chapter(1), " word" * 12)  # Exactly 5% of 240.
        book.ok("wordcount")
        book.append(chapter(1), " word")
        assert book.json("wordcount").keys == ["band:chapter-01"]

    @pytest.mark.parametrize(
        ("edits", "key"),
        [
            ({chapter(2): "---\n["}, "frontmatter:chapter-02-unreadable"),
            ({"manuscript/chapters/chapter-2.md": "x"}, "structure:chapter-02-sequence"),
            ({outline(2): "---\npivotal: true\n---\n"}, "reader:blind-chapter-02-missing"),
        ],
    )
    def test_some_findings_cannot_be_dismissed_even_by_hand(self, book, edits, key):
        book.edit(edits)
        done = book.run("dismiss", key, "--reason", "r")
        assert done.code == 2
        assert "cannot be dismissed" in done.err
        book.write(
            "kb/exemptions.json", json.dumps({"exemptions": [{"key": key, "status": "active"}]})
        )
        assert key in book.json("readiness").keys

    @pytest.mark.parametrize(
        ("stored", "holds"),
        [
            ({}, True),
            ({"status": "stale"}, False),
            ({"entity": "kb/characters/gone.md", "entity_hash": "0"}, False),
            ({"entity": "../outside.md", "entity_hash": "0"}, False),
        ],
    )
    def test_an_entry_written_by_hand(self, book, stored, holds):
        book.write(EXEMPTIONS, json.dumps({"exemptions": [{"key": self.KEY, **stored}]}))
        assert book.json("ledger check").keys == ([] if holds else [self.KEY] * 2)

    def test_a_size_counts_only_if_both_the_entry_and_the_finding_have_one(self, book):
        book.replace(chapter(1), "target: none", "target: 100")
        for key in (self.KEY, "band:chapter-01"):
            book.ok(f"dismiss {key} --reason r")
        ghost, band = json.loads(book.read(EXEMPTIONS))["exemptions"]
        ghost["size"] = band.pop("size")
        book.write(EXEMPTIONS, json.dumps({"exemptions": [ghost, band]}))
        book.ok("readiness")

    def test_a_chapter_does_not_narrow_a_finding_about_the_whole_book(self, book):
        book.edit(entry("promise", "status: planned; target-by: 5"))
        book.ok("dismiss continuity:promise-x-overdue --reason r --chapter 5")
        assert book.json("ledger check").techniques == ["dead-character"]

    @pytest.mark.parametrize(
        ("members", "line"),
        [
            ('"exemption": []', 1),
            ('"exemptions": ["a:b"]', 2),
            ('"exemptions": [{"reason": "r"}]', 2),
            ('"exemptions": [\n{"key": "a:b", "facts": "0"}]', 3),
            ('"exemptions": [\n{"key": "a:b", "size": "big"}]', 3),
        ],
    )
    def test_a_damaged_entry_stops_the_check_and_is_pointed_to(self, book, members, line):
        book.write(EXEMPTIONS, f'{{"schema_version": 1,\n{members}}}')
        done = book.run("ledger check")
        assert done.code == 2
        assert f"{EXEMPTIONS}:{line}:" in done.err

    def test_it_needs_a_reason_and_is_done_and_undone_only_once(self, book):
        assert "needs a reason" in book.run(f"dismiss {self.KEY} --reason ' '").err
        assert "is not dismissed" in book.run(f"dismiss {self.KEY} --undo").err
        book.ok(f"dismiss {self.KEY} --reason r")
        assert "already dismissed" in book.run(f"dismiss {self.KEY} --reason r").err

    def test_a_mistyped_key_gets_the_nearest(self, book):
        assert self.KEY in book.run("dismiss continuity:character-brem --reason r").err


class TestKeepingTheBible:
    def test_every_kind_starts_valid_and_is_indexed(self, book):
        for kind in ("character", "promise", "question", "knowledge", "prop"):
            book.ok("bible new", kind, "Zoë’s “No”: a | b")
        book.ok("ledger check")
        book.ok("bible reindex")
        assert "| prop-zoës-no-a-b | Zoë’s “No”: a \\| b | in-play |" in book.read(
            "kb/props/_index.md"
        )
        assert book.run("bible new prop", "Zoës no a b").code == 2

    def test_rows_and_nested_fields_need_no_yaml(self, book):
        book.ok("bible new prop Key introduced-in=1 owner=character-ada")
        book.ok("bible set prop-key status=lost", "history+=2:Dropped: in the sea, at night")
        book.ok("bible set prop-key history+=3:Sought")
        book.ok("bible new knowledge Secret holders=character-ada:2:half-glimpse")
        book.edit(field(4, "custody: [prop-key]"))
        assert "lost in chapter 3" in book.json("ledger check").findings[0]["issue"]
        assert '"Dropped: in the sea, at night"' in book.read("kb/props/prop-key.md")
        links = book.ok("bible links character-ada")["links"]
        assert {"prop-key", "knowledge-secret", "chapter-05"} < {link["from"] for link in links}

    @pytest.mark.parametrize(
        "change", ["status=asleep", "died-in=later", "colour=red", "status", "name=C"]
    )
    def test_a_wrong_value_changes_nothing(self, book, change):
        before = book.snapshot()
        assert book.run("bible set character-bram name=B", change).code == 2
        assert book.snapshot() == before

    @pytest.mark.parametrize(
        ("line", "cause"),
        [
            ("bible new prop '?'", "No id can be made"),
            ("bible set character-brem name=B", "Did you mean character-bram?"),
            ("bible new knowledge K holders=character-ada:2:sure", "certainty` cannot be"),
        ],
    )
    def test_a_refusal_says_why(self, book, line, cause):
        before = book.snapshot()
        done = book.run(line)
        assert done.code == 2
        assert cause in done.err
        assert book.snapshot() == before

    def test_one_wrong_field_does_not_stop_a_change_to_another(self, book):
        book.replace(BRAM, "status: alive", "status: gone")
        book.run("bible set character-bram name=Abraham")
        assert "name: Abraham" in book.read(BRAM)
