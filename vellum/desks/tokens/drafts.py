"""Exports of work in progress or of loose files. None of them needs a run, or a project."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from vellum.core.checks.errors import RefusedError, VellumError
from vellum.core.checks.finding import Finding, Location
from vellum.core.checks.gate import Check, Gate
from vellum.core.checks.outcome import Outcome
from vellum.core.checks.rule import rules_in
from vellum.core.formats.jsonfile import to_json_bytes
from vellum.core.storage.change import Change, changing, make_folder
from vellum.core.storage.files import Files
from vellum.core.storage.outputs import signed_page, write_output
from vellum.core.wording import counted, listed
from vellum.desks.tokens import layout
from vellum.desks.tokens.contract import ContractCheck, check_files, source_hash
from vellum.desks.tokens.export.documents import strict_document
from vellum.desks.tokens.export.formats import Exports, opening_of, refuse_unless_ours
from vellum.desks.tokens.export.sheet import REVIEWED, Stamp
from vellum.desks.tokens.model import STRICT
from vellum.desks.tokens.read import notation


def title_of(file: Path | str) -> str:
    path = Path(os.path.abspath(file))
    return path.parent.name if path.name == layout.TOKENS else path.name.partition(".")[0]


def unread_in(report: ContractCheck) -> tuple[Finding, ...]:
    """The findings about notation."""
    ids = {rule.id for rule in rules_in(notation)}
    return tuple(finding for finding in report.findings if finding.technique in ids)


@contextmanager
def _writing_in(folder: Path) -> Iterator[Change]:
    make_folder(folder)
    try:
        with changing(folder) as change:
            yield change
    except VellumError as error:
        error.file = error.file and (folder / error.file).as_posix()
        raise


def _write_drafts(
    folder: Path, contents: Mapping[str, bytes]
) -> tuple[tuple[str, ...], list[Finding]]:
    """Returns the paths written, and the findings that tell of copies kept."""
    kept: list[Finding] = []
    with _writing_in(folder) as change:
        for name, data in contents.items():
            if REVIEWED in (opening_of(change.files, name) or ""):
                cause = "It was handed off, and a draft never replaces a hand-off."
                raise VellumError(cause, "Choose another `--out`, or delete it.", file=name)
            refuse_unless_ours(change.files, name)
            kept += write_output(change, name, data)
    written = tuple((folder / name).as_posix() for name in contents)
    return written, [_seen_from_here(finding, folder) for finding in kept]


def _seen_from_here(finding: Finding, folder: Path) -> Finding:
    return finding._replace(location=Location((folder / finding.location.file).as_posix()))


def _refuse_unless(*checks: Check) -> Gate:
    gate = Gate("build", checks)
    if not gate.is_open:
        raise RefusedError("Nothing was written.", gate)
    return gate


def build(files: Files, report: ContractCheck, formats: Sequence[str], out: Path) -> Outcome:
    _refuse_unless(report.check)
    exports = Exports(
        report, Stamp(source_hash(files, report.paths), False), title_of(report.paths[0])
    )
    gate = _refuse_unless(report.check, exports.check(formats))
    written, kept = _write_drafts(out, exports.files(formats))
    message = f"Built {counted(report.token_count, 'token')}, marked “not reviewed”."
    return Outcome(message, written, (*kept, *gate.findings))


def preview(files: Files, report: ContractCheck, out: Path) -> Outcome:
    """A page is written despite errors, since seeing a failure helps to mend it."""
    from vellum.desks.tokens.export.specimen import specimen

    if not report.themes:
        _refuse_unless(report.check)
    page = specimen(
        report, Stamp(source_hash(files, report.paths), False), title_of(report.paths[0])
    )
    written, kept = _write_drafts(
        out, {"specimen.html": signed_page(page.encode(errors="replace"))}
    )
    return Outcome(f"Open {written[0]} in a browser.", written, (*kept, *report.findings))


def import_tokens(report: ContractCheck, out: Path, theme_name: str | None) -> Outcome:
    """Write the tokens as one new file in the strict notation."""
    unread = unread_in(report)
    _refuse_unless(report.check._replace(title="Every token can be read", findings=unread))
    themes = [t for t in report.themes if theme_name is None or t.name == theme_name]
    if len(themes) != 1:
        names = listed((theme.name for theme in report.themes if theme.name), "or")
        fix = f"Use `--theme` with {names}." if names else "Leave out `--theme`."
        raise VellumError("A strict file holds one theme, and none was chosen.", fix)
    target = out / layout.TOKENS if out.is_dir() else out
    with _writing_in(target.parent) as change:
        if (change.staged(target.name) or b"").strip() not in (b"", b"{}"):
            raise VellumError("It already exists.", "Move it away first.", file=target.name)
        change.edit(target.name, to_json_bytes(strict_document(themes[0], report.config)))
    message = f"Imported {counted(len(themes[0].tokens), 'token')}."
    colors = (token.color for token in themes[0].tokens.values())
    if inexact := sum(not color.has_exact_hex for color in colors if color):
        message += f" {counted(inexact, 'colour')} became the nearest hex."
    left = check_files(Files(Path()), [target.as_posix()], None, is_design=True, profile=STRICT)
    if not left.check.passed:
        errors = counted(len(left.check.failures), "error")
        message += f" As a design it has {errors}: `vellum tokens check --profile strict {target}`."
    return Outcome(message, (target.as_posix(),))
