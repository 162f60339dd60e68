"""The manifest as a page for people to read."""

from collections.abc import Iterator, Sequence
from typing import Any

from vellum.core.storage.outputs import PRIVATE
from vellum.desks.book.edition.edition import DRAFT
from vellum.desks.book.export.manifest import ExportManifest, ManifestBase
from vellum.desks.book.model.layout import chapter_id
from vellum.desks.book.prose.markdown import one_line, table

_WAYS = {"round": "gave a verdict", "editor": "as editor", "changes": "read the changes in"}


def manifest_markdown(manifest: ManifestBase) -> bytes:
    """The manifest as Markdown. A public one lists only the outputs."""
    passed = "The book passed readiness." if manifest.ready else "The book did not pass readiness."
    notice = f"**{manifest.notice}.** " if manifest.notice else ""
    ungated = "This copy is ungated. " if manifest.kind == DRAFT else ""
    pieces = [
        f"# Export manifest: {one_line(manifest.title)}",
        f"{notice}{ungated}{passed} "
        f"{manifest.words:,} words, built {manifest.built_at} by vellum {manifest.vellum}.",
    ]
    if isinstance(manifest, ExportManifest):
        pieces.insert(0, f"**{PRIVATE}**")
        tables = list(_tables(manifest))
    else:
        tables = [("Outputs", ["file", "sha256"], list(manifest.outputs.items()))]
    for title, header, rows in tables:
        if rows:
            pieces += [f"## {title}", table(header, rows)]
    return ("\n\n".join(pieces) + "\n").encode(errors="replace")


def _verdict(read: dict[str, Any]) -> str:
    verdict: str = read["verdict"] or "no report"
    if awaited := read.get("awaited"):
        back = len(awaited["back"])
        return f"{verdict} ({back} of {back + len(awaited['out'])} back)"
    return verdict


def _scores(answer: dict[str, Any]) -> str:
    if answer["overall"]:
        return f"one overall mark: {max(answer['axes'].values()):g}"
    return ", ".join(f"{name} {score:g}" for name, score in answer["axes"].items())


def _shares(coverage: dict[str, Any]) -> Iterator[tuple[str, str, str]]:
    """Who covers how much of the text, and how."""
    shares = [(each["reader"], _WAYS[each["way"]], each["words"]) for each in coverage["readers"]]
    shares += [
        ("the author", "carried", coverage["carried"]),
        ("nobody", "unread", coverage["unread"]),
    ]
    return ((who, how, f"{n:,} of {coverage['words']:,}") for who, how, n in shares if n)


def _tables(
    manifest: ExportManifest,
) -> Iterator[tuple[str, Sequence[str], list[Sequence[object]]]]:
    """Yields the title, the header and the rows of each table."""

    def yes(flag: object) -> str:
        return "yes" if flag else "no"

    def chapter(number: int | None) -> str:
        """A chapter as printed. One that an excerpt leaves out is known by its file."""
        if number is None:
            return ""
        is_renumbered = any(name != str(each) for each, name in printed.items())
        return printed.get(number, chapter_id(number) if is_renumbered else str(number))

    printed = {c.number: c.printed or str(c.number) for c in manifest.chapters}
    reads = [(f"{r['kind']} {chapter(r['chapter'])}".strip(), r) for r in manifest.reads]

    def each(field: str) -> Iterator[tuple[str, dict[str, Any]]]:
        """The items of a list in every read. An earlier release's manifest lacks some lists."""
        return ((name, item) for name, read in reads for item in read.get(field, ()))

    yield "Still open", ["finding"], [[issue] for issue in manifest.open_findings]
    yield (
        "Chapters",
        ["chapter", "title", "words", "status", "outline approved", "pivotal", "blind verdict"],
        [
            [
                chapter(c.number),
                c.title,
                c.words,
                c.status,
                yes(c.outline_approved),
                yes(c.pivotal),
                c.blind_verdict,
            ]
            for c in manifest.chapters
        ],
    )
    yield (
        "Reads",
        ["read", "verdict", "reader", "date", "records", "binding", "tries"],
        [
            [
                name,
                _verdict(r),
                r["reader"],
                r["date"],
                ", ".join(r["records"]).replace("fallback", "fallback (weaker than a blind read)"),
                (r["binding"] or "") + (" (adopted by the author)" if r["adopted"] else ""),
                ", ".join(t["verdict"] or t["known_by"] for t in r["tries"]),
            ]
            for name, r in reads
        ],
    )
    yield (
        "Whose verdicts count",
        ["read", "reader", "date", "verdict", "scores"],
        [
            [name, each["reader"], each["date"], each["verdict"], _scores(each)]
            for name, r in reads
            if r.get("round") and not r["round"]["lapsed"]
            for each in r["round"]["readers"]
        ],
    )
    yield (
        "Who read what",
        ["read", "who", "how", "words as they now stand"],
        [[name, *row] for name, r in reads if r.get("coverage") for row in _shares(r["coverage"])],
    )
    yield (
        "Set aside by the author",
        ["read", "reader", "only on chapter", "date", "reason"],
        [
            [name, s["reader"], chapter(s["chapter"]) or None, s["date"], s["reason"]]
            for name, s in each("set_aside")
        ],
    )
    yield (
        "Readers renamed",
        ["date", "from", "to"],
        [[r["date"], r["old"], r["new"]] for _, r in each("renamed")],
    )
    yield (
        "Verdicts carried over a change",
        ["read", "date", "reason"],
        [[name, carry["date"], carry["reason"]] for name, carry in each("carried")],
    )
    yield (
        "Packets",
        ["read", "reader", "issued", "re-read", "answered"],
        [
            [n, p["reader"], p["date"], yes(p["reread"]), yes(p["answered"])]
            for n, p in each("packets")
        ],
    )
    yield (
        "Answers",
        ["read", "reader", "date", "verdict", "re-read", "binding", "counted"],
        [
            [
                n,
                a["reader"],
                a["date"],
                a["verdict"],
                yes(a["reread"]),
                a["binding"],
                yes(a["counted"]),
            ]
            for n, a in each("answers")
        ],
    )
    yield (
        "Dismissals",
        ["key", "chapter", "date", "in effect", "reason"],
        [
            [d.key, chapter(d.chapter) or None, d.dismissed_at, yes(d.in_effect), d.reason]
            for d in manifest.dismissals
        ],
    )
    yield "Outputs", ["file", "sha256"], list(manifest.outputs.items())
    yield "Inputs", ["file", "sha256"], list(manifest.inputs.items())
