"""What is particular to Gemini CLI's events and answers. test_every_host.py has the rest."""

import json
import re

import pytest

from tests.hooks.host import chapter_text, outline_text
from tests.hooks.player import RECORDED, Heard, filled, player_for
from tests.plan import plans
from tests.support import chapter, outline, small_book
from tests.tokens import designs
from vellum.agents.decisions import PASS, Verdict, ask_person, refuse, warn
from vellum.agents.hosts.gemini.host import HOST
from vellum.agents.hosts.gemini.payloads import matchers
from vellum.agents.hosts.host import Answer
from vellum.agents.hosts.payload import Fields

SHUT, OPEN = chapter(7), chapter(6)


@pytest.fixture
def gemini(book):
    for number in (6, 7):
        book.write(outline(number), outline_text(number, approved=number == 6))
        book.write(chapter(number), chapter_text(number, body="The ferry waited. It waited on."))
    return player_for("gemini", book)


def replacing(gemini, path, old, new, **more):
    payload = gemini.replace(path, old, new).before
    payload["tool_input"] |= more
    return payload


@pytest.mark.parametrize(
    "spelling",
    [
        "{path}",
        "{root}/{path}",
        "./kb/../{path}",
        "nowhere/../{path}",
        "~/../{path}",
        "@{path}",
        "@/{path}",
        "manuscript/chapters/chapter%2D0{number}.md",
    ],
)
@pytest.mark.parametrize(("number", "kind"), [(6, "pass"), (7, "refuse")])
def test_a_path_means_what_it_means_to_gemini(gemini, book, spelling, number, kind):
    path = spelling.format(root=book.root, path=chapter(number), number=number)
    assert gemini.send(gemini.write(path, chapter_text(number)).before).kind == kind
    assert gemini.send(replacing(gemini, path, "ferry", "boat")).kind == kind


@pytest.mark.parametrize("path", ["chapter-07.md", "chapters/chapter-07.md", "@s/chapter-07.md"])
def test_an_edit_finds_its_file_by_the_end_of_its_path_but_a_write_does_not(gemini, path):
    assert "outline approve 7" in gemini.send(replacing(gemini, path, "ferry", "boat")).text
    assert gemini.send(replacing(gemini, path, "", "New.")).kind == "pass"
    assert gemini.send(gemini.write(path, "New.").before).kind == "pass"


def test_a_file_that_is_where_the_path_says_is_the_one_meant(gemini, book):
    for path in ("chapter-07.md", f"@{SHUT}", "manuscript/%zz/chapter%2D07.md", "%ff.md"):
        book.write(path, "The ferry.")
        assert gemini.send(replacing(gemini, path, "ferry", "boat")).kind == "pass"
    assert gemini.send(replacing(gemini, "old/chapter-07.md", "ferry", "boat")).kind == "pass"


@pytest.mark.parametrize("old", ["approved:false", "  approved: false", "approved: falze", ""])
def test_an_inexact_edit_of_a_guarded_file_is_refused(gemini, book, old):
    heard = gemini.send(replacing(gemini, outline(7), old, "true"))
    assert heard.kind == "refuse"
    assert "copy the passage exactly" in heard.text
    book.write("notes.md", "approved: false\n")
    assert gemini.send(replacing(gemini, "notes.md", old, "true")).kind == "pass"


def test_a_passage_that_occurs_twice_needs_allow_multiple(gemini):
    assert "2 times" in gemini.send(replacing(gemini, OPEN, "waited", "left")).text
    assert (
        gemini.send(replacing(gemini, OPEN, "waited", "left", allow_multiple=True)).kind == "pass"
    )


def test_every_occurrence_is_foreseen(gemini, book):
    book.replace(outline(7), "chapter: 7", "draft: false\nchapter: 7")
    heard = gemini.send(replacing(gemini, outline(7), "false", "true", allow_multiple=True))
    assert "approve" in heard.text


@pytest.mark.parametrize(
    ("was", "old", "new", "result"),
    [
        (b"a\r\nb\r\n", "a\r\nb", "c\r\nd", b"c\nd\n"),
        (b"a b\n", "b\n", "c", b"a c\n"),
        (b"a b", "b", "c\n", b"a c"),
        (None, "", "New.\n", b"New.\n"),
    ],
)
def test_an_edit_keeps_the_files_own_ending(gemini, was, old, new, result):
    event = HOST.parse(Fields(replacing(gemini, OPEN, old, new)))
    [foresee] = event.changes.values()
    assert foresee(was) == result


def test_a_write_with_no_text_is_not_taken_for_an_empty_file(gemini):
    [foresee] = HOST.parse(Fields(gemini.write(OPEN, None).before)).changes.values()
    assert foresee(b"Old.") == ""


@pytest.mark.parametrize("folder", ["manuscript/chapters", "{root}/manuscript/chapters"])
def test_a_command_runs_in_its_dir_path(gemini, book, folder):
    folder = folder.format(root=book.root)
    assert gemini.send(gemini.shell("echo x >> chapter-07.md", folder).before).kind == "refuse"
    assert gemini.send(gemini.shell("echo x >> chapter-06.md", folder).before).kind == "pass"
    assert gemini.send(gemini.shell("echo x >> chapter-07.md").before).kind == "pass"


def test_a_command_in_a_project_below_is_compared_afterwards(tmp_path, empty):
    book, gemini = small_book(empty.path("novel")), player_for("gemini", empty)
    heard = gemini.carry_out(gemini.shell("make", "novel"), lambda: book.write(OPEN, "Prose."))
    assert "without their gate" in heard.text


def test_commands_that_overlap_are_each_compared_with_their_own_start(gemini, book):
    first, second = gemini.shell("make"), gemini.shell("ls")
    gemini.send(first.before)
    book.append(SHUT, "More.\n")
    gemini.send(second.before)
    heard = gemini.send(first.after)
    assert heard.kind == "tell"
    assert "without their gate" in heard.text


def test_a_write_that_failed_seals_nothing(tmp_path):
    studio = designs.Studio(tmp_path / "studio")
    studio.write_design()
    studio.ok(f"tokens start {designs.FOLDER} --request Ferry.")
    gemini = player_for("gemini", studio)
    studio.append(designs.SPEC, "Behind its back.\n")
    after = gemini.replace(designs.SPEC, "dark", "night").after
    failed = after | {"tool_response": {"error": {"message": "Failed to edit."}}}
    assert gemini.send(failed) == Heard("pass")
    assert "design-spec.md" in gemini.send(after).text


def test_a_plan_may_pause_after_exploring_and_asking(tmp_path):
    shop = plans.Workshop(tmp_path / "shop")
    shop.write_plan()
    gemini = player_for("gemini", shop)
    line = f"plan start {plans.PLAN} --request Greet."
    gemini.carry_out(gemini.shell(f"vellum {line}"), lambda: shop.ok(line))
    explored = gemini.launch("codebase_investigator", "Where is the page made?").after
    asked = gemini.payload("AfterTool-ask_user")
    failure = {"tool_response": {"error": {"message": "Stopped."}}}
    gemini.send(explored | failure)
    assert "No subagent has explored" in gemini.send(asked).text
    gemini.send(explored)
    gemini.send(asked | failure)
    assert shop.json("plan pause").code != 0
    gemini.send(asked)
    assert shop.json("plan pause").code == 0


def test_the_card_is_kept_only_when_the_conversation_is_really_compressed(gemini, book):
    gemini.send(gemini.payload("PreCompress"))
    assert not book.path("work/snapshots").exists()
    gemini.send(gemini.payload("PreCompress", trigger="manual"))
    assert any(book.path("work/snapshots").iterdir())


def test_the_settings_ask_for_each_recorded_tool_and_for_unknown_ones(gemini):
    for file in (RECORDED / "gemini").glob("*Tool-*.json"):
        payload = json.loads(file.read_text(encoding="utf-8"))
        pattern = matchers()[payload["hook_event_name"]]
        assert re.search(pattern, payload["tool_name"])
    assert not re.search(matchers()["BeforeTool"], "read_file")
    assert re.search(matchers()["BeforeTool"], "mcp_files_write_file")
    for path, kind in ((SHUT, "refuse"), ("notes.md", "pass")):
        payload = gemini.write(path, "x").before | {"tool_name": "mcp_files_write_file"}
        assert gemini.send(payload).kind == kind


def test_the_author_is_shown_a_refusal(gemini):
    heard = gemini.send(gemini.shell("vellum outline approve 7").before)
    assert "vellum outline approve 7" in heard.notice


def test_a_warning_is_shown_and_stops_nothing(gemini):
    heard = gemini.send(filled(gemini.write(SHUT, "x").before, {"hook_event_name": ""}))
    assert heard.kind == "pass"
    assert "nothing was checked" in heard.notice


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        (HOST.render(PASS, "BeforeTool"), Verdict.PASS),
        (HOST.render(refuse("No.").signed(99), "BeforeTool"), Verdict.REFUSE),
        (HOST.render(ask_person("May it?").signed(99), "BeforeTool"), Verdict.REFUSE),
        (HOST.render(refuse("Another program's."), "BeforeTool"), None),
        (HOST.render(warn("Unchecked.").signed(99), "BeforeTool"), None),
        (Answer('{"reason": "vellum: No."}'), None),
        (Answer("Welcome!"), None),
        (Answer(code=1), None),
    ],
)
def test_doctor_takes_an_answer_as_gemini_would(answer, verdict):
    assert HOST.verdict_in(answer) is verdict
