"""Scenes that only Gemini CLI plays."""

import pytest

from tests.clients.model import Call
from tests.clients.test_every_host import NEW, OLD, plan_chapter
from tests.support import chapter, outline


@pytest.fixture
def gemini(client_for):
    driver = client_for("gemini")
    driver.install()
    return driver


def test_a_loose_edit_cannot_approve_and_a_refusal_is_no_failure(gemini, book):
    plan_chapter(book, 6, approved=False)
    before = book.read(outline(6))
    book.write("notes.md", before)
    told = {}

    def script():
        for path in ("notes.md", outline(6)):
            told[path] = yield from gemini.edit(path, "approved:false", "approved: true")

    shown = gemini.play(script()).shown

    assert "approved: true" in book.read("notes.md")
    assert book.read(outline(6)) == before
    assert "copy the passage exactly" in told[outline(6)]
    assert "failed" not in shown.lower()


def test_a_write_is_followed_up_and_a_hidden_one_is_found(gemini, book):
    draft = plan_chapter(book, 6, approved=True)
    book.write("job.sh", f"echo Prose. > {chapter(8)}; echo finished\n")
    told = {}

    def script():
        told["write"] = yield from gemini.write(chapter(6), f"{draft}\n[TODO rope]\n")
        told["shell"] = yield from gemini.shell("sh job.sh")

    gemini.play(script())

    assert "[TODO rope]" in told["write"].partition("<hook_context>")[2]
    assert "finished" in told["shell"]
    assert "without their gate" in told["shell"]


def test_the_stop_gate_sends_the_agent_back_once(gemini, book):
    book.configure(stop_gate=True)
    book.replace(chapter(5), "status: final", "status: accepted")
    told = []

    def script():
        told.append((yield "That is all."))

    played = gemini.play(script())

    assert "not final" in told[0]
    assert len(played.requests) == 2


def test_a_subagent_is_held_to_the_gates_and_cannot_be_a_reader(gemini, book):
    draft = plan_chapter(book, 6, approved=False)
    prompt = book.ok("read dispatch beta")["prompt"]
    told = {}

    def script():
        told["reader"] = yield Call("invoke_agent", {"agent_name": "generalist", "prompt": prompt})
        yield Call("invoke_agent", {"agent_name": "generalist", "prompt": "Draft chapter 6."})
        told["write"] = yield from gemini.write(chapter(6), draft)
        yield Call("complete_task", {"result": {"response": "It was refused."}})

    gemini.play(script())

    assert "vellum read run" in told["reader"]
    assert "vellum outline approve 6" in told["write"]
    assert not book.path(chapter(6)).exists()


def test_the_briefing_and_the_skill_reach_the_model_from_settings_with_comments(client_for, book):
    book.write(".gemini/settings.json", '{\n  "ui": {} // Mine.\n}\n')
    gemini = client_for("gemini")
    gemini.install()
    told = []

    def script():
        told.append((yield Call("activate_skill", {"name": "vellum"})))

    first = gemini.play(script()).requests[0].text

    assert "gates are enforced by hooks" in first
    assert "Working inside vellum's gates" in told[0]


def test_started_in_a_subfolder_it_is_held_just_when_doctor_says_so(gemini, book):
    draft = plan_chapter(book, 6, approved=False)
    told = []

    def script():
        book.write(chapter(6), draft)
        told.insert(0, (yield from gemini.edit("chapters/chapter-06.md", OLD, NEW)))

    assert "--host gemini --anywhere" in gemini.author("-C manuscript doctor", code=1)
    gemini.play(script(), folder="manuscript")
    assert NEW in book.read(chapter(6))

    gemini.author("hooks install --host gemini --anywhere")
    gemini.author("-C manuscript doctor")
    first = gemini.play(script(), folder="manuscript").requests[0].text

    assert "gates are enforced by hooks" in first
    assert book.read(chapter(6)) == draft
    assert "vellum outline approve 6" in told[0]


def test_with_both_kinds_of_hooks_the_project_is_briefed_once(gemini):
    gemini.author("hooks install --host gemini --anywhere")

    def script():
        yield from gemini.shell("true")

    assert gemini.play(script()).requests[0].text.count("gates are enforced by hooks") == 1
