"""Stand-in readers. Every verdict here is a model-written fixture."""

import json
import re
import sys

from tests.support import AXES


def python(code):
    return json.dumps([sys.executable, "-c", code])


def saying(reply):
    return python(f"import sys; sys.stdin.buffer.read(); print({reply!r})")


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
