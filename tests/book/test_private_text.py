"""Private notes never go out, and never take prose with them. All samples are model-written."""

import shutil
from pathlib import Path

import pytest

from tests.book.formats import every_format, member
from tests.book.readers import issue, provenance
from tests.support import Project, chapter, prose

LONG = "She counted the grey boats twice, and then she counted them again. " * 3
LOG = (
    "## Demolition Log\n\n### Cycle 1 — 2025-03-01\n\n"
    "| Issue | Category | Status | Resolution |\n|---|---|---|---|\n"
    "| SECRET: 50%% of it drags [TODO] | pacing | deferred | later |\n"
)
LOG_HEADINGS = [
    "# Demolition Log",
    "##Demolition Log",
    "  ######  DEMOLITION  LOG ##",
    "## <b>Demolition</b> *log*",
    "**Demolition Log:**",
    "Demolition Log\n===",
    "**demolition log**\n---",
]
DEDICATION = "manuscript/front-matter/dedication.md"


def unclear(done):
    return [f for f in done.findings if f["technique"] == "unclosed-comment"]


def words(book, number=1):
    return book.json(f"wordcount {number}").data["chapters"][0]["words"]


def everything_sent(book):
    """The names and texts of every export and packet."""
    texts = [*every_format(book)]
    texts += [member(book.path("export/manuscript-draft.epub"), "EPUB/nav.xhtml")]
    texts += [member(book.path("export/manuscript-draft.docx"), "docProps/core.xml")]
    texts += [book.read("export/word-budget.md")]
    for subject in ("beta", "blind 1", "blind 2"):
        paths = issue(book, subject, "Sam")
        texts += [*paths, *map(book.read, paths[:3])]
    return "\n".join(texts)


@pytest.mark.parametrize(
    "text",
    [
        "One. %% fix this\n\nTwo.\n\nThree. %% and this",
        "One. %% fix this\n\nTwo. %%",
        "%% fix this\n\nTwo.\n\n%% and this",
        "%% fix this\nTwo.\n%% and this",
        "%% fix this\n%% and this",
        "%% fix this\n\nTwo. %% and this",
        "%% fix this\n\nTwo.\n\n%%\nand this",
        "One. %% fix this\nTwo. %% and this",
        f"{LONG}%% fix this\n{LONG}\n{LONG}and %% this",
        "%% fix this\n\nTwo. %% closed %% Three.\n\n%% and this",
        "One. <!-- fix this\n\nThe sign said -->",
        "<!-- fix this\n\nThe sign said --> this way.",
        "<!-- fix this\n\nTwo. <!-- and this -->",
        "<!-- fix this\n\nShe ran.\n\nThe sign said EXIT -->",
        "%% fix this\n\nShe ran.\n\nShe hid. %%",
        "She ran. %% fix this. She hid. %% cut this",
        "She ran. %% fix this. She hid. %% cut this.",
        "She ran. %% fix this. She hid. %% Cut this",
        "She ran. %% fix this. She hid. %% TODO: cut this.",
        "She ran. %%fix this. She hid. %%Cut this.",
        "She ran %% fix this. She hid. %% cut this",
        "%% fix this. She hid. %% cut this.",
        "She ran %% fix this. She hid behind the wall %% cut this",
        "She ran to the ferry %% check the distance\nand hid behind the wall %% this is my boss",
        "She ran, %% fix this\nand she hid, %% my boss\nand waited.",
        "She ran. <!-- fix this\nThe sign said EXIT --> and she followed it.",
        "<!-- outer <!-- inner --> outer -->",
        "One. <!-- Ada --> Bram -->",
        "<!--\nAda --> Bram\n\nHe did it.\n-->",
    ],
)
def test_a_comment_whose_end_is_unclear_lets_nothing_out(book, text):
    book.write(chapter(1), f"Zero.\n\n{text}\n\nLast.\n")
    for command in ("export build", "export build --draft", "read packet beta"):
        done = book.json(command)
        assert done.code == 1
        assert unclear(done)[0]["location"]["line"] == 3


@pytest.mark.parametrize(
    "text",
    [
        "%%\nSECRET\n\nSECRET\n%%",
        "%%\n\nSECRET\n\n%%",
        "%% SECRET\n\nSECRET\n%%",
        "  <!-- SECRET\n\nSECRET\n-->",
        "<!--\nSECRET\n\nSECRET -->",
        "<!-- SECRET\n\nand SECRET -->",
        "She ran. %% SECRET? %% She hid.",
        "She %% SECRET? %% ran.",
        "She ran. %%SECRET%% She hid.",
        "She ran. %% SECRET %%[^1]\n\n[^1]: Far.",
        "She ran. %% SECRET. It drags. %% She\nhid.",
        "She ran. %% SECRET %% She hid %% SECRET %% well.",
        "“Run!” %% SECRET %% she said.",
        "At 3 a.m. %% SECRET %% she ran... %% SECRET %% and hid.",
        "She ran. %% SECRET %% She hid—",
        "<!--\nSECRET\n\nSECRET\n--> Two.",
        "<!-- SECRET --> <!-- SECRET\n\nSECRET\n-->",
        "She ran down to the ferry in the rain. %% SECRET that\nwraps %% Two.",
        "One. <!-- SECRET that\nAda wraps. -->",
        "%% SECRET <!-- SECRET %%",
        "<!-- SECRET %% SECRET -->",
        "<!-- SECRET -->\n\nThe sign said --> this way.",
        f"<!--\n{LOG}-->",
    ],
)
def test_a_real_comment_is_quiet(book, text):
    book.set_prose(1, f"Zero.\n\n{text}\n\nLast.")
    book.ok("export build --draft")
    exported = book.read("export/manuscript-draft.md")
    assert "SECRET" not in exported
    assert "Last." in exported


@pytest.mark.parametrize(
    ("file", "key"), [(chapter(1), "craft:chapter-01"), (DEDICATION, "craft:dedication")]
)
def test_a_dismissal_lasts_while_the_comment_is_the_same(book, file, key):
    book.write(file, "One. <!-- a note\n\nof two paragraphs --> Two.\n")
    assert book.run("export build --draft").code == 1
    book.ok(f"dismiss {key}-unclosed-comment --reason 'All one note'")
    book.replace(file, "One.", "A new paragraph.\n\nOne more.")
    assert book.run("export build --draft").code == 0
    book.replace(file, "of two", "Prose.\n\nof two")
    assert book.run("export build --draft").code == 1


@pytest.mark.parametrize(
    "comment", ["<!-- SECRET: a, SECRET -->", "%% SECRET #4 %%", "<!-- SECRET", "%% SECRET"]
)
def test_a_comment_in_a_printed_field_stays_home(book, comment):
    book.write(
        "kb/story.md",
        f"---\ntitle: The Ferry {comment}\nauthor: A Model {comment}\nyear: 2025 {comment}\n"
        f"genre: mystery {comment}\ncontact:\n  - Hull {comment}\n---\n",
    )
    fields = f'title: "High Tide" {comment}\npart: Ash {comment}\nlabel: Prologue {comment}'
    book.replace(chapter(1), "title: Tide 1", fields)
    book.write(DEDICATION, f"---\ntitle: Thanks {comment}\n---\nFor Ada.\n")
    sent = everything_sent(book)
    assert "secret" not in sent.lower()
    assert "Prologue: High Tide" in sent
    assert "The Ferry" in sent


def test_an_unclosed_comment_in_a_heading_stays_home_even_if_dismissed(book):
    book.write(chapter(1), "# High Tide <!-- SECRET\n\nOne.\n")
    book.ok("dismiss craft:chapter-01-unclosed-comment --reason Known")
    assert "SECRET" not in everything_sent(book)


def test_a_placeholder_in_a_title_comment_is_no_fault(book):
    book.replace(chapter(1), "Tide 1", "Tide 1 <!-- TK -->")
    book.ok("readiness")


def test_renumbering_keeps_the_comment_in_a_label(book):
    for number in (1, 2):
        book.replace(chapter(number), "status:", f"label: Letter {number} %% n{number} %%\nstatus:")
    book.ok("chapter move 1 2")
    assert "Letter 2 %% n1 %%" in book.read(chapter(2))


class TestDemolitionLog:
    @pytest.mark.parametrize("above", ["\n", "\n---\n\n", ""])
    def test_it_is_not_counted_and_shuts_no_gate(self, book, above):
        book.ok("state rebuild")
        book.append(chapter(1), above + LOG)
        assert words(book) == 240
        book.ok("export build")
        assert "* * *" not in book.read("export/manuscript.md")

    def test_it_is_in_no_export_or_packet(self, book):
        book.append(chapter(1), f"\n{LOG}\n{LOG}")
        sent = everything_sent(book)
        assert "SECRET" not in sent
        assert "Demolition" not in sent

    @pytest.mark.parametrize("heading", LOG_HEADINGS)
    def test_any_form_of_its_heading_is_private(self, book, heading):
        book.append(chapter(1), f"\n{heading}\n\n- SECRET\n\n###Cycle 1\n\n| SECRET |\n")
        assert words(book) == 240
        book.ok("export build --draft")
        packet = map(book.read, issue(book, "beta", "Sam")[:3])
        sent = "\n".join([book.read("export/manuscript-draft.md"), *packet])
        assert "SECRET" not in sent
        assert "demolition" not in sent.lower()

    @pytest.mark.parametrize(
        "line",
        [
            "**Demolition log** - she read it twice.",
            "Demolition log",
            "# Demolition Logic",
            "Demolition log: a dull name.\n---",
        ],
    )
    def test_story_that_only_resembles_its_heading_goes_out(self, book, line):
        book.append(chapter(1), f"\n{line}\n\nShe came back.\n")
        book.ok("export build --draft")
        assert "She came back." in book.read("export/manuscript-draft.md")

    def test_story_under_the_next_heading_goes_out(self, book):
        book.append(chapter(1), f"\n{LOG}\n## Later\n\nShe came back.\n")
        assert words(book) == 244

    @pytest.mark.parametrize("story", ["She came back.", "* * *\n\n- Oui.", "[^1]: Low tide."])
    def test_story_beneath_it_lets_nothing_out_until_it_is_settled(self, book, story):
        book.append(chapter(1), f"\n{LOG}\n{story}\n")
        for command in ("export build", "export build --draft", "read packet beta"):
            assert book.json(command).keys == ["craft:chapter-01-story-in-log"]
        book.ok("dismiss craft:chapter-01-story-in-log --reason 'A note'")
        book.append(chapter(1), "\n### Cycle 2\n\n| a | b |\n")
        book.ok("export build")
        book.append(chapter(1), "\nAnd more.\n")
        assert book.run("export build").code == 1

    def test_it_stays_through_edits_and_renumbering(self, book):
        book.append(chapter(1), f"\n{LOG}")
        book.ok("chapter reopen 1")
        book.ok("chapter move 1 3")
        assert book.read(chapter(3)).endswith(LOG)

    def test_an_update_keeps_it_and_puts_new_text_above_it(self, book):
        book.append(chapter(1), f"\n{LOG}")
        book.ok("export build --draft")
        last = prose(1).rpartition("\n")[2]
        returned = book.read("export/manuscript-draft.md")
        book.write("back.md", returned.replace(last, "She left.[^x]\n\nIt rained.\n\n[^x]: Late."))
        book.ok("import back.md --update")
        assert book.read(chapter(1)).endswith(f"It rained.\n\n[^x]: Late.\n\n{LOG}")

    def test_an_import_keeps_it_private(self, empty):
        first = f"{prose(1)}[^a]\n\n[^a]: Low tide.\n\n{LOG}"
        empty.write("in.md", f"## Chapter 1\n\n{first}\n## Chapter 2\n\n{prose(2)}\n")
        empty.ok("import in.md --into novel")
        book = Project(empty.path("novel"))
        assert book.read(chapter(1)).endswith(LOG)
        assert [c["words"] for c in book.json("wordcount").data["chapters"]] == [242, 240]


class TestSealedWhileLogsWereProse:
    """The book in released/v1-logs was read and carried by a vellum that showed readers the log."""

    @pytest.fixture
    def old(self, tmp_path):
        stored = Path(__file__).with_name("released") / "v1-logs"
        return Project(Path(shutil.copytree(stored, tmp_path / "old")))

    def test_a_read_stays_bound(self, old):
        assert provenance(old, 1)["binding"] == "bound"

    def test_a_carry_still_holds(self, old):
        assert provenance(old, 2)["binding"] == "carried"

    def test_the_log_may_grow(self, old):
        old.append(chapter(1), "\n### Cycle 2\n\n| a | b |\n")
        assert provenance(old, 1)["binding"] == "bound"

    def test_an_edit_is_stale_and_the_log_uses_none_of_its_allowance(self, old):
        old.replace(chapter(1), "grey", "green")
        assert provenance(old, 1)["binding"] == "stale"
        old.ok("read carry blind 1 --reason 'One word'")

    def test_words_that_the_reader_never_saw_make_it_stale(self, old):
        assert provenance(old, 3)["binding"] == "stale"


@pytest.mark.parametrize(
    "heading", ["# Later", "# Chapter 2", "Later\n=====", "#Later", "# Later\n\n- One.\n- Two."]
)
def test_a_top_heading_in_mid_chapter_is_exported(book, heading):
    book.append(chapter(1), f"\n{heading}\n\nShe came back.\n")
    book.ok("export build --draft")
    assert "She came back." in book.read("export/manuscript-draft.md")
