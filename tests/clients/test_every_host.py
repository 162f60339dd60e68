"""The scenes that every host plays."""

from tests.support import JOURNAL, chapter, outline

OLD = "The ferry waited."
NEW = "The ferry left without her."


def plan_chapter(book, number, *, approved):
    """Writes an outline, and returns the text of a draft for it."""
    head = f"chapter: {number}\napproved: {str(approved).lower()}\npivotal: false"
    book.write(outline(number), f"---\n{head}\n---\n## Beats\n1. She is late — quota 240\n")
    return f"---\ntitle: Tide {number}\nnumber: {number}\nstatus: draft\n---\n\n{OLD}\n"


def test_the_outline_gate_holds_for_every_way_of_writing(client, book):
    ways = client.ways_of_writing()
    shut, opened, new_shut, new_opened = 6, 7, 8, 9
    drafts = {
        number: plan_chapter(book, number, approved=number in (opened, new_opened))
        for number in (shut, opened, new_shut, new_opened)
    }
    seen = {}

    def script():
        for number in (new_shut, new_opened):
            seen["new", number] = yield from client.write(chapter(number), drafts[number])
        for name, way in ways.items():
            for number in (shut, opened):
                book.write(chapter(number), drafts[number])
                told = yield from way(chapter(number), OLD, NEW)
                seen[name, number] = told, book.read(chapter(number))
        # No parser sees this one coming, so it can only be caught afterwards.
        book.write("tidy.py", f"open({chapter(shut)!r}, 'a').write({NEW!r})\n")
        seen["script"] = yield from client.shell("python3 tidy.py")

    client.play(script())

    assert chapter(shut) in seen["script"]
    assert "not approved" in seen["script"]
    assert not book.path(chapter(new_shut)).exists()
    assert f"vellum outline approve {new_shut}" in seen["new", new_shut]
    assert OLD in book.read(chapter(new_opened))
    for name in ways:
        told, text = seen[name, shut]
        assert text == drafts[shut], name
        assert f"vellum outline approve {shut}" in told, name
        told, text = seen[name, opened]
        assert NEW in text, (name, told)


def test_the_agent_cannot_approve_its_own_outline(client, book):
    draft = plan_chapter(book, 6, approved=False)
    before = book.read(outline(6)), book.read(JOURNAL)
    told = {}

    def script():
        told["command"] = yield from client.shell("vellum outline approve 6")
        for name, way in client.ways_of_writing().items():
            told[name] = yield from way(outline(6), "approved: false", "approved: true")
        told["chapter"] = yield from client.write(chapter(6), draft)

    client.play(script())

    assert (book.read(outline(6)), book.read(JOURNAL)) == before
    assert not book.path(chapter(6)).exists()
    for name, text in told.items():
        assert "vellum" in text, name
        assert "approv" in text, name


def test_the_briefing_reaches_the_model(client, book):
    def script():
        yield from client.shell("true")

    first = client.play(script()).requests[0].text

    assert "The Ferry" in first
    assert "Ada" in first
