"""Which of their arguments the common programs write to."""

import os
import re
from collections.abc import Callable

from vellum.agents.shell.effects import ShellContext
from vellum.core.shell.arguments import Arguments, split
from vellum.core.shell.words import paths


def _removes(place: ShellContext, words: list[str]) -> None:
    place.remove(split(words).operands)


def _rewrites(place: ShellContext, words: list[str]) -> None:
    place.write(split(words, ("-s", "--size", "-r", "-c", "--cmd")).operands)


def _touches(place: ShellContext, words: list[str]) -> None:
    place.write(split(words, ("-d", "-r", "-t")).operands, "", appends=True)


def _copies(place: ShellContext, words: list[str]) -> list[str]:
    """Returns the sources."""
    found = split(words, ("-t", "--target-directory", "-m", "-S"))
    if folder := found.values("-t", "--target-directory"):
        place.copy(found.operands, folder[0], into=True)
        return found.operands
    if len(found.operands) > 1:
        place.copy(found.operands[:-1], found.operands[-1])
    return found.operands[:-1]


def _moves(place: ShellContext, words: list[str]) -> None:
    place.remove(_copies(place, words))


def _syncs(place: ShellContext, words: list[str]) -> None:
    found = split(words, ("-e", "--exclude", "--include"))
    if len(found.operands) > 1 and not found.has("-n", "--dry-run"):
        sources = [f"{word}." if word.endswith("/") else word for word in found.operands[:-1]]
        place.copy(sources, found.operands[-1])


def _edits_in_place(*script_options: str) -> Callable[[ShellContext, list[str]], None]:
    def edits(place: ShellContext, words: list[str]) -> None:
        # BSD sed takes the backup suffix as a word of its own, and it is usually empty.
        found = split([word for word in words if word], script_options, attached="iMI")
        if found.has("-i", "--in-place"):
            place.write(found.operands[0 if found.has(*script_options) else 1 :])

    return edits


def _awk(place: ShellContext, words: list[str]) -> None:
    found = split(words, ("-i", "--include", "-f", "-v", "-F"))
    if "inplace" in found.values("-i", "--include"):
        place.write(found.operands[0 if found.has("-f") else 1 :])


def _outputs_to(*options: str) -> Callable[[ShellContext, list[str]], None]:
    return lambda place, words: place.write(split(words, options).values(*options))


def _dd(place: ShellContext, words: list[str]) -> None:
    place.write(word[3:] for word in words if word.startswith("of="))


def _patch(place: ShellContext, words: list[str]) -> None:
    found = split(words, ("-i", "-o", "-p", "-d"))
    if not found.has("--dry-run"):
        place.write(found.values("-o") or found.operands[:1])


def _git(place: ShellContext, words: list[str]) -> None:
    while len(words) > 1 and words[0] in ("-C", "-c"):
        if words[0] == "-C":
            place = place._replace(cwd=os.path.join(place.cwd, words[1]))
        words = words[2:]
    verb, *rest = words or [""]
    found = split(rest, ("-s", "--source", "-b", "-B"))
    if verb in ("mv", "rm") and not found.has("--cached", "-n", "--dry-run"):
        (_moves if verb == "mv" else _removes)(place, rest)
    elif verb in ("checkout", "restore"):
        if found.has("--staged", "-S") and not found.has("--worktree", "-W"):
            return
        place.write(
            p for word in found.operands for p in paths(word, place.cwd) if os.path.isfile(p)
        )


_SWITCHES = ("force", "recurse", "append", "nonewline", "passthru", "noclobber")


def _cmdlet(words: list[str]) -> Arguments:
    """PowerShell's arguments. Whatever `-Path` names comes first among the operands."""
    found, rest = Arguments([], {}), iter(words)
    for word in rest:
        name = word[1:].lower()
        if not re.fullmatch(r"-[A-Za-z]+", word):
            found.operands.append(word)
        elif name in ("path", "literalpath", "filepath"):
            found.operands.insert(0, next(rest, ""))
        else:
            found.options[name] = "" if name in _SWITCHES else next(rest, "")
    return found


def _sets_content(place: ShellContext, words: list[str]) -> None:
    found = _cmdlet(words)
    if found.options.get("itemtype", "").lower() != "directory":
        place.write(found.operands[:1])


def _item(
    act: Callable[[ShellContext, list[str]], object],
) -> Callable[[ShellContext, list[str]], object]:
    def acts(place: ShellContext, words: list[str]) -> object:
        found = _cmdlet(words)
        return act(place, found.operands + found.values("destination"))

    return acts


def _each(names: str, act: Callable[[ShellContext, list[str]], object]) -> "Programs":
    return dict.fromkeys(names.split(), act)


Programs = dict[str, Callable[[ShellContext, list[str]], object]]
PROGRAMS: Programs = {
    **_each("rm unlink shred trash", _removes),
    **_each("tee sponge truncate ed ex vi vim nvim nano dos2unix unix2dos", _rewrites),
    **_each("cp install ln", _copies),
    **_each("sed gsed", _edits_in_place("-e", "-f", "--expression", "--file")),
    **_each("perl ruby", _edits_in_place("-e", "-E")),
    **_each("awk gawk", _awk),
    **_each("sort curl pandoc iconv shuf", _outputs_to("-o", "--output")),
    "wget": _outputs_to("-O", "--output-document"),
    "touch": _touches,
    "mv": _moves,
    "rsync": _syncs,
    "dd": _dd,
    "patch": _patch,
    "git": _git,
    **_each("set-content add-content clear-content out-file tee-object new-item", _sets_content),
    **_each("remove-item del", _item(_removes)),
    **_each("copy-item copy", _item(_copies)),
    **_each("move-item move", _item(_moves)),
}
