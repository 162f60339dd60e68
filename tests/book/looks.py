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


def parts(book, number, words=3000):
    read = f"critique read {number} --words {words}"
    count = book.ok(read)["parts"]
    return [book.ok(f"{read} --part {part}")["text"] for part in range(1, count + 1)]


def handing_in(texts, *findings):
    """A critic's file, with the check words of these parts."""
    listed = {
        re.search(r'(?m)^"([\d-]+)":', text)[1]: " ".join(re.findall(r"CHECK WORD: (\w+)", text))
        for text in texts
    }
    return json.dumps({"check_words": listed, "findings": findings})


def critique(book, *findings, of="critic 2"):
    """Reads the chapters, as `critic 2` or `both 1-3` names them, and hands these findings in."""
    ends = [int(number) for number in re.findall(r"\d+", of)]
    texts = [text for n in range(ends[0], ends[-1] + 1) for text in parts(book, n)]
    book.write("work/hand-in/found.json", handing_in(texts, *findings))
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
