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
from vellum.desks.tokens.model import Profile, Theme
from vellum.desks.tokens.pairings import Pairing, pairings
from vellum.desks.tokens.read import notation
from vellum.desks.tokens.read.load import load_tokens
from vellum.desks.tokens.read.notation import Flaws
from vellum.desks.tokens.rules import contract as rules


class ContractCheck(NamedTuple):
    """The report on some token files: their themes, measured contrasts and findings."""

    paths: Sequence[str]
    """The token files, then their config if they have one."""
    profile: Profile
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
        """The number of different token names, over all the themes."""
        return len({name for theme in self.themes for name in theme.tokens})

    def to_json(self) -> dict[str, object]:
        contrast = []
        for theme, pairs in zip(self.themes, self.pairings, strict=True):
            for pair in pairs:
                contrast.append({**pair.to_json(), "theme": theme.name or None})
        return {"profile": self.profile, "tokens": self.token_count, "contrast": contrast}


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
    files: Files, given: Sequence[Path], profile: Profile | None = None, config: Path | None = None
) -> ContractCheck:
    """Checks the files or the design directory that the person named.

    Unless a config is named too, the one beside the first file applies.
    """
    _require_usable(given, config)
    paths = [path / layout.TOKENS if path.is_dir() else path for path in given]
    first = paths[0]
    is_design = given[0].is_dir() or _is_in_design(first)
    beside = _present(files, first.with_name(layout.CONFIG).as_posix())
    config_path = config.as_posix() if config else beside
    # A shell's *.json takes in the config too.
    names = dict.fromkeys(path.as_posix() for path in paths if path.name != layout.CONFIG)
    if not names:
        raise VellumError(f"{first} is a config, not tokens.", "Name the token files.")
    return check_files(files, list(names), config_path, is_design=is_design, profile=profile)


def _require_usable(given: Sequence[Path], config: Path | None) -> None:
    """Raises if a path is missing, or is a folder of loose JSON files rather than a design."""
    for path in (*given, config):
        if path and not path.exists():
            raise VellumError(f"There is no file {path}.", "Check its name and folder.")
    folders = [path for path in given if path.is_dir()]
    for folder in folders:
        is_design = any((folder / name).exists() for name in layout.REQUIRED)
        if not is_design and any(folder.glob("*.json")):
            fix = f"Name the files of one theme, such as {(folder / '*.json').as_posix()}."
            raise VellumError(f"{folder} is no design: it has no {layout.TOKENS}.", fix)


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
) -> ContractCheck:
    """Loads token files, and applies the contract to each of their themes.

    Without a `profile` here or in the config, a design is strict and loose files are open.
    """
    flaws = Flaws()
    config = load_config(files, config_path, flaws) if config_path else TokensConfig()
    if not profile and config:
        profile = config.profile
    if not profile:
        profile = Profile.STRICT if is_design else Profile.OPEN
    inputs = [*paths, config_path] if config_path else paths
    if config is None:
        return ContractCheck(inputs, profile, TokensConfig(), (), (), worst_first(flaws.findings))
    themes, findings = load_tokens(
        files, paths, config.group_types, relaxed=profile == Profile.OPEN
    )
    measured = [list(pairings(theme, config)) for theme in themes]
    for theme, pairs in zip(themes, measured, strict=True):
        found = _judge(theme, config, pairs, whole=is_design or profile == Profile.STRICT)
        findings += tuple(_in_theme(finding, theme.name) for finding in found)
    findings = worst_first((*flaws.findings, *findings))
    return ContractCheck(inputs, profile, config, themes, measured, findings, is_design)


def _judge(
    theme: Theme, config: TokensConfig, pairs: list[Pairing], whole: bool
) -> Iterator[Finding]:
    """Yields the findings on one theme.

    Only a `whole` theme must have every group, since loose files may be a part of a design.
    """
    yield from theme.findings
    if whole:
        yield from rules.token_group(theme, config)
        yield from rules.token_scale(theme, config)
    elif theme.tokens:
        yield from rules.contrast_unchecked(theme, config)
    else:
        flaws = Flaws()
        flaws.add(
            notation.token_shape, "", theme.place, "There are no tokens here.", "Name a token file."
        )
        yield from flaws.findings
    yield from rules.token_role(theme, config, whole)
    yield from rules.token_group_type(theme, config)
    yield from rules.out_of_range(theme, config)
    yield from rules.token_surface(theme, config)
    yield from rules.contrast_text(pairs)
    yield from rules.contrast_accent(pairs)


def _in_theme(finding: Finding, theme: str) -> Finding:
    """Puts the theme's name, if it has one, in a finding's text and key."""
    if not theme:
        return finding
    return finding._replace(
        issue=f"In the theme {theme}: {finding.issue}", key=f"{finding.key}@{theme}"
    )
