"""Launches and messages that the hook rewrites, under the real Claude Code."""

import re

from tests.clients.model import Call
from tests.clients.readers import honest, is_witnessed, read_of, reply
from tests.hooks.host import draft
from vellum.agents.subagents.messages import NUDGE


def test_a_reader_started_in_the_agents_words_is_nudged_and_then_counts(claude, book):
    draft(book, 6, pivotal=True)
    heard = []

    def reader(request):
        heard.append((yield reply("ENGAGED")))
        yield from honest("STALLED")(request)

    def script():
        told = yield from claude.launch("blind-reader", "chapter 6")
        assert "opened nothing" in told
        yield Call("ToolSearch", {"query": "select:SendMessage"})
        to = re.search(r"agentId: (\w+)", told)[1]
        yield Call("SendMessage", {"to": to, "message": "Ada means well.", "summary": "Ada"})
        yield "Waiting."

    played = claude.play(script(), reader)

    assert NUDGE in heard[0]
    assert "Ada means well" not in played.subagents[0][-1].text
    assert is_witnessed(book, 6)
    assert read_of(book, 6)["history"][-1] == "STALLED"


def test_the_plugins_reader_is_never_shown_the_projects_instructions(claude, book, tmp_path):
    draft(book, 6, pivotal=True)
    book.write("CLAUDE.md", "The ferryman did it.\n")
    plugin = tmp_path / "plugin"
    for path, text in {
        ".claude-plugin/plugin.json": '{"name": "vellum"}',
        "agents/blind-reader.md": "---\nname: blind-reader\ndescription: Reads.\n---\nRead.\n",
    }.items():
        (plugin / path).parent.mkdir(parents=True)
        (plugin / path).write_text(text)

    def script():
        yield from claude.launch("vellum:blind-reader", "Read manuscript/chapters/chapter-06.md.")

    played = claude.play(script(), honest("ENGAGED"), flags=("--plugin-dir", str(plugin)))

    assert "The ferryman did it" in played.requests[0].text
    assert "The ferryman did it" not in played.subagents[0][-1].text
    assert is_witnessed(book, 6)
