"""Exports of work in progress or of loose files. None of them needs a run, or a project."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from vellum.core.checks.errors import RefusedError, VellumError
from vellum.core.checks.finding import Finding
from vellum.core.checks.gate import Check, Gate
from vellum.core.checks.outcome import Outcome
from vellum.core.checks.rule import rules_in
from vellum.core.formats.jsonfile import to_json_bytes
from vellum.core.storage.change import Change, changing, make_folder
from vellum.core.storage.files import Files
from vellum.core.storage.outputs import KEPT, keep_replaced, signed_page
from vellum.core.wording import as_typed, counted, listed
from vellum.desks.tokens import layout
from vellum.desks.tokens.contract import ContractCheck, check_files, source_hash
from vellum.desks.tokens.export.documents import strict_document
from vellum.desks.tokens.export.formats import Exports, opening_of, refuse_unless_ours
from vellum.desks.tokens.export.sheet import REVIEWED, Stamp
from vellum.desks.tokens.model import Profile, Theme
from vellum.desks.tokens.read import file_rules, notation


def title_of(file: Path | str) -> str:
    """Names a set of tokens after its file, or after its folder if the file is `tokens.json`."""
    path = Path(os.path.abspath(file))
    return path.parent.name if path.name == layout.TOKENS else path.name.partition(".")[0]


def notation_findings(report: ContractCheck) -> tuple[Finding, ...]:
    """Returns the findings about how tokens are written, as opposed to what a design needs."""
    ids = {rule.id for rule in (*rules_in(notation), *rules_in(file_rules))}
    return tuple(finding for finding in report.findings if finding.technique in ids)


@contextmanager
def _writing_in(folder: Path) -> Iterator[Change]:
    """Opens a change in a folder, made if need be. An error's file is named with that folder."""
    make_folder(folder)
    try:
        with changing(folder) as change:
            yield change
    except VellumError as error:
        if error.file:
            error.file = (folder / error.file).as_posix()
        raise


def _write_drafts(
    folder: Path, contents: Mapping[str, bytes], home: Path
) -> tuple[tuple[str, ...], list[Finding]]:
    """Writes the files. Returns their paths, and a finding for each edited file that was kept.

    Its copy goes under `home`: the project, or else the folder in which the command was run.
    """
    kept: list[Finding] = []
    store = (home.resolve() / KEPT).as_posix()
    with _writing_in(folder) as change:
        # A change is finished after a kill only within its folder, so the copies go ahead of it.
        copies = Change(folder)
        for name, data in contents.items():
            if REVIEWED in (opening_of(change.files, name) or ""):
                cause = "It was handed off, and a draft never replaces a hand-off."
                raise VellumError(cause, "Choose another `--out`, or delete it.", file=name)
            refuse_unless_ours(change.files, name)
            kept += keep_replaced(copies, name, data, keep_in=store)
            change.write(name, data)
        copies.commit()
    return tuple((folder / name).as_posix() for name in contents), kept


def _draft_stamp(files: Files, report: ContractCheck) -> Stamp:
    return Stamp(source_hash(files, report.paths), reviewed=False)


def _refuse_unless(*checks: Check) -> Gate:
    gate = Gate("build", checks)
    if not gate.is_open:
        raise RefusedError("Nothing was written.", gate)
    return gate


def build(
    files: Files, report: ContractCheck, formats: Sequence[str], out: Path, home: Path
) -> Outcome:
    """Writes the exports, marked "not reviewed". Refuses tokens that break the contract."""
    _refuse_unless(report.check)
    exports = Exports(report, _draft_stamp(files, report), title_of(report.paths[0]))
    gate = _refuse_unless(report.check, exports.check(formats))
    present = exports.present(Files(out), "", formats)
    written, kept = _write_drafts(out, exports.files(formats, present), home)
    message = f"Built {counted(exports.token_count, 'token')}, marked “not reviewed”."
    return Outcome(message, written, (*kept, *gate.findings))


def preview(files: Files, report: ContractCheck, out: Path, home: Path) -> Outcome:
    """Writes the specimen page, even despite errors, since seeing a failure helps to mend it."""
    from vellum.desks.tokens.pages.specimen import specimen

    if not report.themes:
        _refuse_unless(report.check)
    page = specimen(report, _draft_stamp(files, report), title_of(report.paths[0]))
    contents = {"specimen.html": signed_page(page.encode(errors="replace"))}
    written, kept = _write_drafts(out, contents, home)
    return Outcome(f"Open {written[0]} in a browser.", written, (*kept, *report.findings))


def import_tokens(report: ContractCheck, out: Path) -> Outcome:
    """Writes the tokens as one new file in the strict notation."""
    unread = notation_findings(report)
    _refuse_unless(report.check._replace(title="Every token can be read", findings=unread))
    theme = _only_theme(report)
    target = out / layout.TOKENS if out.is_dir() else out
    with _writing_in(target.parent) as change:
        existing = change.staged(target.name) or b""
        if existing.strip() not in (b"", b"{}"):
            raise VellumError("It already exists.", "Move it away first.", file=target.name)
        change.edit(target.name, to_json_bytes(strict_document(theme, report.config)))
    message = f"Imported {counted(len(theme.tokens), 'token')}."
    copy = check_files(
        Files(Path()), [target.as_posix()], None, is_design=True, profile=Profile.STRICT
    )
    if not copy.check.passed:
        errors = counted(len(copy.check.failures), "error")
        message += f" As a design it has {errors}: `vellum tokens check --profile strict {target}`."
    return Outcome(message, (target.as_posix(),), unread)


def _only_theme(report: ContractCheck) -> Theme:
    """Returns the one theme that there is, or that was picked. Raises if there are several."""
    if len(report.themes) > 1:
        names = listed((as_typed(theme.name) for theme in report.themes), "or")
        cause = f"A strict file holds one theme, and these are {len(report.themes)}."
        raise VellumError(cause, f"Use `--theme` with {names}.")
    return report.themes[0]
