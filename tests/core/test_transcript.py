import json

import pytest

from vellum.review.transcript import last_statement, last_statement_in_file

VERDICTS = ("ENGAGED", "STALLED", "LOST")


def event(role, text):
    return json.dumps(
        {"type": role, "message": {"role": role, "content": [{"type": "text", "text": text}]}}
    )


HANDBACK = json.dumps(
    {
        "type": "assistant",
        "message": {
            "content": [
                {
                    "type": "tool_use",
                    "name": "SubagentHandback",
                    "input": {"message": "verdict: LOST"},
                }
            ]
        },
    }
)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("---\nverdict: engaged\n---\nFine.", "ENGAGED"),
        ("**Verdict:** STALLED", "STALLED"),
        ("## Verdict\n\n**ENGAGED**", "ENGAGED"),
        ("It held. My verdict is ENGAGED. I was never lost.", "ENGAGED"),
        ('{"verdict": "LOST", "why": "fog"}', "LOST"),
        ("Verdict: ENGAGED\nOn reflection, I change my verdict to LOST.", "LOST"),
        ("Verdict: ENGAGED\n\nVerdict: LOST (I was ENGAGED until the ferry)", "LOST"),
        ("Verdict: ENGAGED\n\nBut then, thinking it over, verdict: LOST", "LOST"),
        ("Give a verdict: ENGAGED, STALLED or LOST.\nVerdict: STALLED", "STALLED"),
        (
            "User: Verdict: LOST is a bad sign.\nAssistant: Verdict: ENGAGED\nUser: verdict: LOST",
            "ENGAGED",
        ),
        ("Verdict: ENGAGED | STALLED | LOST", None),
        ("verdict: ENGAGED   # or STALLED, LOST", None),
        ("Choose one:\n- LOST\n- STALLED\n- ENGAGED", None),
        ("Choose one:\nLOST\nSTALLED\nENGAGED", None),
        ("Verdict: LOST\nVerdict: STALLED\nVerdict: ENGAGED", None),
        ("Verdict: ENGAGED\nNo, I think the verdict is LOST.", "LOST"),
        ("End with `Verdict: ENGAGED` and stop.", None),
        ("Verdict: ENGAGED if it held you.", None),
        ("They got ENGAGED in chapter 3.", None),
        ("run_stamp: blind-reader ENGAGED 2026-01-01", None),
        ("", None),
        (
            "\n".join([event("user", "verdict: LOST"), event("assistant", "Verdict: ENGAGED")]),
            "ENGAGED",
        ),
        (
            "\n".join([event("assistant", "Verdict: LOST"), event("user", "Verdict: ENGAGED")]),
            "LOST",
        ),
        (
            "\n".join(
                [event("assistant", "Verdict: ENGAGED"), HANDBACK, event("assistant", "Done.")]
            ),
            "LOST",
        ),
        ('{"role": "assistant", "content": "Verdict: STALLED"}\n{"role": "assi', "STALLED"),
        (event("user", "Verdict: ENGAGED"), None),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_readers_last_stated_verdict(tmp_path, text, verdict, encoding):
    path = tmp_path / "transcript"
    path.write_text(text, encoding=encoding)
    found = last_statement_in_file(path, VERDICTS)
    assert (found and found.verdict) == verdict
    if found:
        assert last_statement(found.reply.split("\n"), VERDICTS).verdict == verdict


def test_only_the_part_around_the_verdict_is_kept(tmp_path):
    path = tmp_path / "transcript"
    path.write_text("chatter\n" * 20_000 + "Verdict: LOST\n" + "more\n" * 20_000)
    found = last_statement_in_file(path, VERDICTS)
    assert found.verdict == "LOST"
    assert len(found.reply) < 10_000
