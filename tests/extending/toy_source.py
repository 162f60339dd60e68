"""A whole import source in one module: a `.cards` folder, whose `cards.json` lists the text."""

import json

from vellum.desks.book.importing.passages import SourceText, make_passage
from vellum.desks.book.importing.source import Source
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.inline import TextRun


def read(path, options):
    cards = json.loads((path / "cards.json").read_bytes())
    passages = [make_passage(Kind.PARAGRAPH, [TextRun(card)]) for card in cards]
    return SourceText(str(path), passages, words=sum(passage.words for passage in passages))


SOURCE = Source("card", (".cards",), read, is_folder=True)
