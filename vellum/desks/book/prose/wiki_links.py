"""Tells a wiki link, `[[character-ada|Ada]]`, from a story's brackets, `[[HP: 10 | MP: 5]]`."""

import re

from vellum.core.patterns import regex

BRACKETS = regex(
    r"""
    \[\[ (?: (?P<target> [^][|\n]{0,300} ) \| )?    # [[character-ada|
    (?P<label> [^][|\n]{1,300} ) \]\]               # Ada]]
    """,
    re.VERBOSE,
)

_IN_NO_FILE_NAME = regex(r'[:：?*"<>]')
_NAMES_A_FILE = regex(
    r"""
      ^ [^\W\dA-Z]+ (?: [-_] [^\W_A-Z]+ )+ $    # character-ada
    | ^ [a-z.]+ / [^\W\d]                       # kb/world/The Ferry
    | \.md $                                    # Ada.md
    | (?<! \s ) \#                              # Ada#Childhood
    """,
    re.VERBOSE,
)
_PATH = regex(
    r"""
    (?: (?: \.\.? | kb | manuscript | work ) / (?: [^#]* / )?    # kb/world/The Ferry
      | (?= [^#]* \.md (?: \# | $ ) ) (?: [^#]* / )?              # notes/Ada.md#Childhood
    )
    (?P<name> [^/#]+? ) (?: \.md )? (?: \# .* )?
    """,
    re.VERBOSE,
)
# Ada#Childhood   Ada#^a1b2c3   #Childhood   but not   Room #4   Player#1234
_SECTION = regex(r"(?P<page>[^#]*)(?<!\s)#(?!\d+$)\^?(?P<section>.+)")


def shown_text(link: re.Match[str]) -> str:
    """What the reader sees. A link with no label shows the page's name, not its path or section."""
    label = link["label"].strip()
    if link["target"]:
        return label
    if path := _PATH.fullmatch(label):
        return path["name"]
    within = _SECTION.fullmatch(label)
    return within["page"] or within["section"] if within else label


def looks_like_a_file(target: str) -> bool:
    """Whether its form alone says that it is an id or a path."""
    return bool(_NAMES_A_FILE.search(target))


def is_link(brackets: re.Match[str]) -> bool:
    """Whether the reader is to see the label alone. Otherwise all of it is text."""
    target, label = brackets["target"], brackets["label"]
    if _IN_NO_FILE_NAME.search((target or label).partition("#")[0]):
        return False
    if not target:
        return True
    is_spaced = target[-1].isspace() and label[0].isspace()
    target, label = target.strip(), label.strip()
    shortens_target = set(label.casefold().split()) <= set(target.casefold().split())
    if shortens_target or looks_like_a_file(target):
        return True
    if re.search(r"\d", target) and re.search(r"\d", label):  # [[HP 10|MP 5]]
        return False
    # Editors write a link with no spaces at the bar. With them, two halves that are alike are a
    # choice, [[Accept | Decline]], and a name beside a phrase is a link, [[Bram | the stranger]].
    return not is_spaced or (target[:1].isupper() and label[:1].islower())


def with_text_brackets_escaped(text: str) -> str:
    """Escapes brackets that print both their halves, which a seal must tell from a link."""

    def escaped(brackets: re.Match[str]) -> str:
        is_marked = text.endswith(("\\", "!"), 0, brackets.start())
        prints_target = brackets["target"] and not is_marked and not is_link(brackets)
        return f"\\{brackets[0]}" if prints_target else brackets[0]

    return BRACKETS.sub(escaped, text) if "[[" in text else text
