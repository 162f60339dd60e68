"""Expands one word of a command as the shell would, as far as can be known beforehand."""

import glob
import os
import re
from collections.abc import Iterator, Mapping
from itertools import islice

from vellum.core.patterns import regex

UNKNOWN = "\ue000"
"""Stands for text that only running the command would tell."""
MOST_MATCHES = 2000

_VARIABLE = r"\$\{\w+\}|\$\(pwd\)|\$[A-Za-z_]\w*"
# What only running the command would tell: $(date), ${a:-b}, `date`, $1.
_OPAQUE = r"\$\((?:[^()]|\([^()]*\))*\)|\$\{[^}]*\}|`[^`]*`|\$[\d@*#?$!]"
_PIECE = regex(
    rf"""
      \$? ' (?P<single> [^']* ) '                 # 'a b'
    | " (?P<double> (?: [^"\\] | \\. )*+ ) "      # "a $b"
    | \\ (?P<escaped> . )                         # \*
    | (?P<expansion> {_VARIABLE} | {_OPAQUE} )    # $HOME  $(date)
    | (?P<bare> [^'"\\$`]+ | . )                  # *.md
    """,
    re.DOTALL | re.VERBOSE,
)
_IN_QUOTES = regex(rf'\\([$`"\\\n])|{_VARIABLE}|{_OPAQUE}')
# {a,b} or {1..9}
_BRACES = regex(r"(?<!\$)\{([^{},]*+,[^{}]*+|(\d{1,3})\.\.(\d{1,3}))\}")


def expand(typed: str, variables: Mapping[str, str], cwd: str) -> list[str]:
    """The words that one typed word becomes, after braces, variables, quotes and wildcards."""
    if re.fullmatch(_VARIABLE, typed):  # Unquoted, it may hold several words or a pattern.
        words = _value(typed, variables).split()
        return [match for word in words for match in _matches(word, cwd) or [word]]
    words = []
    for choice in islice(_choices(typed), MOST_MATCHES):
        text, pattern = _unquoted(choice, variables)
        has_wildcards = pattern != glob.escape(text)
        matches = _matches(pattern, cwd) if has_wildcards else []
        words += matches or [text]
    return words


def literal(typed: str, variables: Mapping[str, str]) -> str:
    """The value of a word where the shell makes no list of it, as in an assignment."""
    return _unquoted(typed, variables)[0]


def interpolated(text: str, variables: Mapping[str, str]) -> str:
    """Expands the variables and escapes of text in double quotes, or in a here-document."""
    return _IN_QUOTES.sub(lambda m: m[1].strip("\n") if m[1] else _value(m[0], variables), text)


def paths(word: str, cwd: str) -> list[str]:
    """The full paths that a word may name. A part that is unknown may be anything."""
    if not word or word.startswith(UNKNOWN) or (UNKNOWN in cwd and not os.path.isabs(word)):
        return []
    found = _matches(glob.escape(word).replace(UNKNOWN, "*"), cwd) if UNKNOWN in word else []
    return [os.path.join(cwd, path) for path in found or [word.replace(UNKNOWN, "*")]]


def files_under(folder: str) -> Iterator[str]:
    """The paths of the files at any depth in a folder, outside `.git`, up to `MOST_MATCHES`."""

    def every() -> Iterator[str]:
        for parent, folders, names in os.walk(folder):
            folders[:] = sorted(name for name in folders if name != ".git")
            yield from (os.path.join(parent, name) for name in sorted(names))

    return islice(every(), MOST_MATCHES)


def _matches(pattern: str, cwd: str) -> list[str]:
    return sorted(islice(glob.iglob(pattern, root_dir=cwd), MOST_MATCHES))


def _choices(typed: str) -> Iterator[str]:
    """Expands braces: `a{b,c}` yields `ab` and `ac`."""
    bare = _PIECE.sub(lambda m: m[0] if m["bare"] else "_" * len(m[0]), typed)
    braces = _BRACES.search(bare)
    if not braces:
        yield typed
        return
    options = typed[braces.start(1) : braces.end(1)].split(",")
    if braces[2]:
        numbers = range(int(braces[2]), int(braces[3]) + 1)
        options = [str(number).zfill(len(braces[2])) for number in numbers]
    for option in options:
        yield from _choices(typed[: braces.start()] + option + typed[braces.end() :])


def _unquoted(typed: str, variables: Mapping[str, str]) -> tuple[str, str]:
    """The word, and the same as a pattern in which only unquoted wildcards are live."""
    texts: list[str] = []
    patterns = []
    for piece in _PIECE.finditer(typed):
        text = piece[piece.lastgroup or 0]
        if piece["double"]:
            text = interpolated(text, variables)
        elif piece["expansion"]:
            text = _value(text, variables)
        elif piece["bare"] and not texts and text.startswith("~"):
            text = os.path.expanduser(text)
        texts.append(text)
        patterns.append(text if piece["bare"] else glob.escape(text))
    return "".join(texts), "".join(patterns)


def _value(expansion: str, variables: Mapping[str, str]) -> str:
    if not re.fullmatch(_VARIABLE, expansion):
        return UNKNOWN
    return variables.get("PWD" if expansion == "$(pwd)" else expansion.strip("${}"), UNKNOWN)
