"""Opacities, which design tools count in per cent and CSS as fractions."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from vellum.core.checks.finding import Severity
from vellum.core.wording import counted
from vellum.desks.tokens.read import notation
from vellum.desks.tokens.read.file_rules import token_figma
from vellum.desks.tokens.read.notation import Flaws
from vellum.desks.tokens.read.parsed import is_number
from vellum.desks.tokens.read.quantities import PLAIN
from vellum.desks.tokens.read.tree import WrittenToken


class Opacity(NamedTuple):
    """A Figma variable that is used as an opacity."""

    name: str
    amount: float
    file: str
    """Where the amount is written, at the end of any aliases."""
    is_scoped: bool


def as_fractions(
    opacities: list[Opacity],
    in_per_cent: Container[str],
    entries: dict[str, WrittenToken],
    flaws: Flaws,
) -> None:
    """Reads all of a file's opacities on one scale: per cent, unless none is above 1.

    `in_per_cent` has the files for which another mode of their collection settles it.
    """
    above_one = {each.file for each in opacities if each.amount > 1}
    doubts: dict[tuple[str, str], list[str]] = {}
    for opacity in opacities:
        is_per_cent = opacity.file in above_one or opacity.file in in_per_cent
        if is_per_cent and opacity.amount <= 100:
            entries[opacity.name] = entries[opacity.name]._replace(raw=opacity.amount / 100)
        if doubt := _doubt(opacity, is_per_cent):
            doubts.setdefault(doubt, []).append(opacity.name)
    for (reading, fix), names in doubts.items():
        others = f" So it is with {counted(len(names) - 1, 'other')}." if names[1:] else ""
        issue = f"{names[0]} {reading}.{others}"
        flaws.add(token_figma, names[0], entries[names[0]].place, issue, fix)


def _doubt(opacity: Opacity, is_per_cent: bool) -> tuple[str, str] | None:
    """How an opacity was read and what to do about it, if that was a guess."""
    recount = "Figma counts opacity from 0 to 100. Write it so there, and export again."
    if not 0 <= opacity.amount <= 100:
        return "is out of an opacity's range", recount
    if not is_per_cent and opacity.amount:
        return "is kept as a fraction, since no opacity beside it is above 1", recount
    if 0 < opacity.amount < 1:
        return "is read as less than 1%, since the opacities beside it are in per cent", recount
    if opacity.amount and not opacity.is_scoped:
        fix = "Give it a scope in Figma, and export again."
        return "is read as an opacity in per cent, by its name alone", fix
    return None


def warn_of_bare_per_cents(entries: Mapping[str, WrittenToken], flaws: Flaws) -> None:
    """Warns of each Tokens Studio opacity such as "50", which a browser takes for 1."""
    for name, entry in entries.items():
        if (entry.own_type or entry.group_type) != "opacity":
            continue
        raw = entry.raw
        is_bare = isinstance(raw, str) and raw[-1:].isdigit() and PLAIN.fullmatch(raw)
        if (is_number(raw) and raw > 1) or (is_bare and float(raw) > 1):
            issue = f"{name} is an opacity of {raw}, and anything above 1 is fully opaque."
            fix = f"If it is in per cent, write {raw}%."
            flaws.add(notation.token_number, name, entry.place, issue, fix, Severity.WARNING)
