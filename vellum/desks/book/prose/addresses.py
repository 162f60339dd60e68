"""Rewrites the links that a strict parser would print, address and all, as ones that it reads."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from vellum.core.patterns import regex
from vellum.desks.book.prose.blocks import Block, Kind

_FILE = regex(
    r"""
      (?: \.\.? | ~ | kb | manuscript | work ) [/\\] .*     # ../kb/world/The Ferry
    | (?: file | obsidian ) :/ .*                           # file:///home/me/ada.md
    | / [^/\s]+ / .*                                        # /home/me/The Ferry
    | [a-z] : [/\\] .*                                      # C:\Book\ada.md
    | (?! \w+ :// ) .* \. (?: md | png | jpe?g | gif ) (?: \# .* )?     # The Ferry.md#Deck
    """,
    re.VERBOSE | re.IGNORECASE,
)
_INTO_THE_PROJECT = regex(r"(?i)^\.\.[/\\].*\.md|(?:^|[/\\])(?:kb|manuscript|work)[/\\]")
_WEB = regex(r"(?i)(?:https?://|ftp://|mailto:|tel:)\S+")
# #harbour   example.com/map   plans.pdf
_NAMED = regex(r"(?i)^#|\w\.[a-z]{2,}(?:[/#?]|$)")
_TITLED = regex(r"""<?(?P<address>.*?)>?(?: +(?:"[^"]*"|'[^']*'))?""")
_LITERAL = r"\\.|`[^`]*`"
_WORDS = r"\[(?P<words>(?:[^][]|\[[^][]{0,300}\]){0,500})\]"
_INLINE = regex(
    rf"""
      {_LITERAL}        # An escape or code, matched so that it is passed over.
    | {_WORDS} \( (?P<to> (?: [^()\n] | \( [^()\n]{{0,99}} \) ){{1,500}} ) \)   # [Ada](ada (1).md)
    """,
    re.VERBOSE,
)
_REFERENCE = regex(
    rf"""
      {_LITERAL} | \[\[ [^][]* \]\]     # An escape, code or a wiki link, which is passed over.
    | {_WORDS} (?: \[ (?P<name> [^][]{{0,300}} ) \] | (?! \( ) )    # [Ada][a]   [Ada][]   [Ada]
    """,
    re.VERBOSE,
)
# [a]: ada.md
_DEFINITION = regex(r"(?m)^ *\[(?P<name>[^][^\n]{1,300})\]:\s*(?P<to>\S.{0,500})$\n?")


def is_plainly_an_address(typed: str) -> bool:
    """Whether what follows a link's words is, by its form alone, a place on the web or a file."""
    address = _address(typed)
    return bool(_WEB.fullmatch(address) or _FILE.fullmatch(address) or _NAMED.search(address))


def with_file_links_mended(text: str) -> str:
    """Escapes the address of each link to a file, which may hold spaces and backslashes."""

    def mended(link: re.Match[str]) -> str:
        address = _address(link["to"] or "")
        return _link(link["words"], address) if _FILE.fullmatch(address) else link[0]

    return _INLINE.sub(mended, text) if "](" in text else text


def with_references_resolved(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """Makes `[Ada][a]` an ordinary link, and takes out the line `[a]: ada.md` that defines it."""
    defining = [block for block in blocks if "]:" in block.text and block.kind is not Kind.VERSE]
    if not defining:
        return tuple(blocks)
    prose = _key(" ".join(block.text for block in blocks))
    addresses: dict[str, str] = {}
    definitions: set[str] = set()
    for block in defining:
        for line in _DEFINITION.finditer(block.text):
            name, address = _key(line["name"]), _address(line["to"])
            if _is_definition(name, address, prose):
                addresses.setdefault(name, address)
                definitions.add(line[0])
    return tuple(_resolved(blocks, addresses, definitions))


def _is_definition(name: str, address: str, prose: str) -> bool:
    """Tells a link's definition from a story's line, such as `[Terminal]: /usr/bin/doom`."""
    is_used = f"][{name}]" in prose or f"[{name}][]" in prose
    is_named = prose.count(f"[{name}]") > prose.count(f"[{name}]:")
    if _FILE.fullmatch(address):
        return is_named or bool(_INTO_THE_PROJECT.search(address.split()[0]))
    if _WEB.fullmatch(address):
        return is_named
    return is_used and " " not in address


def _resolved(
    blocks: Sequence[Block], addresses: dict[str, str], definitions: set[str]
) -> Iterator[Block]:
    def linked(reference: re.Match[str]) -> str:
        address = addresses.get(_key(reference["name"] or reference["words"] or ""))
        return _link(reference["words"], address) if address else reference[0]

    for block in blocks:
        if "[" not in block.text:
            yield block
            continue
        text = _DEFINITION.sub(lambda line: "" if line[0] in definitions else line[0], block.text)
        if text.strip():
            yield block._replace(text=_REFERENCE.sub(linked, text).rstrip())


def _key(name: str) -> str:
    """A reference's name in the form for comparing: case and spacing are ignored."""
    return " ".join(name.casefold().split())


def _address(typed: str) -> str:
    """A link's address, without its angle brackets and its title."""
    match = _TITLED.fullmatch(typed.strip())
    return match["address"] if match else typed


def _link(words: str, address: str) -> str:
    # The parser makes no link of `file:`, so that colon is escaped too.
    safe = "%/#:?&=@+,;" if _WEB.fullmatch(address) else "%/#"
    address = re.sub(r"\\(?=[ ()_])", "", address)
    return f"[{words}]({quote(address, safe=safe)})"
