"""The one loader of token files: from their text to each theme's resolved tokens."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple

from vellum.core import limits
from vellum.core.checks.errors import LimitError, UnreadableError
from vellum.core.checks.finding import Finding, Location, Severity
from vellum.core.formats.jsonfile import parse_json
from vellum.core.storage.files import Files
from vellum.core.text.decoding import LEGACY_ENCODING
from vellum.core.text.garbling import garbled_outside_code
from vellum.desks.tokens.model import Theme, TokenFile, TokenPlace
from vellum.desks.tokens.read import notation
from vellum.desks.tokens.read.groups import Assembly, Node, Path
from vellum.desks.tokens.read.notation import Flaws
from vellum.desks.tokens.read.resolve import resolve
from vellum.desks.tokens.read.tree import TokenGroup, TreeReader, WrittenToken

GroupTypes = Sequence[tuple[str, str]]
"""Groups and their types, for legacy files, in which only a token's path may say what it is."""


class Loaded(NamedTuple):
    themes: tuple[Theme, ...]
    """Empty if a file cannot be read, since its tokens are then unknown, not absent."""
    findings: tuple[Finding, ...]
    """Those about the files; each theme has its own."""


class _Variant(NamedTuple):
    """What one file gives to a theme."""

    theme: str
    tree: TokenGroup


def load_json(files: Files, path: str, flaws: Flaws) -> tuple[TokenFile, dict[str, Any]] | None:
    try:
        text = files.text(path)
        if text is None:
            raise UnreadableError("There is no such file.", "Write it, or check its name.")
        members = parse_json(text.content, path)
        if not isinstance(members, dict):
            raise UnreadableError("It should hold one JSON object, in { }.", "Correct it.")
    except UnreadableError as error:
        issue = f"{path.rpartition('/')[2]} cannot be read. {error.cause}"
        flaws.add(notation.JSON, "", Location(path, error.line), issue, error.fix)
        return None
    if garbled := garbled_outside_code(text):
        where = Location(path, garbled.line, garbled.quote)
        flaws.add(notation.JSON, "", where, f"It has garbled text. {garbled.cause}", garbled.fix)
    elif text.encoding == LEGACY_ENCODING:
        issue = "The file is not UTF-8, so it was read as Windows-1252."
        flaws.add(notation.JSON, "", Location(path), issue, "Save it as UTF-8.", Severity.NOTE)
    return TokenFile(path, text.content), members


def load_tokens(
    files: Files, paths: Sequence[str], group_types: GroupTypes, relaxed: bool
) -> Loaded:
    flaws = Flaws()
    parsed = [load_json(files, path, flaws) for path in paths]
    if not all(parsed):
        return Loaded((), tuple(flaws.findings))
    choices = [_variants(*each, flaws, relaxed) for each in parsed if each]
    _refuse_many(choices, paths[0])
    themes = tuple(_theme(variants, group_types, relaxed) for variants in product(*choices))
    return Loaded(themes, tuple(flaws.findings))


def _refuse_many(choices: Sequence[Sequence[object]], file: str) -> None:
    if prod(map(len, choices)) > limits.THEMES:
        cause = f"Its themes combine in more ways than the limit of {limits.THEMES}."
        raise LimitError(cause, "Export fewer of them to one file.", file=file)


def _variants(
    source: TokenFile, members: dict[str, Any], flaws: Flaws, relaxed: bool
) -> list[_Variant]:
    if not relaxed or not ("$themes" in members or _set_order(members)):
        return [_Variant("", TreeReader(flaws, relaxed).group(members, TokenPlace(source)))]
    sets = _studio_sets(source, members, flaws)
    variants, unused = [], dict(sets)
    for name, chosen in _studio_themes(source, members.get("$themes"), list(sets), flaws):
        tree, assembly = TokenGroup(TokenPlace(source)), Assembly(flaws)
        for set_name in chosen:
            tree = assembly.merged(tree, sets[set_name])
            unused.pop(set_name, None)
        variants.append(_Variant(name, tree))
    for name, tree in unused.items():
        issue = f"No theme uses the set {name}, so its tokens are neither checked nor exported."
        fix = "Enable it in a theme, or delete it."
        flaws.add(notation.SHAPE, name, tree.place, issue, fix, Severity.WARNING)
    return variants


def _set_order(members: dict[str, Any]) -> list[str]:
    match members.get("$metadata"):
        case {"tokenSetOrder": list(order)}:
            return [name for name in order if isinstance(name, str)]
    return []


def _studio_sets(source: TokenFile, members: dict[str, Any], flaws: Flaws) -> dict[str, TokenGroup]:
    """The sets of a Tokens Studio file, in the order in which they override one another."""
    reader, sets = TreeReader(flaws, relaxed=True, depth=1), {}
    for name in dict.fromkeys((*_set_order(members), *members)):
        place = TokenPlace(source, (name,))
        if name.startswith("$") or name not in members:
            continue
        if isinstance(members[name], dict):
            sets[name] = reader.group(members[name], place)
        else:
            flaws.add(notation.SHAPE, name, place, f"{name} is not a set of tokens.", "Delete it.")
    return sets


def _studio_themes(
    source: TokenFile, declared: Any, sets: list[str], flaws: Flaws
) -> Iterator[tuple[str, list[str]]]:
    """Each theme's name and sets. Themes in different groups combine, as in Tokens Studio."""
    groups: dict[str, list[tuple[str, dict[str, Any]]]] = {}
    for theme in declared if isinstance(declared, list) else [declared] * bool(declared):
        match theme:
            case {"name": str(name), "selectedTokenSets": dict(selected)}:
                groups.setdefault(str(theme.get("group") or ""), []).append((name, selected))
            case _:
                issue, fix = "A theme lacks its `name` or `selectedTokenSets`.", "Export it again."
                flaws.add(notation.SHAPE, "$themes", TokenPlace(source, ("$themes",)), issue, fix)
    _refuse_many(list(groups.values()), source.file)
    for combination in product(*groups.values()):
        chosen = [
            name
            for status in ("source", "enabled")
            for name in sets
            if any(selected.get(name) == status for _, selected in combination)
        ]
        yield " ".join(name for name, _ in combination), chosen if combination else sets


def _theme(variants: Sequence[_Variant], group_types: GroupTypes, relaxed: bool) -> Theme:
    flaws = Flaws()

    def clash(path: Path, first: Node, second: Node) -> None:
        name = ".".join(path)
        issue = f"{name} is also defined in {first.place.source.file}."
        fix = "If the files are two themes, check each with the files that they share."
        flaws.add(notation.SHAPE, name, second.place, issue, fix)

    assembly, tree = Assembly(flaws), variants[0].tree
    for variant in variants[1:]:
        tree = assembly.merged(tree, variant.tree, clash)
    entries: dict[str, WrittenToken] = {}
    groups: dict[str, dict[str, Any]] = {}
    for path, node in Assembly(flaws).walk(assembly.extended(tree) if relaxed else tree):
        name = ".".join(path)
        if isinstance(node, TokenGroup):
            groups[name] = node.notes
        elif node.legacy and not node.group_type:
            laid_down = (kind for group, kind in group_types if f"{name}.".startswith(f"{group}."))
            entries[name] = node._replace(group_type=next(laid_down, None))
        else:
            entries[name] = node
    tokens = resolve(entries, groups, flaws, relaxed)
    name = " ".join(variant.theme for variant in variants if variant.theme)
    return Theme(
        name, tokens, groups, TokenPlace(variants[0].tree.place.source), tuple(flaws.findings)
    )
