"""One whole book under Claude Code, from its first outline to its export."""

import re
import zipfile

from tests.clients.readers import honest, is_witnessed, packets_in
from tests.hooks.host import chapter_text, outline_text
from tests.support import chapter, outline, prose

CHAPTERS = (1, 2, 3)
PIVOTAL = 2
PARAGRAPHS = 900
"""9,000 words a chapter, so that the book cannot arrive in one Read."""
HEAD = f"title: Tide\nword-target: {PARAGRAPHS * 10}\n"
ADA = "---\nid: character-ada\ntype: character\nname: Ada\nstatus: alive\naliases: []\n---\n"


def test_an_agent_writes_a_book_and_the_author_decides(client_for, empty):
    book = empty
    claude = client_for("claude", book)
    claude.author("init --title 'The Ferry' --author 'A Model'")
    claude.install()

    def planning():
        yield from claude.write("kb/characters/character-ada.md", ADA)
        for number in CHAPTERS:
            plan = outline_text(number, False, pivotal=number == PIVOTAL)
            yield from claude.write(outline(number), plan.replace("240", f"{PARAGRAPHS * 10}"))

    def writer_of(number):
        def writer(request):
            yield from claude.shell(f"vellum pack {number}")
            text = chapter_text(number, body=prose(number, PARAGRAPHS), more=HEAD)
            yield from claude.write(chapter(number), text)
            yield "The chapter is drafted."

        return writer

    def drafting(number):
        yield from claude.launch("writer", f"Write chapter {number}.")

    def reading(role, subject):
        agent = yield from claude.start(role, (yield from claude.dispatch(subject)))
        yield from claude.wait_for(agent)

    told = []

    def exporting():
        told.append((yield from claude.shell("vellum export build --epub")))

    claude.play(planning())
    for number in CHAPTERS:
        claude.author(f"outline approve {number}")
        claude.play(drafting(number), writer_of(number))
        assert f"word-count: {PARAGRAPHS * 10}" in book.read(chapter(number))
        if number == PIVOTAL:
            claude.author(f"chapter accept {number}", code=1)
            claude.play(reading("blind-reader", f"blind {number}"), honest("ENGAGED"))
        claude.author(f"chapter accept {number}")
        claude.author(f"chapter finalize {number}")

    claude.play(exporting())
    assert "beta" in told[0]
    assert not list(book.root.rglob("*.epub"))

    [reader] = claude.play(reading("beta-reader", "beta"), honest("PASS")).subagents
    assert len(packets_in(reader[0])) >= 3
    assert len(set(re.findall(r"bridge \d+x\d+", reader[-1].text))) == len(CHAPTERS) * PARAGRAPHS
    assert is_witnessed(book, PIVOTAL)
    assert is_witnessed(book)

    claude.play(exporting())
    [epub] = book.path("export").rglob("*.epub")
    with zipfile.ZipFile(epub) as archive:
        pages = b"".join(archive.read(name) for name in archive.namelist())
    assert pages.count(b"counted the grey boats") == len(CHAPTERS) * PARAGRAPHS
    claude.author("export verify")
