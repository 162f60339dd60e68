"""`vellum style`."""

import glob
from collections.abc import Iterator, Mapping
from pathlib import Path

from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Block, Line, Result, Table, outcome_result
from vellum.core.checks.errors import VellumError
from vellum.core.formats.document import parse_document
from vellum.core.storage.files import Files, inside, read_given
from vellum.desks.book.cast.scans import ProseScans
from vellum.desks.book.model import layout
from vellum.desks.book.model.layout import BASELINE
from vellum.desks.book.proofing.baseline import drifts, load_baseline
from vellum.desks.book.proofing.measures import METRICS, Measures, measured, pooled, spoken_part
from vellum.desks.book.proofing.measuring import write_baseline
from vellum.desks.book.prose.scan import Scan
from vellum.desks.book.prose.text import Prose
from vellum.desks.registry import find_project

_HEADER = ("text", "words", "em-dash", "hedge", "stock", "dialogue", "ttr", "burstiness")
_KEY = (
    "em-dash, hedge and stock are counts in 1,000 words. – is unchecked: too short, or not English."
)


def _scans(call: Call, root: Path | None) -> Iterator[Scan]:
    typed: list[str] = call.args.files
    if not typed:
        yield from ProseScans(call.book).scans.values()
    for word in typed:
        paths = (
            [word] if call.path(word).exists() else sorted(glob.glob(word, root_dir=call.folder))
        )
        if root and not paths and "." not in word.replace("..", "") and "/" not in word:
            numbers = layout.select([word], call.book.chapters)
            yield from (ProseScans(call.book).scans[number] for number in numbers)
            continue
        for path in map(call.path, paths or [word]):
            name = (root and inside(root, str(path.absolute()))) or str(path)
            document = parse_document(read_given(path), name)
            yield Scan(document, Prose(document.body, document.body_line))


@command(
    "style stats",
    arg("files", "files or chapter numbers (default: every chapter)", nargs="*", metavar="FILE"),
    flag("--baseline", f"compare with {BASELINE}"),
    flag("--dialogue", "measure only what is spoken"),
    example="vellum style stats 1-3 work/drafts/ferry.md --baseline",
    personal=False,
)
def stats(call: Call) -> Result:
    """Measure dashes, hedges, stock phrases, dialogue, variety of words and sentence length."""
    root = find_project(call.folder, "book")
    files = call.book.files if root else Files(call.folder)
    language = call.book.story.language if root else "en"
    rates = _rates(call) if call.args.baseline else {}
    texts: dict[str, Measures] = {}
    for scan in _scans(call, root):
        if scan.document.problem:
            raise scan.document.problem
        measures = measured(files, scan, language)
        if call.args.dialogue:  # The share of dialogue stays that of the whole text.
            words, values = measured(files, spoken_part(scan), language)
            share = {n: v for n, v in measures.values.items() if n == "dialogue-ratio"}
            measures = Measures(words, {**values, **share})
        texts[scan.document.file] = measures
    total = pooled(texts.values())
    rows = [_row(name.removeprefix(f"{layout.CHAPTERS}/"), m) for name, m in texts.items()]
    rows += [_row("all", total)] if len(texts) > 1 else []
    view: list[Block] = [Table(_HEADER, rows, _HEADER[1:]), Line(_KEY, "quiet")]
    far = {name: list(drifts(measures, rates)) for name, measures in texts.items()}
    listing = [
        {"file": name, **_json(m), "drift": [drift.metric.name for drift in far[name]]}
        for name, m in texts.items()
    ]
    if rates:
        rows.append(["baseline", "", *_row("", Measures(0, rates))[2:]])
        lines = [Line(f"{name}: {drift}") for name, found in far.items() for drift in found]
        view += lines or [Line("Nothing lies far from the baseline.", "good")]
    return Result(
        True, view, (), {"files": listing, "total": _json(total), "baseline": rates or None}
    )


def _rates(call: Call) -> Mapping[str, float]:
    baseline = load_baseline(call.book.files)
    if baseline.problem:
        raise baseline.problem
    if not baseline.rates:
        fix = "Make one from chapters that sound like you: `vellum style baseline 1-3`."
        raise VellumError("The book has no measured baseline.", fix)
    return baseline.rates


def _row(name: str, measures: Measures) -> list[str]:
    shown = (metric.shown(measures.values.get(key)) for key, metric in METRICS.items())
    return [name, f"{measures.words:,}", *shown]


def _json(measures: Measures) -> dict[str, object]:
    values = {name: round(value, 3) for name, value in measures.values.items()}
    return {"words": measures.words, "metrics": dict.fromkeys(METRICS) | values}


@command(
    "style baseline",
    arg("chapters", "numbers or ranges that sound like you", nargs="+", metavar="CHAPTER"),
    example="vellum style baseline 1-3",
    personal=True,
)
def baseline(call: Call) -> Result:
    """Keep these chapters' measures as the baseline that `prose check` holds chapters to."""
    numbers = layout.select(call.args.chapters, call.book.chapters)
    return outcome_result(write_baseline(call.root, numbers))
