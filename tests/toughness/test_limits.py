"""Each stated limit is refused by the real command, under a cap on memory and processor time."""

import json
import re
import zipfile
from collections.abc import Callable
from typing import NamedTuple

import pytest

from tests.board import boards
from tests.book import readers
from tests.book.formats import picture
from tests.plan import plans
from tests.support import BETA, REPO, chapter
from tests.tokens.designs import token
from tests.toughness.caps import MOST_MEMORY, capped
from vellum.core import limits

MB = limits.MEGABYTE


class Case(NamedTuple):
    limit: str
    """Its name in `core.limits`."""
    said: str
    """How the refusal and the manual both put it."""
    line: str
    prepare: Callable = lambda book: None
    code: int = 2
    page: str = ""
    """The file that holds the refusal, if it is not printed."""


def writing(path, content):
    return lambda book: book.write(path, content() if callable(content) else content)


def sparse(*paths, size=4096 * MB):
    def prepare(book):
        for path in paths:
            book.write(path, "")
            with book.path(path).open("r+b") as file:
                file.truncate(size)

    return prepare


def crowded(*folders):
    def prepare(book):
        book.write("empty", "")
        for folder in map(book.path, folders):
            folder.mkdir(parents=True, exist_ok=True)
            for number in range(limits.PROJECT_FILES // len(folders) + 1):
                (folder / f"{number}.md").hardlink_to(book.path("empty"))

    return prepare


def bomb(name):
    def prepare(book):
        with zipfile.ZipFile(book.path(name), "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("word/document.xml", "<a/>")
            archive.getinfo("word/document.xml").file_size = 4000 * MB

    return prepare


def fields(text):
    return writing(chapter(2), f"---\n{text}\n---\nWords.\n")


def aliases(levels, copies):
    rows = (f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * copies)}]\n" for n in range(levels))
    return "a0: &a0 [ha]\n" + "".join(rows)


def tokens(document):
    return writing("in.json", json.dumps(document))


def doubling_groups(levels, copies):
    groups = {f"g{n + 1}": {k: {"$extends": f"{{g{n}}}"} for k in copies} for n in range(levels)}
    return {"g0": {"gap": token("dimension", "1px")}, **groups}


def doubling_values(kind, value):
    return {
        "t0": token(kind, "ha"),
        **{f"t{n + 1}": token(kind, value(f"{{t{n}}}")) for n in range(40)},
    }


def nested_sets(depth, each):
    """A resolver in which every set takes in the next, so many times."""
    sets = {f"s{n}": {"sources": [{"$ref": f"#/sets/s{n + 1}"}] * each} for n in range(depth)}
    sets[f"s{depth}"] = {"sources": []}
    resolver = {"version": "2025.10", "sets": sets, "resolutionOrder": [{"$ref": "#/sets/s0"}]}
    return writing("in.json", lambda: json.dumps(resolver))


def _deep_binder(book):
    opening = '<BinderItem UUID="a" Type="DraftFolder"><Title>A</Title><Children>'
    binder = opening * 5000 + "</Children></BinderItem>" * 5000
    book.write(
        "a.scriv/a.scrivx", f"<ScrivenerProject><Binder>{binder}</Binder></ScrivenerProject>"
    )


def _embedding(levels, copies=1):
    def prepare(book):
        for n in range(levels):
            book.write(f"vault/n{n}.md", "It rained.\n\n" + f"![[n{n + 1}]]\n\n" * copies)
        book.write(f"vault/n{levels}.md", "It stopped.\n")

    return prepare


def _sources(book):
    for name in "abc":
        book.write(f"notes/{name}.md", b"word " * (3 * MB))


_THEMES = [
    {"name": f"{group}-{name}", "group": str(group), "selectedTokenSets": {"base": "enabled"}}
    for group in range(40)
    for name in "ab"
]
_ENDLESS = readers.python("while True: print('word ' * 9999)").replace("'", "'\\''")
_DEEP = "[" * 1_000_000
_BIG_REPLY = writing("big.md", lambda: b"word\n" * 4 * MB)
_REVIEW = "tokens record vein-reader --reader Sam big.md"


def _design_and(prepare):
    return lambda book: (book.ok("tokens start ferry --request Ferry"), prepare(book))


def board_with(pages):
    return lambda book: boards.small_board(book.root).put(pages() if callable(pages) else pages)


def chart(limit, said, rows):
    """The canvas is still drawn, and says why the chart is not."""
    page = "# Map\n\n```mermaid\nflowchart LR\n" + "\n".join(rows) + "\n```\n"
    return Case(limit, said, "board canvas", board_with({"output/map.md": page}), 0, boards.CANVAS)


CASES = [
    Case("FILE_BYTES", "32 MB", "readiness", sparse(chapter(2))),
    Case("FILE_BYTES", "32 MB", "import big.txt --into new", sparse("big.txt")),
    Case("FILE_BYTES", "32 MB", "tokens check big.json", sparse("big.json")),
    Case("FILE_BYTES", "32 MB", "tokens start ferry --request Ferry --source notes", _sources),
    Case("FILE_BYTES", "32 MB", "plan check big.md", sparse("big.md")),
    Case("PROJECT_FILES", "50,000 files", "ledger check", crowded("kb/props", "kb/questions")),
    Case("PROJECT_FILES", "50,000 files", "import in --into new", crowded("in/a", "in/b")),
    Case("FRONTMATTER_BYTES", "256 KB", "readiness", fields("a: " + "x" * 8 * MB)),
    Case("FRONTMATTER_BYTES", "256 KB", "readiness", fields(aliases(30, 9))),
    Case("FRONTMATTER_DEPTH", "32 levels", "readiness", fields("a: " + _DEEP[:200_000])),
    Case("FRONTMATTER_DEPTH", "32 levels", "chapter reopen 2", fields(aliases(600, 1))),
    Case("JSON_DEPTH", "64 levels", "status", writing("kb/project-config.json", _DEEP)),
    Case("JSON_DEPTH", "64 levels", "findings", writing("work/critique-reports/a.json", _DEEP)),
    Case("JSON_DEPTH", "64 levels", "tokens check in.json", writing("in.json", _DEEP)),
    Case("JSON_DEPTH", "64 levels", "tokens check in.json", tokens(doubling_groups(2000, "a"))),
    Case("TOML_BYTES", "256 KB", "wordcount", writing("kb/genres.toml", "#\n" * MB)),
    Case("TOML_DEPTH", "32 levels", "wordcount", writing("kb/genres.toml", "a." * 99_999 + "a=1")),
    Case("REPLY_BYTES", "2 MB", f"read run beta --command '{_ENDLESS}'"),
    Case("REPLY_BYTES", "2 MB", _REVIEW, _design_and(_BIG_REPLY)),
    Case("REPLY_BYTES", "2 MB", "read record beta --reader Sam big.md", _BIG_REPLY),
    Case(
        "FILE_BYTES",
        "32 MB",
        "board check",
        lambda book: (board_with({})(book), sparse(boards.LOGS)(book)),
    ),
    Case("YAML_BYTES", "2 MB", "team check big.yaml", writing("big.yaml", "a: b\n" * MB)),
    Case("YAML_BYTES", "2 MB", "team check big.yaml", writing("big.yaml", aliases(30, 9))),
    Case(
        "FRONTMATTER_DEPTH", "32 levels", "team check big.yaml", writing("big.yaml", "a: " + _DEEP)
    ),
    chart("CHART_NODES", "200", map("n{}".format, range(5000))),
    chart("CHART_ARROWS", "400", [" --> ".join([" & ".join(map("n{}".format, range(150)))] * 9)]),
    chart("CHART_DEPTH", "16", map("subgraph s{}".format, range(3000))),
    chart("CHART_CHARACTERS", "50,000 characters", ["a --> b"] * 9999),
    Case(
        "CSS_DEPTH",
        "32 levels",
        "board canvas --css docs/design-harness/a.css --out a.html",
        board_with({"a.css": _DEEP[:99_999]}),
        code=1,
    ),
    Case("HTML_DEPTH", "200 levels", "import a.html --into new", writing("a.html", "<b>" * 99_999)),
    Case("DOCUMENT_BYTES", "128 MB", "import a.odt --into new", sparse("a.odt")),
    Case("DOCUMENT_BYTES", "128 MB", "import a.rtf --into new", sparse("a.rtf")),
    Case("RTF_DEPTH", "100", "import a.rtf --into new", writing("a.rtf", "{\\rtf1" + "{" * MB)),
    Case("BINDER_DEPTH", "32 levels", "import a.scriv --into new", _deep_binder),
    Case("EMBEDS", "5,000 notes", "import vault/n0.md --into new", _embedding(6, copies=9)),
    Case("EMBED_DEPTH", "too deep", "import vault/n0.md --into new", _embedding(12), code=0),
    Case("NEW_CHAPTERS", "1,000", "chapter new 6-99999999"),
    Case("UNPACKED_BYTES", "256 MB", "import big.docx --into new", bomb("big.docx")),
    Case("UNPACKED_BYTES", "256 MB", "import big.epub --into new", bomb("big.epub")),
    Case("TOKENS", "250,000 tokens", "tokens check in.json", tokens(doubling_groups(40, "ab"))),
    Case("REF_DEPTH", "32", "tokens check in.json", nested_sets(40, 1), code=1),
    Case("RESOLVER_SOURCES", "10,000 sources", "tokens check in.json", nested_sets(30, 2)),
    Case("THEMES", "256", "tokens check in.json", tokens({"base": {}, "$themes": _THEMES})),
    Case(
        "TOKEN_ITEMS",
        "100",
        "tokens check in.json",
        tokens(doubling_values("fontFamily", lambda alias: [alias, alias])),
        code=1,
    ),
    Case(
        "TOKEN_CHARACTERS",
        "4,096 characters",
        "tokens check in.json",
        tokens(doubling_values("string", lambda alias: f"{alias} {alias}")),
        code=1,
    ),
    Case(
        "PLAN_CHARACTERS",
        "1,000,000 characters",
        "plan check big.md",
        writing("big.md", lambda: plans.TEXT * 20_000),
    ),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.limit}-{case.line[:14]}")
def test_input_past_a_limit_is_refused(book, case):
    case.prepare(book)
    code, said = capped(book, case.line)
    said = book.read(case.page) if case.page else said
    assert code == case.code, said[:500]
    assert case.said in said, said[:500]


def test_a_hook_refuses_a_write_past_the_limit(book):
    given = {"file_path": chapter(2), "content": "word " * 7 * MB}
    event = {"hook_event_name": "PreToolUse", "tool_name": "Write", "tool_input": given}
    code, said = capped(book, "hook", json.dumps(event).encode())
    assert code == 2, said
    assert "32 MB" in said, said


def test_a_transcript_may_be_larger_than_the_memory(book):
    sparse("run.log", size=MOST_MEMORY + MB)(book)
    with book.path("run.log").open("a") as log:
        log.write("\nVerdict: PASS\n")
    book.replace(BETA, "run_stamp:", "transcript: run.log\nrun_stamp:")
    for line in ("read adopt beta", "readiness"):
        code, said = capped(book, line)
        assert code == 0, said


def test_a_canvas_holds_only_the_images_that_fit(book):
    page = "# Map\n\n" + " ".join(f"![{name}]({name}.png)" for name in "abcde")
    board_with({"output/map.md": page})(book)
    for name in "abcde":
        book.write(f"{boards.HOME}/output/{name}.png", picture().ljust(4 * MB, b"\0"))
    code, said = capped(book, "board canvas")
    assert (code, book.read(boards.CANVAS).count("data:image/png")) == (0, 2), said


def test_every_limit_is_tried_and_is_in_the_manual():
    names = {name for name in vars(limits) if name.isupper()} - {"MEGABYTE"}
    assert names == {case.limit for case in CASES} | {"CANVAS_IMAGE_BYTES"}
    table = (REPO / "docs/commands.md").read_text(encoding="utf-8").partition("## Limits")[2]
    assert [case for case in CASES if case.said not in table] == []
    stated = set(re.findall(r"\d[\d,]*\d", table))
    assert stated <= {case.said.split()[0] for case in CASES} | {"10"}
