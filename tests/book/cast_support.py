"""A bible and prose to order."""

import json

from tests.support import prose
from vellum.core.wording import slug


def add(book, name, *aliases, died=None):
    who = f"character-{slug(name)}"
    status = "alive" if died is None else f"deceased\ndied-in: {died}"
    fields = f"id: {who}\nname: {name}\naliases: {json.dumps(aliases)}\nstatus: {status}"
    book.write(f"kb/characters/{who}.md", f"---\n{fields}\n---\n")
    return who


def found(book, text, technique, number=2):
    """The findings of one rule, once `text` opens a chapter."""
    book.set_prose(number, f"{text}\n\n{prose(number)}")
    findings = book.json("prose check", number).findings
    return [finding for finding in findings if finding["technique"] == technique]
