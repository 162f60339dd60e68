"""The book's guards at their edges: damaged files, unforeseen writes, and near misses."""

import json

import pytest

from tests.book.looks import QUOTE, finding
from tests.hooks.host import chapter_text, draft, verdict
from tests.hooks.test_cast import FINDINGS, ISSUES, OPEN
from tests.hooks.test_commands import hidden
from tests.support import BLIND, chapter
from vellum.core.storage.files import Files
from vellum.core.storage.journal import load_journal
from vellum.desks.book.model import layout
from vellum.desks.book.writing import authors_files, findings_guard, reports, settled
from vellum.desks.book.writing.accepted import AcceptedText, last_noted
from vellum.desks.guard import Write

SIXTH = BLIND.replace("04", "06")
OLD = {"key": "old", "reason": "Meant."}
NEW = {"key": "new", "reason": "Meant"}
DAMAGED = "---\ngenre: [\n---\n"


def writing(book, path, content, **more):
    """A write that leaves this content, or that removes the file if it is None."""
    files = Files(book.root)
    data = None if content is None else content.encode()
    return Write(path, files, files.overlaid({path: data}), **more)


def unforeseen(book, path, hint=""):
    return Write(path, Files(book.root), None, hint=hint)


def story(genre):
    return f"---\ntitle: The Ferry\ngenre: {genre}\n---\n"


@pytest.mark.parametrize(
    ("entries", "command"),
    [
        ([OLD, NEW], "vellum dismiss new --reason Meant"),
        ([NEW], ""),
        ([OLD, OLD], ""),
        ([NEW, NEW | {"key": "other"}], ""),
        ([OLD, "new"], ""),
        ([OLD, {"key": "new"}], ""),
        ([OLD, {"reason": "Meant"}], ""),
        ([OLD, NEW | {"chapter": 2}], ""),
    ],
)
def test_the_author_is_given_a_command_only_if_it_does_the_same(book, entries, command):
    book.write(layout.EXEMPTIONS, json.dumps({"exemptions": [OLD]}))
    write = writing(book, layout.EXEMPTIONS, json.dumps({"exemptions": entries}))
    assert [each.command for each in authors_files.objections(write)] == [command]


@pytest.mark.parametrize("path", [layout.EXEMPTIONS, layout.VOICE_DEBT])
def test_an_unforeseen_write_to_the_authors_file_is_asked_with_no_command(book, path):
    [question] = authors_files.objections(unforeseen(book, path))
    assert (question.asks, question.command) == (True, "")


@pytest.mark.parametrize(("edit", "kind"), [("s/Genre/x/", "ask"), ("s/Ferry/Boat/", "pass")])
def test_an_unforeseen_edit_of_the_story_is_asked_if_it_names_the_genre(host, edit, kind):
    assert host.may_run(f"sed -i {edit} {layout.STORY}").kind == kind


@pytest.mark.parametrize(
    ("then", "now", "is_asked"),
    [
        (DAMAGED, story("horror"), False),
        (story("horror"), DAMAGED, True),
        (story("horror"), None, True),
        (story("horror"), story("Horror"), False),
        (None, story("horror"), True),
    ],
)
def test_the_genre_of_a_page_that_is_damaged_or_missing(book, then, now, is_asked):
    book.path(layout.STORY).unlink()
    if then:
        book.write(layout.STORY, then)
    assert any(authors_files.objections(writing(book, layout.STORY, now))) is is_asked


def test_an_unforeseen_write_to_a_damaged_critique_is_asked(book):
    book.write(FINDINGS, json.dumps([finding()])[:-1])
    assert any(findings_guard.objections(unforeseen(book, FINDINGS)))


def test_a_blocker_with_no_quote_is_known_by_its_words(book):
    one, other = finding(""), finding("", issue="Bram is flat.")
    book.write(FINDINGS, json.dumps([one, other]))
    assert not any(findings_guard.objections(writing(book, FINDINGS, json.dumps([other, one]))))
    [question] = findings_guard.objections(writing(book, FINDINGS, json.dumps([one])))
    assert "Bram is flat" in question.issue


def test_a_first_cold_read_by_an_agent_is_the_authors_to_allow(host):
    assert host.may_write(ISSUES, OPEN).kind == "ask"


@pytest.mark.parametrize(
    ("issues", "name", "is_asked"),
    [(OPEN, "issues", True), (OPEN, "notes", False), ("# None\n", "issues", False)],
)
def test_an_unforeseen_write_is_asked_only_over_open_issues(book, issues, name, is_asked):
    book.write(ISSUES, issues)
    write = unforeseen(book, ISSUES.replace("issues", name))
    assert any(findings_guard.objections(write)) is is_asked


def test_issues_that_cannot_be_read_are_not_replaced_unasked(book, host):
    book.write(ISSUES, OPEN.encode() + b"\xff\x00")
    assert host.may_write(ISSUES, "# None\n").kind == "ask"
    assert host.may_write(ISSUES.replace("issues", "notes"), "Notes.").kind == "pass"


@pytest.fixture
def witnessed(book, host):
    """Chapter 6 has a report that vellum wrote."""
    draft(book, 6, pivotal=True)
    prompt = book.ok("read dispatch blind 6")["prompt"]
    host.subagent("foreground", "blind-reader", prompt, verdict("LOST"))
    return book


def test_a_subagent_may_not_touch_even_a_report_that_would_stay_true(witnessed):
    text = witnessed.read(SIXTH)
    assert any(reports.by_subagent(writing(witnessed, SIXTH, f"{text}\nMore.\n")))
    assert not any(reports.by_subagent(writing(witnessed, SIXTH, text, is_done=True)))
    forged = text.replace("LOST", "ENGAGED")
    assert any(reports.by_subagent(writing(witnessed, SIXTH, forged, is_done=True)))


def test_a_report_with_only_its_verdict_changed_is_put_back(witnessed, host):
    text = witnessed.read(SIXTH)
    assert "LOST, stands" in host.write(SIXTH, text.replace("LOST", "ENGAGED")).context
    assert witnessed.read(SIXTH) == text


def test_an_adopted_report_needs_no_word(book):
    assert reports.after_reports(book.root, [BLIND]) == []


def test_a_report_that_has_gone_is_not_called_unseen(book, host):
    assert "did not see" not in hidden(host, book.path(BLIND).unlink).out


def test_the_status_in_a_bare_substitution():
    assert settled.status_in("sed -i s/draft/Final/ x.md") == "final"


def test_an_accepted_chapter_may_be_edited_while_it_stays_accepted(book, host):
    book.replace(chapter(3), "status: final", "status: accepted")
    text = book.read(chapter(3)).replace("grey", "green", 1)
    assert host.may_write(chapter(3), text).kind == "pass"
    slight = unforeseen(book, chapter(3), "status: accepted")._replace(is_slight=True)
    assert not any(settled.losses(slight, None, 3))


def test_the_cuts_to_one_chapter_are_not_laid_to_another(book, host):
    for number in (2, 3):
        passage = f"Ada crossed bridge {number}x5 and counted the grey boats twice.\n\n"
        host.edit(chapter(number), passage, "")
    noted = [last_noted(Files(book.root), number) for number in (1, 2, 3)]
    assert [each and each.chapter for each in noted] == [None, 2, 3]


def test_a_script_that_changes_the_books_settings_is_reported(book, host):
    said = hidden(host, lambda: book.configure(blind_gate_fallback=True))
    assert "holds the book's settings" in said.data["reason"]


@pytest.mark.parametrize("is_mended", [True, False])
def test_a_script_may_drop_a_blocker_only_with_the_words_that_it_quotes(book, host, is_mended):
    book.write(FINDINGS, json.dumps([finding()]))

    def script():
        book.write(FINDINGS, "[]")
        if is_mended:
            book.replace(chapter(2), QUOTE, "the ford")

    assert ("clears a critic's blocker" in hidden(host, script).out) is not is_mended


def test_a_report_that_claims_another_provenance_is_put_back(witnessed, host):
    text = witnessed.read(SIXTH)
    host.write(SIXTH, text.replace("verdict: LOST", "verdict: LOST\ntranscript: nowhere.jsonl"))
    assert witnessed.read(SIXTH) == text


def test_neither_of_two_reports_of_one_read_is_written_over(witnessed, host):
    forged = witnessed.read(SIXTH).replace("LOST", "ENGAGED")
    witnessed.write(SIXTH.replace("06", "6"), forged)
    assert "as vellum wrote it again" not in host.write(SIXTH, forged).out
    assert witnessed.run("chapter accept 6").code == 1


def test_a_verdict_on_a_chapter_since_rewritten_is_not_said_to_stand(witnessed, host):
    witnessed.write(chapter(6), chapter_text(6, body="Nothing of the old text is left."))
    told = host.write(SIXTH, witnessed.read(SIXTH).replace("LOST", "ENGAGED")).context
    assert "opens nothing" in told
    assert "as vellum wrote it again" not in told


def test_a_file_elsewhere_with_a_reports_name_is_no_report(book):
    book.write(SIXTH, verdict("ENGAGED").partition("\n")[2])
    before = book.snapshot()
    assert reports.after_reports(book.root, [f"work/drafts/{SIXTH.rpartition('/')[2]}"]) == []
    assert book.snapshot() == before


def test_a_count_of_cuts_is_ended_once(book, host):
    host.edit(chapter(3), "Ada crossed bridge 3x5 and counted the grey boats twice.\n\n", "")
    for _ in range(2):
        book.ok("chapter finalize 3")
    events = load_journal(Files(book.root), layout.STREAM).of(AcceptedText)
    assert [bool(each.read(AcceptedText).snapshot) for each in events] == [True, False]
