"""Conflicts that an update left: what they shut, and how they are settled."""

import shlex

import pytest

from tests.support import chapter
from vellum.cli.running import run_command
from vellum.commands.face import Face
from vellum.desks.book.model.book import Book
from vellum.desks.book.prose.comments import strip_comments
from vellum.desks.book.prose.conflicts import field_conflict, find_conflicts, markers

MINE, THEIRS, END = markers("draft.docx")


def paragraphs(*texts):
    return "\n\n".join(filter(None, texts))


def conflict(mine, theirs):
    return paragraphs(MINE, mine, THEIRS, theirs, END)


def set_body(book, number, *texts):
    head = book.read(chapter(number)).partition("\n---\n")[0]
    book.write(chapter(number), f"{head}\n---\n\n{paragraphs(*texts)}\n")


def body(book, number=1):
    return book.read(chapter(number)).partition("\n---\n")[2]


class Person(Face):
    """Someone who presses these keys. A function among them is something that they do first."""

    can_ask = True

    def __init__(self, *keys):
        self.keys, self.shown, self.asked = list(keys), [], []

    def show(self, blocks):
        self.shown += blocks

    def confirm(self, question):
        return True

    def ask(self, questions):
        [question] = questions
        self.asked.append(question)
        while callable(self.keys[0]):
            self.keys.pop(0)()
        assert question.accepts(self.keys[0]), question
        return {question.name: self.keys.pop(0)}

    def runs(self, project, line):
        result = run_command(shlex.split(line), project.root, self)
        assert not self.keys
        return result


SHUT = (
    "readiness",
    "export build",
    "export build --draft",
    "export build --draft --chapters 1",
    "chapter accept 4",
    "read packet beta --reader Sam",
    "read dispatch blind 4",
)


@pytest.mark.parametrize("line", SHUT)
@pytest.mark.parametrize(
    ("left", "technique"),
    [
        (conflict("", ""), "conflict-open"),
        (field_conflict("title", "Ebb", "draft.docx"), "conflict-open"),
        (paragraphs(THEIRS, END), "conflict-marker"),
    ],
)
def test_a_conflict_shuts_the_gate_until_its_markers_are_deleted(book, line, left, technique):
    before = book.read(chapter(4))
    book.append(chapter(4), f"\n{left}\n")
    done = book.json(line)
    assert done.code == 1
    assert technique in done.techniques
    book.write(chapter(4), before)
    assert book.json(line).code == 0


def test_it_cannot_be_dismissed_and_is_the_next_step(book):
    set_body(book, 2, conflict("Rain.", "Snow."), conflict("Sun.", ""))
    assert book.json("dismiss structure:chapter-02-conflict --reason Later").code == 2
    status = book.ok("status")
    assert status["conflicts"] == 2
    assert "2 conflicts" in status["next"][0]["issue"]
    assert "vellum conflict pick" in status["next"][0]["fix"]


def test_one_in_front_matter_shuts_a_draft_and_can_be_picked(book):
    page = "manuscript/front-matter/01-dedication.md"
    book.write(page, conflict("For Ada.", "For Bram.") + "\n")
    assert "conflict-open" in book.json("export build --draft").techniques
    book.ok("conflict pick 1 --keep theirs")
    assert book.read(page) == "For Bram.\n"


@pytest.mark.parametrize("marker", [MINE, THEIRS, END, field_conflict("part", "Two", "a.docx")])
def test_a_marker_with_either_end_deleted_is_found(marker):
    for left in (marker[:-4], marker[5:], marker[15:]):
        found = find_conflicts(paragraphs("One.", left, "Two."))
        assert found.remains, left
        assert not found.whole


@pytest.mark.parametrize(
    "note", ["<!-- CONFLICT: your hero needs one -->", "<!-- Keep\nthe old version -->"]
)
def test_an_authors_own_note_is_no_marker(note):
    assert find_conflicts(note) == ([], [])


def test_names_and_titles_stay_text():
    odd = "a --> b <!-- %% “c” —> &#62;\nd"
    text = paragraphs(field_conflict("title", odd, odd), *markers(odd))
    assert not strip_comments(text)[0].strip("\0\n")
    field, passage = find_conflicts(text).whole
    assert field.theirs == field.source == passage.source == odd


@pytest.mark.parametrize("keep", ["mine", "theirs", "both"])
@pytest.mark.parametrize(("before", "after"), [("A.", "Z."), ("", "Z."), ("A.", "")])
@pytest.mark.parametrize(
    ("mine", "theirs"), [("Rain.", "Snow.\n\n> More\\\n> snow."), ("", "Snow."), ("  Rain.", "")]
)
def test_a_pick_leaves_only_the_version(book, keep, before, after, mine, theirs):
    set_body(book, 1, before, conflict(mine, theirs), after)
    book.ok(f"conflict pick --all --keep {keep}")
    kept = {"mine": [mine], "theirs": [theirs], "both": [mine, theirs]}[keep]
    assert body(book) == f"\n{paragraphs(before, *kept, after)}\n"
    picked = Book.at(book.root).chapters[1]
    assert picked.word_count == picked.prose.words


def test_comments_stay_and_footnotes_follow_their_markers(book):
    mine = "Rain.[^a][^c] <!-- check --> %% same %%"
    notes = "[^a]: Wet. <!-- how wet? -->\n\n    Very.", "[^b]: Cold.", "[^c]: Shared."
    set_body(book, 1, conflict(mine, "Snow.[^b] %% same %%"), "End.[^c]", *notes)
    book.ok("conflict pick 1 --keep theirs")
    kept = "Snow.[^b] %% same %%", "<!-- check -->", "End.[^c]", "<!-- how wet? -->", *notes[1:]
    assert body(book) == f"\n{paragraphs(*kept)}\n"


@pytest.mark.parametrize(
    ("keep", "left"), [("mine", "Rain.[^a]\n\n[^a]: Wet."), ("theirs", "Sun.")]
)
def test_a_footnote_is_kept_for_as_long_as_it_is_cited(book, keep, left):
    set_body(book, 1, conflict("Rain.[^a]", "Sun."), conflict("[^a]: Wet.", ""))
    book.ok("conflict pick 2 --keep theirs")
    book.ok(f"conflict pick 1 --keep {keep}")
    assert body(book) == f"\n{left}\n"


@pytest.mark.parametrize("keep", ["mine", "theirs", "both"])
def test_a_title_is_picked(book, keep):
    own, other = Book.at(book.root).chapters[1].title, "Ebb: “a” --> #1"
    set_body(book, 1, field_conflict("title", other, "draft.docx"), "Rain.")
    [listed] = book.ok("conflict list")["conflicts"]
    assert (listed["field"], listed["mine"], listed["theirs"]) == ("title", own, other)
    book.ok(f"conflict pick 1 --keep {keep}")
    assert Book.at(book.root).chapters[1].title == (other if keep == "theirs" else own)
    assert ("Ebb" in body(book)) == (keep == "both")
    assert find_conflicts(body(book)) == ([], [])


def test_a_pick_keeps_the_encoding_and_every_line_end(book):
    def typed(*middle):
        text = paragraphs("---\nstatus: draft\n---", "Café.", *middle, "End.").replace("\n", "\r\n")
        return f"{text}\nOdd.\r\n".encode("utf-16")

    book.write(chapter(1), typed(conflict("Rain.", ""), "Then.", conflict("Sun.", "Fog.")))
    book.ok("conflict pick 1 2 --keep theirs")
    assert book.path(chapter(1)).read_bytes() == typed("Then.", "Fog.")


def test_list_dry_run_and_snapshot(book):
    set_body(book, 1, conflict("The grey sea.", "The green sea."))
    before = book.read(chapter(1))
    assert "The [-grey-] {+green+} sea." in book.run("conflict list").out
    assert book.ok("conflict pick --all --keep mine --dry-run")["picked"][0]["keep"] == "mine"
    assert book.read(chapter(1)) == before
    book.ok("conflict pick --all --keep mine")
    book.ok("snapshot restore before-pick-1")
    assert book.read(chapter(1)) == before


@pytest.mark.parametrize("words", ["", "--all", "--keep mine", "2 --keep mine", "0 --keep mine"])
def test_a_script_must_say_which_and_what(book, words):
    set_body(book, 1, conflict("Rain.", "Snow."))
    assert book.run(f"conflict pick {words}").code == 2
    assert MINE in body(book)


def test_a_person_steps_through_them(book):
    set_body(book, 1, *(conflict(f"Mine {n}.", f"Theirs {n}.") for n in range(4)))
    assert "2 left" in Person("t", "s", "both", "q").runs(book, "conflict pick").message
    left = (
        conflict("Mine 1.", "Theirs 1."),
        "Mine 2.",
        "Theirs 2.",
        conflict("Mine 3.", "Theirs 3."),
    )
    assert body(book) == f"\n{paragraphs('Theirs 0.', *left)}\n"


def test_what_is_typed_while_choosing_is_not_dropped_unseen(book):
    set_body(book, 1, conflict("Rain.", "Snow."))
    person = Person(lambda: book.replace(chapter(1), "Rain.", "Rain at last."), "t")
    assert person.runs(book, "conflict pick").exit_code == 2
    assert "Rain at last." in body(book)
