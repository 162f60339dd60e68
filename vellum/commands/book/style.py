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
    """Yields the texts that the arguments name: files, patterns or chapter numbers."""
    typed: list[str] = call.args.files
    if not typed:
        yield from ProseScans(call.book).scans.values()
    for word in typed:
        paths = _matching_paths(call, word)
        if root and not paths and not _looks_like_a_path(word):
            numbers = call.chapter_numbers([word])
            yield from (ProseScans(call.book).scans[number] for number in numbers)
            continue
        for path in map(call.path, paths or [word]):
            name_in_book = inside(root, str(path.absolute())) if root else None
            document = parse_document(read_given(path), name_in_book or str(path))
            yield Scan(document, Prose(document.body, document.body_line))


def _matching_paths(call: Call, word: str) -> list[str]:
    if call.path(word).exists():
        return [word]
    return sorted(glob.glob(word, root_dir=call.folder))


def _looks_like_a_path(word: str) -> bool:
    """Whether it has a slash or a dot. Two dots do not count, since `1..3` is a range."""
    return "/" in word or "." in word.replace("..", "")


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
    rates = _baseline_rates(call) if call.args.baseline else {}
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
    if len(texts) > 1:
        rows.append(_row("all", total))
    if rates:
        rows.append(["baseline", "", *_metric_cells(rates)])
    view: list[Block] = [Table(_HEADER, rows, _HEADER[1:]), Line(_KEY, "quiet")]
    drifted = {name: list(drifts(measures, rates)) for name, measures in texts.items()}
    listing = [
        {"file": name, **_json(m), "drift": [drift.metric.name for drift in drifted[name]]}
        for name, m in texts.items()
    ]
    if rates:
        lines = [Line(f"{name}: {drift}") for name, found in drifted.items() for drift in found]
        view += lines or [Line("Nothing lies far from the baseline.", "good")]
    data = {"files": listing, "total": _json(total), "baseline": rates or None}
    return Result(True, view, data=data)


def _baseline_rates(call: Call) -> Mapping[str, float]:
    baseline = load_baseline(call.book.files)
    if baseline.problem:
        raise baseline.problem
    if not baseline.rates:
        opening = "printed:1-3" if call.book.printed.differ else "1-3"
        fix = f"Make one from chapters that sound like you: `vellum style baseline {opening}`."
        raise VellumError("The book has no measured baseline.", fix)
    return baseline.rates


def _row(name: str, measures: Measures) -> list[str]:
    return [name, f"{measures.words:,}", *_metric_cells(measures.values)]


def _metric_cells(values: Mapping[str, float]) -> list[str]:
    return [metric.shown(values.get(key)) for key, metric in METRICS.items()]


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
    numbers = call.chapter_numbers(call.args.chapters)
    return outcome_result(write_baseline(call.root, numbers))
