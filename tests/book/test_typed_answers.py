"""Whatever a reader types comes back as it was typed, and means nothing else."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.book.readers import answer, issue, provenance, record, saying
from tests.support import AXES, BETA, BLIND, JOURNAL
from vellum.commands.command import Call
from vellum.desks.book.model.book import Book
from vellum.desks.book.reads.answered import person_assessment
from vellum.desks.book.reads.legend import NO_LABELS
from vellum.desks.book.reads.report import load_report
from vellum.desks.book.reads.returned import read_returned
from vellum.desks.book.reads.rubric import AXIS_NAMES
from vellum.desks.book.reads.subject import Subject

REASONS = [
    "The “man on the tor” bit dragged",
    "it was 1:30 in the morning",
    "slow; ch 1: was better, ch 2: too",
    'she said "no", "never" (ch 1) # 2 \\n C:\\dir',
    "--- <!-- %% <<<<<<< HEAD 👩‍👩‍👧 verdict: PASS",
    "trop  lent\u00a0: «\u202fe\u0301\u202f» ] } * & ! 2\u2028--- \x85x",
]
NOTES = "<<<<<<< HEAD\n---\nverdict: LOST\n“ch 1”: <!-- %% \\ 🙂\n>>>>>>> x\n# end"


def points_in(book, report):
    return list(load_report(Book.at(book.root).files, report).assessment.put_downs)


def as_shown(book, report):
    """The words of the report's body, as a Markdown viewer shows them."""
    tokens = MarkdownIt().parse(book.read(report).split("\n---\n", 1)[1])
    children = [child for token in tokens for child in token.children or ()]
    return "".join("\n" if c.type == "softbreak" else c.content for c in children)


def kept_reply(book):
    records = [json.loads(line) for line in book.read(JOURNAL).splitlines()]
    completed = [each for each in records if each["event"] == "completed"]
    return book.read(f".vellum/objects/{completed[-1]['data']['reply']}")


def saved_by(page, book):
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(book.path("answers.txt"))
    return "answers.txt"


def test_whatever_is_typed_in_the_beta_page_comes_back(book, browser):
    page = browser.new_page()
    page.goto(book.path(issue(book, "beta", "Ann")[0]).as_uri())
    page.check("[name=put-down-5]")
    for axis in AXIS_NAMES:
        page.check(f"[name={axis}][value='8']")
    page.fill("[name=notes]", NOTES)
    for reason in REASONS:
        page.fill("[name=why-5]", reason)
        assert record(book, "beta", "Ann", saved_by(page, book)).code == 0
        assert points_in(book, BETA) == [f"ch 5: {reason}"]
    assert kept_reply(book).endswith(f"---\n{NOTES}\n")
    assert as_shown(book, BETA).endswith(NOTES)
    book.ok("export build")


def test_whatever_is_typed_in_the_blind_page_comes_back(book, browser):
    page = browser.new_page()
    page.goto(book.path(issue(book, "blind 4", "Ann")[0]).as_uri())
    page.check("[name=verdict][value=ENGAGED]")
    page.fill("[name=notes]", NOTES)
    for reason in (*REASONS, "“Quoted” from end to “end”"):
        page.fill("[name=put_down_point]", reason)
        assert record(book, "blind 4", "Ann", saved_by(page, book)).code == 0
        assert points_in(book, BLIND) == [reason]
    assert provenance(book, 4)["verdict"] == "ENGAGED"


PIECES = [*"“”\"':;,#\\[]{}() 1\t\u2028\u00a0", "ch 1", "---", "<<<<<<< ", "verdict: PASS", "1:30"]
typing = st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8", exclude_characters="\r\n"))
lines = typing.map("".join)


@given(reasons=st.lists(lines, min_size=1, max_size=3), notes=st.lists(lines, max_size=4))
def test_any_file_that_a_page_saves_is_read_as_typed(reasons, notes):
    """In the form that every release of the page has saved."""
    points = [f"ch {n}: {reason}".strip() for n, reason in enumerate(reasons, 9)]
    scores = "".join(f'{axis}: "8"\n' for axis in AXIS_NAMES)
    listed, note = json.dumps(points, ensure_ascii=False), "\n".join(notes).strip()
    saved = f'---\nvellum_answers: 1\npacket: "p"\nseal: "s"\n{scores}put_down_points: {listed}\n'
    [answers] = read_returned(f"{saved}---\n{note}\n".encode(), "answers.txt", None)
    text = answers.text
    found = person_assessment(text, "answers.txt", Subject(None), NO_LABELS)
    assert list(found.put_downs) == points
    assert found.notes == note
    assert found.verdict == "PASS"


@pytest.mark.parametrize(
    ("typed", "points"),
    [
        ("ch 5: The “man on the tor” bit # 2", ["ch 5: The “man on the tor” bit # 2"]),
        ("ch 5: late, it was 1:30", ["ch 5: late, it was 1:30"]),
        ("[“ch 5: the “man” bit”, “ch 4: at 1:30”]", ["ch 5: the “man” bit", "ch 4: at 1:30"]),
        ("ch 4 - it was 1:30", ["ch 4 - it was 1:30"]),
        ("ch 4 room #1", ["ch 4 room #1"]),
        ("ch 4 at 1:30", ["ch 4 at 1:30"]),
        ("4 — 2 dogs, like chapter 1", ["4 — 2 dogs, like chapter 1"]),
        ("ch 4 - room #1; ch 5 - dull", ["ch 4 - room #1", "ch 5 - dull"]),
        ("[ch 5: slow, like chapter 2]", ["ch 5: slow, like chapter 2"]),
        ('["ch 5: room #1; 2: dull"]', ["ch 5: room #1; 2: dull"]),
        ("ch 5: long; and ch 4: slow", ["ch 5: long", "and ch 4: slow"]),
    ],
)
def test_a_form_filled_in_by_hand(book, typed, points):
    form = issue(book, "beta", "Ann")[2]
    for axis in AXIS_NAMES:
        book.replace(form, f"\n{axis}: ", f"\n{axis}: 8")
    book.replace(form, "put_down_points: ", f"put_down_points: {typed}")
    assert record(book, "beta", "Ann", form).code == 0
    assert points_in(book, BETA) == points


@pytest.mark.parametrize(
    "typed",
    [
        "ch 5: room #1; 2: dull",
        "ch 4 had 2 storms",
        "ch 5: slow; ch 2 too",
        "ch 5 like ch 2",
        "ch 5: slow; 2 dull",
    ],
)
def test_a_number_that_may_be_a_chapter_is_put_to_the_person(book, typed):
    form = issue(book, "beta", "Ann")[2]
    for axis in AXIS_NAMES:
        book.replace(form, f"\n{axis}: ", f"\n{axis}: 8")
    book.replace(form, "put_down_points: ", f"put_down_points: {typed}")
    line = book.read(form).split("\n").index(f"put_down_points: {typed}") + 1
    before = book.snapshot()
    done = record(book, "beta", "Ann", form)
    assert done.code == 2
    [finding] = done.findings
    assert finding["location"]["line"] == line
    assert "ch 4: the reason" in finding["fix"]
    assert book.snapshot() == before


@pytest.mark.parametrize(
    "typed",
    [
        *('["ch 2: at 9:30"]', "5: long, 2: slow", "the ferry: ch 3", "ch 2:30 pages of fog"),
        *("ch 5 - long, ch 2 - slow", "ch 5 or 2", "[ch 5: long, ch 2: slow]", "ch 2 - 4"),
    ],
)
def test_an_opening_chapter_still_fails_the_book(book, typed):
    assert answer(book, "beta", "Ann", 8, put_down_points=typed).techniques == ["read-verdict"]


@pytest.mark.parametrize(
    ("typed", "points"),
    [
        *((json.dumps([f"ch 5: {r}"], ensure_ascii=False), [f"ch 5: {r}"]) for r in REASONS),
        ('["ch 5: the "man" bit", "ch 4: C:\\dir"]', ['ch 5: the "man" bit', "ch 4: C:\\dir"]),
        ("\n  - ch 5: the time: 1:30\n  - ch 4: “no”", ["ch 5: the time: 1:30", "ch 4: “no”"]),
        ("[ch 5: slow, like chapter 2]", ["ch 5: slow, like chapter 2"]),
        ("[ch 5: slow, 2 dogs, ch 4: at 1:30]", ["ch 5: slow, 2 dogs", "ch 4: at 1:30"]),
        ("\n  - chapter: 5\n    why: like ch 1", ["chapter 5, why: like ch 1"]),
    ],
)
def test_a_models_reasons_and_notes_come_back(book, typed, points):
    notes = "Good.\n---\n```\nch 1\n```"
    said = f"---\nverdict: PASS\naxes: {AXES}\nput_down_points: {typed}\n---\n{notes}"
    command = json.loads(saying(said))
    book.ok("read run beta --command", json.dumps([command[0], "-Xutf8", *command[1:]]))
    assert points_in(book, BETA) == points
    assert as_shown(book, BETA).endswith(notes)


@pytest.mark.parametrize("reason", REASONS)
def test_answers_given_in_the_terminal_come_back(book, monkeypatch, reason):
    typed = iter(["y", "n", "ENGAGED", *[""] * 5, reason, "<<<<<<< verdict: LOST"])
    monkeypatch.setattr(Call, "can_ask", True)
    monkeypatch.setattr("builtins.input", lambda _: next(typed))
    assert book.run("read record blind 4 --reader Ann").code == 0
    assert points_in(book, BLIND) == [reason]


def test_a_report_that_hides_an_opening_chapter_in_a_reason_opens_nothing(book):
    said = f'---\nverdict: PASS\naxes: {AXES}\nput_down_points: ["ch 5: a", "ch 2: b"]\n---\n'
    book.run("read run beta --command", saying(said))
    book.replace(BETA, '"ch 5: a", "ch 2: b"', '"ch 5: a; ch 2: b"')
    done = book.json("readiness")
    assert done.techniques == ["beta-pass-rule"]
    assert "put-down point in chapter 2" in done.out
