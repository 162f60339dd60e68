"""The token contract, applied to some files."""

from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError, VellumError
from vellum.core.checks.finding import Finding, Severity, worst_first
from vellum.core.checks.gate import Check
from vellum.core.storage.files import Files
from vellum.core.text.decoding import digest
from vellum.desks.tokens import layout
from vellum.desks.tokens.config import TokensConfig, load_config
from vellum.desks.tokens.model import OPEN, STRICT, Theme
from vellum.desks.tokens.pairings import Pairing, pairings
from vellum.desks.tokens.read import notation
from vellum.desks.tokens.read.load import load_tokens
from vellum.desks.tokens.read.notation import Flaws
from vellum.desks.tokens.rules import contract as rules


class ContractCheck(NamedTuple):
    paths: Sequence[str]
    """The token files, then their config if they have one."""
    profile: str
    config: TokensConfig
    themes: Sequence[Theme]
    pairings: Sequence[Sequence[Pairing]]
    """For each theme."""
    findings: tuple[Finding, ...]
    is_design: bool = False

    @property
    def check(self) -> Check:
        return Check(
            "token.contract", "The tokens meet the contract", self.findings, Severity.BLOCKER
        )

    @property
    def token_count(self) -> int:
        return len({name for theme in self.themes for name in theme.tokens})

    def to_json(self) -> dict[str, object]:
        contrast = [
            {**pair.to_json(), "theme": theme.name or None}
            for theme, pairs in zip(self.themes, self.pairings, strict=True)
            for pair in pairs
        ]
        return {"profile": self.profile, "tokens": self.token_count, "contrast": contrast}


def source_hash(files: Files, paths: Sequence[str]) -> str:
    """Of one file, the SHA-256 of its text without BOM and with LF; of several, of their hashes."""
    hashes = [digest(text.content) for text in map(files.text, paths) if text]
    return hashes[0] if len(hashes) == 1 else digest("\n".join(hashes))


def check_design(files: Files, folder: str) -> ContractCheck:
    config = _present(files, f"{folder}/{layout.CONFIG}")
    return check_files(files, [f"{folder}/{layout.TOKENS}"], config, is_design=True)


def check_given(
    files: Files, given: Sequence[Path], profile: str | None = None, config: Path | None = None
) -> ContractCheck:
    """Files or a design directory that the person named, with the config beside the first."""
    for path in (*given, *filter(None, [config])):
        if not path.exists():
            raise VellumError(f"There is no file {path}.", "Check its name and folder.")
    for folder in (path for path in given if path.is_dir()):
        is_design = any((folder / name).exists() for name in layout.REQUIRED)
        if not is_design and any(folder.glob("*.json")):
            fix = f"Name the files of one theme, such as {(folder / '*.json').as_posix()}."
            raise VellumError(f"{folder} is no design: it has no {layout.TOKENS}.", fix)
    paths = [path / layout.TOKENS if path.is_dir() else path for path in given]
    first = paths[0]
    is_design = given[0].is_dir() or (
        first.name == layout.TOKENS
        and (
            first.with_name(layout.SPEC).exists()
            or PurePosixPath(first.absolute().as_posix()).match(f"{layout.DESIGNS}/*/*")
        )
    )
    beside = _present(files, first.with_name(layout.CONFIG).as_posix())
    settings = config.as_posix() if config else beside
    # A shell's *.json takes in the config too.
    names = dict.fromkeys(path.as_posix() for path in paths if path.name != layout.CONFIG)
    if not names:
        raise VellumError(f"{first} is a config, not tokens.", "Name the token files.")
    return check_files(files, list(names), settings, is_design=is_design, profile=profile)


def _present(files: Files, path: str) -> str | None:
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
    profile: str | None = None,
) -> ContractCheck:
    flaws = Flaws()
    config = load_config(files, config_path, flaws) if config_path else TokensConfig()
    profile = profile or (config and config.profile) or (STRICT if is_design else OPEN)
    inputs = [*paths, config_path] if config_path else paths
    if config is None:
        return ContractCheck(inputs, profile, TokensConfig(), (), (), worst_first(flaws.findings))
    themes, findings = load_tokens(files, paths, config.group_types, relaxed=profile == OPEN)
    measured = [list(pairings(theme, config)) for theme in themes]
    for theme, pairs in zip(themes, measured, strict=True):
        found = _judge(theme, config, pairs, whole=is_design or profile == STRICT)
        findings += tuple(_in_theme(finding, theme.name) for finding in found)
    findings = worst_first((*flaws.findings, *findings))
    return ContractCheck(inputs, profile, config, themes, measured, findings, is_design)


def _judge(
    theme: Theme, config: TokensConfig, pairs: list[Pairing], whole: bool
) -> Iterator[Finding]:
    """Loose files may be a part of a design, so they need not hold all of one."""
    yield from theme.findings
    if whole:
        yield from rules.token_group(theme, config)
        yield from rules.token_scale(theme, config)
    elif theme.tokens:
        yield from rules.contrast_unchecked(theme, config)
    else:
        flaws = Flaws()
        flaws.add(
            notation.SHAPE, "", theme.place, "There are no tokens here.", "Name a token file."
        )
        yield from flaws.findings
    yield from rules.token_role(theme, config, whole)
    yield from rules.token_group_type(theme, config)
    yield from rules.out_of_range(theme, config)
    yield from rules.token_surface(theme, config)
    yield from rules.contrast_text(pairs)
    yield from rules.contrast_accent(pairs)


def _in_theme(finding: Finding, theme: str) -> Finding:
    if not theme:
        return finding
    return finding._replace(
        issue=f"In the theme {theme}: {finding.issue}", key=f"{finding.key}@{theme}"
    )
