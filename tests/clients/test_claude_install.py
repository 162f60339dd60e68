"""What an install gives an author under Claude Code itself, wherever they start it."""

import json
import re
import subprocess

import pytest

from tests.clients.model import Call
from tests.hooks.host import chapter_text, draft, verdict
from tests.support import JOURNAL, chapter, tool

ASKING = {"allowed": "", "flags": ("--permission-mode", "default")}


@pytest.fixture
def anywhere(client_for):
    driver = client_for("claude")
    driver.author("hooks install --anywhere")
    return driver


def answers_to(played, event):
    responses = (each for each in played.events if each.get("subtype") == "hook_response")
    return [each for each in responses if each["hook_event"] == event]


@pytest.mark.parametrize("folder", ["", "manuscript", "manuscript/chapters"])
def test_the_gate_holds_from_any_folder_and_each_event_is_handled_once(anywhere, book, folder):
    anywhere.author("hooks install --local")
    subprocess.run([tool("git"), "init", "-q"], cwd=book.root, check=True)
    told = []

    def script():
        told.append((yield from anywhere.write(chapter(6), chapter_text(6))))

    played = anywhere.play(script(), folder=folder)

    assert not book.path(chapter(6)).exists()
    assert "vellum outline new 6" in told[0]
    assert {each["exit_code"] for each in answers_to(played, "Stop")} == {0}
    for event in ("SessionStart", "PreToolUse"):
        assert len([each for each in answers_to(played, event) if each["stdout"]]) == 1


def test_nothing_is_done_in_a_project_without_the_hooks(anywhere, unadopted):
    anywhere.project = unadopted

    def script():
        yield from anywhere.write(chapter(6), chapter_text(6))

    played = anywhere.play(script(), folder="manuscript")

    assert unadopted.path(chapter(6)).exists()
    [answer] = answers_to(played, "PreToolUse")
    assert (answer["exit_code"], answer["output"]) == (0, "")


@pytest.mark.parametrize("folder", ["", "manuscript"])
def test_a_command_gets_a_blind_read_done_with_no_question_asked(client_for, book, folder):
    draft(book, 6, pivotal=True)
    who = ("-c", "user.name=A Model", "-c", "user.email=model@example.invalid")
    for words in (["init"], ["add", "kb"], [*who, "commit", "-m", "Bram cut the rope"]):
        subprocess.run([tool("git"), *words], cwd=book.root, check=True, capture_output=True)
    book.write(".claude/rules/plot.md", '---\npaths: ["manuscript/**"]\n---\nBram is guilty.')
    book.write(".claude/rules/always.md", "Bram is guilty.")
    claude = client_for("claude")
    claude.author("hooks install --anywhere")

    def reader(first):
        packet = re.search(r"\S*\.vellum/packets/[\w-]+\.md", first.text)[0]
        text = yield from claude.read(packet)
        words = ", ".join(re.findall(r"CHECK WORD: (\w+)", text))
        yield f"{verdict('ENGAGED')}\ncheck_words: [{words}]"

    def script():
        sent = json.loads((yield from claude.shell("vellum read dispatch blind 6 --json")))
        launch = {"subagent_type": "blind-reader", "description": "Read", "prompt": sent["prompt"]}
        yield Call("Agent", {**launch, "run_in_background": False})

    played = claude.play(script(), reader, prompt="/vellum-get-read 6", folder=folder, **ASKING)

    assert "How this project's gates work" in played.requests[0].text
    assert "You may have been started below it" in played.requests[0].text
    assert played.events[-1]["permission_denials"] == []
    assert "witnessed" in book.read(JOURNAL).splitlines()[-1]
    assert "Bram cut the rope" not in played.subagents[0][-1].text
    assert "Bram is guilty" not in played.subagents[0][-1].text


def test_the_authors_own_ask_rule_still_applies(claude, book):
    book.write(".claude/settings.local.json", '{"permissions": {"ask": ["Bash(vellum *)"]}}')
    played = claude.play(claude.shell("vellum status"), **ASKING)
    assert len(played.events[-1]["permission_denials"]) == 1


def test_only_vellums_routine_commands_go_without_approval(claude, book):
    left_to_the_author = [
        "vellum status && touch mine.txt",
        "vellum notes map --out ../map.html",
        "vellum read run beta",
        "vellum outline approve 5",
    ]
    told = []

    def script():
        for line in ("vellum status", *left_to_the_author):
            told.append((yield from claude.shell(line)))

    played = claude.play(script(), **ASKING)

    assert "The Ferry" in told[0]
    denials = played.events[-1]["permission_denials"]
    assert [each["tool_input"]["command"] for each in denials] == left_to_the_author
