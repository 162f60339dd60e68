"""Stand-in readers. Every verdict here is a model-written fixture."""

import json
import re
import sys

from tests.support import AXES


def python(code):
    return json.dumps([sys.executable, "-c", code])


def proving(prompt="__import__('sys').stdin.buffer.read()"):
    """One line of code that prints the check words in a prompt, given as an expression of bytes."""
    return (
        f"found = __import__('re').findall(b'(?m)^CHECK WORD: ([a-z]+)', {prompt}); "
        "found and print(chr(10) + 'check_words: [' + b', '.join(found).decode() + ']')"
    )


def saying(reply):
    """A reader that takes in the whole text, and gives this reply and its check words."""
    return python(f"print({reply!r}); {proving()}")


def run(book, subject, verdict, axes=AXES):
    reply = f"---\nverdict: {verdict}\naxes: {axes}\n---\nNotes."
    return book.json(f"read run {subject} --command", saying(reply))


def issue(book, subject, reader, *options):
    """The paths of the page, the text and the form."""
    return book.ok(f"read packet {subject} --reader", reader, *options)["written"]


def fill(book, form, score=None, notes="", **fields):
    if score:
        fields = (
            dict.fromkeys(("voice", "structure", "depth", "specificity", "reader"), score) | fields
        )
    text = book.read(form)
    for name, value in fields.items():
        text, count = re.subn(f"(?m)^{name}: .*$", f"{name}: {value}", text)
        assert count == 1, name
    book.write(form, text + notes)
    return form


def record(book, subject, reader, form):
    return book.json(f"read record {subject} --reader", reader, form)


def answer(book, subject, reader, /, score=None, **fields):
    return record(
        book, subject, reader, fill(book, issue(book, subject, reader)[2], score, **fields)
    )


def provenance(book, chapter=None):
    return next(
        read for read in book.json("provenance").data["reads"] if read["chapter"] == chapter
    )


def said_of(book, stem):
    """The technique of every finding about one read, notes included."""
    found = book.json("provenance").data["findings"]
    return [f["technique"] for f in found if f["key"].startswith(f"reader:{stem}")]


def tries(book, number=None):
    return [(each["known_by"], each["verdict"]) for each in provenance(book, number)["tries"]]
