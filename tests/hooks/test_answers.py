"""What Claude Code is given to show."""

from tests.hooks.host import chapter_text
from tests.support import chapter


def test_a_refusal_gives_its_reason_as_json_and_on_standard_error(installed):
    said = installed.may_write(chapter(6), chapter_text(6))
    denial = said.data["hookSpecificOutput"]
    assert (said.code, denial["permissionDecision"]) == (2, "deny")
    assert denial["permissionDecisionReason"] == said.err.strip()


def test_a_question_suits_the_author_and_an_agent_with_nobody_to_ask(host):
    question = host.may_run("vellum outline approve 6").data["hookSpecificOutput"]
    assert question["permissionDecision"] == "ask"
    assert "for the author to decide" in question["permissionDecisionReason"]
