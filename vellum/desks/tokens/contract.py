"""The token contract, applied to some files."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.checks.finding import Finding, Severity, worst_first
from vellum.core.checks.gate import Check
from vellum.core.checks.rule import rules_in
from vellum.core.storage.files import Files
from vellum.core.text.decoding import digest
from vellum.desks.tokens import layout
from vellum.desks.tokens.config import TokensConfig, load_config
from vellum.desks.tokens.judging import SetAside, judge
from vellum.desks.tokens.model import Profile, Theme
from vellum.desks.tokens.pairings import Pairing
from vellum.desks.tokens.read.folders import token_files_in
from vellum.desks.tokens.read.load import load_tokens
from vellum.desks.tokens.read.notation import Flaws
from vellum.desks.tokens.read.sources import entry_files
from vellum.desks.tokens.rules import set_aside as set_aside_rules


class ContractCheck(NamedTuple):
    """The report on some token files: their themes, measured contrasts and findings."""

    paths: Sequence[str]
    """Every token file that was read, then their config if they have one."""
    profile: Profile
    config: TokensConfig
    themes: Sequence[Theme]
    pairings: Sequence[Sequence[Pairing]]
    """For each theme."""
    findings: tuple[Finding, ...]
    is_design: bool = False
    set_aside: SetAside = SetAside()

    @property
    def check(self) -> Check:
        return Check(
            "token.contract", "The tokens meet the contract", self.findings, Severity.BLOCKER
        )

    @property
    def token_count(self) -> int:
        """The number of different token names, over all the themes."""
        return len({name for theme in self.themes for name in theme.tokens})

    @property
    def left_out_findings(self) -> list[Finding]:
        """The findings that tell what is excluded, dismissed, or left out for want of those."""
        ids = {rule.id for rule in rules_in(set_aside_rules)}
        return [finding for finding in self.findings if finding.technique in ids]

    def to_json(self) -> dict[str, object]:
        contrast = []
        for theme, pairs in zip(self.themes, self.pairings, strict=True):
            for pair in pairs:
                contrast.append({**pair.to_json(), "theme": theme.name or None})
        fields = {"profile": self.profile, "tokens": self.token_count, "contrast": contrast}
        return fields | self.set_aside.to_json()


def source_hash(files: Files, paths: Sequence[str]) -> str:
    """Returns the SHA-256 by which an export names its source files.

    For one file it is that of its text, with LF and no BOM. For several, that of their hashes.
    """
    hashes = [digest(text.content) for text in map(files.text, paths) if text]
    return hashes[0] if len(hashes) == 1 else digest("\n".join(hashes))


def check_design(files: Files, folder: str) -> ContractCheck:
    """Checks a design's tokens, with its config if it has one."""
    config = _present(files, f"{folder}/{layout.CONFIG}")
    return check_files(files, [f"{folder}/{layout.TOKENS}"], config, is_design=True)


def check_given(
    files: Files,
    given: Sequence[Path],
    profile: Profile | None = None,
    config: Path | None = None,
    picks: Sequence[str] = (),
    exclude: Sequence[str] = (),
) -> ContractCheck:
    """Checks the files, the folders or the design directory that the person named.

    Unless a config is named too, the one in the first folder, or beside the first file, applies.
    """
    for path in (*given, config):
        if path and not path.exists():
            raise VellumError(f"There is no file {path}.", "Check its name and folder.")
    paths = [path / layout.TOKENS if _is_design(files, path, profile) else path for path in given]
    first = paths[0]
    is_design = first != given[0] or _is_in_design(first)
    folder = first if first.is_dir() else first.parent
    beside = _present(files, (folder / layout.CONFIG).as_posix())
    config_path = config.as_posix() if config else beside
    # A shell's *.json takes in the config too.
    names = [path.as_posix() for path in paths if path.name != layout.CONFIG and path != config]
    if not names:
        raise VellumError(f"{first} is a config, not tokens.", "Name the token files.")
    report = check_files(
        files,
        names,
        config_path,
        is_design=is_design,
        profile=profile,
        picks=picks,
        exclude=exclude,
    )
    is_presumed = is_design and first.exists() and not _is_in_design(first)
    return _with_way_out(report, first) if is_presumed else report


def _with_way_out(report: ContractCheck, file: Path) -> ContractCheck:
    """Adds to the first error that its folder was taken for a design, and how to avoid that."""
    if report.check.passed:
        return report
    worst, *rest = report.findings
    way_out = (
        f"The folder is taken for a design, since it holds {layout.TOKENS}. If it is none, "
        f"name the file, {file.as_posix()}, or add `--profile open`."
    )
    return report._replace(findings=(worst._replace(fix=f"{worst.fix} {way_out}"), *rest))


def _is_design(files: Files, path: Path, profile: Profile | None) -> bool:
    """Whether this is a design directory, rather than a file or a folder of loose files."""
    if not path.is_dir():
        return False
    if _is_in_design(path / layout.TOKENS) and (path / layout.TOKENS).exists():
        return True
    if entry_files(files, path.as_posix()):
        return False
    # A lone tokens.json may be a design that is just begun, unless the person says otherwise.
    signs = (layout.SPEC,) if profile == Profile.OPEN else layout.REQUIRED
    if any((path / name).exists() for name in signs):
        return True
    return not any(token_files_in(files, path.as_posix()))


def _is_in_design(file: Path) -> bool:
    """Whether this is a `tokens.json` beside a spec, or in the project's folder of designs."""
    if file.name != layout.TOKENS:
        return False
    if file.with_name(layout.SPEC).exists():
        return True
    return PurePosixPath(file.absolute().as_posix()).match(f"{layout.DESIGNS}/*/*")


def _present(files: Files, path: str) -> str | None:
    """Returns the path if there is a file at it, even an unreadable one."""
    try:
        return None if files.data(path) is None else path
    except UnreadableError:
        return path


def check_files(
    files: Files,
    paths: Sequence[str],
    config_path: str | None,
    *,
    is_design: bool,
    profile: Profile | None = None,
    picks: Sequence[str] = (),
    exclude: Sequence[str] = (),
) -> ContractCheck:
    """Loads token files and folders, and applies the contract to each theme, or those picked.

    Without a `profile` here or in the config, a design is strict and loose files are open.
    """
    flaws = Flaws()
    config = load_config(files, config_path, flaws) if config_path else TokensConfig()
    if not profile and config:
        profile = config.profile
    if not profile:
        profile = Profile.STRICT if is_design else Profile.OPEN
    configs = [config_path] if config_path else []
    if config is None:
        inputs = [*(path for path in paths if not (files.root / path).is_dir()), *configs]
        return ContractCheck(inputs, profile, TokensConfig(), (), (), worst_first(flaws.findings))
    relaxed = profile == Profile.OPEN
    themes, findings, read = load_tokens(files, paths, config.group_types, relaxed, picks)
    config = config._replace(exclude=(*config.exclude, *exclude))
    judged = judge(themes, findings, config, profile, whole=is_design or not relaxed)
    findings = worst_first((*flaws.findings, *judged.findings))
    inputs = [*read, *configs]
    return ContractCheck(
        inputs,
        profile,
        config,
        judged.themes,
        judged.pairings,
        findings,
        is_design,
        judged.set_aside,
    )
