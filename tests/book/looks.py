"""Plays a critic and a cold reader."""

import json
import re

from tests.support import chapter

QUOTE = "Ada crossed bridge 2x3 and counted"
ISSUE = 'MAJOR | CLARITY | "crossed bridge 1x2 and counted" | Which bridge?'


def finding(quote=QUOTE, severity="blocker", number=2, **more):
    return {
        "audit": "structure",
        "technique": "no-turn",
        "severity": severity,
        "location": {"file": chapter(number), "line": 1, "quote": quote},
        "issue": "Nothing changes.",
        "fix": "Let her fall in.",
        **more,
    }


FOUND = json.dumps([finding()])


def critique(book, *findings, of="critic 2"):
    book.write("work/hand-in/found.json", json.dumps(findings))
    return book.json(f"critique record {of} --from work/hand-in/found.json")


def reply_to(text, *issues, notes="Ada counts boats."):
    words = ", ".join(re.findall(r"(?m)^CHECK WORD: (\w+)", text))
    sitting = re.search(r"(?m)^sitting: .*", text)[0]
    return "\n".join((sitting, *issues, "notes:", notes, f"check_words: [{words}]"))


def write_reply(book, issues=(ISSUE,), words=300, **more):
    """Answers the sitting that is due, and returns its text."""
    text = book.ok(f"cold-read next --words {words}")["text"]
    book.write("reply.txt", reply_to(text, *issues, **more))
    return text


def sit(book, issues=(ISSUE,), **more):
    text = write_reply(book, issues, **more)
    book.ok("cold-read record reply.txt")
    return text


def check(book, name):
    return next(each for each in book.json("readiness").data["checks"] if each["id"] == name)
