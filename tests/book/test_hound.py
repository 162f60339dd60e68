"""The three real projects give the results that their README states."""

import pytest

from tests.support import chapter, epubcheck

FAULTS = [
    "canon:character-cartwright-schema",
    "canon:character-stapelton",
    "continuity:chapter-02-verbatim",
    "continuity:chapter-03-pov-not-in-cast",
    "continuity:character-selden",
    "continuity:clock-return-to-london",
    "continuity:knowledge-selden-is-her-brother-learned-in",
    "continuity:promise-family-portraits-ordering",
    "continuity:promise-the-lawsuit-dormant",
    "continuity:promise-the-lawsuit-overdue",
    "continuity:prop-walking-stick-custody",
    "continuity:question-who-sobs-at-night-state",
    "frontmatter:chapter-08",
]


def test_the_hound_is_clean_but_unread(hound):
    book = hound()
    before = book.snapshot()
    counted = book.ok("wordcount")
    assert (counted["total"], len(counted["chapters"]), counted["genre"]) == (59_152, 15, "mystery")
    for each in counted["chapters"]:
        assert f"word-count: {each['words']}\n" in book.read(each["file"])
    unusual = [
        f["location"]["file"]
        for f in counted["findings"]
        if f["technique"] == "genre-chapter-length"
    ]
    assert unusual == [chapter(n) for n in (1, 7, 9, 11)]
    assert book.ok("ledger check")["findings"] == book.ok("bible validate")["findings"] == []
    unread = ["reader:blind-chapter-12-missing", "reader:blind-chapter-14-missing"]
    state = book.json("state check")
    assert (state.code, state.keys) == (2, unread)
    for command in ("readiness", "export build"):
        done = book.json(command)
        assert (done.code, done.keys) == (1, ["reader:beta-missing", *unread])
    assert book.snapshot() == before


def test_with_its_reports_it_exports_a_valid_epub(hound):
    book = hound("reports")
    assert book.run("state check") == (0, "state ok.\n", "")
    assert book.json("export build").techniques == ["read-unadopted"]
    book.ok("read adopt --all")
    book.ok("readiness")
    book.ok("export build --epub")
    book.ok("export verify export")
    reads = book.ok("provenance")["reads"]
    assert [(r["chapter"], r["records"], r["binding"]) for r in reads] == [
        (number, ["stamp"], "unbound") for number in (12, 14, None)
    ]
    epubcheck(book.path("export/manuscript.epub"))


def test_its_faults_are_found_exactly(hound):
    book = hound("faults")
    ledger = book.json("ledger check")
    assert (ledger.code, sorted(f["key"] for f in ledger.data["findings"])) == (1, FAULTS)
    counted = book.json("wordcount")
    assert (counted.code, counted.keys) == (1, ["band:chapter-09"])
    lagging = [f["key"] for f in counted.data["findings"] if f["technique"] == "word-count-lag"]
    assert lagging == ["band:chapter-02-word-count"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_gives_the_same_results_as_windows_saves_it(hound, encoding):
    book = hound("faults")
    for path in book.root.rglob("*.*"):
        path.write_bytes(path.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    assert book.json("ledger check").keys == FAULTS
    assert book.json("wordcount").data["total"] == 59_153
