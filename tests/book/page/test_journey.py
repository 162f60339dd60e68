"""From a reader's phone to the author's list of notes."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.book.page.phone import AWKWARD, mark, saved, select, so_far, tap
from tests.book.readers import issue, record
from tests.support import chapter
from vellum.desks.book.reads.remarks import MARKS

QUESTION = "Whom did you “trust”? 🙂 <b>"
SPEECH = '"It\'s *late*," said Bram -- and lit the lamp 🕯 & <waited>.'


@pytest.fixture
def novel(book):
    book.replace(chapter(3), "Ada crossed bridge 3x9", f"{SPEECH} Ada crossed bridge 3x9")
    book.configure(reader_questions=[QUESTION])
    return book


@pytest.fixture(params=["file", "web host"])
def address(request, novel):
    page = novel.path(issue(novel, "beta", "Ann")[0])
    if request.param == "file":
        yield page.as_uri()
        return
    handler = partial(SimpleHTTPRequestHandler, directory=page.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{page.name}"
        server.shutdown()


def place_of(book, number, words):
    lines = book.read(chapter(number)).split("\n")
    return chapter(number), next(at for at, line in enumerate(lines, 1) if words in line)


def take_in(book, text):
    book.write("answers.txt", text)
    done = record(book, "beta", "Ann", "answers.txt")
    assert done.code != 2, done.out
    return book.ok("notes list --reader Ann")["notes"]


def on_passages(notes):
    quoted = (note for note in notes if note["kind"] in MARKS)
    return [(n["kind"], n["text"], n["anchor"], n["file"], n["line"]) for n in quoted]


def test_marks_in_three_chapters_and_two_tabs_come_to_their_lines(novel, phone, address):
    page = phone.open(address)
    tap(page, "1x4 ")
    mark(page, "confused", f"One {AWKWARD}")
    page.fill("[name=_reaction-1]", f"Reaction {AWKWARD}")
    [early] = (note for note in take_in(novel, so_far(page)) if note["kind"] in MARKS)
    page.reload()
    other = phone.open(address)
    tap(other, "said Bram")
    mark(other, "loved", f"Two\n\n{AWKWARD}")
    other.get_by_label(QUESTION).fill(f"Answer {AWKWARD}")
    # These words are in every paragraph, so only their context can place them.
    select(page, "grey boats", within="#chapter-05 > p:nth-of-type(12)")
    mark(page, "typo", f"Three {AWKWARD}")
    page.check("[name=put-down-4]")
    page.fill("[name=why-4]", f"Why {AWKWARD}")
    page.uncheck("[name=put-down-4]")
    page.fill("[name=notes]", f"Notes {AWKWARD}")
    page.check("[name=_scoring][value=overall]")
    page.check("[name=overall][value='9']")
    page.reload()
    notes = take_in(novel, saved(page))
    assert on_passages(notes) == [
        ("confused", f"One {AWKWARD}", "exact", *place_of(novel, 1, "1x4 ")),
        ("loved", f"Two\n\n{AWKWARD}", "exact", *place_of(novel, 3, "said Bram")),
        ("typo", f"Three {AWKWARD}", "exact", *place_of(novel, 5, "5x11 ")),
    ]
    assert early["id"] in [note["id"] for note in notes]
    others = sorted(note["text"] for note in notes if note["kind"] not in MARKS)
    assert others == [f"{box} {AWKWARD}" for box in ("Answer", "Notes", "Reaction", "Why")]
    assert page.evaluate("[window.ran, document.documentElement.scrollWidth]") == [None, 375]


def test_with_scripts_off_the_same_notes_come_by_message(novel, phone_with):
    page = phone_with(java_script_enabled=False).packet(novel)
    page.get_by_text("the questions are at the end").click()
    form = page.inner_text("#message pre")
    speech = page.locator("main p", has_text="said Bram").inner_text().partition(" Ada")[0]
    message = form.replace("\nOverall:", "\nOverall: 9").replace(
        "Answer 1:", f"Answer 1: {AWKWARD}"
    )
    lines = (
        f"ch 1 “crossed bridge 1x4 and counted” – confused: One {AWKWARD}",
        f"ch 3 “{speech}” – loved: Two {AWKWARD}",
        f"ch 5 “bridge 5x11 and counted” – typo: Three {AWKWARD}",
    )
    notes = take_in(novel, message + "\n".join(lines))
    assert on_passages(notes) == [
        ("confused", lines[0], "exact", *place_of(novel, 1, "1x4 ")),
        ("loved", lines[1], "exact", *place_of(novel, 3, "said Bram")),
        ("typo", lines[2], "exact", *place_of(novel, 5, "5x11 ")),
    ]
    assert [(note["kind"], note["text"]) for note in notes if not note["quote"]] == [
        ("answer", AWKWARD)
    ]
