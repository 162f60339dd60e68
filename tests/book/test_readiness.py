"""The export gate: what opens it, and each thing that keeps it shut."""

import json

import pytest

from tests.support import AXES, BETA, BLIND, chapter, outline, prose

COLD_READ = "work/cold-reads/2026-02/issues.md"
CRITIC = "work/critique-reports/critic.json"
FIXED = "CR-005 | triage | fixed | done\n"
FRONT, BACK = "manuscript/front-matter/for.md", "manuscript/back-matter/thanks.md"
ADA = "kb/characters/character-ada.md"
UNPARSED = "---\ntitle: [\n---\n"
BLOCKER_LINE = 'CR-005 | 2:14 | BLOCKER | CONT | "the boats" | they sank in chapter 1 | cut\n'


def beta(verdict="PASS", score=8, axes=AXES, points="[]", provenance=None):
    provenance = (
        f"run_stamp: beta-reader {verdict} 2025-03-01" if provenance is None else provenance
    )
    fields = f"verdict: {verdict}\nscore: {score}\naxes: {axes}\nput_down_points: {points}"
    return f"---\n{fields}\n{provenance}\n---\n"


def blind(verdict="ENGAGED", provenance=None):
    provenance = (
        f"run_stamp: blind-reader {verdict} 2025-03-01" if provenance is None else provenance
    )
    return f"---\nverdict: {verdict}\n{provenance}\n---\n"


def axes(*scores):
    names = ("voice", "structure", "depth", "specificity", "reader")
    return "{" + ", ".join(f"{n}: {s}" for n, s in zip(names, scores, strict=False)) + "}"


def critic(quote="counted the grey boats", severity="blocker", file=None, **more):
    location = {"file": file or chapter(2), "line": 13, "quote": quote}
    finding = {"audit": "prose", "technique": "echo", "severity": severity, "location": location}
    return json.dumps({**finding, "issue": "It repeats.", "fix": "Vary it.", **more})


FALLBACK = "run_stamp: blind-reader (single-agent fallback) ENGAGED 2025-03-01"
CITES = "transcript: work/run.txt"
SHUT = {
    "REVISE": ({BETA: beta("REVISE")}, "says REVISE"),
    "an axis of 6": ({BETA: beta(score=8.4, axes=axes(6, 9, 9, 9, 9))}, "voice axis is 6"),
    "a mean of 7.4": ({BETA: beta(score=7.4, axes=axes(7, 7, 7, 8, 8))}, "mean of the axes is 7.4"),
    "four axes": ({BETA: beta(axes=axes(8, 8, 8, 8))}, "lack reader"),
    "an axis of 11": ({BETA: beta(score=8.6, axes=axes(11, 8, 8, 8, 8))}, "from 1 to 10"),
    "an axis of nan": ({BETA: beta(axes=axes("nan", 8, 8, 8, 8))}, "from 1 to 10"),
    "a score that is not the mean": ({BETA: beta(score=8.1)}, "`score` is 8.1"),
    "no score": ({BETA: beta(score="null")}, "`score` is missing"),
    "a put-down in chapter-02": ({BETA: beta(points='["chapter-02"]')}, "point in chapter 2"),
    "a put-down as a mapping": ({BETA: beta(points="[5, ch 3: the ferry]")}, "point in chapter 3"),
    "a put-down alone": ({BETA: beta(points="1")}, "point in chapter 1"),
    "a put-down in two chapters": ({BETA: beta(points='["chapters 5 and 2"]')}, "in chapter 2"),
    "a put-down nowhere": ({BETA: beta(points='["the middle"]')}, "names no chapter"),
    "a put-down past the end": ({BETA: beta(points="[40]")}, "names no chapter"),
    "an unknown beta verdict": ({BETA: beta("ENGAGED")}, "PASS or REVISE"),
    "no provenance": ({BETA: beta(provenance="")}, "no provenance"),
    "a stamp of another verdict": (
        {BETA: beta(provenance="run_stamp: beta-reader REVISE 2025-03-01")},
        "says REVISE, but",
    ),
    "a stamp of another agent": (
        {BLIND: blind(provenance="run_stamp: writer ENGAGED 2025-03-01")},
        "names the agent writer",
    ),
    "a stamp from the future": (
        {BLIND: blind(provenance="run_stamp: blind-reader ENGAGED 2999-01-01")},
        "future",
    ),
    "a stamp of no real day": (
        {BLIND: blind(provenance="run_stamp: blind-reader ENGAGED 2025-02-30")},
        "not a real date",
    ),
    "a fallback stamp without the flag": ({BLIND: blind(provenance=FALLBACK)}, "not allowed"),
    "a transcript that only lists the verdicts": (
        {BLIND: blind(provenance=CITES), "work/run.txt": "Verdict: ENGAGED, STALLED or LOST"},
        "states no verdict",
    ),
    "a transcript that ends in another": (
        {BLIND: blind(provenance=CITES), "work/run.txt": "Verdict: ENGAGED\nHm.\nVerdict: LOST"},
        "last verdict is LOST",
    ),
    "a good stamp beside a missing transcript": (
        {BLIND: blind(provenance=f"run_stamp: blind-reader ENGAGED 2025-03-01\n{CITES}")},
        "missing",
    ),
    "a report as its own transcript": ({BLIND: blind(provenance=f"transcript: {BLIND}")}, "itself"),
    "a run id from nowhere": ({BLIND: blind(provenance="run_id: abc/def")}, "not in the journal"),
    "a blind verdict of lost": ({BLIND: blind("lost")}, "says LOST"),
    "a blind verdict of nonsense": ({BLIND: blind("SPLENDID")}, "ENGAGED, STALLED or LOST"),
    "a report with no frontmatter": ({BLIND: "ENGAGED\n"}, "gives no verdict"),
    "a verdict given twice": ({BLIND: blind(provenance="verdict: LOST")}, "given twice"),
    "two reports of one read": ({BLIND.replace("04", "4"): blind("LOST")}, "Two files"),
    "an outline with a BOM, never read": (
        {outline(2): "\ufeff---\r\napproved: true\r\npivotal: true\r\n---\r\n"},
        "Chapter 2 is pivotal",
    ),
    "a pivotal flag that means nothing": (
        {outline(2): "---\npivotal: maybe\n---\n"},
        "Chapter 2 is pivotal",
    ),
    "an outline that does not parse": ({outline(2): "---\npivotal: [\n---\n"}, "cannot be read"),
    "a pivotal chapter not yet written": (
        {outline(6): "---\npivotal: yes\n---\n"},
        "does not exist",
    ),
    "an outline not downloaded": ({"work/outline/.chapter-06.md.icloud": ""}, "not downloaded"),
    "a heading above an outline's frontmatter": ({outline(4): ("---", "# Plan\n---")}, "outside"),
    "fences that became dashes": ({outline(2): "—\npivotal: true\n—\n"}, "not with three hyphens"),
    "a heading above a chapter's frontmatter": ({chapter(2): ("---", "# Two\n---")}, "outside"),
    "a folder of matter misnamed": ({"manuscript/backmatter/thanks.md": "Thanks."}, "left out"),
    "a page read as frontmatter": (
        {"manuscript/front-matter/for.md": "---\nMum: love\n---"},
        "blank",
    ),
    "two unclosed %% notes": (
        {chapter(2): ("twice.", "twice. %% a\n\nProse.\n\n%% b")},
        "never closed",
    ),
    "a second put-down": ({BETA: beta(points='["4 (slow), 2 (dull)"]')}, "in chapter 2"),
    "a second put-down with reasons": (
        {BETA: beta(points='"ch 4: slow; ch 2: dull"')},
        "chapter 2",
    ),
    "a put-down with a hash": ({BETA: beta(points="#2")}, "in chapter 2"),
    "a cold-read id used again": ({COLD_READ: BLOCKER_LINE + FIXED + BLOCKER_LINE}, "CR-005"),
    "a cold-read issue reopened": (
        {COLD_READ: BLOCKER_LINE + FIXED + FIXED.replace("fixed", "reopened")},
        "CR-005",
    ),
    "triage in a comment": ({COLD_READ: f"{BLOCKER_LINE}<!--\n{FIXED}-->"}, "CR-005"),
    "a cold-read id typed loosely": (
        {COLD_READ: BLOCKER_LINE.replace("CR-005", "## CR 5:")},
        "CR-005",
    ),
    "a newer cold read misnamed": (
        {COLD_READ: "", "work/cold-reads/2026-03/cold-read.md": BLOCKER_LINE},
        "left out",
    ),
    "a newer cold read with its year last": (
        {COLD_READ: "", "work/cold-reads/03-2026/issues.md": BLOCKER_LINE},
        "CR-005",
    ),
    "a cold read with no date": ({"work/cold-reads/May/issues.md": BLOCKER_LINE}, "left out"),
    "a chapter not final": ({chapter(3): ("status: final", "status: accepted")}, "not final"),
    "a chapter's own pivotal flag": (
        {chapter(3): ("status:", "pivotal: true\nstatus:")},
        "is pivotal",
    ),
    "a chapter without word-count": ({chapter(3): ("word-count: 240\n", "")}, "lacks `word-count`"),
    "a chapter off its band": (
        {chapter(3): ("target: none", "target: 1000")},
        "allows 850 to 1,150",
    ),
    "a ledger finding": (
        {chapter(3): ("mentions: []", "mentions: [character-adda]")},
        "character-adda",
    ),
    "a placeholder": ({chapter(3): ("grey boats", "[TODO: colour] boats")}, "[TODO: colour]"),
    "a lone TK": ({chapter(3): ("grey boats", "TK boats")}, "placeholder"),
    "a placeholder in a title": ({chapter(3): ("Tide 3", "TK")}, "placeholder"),
    "a placeholder in the back matter": (
        {"manuscript/back-matter/thanks.md": "[VERIFY]"},
        "placeholder",
    ),
    "a cold-read BLOCKER beside its neighbour's triage": (
        {COLD_READ: f"{BLOCKER_LINE}CR-0051 | triage | fixed | done\n"},
        "CR-005 (BLOCKER)",
    ),
    "a cold-read issue in a table, not fixed": (
        {
            COLD_READ: '| CR-7 | 1:2 | Moderate | PACE | "fixed" | slow |\n'
            "| CR-7 | triage | not fixed |\n"
        },
        "CR-007 (MODERATE)",
    ),
    "a cold-read grade that is unknown": (
        {COLD_READ: BLOCKER_LINE.replace("BLOCKER", "FATAL")},
        "FATAL",
    ),
    "a critic's blocker": ({CRITIC: critic()}, "It repeats"),
    "a critic's loose quote": ({CRITIC: critic("Counted the grey … twice!")}, "It repeats"),
    "a critic's quote of a field": ({CRITIC: critic("pov: character-ada")}, "It repeats"),
    "a critic's blocker in Markdown": (
        {CRITIC[:-4] + "md": f"Notes\n```json\n[{critic()}]\n```\n"},
        "It repeats",
    ),
    "a critic's file that is cut short": ({CRITIC: critic()[:-9]}, "not valid JSON"),
    "a critic's severity that is unknown": (
        {CRITIC: critic(severity="fatal")},
        "`severity` is wrong",
    ),
    "axes that are a list": ({BETA: beta(axes="[8, 8, 8, 8, 8]")}, "five scores"),
    "an axis of 1": ({BETA: beta(score=6.6, axes=axes(1, 8, 8, 8, 8))}, "voice axis is 1, below"),
    "a put-down by an unnamed number": ({BETA: beta(points='["after 5 deaths"]')}, "names no"),
    "a put-down in a list of lists": ({BETA: beta(points="[[5, 2]]")}, "point in chapter 2"),
    "a chapter with no prose": ({chapter(6): "<!-- Later. -->"}, "Chapter 6 has no prose"),
    "a placeholder in the front matter": ({FRONT: "For TK."}, "placeholder"),
    "a blank page at the back": ({BACK: ""}, "blank"),
    "front matter that does not parse": ({FRONT: UNPARSED}, "for.md cannot be read"),
    "back matter that does not parse": ({BACK: UNPARSED}, "thanks.md cannot be read"),
    "matter that is not Markdown": ({BACK[:-2] + "docx": "Thanks."}, "left out of the book"),
    "two outlines of one chapter": ({outline(2).replace("02", "2"): ""}, "are both chapter 2"),
    "a misnamed outline": ({"work/outline/chapter two.md": "Plan."}, "left out"),
    "a copy of a report": ({BLIND.replace(".md", " (1).md"): blind("LOST")}, "left out"),
    "a conflict copy of the story": ({"kb/story (conflicted copy).md": "x"}, "conflict copy"),
    "a cold read that cannot be read": ({COLD_READ: b"a\0b"}, "issues.md cannot be read"),
    "a critic's blocker on a file that vellum does not check": (
        {CRITIC: critic("gone", file="notes.md"), "notes.md": "Notes."},
        "It repeats",
    ),
    "a critic's blocker on a chapter that cannot be read": (
        {CRITIC: critic("gone"), chapter(2): UNPARSED},
        "It repeats",
    ),
    "a critic's blocker on an entry that cannot be read": (
        {CRITIC: critic("gone", file=ADA), ADA: UNPARSED},
        "It repeats",
    ),
}
OPEN = {
    "as it is": {},
    "a mean of exactly 7.5": {BETA: beta(score=7.5, axes=axes(7, 7, 7.5, 8, 8))},
    "a score rounded by 0.05": {BETA: beta(score=8.05)},
    "verdicts in lower case": {BETA: beta("pass"), BLIND: blind("Engaged")},
    "later put-downs": {BETA: beta(points='[4, "chapter-05", "ch 4: like ch 2"]')},
    "a put-down with a scene and a page": {BETA: beta(points='["ch 4, scene 2, p. 3"]')},
    "a deadline in words": {"kb/story.md": ("author:", "deadline: 1 March 2027\nauthor:")},
    "a field's name in the prose": {chapter(3): ("twice.", "twice.\n\nStatus: final")},
    "triage above its issue": {COLD_READ: FIXED + BLOCKER_LINE},
    "STALLED": {BLIND: blind("STALLED")},
    "a transcript": {BLIND: blind(provenance=CITES), "work/run.txt": "Verdict: ENGAGED"},
    "an allowed fallback": {
        BLIND: blind(provenance=FALLBACK),
        "kb/project-config.json": '{"blind_gate_fallback": true}',
    },
    "LOST on a chapter that is not pivotal": {BLIND.replace("04", "02"): blind("LOST")},
    "a word-count that lags": {chapter(3): ("count: 240", "count: 12")},
    "a placeholder in a comment": {chapter(3): ("grey boats", "grey <!-- [TODO] TK --> boats")},
    "TK within a word": {chapter(3): ("grey boats", "ATKINS boats")},
    "a triaged cold read": {
        COLD_READ: f"{BLOCKER_LINE}\n\nCR-5 | triage | Accepted-Limitation | so be it\n"
    },
    "triage in the issue's own line": {COLD_READ: BLOCKER_LINE.replace("cut", "fixed")},
    "a MINOR issue": {COLD_READ: BLOCKER_LINE.replace("BLOCKER", "MINOR")},
    "an older cold read": {COLD_READ: BLOCKER_LINE, "work/cold-reads/2026-10/issues.md": "None.\n"},
    "a critic's warning": {CRITIC: critic(severity="warning")},
    "a critic's blocker whose quote has gone": {CRITIC: critic(quote="the red boats")},
    "litter": dict.fromkeys(
        ("manuscript/chapters/.DS_Store", "kb/characters/~$ada.md", chapter(1) + "~"), "x"
    ),
    "an axis of 10": {BETA: beta(score=8.4, axes=axes(10, 8, 8, 8, 8))},
    "a put-down of nowhere": {BETA: beta(points="Nowhere!")},
    "a put-down of never": {BETA: beta(points="never")},
    "a blind report's score, which nothing reads": {
        BLIND: blind().replace("\n", "\nscore: A\n", 1)
    },
    "a page that is only a title": {FRONT: "---\ntitle: For Mum\n---\n"},
    "a picture among the matter": {"manuscript/front-matter/map.png": "x"},
    "no exemptions yet": {"kb/exemptions.json": '{"schema_version": 1}'},
    "a put-down of null": {BETA: beta(points="[null]")},
}


@pytest.mark.parametrize("case", SHUT)
def test_the_export_stays_shut(book, case):
    edits, cause = SHUT[case]
    book.edit(edits)
    book.vouch()  # The author's word for a report opens nothing that is otherwise at fault.
    before = book.snapshot()
    done = book.json("export build --epub")
    assert done.code == 1
    assert done.data["ok"] is False
    assert [f for f in done.findings if cause in f["issue"] and f["fix"]], done.findings
    assert book.snapshot() == before
    assert book.json("readiness").keys == done.keys


@pytest.mark.parametrize("case", OPEN)
def test_the_export_opens(book, case):
    book.edit(OPEN[case])
    book.vouch()
    book.ok("readiness")
    book.ok("export build")
    assert "bridge 5x23" in book.read("export/manuscript.md")


@pytest.mark.parametrize("case", ["STALLED", "an allowed fallback"])
def test_a_weak_read_passes_with_a_warning(book, case):
    book.edit(OPEN[case])
    book.vouch()
    assert [f["severity"] for f in book.json("readiness").findings] == ["warning"]


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ({BLIND: UNPARSED}, "cannot be read"),
        ({BLIND: blind("SPLENDID")}, "ENGAGED, STALLED or LOST"),
        ({BLIND: "ENGAGED\n"}, "gives no verdict"),
        ({BLIND: blind("LOST")}, "says LOST."),
        ({BLIND: blind(provenance=FALLBACK)}, "not allowed"),
        ({BETA: beta(points='["the middle"]')}, "names no chapter."),
        ({BETA: beta(axes="null")}, "the axes lack voice"),
        ({BETA: beta(axes="null", points="[5]")}, "nobody read to the end"),
        ({BETA: beta(axes=axes(8, 8, 8, 8), points="[5]")}, "the axes lack reader"),
        ({BACK: UNPARSED}, "cannot be read"),
        ({chapter(6): "Short.", outline(6): "---\nverbatim: Long\n---"}, "not final"),
    ],
)
def test_one_fault_is_one_reason(book, edits, cause):
    book.edit(edits)
    book.vouch()
    found = [f for f in book.json("readiness").findings if "frontmatter:in" not in f["technique"]]
    assert [cause in finding["issue"] for finding in found] == [True]


@pytest.mark.parametrize(
    ("edits", "notes"),
    [
        ({}, ["read-unbound"] * 2),
        ({"work/critique-reports/my notes.txt": "x"}, ["read-unbound"] * 2),
        ({BLIND: "No verdict."}, ["read-unbound"]),
        ({BLIND: blind(provenance="")}, ["read-unbound"]),
        ({chapter(3): ("count: 240", "count: 12")}, [*["read-unbound"] * 2, "word-count-lag"]),
        ({FRONT: "For Zoë.".encode("cp1252")}, ["legacy-encoding", *["read-unbound"] * 2]),
    ],
)
def test_what_is_only_a_note(book, edits, notes):
    book.edit(edits)
    book.vouch()
    found = book.json("readiness").data["findings"]
    assert sorted(f["technique"] for f in found if f["severity"] == "note") == notes


@pytest.mark.parametrize(
    ("chapter_6", "first"),
    [("Short.", "placeholder"), ("", "chapter-empty"), (UNPARSED, "unreadable-file")],
)
def test_a_chapter_that_is_not_there_comes_before_polish(book, chapter_6, first):
    book.edit({chapter(6): chapter_6, chapter(3): ("grey boats", "TK boats")})
    done = book.json("readiness")
    assert done.findings[0]["technique"] == first
    assert done.data["checks"][0]["ok"] is False


def test_a_book_with_no_chapters_is_told_that_first(empty):
    empty.edit({"kb/story.md": "---\ntitle: TK\n---\n"})
    assert empty.json("readiness").findings[0]["technique"] == "no-chapters"


@pytest.mark.parametrize(
    ("edit", "fix"),
    [
        (("word-count: 240\n", ""), "Run `vellum wordcount 3 --write`."),
        (("mentions: []\n", ""), "for example `mentions: []`."),
        ("Bare prose.", "writes its frontmatter for you."),
    ],
)
def test_missing_fields_are_named_once_with_the_quickest_remedy(book, edit, fix):
    book.edit({chapter(3): edit})
    [finding] = [f for f in book.json("readiness").findings if f["key"] == "frontmatter:chapter-03"]
    assert finding["fix"].endswith(fix)


def test_every_item_is_shown_and_the_reads_come_after_the_prose(book):
    book.edit({BETA: beta("REVISE"), chapter(3): ("grey boats", "TK boats")})
    done = book.json("readiness")
    assert [check["ok"] for check in done.data["checks"]] == [True] * 2 + [False] + [True] * 4 + [
        False
    ]
    assert [f["technique"] for f in done.findings] == ["placeholder", "read-verdict"]


def test_the_ledgers_fields_and_the_exports_are_missed_apart(book):
    book.write(chapter(6), prose(6))
    found = [f["issue"] for f in book.json("readiness").findings if "lacks" in f["issue"]]
    assert [("`pov`" in issue, "`number`" in issue) for issue in found] == [
        (True, False),
        (False, True),
    ]


def test_a_broken_file_is_named_while_the_rest_is_checked(book):
    book.replace(chapter(2), "status: final", "status: final\nstatus: draft")
    book.replace(chapter(3), "mentions: []", "mentions: [character-zed]")
    found = {f["key"]: f["location"]["line"] for f in book.json("ledger check").findings}
    assert found == {"frontmatter:chapter-02-unreadable": 5, "canon:character-zed": 7}


@pytest.mark.parametrize("path", ["kb/project-config.json", "kb/exemptions.json"])
@pytest.mark.parametrize(
    "content",
    ['{"a": 1,\n', "", "[]", '{"schema_version": 9}', '{"word_band": "wide", "exemptions": 3}'],
)
@pytest.mark.parametrize(
    "command", ["readiness", "state rebuild", "dismiss a:b --reason r", "export build"]
)
def test_damaged_settings_stop_the_command_and_are_never_overwritten(book, path, content, command):
    book.write(path, content)
    before = book.snapshot()
    done = book.run(command)
    assert done.code == 2
    assert path in done.err
    assert book.snapshot() == before


def test_critics_findings_are_merged_worst_first(book):
    book.write(CRITIC + "l", f"{critic(severity='note')}\n{critic('crossed', 'warning')}\n")
    book.write(CRITIC, f'{{"findings": [{critic()}]}}')
    done = book.json("findings")
    assert (done.code, [f["severity"] for f in done.data["findings"]]) == (
        1,
        ["blocker", "warning"],
    )
    assert book.json("findings", CRITIC).findings == done.findings[:1]


def test_a_critics_blocker_stops_only_its_chapter_until_it_is_dismissed(book):
    book.write(CRITIC, critic())
    book.ok("chapter reopen 1-2")
    book.ok("chapter finalize 1")
    [key] = book.json("chapter accept 2").keys
    book.ok("dismiss", key, "--reason", "It is a refrain.")
    book.ok("chapter finalize 2")
    book.ok("readiness")


@pytest.mark.parametrize("path", [FRONT, BACK, outline(2), ADA])
def test_a_critics_blocker_on_another_page_stands_while_its_quote_does(book, path):
    book.edit({FRONT: "For Mum.\n", BACK: "Thanks.\n", CRITIC: critic("So very dull", file=path)})
    book.vouch()
    book.ok("readiness")
    book.append(path, "So very dull.")
    book.vouch()
    assert book.json("readiness").techniques == ["echo"]


def test_a_critics_blocker_points_to_the_chapters_real_file(book):
    book.write(CRITIC, critic(file="chapter-2.md"))
    assert book.json("readiness").findings[0]["location"]["file"] == chapter(2)
