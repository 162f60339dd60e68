"""Fits a patch's hunks to a file, as loosely as Codex does."""

from collections.abc import Callable

from vellum.agents.hosts.codex.patches.parse import Hunk, PatchError

_PLAIN = str.maketrans(
    {
        **dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-"),
        **dict.fromkeys(range(0x2018, 0x201C), "'"),
        **dict.fromkeys(range(0x201C, 0x2020), '"'),
        **dict.fromkeys([0xA0, *range(0x2002, 0x200B), 0x202F, 0x205F, 0x3000], " "),
    }
)
# A stricter match anywhere in the file wins over a looser one that comes earlier.
_LOOSER_AND_LOOSER: tuple[Callable[[str], str], ...] = (
    str,
    str.rstrip,
    str.strip,
    lambda line: line.strip().translate(_PLAIN),
)


def patched(data: bytes, hunks: list[Hunk]) -> bytes:
    """A file with these hunks applied. Raises `PatchError` if one does not fit."""
    try:
        *ended, rest = data.decode().split("\n")
    except UnicodeDecodeError:
        raise PatchError("The file is not UTF-8.") from None
    # Each line keeps its own `\r`, and a new one ends as the file's first does.
    ending = "\r" if ended and ended[0].endswith("\r") else ""
    old = [*ended, rest + ending] if rest else ended
    texts = [line.removesuffix("\r") for line in old]
    new: list[str] = []
    appended: list[str] = []
    copied = position = 0
    for hunk in hunks:
        if hunk.after is not None:
            position = _find(texts, [hunk.after], position) + 1
        if all(sign == "+" for sign, _ in hunk.lines):
            appended += (text + ending for _, text in hunk.lines)
            continue
        position, lines = _place(texts, hunk, position)
        new += old[copied:position]
        for sign, text in lines:
            if sign == "+":
                new.append(text + ending)
                continue
            if sign == " ":
                new.append(old[position])
            position += 1
        copied = position
    return "".join(f"{line}\n" for line in (*new, *old[copied:], *appended)).encode()


def _place(texts: list[str], hunk: Hunk, start: int) -> tuple[int, list[tuple[str, str]]]:
    """Where a hunk fits, and those of its lines that apply there."""
    lines = hunk.lines
    try:
        return _find(texts, _old_side(lines), start, at_end=hunk.ends_file), lines
    except PatchError:
        if _old_side(lines)[-1]:
            raise
    lines = _without_last_blank(lines)
    return _find(texts, _old_side(lines), start, at_end=hunk.ends_file), lines


def _old_side(lines: list[tuple[str, str]]) -> list[str]:
    return [text for sign, text in lines if sign != "+"]


def _without_last_blank(lines: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Drops the blank line that ends each side of a hunk, which may stand for the file's end."""
    last_old = max(index for index, (sign, _) in enumerate(lines) if sign != "+")
    kept = list(lines)
    kept[last_old] = ("+", "") if lines[last_old][0] == " " else ("", "")
    new_side = [index for index, (sign, _) in enumerate(kept) if sign in ("+", " ")]
    if new_side and not kept[new_side[-1]][1]:
        kept[new_side[-1]] = ("-", "") if kept[new_side[-1]][0] == " " else ("", "")
    return [(sign, text) for sign, text in kept if sign]


def _find(texts: list[str], wanted: list[str], start: int, *, at_end: bool = False) -> int:
    """The index at which these lines are, from `start` on."""
    if not wanted:
        return start
    last = len(texts) - len(wanted)
    first = max(last, start) if at_end else start
    for loosen in _LOOSER_AND_LOOSER:
        loose_texts = list(map(loosen, texts))
        loose_wanted = list(map(loosen, wanted))
        for index in range(first, last + 1):
            if loose_texts[index : index + len(wanted)] == loose_wanted:
                return index
    raise PatchError(f"The file lacks this line: {wanted[0]}")
