"""A judge's findings, which stay open until that judge says that they are met."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.review.recording import Dispatch

_YES = regex(r"(?:met|yes|true)(?![^\W_]|\s?[|/])")
_NO = regex(r"(?:unmet|no|false|(?:not|partly|partially)(?: yet)?[ _-]met)(?![^\W_]|\s?[|/])")


class OpenFinding(NamedTuple):
    """Something that a judge wants mended."""

    key: str
    """Names it in the journal: the record that raised it, and its place there."""
    text: str
    line: int = 1


class _Asked(NamedTuple):
    findings: list[str] | None = None


def asked_about(sent: Dispatch) -> list[str]:
    """The keys of the open findings that a dispatch put to its judge, in order."""
    return sent.record.read(_Asked, within="details").findings or []


def asking_about(findings: Sequence[OpenFinding]) -> dict[str, list[str]]:
    """What a dispatch's `details` say of the open findings that it puts to its judge."""
    return {"findings": [finding.key for finding in findings]} if findings else {}


def labels(count: int) -> list[str]:
    """What a judge calls its open findings: O1, O2 and so on."""
    return [f"O{number}" for number in range(1, count + 1)]


def numbered(findings: Sequence[OpenFinding]) -> str:
    """The findings as a judge is shown them, one to a line."""
    pairs = zip(labels(len(findings)), findings, strict=True)
    return "\n".join(f"{label}. {finding.text}" for label, finding in pairs)


def read_answers(said: Iterable[tuple[str, str]]) -> dict[str, bool]:
    """Whether each finding is met, from labels with the words that follow them.

    Words that say neither are no answer. Of two answers to one finding, "unmet" stands.
    """
    met: dict[str, bool] = {}
    for label, words in said:
        if _NO.match(words.casefold()):
            met[label.upper()] = False
        elif _YES.match(words.casefold()):
            met.setdefault(label.upper(), True)
    return met


def keys_met(keys: Sequence[str], answers: Mapping[str, bool]) -> set[str]:
    """Those of the findings put to a judge that its answers say are met."""
    return {key for label, key in zip(labels(len(keys)), keys, strict=True) if answers.get(label)}


def still_open(raised: Sequence[OpenFinding], met: Container[str]) -> list[OpenFinding]:
    """The findings that are not met. One that was raised again counts once, as last raised."""
    latest = {finding.text: finding for finding in raised}
    return [finding for finding in latest.values() if finding.key not in met]
