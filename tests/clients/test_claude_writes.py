"""Under Claude Code, finished work is safe and the gates hold wherever the agent starts."""

import re

from tests.hooks.host import chapter_text, draft, outline_text
from tests.support import JOURNAL, chapter, outline


def test_the_agent_cannot_make_a_chapter_final_by_editing_its_status(claude, book):
    draft(book, 6)
    before = book.read(chapter(6)), book.read(JOURNAL)
    told = {}

    def script():
        for name, way in claude.ways_of_writing().items():
            told[name] = yield from way(chapter(6), "status: draft", "status: final")

    claude.play(script())

    assert (book.read(chapter(6)), book.read(JOURNAL)) == before
    for name, text in told.items():
        assert "vellum:" in text, name
        assert "final" in text, name


def test_a_final_chapter_is_not_written_over_in_silence(claude, book):
    before = book.read(chapter(5))
    told = {}

    def script():
        told["tool"] = yield from claude.write(chapter(5), "x")
        told["shell"] = yield from claude.shell(f"echo x > {chapter(5)}")
        told["status"] = yield from claude.edit(chapter(5), "status: final", "status: draft")
        assert book.read(chapter(5)) == before
        # No parser sees this one coming.
        told["script"] = yield from claude.shell("python3 tidy.py")

    book.write("tidy.py", f"open({chapter(5)!r}, 'w').write('x')\n")
    played = claude.play(script())

    assert book.read(chapter(5)) == "x"
    [way_back] = set(re.findall(r"`vellum (snapshot restore .*?)`", played.shown))
    for name, text in told.items():
        assert way_back in text, name
    claude.author(way_back)
    assert book.read(chapter(5)) == before


def test_state_check_fails_while_voice_debt_is_open_under_its_gate(claude, book):
    book.configure(voice_debt_gate=True)
    book.write(outline(6), outline_text(6, True))
    fault = "She waited. [TODO the rope]"
    told = {}

    def script():
        told["write"] = yield from claude.write(chapter(6), chapter_text(6, body=fault))
        told["open"] = yield from claude.shell("vellum state check")
        yield from claude.edit(chapter(6), fault, "She waited by the rope.")
        told["mended"] = yield from claude.shell("vellum state check")

    claude.play(script())

    assert "[TODO the rope]" in told["write"]
    assert "Exit code 2" in told["open"]
    assert "state:voice-debt" in told["open"]
    assert "Exit code" not in told["mended"]
    assert "Work may go on" in told["mended"]
