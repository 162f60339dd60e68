"""Whoever made a note, it joins the one list, once, and stays."""

import json

import pytest

from tests.book import readers
from tests.book.notes.marking import line_of, listed, only, selected, send_back
from tests.support import AXES, BETA, chapter
from vellum.core.storage.change import changing
from vellum.desks.book.notes.adding import keep_notes
from vellum.desks.book.reads.remarks import Remark

CRITIC = "work/critique-reports/craft.json"
COLD = "work/cold-reads/2026-02/issues.md"
LAMP = "Nobody had mended the lamp since the storm."


@pytest.fixture
def book(unadopted):
    unadopted.replace(chapter(3), "Ada crossed bridge 3x5 and counted the grey boats twice.", LAMP)
    unadopted.ok("wordcount --write")
    unadopted.ok("read adopt --all")
    return unadopted


def model_says(book, notes, subject="beta"):
    verdict = "PASS" if subject == "beta" else "ENGAGED"
    reply = f"---\nverdict: {verdict}\naxes: {AXES}\n---\n{notes}"
    book.json(f"read run {subject} --command", readers.saying(reply))
    return listed(book)


def criticise(book, quote, severity="blocker"):
    location = {"file": chapter(3), "line": 1, "quote": quote}
    finding = {"audit": "craft", "technique": "stale", "severity": severity, "issue": "Flat."}
    book.write(CRITIC, json.dumps([finding | {"location": location, "fix": "Cut it."}]))


@pytest.mark.parametrize(
    "notes",
    [
        "I loved “mended the lamp since the storm”.",
        'Slow: "Nobody had mended ... since the storm"',
        "> Nobody had mended the lamp\n> since the storm.\n\nWhich storm?",
        "- ‘nobody had MENDED the lamp’ is flat",
        "« mended the lamp » ?",
        'It is "a bit" much: "mended the lamp". Try "fixed the old light" instead.',
    ],
)
def test_a_models_quote_finds_its_passage(book, notes):
    [note] = model_says(book, notes)
    assert (note["text"], note["anchor"], note["misquoted"]) == (notes, "exact", False)
    assert line_of(book, note) == LAMP


def test_a_quote_that_is_not_in_the_text_is_said_to_be_so(book):
    real, near, invented = (
        "“mended the lamp since”",
        "“Nobody had fixed the lamp since the storm”",
        "“the dragon ate the moon”",
    )
    notes = model_says(book, f"I liked {real}. Less so {near}. And {invented} is purple.")
    assert [(n["anchor"], n["misquoted"], n["perhaps_done"]) for n in notes] == [
        ("changed", True, False),
        ("exact", False, False),
        ("gone", True, False),
    ]
    assert book.run("notes list").out.count("this quote is not in the text") == 2


def test_a_quote_that_stands_in_many_places_is_pinned_to_none(book):
    [note] = model_says(book, "In chapter 2, “counted the grey boats” grates.")
    assert (note["chapter"], note["now"], note["misquoted"]) == (2, "", False)


def test_running_text_is_cut_into_notes_under_their_chapters(book):
    notes = model_says(
        book, "Good overall.\n\n## Chapter Two\n- Slow.\n- Typo: boats\n\nch 5: the end\nis abrupt"
    )
    assert [(note["chapter"], note["kind"], note["text"]) for note in notes] == [
        (None, "note", "Good overall."),
        (2, "note", "## Chapter Two\n- Slow."),
        (2, "typo", "- Typo: boats"),
        (5, "note", "ch 5: the end\nis abrupt"),
    ]


def test_a_blind_readers_note_is_on_their_chapter(book):
    [note] = model_says(book, "Unlike chapter 1, it drags.", "blind 4")
    assert (note["chapter"], note["source"]) == (4, "blind read")


def test_a_put_down_point_is_a_note_on_its_chapter(book):
    readers.answer(book, "beta", "Sam", 8, put_down_points='["ch 4: too many boats"]')
    note = only(book)
    assert (note["kind"], note["text"], note["chapter"]) == ("put-down", "too many boats", 4)


def test_notes_outlast_a_reread_a_rename_and_a_setting_aside(book):
    send_back(book, "Sam", [selected(book, 3, "the lamp")], score=6, notes="Dim.")
    ids = [note["id"] for note in listed(book)]
    book.replace(chapter(1), "grey", "green")
    readers.answer(book, "beta", "Sam", 9)
    book.ok("reader rename Sam Samira")
    book.ok("reader set-aside Samira --reason Kin")
    assert [(note["id"], note["reader"]) for note in listed(book)] == [(i, "Samira") for i in ids]
    assert len(ids) == 2


def test_a_second_instalment_doubles_nothing(book):
    first, second = selected(book, 3, "the lamp"), selected(book, 4, "4x2", "bored")
    form = send_back(book, "Sam", [first], notes="Slow start.\n\nNice boats.")
    book.ok("notes done", listed(book, "--chapter 3")[0]["id"])
    send_back(
        book, "Sam", [first, second], form=form, notes="Slow start, then good.\n\nNice boats."
    )
    assert [(n["text"] or n["quote"], n["status"]) for n in listed(book, "--all")] == [
        ("Slow start, then good.", "open"),
        ("Nice boats.", "open"),
        ("the lamp", "done"),
        ("4x2", "open"),
    ]


def test_a_reworded_note_opens_again_and_keeps_its_first_words(book):
    remark = selected(book, 3, "the lamp", text="Which lamp?")
    form = send_back(book, "Sam", [remark], notes="Hm.")
    book.ok("notes done", only(book, "--chapter 3")["id"])
    send_back(book, "Sam", [remark._replace(text="Whose is it?")], form=form, notes="Hm.")
    note = only(book, "--chapter 3 --all")
    assert (note["text"], note["earlier"], note["status"]) == (
        "Whose is it?",
        ["Which lamp?"],
        "open",
    )


def test_two_readers_who_say_the_same_have_a_note_each(book):
    for reader in ("Ann", "Bo"):
        send_back(book, reader, [Remark("reaction", "Gripped", page="chapter-01")], notes="Fine.")
    assert len({note["id"] for note in listed(book)}) == 4


def test_a_report_from_elsewhere_keeps_its_notes_when_it_is_replaced(book):
    book.append(BETA, "\nThe line “mended the lamp since” is good.\n")
    before = only(book)
    readers.answer(book, "beta", "Sam", 8)
    assert "lamp" not in book.read(BETA)
    assert (only(book)["id"], line_of(book, only(book))) == (before["id"], LAMP)


def test_a_critics_blocker_shuts_the_export_whatever_the_list_says(book):
    assert book.run("readiness").code == 0
    criticise(book, "mended the lamp")
    note = only(book)
    assert (note["text"], note["blocks"], line_of(book, note)) == ("Flat.\nCut it.", True, LAMP)
    assert "still shuts the export" in book.ok("notes done", note["id"])["message"]
    [blocker] = book.json("readiness").findings
    book.ok("notes reopen", note["id"])
    book.ok("dismiss", blocker["key"], "--reason", "Meant.")
    assert book.run("readiness").code == 0
    note = only(book, "--all")
    assert (note["status"], note["reason"], note["blocks"]) == ("declined", "Meant.", False)
    book.ok("notes reopen", note["id"])
    assert (only(book)["status"], book.run("readiness").code) == ("open", 0)


def test_a_critics_finding_is_perhaps_done_once_its_quote_has_changed(book):
    criticise(book, LAMP, "warning")
    book.replace(chapter(3), "mended", "fixed")
    book.ok("chapter move 3 1")
    note = only(book)
    assert (note["anchor"], note["perhaps_done"], note["file"]) == ("changed", True, chapter(1))


def test_a_finding_outlasts_its_file(book):
    criticise(book, LAMP, "warning")
    book.ok("state rebuild")
    before = only(book)
    book.write(CRITIC, "[]")
    assert only(book) == before


def test_a_cold_reads_issues_have_the_status_of_their_triage(book):
    book.write("work/cold-reads/2026-01/issues.md", "CR-001 | 1:1 | MINOR | PLOT | old one\n")
    book.write(
        COLD,
        'CR-001 | 3:9 | MAJOR | PLOT | "mended the lamp" | Who would?\n'
        "CR-002 | 4:12 | MAJOR | PACE | Slow.\nCR-002 | triage | fixed | cut it\n"
        "CR-003 | 5:12 | MODERATE | PACE | Fast.\nCR-003 | triage | accepted-limitation | Meant.\n",
    )
    notes = listed(book, "--all")
    assert [(n["chapter"], n["status"], n["reason"], n["blocks"]) for n in notes] == [
        (1, "open", "", False),
        (3, "open", "", True),
        (4, "done", "", False),
        (5, "declined", "Meant.", False),
    ]
    assert line_of(book, notes[1]) == LAMP
    book.ok("chapter move 3 1")
    assert {note["id"] for note in listed(book, "--all")} == {note["id"] for note in notes}


def test_a_file_that_cannot_be_read_is_named_and_the_rest_are_shown(book):
    book.ok("notes add Slow")
    book.write(CRITIC, '[{"severity": "blocker"')
    shown = book.json("notes list")
    assert [finding["location"]["file"] for finding in shown.findings] == [CRITIC]
    assert len(shown.data["notes"]) == 1


def test_two_people_who_say_the_same_in_one_file_have_a_note_each(book):
    remark = selected(book, 3, "the lamp", text="Which?")._replace(id="")
    send_back(book, "Club", [remark._replace(by="Ann"), remark._replace(by="Bo")])
    assert [note["reader"] for note in listed(book)] == ["Ann", "Bo"]


def test_a_turn_of_phrase_in_quotation_marks_is_no_misquote(book):
    [note] = model_says(book, "More “show, don’t tell”, please.")
    assert (note["quote"], note["anchor"], note["misquoted"]) == ("", "exact", False)


def test_a_critics_line_tells_like_words_apart_after_a_split_or_a_cut(book):
    book.set_prose(3, "Rain.\n\n“Boats?” he said.\n\n“Boats.” she said.\n\n“Boats?” he said again.")
    lines = book.read(chapter(3)).split("\n")
    criticise(book, "Boats?", "warning")
    book.replace(CRITIC, '"line": 1', f'"line": {lines.index("“Boats?” he said.") + 1}')
    book.ok("chapter join 2")
    assert line_of(book, only(book)) == "“Boats?” he said."
    book.replace(chapter(2), "“Boats?” he said.\n\n", "")
    assert (only(book)["anchor"], only(book)["perhaps_done"]) == ("gone", True)


def test_what_a_reader_removes_from_the_page_is_closed_and_kept(book):
    form = book.read(readers.issue(book, "beta", "Sam")[2]).replace("\n\n", '\ncopy: "c"\n', 1)
    marks = [selected(book, 3, "the lamp"), selected(book, 4, "4x2")]
    send_back(book, "Sam", marks, form=form, stopped_at=2, put_down_points='["ch 2: fog"]')
    assert [note["text"] or note["quote"] for note in listed(book)] == ["fog", "the lamp", "4x2"]
    send_back(book, "Sam", marks[1:], form=form, score=8)
    assert only(book)["quote"] == "4x2"
    assert [note["reason"] for note in listed(book, "--all")[:2]] == ["the reader took it back"] * 2


def test_an_editors_comment_that_is_imported_and_recorded_is_one_note(book):
    comment = selected(book, 3, "the lamp", "note", "Which?")._replace(id="")
    with changing(book.root) as change:
        keep_notes(change, [comment], reader="Eve Marsh", source="edited.docx")
    send_back(book, "Eve", [comment])
    send_back(book, "Bo", [comment])
    assert len(listed(book)) == 2


def test_a_short_note_is_not_swallowed_by_a_later_one_that_starts_alike(book):
    form = send_back(book, "Sam", [], notes="Good.")
    send_back(book, "Sam", [], form=form, notes="Good grief, the ending.")
    assert [note["text"] for note in listed(book)] == ["Good.", "Good grief, the ending."]
