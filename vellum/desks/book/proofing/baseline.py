"""`kb/styles/baseline.md`: the author's own rates, and how far from them is far."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.formats.document import Document, load_document
from vellum.core.formats.field_reader import FieldReader
from vellum.core.formats.fields import as_count, as_flag
from vellum.core.storage.files import Files
from vellum.desks.book.model.clock import table_cells
from vellum.desks.book.model.layout import BASELINE
from vellum.desks.book.proofing.measures import METRICS, Measures, Metric

SCHEMA_VERSION = 1
SHORTEST = 1000
"""A chapter of fewer words says too little about its style."""
_TIMES = 3
_CHANCE = 4
"""Standard deviations by which a count must also pass what chance would give."""
_LEEWAY = {"dialogue-ratio": 0.6, "ttr": 0.1}
_TIMES_AS_EVEN = 1.8


class Baseline(NamedTuple):
    """The baseline file as read. `rates` is empty if it is missing, damaged or not measured."""

    document: Document
    rates: Mapping[str, float] = {}
    lines: Mapping[str, int] = {}
    """The line of each metric's row, also of one that is blank."""
    problem: UnreadableError | None = None


class Drift(NamedTuple):
    """A measure on which a chapter is far from the baseline."""

    metric: Metric
    value: float
    usual: float

    def __str__(self) -> str:
        value, usual = self.metric.shown(self.value), self.metric.shown(self.usual)
        unit = " in 1,000 words" if self.metric.is_rate else ""
        return f"{self.metric.label} {value}{unit} (usually {usual})"


def load_baseline(files: Files) -> Baseline:
    if not files.has(BASELINE):
        return Baseline(Document(BASELINE))
    return files.load(BASELINE, _load)


def _load(files: Files, path: str) -> Baseline:
    document = load_document(files, path)
    read = FieldReader(document)
    rates = {}
    lines = {}
    problem = document.problem
    if read.get("schema-version", as_count, SCHEMA_VERSION) > SCHEMA_VERSION:
        problem = UnreadableError("It is from a newer vellum.", "Upgrade vellum.", file=path)
    for number, line in enumerate(document.body.split("\n"), document.body_line):
        name, *others = table_cells(line)
        typed = others[0] if others else ""
        metric = METRICS.get(name.lower()) if "|" in line else None
        if metric is None:
            continue
        lines[metric.name] = number
        if (rate := _rate(typed, metric)) is not None:
            rates[metric.name] = rate
        elif typed.strip("-–— "):
            expected = "a number, such as 2.5" if metric.is_rate else "a ratio, such as 0.45"
            cause = f"The rate of {metric.name} is “{typed}”."
            fix = f"It should be {expected}."
            problem = problem or UnreadableError(cause, fix, file=path, line=number)
    is_measured = read.get("measured", as_flag, True) and not problem
    return Baseline(document, rates if is_measured else {}, lines, problem)


def _rate(typed: str, metric: Metric) -> float | None:
    """Reads a cell such as `2.5`, `0,45` or `45%`. None if it is no value for this metric."""
    number = re.fullmatch(r"(\d{0,4}[.,]?\d{1,20}) ?(%?)", typed)
    if not number:
        return None
    rate = float(number[1].replace(",", "."))
    is_percentage = bool(number[2])
    if is_percentage and metric.is_rate:
        return None
    if is_percentage:
        rate /= 100
    is_share = metric.name in ("dialogue-ratio", "ttr")
    return None if is_share and rate > 1 else rate


def drifts(measures: Measures, rates: Mapping[str, float]) -> Iterator[Drift]:
    """Yields each measure that is far from its usual rate. A short chapter has none."""
    if measures.words < SHORTEST:
        return
    for name, usual in rates.items():
        value = measures.values.get(name)
        if value is not None and _is_far(METRICS[name], value, usual, measures.words):
            yield Drift(METRICS[name], value, usual)


def _is_far(metric: Metric, value: float, usual: float, words: int) -> bool:
    low, high = sorted((value, usual))
    if metric.name in _LEEWAY:
        return high - low > _LEEWAY[metric.name]
    if not metric.is_rate:
        return high > max(low * _TIMES_AS_EVEN, low + 0.2)
    found, expected = value * words / 1000, usual * words / 1000
    return high > low * _TIMES and abs(found - expected) > _CHANCE * math.sqrt(expected + 0.5)
