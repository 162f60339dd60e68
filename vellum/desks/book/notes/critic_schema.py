"""Validates one critic's finding against the shared schema."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import Finding, Location, Severity
from vellum.core.text.decoding import digest
from vellum.core.wording import slug
from vellum.desks.book.model import layout

_AnyCase = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)


class _Place(BaseModel):
    file: str = Field(min_length=1)
    line: int | None = Field(default=None, ge=0)
    quote: str | None = None


class _CriticFinding(BaseModel):
    audit: str = Field(min_length=1)
    technique: str = Field(min_length=1)
    severity: Annotated[Literal["note", "suggestion", "warning", "blocker"], _AnyCase]
    location: _Place
    issue: str = Field(min_length=1)
    fix: str | None = None
    confidence: Annotated[Literal["deterministic", "judgment"], _AnyCase] = "judgment"
    key: str | None = None


def to_finding(value: object, file: str, line: int) -> Finding:
    """Turns a critic's JSON object into a finding.

    Raises, naming `file` and `line`, if it is wrong.
    """
    try:
        found = _CriticFinding.model_validate(value)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        raise UnreadableError(
            f"A finding's `{'.'.join(map(str, error['loc']))}` is wrong: {error['msg']}.",
            "Give it audit, technique, severity, location (file, line, quote), issue and fix.",
            file=file,
            line=line,
        ) from None
    path = found.location.file.replace("\\", "/").removeprefix("./")
    quote = found.location.quote or ""
    try:
        chapter = layout.as_chapter(path)
    except ValueError:
        chapter = None
    identity = digest(f"{path}\n{' '.join((quote or found.issue).split())}")[:8]
    return Finding(
        audit=found.audit,
        technique=found.technique,
        severity=Severity[found.severity.upper()],
        location=Location(path, found.location.line or 1, quote),
        issue=found.issue,
        fix=found.fix or "",
        key=found.key or f"craft:{slug(found.technique)}-{identity}",
        confidence=found.confidence,
        scope=chapter,
        facts=identity,
        dismissible=True,
    )
