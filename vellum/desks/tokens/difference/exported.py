"""How two versions' exports differ: in their files, and in what those would do."""

from collections.abc import Collection, Iterator, Sequence

from vellum.core.patterns import regex
from vellum.core.wording import listed
from vellum.desks.tokens.contract import ContractCheck
from vellum.desks.tokens.difference.model import Break
from vellum.desks.tokens.export.formats import FORMATS, Exports
from vellum.desks.tokens.export.sheet import Stamp

_CHECKSUM = regex(r"\b[0-9a-f]{64}\b")


def _exports(report: ContractCheck) -> Exports:
    return Exports(report, Stamp("", reviewed=False), "")


def lost_files(
    before: ContractCheck, after: ContractCheck, folder: str, handed: Collection[str]
) -> Iterator[Break]:
    """Yields, for each format, the files in a folder that the next hand-off would remove."""
    old, new = _exports(before), _exports(after)
    for name in FORMATS:
        lost = [each for each in old.names(name) if each in handed and each not in new.names(name)]
        if not lost:
            continue
        paths = [f"{folder}/{each}" for each in lost]
        issue = f"{listed(paths)} {'is' if len(lost) == 1 else 'are'} gone"
        if fresh := [each for each in new.usual(name) if each not in handed]:
            issue += f": the {name} export is now {listed(fresh)}"
        yield Break(f"{issue}.", tuple(paths))


def have_same_effect(before: ContractCheck, after: ContractCheck, formats: Sequence[str]) -> bool:
    """Whether both export the same values to the same files, with the same order of effect."""
    if [theme.name for theme in before.themes] != [theme.name for theme in after.themes]:
        return False
    effects = []
    for report in (before, after):
        exports = _exports(report)
        if not (report.check.passed and exports.check(formats).passed):
            return False
        effects.append({name: _effect(name, data) for name, data in exports.files(formats).items()})
    return effects[0] == effects[1]


def _effect(name: str, data: bytes) -> list[list[str]]:
    """A file's lines, in groups within which their order does nothing.

    In CSS a later block beats an earlier one, so each is a group. Elsewhere names are only defined.
    """
    groups: list[list[str]] = [[]]
    for line in _CHECKSUM.sub("", data.decode(), count=1).splitlines():
        if name.endswith(".css") and line.endswith(("{", "}")):
            groups += ([line], [])
        else:
            groups[-1].append(line.removesuffix(","))
    return [sorted(group) for group in groups]
