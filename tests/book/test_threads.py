from vellum.desks.book.bible.ledger import ledger_findings
from vellum.desks.book.bible.threads import known_as_of, threads
from vellum.desks.book.model.book import Book


def tracks(project):
    book = Book.at(project.root)
    found = threads(book, ledger_findings(book))
    return {t.page.id: (t.state, [t.at(number) for number in book.chapters]) for t in found}


def test_a_promise_is_dormant_only_when_the_ledger_says_so(book):
    book.ok("bible new promise Ring status=planted planted-in=1")
    assert tracks(book)["promise-ring"] == ("dormant", ["planted", *["dormant"] * 4])
    book.ok("bible set promise-ring reinforced=3 target-by=4")
    assert tracks(book)["promise-ring"] == (
        "planted",
        ["planted", "running", "touched", "due", "running"],
    )
    book.ok("bible set promise-ring status=abandoned")
    assert tracks(book)["promise-ring"][1] == ["planted", "running", "touched", None, None]


def test_questions_props_and_the_dead(book):
    book.ok("bible new question Why raised-in=2 answered-in=4 status=answered answer=So")
    book.ok("bible new prop Key introduced-in=1 'history=2:Lent;3:Melted' status=destroyed")
    book.ok("bible set character-ada status=deceased died-in=4")
    book.replace("manuscript/chapters/chapter-02.md", "mentions: []", "mentions: [character-bram]")
    found = tracks(book)
    assert found["question-why"][1] == [None, "planted", "running", "paid off", None]
    assert found["prop-key"][1] == ["planted", "touched", "dead", None, None]
    assert found["character-ada"][1] == [*["touched"] * 3, "dead", "touched"]
    assert found["character-bram"][1] == [None, "mentioned", *["running"] * 3]


def test_a_finding_goes_with_the_entry_that_it_concerns(hound):
    book = Book.at(hound("faults").root)
    found = {
        t.page.id: [f.technique for f in t.findings] for t in threads(book, ledger_findings(book))
    }
    assert found["character-selden"] == ["dead-character"]
    assert found["promise-family-portraits"] == ["promise-ordering"]
    assert found["character-lestrade"] == []


def test_who_knows_what(book):
    holders = "character-ada:4:knows;character-ada:2:half-glimpse;character-bram:3:audience-only"
    book.ok("bible new knowledge Toll", f"holders={holders}")
    loaded = Book.at(book.root)
    assert [[fact[1:] for fact in known_as_of(loaded, n)] for n in (1, 2, 3, 4)] == [
        [],
        [({"character-ada": "half-glimpse"}, False)],
        [({"character-ada": "half-glimpse"}, True)],
        [({"character-ada": "knows"}, True)],
    ]
